//! A cattle wagon: boarded low down, slatted and barred above, with a drop flap and two doors in each side.

use glam::Vec3;
use tidewater_land::noise::{Random, smoothstep, unit};

use super::timber::{BAUXITE, Roof, wall};
use crate::{
    modelling::{Axis, Builder, Finish, outline},
    scenery,
    stock::{
        Size, VehicleModel,
        decal::{Skin, right_side},
        hardware::{bolts, hinge},
        layers::{INTERIOR_FROM, Layers},
        materials::{self, PLANK},
        palette::{IRON, RUST, SOOT, WHITE, blotches},
        spaced,
        underframe::{self, FLOOR},
    },
};

const HALF_WIDTH: f32 = 1.24;
const PLANKS: std::ops::Range<i32> = 7..19;
const EAVES: f32 = PLANKS.end as f32 * PLANK;
/// The numbers of the first plank above the drop flap, and of the first left out for air.
const FLAP: i32 = 10;
const OPEN: i32 = 14;
const HALF_DOOR: f32 = 0.72;
const THICKNESS: f32 = 0.045;

const FRAMING: Finish = Finish { colour: [78, 54, 44], ..BAUXITE };
const LIMEWASH: Finish = Finish::new([190, 184, 166], 0.95);
const STRAW: Finish = Finish::new([178, 148, 84], 0.9);
const MUCK: Finish = Finish::new([74, 64, 42], 0.8);

pub fn cattle_wagon(size: Size) -> VehicleModel {
    let end = size.headstock();
    let roof = Roof { half_length: end, half_width: HALF_WIDTH, eaves: EAVES, rise: 0.34 };
    let mut layers = Layers::default();
    underframe::build(&mut layers, size);
    roof.cover(&mut layers.plating);
    roof.battens(&mut layers.fittings);
    layers
        .frame
        .finish(STRAW.under(MUCK, 0.5))
        .cuboid([0.01 - end, -1.22, FLOOR - 0.01], [end - 0.01, 1.22, FLOOR + 0.04]);

    let mut seed = 40;
    layers.shell.both_ways(|b| {
        seed += 5;
        for (part, [from, to]) in (0..).zip([[-end, -HALF_DOOR], [-HALF_DOOR, HALF_DOOR], [HALF_DOOR, end]]) {
            let y = if part == 1 { -HALF_WIDTH - 0.015 } else { -HALF_WIDTH };
            for plank in (PLANKS.start..OPEN).chain([PLANKS.end - 1]) {
                board(b, [from, to], y, plank, seed + part);
            }
        }
        wall(b, [end, -HALF_WIDTH], [end, HALF_WIDTH], PLANKS, seed + 3);
        b.finish(LIMEWASH).cuboid([end - THICKNESS, -1.2, FLOOR], [end - 0.005, 1.2, EAVES]);
        roof.gable(b, end);
    });
    let posts = [HALF_DOOR + 0.06, HALF_DOOR.midpoint(end), end - 0.05];
    layers.plating.finish(FRAMING).both_ways(|b| b.both_ends(|b| posts.into_iter().for_each(|x| post(b, x))));
    layers.fittings.both_ways(|b| {
        b.both_ends(|b| {
            bracing(b, posts);
            door(b);
        });
        b.finish(FRAMING).both_sides(|b| {
            b.cuboid([end, HALF_WIDTH - 0.1, FLOOR], [end + 0.014, HALF_WIDTH + 0.014, EAVES]);
            b.cuboid([end, 0.36, 0.93], [end + 0.014, 0.5, roof.height(0.5)]);
            b.cuboid([end, 0.42, 0.93], [end + 0.09, 0.44, roof.height(0.5) - 0.03]);
        });
        markings(b, end);
    });
    layers.tiny.both_ways(|b| {
        b.finish(FRAMING.under(RUST, 0.6)).both_ends(|b| fastenings(b, posts));
        b.both_sides(|b| {
            b.rivets([end + 0.014, 0.39, FLOOR + 0.08], [end + 0.014, 0.39, EAVES - 0.08], 12, Vec3::X, 0.016)
        });
    });
    bedding(&mut layers.tiny, end);
    cattle(&mut layers.interior);
    let body = layers.model("cattle wagon", &materials::PLANKS, 1.0, |at, _, finish| {
        let low = smoothstep(FLOOR + 0.75, FLOOR + 0.1, at.z) * smoothstep(FLOOR - 0.25, FLOOR, at.z);
        let lime = low * smoothstep(0.45, 0.8, blotches(at, [0.45, 0.45, 2.0], 41));
        roof.sooted(at, finish)
            .under(MUCK, 0.5 * low * blotches(at, [0.7; 3], 42))
            .under(LIMEWASH, 0.35 * lime)
    });
    underframe::vehicle(body, size, &[[1.0; 3], [1.15, 0.88, 0.72], [0.64, 1.32, 2.0]])
}

/// One plank of a side, limewashed within. The lowest stand apart to let the floor drain, and the highest for air.
fn board(b: &mut Builder, [from, to]: [f32; 2], y: f32, plank: i32, seed: u32) {
    let gap = match plank {
        7 | 8 => 0.04,
        11 | 12 => 0.055,
        _ => 0.0,
    };
    let (low, high) = (plank as f32 * PLANK, (plank + 1) as f32 * PLANK - gap);
    let section = |x: f32| {
        [[y, low], [y, high], [y + THICKNESS, high], [y + THICKNESS, low]].map(|[y, z]| Vec3::new(x, y, z))
    };
    b.finish(BAUXITE.shaded(0.78 + 0.26 * unit(plank, 0, seed)));
    b.loft(&spaced(from, to, 2 + ((to - from) / 0.5) as usize).map(section).collect::<Vec<_>>());
    let inside = [[to, low], [from, low], [from, high], [to, high]];
    b.finish(LIMEWASH).quad(inside.map(|[x, z]| [x, y + THICKNESS + 0.003, z]), [2, 1]);
}

/// An upright of T section, with the bracket that holds it to the solebar.
fn post(b: &mut Builder, x: f32) {
    let y = -HALF_WIDTH;
    b.cuboid([x - 0.055, y - 0.014, FLOOR - 0.06], [x + 0.055, y + 0.06, EAVES]);
    b.cuboid([x - 0.009, y - 0.07, FLOOR - 0.06], [x + 0.009, y, EAVES - 0.03]);
    b.beam([x, y + 0.02, FLOOR - 0.03], [x, -underframe::SOLEBAR, 0.98], 0.03, 0.06);
}

/// Diagonal straps, the bars across the opening, and the notches that hold a movable partition.
fn bracing(b: &mut Builder, [near, middle, far]: [f32; 3]) {
    let (y, top) = (-HALF_WIDTH - 0.008, OPEN as f32 * PLANK);
    b.finish(FRAMING);
    for foot in [near, far] {
        b.beam([foot, y, FLOOR + 0.04], [middle, y, top - 0.06], 0.022, 0.07);
    }
    b.cuboid([0.0, y - 0.016, FLOOR - 0.06], [far + 0.05, y + 0.02, FLOOR + 0.02]);
    b.bevelled([near, y - 0.012, top], [far, y + 0.065, top + 0.03], 0.006);
    b.finish(IRON.under(RUST, 0.6));
    for z in [top + 0.24, top + 0.46] {
        b.rod([0.0, y + 0.03, z], [far, y + 0.03, z], 0.014, 6);
    }
    for x in spaced(middle + 0.2, far - 0.25, 3) {
        b.cuboid([x - 0.035, y - 0.012, top - 0.14], [x + 0.035, y, top - 0.02]);
    }
}

/// One of the two doors, with its half of the flap that falls to make a ramp.
fn door(b: &mut Builder) {
    let (y, flap, top) = (-HALF_WIDTH - 0.015, FLAP as f32 * PLANK, OPEN as f32 * PLANK);
    let face = right_side(-y + 0.012);
    b.finish(FRAMING);
    for x in [0.008, HALF_DOOR - 0.075] {
        b.bevelled([x, y - 0.014, flap + 0.008], [x + 0.065, y + 0.05, top + 0.03], 0.005);
    }
    b.beam([0.05, y - 0.004, flap + 0.06], [HALF_DOOR - 0.05, y - 0.004, top - 0.05], 0.016, 0.05);
    b.cuboid([0.0, y - 0.016, flap - 0.05], [HALF_DOOR, y + 0.05, flap - 0.006]);
    b.finish(IRON.under(RUST, 0.25));
    for z in [flap + 0.08, top - 0.08] {
        hinge(b, Skin(&face), [HALF_DOOR, z], -0.55);
    }
    for x in [0.2, 0.58] {
        b.cuboid([x - 0.028, y - 0.018, FLOOR], [x + 0.028, y, flap - 0.05]);
        b.rod([x - 0.06, y - 0.02, FLOOR + 0.01], [x + 0.06, y - 0.02, FLOOR + 0.01], 0.026, 6);
    }
    b.cuboid([HALF_DOOR - 0.14, y - 0.04, flap - 0.13], [HALF_DOOR + 0.05, y, flap - 0.09]);
    b.cuboid([0.0, y - 0.035, flap + 0.3], [0.16, y, flap + 0.335]);
    let spring = [[0.4, -1.0, 1.05], [0.4, -1.22, 0.98], [0.4, -1.31, 0.82], [0.4, -1.3, 0.68]];
    b.finish(IRON).sweep(&outline::rectangle([-0.035, -0.008], [0.035, 0.008]), &spring);
}

fn fastenings(b: &mut Builder, posts: [f32; 3]) {
    let (y, middle) = (-HALF_WIDTH - 0.014, |plank: i32| (plank as f32 + 0.4) * PLANK);
    for x in posts {
        for x in [x - 0.033, x + 0.033] {
            b.rivets([x, y, middle(PLANKS.start)], [x, y, middle(OPEN - 1)], 7, Vec3::NEG_Y, 0.014);
        }
    }
    for x in [0.2, 0.58] {
        bolts(
            b,
            [x, y - 0.019, middle(PLANKS.start)],
            [x, y - 0.019, middle(FLAP - 1)],
            3,
            Vec3::NEG_Y,
            0.014,
        );
    }
}

/// Four beasts of the scenery's herd, standing aslant and head to tail, in the detail that suits a glimpse.
fn cattle(b: &mut Builder) {
    let Some(herd) = scenery::item("cow") else { return };
    for (variant, x, heading) in [(1, -1.95, -66.0), (0, -0.6, 112.0), (1, 0.62, -64.0), (5, 1.85, 126.0)] {
        let back = Vec3::new(-0.3, 0.0, 0.0);
        let parts = herd.variants.get(variant).into_iter().flat_map(|cow| &cow.parts);
        for part in parts.filter(|part| part.pixels_per_metre.contains(&INTERIOR_FROM)) {
            b.at([x, 0.0, FLOOR + 0.04], |b| {
                b.turned(Axis::Z, heading, |b| b.at(back, |b| b.append(&part.mesh)))
            });
        }
    }
}

/// Straw that has worked out between the lowest planks.
fn bedding(b: &mut Builder, end: f32) {
    let mut random = Random::new(12);
    for _ in 0..90 {
        let side = if random.unit() < 0.5 { -1.0 } else { 1.0 };
        let root = Vec3::new(
            random.between(0.2 - end, end - 0.2),
            side * (HALF_WIDTH - 0.03),
            FLOOR + PLANK - 0.025,
        );
        let reach = Vec3::new(
            random.between(-0.1, 0.1),
            side * random.between(0.05, 0.11),
            random.between(-0.06, 0.02),
        );
        b.finish(STRAW.shaded(random.between(0.8, 1.15))).rod(root, root + reach, 0.004, 3);
    }
}

fn markings(b: &mut Builder, end: f32) {
    let side = right_side(HALF_WIDTH + 0.022);
    let (skin, x) = (Skin(&side), 0.56 - end);
    b.finish(SOOT).cuboid([x - 0.33, -HALF_WIDTH - 0.024, 1.53], [x + 0.33, -HALF_WIDTH, 1.82]);
    skin.write(b.finish(WHITE), "8T", [x - 0.2, 1.745], 0.09, 0.006);
    skin.write(b, "B893455", [x, 1.6], 0.1, 0.006);
    skin.write(b, "XP", [end - 0.62, 1.6], 0.11, -0.016);
}
