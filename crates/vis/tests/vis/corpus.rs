//! VBSP's portal files, against what VVIS made of them.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::*;

/// The one map that was compiled with `vvis -fast`, so that its stored bits are the rough sets.
const FAST: &str = "jump_byte_a3.prt";

fn files() -> Option<Vec<PathBuf>> {
    let Some(shared) = std::env::var_os("TIDEWATER_SHARED") else {
        eprintln!("skipped: TIDEWATER_SHARED is not set");
        return None;
    };
    let within = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = within(PathBuf::from(shared).join("corpus/source/maps")).flat_map(within);
    let mut files = Vec::from_iter(all.filter(|path| path.extension().is_some_and(|end| end == "prt")));
    files.sort();
    assert!(files.len() >= 15);
    Some(files)
}

fn read(path: &Path) -> Portals {
    Portals::read(&Source::read(path).unwrap()).unwrap()
}

fn stored(path: &Path) -> Pvs {
    let text = fs::read_to_string(path.with_extension("pvs")).unwrap();
    let clusters: u32 = text.lines().next().unwrap().parse().unwrap();
    let row = |hex: &str| {
        let byte = |cluster: u32| u8::from_str_radix(&hex[cluster as usize / 8 * 2..][..2], 16).unwrap();
        ClusterSet::of(
            clusters as usize,
            (0..clusters).filter(|&cluster| byte(cluster) >> (cluster % 8) & 1 == 1),
        )
    };
    Pvs { rows: text.lines().skip(1).map(row).collect() }
}

#[test]
fn the_pvs_is_near_to_vviss_and_hides_no_sight_line() {
    let Some(files) = files() else { return };
    let mut differences = Vec::new();
    for path in &files {
        let (portals, name) = (read(path), path.file_name().unwrap().to_string_lossy());
        let (found, stored) = (pvs(&portals), stored(path));
        let confirmed = lines::check(&name, &portals, &found, 100 * portals.portals.len());
        assert!(confirmed > 0.85, "{name}: lines confirm only {confirmed}");
        let difference = difference(&found, &stored);
        eprintln!("{name}: {:.2}% differ, and lines confirm {:.0}%", difference * 100.0, confirmed * 100.0);
        differences.push(difference);
        if name == FAST {
            assert_eq!(only_in(&found, &stored), 0);
        } else {
            assert!(difference <= 0.04, "{name}");
        }
    }
    differences.sort_by(f64::total_cmp);
    assert!(differences[differences.len() / 2] <= 0.01);
}

#[test]
fn the_rough_sets_are_what_vvis_stores_when_it_is_fast() {
    let Some(files) = files() else { return };
    let path = files.iter().find(|path| path.ends_with(FAST)).unwrap();
    let vis = vis(&read(path));
    let mutual = |cluster| {
        ClusterSet::of(
            vis.clusters(),
            vis.rough(cluster).iter().filter(|&other| vis.rough(other).contains(cluster)),
        )
    };
    let rough = Pvs { rows: (0..vis.clusters() as u32).map(mutual).collect() };
    assert!(difference(&rough, &stored(path)) < 1e-4);
}

#[test]
fn the_hardest_small_maps_take_few_steps_and_give_the_same_rows_in_any_order() {
    let Some(files) = files() else { return };
    for path in files.iter().filter(|path| path.ends_with("map.prt") || path.ends_with("tunel_v06.prt")) {
        let (portals, progress) = (read(path), Progress::new());
        let whole = vis(&portals).all(&progress).unwrap();
        // A step is about a microsecond.
        assert!(progress.steps() < 400_000, "{}", progress.steps());
        questions::check_rows_in_any_order(&portals, &whole);
    }
}

#[test]
fn a_file_is_written_as_vbsp_wrote_it() {
    let Some(files) = files() else { return };
    for portals in files.iter().map(|path| read(path)) {
        assert_eq!(Portals::read(&Source::new("again", portals.to_prt())).unwrap(), portals);
    }
    let path = files.iter().find(|path| path.ends_with("sdk_water.prt")).unwrap();
    assert_eq!(read(path).to_prt(), fs::read_to_string(path).unwrap().replace('\r', ""));
}
