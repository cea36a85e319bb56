//! Making textures and samplers.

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
        let linear = texture.encoding == Encoding::Linear;
        let format = if linear { TextureFormat::Rgba8Unorm } else { TextureFormat::Rgba8UnormSrgb };
        // An image that is too large for the device starts from a mipmap.
        let skipped =
            (0..).find(|level| texture.width.max(texture.height) >> level <= self.largest_side() as usize);
        let (levels, skipped) = (&texture.levels, skipped.unwrap_or(0));
        let [width, height] = [texture.width, texture.height].map(|side| (side >> skipped).max(1) as u32);
        let descriptor = wgpu::TextureDescriptor {
            mip_level_count: (levels.len() - skipped) as u32,
            ..describe("material", [width, height, texture.faces as u32], format, TextureUsages::COPY_DST)
        };
        let made = self.device.create_texture(&descriptor);
        for (mip_level, texels) in (0..).zip(&levels[skipped..]) {
            let size = descriptor.size.mip_level_size(mip_level, descriptor.dimension);
            Tally::note(|tally| tally.uploaded += texels.as_flattened().len());
            self.queue.write_texture(
                wgpu::TexelCopyTextureInfo { mip_level, ..made.as_image_copy() },
                texels.as_flattened(),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(4 * size.width),
                    rows_per_image: Some(size.height),
                    offset: 0,
                },
                size,
            );
        }
        made.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(Self::dimension_of(texture)),
            ..Default::default()
        })
    }

    pub(crate) fn dimension_of(texture: &Texture) -> wgpu::TextureViewDimension {
        if texture.faces == 6 { wgpu::TextureViewDimension::Cube } else { wgpu::TextureViewDimension::D2 }
    }

    /// A bilinear sampler that does not blend mipmaps.
    pub(crate) fn sampler(&self, wrap: wgpu::AddressMode) -> wgpu::Sampler {
        self.device.create_sampler(&bilinear(wrap))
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
