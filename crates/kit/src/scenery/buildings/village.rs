//! Cottages and a barn.

use glam::vec3;
use tidewater_land::noise::unit;

use super::{
    BRICKWORK, GREEN, HOME, HOMELY, IRON, RUST, SLATES, TARRED, TILES, TIMBER,
    block::Block,
    goods::barrel,
    interior::Purpose::{Bedroom, Kitchen, Parlour, Passage, Store},
    ironmongery::wheel,
    lighting::wall_lantern,
    opening::{Filling, Joinery, Opening},
    works::{Fabric, Works, ledge},
};
use crate::{
    lamps::Hours,
    modelling::{Axis, Finish},
    scenery::{Variant, surfaces::Surface},
};

const LIMESTONE: Fabric = Fabric(Surface::Rubble, Finish::new([174, 163, 142], 0.92));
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
    house.storey(&mut works, [0.12, 2.4], &[-0.9, 0.9], &[&[Kitchen], &[Passage], &[Parlour]]);
    house.storey(&mut works, [2.6, 4.8], &[-1.0, 1.0], &[&[Bedroom], &[Passage, Passage], &[Bedroom]]);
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
        scullery.room(works, Kitchen);
    });
    water_butt(&mut works, [4.5, 3.22]);
    window_box(&mut works, [-2.9, 2.8, 0.78], GREEN);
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
        house.storey(works, [0.11, 2.2], &[0.5], &[&[Parlour], &[Kitchen]]);
        house.storey(works, [2.35, 4.28], &[0.0], &[&[Bedroom], &[Bedroom]]);
        for x in [-2.5, 2.3] {
            window_box(works, [x, 2.6, 0.78], blue);
        }
        house.chimney(works, -3.78, walls, 1);
        house.chimney(works, 3.78, BRICKWORK, 2);
    });
    let store = Block { size: vec3(3.8, 4.4, 2.5), roof: TILES, ..house };
    works.placed([4.25, -0.3, 0.0], 0.0, |works| {
        store.build(works, [&[Opening::door(0.2, [1.5, 1.9], TARRED)], &[], &[], &[lower(0.0)]]);
        store.room(works, Store);
    });
    water_butt(&mut works, [2.2, 3.02]);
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
    house.build(&mut works, [&front, &[upper(-1.5)], &back, &[upper(1.5)]]);
    house.storey(&mut works, [0.11, 2.55], &[0.0], &[&[Parlour, Kitchen][..]; 2]);
    house.storey(&mut works, [2.75, 5.1], &[0.0], &[&[Bedroom, Bedroom][..]; 2]);
    window_box(&mut works, [1.8, 3.1, 0.78], GREEN);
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

/// A cask that stands under a downpipe.
fn water_butt(works: &mut Works, [x, y]: [f32; 2]) {
    let butt = [[0.28, -0.4], [0.36, 0.5], [0.3, 1.0], [0.0, 1.02]];
    works.fine(TARRED.shaded(1.2), |b| {
        b.at([x, y, 0.0], |b| {
            b.crease(50.0).lathe(Axis::Z, &butt, 9);
            for hoop in [[[0.342, 0.22], [0.347, 0.27]], [[0.337, 0.75], [0.331, 0.8]]] {
                b.finish(RUST).lathe(Axis::Z, &hoop, 9);
            }
        });
    });
}

/// Geraniums in a trough, whose top is at a point of a wall that faces +y.
fn window_box(works: &mut Works, at: [f32; 3], paint: Finish) {
    works.fine(paint, |b| {
        b.at(at, |b| {
            ledge(b, [-0.48, 0.0, -0.17], [0.48, 0.24, 0.0]);
            for sprig in 0..34 {
                let chance = |which| unit(sprig, (at[0] * 9.0) as i32, which);
                let is_flower = sprig % 3 == 0;
                let (colour, size, z) =
                    if is_flower { ([196, 52, 48], 0.035, 0.16) } else { ([66, 98, 46], 0.075, 0.02) };
                let middle = vec3(0.9 * chance(1) - 0.45, 0.1 + 0.16 * chance(2), z + 0.13 * chance(3));
                let corner = |turn: f32| {
                    let (sin, cos) = (turn + 6.0 * chance(4)).sin_cos();
                    middle + vec3(-cos, -0.6 * sin, sin) * size
                };
                b.finish(Finish::new(colour, 0.8).shaded(0.8 + 0.4 * chance(5)))
                    .polygon(&[0.0, 1.5, 3.1, 4.6].map(corner));
            }
        });
    });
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
    works.fine(TIMBER.shaded(0.8), |b| {
        b.both_sides(|b| {
            // The great doors' ledges and braces, and the irons that tie the walls together.
            b.at([-2.5, 3.49, 0.0], |b| {
                b.both_ends(|b| {
                    for z in [0.5, 1.9, 3.3] {
                        b.beam([0.04, 0.0, z], [1.78, 0.0, z], 0.05, 0.18);
                    }
                    for z in [0.55, 1.95] {
                        b.beam([1.7, 0.0, z], [0.12, 0.0, z + 1.3], 0.04, 0.15);
                    }
                    b.finish(IRON.under(RUST, 0.5));
                    for lean in [-0.25, 0.25] {
                        b.beam([4.6 - lean, 0.12, 3.25], [4.6 + lean, 0.12, 3.85], 0.03, 0.06);
                    }
                });
            });
        });
        b.at([1.9, 3.78, 0.66], |b| b.turned(Axis::X, 12.0, |b| b.turned(Axis::Z, 90.0, |b| wheel(b, 0.68))));
        b.at([4.6, 4.05, 0.0], |b| barrel(b, TARRED.shaded(1.4)));
    });
    vec![works.on_land("barn", 0.3)]
}
