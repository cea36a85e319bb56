//! Models on the device, and their instances in the form that the vertex shader takes.

use std::{ops::Range, sync::Arc};

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3, Vec4};
use half::{f16, slice::HalfFloatSliceExt};
use tidewater_material::Quality;
use tidewater_scene::{Instance, Model, Part, Vertex};

use super::{levels::Reducible, materials::Materials, meshes::Meshes};
use crate::device::Gpu;

/// An instance is a placing and then a motion. `instance.wgsl` says what each field means.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Placing {
    pub position: Vec3,
    pub scale: f32,
    rotation: [f32; 4],
    stretch_bend: [f32; 2],
    tint: [u8; 4],
    widen_heighten_shear_window: [f16; 4],
}

/// It is zero for what stands, which does not keep one.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Motion {
    was_moved: Vec3,
    was_turned: [f16; 4],
}

/// The bytes of an instance.
pub(super) const STRIDE: usize = size_of::<Placing>() + size_of::<Motion>();

impl Placing {
    /// Writes it moved by an offset, and shown in the pixels whose noise is from `window` to one more than that. These
    /// are its first and last fields, so the rest goes from where it is kept with no copy between.
    #[inline]
    pub(super) fn write_shown(&self, offset: Vec3, window: f16, motion: &Motion, to: wgpu::WriteOnly<[u8]>) {
        let between = size_of::<Vec3>()..size_of::<Self>() - size_of::<f16>();
        let (mut first, rest) = to.split_at(between.start);
        let (mut middle, rest) = rest.split_at(between.len());
        let (mut last, mut after) = rest.split_at(size_of::<f16>());
        first.copy_from_slice(bytemuck::bytes_of(&(self.position + offset)));
        middle.copy_from_slice(&bytemuck::bytes_of(self)[between]);
        last.copy_from_slice(&window.to_ne_bytes());
        after.copy_from_slice(bytemuck::bytes_of(motion));
    }
}

impl Motion {
    /// From an instance to the same one in the last frame.
    pub(super) fn back(now: &Instance, before: &Instance) -> Self {
        // A quaternion and its negative are one rotation; the nearer one is wanted.
        let turned = before.rotation * before.rotation.dot(now.rotation).signum() - now.rotation;
        Self { was_moved: (before.position - now.position).as_vec3(), was_turned: halves(turned.to_array()) }
    }
}

fn halves(numbers: [f32; 4]) -> [f16; 4] {
    let mut halves = [f16::ZERO; 4];
    halves.convert_from_f32_slice(&numbers);
    halves
}

pub(super) const VERTEX_LAYOUTS: [Option<wgpu::VertexBufferLayout<'static>>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Unorm8x4, 4 => Unorm8x4],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: STRIDE as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            5 => Float32x4, 6 => Float32x4, 7 => Float32x2, 8 => Unorm8x4, 9 => Float16x4, 10 => Float32x3,
            11 => Float16x4
        ],
    }),
];

/// More pixels to the metre than anything has.
const NEVER: Range<f32> = 1e30..1e30;

pub(super) struct GpuPart {
    pub mesh: usize,
    pub reducible: Option<Reducible>,
    /// Its material's.
    pub slot: usize,
    /// The texture that cuts it to shape in a user's material, or 0.
    pub stamp: usize,
    /// Whether it is all of one height, as a sheet of water is.
    pub is_level: bool,
    /// Within which it is drawn now, and at each quality.
    pub pixels_per_metre: Range<f32>,
    ranges: [Range<f32>; Quality::ALL.len()],
    pub casts_shadow: bool,
}

impl GpuPart {
    /// It is not drawn until its model has been graded.
    pub(super) fn new(
        gpu: &Gpu,
        model: &GpuModel,
        part: &Part,
        (materials, meshes): (&mut Materials, &mut Meshes),
    ) -> Self {
        let range = |quality| Some(part.range_at(quality)).filter(|range| !range.is_empty()).unwrap_or(NEVER);
        Self {
            mesh: meshes.take(&part.mesh),
            reducible: Reducible::of(part, model.half_size.length()),
            slot: materials.slot_of(gpu, &part.material, false),
            stamp: materials.stamp_of(gpu, part.stamp.as_ref()),
            is_level: model.half_size.z == 0.0,
            pixels_per_metre: NEVER,
            ranges: Quality::ALL.map(range),
            casts_shadow: part.casts_shadow,
        }
    }

    /// What puts a blended copy of it in order. A level one lies under whatever stands on it, however near its
    /// middle is, so it comes before all that are not.
    pub(super) fn remoteness(&self, instance: &Placing, offset: Vec3) -> f32 {
        let position = instance.position + offset;
        let is_flat = self.is_level && instance.rotation[..2] == [0.0; 2];
        if is_flat { 1e5 + position.z.abs() } else { position.length() }
    }
}

pub(super) struct GpuModel {
    pub source: Arc<Model>,
    /// Where its parts are in the list of all parts.
    pub parts: Range<usize>,
    /// Under this many pixels per metre none of it is drawn, in the camera's view and in a shadow's.
    pub vanishes_under: [f32; 2],
    centre: Vec3,
    half_size: Vec3,
}

impl GpuModel {
    /// With none of its parts.
    pub(super) fn bare(source: &Arc<Model>) -> Self {
        let (low, high) = source.bounds();
        let half_size = (high - low) / 2.0;
        let vanishes_under = [f32::INFINITY; 2];
        Self { source: source.clone(), parts: 0..0, vanishes_under, centre: low + half_size, half_size }
    }

    /// Sets the distances at which its own among `all` the parts are drawn.
    pub(super) fn grade(&mut self, all: &mut [GpuPart], quality: Quality) {
        let parts = &mut all[self.parts.clone()];
        parts.iter_mut().for_each(|part| part.pixels_per_metre = part.ranges[quality as usize].clone());
        // Nothing is drawn that is under 0.6 of a pixel across.
        self.vanishes_under = [false, true].map(|shadow| {
            let drawn = parts.iter().filter(|part| part.casts_shadow || !shadow);
            drawn
                .map(|part| part.pixels_per_metre.start)
                .fold(f32::INFINITY, f32::min)
                .max(0.3 / self.half_size.length())
        });
    }

    /// The centre and half the size of an instance's box before it is turned, and the most by which its bend
    /// and shear take it outside that.
    pub(super) fn extent(&self, instance: &Instance) -> (Vec3, Vec3, f32) {
        let scale = Vec3::new(instance.stretch, instance.widen, instance.heighten) * instance.scale;
        let (centre, half_size) = (self.centre * scale, (self.half_size * scale).abs());
        let reach = centre.x.abs() + half_size.x;
        (centre, half_size, instance.bend.abs() * reach * reach / 2.0 + instance.shear.abs() * reach)
    }

    /// An instance, and the centre and radius of a sphere round it, from an origin.
    pub(super) fn place(&self, instance: &Instance, origin: DVec3) -> (Placing, Vec4) {
        let ((centre, half_size, bulge), position) =
            (self.extent(instance), (instance.position - origin).as_vec3());
        let tint = (instance.tint / 4.0)
            .extend(instance.opacity)
            .to_array()
            .map(|part| (part.sqrt() * 255.0 + 0.5) as u8);
        let packed = Placing {
            position,
            scale: instance.scale,
            rotation: instance.rotation.to_array(),
            stretch_bend: [instance.stretch, instance.bend],
            tint,
            widen_heighten_shear_window: halves([instance.widen, instance.heighten, instance.shear, 0.0]),
        };
        (packed, (position + instance.rotation * centre).extend(half_size.length() + bulge))
    }
}
