//! The underframe: solebars, trusses, battery boxes, the dynamo and the brake cylinders.

use glam::Vec3;

use super::shell::SKIRT;
use crate::{
    modelling::{Axis, Builder, outline},
    stock::{
        Size,
        hardware::bolts,
        layers::Layers,
        palette::{IRON, RED, RUBBER, WHITE},
        spaced,
    },
};

/// From the centre line to the web of a solebar, and the height of its foot.
const SOLEBAR: f32 = 1.15;
pub const FOOT: f32 = 0.99;
/// From the centre line to a truss, and the height of its lowest member.
const TRUSS: f32 = 0.5;
const TIE: f32 = 0.42;

pub fn build(layers: &mut Layers, size: Size) {
    let (end, bogie) = (size.headstock() - 0.1, size.riding_points_apart / 2.0);
    let b = layers.frame.finish(IRON);
    b.cuboid([-end, -1.28, SKIRT - 0.01], [end, 1.28, SKIRT + 0.03]);
    b.cuboid([-end, -TRUSS, FOOT], [end, TRUSS, SKIRT]);
    b.both_sides(|b| {
        let lip = SOLEBAR + 0.07;
        let channel = [
            [SOLEBAR - 0.02, FOOT],
            [lip, FOOT],
            [lip, FOOT + 0.015],
            [SOLEBAR, FOOT + 0.025],
            [SOLEBAR, SKIRT],
            [SOLEBAR - 0.02, SKIRT],
        ];
        b.loft(&spaced(-end, end, 14).map(|x| channel.map(|[y, z]| Vec3::new(x, y, z))).collect::<Vec<_>>());
        let truss = [[-5.1, FOOT + 0.05], [-2.7, TIE], [0.0, TIE], [2.7, TIE], [5.1, FOOT + 0.05]];
        b.sweep(&outline::rectangle([-0.045; 2], [0.045; 2]), &truss.map(|[x, z]| [x, TRUSS, z]));
        for x in spaced(-2.7, 2.7, 4) {
            b.beam([x, TRUSS, TIE], [x, TRUSS, FOOT], 0.07, 0.07);
            b.beam([x, TRUSS, TIE], [x, SOLEBAR, FOOT + 0.03], 0.06, 0.05);
            b.beam([x, 0.0, TIE], [x, TRUSS, TIE], 0.06, 0.06);
        }
    });
    b.both_ways(|b| b.bevelled([-2.5, -1.17, 0.46], [-0.98, -0.62, FOOT], 0.015));
    layers.fittings.both_ways(|b| {
        battery_doors(b);
        vacuum_brake(b, bogie);
        let pipe = spaced(-end, end, 8).map(|x| [x, -SOLEBAR - 0.03, FOOT - 0.025]);
        b.finish(IRON).tube(&pipe.collect::<Vec<_>>(), 0.022, 5);
        b.bevelled([0.95, -1.15, 0.62], [1.55, -0.8, FOOT], 0.015);
        // The cord that releases the brake is marked by a star.
        b.finish(WHITE).at([3.6, -SOLEBAR - 0.003, 1.1], |b| {
            let star = outline::circle(1.0, 10).into_iter().zip([0.05, 0.02].into_iter().cycle());
            b.extrude(
                Axis::Y,
                &star.map(|(point, reach)| point.perp() * reach).collect::<Vec<_>>(),
                0.0..0.003,
                0.0,
            );
        });
    });
    dynamo(&mut layers.fittings, bogie);
    layers.tiny.finish(IRON).both_sides(|b| {
        for x in [-bogie, -5.1, -2.7, -0.9, 0.9, 2.7, 5.1, bogie] {
            for z in [1.06, 1.14] {
                b.rivets([x - 0.15, SOLEBAR, z], [x + 0.15, SOLEBAR, z], 4, Vec3::Y, 0.014);
            }
        }
    });
    layers.tiny.both_ways(|b| bolts(b, [-2.42, -1.17, 0.94], [-1.06, -1.17, 0.94], 6, Vec3::NEG_Y, 0.014));
    layers.neighbours.both_ends(|b| b.cuboid([bogie - 1.9, -1.0, 0.45], [bogie + 1.9, 1.0, 0.9]));
}

fn battery_doors(b: &mut Builder) {
    for x in [-2.45, -1.72] {
        b.finish(IRON.shaded(1.1)).bevelled([x, -1.19, 0.52], [x + 0.69, -1.16, 0.9], 0.008);
        for strap in [x + 0.14, x + 0.55] {
            b.finish(IRON).cuboid([strap - 0.02, -1.2, 0.46], [strap + 0.02, -1.17, FOOT]);
            b.rod([strap - 0.04, -1.2, 0.52], [strap + 0.04, -1.2, 0.52], 0.015, 5);
        }
    }
}

/// A cylinder, the shaft that it turns in two hangers, and the rod to the nearer bogie.
fn vacuum_brake(b: &mut Builder, bogie: f32) {
    b.finish(IRON).at([3.6, -0.82, 0.0], |b| {
        let body =
            [[0.0, 0.5], [0.2, 0.52], [0.29, 0.58], [0.31, 0.58], [0.31, 0.62], [0.28, 0.62], [0.28, FOOT]];
        b.lathe(Axis::Z, &body, 14);
        b.rod([0.0, 0.0, 0.36], [0.0, 0.0, 0.52], 0.025, 6);
        b.beam([0.0, 0.0, 0.38], [0.6, 0.0, 0.5], 0.03, 0.07);
    });
    for y in [-1.08, -0.3] {
        for x in [3.95, 4.45] {
            b.beam([4.2, y, 0.47], [x, y, FOOT + 0.02], 0.016, 0.06);
        }
    }
    b.rod([4.2, -1.11, 0.5], [4.2, 0.05, 0.5], 0.035, 6);
    b.rod([4.2, 0.0, 0.6], [bogie - 1.9, 0.0, 0.6], 0.018, 5);
    b.finish(RED).rod([3.2, -1.18, 0.9], [3.2, -1.18, FOOT], 0.014, 5);
}

/// It hangs from the frame, and is driven by a belt from the nearest axle.
fn dynamo(b: &mut Builder, bogie: f32) {
    let x = bogie - 2.75;
    b.finish(IRON).at([x, 0.0, 0.5], |b| {
        b.lathe(
            Axis::Y,
            &[[0.0, 0.3], [0.13, 0.32], [0.18, 0.4], [0.18, 0.85], [0.12, 0.95], [0.0, 0.96]],
            12,
        );
        b.cylinder(Axis::Y, 0.09, 0.16..0.3, 10);
        b.beam([0.0, 0.6, 0.1], [0.1, 0.6, 0.55], 0.2, 0.04);
    });
    for side in [-1.0, 1.0] {
        b.finish(RUBBER).beam([x, 0.22, 0.5 + 0.09 * side], [x + 1.45, 0.22, 0.53 + 0.2 * side], 0.09, 0.01);
    }
}
