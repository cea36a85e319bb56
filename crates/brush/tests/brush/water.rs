//! Water volumes and surfaces.

use super::*;

fn flooded(height: f64) -> Shape {
    Shape::water([64.0, 64.0, 0.0], [576.0, 576.0, height], WATER)
}

fn levels(compiled: &Compiled) -> Vec<(f64, f64)> {
    compiled.water_volumes.iter().map(|volume| (volume.height, volume.lowest)).collect()
}

/// A room with a dam 128 high across it, and water on each side.
fn dammed(heights: [f64; 2]) -> Draft {
    let mut draft = room();
    draft.add(Shape::block([312.0, 64.0, 0.0], [328.0, 576.0, 128.0], STONE));
    draft.add(Shape::water([64.0, 64.0, 0.0], [312.0, 576.0, heights[0]], WATER));
    draft.add(Shape::water([328.0, 64.0, 0.0], [576.0, 576.0, heights[1]], WATER));
    draft
}

#[test]
fn a_pool_is_cut_at_its_surface_and_knows_its_walls() {
    let mut draft = room();
    draft.add(flooded(48.0));
    let (map, compiled) = build(&draft);
    assert_eq!((levels(&compiled), compiled.graph.clusters), (vec![(48.0, 0.0)], 2));
    let [air, water] = [49.0, 47.0].map(|z| compiled.leaf_at(dvec3(100.0, 100.0, z)));
    let [surface] = &compiled.water_surfaces[..] else { panic!() };
    assert_eq!(polygon::area_vector(&surface.winding), DVec3::Z * 512.0 * 512.0);
    assert_eq!((surface.leaves, &*map[surface.side].material), (Some([air, water]), WATER));
    assert_eq!(surface.clusters.unwrap().map(Some), [air, water].map(|leaf| compiled.leaves[leaf].cluster));
    let bottom = Content::none().material(WATER).water().unwrap().bottom_material.unwrap();
    assert_eq!(surface.underside.as_deref(), Some(&*bottom));
    let portals = compiled.leaves[water].portals.iter().map(|&portal| &compiled.portals[portal]);
    let mut walls =
        Vec::from_iter(portals.clone().filter_map(|portal| Some(portal.side_beyond(water)?.solid)));
    walls.sort_unstable();
    assert_eq!(walls, [0, 1, 2, 3, 4]);
    assert!(portals.map(|portal| portal.side_within(water)).all(|side| side.unwrap().solid == 6));
}

#[test]
fn pools_share_a_volume_only_if_they_are_alike() {
    assert_eq!(levels(&build(&dammed([64.0, 32.0])).1), [(32.0, 0.0), (64.0, 0.0)]);
    let (_, compiled) = build(&dammed([64.0, 64.0]));
    assert_eq!((levels(&compiled), &compiled.water_volumes[0].solids), (vec![(64.0, 0.0)], &vec![7, 8]));
}

#[test]
fn stacked_brushes_are_one_volume_with_one_surface() {
    let mut draft = room();
    draft.add_all([flooded(32.0), flooded(32.0).moved([0.0, 0.0, 32.0])]);
    let (_, compiled) = build(&draft);
    assert_eq!((levels(&compiled), compiled.water_surfaces.len()), (vec![(64.0, 0.0)], 1));
}

#[test]
fn water_up_to_the_ceiling_or_under_glass_has_no_height() {
    let lid = Shape::block([64.0, 64.0, 48.0], [576.0, 576.0, 56.0], GLASS);
    for shapes in [vec![flooded(256.0)], vec![flooded(48.0), lid]] {
        let mut draft = room();
        draft.add_all(shapes);
        let (_, compiled) = build(&draft);
        assert_eq!((levels(&compiled), compiled.water_surfaces.len()), (vec![(16384.0, 0.0)], 0));
        assert_eq!(&*compiled.water_volumes[0].material, WATER);
    }
}

#[test]
fn a_slanting_top_gives_the_distance_of_its_plane() {
    let mut draft = room();
    draft.add(
        Shape::wedge([100.0, 64.0, 0.0], [260.0, 576.0, 120.0], NODRAW).painted([-1.0, 0.0, 1.0], WATER),
    );
    let (map, compiled) = build(&draft);
    assert_eq!(levels(&compiled), [(-60.0, 0.0)]);
    let materials = Vec::from_iter(
        compiled.water_surfaces.iter().map(|it| (&*map[it.side].material, it.underside.is_some())),
    );
    assert!(materials.contains(&(WATER, true)) && materials.contains(&(NODRAW, false)));
}

#[test]
fn an_entity_has_a_volume_of_its_own_and_detail_has_none() {
    let tied = |class| {
        let mut draft = room();
        draft.entity(Thing::of(class, [flooded(48.0)]).with("origin", "300 300 24"));
        build(&draft).1
    };
    let (moving, detail) = (tied("func_water_analog"), tied("func_detail"));
    assert_eq!((levels(&moving), moving.water_volumes[0].entity), (vec![(48.0, 0.0)], Some(1)));
    assert_eq!((moving.graph.clusters, moving.water_surfaces.len()), (1, 6));
    assert!(moving.leaves.iter().all(|leaf| leaf.water.is_none()));
    assert_eq!(
        (levels(&detail), detail.brushes[6]),
        (vec![], Brush { contents: Contents::WATER, role: Role::Detail })
    );
}

#[test]
fn a_leaked_map_keeps_its_water() {
    let mut draft = room_with_east_wall(|wall| wall.with_hole([570.0, 300.0, 200.0], [600.0, 316.0, 216.0]));
    draft.add(flooded(48.0));
    let (_, compiled) = build(&draft);
    assert_eq!((compiled.leak.is_some(), levels(&compiled)), (true, vec![(48.0, 0.0)]));
}

#[test]
fn lod_distances_are_added_only_for_water() {
    let mut draft = room();
    assert_eq!(build(&draft).1.water_lod, None);
    draft.add(flooded(48.0));
    assert_eq!(build(&draft).1.water_lod, Some(WaterLod { start: 1000.0, end: 2000.0, entity: None }));
    let control = Thing::at("water_lod_control", [99.0; 3]).with("cheapwaterstartdistance", 30);
    draft.entity(control.with("cheapwaterenddistance", 40));
    assert_eq!(build(&draft).1.water_lod, Some(WaterLod { start: 30.0, end: 40.0, entity: Some(1) }));
}
