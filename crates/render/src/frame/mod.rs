//! What every shader is told about the frame, and the views that make it up.

mod prelit;
mod sight;
mod vantage;
mod view;

use glam::{DMat3, DMat4, DVec2, Mat4, Vec2, Vec3, Vec4};
pub(crate) use sight::Sight;
use tidewater_scene::Scene;
pub(crate) use vantage::Vantage;
pub(crate) use view::{Casters, NEAR, Overlap, View, ViewBinding, clip_from_world};

use crate::{
    Options, clouds,
    options::Tuning,
    shaders::uniform,
    sky::{Conditions, Weather},
    taa::Moment,
};

/// Metres east or north beyond which the camera's place comes round again, before an `f32` is too coarse for it.
const FARTHEST_EXACT: f64 = 131_072.0;

/// The albedo and the extinction of the sea, in a scene that has no water to take them from.
const COASTAL_WATER: [Vec3; 2] = [Vec3::new(0.008, 0.032, 0.04), Vec3::new(0.4, 0.15, 0.17)];

uniform! {
    /// `frame.wgsl` says what each field means.
    struct FrameUniform as "Frame" {
        previous_clip_from_world: Mat4,
        local_from_layout: Mat4,
        planet_from_local: Mat4,
        ray_corner: Vec4,
        ray_across: Vec4,
        ray_down: Vec4,
        size: Vec4,
        shown_size: Vec4,
        jitter: Vec2,
        eye_wrapped: Vec2,
        eye: Vec3,
        exposure: f32,
        sky: Weather,
        cloud_drift: Vec4,
        cloud_axes: Vec4,
        cloud_place: Vec4,
        weather: Vec4,
        curve: Vec4,
        sea_colour: Vec4,
        sea_extinction: Vec4,
        breeze: Vec4,
        own_sun: Vec4,
        own_fog: [Vec4; 2],
        noise_phase: f32,
        blend: f32,
        is_still: u32,
        occlusion_samples: u32,
        mip_bias: f32,
        shadow_fade: f32,
        contours: f32,
        time: f32,
        literal_blend: f32,
        afar: f32,
        padding: Vec2,
    }
}

impl FrameUniform {
    pub(crate) fn new(
        scene: &Scene,
        vantage: &Vantage,
        options: &Options,
        sky: &Conditions,
        moment: &Moment,
    ) -> Self {
        let camera = &vantage.camera;
        let [size, shown] = [options.shaded_size(), options.size].map(|it| glam::UVec2::from(it).as_dvec2());
        let (aspect, tuning) = (shown.x / shown.y, Tuning::of(options.quality));
        let [right, up, ahead] = camera.axes();
        let half = camera.half_extent(aspect);
        let (across, down) = (right * 2.0 * half.x, -up * 2.0 * half.y);
        let corner = ahead - across * (0.5 + moment.jitter.x) - down * (0.5 + moment.jitter.y);
        let previous = clip_from_world(&moment.previous.camera, aspect, DVec2::ZERO)
            * vantage.seen_from(&moment.previous);
        let planet_from_layout =
            scene.terrain.as_ref().map_or(DMat3::IDENTITY, |it| it.ground.planet_from_layout());
        let [cloud_drift, cloud_axes, cloud_place] = clouds::drift(scene, vantage);
        let [sea_colour, sea_extinction] = sea(scene, vantage);
        let (own_sun, own_fog) = prelit::uniforms(scene.prelit.as_ref(), options.exposure);
        Self {
            own_sun,
            own_fog,
            previous_clip_from_world: previous.as_mat4(),
            local_from_layout: DMat4::from_mat3(vantage.local_from_layout).as_mat4(),
            planet_from_local: DMat4::from_mat3(planet_from_layout * vantage.local_from_layout.transpose())
                .as_mat4(),
            ray_corner: corner.as_vec3().extend(0.0),
            ray_across: across.as_vec3().extend(0.0),
            ray_down: down.as_vec3().extend(0.0),
            size: Vec4::from((size.as_vec2(), size.recip().as_vec2())),
            shown_size: Vec4::from((shown.as_vec2(), shown.recip().as_vec2())),
            jitter: moment.jitter.as_vec2(),
            eye_wrapped: camera.eye.truncate().rem_euclid(DVec2::splat(256.0)).as_vec2(),
            eye: (vantage.foot() % FARTHEST_EXACT).extend(camera.eye.z).as_vec3(),
            exposure: sky.exposure,
            sky: sky.weather,
            cloud_drift,
            cloud_axes,
            cloud_place,
            weather: Vec4::ZERO,
            curve: vantage.curve(),
            sea_colour,
            sea_extinction,
            breeze: Vec4::from((
                (scene.sky.wind / 8.0).clamp_length_max(2.5).as_vec2(),
                (scene.time / DVec2::new(4.3, 1.1)).rem_euclid(DVec2::ONE).as_vec2(),
            )),
            noise_phase: moment.noise_phase,
            blend: moment.blend,
            is_still: moment.is_still.into(),
            occlusion_samples: tuning.occlusion_samples,
            // Averaging over frames resolves finer texture than one frame can.
            mip_bias: options.shaded_share().log2() - 0.75,
            contours: options.contours.unwrap_or(0.0),
            time: scene.time as f32,
            literal_blend: 0.0,
            afar: vantage.afar(),
            padding: Vec2::ZERO,
            shadow_fade: if options.shadow_fade > 0.0 { options.shadow_fade.recip() } else { 0.0 },
        }
    }
}

/// The colour of the scene's sea with the share of it that the ground's maps show, and its extinction. With no sheet of
/// water for it, they show all of it.
fn sea(scene: &Scene, vantage: &Vantage) -> [Vec4; 2] {
    let sheet = scene.waters.iter().find(|water| water.sheet.outline.is_none());
    let values = sheet.and_then(|water| Some(water.material.best_pass()?.values));
    let [colour, extinction] =
        values.map_or(COASTAL_WATER, |it| [Vec4::from(it.colour).truncate(), it.extinction.into()]);
    [colour.extend(sheet.map_or(1.0, |_| vantage.sea_painted())), extinction.extend(0.0)]
}
