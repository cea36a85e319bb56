//! One lamp as a frame sees it, and the texels that tell shaders about it.

use std::f32::consts::TAU;

use glam::{DVec3, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use tidewater_land::noise::smoothstep;
use tidewater_scene::Light;

use super::store::{Texel, pair};

/// A lamp's range ends where its exposed illuminance falls to this. It equals `FAINTEST` in `lamp.wgsl`.
const FAINTEST: f32 = 0.02;
/// No lantern is taken to be smaller than this, in metres.
const LEAST_RADIUS: f32 = 0.02;

#[derive(Clone, Copy)]
pub(super) struct Lamp {
    pub light: Light,
    /// Its place among the scene's lights.
    pub index: usize,
    /// In metres from the camera.
    pub position: Vec3,
    /// Exposed, along its axis.
    pub candela: f32,
    pub range: f32,
    pub radius: f32,
    /// Straight down for a bare lamp.
    pub axis: Vec3,
    /// One over one less the cosine of half its cone, or zero for a bare lamp.
    pub narrowness: f32,
    /// How far from it its halo is drawn pixel by pixel, in metres.
    pub halo: f32,
    pub maps: Option<Maps>,
}

/// Where a lamp's shadow maps are, and how they look at the scene.
#[derive(Clone, Copy, Default)]
pub(super) struct Maps {
    /// The corner of its slot in the atlas, in texels.
    pub corner: [u32; 2],
    /// The side of a map of objects. Those of the ground are half of it.
    pub side: u32,
    pub is_cube: bool,
    /// A bit for each face that has ground in it.
    pub grounded: u32,
    /// From 0 to 1, so that a shadow comes and goes gradually.
    pub strength: f32,
    pub right: Vec3,
    /// The tangent of half the angle that a map covers.
    pub spread: f32,
}

impl Lamp {
    pub(super) fn new(index: usize, light: &Light, eye: DVec3, exposure: f32) -> Self {
        let (axis, narrowness) = light.cone.map_or((Vec3::NEG_Z, 0.0), |(towards, angle)| {
            let versine = 2.0 * (angle.clamp(0.01, 360.0).to_radians() / 4.0).sin().powi(2);
            (towards.normalize_or(Vec3::NEG_Z), versine.recip())
        });
        // A cone fills 2 pi (1 - cos) steradians, and the outer half of them fades to nothing.
        let steradians = if light.cone.is_some() { 0.75 * TAU / narrowness } else { 2.0 * TAU };
        let candela = light.lumens * exposure / steradians;
        Self {
            light: *light,
            index,
            position: (light.position - eye).as_vec3(),
            candela,
            range: (candela / FAINTEST).sqrt(),
            radius: light.radius.max(LEAST_RADIUS),
            axis,
            narrowness,
            halo: 0.0,
            maps: None,
        }
    }

    /// Half its cone, in radians.
    pub(super) fn half_angle(&self) -> f32 {
        self.light.cone.map_or(360.0, |(_, angle)| angle.clamp(0.01, 360.0)).to_radians() / 2.0
    }

    /// The share of its candela that leaves in a unit direction.
    pub(super) fn beam(&self, direction: Vec3) -> f32 {
        smoothstep(0.0, 1.0, 2.0 - direction.distance_squared(self.axis) * self.narrowness)
    }

    /// The exposed illuminance that it would give the camera if it faced it.
    pub(super) fn loom(&self) -> f32 {
        self.candela / self.position.length_squared().max(1.0)
    }

    /// `lamp.wgsl` reads these.
    pub(super) fn texels(&self) -> [Texel; 4] {
        let (colour, maps) = (self.light.colour, self.maps.unwrap_or_default());
        [
            self.position.extend(self.candela).to_array().map(f32::to_bits),
            [
                pair(colour.x, colour.y),
                pair(colour.z, self.radius),
                octahedral(self.axis),
                self.narrowness.to_bits(),
            ],
            [
                self.halo.to_bits(),
                maps.corner[0] | maps.corner[1] << 16,
                maps.side | maps.grounded << 16 | u32::from(maps.is_cube) << 24,
                maps.strength.to_bits(),
            ],
            maps.right.extend(maps.spread).to_array().map(f32::to_bits),
        ]
    }
}

/// Cigolle 2014: a unit vector in two signed 16-bit numbers.
fn octahedral(unit: Vec3) -> u32 {
    let flat = unit.xy() / unit.abs().element_sum();
    let folded = if unit.z >= 0.0 { flat } else { (Vec2::ONE - flat.yx().abs()) * flat.signum() };
    let [x, y] = folded.to_array().map(|part| u32::from((part * 32767.0).round() as i16 as u16));
    x | y << 16
}
