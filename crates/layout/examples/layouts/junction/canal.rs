//! A canal from a wharf, down through a lock into the mere.

use glam::{DVec2, dvec2};
use tidewater_land::{Area, noise};

use crate::{
    landform::step,
    plan::{Plan, along, rectangle},
};

/// The canal's height over the river, and that of its banks.
const LEVEL: f64 = 2.2;
const BANK: f64 = LEVEL + 0.5;

/// The northing of its middle, and the eastings of its end and of the gates. The river's outline follows
/// the bottom gate.
const MIDDLE: f64 = 276.0;
const END: f64 = 33.0;
const TOP_GATE: f64 = 106.0;
const BOTTOM_GATE: f64 = 130.0;

/// From the middle of the chamber to its walls.
const HALF_WIDTH: f64 = 2.3;

/// The lock keeper's cottage, east and north of the canal's middle.
const LODGE: [f64; 2] = [126.0, -13.0];

fn at(east: f64, north: f64) -> DVec2 {
    dvec2(east, MIDDLE + north)
}

/// Metres from the level ground: the towpaths, the wharf's yard and the lock keeper's garden.
fn terrace(point: DVec2) -> f64 {
    let towpaths = Area::Path { points: vec![at(END, 0.0), at(BOTTOM_GATE - 8.0, 0.0)], width: 18.0 };
    towpaths.distance(point).min(yard().distance(point)).min(point.distance(at(LODGE[0], LODGE[1])) - 9.0)
}

fn yard() -> Area {
    rectangle(at(END, -26.0).into(), at(END + 40.0, -8.5).into())
}

/// The ground with a terrace for the canal, and a cut from the lock to the river.
pub fn dig(point: DVec2, height: f64) -> f64 {
    let top = BANK - 0.08;
    let terraced = top + (height - top) * step(0.0, if height < top { 9.0 } else { 26.0 }, terrace(point));
    let tail = [at(BOTTOM_GATE + 3.0, 0.0), at(BOTTOM_GATE + 16.0, 2.0), at(BOTTOM_GATE + 36.0, 22.0)];
    let from_tail = Area::Path { points: tail.into(), width: 6.0 }.distance(point).max(0.0);
    terraced.min(0.6 * from_tail - 1.4)
}

/// Builds and plants it all.
pub fn build(plan: &mut Plan) {
    let gate = |east: f64| [at(east, -HALF_WIDTH), at(east - 0.7, 0.0), at(east, HALF_WIDTH)];
    let throat = TOP_GATE - 3.0;
    let side = |sign: f64| {
        [(throat, HALF_WIDTH), (throat - 0.1, 4.2), (throat - 9.0, 5.5), (END, 5.5)]
            .map(|(east, north)| at(east, sign * north))
    };
    let pound = Vec::from_iter(side(-1.0).into_iter().rev().chain(gate(TOP_GATE)).chain(side(1.0)));
    let chamber = Vec::from_iter(gate(BOTTOM_GATE).into_iter().chain(gate(TOP_GATE).into_iter().rev()));
    plan.water("canal", "canal", LEVEL, &pound, "depth = 1.4");
    let lock = format!("depth = 1.4\nwalled = true\ntravel = {LEVEL}\nspeed = 0.04\nposition = 0.6");
    plan.water("lock", "canal", 0.0, &chamber, &lock);
    for turn in 0..12 {
        plan.order(f64::from(turn) * 90.0, "lock", ["open", "close"][turn as usize % 2]);
    }
    plan.fell(|point| terrace(point) < 8.0 || point.distance(at(BOTTOM_GATE + 20.0, 8.0)) < 22.0);

    for (middle, _) in along(&[at(throat, 0.0), at(throat + 30.0, 0.0)], 10.0) {
        for (side, facing) in [(-1.0, 90.0), (1.0, 270.0)] {
            plan.object("lock-wall", middle + DVec2::Y * side * HALF_WIDTH, Some(BANK), facing, 1.0);
        }
    }
    for east in [TOP_GATE, BOTTOM_GATE] {
        plan.object("lock-gate", at(east, 0.0), Some(BANK), 270.0, 1.0);
    }
    for (middle, _) in along(&[at(END, -4.0), at(END + 40.0, -4.0)], 10.0) {
        plan.object("lock-wall", middle, Some(BANK), 90.0, 1.0);
    }
    plan.float("narrowboat", at(117.8, 0.9), 270.0);
    plan.float("narrowboat", at(END + 22.0, -2.2), 90.0);

    plan.patch("gravel", &yard(), "");
    for (from, to) in [(at(throat, -5.7), at(throat + 30.0, 5.7)), (at(END, -9.0), at(END + 40.0, -4.0))] {
        plan.patch("gravel", &rectangle(from.into(), to.into()), "");
    }
    let towpath = vec![
        at(END + 38.0, -8.5),
        at(throat - 8.0, -8.5),
        at(throat + 2.0, -6.5),
        at(BOTTOM_GATE - 6.0, -6.5),
    ];
    plan.patch("earth", &Area::Path { points: towpath, width: 1.8 }, "");
    for (model, east, north, facing) in [
        ("warehouse", END + 18.0, -19.0, 90.0),
        ("crane", END + 33.0, -8.0, 70.0),
        ("cargo", END + 8.0, -9.0, 20.0),
        ("cottage", LODGE[0], LODGE[1], 90.0),
        ("lamp", 112.0, 6.2, 0.0),
    ] {
        plan.object(model, at(east, north), Some(BANK), facing, 3.0);
    }
    for (east, north, scale) in [(94.0, 12.0, 0.85), (58.0, 11.0, 1.0), (152.0, -14.0, 0.9)] {
        plan.copy("willow", at(east, north), east * 40.0, scale);
    }
    for (bank, _) in along(&[at(END, 5.3), at(throat - 9.0, 5.3)], 1.1) {
        if noise::gradient(bank / 12.0, 14) > -0.1 {
            plan.scatter("reeds", bank, [0.5, 0.9]);
        }
    }
}
