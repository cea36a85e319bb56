//! `[planet]`, read and written.

use super::{
    fields::{Limits, Table},
    text::{Text, numbers},
    values::FRACTION,
};
use crate::Planet;

/// The smallest still has room for the largest layout's plane on one face.
const RADIUS: Limits = 500_000.0..=20_000_000.0;

/// Changes those parts of `planet` that the table gives.
pub(super) fn read(table: &mut Table, planet: &mut Planet) {
    let mut whole = |key, limits: Limits| table.whole(key, limits).map(|it| it as u32);
    let (seed, face_vertices) = (whole("seed", 0.0..=u32::MAX.into()), whole("face_vertices", 9.0..=257.0));
    let place = table.get("place").and_then(|place| {
        place.numbers(2, &[-90.0..=90.0, -180.0..=180.0], "[latitude, longitude]")?.try_into().ok()
    });
    *planet = Planet {
        seed: seed.unwrap_or(planet.seed),
        radius: table.number("radius", RADIUS).unwrap_or(planet.radius),
        sea_level: table.number("sea_level", -2_000.0..=2_000.0).unwrap_or(planet.sea_level),
        roughness: table.number("roughness", 0.0..=2.0).unwrap_or(planet.roughness),
        air: table.number("air", 0.0..=5.0).unwrap_or(planet.air),
        clouds: table.number("clouds", FRACTION).unwrap_or(planet.clouds),
        face_vertices: face_vertices.unwrap_or(planet.face_vertices),
        place: place.or(planet.place),
    };
}

impl Text {
    pub(super) fn planet(&mut self, planet: &Planet) {
        let usual = Planet::default();
        if *planet == usual {
            return;
        }
        self.heading("[planet]").unless(usual.seed.into(), "seed", planet.seed.into());
        self.optional("place", planet.place.map(|place| numbers(&place)));
        self.unless(usual.radius, "radius", planet.radius).unless(
            usual.sea_level,
            "sea_level",
            planet.sea_level,
        );
        self.unless(usual.roughness, "roughness", planet.roughness).unless(usual.air, "air", planet.air);
        self.unless(usual.clouds, "clouds", planet.clouds);
        self.unless(usual.face_vertices.into(), "face_vertices", planet.face_vertices.into());
    }
}
