//! The saloons: seats facing across tables, partitions, luggage racks, curtains and a few passengers.

use glam::{Vec2, Vec3};
use tidewater_land::noise::unit;

use super::{
    BAYS, END_DOOR, HALF_BAY, HALF_DOOR,
    shell::{CORNER, LEVELS, SKIRT, arch, half_width},
    sides::{HEAD, SILL},
};
use crate::{
    modelling::{Axis, Builder, Finish},
    stock::{
        layers::Layers,
        palette::{STEEL, WHITE},
        spaced,
    },
};

pub const VENEER: Finish = Finish::new([176, 126, 76], 0.4);
pub const CEILING: Finish = Finish::new([222, 216, 196], 0.7);
const LINOLEUM: Finish = Finish::new([96, 84, 72], 0.6);
const MOQUETTE: Finish = Finish::new([78, 102, 116], 0.95);
const TABLE: Finish = Finish::new([160, 148, 124], 0.3);
const CURTAIN: Finish = Finish::new([140, 112, 76], 0.95);
const SKIN: Finish = Finish::new([204, 158, 132], 0.6);
const COATS: [[u8; 3]; 5] = [[84, 78, 70], [104, 58, 56], [62, 70, 96], [132, 120, 98], [76, 100, 80]];
const HAIR: [[u8; 3]; 3] = [[60, 44, 34], [150, 146, 140], [128, 90, 52]];

const FLOOR: f32 = SKIRT + 0.1;
/// From the centre line to the edge of the aisle, and to the wall.
const AISLE: f32 = 0.27;
const WALL: f32 = 1.3;

pub fn build(layers: &mut Layers) {
    layers.shell.finish(LINOLEUM).cuboid([-CORNER, -WALL, FLOOR - 0.05], [CORNER, WALL, FLOOR]);
    layers.shell.finish(VENEER).both_ends(|b| {
        for x in [BAYS[0] - HALF_BAY, BAYS[3] + HALF_BAY, END_DOOR + HALF_DOOR + 0.06] {
            b.both_sides(|b| partition(b, x));
        }
        b.cuboid([CORNER - 0.02, -AISLE, FLOOR], [CORNER, AISLE, 3.2]);
    });
    let mut bay = Builder::new();
    bay.both_ends(|b| {
        seat(b);
        curtain(b);
    });
    bay.finish(TABLE).bevelled([-0.29, AISLE + 0.08, 2.0], [0.29, WALL + 0.04, 2.035], 0.01);
    bay.finish(STEEL).rod([0.0, AISLE + 0.2, FLOOR], [0.0, AISLE + 0.2, 2.0], 0.02, 5);
    for y in [0.95, 1.1] {
        bay.rod([-HALF_BAY, y, 3.16 - 0.3 * (y - 0.95)], [HALF_BAY, y, 3.16 - 0.3 * (y - 0.95)], 0.012, 4);
    }
    let bay = bay.build();
    let b = &mut layers.interior;
    for (number, x) in (0..).zip(BAYS.into_iter().flat_map(|x| [x, -x])) {
        b.at(Vec3::X * x, |b| {
            b.both_sides(|b| b.append(&bay));
            for (place, [way, side]) in (0..).zip([[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]) {
                if unit(number, place, 71) < 0.3 {
                    b.scaled([way, side, 1.0], |b| {
                        b.at([-0.62, 1.0, 1.76], |b| passenger(b, (number * 3 + place) as usize))
                    });
                }
            }
        });
    }
}

/// The half of a wall across the coach that lies on the left of the aisle.
fn partition(b: &mut Builder, x: f32) {
    let mut shape: Vec<Vec2> =
        LEVELS.iter().step_by(2).map(|&z| Vec2::new(half_width(z) - 0.02, z.max(FLOOR))).collect();
    shape.extend(arch(-0.03).into_iter().take(11).skip(2).step_by(2));
    shape.extend([[0.0, 3.15], [AISLE, 3.15], [AISLE, FLOOR]].map(Vec2::from));
    b.extrude(Axis::X, &shape, x - 0.015..x + 0.015, 0.0);
}

/// A seat for two at the front of a bay, facing its middle.
fn seat(b: &mut Builder) {
    let back = HALF_BAY - 0.005;
    let side = [
        [back, 1.52],
        [0.4, 1.56],
        [0.37, 1.7],
        [0.43, 1.77],
        [0.73, 1.73],
        [0.78, 2.0],
        [0.84, 2.28],
        [0.8, 2.38],
        [0.83, 2.48],
        [back, 2.5],
    ];
    b.finish(MOQUETTE).crease(60.0).extrude(Axis::Y, &side, AISLE + 0.03..WALL, 0.0);
    let end = [[back, FLOOR], [0.48, FLOOR], [0.44, 1.95], [0.72, 1.98], [0.76, 2.46], [back, 2.53]];
    b.finish(VENEER.shaded(0.75)).crease(40.0).extrude(Axis::Y, &end, AISLE..AISLE + 0.03, 0.0);
    for y in [0.56, 1.04] {
        let cloth = [[0.828, 2.26], [0.79, 2.38], [0.822, 2.49]]
            .map(|[x, z]| [[x, y + 0.15, z], [x, y - 0.15, z]].map(Vec3::from));
        b.finish(WHITE).sheet(&cloth);
    }
}

/// Drawn back to the edge of the window, and tied at its waist.
fn curtain(b: &mut Builder) {
    let section = |(z, width): (f32, f32)| -> Vec<Vec3> {
        let y = half_width(z) - 0.05;
        let folds = spaced(0.66, 0.66 - width, 5).zip([0.0, -0.02].into_iter().cycle());
        folds.map(|(x, fold)| Vec3::new(x, y + fold, z)).chain([Vec3::new(0.66, y - 0.05, z)]).collect()
    };
    b.finish(CURTAIN).loft(&[(SILL, 0.13), (SILL + 0.25, 0.09), (HEAD, 0.2)].map(section));
}

/// Seated facing +x, with the hips at the origin. `number` picks the clothes and the hair.
fn passenger(b: &mut Builder, number: usize) {
    b.crease(80.0).finish(Finish::new(COATS[number % COATS.len()], 0.9));
    b.scaled([0.6, 1.0, 1.0], |b| {
        b.lathe(Axis::Z, &[[0.19, 0.0], [0.21, 0.44], [0.16, 0.53], [0.0, 0.58]], 8)
    });
    b.both_sides(|b| {
        b.tube(&[[0.0, 0.19, 0.48], [0.1, 0.23, 0.28], [0.4, 0.1, 0.32]], 0.045, 5);
        b.tube(&[[0.0, 0.09, 0.06], [0.44, 0.1, 0.07], [0.46, 0.1, -0.44]], 0.07, 5);
    });
    b.at([0.02, 0.0, 0.55], |b| {
        b.finish(SKIN).lathe(
            Axis::Z,
            &[[0.045, 0.0], [0.05, 0.04], [0.08, 0.09], [0.085, 0.17], [0.0, 0.24]],
            8,
        );
        b.polygon(&[[0.082, 0.0, 0.165], [0.078, -0.018, 0.11], [0.106, 0.0, 0.115]]);
        b.polygon(&[[0.082, 0.0, 0.165], [0.106, 0.0, 0.115], [0.078, 0.018, 0.11]]);
        b.finish(SKIN.shaded(0.35)).both_sides(|b| {
            b.polygon(&[
                [0.082, 0.016, 0.148],
                [0.07, 0.048, 0.148],
                [0.07, 0.048, 0.162],
                [0.082, 0.016, 0.162],
            ]);
        });
        b.finish(Finish::new(HAIR[number % HAIR.len()], 0.7)).at([-0.022, 0.0, 0.0], |b| {
            b.lathe(Axis::Z, &[[0.065, 0.07], [0.096, 0.17], [0.07, 0.24], [0.0, 0.262]], 8);
        });
    });
}
