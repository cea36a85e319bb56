//! Imports and textures on disk.

use std::{fs, path::Path, sync::Arc};

use tempfile::{TempDir, tempdir};

use super::*;

const SCRIPT: &str = "model/materials/scripts/a.material";

fn write(root: &TempDir, path: &str, text: &str) {
    let path = root.path().join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// An image of one grey texel.
fn paint(root: &TempDir, path: &str, level: u8) {
    write(root, path, "");
    image::GrayImage::from_pixel(1, 1, [level].into()).save(root.path().join(path)).unwrap();
}

fn open(root: &TempDir, text: &str) -> Reading {
    write(root, SCRIPT, text);
    let path = root.path().join(SCRIPT);
    tidewater_ogre::read(Source::read(&path).unwrap(), Some(&path), &[root.path().join("game")])
}

fn units(directives: &[&str]) -> String {
    in_pass(&String::from_iter(directives.iter().map(|it| format!("texture_unit {{ {it} }}\n"))))
}

/// For each unit, the level of each face or frame.
fn levels(document: &Document) -> Vec<Vec<u8>> {
    let shown = passes(document).remove(0).textures.into_iter().map(|unit| match &unit.stage.frames[..] {
        [] => unit.texture.levels[0].iter().map(|texel| texel[0]).collect(),
        frames => frames.iter().map(|frame| frame.levels[0][0][0]).collect(),
    });
    shown.collect()
}

fn has(files: &[impl AsRef<Path>], name: &str) -> bool {
    files.iter().any(|path| path.as_ref().ends_with(name))
}

#[test]
fn an_imported_parent_is_textured_by_a_variable_and_makes_no_material() {
    let root = tempdir().unwrap();
    write(&root, "game/deep/Base.material", &units(&["texture $image"]));
    let reading = open(&root, "import M from \"base.material\"\nmaterial Wall : M { set $image wall.png }");
    assert!(reading.remarks.is_empty() && has(&reading.files, "Base.material"));
    assert_eq!(reading.contents.as_ref().unwrap().materials, 1);
    assert_eq!(textures(&last(reading)), ["wall.png"]);
}

#[test]
fn imports_that_are_missing_broken_or_circular_are_named_and_watched() {
    let root = tempdir().unwrap();
    write(&root, "game/b.material", "\n\n\n\nimport * from a.material\nmaterial Stone {} material Hidden {}");
    write(&root, "game/c.material", "\n\n\n\n\nmaterial C {");
    let text = "import Stoen from b.material\nimport * from gone.material\nimport * from c.material\nmaterial A : Hidden {}";
    let reading = open(&root, text);
    let mut found = codes(&reading.remarks);
    found.sort_by_key(|(_, line)| *line);
    let names = ["missing-import", "missing-import", "missing-parent", "import-cycle", "unmatched-brace"];
    assert_eq!(found, Vec::from_iter(names.into_iter().zip([1, 2, 4, 5, 6])));
    assert!(["a", "b", "c", "gone"].iter().all(|name| has(&reading.files, &format!("{name}.material"))));
    assert!(reading.document.is_some() && has(&open(&root, "{").files, "a.material"));
}

#[test]
fn textures_are_found_in_the_customary_folders_in_any_case() {
    let root = tempdir().unwrap();
    let places = [
        "model/materials/scripts/A.png",
        "model/materials/textures/b.png",
        "model/materials/scripts/more/c.png",
        "game/art/d.png",
        "game/Other/d.png",
        "model/materials/textures/a.png",
    ];
    (1..).zip(places).for_each(|(level, path)| paint(&root, path, level));
    let names = ["a.png", "B.PNG", "c.png", "Art\\d.png", "other/d.png", "C:\\work\\b.png"]
        .map(|it| format!("texture {it}"));
    let document = last(open(&root, &units(&names.each_ref().map(String::as_str))));
    assert_eq!(levels(&document), [[1], [2], [3], [4], [5], [2]]);
    assert!(document.check().is_empty() && has(&document.files(), "textures/b.png"));
}

#[test]
fn faces_and_frames_come_in_ogres_order() {
    let root = tempdir().unwrap();
    for (level, suffix) in (1..).zip(["rt", "lf", "up", "dn", "fr", "bk", "0", "1"]) {
        paint(&root, &format!("game/s_{suffix}.png"), level);
    }
    let text = units(&[
        "texture s.png cubic",
        "cubic_texture s_fr.png s_bk.png s_lf.png s_rt.png s_up.png s_dn.png separateUV",
        "anim_texture s.png 2 4",
        "anim_texture s_1.png s_up.png s_0.png 4",
    ]);
    let document = last(open(&root, &text));
    assert_eq!(levels(&document), [&[1, 2, 3, 4, 5, 6][..], &[1, 2, 3, 4, 5, 6], &[7, 8], &[8, 3, 7]]);
    assert_eq!(passes(&document)[0].textures[2].stage.frame_at(2.5), 1);
    // The document itself holds them between builds.
    let first = Arc::downgrade(&passes(&document)[0].textures[0].texture);
    assert!(Arc::ptr_eq(&first.upgrade().unwrap(), &passes(&document)[0].textures[0].texture));
}

#[test]
fn a_missing_or_damaged_texture_is_a_placeholder_until_it_is_mended() {
    let root = tempdir().unwrap();
    write(&root, "game/bad.png", "text");
    let document = last(open(&root, &units(&["texture gone.png", "texture gone.png", "texture bad.png"])));
    assert_eq!(codes(&document.check()), [("missing-texture", 1), ("bad-texture", 3)]);
    assert_eq!(codes(&document.build().1), [("missing-texture", 1), ("bad-texture", 3)]);
    let placeholder = tidewater_texture::missing();
    assert!(passes(&document)[0].textures.iter().all(|unit| Arc::ptr_eq(&unit.texture, &placeholder)));
    assert!(has(&document.files(), "scripts/gone.png"));
    paint(&root, "model/materials/scripts/gone.png", 1);
    paint(&root, "game/bad.png", 2);
    assert_eq!(levels(&document), [[1], [1], [2]]);
}

#[test]
fn a_file_is_checked_once_however_it_is_named() {
    let root = tempdir().unwrap();
    write(&root, "game/bad.png", "text");
    let text = units(&["texture bad.png", "texture art/BAD.png", "anim_texture bad.png bad.png 1"]);
    assert_eq!(codes(&last(open(&root, &text)).check()), [("bad-texture", 1)]);
}
