//! Objects that ride on the water, and take the ground when it leaves them.

use std::f64::consts::TAU;

use glam::Quat;
use tidewater_kit::lamps::Lamp;
use tidewater_land::noise::smoothstep;
use tidewater_scene::{Instance, Scene};

use super::{
    Waters,
    night::{Evening, Glazier, luck},
};

/// The share of its draught by which a hull sinks into the ground.
const BEDDED: f64 = 0.3;
/// Radians by which a hull leans once it is high and dry.
const HEEL: f32 = 0.16;
/// For waves of unit steepness, the metres of its heave and the radians of its roll and its pitch, each with its
/// period in seconds.
const SWAYS: [(f64, f64); 3] = [(0.45, 4.3), (0.22, 5.1), (0.07, 3.4)];

/// One floating object.
pub(super) struct Floater {
    /// As it would stand on the bed.
    on_bed: Instance,
    /// Metres from its origin down to its keel.
    draught: f64,
    /// The bodies of water that it is in.
    bodies: Vec<usize>,
    /// In the model's frame.
    lamps: Vec<Lamp>,
}

impl Floater {
    /// `keel` is the lowest point of its model.
    pub(super) fn new(on_bed: Instance, keel: f32, lamps: &[Lamp], waters: &Waters) -> Self {
        let furnish =
            |lamp: &Lamp| lamp.furnished(on_bed.model, &mut luck(carried(lamp, &on_bed).switched_at(), 1));
        Self {
            on_bed,
            draught: f64::from(-keel * on_bed.scale).max(0.0),
            bodies: waters.bodies_at(on_bed.position.truncate()),
            lamps: lamps.iter().map(furnish).collect(),
        }
    }

    /// Whether the level under it can move.
    pub(super) fn moves(&self, waters: &Waters) -> bool {
        self.bodies.iter().any(|body| waters.levels()[*body].motion().is_some())
    }

    /// Where it is. With a `time`, the waves rock it.
    pub(super) fn pose(&self, waters: &Waters, time: Option<f64>) -> Instance {
        let aground = self.on_bed.position.z + self.draught * (1.0 - BEDDED);
        let water = waters.highest(self.bodies.iter().copied());
        let (level, steepness) =
            water.map_or((f64::MIN, 0.0), |(body, level)| (level, waters.steepness(body)));
        let spare = (level - aground).max(-1e3) as f32;
        let waves = f64::from(steepness.min(0.4) * smoothstep(0.0, 0.4, spare));
        let mut random = luck(self.on_bed.position, 3);
        let [heave, roll, pitch] = SWAYS.map(|(size, period)| {
            let (phase, pace) = (f64::from(random.unit()), f64::from(random.between(0.9, 1.1)));
            time.map_or(0.0, |time| size * waves * (TAU * (time * pace / period + phase)).sin())
        });
        let heel =
            HEEL.copysign(random.unit() - 0.5) * self.draught.min(1.0) as f32 * smoothstep(0.0, -0.8, spare);
        Instance {
            position: self.on_bed.position.with_z(level.max(aground) + heave),
            rotation: self.on_bed.rotation
                * Quat::from_rotation_x(roll as f32 + heel)
                * Quat::from_rotation_y(pitch as f32),
            ..self.on_bed
        }
    }

    /// Its lamps, when it is at `pose`.
    pub(super) fn lamps(&self, pose: Instance) -> impl Iterator<Item = Lamp> {
        self.lamps.iter().map(move |lamp| carried(lamp, &pose))
    }

    /// Adds those that are lit to the scene. Which they are follows from its berth, so it does not change as it moves.
    pub(super) fn light(&self, waters: &Waters, evening: Evening, glazier: &mut Glazier, scene: &mut Scene) {
        let pairs = self.lamps(self.on_bed).zip(self.lamps(self.pose(waters, Some(scene.time))));
        for (_, lamp) in pairs.filter(|(berthed, _)| evening.lights(berthed)) {
            let glass = glazier.glass(&lamp, evening, scene);
            scene.movers.push(glass);
            scene.lights.extend(lamp.light());
        }
    }
}

fn carried(lamp: &Lamp, by: &Instance) -> Lamp {
    lamp.placed(by.position, by.rotation, by.scale)
}
