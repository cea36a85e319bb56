//! The exported meshes, textures and materials as Bevy's assets. None of their data stays in the main world.

use std::{collections::HashMap, fs, path::Path, thread, time::Duration};

use anyhow::{Context, Result, bail};
use bevy::{
    asset::{LoadState, RenderAssetUsages},
    gltf::{GltfLoaderSettings, GltfMesh},
    image::{ImageAddressMode, ImageFilterMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::{
        Extent3d, TextureDimension, TextureFormat, TextureViewDescriptor, TextureViewDimension,
    },
};

use super::{engine::Engine, surface::Surface};
use crate::script::{self, MESH_FILE, Script};

pub struct Library {
    pub meshes: Vec<Handle<Mesh>>,
    pub images: Vec<Handle<Image>>,
    /// By the script's index and by whether they are for warped objects. They are made as they are needed.
    surfaces: HashMap<(usize, bool), Handle<Surface>>,
}

impl Library {
    /// Starts reading the GLB on Bevy's own threads.
    pub fn order_meshes(engine: &Engine) -> Handle<Gltf> {
        let settings = |it: &mut GltfLoaderSettings| it.load_meshes = RenderAssetUsages::RENDER_WORLD;
        engine.world().resource::<AssetServer>().load_builder().with_settings(settings).load(MESH_FILE)
    }

    pub fn new(engine: &mut Engine, glb: &Handle<Gltf>, script: &Script, folder: &Path) -> Result<Self> {
        let mut images = Vec::new();
        for texture in &script.textures {
            let image = image(texture, folder, engine.is_software())?;
            images.push(engine.world_mut().add_asset(image));
        }
        loop {
            engine.update();
            match engine.world().resource::<AssetServer>().load_state(glb) {
                LoadState::Loaded => break,
                LoadState::Failed(error) => bail!("Bevy cannot read the meshes: {error}"),
                _ => thread::sleep(Duration::from_millis(5)),
            }
        }
        let world = engine.world();
        let first =
            |mesh| Some(world.resource::<Assets<GltfMesh>>().get(mesh)?.primitives.first()?.mesh.clone());
        let meshes =
            world.resource::<Assets<Gltf>>().get(glb).and_then(|it| it.meshes.iter().map(first).collect());
        Ok(Self { meshes: meshes.context("Bevy has lost a mesh")?, images, surfaces: HashMap::new() })
    }

    pub fn surface(&mut self, world: &mut World, script: &Script, key: (usize, bool)) -> Handle<Surface> {
        let make = || world.add_asset(Surface::new(&script.materials[key.0], &self.images, key.1));
        self.surfaces.entry(key).or_insert_with(make).clone()
    }
}

fn image(texture: &script::Texture, folder: &Path, is_software: bool) -> Result<Image> {
    let [width, height] = texture.size;
    let size = Extent3d { width, height, depth_or_array_layers: texture.faces };
    let format = if texture.is_srgb { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm };
    let mut image = Image::new_uninit(size, TextureDimension::D2, format, RenderAssetUsages::RENDER_WORLD);
    image.data = Some(fs::read(folder.join(&texture.file))?);
    image.texture_descriptor.mip_level_count = texture.levels;
    if texture.faces == 6 {
        let dimension = Some(TextureViewDimension::Cube);
        image.texture_view_descriptor = Some(TextureViewDescriptor { dimension, ..default() });
    }
    let wrap = if texture.repeats { ImageAddressMode::Repeat } else { ImageAddressMode::ClampToEdge };
    // Tidewater filters bilinearly in software, where anything better is very slow, so Bevy is spared it too.
    let (mipmap_filter, anisotropy_clamp) = if is_software {
        (ImageFilterMode::Nearest, 1)
    } else {
        (ImageFilterMode::Linear, texture.anisotropy)
    };
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: wrap,
        address_mode_v: wrap,
        mipmap_filter,
        anisotropy_clamp,
        ..ImageSamplerDescriptor::linear()
    });
    Ok(image)
}
