//! A country station, its platform and its signal box.

use glam::{Vec3, vec3};

use super::{
    BRICK, CREAM, DRESSED_STONE, GLASS, GREEN, IRON, SLATE, TIMBER, WHITE,
    block::Block,
    lighting::{shade, wall_lantern},
    opening::{Joinery, Opening},
    works::{Fabric, Works, panel},
};
use crate::{
    lamps::{Hours, Lamp},
    modelling::{Axis, Builder, Finish},
    scenery::{Variant, surfaces::Surface},
};

const BRICKWORK: Fabric = Fabric(Surface::Brick, BRICK);
const SLATES: Fabric = Fabric(Surface::Slate, SLATE);
const COMPANY: Joinery = Joinery { paint: CREAM, dressing: DRESSED_STONE, homely: false };

/// A booking office and waiting room, with an awning that reaches to y = 5.4.
pub fn station() -> Vec<Variant> {
    let mut works = Works::occupied(Hours::Dark);
    let office =
        Block { size: vec3(14.0, 5.0, 4.0), pitch: 0.7, walls: BRICKWORK, roof: SLATES, joinery: COMPANY };
    let window = |x| Opening::window(x, 0.9, [1.0, 1.7], [2, 2]);
    let door = |x| Opening::door(x, [1.1, 2.48], GREEN);
    let front = [window(-5.4), door(-3.2), window(-1.1), window(1.1), door(3.2), window(5.4)];
    let back = [window(-5.0), window(-2.5), door(0.0), window(2.5), window(5.0)];
    office.build(&mut works, [&front, &[window(0.0)], &back, &[]]);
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
    works.fitting(GREEN, |b| {
        b.at([0.0, 2.85, 0.0], bench);
        for (x, poster) in [(-4.4, [170, 150, 96]), (-2.1, [92, 128, 150]), (4.35, [160, 92, 70])] {
            b.finish(IRON).cuboid([x - 0.33, 2.5, 1.15], [x + 0.33, 2.53, 2.15]);
            panel(b.finish(Finish::new(poster, 0.6)), [x - 0.28, 1.2], [x + 0.28, 2.0], 2.535);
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
                let mut dagger =
                    [at(0.03, 0.0), at(0.97, 0.0), low(0.97, 2.86), low(0.5, 2.72), low(0.03, 2.86)];
                b.polygon(&dagger);
                dagger.reverse();
                b.polygon(&dagger);
            }
        };
        valance(vec3(-END, EDGE, 3.32), vec3(END, EDGE, 3.32));
        for x in [-END, END] {
            valance(vec3(x, 2.5, 3.52), vec3(x, EDGE, 3.32));
        }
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
            let tone = 0.93 + 0.12 * tidewater_land::noise::unit(slab, 0, 4);
            b.finish(DRESSED_STONE.shaded(tone)).cuboid([x + 0.006, 1.2, TOP - 0.1], [x + 1.244, 1.84, TOP]);
            b.finish(WHITE.shaded(tone * 0.94)).cuboid([x + 0.006, 1.84, TOP - 0.1], [x + 1.244, 2.0, TOP]);
        }
        b.finish(DRESSED_STONE.shaded(0.85)).cuboid([-10.0, -2.03, TOP - 0.1], [10.0, -1.85, TOP + 0.01]);
    });
    works.stand_in(gravel.averaged(), |b| b.cuboid([-10.0, -2.0, -1.5], [10.0, 2.0, TOP]));
    vec![works.on_land("platform", 0.2)]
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

/// A glazed timber cabin on a brick locking room, looking towards +y, with its stairs at the +x end.
pub fn signal_box() -> Vec<Variant> {
    const FLOOR: f32 = 2.4;
    let mut works = Works::default();
    let boards = Fabric(Surface::Planks, CREAM.shaded(1.06));
    let joinery = Joinery { paint: WHITE, dressing: GREEN, homely: false };
    let cabin = Block { size: vec3(6.0, 3.6, 2.6), pitch: 0.65, walls: boards, roof: SLATES, joinery };
    // The base is a little larger than the cabin, so that it hides the cabin's footings.
    let base = Block { size: vec3(6.36, 3.96, FLOOR), walls: BRICKWORK, joinery: COMPANY, ..cabin };
    let light = |x| Opening::window(x, 0.9, [1.0, 0.8], [3, 2]);
    base.walls(&mut works, [&[light(-1.5), light(1.5)], &[Opening::door(0.0, [0.85, 1.9], GREEN)], &[], &[]]);
    works.painted(DRESSED_STONE.shaded(0.8), |b| {
        b.cuboid([-3.2, -2.0, FLOOR - 0.02], [3.2, 2.0, FLOOR + 0.06])
    });
    works.window_hours = Some(Hours::Dark);
    works.placed([0.0, 0.0, FLOOR], 0.0, |works| {
        let sash = |x| Opening::window(x, 0.9, [1.3, 1.35], [3, 2]);
        let stair_end = [sash(-0.9), Opening::door(0.75, [0.8, 2.0], GREEN)];
        let front = [-2.13, -0.71, 0.71, 2.13].map(sash);
        cabin.build(works, [&front, &[sash(-0.75), sash(0.9)], &[], &stair_end]);
        works.painted(GREEN, |b| {
            b.both_sides(|b| b.both_ends(|b| b.cuboid([2.87, 1.67, 0.0], [3.02, 1.82, 2.6])));
            b.cuboid([-1.0, 1.8, 0.3], [1.0, 1.84, 0.62]);
            b.finish(IRON).rod([-1.6, -1.1, 3.0], [-1.6, -1.1, 4.5], 0.07, 6);
            b.finish(GLASS).both_ends(|b| b.cuboid([2.99, -0.22, 2.85], [3.02, 0.22, 3.2]));
        });
    });
    works.painted(TIMBER.shaded(0.8), |b| {
        b.cuboid([3.18, -1.4, FLOOR - 0.05], [4.1, -0.2, FLOOR + 0.08]);
        for step in 1..12 {
            let (y, z) = (-0.2 + step as f32 * 0.21, FLOOR - step as f32 * 0.2);
            b.cuboid([3.25, y - 0.2, z], [4.05, y + 0.03, z + 0.04]);
        }
        for x in [3.25, 4.06] {
            b.finish(GREEN).beam([x, -0.25, FLOOR], [x, 2.9, -0.6], 0.05, 0.22);
        }
        b.finish(WHITE);
        for (y, top) in [(-1.35, FLOOR), (-0.25, FLOOR), (2.1, 0.16)] {
            b.beam([4.06, y, -1.0], [4.06, y, top + 1.0], 0.08, 0.08);
        }
        let rail = [
            [3.05, -1.35, FLOOR + 1.0],
            [4.06, -1.35, FLOOR + 1.0],
            [4.06, -0.25, FLOOR + 1.0],
            [4.06, 2.1, 1.16],
        ];
        b.tube(&rail, 0.035, 4);
    });
    vec![works.on_land("signal box", 0.2)]
}
