//! `summit`: a circuit round a mountain loch, up by a horseshoe and down by a spiral.

mod erosion;
mod hamlet;
mod relief;
mod wilds;

use crate::{
    Recipe,
    country::{Country, Lineside},
};

pub const RECIPE: Recipe = Recipe {
    name: "summit",
    railway: include_str!("railway.tide"),
    relief: relief::shape,
    build: |plan| {
        hamlet::build(plan);
        wilds::grow(plan);
        Vec::new()
    },
    // Lowland woods and hedges have no place here, so only the lineside is left to the common rules.
    country: Country {
        woods: &[],
        openness: |_| f64::INFINITY,
        is_farmed: |_| false,
        is_rocky: |_| false,
        is_heath: |_| false,
        lineside: |piece| match piece {
            "platform" | "north-points" | "south-points" | "gorge" => Lineside::Bare,
            _ if piece.starts_with("loop") => Lineside::Bare,
            _ => Lineside::Poles,
        },
    },
    dig: |_, height| height,
    waterworks: |_| {},
    finish: |_, _| {},
};
