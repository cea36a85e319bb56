//! The camera as the mouse moves it: round a point, over the ground and towards the cursor.

use glam::{DQuat, DVec2, DVec3};
use tidewater_land::Ground;
use tidewater_scene::{Camera, zoom::MOST_PITCH};

/// The nearest that the camera goes to what it looks at, in metres.
const NEAREST: f64 = 1.0;
/// The camera stays this many metres over the ground.
const CLEARANCE: f64 = 0.5;
/// How far outside the layout's square it may look, in metres.
const ROAMING: f64 = 1_500.0;

/// A camera on an arm.
#[derive(Clone, Copy, Debug)]
pub struct Orbit {
    pub target: DVec3,
    /// From the target to the eye.
    arm: DVec3,
    fov: f64,
}

impl Orbit {
    pub fn new(camera: Camera) -> Self {
        Self { target: camera.at, arm: camera.eye - camera.at, fov: camera.fov }
    }

    /// The camera, lifted where the arm would put it under ground.
    pub fn camera(&self, ground: &Ground) -> Camera {
        let eye = self.eye();
        Camera {
            eye: eye.with_z(eye.z.max(ground.height(eye.truncate()) + CLEARANCE)),
            at: self.target,
            fov: self.fov,
        }
    }

    /// The camera at the end of the arm.
    pub fn unlifted(&self) -> Camera {
        Camera { eye: self.eye(), at: self.target, fov: self.fov }
    }

    /// Where the arm ends, even if that is under ground.
    pub fn eye(&self) -> DVec3 {
        self.target + self.arm
    }

    /// The same, turned bodily about a point.
    pub fn swung(self, about: DVec3, turn: DQuat) -> Self {
        Self { target: about + turn * (self.target - about), arm: turn * self.arm, ..self }
    }

    /// The same, with the eye some metres higher, and farther out so that it does not look straight down.
    pub fn raised(self, metres: f64) -> Self {
        Self { arm: self.arm + self.arm.truncate().normalize_or(DVec2::NEG_Y).extend(1.0) * metres, ..self }
    }

    pub fn distance(&self) -> f64 {
        self.arm.length()
    }

    /// Radians by which it looks down.
    pub fn pitch(&self) -> f64 {
        self.arm.z.atan2(self.arm.truncate().length())
    }

    /// Swings the eye anticlockwise and upward, in radians.
    pub fn turn(&mut self, around: f64, up: f64) {
        self.turn_over(-0.35, around, up);
    }

    /// The same for a diver, who can look nearly straight up, and pushes the target up where the bed is in the way.
    pub fn turn_under_water(&mut self, around: f64, up: f64, ground: &Ground) {
        self.turn_over(-1.3, around, up);
        self.target += self.camera(ground).eye - self.eye();
    }

    /// Tips the arm up as it grows `factor` times, so that backing away leads to the surface.
    pub fn surface(&mut self, factor: f64) {
        self.turn(0.0, (2.0 * factor.ln()).min(0.6 - self.pitch()).max(0.0));
    }

    fn turn_over(&mut self, lowest: f64, around: f64, up: f64) {
        let pitch = (self.pitch() + up).clamp(lowest.min(self.pitch()), MOST_PITCH);
        let outward = DVec2::from_angle(around).rotate(self.arm.truncate().normalize_or(DVec2::NEG_Y));
        self.arm = (outward * pitch.cos()).extend(pitch.sin()) * self.distance();
    }

    /// Brings the eye `factor` times as far from `point`, which therefore stays where it is in the picture.
    pub fn zoom(&mut self, point: DVec3, factor: f64) {
        let factor = factor.max((NEAREST / self.distance()).min(1.0));
        self.target = point + (self.target - point) * factor;
        self.arm *= factor;
    }

    /// Slides the camera so that a point of the ground comes under the ray from its eye.
    pub fn drag(&mut self, held: DVec3, eye: DVec3, ray: DVec3) {
        let reach = (held.z - eye.z) / ray.z;
        // Near the horizon a pixel is kilometres, so such a drag is ignored.
        if reach > 0.0 && reach < 4.0 * eye.distance(held) {
            self.target += held - (eye + ray * reach);
        }
    }

    /// Moves right and ahead, by shares of the distance, keeping the target's height over a floor.
    pub fn walk(&mut self, step: DVec2, floor: impl Fn(DVec2) -> f64) {
        let ahead = -self.arm.truncate().normalize_or(DVec2::NEG_Y);
        let (from, by) =
            (self.target.truncate(), (ahead * step.y - ahead.perp() * step.x) * self.distance().max(15.0));
        self.target += by.extend(floor(from + by) - floor(from));
    }

    /// Makes the arm run from the camera's eye to a point in the middle of its picture, unless that is far off.
    pub fn settle(&mut self, eye: DVec3, point: DVec3) {
        if point.distance(eye) < (3.0 * self.distance()).max(60.0) {
            (self.target, self.arm) = (point, eye - point);
        }
    }

    /// Stops a move that started at `from` from straying far off the layout, or any farther if a train or a
    /// saved view has already taken it there.
    pub fn confine(&mut self, from: DVec3, ground: &Ground) {
        let limit = DVec3::splat(ground.size() / 2.0 + ROAMING).with_z(10_000.0).max(from.abs());
        self.target = self.target.clamp(-limit, limit);
    }

    /// Moves with something that has gone from one place and heading to another.
    pub fn ride(&mut self, from: (DVec3, DVec2), to: (DVec3, DVec2)) {
        *self = self.swung(from.0, DQuat::from_rotation_z(from.1.angle_to(to.1)));
        self.target += to.0 - from.0;
    }
}

/// Whether a camera on an arm may look at a point.
pub fn is_within_roaming(point: DVec3, ground: &Ground) -> bool {
    point.truncate().abs().max_element() <= ground.size() / 2.0 + ROAMING
}

#[cfg(test)]
mod tests {
    use tidewater_land::{HeightField, Works};

    use super::*;

    fn scene() -> (Ground, Orbit) {
        let camera = Camera { eye: DVec3::new(0.0, -100.0, 60.0), at: DVec3::ZERO, fov: 50.0 };
        (Ground::new(HeightField::flat(2000.0, 4.0, 0.0), Works::default()), Orbit::new(camera))
    }

    fn under(cursor: DVec2, ground: &Ground, orbit: &Orbit) -> DVec3 {
        let camera = orbit.camera(ground);
        let ray = camera.ray(cursor, 1.5);
        camera.eye + ray * ground.cast(camera.eye, ray, 1e4).unwrap()
    }

    #[test]
    fn zooming_keeps_the_point_under_the_cursor() {
        let ((ground, mut orbit), cursor) = (scene(), DVec2::new(0.8, 0.7));
        let (point, distance) = (under(cursor, &ground, &orbit), orbit.distance());
        orbit.zoom(point, 0.25);
        assert!(under(cursor, &ground, &orbit).distance(point) < 1e-3);
        assert!((orbit.distance() - distance / 4.0).abs() < 1e-9);
    }

    #[test]
    fn dragging_keeps_hold_of_the_ground() {
        let (ground, mut orbit) = scene();
        let (held, to, camera) =
            (under(DVec2::splat(0.5), &ground, &orbit), DVec2::new(0.2, 0.8), orbit.camera(&ground));
        orbit.drag(held, camera.eye, camera.ray(to, 1.5));
        assert!(under(to, &ground, &orbit).distance(held) < 1e-3);
    }

    #[test]
    fn a_train_is_followed_beyond_where_panning_stops() {
        let (ground, mut orbit) = scene();
        let far = DVec3::X * 9_000.0;
        orbit.ride((DVec3::ZERO, DVec2::X), (far, DVec2::X));
        orbit.walk(DVec2::X, |_| 0.0);
        orbit.confine(far, &ground);
        assert_eq!(orbit.target.x, far.x);
    }

    #[test]
    fn a_diver_on_the_bed_can_look_up_and_then_back_out_upward() {
        let (ground, mut orbit) = scene();
        orbit.zoom(orbit.target, 0.02);
        orbit.turn_under_water(0.0, -1.5, &ground);
        assert!(orbit.camera(&ground).axes()[2].z > 0.8);
        for _ in 0..10 {
            orbit.zoom(orbit.target, 1.2);
            orbit.surface(1.2);
        }
        assert!(orbit.camera(&ground).eye.z > 8.0);
    }

    #[test]
    fn the_eye_stays_over_the_ground() {
        let (ground, mut orbit) = scene();
        orbit.turn(0.0, -3.0);
        assert!(orbit.camera(&ground).eye.z >= CLEARANCE);
    }
}
