//! Areaportals, the 3D skybox and `func_viscluster`.

use super::*;

/// A room with a wall across it, which has a doorway at each of these y.
fn parted(doorways: &[f64]) -> Draft {
    let mut walls = vec![Shape::block([312.0, 64.0, 0.0], [328.0, 576.0, 256.0], STONE)];
    for &y in doorways {
        walls =
            walls.iter().flat_map(|wall| wall.with_hole([312.0, y, 0.0], [328.0, y + 64.0, 128.0])).collect();
    }
    let mut draft = room();
    draft.add_all(walls);
    draft
}

fn door(y: f64) -> Shape {
    Shape::block([316.0, y, 0.0], [324.0, y + 64.0, 128.0], "tools/toolsareaportal")
}

#[test]
fn an_areaportal_parts_areas_but_not_sight() {
    let mut draft = parted(&[128.0]);
    draft.add(Shape::water([64.0, 64.0, 0.0], [576.0, 576.0, 32.0], WATER));
    draft.entity(Thing::of("func_areaportal", [door(128.0)]));
    let (_, compiled) = build(&draft);
    assert_eq!((compiled.areas, &compiled.area_portals[0].areas), (2, &vec![0, 1]));
    let area_at = |x, z| compiled.leaves[compiled.leaf_at(dvec3(x, 160.0, z))].area.unwrap();
    assert_ne!(area_at(100.0, 64.0), area_at(500.0, 64.0));
    assert_eq!(area_at(320.0, 64.0), area_at(320.0, 16.0));
    assert_eq!(compiled.trace(dvec3(100.0, 160.0, 64.0), dvec3(500.0, 160.0, 64.0)), None);
    assert_eq!((compiled.remarks.len(), compiled.water_volumes.len()), (0, 1));
}

#[test]
fn an_areaportal_with_a_way_round_it_is_reported_with_the_way() {
    let mut draft = parted(&[128.0, 448.0]);
    draft.entity(Thing::of("func_areaportal", [door(128.0)]));
    let (_, compiled) = build(&draft);
    assert_eq!((codes(&compiled.remarks), compiled.areas, compiled.leak), (vec!["bad-areaportal"], 1, None));
    let other = Bounds { min: dvec3(312.0, 448.0, 0.0), max: dvec3(328.0, 512.0, 128.0) };
    assert!(compiled.area_portals[0].way_round.iter().any(|&point| other.contains(point)));
    draft.entity(Thing::of("func_areaportalwindow", [door(448.0)]));
    assert!(build(&draft).1.remarks.is_empty());
}

#[test]
fn an_areaportal_of_two_brushes_or_in_a_wall_is_reported() {
    for (doorways, doors, words) in
        [(&[128.0, 448.0][..], &[128.0, 448.0][..], "2 brushes"), (&[], &[128.0], "no open space")]
    {
        let mut draft = parted(doorways);
        draft.entity(Thing::of("func_areaportal", doors.iter().copied().map(door)));
        let remarks = build(&draft).1.remarks;
        assert_eq!(codes(&remarks), ["bad-areaportal"]);
        assert!(remarks[0].finding.message.contains(words));
    }
}

#[test]
fn the_skybox_is_one_cluster() {
    let with_camera = |origin| {
        let mut draft = room();
        draft.room([-1500.0, -500.0, 1000.0], [1500.0, 500.0, 1500.0], draft::SKY);
        draft.entity(Thing::at("sky_camera", origin).with("scale", 32));
        build(&draft).1
    };
    let compiled = with_camera([8.0, 8.0, 1200.0]);
    let skybox = compiled.skybox.unwrap();
    assert_eq!((compiled.graph.clusters, compiled.graph.portals.len(), skybox.scale), (2, 0, 32.0));
    assert_eq!(compiled.leaves.iter().filter(|leaf| leaf.area == Some(skybox.area)).count(), 8);
    let buried = with_camera([8.0, 8.0, 990.0]);
    assert_eq!((codes(&buried.remarks), buried.skybox), (vec!["sky-camera-in-solid"], None));
}

#[test]
fn a_viscluster_joins_the_leaves_of_which_it_covers_a_tenth() {
    for (reach, clusters) in [(52.0, 1), (48.0, 2)] {
        let mut draft = Draft::new();
        draft.room([-500.0, 64.0, 0.0], [500.0, 576.0, 256.0], STONE);
        draft.entity(Thing::at("light", [80.0, 80.0, 240.0]));
        let cover = Shape::block([-500.0, 0.0, 0.0], [reach, 600.0, 256.0], "tools/toolstrigger");
        draft.entity(Thing::of("func_viscluster", [cover]));
        assert_eq!(build(&draft).1.graph.clusters, clusters);
    }
}
