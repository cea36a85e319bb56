//! Smoke, as puffs that leave a chimney, swell, thin out and drift down the wind.
//!
//! A puff's course is a closed form of its age, so only its birth is kept. After a jump in time the trail is filled
//! in as if the engine had come in a straight line at its present speed.

use std::collections::VecDeque;

use glam::{DVec2, DVec3, FloatExt, Quat, Vec3};
use tidewater_kit::stock;
use tidewater_land::noise::{Random, hash, smoothstep};
use tidewater_scene::{Instance, Scene};

/// Seconds between puffs, and that each lasts.
const INTERVAL: f64 = 0.05;
const LIFETIME: f64 = 4.5;
/// Seconds in which the air takes a puff from the engine's speed to its own.
const DRAG: f64 = 0.35;
/// The wind at a chimney, as a share of that which carries the clouds.
const LOW_WIND: f64 = 0.22;

/// One exhaust, now.
#[derive(Clone, Copy)]
pub(super) struct Source {
    /// Tells its billows from another engine's.
    pub seed: i32,
    pub mouth: DVec3,
    pub velocity: DVec2,
    /// How hard the engine is working, from 0 to 1.
    pub effort: f64,
    /// For steam, the beats that it has made and those that it makes in a second.
    pub beats: Option<[f64; 2]>,
}

struct Puff {
    born: f64,
    from: DVec3,
    velocity: DVec3,
    /// How far it has swollen after a second, in metres.
    radius: f32,
    opacity: f32,
    albedo: Vec3,
}

/// The smoke of one exhaust.
#[derive(Default)]
pub(super) struct Plume {
    /// Oldest first.
    puffs: VecDeque<Puff>,
    /// The next puff, counted from time 0.
    next: i64,
}

impl Plume {
    /// Brings it to the scene's time, and adds it to the movers.
    pub(super) fn show(&mut self, source: Source, scene: &mut Scene) {
        let (time, model) = (scene.time, scene.add_model(&stock::puff()));
        let [first, last] = [time - LIFETIME, time].map(|end| (end / INTERVAL).floor() as i64);
        let next = if self.puffs.is_empty() { first } else { self.next.max(first) };
        self.puffs.extend((next..=last).map(|count| source.puff(count, time)));
        self.next = next.max(last + 1);
        while self.puffs.pop_front_if(|puff| time - puff.born >= LIFETIME).is_some() {}

        let wind = (scene.sky.wind * LOW_WIND).extend(0.55);
        scene.movers.extend(self.puffs.iter().filter_map(|puff| {
            let age = (time - puff.born).max(0.0);
            let position =
                puff.from + wind * age + (puff.velocity - wind) * DRAG * (1.0 - (-age / DRAG).exp());
            let scale = 0.2 + puff.radius * (age as f32).powf(0.55);
            let opacity =
                puff.opacity * smoothstep(LIFETIME as f32, 0.0, age as f32) / (1.0 + 0.12 * scale * scale);
            let billow = Instance::new(model, position, Quat::IDENTITY);
            (opacity > 0.012).then_some(Instance { scale, opacity, tint: puff.albedo, ..billow })
        }));
    }
}

impl Source {
    fn puff(&self, count: i64, now: f64) -> Puff {
        let (born, effort) = (count as f64 * INTERVAL, self.effort as f32);
        let mut random = Random::new(hash(count as i32, self.seed, 31));
        // A standing engine gives off wisps, which the draught of a moving one spreads out.
        let (draught, wisp) = (smoothstep(0.0, 4.0, self.velocity.length() as f32), random.unit().powi(3));
        let (strength, opacity, albedo) = match self.beats {
            Some([made, rate]) => {
                // Each beat is a burst that dies away. At speed they run together.
                let since = (made - rate * (now - born)).rem_euclid(1.0) as f32;
                let steady = smoothstep(3.0, 9.0, rate as f32);
                let burst = 1.2 * (-3.0 * since).exp() * smoothstep(0.0, 0.5, rate as f32);
                let blast = effort * (0.55 * steady + (1.0 - steady) * burst);
                (
                    0.2 + blast,
                    (0.3 * wisp).lerp(0.07, draught) + 2.0 * blast,
                    Vec3::splat(0.9 - effort * random.between(0.3, 0.75)),
                )
            }
            None => (0.2 + 0.4 * effort, 0.018 + 0.09 * effort * effort, Vec3::new(0.17, 0.18, 0.2)),
        };
        let stray = Vec3::from([(); 3].map(|()| random.between(-1.0, 1.0)));
        let thrown = Vec3::Z * (1.0 + 6.0 * strength) + stray * (0.5 + 2.0 * strength);
        Puff {
            born,
            from: self.mouth - (self.velocity * (now - born)).extend(0.0),
            velocity: self.velocity.extend(0.0) + thrown.as_dvec3(),
            radius: (0.25 + 0.3 * draught + 0.9 * strength) * random.between(0.75, 1.25),
            opacity: opacity.min(1.0),
            albedo,
        }
    }
}
