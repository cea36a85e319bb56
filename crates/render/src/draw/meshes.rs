//! Meshes on the device. Parts that share one, as a model does with its copy in another material, share it there too.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use bytemuck::Pod;
use tidewater_scene::Mesh;
use wgpu::BufferUsages;

use super::shelf::{LARGE, Place, Shelf};
use crate::device::Gpu;

pub(crate) struct GpuMesh {
    pub vertices: wgpu::Buffer,
    /// They count from the buffer's first vertex, since WebGL 2 has no base vertex.
    pub indices: wgpu::Buffer,
    pub first_index: u32,
    pub index_count: u32,
}

impl GpuMesh {
    /// One with buffers of its own.
    pub(crate) fn new<V: Pod>(gpu: &Gpu, name: &str, vertices: &[V], indices: &[u32]) -> Self {
        Self {
            vertices: gpu.buffer_of(name, vertices, BufferUsages::VERTEX),
            indices: gpu.buffer_of(name, indices, BufferUsages::INDEX),
            first_index: 0,
            index_count: indices.len() as u32,
        }
    }
}

/// A part's mesh, or a level of one.
struct Entry {
    /// A level has none.
    source: Weak<Mesh>,
    users: usize,
    index_count: u32,
    /// These may be sent for its levels alone.
    vertices: Option<Place>,
    sent: Option<GpuMesh>,
}

/// A mesh is known by its address for as long as a part that holds it is in use.
pub(super) struct Meshes {
    gpu: Gpu,
    all: Vec<Entry>,
    known: HashMap<usize, usize>,
    vertices: Shelf,
    indices: Shelf,
    /// Whether new ones wait until they are drawn. Most parts are for nearer than a still or a film ever comes.
    pub defers: bool,
}

impl Meshes {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let [vertices, indices] = [BufferUsages::VERTEX, BufferUsages::INDEX].map(Shelf::new);
        Self { gpu: gpu.clone(), all: Vec::new(), known: HashMap::new(), vertices, indices, defers: false }
    }

    pub(super) fn take(&mut self, mesh: &Arc<Mesh>) -> usize {
        let index = *self.known.entry(Arc::as_ptr(mesh) as usize).or_insert_with(|| {
            let (source, index_count) = (Arc::downgrade(mesh), mesh.indices.len() as u32);
            self.all.push(Entry { source, users: 0, index_count, vertices: None, sent: None });
            self.all.len() - 1
        });
        self.all[index].users += 1;
        if !self.defers {
            self.send(index);
        }
        index
    }

    /// Puts one on the device, if it is not there.
    pub(super) fn send(&mut self, index: usize) {
        if self.all[index].sent.is_none() {
            self.all[index].sent = Some(self.with_indices(index, &self.source(index).indices));
        }
    }

    /// Adds another list of triangles for a mesh's vertices.
    pub(super) fn add_level(&mut self, of: usize, indices: &[u32]) -> usize {
        let (sent, index_count) = (Some(self.with_indices(of, indices)), indices.len() as u32);
        self.all.push(Entry { source: Weak::new(), users: 1, index_count, vertices: None, sent });
        self.all.len() - 1
    }

    /// Says whether that was its last user.
    pub(super) fn release(&mut self, index: usize) -> bool {
        let entry = &mut self.all[index];
        entry.users -= 1;
        if entry.users == 0 {
            self.known.remove(&(std::mem::take(&mut entry.source).as_ptr() as usize));
            (entry.vertices, entry.sent) = (None, None);
        }
        entry.users == 0
    }

    pub(super) fn count(&self) -> usize {
        self.all.len()
    }

    pub(super) fn triangles(&self, index: usize) -> u32 {
        self.all[index].index_count / 3
    }

    /// One that has been sent.
    pub(super) fn get(&self, index: usize) -> &GpuMesh {
        self.all[index].sent.as_ref().expect("a mesh is sent when it is listed")
    }

    fn source(&self, index: usize) -> Arc<Mesh> {
        self.all[index].source.upgrade().expect("a model that is drawn holds its meshes")
    }

    fn with_indices(&mut self, of: usize, indices: &[u32]) -> GpuMesh {
        let mesh = self.source(of);
        let vertices = self.all[of].vertices.get_or_insert_with(|| {
            let place = self.vertices.put(&self.gpu, &mesh.vertices);
            // An upload holds a copy of its data until it is submitted.
            if self.defers && size_of_val(&mesh.vertices[..]) > LARGE {
                self.gpu.queue.submit([]);
            }
            place
        });
        let moved = Vec::from_iter(indices.iter().map(|index| index + vertices.first));
        let Place { buffer, first } = self.indices.put(&self.gpu, &moved);
        GpuMesh {
            vertices: vertices.buffer.clone(),
            indices: buffer,
            first_index: first,
            index_count: moved.len() as u32,
        }
    }
}
