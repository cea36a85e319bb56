//! The materials of ground, ballast and water.

mod grain;
mod heap;
mod ripples;
mod water;

use std::sync::{Arc, LazyLock};

use tidewater_material::{Mapping, Material, Standard, Texture};
pub use water::WaterPreset;

/// The ground's material.
pub fn ground() -> Material {
    let [grain, bumps] = Texture::kept("ground", grain::ground);
    Material::ground(&grain, &bumps)
}

/// Broken stone about 5 cm across, mapped from above so that lengths of it join without a seam.
pub(crate) static BALLAST: LazyLock<Arc<Material>> = LazyLock::new(|| {
    let [colour_map, surface_map] = Texture::kept("ballast", grain::ballast).map(Some);
    let stones = Standard {
        colour_map,
        surface_map,
        mapping: Mapping::World,
        texture_scale: 0.5,
        ..Standard::default()
    };
    Arc::new(stones.build("ballast"))
});
