//! Meshes on the device. Parts that share one, as a model does with its copy in another material, share its buffers.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use bytemuck::Pod;
use tidewater_scene::Mesh;
use wgpu::BufferUsages;

use crate::device::Gpu;

/// Bytes that are sent at once, since each upload holds a copy of its data until then.
const LARGE: usize = 1 << 16;

/// One that may be made only when it is first used.
type Buffer = Arc<LazyLock<wgpu::Buffer, Box<dyn FnOnce() -> wgpu::Buffer + Send>>>;

pub(crate) struct GpuMesh {
    pub vertices: Buffer,
    pub indices: Buffer,
    pub index_count: u32,
}

impl GpuMesh {
    pub(crate) fn new<V: Pod>(gpu: &Gpu, name: &str, vertices: &[V], indices: &[u32]) -> Self {
        Self {
            vertices: made(gpu.buffer_of(name, vertices, BufferUsages::VERTEX)),
            indices: made(gpu.buffer_of(name, indices, BufferUsages::INDEX)),
            index_count: indices.len() as u32,
        }
    }

    /// One that is sent when it is first drawn.
    fn deferred(gpu: &Gpu, name: &str, mesh: &Arc<Mesh>) -> Self {
        let buffer = |bytes: fn(&Mesh) -> &[u8], usage| -> Buffer {
            let (gpu, name, mesh) = (gpu.clone(), name.to_owned(), Arc::downgrade(mesh));
            Arc::new(LazyLock::new(Box::new(move || {
                let mesh = mesh.upgrade().expect("a model that is drawn holds its meshes");
                let buffer = gpu.buffer_of(&name, bytes(&mesh), usage);
                if bytes(&mesh).len() > LARGE {
                    gpu.queue.submit([]);
                }
                buffer
            })))
        };
        Self {
            vertices: buffer(|mesh| bytemuck::cast_slice(&mesh.vertices), BufferUsages::VERTEX),
            indices: buffer(|mesh| bytemuck::cast_slice(&mesh.indices), BufferUsages::INDEX),
            index_count: mesh.indices.len() as u32,
        }
    }

    fn with_indices(&self, gpu: &Gpu, indices: &[u32]) -> Self {
        Self {
            vertices: self.vertices.clone(),
            indices: made(gpu.buffer_of("level", indices, BufferUsages::INDEX)),
            index_count: indices.len() as u32,
        }
    }
}

fn made(buffer: wgpu::Buffer) -> Buffer {
    let made: Buffer = Arc::new(LazyLock::new(Box::new(|| buffer)));
    LazyLock::force(&made);
    made
}

/// A mesh is known by its address for as long as a part that holds it is in use.
#[derive(Default)]
pub(super) struct Meshes {
    /// Each with its address, and the number of parts that use it.
    all: Vec<(GpuMesh, usize, usize)>,
    known: HashMap<usize, usize>,
    /// Whether new ones wait until they are drawn. Most parts are for nearer than a still or a film ever comes.
    pub defers: bool,
}

impl Meshes {
    pub(super) fn take(&mut self, gpu: &Gpu, name: &str, mesh: &Arc<Mesh>) -> usize {
        let address = Arc::as_ptr(mesh) as usize;
        let index = *self.known.entry(address).or_insert_with(|| {
            let own = match self.defers {
                true => GpuMesh::deferred(gpu, name, mesh),
                false => GpuMesh::new(gpu, name, &mesh.vertices, &mesh.indices),
            };
            self.all.push((own, address, 0));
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
            [&mesh.vertices, &mesh.indices]
                .into_iter()
                .filter_map(|it| LazyLock::get(it))
                .for_each(wgpu::Buffer::destroy);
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
