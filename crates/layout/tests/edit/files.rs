//! What only the editor puts in a file.

use std::fs;

use glam::DVec2;
use tidewater_input::Source;
use tidewater_land::Dab;
use tidewater_layout::{
    edit::{self, Item, ground},
    tide,
};

use super::{LINE, TRAIN, load, open};

#[test]
fn paint_and_spare_trains_come_back_and_damaged_paint_is_named() {
    let mut document = open(&format!("{LINE}{TRAIN}"));
    let dab = Dab { at: DVec2::splat(30.0), radius: 12.0, dose: 0.1 };
    document.perform("paint", ground::paint(document.layout(), dab, Some(2))).unwrap();
    document
        .perform("delete", edit::remove(document.layout(), document.track(), &[0, 1].map(Item::Track).into()))
        .unwrap();
    let text = tide::write(document.layout());
    let read = load(&text).0;
    assert!(read.paint.tiles().len() == 1 && read.paint == document.layout().paint);
    assert!(read.spares.len() == 1 && read.spares == document.layout().spares);

    let line = text.lines().position(|line| line.starts_with("\"0,0\"")).unwrap() + 1;
    let findings =
        tide::read(&Source::new("test.tide", text.replace("\"0,0\" = \"", "\"0,0\" = \"A"))).findings;
    assert_eq!(Vec::from_iter(findings.iter().map(|it| (it.code, it.line))), [("bad-tile", Some(line))]);
}

#[test]
fn paths_are_rewritten_for_the_folder_that_a_layout_is_saved_in() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new] = ["old", "new/deep"].map(|name| folder.path().join(name));
    [&old, &new].iter().for_each(|path| fs::create_dir_all(path).unwrap());
    [old.join("hut.glb"), new.join("mill.glb")].iter().for_each(|path| fs::write(path, "").unwrap());
    let mut layout = load("format = 1\nobject = [{ model = 'oak' }, { model = 'oak' }, { model = 'oak' }]").0;
    layout.objects[0].model = "hut.glb".to_owned();
    layout.objects[1].model = new.join("mill.glb").to_str().unwrap().to_owned();
    layout.rehome(&old, &new);
    assert_eq!(
        Vec::from_iter(layout.objects.iter().map(|it| &*it.model)),
        ["../../old/hut.glb", "mill.glb", "oak"]
    );
}

#[test]
fn a_path_is_not_rewritten_to_one_that_is_too_long_to_be_read_again() {
    let folder = tempfile::tempdir().unwrap();
    let (name, below) = (format!("{}.glb", "a".repeat(250)), folder.path().join("below"));
    fs::create_dir(&below).unwrap();
    fs::write(folder.path().join(&name), "").unwrap();
    let mut layout = load(&format!("format = 1\nobject = [{{ model = '{name}' }}]")).0;
    layout.rehome(folder.path(), &below);
    assert_eq!(load(&tide::write(&layout)).0.objects[0].model, name);
}
