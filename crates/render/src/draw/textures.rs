//! Textures and samplers on the device, each made once.

use std::{collections::HashMap, sync::Arc};

use tidewater_material::{Encoding, Filter, Sampler, Texture, TextureState, Wrap};

use crate::device::{Bindings, Bound, Gpu, Tally, Upload};

/// Textures are known by address. Their `Arc`s are held, so that no address is used twice.
pub(super) struct Textures {
    uploaded: HashMap<usize, (Arc<Texture>, wgpu::TextureView)>,
    /// One that is being sent over several frames.
    sending: Option<(Arc<Texture>, Upload)>,
    samplers: HashMap<Sampler, wgpu::Sampler>,
    /// For the units that a built-in pass leaves empty.
    pub neutral: TextureState,
}

impl Textures {
    pub(super) fn new() -> Self {
        let grey = Arc::new(Texture::generate(1, Encoding::Linear, |_| [0.5; 4]));
        let neutral = TextureState::new(grey, Sampler::smooth(Wrap::Repeat));
        Self { uploaded: HashMap::new(), sending: None, samplers: HashMap::new(), neutral }
    }

    /// Sends a texture until this thread's [`Tally`] reaches a `limit`, and says whether all of it is there.
    pub(super) fn stock(&mut self, gpu: &Gpu, texture: &Arc<Texture>, limit: usize) -> bool {
        let (address, room) = (Arc::as_ptr(texture) as usize, limit.saturating_sub(Tally::so_far().uploaded));
        if room > 0 && !self.uploaded.contains_key(&address) {
            let begun = self.sending.take_if(|(own, _)| Arc::ptr_eq(own, texture));
            let (texture, mut upload) = begun.unwrap_or_else(|| (texture.clone(), Upload::new(gpu, texture)));
            match upload.send(gpu, &texture, room) {
                Some(view) => _ = self.uploaded.insert(address, (texture, view)),
                None => self.sending = Some((texture, upload)),
            }
        }
        self.uploaded.contains_key(&address)
    }

    /// A bind group of any uniforms, and then texture units.
    pub(super) fn bind(
        &mut self,
        gpu: &Gpu,
        name: &str,
        uniforms: Option<&wgpu::Buffer>,
        units: &[(&Arc<Texture>, Sampler)],
    ) -> Bound {
        for (texture, sampler) in units {
            let upload = || (Arc::clone(texture), gpu.upload(texture));
            self.uploaded.entry(Arc::as_ptr(texture) as usize).or_insert_with(upload);
            self.samplers.entry(*sampler).or_insert_with(|| gpu.device.create_sampler(&describe(sampler)));
        }
        let mut bindings = uniforms.into_iter().fold(Bindings::default(), Bindings::uniform);
        for (texture, sampler) in units {
            let view = &self.uploaded[&(Arc::as_ptr(texture) as usize)].1;
            let filtered = wgpu::TextureSampleType::Float { filterable: true };
            bindings =
                bindings.view(view, filtered, Gpu::dimension_of(texture)).sampler(&self.samplers[sampler]);
        }
        bindings.bind(gpu, name)
    }

    /// Lets go of the textures that nothing else holds.
    pub(super) fn sweep(&mut self) {
        self.uploaded.retain(|_, (texture, _)| Arc::strong_count(texture) > 1);
    }
}

fn describe(sampler: &Sampler) -> wgpu::SamplerDescriptor<'static> {
    let [address_mode_u, address_mode_v] = sampler.wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp | Wrap::Border(_) => wgpu::AddressMode::ClampToEdge,
    });
    let filters = [Some(sampler.minify), Some(sampler.magnify), sampler.mipmaps];
    let is_linear = filters.map(|filter| filter == Some(Filter::Linear));
    let filter = |is_linear| if is_linear { wgpu::FilterMode::Linear } else { wgpu::FilterMode::Nearest };
    wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        min_filter: filter(is_linear[0]),
        mag_filter: filter(is_linear[1]),
        mipmap_filter: if is_linear[2] {
            wgpu::MipmapFilterMode::Linear
        } else {
            wgpu::MipmapFilterMode::Nearest
        },
        // At 0 a device would never take the picture to be minified.
        lod_max_clamp: if sampler.mipmaps.is_some() { 32.0 } else { 0.25 },
        anisotropy_clamp: if is_linear == [true; 3] { sampler.anisotropy.clamp(1, 16).into() } else { 1 },
        ..Default::default()
    }
}
