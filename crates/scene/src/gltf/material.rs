//! glTF's metallic-roughness materials as standard surfaces.
//!
//! A pass has two textures and one set of coordinates. Base colour is the first texture. Normals, roughness and
//! occlusion are packed into the second, if they share the first's coordinates. Whatever is left (metalness,
//! emission, and maps with coordinates of their own) is sampled into the vertices.

use std::{collections::HashMap, rc::Rc, sync::Arc};

use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::{
    self, Index, Root,
    material::AlphaMode,
    texture::{Info, WrappingMode},
};
use serde_json::{Map as Object, Value};
use tidewater_input::excerpt;
use tidewater_material::{Encoding, Mapping, Material, Standard, Texture};

use super::{
    fault::{Fault, Remarks, Result, entry, known},
    files::Files,
    picture::{Picture, Pictures},
};

/// The steepest tilt that a surface map holds, as the tangent of its angle.
const STEEPEST: f32 = 2.0;

/// Where a map is read.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Coordinates {
    /// The n of `TEXCOORD_n`.
    pub set: u32,
    pub transform: Affine2,
}

/// One of a material's textures.
#[derive(Clone)]
pub(super) struct Map {
    picture: Rc<Picture>,
    pub coordinates: Coordinates,
    clamps: bool,
}

impl Map {
    /// Its linear values at coordinates that have been transformed.
    pub fn sample(&self, uv: Vec2) -> Vec4 {
        self.picture.nearest(if self.clamps { uv } else { uv - uv.floor() })
    }

    /// What tells its picture from others.
    fn identity(&self) -> usize {
        Rc::as_ptr(&self.picture) as usize
    }
}

/// A material, and what it gives to the vertices that use it: a factor, and perhaps a map to multiply that by.
pub(super) struct Look {
    pub material: Arc<Material>,
    /// Those of the material's textures, if it has any.
    pub coordinates: Option<Coordinates>,
    pub colour: Vec3,
    pub roughness: (f32, Option<Map>),
    pub metallic: (f32, Option<Map>),
    pub emission: (Vec3, Option<Map>),
    /// The strength of its map.
    pub occlusion: (f32, Option<Map>),
    /// Whether it is cut out or blended.
    pub has_alpha: bool,
}

/// A file's materials, each made when it is first wanted.
pub(super) struct Looks<'a> {
    root: &'a Root,
    files: &'a Files<'a>,
    pictures: Pictures,
    looks: HashMap<Option<usize>, Rc<Look>>,
    /// By their pictures and the bits of the numbers that went into them.
    textures: HashMap<([usize; 3], [u32; 2]), Arc<Texture>>,
    /// By their textures and state. Those that differ only in factors are one, and so one draw.
    materials: HashMap<([usize; 2], [bool; 3], u32), Arc<Material>>,
}

impl<'a> Looks<'a> {
    pub fn new(root: &'a Root, files: &'a Files<'a>) -> Self {
        let (looks, textures, materials) = Default::default();
        Self { root, files, pictures: Pictures::default(), looks, textures, materials }
    }

    /// Refuses images and textures that are too large together by going through the motions, since making them up to
    /// the limit takes seconds. Any other fault is reported when the material is wanted.
    pub fn foresee(mut self) -> Result<()> {
        self.pictures.is_rehearsal = true;
        let primitives = self.root.meshes.iter().flat_map(|mesh| &mesh.primitives);
        let mut faults = primitives.filter_map(|it| self.get(it.material, &mut Remarks::default()).err());
        faults.find(Fault::is_refusal).map_or(Ok(()), Err)
    }

    /// A material of the file, or glTF's default one.
    pub fn get(&mut self, index: Option<Index<json::Material>>, remarks: &mut Remarks) -> Result<Rc<Look>> {
        let key = index.map(|index| index.value());
        if !self.looks.contains_key(&key) {
            let look = match index {
                Some(index) => self.look(entry(self.root, index)?, remarks)?,
                None => self.look(&json::Material::default(), remarks)?,
            };
            self.looks.insert(key, Rc::new(look));
        }
        Ok(self.looks[&key].clone())
    }

    fn look(&mut self, source: &json::Material, remarks: &mut Remarks) -> Result<Look> {
        let pbr = &source.pbr_metallic_roughness;
        let (normal, occlusion) = (source.normal_texture.as_ref(), source.occlusion_texture.as_ref());
        let bump = normal.map_or(1.0, |normal| normal.scale);
        let strength = occlusion.map_or(0.0, |occlusion| occlusion.strength.0.clamp(0.0, 1.0));
        let colour = self.map(pbr.base_color_texture.as_ref().map(reference), true, remarks)?;
        let finish = self.map(pbr.metallic_roughness_texture.as_ref().map(reference), false, remarks)?;
        let emission = self.map(source.emissive_texture.as_ref().map(reference), true, remarks)?;
        let normal = normal.map(|it| (it.index, it.tex_coord, it.extensions.as_ref().map(|it| &it.others)));
        let normal = self.map(normal, false, remarks)?;
        let occlusion =
            occlusion.map(|it| (it.index, it.tex_coord, it.extensions.as_ref().map(|it| &it.others)));
        let occlusion = self.map(occlusion, false, remarks)?;

        let leader = [&colour, &normal, &finish, &occlusion].into_iter().flatten().next();
        let coordinates = leader.map(|map| map.coordinates);
        let clamps = leader.is_some_and(|map| map.clamps);
        let follows = |map: &Map| Some(map.coordinates) == coordinates;
        let packed = [&normal, &finish, &occlusion].map(|map| map.as_ref().filter(|map| follows(map)));
        if normal.is_some() && packed[0].is_none() {
            remarks.skipped("a normal map is skipped: its coordinates are not those of the base colour");
        }
        if emission.is_some() {
            remarks.skipped("emissive maps are sampled at the vertices only");
        }
        let metalness = finish.clone().filter(|_| pbr.metallic_factor.0 > 0.0);
        if metalness.is_some() {
            remarks.skipped("metalness maps are sampled at the vertices only");
        }

        let factor = Vec4::from(pbr.base_color_factor.0).clamp(Vec4::ZERO, Vec4::ONE);
        let mode = known(&source.alpha_mode, "alphaMode")?;
        let cutoff = source.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0);
        // The renderer cuts at one half, so the file's cutoff is moved there.
        let cut = (mode == AlphaMode::Mask && cutoff > 0.0).then(|| factor.w * 0.5 / cutoff);
        let cut = cut.filter(|gain| colour.is_some() || *gain < 0.5);
        let colour_map = self.colour_map(colour.as_ref(), cut)?;
        // Exporters mark much as blended that is solid, and only what is solid casts a shadow.
        let is_solid = |map: &Arc<Texture>| map.levels.last().is_some_and(|mean| mean[0][3] == u8::MAX);
        let blends = mode == AlphaMode::Blend && !(factor.w == 1.0 && colour_map.iter().all(is_solid));
        let standard = Standard {
            colour_map,
            surface_map: self.surface_map(packed, bump, strength)?,
            mapping: if clamps { Mapping::Once } else { Mapping::Tiled },
            bump: STEEPEST,
            cutout: cut.is_some(),
            two_sided: source.double_sided,
            opacity: if blends { factor.w.min(0.999) } else { 1.0 },
            ..Standard::default()
        };
        let maps = [&standard.colour_map, &standard.surface_map];
        let key = (
            maps.map(|map| map.as_ref().map_or(0, |map| Arc::as_ptr(map) as usize)),
            [clamps, standard.cutout, standard.two_sided],
            standard.opacity.to_bits(),
        );
        let name = excerpt(source.name.as_deref().unwrap_or("material"));
        let extensions = source.extensions.as_ref().map(|it| &it.others);
        let brightness =
            extension(extensions, "KHR_materials_emissive_strength")["emissiveStrength"].as_f64();
        Ok(Look {
            material: self.materials.entry(key).or_insert_with(|| Arc::new(standard.build(&name))).clone(),
            coordinates,
            colour: factor.truncate(),
            roughness: (pbr.roughness_factor.0, finish.filter(|map| !follows(map))),
            metallic: (pbr.metallic_factor.0, metalness),
            emission: (Vec3::from(source.emissive_factor.0) * brightness.unwrap_or(1.0) as f32, emission),
            occlusion: (strength, occlusion.filter(|map| !follows(map))),
            has_alpha: mode != AlphaMode::Opaque,
        })
    }

    fn map(&mut self, used: Option<Reference>, is_srgb: bool, remarks: &mut Remarks) -> Result<Option<Map>> {
        let Some((index, set, extensions)) = used else { return Ok(None) };
        let texture = entry(self.root, index)?;
        // The schema's mark for no source, as when the image is in an extension's format.
        if texture.source.value() == u32::MAX as usize {
            remarks.skipped(format!("texture {} is skipped: it has no PNG or JPEG image", index.value()));
            return Ok(None);
        }
        let wraps = match texture.sampler.map(|sampler| entry(self.root, sampler)).transpose()? {
            Some(sampler) => [known(&sampler.wrap_s, "wrapS")?, known(&sampler.wrap_t, "wrapT")?],
            None => [WrappingMode::Repeat; 2],
        };
        if wraps[0] != wraps[1] || wraps[0] == WrappingMode::MirroredRepeat {
            remarks.skipped("textures that mirror, or clamp one way only, are drawn as plainly repeating");
        }
        let moved = extension(extensions, "KHR_texture_transform");
        let number = |value: &Value, usual: f32| value.as_f64().map_or(usual, |value| value as f32);
        let pair = |key: &str, usual| Vec2::new(number(&moved[key][0], usual), number(&moved[key][1], usual));
        let angle = -number(&moved["rotation"], 0.0);
        let coordinates = Coordinates {
            set: moved["texCoord"].as_u64().map_or(set, |set| set as u32),
            transform: Affine2::from_scale_angle_translation(pair("scale", 1.0), angle, pair("offset", 0.0)),
        };
        let picture = self.pictures.get((self.root, self.files), texture.source, is_srgb, remarks)?;
        Ok(picture.map(|picture| Map {
            picture,
            coordinates,
            clamps: wraps == [WrappingMode::ClampToEdge; 2],
        }))
    }

    /// With a `cut`, alpha is multiplied by that and is a cut-out.
    fn colour_map(&mut self, map: Option<&Map>, cut: Option<f32>) -> Result<Option<Arc<Texture>>> {
        if map.is_none() && cut.is_none() {
            return Ok(None);
        }
        let encoding = if cut.is_some() { Encoding::Cutout } else { Encoding::Colour };
        let key = ([map.map_or(0, Map::identity), 0, 0], [cut.unwrap_or(-1.0).to_bits(), u32::MAX]);
        let texel = |texel: Vec4| texel.with_w((texel.w * cut.unwrap_or(1.0)).min(1.0));
        self.texture(key, map.map_or([1, 1], |map| map.picture.size), encoding, || match map {
            Some(map) => map.picture.texels().map(texel).collect(),
            None => vec![texel(Vec4::ONE)],
        })
    }

    /// From the maps of normals, roughness and occlusion.
    fn surface_map(
        &mut self,
        maps: [Option<&Map>; 3],
        bump: f32,
        strength: f32,
    ) -> Result<Option<Arc<Texture>>> {
        let sizes = maps.iter().flatten().map(|map| map.picture.size);
        let Some([width, height]) = sizes.reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])]) else {
            return Ok(None);
        };
        let texel = |index: usize| {
            let uv = (Vec2::new((index % width) as f32, (index / width) as f32) + 0.5)
                / Vec2::new(width as f32, height as f32);
            let [normal, finish, occlusion] = maps.map(|map| map.map(|map| map.picture.nearest(uv)));
            let normal = normal.map_or(Vec4::Z, |texel| texel * 2.0 - 1.0);
            // glTF's green is up the image, which is against v.
            let tilt = Vec2::new(normal.x, -normal.y) * bump / normal.z.max(0.05);
            let tilt = (tilt / STEEPEST).clamp_length_max(1.0) * 0.5 + 0.5;
            let open = occlusion.map_or(1.0, |texel| 1.0 + strength * (texel.x - 1.0));
            Vec4::new(tilt.x, tilt.y, finish.map_or(0.5, |texel| texel.y / 2.0), open)
        };
        let key = (maps.map(|map| map.map_or(0, Map::identity)), [bump.to_bits(), strength.to_bits()]);
        self.texture(key, [width, height], Encoding::Linear, || (0..width * height).map(texel).collect())
    }

    fn texture(
        &mut self,
        key: ([usize; 3], [u32; 2]),
        [width, height]: [usize; 2],
        encoding: Encoding,
        texels: impl FnOnce() -> Vec<Vec4>,
    ) -> Result<Option<Arc<Texture>>> {
        if !self.textures.contains_key(&key) {
            // A texel is kept, with its mipmaps, so it counts for more than a pixel that is only read.
            self.pictures.spend(3 * (width * height) as u64)?;
            let texture = match self.pictures.is_rehearsal {
                true => Texture::new(1, 1, encoding, vec![Vec4::ONE]),
                false => Texture::new(width, height, encoding, texels()),
            };
            self.textures.insert(key, Arc::new(texture));
        }
        Ok(self.textures.get(&key).cloned())
    }
}

/// A material's use of a texture: which, by what set of coordinates, and with what extensions.
type Reference<'a> = (Index<json::Texture>, u32, Option<&'a Object<String, Value>>);

fn reference(info: &Info) -> Reference<'_> {
    (info.index, info.tex_coord, info.extensions.as_ref().map(|it| &it.others))
}

/// One of an entry's extensions, or null.
pub(super) fn extension<'a>(extensions: Option<&'a Object<String, Value>>, name: &str) -> &'a Value {
    extensions.and_then(|extensions| extensions.get(name)).unwrap_or(&Value::Null)
}
