//! The lamps and their lists on the device. There are no storage buffers, so they are rows of a texture.

use crate::device::Gpu;

pub(super) type Texel = [u32; 4];

/// Texels in a row. It equals `STORE_WIDTH` in `lamp.wgsl`.
const WIDTH: usize = 1024;

/// Two numbers in one word, each as the upper half of an `f32`: its whole range, to 0.4%.
pub(super) fn pair(first: f32, second: f32) -> u32 {
    let upper = |value: f32| (value.to_bits() + 0x8000) >> 16;
    upper(first) | upper(second) << 16
}

/// Eight 16-bit numbers in one texel.
pub(super) fn eight(numbers: &[u16]) -> Texel {
    std::array::from_fn(|word| u32::from(numbers[2 * word]) | u32::from(numbers[2 * word + 1]) << 16)
}

pub(super) struct Store {
    pub view: wgpu::TextureView,
}

impl Store {
    pub(super) fn new(gpu: &Gpu, format: wgpu::TextureFormat, texels: usize) -> Self {
        let size = [WIDTH as u32, texels.div_ceil(WIDTH) as u32, 1];
        let texture = gpu.texture("lamps", size, format, wgpu::TextureUsages::COPY_DST);
        Self { view: texture.create_view(&Default::default()) }
    }

    /// Sends texels from the first on, padded to whole rows. Says whether it took a larger texture for them.
    pub(super) fn send<T: bytemuck::Pod>(&mut self, gpu: &Gpu, mut texels: Vec<T>) -> bool {
        let rows = texels.len().div_ceil(WIDTH);
        let is_replaced = rows > self.view.texture().height() as usize;
        if is_replaced {
            *self = Self::new(gpu, self.view.texture().format(), rows.next_power_of_two() * WIDTH);
        }
        texels.resize(rows * WIDTH, T::zeroed());
        let bytes_per_row = Some((WIDTH * size_of::<T>()) as u32);
        gpu.queue.write_texture(
            self.view.texture().as_image_copy(),
            bytemuck::cast_slice(&texels),
            wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
            wgpu::Extent3d { width: WIDTH as u32, height: rows as u32, depth_or_array_layers: 1 },
        );
        is_replaced
    }
}
