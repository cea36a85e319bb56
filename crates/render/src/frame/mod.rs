//! What every shader is told about the frame, and the views that make it up.

mod sight;
mod view;

use glam::{DMat4, DVec2, Mat4, Vec2, Vec3, Vec4};
pub(crate) use sight::Sight;
use tidewater_scene::{Camera, Scene};
pub(crate) use view::{Casters, View, ViewBinding, clip_from_world};

use crate::{
    Options, clouds,
    options::Tuning,
    shaders::uniform,
    sky::{Conditions, Weather},
    taa::Moment,
};

uniform! {
    /// `frame.wgsl` says what each field means.
    struct FrameUniform as "Frame" {
        previous_clip_from_world: Mat4,
        ray_corner: Vec4,
        ray_across: Vec4,
        ray_down: Vec4,
        size: Vec4,
        jitter: Vec2,
        eye_wrapped: Vec2,
        eye: Vec3,
        exposure: f32,
        sky: Weather,
        cloud_drift: Vec4,
        breeze: Vec4,
        noise_phase: f32,
        blend: f32,
        is_still: u32,
        occlusion_samples: u32,
        mip_bias: f32,
        shadow_fade: f32,
        contours: f32,
        time: f32,
        literal_blend: f32,
        spare: f32,
        padding: Vec2,
    }
}

impl FrameUniform {
    pub(crate) fn new(
        scene: &Scene,
        camera: &Camera,
        options: &Options,
        sky: &Conditions,
        moment: &Moment,
    ) -> Self {
        let size = glam::UVec2::from(options.size).as_dvec2();
        let (aspect, tuning) = (size.x / size.y, Tuning::of(options.quality));
        let [right, up, ahead] = camera.axes();
        let half = camera.half_extent(aspect);
        let (across, down) = (right * 2.0 * half.x, -up * 2.0 * half.y);
        let corner = ahead - across * (0.5 + moment.jitter.x) - down * (0.5 + moment.jitter.y);
        let previous = clip_from_world(&moment.previous_camera, aspect, DVec2::ZERO)
            * DMat4::from_translation(camera.eye - moment.previous_camera.eye);
        Self {
            previous_clip_from_world: previous.as_mat4(),
            ray_corner: corner.as_vec3().extend(0.0),
            ray_across: across.as_vec3().extend(0.0),
            ray_down: down.as_vec3().extend(0.0),
            size: Vec4::from((size.as_vec2(), size.recip().as_vec2())),
            jitter: moment.jitter.as_vec2(),
            eye_wrapped: camera.eye.truncate().rem_euclid(DVec2::splat(256.0)).as_vec2(),
            eye: camera.eye.as_vec3(),
            exposure: sky.exposure,
            sky: sky.weather,
            cloud_drift: clouds::drift(scene, camera.eye),
            breeze: Vec4::from((
                (scene.sky.wind / 8.0).clamp_length_max(2.5).as_vec2(),
                (scene.time / DVec2::new(4.3, 1.1)).rem_euclid(DVec2::ONE).as_vec2(),
            )),
            noise_phase: moment.noise_phase,
            blend: moment.blend,
            is_still: moment.is_still.into(),
            occlusion_samples: tuning.occlusion_samples,
            // Averaging over frames resolves finer texture than one frame can.
            mip_bias: -0.75,
            contours: options.contours.unwrap_or(0.0),
            time: scene.time as f32,
            literal_blend: 0.0,
            spare: 0.0,
            padding: Vec2::ZERO,
            shadow_fade: if options.shadow_fade > 0.0 { options.shadow_fade.recip() } else { 0.0 },
        }
    }
}
