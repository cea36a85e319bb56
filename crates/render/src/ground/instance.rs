//! A chosen tile, as the views of one frame cull it and the vertex shader takes it.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, DMat3, DVec2, DVec3, Vec3, Vec4};
use tidewater_land::{Globe, Leaf, TILE_CELLS, TILE_TEXELS, TILE_VOIDS, TileBounds, TileKey, Void};

use super::{GroundTiles, casters::Straying};
use crate::frame::Vantage;

/// `ground.wgsl` says what each number means.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct TileInstance {
    pub(super) origin_skirt: Vec4,
    pub(super) slots: Vec4,
    pub(super) morph: Vec4,
    pub(super) plan: Vec4,
    pub(super) east_step: Vec4,
    pub(super) voids: [[Vec4; 2]; TILE_VOIDS],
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
            1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4,
            7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Float32x4, 11 => Float32x4, 12 => Float32x4,
            13 => Float32x4
        ],
    }),
];

pub(crate) struct Chosen {
    pub leaf: Leaf,
    pub bounds: TileBounds,
    /// Its box, from the camera.
    pub shape: Affine3A,
    pub(super) mesh: usize,
    pub(super) straying: Straying,
    pub(super) is_holed: bool,
    /// Whether nearer ground hides it from the camera.
    pub(super) is_behind_hills: bool,
    pub(super) instance: TileInstance,
}

impl GroundTiles {
    pub(super) fn choose(&self, leaf: Leaf, globe: &Globe, vantage: &Vantage) -> Chosen {
        let (key, mesh) = (leaf.key, leaf.mesh());
        let (slot, bounds) = (&self.slots[&key], self.ready[&key]);
        let texels = (TILE_TEXELS - 1) as f32;
        let parent = self.slots.get(&key.parent()).map_or(slot.index, |parent| parent.index);
        let quarter = glam::ivec2(key.column & 1, key.row & 1).as_vec2() * texels / 2.0;
        let [_, second, fourth, eighth] = leaf.shapes();
        let skirt = key.side() * 0.04 + 2.0 * bounds.errors_with_bed[mesh];
        let east = vantage.local_from_layout * Globe::axes_of(Globe::face_of(key.middle()))[0];
        let instance = TileInstance {
            origin_skirt: vantage.offset_of(origin_of(key, globe)).extend(skirt).as_vec4(),
            slots: Vec4::from((
                self.atlas.place(slot.index).as_vec2(),
                self.atlas.place(parent).as_vec2() * TILE_TEXELS as f32 + quarter,
            )),
            morph: Vec4::new(second, fourth, eighth, leaf.inherited),
            plan: Vec4::from((
                key.corner().rem_euclid(DVec2::splat(256.0)).as_vec2(),
                key.side() as f32 / texels,
                texels,
            )),
            east_step: east.as_vec3().extend(texels / TILE_CELLS as f32),
            voids: std::array::from_fn(|i| {
                slot.voids.get(i).map_or([Vec4::ZERO; 2], |void| pack(void, vantage))
            }),
        };
        Chosen {
            leaf,
            bounds,
            shape: shape_of(&bounds, vantage),
            mesh,
            straying: slot.straying,
            is_holed: !slot.voids.is_empty(),
            is_behind_hills: false,
            instance,
        }
    }
}

/// What a tile's corners are measured from, in the layout's frame.
pub(super) fn origin_of(key: TileKey, globe: &Globe) -> DVec3 {
    globe.place(key.middle(), 0.0)
}

/// What takes the cube from -1 to 1 to a tile's box, from the camera.
pub(super) fn shape_of(
    &TileBounds { layout_from_box, low, high, .. }: &TileBounds,
    vantage: &Vantage,
) -> Affine3A {
    let axes = vantage.local_from_layout * layout_from_box * DMat3::from_diagonal((high - low) / 2.0);
    Affine3A::from_mat3_translation(
        axes.as_mat3(),
        vantage.offset_of(layout_from_box * low.midpoint(high)).as_vec3(),
    )
}

fn pack(void: &Void, vantage: &Vantage) -> [Vec4; 2] {
    let (along, half) = (void.along.as_vec2(), void.half_size.as_vec3());
    let shape = Vec4::new(along.x / half.x, along.y / half.x, half.x / half.y, f32::from(void.is_round));
    [vantage.offset_of(void.centre).as_vec3().extend(half.z), shape]
}
