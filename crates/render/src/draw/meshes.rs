//! Meshes on the device. Parts that share one, as a model does with its copy in another material, share its buffers.

use std::{collections::HashMap, sync::Arc};

use bytemuck::Pod;
use tidewater_scene::Mesh;
use wgpu::BufferUsages;

use crate::device::Gpu;

pub(crate) struct GpuMesh {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub index_count: u32,
}

impl GpuMesh {
    pub(crate) fn new<V: Pod>(gpu: &Gpu, name: &str, vertices: &[V], indices: &[u32]) -> Self {
        Self {
            vertices: gpu.buffer_of(name, vertices, BufferUsages::VERTEX),
            indices: gpu.buffer_of(name, indices, BufferUsages::INDEX),
            index_count: indices.len() as u32,
        }
    }

    fn with_indices(&self, gpu: &Gpu, indices: &[u32]) -> Self {
        Self {
            vertices: self.vertices.clone(),
            indices: gpu.buffer_of("level", indices, BufferUsages::INDEX),
            index_count: indices.len() as u32,
        }
    }
}

/// A mesh is known by its address for as long as a part that holds it is in use.
#[derive(Default)]
pub(super) struct Meshes {
    /// Each with its address, and the number of parts that use it.
    all: Vec<(GpuMesh, usize, usize)>,
    known: HashMap<usize, usize>,
}

impl Meshes {
    pub(super) fn take(&mut self, gpu: &Gpu, name: &str, mesh: &Arc<Mesh>) -> usize {
        let address = Arc::as_ptr(mesh) as usize;
        let index = *self.known.entry(address).or_insert_with(|| {
            self.all.push((GpuMesh::new(gpu, name, &mesh.vertices, &mesh.indices), address, 0));
            self.all.len() - 1
        });
        self.all[index].2 += 1;
        index
    }

    /// Adds another list of triangles for a mesh's vertices.
    pub(super) fn add_level(&mut self, gpu: &Gpu, of: usize, indices: &[u32]) -> usize {
        self.all.push((self.get(of).with_indices(gpu, indices), 0, 1));
        self.all.len() - 1
    }

    /// Says whether that was its last user.
    pub(super) fn release(&mut self, index: usize) -> bool {
        let (mesh, address, users) = &mut self.all[index];
        *users -= 1;
        if *users == 0 {
            self.known.remove(address);
            [&mesh.vertices, &mesh.indices].into_iter().for_each(wgpu::Buffer::destroy);
        }
        *users == 0
    }

    pub(super) fn count(&self) -> usize {
        self.all.len()
    }

    pub(super) fn get(&self, index: usize) -> &GpuMesh {
        &self.all[index].0
    }
}
