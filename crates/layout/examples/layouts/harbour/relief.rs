//! The shape of the land: downs that fall to a bay between two headlands.

use glam::{DVec2, DVec3};
use tidewater_land::{Area, HeightField, downs, noise::fractal};

use crate::landform::{hills, near_the_line, step};

/// The quay's face runs east and west along this northing, between these eastings, and its top is at this height.
/// The face is far enough from the track for the track's bank to meet it below low water.
pub const QUAY_FACE: f64 = -363.0;
pub const QUAY_ENDS: [f64; 2] = [150.0, 330.0];
pub const QUAY_TOP: f64 = 2.5;

#[rustfmt::skip]
const COAST: [[f64; 2]; 27] = [
    [-1500.0, -520.0], [-900.0, -470.0], [-720.0, -560.0], [-590.0, -640.0], [-480.0, -590.0], [-400.0, -450.0],
    [-260.0, -370.0], [-120.0, -340.0], [-20.0, -322.0], [50.0, -296.0], [105.0, -296.0], [140.0, -322.0],
    [156.0, -348.0], [330.0, -348.0], [390.0, -372.0], [450.0, -430.0], [490.0, -540.0], [500.0, -660.0],
    [570.0, -770.0], [680.0, -790.0], [780.0, -700.0], [860.0, -560.0], [1000.0, -500.0], [1500.0, -560.0],
    [1500.0, 1500.0], [0.0, 1500.0], [-1500.0, 1500.0],
];

/// East, north, radius and height.
const HILLS: [[f64; 4]; 10] = [
    [660.0, -570.0, 190.0, 62.0],
    [-590.0, -470.0, 170.0, 34.0],
    [110.0, 50.0, 200.0, 58.0],
    [-330.0, 130.0, 200.0, 36.0],
    [560.0, 60.0, 190.0, 48.0],
    [-700.0, 900.0, 330.0, 75.0],
    [350.0, 1000.0, 330.0, 85.0],
    [1020.0, -330.0, 220.0, 60.0],
    [-330.0, -250.0, 90.0, 12.0],
    [-1000.0, 50.0, 220.0, 35.0],
];

/// Heights that suit the line through `route`, so that its banks and cuttings are a few metres deep.
pub fn shape(size: f64, route: &[DVec3]) -> HeightField {
    let land = Area::Outline(COAST.map(DVec2::from).into());
    HeightField::from_fn(size, 4.0, |at| {
        let wave = |metres: f64, octaves, seed| f64::from(fractal(at / metres, octaves, seed));
        let wild = step(150.0, 380.0, at.distance(DVec2::new(180.0, -330.0)));
        let inland =
            -land.distance(at) + (5.0 + 30.0 * wild) * wave(130.0, 4, 1) * step(0.0, 40.0, from_quay(at));
        if inland < 0.0 {
            let dredged = 4.0 * step(45.0, 8.0, from_quay(at)) * step(0.0, -6.0, inland);
            return (inland * 0.075 - dredged).max(-16.0) + 0.5 * wave(25.0, 2, 2) * step(0.0, -15.0, inland);
        }
        let rolling = 24.0 * f64::from(downs(at / 520.0, 12) - 0.15) * step(60.0, 330.0, inland);
        let rise = 4.8 * step(-14.0, 14.0, inland) - 2.4 + (inland * 0.03).min(20.0);
        // The hills end in cliffs where they meet the sea.
        let buttresses = 44.0 * wave(85.0, 1, 5).abs() + 13.0 * wave(24.0, 2, 3).abs();
        let cliff = step(0.0, 1.0, (inland + buttresses - 24.0).min(inland * 2.0) / 36.0);
        let height = (rise + rolling).max(rise.min(4.0)) + hills(&HILLS, at) * cliff;
        near_the_line(at, height + 0.35 * wave(28.0, 2, 4) * step(5.0, 30.0, inland), route)
    })
}

/// Metres from the edge of the quay's paving, which its wall overlaps.
pub fn from_quay(at: DVec2) -> f64 {
    at.distance(DVec2::new(at.x.clamp(QUAY_ENDS[0], QUAY_ENDS[1]), QUAY_FACE + 3.0))
}
