//! The materials of ground, ballast and water.

mod grain;
mod heap;
mod ripples;
mod water;

use std::sync::{Arc, LazyLock};

use tidewater_material::{Mapping, Material, Standard};
pub use water::WaterPreset;

/// The ground's material.
pub fn ground() -> Material {
    let (grain, bumps) = grain::ground();
    Material::ground(&Arc::new(grain), &Arc::new(bumps))
}

/// Broken stone about 5 cm across, mapped from above so that lengths of it join without a seam.
pub(crate) static BALLAST: LazyLock<Arc<Material>> = LazyLock::new(|| {
    let (colour, surface) = grain::ballast();
    let (colour_map, surface_map) = (Some(Arc::new(colour)), Some(Arc::new(surface)));
    let stones = Standard {
        colour_map,
        surface_map,
        mapping: Mapping::World,
        texture_scale: 0.5,
        ..Standard::default()
    };
    Arc::new(stones.build("ballast"))
});
