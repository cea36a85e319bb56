//! That no work is lost.

use std::fs;

use eframe::egui::{Key, Modifiers};

use super::{FIELD, User, YARD};

fn with_work() -> User {
    let mut user = User::opens(FIELD);
    user.drags([-100.0, 0.0], [100.0, 0.0]);
    assert_eq!(user.layout().track.len(), 1);
    user
}

#[test]
fn unsaved_work_is_asked_about_before_anything_replaces_it() {
    let mut user = with_work();
    fs::write(user.path("yard.tide"), YARD).unwrap();
    user.keys(Modifiers::COMMAND, Key::Q);
    user.chooses(&["Cancel"]);
    assert!(!user.editor().files.is_finished);
    user.drops("yard.tide");
    user.chooses(&["Save it"]);
    assert!(user.layout().track.len() == 3 && user.file("layout.tide").contains("[[track]]"));

    user.chooses(&["Recent", "layout.tide"]);
    assert_eq!(user.layout().track.len(), 1);
    user.keys(Modifiers::NONE, Key::Num3);
    user.drags([-100.0, 50.0], [100.0, 50.0]);
    user.chooses(&["Other sizes", "1 km square", "Discard it"]);
    assert!(user.layout().track.is_empty() && user.layout().terrain.tiles().next().is_some());
}

#[test]
fn work_is_offered_back_after_a_crash_until_it_is_saved() {
    let mut user = with_work();
    user.waits(3.5);
    let copies = user.path("home/recovery").read_dir().unwrap().flatten();
    assert!(
        copies
            .map(|copy| fs::read_to_string(copy.path()).unwrap_or_default())
            .any(|it| it.contains("[[track]]"))
    );
    let mut user = user.restarts();
    assert!(user.layout().track.is_empty() && user.file("layout.tide") == FIELD);
    user.chooses(&["Recover it"]);
    assert_eq!(user.layout().track.len(), 1);
    user.chooses(&["Save"]);
    let user = user.restarts();
    assert!(user.layout().track.len() == 1 && !user.sees("Recover"));
}

#[test]
fn a_window_that_unwinds_keeps_even_its_newest_work() {
    let mut user = with_work().restarts();
    user.chooses(&["Recover it"]);
    assert_eq!(user.layout().track.len(), 1);
}

#[test]
fn a_file_that_another_program_has_changed_is_not_overwritten_unasked() {
    let mut user = with_work();
    fs::write(user.path("layout.tide"), YARD).unwrap();
    user.chooses(&["Save", "Save under another name"]);
    // With nothing selected by hand, since the name that is offered must be.
    user.harness.event(eframe::egui::Event::Text("mine".to_owned()));
    user.keys(Modifiers::NONE, Key::Enter);
    assert!(user.file("layout.tide") == YARD && user.file("mine.tide").contains("[[track]]"));

    fs::write(user.path("mine.tide"), YARD).unwrap();
    user.harness.event(eframe::egui::Event::WindowFocused(true));
    user.settles();
    user.chooses(&["Open it again"]);
    assert_eq!(user.layout().track.len(), 3);
}

#[test]
fn a_save_or_an_open_that_fails_says_why_and_keeps_the_work() {
    let mut user = with_work();
    user.chooses(&["More ways to save"]);
    user.keys(Modifiers::NONE, Key::Escape);
    user.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    user.types("layout.tide/within");
    assert!(user.sees("has not been saved"));
    user.chooses(&["Close"]);

    fs::write(user.path("bad.tide"), "format = 1\n[[track]]\nlength = -4\n").unwrap();
    user.drops("bad.tide");
    user.chooses(&["Discard it"]);
    assert!(user.sees("bad.tide") && user.sees("line 3: `length`"));
    user.chooses(&["Close"]);
    assert!(user.file("layout.tide") == FIELD && user.editor().files.is_unsaved(&user.editor().project));
}

#[test]
fn a_read_only_file_is_left_as_it_is() {
    let mut user = with_work();
    let mut permissions = fs::metadata(user.path("layout.tide")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(user.path("layout.tide"), permissions).unwrap();
    user.chooses(&["Save"]);
    assert!(user.sees("it is read-only") && user.file("layout.tide") == FIELD);
}

#[test]
fn a_dropped_model_is_placed_and_saved_by_a_path_that_survives_moving_the_folder() {
    let mut user = User::opens(FIELD);
    let corners = [0.0, 0.0, 0.0, 4.0, 0.0, 0.0, 0.0, 4.0, 0.0].map(f32::to_le_bytes);
    fs::create_dir(user.path("models")).unwrap();
    fs::write(user.path("models/sail.bin"), corners.as_flattened()).unwrap();
    let model = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "sail.bin"}]}"#;
    fs::write(user.path("models/sail.gltf"), model).unwrap();
    user.drops("models/sail.gltf");
    user.clicks([0.0, 0.0]);
    user.chooses(&["Save"]);

    fs::create_dir(user.path("sent")).unwrap();
    for name in ["models", "layout.tide"] {
        fs::rename(user.path(name), user.path("sent").join(name)).unwrap();
    }
    user.drops("sent/layout.tide");
    assert_eq!(
        (&*user.layout().objects[0].model, user.layout().models.scenery.len()),
        ("models/sail.gltf", 1)
    );
}

#[test]
fn a_dropped_plan_is_imported_and_saved_only_under_another_name() {
    const PLAN: &str =
        "VERSION 12\nTEXT 2\nSTRAIGHT 1 0 0 0 0 HO 2\n\tE 0 0 270\n\tE 40 0 90\n\tEND$SEGS\nEND$TRACKS\n";
    let mut user = User::opens(FIELD);
    fs::write(user.path("attic.xtc"), PLAN).unwrap();
    user.drops("attic.xtc");
    assert!(user.layout().track.len() == 1 && user.sees("not carried over: 1 label"));
    user.chooses(&["Close"]);
    user.keys(Modifiers::COMMAND, Key::S);
    user.types(&user.path("attic.xtc").to_string_lossy());
    assert!(user.file("attic.xtc") == PLAN && user.file("attic.xtc.tide").contains("[[track]]"));
}
