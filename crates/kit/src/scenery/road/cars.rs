//! A small round saloon, the van that is built on it, and a larger saloon with flush sides.

use glam::{Vec2, vec2};
use rayon::prelude::*;
use tidewater_scene::Model;

use super::{
    CHROME, FIRST_COLOUR, RUBBER, SECOND_COLOUR,
    bodywork::{Body, Design, Level, Livery},
    pressing::Pressing,
};
use crate::{
    modelling::{Builder, Finish},
    stock::decal::Skin,
};

const ROUND_TUB: Pressing = Pressing {
    rings: &[
        [0.24, -1.76, 1.74, 0.66],
        [0.45, -1.83, 1.8, 0.7],
        [0.74, -1.76, 1.78, 0.7],
        [0.92, -1.5, 1.64, 0.66],
        [1.0, -1.2, 1.15, 0.5],
        [1.02, -0.9, 0.7, 0.0],
    ],
    squareness: 3.0,
    offset: 0.0,
    finish: FIRST_COLOUR,
};

const FRONT_WING: Pressing = Pressing {
    rings: &[
        [0.25, 0.15, 1.76, 0.24],
        [0.5, 0.15, 1.8, 0.255],
        [0.73, 0.35, 1.76, 0.245],
        [0.84, 0.75, 1.6, 0.16],
        [0.86, 1.0, 1.4, 0.0],
    ],
    squareness: 3.2,
    offset: 0.52,
    finish: FIRST_COLOUR,
};

const BACK_WING: Pressing = Pressing {
    rings: &[
        [0.25, -1.78, -0.5, 0.24],
        [0.5, -1.76, -0.52, 0.255],
        [0.72, -1.58, -0.62, 0.24],
        [0.8, -1.35, -0.8, 0.15],
        [0.81, -1.2, -0.95, 0.0],
    ],
    ..FRONT_WING
};

const ROUND_ROOF: Pressing = Pressing {
    rings: &[
        [0.82, -1.5, 0.82, 0.675],
        [1.0, -1.38, 0.74, 0.665],
        [1.36, -1.05, 0.46, 0.585],
        [1.48, -0.8, 0.25, 0.45],
        [1.52, -0.45, -0.05, 0.0],
    ],
    squareness: 4.2,
    offset: 0.0,
    finish: FIRST_COLOUR,
};

const SMALL_SALOON: Design = Design {
    name: "small saloon",
    pressings: &[ROUND_TUB, ROUND_ROOF, FRONT_WING, BACK_WING],
    glazing: [1.02, 1.33],
    pillars: &[-0.33, -1.2],
    back_light: 0.66,
    doors: &[0.62, -0.33],
    seats: &[-0.36, -1.0],
    axles: [1.14, -1.04],
    wheel: [0.305, 0.735],
    grille: [0.36, 0.46, 0.66],
    headlamp: [0.52, 0.67],
    plates: [[1.88, 0.26], [-1.83, 0.56]],
    heavy: false,
    extras: |b, body, level| waist_line(b, body, level, [-1.2, 1.2], 0.9),
};

const VAN_BODY: Pressing = Pressing {
    rings: &[
        [0.27, -1.9, -0.3, 0.69],
        [0.9, -1.92, -0.3, 0.72],
        [1.5, -1.87, -0.3, 0.69],
        [1.68, -1.8, -0.34, 0.58],
        [1.73, -1.5, -0.6, 0.0],
    ],
    squareness: 9.0,
    offset: 0.0,
    finish: FIRST_COLOUR,
};

const VAN: Design = Design {
    name: "van",
    pressings: &[ROUND_TUB, ROUND_ROOF, FRONT_WING, BACK_WING, VAN_BODY],
    pillars: &[-0.28],
    doors: &[0.62, -0.28],
    seats: &[-0.24],
    plates: [[1.88, 0.26], [-1.925, 0.52]],
    extras: van_sides,
    ..SMALL_SALOON
};

const LARGE_SALOON: Design = Design {
    name: "large saloon",
    pressings: &[
        Pressing {
            rings: &[
                [0.24, -2.05, 2.0, 0.76],
                [0.45, -2.15, 2.1, 0.82],
                [0.76, -2.13, 2.08, 0.81],
                [0.9, -2.0, 1.95, 0.74],
                [0.955, -1.6, 1.45, 0.55],
                [0.97, -1.2, 0.9, 0.0],
            ],
            squareness: 6.0,
            offset: 0.0,
            finish: FIRST_COLOUR,
        },
        Pressing {
            rings: &[
                [0.86, -1.52, 1.0, 0.75],
                [0.98, -1.42, 0.9, 0.735],
                [1.36, -1.05, 0.52, 0.635],
                [1.45, -0.9, 0.38, 0.53],
                [1.485, -0.55, 0.05, 0.0],
            ],
            squareness: 5.0,
            offset: 0.0,
            finish: SECOND_COLOUR,
        },
        Pressing {
            rings: &[
                [0.66, -2.14, 2.08, 0.13],
                [0.8, -2.18, 2.08, 0.15],
                [0.9, -2.2, 2.0, 0.11],
                [0.93, -2.14, 1.7, 0.0],
            ],
            squareness: 6.0,
            offset: 0.655,
            finish: FIRST_COLOUR,
        },
    ],
    glazing: [0.99, 1.33],
    pillars: &[-0.2, -1.3],
    back_light: 0.78,
    doors: &[0.78, -0.2, -1.08],
    seats: &[-0.26, -1.04],
    axles: [1.34, -1.22],
    wheel: [0.32, 0.785],
    grille: [0.5, 0.48, 0.72],
    headlamp: [0.655, 0.78],
    plates: [[2.17, 0.26], [-2.16, 0.58]],
    heavy: false,
    extras: |b, body, level| waist_line(b, body, level, [-1.95, 1.9], 0.745),
};

const CREAM: [u8; 3] = [206, 198, 172];

/// Nine cars and vans.
pub fn cars() -> Vec<Model> {
    let types: [(Design, &[Livery]); 3] = [
        (
            SMALL_SALOON,
            &[
                ([92, 116, 98], CREAM, "KTW 418"),
                ([20, 20, 22], CREAM, "PYB 73"),
                ([146, 150, 150], CREAM, "572 DAF"),
                ([92, 30, 34], CREAM, "RUO 906"),
            ],
        ),
        (
            LARGE_SALOON,
            &[
                ([98, 130, 152], CREAM, "WDV 251"),
                (CREAM, [96, 36, 36], "834 HTA"),
                ([34, 52, 44], [34, 52, 44], "SOD 640"),
            ],
        ),
        (VAN, &[([44, 62, 92], CREAM, "MCV 387"), ([168, 152, 118], [70, 34, 26], "TRL 129")]),
    ];
    types.par_iter().flat_map_iter(|(design, liveries)| design.painted(liveries)).collect()
}

/// A bright strip along each side.
fn waist_line(b: &mut Builder, body: &Body, level: Level, [from, to]: [f32; 2], z: f32) {
    if level == Level::Near {
        let along = (0..=20).map(|step| body.side(vec2(from + (to - from) * step as f32 / 20.0, z), 0.0));
        let strip: Vec<_> = along.collect();
        b.finish(CHROME).both_sides(|b| b.tube(&strip, 0.009, 5));
    }
}

/// The tradesman's name, and the back doors with their windows.
fn van_sides(b: &mut Builder, body: &Body, level: Level) {
    if level != Level::Near {
        return;
    }
    for side in [1.0, -1.0] {
        let panel =
            |at: Vec2, lift| body.side(vec2(side * at.x - 1.1, at.y), lift) * glam::vec3(1.0, side, 1.0);
        Skin(&panel).write(b.finish(SECOND_COLOUR), "W HOCKING", [0.0, 1.3], 0.15, 0.004);
        Skin(&panel).write(b, "FAMILY BAKER", [0.0, 1.1], 0.085, 0.004);
    }
    let back = |at: Vec2, lift| body.end(-1.0, at, lift);
    b.both_sides(|b| {
        let window = crate::stock::decal::pane([0.1, 1.16], [0.44, 1.42], 0.05);
        Skin(&back).patch(b.finish(Finish::new([22, 26, 28], 0.06)), &window, 0.006);
        Skin(&back).frame(b.finish(RUBBER), &window, 0.016, 0.014);
        Skin(&back).seam(b, &crate::stock::decal::pane([0.0, 0.62], [0.52, 1.52], 0.03), 0.007);
    });
}
