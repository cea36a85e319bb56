//! The camera and the sun, with the cheapest of Bevy's effects that match Tidewater's `high`.
//!
//! Its atmosphere is left off. A sky box, a fog and an even ambient light look much the same here and cost it less.

use bevy::{
    anti_alias::taa::TemporalAntiAliasing,
    camera::Exposure,
    core_pipeline::{
        prepass::DeferredPrepass,
        tonemapping::{DebandDither, Tonemapping},
    },
    light::{
        CascadeShadowConfig, DirectionalLightShadowMap, ShadowFilteringMethod, Skybox, cluster::ClusterConfig,
    },
    pbr::{ScreenSpaceAmbientOcclusion, ScreenSpaceAmbientOcclusionQualityLevel},
    post_process::bloom::Bloom,
    prelude::*,
    render::{
        occlusion_culling::OcclusionCulling,
        view::{ColorGrading, NoIndirectDrawing},
    },
};

use super::engine::TARGET;
use crate::{
    script::{Frame, Leg, SKY_WHITE, Script},
    switches::{Switch, Switches},
};

/// Bevy divides light by 1.2 at an exposure value of 0, and the script's light is already exposed.
const AS_GIVEN: Exposure = Exposure { ev100: -0.263 };
/// The share of each shadow map's reach that the next one covers too, as in Tidewater.
const OVERLAP: f32 = 0.11;
/// The share of light that bloom spreads, likewise.
const GLARE: f32 = 0.035;

pub struct Lighting {
    pub camera: Entity,
    sun: Entity,
}

impl Lighting {
    pub fn new(world: &mut World, script: &Script, switches: Switches, height: u32) -> Self {
        world.insert_resource(DirectionalLightShadowMap { size: script.shadow_size as usize });
        let quality_level = ScreenSpaceAmbientOcclusionQualityLevel::Low;
        // Its AgX is much flatter than Tidewater's. Its ACES is close once it is brightened, and reads no table.
        let mut grading = ColorGrading::default();
        grading.global.exposure = 0.4;
        let mut camera = world.spawn((
            (Camera3d::default(), TARGET, Msaa::Off, ClusterConfig::None),
            (TemporalAntiAliasing::default(), ShadowFilteringMethod::Temporal),
            ScreenSpaceAmbientOcclusion { quality_level, ..default() },
            (AS_GIVEN, Tonemapping::AcesFitted, grading, DebandDither::Enabled),
        ));
        // Tidewater's pyramid starts at a quarter of the picture's size, and Bevy's would at 512 lines.
        camera.insert(Bloom { intensity: GLARE, max_mip_dimension: height / 4, ..Bloom::NATURAL });
        if switches.has(Switch::Deferred) {
            camera.insert(DeferredPrepass);
        }
        if switches.has(Switch::Occlusion) {
            camera.insert(OcclusionCulling);
        }
        if switches.draws_directly() {
            camera.insert(NoIndirectDrawing);
        }
        Self { camera: camera.id(), sun: world.spawn_empty().id() }
    }

    pub fn cut(&self, world: &mut World, script: &Script, leg: &Leg, images: &[Handle<Image>]) {
        let light = &leg.daylight;
        let colour = |[red, green, blue]: [f32; 3]| Color::linear_rgb(red, green, blue);
        world.insert_resource(GlobalAmbientLight {
            color: colour(light.ambient),
            brightness: 1.0,
            ..default()
        });
        world.entity_mut(self.sun).insert((
            DirectionalLight {
                color: colour(light.sunlight),
                illuminance: 1.0,
                shadow_maps_enabled: true,
                ..default()
            },
            Transform::default().looking_to(-Vec3::from(light.sun), Vec3::Y),
        ));
        let falloff = FogFalloff::Exponential { density: script.haze_density };
        world.entity_mut(self.camera).insert((
            Projection::Perspective(PerspectiveProjection { fov: leg.fov, far: 1e5, ..default() }),
            Skybox { image: Some(images[light.sky].clone()), brightness: SKY_WHITE, ..default() },
            DistanceFog { color: colour(light.haze), falloff, ..default() },
            TemporalAntiAliasing { reset: true },
        ));
    }

    pub fn show(&self, world: &mut World, frame: &Frame) {
        let pose = Transform::from_translation(frame.eye.into()).looking_at(frame.at.into(), Vec3::Y);
        world.entity_mut(self.camera).insert(pose);
        let bounds = frame.shadow_reaches.clone();
        world.entity_mut(self.sun).insert(CascadeShadowConfig {
            bounds,
            overlap_proportion: OVERLAP,
            minimum_distance: 0.1,
        });
    }
}
