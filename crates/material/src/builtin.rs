//! The built-in surfaces, spelt out as materials.

use std::sync::Arc;

use crate::{
    Blend, Colouring, Cull, Features, Material, Paint, Pass, PassState, Program, Quality, Sampler, Technique,
    Texture, TextureState, Values, Wrap,
};

/// The light that a full texel of a light map stands for. `mesh.wgsl` has the same.
pub const LIGHT_MAP_RANGE: f32 = 4.0;

/// Where a surface takes its texture coordinates from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mapping {
    /// The mesh's, with the textures tiling.
    #[default]
    Tiled,
    /// The mesh's, with the textures used once: leaves, lettering.
    Once,
    /// Metres east and north, so that neighbouring objects join without a seam. The texture must repeat a
    /// whole number of times in 256 m, because the renderer wraps coordinates there to keep them precise.
    World,
    /// Metres along and down a wall, however its instance is stretched, so that one model serves masonry of
    /// any size. The mesh's v must be metres downward, and the texture must repeat as for [`Mapping::World`].
    Wall,
}

/// A metallic-roughness surface. Colour, roughness and metalness come from the mesh's vertices, so a whole
/// vehicle can be one draw; the maps modulate them.
#[derive(Clone, Debug)]
pub struct Standard {
    /// Multiplies the colour. Its alpha is the cut-out or the opacity.
    pub colour_map: Option<Arc<Texture>>,
    /// Red and green are the normal's tilt along u and v (0.5 is none), blue multiplies roughness (0.5 leaves
    /// it unchanged) and alpha is the share of sky light that reaches the texel.
    pub surface_map: Option<Arc<Texture>>,
    /// Where the texture coordinates come from.
    pub mapping: Mapping,
    /// Repeats of the maps for each unit of texture coordinate.
    pub texture_scale: f32,
    /// Strength of the surface map's normals.
    pub bump: f32,
    /// Leaves out texels whose alpha is under one half.
    pub cutout: bool,
    /// Draws back faces too. Their normals are turned round, unless the surface is translucent.
    pub two_sided: bool,
    /// Share of light that passes through, as through a leaf, from 0 to 1.
    pub translucency: f32,
    /// How far the wind moves a cut-out, where 1 suits leaves and grass.
    pub sway: f32,
    /// Under 1, the surface is blended like glass and casts no shadow.
    pub opacity: f32,
}

impl Default for Standard {
    fn default() -> Self {
        Self {
            colour_map: None,
            surface_map: None,
            mapping: Mapping::Tiled,
            texture_scale: 1.0,
            bump: 1.0,
            cutout: false,
            two_sided: false,
            translucency: 0.0,
            sway: 0.0,
            opacity: 1.0,
        }
    }
}

impl Standard {
    /// The material, with a technique that does without the surface map for `low` quality.
    pub fn build(&self, name: &str) -> Material {
        let mut techniques = Vec::new();
        if self.surface_map.is_some() {
            techniques.push(technique("bumped", Quality::Medium, self.pass(true)));
        }
        techniques.push(technique("plain", Quality::Low, self.pass(false)));
        Material::new(name, techniques)
    }

    /// The material under a light map, whose alpha is the share of the sun that may reach it and whose light is
    /// stored over [`LIGHT_MAP_RANGE`]. It has no surface map, and may blend to a `second` colour map.
    pub fn under(&self, light: &Arc<Texture>, second: Option<&Arc<Texture>>, name: &str) -> Material {
        let mut lit = self.pass(false);
        lit.features.light_map = true;
        lit.textures.resize(1, tiling(light));
        let sampler = Sampler { mipmaps: None, ..Sampler::smooth(Wrap::Clamp) };
        lit.textures.push(TextureState::new(light.clone(), sampler));
        let blended = second.map(|second| {
            let mut pass = lit.clone();
            pass.features.second_map = true;
            pass.textures.push(tiling(second));
            technique("blended", Quality::Low, pass)
        });
        Material::new(name, blended.into_iter().chain([technique("lit", Quality::Low, lit)]).collect())
    }

    fn pass(&self, bumped: bool) -> Pass {
        let wrap = if self.mapping == Mapping::Once { Wrap::Clamp } else { Wrap::Repeat };
        let maps = match (&self.colour_map, self.surface_map.as_ref().filter(|_| bumped)) {
            (None, None) => vec![],
            (Some(colour), None) => vec![colour],
            (colour, Some(surface)) => vec![colour.as_ref().unwrap_or(surface), surface],
        };
        let glass = self.opacity < 1.0;
        Pass {
            features: Features {
                colour_map: self.colour_map.is_some(),
                surface_map: bumped,
                cutout: self.cutout,
                world_mapped: self.mapping == Mapping::World,
                wall_mapped: self.mapping == Mapping::Wall,
                ..Features::default()
            },
            state: PassState {
                blend: if glass { Blend::Alpha } else { Blend::Opaque },
                cull: if self.two_sided { Cull::None } else { Cull::Back },
                depth_write: !glass,
                ..PassState::default()
            },
            values: Values {
                colour: [1.0, 1.0, 1.0, self.opacity],
                texture_scale: self.texture_scale,
                bump: self.bump,
                translucency: self.translucency,
                sway: self.sway,
                ..Values::default()
            },
            textures: maps
                .into_iter()
                .map(|map| TextureState::new(map.clone(), Sampler::smooth(wrap)))
                .collect(),
            ..Pass::new(Program::Standard)
        }
    }
}

impl Material {
    /// The ground. `grain` tiles, and its channels are the brightness of grass, soil, rock and gravel about
    /// 0.5; `bumps` tiles too, and holds the tilt of soft ground in red and green and of stones in the rest.
    pub fn ground(grain: &Arc<Texture>, bumps: &Arc<Texture>) -> Self {
        let pass = |maps: &[&Arc<Texture>]| Pass {
            features: Features { colour_map: true, surface_map: maps.len() > 1, ..Features::default() },
            textures: maps.iter().map(|map| tiling(map)).collect(),
            ..Pass::new(Program::Ground)
        };
        let techniques = vec![
            technique("bumped", Quality::Medium, pass(&[grain, bumps])),
            technique("plain", Quality::Low, pass(&[grain])),
        ];
        Self::new("ground", techniques)
    }
}

impl Pass {
    /// What is drawn when none of a material's techniques can run: plain magenta, so that it is noticed. That of a
    /// mesh glows, so that it is noticed by night too.
    pub fn placeholder(program: Program) -> Self {
        let magenta = |level| Paint::Fixed([level, 0.0, level, 1.0]);
        let glowing = Colouring {
            ambient: magenta(0.4),
            diffuse: magenta(0.4),
            emissive: magenta(0.6),
            ..Colouring::default()
        };
        let values = Values { colour: [1.0, 0.0, 1.0, 1.0], extinction: [10.0; 3], ..Values::default() };
        Self {
            values,
            ..Self::new(if program == Program::Standard { Program::Stages(glowing) } else { program })
        }
    }
}

pub(crate) fn technique(name: &str, least_quality: Quality, pass: Pass) -> Technique {
    Technique { least_quality, ..Technique::new(name, vec![pass]) }
}

pub(crate) fn tiling(texture: &Arc<Texture>) -> TextureState {
    TextureState::new(texture.clone(), Sampler::smooth(Wrap::Repeat))
}
