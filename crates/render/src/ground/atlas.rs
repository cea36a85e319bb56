//! Textures that hold the ground's shapes and maps, and the grids that are drawn over them.

use glam::{DVec3, UVec2, Vec3, Vec4};
use tidewater_land::{Globe, on_mesh};
use wgpu::{TextureFormat, TextureUsages};

use crate::{
    device::{Bindings, Bound, Gpu},
    draw::GpuMesh,
};

/// Square slots, each with a mesh's corners and three maps.
pub(super) struct Atlas {
    /// Corners, then colours, normals and grains.
    textures: [wgpu::Texture; 4],
    /// Columns and rows of them.
    slots: UVec2,
    pub bound: Bound,
}

impl Atlas {
    /// Columns and rows of `slots`, each of so many `corners` and `texels` a side.
    pub(super) fn new(gpu: &Gpu, slots: UVec2, corners: u32, texels: u32) -> Self {
        let usage = TextureUsages::COPY_DST | TextureUsages::COPY_SRC;
        let map =
            || gpu.texture("ground", (texels * slots).extend(1).into(), TextureFormat::Rgba8Unorm, usage);
        let size = [2 * corners * slots.x, corners * slots.y, 1];
        let textures = [gpu.texture("ground", size, TextureFormat::Rgba32Float, usage), map(), map(), map()];
        let views = textures.each_ref().map(|texture| texture.create_view(&Default::default()));
        let sampler = gpu.sampler(wgpu::AddressMode::ClampToEdge);
        let maps = views[1..].iter().fold(Bindings::default().texels(&views[0]), Bindings::texture);
        Self { bound: maps.sampler(&sampler).bind(gpu, "ground"), textures, slots }
    }

    pub(super) fn capacity(&self) -> usize {
        self.slots.element_product() as usize
    }

    /// Adds rows until it has so many slots, and keeps what it holds.
    pub(super) fn reserve(&mut self, gpu: &Gpu, slots: usize) {
        if slots <= self.capacity() {
            return;
        }
        let [corners, texels] = [0, 1].map(|which| self.textures[which].height() / self.slots.y);
        let grown = Self::new(gpu, self.slots.with_y((slots as u32).div_ceil(self.slots.x)), corners, texels);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        for (old, new) in self.textures.iter().zip(&grown.textures) {
            encoder.copy_texture_to_texture(old.as_image_copy(), new.as_image_copy(), old.size());
        }
        gpu.queue.submit([encoder.finish()]);
        *self = grown;
    }

    /// A slot's column and row.
    pub(super) fn place(&self, slot: usize) -> UVec2 {
        UVec2::new(slot as u32 % self.slots.x, slot as u32 / self.slots.x)
    }

    /// Stores a square of points. Each is two texels: its offset from `origin`, and how much higher the meshes of every
    /// second, fourth and eighth point pass.
    pub(super) fn write_shape(&self, gpu: &Gpu, slot: usize, globe: &Globe, origin: DVec3, points: &[DVec3]) {
        let across = points.len().isqrt();
        let texels = |(index, point): (usize, &DVec3)| {
            let up = (point - globe.centre()).normalize();
            let (at, place) = (|x: usize, y: usize| points[y * across + x], (index % across, index / across));
            let rise = |stride| (on_mesh(at, across, stride, place) - point).dot(up) as f32;
            [(point - origin).as_vec3().extend(0.0), Vec4::new(rise(2), rise(4), rise(8), 0.0)]
        };
        let texels = Vec::from_iter(points.iter().enumerate().flat_map(texels));
        self.write(gpu, 0, slot, bytemuck::cast_slice(&texels));
    }

    /// Stores colours, normals and grains.
    pub(super) fn write_maps(&self, gpu: &Gpu, slot: usize, maps: [&[[u8; 4]]; 3]) {
        (1..).zip(maps).for_each(|(which, texels)| self.write(gpu, which, slot, texels.as_flattened()));
    }

    /// Copies a slot's maps to some texel of another atlas.
    pub(super) fn copy_maps(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        slot: usize,
        to: &Self,
        corner: UVec2,
    ) {
        for (own, theirs) in self.textures.iter().zip(&to.textures).skip(1) {
            let (from, size) = self.part(own, slot);
            let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
            encoder.copy_texture_to_texture(
                from,
                wgpu::TexelCopyTextureInfo { origin, ..theirs.as_image_copy() },
                size,
            );
        }
    }

    /// What it takes on the device.
    pub(super) fn bytes(&self) -> usize {
        let bytes =
            |it: &wgpu::Texture| it.width() * it.height() * it.format().block_copy_size(None).unwrap_or(0);
        self.textures.iter().map(|texture| bytes(texture) as usize).sum()
    }

    fn write(&self, gpu: &Gpu, which: usize, slot: usize, bytes: &[u8]) {
        let (into, size) = self.part(&self.textures[which], slot);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(bytes.len() as u32 / size.height),
            ..Default::default()
        };
        gpu.queue.write_texture(into, bytes, layout, size);
    }

    fn part<'a>(
        &self,
        texture: &'a wgpu::Texture,
        slot: usize,
    ) -> (wgpu::TexelCopyTextureInfo<'a>, wgpu::Extent3d) {
        let size = UVec2::new(texture.width(), texture.height()) / self.slots;
        let [x, y] = (self.place(slot) * size).into();
        (
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..texture.as_image_copy() },
            wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        )
    }
}

/// So many `cells` a side, each of `stride` corners, and a skirt that hangs from their rim.
pub(super) fn grid(gpu: &Gpu, cells: u32, stride: u32) -> GpuMesh {
    let row = cells + 1;
    let mut points: Vec<Vec3> =
        (0..row * row).map(|i| Vec3::new((i % row) as f32, (i / row) as f32, 0.0) * stride as f32).collect();
    let corners = (0..cells * cells).map(|cell| cell / cells * row + cell % cells);
    let mut indices: Vec<u32> =
        corners.flat_map(|i| [i, i + 1, i + row + 1, i, i + row + 1, i + row]).collect();
    let rim = |step: u32| {
        let along = step % cells;
        [along, along * row + cells, row * row - 1 - along, (cells - along) * row]
            [(step / cells % 4) as usize]
    };
    for step in 0..4 * cells {
        points.push(points[rim(step) as usize].with_z(1.0));
        let (hem, next_hem) = (row * row + step, row * row + (step + 1) % (4 * cells));
        indices.extend([rim(step), hem, next_hem, rim(step), next_hem, rim(step + 1)]);
    }
    GpuMesh::new(gpu, "ground", &points, &indices)
}
