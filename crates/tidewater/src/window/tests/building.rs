//! Build mode.

use eframe::egui::{Event, Key, Modifiers, PointerButton, vec2};
use glam::{DVec2, DVec3};
use tidewater_layout::tide;
use tidewater_rail::{Hand, PieceId, PieceKind};

use super::{FIELD, User};

#[test]
fn from_bare_ground_to_a_running_railway_and_back_from_its_file() {
    let mut user = User::opens(FIELD);
    let bare = tide::write(user.layout());
    user.chooses(&["Ground", "Raise"]);
    user.presses(&[user.on_ground([0.0, 250.0]); 40], PointerButton::Primary);
    assert!(user.height([0.0, 250.0]) > 8.0 && user.height([0.0, 150.0]) == 0.0);

    user.chooses(&["Track"]);
    let corners = [[-80.0, -60.0], [80.0, -60.0], [80.0, 100.0], [-80.0, 100.0], [-80.0, -60.0]];
    corners.windows(2).for_each(|pair| user.drags(pair[0], pair[1]));
    let track = user.editor().project.track().clone();
    assert_eq!(track.open_ends().count(), 0);
    // Each of the closing link's two transitions adds 20 m.
    assert!((track.length() - (360.0 + 160.0 * std::f64::consts::PI)).abs() < 8.0, "{}", track.length());
    user.drags([-60.0, -60.0], [60.0, -30.0]);
    let end = user.editor().project.track().open_ends().next().unwrap().1.position;
    user.chooses(&["Buffer stop"]);
    user.clicks([end.x, end.y]);
    let track = user.editor().project.track().clone();
    let count = |kind| track.pieces().filter(|(_, piece)| piece.kind() == kind).count();
    assert_eq!(
        [count(PieceKind::Turnout(Hand::Left)), count(PieceKind::BufferStop), track.open_ends().count()],
        [1, 1, 0]
    );

    user.chooses(&["Scenery", "Birch"]);
    user.drags([-60.0, 30.0], [60.0, 30.0]);
    let trees = &user.layout().groups[0];
    assert!(trees.model == "birch" && trees.places.len() > 20, "{trees:?}");
    assert!(trees.places.iter().all(|tree| (tree.at.y - 30.0).abs() < 41.0 && tree.at.x.abs() < 101.0));
    assert_eq!(user.editor().project.document().depth(), 8, "each gesture is one step");

    user.chooses(&["Drive", "Tank engine"]);
    user.clicks([0.0, 100.0]);
    user.chooses(&["Box van"]);
    user.clicks([12.0, 100.0]);
    let before = user.eastings();
    user.chooses(&["Operate", "Throttle"]);
    user.waits(8.0);
    user.chooses(&["Brake"]);
    user.waits(15.0);
    let after = user.eastings();
    assert!(before.len() == 2 && before[0] - after[0] > 10.0, "{before:?} became {after:?}");
    assert!((after[1] - after[0] - (before[1] - before[0])).abs() < 0.5, "the van was pulled along");
    assert_eq!(user.file("layout.tide"), FIELD);

    user.chooses(&["Save"]);
    let (saved, mut again) = (user.file("layout.tide"), User::opens(&user.file("layout.tide")));
    assert!(again.layout() == user.layout() && again.eastings() == after);
    again.chooses(&["Save"]);
    assert_eq!(again.file("layout.tide"), saved);

    user.chooses(&["Build"]);
    (0..20).for_each(|_| user.keys(Modifiers::COMMAND, Key::Z));
    assert_eq!(tide::write(user.layout()), bare);
    assert!(user.eastings().is_empty() && user.height([0.0, 250.0]) == 0.0);
}

#[test]
fn a_hollow_is_dug_flooded_and_its_level_dragged() {
    let mut user = User::opens(FIELD);
    user.chooses(&["Ground", "Lower"]);
    user.presses(&[user.on_ground([0.0, 0.0]); 20], PointerButton::Primary);
    user.chooses(&["Water"]);
    user.clicks([0.0, 0.0]);
    let (level, at) = (user.layout().water[0].level, user.on_ground([0.0, 0.0]));
    assert!(user.height([0.0, 0.0]) < level && level < 0.0);
    user.slides(at, at + vec2(0.0, 25.0));
    assert!((user.layout().water[0].level - (level - 1.0)).abs() < 0.02);
    user.chooses(&["Canal"]);
    assert_eq!(user.layout().water[0].preset().name(), "canal");
}

#[test]
fn a_house_is_placed_moved_given_numbers_copied_and_deleted() {
    let mut user = User::opens(FIELD);
    user.chooses(&["Scenery", "Houses", "Barn"]);
    user.drags([0.0, 0.0], [60.0, 0.0]);
    assert!(user.layout().objects[0].at.plan.length() < 0.5 && user.layout().objects[0].heading == 90.0);

    user.chooses(&["Select"]);
    user.clicks([0.0, 0.0]);
    user.drags([0.0, 0.0], [40.0, 30.0]);
    assert!(user.layout().objects[0].at.plan.distance(DVec2::new(40.0, 30.0)) < 0.5);
    user.fills("East", "-12,5");
    user.fills("Scale", "2");
    assert_eq!((user.layout().objects[0].at.plan.x, user.layout().objects[0].scale), (-12.5, 2.0));

    user.chooses(&["Copy", "Paste"]);
    user.clicks([100.0, 100.0]);
    assert!(user.layout().objects[1].at.plan.distance(DVec2::splat(100.0)) < 0.5);
    user.keys(Modifiers::NONE, Key::Escape);
    user.drags([-80.0, -40.0], [170.0, 170.0]);
    user.keys(Modifiers::NONE, Key::Delete);
    assert!(user.layout().objects.is_empty());
    user.chooses(&["Undo"]);
    assert_eq!(user.layout().objects.len(), 2);
}

#[test]
fn track_is_doubled_lifted_and_named_in_any_script_and_a_red_ghost_is_not_laid() {
    let mut user = User::opens(FIELD);
    user.drags([-100.0, 0.0], [100.0, 0.0]);
    user.drags([100.0, 0.0], [118.0, 18.0]);
    assert_eq!(user.layout().track.len(), 1);
    user.chooses(&["Parallel"]);
    user.clicks([0.0, 8.0]);
    let start = |user: &User, piece| user.editor().project.track().piece(PieceId(piece)).start().position;
    assert!((start(&user, 1) - start(&user, 0)).distance(DVec3::Y * 4.5) < 0.01);

    user.chooses(&["Select"]);
    user.clicks([50.0, 0.0]);
    user.fills("Height", "3.6");
    assert_eq!(start(&user, 0).z, 3.6);
    user.fills("Name", "本線 главный");
    assert_eq!(user.layout().track[0].id, "本線 главный");
    user.harness.event(Event::Paste("not a layout".to_owned()));
    user.clicks([0.0, 150.0]);
    assert_eq!(user.layout().track.len(), 2);
}

#[test]
fn a_road_a_fence_and_a_town_are_drawn() {
    let mut user = User::opens(FIELD);
    user.chooses(&["Roads", "Street"]);
    user.drags([-100.0, -100.0], [100.0, -100.0]);
    assert!((user.layout().streets[0].length() - 200.0).abs() < 2.0);
    user.chooses(&["Fence"]);
    [[0.0, -80.0], [60.0, -80.0], [60.0, -50.0]].into_iter().for_each(|corner| user.clicks(corner));
    user.keys(Modifiers::NONE, Key::Enter);
    assert_eq!((&*user.layout().groups[0].model, user.layout().groups[0].places.len()), ("fence", 15));
    user.chooses(&["Town", "Village"]);
    user.drags([-100.0, 0.0], [120.0, 180.0]);
    assert!(user.layout().objects.len() > 5);
    user.chooses(&["Undo"]);
    assert!(user.layout().objects.is_empty() && user.layout().streets.len() == 1);
}

#[test]
fn a_street_across_two_tracks_gets_a_level_crossing_on_each() {
    let mut user = User::opens(FIELD);
    user.drags([-100.0, 0.0], [100.0, 0.0]);
    user.chooses(&["Parallel"]);
    user.clicks([0.0, 8.0]);
    user.chooses(&["Roads", "Street"]);
    user.drags([20.0, -80.0], [20.0, 80.0]);
    let project = &user.editor().project;
    let gates = project.track().pieces().filter(|(_, piece)| piece.kind() == PieceKind::LevelCrossing);
    let middles =
        Vec::from_iter(gates.map(|(_, it)| it.routes()[0].pose(it.routes()[0].length() / 2.0).position.x));
    assert!(middles.len() == 2 && middles.iter().all(|east| (east - 20.0).abs() < 0.6), "{middles:?}");
    assert!(project.findings.is_empty() && project.document().depth() == 3, "{:?}", project.findings);
}

#[test]
fn undo_in_the_middle_of_a_drag_takes_back_only_that_and_a_selection_outlasts_undo() {
    let mut user = User::opens(FIELD);
    user.drags([-100.0, 0.0], [100.0, 0.0]);
    user.chooses(&["Ground"]);
    let at = user.on_ground([0.0, 150.0]);
    user.harness.hover_at(at);
    user.harness.drag_at(at);
    user.waits(0.5);
    user.keys(Modifiers::COMMAND, Key::Z);
    user.harness.drop_at(at);
    user.settles();
    assert!(user.layout().track.len() == 1 && user.height([0.0, 150.0]) == 0.0);

    user.chooses(&["Select"]);
    user.clicks([50.0, 0.0]);
    user.fills("Length", "120");
    user.chooses(&["Undo", "Delete"]);
    assert!(user.layout().track.is_empty());
}
