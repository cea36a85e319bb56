//! Planar reflections.
//!
//! The camera is mirrored in the surface and kept upright, so triangles keep their winding and cards their way up,
//! and the picture comes out upside down. Its near plane is the water's, which cuts off all that lies under it.

use glam::{DMat4, DVec2, DVec3, DVec4, UVec2, Vec4};
use tidewater_scene::Camera;
use wgpu::{TextureFormat, TextureView};

use super::{
    aside::{AsideBinding, AsideUniform},
    cover::Cover,
    planes::Plane,
    waves::BodyUniform,
};
use crate::{
    device::{Bound, Gpu, HDR, Recorder, Region, ScreenPass},
    draw::{Context, DrawList, Drawing, Lens},
    frame::{Sight, View, ViewBinding, clip_from_world},
    gbuffer::GBuffer,
    options::Tuning,
};

/// The share of the picture by which a reflection is drawn beyond its water, for the waves to shift into view.
const MARGIN: DVec2 = DVec2::new(0.01, 0.03);
/// The least metres from the mirrored eye to its near plane, which keeps depth precise.
const LEAST_HEIGHT: f64 = 0.02;

/// Of colour and of nearness.
pub(super) const FORMATS: [TextureFormat; 2] = [HDR, TextureFormat::R16Float];

/// One plane's pictures and uniforms.
struct Layer {
    /// Colour and nearness.
    targets: [TextureView; 2],
    view: ViewBinding,
    aside: AsideBinding,
}

/// What is to be drawn for a plane.
struct Job {
    draws: DrawList,
    region: Region,
}

pub(super) struct Mirrors {
    size: UVec2,
    pub gbuffer: GBuffer,
    /// For every plane: colour, with the share that is not sky in alpha, and nearness.
    pub pictures: [TextureView; 2],
    layers: Vec<Layer>,
    jobs: Vec<Job>,
}

impl Mirrors {
    pub(super) fn new(
        gpu: &Gpu,
        size: [u32; 2],
        tuning: &Tuning,
        frame: &wgpu::Buffer,
        depth: &TextureView,
    ) -> Self {
        let size = (UVec2::from(size).as_vec2() * tuning.mirror_scale).ceil().as_uvec2().max(UVec2::ONE);
        // OpenGL takes a texture of one layer for a plain one.
        let extent = [size.x, size.y, tuning.water_planes.max(2) as u32];
        let textures = FORMATS
            .map(|format| gpu.texture("reflections", extent, format, wgpu::TextureUsages::RENDER_ATTACHMENT));
        let layer = |index: usize| Layer {
            targets: textures.each_ref().map(|texture| crate::device::layer_of(texture, index as u32)),
            view: ViewBinding::new(gpu, frame),
            aside: AsideBinding::new(gpu, depth),
        };
        Self {
            size,
            gbuffer: GBuffer::new(gpu, size.into()),
            layers: (0..tuning.water_planes).map(layer).collect(),
            pictures: textures.map(|texture| texture.create_view(&Default::default())),
            jobs: Vec::new(),
        }
    }

    /// Lists the draws of the next plane, and tells the `bodies` that show it where it is.
    pub(super) fn prepare<'a>(
        &mut self,
        plane: &Plane,
        bodies: impl Iterator<Item = &'a mut BodyUniform>,
        sight: &Sight,
        drawing: &mut Drawing,
    ) {
        let Sight { gpu, camera, aspect, jitter, tuning, .. } = *sight;
        let (layer, cover) = (&self.layers[self.jobs.len()], plane.cover.grown(MARGIN));
        let (region, size) = (cover.region(self.size), self.size.as_dvec2());
        // The jitter spans one of its own pixels, so that it too is supersampled.
        let own_jitter = jitter / f64::from(tuning.mirror_scale);
        let flipped = |at: DVec3| at.with_z(2.0 * plane.level - at.z);
        let mirrored = Camera { eye: flipped(camera.eye), at: flipped(camera.at), ..*camera };
        let (eye, level) = (mirrored.eye - camera.eye, plane.level - camera.eye.z);
        let clip = oblique(&mirrored, aspect, own_jitter * DVec2::new(1.0, -1.0), plane.level)
            * DMat4::from_translation(-eye);

        let mut view = View::new(cropped(cover.grown(2.0 / size)) * clip, mirrored.axes(), None);
        (view.eye, view.has_props, view.has_movers) = (eye.as_vec3(), plane.has_entities, plane.has_entities);
        (view.has_backdrop, view.skips_hidden) = (plane.has_backdrop, true);
        view.uniform.clip_from_world = clip.as_mat4();
        gpu.write(&layer.view.buffer, &view.uniform);
        let lens = Lens {
            focal_length: sight.lens.focal_length * tuning.mirror_detail,
            reprieve: 1.0 / tuning.mirror_detail,
            ..sight.lens
        };

        let (shift, mut wet) = ((own_jitter - jitter).as_vec2(), 0.0_f32);
        let [low, high] =
            [region.low.as_dvec2() + 0.5, region.high.as_dvec2() - 0.5].map(|at| (at / size).as_vec2());
        for body in bodies {
            (body.plane, body.mirror_shift, body.mirrored) =
                (self.jobs.len() as u32, shift, Vec4::from((low, high)));
            wet = wet.max(body.wet);
        }
        let clip_from_texel = DMat4::from_translation(DVec3::new(-1.0, -1.0, 0.0))
            * DMat4::from_scale((2.0 / size).extend(1.0));
        let world_from_texel = (clip.inverse() * clip_from_texel).as_mat4();
        let aside =
            AsideUniform { world_from_texel, eye: view.eye, level: level as f32, shift, wet, padding: 0.0 };
        gpu.write(&layer.aside.buffer, &aside);
        self.jobs.push(Job { draws: drawing.list(&view, lens, sight.ground), region });
    }

    pub(super) fn has_jobs(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// Draws what `prepare` listed, once the camera's depth is known. Without its `lighting`, water mirrors only the sky.
    pub(super) fn record(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        (drawing, lighting): (&mut Drawing, Option<&ScreenPass>),
        context: Context,
    ) {
        for (Job { draws, region }, layer) in self.jobs.drain(..).zip(&self.layers) {
            let upside_down = Region {
                low: region.low.with_y(self.size.y - region.high.y),
                high: region.high.with_y(self.size.y - region.low.y),
            };
            let mut pass =
                recorder.begin("reflections", &self.gbuffer.targets(), Some(&self.gbuffer.depth), true);
            upside_down.confine(&mut pass.0);
            drawing.record(gpu, &mut pass, draws.opaque(), Context { view: &layer.view.bound, ..context });
            drop(pass);
            let groups: [&Bound; 4] = [context.view, &self.gbuffer.bound, context.lights, &layer.aside.bound];
            if let Some(lighting) = lighting {
                lighting.run_within(gpu, recorder, &groups, &layer.targets.each_ref(), region);
            }
        }
    }
}

/// A projection from a camera under a level, whose near plane is that level (Lengyel 2005). With reversed depth
/// that is z = w - k h, for a height h over the plane. k is as large as it can be without a far plane in view.
fn oblique(camera: &Camera, aspect: f64, jitter: DVec2, level: f64) -> DMat4 {
    let ([_, up, ahead], half) = (camera.axes(), camera.half_extent(aspect));
    let steepest = (ahead.z + 1.05 * half.y * up.z.abs()).max(0.01);
    let height = DVec4::new(0.0, 0.0, 1.0, -(level - camera.eye.z).max(LEAST_HEIGHT));
    let mut rows = clip_from_world(camera, aspect, jitter).transpose();
    rows.z_axis = rows.w_axis - height / steepest;
    rows.transpose()
}

/// Spreads a part of the upside-down picture over all of clip space.
fn cropped(cover: Cover) -> DMat4 {
    let (middle, half) = (cover.low + cover.high - 1.0, cover.high - cover.low);
    DMat4::from_scale(half.recip().extend(1.0)) * DMat4::from_translation(-middle.extend(0.0))
}

#[cfg(test)]
mod tests {
    use tidewater_land::noise::Random;

    use super::*;

    #[test]
    fn only_what_is_over_the_level_is_kept() {
        let mut random = Random::new(5);
        let mut any = |low: f32, high: f32| f64::from(random.between(low, high));
        for _ in 0..2_000 {
            let camera =
                Camera { eye: DVec3::ZERO, at: DVec3::new(any(-1.0, 1.0), 1.0, any(-0.3, 3.0)), fov: 60.0 };
            let (level, ray) = (any(0.1, 50.0), camera.ray(DVec2::new(any(0.0, 1.0), any(0.0, 1.0)), 1.7));
            let point = ray * any(-1.0, 9.0).exp();
            let depth = oblique(&camera, 1.7, DVec2::ZERO, level).project_point3(point).z;
            assert_eq!((0.0..=1.0).contains(&depth), point.z >= level, "{point} over {level}");
        }
    }
}
