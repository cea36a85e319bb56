//! The trees of the country round the square. They are derived from the ground, and never saved.

use glam::DVec2;
use rayon::prelude::*;
use tidewater_land::{CANOPY_FROM, Ground, noise};

use super::catalogue::{Catalogue, Copy};
use crate::Place;

/// The tree of the lowlands.
pub(super) const TREE: &str = "oak";

/// The woods and hedges of the country round the square, out to where the ground's paint can stand for them.
pub(super) fn trees(ground: &Ground, catalogue: &Catalogue) -> Vec<Copy> {
    // Mountains and cold lands have conifers, if the layout has had any generated.
    let conifers = ["spruce", "pine"].into_iter().filter(|_| ground.has_conifers());
    let Some(kind) = conifers.chain([TREE]).find_map(|id| catalogue.get(id)) else { return Vec::new() };
    let tree = |[east, north, height, heading, scale]: [f64; 5]| Copy {
        height: Some(height),
        ..kind.at(Place { at: DVec2::new(east, north), heading, scale })
    };
    ground.kept("country trees", || places(ground)).into_iter().map(tree).collect()
}

/// Each tree's position, heading and scale.
fn places(ground: &Ground) -> Vec<[f64; 5]> {
    // Square metres for each try at a tree and at a length of hedge, and the most tries at either.
    const ROOM: [f64; 2] = [300.0, 24.0];
    const MOST_TRIES: f64 = 200_000.0;
    let half = ground.country_from();
    let belt = |depth: f64, room: f64, is_hedge: bool| {
        let tries = (4.0 * depth * (2.0 * half + depth) / room).min(MOST_TRIES) as i32;
        (0..tries).into_par_iter().filter_map(move |index| {
            let random = |which: i32| f64::from(noise::unit(index, which, 8 + u32::from(is_hedge)));
            // Four strips, turned like the sails of a windmill, make up the belt.
            let in_strip = DVec2::new(half + depth * random(0), (2.0 * half + depth) * random(1) - half);
            let at = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y][index as usize % 4].rotate(in_strip);
            // Height only ever thins the woods, so most tries end before the ground is asked for it.
            let lowest = ground.country(at, ground.planet_sea())?;
            (lowest.to_hedge < 3.0 || !is_hedge && lowest.woodedness > -0.1).then_some(())?;
            let near = ground.near(at, 1.0);
            let spot = near.spot(at);
            let country = ground.country(at, spot.height)?;
            // A wood's trees stand wider apart than real ones, and are bigger to make up for it. A hedge is
            // the crowns of very small trees, which keeps it to the same draws.
            let (scale, sunk) = match (is_hedge, country.woodedness > 0.0) {
                (false, true) => (1.0 + 0.5 * random(2), 1.5),
                (false, false) if country.to_hedge < 3.0 => (0.5 + 0.6 * random(2), 1.0),
                (true, false) if country.to_hedge < 2.2 => (0.28 + 0.2 * random(2), 4.5),
                _ => return None,
            };
            let is_dry =
                ground.tide_range_at(at).is_none_or(|[_, high]| spot.height > high + 3.0) && !near.has_pond();
            let rise = |step: DVec2| near.spot(at + step).height - spot.height;
            let is_free = is_dry
                && spot.to_track.min(spot.to_bridge).is_infinite()
                && rise(DVec2::X).hypot(rise(DVec2::Y)) < 0.57;
            is_free.then(|| [at.x, at.y, spot.height - sunk * scale, 360.0 * random(3), scale])
        })
    };
    belt(CANOPY_FROM + 200.0, ROOM[0], false).chain(belt(350.0, ROOM[1], true)).collect()
}
