//! A turntable's brick pit and its plate-girder deck.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};
use tidewater_land::noise::{smoothstep, tiling, unit};
use tidewater_scene::Part;

use super::{BRICK, BRICKWORK, IRON, PANEL, POLISHED, RAIL_OFFSET, RUST, STONE, TrackModels, WHITE, rails};
use crate::{
    modelling::{Axis, Builder, Finish, built, recolour},
    scenery::{
        buildings::works::{Fabric, Works},
        surfaces::Surface,
    },
};

/// Just under the foot of the rails, and just over the sleepers of the roads, which it hides.
const COPING_TOP: f32 = -0.152;
const COPING_WIDTH: f32 = 1.0;
/// From the wall in to the ring rail, and from the floor up to its top.
const RING: [f32; 2] = [0.55, 0.45];
/// From the deck's middle out to its handrails.
const HANDRAIL: f32 = 1.95;
const CONCRETE: Fabric = Fabric(Surface::Render, Finish::new([120, 116, 106], 0.9));
const SETTS: Fabric = Fabric(Surface::Rubble, Finish::new([112, 106, 98], 0.85));
const GIRDER: Finish = Finish::new([74, 78, 78], 0.6);
const GRIME: Finish = Finish::new([52, 49, 44], 0.7);

pub(super) fn pit(radius: f32, depth: f32) -> Vec<Part> {
    let mut works = Works::default();
    let sides = ((TAU * radius / 1.1) as usize).max(28);
    // Everything that shows is within the radius, so that it hides the edge of the ground and the ballast.
    let (wall, ring, ledge) = (radius - 0.02, radius - RING[0], RING[1] - 0.12 - depth);
    works.solid(BRICKWORK, |b| b.append(&lining(wall, ledge, sides)));
    let step = ring - 0.4;
    let floor = [1.0, 0.9, 0.72, 0.54, 0.36, 0.18, 0.0].map(|share| [step * share, -depth]);
    works.solid(SETTS, |b| b.lathe(Axis::Z, &floor, sides));
    works.solid(CONCRETE, |b| {
        b.lathe(Axis::Z, &[[radius, ledge], [step, ledge], [step - 0.04, -depth]], sides);
        b.lathe(Axis::Z, &[[0.95, -depth], [0.85, 0.18 - depth], [0.0, 0.18 - depth]], 8);
        for stone in 0..sides {
            let corner =
                |out: f32, part: f32| Vec2::from_angle(TAU * (stone as f32 + part) / sides as f32) * out;
            let [inner, outer] = [radius - 0.06, radius + COPING_WIDTH];
            let plan =
                [corner(inner, 0.005), corner(outer, 0.005), corner(outer, 0.995), corner(inner, 0.995)];
            b.finish(STONE.shaded(0.76 + 0.2 * unit(stone as i32, 0, 21)));
            b.extrude(Axis::Z, &plan, COPING_TOP - 0.2..COPING_TOP, 0.0);
        }
        let outer = radius + COPING_WIDTH - 0.04;
        let footing = [[outer, -1.2], [outer, COPING_TOP - 0.015], [wall, COPING_TOP - 0.015]];
        b.finish(CONCRETE.1.shaded(0.75)).lathe(Axis::Z, &footing, sides);
    });
    works.painted(RUST, |b| {
        let top = RING[1] - depth;
        b.lathe(Axis::Z, &[[ring + 0.06, ledge], [ring + 0.035, top]], sides);
        b.lathe(Axis::Z, &[[ring - 0.035, top], [ring - 0.06, ledge]], sides);
        b.finish(POLISHED).lathe(Axis::Z, &[[ring + 0.035, top], [ring - 0.035, top]], sides);
        b.finish(IRON).lathe(
            Axis::Z,
            &[[0.6, 0.18 - depth], [0.55, 0.26 - depth], [0.3, 0.32 - depth], [0.28, -0.6]],
            12,
        );
    });
    works.fitting(RUST.shaded(0.8), |b| {
        for chair in 0..sides {
            b.turned(Axis::Z, 360.0 * chair as f32 / sides as f32, |b| {
                b.cuboid([ring - 0.2, -0.09, ledge], [ring + 0.2, 0.09, ledge + 0.04]);
            });
        }
        b.finish(IRON)
            .cuboid([ring * 0.3, ring * 0.4, -depth], [ring * 0.3 + 0.5, ring * 0.4 + 0.5, 0.02 - depth]);
    });
    let (outer, far) = (radius + COPING_WIDTH, CONCRETE.averaged());
    works.stand_in(far, |b| {
        b.lathe(Axis::Z, &[[outer, -1.2], [outer, COPING_TOP], [wall, COPING_TOP]], 24);
        b.finish(far.shaded(0.65)).lathe(Axis::Z, &[[wall, COPING_TOP], [wall, -depth], [0.0, -depth]], 24);
    });
    // Oil gathers round the pivot, and silt and moss where the water lies.
    let stain = |at: Vec3, finish: Finish| {
        let low = smoothstep(0.6 - depth, -depth, at.z);
        let patches = smoothstep(-0.2, 0.5, tiling(at.truncate() / 40.0, [9, 9], 2, 22));
        let oil = smoothstep(0.45 * radius, 0.0, at.truncate().length());
        finish
            .under(Finish::new([74, 71, 54], 0.9), low * (0.25 + 0.5 * patches))
            .under(GRIME, low * 0.8 * oil)
    };
    works.weathered("", 0.25, stain).model.parts
}

/// An oblong pit that reaches `x` and `y` each way from its middle, with a rail along each side for a deck to slide on.
pub(super) fn transfer_pit(x: f32, y: f32, depth: f32) -> Vec<Part> {
    let mut works = Works::default();
    let (outer, rail, ledge) = (vec2(x, y) + COPING_WIDTH, x - RING[0], RING[1] - 0.12 - depth);
    let rim = |b: &mut Builder, inset: f32, [low, high]: [f32; 2]| {
        b.both_ends(|b| b.cuboid([x - inset, -outer.y, low], [outer.x, outer.y, high]));
        b.both_sides(|b| b.cuboid([inset - x, y - inset, low], [x - inset, outer.y, high]));
    };
    let floor = |b: &mut Builder| b.cuboid([-x, -y, -depth - 0.1], [x, y, -depth]);
    works.solid(BRICKWORK, |b| rim(b, 0.02, [-depth, COPING_TOP - 0.2]));
    works.solid(SETTS, floor);
    works.solid(CONCRETE, |b| {
        b.both_ends(|b| b.cuboid([rail - 0.4, -y, -depth], [x, y, ledge]));
        rim(b.finish(STONE.shaded(0.85)), 0.06, [COPING_TOP - 0.2, COPING_TOP]);
    });
    works.painted(RUST, |b| {
        b.both_ends(|b| b.cuboid([rail - 0.04, -y, ledge], [rail + 0.04, y, ledge + 0.12]))
    });
    works.stand_in(CONCRETE.averaged(), |b| {
        rim(b, 0.02, [-depth, COPING_TOP]);
        floor(b);
    });
    works.weathered("", 0.25, |_, finish| finish).model.parts
}

/// The wall is laid flat and then wrapped round, so that its bricks keep their length.
fn lining(radius: f32, foot: f32, sides: usize) -> tidewater_scene::Mesh {
    let (length, top) = (TAU * radius, COPING_TOP - 0.1);
    let corners = [[length, 0.0, foot], [0.0, 0.0, foot], [0.0, 0.0, top], [length, 0.0, top]];
    let mut wall = built(|b| b.finish(BRICK.shaded(0.9)).quad(corners, [sides, 2]));
    for vertex in &mut wall.vertices {
        let out = Vec2::from_angle(vertex.position.x / radius);
        (vertex.position, vertex.normal) = ((out * radius).extend(vertex.position.z), -out.extend(0.0));
    }
    wall
}

pub(super) fn deck(models: &TrackModels, radius: f32, depth: f32) -> Vec<Part> {
    let mut works = Works::default();
    // How far the deck may reach one way at a distance the other way, and still turn.
    let reach = |other: f32| ((radius - 0.1).powi(2) - other * other).max(0.0).sqrt();
    let (end, belly) = (reach(RAIL_OFFSET + 0.2), 0.36 - depth);
    let underside = |x: f32| belly + (-0.8 - belly) * ((x / end - 0.25) / 0.75).max(0.0);
    works.painted(GIRDER, |b| {
        b.both_sides(|b| b.both_ends(|b| girder(b, end, underside)));
        b.cuboid([-0.35, -RAIL_OFFSET, belly + 0.15], [0.35, RAIL_OFFSET, -0.3]);
        b.both_ends(|b| carriage(b, radius - RING[0], RING[1] - depth));
    });
    works.fitting(GIRDER, |b| {
        let count = (end / 1.2).round();
        for x in (0..count as usize).map(|index| end * (index as f32 + 0.5) / count) {
            b.both_sides(|b| {
                b.both_ends(|b| {
                    let (y, low) = (RAIL_OFFSET, underside(x));
                    b.cuboid([x - 0.04, y, low], [x + 0.04, y + 0.13, -0.2]);
                    b.rivets([x + 0.1, y + 0.02, low + 0.1], [x + 0.1, y + 0.02, -0.3], 6, Vec3::Y, 0.02);
                    b.beam([x, y + 0.1, low.max(-1.0)], [x, reach(x).min(HANDRAIL) - 0.1, -0.22], 0.06, 0.06);
                });
            });
        }
    });
    let walk = reach(HANDRAIL + 0.05) - 0.1;
    works.painted(WHITE.shaded(0.92), |b| b.both_sides(|b| handrail(b, walk)));
    works.painted(IRON, |b| b.both_ways(|b| b.at([(walk - 1.0).max(0.0), HANDRAIL - 0.08, 0.0], winch)));
    works.stand_in(GRIME.shaded(1.7), |b| b.cuboid([-end, -1.8, -1.0], [end, 1.8, -0.1]));
    let rusty = |at: Vec3, finish: Finish| {
        finish.under(
            RUST,
            smoothstep(0.0, -0.3, at.z) * (0.3 + tiling(vec2(at.x / 30.0, at.z / 4.0), [23, 3], 2, 23)),
        )
    };
    let mut parts = works.weathered("", 0.15, rusty).model.parts;

    let mut planks = built(|b| {
        let count = (2.0 * reach(0.9) / 0.26).round();
        let pitch = 2.0 * reach(0.9) / count;
        for plank in 0..count as i32 {
            let [from, to] = [0.03, 0.97].map(|part| (plank as f32 + part - count / 2.0) * pitch);
            let [near, far] = [from, to].map(|x| reach(x).min(HANDRAIL + 0.08 + 0.03 * unit(plank, 1, 24)));
            let plan = [[from, -near], [to, -far], [to, far], [from, near]];
            b.finish(Finish::new([108, 98, 86], 0.9).shaded(0.8 + 0.3 * unit(plank, 0, 24)));
            b.upright_grain(true).extrude(Axis::Z, &plan, -0.22..-0.15, 0.0);
        }
    });
    recolour(&mut planks, |at, _, finish| finish.shaded(if at.z < -0.2 { 0.6 } else { 1.0 }));
    if planks.triangles() > 0 {
        parts.push(Part::new(planks, &models.wood).within(2.5..f32::INFINITY));
    }
    let stretch = [2.0 * (radius - 0.02) / PANEL, 1.0, 1.0];
    let rails = |b: &mut Builder| b.at([0.0, RAIL_OFFSET, 0.0], |b| b.scaled(stretch, rails::polished));
    parts.push(models.ironwork(|b| b.both_sides(rails)).within(0.6..f32::INFINITY));
    parts
}

/// Half of one girder, deepest at the pivot.
fn girder(b: &mut Builder, end: f32, underside: impl Fn(f32) -> f32) {
    let y = RAIL_OFFSET;
    let stations = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| share * end);
    let web = |x: f32| [(-0.02, -0.22), (0.02, -0.22), (0.02, underside(x)), (-0.02, underside(x))];
    b.loft(&stations.map(|x| web(x).map(|(out, z)| vec3(x, y + out, z))));
    b.sweep(
        &[[-0.17, -0.02], [0.17, -0.02], [0.17, 0.02], [-0.17, 0.02]],
        &stations.map(|x| [x, y, underside(x)]),
    );
    b.cuboid([0.0, y - 0.17, -0.26], [end, y + 0.17, -0.22]);
}

/// The cross beam under one end, on two wheels whose axles point at the pivot.
fn carriage(b: &mut Builder, ring: f32, rail_top: f32) {
    const WHEEL: f32 = 0.36;
    // Half the beam's length. The ring rail of a tiny table has no room for all of it.
    let half = ring.min(1.3);
    let (swing, axle) = ((half / ring).asin(), rail_top + WHEEL);
    let x = ring * swing.cos();
    b.cuboid([x - 0.16, -half, axle + WHEEL - 0.02], [x + 0.16, half, -0.3]);
    b.both_sides(|b| {
        b.turned(Axis::Z, swing.to_degrees(), |b| {
            b.at([ring, 0.0, axle], |b| {
                let cheek = [[-0.12, -0.1], [0.12, -0.1], [0.45, WHEEL + 0.1], [-0.45, WHEEL + 0.1]];
                b.both_ends(|b| b.extrude(Axis::X, &cheek, 0.08..0.12, 0.0));
                b.cuboid([-0.13, -0.46, WHEEL + 0.04], [0.13, 0.46, WHEEL + 0.12]);
                b.finish(IRON).cylinder(Axis::X, WHEEL, -0.06..0.06, 14);
                b.cylinder(Axis::X, 0.07, -0.17..0.17, 8);
            });
        });
    });
}

fn handrail(b: &mut Builder, end: f32) {
    let count = (end / 0.9).round().max(1.0);
    for x in (0..=count as usize).map(|post| end * (2.0 * post as f32 / count - 1.0)) {
        b.rod([x, HANDRAIL, -0.2], [x, HANDRAIL, 0.92], 0.025, 5);
    }
    for z in [0.4, 0.9] {
        b.rod([-end, HANDRAIL, z], [end, HANDRAIL, z], 0.021, 5);
    }
}

/// The gearing by which a crew winds the deck round.
fn winch(b: &mut Builder) {
    b.extrude(Axis::Y, &[[-0.3, -0.15], [0.3, -0.15], [0.14, 0.8], [-0.14, 0.8]], -0.02..0.14, 0.01);
    b.at([0.0, 0.0, 0.62], |b| b.cylinder(Axis::Y, 0.3, -0.06..-0.02, 14));
    b.tube(&[[0.0, 0.0, 0.62], [0.0, -0.09, 0.62], [0.25, -0.09, 0.9], [0.25, -0.15, 0.9]], 0.018, 5);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deck_as_short_as_a_layout_allows_has_every_corner_in_its_place() {
        let models = TrackModels::generate();
        for length in [2.0, 3.0, 3.6, 23.0] {
            for part in deck(&models, length / 2.0, 1.8) {
                assert!(part.mesh.triangles() > 0, "{length} m");
                for at in part.mesh.vertices.iter().map(|vertex| vertex.position) {
                    assert!(at.is_finite() && at.x.abs() < length / 2.0 + 0.5, "{length} m: {at}");
                }
            }
        }
    }
}
