//! What the shaders are told about one body in one frame.
//!
//! Whatever moves is worked out here in `f64` and wrapped, so the shaders never see the clock or the camera's place,
//! and the water is as smooth after a day, or 100 km out, as at the start.

use std::f64::consts::TAU;

use bytemuck::Zeroable;
use glam::{DVec2, DVec4, Vec2, Vec3, Vec4};
use tidewater_material::{RIPPLE_SPREAD, Values, WAVES_PER_TILE};
use tidewater_scene::{Ring, Scene, Water};

use super::body::banks_of;
use crate::{frame::Vantage, shaders::uniform};

const GRAVITY: f64 = 9.81;
/// For each octave, the turn from the wind in radians, and its share of the slope's variance.
const OCTAVES: [(f64, f64); 5] = [(0.0, 0.12), (0.47, 0.17), (-0.39, 0.22), (0.21, 0.25), (-0.68, 0.24)];
/// Each octave is this many times shorter than the last. It is no simple fraction, so that tiles never line up.
const OCTAVE_RATIO: f64 = 2.437;
/// The wind in m/s at which waves have their material's steepness.
const MODERATE_WIND: f64 = 8.0;
/// The seconds for which a current carries a pattern before it starts again. It equals `CARRY` in `waves.wgsl`.
const CARRY: f64 = 2.6;

uniform! {
    /// `waves.wgsl` says what each field means.
    struct BodyUniform as "Body" {
        octaves: [Vec4; 5],
        phases: [Vec4; 5],
        rings: [Vec4; 8],
        probes: [Vec4; 2],
        bounds: Vec4,
        mirrored: Vec4,
        drift: Vec4,
        cycles: Vec4,
        origin: Vec3,
        wet: f32,
        fade: Vec2,
        mirror_shift: Vec2,
        plane: u32,
        ring_count: u32,
        second_probe: f32,
        slope: f32,
        swash: f32,
        waterline: f32,
        breaking: f32,
        is_sea: u32,
    }
}

impl BodyUniform {
    /// A body with no reflection, which never fades.
    pub(super) fn new(water: &Water, values: &Values, scene: &Scene, vantage: &Vantage) -> Self {
        let (eye, is_sea) = (vantage.camera.eye, water.sheet.outline.is_none());
        // The sea's sheet is finest in its middle, which follows a camera that has left the layout.
        let origin = if is_sea && !vantage.is_home() { vantage.foot() } else { water.sheet.origin };
        let (wind, time, plan) = (scene.sky.wind, scene.time, eye.truncate());
        let slope = f64::from(values.bump) * (wind.length() / MODERATE_WIND).powf(0.6).clamp(0.25, 1.7);
        let longest = 1.0 / f64::from(values.texture_scale * WAVES_PER_TILE);
        let swash = 0.1 * slope * longest;
        let wrapped = |turns: DVec4| turns.rem_euclid(DVec4::ONE).as_vec4();
        let [low, high] = banks_of(water).map(|corner| (corner - plan).as_vec2());
        let mut uniform = Self {
            bounds: Vec4::from((low, high)),
            drift: wrapped(DVec4::new(0.031, 0.017, -0.023, 0.029) * time),
            cycles: wrapped(time / DVec4::new(CARRY, 2.2 * longest.sqrt(), 700.0, 1_900.0)),
            origin: (origin.extend(water.level) - eye).as_vec3(),
            wet: (water.wet_to.max(water.level) - water.level + 0.03 + 1.2 * swash) as f32,
            fade: Vec2::new(1e9, 2e9),
            probes: [Vec4::NEG_ONE; 2],
            slope: slope as f32,
            swash: swash as f32,
            breaking: breaking(wind.length(), values) as f32,
            is_sea: is_sea.into(),
            ..Self::zeroed()
        };
        for (index, (turn, share)) in OCTAVES.into_iter().enumerate() {
            let length = longest / OCTAVE_RATIO.powi(index as i32);
            let repeats = 1.0 / (length * f64::from(WAVES_PER_TILE));
            let axis = DVec2::from_angle(turn).rotate(wind.normalize_or(DVec2::X)) * repeats;
            // In deep water w² = g k. The tile slides at half the waves' speed, as their groups do, and the turning
            // of the phase adds the other half.
            let half_angle = (GRAVITY * TAU / length).sqrt() * time / 2.0;
            let slid =
                DVec2::new(plan.dot(axis) - half_angle / TAU * length * repeats, plan.dot(axis.perp()));
            uniform.octaves[index] = Vec4::from((axis.as_vec2(), slid.rem_euclid(DVec2::ONE).as_vec2()));
            let phase =
                DVec2::from_angle(half_angle.rem_euclid(TAU)) * share.sqrt() / f64::from(RIPPLE_SPREAD);
            uniform.phases[index] = DVec4::new(phase.x, phase.y, share, repeats).as_vec4();
        }
        let mut rings: Vec<_> = water.rings.iter().filter(|ring| ring.is_spreading(time)).collect();
        let smallness = |ring: &Ring| ring.at.extend(water.level).distance(eye) / ring.size;
        rings.sort_by(|a, b| smallness(a).total_cmp(&smallness(b)));
        for (slot, ring) in uniform.rings.iter_mut().zip(&rings) {
            *slot = (ring.at - plan).extend(time - ring.time).extend(ring.size.max(0.01)).as_vec4();
        }
        Self { ring_count: rings.len().min(Ring::MOST) as u32, ..uniform }
    }
}

/// The standard deviations over the mean that leave whitecaps their share of the surface. On the open sea that is
/// 3.84e-6 U^3.41 (Monahan and O'Muircheartaigh 1980). Sheltered water has less, and none in a moderate wind.
fn breaking(wind: f64, values: &Values) -> f64 {
    let openness = f64::from(values.foam * (values.bump / 0.13).powi(2)).min(1.0);
    let share = (3.84e-6 * openness * (wind.powf(3.41) - MODERATE_WIND.powf(3.41))).clamp(1e-12, 0.1);
    // The logistic curve stands for the normal one.
    (1.0 / share - 1.0).ln() / 1.7
}
