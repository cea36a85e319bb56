//! Real maps, against what Valve's compiler made of them.

use std::{collections::HashMap, fs, path::PathBuf, sync::LazyLock};

use super::*;

struct Case {
    cells: HashMap<String, String>,
    path: PathBuf,
    map: Map,
    compiled: Compiled,
}

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let Some(shared) = std::env::var_os("TIDEWATER_SHARED") else {
        eprintln!("skipped: TIDEWATER_SHARED is not set");
        return Vec::new();
    };
    let folder = PathBuf::from(shared).join("corpus/source");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut rows = table.lines().map(|row| Vec::from_iter(row.split('\t').map(str::to_owned)));
    let names = rows.next().unwrap();
    let cases = Vec::from_iter(rows.map(|row| {
        let path = folder.join(&row[0]);
        let map = Map::read(Source::read(&path).unwrap(), Some(&path), &Content::none());
        let compiled = compile(&as_compiled(&map, &path), &Content::none());
        Case { cells: names.iter().cloned().zip(row).collect(), path, map, compiled }
    }));
    assert!(cases.len() > 20);
    cases
});

/// The materials that the last compile did not find were solid to it, whatever their names. One is a water.
fn as_compiled(map: &Map, path: &std::path::Path) -> Map {
    let log =
        String::from_utf8_lossy(&fs::read(path.with_extension("log")).unwrap_or_default()).to_lowercase();
    let last = log.rsplit("materialpath:").next().unwrap();
    let missing =
        Vec::from_iter(last.lines().filter_map(|line| Some(line.split_once("not found!: ")?.1.trim())));
    let mut map = map.clone();
    for side in map.solids.iter_mut().flat_map(|solid| &mut solid.sides) {
        if missing.contains(&&*side.material) {
            side.material = STONE.into();
        }
    }
    map
}

/// The maps that have a value in a column, each with the value.
fn having(column: &'static str) -> impl Iterator<Item = (&'static Case, &'static str)> {
    CASES.iter().map(move |case| (case, case.cells[column].as_str())).filter(|(_, cell)| !cell.is_empty())
}

#[test]
fn every_map_reads_with_its_counts_and_no_remark() {
    for Case { cells, path, map, compiled } in &*CASES {
        let Counts { solids, sides, entities, displacements, hidden_solids, hidden_entities } = map.counts;
        let figures = [
            ("solids", solids),
            ("sides", sides),
            ("entities", entities),
            ("displacements", displacements),
            ("hidden_solids", hidden_solids),
            ("hidden_entities", hidden_entities),
            ("displacement_solids", map.solids.iter().filter(|solid| solid.is_displaced()).count()),
            ("mapversion", map.version.unwrap() as usize),
            ("func_instance", map.instances.len()),
            ("cordon_active", map.cordons.len().min(1)),
        ];
        for (name, figure) in figures {
            assert_eq!(figure.to_string(), cells[name], "{name} of {path:?}");
        }
        let said = Vec::from_iter(map.remarks.iter().chain(&compiled.remarks).map(|it| &it.finding.message));
        assert!(said.is_empty(), "{path:?}: {said:?}");
    }
}

#[test]
fn the_same_maps_leak_by_the_same_paths() {
    for (Case { cells, path, map, compiled }, leaked) in having("leaked") {
        assert_eq!(compiled.leak.is_some(), leaked == "1", "{path:?}");
        let Some(leak) = &compiled.leak else { continue };
        assert_eq!(leak.entity.map_or("", |entity| &map.entities[entity].class), cells["leak_entity"]);
        let numbers =
            |text: &str| Vec::from_iter(text.split_whitespace().map(|it| it.parse::<f64>().unwrap().round()));
        let lin = fs::read_to_string(path.with_extension("lin")).unwrap_or_default();
        assert_eq!(numbers(&leak.lin()), numbers(&lin), "{path:?}");
    }
}

#[test]
fn water_volumes_have_the_same_heights_depths_and_materials() {
    for (Case { cells, path, compiled, .. }, _) in having("bsp_water_volumes") {
        let described =
            |height: f64, lowest: f64, name: &str| format!("{:.2} {:.2} {name}", height, lowest + 0.0);
        let volumes = cells["bsp_water"].split_terminator(';').map(|it| Vec::from_iter(it.split(':')));
        let mut expected = Vec::from_iter(
            volumes.map(|it| described(it[0].parse().unwrap(), it[1].parse().unwrap(), it[2])),
        );
        let mut found = Vec::from_iter(
            compiled.water_volumes.iter().map(|it| described(it.height, it.lowest, &it.material)),
        );
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "{path:?}");
    }
    for (Case { path, compiled, .. }, added) in having("default_lod") {
        assert_eq!(compiled.water_lod.is_some_and(|lod| lod.entity.is_none()), added == "1", "{path:?}");
    }
}

#[test]
fn cluster_counts_are_within_a_tenth() {
    for (Case { cells, path, compiled, .. }, clusters) in having("portalclusters") {
        let graph = &compiled.graph;
        let name = path.file_stem().unwrap().display();
        println!(
            "| {name} | {clusters} | {} | {} | {} |",
            graph.clusters,
            cells["numportals"],
            graph.portals.len()
        );
        assert!((graph.clusters as f64 / clusters.parse::<f64>().unwrap() - 1.0).abs() < 0.1, "{path:?}");
    }
}

/// Mappers sew displacements together, so a wrong corner or direction of the rows would tear the seams.
#[test]
fn neighbouring_displacements_meet() {
    for Case { map, .. } in CASES.iter().filter(|case| case.path.ends_with("cliffsideesz.vmf")) {
        let meshes = map.solids.iter().flat_map(|it| &it.sides).filter_map(|it| it.displacement.as_ref());
        let points = Vec::from_iter(meshes.flat_map(|mesh| mesh.flat_positions.iter().zip(&mesh.positions)));
        let pairs = points
            .iter()
            .enumerate()
            .flat_map(|(at, first)| points[..at].iter().map(move |second| (first, second)));
        let seams =
            Vec::from_iter(pairs.filter(|(a, b)| a.0.distance(*b.0) < 0.5 && a.0.distance(*a.1) > 4.0));
        let sewn = seams.iter().filter(|(a, b)| a.1.distance(*b.1) < 1.0).count();
        assert!(seams.len() > 10 && sewn * 10 >= seams.len() * 9, "{sewn} of {}", seams.len());
    }
}
