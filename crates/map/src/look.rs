//! From a map's materials to the renderer's.

use std::{collections::BTreeSet, ops::Index, sync::Arc};

use glam::{Affine2, Vec2, Vec3};
use rayon::prelude::*;
use tidewater_brush::Map;
use tidewater_game::{Content, Origin, Vmt};
use tidewater_material::{Encoding, Mapping, Material, Standard, Texture, linear_from_srgb};

use crate::{plain, water};

/// The texels along a side of a texture that is not there, which is what most of the games' have.
const USUAL_SIDE: f32 = 512.0;
/// The texels that all of a map's textures may have together, which with their mipmaps take 170 MB.
const TEXELS: usize = 32 << 20;
/// No surface passes on more of its light.
const WHITEST: f32 = 0.9;

/// What a material makes of a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// It is not drawn, and light passes through it. Water is drawn by other means.
    Nothing,
    /// It is not drawn, but stops light.
    Wall,
    Sky,
    Solid,
    Cutout,
    Glass,
}

/// How a material looks.
pub(crate) struct Look {
    name: String,
    pub kind: Kind,
    surface: Standard,
    second: Option<Arc<Texture>>,
    tint: Vec3,
    /// From a side's texels to texture coordinates.
    pub uv_from_texel: Affine2,
    /// The share of each colour of light that it passes on.
    pub reflectivity: Vec3,
    pub is_unlit: bool,
    /// Whether its alpha says where it shines by itself.
    pub is_self_lit: bool,
    /// Whether it names a texture that is drawn plain, for want of the file.
    pub is_plain: bool,
}

/// Those of a map, in order of name, and then that of the boxes for models.
pub(crate) struct Looks(Vec<Look>);

impl Looks {
    pub fn new(map: &Map, content: &Content) -> Self {
        let sides = map.solids.iter().flat_map(|solid| &solid.sides);
        let names = Vec::from_iter(BTreeSet::from_iter(sides.map(|side| &*side.material)));
        let longest = 1 << (TEXELS / names.len().max(1)).isqrt().clamp(16, 1024).ilog2();
        let look = |name: &&str| Look {
            name: (*name).to_owned(),
            ..Look::new(&content.material(name), content, longest)
        };
        let mut looks = Vec::from_par_iter(names.par_iter().map(look));
        looks.push(Look::of_models());
        Self(looks)
    }

    /// That of one of the map's materials.
    pub fn index_of(&self, name: &str) -> usize {
        self.0[..self.of_models()].partition_point(|look| look.name.as_str() < name)
    }

    pub fn of_models(&self) -> usize {
        self.0.len() - 1
    }

    pub fn iter(&self) -> impl Iterator<Item = &Look> {
        self.0.iter()
    }
}

impl Index<usize> for Looks {
    type Output = Look;

    fn index(&self, index: usize) -> &Look {
        &self.0[index]
    }
}

impl Look {
    /// With no texture longer than `longest` texels.
    pub fn new(vmt: &Vmt, content: &Content, longest: usize) -> Self {
        let kind = kind_of(vmt);
        let file = |key| vmt.text(key).filter(|_| kind.is_drawn()).and_then(|name| content.texture(name));
        let file = |key| file(key).filter(|vtf| vtf.faces == 1);
        let encoding = if kind == Kind::Cutout { Encoding::Cutout } else { Encoding::Colour };
        let (base, tint) = (file("$basetexture"), vmt.colour("$color").or(vmt.colour("$color2")));
        let is_plain = kind.is_drawn()
            && base.is_none()
            && (vmt.text("$basetexture").is_some() || tint.is_none() || vmt.origin == Origin::Missing);
        let stand_in = is_plain.then(|| plain::for_name(&vmt.name, kind));
        let mut colour_map = base.as_ref().map(|vtf| vtf.texture(0, longest, encoding));
        if vmt.flag("$additive") {
            colour_map = colour_map.map(|texture| Arc::new(as_clear_as_dark(&texture)));
        }
        let colour_map = colour_map.or(stand_in.map(|(texture, _)| texture.clone()));
        let tint = stand_in.map_or(Vec3::ONE, |(_, tint)| tint) * tint.map_or(Vec3::ONE, linear);
        let mean = colour_map.as_ref().and_then(|texture| texture.levels.last()?.first().copied());
        let mean = mean.map_or(Vec3::ONE, |[r, g, b, _]| linear([r, g, b].map(|it| f32::from(it) / 255.0)));
        let alpha = vmt.number("$alpha").unwrap_or(1.0).clamp(0.0, 1.0) as f32;
        let size =
            base.as_ref().map_or(Vec2::splat(USUAL_SIDE), |it| Vec2::new(it.width as f32, it.height as f32));
        let surface = Standard {
            mapping: if vmt.name.starts_with("skybox/") { Mapping::Once } else { Mapping::Tiled },
            cutout: kind == Kind::Cutout,
            two_sided: vmt.flag("$nocull"),
            opacity: match kind {
                Kind::Glass if base.is_none() => 0.25 * alpha,
                Kind::Glass => alpha.min(0.999),
                _ => 1.0,
            },
            colour_map,
            ..Standard::default()
        };
        Self {
            name: vmt.name.clone(),
            kind,
            surface,
            second: file("$basetexture2").map(|vtf| vtf.texture(0, longest, Encoding::Colour)),
            tint,
            uv_from_texel: vmt.transform("$basetexturetransform").unwrap_or_default()
                * Affine2::from_scale(size.recip()),
            reflectivity: (mean * tint).min(Vec3::splat(WHITEST)),
            is_unlit: vmt.shader.starts_with("unlit") || vmt.shader == "sky",
            is_self_lit: vmt.flag("$selfillum") && base.is_some() && kind == Kind::Solid,
            is_plain,
        }
    }

    fn of_models() -> Self {
        Self {
            name: "model".to_owned(),
            kind: Kind::Solid,
            surface: Standard {
                colour_map: Some(plain::crate_side()),
                mapping: Mapping::Once,
                ..Standard::default()
            },
            second: None,
            tint: Vec3::new(0.42, 0.36, 0.27),
            uv_from_texel: Affine2::IDENTITY,
            reflectivity: Vec3::ZERO,
            is_unlit: false,
            is_self_lit: false,
            is_plain: false,
        }
    }

    pub fn takes_light(&self) -> bool {
        self.kind.is_drawn() && !self.is_unlit
    }

    /// Its material under a light map or, without one, under the renderer's own light.
    pub fn material(&self, light: Option<&Arc<Texture>>) -> Material {
        let mut material = match light {
            Some(light) => self.surface.under(light, self.second.as_ref(), &self.name),
            None => self.surface.build(&self.name),
        };
        for pass in material.techniques.iter_mut().flat_map(|technique| &mut technique.passes) {
            pass.values.colour = self.tint.extend(self.surface.opacity).to_array();
        }
        material
    }
}

impl Kind {
    pub fn is_drawn(self) -> bool {
        matches!(self, Self::Solid | Self::Cutout | Self::Glass)
    }
}

fn kind_of(vmt: &Vmt) -> Kind {
    let flags = vmt.compile();
    match flags {
        _ if flags.sky => Kind::Sky,
        _ if vmt.water().is_some() => Kind::Nothing,
        _ if !flags.drawn => {
            let is_wall = flags.seals() || vmt.name == "tools/toolsblocklight";
            if is_wall && !flags.trigger { Kind::Wall } else { Kind::Nothing }
        }
        _ if vmt.is_translucent() => Kind::Glass,
        _ if vmt.flag("$alphatest") => Kind::Cutout,
        _ => Kind::Solid,
    }
}

/// Stands in for adding light to the picture.
fn as_clear_as_dark(texture: &Texture) -> Texture {
    let texel = |[red, green, blue, _]: &[u8; 4]| [*red, *green, *blue, *red.max(green).max(blue)];
    let levels = Vec::from_iter(texture.levels.iter().map(|level| level.iter().map(texel).collect()));
    Texture { levels: levels.into(), ..*texture }
}

/// From a colour with a gamma, as materials and entities give it.
pub(crate) fn linear(colour: [f32; 3]) -> Vec3 {
    colour.map(|part| linear_from_srgb(part.clamp(0.0, 4.0))).into()
}

/// A material for the renderer's own light, in metres. One that is water is for a body of water.
pub fn material_of(vmt: &Vmt, content: &Content) -> Material {
    water::material(vmt, content).unwrap_or_else(|| Look::new(vmt, content, 2048).material(None))
}
