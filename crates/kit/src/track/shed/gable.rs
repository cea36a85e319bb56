//! A shed's end walls and doors.

use std::sync::Arc;

use glam::{Vec2, Vec3, vec2};
use tidewater_land::noise::{smoothstep, unit};
use tidewater_scene::Part;

use super::{
    BRICK, BRICKWORK, FOOTING, IRON, RELIEF, RIDGE, SHED_DOOR, SHED_DOORWAY, SHED_EAVES, SHED_WALL, SOOT,
    STONE, ShedSide, Support, finished, voussoirs,
};
use crate::{
    modelling::{Axis, Builder, Finish, outline, recolour},
    scenery::buildings::works::Works,
};

/// Where the doorway's arch begins, which is over the loading gauge, and how far it rises.
const ARCH: [f32; 2] = [4.35, 0.8];
const PAINT: Finish = Finish::new([52, 76, 60], 0.6);

pub(in crate::track) fn gable(sides: [ShedSide; 2], doorway: bool) -> Vec<Part> {
    let mut works = Works::default();
    for (side, mirror) in sides.into_iter().zip([1.0, -1.0]) {
        let width = side.width.metres();
        let mirrored = |b: &mut Builder, shapes: &dyn Fn(&mut Builder)| b.scaled([1.0, mirror, 1.0], shapes);
        let foot = if side.support == Support::Girder { ARCH[0] } else { FOOTING };
        // The wall goes on above the slates as a parapet.
        let verge = [vec2(width, SHED_EAVES + 0.3), vec2(0.0, RIDGE + 0.3)];
        let mut face = vec![
            vec2(width, foot),
            vec2(width, ARCH[0] + 0.01),
            verge[0],
            verge[0].lerp(verge[1], 0.6),
            verge[1],
        ];
        if doorway {
            face.extend(outline::arc([0.0, ARCH[0]], [SHED_DOORWAY, ARCH[1]], [90.0, 0.0], 8));
            face.extend((foot < 0.0).then_some(vec2(SHED_DOORWAY, foot)));
        } else {
            face.push(vec2(0.0, foot));
        }
        works.landmark(BRICKWORK, |b| mirrored(b, &|b| b.extrude(Axis::X, &face, -SHED_WALL..0.02, 0.0)));
        works.painted(STONE.shaded(0.9), |b| {
            let coping = [verge[0], verge[0] + Vec2::Y * 0.12, verge[1] + Vec2::Y * 0.12, verge[1]];
            mirrored(b, &|b| b.extrude(Axis::X, &coping, -SHED_WALL - 0.05..0.12, 0.0));
        });
        if foot < 0.0 {
            works.solid(BRICKWORK, |b| {
                mirrored(b, &|b| {
                    let [inner, outer] = [(width - 0.4).max(SHED_DOORWAY + 0.02), width + 0.03];
                    b.cuboid([-SHED_WALL - 0.02, inner, 0.45], [RELIEF, outer, SHED_EAVES + 0.2]);
                    let from = if doorway { SHED_DOORWAY - 0.01 } else { 0.0 };
                    b.finish(BRICK.shaded(0.72))
                        .cuboid([-SHED_WALL - 0.02, from, foot], [RELIEF, outer, 0.45]);
                });
            });
            works.fitting(IRON, |b| {
                mirrored(b, &|b| {
                    b.rod([0.17, width - 0.15, -1.0], [0.17, width - 0.15, SHED_EAVES], 0.045, 5)
                });
            });
        }
    }
    works.painted(STONE, |b| {
        if doorway {
            let radii = vec2(SHED_DOORWAY, ARCH[1]);
            b.at([0.0, 0.0, ARCH[0]], |b| voussoirs(b, Axis::X, radii, -SHED_WALL - 0.02..0.05, 17));
        }
        b.at([0.02, 0.0, 6.3], |b| {
            b.finish(STONE).lathe(Axis::X, &[[0.5, 0.0], [0.5, 0.04], [0.34, 0.04], [0.34, 0.0]], 14);
            b.finish(SOOT.shaded(0.5)).cylinder(Axis::X, 0.35, 0.0..0.005, 14);
            for z in [-0.2, -0.07, 0.07, 0.2_f32] {
                let half = (0.35 * 0.35 - z * z).sqrt();
                b.finish(PAINT).beam([0.015, -half, z], [0.015, half, z], 0.02, 0.06);
            }
        });
    });
    let smoke =
        |at: Vec3| if doorway { smoothstep(1.7, 0.0, at.y.abs()) * smoothstep(8.5, 5.2, at.z) } else { 0.0 };
    let mut parts = finished(works, sides, -SHED_WALL);
    for part in &mut parts {
        recolour(Arc::make_mut(&mut part.mesh), |at, _, finish| finish.shaded(1.0 - 0.55 * smoke(at)));
    }
    parts
}

pub(in crate::track) fn door() -> Vec<Part> {
    let mut works = Works::default();
    let top = |x: f32| ARCH[0] + ARCH[1] * (1.0 - (1.0 - x / SHED_DOORWAY).powi(2)).max(0.0).sqrt() - 0.05;
    works.painted(PAINT, |b| {
        for board in 0..9 {
            let [from, to] = [0.03, 0.97].map(|part| (board as f32 + part) * SHED_DOOR / 9.0);
            b.finish(PAINT.shaded(0.9 + 0.22 * unit(board, 0, 33)));
            b.extrude(
                Axis::Y,
                &[[from, 0.06], [to, 0.06], [to, top(to)], [from, top(from)]],
                -0.02..0.02,
                0.0,
            );
        }
        b.finish(PAINT.shaded(0.85));
        for z in [0.35, 2.2, 4.05] {
            b.cuboid([-0.1, -0.05, z - 0.1], [SHED_DOOR, 0.05, z + 0.1]);
        }
        for z in [0.4, 2.25] {
            b.beam([0.1, 0.0, z], [SHED_DOOR - 0.1, 0.0, z + 1.75], 0.09, 0.16);
        }
    });
    works.weathered("", 0.2, |at, finish| finish.under(SOOT, 0.5 * smoothstep(1.0, 0.0, at.z))).model.parts
}
