//! Choosing the lengths of tunnel that darken a frame.

use glam::{DVec3, Vec3, Vec4};
use tidewater_scene::Hollow;

use crate::{device::Gpu, frame::View, shaders::uniform};

/// Every lit pixel is tested against each of these. `hollows.wgsl` has room for as many.
const MOST_HOLLOWS: usize = 16;
/// From outside, nothing is made out farther into a tunnel than this, in metres.
const SEEN_INTO: f64 = 200.0;
/// The share of daylight that is left deep in a tunnel.
const GLOOM: f32 = 0.002;

uniform! {
    struct GpuHollow as "Hollow" {
        start: Vec3,
        half_width: f32,
        span: Vec3,
        height: f32,
        depths_length: Vec4,
    }
}

pub(super) fn buffer(gpu: &Gpu) -> wgpu::Buffer {
    gpu.buffer(
        "hollows",
        size_of::<Vec4>() + MOST_HOLLOWS * size_of::<GpuHollow>(),
        wgpu::BufferUsages::UNIFORM,
    )
}

/// Sends those in view that matter most.
pub(super) fn choose(gpu: &Gpu, buffer: &wgpu::Buffer, hollows: &[Hollow], eye: DVec3, view: &View) {
    let eye_depth = depth_in(hollows, eye);
    let remoteness = |hollow: &Hollow| {
        let [start, end] = hollow.ends;
        let (middle, radius) = (start.midpoint(end) - eye, start.distance(end) / 2.0 + hollow.half_width);
        let hidden = if eye_depth > 0.0 { 0.0 } else { hollow.depths[0].min(hollow.depths[1]) };
        let shows = hidden < SEEN_INTO && view.sees_sphere(middle.as_vec3(), (radius + hollow.height) as f32);
        shows.then(|| middle.length() - radius + 5.0 * hidden)
    };
    let mut seen: Vec<_> = hollows.iter().filter_map(|hollow| Some((remoteness(hollow)?, hollow))).collect();
    seen.sort_by(|a, b| a.0.total_cmp(&b.0));
    let pack = |&(_, hollow): &(f64, &Hollow)| {
        let span = (hollow.ends[1] - hollow.ends[0]).as_vec3();
        GpuHollow {
            start: (hollow.ends[0] - eye).as_vec3(),
            half_width: hollow.half_width as f32,
            span,
            height: hollow.height as f32,
            depths_length: Vec4::new(
                hollow.depths[0] as f32,
                hollow.depths[1] as f32,
                span.truncate().length(),
                0.0,
            ),
        }
    };
    let chosen: Vec<_> = seen.iter().take(MOST_HOLLOWS).map(pack).collect();
    let head = [chosen.len() as u32, GLOOM.to_bits(), skylight_at_depth(eye_depth).to_bits(), 0];
    gpu.queue.write_buffer(buffer, 0, &[bytemuck::bytes_of(&head), bytemuck::cast_slice(&chosen)].concat());
}

/// The share of the sky's light that gets to a point.
pub(crate) fn skylight_at(hollows: &[Hollow], at: DVec3) -> f32 {
    skylight_at_depth(depth_in(hollows, at))
}

/// As in `hollows.wgsl`.
fn skylight_at_depth(depth: f64) -> f32 {
    GLOOM + (1.0 - GLOOM) / (1.0 + depth as f32 / 3.5).powi(2)
}

fn depth_in(hollows: &[Hollow], at: DVec3) -> f64 {
    hollows.iter().filter_map(|hollow| depth_at(hollow, at)).fold(0.0, f64::max)
}

/// As `depth_in_hollow` in `hollows.wgsl`.
fn depth_at(hollow: &Hollow, at: DVec3) -> Option<f64> {
    let (offset, span) = (at - hollow.ends[0], hollow.ends[1] - hollow.ends[0]);
    let length = span.truncate().length();
    let along = offset.truncate().dot(span.truncate()) / length;
    let beside = offset - span * (along / length).clamp(0.0, 1.0);
    (beside.truncate().length() < hollow.half_width && (-1.0..hollow.height).contains(&beside.z))
        .then(|| (hollow.depths[0] + along).min(hollow.depths[1] + length - along))
}
