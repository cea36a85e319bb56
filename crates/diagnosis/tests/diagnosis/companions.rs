use std::{
    io::Cursor,
    time::{Duration, SystemTime},
};

use tidewater_compiled::bsp::Bsp;
use tidewater_diagnosis::CompiledMap;

use super::*;
use crate::writer::Fixture;

const LEAKED: &str = "0...1...2...3**** leaked ****\nEntity light (1.00 2.00 3.00) leaked!\n";

/// The room's compiled map, of save 1 as a draft is.
fn compiled(is_built: bool) -> Fixture {
    let waters = vec![(48.0, 0.0, "maps/pond/nature/water_canals_water2_depth_48")];
    let leaves = vec![(0, [0, 0, 0, 512, 512, 48], 0), (1, [0, 0, 48, 512, 512, 256], -1)];
    Fixture { revision: 1, waters, leaves, rows: vec![vec![0, 1]; 2], ..Fixture::default() }
        .with_cubemaps("pond", &[([256, 256, 200], is_built)])
}

fn beside(files: &[(&str, &[u8])]) -> Diagnosis {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    diagnose(&open_in(folder.path(), &room([flood(EXPENSIVE)]), Content::none()))
}

fn alone(fixture: &Fixture) -> Diagnosis {
    CompiledMap::new("pond.bsp", Bsp::read(Cursor::new(fixture.bytes())).unwrap()).diagnose(&Content::none())
}

#[test]
fn water_that_the_last_compile_did_not_find_is_solid_as_it_was_to_vbsp() {
    let missing = format!("materialPath: x\nMaterial not found!: {}\r\n", EXPENSIVE.to_uppercase());
    let now = beside(&[("pond.log", missing.as_bytes())]);
    assert!(alarms_of(&now) == "missing-material" && !now.has("water-no-lod-control"));
    let before = beside(&[("pond.log", (missing + "materialPath: x\n").as_bytes())]);
    assert!(!before.has("missing-material"));
}

#[test]
fn cubemaps_that_were_never_built() {
    let unbuilt = beside(&[("POND.BSP", &compiled(false).bytes())]);
    assert_eq!(alarms_of(&unbuilt), "cubemaps-not-built");
    assert_eq!(position(&unbuilt.faults[0]), DVec3::new(256.0, 256.0, 200.0));
    let built = beside(&[("pond.bsp", &compiled(true).bytes())]);
    assert!(
        alarms_of(&built).is_empty()
            && !built.has("cubemaps-not-built")
            && !built.has("cubemaps-not-checked")
    );
    assert_eq!(alarms_of(&alone(&Fixture { files: Vec::new(), ..compiled(true) })), "cubemaps-not-built");
}

#[test]
fn it_says_when_there_was_no_compiled_map_to_check() {
    assert_eq!(find(&beside(&[]), "cubemaps-not-checked").finding().severity, Severity::Note);
    let broken = beside(&[("pond.bsp", b"VBSP")]);
    assert!(alarms_of(&broken).is_empty() && broken.has("companion-unreadable"));
}

#[test]
fn a_compiled_map_of_another_save_is_only_noted() {
    let stale = beside(&[("pond.bsp", &Fixture { revision: 7, ..compiled(false) }.bytes())]);
    assert_eq!(alarms_of(&stale), "");
    assert_eq!(find(&stale, "stale-compiled-map").consequences[0].finding().code, "cubemaps-not-built");
}

#[test]
fn the_games_copy_is_the_one_that_buildcubemaps_changes() {
    let [game, own] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    ["maps", "materials"].iter().for_each(|name| fs::create_dir(game.path().join(name)).unwrap());
    fs::write(game.path().join("maps/pond.bsp"), compiled(true).bytes()).unwrap();
    fs::write(own.path().join("pond.bsp"), compiled(false).bytes()).unwrap();
    let content = Content::find(None, &[game.path().to_owned()]);
    assert_eq!(alarms_of(&diagnose(&open_in(own.path(), &room([flood(EXPENSIVE)]), content))), "");
}

#[test]
fn a_compiled_map_shows_two_heights_in_its_own_pvs() {
    let two_pools = |rows: Vec<Vec<usize>>, second| {
        let mut fixture = Fixture { rows, ..compiled(true) };
        fixture.waters.push(second);
        fixture.leaves.push((2, [600, 0, 0, 900, 512, 90], 1));
        fixture
    };
    let together = || vec![vec![0, 1], vec![0, 1, 2], vec![1, 2]];
    let seen = two_pools(together(), (90.0, 0.0, EXPENSIVE));
    assert_eq!(alarms_of(&alone(&seen)), "water-heights-share-pvs");
    assert_eq!(position(&alone(&seen).faults[0]), DVec3::new(256.0, 256.0, 152.0));
    assert_eq!(alarms_of(&beside(&[("pond.bsp", &seen.bytes())])), "water-heights-share-pvs");
    assert_eq!(
        alarms_of(&alone(&two_pools(vec![vec![0, 1], vec![0, 1], vec![2]], (90.0, 0.0, EXPENSIVE)))),
        ""
    );
    assert_eq!(alarms_of(&alone(&two_pools(together(), (16384.0, 0.0, EXPENSIVE)))), "");

    let mut packed = two_pools(together(), (48.0, 0.0, "tarn"));
    packed.files.push(("materials/tarn.vmt".into(), b"Water { %compilewater 1 $forcecheap 1 }".into()));
    assert_eq!(alarms_of(&alone(&packed)), "water-kinds-share-pvs");
}

#[test]
fn a_compiled_map_without_vis_data_or_with_another_name() {
    assert_eq!(alarms_of(&alone(&Fixture { rows: Vec::new(), ..compiled(true) })), "no-vis");
    let renamed = Fixture { files: Vec::new(), ..compiled(true) }.with_cubemaps("lake", &[([0; 3], true)]);
    assert!(alone(&renamed).has("map-renamed") && alone(&compiled(true)).faults.is_empty());
    let mut half = compiled(true);
    half.files.last_mut().unwrap().1.fill(0);
    assert!(find(&alone(&half), "cubemaps-half-built").finding().message.contains("HDR on"));
}

#[test]
fn the_log_counts_only_if_it_is_of_this_save() {
    let log = |revision: &str| format!("materialPath: a\n{revision}\n{LEAKED}").into_bytes();
    let current = beside(&[("pond.log", &log("Map revision 1"))]);
    assert_eq!(current.faults[0].finding().severity, Severity::Error);
    assert!(current.faults[0].remark.source.name().ends_with("pond.log"));
    let stale = beside(&[("pond.log", &log("Map revision 0"))]);
    assert!(alarms_of(&stale).is_empty() && find(&stale, "stale-log").finding().message.contains("`leak`"));
    assert_eq!(find(&beside(&[("pond.log", &log(""))]), "leak").finding().severity, Severity::Warning);
    assert_eq!(alarms_of(&beside(&[("pond.log", b"Dear diary")])), "");
}

#[test]
fn a_log_with_no_revision_is_stale_by_its_date() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pond.log");
    fs::write(&path, LEAKED).unwrap();
    let file = fs::File::options().write(true).open(path).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(600)).unwrap();
    let diagnosis = diagnose(&open_in(folder.path(), &room([]), Content::none()));
    assert!(alarms_of(&diagnosis).is_empty() && diagnosis.has("stale-log"));
}
