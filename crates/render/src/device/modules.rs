//! Shader modules. Pipelines share them, and each is compiled by whichever thread first needs it.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use tidewater_material::{Features, Shaders};
use tidewater_shader::Source;

use super::Gpu;
use crate::shaders::ShaderId;

/// A shader that may not have been compiled yet.
pub(crate) struct Module {
    shader: ShaderId,
    features: Features,
    own: Option<Arc<Shaders>>,
    made: OnceLock<wgpu::ShaderModule>,
}

impl Module {
    pub(crate) fn compiled(&self, gpu: &Gpu) -> &wgpu::ShaderModule {
        self.made.get_or_init(|| {
            let source = Source { own: self.own.clone(), ..self.shader.source(self.features) };
            let (label, source) = (Some(source.name), wgpu::ShaderSource::Wgsl(source.wgsl().into()));
            gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source })
        })
    }
}

#[derive(Default)]
pub(crate) struct Modules(HashMap<(ShaderId, Features, Option<u64>), Arc<Module>>);

impl Modules {
    /// That of a shader, with any functions of a user's that it calls, and their hash.
    pub(crate) fn of(
        &mut self,
        shader: ShaderId,
        features: Features,
        own: Option<(&Arc<Shaders>, u64)>,
    ) -> Arc<Module> {
        let (own, hash) = own.unzip();
        let new = || Arc::new(Module { shader, features, own: own.cloned(), made: OnceLock::new() });
        self.0.entry((shader, features, hash)).or_insert_with(new).clone()
    }

    /// Lets go of users' modules, but for those whose hashes are kept.
    pub(crate) fn retain(&mut self, is_kept: impl Fn(u64) -> bool) {
        self.0.retain(|(.., hash), _| hash.is_none_or(&is_kept));
    }
}
