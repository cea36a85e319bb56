//! Damaged, deep and oversized maps.

use tidewater_brush::MOST_MATERIALS;
use tidewater_vis::{Cancelled, Progress};

use super::*;

#[test]
fn a_damaged_file_is_read_and_compiled_as_far_as_it_goes() {
    let mut draft = draft::town(30, 1);
    draft.add(Shape::block([64.0; 3], [128.0; 3], STONE).displaced(DVec3::Z, 2, |_| (1.0, 0.0)));
    let text = draft.text();
    let digits = Vec::from_iter(text.match_indices(|it: char| it.is_ascii_digit()).map(|(at, _)| at));
    for seed in 0..150 {
        let (dice, mut text) = (&mut Dice(seed), text.clone());
        let mut places = Vec::from_iter((0..25).map(|_| digits[dice.below(digits.len())]));
        places.sort_unstable();
        for at in places.into_iter().rev() {
            text.insert_str(at, ["9", "-", "1e308", "e-9", ".001", " ", "99999", "0 0"][dice.below(8)]);
        }
        text.truncate(text.len() - dice.below(2) * dice.below(text.len()));
        let map = read(&text);
        let skipped = codes(&map.remarks).into_iter().filter(|&code| code == "degenerate-brush").count();
        assert_eq!(map.solids.len() + skipped, map.counts.solids, "seed {seed}");
        let compiled = compile(&map, &Content::none());
        assert!(compiled.portals.iter().flat_map(|portal| &portal.winding).all(|point| point.is_finite()));
    }
}

/// Water is always cut first, so each layer adds a level to the tree.
#[test]
fn a_deep_tree_needs_no_deep_stack() {
    let mut draft = Draft::new();
    for layer in (0..1500).map(|layer| f64::from(layer) * 4.0) {
        draft.add(Shape::water([8.0, 8.0, layer], [64.0, 64.0, layer + 2.0], WATER));
    }
    let small_stacks = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(128 << 10).build().unwrap();
    let (_, compiled) = small_stacks.install(|| build(&draft));
    assert_eq!(compiled.water_volumes.len(), 1500);
    assert_eq!(compiled.trace(dvec3(32.0, 32.0, -4.0), dvec3(32.0, 32.0, 6000.0)), None);
}

#[test]
fn a_compile_can_be_cancelled() {
    let (map, progress) = (read(&room().text()), Progress::new());
    assert!(compile_unless_cancelled(&map, &Content::none(), &progress).is_ok());
    progress.cancel();
    assert_eq!(compile_unless_cancelled(&map, &Content::none(), &progress).err(), Some(Cancelled));
}

#[test]
fn a_map_that_shatters_is_refused() {
    let mut draft = Draft::new();
    for layer in (0..MOST_PIECES / 1000).map(|layer| layer as f64 * 4.0) {
        draft.add(Shape::block([-16000.0, -16000.0, layer], [16000.0, 16000.0, layer + 2.0], STONE));
    }
    let (_, compiled) = build(&draft);
    assert_eq!((codes(&compiled.remarks), compiled.is_complete), (vec!["limit"], false));
    assert_eq!(compiled.cluster_at(DVec3::ZERO), Some(0));
}

#[test]
fn a_map_that_takes_too_many_steps_is_refused() {
    let (mut draft, dice) = (Draft::new(), &mut Dice(1));
    for _ in 0..2000 {
        let mut roll = |most| [(); 3].map(|()| dice.below(most) as f64);
        draft.add(Shape::block([0.0; 3], [400.0, 400.0, 8.0], STONE).turned(roll(360)).moved(roll(900)));
    }
    assert_eq!(codes(&build(&draft).1.remarks), ["limit"]);
}

#[test]
fn too_many_brushes_are_refused_and_repeated_remarks_are_counted() {
    let map = read(&format!("world {{ {} }}", "solid { }".repeat(MOST_SOLIDS + 9)));
    assert_eq!((map.remarks.len(), map.remarks[100].finding.code), (101, "limit"));
    assert!(map.remarks[99].finding.message.contains(&format!("{} more", MOST_SOLIDS - 100)));
}

#[test]
fn too_many_entities_are_left_out_whether_or_not_they_come_from_instances() {
    use tidewater_brush::MOST_ENTITIES;

    let is_at_limit = |map: &Map| map.remarks.iter().any(|it| it.finding.message.contains("262144 entities"));
    let entities = |count| "entity { classname light }".repeat(count);
    let map = read(&format!("world {{ }} {}", entities(MOST_ENTITIES + 1)));
    assert!(map.entities.len() == MOST_ENTITIES && is_at_limit(&map));

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("lights.vmf"), entities(50_000)).unwrap();
    let text = format!("world {{ }} {}", "entity { classname func_instance file lights.vmf }".repeat(400));
    let path = folder.path().join("main.vmf");
    let map = Map::read(tidewater_input::Source::new("main.vmf", text), Some(&path), &Default::default());
    assert!(map.entities.len() == 250_400 && is_at_limit(&map));
}

#[test]
fn too_many_keys_are_left_out_whether_or_not_they_come_from_instances() {
    let is_at_limit =
        |map: &Map| matches!(&map.remarks[..], [it] if it.finding.message.contains("1000000 keys"));
    let entities = |count| format!("entity {{ {} }}", "a b ".repeat(300_000)).repeat(count);
    let map = read(&entities(5));
    assert_eq!(
        Vec::from_iter(map.entities.iter().map(|it| it.keys.len())),
        [300_000, 300_000, 300_000, 100_000]
    );
    assert!(is_at_limit(&map));

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("keys.vmf"), entities(1)).unwrap();
    let source = Source::new("main.vmf", "entity { classname func_instance file keys }".repeat(5));
    let map = Map::read(source, Some(&folder.path().join("main.vmf")), &Content::none());
    assert!(map.instances.len() == 3 && is_at_limit(&map));
}

#[test]
fn materials_past_the_limit_are_nodraw() {
    let mut draft = Draft::new();
    (0..MOST_MATERIALS / 6 + 1).for_each(|_| _ = draft.add(Shape::block([0.0; 3], [8.0; 3], "NUMBERED")));
    let text = draft.text();
    let parts = text.split("NUMBERED").enumerate().map(|(index, part)| format!("{index}{part}"));
    let map = read(&String::from_iter(parts)[1..]);
    let names = Vec::from_iter(map.solids.iter().flat_map(|it| &it.sides).map(|side| &*side.material));
    assert_eq!(
        names[32_767..],
        ["32768", "tools/toolsnodraw", "tools/toolsnodraw", "tools/toolsnodraw", "tools/toolsnodraw"]
    );
    assert_eq!(codes(&map.remarks), ["limit"]);
}
