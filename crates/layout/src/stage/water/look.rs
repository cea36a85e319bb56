//! The material of a body of water.

use glam::Vec3;
use tidewater_material::{WaterLook, linear_from_srgb};

use crate::{Water, WaterStyle};

/// A white disc is lost to sight at this over the extinction (Poole and Atkins 1929).
const SECCHI: f32 = 1.7;
/// The greatest albedo of deep water: that of a glacier's milky lake.
const PALEST: f32 = 0.3;

pub(super) fn look(water: &Water) -> WaterLook {
    let (style, mut look) = (water.style, water.preset().look());
    let mut extinction = Vec3::from(look.extinction);
    if let Some(srgb) = style.colour {
        let colour = Vec3::from(srgb.map(|byte| linear_from_srgb(f32::from(byte) / 255.0)));
        let hue = colour / colour.max_element().max(1e-6);
        look.colour = colour.min(hue * PALEST).into();
        // Its own colour carries farthest, so that the shallows have the same tint as the deeps.
        extinction = extinction.min_element() * (2.5 - 1.5 * hue);
    }
    if let Some(clarity) = style.clarity {
        extinction *= SECCHI / clarity as f32 / extinction.min_element();
    }
    look.extinction = extinction.into();
    look.steepness *= style.waves.unwrap_or(1.0) as f32;
    look.foam = style.foam.map_or(look.foam, |foam| foam as f32);
    let rules = &mut look.rules;
    for (key, switch) in WaterStyle::SWITCHES.into_iter().zip(style.switches) {
        let rule = match key {
            "force_cheap" => &mut rules.force_cheap,
            "force_expensive" => &mut rules.force_expensive,
            "reflect" => &mut rules.can_reflect,
            "refract" => &mut rules.can_refract,
            "reflect_entities" => &mut rules.reflect_entities,
            _ => unreachable!("`{key}` is no rule"),
        };
        *rule = switch.unwrap_or(*rule);
    }
    rules.cheap_distances = style.cheap_distances.unwrap_or(rules.cheap_distances);
    look
}
