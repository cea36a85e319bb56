//! What seals, what cuts, and what the flood starts from.

use super::*;

fn east_wall(material: &str) -> Shape {
    Shape::block([576.0, 64.0, 0.0], [592.0, 576.0, 256.0], material)
}

#[test]
fn a_sealed_room_is_one_cluster_in_solid() {
    let (_, compiled) = build(&room());
    assert_eq!((&compiled.leak, compiled.graph.clusters, compiled.areas), (&None, 1, 1));
    let inside = &compiled.leaves[compiled.leaf_at(dvec3(100.0, 100.0, 100.0))];
    assert_eq!(inside.bounds, Bounds { min: dvec3(64.0, 64.0, 0.0), max: dvec3(576.0, 576.0, 256.0) });
    let is_filled = |x| compiled.leaves[compiled.leaf_at(dvec3(x, 100.0, 100.0))].is_filled;
    assert_eq!([100.0, 580.0, 700.0, 9000.0].map(is_filled), [false, false, true, true]);
}

#[test]
fn materials_seal_and_cut_as_in_vbsp() {
    let cases = [
        ("tools/toolsskybox", true, true),
        ("tools/toolsnodraw", true, true),
        ("tools/toolstrigger", true, true),
        ("tools/toolsareaportal", true, true),
        ("no/such/material", true, true),
        ("tools/toolshint", false, true),
        ("tools/toolsinvisible", false, true),
        (GLASS, false, true),
        (WATER, false, true),
        ("tools/toolsskip", false, false),
        ("tools/toolsclip", false, false),
        ("tools/toolsplayerclip", false, false),
        ("tools/toolsblocklight", false, false),
    ];
    for (material, seals, cuts) in cases {
        let (_, compiled) = build(&room_with_east_wall(|_| vec![east_wall(material)]));
        assert_eq!(compiled.leak.is_none(), seals, "{material}");
        let mut draft = room();
        draft.add(Shape::block([200.0, 200.0, 0.0], [300.0, 300.0, 64.0], material));
        assert_eq!(build(&draft).1.graph.clusters > 1, cuts, "{material}");
    }
}

#[test]
fn the_first_side_decides_unless_another_is_see_through() {
    let leaks = |facing, material| {
        build(&room_with_east_wall(|it| vec![it.painted(facing, material)])).1.leak.is_some()
    };
    assert!(leaks(DVec3::Z, "tools/toolsclip"));
    assert!(!leaks(DVec3::Y, "tools/toolsclip"));
    assert!(leaks(DVec3::Y, GLASS));
}

#[test]
fn entities_and_displacements_do_not_seal() {
    for (class, role) in
        [("func_detail", Role::Detail), ("func_wall", Role::Entity), ("func_areaportal", Role::AreaPortal)]
    {
        let mut draft = room_with_east_wall(|_| Vec::new());
        draft.entity(Thing::of(class, [east_wall(STONE)]));
        let (_, compiled) = build(&draft);
        assert_eq!((compiled.leak.is_some(), compiled.brushes[5].role), (true, role));
        assert!(compiled.remarks.is_empty());
    }
    let (_, compiled) = build(&room_with_east_wall(|it| vec![it.displaced(DVec3::NEG_X, 2, |_| (0.0, 0.0))]));
    assert_eq!((compiled.leak.is_some(), compiled.brushes[1].role), (true, Role::Displacement));
}

#[test]
fn only_entities_that_outlast_the_reading_leak() {
    let outside = [700.0, 300.0, 100.0];
    let cases = [
        (Thing::at("prop_static", outside), true),
        (Thing::at("anything_at_all", [9000.0, 9000.0, 9000.0]), true),
        (Thing::at("info_overlay", outside).with("targetname", "named"), true),
        (Thing::at("info_overlay", outside), false),
        (Thing::at("env_cubemap", outside), false),
        (Thing::at("func_instance", outside), false),
        (Thing::at("light", [0.0; 3]), false),
        (Thing::at("light", [580.0, 300.0, 100.0]), false),
        (Thing::at("light", [300.0, 300.0, 271.5]), true),
        (Thing::of("func_wall", [east_wall(STONE).moved([100.0, 0.0, 0.0])]), false),
    ];
    for (thing, leaks) in cases {
        let mut draft = room();
        draft.entity(thing.clone());
        assert_eq!(build(&draft).1.leak.map(|leak| leak.entity), leaks.then_some(Some(1)), "{thing:?}");
    }
}

#[test]
fn with_nothing_in_the_open_it_leaks_with_no_path() {
    for (class, leaks) in [("light", true), ("info_player_start", false)] {
        let mut draft = Draft::new();
        draft.room([64.0, 64.0, 0.0], [576.0, 576.0, 256.0], STONE);
        draft.add(Shape::block([200.0, 200.0, 0.0], [220.0, 220.0, 64.0], STONE));
        draft.entity(Thing::at(class, [210.0, 210.0, 10.0]));
        let (_, compiled) = build(&draft);
        assert_eq!(compiled.leak, leaks.then(|| Leak { entity: None, path: Vec::new(), narrowest: None }));
        assert!(compiled.cluster_at(dvec3(100.0, 100.0, 100.0)).is_some());
    }
}

#[test]
fn the_world_is_cut_into_blocks_and_an_empty_one_is_solid() {
    let mut draft = Draft::new();
    draft.room([-500.0, -500.0, -2000.0], [1500.0, 500.0, 2000.0], STONE);
    draft.add(Shape::block([5000.0, 0.0, 0.0], [5064.0, 64.0, 64.0], STONE));
    draft.entity(Thing::at("light", [1.0, 1.0, 1.0]));
    draft.entity(Thing::at("light", [3500.0, 1.0, 1.0]));
    let (_, compiled) = build(&draft);
    assert_eq!((compiled.leak, compiled.graph.clusters, compiled.graph.portals.len()), (None, 6, 7));
}

#[test]
fn a_pointfile_has_one_point_on_each_line() {
    let leak = Leak { entity: Some(0), path: vec![dvec3(1.5, -2.0, 3.0), DVec3::ZERO], narrowest: None };
    assert_eq!(leak.lin(), "1.500000 -2.000000 3.000000\n0.000000 0.000000 0.000000\n");
}
