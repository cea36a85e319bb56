//! The file's orders as the simulation's timetable.

use tidewater_input::{Finding, excerpt};
use tidewater_rail::{Order, PieceId, SignalId, TrainId, VehicleId};

use super::{Names, services::Directory};
use crate::{Shape, Subject, TrackPiece, problem::Problems};

pub(super) fn timetable(
    names: &Names,
    directory: &mut Directory,
    problems: &mut Problems,
) -> Vec<(f64, Order)> {
    let layout = names.layout;
    let mut timetable = Vec::new();
    for (index, order) in layout.orders.iter().enumerate() {
        let subject = |key| Subject::new("order", index, key);
        let for_train = |train: TrainId| {
            [
                order.rerail.then_some(Order::Rerail(train)),
                order.throttle.map(|throttle| Order::Throttle(train, throttle)),
                order.brake.map(|brake| Order::Brake(train, brake)),
                order.speed.map(|speed| Order::Cruise(train, speed)),
                order.uncouple.map(|index| Order::Uncouple(VehicleId { train, index })),
                order.couple.map(|couple| Order::Couple(train, couple)),
            ]
        };
        let drives = order.is_for_train();
        let train = match &order.train {
            Some(name) => names.trains.find(name, subject("train"), problems),
            None if drives && layout.trains.is_empty() => {
                problems.add(
                    subject("train"),
                    Finding::error("unknown-id", "there is no train to take this order"),
                );
                None
            }
            None => drives.then_some(0),
        };
        if let Some(train) = train {
            timetable.extend(for_train(TrainId(train)).into_iter().flatten().map(|step| (order.time, step)));
            let sent = directory.send(index, TrainId(train), problems);
            let handed = order.self_driving.map(|is_so| Order::Drive(TrainId(train), is_so));
            timetable.extend(sent.into_iter().chain(handed).map(|step| (order.time, step)));
            if let Some(vehicle) = order.uncouple {
                names.check_vehicle(train, vehicle, subject("uncouple"), problems);
            }
        }
        // It comes last, since a route is set as the points then lie.
        let signal = order.signal.as_ref().and_then(|(name, clears)| {
            Some(Order::Signal(SignalId(names.signals.find(name, subject("signal"), problems)?), *clears))
        });
        match &order.route {
            Some((name, route)) => {
                let Some(piece) = names.pieces.find(name, subject("track"), problems) else { continue };
                let step =
                    set_route(&layout.track[piece], PieceId(piece), route, order.backwards, index, problems);
                timetable.extend(step.map(|step| (order.time, step)));
            }
            None if order.is_idle() => {
                let fix = "give it `throttle`, `brake`, `speed`, `destination`, `self_driving`, `uncouple`, `couple`, `rerail`, `horn`, `track` and `route`, `signal`, `water` and `open`, or `ring`";
                problems.add(
                    subject("time"),
                    Finding::warning("empty-order", "this order does nothing").with_fix(fix),
                );
            }
            None => {}
        }
        timetable.extend(signal.map(|step| (order.time, step)));
    }
    timetable
}

/// The order that sets a piece for the route with this name. `index` is that of the file's order.
fn set_route(
    entry: &TrackPiece,
    piece: PieceId,
    route: &str,
    backwards: bool,
    index: usize,
    problems: &mut Problems,
) -> Option<Order> {
    let (subject, id, shown) = (|key| Subject::new("order", index, key), excerpt(&entry.id), excerpt(route));
    if let Shape::Turntable { .. } = entry.shape {
        let road = entry.shape.end(route);
        if road.is_none() {
            let finding =
                Finding::error("unknown-name", format!("the turntable `{id}` has no road called `{shown}`"));
            problems.misspelt(subject("route"), finding, route, entry.shape.ends());
        }
        return Some(Order::Turn { table: piece, road: road?, backwards });
    }
    let settings = entry.shape.settings().iter().map(|setting| &*setting.name);
    let setting = entry.shape.setting_named(route);
    if settings.len() == 0 {
        let message = format!("`{id}` has no points and is not a turntable, so it has no route to set");
        problems.add(subject("track"), Finding::error("not-a-turnout", message));
    } else if setting.is_none() {
        let finding = Finding::error("unknown-name", format!("`{id}` has no route called `{shown}`"));
        problems.misspelt(subject("route"), finding, route, settings);
    } else if backwards {
        let finding = Finding::error(
            "conflicting-keys",
            format!("`backwards` is for turntables, and `{id}` is not one"),
        );
        problems.add(subject("backwards"), finding.with_fix("remove it"));
    }
    Some(Order::Route(piece, setting?))
}
