//! The material of every mesh. Bevy lights it; its own shader only says where a vertex goes and what a pixel is made of.
//!
//! `StandardMaterial` cannot bend track, tint a copy or turn a card to the viewer. With it each curve and each tint
//! would need its own mesh, and each roughness its own entity, which would cost Bevy its instancing.

use bevy::{
    asset::uuid_handle,
    material::OpaqueRendererMethod,
    mesh::{MeshTag, MeshVertexAttribute, MeshVertexBufferLayoutRef},
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, Face, RenderPipelineDescriptor, SpecializedMeshPipelineError, VertexFormat,
    },
    shader::{ShaderDefVal, ShaderRef},
};

use crate::script::{self, Cover, Mapping, Object};

pub const SHADER: Handle<Shader> = uuid_handle!("5f0d8c1e-7b52-4c39-9a47-2e6b1d83f0a4");

/// The GLB's own attributes. The numbers only have to differ from Bevy's.
pub const COLOUR: MeshVertexAttribute = MeshVertexAttribute::new("COLOUR", 1000, VertexFormat::Unorm8x4);
pub const FINISH: MeshVertexAttribute = MeshVertexAttribute::new("FINISH", 1001, VertexFormat::Unorm8x4);

/// The most bend and the most shear that a tag holds. They equal `MOST_WARP` in the shader.
const MOST_WARP: Vec2 = Vec2::new(0.25, 1.0);

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Variant)]
pub struct Surface {
    #[uniform(0)]
    colour: Vec4,
    /// The textures' scale, the bump and the translucency.
    #[uniform(0)]
    numbers: Vec4,
    #[texture(1)]
    #[sampler(2)]
    colour_map: Option<Handle<Image>>,
    #[texture(3)]
    #[sampler(4)]
    surface_map: Option<Handle<Image>>,
    cover: Cover,
    variant: Variant,
}

/// What a pipeline is compiled for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    has_maps: [bool; 2],
    mapping: Mapping,
    is_two_sided: bool,
    is_warped: bool,
}

impl From<&Surface> for Variant {
    fn from(surface: &Surface) -> Self {
        surface.variant
    }
}

impl Surface {
    pub fn new(material: &script::Material, images: &[Handle<Image>], is_warped: bool) -> Self {
        let maps = [material.colour_map, material.surface_map];
        let [colour_map, surface_map] = maps.map(|map| Some(images[map?].clone()));
        let (has_maps, mapping) = (maps.map(|map| map.is_some()), material.mapping);
        Self {
            colour: material.colour.into(),
            numbers: Vec4::new(material.texture_scale, material.bump, material.translucency, 0.0),
            colour_map,
            surface_map,
            cover: material.cover,
            variant: Variant { has_maps, mapping, is_two_sided: material.is_two_sided, is_warped },
        }
    }
}

pub fn is_warped(object: &Object) -> bool {
    object.bend != 0.0 || object.shear != 0.0
}

/// An object's bend and shear if it has either, or else its tint.
pub fn tag(object: &Object) -> MeshTag {
    MeshTag(if is_warped(object) {
        let warp = Vec2::new(object.bend, object.shear) / MOST_WARP;
        let [bend, shear] =
            warp.to_array().map(|share| u32::from(((share * 32_767.0).round() as i16).cast_unsigned()));
        bend | (shear << 16)
    } else {
        u32::from_le_bytes(
            Vec3::from(object.tint).extend(0.0).to_array().map(|it| (it.sqrt() * 127.5).round() as u8),
        )
    })
}

impl Material for Surface {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn prepass_vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn prepass_fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn deferred_vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn deferred_fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        match self.cover {
            Cover::Opaque => AlphaMode::Opaque,
            Cover::Cutout => AlphaMode::Mask(0.5),
            Cover::Blended => AlphaMode::Blend,
        }
    }

    fn opaque_render_method(&self) -> OpaqueRendererMethod {
        if self.cover == Cover::Blended { OpaqueRendererMethod::Forward } else { OpaqueRendererMethod::Auto }
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let variant = key.bind_group_data;
        let has = |name: &str| descriptor.vertex.shader_defs.contains(&name.into());
        let is_shaded = !has("PREPASS_PIPELINE") || has("NORMAL_PREPASS_OR_DEFERRED_PREPASS");
        let is_mapped = is_shaded || has("MAY_DISCARD");
        let names = [
            ("SHADED", is_shaded),
            ("MAPPED", is_mapped),
            ("COLOUR_MAP", is_mapped && variant.has_maps[0]),
            ("SURFACE_MAP", is_shaded && variant.has_maps[1]),
            ("WORLD_MAPPED", is_mapped && variant.mapping == Mapping::World),
            ("WALL_MAPPED", is_shaded && variant.mapping == Mapping::Wall),
            ("WARPED", variant.is_warped),
        ];
        let defs = names.iter().filter(|(_, is_on)| *is_on).map(|(name, _)| ShaderDefVal::from(*name));
        descriptor.vertex.shader_defs.extend(defs.clone());
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.extend(defs);
        }
        // A shadow reads only the first two or three.
        let attributes = [
            Mesh::ATTRIBUTE_POSITION,
            Mesh::ATTRIBUTE_UV_1,
            Mesh::ATTRIBUTE_UV_0,
            Mesh::ATTRIBUTE_NORMAL,
            COLOUR,
            FINISH,
        ];
        let read = &attributes[..if is_shaded { 6 } else { 2 + usize::from(is_mapped) }];
        let located =
            Vec::from_iter(read.iter().zip(0..).map(|(it, location)| it.at_shader_location(location)));
        descriptor.vertex.buffers = vec![layout.0.get_layout(&located)?];
        descriptor.primitive.cull_mode = (!variant.is_two_sided).then_some(Face::Back);
        Ok(())
    }
}
