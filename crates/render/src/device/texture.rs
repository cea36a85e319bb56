//! Making textures and samplers.

use std::borrow::Cow;

use tidewater_material::{Encoding, Texture};
use wgpu::{TextureFormat, TextureUsages};

use super::{Gpu, Tally};

impl Gpu {
    /// A texture that passes draw to, read and copy.
    pub(crate) fn target(
        &self,
        label: &str,
        [width, height]: [u32; 2],
        format: TextureFormat,
    ) -> wgpu::TextureView {
        let written =
            if format.has_depth_aspect() { TextureUsages::empty() } else { TextureUsages::COPY_DST };
        let read = if format.has_stencil_aspect() { TextureUsages::empty() } else { TextureUsages::COPY_SRC };
        let usage = TextureUsages::RENDER_ATTACHMENT | written | read;
        self.texture(label, [width, height, 1], format, usage).create_view(&Default::default())
    }

    pub(crate) fn texture(
        &self,
        label: &str,
        size: [u32; 3],
        format: TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&describe(label, size, format, usage))
    }

    pub(crate) fn upload(&self, texture: &Texture) -> wgpu::TextureView {
        Upload::new(self, texture).send(self, texture, usize::MAX).expect("there is room for all of it")
    }

    pub(crate) fn dimension_of(texture: &Texture) -> wgpu::TextureViewDimension {
        if texture.faces == 6 { wgpu::TextureViewDimension::Cube } else { wgpu::TextureViewDimension::D2 }
    }

    /// A bilinear sampler that does not blend mipmaps.
    pub(crate) fn sampler(&self, wrap: wgpu::AddressMode) -> wgpu::Sampler {
        self.device.create_sampler(&bilinear(wrap))
    }
}

/// A material's texture on its way to the device.
pub(crate) struct Upload {
    made: wgpu::Texture,
    /// Its mipmaps, if they had to be fetched.
    fetched: Option<Vec<Vec<[u8; 4]>>>,
    /// The mipmap, and the row of its faces one under another, that are next.
    level: u32,
    row: u32,
}

impl Upload {
    pub(crate) fn new(gpu: &Gpu, texture: &Texture) -> Self {
        let linear = texture.encoding == Encoding::Linear;
        let format = if linear { TextureFormat::Rgba8Unorm } else { TextureFormat::Rgba8UnormSrgb };
        // An image that is too large for the device starts from a mipmap.
        let fits = |level: &usize| texture.width.max(texture.height) >> level <= gpu.largest_side() as usize;
        let skipped = (0..).find(fits).unwrap_or(0);
        let [width, height] = [texture.width, texture.height].map(|side| (side >> skipped).max(1) as u32);
        let levels = texture.levels.briefly();
        let made = gpu.device.create_texture(&wgpu::TextureDescriptor {
            mip_level_count: (levels.len() - skipped) as u32,
            ..describe("material", [width, height, texture.faces as u32], format, TextureUsages::COPY_DST)
        });
        let fetched = if let Cow::Owned(fetched) = levels { Some(fetched) } else { None };
        Self { made, fetched, level: 0, row: 0 }
    }

    /// Sends rows until they have filled some `room` in bytes, and gives the texture if that was all of them.
    pub(crate) fn send(
        &mut self,
        gpu: &Gpu,
        texture: &Texture,
        mut room: usize,
    ) -> Option<wgpu::TextureView> {
        let levels = self.fetched.as_deref().unwrap_or_else(|| &texture.levels);
        let levels = &levels[levels.len() - self.made.mip_level_count() as usize..];
        while let Some(texels) = levels.get(self.level as usize) {
            if room == 0 {
                return None;
            }
            let whole = self.made.size().mip_level_size(self.level, wgpu::TextureDimension::D2);
            let (y, z, stride) = (self.row % whole.height, self.row / whole.height, 4 * whole.width as usize);
            let rows = room.div_ceil(stride).min((whole.height - y) as usize);
            let origin = wgpu::Origin3d { x: 0, y, z };
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { mip_level: self.level, origin, ..self.made.as_image_copy() },
                &texels.as_flattened()[self.row as usize * stride..][..rows * stride],
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride as u32), ..Default::default() },
                wgpu::Extent3d { width: whole.width, height: rows as u32, depth_or_array_layers: 1 },
            );
            Tally::note(|tally| tally.uploaded += rows * stride);
            room = room.saturating_sub(rows * stride);
            self.row = (self.row + rows as u32) % (whole.height * whole.depth_or_array_layers);
            self.level += u32::from(self.row == 0);
        }
        let dimension = Some(Gpu::dimension_of(texture));
        Some(self.made.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() }))
    }
}

/// One layer of a texture, to draw to.
pub(crate) fn layer_of(texture: &wgpu::Texture, index: u32) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::D2),
        base_array_layer: index,
        array_layer_count: Some(1),
        ..Default::default()
    })
}

fn bilinear(wrap: wgpu::AddressMode) -> wgpu::SamplerDescriptor<'static> {
    wgpu::SamplerDescriptor {
        address_mode_u: wrap,
        address_mode_v: wrap,
        address_mode_w: wrap,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    }
}

fn describe(
    label: &str,
    size: [u32; 3],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: size[2] },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}
