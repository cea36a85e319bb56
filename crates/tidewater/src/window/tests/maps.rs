//! The map viewer, as a mapper uses it beside Hammer.

use std::sync::Arc;

use eframe::egui::{self, Event, Key, Modifiers, OutputCommand, PointerButton, Shape as Drawn, pos2, vec2};
use glam::DVec3;
use tidewater_brush::draft::{Draft, Shape, Thing};
use tidewater_map::METRES_PER_UNIT;

use super::{Subject, User};
use crate::{
    preferences::Home,
    window::map::{MapViewer, Visit},
};

const BRICK: &str = "brick/brickwall001a";
const WATER: &str = "nature/water_canals_water2";
const LOG: &str = "Valve Software - vbsp.exe (Jan  1 2020)\nLoading C:\\maps\\pool.vmf\n**** leaked ****\n\
    Entity light (400.00 300.00 200.00) leaked!\nValve Software - vvis.exe (Jan  1 2020)\n\
    LoadPortals: couldn't read c:\\maps\\pool.prt\n";

impl Subject for MapViewer {
    fn frame(&mut self, ui: &mut egui::Ui) {
        self.attend(ui.ctx());
        self.show(ui);
    }

    fn catch_up(&mut self, context: &egui::Context) -> bool {
        self.attend(context);
        self.is_busy()
    }
}

/// A lit room with a start in it, facing east. Its east wall may have a hole round y = 256 and z = 128.
fn room(has_hole: bool) -> Draft {
    let mut draft = Draft::new();
    let [west, east, rest @ ..] = Shape::walls([0.0; 3], [512.0, 512.0, 256.0], BRICK);
    let east =
        if has_hole { east.with_hole([500.0, 240.0, 112.0], [540.0, 272.0, 144.0]) } else { vec![east] };
    draft.add_all(rest.into_iter().chain([west]).chain(east));
    draft.entity(Thing::at("info_player_start", [64.0, 256.0, 64.0]));
    draft.entity(Thing::at("light", [400.0, 300.0, 200.0]).with("_light", "255 255 255 200"));
    draft
}

/// Two pools of different heights, with a kerb between them.
fn two_pools() -> Draft {
    let mut draft = room(false);
    draft.add(Shape::block([248.0, 0.0, 0.0], [264.0, 512.0, 56.0], BRICK));
    draft.add(Shape::water([0.0; 3], [248.0, 512.0, 24.0], WATER));
    draft.add(Shape::water([264.0, 0.0, 0.0], [512.0, 512.0, 48.0], WATER));
    draft
}

impl User<MapViewer> {
    fn visits(draft: &Draft) -> Self {
        Self::visits_file("pool.vmf", &[("pool.vmf", &draft.text())])
    }

    fn visits_file(name: &str, files: &[(&str, &str)]) -> Self {
        let folder = Arc::new(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        let (path, home) = (folder.path().join(name), Home::within(&folder.path().join("home")));
        let visit = Visit {
            path,
            camera: Some("start".to_owned()),
            quality: None,
            games: Vec::new(),
            asks_system: false,
        };
        Self::runs(folder, vec2(1366.0, 768.0), 1.0, |context| MapViewer::new(visit, home, context, None))
    }

    /// Writes a file, and waits until the window shows some words for it.
    fn saves(&mut self, name: &str, text: &str, words: &str) {
        assert!(!self.sees(words), "{words:?} is there already");
        std::fs::write(self.path(name), text).unwrap();
        for _ in 0..3000 {
            if self.sees(words) {
                return self.settles();
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.harness.step();
        }
        panic!("{words:?} never came");
    }

    fn taps(&mut self, key: Key) {
        self.keys(Modifiers::NONE, key);
    }

    fn holds(&mut self, key: Key, frames: usize) {
        self.harness.key_down(key);
        self.harness.run_steps(frames);
        self.harness.key_up(key);
        self.settles();
    }

    /// Whether words are painted over the picture, where they are no widget.
    fn reads(&self, words: &str) -> bool {
        let has = |shape: &Drawn| matches!(shape, Drawn::Text(text) if text.galley.text().contains(words));
        self.harness.output().shapes.iter().any(|it| has(&it.shape))
    }

    fn lines(&self) -> usize {
        self.harness.output().shapes.iter().filter(|it| matches!(it.shape, Drawn::LineSegment { .. })).count()
    }

    /// What a click on a widget puts on the clipboard.
    fn copies(&mut self, name: &str) -> String {
        self.widget(name).click_accesskit();
        self.harness.step();
        match &self.harness.output().platform_output.commands[..] {
            [OutputCommand::CopyText(text)] => text.clone(),
            other => panic!("{other:?}"),
        }
    }

    fn looks_at(&self, point: [f64; 3]) -> bool {
        let camera = self.editor().camera();
        camera.axes()[2].dot((DVec3::from(point) - camera.eye).normalize()) > 0.999
    }
}

#[test]
fn the_camera_flies_as_in_hammer_and_says_where_it_is() {
    let mut user = User::visits(&room(false));
    assert!(user.sees("Nothing is wrong") && user.sees("sees 1 of 1 clusters"));
    assert_eq!(user.copies("64 256 128"), "64 256 128");
    user.holds(Key::W, 6);
    user.holds(Key::A, 3);
    user.holds(Key::E, 2);
    let moved = user.editor().camera().eye - DVec3::new(64.0, 256.0, 128.0);
    assert!(moved.x > moved.y && moved.y > moved.z && moved.z > 10.0, "{moved}");

    user.presses(&[pos2(300.0, 300.0), pos2(400.0, 320.0), pos2(500.0, 340.0)], PointerButton::Secondary);
    let ahead = user.editor().camera().axes()[2];
    assert!(ahead.y < -0.3 && ahead.z < -0.05, "it has not turned right and down: {ahead}");
    user.taps(Key::Z);
    user.harness.event(Event::MouseMoved(vec2(-400.0, 0.0)));
    user.taps(Key::Z);
    user.harness.event(Event::MouseMoved(vec2(400.0, 0.0)));
    user.holds(Key::E, 20);
    assert!(user.editor().camera().axes()[2].y > 0.3 && user.sees("In a wall, or outside"));
    user.chooses(&["Views", "Start view"]);
    assert!(user.sees("64 256 128") && user.looks_at([512.0, 256.0, 128.0]));
}

#[test]
fn a_leak_is_shown_saved_for_hammer_and_gone_once_it_is_mended() {
    let mut user = User::visits(&room(true));
    assert!(user.sees("1 error") && user.reads("The leak is narrowest here"));
    assert!(user.copies("Copy the findings").starts_with("error[leak]"));
    user.chooses(&["Save the leak beside the map, for Hammer's Map > Load Pointfile"]);
    assert!(user.file("pool.lin").contains(" 256.000000 128.000000\n"), "{}", user.file("pool.lin"));

    user.chooses(&["Go to leak", "Leaves"]);
    let (camera, whole) = (user.editor().camera(), room(false).text());
    assert!(camera.eye.distance(DVec3::new(64.0, 256.0, 128.0)) > 1.0);
    user.saves("pool.vmf", &whole[..whole.len() / 2], "The last good save is still shown");
    assert!(user.sees("1 error"));
    user.saves("pool.vmf", &whole, "Nothing is wrong");
    assert!(!user.sees("last good save") && !user.reads("narrowest") && user.editor().camera() == camera);
    let with_leaves = user.lines();
    user.taps(Key::Num2);
    assert!(user.lines() < with_leaves);
}

#[test]
fn two_heights_are_found_from_a_place_that_sees_both_unless_that_is_cancelled() {
    let mut user = User::visits(&two_pools());
    user.chooses(&["Go to water-heights-share-pvs"]);
    assert!(user.reads("Brush "));
    user.taps(Key::Escape);
    assert!(user.reads("z = 24, 24 deep") && user.reads("z = 48, 48 deep") && !user.reads("Brush "));

    let context = user.harness.ctx.clone();
    user.harness.state_mut().as_mut().unwrap().stall_visibility(&context);
    user.harness.run_steps(2);
    user.widget("Cancel").click_accesskit();
    user.settles();
    assert!(user.sees("did not finish"));
    user.chooses(&["Check again"]);
    assert!(!user.sees("did not finish"));
}

#[test]
fn a_room_that_cannot_be_seen_is_not_drawn_even_from_within_while_sight_is_frozen() {
    let mut draft = room(false);
    draft.room([640.0, 0.0, 0.0], [1000.0, 512.0, 256.0], BRICK);
    draft.entity(Thing::at("info_target", [800.0, 256.0, 64.0]));
    let mut user = User::visits(&draft);
    let drawn = |user: &User<MapViewer>| user.editor().scene().prelit.as_ref().unwrap().cells.clone();
    let from_first = drawn(&user);
    assert!(user.sees("sees 1 of 2 clusters"));
    user.taps(Key::F);
    while user.editor().camera().eye.x < 700.0 {
        user.holds(Key::W, 3);
    }
    assert!(drawn(&user) == from_first && user.sees("frozen"));
    user.chooses(&["Freeze"]);
    assert!(drawn(&user) != from_first && !user.sees("frozen"));
}

#[test]
fn water_opens_closes_and_stops_half_way_whatever_the_lighting() {
    let mut draft = room(false);
    let tank = Shape::water([128.0, 128.0, 0.0], [256.0, 256.0, 32.0], "nature/water_movingplane");
    let lift = Thing::of("func_water_analog", [tank]).with("targetname", "lock").with("movedir", "-90 0 0");
    draft.entity(lift.with("movedistance", 100).with("speed", 200));
    let mut user = User::visits(&draft);
    let level = |user: &mut User<MapViewer>| {
        user.waits(1.0);
        (user.editor().scene().waters[0].level / METRES_PER_UNIT).round()
    };
    user.chooses(&["Open lock"]);
    assert_eq!(level(&mut user), 132.0);
    user.chooses(&["SetPosition lock"]);
    assert_eq!(level(&mut user), 82.0);
    user.taps(Key::L);
    assert_eq!(level(&mut user), 82.0);
    user.chooses(&["Close lock"]);
    assert_eq!(level(&mut user), 32.0);
}

#[test]
fn a_pasted_log_gives_its_root_cause_and_the_way_to_it() {
    let mut user = User::visits(&room(false));
    user.harness.event(Event::Paste(LOG.to_owned()));
    user.settles();
    assert!(
        user.sees("1 error")
            && user.sees("follows from it")
            && user.sees("Fix: ")
            && !user.sees("another map")
    );
    user.chooses(&["Go to leak"]);
    assert!(user.looks_at([400.0, 300.0, 200.0]));
    user.chooses(&["Close Pasted log"]);
    assert!(user.sees("Nothing is wrong"));
    user.saves("pool.log", LOG, "Go to leak");
}

#[test]
fn what_a_compile_left_opens_with_its_map_or_alone() {
    let files = [
        ("lone.LOG", LOG),
        ("pool.prt", "PRT1\n3\n0\n"),
        ("pool.vmf", &room(false).text()),
        ("bad.bsp", "text"),
    ];
    let mut user = User::visits_file("lone.LOG", &files);
    assert!(user.sees("no map of that name") && user.sees("Go to leak"));
    user.drops("pool.vmf");
    user.chooses(&["lone.LOG", "Go to leak"]);
    assert!(user.looks_at([400.0, 300.0, 200.0]) && user.sees("leaked"));
    user.drops("pool.prt");
    assert!(user.sees("3 clusters, 0 portals") && user.sees("sees 1 of 1 clusters"));
    user.drops("bad.bsp");
    assert!(user.sees("Cannot read bad.bsp") && user.sees("sees 1 of 1 clusters"));
}

#[test]
fn a_saved_instance_is_read_again() {
    let (mut draft, mut part) = (room(false), Draft::new());
    draft.entity(Thing::at("func_instance", [0.0; 3]).with("file", "part.vmf"));
    part.add(Shape::water([0.0; 3], [512.0, 512.0, 24.0], WATER));
    let mut user = User::visits(&draft);
    assert!(user.sees("Go to missing-instance"));
    user.saves("part.vmf", &part.text(), "1 water volume");
}

#[test]
fn the_games_folder_is_used_at_once_and_remembered() {
    let mut draft = room(false);
    draft.add(Shape::water([0.0; 3], [512.0, 512.0, 24.0], "own/mere"));
    let (mut user, game) = (User::visits(&draft), tempfile::tempdir().unwrap());
    std::fs::create_dir_all(game.path().join("materials/own")).unwrap();
    std::fs::write(game.path().join("materials/own/mere.vmt"), "Water { %compilewater 1 }").unwrap();
    assert!(user.sees("no water"));
    user.chooses(&["Game", "Choose its folder…"]);
    user.types(&game.path().to_string_lossy());
    assert!(user.sees("1 water volume"));

    let (home, map) = (Home::within(&user.path("home")), user.path("pool.vmf"));
    assert_eq!(home.games_for(&map, &[]), [game.path()]);
    assert_eq!(home.games_for(&map, &[user.path("named")]), [user.path("named")]);
    user.chooses(&["Game", "Forget it"]);
    assert!(user.sees("no water") && home.games_for(&map, &[]).is_empty());
}
