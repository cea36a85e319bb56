//! `junction`: a figure of eight in the hills, with every kind of track and structure.

mod canal;
mod relief;
mod town;
mod village;

use glam::{DVec2, dvec2};

use crate::{
    Recipe,
    country::{Country, Lineside},
    herds,
    landform::step,
};

pub const RECIPE: Recipe = Recipe {
    name: "junction",
    railway: include_str!("railway.tide"),
    relief: relief::shape,
    build: village::build,
    country: Country {
        woods: &WOODS,
        openness: |at| {
            0.04 + step(110.0, 70.0, at.distance(PORTAL))
                + step(260.0, 160.0, from_station(at))
                + step(200.0, 120.0, at.distance(MEADOWS))
        },
        is_farmed: |at| from_station(at) > 130.0 && at.distance(MEADOWS) > 110.0,
        is_rocky: |at| at.x > 330.0,
        is_heath: |at| at.y > 470.0 && at.x.abs() < 300.0,
        lineside: |piece| match piece {
            "east-curve" | "east" | "farm-curve" | "low-road" | "bank-foot" | "summit" | "high-curve"
            | "valley-side" | "high-road" | "wood-curve" | "west" | "home-curve" => Lineside::Poles,
            "bank" | "depot-curve" | "spare-road" | "east-spur" | "platform" => Lineside::Scrub,
            _ => Lineside::Bare,
        },
    },
    dig: canal::dig,
    waterworks: canal::build,
    finish: |layout, track| {
        herds::graze(layout, track, |at| town::site().distance(at) > 10.0);
        town::build(layout, track);
    },
};

/// The open ground from which the viaduct is seen.
const MEADOWS: DVec2 = dvec2(190.0, 310.0);

/// Trees to the south-west of the tunnel would put its mouth in shade.
const PORTAL: DVec2 = dvec2(-290.0, 420.0);

const WOODS: [[f64; 3]; 9] = [
    [-195.0, 480.0, 55.0],
    [-150.0, 520.0, 85.0],
    [420.0, 520.0, 110.0],
    [450.0, 270.0, 80.0],
    [-470.0, -80.0, 110.0],
    [70.0, -225.0, 62.0],
    [-620.0, 120.0, 80.0],
    [640.0, 430.0, 70.0],
    [-40.0, 400.0, 55.0],
];

/// Metres from the middle of the station and its town, counting less along the line.
fn from_station(at: DVec2) -> f64 {
    ((at - dvec2(-30.0, -430.0)) * dvec2(0.6, 1.0)).length()
}
