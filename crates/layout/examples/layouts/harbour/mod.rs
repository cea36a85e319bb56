//! `harbour`: a loop over the downs, with a spur to a tidal quay, and a mill above the shore.

mod mill;
mod moorings;
mod relief;
mod village;

use glam::dvec2;

use crate::{
    Recipe,
    country::{Country, Lineside},
    landform::step,
};

pub const RECIPE: Recipe = Recipe {
    name: "harbour",
    railway: include_str!("railway.tide"),
    relief: relief::shape,
    build: village::build,
    country: Country {
        woods: &WOODS,
        openness: |at| step(-120.0, -260.0, at.y),
        is_farmed: |at| at.distance(dvec2(310.0, -240.0)) > 190.0 && at.distance(dvec2(30.0, -290.0)) > 120.0,
        is_rocky: |at| relief::from_quay(at) > 45.0,
        is_heath: |at| at.y < -230.0,
        lineside: |piece| match piece {
            "quay" => Lineside::Bare,
            "spur" => Lineside::Scrub,
            "bay" | "shore" | "cove" => Lineside::Fences,
            _ => Lineside::Poles,
        },
    },
    dig: mill::dig,
    waterworks: |plan| {
        mill::build(plan);
        moorings::build(plan);
        village::dress(plan);
    },
    finish: |_, _| {},
};

const WOODS: [[f64; 3]; 8] = [
    [110.0, -70.0, 105.0],
    [230.0, 40.0, 120.0],
    [610.0, -420.0, 135.0],
    [600.0, -60.0, 120.0],
    [-620.0, 430.0, 190.0],
    [-300.0, -190.0, 60.0],
    [40.0, -185.0, 42.0],
    [0.0, 700.0, 120.0],
];
