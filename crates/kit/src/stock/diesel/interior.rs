//! What shows through the cab windows.

use glam::Vec3;
use tidewater_scene::{Mesh, Vertex};

use crate::{
    modelling::{Axis, Builder, Finish, outline, recolour},
    stock::layers::Layers,
};

/// The wall between the cab and the engine room, by x.
const BULKHEAD: f32 = 5.25;
const FLOOR: f32 = 1.75;

const LINING: Finish = Finish::new([150, 148, 132], 0.7);
const DESK: Finish = Finish::new([48, 52, 54], 0.6);
const SEAT: Finish = Finish::new([66, 44, 36], 0.55);
const JACKET: Finish = Finish::new([58, 76, 108], 0.9);
const CAP: Finish = Finish::new([34, 35, 40], 0.4);
const FACE: Finish = Finish::new([200, 152, 126], 0.6);

/// Furnishes both cabs. `hull` is the bodywork from the middle to the front windscreens.
pub fn build(layers: &mut Layers, hull: &Mesh) {
    let lining = lining(hull);
    layers.shell.both_ways(|b| {
        let mut wall = outline::arc([0.0, 3.15], [1.3, 0.68], [0.0, 180.0], 8);
        wall.extend([[-1.33, FLOOR], [1.33, FLOOR]].map(glam::Vec2::from));
        b.finish(LINING.shaded(0.6)).extrude(Axis::X, &wall, BULKHEAD - 0.05..BULKHEAD, 0.0);
        b.finish(DESK).cuboid([BULKHEAD, -1.32, FLOOR - 0.05], [7.0, 1.32, FLOOR]);
        let desk = [
            [-1.28, FLOOR],
            [1.28, FLOOR],
            [1.28, 2.62],
            [1.05, 2.9],
            [0.5, 3.02],
            [-0.5, 3.02],
            [-1.05, 2.9],
            [-1.28, 2.62],
        ];
        b.extrude(Axis::X, &desk, 6.85..7.06, 0.0);
    });
    layers.fittings.both_ways(|b| {
        b.append(&lining);
        b.finish(SEAT).both_sides(|b| b.cuboid([6.08, 0.58, 2.2], [6.17, 1.02, 2.85]));
    });
    layers.fittings.at([6.34, 0.8, 2.36], driver);
}

/// The cab's part of the hull, turned to face inwards.
fn lining(hull: &Mesh) -> Mesh {
    let mut lining = Mesh::default();
    for triangle in hull.indices.chunks_exact(3) {
        let corners = [0, 2, 1].map(|corner| hull.vertices[triangle[corner] as usize]);
        if corners.iter().any(|corner| corner.position.x > BULKHEAD && corner.position.z > FLOOR + 0.1) {
            lining.vertices.extend(corners.map(|corner| Vertex { normal: -corner.normal, ..corner }));
        }
    }
    lining.indices = (0..lining.vertices.len() as u32).collect();
    recolour(&mut lining, |_, _, _| LINING);
    lining
}

/// Seated, with his hips at the origin.
fn driver(b: &mut Builder) {
    b.crease(80.0).finish(JACKET).scaled([0.6, 1.0, 1.0], |b| {
        b.lathe(Axis::Z, &[[0.19, 0.0], [0.23, 0.48], [0.18, 0.57], [0.0, 0.62]], 8);
    });
    b.both_sides(|b| b.tube(&[[0.0, 0.22, 0.5], [0.14, 0.28, 0.28], [0.48, 0.2, 0.36]], 0.05, 5));
    b.at(Vec3::new(0.03, 0.0, 0.6), |b| {
        b.finish(FACE).lathe(Axis::Z, &[[0.05, 0.0], [0.088, 0.08], [0.092, 0.19]], 8);
        b.finish(CAP).lathe(Axis::Z, &[[0.095, 0.18], [0.122, 0.24], [0.0, 0.26]], 8);
        b.cuboid([0.05, -0.07, 0.175], [0.16, 0.07, 0.19]);
    });
}
