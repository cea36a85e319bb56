use std::{collections::BTreeMap, path::PathBuf};

use super::*;

/// Beyond what the table gives: these have a water material on sides other than the top, as their text shows.
const PAINTED_ALL_OVER: &str = "maps/boxden/";
/// And this one has `dev/dev_water2` on a `func_water_analog`.
const MOVES_EXPENSIVE_WATER: &str = "maps/athwale/test.vmf";

/// VBSP did not find this one's water material.
const LACKS_ITS_WATER: &str = "maps/boxden/tunel_door2.vmf";

/// From a copy, whose log is surely no older than it.
fn with_its_log(map: &std::path::Path) -> OpenMap {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("map.vmf");
    for extension in ["vmf", "log"] {
        fs::write(copy.with_extension(extension), fs::read(map.with_extension(extension)).unwrap()).unwrap();
    }
    OpenMap::open(Source::read(&copy).unwrap(), Some(&copy), Arc::new(Content::none()))
}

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
        if file == LACKS_ITS_WATER {
            let summary = with_its_log(&path).summary();
            assert_eq!(summary.water_volumes.to_string(), cells["bsp_water_volumes"]);
            assert!(
                (summary.clusters as f64 / cells["portalclusters"].parse::<f64>().unwrap() - 1.0).abs()
                    < 0.25
            );
            continue;
        }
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
