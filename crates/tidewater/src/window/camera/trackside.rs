//! A photographer at the lineside, who goes on ahead once the train has passed.

use glam::DVec3;
use tidewater_land::Ground;
use tidewater_layout::edit::Ray;
use tidewater_scene::Camera;

use super::{Quarry, sightline};

/// The metres that the train goes past before the photographer moves.
const PASSED: f64 = 70.0;

pub struct Trackside {
    pub camera: Camera,
    /// The nearest that the train has come.
    nearest: f64,
}

impl Trackside {
    pub fn new(quarry: Quarry, ground: &Ground) -> Self {
        let ((position, facing), speed) = (quarry.whereabouts(), quarry.vehicle.speed());
        let way = facing * if speed < -0.1 || speed < 0.1 && quarry.is_reversed { -1.0 } else { 1.0 };
        let here = Ray { from: position + DVec3::Z, direction: DVec3::NEG_Z }.nearest(quarry.track, |_| 40.0);
        let lead = (7.0 * speed.abs()).clamp(35.0, 160.0);
        let ahead = |metres: f64| {
            here.map_or(position + way.extend(0.0) * metres, |it| it.onward(quarry.track, way, metres))
        };
        let stand = |(metres, side, height): (f64, f64, f64)| {
            let (on_line, along) =
                (ahead(metres), (ahead(metres) - ahead(metres - 5.0)).truncate().normalize_or(way));
            let at = on_line.truncate() + along.perp() * side;
            at.extend(ground.height_or_sea(at).max(on_line.z) + height)
        };
        let stands = [2.2, 7.0].into_iter().flat_map(|height| {
            [1.0, 0.5, 1.6]
                .into_iter()
                .flat_map(move |share| [9.0, -9.0].map(|side| (lead * share, side, height)))
        });
        let is_clear = |choice: &(f64, f64, f64)| {
            [0.3, 0.7, 1.0].iter().all(|share| {
                sightline::sees(ground, stand(*choice), ahead(choice.0 * share) + DVec3::Z * 2.5)
            })
        };
        let eye = stand(stands.clone().find(is_clear).unwrap_or((lead, 4.0, 22.0)));
        let mut trackside = Self { camera: Camera { eye, at: position, fov: 50.0 }, nearest: f64::MAX };
        trackside.aim(position);
        trackside
    }

    pub fn watch(&mut self, quarry: Quarry, ground: &Ground) {
        if self.aim(quarry.whereabouts().0) > self.nearest + PASSED {
            *self = Self::new(quarry, ground);
        }
    }

    /// Zooms so that the train keeps its size, and gives its distance.
    fn aim(&mut self, train: DVec3) -> f64 {
        let distance = train.distance(self.camera.eye);
        self.camera.at = train + DVec3::Z * 2.0;
        self.camera.fov = (2.0 * (11.0 / distance).atan().to_degrees()).clamp(14.0, 55.0);
        self.nearest = self.nearest.min(distance);
        distance
    }
}
