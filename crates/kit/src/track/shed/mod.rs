//! A brick engine shed, in bays. Each road has a ridge of its own, so sheds side by side meet at a valley.

mod gable;

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, vec2};
use tidewater_land::noise::{smoothstep, tiling, unit};
use tidewater_scene::Part;

pub(super) use self::gable::{door, gable};
use super::{BAY, BRICK, BRICKWORK, IRON, RAIL_OFFSET, STONE, Size, WHITE};
use crate::{
    modelling::{Axis, Builder, Finish, built, outline, recolour},
    scenery::{
        buildings::{
            SLATES,
            lighting::shade,
            works::{Fabric, Works},
        },
        surfaces::Surface,
    },
};

/// The height of a shed's walls, in metres.
pub const SHED_EAVES: f32 = 5.4;
/// Their thickness.
pub const SHED_WALL: f32 = 0.4;
/// From the centre line to each side of the doorway.
pub const SHED_DOORWAY: f32 = 1.8;
/// The width of a leaf of the door.
pub const SHED_DOOR: f32 = 1.75;

/// The lamp that hangs in each bay, under its tie beam and over the trains.
pub(super) const BULB: Vec3 = Vec3::new(0.0, 0.0, 4.92);

const RIDGE: f32 = 7.2;
const FOOTING: f32 = -2.2;
const FLOOR: f32 = -0.012;
/// How far the piers stand out from the wall between them.
const RELIEF: f32 = 0.11;
/// The share of the sky's light that gets indoors.
const GLOOM: u8 = 84;
const SOOT: Finish = Finish::new([46, 44, 43], 0.95);

/// One side of a bay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ShedSide {
    /// From the centre line to the outside of the wall, or to the middle of the valley.
    pub width: Size,
    /// What is under the roof's edge.
    pub support: Support,
}

/// What holds up one side of a shed's roof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    /// A wall with a window.
    Wall,
    /// An iron column, shared with the next shed.
    Column,
    /// Only a girder, because other track is in the way.
    Girder,
}

pub(super) fn bay(sides: [ShedSide; 2]) -> Vec<Part> {
    let mut works = Works::default();
    for (side, turn) in sides.into_iter().zip([0.0, 180.0]) {
        works.placed(Vec3::ZERO, turn, |works| {
            let width = side.width.metres();
            floor(works, side);
            slope(works, side);
            if side.support == Support::Wall {
                return wall(works, width, turn == 0.0);
            }
            works.painted(IRON, |b| {
                b.cuboid(
                    [-BAY / 2.0, width - 0.2, SHED_EAVES - 0.45],
                    [BAY / 2.0, width + 0.03, SHED_EAVES + 0.2],
                );
                if side.support == Support::Column {
                    let shaft = [[0.17, FLOOR], [0.17, 0.3], [0.1, 0.4], [0.08, 4.7], [0.19, 4.96]];
                    b.at([0.0, width, 0.0], |b| b.crease(50.0).lathe(Axis::Z, &shaft, 8));
                }
            });
        });
    }
    vent(&mut works);
    works.fitting(IRON, |b| b.at(BULB, shade));
    finished(works, sides, f32::INFINITY)
}

/// Paving up to the rail tops, with a groove for the flanges.
fn floor(works: &mut Works, side: ShedSide) {
    let paving = Fabric(Surface::Ashlar, Finish::new([140, 134, 124], 0.75));
    let edge = if side.support == Support::Girder { 1.6 } else { side.width.metres() };
    let edge = edge + if side.support == Support::Wall { -0.2 } else { 0.03 };
    let (end, groove) = (BAY / 2.0, [RAIL_OFFSET - 0.085, RAIL_OFFSET + 0.04]);
    works.landmark(paving, |b| b.cuboid([-end, groove[1], -0.9], [end, edge, FLOOR]));
    works.landmark(Fabric(paving.0, paving.1.under(SOOT, 0.6)), |b| {
        b.cuboid([-end, 0.0, -0.9], [end, groove[0], FLOOR]);
        b.finish(SOOT).cuboid([-end, groove[0], -0.9], [end, groove[1], -0.07]);
    });
}

/// A panel between piers, with a round-headed window. Its glass casts no shadow, so the sun falls on the floor.
fn wall(works: &mut Works, width: f32, has_bench: bool) {
    let (end, inner, face) = (BAY / 2.0, width - SHED_WALL, width - RELIEF);
    let (half, sill, spring) = (0.75, 1.4, 3.5);
    let head = |radius: f32, degrees| outline::arc([0.0, spring], [radius; 2], degrees, 5);
    works.solid(BRICKWORK, |b| {
        b.both_ends(|b| {
            let mut panel = vec![vec2(0.0, FOOTING), vec2(end, FOOTING), vec2(end, sill), vec2(end, spring)];
            panel.extend([vec2(end, SHED_EAVES), vec2(0.0, SHED_EAVES)]);
            panel.extend(head(half, [90.0, 0.0]));
            panel.extend([vec2(half, sill), vec2(0.0, sill)]);
            b.extrude(Axis::Y, &panel, inner..face, 0.0);
            b.cuboid([end - 0.34, face, 0.45], [end, width, SHED_EAVES - 0.5]);
        });
        b.cuboid([-end, face, SHED_EAVES - 0.5], [end, width, SHED_EAVES]);
        b.finish(BRICK.shaded(0.72)).cuboid([-end, face, FOOTING], [end, width, 0.45]);
    });
    works.stand_in(BRICKWORK.averaged(), |b| {
        b.cuboid([-end, inner, FOOTING], [end, face, SHED_EAVES]);
        b.finish(SOOT).cuboid([-half, face, sill], [half, width, spring + 0.6]);
    });
    works.painted(STONE, |b| {
        b.cuboid([-half - 0.1, inner + 0.1, sill - 0.13], [half + 0.1, width - 0.02, sill + 0.005]);
        b.at([0.0, 0.0, spring], |b| voussoirs(b, Axis::Y, Vec2::splat(half), face - 0.1..face + 0.02, 11));
    });
    works.solid(Fabric(Surface::Glass, SOOT), |b| {
        // Each row of panes is grimier than the one below.
        let y = face - 0.12;
        let rows = (0..5).map(|row| {
            outline::rectangle([-half, sill + 0.42 * row as f32], [half, sill + 0.42 * (row + 1) as f32])
        });
        for (row, pane) in rows.chain([outline::arc([0.0, spring], [half; 2], [0.0, 180.0], 8)]).enumerate() {
            let mut corners = Vec::from_iter(pane.iter().map(|at| [at.x, y, at.y]));
            b.finish(Finish::new([84, 84, 74], 0.1 + 0.05 * row as f32).shaded(0.7 + 0.1 * row as f32));
            b.polygon(&corners);
            corners.reverse();
            b.polygon(&corners);
        }
    });
    works.fine(WHITE.shaded(0.72), |b| {
        // Limewash up to where the smoke hangs, a water main, and a bench under the window.
        let y = inner - 0.004;
        b.both_ends(|b| {
            b.quad([[half, y, sill], [end, y, sill], [end, y, spring], [half, y, spring]], [2, 2])
        });
        b.finish(SOOT.shaded(1.6)).polygon(&[[-end, y, 0.0], [end, y, 0.0], [end, y, sill], [-end, y, sill]]);
        b.finish(IRON).rod([-end, y - 0.06, 1.15], [end, y - 0.06, 1.15], 0.035, 5);
        let reach = (inner - SHED_DOORWAY).min(0.45);
        if has_bench && reach > 0.2 {
            b.finish(Finish::new([104, 88, 66], 0.8)).cuboid([-0.9, y - reach, 0.8], [0.9, y, 0.87]);
            b.both_ends(|b| b.cuboid([0.74, y - reach, 0.0], [0.82, y, 0.8]));
            b.finish(IRON).cuboid([-0.7, y - reach, 0.87], [-0.55, y - reach + 0.2, 1.03]);
        }
        // Fire irons lean on the wall across from it.
        for x in [1.3, 1.42, 1.6].into_iter().filter(|_| !has_bench) {
            b.finish(IRON).rod([x, y - 0.2, 0.0], [x + 0.1 * (x - 1.4), y - 0.02, 1.0 + x], 0.012, 3);
        }
    });
    works.fitting(WHITE.shaded(0.72), |b| {
        let y = face - 0.12;
        for x in [-0.73, -0.375, 0.0, 0.375, 0.73_f32] {
            b.beam([x, y, sill], [x, y, spring + (half * half - x * x).sqrt()], 0.03, 0.04);
        }
        for z in (0..6).map(|bar| sill + 0.02 + 0.42 * bar as f32) {
            b.beam([-half, y, z], [half, y, z], 0.025, 0.035);
        }
        b.beam([-0.62, y, spring + 0.42], [0.62, y, spring + 0.42], 0.025, 0.035);
    });
}

/// A ring of wedge-shaped stones round the upper half of an ellipse about the origin.
fn voussoirs(b: &mut Builder, axis: Axis, radii: Vec2, depth: std::ops::Range<f32>, count: i32) {
    for stone in 0..count {
        let corner = |part: f32, out: f32| {
            Vec2::from_angle(std::f32::consts::PI * (stone as f32 + part) / count as f32) * (radii + out)
        };
        let out = if stone == count / 2 { 0.34 } else { 0.24 };
        let face = [corner(0.02, -0.012), corner(0.02, out), corner(0.98, out), corner(0.98, -0.012)];
        b.finish(STONE.shaded(0.88 + 0.2 * unit(stone, 0, 31))).extrude(axis, &face, depth.clone(), 0.0);
    }
}

/// The height of the roof's underside, `y` from the ridge of a side of this width.
fn soffit(width: f32, y: f32) -> f32 {
    RIDGE - (RIDGE - SHED_EAVES) * y / width
}

/// The side of the roof that faces +y, with its gutter and half of a truss.
fn slope(works: &mut Works, side: ShedSide) {
    let (width, end) = (side.width.metres(), BAY / 2.0);
    let edge = if side.support == Support::Wall { (width + 0.18).min(3.9).max(width - 0.1) } else { width };
    let drop = RIDGE - soffit(width, edge);
    // The slates are laid upright and then tipped over, so that their courses keep their true gauge.
    let fall = edge.hypot(drop);
    let upright = [[end, 0.0, -fall], [-end, 0.0, -fall], [-end, 0.0, 0.0], [end, 0.0, 0.0]];
    let mut slates = built(|b| b.finish(SLATES.1).quad(upright, [6, 3]));
    recolour(&mut slates, |at, _, finish| {
        let streak = tiling(vec2(at.x / BAY, at.z / 20.0), [3, 2], 1, 32);
        finish.under(SOOT, 0.5 + 0.5 * at.z / fall + 0.2 * streak)
    });
    let tipped =
        Affine3A::from_translation(Vec3::Z * (RIDGE + 0.14)) * Affine3A::from_rotation_x(edge.atan2(drop));
    works.solid(SLATES, |b| b.transformed(tipped, |b| b.append(&slates)));
    works.stand_in(SLATES.averaged().under(SOOT, 0.25), |b| b.transformed(tipped, |b| b.polygon(&upright)));
    works.painted(Finish::new([96, 86, 74], 0.9), |b| {
        let boards = [[0.0, RIDGE], [edge, RIDGE - drop], [edge, RIDGE - drop + 0.12], [0.0, RIDGE + 0.12]];
        b.extrude(Axis::X, &boards, -end..end, 0.0);
        b.finish(SOOT).extrude(
            Axis::X,
            &[[0.0, RIDGE], [0.2, RIDGE + 0.06], [0.0, RIDGE + 0.22]],
            -end..end,
            0.0,
        );
    });
    works.fitting(IRON, |b| {
        let tie = [0.0, width - 0.3, SHED_EAVES - 0.1];
        b.beam([0.0, 0.0, tie[2]], tie, 0.14, 0.2);
        b.beam([0.0, 0.0, RIDGE - 0.12], tie, 0.13, 0.18);
        b.beam([0.0, 0.03, tie[2]], [0.0, 0.03, RIDGE], 0.06, 0.12);
        b.beam([0.0, 0.0, tie[2]], [0.0, width / 2.0, soffit(width, width / 2.0)], 0.1, 0.1);
        if side.support == Support::Wall {
            let gutter = [[-0.03, 0.0], [-0.01, -0.09], [0.07, -0.09], [0.1, 0.0]];
            b.at([0.0, edge, RIDGE - drop + 0.08], |b| b.extrude(Axis::X, &gutter, -end..end, 0.0));
        }
    });
}

/// A louvred lantern astride the ridge, to let the smoke out.
fn vent(works: &mut Works) {
    let (end, half, top) = (1.5, 0.55, RIDGE + 0.65);
    let body = [[-half, RIDGE - 0.3], [half, RIDGE - 0.3], [half, top], [0.0, top + 0.3], [-half, top]];
    works.landmark(Fabric(Surface::Plain, SOOT.shaded(0.8)), |b| b.extrude(Axis::X, &body, -end..end, 0.0));
    works.landmark(Fabric(SLATES.0, SLATES.1.under(SOOT, 0.4)), |b| {
        let roof = [[0.0, top + 0.3], [0.8, top - 0.13], [0.8, top - 0.07], [0.0, top + 0.37]];
        b.both_sides(|b| b.extrude(Axis::X, &roof, -end - 0.15..end + 0.15, 0.0));
    });
    works.fitting(Finish::new([132, 126, 112], 0.8), |b| {
        b.both_sides(|b| {
            for z in (0..4).map(|slat| RIDGE - 0.08 + 0.16 * slat as f32) {
                b.extrude(Axis::X, &[[half, z + 0.1], [half + 0.09, z], [half, z + 0.06]], -end..end, 0.0);
            }
            for x in [-end, -0.5, 0.5, end] {
                b.cuboid([x - 0.05, half - 0.05, RIDGE - 0.3], [x + 0.05, half + 0.1, top - 0.08]);
            }
        });
    });
}

/// Weathers it, and darkens what faces indoors, where x is under `front`. Baked shade cannot do that, as a bay
/// alone is open at both ends.
fn finished(works: Works, sides: [ShedSide; 2], front: f32) -> Vec<Part> {
    let stain = |at: Vec3, finish: Finish| finish.shaded(1.0 - 0.14 * smoothstep(3.6, SHED_EAVES, at.z));
    let mut parts = works.weathered("", 0.3, stain).model.parts;
    for vertex in parts.iter_mut().flat_map(|part| &mut Arc::make_mut(&mut part.mesh).vertices) {
        let at = vertex.position + vertex.normal * 0.03;
        let side = sides[usize::from(at.y < 0.0)];
        let width = side.width.metres();
        // A floor runs in under the wall, and a roof out over it.
        let within = if side.support == Support::Wall && vertex.normal.z.abs() < 0.5 { -0.3 } else { 0.3 };
        let indoors = at.x < front
            && at.y.abs() < width + within
            && at.z
                < soffit(width, at.y.abs()) + 0.05 + 0.4 * f32::from(vertex.normal.x < -0.9 && front < 0.0);
        vertex.colour[3] = if indoors { GLOOM } else { vertex.colour[3].max(200) };
    }
    parts
}
