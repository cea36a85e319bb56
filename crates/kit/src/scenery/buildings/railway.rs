//! A country station and its platform.

use glam::{Vec3, vec3};
use tidewater_land::noise::unit;

use super::{
    BRICK, BRICKWORK, CREAM, DRESSED_STONE, GREEN, IRON, SLATES, WHITE,
    block::Block,
    interior::Purpose::{Office, WaitingRoom},
    lighting::{shade, wall_lantern},
    opening::{Filling, Joinery, Opening},
    signs::{Poster, board},
    works::{Fabric, Works, panel},
};
use crate::{
    lamps::{Hours, Lamp},
    modelling::{Axis, Builder, Finish},
    scenery::{Variant, surfaces::Surface},
};

pub(super) const COMPANY: Joinery = Joinery { paint: CREAM, dressing: DRESSED_STONE, homely: false };

/// A booking office and waiting room, with an awning that reaches to y = 5.4.
pub fn station() -> Vec<Variant> {
    let mut works = Works::occupied(Hours::Dark);
    let office =
        Block { size: vec3(14.0, 5.0, 4.0), pitch: 0.7, walls: BRICKWORK, roof: SLATES, joinery: COMPANY };
    let window = |x| Opening::window(x, 0.9, [1.0, 1.7], [2, 2]);
    let door = |x| Opening::door(x, [1.1, 2.48], GREEN);
    let panelled = |x| Opening::new(x, 0.12, [1.1, 2.48], Filling::Panels(GREEN));
    let front = [window(-5.4), panelled(-3.2), window(-1.1), window(1.1), panelled(3.2), window(5.4)];
    let back = [window(-5.0), window(-2.5), door(0.0), window(2.5), window(5.0)];
    office.build(&mut works, [&front, &[window(0.0)], &back, &[]]);
    office.storey(&mut works, [0.11, 3.5], &[1.8], &[&[WaitingRoom], &[Office]]);
    for x in [-3.6, 3.6] {
        office.chimney(&mut works, x, BRICKWORK, 2);
    }
    works.placed([8.4, -0.4, 0.0], 0.0, |works| {
        Block { size: vec3(3.0, 3.6, 2.9), ..office }.build(works, [&[door(0.0)], &[], &[], &[]]);
    });
    awning(&mut works);
    for bulb in [-4.2, 0.0, 4.2].map(|x| vec3(x, 4.0, 3.1)) {
        works.fitting(GREEN, |b| b.at(bulb, shade));
        works.lamp(Lamp::shaded(bulb, 330.0));
    }
    works.placed([0.0, -2.5, 0.0], 180.0, |works| wall_lantern(works, [1.2, 0.0, 2.8], 350.0, Hours::Dark));
    works.fitting(GREEN, |b| b.at([0.0, 2.85, 0.0], bench));
    for (x, poster) in [(-4.35, Poster::Coast), (-2.12, Poster::Moors), (2.12, Poster::Trains)] {
        poster.paste(&mut works, [x, 2.5, 1.65]);
    }
    board(&mut works, "WAITING", [-3.2, 2.515, 2.73], 0.12, [GREEN, CREAM]);
    board(&mut works, "TICKETS", [3.2, 2.515, 2.73], 0.12, [GREEN, CREAM]);
    works.placed([0.0, -2.5, 0.0], 180.0, |works| {
        board(works, "STATION", [0.0, 0.0, 3.15], 0.24, [GREEN, CREAM])
    });
    works.fine(Finish::new([140, 42, 34], 0.5), |b| {
        panel(b, [3.95, 1.45], [4.75, 1.6], 2.51);
        for x in [4.1, 4.35, 4.6] {
            b.at([x, 2.63, 1.15], |b| {
                b.crease(65.0).lathe(Axis::Z, &[[0.0, 0.0], [0.08, 0.0], [0.115, 0.26], [0.0, 0.2]], 6)
            });
        }
    });
    vec![works.on_land("station", 0.25)]
}

fn awning(works: &mut Works) {
    const END: f32 = 6.6;
    const EDGE: f32 = 5.4;
    let felt = Fabric(Surface::Plain, Finish::new([88, 88, 88], 0.85));
    let section = [[2.5, 3.5], [EDGE + 0.05, 3.3], [EDGE + 0.05, 3.38], [2.5, 3.62]];
    works.landmark(felt, |b| b.extrude(Axis::X, &section, -END - 0.05..END + 0.05, 0.0));
    works.painted(CREAM, |b| {
        let mut valance = |from: Vec3, to: Vec3| {
            let count = (from.distance(to) / 0.2).round();
            for board in 0..count as usize {
                let at = |part: f32, z: f32| from.lerp(to, (board as f32 + part) / count) + Vec3::Z * z;
                let low = |part: f32, z: f32| at(part, 0.0).with_z(z);
                let dagger = [at(0.03, 0.0), at(0.97, 0.0), low(0.97, 2.86), low(0.5, 2.72), low(0.03, 2.86)];
                b.finish(CREAM.shaded(0.9 + 0.12 * unit(board as i32, 0, 5))).polygon(&dagger);
            }
            b.polygon(&[from, from.with_z(2.8), to.with_z(2.8), to]);
        };
        valance(vec3(-END, EDGE, 3.32), vec3(END, EDGE, 3.32));
        valance(vec3(-END, 2.5, 3.52), vec3(-END, EDGE, 3.32));
        valance(vec3(END, EDGE, 3.32), vec3(END, 2.5, 3.52));
    });
    works.painted(GREEN, |b| {
        for x in [-6.3, -2.15, 2.15, 6.3] {
            b.beam([x, 2.5, 3.3], [x, EDGE - 0.05, 3.2], 0.08, 0.16);
            b.tube(&[[x, 2.53, 2.2], [x, 2.8, 2.75], [x, 3.4, 3.08], [x, 4.4, 3.2]], 0.035, 4);
        }
    });
}

fn bench(b: &mut Builder) {
    b.cuboid([-0.9, -0.2, 0.42], [0.9, 0.22, 0.46]);
    for z in [0.58, 0.76] {
        b.cuboid([-0.9, -0.24, z], [0.9, -0.21, z + 0.12]);
    }
    let leg = [
        [-0.27, 0.0],
        [-0.2, 0.0],
        [0.0, 0.3],
        [0.15, 0.0],
        [0.22, 0.0],
        [0.2, 0.42],
        [-0.22, 0.42],
        [-0.25, 0.88],
    ];
    b.finish(IRON).both_ends(|b| b.extrude(Axis::X, &leg, 0.7..0.74, 0.0));
}

/// Twenty metres of platform, 4 m wide and 0.915 m high, with the track on its +y side.
pub fn platform() -> Vec<Variant> {
    const TOP: f32 = 0.915;
    let mut works = Works::default();
    works.solid(Fabric(Surface::Brick, BRICK.shaded(0.8)), |b| {
        b.cuboid([-10.0, -2.0, -1.5], [10.0, 1.75, TOP - 0.03]);
        b.cuboid([-10.0, 1.75, TOP - 0.3], [10.0, 1.87, TOP - 0.1]);
    });
    let gravel = Fabric(Surface::Render, Finish::new([128, 122, 112], 0.95));
    works.solid(gravel, |b| {
        b.quad([[-10.0, -2.0, TOP], [10.0, -2.0, TOP], [10.0, 1.2, TOP], [-10.0, 1.2, TOP]], [8, 2]);
        for (slab, x) in (0..16).map(|slab| (slab, slab as f32 * 1.25 - 10.0)) {
            let tone = 0.93 + 0.12 * unit(slab, 0, 4);
            b.finish(DRESSED_STONE.shaded(tone)).cuboid([x + 0.006, 1.2, TOP - 0.1], [x + 1.244, 1.84, TOP]);
            b.finish(WHITE.shaded(tone * 0.94)).cuboid([x + 0.006, 1.84, TOP - 0.1], [x + 1.244, 2.0, TOP]);
        }
        b.finish(DRESSED_STONE.shaded(0.85)).cuboid([-10.0, -2.03, TOP - 0.1], [10.0, -1.85, TOP + 0.01]);
    });
    works.fine(gravel.averaged(), |b| {
        let flat = |b: &mut Builder, [x, y]: [f32; 2], [length, width]: [f32; 2], z: f32| {
            b.polygon(&[[x, y, z], [x + length, y, z], [x + length, y + width, z], [x, y + width, z]]);
        };
        // Repairs to the surface, a channel along the back with its gratings, and signal wires on the face.
        for (at, size, tone) in [
            ([-7.6, -0.9], [2.3, 1.1], 0.86),
            ([0.8, -1.6], [0.6, 2.8], 0.82),
            ([5.2, 0.1], [1.5, 0.9], 1.06),
        ] {
            flat(b.finish(gravel.averaged().shaded(tone)), at, size, TOP + 0.002);
        }
        flat(b.finish(Finish::new([92, 94, 78], 0.95)), [-10.0, -1.85], [20.0, 0.16], TOP + 0.003);
        for (x, bar) in [-5.0, 5.0].into_iter().flat_map(|x| (0..6).map(move |bar| (x, bar))) {
            flat(b.finish(IRON), [x + 0.07 * bar as f32, -1.82], [0.045, 0.3], TOP + 0.005);
        }
        for z in [0.3, 0.36] {
            b.rod([-10.0, 1.79, z], [10.0, 1.79, z], 0.006, 3);
        }
        for x in (0..5).map(|pulley| 4.0 * pulley as f32 - 8.0) {
            b.cuboid([x - 0.04, 1.75, 0.24], [x + 0.04, 1.81, 0.42]);
        }
    });
    works.stand_in(gravel.averaged(), |b| b.cuboid([-10.0, -2.0, -1.5], [10.0, 2.0, TOP]));
    // Brake dust and soot coat the face.
    let grime = Finish::new([112, 122, 120], 0.9);
    vec![works.weathered("platform", 0.2, |at, finish| {
        finish.under(grime, if at.z < TOP - 0.2 { 0.4 } else { 0.0 })
    })]
}

/// Six metres of platform that slope down towards +x, to the ballast.
pub fn platform_ramp() -> Vec<Variant> {
    let mut ramps = platform();
    for part in ramps.iter_mut().flat_map(|ramp| &mut ramp.model.parts) {
        for vertex in &mut std::sync::Arc::make_mut(&mut part.mesh).vertices {
            vertex.position.x *= 0.3;
            vertex.position.z -= (vertex.position.x + 3.0) * 0.2;
            vertex.uv.x *= if vertex.normal.x.abs() < 0.5 { 0.3 } else { 1.0 };
            vertex.normal = (vertex.normal + glam::Vec3::X * 0.2 * vertex.normal.z).normalize();
        }
    }
    ramps
}
