//! Everything that stands in the landscape: plants, rocks, buildings and the harbour's furniture.
//!
//! Each model's origin is on the ground at its middle, and it goes on below that so as to sit on a slope.
//! Textures are drawn once, on the thread that first needs them, so [`item`] may be called from many at once.

pub(crate) mod buildings;
mod chance;
mod footprints;
mod plants;
mod rocks;
pub(crate) mod surfaces;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use tidewater_scene::Model;

pub use self::footprints::{Footprint, footprint};

/// One entry of the catalogue.
#[derive(Clone, Debug)]
pub struct Item {
    /// One or more models, any of which may stand for the item.
    pub variants: Vec<Arc<Model>>,
    /// Whether it is a plant, whose copies should differ in tint and lean.
    pub grows: bool,
    /// Whether it is long and low, and so tilts along its x with the ground.
    pub follows_slope: bool,
    /// The radius in metres within which it hides the sky from the ground; 0 for small things.
    pub shade: f32,
}

/// Every id that [`item`] knows. Nothing is generated.
pub fn ids() -> impl Iterator<Item = &'static str> {
    PLANTS.iter().chain(LIFELESS).map(|entry| entry.0)
}

/// Generates an item, or gives `None` for an unknown id.
pub fn item(id: &str) -> Option<Item> {
    let &(_, shade, generate) = PLANTS.iter().chain(LIFELESS).find(|entry| entry.0 == id)?;
    let grows = PLANTS.iter().any(|entry| entry.0 == id);
    let follows_slope = matches!(id, "hedge" | "fence");
    Some(Item { variants: generate().into_iter().map(Arc::new).collect(), grows, follows_slope, shade })
}

/// An id, its [`Item::shade`] and what makes its variants.
type Entry = (&'static str, f32, fn() -> Vec<Model>);

const PLANTS: &[Entry] = &[
    ("oak", 7.5, plants::oaks),
    ("ash", 5.5, plants::ashes),
    ("birch", 3.0, plants::birches),
    ("pine", 4.0, plants::pines),
    ("spruce", 3.6, plants::spruces),
    ("bush", 1.8, plants::bushes),
    ("gorse", 1.1, plants::gorse),
    ("hedge", 2.0, plants::hedges),
    ("grass", 0.0, plants::grass),
    ("weeds", 0.0, plants::weeds),
];

const LIFELESS: &[Entry] = &[
    ("rock", 0.0, rocks::rocks),
    ("cottage", 5.0, buildings::cottages),
    ("barn", 7.0, buildings::barn),
    ("church", 9.0, buildings::church),
    ("warehouse", 11.0, buildings::warehouse),
    ("station", 7.0, buildings::station),
    ("platform", 0.0, buildings::platform),
    ("platform-ramp", 0.0, buildings::platform_ramp),
    ("signal-box", 3.0, buildings::signal_box),
    ("quay-wall", 0.0, buildings::quay_wall),
    ("crane", 0.0, buildings::crane),
    ("boat", 0.0, buildings::boat),
    ("cargo", 0.0, buildings::cargo),
    ("telegraph-pole", 0.0, buildings::telegraph_pole),
    ("fence", 0.0, buildings::fence),
    ("lamp", 0.0, buildings::lamp),
];
