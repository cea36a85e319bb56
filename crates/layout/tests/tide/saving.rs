use std::{fs, io::ErrorKind};

use glam::DVec2;
use proptest::{prelude::*, test_runner::RngSeed};
use tidewater_layout::{Group, Place};

use super::*;

#[track_caller]
pub(super) fn assert_survives(layout: &Layout) -> String {
    let text = tide::write(layout);
    let again = load(&text).0;
    assert!(again == *layout, "changed on saving as\n{text}");
    assert!(tide::write(&again) == text);
    text
}

#[test]
fn every_key_of_the_sample_survives_a_save() {
    let text = assert_survives(&load(EVERYTHING).0);
    assert!(text.contains("places = [\n  [10, 40],\n  [20, 45, 90],\n  [30, 42.5, 0, 0.8],\n]\n"));
}

#[test]
fn a_model_and_a_material_that_are_missing_are_kept() {
    let typed = "format = 1\n[[object]]\nmodel = 'C:\\mill.glb'\nmaterial = 'moss.effect'";
    let text = assert_survives(&load(typed).0);
    for kept in ["'C:\\mill.glb'", "\"moss.effect\""] {
        assert!(text.contains(kept), "{kept} is not in\n{text}");
    }
}

#[test]
fn a_whole_landscape_survives_and_is_small() {
    let mut layout = Layout::new(tidewater_land::rolling(2000.0, 3));
    assert!(assert_survives(&layout).len() < 200_000);
    let place =
        |index: i32| Place { at: DVec2::new(f64::from(index) / 31.0, -7.1), heading: 0.0, scale: 1.0 };
    layout.groups.push(Group { model: "oak".into(), places: (0..30_000).map(place).collect() });
    assert_survives(&layout);
}

#[test]
fn a_saved_run_carries_on_exactly() {
    let (_, mut unbroken) = load(EVERYTHING);
    unbroken.run(120.0);
    let mut text = EVERYTHING.to_owned();
    let mut events = Vec::new();
    for _ in 0..24 {
        let (mut layout, mut simulation) = load(&text);
        simulation.run(5.0);
        events.extend(simulation.take_events());
        layout.capture(&simulation);
        text = assert_survives(&layout);
    }
    let (_, resumed) = load(&text);
    assert_eq!((resumed.time(), resumed.state()), (120.0, unbroken.state()));
    assert_eq!(events, Vec::from_iter(unbroken.take_events()));
    assert!(
        ["uncoupled", "coupled"].iter().all(|&name| events.iter().any(|event| event.kind.name() == name)),
        "{events:?}"
    );
}

#[test]
fn a_saved_run_takes_a_new_train_but_not_a_changed_one() {
    let (mut layout, mut simulation) = load(EVERYTHING);
    simulation.run(10.0);
    layout.capture(&simulation);
    let text = tide::write(&layout);
    assert_eq!(load(&format!("{text}[[train]]\non = 'quay'")).1.vehicles().len(), 7);
    for changed in ["4 x box-van", "2 x box-van", "3 x open-wagon"] {
        let findings = read(&text.replace("3 x box-van", changed)).findings;
        assert_eq!(
            Vec::from_iter(findings.iter().map(|finding| finding.code)),
            ["state-mismatch"],
            "{changed}"
        );
    }
}

#[test]
fn saving_replaces_a_file_only_when_asked_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.tide");
    fs::write(&path, "my work").unwrap();
    assert_eq!(tide::save_new(&Layout::default(), &path).unwrap_err().kind(), ErrorKind::AlreadyExists);
    assert_eq!(fs::read_to_string(&path).unwrap(), "my work");
    tide::save(&Layout::default(), &path).unwrap();
    assert!(fs::read_to_string(&path).unwrap().starts_with("format = 1\n"));
    assert!(tide::save(&Layout::default(), folder.path()).is_err());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_stays_text(title in "[\"'\\\\\n\r\t\0\x1B#=\\[\\]a é日]{0,24}", id in "[2\"'.x][ \"'.x2\n#]{0,8}[\"'x]") {
        let mut layout = load("format = 1\n[[track]]\n[[track]]\nafter = 'track-1.end'\n[[stock]]\n[[train]]").0;
        layout.title = Some(title);
        layout.track[1].id.clone_from(&id);
        layout.trains[0].on.clone_from(&id);
        layout.stock[0].id.clone_from(&id);
        layout.trains[0].vehicles[0].stock = id;
        assert_survives(&layout);
    }
}

#[test]
fn a_layout_too_large_to_read_again_does_not_replace_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("big.tide");
    fs::write(&path, EVERYTHING).unwrap();
    let layout = Layout { title: Some("x".repeat(32 << 20)), ..Layout::default() };
    assert!(tide::save(&layout, &path).unwrap_err().to_string().contains("32 MiB"));
    assert_eq!(fs::read_to_string(&path).unwrap(), EVERYTHING);
}

#[test]
fn the_most_copies_that_the_editor_allows_can_be_saved_and_a_short_heavy_text_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let places = "  [-1234.56, 1234.56, 123.4, 1.25],\n".repeat(400_000);
    tide::save_text(&format!("format = 1\n[[group]]\nplaces = [\n{places}]\n"), &folder.path().join("a"))
        .unwrap();

    let heavy = format!("format = 1\nx = [{}]", format!("{{{}a=1}},", "a.".repeat(70)).repeat(30_000));
    let reading = read(&heavy);
    assert!(heavy.len() < 5 << 20 && reading.refused && reading.findings[0].code == "too-large");
}
