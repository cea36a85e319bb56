//! The fields and woods of the open country.

use glam::DVec2;
use rayon::prelude::*;

use crate::{
    Area, Cover, Ground, Patch,
    noise::{self, smoothstep},
    planet::Clime,
    surroundings::Sampling,
};

const SEED: u32 = 7_001;
/// Metres across a field.
const FIELD: f64 = 190.0;
/// The country keeps this many metres from the middle of a very small square.
const LEAST_ROOM: f64 = 400.0;

/// The most metres from the square to the first fields.
const WIDEST_COMMON: f64 = 1_600.0;

/// What is at a point of the country.
#[derive(Clone, Copy, Debug)]
pub struct Country {
    /// The field's crop.
    pub crop: Cover,
    /// Random bits that belong to the field.
    pub bits: u32,
    /// Metres to the field's hedge. Infinite where there are no fields.
    pub to_hedge: f32,
    /// Above zero in a wood.
    pub woodedness: f32,
}

impl Country {
    /// The way that the field's rows run.
    pub(crate) fn rows(&self) -> DVec2 {
        DVec2::from_angle(f64::from(self.bits >> 20))
    }
}

/// Above zero in a wood, for samples `texel` metres apart.
pub(crate) fn woodedness(at: DVec2, clime: &Clime, texel: f32) -> f32 {
    let kept = smoothstep(420.0, 120.0, texel) * (1.0 - 0.55 * clime.openness);
    let copses = if kept > 0.0 { kept * noise::fractal(at / 620.0, 3, SEED + 400) } else { 0.0 };
    clime.woods - 0.2 + 0.1 * clime.openness + copses - clime.bleakness()
}

impl Ground {
    /// Metres east or north from the layout's middle at which the country begins.
    pub fn country_from(&self) -> f64 {
        (self.size() / 2.0).max(LEAST_ROOM)
    }

    /// The country at a point of the ground, if the point is in it.
    pub fn country(&self, at: DVec2, height: f64) -> Option<Country> {
        self.country_in(at, &self.clime(at, height, &Sampling::default()), 0.0)
    }

    /// Whether the woods round the layout are of conifers.
    pub fn has_conifers(&self) -> bool {
        let is_cold =
            || self.clime(DVec2::ZERO, self.surroundings.lowest, &Sampling::default()).altitude > 110.0;
        if self.surroundings.is_native { is_cold() } else { self.is_mountainous() }
    }

    /// The country's fields, as patches that carry it on across the square. At most `most` of them, from the rim inward.
    pub fn fields_within(&self, most: usize) -> Vec<Patch> {
        let reach = (self.country_from() / FIELD).ceil() as i32;
        let rings = (0..=reach).rev().flat_map(ring_of).take(most);
        let field = |square: [i32; 2]| {
            let middle = noise::point_of(square, SEED) * FIELD;
            let near = self.near(middle, 1.0);
            let (spot, is_level) = (near.spot(middle), near.normal(middle).z > 0.93);
            let clime = self.clime(middle, spot.height, &Sampling::default());
            let country = wild(middle, &clime, 0.0);
            let outline = outline_of(square);
            let is_free =
                |at: &DVec2| self.height(*at) > self.planet_sea() + 2.0 && woodedness(*at, &clime, 0.0) < 0.1;
            let is_farmed =
                country.crop != Cover::Meadow && country.woodedness < 0.0 && clime.altitude < 140.0;
            (is_farmed && is_level && outline.len() > 2 && outline.iter().all(is_free)).then(|| Patch {
                cover: country.crop,
                area: Area::Outline(outline),
                rows: country.rows(),
                level: None,
            })
        };
        Vec::from_iter(rings).into_par_iter().filter_map(field).collect()
    }

    /// Where the country's woods would have trees in the square, but for a ragged clearing in its middle to build in.
    /// Where there would be more than about `most`, they are thinned.
    pub fn woods_within(&self, most: usize) -> Vec<DVec2> {
        /// Square metres for each tree, and the most places that are tried.
        const ROOM: f64 = 300.0;
        const MOST_TRIES: f64 = 250_000.0;
        let half = self.size() / 2.0;
        let tree = |index: i32| {
            let at = (DVec2::from([0, 1].map(|axis| f64::from(noise::unit(index, axis, SEED)))) * 2.0 - 1.0)
                * half;
            let (height, rim) = (
                self.height(at),
                at.length() / half + 0.3 * f64::from(noise::fractal(at / half * 2.5, 3, SEED)),
            );
            let is_gentle =
                || [DVec2::X, DVec2::Y].iter().all(|step| (self.height(at + step) - height).abs() < 0.5);
            let is_wood = || woodedness(at, &self.clime(at, height, &Sampling::default()), 0.0) > 0.0;
            (rim > 0.55 && height > self.planet_sea() + 3.0 && is_wood() && is_gentle()).then_some(at)
        };
        let tries = (self.size().powi(2) / ROOM).min(MOST_TRIES) as i32;
        let mut trees: Vec<_> = (0..tries).into_par_iter().filter_map(tree).collect();
        trees.truncate(most);
        trees
    }

    /// Round a layout that was not taken from the planet, the country begins at a hedge and its woods keep their
    /// distance, so the square's edge is no ruled line.
    pub(crate) fn country_in(&self, at: DVec2, clime: &Clime, texel: f32) -> Option<Country> {
        let beyond = |at: DVec2| at.abs().max_element() - self.country_from();
        let mut country = (beyond(at) > 0.0).then(|| wild(at, clime, texel))?;
        if self.surroundings.is_native || beyond(at) > WIDEST_COMMON + 2.0 * FIELD {
            return Some(country);
        }
        country.woodedness -= smoothstep(120.0, 0.0, beyond(at) as f32);
        let middle = at - noise::cell(at / FIELD, i32::MAX, SEED).offset.as_dvec2() * FIELD;
        // A square with no fields lies in a ragged common.
        let (half, chance) = (self.country_from(), f64::from(country.bits >> 16 & 0xff) / 255.0);
        let ragged =
            0.7 * f64::from(noise::fractal(middle / half.min(WIDEST_COMMON) * 0.8, 2, SEED)) + 0.4 * chance;
        let is_common =
            middle.length() < half * (1.32 + ragged) && beyond(middle) < WIDEST_COMMON * (0.5 + 0.5 * ragged);
        if self.surroundings.is_unfarmed && is_common {
            (country.crop, country.to_hedge) = (Cover::Meadow, f32::INFINITY);
        } else if beyond(middle) < FIELD * 0.55 {
            country.crop = Cover::Meadow;
        }
        Some(country)
    }
}

/// The country as it would be with no layout in it.
fn wild(at: DVec2, clime: &Clime, texel: f32) -> Country {
    let open = Country {
        crop: Cover::Meadow,
        bits: 0,
        to_hedge: f32::INFINITY,
        woodedness: woodedness(at, clime, texel),
    };
    if clime.wildness >= 1.0 || f64::from(texel) > FIELD {
        return open;
    }
    let field = noise::cell(at / FIELD, i32::MAX, SEED);
    // Some regions grow more corn, and some keep more stock.
    let arable = (field.id % 12) as f32 - 3.0 * clime.soil * (field.id >> 12 & 0xff) as f32 / 128.0;
    let crop = match arable as u32 {
        _ if ((field.id >> 4 & 0xff) as f32) < 255.0 * clime.wildness => return open,
        0 | 1 => Cover::Wheat,
        2 | 3 => Cover::Hay,
        4 => Cover::Plough,
        5 | 6 => Cover::Meadow,
        _ => Cover::Pasture,
    };
    Country { crop, bits: field.id, to_hedge: field.margin * FIELD as f32 / 2.0, ..open }
}

/// The squares of a grid that are `ring` steps out from the four round its origin.
fn ring_of(ring: i32) -> impl Iterator<Item = [i32; 2]> {
    (-ring..=ring)
        .flat_map(move |step| [[step, ring], [ring, -step - 1], [-step - 1, -ring - 1], [-ring - 1, step]])
}

/// The field of a square, less its hedge: all that is nearer to its point than to any other's.
fn outline_of([x, y]: [i32; 2]) -> Vec<DVec2> {
    /// Half the width of a hedge, in metres.
    const HEDGE: f64 = 2.5;
    let middle = noise::point_of([x, y], SEED) * FIELD;
    let others =
        (0..25).filter(|i| *i != 12).map(|i| noise::point_of([x + i % 5 - 2, y + i / 5 - 2], SEED) * FIELD);
    let whole = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|way| middle + way * 3.0 * FIELD);
    let cut = |outline: Vec<DVec2>, other: DVec2| {
        let inside = |at: DVec2| (middle.midpoint(other) - at).dot((other - middle).normalize()) - HEDGE;
        let edges = outline.iter().copied().zip(outline.iter().copied().cycle().skip(1));
        let kept = edges.flat_map(|(from, to)| {
            let (here, there) = (inside(from), inside(to));
            [
                (here > 0.0).then_some(from),
                ((here > 0.0) != (there > 0.0)).then(|| from.lerp(to, here / (here - there))),
            ]
        });
        kept.flatten().collect()
    };
    let mut outline = Vec::from_iter(others.fold(whole.to_vec(), cut).into_iter().map(DVec2::round));
    outline.dedup();
    outline
}
