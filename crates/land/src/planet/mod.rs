//! The planet that a layout lies on: its shape, its relief, its climate and its weather, all from a seed.

mod climate;
mod globe;
mod home;
mod octaves;
mod region;
mod relief;
mod valleys;
mod weather;

use glam::{DMat3, DVec2, DVec3};

use self::octaves::Octaves;
pub(crate) use self::{
    climate::Clime,
    home::Home,
    region::{BLENDED_OVER, Region},
    relief::OCEAN_DEPTH,
};
pub use self::{
    globe::{FACES, Globe, Station},
    weather::Weather,
};
use crate::HeightField;

/// The radius in metres for which continents are sized. On another planet they keep their share of it.
const EARTH_RADIUS: f64 = 6_360_000.0;

/// What makes a planet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Planet {
    /// Chooses its continents.
    pub seed: u32,
    /// In metres.
    pub radius: f64,
    /// Metres by which the sea stands higher on the continents than usual. Heights are counted from the sea.
    pub sea_level: f64,
    /// Multiplies the height of hills and mountains.
    pub roughness: f64,
    /// Multiplies the density of the Earth's air.
    pub air: f64,
    /// The share of it that is under cloud.
    pub clouds: f64,
    /// Vertices along a side of each of the six faces that it is drawn with from afar.
    pub face_vertices: u32,
    /// The latitude and longitude in degrees from which the layout's ground was taken. Without them, the country
    /// round the layout is made to suit it.
    pub place: Option<[f64; 2]>,
}

impl Default for Planet {
    fn default() -> Self {
        Self {
            seed: 1,
            radius: EARTH_RADIUS,
            sea_level: 0.0,
            roughness: 1.0,
            air: 1.0,
            clouds: 0.4,
            face_vertices: 51,
            place: None,
        }
    }
}

impl Planet {
    /// East, north and up at a latitude and longitude, in a frame with z to the north pole and x to longitude zero.
    pub fn axes_at(place: [f64; 2]) -> DMat3 {
        let [latitude, longitude] = place.map(|degrees| DVec2::from_angle(degrees.to_radians()));
        let (east, up) = (longitude.perp().extend(0.0), (longitude * latitude.x).extend(latitude.y));
        DMat3::from_cols(east, up.cross(east), up)
    }

    /// The ground round a latitude and longitude, `size` metres a side, with the sea at height zero.
    pub fn ground_at(&self, place: [f64; 2], size: f64) -> HeightField {
        let (surface, globe) = (Surface::new(*self, place), Globe::new(self.radius, size));
        HeightField::from_fn(size, crate::rolling::spacing_for(size), |at| {
            surface.height(globe.direction(at), 0.0, None)
        })
    }

    /// The height over the sea at a latitude and longitude.
    pub fn height_at(&self, place: [f64; 2]) -> f64 {
        Surface::new(*self, place).height(DVec3::Z, 0.0, None)
    }

    /// The latitude and longitude of low land that is near a place, to a hundredth of a degree, if there is any land.
    pub fn land_near(&self, place: [f64; 2]) -> Option<[f64; 2]> {
        const TRIES: u32 = 40_000;
        let surface = Surface::new(*self, place);
        // A sunflower's spiral, which is closest near its middle and ends at the far side.
        let mut places = (1..TRIES).map(|index| {
            let away = DVec2::from_angle(std::f64::consts::PI * f64::from(index) / f64::from(TRIES));
            let direction = (DVec2::from_angle(2.399_963 * f64::from(index)) * away.y).extend(away.x);
            surface.place_of(direction).map(|degrees| (degrees * 100.0).round() / 100.0)
        });
        places.find(|place| (8.0..250.0).contains(&self.height_at(*place)))
    }
}

/// A planet as it lies under one layout. Directions are from its centre, in the layout's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Surface {
    pub planet: Planet,
    /// The planet's own frame has z to the north pole and x to longitude zero.
    pub planet_from_layout: DMat3,
    /// What the country round the layout has to be, if the layout was not taken from it.
    home: Option<Home>,
    /// Metres by which that has to be farther inland than it is.
    shortfall: f32,
}

impl Surface {
    pub(crate) fn new(planet: Planet, place: [f64; 2]) -> Self {
        Self { planet, planet_from_layout: Planet::axes_at(place), home: None, shortfall: 0.0 }
    }

    /// The latitude and longitude of a direction, in degrees.
    pub(crate) fn place_of(&self, direction: DVec3) -> [f64; 2] {
        let own = self.planet_from_layout * direction;
        [own.z.atan2(own.truncate().length()), own.y.atan2(own.x)].map(f64::to_degrees)
    }

    /// The noise in a direction, for samples `texel` metres apart. The distance from the layout counts `wander` times.
    fn octaves(&self, direction: DVec3, texel: f32, wander: f32) -> Octaves {
        let (radius, seed) = (self.planet.radius, self.planet.seed);
        let from_home =
            self.home.map_or(f32::MAX, |_| wander * (direction.distance(DVec3::Z) * radius) as f32);
        Octaves { point: self.planet_from_layout * direction * radius, texel, seed, from_home }
    }

    /// Its size beside the Earth's.
    fn scale(&self) -> f32 {
        (self.planet.radius / EARTH_RADIUS) as f32
    }
}
