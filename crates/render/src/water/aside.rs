//! What mirrored views and cubemaps share: each is drawn to a small G-buffer by the camera's own pipelines, and
//! then lit more cheaply than the picture is.

use glam::{Mat4, Vec2, Vec3};

use crate::{
    device::{Bindings, Bound, Gpu, ScreenPass},
    shaders::{ShaderId, uniform},
};

uniform! {
    /// `aside.wgsl` says what each field means.
    struct AsideUniform as "Aside" in Aside {
        world_from_texel: Mat4,
        eye: Vec3,
        level: f32,
        shift: Vec2,
        wet: f32,
        padding: f32,
    }
}

/// Bind group 3 of `aside.wgsl`.
pub(super) struct AsideBinding {
    pub buffer: wgpu::Buffer,
    pub bound: Bound,
}

impl AsideBinding {
    pub(super) fn new(gpu: &Gpu, camera_depth: &wgpu::TextureView) -> Self {
        let buffer = gpu.buffer("aside", size_of::<AsideUniform>(), wgpu::BufferUsages::UNIFORM);
        Self { bound: Bindings::default().uniform(&buffer).texels(camera_depth).bind(gpu, "aside"), buffer }
    }
}

/// A lighting pass without lamps and with them.
pub(super) fn passes(name: &'static str, entries: &'static [&'static str; 2]) -> [ScreenPass; 2] {
    ScreenPass::alike(name, ShaderId::Aside, entries)
}
