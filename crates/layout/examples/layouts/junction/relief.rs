//! The shape of the land: hills, and a river that winds between them under both sides of the northern loop.

use glam::{DVec3, dvec2};
use tidewater_land::{Area, HeightField, downs, noise::fractal};

use crate::{
    landform::{hills, near_the_line, step},
    plan::{rectangle, smooth},
};

/// The height of the rails at the station and the depot.
pub const STATION_RAILS: f64 = 11.0;

/// The middle of the river, whose surface is at a height of 0.
#[rustfmt::skip]
pub const RIVER: [[f64; 2]; 13] = [
    [660.0, 440.0], [560.0, 380.0], [430.0, 400.0], [290.0, 365.0], [180.0, 315.0], [60.0, 335.0], [-70.0, 285.0],
    [-125.0, 205.0], [-185.0, 110.0], [-320.0, 75.0], [-440.0, 150.0], [-550.0, 140.0], [-655.0, 100.0],
];

/// East, north, radius and height.
const HILLS: [[f64; 4]; 9] = [
    [560.0, 640.0, 210.0, 75.0],
    [540.0, 130.0, 170.0, 62.0],
    [-600.0, 520.0, 180.0, 66.0],
    [-620.0, -190.0, 170.0, 48.0],
    [20.0, -160.0, 120.0, 20.0],
    [640.0, -480.0, 200.0, 50.0],
    [60.0, 720.0, 220.0, 50.0],
    [-420.0, -680.0, 200.0, 30.0],
    [210.0, 130.0, 110.0, 14.0],
];

/// The spur that the line tunnels through. Its faces are steep, so that the cuttings up to them are short.
const SPUR: [[f64; 2]; 3] = [[-215.0, 680.0], [-140.0, 535.0], [-105.0, 490.0]];

/// Heights that suit the line through `route`, except where it is meant to need a bridge or a tunnel.
pub fn shape(size: f64, route: &[DVec3]) -> HeightField {
    let (river, spur) =
        (Area::Path { points: smooth(&RIVER), width: 0.0 }, Area::Path { points: smooth(&SPUR), width: 0.0 });
    let yard = rectangle([-230.0, -450.0], [200.0, -390.0]);
    let depot = Area::Path { points: vec![dvec2(-30.0, -380.0), dvec2(45.0, -305.0)], width: 80.0 };
    HeightField::from_fn(size, 4.0, |at| {
        let wave = |metres: f64, octaves, seed| f64::from(fractal(at / metres, octaves, seed));
        let rolling = 15.0 + 16.0 * f64::from(downs(at / 460.0, 31)) + hills(&HILLS, at);
        let from_spur = spur.distance(at) + 10.0 * wave(70.0, 2, 6);
        let upland = near_the_line(at, rolling.max(7.0), route)
            + 15.0 * step(132.0, 76.0, from_spur)
            + 22.0 * step(105.0, 0.0, from_spur);

        // It widens to a mere below the viaduct, and dwindles into the woods at each end.
        let half_width = (13.0 + 26.0 * step(190.0, 0.0, at.distance(dvec2(70.0, 325.0))))
            * step(690.0, 480.0, at.x.abs());
        let from_water =
            river.distance(at) - half_width + 5.0 * wave(45.0, 2, 7) + 14.0 * step(600.0, 680.0, at.x.abs());
        let floor = 3.8 * step(-7.0, 7.0, from_water) - 1.6 + 0.035 * from_water.max(0.0);
        let valley = floor + (upland - floor) * step(22.0, 125.0, from_water + 18.0 * wave(110.0, 2, 8));

        let rough = valley + 0.35 * wave(28.0, 2, 4) * step(2.0, 20.0, from_water);
        let level = step(90.0, 0.0, yard.distance(at).min(depot.distance(at)));
        rough + (STATION_RAILS - 0.62 - rough) * level
    })
}
