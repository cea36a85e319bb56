use std::{fs, path::Path};

use super::*;

#[test]
fn public_models_have_their_published_figures() {
    let Some(shared) = std::env::var_os("TIDEWATER_SHARED") else {
        return eprintln!("skipped: TIDEWATER_SHARED is not set");
    };
    let folder = Path::new(&shared).join("corpus/gltf");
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
