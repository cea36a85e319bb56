//! New layouts.

use super::{Layout, Planet, Sky, Water};

impl Layout {
    /// Nothing but ground, `size` metres a side: the planet's own if it has a place, and otherwise gently rolling hills
    /// from its seed.
    pub fn start(planet: Planet, size: f64) -> Self {
        // A low sun and a few clouds show the shape of bare ground best.
        let sky = Sky { time: 17.5, clouds: 0.2, ..Sky::default() };
        let Some(place @ [latitude, _]) = planet.place else {
            return Self { sky, planet, ..Self::new(tidewater_land::rolling(size, planet.seed)) };
        };
        let terrain = planet.ground_at(place, size);
        let is_coastal = terrain.tiles().flat_map(|(_, tile)| tile).any(|centimetres| *centimetres < 100);
        let sea = is_coastal.then(|| Water { id: "sea".to_owned(), ..Water::default() });
        // It is summer in either half of the globe, and the sun is well up.
        let date = if latitude < 0.0 { sky.date.with_ordinal(44) } else { sky.date };
        let sky = Sky { latitude, date, time: 16.0, ..sky };
        Self { sky, planet, water: Vec::from_iter(sea), ..Self::new(terrain) }
    }
}
