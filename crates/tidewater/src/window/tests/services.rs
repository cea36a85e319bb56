//! Trains that drive themselves.

use eframe::egui::{Key, Modifiers};

use super::{User, YARD};

#[test]
fn a_train_is_given_stops_taken_over_handed_back_and_sent_somewhere_else() {
    let mut user = User::opens(&YARD.replace("[0, -80, 60]", "[0, -170, 130]"));
    user.chooses(&["Free", "Stops…"]);
    // Far enough from the points that the train need not draw ahead to clear them.
    user.clicks([100.0, 0.0]);
    user.clicks([-85.0, 0.0]);
    user.fills("Name", "pier");
    user.fills("Wait at stop-1", "600");
    let stops =
        Vec::from_iter(user.layout().trains[0].service.stops.iter().map(|call| (call.at.name(), call.wait)));
    assert_eq!(stops, [("stop-1", Some(600.0)), ("pier", None)]);
    assert!(user.sees("On its way to stop-1"));

    user.chooses(&["Operate", "Brake", "Fast ×8"]);
    user.waits(2.0);
    let stopped = user.eastings();
    user.waits(0.5);
    assert!(user.sees("Driven by hand") && user.eastings() == stopped);
    user.chooses(&["Hand back"]);
    user.waits(6.0);
    // Its three vehicles are about as long as one another, so the second is near the middle.
    assert!(
        user.sees("Calling at stop-1") && (user.eastings()[1] - 100.0).abs() < 1.0,
        "{:?}",
        user.eastings()
    );

    user.chooses(&["Send to…"]);
    user.clicks([-10.0, 0.0]);
    user.waits(8.0);
    assert!(user.sees("Arrived at lead") && (user.eastings()[1] + 10.0).abs() < 2.5, "{:?}", user.eastings());
    user.chooses(&["Stops", "Remove stop-1", "Resume round"]);
    assert!(user.sees("On its way to pier") && user.layout().trains[0].service.destination.is_none());
    user.keys(Modifiers::NONE, Key::O);
    assert!(user.sees("Hand back"));
}
