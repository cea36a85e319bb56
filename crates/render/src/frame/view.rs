//! A view: one place from which the scene is culled and drawn.

use glam::{DMat4, DVec2, DVec3, DVec4, Mat4, Vec3, Vec4};
use tidewater_scene::Camera;

use crate::{
    device::{Bindings, Bound, Gpu},
    shaders::uniform,
};

/// The nearest distance drawn, in metres. It equals `NEAR` in `frame.wgsl`.
pub(crate) const NEAR: f64 = 0.05;

uniform! {
    struct ViewUniform as "View" {
        clip_from_world: Mat4,
        right: Vec4,
        up: Vec4,
        card_retreat: Vec4,
    }
}

/// What a shadow view draws. The ground is kept apart, since its shadows never fade.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Casters {
    Ground,
    Objects,
    All,
}

/// The camera's view or a shadow map's. Its positions are metres from the camera.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub uniform: ViewUniform,
    /// Unit normals that point inward, and their offsets.
    planes: [Vec4; 6],
    /// More of the same, round what can cast a shadow into the picture. Zero where unused.
    shading: [Vec4; 6],
    /// For a shadow view, the most pixels per metre that its texels can show.
    pub shadow_detail: Option<f32>,
    /// How steeply it looks down, as fall over run.
    pub dip: f64,
    pub casters: Casters,
}

impl View {
    /// The camera's view, with the picture shifted by `jitter` in texture coordinates.
    pub(crate) fn camera(camera: &Camera, aspect: f64, jitter: DVec2) -> Self {
        Self::new(clip_from_world(camera, aspect, jitter), camera.axes(), None)
    }

    /// `axes` are right, up and ahead.
    pub(crate) fn new(clip_from_world: DMat4, axes: [DVec3; 3], shadow_detail: Option<f32>) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        // An infinite view's far plane has no normal, and passes everything.
        let unit = |plane: DVec4| (plane / plane.truncate().length().max(1e-12)).as_vec4();
        let [right, up, ahead] = axes.map(|axis| axis.as_vec3().extend(0.0));
        // The light sees other cards than the camera does. Unless they step back, each cuts across its twin
        // and shades half of it.
        let card_retreat = if shadow_detail.is_some() { ahead * 0.6 } else { Vec4::ZERO };
        let uniform = ViewUniform { clip_from_world: clip_from_world.as_mat4(), right, up, card_retreat };
        Self {
            uniform,
            planes: [w + x, w - x, w + y, w - y, w - z, z].map(unit),
            shading: [Vec4::ZERO; 6],
            shadow_detail,
            casters: Casters::All,
            dip: -axes[2].z / axes[2].truncate().length(),
        }
    }

    /// Narrows a shadow view to the casters for the part of the camera's view that is `ahead` metres away.
    /// Whatever is outside a plane that faces the light has its shadow outside too.
    pub(crate) fn shading(mut self, camera: &Self, ahead: [f32; 2], light: Vec3, margin: f32) -> Self {
        let [left, right, bottom, top, near, _] = camera.planes;
        let planes = [left, right, bottom, top, near.with_w(-ahead[0]), (-near).with_w(ahead[1])];
        self.shading = planes.map(|plane| {
            if plane.truncate().dot(light) >= 0.0 { plane + Vec4::W * margin } else { Vec4::ZERO }
        });
        self
    }

    pub(crate) fn sees_sphere(&self, centre: Vec3, radius: f32) -> bool {
        self.planes.iter().chain(&self.shading).all(|plane| plane.dot(centre.extend(1.0)) >= -radius)
    }

    pub(crate) fn sees_box(&self, low: Vec3, high: Vec3) -> bool {
        let farthest_in = |plane: &Vec4| Vec3::select(plane.truncate().cmpgt(Vec3::ZERO), high, low);
        self.planes.iter().chain(&self.shading).all(|plane| plane.dot(farthest_in(plane).extend(1.0)) >= 0.0)
    }
}

/// A perspective with reversed, infinite depth.
pub(crate) fn clip_from_world(camera: &Camera, aspect: f64, jitter: DVec2) -> DMat4 {
    let [right, up, ahead] = camera.axes();
    let half = camera.half_extent(aspect);
    let x = right / half.x + ahead * 2.0 * jitter.x;
    let y = up / half.y - ahead * 2.0 * jitter.y;
    DMat4::from_cols(x.extend(0.0), y.extend(0.0), DVec4::W * NEAR, ahead.extend(0.0)).transpose()
}

/// Bind group 0 of every shader: a view, and the frame.
pub(crate) struct ViewBinding {
    pub buffer: wgpu::Buffer,
    pub bound: Bound,
}

impl ViewBinding {
    pub(crate) fn new(gpu: &Gpu, frame: &wgpu::Buffer) -> Self {
        let buffer = gpu.buffer("view", size_of::<ViewUniform>(), wgpu::BufferUsages::UNIFORM);
        let bound = Bindings::default().uniform(&buffer).uniform(frame).bind(gpu, "view");
        Self { buffer, bound }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_right_angle_view_culls_at_forty_five_degrees() {
        let view = View::camera(&Camera { eye: DVec3::ZERO, at: DVec3::Y, fov: 90.0 }, 1.0, DVec2::ZERO);
        // This point is 1 / sqrt(2) outside the right-hand plane.
        let outside = Vec3::new(11.0, 10.0, 0.0);
        assert!(view.sees_sphere(outside, 0.72) && !view.sees_sphere(outside, 0.70));
        assert!(view.sees_sphere(Vec3::Y * 1e7, 1.0) && !view.sees_sphere(-Vec3::Y * 2.0, 1.0));
        assert!(view.sees_box(outside - 0.6, outside + 0.6) && !view.sees_box(outside - 0.4, outside + 0.4));
    }
}
