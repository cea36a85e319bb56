use std::{collections::BTreeMap, path::PathBuf};

use super::*;

/// Beyond what the table gives: these have a water material on sides other than the top, as their text shows.
const PAINTED_ALL_OVER: &str = "maps/boxden/";
/// And this one has `dev/dev_water2` on a `func_water_analog`.
const MOVES_EXPENSIVE_WATER: &str = "maps/athwale/test.vmf";

#[test]
fn public_maps_get_the_warnings_that_their_compiles_bear_out_and_no_others() {
    let Some(shared) = std::env::var_os("TIDEWATER_SHARED") else {
        return eprintln!("skipped: TIDEWATER_SHARED is not set");
    };
    let folder = PathBuf::from(shared).join("corpus/source");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let (head, rows) = table.split_once('\n').unwrap();
    assert!(rows.lines().count() > 20);
    for row in rows.lines() {
        let cells = BTreeMap::from_iter(head.split('\t').zip(row.split('\t')));
        let (file, path) = (cells["file"], folder.join(cells["file"]));
        let open = OpenMap::open(Source::read(&path).unwrap(), Some(&path), Arc::new(Content::none()));
        let mut diagnosis = open.diagnose(&Companions::default());
        diagnosis.extend(open.diagnose_views(&Companions::default(), &Progress::new()).faults);
        let expected = [
            (cells["leaked"] == "1" || (cells["oracle"] == "none" && !open.is_sealed()), "leak"),
            (file == MOVES_EXPENSIVE_WATER, "moving-water-material"),
            (file.starts_with(PAINTED_ALL_OVER), "water-sides-drawn"),
            (cells["water_materials"].contains("_beneath"), "water-material-incomplete"),
        ];
        let expected = Vec::from_iter(expected.iter().filter(|it| it.0).map(|it| it.1));
        assert_eq!(alarms_of(&diagnosis), expected.join(" "), "{file}");
        if !cells["default_lod"].is_empty() {
            assert_eq!(diagnosis.has("water-no-lod-control"), cells["default_lod"] == "1", "{file}");
        }
        if !cells["leak_entity"].is_empty() {
            assert!(find(&diagnosis, "leak").finding().message.contains(cells["leak_entity"]), "{file}");
        }
    }
}
