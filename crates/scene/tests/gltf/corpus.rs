use std::{fs, path::PathBuf};

use super::*;

fn folder() -> Option<PathBuf> {
    let shared = std::env::var_os("TIDEWATER_SHARED");
    if shared.is_none() {
        eprintln!("skipped: TIDEWATER_SHARED is not set");
    }
    Some(PathBuf::from(shared?).join("corpus/gltf"))
}

#[test]
fn a_toy_coach_has_four_axles_in_its_two_bogies() {
    let Some(folder) = folder() else { return };
    let coach = gltf::read("coach", &fs::read(folder.join("kenney/trainWagon.glb")).unwrap(), &[]);
    let settings = Settings { forward: gltf::Forward::PlusX, ..Settings::default() };
    assert_eq!(coach.asset.unwrap().vehicle(&settings).unwrap().wheels.len(), 4);
}

#[test]
fn public_models_have_their_published_figures() {
    let Some(folder) = folder() else { return };
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let cells = Vec::from_iter(row.split('\t'));
        let path = folder.join(cells[0]);
        let reading = gltf::read(cells[0], &fs::read(&path).unwrap(), &[path.parent().unwrap().to_owned()]);
        let says = |words: &str| reading.findings.iter().any(|finding| finding.message.contains(words));
        assert_eq!(says("points and lines"), cells[2] != "0", "{row}");
        assert!(
            reading.findings.iter().all(|finding| finding.code != "bad-texture"),
            "{:?}",
            reading.findings
        );
        let asset = reading.asset.unwrap_or_else(|| panic!("{row}: {:?}", reading.findings));
        assert_eq!(asset.triangles().to_string(), cells[1], "{row}");
        assert_eq!(asset.model(&Settings::default()).unwrap().triangles(1e6), asset.triangles(), "{row}");
        assert_box(
            asset.bounds(),
            [3, 6].map(|first| [0, 1, 2].map(|axis| cells[first + axis].parse().unwrap())),
        );
    }
}
