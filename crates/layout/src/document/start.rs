//! New layouts.

use tidewater_land::{Ground, noise};

use super::{Group, Layout, Patch, Place, Planet, Sky, Water};

/// The most fields and trees that a layout takes from the planet.
const MOST_FIELDS: usize = 5_000;
const MOST_TREES: usize = 40_000;

impl Layout {
    /// Ground to build on, `size` metres a side: the planet's own with its fields and woods if it has a place, and
    /// otherwise bare, gently rolling hills from its seed.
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
        let mut layout = Self { sky, planet, water: Vec::from_iter(sea), ..Self::new(terrain) };
        layout.take_country();
        layout
    }

    /// Carries the fields and woods that are round the square on across it, as entries that can be edited.
    fn take_country(&mut self) {
        let ground = Ground::new(self.terrain.clone(), self.landscape());
        let field = |it: tidewater_land::Patch| {
            let heading = (90.0 - it.rows.to_angle().to_degrees()).rem_euclid(180.0).round();
            Patch { cover: it.cover, area: it.area, heading, level: None }
        };
        self.patches = ground.fields_within(MOST_FIELDS).into_iter().map(field).collect();
        let tree = |(index, at): (i32, glam::DVec2)| {
            let [heading, scale] = [(0, 360.0), (1, 50.0)]
                .map(|(which, range)| f64::from(noise::unit(index, which, 1) * range).round());
            Place { at: at.trunc(), heading, scale: (100.0 + scale) / 100.0 }
        };
        let places = Vec::from_iter((0..).zip(ground.woods_within(MOST_TREES)).map(tree));
        let model = if ground.has_conifers() { "spruce" } else { "oak" };
        self.groups.extend((!places.is_empty()).then(|| Group { model: model.to_owned(), places }));
    }
}
