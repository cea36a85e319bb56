//! Cottages, a barn and a parish church.

use glam::{Vec3, vec3};

use super::{
    BRICK, DRESSED_STONE, GREEN, IRON, SLATE, TARRED, TILE, TIMBER, WHITE,
    block::Block,
    lighting::wall_lantern,
    opening::{Filling, Joinery, Opening},
    works::{Fabric, Works},
};
use crate::{
    lamps::Hours,
    modelling::{Axis, Finish},
    scenery::{Variant, surfaces::Surface},
};

const LIMESTONE: Fabric = Fabric(Surface::Rubble, Finish::new([174, 163, 142], 0.92));
const BRICKWORK: Fabric = Fabric(Surface::Brick, BRICK);
const SLATES: Fabric = Fabric(Surface::Slate, SLATE);
const TILES: Fabric = Fabric(Surface::Slate, TILE);
const HOMELY: Joinery = Joinery { paint: WHITE, dressing: DRESSED_STONE, homely: true };
const HOME: Hours = Hours::Waking(0.6);
const PORCH: Hours = Hours::Waking(0.55);

/// Three dwellings, with their front doors towards +y.
pub fn cottages() -> Vec<Variant> {
    vec![stone_cottage(), limewashed_cottage(), brick_pair()]
}

fn stone_cottage() -> Variant {
    let mut works = Works::occupied(HOME);
    let house =
        Block { size: vec3(9.4, 5.6, 4.9), pitch: 0.85, walls: LIMESTONE, roof: SLATES, joinery: HOMELY };
    let lower = |x| Opening::window(x, 0.9, [1.05, 1.3], [3, 4]);
    let upper = |x| Opening::window(x, 3.25, [1.05, 1.1], [3, 3]);
    let front = [lower(-2.9), lower(2.9), upper(-2.9), upper(0.0), upper(2.9)];
    house.build(&mut works, [&front, &[upper(1.2)], &[lower(2.4), upper(2.4)], &[]]);
    for x in [-4.38, 4.38] {
        house.chimney(&mut works, x, LIMESTONE, 2);
    }
    let porch = Block { size: vec3(1.4, 1.9, 2.35), ..house };
    works.placed([0.0, 3.45, 0.0], 90.0, |works| {
        porch.build(works, [&[], &[], &[], &[Opening::door(0.0, [0.9, 1.95], GREEN)]]);
    });
    let scullery = Block { size: vec3(3.4, 3.8, 2.5), ..house };
    works.placed([2.0, -4.4, 0.0], -90.0, |works| {
        scullery.build(works, [&[], &[], &[Opening::door(0.3, [0.85, 1.9], GREEN)], &[lower(0.0)]]);
    });
    wall_lantern(&mut works, [1.55, 2.8, 2.4], 130.0, PORCH);
    works.on_land("stone cottage", 0.22)
}

fn limewashed_cottage() -> Variant {
    let mut works = Works::occupied(HOME);
    let walls = Fabric(Surface::Render, Finish::new([226, 221, 206], 0.9));
    let blue = Finish::new([58, 84, 108], 0.5);
    let joinery = Joinery { paint: blue, dressing: walls.1.shaded(0.82), homely: true };
    let house = Block { size: vec3(8.2, 5.2, 4.3), pitch: 0.95, walls, roof: SLATES, joinery };
    let lower = |x| Opening::window(x, 0.9, [1.0, 1.1], [2, 3]);
    let upper = |x| Opening::window(x, 2.95, [1.0, 0.85], [2, 2]);
    works.placed([-1.7, 0.0, 0.0], 0.0, |works| {
        let front =
            [lower(-2.5), Opening::door(-0.3, [0.9, 1.88], blue), lower(2.3), upper(-2.5), upper(2.3)];
        house.build(works, [&front, &[lower(0.8)], &[lower(-2.0), lower(1.6), upper(1.6)], &[]]);
        house.chimney(works, -3.78, walls, 1);
        house.chimney(works, 3.78, BRICKWORK, 2);
    });
    let store = Block { size: vec3(3.8, 4.4, 2.5), roof: TILES, ..house };
    works.placed([4.25, -0.3, 0.0], 0.0, |works| {
        store.build(works, [&[Opening::door(0.2, [1.5, 1.9], TARRED)], &[], &[], &[lower(0.0)]]);
    });
    wall_lantern(&mut works, [-1.1, 2.6, 2.4], 130.0, PORCH);
    works.on_land("limewashed cottage", 0.22)
}

fn brick_pair() -> Variant {
    let mut works = Works::occupied(HOME);
    let house =
        Block { size: vec3(11.0, 6.2, 5.2), pitch: 0.8, walls: BRICKWORK, roof: TILES, joinery: HOMELY };
    let lower = |x| Opening::window(x, 0.9, [1.0, 1.4], [2, 2]);
    let upper = |x| Opening::window(x, 3.35, [1.0, 1.25], [2, 2]);
    let doors = [(-4.2, Finish::new([104, 42, 36], 0.45)), (4.2, GREEN)];
    let mut front = doors.map(|(x, finish)| Opening::door(x, [1.0, 2.18], finish)).to_vec();
    front.extend([lower(-1.8), lower(1.8), upper(-4.2), upper(-1.8), upper(1.8), upper(4.2)]);
    let back = [lower(-4.0), lower(4.0), upper(-4.0), upper(4.0)];
    house.build(&mut works, [&front, &[upper(0.0)], &back, &[upper(0.0)]]);
    house.chimney(&mut works, 0.0, BRICKWORK, 4);
    let wash_house = Block { size: vec3(3.0, 4.6, 2.6), ..house };
    works.placed([0.0, -4.5, 0.0], -90.0, |works| {
        let door = [Opening::door(0.0, [0.85, 1.95], TIMBER)];
        wash_house.build(works, [&door, &[], &door, &[]]);
        wash_house.chimney(works, 1.18, BRICKWORK, 1);
    });
    wall_lantern(&mut works, [3.1, 3.1, 2.6], 130.0, PORCH);
    works.on_land("brick cottages", 0.22)
}

/// A stone threshing barn with a boarded cart shed on its end.
pub fn barn() -> Vec<Variant> {
    let mut works = Works::default();
    let joinery = Joinery { paint: TARRED, dressing: TIMBER.shaded(0.8), homely: false };
    let barn = Block { size: vec3(15.0, 7.2, 4.4), pitch: 0.95, walls: LIMESTONE, roof: TILES, joinery };
    let slit = |x| Opening::new(x, 1.7, [0.2, 1.1], Filling::Louvres);
    let side = [slit(-5.6), slit(-3.6), Opening::door(0.0, [3.6, 3.58], TIMBER), slit(3.6), slit(5.6)];
    let hatch = Opening::new(0.0, 2.7, [1.2, 1.3], Filling::Boards(TIMBER));
    works.placed([-2.5, 0.0, 0.0], 0.0, |works| barn.build(works, [&side, &[hatch], &side, &[]]));
    let boards = Fabric(Surface::Planks, TARRED.shaded(1.25));
    let shed = Block { size: vec3(5.4, 5.6, 2.7), pitch: 0.7, walls: boards, ..barn };
    works.placed([7.65, -0.5, 0.0], 0.0, |works| {
        shed.build(works, [&[Opening::door(0.0, [2.8, 2.15], TIMBER)], &[], &[], &[]]);
    });
    vec![works.on_land("barn", 0.3)]
}

/// A nave and chancel, with a battlemented tower at the -x end and a porch towards -y.
pub fn church() -> Vec<Variant> {
    let mut works = Works::occupied(Hours::Waking(1.0));
    let walls = Fabric(Surface::Rubble, Finish::new([162, 156, 142], 0.92));
    let joinery = Joinery { paint: DRESSED_STONE.shaded(0.85), dressing: DRESSED_STONE, homely: false };
    let nave = Block { size: vec3(13.0, 7.4, 5.4), pitch: 1.1, walls, roof: SLATES, joinery };
    let lancet = |x| Opening::window(x, 1.9, [1.1, 2.5], [2, 1]).pointed();
    nave.build(
        &mut works,
        [&[lancet(-4.2), lancet(0.0), lancet(4.2)], &[], &[lancet(-4.2), lancet(0.0)], &[]],
    );
    works.solid(walls, |b| {
        let buttress = [[3.6, -1.6], [4.5, -1.6], [4.5, 1.6], [4.15, 2.1], [4.15, 3.4], [3.6, 4.3]];
        for x in [-6.2, -2.1, 2.1, 6.2] {
            b.both_sides(|b| b.extrude(Axis::X, &buttress, x - 0.28..x + 0.28, 0.0));
        }
    });
    works.placed([9.4, 0.0, 0.0], 0.0, |works| {
        let side = [Opening::window(0.0, 1.7, [0.9, 1.9], [2, 1]).pointed()];
        let east = [Opening::window(0.0, 1.5, [2.0, 2.7], [3, 2]).pointed()];
        Block { size: vec3(6.0, 5.4, 4.3), ..nave }.build(works, [&side, &[], &side, &east]);
    });
    works.placed([-4.15, -4.9, 0.0], -90.0, |works| {
        let door = [Opening::door(0.0, [1.4, 2.3], TARRED).pointed()];
        Block { size: vec3(2.6, 2.9, 2.6), ..nave }.build(works, [&[], &[], &[], &door]);
    });
    works.placed([-4.15, -6.2, 0.0], 180.0, |works| wall_lantern(works, [0.0, 0.0, 3.1], 300.0, Hours::Dark));
    works.window_hours = None;
    works.placed([-8.9, 0.0, 0.0], 0.0, |works| tower(works, &Block { size: vec3(5.0, 5.0, 15.0), ..nave }));
    vec![works.on_land("church", 0.35)]
}

fn tower(works: &mut Works, tower: &Block) {
    let (half, top) = (tower.size.x / 2.0, tower.size.z);
    let belfry = Opening::new(0.0, 11.2, [1.2, 2.2], Filling::Louvres).pointed();
    let west = [belfry, Opening::window(0.0, 2.6, [1.2, 2.6], [2, 1]).pointed()];
    tower.walls(works, [&[belfry], &west, &[belfry], &[belfry]]);
    let lead = Fabric(Surface::Plain, Finish::new([104, 108, 112], 0.6));
    works.landmark(lead, |b| {
        b.turned(Axis::Z, 45.0, |b| b.lathe(Axis::Z, &[[3.5, top - 0.2], [0.0, top + 0.7]], 4))
    });
    for side in 0..4 {
        works.placed(Vec3::ZERO, side as f32 * 90.0, |works| {
            works.solid(tower.walls, |b| {
                b.cuboid([-half, half - 0.4, top], [half - 0.4, half, top + 0.35]);
                for x in [-half, -1.06, 0.38] {
                    b.cuboid([x, half - 0.4, top + 0.35], [x + 0.68, half, top + 0.95]);
                }
                b.cuboid([half - 0.68, half - 0.4, top + 0.35], [half - 0.4, half, top + 0.95]);
                let buttress = [[3.2, -1.6], [4.5, -1.6], [4.5, 3.6], [4.05, 4.4], [4.05, 8.4], [3.2, 9.8]];
                b.turned(Axis::Z, 45.0, |b| b.extrude(Axis::X, &buttress, -0.3..0.3, 0.0));
            });
            works.painted(DRESSED_STONE, |b| {
                for z in [5.8, 10.4, 14.5] {
                    b.cuboid([-half - 0.08, half, z], [half, half + 0.08, z + 0.16]);
                }
            });
        });
    }
    works.fitting(IRON, |b| {
        b.rod([0.0, 0.0, top], [0.0, 0.0, top + 3.4], 0.03, 5);
        b.finish(Finish::new([190, 150, 70], 0.4).metal());
        let vane =
            [[-0.5, 3.0], [-0.2, 3.1], [0.5, 3.15], [-0.2, 3.2], [-0.5, 3.3]].map(|[x, z]| [x, z + top]);
        b.extrude(Axis::Y, &vane, -0.01..0.01, 0.0);
    });
}
