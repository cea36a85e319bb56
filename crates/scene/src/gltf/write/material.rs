//! Standard surfaces as glTF materials.

use std::{collections::HashMap, io, sync::Arc};

use glam::Vec3;
use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
use serde_json::json;
use tidewater_material::{Blend, Cull, Encoding, Material, TextureState, Wrap, srgb_from_linear};

use super::document::Document;
use crate::{Vertex, gltf::picture::byte};

const CLAMP_TO_EDGE: u32 = 33_071;
const REPEAT: u32 = 10_497;

/// What glTF gives to a material and we to a vertex, rounded so that a part has few of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Finish {
    /// In fifths.
    roughness: u8,
    /// In halves.
    metallic: u8,
    /// A card has no back.
    is_card: bool,
}

impl Finish {
    pub fn of(vertex: &Vertex) -> Self {
        let steps = |share: u8, steps: f32| (f32::from(share) / 255.0 * steps).round() as u8;
        let is_card = vertex.facing != glam::Vec2::ZERO;
        Self { roughness: steps(vertex.roughness, 5.0), metallic: steps(vertex.metallic, 2.0), is_card }
    }
}

/// The materials and textures that have been written, by address.
#[derive(Default)]
pub(super) struct Materials {
    materials: HashMap<(usize, Finish), usize>,
    /// A surface map's key has the bits of its strength.
    textures: HashMap<(usize, Wrap, Option<u32>), usize>,
}

impl Materials {
    pub fn index(
        &mut self,
        material: &Arc<Material>,
        finish: Finish,
        document: &mut Document,
    ) -> io::Result<usize> {
        let key = (Arc::as_ptr(material) as usize, finish);
        if let Some(index) = self.materials.get(&key) {
            return Ok(*index);
        }
        let mut entry = json!({
            "name": material.name,
            "pbrMetallicRoughness": {
                "roughnessFactor": (f64::from(finish.roughness) / 5.0).max(0.08),
                "metallicFactor": f64::from(finish.metallic) / 2.0,
            },
        });
        if let Some(pass) = material.best_pass() {
            entry["pbrMetallicRoughness"]["baseColorFactor"] =
                json!(pass.values.colour.map(|it| it.min(1.0)));
            entry["doubleSided"] = (pass.state.cull == Cull::None || finish.is_card).into();
            entry["alphaMode"] = json!(match pass.state.blend {
                Blend::Opaque if pass.features.cutout => "MASK",
                Blend::Opaque => "OPAQUE",
                _ => "BLEND",
            });
            if let Some(state) = pass.textures.first().filter(|_| pass.features.colour_map) {
                let index = self.texture(state, None, document)?;
                entry["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": index });
            }
            if let Some(state) = pass.textures.get(1).filter(|_| pass.features.surface_map) {
                entry["normalTexture"] =
                    json!({ "index": self.texture(state, Some(pass.values.bump), document)? });
            }
        }
        Ok(*self.materials.entry(key).or_insert(document.add("materials", entry)))
    }

    /// A colour map; or with a `bump`, the normals of a surface map.
    fn texture(
        &mut self,
        state: &TextureState,
        bump: Option<f32>,
        document: &mut Document,
    ) -> io::Result<usize> {
        let (texture, key) = (
            &state.texture,
            (Arc::as_ptr(&state.texture) as usize, state.sampler.wrap[0], bump.map(f32::to_bits)),
        );
        if let Some(index) = self.textures.get(&key) {
            return Ok(*index);
        }
        let convert = |texel: &[u8; 4]| {
            let [x, y, z, _] = texel.map(|part| f32::from(part) / 255.0);
            match bump {
                Some(bump) => {
                    // glTF's green is up the image, which is against v.
                    let normal = Vec3::new((2.0 * x - 1.0) * bump, (1.0 - 2.0 * y) * bump, 1.0).normalize();
                    (normal * 0.5 + 0.5).extend(1.0).to_array().map(byte)
                }
                None if texture.encoding == Encoding::Linear => {
                    [srgb_from_linear(x), srgb_from_linear(y), srgb_from_linear(z), texel[3]]
                }
                None => *texel,
            }
        };
        let (texels, mut png) = (Vec::from_iter(texture.levels[0].iter().flat_map(convert)), Vec::new());
        PngEncoder::new(&mut png)
            .write_image(&texels, texture.width as u32, texture.height as u32, ExtendedColorType::Rgba8)
            .map_err(io::Error::other)?;
        let view = document.view(&png, None);
        let image = document.add("images", json!({ "bufferView": view, "mimeType": "image/png" }));
        let wrap = if state.sampler.wrap[0] == Wrap::Clamp { CLAMP_TO_EDGE } else { REPEAT };
        let sampler = document.add("samplers", json!({ "wrapS": wrap, "wrapT": wrap }));
        let index = document.add("textures", json!({ "source": image, "sampler": sampler }));
        Ok(*self.textures.entry(key).or_insert(index))
    }
}
