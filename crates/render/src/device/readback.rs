//! Bringing results back from the device.

use super::Gpu;
use crate::GpuError;

/// Pictures come back in strips of about this many bytes, since a device limits the size of a buffer.
const STRIP_BYTES: usize = 32 << 20;

impl Gpu {
    /// The `size` bytes that `copy` puts in the buffer that it is given.
    pub(super) fn read_back(
        &self,
        size: usize,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Result<Vec<u8>, GpuError> {
        let buffer = self.buffer("read back", size, wgpu::BufferUsages::MAP_READ);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        copy(&mut encoder, &buffer);
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        self.wait()?;
        let mapped = buffer.get_mapped_range(..).map_err(|error| GpuError::Failed(error.to_string()))?;
        Ok(mapped.to_vec())
    }

    /// The colours of a picture that has four bytes to a pixel.
    pub(crate) fn read_rgb(&self, picture: &wgpu::TextureView) -> Result<Vec<[u8; 3]>, GpuError> {
        let bytes = self.read_texture(picture.texture())?;
        Ok(bytes.chunks_exact(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect())
    }

    /// A texture's rows from the top, with no padding.
    pub(crate) fn read_texture(&self, texture: &wgpu::Texture) -> Result<Vec<u8>, GpuError> {
        let row = (texture.width() * texture.format().block_copy_size(None).unwrap_or(4)) as usize;
        let padded = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
        let strip = STRIP_BYTES / padded;
        let mut bytes = Vec::with_capacity(row * texture.height() as usize);
        for y in (0..texture.height()).step_by(strip) {
            let height = (texture.height() - y).min(strip as u32);
            let rows = self.read_back(padded * height as usize, |encoder, buffer| {
                let from = wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: 0, y, z: 0 },
                    ..texture.as_image_copy()
                };
                let layout =
                    wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded as u32), ..Default::default() };
                let size = wgpu::Extent3d { height, ..texture.size() };
                encoder.copy_texture_to_buffer(from, wgpu::TexelCopyBufferInfo { buffer, layout }, size);
            })?;
            rows.chunks(padded).for_each(|padded_row| bytes.extend_from_slice(&padded_row[..row]));
        }
        Ok(bytes)
    }
}
