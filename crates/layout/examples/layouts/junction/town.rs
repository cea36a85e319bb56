//! The town: a high street from lane to lane and a road to the station, from which the rest is grown.

use glam::DVec2;
use tidewater_layout::{
    Area, Cover, Layout, Street,
    town::{self, Options},
};
use tidewater_rail::Track;

use crate::plan::smooth;

/// Where the high street meets the lanes to the west and to the east, and where the station's road leaves it.
pub const WEST_END: [f64; 2] = [-233.0, -530.0];
pub const EAST_END: [f64; 2] = [190.0, -526.0];
const CROSS: [f64; 2] = [-30.0, -542.0];

/// Where that road enters the forecourt.
pub const STATION_GATE: [f64; 2] = [-30.0, -452.0];

#[rustfmt::skip]
const OUTLINE: [[f64; 2]; 9] = [
    [-222.0, -438.0], [-246.0, -520.0], [-240.0, -660.0], [-120.0, -676.0], [90.0, -672.0], [200.0, -620.0],
    [245.0, -520.0], [225.0, -436.0], [-30.0, -432.0],
];

/// The ground that the town may use.
pub fn site() -> Area {
    Area::Outline(OUTLINE.map(DVec2::from).into())
}

pub fn build(layout: &mut Layout, track: &Track) {
    // Fields that reach into the town are not sown.
    layout.patches.retain(|patch| {
        !matches!(patch.cover, Cover::Hay | Cover::Wheat | Cover::Plough)
            || patch
                .area
                .edges()
                .all(|[from, to]| site().distance(from).min(site().distance(from.midpoint(to))) > 0.0)
    });
    let bends = [
        WEST_END,
        [-170.0, -556.0],
        [-90.0, -542.0],
        [20.0, -542.0],
        [100.0, -556.0],
        [150.0, -526.0],
        EAST_END,
    ];
    let high_street = smooth(&bends).into_iter().map(|point| (point * 10.0).round() / 10.0).collect();
    layout.streets = vec![
        Street { path: high_street, width: 7.6, pavement: 2.4, lined: true },
        Street { path: vec![CROSS.into(), STATION_GATE.into()], width: 6.4, pavement: 2.0, lined: false },
    ];
    let options = Options { seed: 1, ..Options::default() };
    let town =
        town::plan(layout, track, &OUTLINE.map(DVec2::from), options).expect("the site is open ground");
    town.build(layout);
}
