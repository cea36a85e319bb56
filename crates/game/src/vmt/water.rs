//! The keys of a water material, with the defaults that the Water shader gives them.

use tidewater_material::{WaterRules, WaterSighting, WaterTier};

use super::Vmt;
use crate::material_name;

/// A material that has the Water shader, or that makes a volume of water or slime. Distances are in Hammer units,
/// and colours run from 0 to 1 and are gamma encoded.
#[derive(Clone, Debug, PartialEq)]
pub struct Water {
    /// What decides its tier. No other shader than Water can reflect or refract.
    pub rules: WaterRules,
    /// Otherwise it is an ordinary surface, often translucent and with a cubemap, which can also move.
    pub is_water_shader: bool,
    /// `%compileslime`.
    pub is_slime: bool,
    /// `$abovewater`. An underside has it off.
    pub above_water: bool,
    /// `$bottommaterial`, spelt as a [`Vmt::name`].
    pub bottom_material: Option<String>,
    /// `$fogenable`.
    pub has_fog: bool,
    /// `$fogcolor`. The Water shader makes it red if it is absent.
    pub fog_colour: [f32; 3],
    /// `$fogend`.
    pub fog_end: f64,
    /// `$reflecttint`, or `$envmaptint` for other shaders.
    pub reflect_tint: [f32; 3],
    /// `$reflectamount`.
    pub reflect_amount: f32,
    /// `$refractamount`.
    pub refract_amount: f32,
    /// `$envmap` in lower case: `env_cubemap`, or a texture.
    pub envmap: Option<String>,
    /// The speed that a `TextureScroll` proxy gives to the normal map, in textures a second.
    pub scroll: [f64; 2],
}

impl Water {
    /// Its tier from close by, with the game's default settings.
    pub fn tier(&self) -> WaterTier {
        let sighting = WaterSighting {
            distance: 0.0,
            scene_distances: Some([1_000.0, 2_000.0]),
            force_expensive: false,
            force_entities: false,
            may_reflect: true,
        };
        self.rules.choose(sighting).tier()
    }

    /// Whether it mirrors the map's `env_cubemap`s when it has no true reflection.
    pub fn uses_map_cubemaps(&self) -> bool {
        self.envmap.as_deref() == Some("env_cubemap")
    }
}

impl Vmt {
    /// Its keys as water, if it is water or slime.
    pub fn water(&self) -> Option<Water> {
        let (flags, is_water_shader) = (self.compile(), self.is_water_shader());
        if !is_water_shader && !flags.is_liquid() {
            return None;
        }
        let either = |water, other| if is_water_shader { water } else { other };
        let amount = |key, usual| self.vector::<1>(key).map_or(usual, |[amount]| amount);
        Some(Water {
            rules: self.water_rules(),
            is_water_shader,
            is_slime: flags.slime,
            above_water: self.is_on_unless_off("$abovewater"),
            bottom_material: self.named("$bottommaterial").map(material_name),
            has_fog: self.flag("$fogenable"),
            fog_colour: self.colour("$fogcolor").unwrap_or([f32::from(is_water_shader), 0.0, 0.0]),
            fog_end: self.number("$fogend").unwrap_or(0.0),
            reflect_tint: self.colour(either("$reflecttint", "$envmaptint")).unwrap_or([1.0; 3]),
            reflect_amount: amount("$reflectamount", 0.8),
            refract_amount: amount("$refractamount", 0.0),
            envmap: self.named("$envmap").map(str::to_lowercase),
            scroll: self.scroll("$bumptransform").map_or([0.0; 2], |(speed, _)| speed),
        })
    }

    /// Whether its shader is Water.
    pub fn is_water_shader(&self) -> bool {
        self.shader == "water"
    }

    fn water_rules(&self) -> WaterRules {
        let samples = |key| self.is_water_shader() && self.named(key).is_some();
        WaterRules {
            force_cheap: self.flag("$forcecheap"),
            can_reflect: samples("$reflecttexture"),
            can_refract: samples("$refracttexture"),
            force_expensive: self.is_on_unless_off("$forceexpensive"),
            reflect_entities: self.flag("$reflectentities"),
            cheap_distances: [
                self.number("$cheapwaterstartdistance").unwrap_or(500.0),
                self.number("$cheapwaterenddistance").unwrap_or(1_000.0),
            ],
            takes_scene_distances: self.proxies_named("waterlod").next().is_some(),
        }
    }

    fn is_on_unless_off(&self, key: &str) -> bool {
        self.named(key).is_none() || self.flag(key)
    }

    /// A key's value, unless it is blank.
    pub(super) fn named(&self, key: &str) -> Option<&str> {
        self.text(key).map(str::trim).filter(|value| !value.is_empty())
    }
}
