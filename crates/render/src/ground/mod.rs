//! The ground's tiles on the device: an atlas of their heights and maps, and the grids that draw them all.

mod mending;
mod workshop;

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
    sync::Arc,
};

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, DVec3, Quat, Vec2, Vec3, Vec4};
use rayon::prelude::*;
use tidewater_land::{
    Bounds, Detail, Ground, Leaf, TILE_CELLS, TILE_STRIDES, TILE_TEXELS, TILE_VOIDS, Tile, TileBounds,
    TileKey, Void, select,
};
use wgpu::TextureFormat;
use workshop::Workshop;

use crate::{
    device::{Bindings, Bound, Gpu},
    draw::GpuMesh,
    frame::View,
    shadow::KEY_RADIUS,
};

/// Slots along a side of the atlas, which then fits the 2,048 texels that every device allows.
const SLOTS_ACROSS: usize = 31;
pub(crate) const SLOTS: usize = SLOTS_ACROSS * SLOTS_ACROSS;

/// One tile, as the vertex shader takes it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct TileInstance {
    corner: Vec2,
    side: f32,
    skirt: f32,
    slot: Vec2,
    /// `ground.wgsl` says what each number means.
    voids: [[[f32; 4]; 2]; TILE_VOIDS],
}

pub(crate) const VERTEX_LAYOUTS: [Option<wgpu::VertexBufferLayout<'static>>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vec3>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<TileInstance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            1 => Float32x4, 2 => Float32x2, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4,
            7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Float32x4
        ],
    }),
];

struct Slot {
    index: usize,
    last_used: u64,
    /// Whether it should be made again: it was made in haste, or the ground has changed.
    is_draft: bool,
    /// The update since which its mesh has been wrong, and where.
    misshapen: Option<(u64, Bounds)>,
    heights: Vec<f32>,
    voids: Vec<Void>,
}

pub(crate) struct GroundTiles {
    /// Heights, colours, normals and grains.
    atlases: [wgpu::Texture; 4],
    pub bound: Bound,
    pub grids: [GpuMesh; TILE_STRIDES.len()],
    ground: Option<Arc<Ground>>,
    ready: HashMap<TileKey, TileBounds>,
    slots: HashMap<TileKey, Slot>,
    /// Nearest first.
    leaves: Vec<Leaf>,
    /// The tiles that the last update took away, added or gave another mesh.
    changed: Vec<TileBounds>,
    workshop: Workshop,
    updates: u64,
    /// Whether tiles are still wanted.
    pub is_loading: bool,
}

impl GroundTiles {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let atlas = |texels: usize, format| {
            let side = (texels * SLOTS_ACROSS) as u32;
            gpu.texture("ground", [side, side, 1], format, wgpu::TextureUsages::COPY_DST)
        };
        let map = || atlas(TILE_TEXELS, TextureFormat::Rgba8Unorm);
        let atlases = [atlas(TILE_CELLS + 1, TextureFormat::R32Float), map(), map(), map()];
        let views = atlases.each_ref().map(|atlas| atlas.create_view(&Default::default()));
        let sampler = gpu.sampler(wgpu::AddressMode::ClampToEdge);
        let maps = views[1..].iter().fold(Bindings::default().texels(&views[0]), Bindings::texture);
        Self {
            bound: maps.sampler(&sampler).bind(gpu, "ground"),
            atlases,
            grids: TILE_STRIDES.map(|stride| grid(gpu, stride)),
            ground: None,
            ready: HashMap::new(),
            slots: HashMap::new(),
            leaves: Vec::new(),
            changed: Vec::new(),
            workshop: Workshop::default(),
            updates: 0,
            is_loading: false,
        }
    }

    /// Chooses the tiles for a view, and says whether the choice has changed. Missing tiles are made now if
    /// the ground has to be `complete`, and otherwise on other threads for a later frame.
    pub(crate) fn update(
        &mut self,
        gpu: &Gpu,
        ground: Option<&Arc<Ground>>,
        detail: Detail,
        view: &View,
        complete: bool,
    ) -> bool {
        let mut before: BTreeMap<Leaf, TileBounds> =
            self.leaves.drain(..).map(|leaf| (leaf, self.ready[&leaf.key])).collect();
        self.changed.clear();
        let mut replaced = self.ground.as_ref().map(Arc::as_ptr) != ground.map(Arc::as_ptr);
        let edits =
            ground.zip(self.ground.as_ref()).filter(|_| replaced).and_then(|(now, old)| now.differences(old));
        if let Some(differences) = edits {
            self.outdate(&Vec::from_iter(self.slots.keys().copied()), &differences);
            (self.ground, replaced) = (ground.cloned(), false);
        }
        if replaced {
            (self.ground, self.workshop) = (ground.cloned(), Workshop::default());
            self.ready.clear();
            self.slots.clear();
            self.changed.extend(std::mem::take(&mut before).into_values());
        }
        self.is_loading = false;
        let Some(ground) = ground else { return replaced };
        // A first frame that does not wait for the ground has all of it in draft.
        let is_draft = replaced && !complete;
        let detail = Detail { nearness: detail.nearness * if is_draft { 0.4 } else { 1.0 }, ..detail };
        self.is_loading = is_draft;
        // Each round goes one level deeper. The limit matters only when the atlas is too small for the view.
        for rounds_left in (0..32).rev() {
            self.updates += 1;
            let mut selection = select(ground, &self.ready, detail, |bounds| sees(view, bounds, detail.eye));
            for key in &selection.in_use {
                self.slots.entry(*key).and_modify(|slot| slot.last_used = self.updates);
            }
            self.leaves = selection.leaves;
            // The finest drafts are the nearest.
            let drafts = selection.in_use.iter().rev().filter(|key| !is_draft && self.slots[key].is_draft);
            selection.wanted.splice(..0, drafts.copied());
            let made: Vec<_> = if rounds_left == 0 {
                break;
            } else if is_draft {
                selection.wanted.par_iter().map(|key| (Tile::draft(ground, *key), Vec::new())).collect()
            } else if complete {
                selection.wanted.par_iter().map(|key| (Tile::new(ground, *key), Vec::new())).collect()
            } else {
                self.is_loading = !selection.wanted.is_empty();
                self.workshop.exchange(ground, &selection.wanted)
            };
            if made.is_empty() {
                break;
            }
            for (tile, since) in &made {
                self.store(gpu, tile, is_draft);
                self.outdate(&[tile.key], since);
            }
            if complete || is_draft {
                gpu.flush();
            }
        }
        self.reshape(gpu, ground);
        for leaf in &mut self.leaves {
            leaf.mesh = leaf.mesh.min(caster_mesh(&self.ready[&leaf.key], detail.eye));
        }
        let distance =
            |key: TileKey| (key.corner() + key.side() / 2.0).distance(detail.eye.truncate()) as u64;
        self.leaves.sort_by_cached_key(|leaf| (distance(leaf.key), *leaf));
        let added = self.leaves.iter().filter(|leaf| before.remove(leaf).is_none());
        self.changed.extend(added.map(|leaf| self.ready[&leaf.key]));
        self.changed.extend(before.into_values());
        !self.changed.is_empty()
    }

    /// Boxes round what the last update changed, from the camera.
    pub(crate) fn changes(&self, eye: DVec3) -> impl Iterator<Item = Affine3A> {
        self.changed.iter().map(move |TileBounds { low, high, .. }| {
            let (half, middle) = ((high - low) / 2.0, low.midpoint(*high) - eye);
            Affine3A::from_scale_rotation_translation(half.as_vec3(), Quat::IDENTITY, middle.as_vec3())
        })
    }

    /// The chosen tiles.
    pub(crate) fn bounds(&self) -> impl Iterator<Item = &TileBounds> {
        self.leaves.iter().map(|leaf| &self.ready[&leaf.key])
    }

    /// From the lowest of the chosen tiles to the highest, if there is any ground.
    pub(crate) fn heights(&self) -> Option<Range<f64>> {
        let each = self.bounds().map(|bounds| bounds.low.z..bounds.high.z);
        each.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    }

    /// The chosen tiles that a view sees and one grid draws: those with voids, or those without.
    pub(crate) fn seen(
        &self,
        view: &View,
        eye: DVec3,
        grid: usize,
        holed: bool,
    ) -> impl Iterator<Item = TileInstance> {
        // Light that enters the ground can only leave by a slope steeper than itself, so gentler tiles shade nothing.
        let matters = |bounds: &TileBounds| view.shadow_detail.is_none() || bounds.steepest > view.dip;
        self.leaves
            .iter()
            .filter(move |leaf| leaf.mesh == grid && self.slots[&leaf.key].voids.is_empty() != holed)
            .map(|leaf| &leaf.key)
            .filter(move |key| matters(&self.ready[key]) && sees(view, &self.ready[key], eye))
            .map(move |key| TileInstance {
                corner: (key.corner() - eye.truncate()).as_vec2(),
                side: key.side() as f32,
                skirt: (key.side() * 0.04 + 2.0 * self.ready[key].errors_with_bed[grid]) as f32,
                slot: place(self.slots[key].index).as_vec2(),
                voids: std::array::from_fn(|i| {
                    self.slots[key].voids.get(i).map_or([[0.0; 4]; 2], |v| pack(v, eye))
                }),
            })
    }

    fn store(&mut self, gpu: &Gpu, tile: &Tile, is_draft: bool) {
        let mut index = self.slots.get(&tile.key).map_or(self.slots.len(), |draft| draft.index);
        // `select` never uses more tiles than there are slots, so the stalest is not in use.
        if index == SLOTS
            && let Some((&key, slot)) = self.slots.iter().min_by_key(|(key, slot)| (slot.last_used, **key))
        {
            index = slot.index;
            self.slots.remove(&key);
            self.ready.remove(&key);
        }
        let (heights, voids) = (tile.heights.clone(), tile.voids.clone());
        let slot = Slot { index, last_used: self.updates, is_draft, misshapen: None, heights, voids };
        self.slots.insert(tile.key, slot);
        let draft = self.ready.insert(tile.key, tile.bounds);
        // A draft that was drawn has now changed its shape.
        if self.leaves.iter().any(|leaf| leaf.key == tile.key) {
            self.changed.extend(draft.into_iter().chain([tile.bounds]));
        }
        let maps = [bytemuck::cast_slice(&tile.heights), &tile.colours[..], &tile.normals, &tile.grains];
        self.atlases.iter().zip(maps).for_each(|(atlas, texels)| write(gpu, atlas, index, texels));
    }
}

fn write(gpu: &Gpu, atlas: &wgpu::Texture, slot: usize, texels: &[[u8; 4]]) {
    let side = atlas.width() / SLOTS_ACROSS as u32;
    let [x, y] = (place(slot) * side).into();
    gpu.queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..atlas.as_image_copy() },
        texels.as_flattened(),
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(side * 4), ..Default::default() },
        wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
    );
}

fn pack(void: &Void, eye: DVec3) -> [[f32; 4]; 2] {
    let (along, half) = (void.along.as_vec2(), void.half_size.as_vec3());
    let shape = Vec4::new(along.x / half.x, along.y / half.x, half.x / half.y, f32::from(void.is_round));
    [(void.centre - eye).as_vec3().extend(half.z).into(), shape.into()]
}

fn place(slot: usize) -> glam::UVec2 {
    glam::UVec2::new((slot % SLOTS_ACROSS) as u32, (slot / SLOTS_ACROSS) as u32)
}

/// The coarsest mesh that a tile may have even out of view. A hill that rises over the camera may hide the sun
/// from it, and an error wider than its penumbra would make its shadow jump as the camera turned to it.
fn caster_mesh(bounds: &TileBounds, eye: DVec3) -> usize {
    let penumbra = KEY_RADIUS * eye.distance(eye.clamp(bounds.low, bounds.high));
    let is_low = bounds.high.z - eye.z < penumbra;
    bounds.errors.iter().rposition(|error| is_low || *error <= 0.5 * penumbra).unwrap_or(0)
}

fn sees(view: &View, bounds: &TileBounds, eye: DVec3) -> bool {
    view.sees_box((bounds.low - eye).as_vec3(), (bounds.high - eye).as_vec3())
}

/// A tile's cells, and a skirt that hangs from its rim.
fn grid(gpu: &Gpu, stride: usize) -> GpuMesh {
    let cells = (TILE_CELLS / stride) as u32;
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
