//! The lamps themselves, and their light in the air.
//!
//! In fog every lamp's halo fills the picture. So only the core of each is drawn pixel by pixel, within a budget
//! for them all, and their smooth skirts are summed at the corners of one coarse mesh, the veil.

use glam::{UVec2, Vec3, Vec4};

use super::lamp::Lamp;
use crate::{
    device::{Bound, Gpu, HDR, Recipe, Recorder, set_groups},
    frame::Sight,
    shaders::ShaderId,
};

/// The veil's cells across and down, where it is faint and in fog.
const CLEAR_CELLS: UVec2 = UVec2::new(12, 7);
const FOG_CELLS: UVec2 = UVec2::new(32, 18);
/// The visibility under which the air counts as fog, in metres.
const FOG: f64 = 4_000.0;
/// Only this many lamps, the brightest, are in the veil.
const VEILED_LAMPS: usize = 1024;
/// The exposed radiance of a veil that cannot be seen.
const FAINTEST_VEIL: f32 = 5e-4;
/// While the budget lasts, a core reaches to where its halo has this exposed radiance.
const FAINTEST_CORE: f32 = 0.015;

const VEIL: &str = "veil_vertex";

/// What there is to draw in a frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Glowing {
    pub points: u32,
    /// Lamps up to the last whose core is in view, without shadows in it and with them.
    pub cores: [u32; 2],
    pub veil_cells: UVec2,
    pub veiled: u32,
    /// The distances at which the veil is known, in metres.
    pub veil_steps: Vec4,
}

/// Sizes the cores so that together they cover the picture no more than `budget` times in fog.
pub(super) fn plan(lamps: &mut [Lamp], sight: &Sight, budget: f32) -> Glowing {
    // Koschmieder's law gives the thickest air. The shaders know where it lies.
    let murk = 3.912 / sight.scene.sky.visibility.max(1.0) as f32;
    let (veil_cells, budget) =
        if sight.scene.sky.visibility < FOG { (FOG_CELLS, budget) } else { (CLEAR_CELLS, budget / 4.0) };
    let half = sight.camera.half_extent(sight.aspect).as_vec2();
    let pixel = 2.0 * half.y / sight.options.shaded_size()[1] as f32;
    let dimming = |lamp: &Lamp| 0.05 + 0.95 * (-0.5 * murk * lamp.position.length()).exp();
    // At b metres from a bare lamp, its halo's radiance is about murk x candela / 4b.
    let brightness = |lamp: &Lamp| 0.25 * murk * lamp.candela * dimming(lamp);
    let halos: Vec<_> = lamps.iter().map(|lamp| (brightness(lamp), lamp.position, lamp.range)).collect();
    // The area of a core follows its brightness, so that a headlight leaves some for the street lamps.
    let core = |(brightness, position, range): &(f32, Vec3, f32), scale: f32| {
        let wanted = (brightness / FAINTEST_CORE).min(*range).min(6.0 / murk);
        let radius = wanted.min(scale * (brightness * position.length().max(1.0)).sqrt());
        (radius, radius > (pixel * position.length()).max(0.1) && sight.view.sees_sphere(*position, radius))
    };
    let cover = |scale: f32| -> f32 {
        let share = |halo: &(f32, Vec3, f32)| match core(halo, scale) {
            (radius, true) => {
                let tangent_squared = radius * radius / (halo.1.length_squared() - radius * radius).max(1e-6);
                (tangent_squared / (half.x * half.y)).min(1.0)
            }
            _ => 0.0,
        };
        halos.iter().map(share).sum()
    };
    let (mut scale, mut step) = (1024.0, 1024_f32 * 1024.0);
    if cover(scale) > budget {
        for _ in 0..12 {
            scale /= if cover(scale / step) > budget { step } else { 1.0 };
            step = step.sqrt();
        }
    }

    let mut glowing = Glowing { points: lamps.len() as u32, veil_cells, ..Glowing::default() };
    for (count, (lamp, halo)) in (1..).zip(lamps.iter_mut().zip(&halos)) {
        let is_seen;
        (lamp.halo, is_seen) = core(halo, scale);
        if is_seen {
            glowing.cores[usize::from(lamp.maps.is_some())] = count;
        }
    }
    let (mut veil, mut log_distance) = (0.0, 0.0);
    for lamp in lamps.iter().take(VEILED_LAMPS) {
        let distance = lamp.position.length() + 10.0;
        let share = brightness(lamp) / lamp.narrowness.max(1.0) / distance;
        (veil, log_distance) = (veil + share, log_distance + share * distance.ln());
    }
    if veil > FAINTEST_VEIL {
        glowing.veiled = lamps.len().min(VEILED_LAMPS) as u32;
        glowing.veil_steps = Vec4::new(0.3, 0.8, 1.8, 6.0) * (log_distance / veil).exp();
    }
    glowing
}

/// Holds the veil's triangles, which are made when first needed.
#[derive(Default)]
pub(super) struct Glow {
    veil: Option<(UVec2, wgpu::Buffer)>,
}

impl Glow {
    pub(super) fn draw(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        groups: &[&Bound],
        target: &wgpu::TextureView,
        glowing: Glowing,
    ) {
        let Glowing { points, cores: [cores, shafts], veil_cells, veiled, .. } = glowing;
        let kinds = [
            (["point_vertex", "point_fragment"], points),
            (["core_vertex", "core_fragment"], cores),
            (["shaft_vertex", "shaft_fragment"], shafts),
            ([VEIL, "veil_fragment"], veiled),
        ];
        let pipelines = kinds.map(|(entries, count)| pipeline(count > 0, gpu, recorder, groups, entries));
        if pipelines.iter().all(Option::is_none) {
            return;
        }
        let (mut pass, stats) = recorder.begin("lamp glow", &[target], None, false);
        set_groups(&mut pass, groups);
        for (([vertex, _], count), pipeline) in kinds.into_iter().zip(pipelines) {
            let Some(pipeline) = pipeline else { continue };
            pass.set_pipeline(&pipeline);
            let triangles = if vertex == VEIL {
                self.veil.take_if(|(cells, _)| *cells != veil_cells);
                let (_, indices) =
                    self.veil.get_or_insert_with(|| (veil_cells, veil_indices(gpu, veil_cells)));
                let triangles = 2 * veil_cells.element_product();
                pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(0..3 * triangles, 0, 0..1);
                triangles
            } else {
                pass.draw(0..6 * count, 0..1);
                2 * count
            };
            stats.count_lone_draw(triangles);
        }
    }
}

fn veil_indices(gpu: &Gpu, cells: UVec2) -> wgpu::Buffer {
    let [across, down] = cells.to_array();
    let corners = (0..across * down).map(|cell| cell + cell / across);
    let indices = corners.flat_map(|i| [i, i + 1, i + across + 2, i, i + across + 2, i + across + 1]);
    gpu.buffer_of("veil", &indices.collect::<Vec<_>>(), wgpu::BufferUsages::INDEX)
}

/// It adds light, and leaves alpha as it is.
fn pipeline(
    is_wanted: bool,
    gpu: &Gpu,
    recorder: &mut Recorder,
    groups: &[&Bound],
    [vertex, fragment]: [&str; 2],
) -> Option<wgpu::RenderPipeline> {
    let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let recipe = Recipe {
        vertex,
        fragment: Some(fragment),
        groups,
        targets: &[Some(wgpu::ColorTargetState {
            blend,
            write_mask: wgpu::ColorWrites::COLOR,
            ..HDR.into()
        })],
        ..Recipe::default()
    };
    recorder.passes.if_wanted(is_wanted, gpu, ShaderId::LampGlow, &recipe)
}
