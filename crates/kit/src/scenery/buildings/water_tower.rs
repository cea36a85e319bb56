//! A riveted tank that waters engines through a crane beside it.

use glam::{Vec3, dvec2, vec3};
use tidewater_land::noise::{fractal, smoothstep};

use super::{
    BRICK, CREAM, DRESSED_STONE, FLAKING_RUST, GREEN, IRON, RUST, TARRED, WHITE,
    block::Block,
    interior::Purpose,
    ironmongery::wheel,
    opening::{Joinery, Opening},
    signs::board,
    works::{Fabric, Works},
};
use crate::{
    modelling::{Axis, Builder, Finish, outline, recolour},
    scenery::{Variant, surfaces::Surface},
};

/// Half the tank's length and width, and the heights of its bottom and its rim.
const HALF: [f32; 2] = [3.2, 2.0];
const BOTTOM: f32 = 5.0;
const RIM: f32 = 7.2;

/// On a brick pump house, and on iron columns. The track is on the +y side.
pub fn water_tower() -> Vec<Variant> {
    let tower = |name, support: fn(&mut Works), paint| {
        let mut works = Works::default();
        support(&mut works);
        tank(&mut works, paint);
        ladder(&mut works);
        works.placed([4.3, 1.6, 0.0], 0.0, |works| crane(works, paint));
        works.on_land(name, 0.2)
    };
    vec![
        tower("water tower", pump_house, Finish::new([146, 136, 112], 0.6)),
        tower("water tank on columns", columns, Finish::new([84, 90, 88], 0.6)),
    ]
}

fn pump_house(works: &mut Works) {
    let walls = Fabric(Surface::Brick, BRICK.shaded(0.88));
    let joinery = Joinery { paint: CREAM.shaded(0.8), dressing: DRESSED_STONE, homely: false };
    let [x, y] = HALF.map(|half| half - 0.25);
    let window = |x| Opening::window(x, 1.5, [1.0, 2.0], [3, 5]);
    let side = [window(-1.4), window(1.4)];
    let house = Block { size: vec3(2.0 * x, 2.0 * y, BOTTOM), pitch: 0.0, walls, roof: walls, joinery };
    house.walls(works, [&side, &[], &side, &[Opening::door(0.0, [1.0, 2.2], GREEN)]]);
    house.storey(works, [0.11, 4.2], &[], &[&[Purpose::PumpRoom]]);
    works.solid(Fabric(Surface::Brick, BRICK.shaded(0.78)), |b| {
        b.both_sides(|b| {
            b.both_ends(|b| b.cuboid([x - 0.28, y - 0.28, -1.6], [x + 0.1, y + 0.1, BOTTOM - 0.5]));
            b.cuboid([-0.25, y, -1.6], [0.25, y + 0.1, BOTTOM - 0.5]);
            b.cuboid([-x, y, -1.6], [x, y + 0.07, 0.75]);
        });
        for (out, z) in [(0.1, 0.65), (0.16, 0.35)] {
            b.cuboid([-x - out, -y - out, BOTTOM - z], [x + out, y + out, BOTTOM - z + 0.3]);
        }
    });
    board(works, "NO 2", [0.0, y + 0.1, 2.6], 0.1, [IRON, WHITE]);
    works.painted(DRESSED_STONE.shaded(0.8), |b| {
        b.bevelled([-x - 0.28, -y - 0.28, BOTTOM - 0.14], [x + 0.28, y + 0.28, BOTTOM], 0.02)
    });
}

fn columns(works: &mut Works) {
    let (paint, [x, y], cap) = (IRON.shaded(1.35), HALF.map(|half| half - 0.35), BOTTOM - 0.5);
    let column = [
        [0.24, 0.2],
        [0.24, 0.3],
        [0.17, 0.38],
        [0.16, 1.0],
        [0.18, 1.05],
        [0.135, 1.12],
        [0.115, cap - 0.3],
        [0.15, cap - 0.25],
        [0.13, cap - 0.2],
        [0.24, cap],
    ];
    for at in [-x, 0.0, x].into_iter().flat_map(|x| [vec3(x, y, 0.0), vec3(x, -y, 0.0)]) {
        works.placed(at, 0.0, |works| {
            works.solid(Fabric(Surface::Ashlar, DRESSED_STONE), |b| {
                b.bevelled([-0.35, -0.35, -1.6], [0.35, 0.35, 0.2], 0.04)
            });
            works.painted(paint, |b| b.lathe(Axis::Z, &column, 10));
            works.stand_in(paint, |b| b.lathe(Axis::Z, &[[0.2, -1.0], [0.2, BOTTOM]], 3));
        });
    }
    works.painted(paint, |b| {
        b.both_sides(|b| girder(b, vec3(-HALF[0], y, cap + 0.15), vec3(HALF[0], y, cap + 0.15), 0.3));
        for x in (0..7).map(|joist| (joist as f32 / 3.0 - 1.0) * x) {
            girder(b, vec3(x, -HALF[1], cap + 0.4), vec3(x, HALF[1], cap + 0.4), 0.2);
        }
        b.rod([0.8, 0.0, -1.0], [0.8, 0.0, BOTTOM], 0.13, 10);
    });
    works.fitting(paint, |b| {
        b.both_sides(|b| {
            b.both_ends(|b| {
                b.rod([0.0, y, 1.05], [x, y, cap - 0.25], 0.02, 4);
                b.rod([x, y, 1.05], [0.0, y, cap - 0.25], 0.02, 4);
                b.rod([x, -y, 1.05], [x, y, cap - 0.25], 0.02, 4);
            });
        });
        for z in [0.5, 2.3, 4.1] {
            b.rod([0.8, 0.0, z], [0.8, 0.0, z + 0.07], 0.2, 10);
        }
    });
}

/// A rolled joist.
fn girder(b: &mut Builder, from: Vec3, to: Vec3, depth: f32) {
    b.beam(from, to, 0.03, depth - 0.02);
    for flange in [-0.5, 0.5].map(|side| Vec3::Z * side * (depth - 0.025)) {
        b.beam(from + flange, to + flange, 0.6 * depth, 0.025);
    }
}

fn tank(works: &mut Works, paint: Finish) {
    let plan = outline::rounded(&outline::rectangle(HALF.map(|half| -half), HALF), 0.3, 3);
    // Close cuts along each side let rust and lime run down it in streaks.
    let edge = outline::divided(&plan, 0.22);
    let ring = |shape: &[glam::Vec2], inset: f32, z: f32| -> Vec<Vec3> {
        let ring = outline::inset(shape, inset);
        ring.iter().chain(&ring[..1]).map(|at| at.extend(z)).collect()
    };
    let seam = BOTTOM.midpoint(RIM);
    let mut plates = Builder::new();
    let rows = [(0.12, BOTTOM), (0.0, BOTTOM + 0.14), (0.0, seam - 0.06), (0.0, seam + 0.1), (0.0, RIM)];
    plates.finish(paint).crease(60.0).sheet(&rows.map(|(inset, z)| ring(&edge, inset, z)));
    let mut plates = plates.build();
    recolour(&mut plates, |at, _, finish| {
        let run =
            |seed| fractal(dvec2(f64::from(2.6 * (at.x + 1.3 * at.y)), f64::from(0.25 * at.z)), 2, seed);
        let weeping = if at.z < seam { 0.3 } else { 0.0 } + 0.2 * smoothstep(seam, RIM, at.z);
        finish.under(WHITE.shaded(0.8), run(2) - 0.15).under(RUST.shaded(0.8), weeping + 0.9 * run(7) - 0.05)
    });
    works.painted(paint, |b| {
        b.append(&plates);
        b.finish(paint.under(RUST, 0.4));
        b.sheet(
            &[(0.0, RIM - 0.07), (-0.06, RIM - 0.06), (-0.06, RIM), (0.04, RIM), (0.04, RIM - 0.5)]
                .map(|(inset, z)| ring(&plan, inset, z)),
        );
        b.cuboid([0.1 - HALF[0], 0.1 - HALF[1], BOTTOM], [HALF[0] - 0.1, HALF[1] - 0.1, BOTTOM + 0.02]);
        b.finish(Finish::new([22, 30, 26], 0.06)).polygon(&ring(&plan, 0.03, RIM - 0.35)[1..]);
    });
    let mut rust = Builder::new();
    rust.finish(FLAKING_RUST.1.shaded(1.25))
        .sheet(&[BOTTOM + 0.14, RIM - 0.07].map(|z| ring(&plan, -0.004, z)));
    // Drawn out, so that it runs down the plates and does not repeat along them.
    let mut rust = rust.build();
    rust.vertices.iter_mut().for_each(|vertex| vertex.uv *= glam::vec2(0.33, 0.12));
    works.solid(FLAKING_RUST, |b| b.append(&rust));
    works.fitting(IRON.under(RUST, 0.35), |b| {
        let (x, y) = (HALF[0] - 0.75, HALF[1]);
        let overflow = [
            (y - 0.05, RIM - 0.3),
            (y + 0.12, RIM - 0.34),
            (y + 0.16, RIM - 0.5),
            (y + 0.16, 4.5),
            (y - 0.04, 4.1),
            (y - 0.04, -0.8),
        ];
        b.tube(&overflow.map(|(y, z)| [x, y, z]), 0.06, 7);
        for z in [0.4, 2.1, 3.8] {
            b.rod([x, y - 0.04, z], [x, y - 0.04, z + 0.08], 0.085, 7);
        }
    });
    works.stand_in(paint.under(RUST, 0.15).shaded(0.9), |b| {
        b.cuboid([-HALF[0], -HALF[1], BOTTOM], [HALF[0], HALF[1], RIM])
    });
    for (turn, [half, y], bays) in
        [0, 1, 2, 3].map(|side| (side as f32 * 90.0, [HALF[side % 2], HALF[1 - side % 2]], 5 - side % 2 * 2))
    {
        works.placed(Vec3::ZERO, turn, |works| {
            let (end, strap) = (half - 0.32, paint.under(RUST, 0.22));
            let joints = || (0..=bays).map(move |joint| end * (2.0 * joint as f32 / bays as f32 - 1.0));
            works.fitting(strap, |b| {
                joints()
                    .for_each(|x| b.cuboid([x - 0.07, y, BOTTOM + 0.14], [x + 0.07, y + 0.014, RIM - 0.06]));
                b.cuboid([-end, y, seam - 0.06], [end, y + 0.011, seam + 0.06]);
            });
            works.fine(strap.shaded(0.92), |b| {
                for x in joints().flat_map(|x| [x - 0.036, x + 0.036]) {
                    b.rivets([x, y + 0.014, BOTTOM + 0.2], [x, y + 0.014, RIM - 0.13], 16, Vec3::Y, 0.019);
                }
                for (out, z) in [(0.0, BOTTOM + 0.2), (0.011, seam), (0.0, RIM - 0.13)] {
                    b.rivets([-end, y + out, z], [end, y + out, z], (end * 15.0) as usize, Vec3::Y, 0.019);
                }
            });
        });
    }
    // Stays across the top, and the board on which a float shows the level.
    works.fitting(IRON.under(RUST, 0.5), |b| {
        for x in [-1.7, -0.6, 0.6, 1.7] {
            b.rod([x, -HALF[1], RIM - 0.1], [x, HALF[1], RIM - 0.1], 0.02, 4);
        }
        let y = HALF[1] + 0.03;
        b.finish(WHITE.shaded(0.85)).cuboid([-2.42, y, BOTTOM + 0.2], [-2.2, y + 0.03, RIM - 0.1]);
        for z in (0..7).map(|mark| BOTTOM + 0.3 + 0.28 * mark as f32) {
            b.finish(IRON).cuboid([-2.42, y, z], [-2.3, y + 0.035, z + 0.03]);
        }
        b.rod([-2.26, y + 0.05, BOTTOM + 0.6], [-2.26, y + 0.05, RIM + 0.1], 0.008, 3);
        b.cuboid([-2.36, y, BOTTOM + 0.5], [-2.16, y + 0.07, BOTTOM + 0.6]);
    });
}

fn ladder(works: &mut Works) {
    let (foot, top) = (vec3(-HALF[0] - 0.8, 0.0, -0.8), vec3(-HALF[0] - 0.12, 0.0, RIM));
    works.fitting(IRON, |b| {
        let stile =
            [foot, top, top + vec3(0.06, 0.0, 0.5), top + vec3(0.3, 0.0, 0.55), top + vec3(0.42, 0.0, -0.3)];
        b.both_sides(|b| b.tube(&stile.map(|at| at.with_y(0.21)), 0.022, 4));
        for at in (1..28).map(|rung| foot.lerp(top, rung as f32 / 28.0)) {
            b.rod(at.with_y(-0.21), at.with_y(0.21), 0.012, 3);
        }
    });
}

/// A column whose arm is swung back along the line, with its leather hose, and a stove against the frost.
fn crane(works: &mut Works, paint: Finish) {
    let arm = [[0.0, 3.2], [0.0, 3.62], [0.1, 3.85], [0.34, 3.95], [1.9, 3.95], [2.1, 3.88], [2.18, 3.68]]
        .map(|[x, z]| vec3(x, 0.0, z));
    works.painted(IRON.shaded(1.2), |b| {
        b.lathe(
            Axis::Z,
            &[[0.36, -1.0], [0.36, 0.12], [0.26, 0.2], [0.24, 0.9], [0.28, 0.95], [0.17, 1.08]],
            12,
        );
        b.finish(paint).lathe(
            Axis::Z,
            &[[0.17, 1.08], [0.14, 3.0], [0.22, 3.08], [0.22, 3.2], [0.0, 3.24]],
            12,
        );
        b.tube(&arm, 0.105, 10);
        let hose = [
            (0.0, 3.7, 0.12, 0.12),
            (0.0, 3.4, 0.12, 0.09),
            (0.03, 2.7, 0.14, 0.035),
            (-0.02, 2.1, 0.13, 0.05),
            (0.02, 1.5, 0.15, 0.025),
        ];
        let ring = |(sway, z, along, across): (f32, f32, f32, f32)| -> Vec<Vec3> {
            outline::circle(1.0, 8)
                .iter()
                .map(|at| vec3(2.18 + sway + at.x * along, sway + at.y * across, z))
                .collect()
        };
        b.finish(TARRED.shaded(0.8)).crease(80.0).loft(&hose.map(ring));
        b.finish(IRON).rod([2.18, 0.0, -1.0], [2.18, 0.0, 0.06], 0.42, 12);
    });
    works.stand_in(paint.shaded(0.7), |b| b.tube(&[Vec3::ZERO, arm[2], arm[5]], 0.16, 3));
    works.fitting(IRON, |b| {
        b.rod([0.0, 0.0, 3.8], [0.0, 0.0, 4.6], 0.03, 5);
        b.rod([0.0, 0.0, 4.55], [1.8, 0.0, 4.04], 0.012, 4);
        b.tube(
            &[[1.85, 0.0, 3.85], [1.55, 0.0, 2.5], [1.0, 0.0, 1.6], [0.55, 0.0, 1.35], [0.16, 0.0, 1.5]],
            0.012,
            3,
        );
        b.rod([0.0, -0.6, -0.8], [0.0, -0.6, 1.0], 0.05, 6);
        b.at([0.0, -0.6, 1.02], |b| b.turned(Axis::Y, 90.0, |b| b.scaled([0.4; 3], |b| wheel(b, 0.55))));
        let stove = [[0.16, -0.8], [0.2, 0.2], [0.22, 0.65], [0.06, 0.85], [0.055, 2.2], [0.0, 2.1]];
        b.finish(RUST.shaded(0.8)).at([0.65, -0.3, 0.0], |b| b.lathe(Axis::Z, &stove, 9));
    });
}
