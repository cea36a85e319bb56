//! Choosing the lengths of tunnel that darken a frame.

use glam::{DVec3, Vec3, Vec4};
use tidewater_scene::Hollow;

use crate::{device::Gpu, frame::View, shaders::uniform};

/// Every lit pixel is tested against each of these.
const MOST_HOLLOWS: usize = 16;
/// From outside, nothing is made out farther into a tunnel than this, in metres.
const SEEN_INTO: f64 = 200.0;
/// The share of daylight left deep in a tunnel, as seen from outside and from inside. Exposure is metered
/// from the sky, so the second stands for the eye's growing used to the dark.
const GLOOM: [f32; 2] = [0.012, 0.5];
/// Metres that the camera goes into a tunnel before it is fully used to the dark.
const ADAPTING: f64 = 25.0;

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
    let eye_depth = hollows.iter().filter_map(|hollow| depth_at(hollow, eye)).fold(0.0, f64::max);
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
    let gloom = GLOOM[0] + (GLOOM[1] - GLOOM[0]) * (eye_depth / ADAPTING).min(1.0) as f32;
    let head = [chosen.len() as u32, gloom.to_bits(), 0, 0];
    gpu.queue.write_buffer(buffer, 0, &[bytemuck::bytes_of(&head), bytemuck::cast_slice(&chosen)].concat());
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
