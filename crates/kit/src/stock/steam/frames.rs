//! What carries the boiler: frames, running plates, buffer beams and brakes.

use glam::{Vec2, Vec3};

use super::{SCORCHED, platework::riveted};
use crate::{
    modelling::{Axis, Builder, outline},
    stock::{
        drawgear,
        layers::Layers,
        palette::{IRON, RED, VOID},
        spaced,
        underframe::brake_block,
        wheels::TREAD,
    },
};

/// From the centre line to the outside of a main frame.
pub const FRAME: f32 = 0.62;

/// Two plates of an outline (x, z), with the dark of the inside works between them.
pub fn main_frames(b: &mut Builder, side: &[[f32; 2]]) {
    b.finish(IRON.shaded(0.85)).both_sides(|b| b.extrude(Axis::Y, side, FRAME - 0.03..FRAME, 0.0));
    let inner = outline::inset(&outline::anticlockwise(side), 0.1);
    b.finish(VOID).extrude(Axis::Y, &inner, 0.03 - FRAME..FRAME - 0.03, 0.0);
}

/// A plate along a line (x, z), from `inner` to `outer` metres out on both sides, with a valance under its edge.
pub fn running_plate(layers: &mut Layers, line: &[Vec2], inner: f32, outer: f32) {
    let lengths = line.windows(2).flat_map(|ends| {
        let count = 2 + (ends[0].distance(ends[1]) / 0.4) as usize;
        spaced(0.0, 1.0, count).skip(1).map(|share| ends[0].lerp(ends[1], share))
    });
    let edge = outer - 0.04;
    let section = [
        [inner, 0.0],
        [outer, 0.0],
        [outer, -0.02],
        [edge, -0.02],
        [edge, -0.13],
        [edge - 0.015, -0.13],
        [edge - 0.015, -0.02],
        [inner, -0.02],
    ];
    let ring = |at: Vec2| section.map(|[y, down]| Vec3::new(at.x, y, at.y + down));
    let rings: Vec<_> = line[..1].iter().copied().chain(lengths).map(ring).collect();
    layers.plating.finish(SCORCHED).both_sides(|b| b.loft(&rings));
    let rivets: Vec<_> = line.iter().map(|at| [at.x, edge - 0.03, at.y]).collect();
    layers.tiny.finish(SCORCHED.shaded(1.2)).both_sides(|b| riveted(b, &rivets, Vec3::Z));
}

/// A red beam with all its gear, whose face is at `x` and whose top is at `top`. It faces away from the middle.
pub fn buffer_beam(layers: &mut Layers, x: f32, top: f32) {
    let on_beam = |b: &mut Builder, shapes: &dyn Fn(&mut Builder)| {
        b.turned(Axis::Z, if x < 0.0 { 180.0 } else { 0.0 }, |b| b.at(Vec3::X * x.abs(), shapes));
    };
    on_beam(&mut layers.plating, &|b| {
        let face = [[-1.26, top], [-1.26, 0.95], [-1.12, 0.82], [1.12, 0.82], [1.26, 0.95], [1.26, top]];
        b.finish(RED.shaded(1.15)).extrude(Axis::X, &face, -0.04..0.0, 0.006);
        drawgear::buffers(b, RED.shaded(1.1), [0.2; 2]);
    });
    on_beam(&mut layers.fittings, &|b| {
        drawgear::hook(b);
        b.finish(IRON).tube(&[[0.03, 0.3, 0.7], [0.04, 0.3, top + 0.3], [0.09, 0.3, top + 0.38]], 0.03, 8);
        b.at(Vec3::X * 0.03, |b| drawgear::hose(b, 0.3, top + 0.38, IRON));
        for y in [-0.87, 0.0, 0.87] {
            b.finish(SCORCHED).cuboid([-0.1, y - 0.02, top], [-0.085, y + 0.02, top + 0.2]);
        }
        let guard = [[-0.45, 0.85], [-0.2, 0.85], [-0.08, 0.3], [-0.04, 0.08], [-0.11, 0.08], [-0.2, 0.4]];
        b.finish(IRON).both_sides(|b| b.extrude(Axis::Y, &guard, 0.72..0.75, 0.0));
    });
    on_beam(&mut layers.tiny, &|b| {
        b.finish(RED.shaded(1.15)).both_sides(|b| {
            riveted(b, &[[0.0, 0.16, top - 0.04], [0.0, 1.21, top - 0.04], [0.0, 1.21, 0.95]], Vec3::X);
            riveted(b, &[[0.0, 0.16, 0.87], [0.0, 1.12, 0.87]], Vec3::X);
            [0.5, 0.6].into_iter().for_each(|y| riveted(b, &[[0.0, y, 0.94], [0.0, y, top - 0.04]], Vec3::X));
        });
    });
}

/// A block ahead of each wheel, on hangers that one rod pulls; and a spring under each axle.
pub fn brakes(b: &mut Builder, axles: &[f32], radius: f32) {
    let pull = radius + 0.02;
    b.both_sides(|b| {
        for &x in axles {
            b.at([x, 0.0, radius], |b| b.scaled([-1.0, 1.0, 1.0], |b| brake_block(b, radius)));
            let hanger =
                [[x + radius + 0.04, radius + 0.42], [x + radius + 0.11, radius - 0.1], [x + pull, 0.24]];
            b.finish(IRON).sweep(
                &outline::rectangle([-0.015, -0.035], [0.015, 0.035]),
                &hanger.map(|[x, z]| [x, TREAD + 0.07, z]),
            );
            b.rod([x + pull, 0.0, 0.26], [x + pull, TREAD + 0.1, 0.26], 0.028, 6);
            for leaf in 0..5 {
                let (half, z) = (0.52 - 0.09 * leaf as f32, radius - 0.3 - 0.028 * leaf as f32);
                b.cuboid([x - half, FRAME - 0.06, z - 0.024], [x + half, FRAME + 0.04, z]);
            }
        }
        b.beam([axles[0] - radius, 0.58, 0.26], [axles[axles.len() - 1] + pull, 0.58, 0.26], 0.02, 0.05);
    });
}

/// A pipe that brings sand from a box over (x, z) to the rail `ahead` of that.
pub fn sander(b: &mut Builder, [x, z]: [f32; 2], ahead: f32) {
    b.finish(IRON).bevelled([x - 0.2, FRAME, z], [x + 0.2, 1.02, z + 0.36], 0.03);
    b.tube(
        &[[x, 0.82, z], [x, 0.78, 0.45], [x + 0.6 * ahead, TREAD, 0.16], [x + ahead, TREAD, 0.07]],
        0.018,
        6,
    );
}
