use std::collections::BTreeMap;

use tidewater_brush::draft::{self, Shape};
use tidewater_map::Scenery;
use tidewater_vis::{Options, Progress, Vis};

use super::*;

fn area(triangles: &[(&Part, [Vertex; 3])]) -> f32 {
    let of = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).length() / 2.0;
    triangles.iter().map(|(_, corners)| of(corners.map(|it| it.position))).sum()
}

#[test]
fn what_is_hidden_or_doubled_is_drawn_once_or_not_at_all() {
    let mut draft = room(STONE);
    // Sunk level with the floor, twice over; and things that the game does not draw.
    let inlay = Shape::block([-100.0, -100.0, -8.0], [100.0, 100.0, 0.0], "wood/woodfloor002");
    draft.entity(Thing::of("func_detail", [inlay.clone(), inlay.moved([50.0, 50.0, 0.0])]));
    draft.entity(Thing::of("trigger_once", [Shape::block([0.0; 3], [64.0; 3], STONE)]));
    draft.add(Shape::block([0.0; 3], [64.0; 3], "tools/toolsplayerclip"));
    let found = area(&Shown::new(&draft).triangles(is_cell));
    assert!((found / (4.0 * 1024.0 * 1024.0) - 1.0).abs() < 1e-5, "{found}");
}

#[test]
fn a_sealed_room_has_no_cracks() {
    let mut draft = room(STONE);
    draft.add(Shape::prism(&[[0.0, 0.0], [131.0, 17.0], [40.0, 99.0]], 0.0, 512.0, STONE));
    draft.add(Shape::wedge([-300.0, 100.0, 0.0], [-100.0, 512.0, 77.0], STONE));
    // In a closed surface, each edge is run along as often one way as the other.
    let mut edges = BTreeMap::<_, i32>::new();
    for (_, corners) in Shown::new(&draft).triangles(is_cell) {
        let points = corners.map(|it| it.position.to_array().map(|part| (part + 0.0).to_bits()));
        for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(a, b)| (points[a], points[b])) {
            *edges.entry((from.min(to), from.max(to))).or_default() += if from < to { 1 } else { -1 };
        }
    }
    assert!(edges.len() > 50 && edges.values().all(|balance| *balance == 0));
}

#[test]
fn a_displacement_is_all_that_is_left_of_its_brush() {
    let mut draft = room(SKY);
    let block = Shape::block([0.0, 0.0, 16.0], [256.0, 256.0, 32.0], STONE);
    draft.add(block.displaced(DVec3::Z, 3, |at| (0.75 * at.x, 0.0)));
    let shown = Shown::new(&draft);
    let triangles = shown.triangles(is_cell);
    assert!(triangles.len() == 128 && (area(&triangles) / (256.0 * 320.0) - 1.0).abs() < 1e-4);
}

#[test]
fn the_skybox_is_enlarged_about_its_camera_and_keeps_out_of_the_map() {
    let mut draft = room(SKY);
    draft.room([2048.0, -128.0, -128.0], [2304.0, 128.0, 128.0], SKY);
    draft.entity(Thing::at("sky_camera", [2176.0, 0.0, 0.0]).with("scale", 16));
    let slab = Shape::block([2112.0, -64.0, 4.0], [2240.0, 64.0, 8.0], "tools/toolsnodraw");
    draft.add(slab.painted(DVec3::Z, STONE));
    let mut shown = Shown::new(&draft);
    let backdrop = shown.triangles(|zone| zone == Zone::Backdrop);
    assert!(backdrop.iter().flat_map(|(_, it)| it).all(|corner| (corner.position.z - 128.0).abs() < 0.01));
    assert!((area(&backdrop) / (2048.0 * 2048.0 - 1024.0 * 1024.0) - 1.0).abs() < 1e-4);
    for (eye, expected) in
        [([0.0, 0.0, 64.0], true), ([2176.0, 0.0, 64.0], false), ([0.0, 0.0, 900.0], false)]
    {
        shown.go(0.0, eye);
        let prelit = shown.stage.scene().prelit.as_ref().unwrap();
        assert_eq!((prelit.shows(Zone::Backdrop), prelit.shows(Zone::Cell(0))), (expected, !expected));
    }
    assert!(Scenery::new(&shown.map, &shown.compiled, &Content::none(), true).model.parts.is_empty());
}

#[test]
fn the_pvs_hides_part_of_a_town_but_no_wall_that_is_in_sight() {
    let mut shown = Shown::new(&draft::town(300, 1));
    let (eye, vis) = (shown.stage.views()[0].1.eye, Vis::new(&shown.compiled.graph, Options::default()));
    let row = vis.row(shown.compiled.cluster_at(eye / METRES_PER_UNIT).unwrap(), &Progress::new()).unwrap();
    shown.stage.update((&shown.map, &shown.compiled), 0.0, eye, Some(row));
    let scene = shown.stage.scene();
    let cells =
        Vec::from_iter(scene.groups().values().flat_map(|it| it.iter()).filter(|it| is_cell(it.zone)));
    let hidden = Vec::from_iter(cells.iter().filter(|it| !scene.prelit.as_ref().unwrap().shows(it.zone)));
    assert!(hidden.len() >= 10, "{} of {}", hidden.len(), cells.len());
    for mesh in hidden.iter().flat_map(|it| &scene.models()[it.model.index()].parts).map(|part| &part.mesh) {
        for triangle in mesh.indices.chunks(3) {
            let corners = triangle.iter().map(|index| mesh.vertices[*index as usize]);
            let middle = corners.map(|it| it.position + it.normal * 1e-3).sum::<Vec3>().as_dvec3() / 3.0;
            assert!(shown.compiled.trace(eye / METRES_PER_UNIT, middle / METRES_PER_UNIT).is_some());
        }
    }
}
