//! The materials of ground, ballast and water.

mod grain;
mod ripples;

use std::sync::Arc;

use tidewater_material::{Mapping, Material, Standard, WaterLook};

/// The ground's material.
pub fn ground() -> Material {
    let (grain, bumps) = grain::ground();
    Material::ground(&Arc::new(grain), &Arc::new(bumps))
}

/// Broken stone about 5 cm across, mapped from above so that lengths of it join without a seam.
pub fn ballast() -> Material {
    let (colour, surface) = grain::ballast();
    let (colour_map, surface_map) = (Some(Arc::new(colour)), Some(Arc::new(surface)));
    Standard { colour_map, surface_map, mapping: Mapping::World, texture_scale: 0.5, ..Standard::default() }
        .build("ballast")
}

/// The built-in kinds of water.
#[derive(Clone, Debug)]
pub struct Waters {
    /// Green-blue coastal water in a light breeze.
    pub sea: Arc<Material>,
    /// Still, peaty fresh water.
    pub pond: Arc<Material>,
}

/// The materials of water, which share one texture.
pub fn waters() -> Waters {
    let ripples = Arc::new(ripples::ripples());
    let sea =
        WaterLook { colour: [0.012, 0.043, 0.05], extinction: [0.55, 0.26, 0.28], ripples, choppiness: 1.0 };
    let pond = WaterLook {
        colour: [0.016, 0.026, 0.014],
        extinction: [0.9, 0.8, 1.3],
        choppiness: 0.22,
        ..sea.clone()
    };
    Waters { sea: Arc::new(sea.build("sea")), pond: Arc::new(pond.build("pond")) }
}
