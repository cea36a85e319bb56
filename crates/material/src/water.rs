//! Water: one material whose techniques are the three tiers, and the rules that choose among them.
//!
//! The rules are the Source engine's, so that a map's water is drawn here as its game would draw it.

use std::sync::Arc;

use crate::{
    Cull, Features, Material, Pass, PassState, Program, Quality, Technique, Texture, Values,
    builtin::{technique, tiling},
};

/// The look of a body of water.
#[derive(Clone, Debug)]
pub struct WaterLook {
    /// The fog colour: the linear albedo of water too deep to show its bed.
    pub colour: [f32; 3],
    /// Extinction per metre of red, green and blue.
    pub extinction: [f32; 3],
    /// A tiling octave of waves, [`WAVES_PER_TILE`] across. Red and green are its slope along u and v, where
    /// 0.5 is level. Blue and alpha are the same a quarter of a period later.
    pub ripples: Arc<Texture>,
    /// The length of the longest waves, in metres.
    pub wavelength: f32,
    /// The root mean square of the surface's slope in a moderate wind. 0 is a mirror, and open sea about 0.15.
    pub steepness: f32,
    /// How much foam gathers at the shore and in a current, from 0 to 1.
    pub foam: f32,
    /// When each tier is used.
    pub rules: WaterRules,
}

/// The mean number of waves across [`WaterLook::ripples`].
pub const WAVES_PER_TILE: f32 = 24.0;
/// The root mean square distance of its slopes from 0.5.
pub const RIPPLE_SPREAD: f32 = 0.17;

/// The keys of a water material that decide its tier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WaterRules {
    /// `$forcecheap`.
    pub force_cheap: bool,
    /// Whether it has a `$reflecttexture`.
    pub can_reflect: bool,
    /// Whether it has a `$refracttexture`.
    pub can_refract: bool,
    /// `$forceexpensive`, which is on unless a material turns it off.
    pub force_expensive: bool,
    /// `$reflectentities`.
    pub reflect_entities: bool,
    /// The distances in metres at which water with no true reflection starts and ends its fade to cheap.
    pub cheap_distances: [f64; 2],
    /// Whether it has the `WaterLOD` proxy, which puts the scene's distances in place of its own.
    pub takes_scene_distances: bool,
}

impl Default for WaterRules {
    fn default() -> Self {
        Self {
            force_cheap: false,
            can_reflect: true,
            can_refract: true,
            force_expensive: true,
            reflect_entities: false,
            cheap_distances: [500.0, 1_000.0],
            takes_scene_distances: true,
        }
    }
}

/// What only a water material has.
#[derive(Clone, Debug)]
pub struct WaterKeys {
    /// When each tier is used.
    pub rules: WaterRules,
    /// `$bottommaterial`: the surface and the fog as they are seen from below. Without one there is only fog.
    pub bottom: Option<Arc<Material>>,
}

/// All beside its material that decides the tier of a surface in one frame.
#[derive(Clone, Copy, Debug)]
pub struct WaterSighting {
    /// Metres from the camera to its nearest point.
    pub distance: f64,
    /// The scene's start and end distances, as from a `water_lod_control`, if it has any.
    pub scene_distances: Option<[f64; 2]>,
    /// `r_waterforceexpensive`.
    pub force_expensive: bool,
    /// `r_waterforcereflectentities`.
    pub force_entities: bool,
    /// Whether the quality setting and the budget of planes leave it a true reflection.
    pub may_reflect: bool,
}

/// What is drawn for a surface in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WaterChoice {
    /// It shows a true planar reflection, and not a cubemap.
    pub reflects: bool,
    /// It shows its bed, and not only its fog colour.
    pub refracts: bool,
    /// The reflection holds trains and props, and not only the world and the sky.
    pub has_entities: bool,
}

/// The three ways to draw water.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WaterTier {
    /// The nearest cubemap over the fog colour.
    Cheap,
    /// Refraction, and the nearest cubemap.
    Medium,
    /// A true planar reflection.
    Expensive,
}

impl WaterTier {
    /// The name that scripts see.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cheap => "cheap",
            Self::Medium => "medium",
            Self::Expensive => "expensive",
        }
    }
}

impl WaterRules {
    /// Decides in Source's order: forced cheap, then a true reflection at any distance, then distance.
    pub fn choose(&self, sighting: WaterSighting) -> WaterChoice {
        let reflects =
            self.can_reflect && (self.force_expensive || sighting.force_expensive) && sighting.may_reflect;
        let [_, end] = sighting.scene_distances.unwrap_or(self.cheap_distances);
        if self.force_cheap || (!reflects && sighting.distance >= end) {
            return WaterChoice::default();
        }
        let has_entities = reflects && (self.reflect_entities || sighting.force_entities);
        WaterChoice { reflects, refracts: self.can_refract, has_entities }
    }

    /// The distances over which medium water fades to cheap. Without the proxy they need not end where
    /// [`WaterRules::choose`] changes tier, and then there is a step, as there is in Source.
    pub fn fade(&self, scene_distances: Option<[f64; 2]>) -> [f64; 2] {
        scene_distances.filter(|_| self.takes_scene_distances).unwrap_or(self.cheap_distances)
    }
}

impl WaterChoice {
    /// Any true reflection counts as expensive, with refraction or without.
    pub fn tier(self) -> WaterTier {
        match (self.reflects, self.refracts) {
            (true, _) => WaterTier::Expensive,
            (false, true) => WaterTier::Medium,
            (false, false) => WaterTier::Cheap,
        }
    }
}

impl WaterLook {
    /// The material, with a bottom material of the same look. `low` quality allows it no true reflection.
    pub fn build(&self, name: &str) -> Material {
        let tier = |name, least_quality, reflections, refraction| {
            self.technique(name, least_quality, Features { reflections, refraction, ..Features::default() })
        };
        let beneath = tier("beneath", Quality::Low, false, false);
        let bottom = Material::new(format!("{name}, from below"), vec![beneath]);
        Material {
            name: name.to_owned(),
            techniques: vec![
                tier("expensive", Quality::Medium, true, true),
                tier("expensive and opaque", Quality::Medium, true, false),
                tier("medium", Quality::Low, false, true),
                tier("cheap", Quality::Low, false, false),
            ],
            water: Some(WaterKeys { rules: self.rules, bottom: Some(Arc::new(bottom)) }),
        }
    }

    fn technique(&self, name: &str, least_quality: Quality, features: Features) -> Technique {
        let [red, green, blue] = self.colour;
        let pass = Pass {
            features,
            state: PassState { cull: Cull::None, ..PassState::default() },
            values: Values {
                colour: [red, green, blue, 1.0],
                texture_scale: 1.0 / (self.wavelength * WAVES_PER_TILE),
                bump: self.steepness,
                extinction: self.extinction,
                foam: self.foam,
                ..Values::default()
            },
            textures: vec![tiling(&self.ripples)],
            ..Pass::new(Program::Water)
        };
        technique(name, least_quality, pass)
    }
}

#[cfg(test)]
mod tests {
    use super::{WaterTier::*, *};

    /// The default material at 10 m, with the keys and settings that `words` name changed.
    fn case(words: &str) -> (WaterRules, WaterSighting) {
        let has = |word| words.split(' ').any(|other| other == word);
        let rules = WaterRules {
            force_cheap: has("forcecheap"),
            can_reflect: !has("no-reflecttexture"),
            can_refract: !has("no-refracttexture"),
            force_expensive: !has("forceexpensive=0"),
            reflect_entities: has("reflectentities"),
            cheap_distances: [50.0, 100.0],
            takes_scene_distances: !has("no-proxy"),
        };
        let sighting = WaterSighting {
            distance: words.split(' ').find_map(|word| word.parse().ok()).unwrap_or(10.0),
            scene_distances: has("lod-control").then_some([200.0, 400.0]),
            force_expensive: has("r_waterforceexpensive"),
            force_entities: has("r_waterforcereflectentities"),
            may_reflect: !has("no-plane"),
        };
        (rules, sighting)
    }

    #[test]
    fn every_branch_of_the_decision() {
        // The tier, whether it refracts, and whether it mirrors entities.
        for (words, expected) in [
            ("", (Expensive, true, false)),
            ("5000", (Expensive, true, false)),
            ("5000 lod-control", (Expensive, true, false)),
            ("forcecheap", (Cheap, false, false)),
            ("forcecheap r_waterforceexpensive reflectentities", (Cheap, false, false)),
            ("forceexpensive=0", (Medium, true, false)),
            ("forceexpensive=0 99.9", (Medium, true, false)),
            ("forceexpensive=0 100", (Cheap, false, false)),
            ("forceexpensive=0 r_waterforceexpensive 5000", (Expensive, true, false)),
            ("no-reflecttexture", (Medium, true, false)),
            ("no-reflecttexture r_waterforceexpensive", (Medium, true, false)),
            ("no-reflecttexture r_waterforceexpensive 100", (Cheap, false, false)),
            ("no-reflecttexture lod-control 399", (Medium, true, false)),
            ("no-reflecttexture lod-control 400", (Cheap, false, false)),
            ("no-reflecttexture lod-control no-proxy 399", (Medium, true, false)),
            ("no-refracttexture", (Expensive, false, false)),
            ("no-refracttexture no-reflecttexture", (Cheap, false, false)),
            ("no-refracttexture forceexpensive=0", (Cheap, false, false)),
            ("no-plane", (Medium, true, false)),
            ("no-plane r_waterforceexpensive", (Medium, true, false)),
            ("no-plane 100", (Cheap, false, false)),
            ("reflectentities", (Expensive, true, true)),
            ("r_waterforcereflectentities", (Expensive, true, true)),
            ("reflectentities no-plane", (Medium, true, false)),
        ] {
            let (rules, sighting) = case(words);
            let choice = rules.choose(sighting);
            assert_eq!((choice.tier(), choice.refracts, choice.has_entities), expected, "{words}");
        }
    }

    #[test]
    fn only_the_proxy_gives_the_fade_the_scenes_distances() {
        for (words, expected) in
            [("", [50.0, 100.0]), ("lod-control", [200.0, 400.0]), ("lod-control no-proxy", [50.0, 100.0])]
        {
            let (rules, sighting) = case(words);
            assert_eq!(rules.fade(sighting.scene_distances), expected, "{words}");
        }
    }
}
