//! The camera once it has left the layout: anywhere on the planet, at any height.

use eframe::egui::Pos2;
use glam::{DMat3, DQuat, DVec2, DVec3};
use tidewater_land::{Ground, Planet};
use tidewater_layout::edit::Ray;
use tidewater_scene::{Camera, zoom};

/// It backs off this many radii from the ground, which on the Earth is a little over 20,000 km.
const FARTHEST: f64 = 3.2;
/// Metres that it keeps from what it looks at, and over the ground and the sea.
const NEAREST: f64 = 3.0;
const CLEARANCE: f64 = 1.0;
/// It comes down on a new place looking down by at least this many radians.
const ARRIVING: f64 = 0.45;
/// A pointer that has moved fewer points than this still means the same place.
const STEADY: f32 = 10.0;

#[derive(Clone, Copy, Debug)]
pub struct Flight {
    target: DVec3,
    /// From the target to the eye, in the layout's frame.
    arm: DVec3,
    fov: f64,
    /// The length of arm from which it tips towards straight down.
    tips_from: f64,
    /// Whether its target has moved since it took off, so that there is no way out to retrace.
    has_roamed: bool,
    /// Where the pointer was when the wheel last turned, and the point that it closes in on from there. The tipping
    /// slides the ground under a pointer that is still, so the point is kept.
    goal: Option<(Pos2, DVec3)>,
}

impl Flight {
    pub fn new(camera: Camera, tips_from: f64) -> Self {
        Self {
            target: camera.at,
            arm: camera.eye - camera.at,
            fov: camera.fov,
            tips_from,
            has_roamed: false,
            goal: None,
        }
    }

    pub fn target(&self) -> DVec3 {
        self.target
    }

    pub fn distance(&self) -> f64 {
        self.arm.length()
    }

    /// The camera at the end of the arm, even if that is under ground.
    pub fn unlifted(&self) -> Camera {
        Camera { eye: self.target + self.arm, at: self.target, fov: self.fov }
    }

    /// The camera, lifted where the arm would put it under the ground or the sea.
    pub fn camera(&self, ground: &Ground) -> Camera {
        let (globe, eye) = (ground.globe(), self.target + self.arm);
        let at = globe.locate(eye);
        let least = ground.height_or_sea(at.truncate()) + CLEARANCE;
        Camera {
            eye: if at.z < least { globe.place(at.truncate(), least) } else { eye },
            at: self.target,
            fov: self.fov,
        }
    }

    /// The latitude and longitude of what it looks at.
    pub fn place(&self, ground: &Ground) -> [f64; 2] {
        ground.place_of(ground.globe().locate(self.target).truncate())
    }

    /// Radians anticlockwise from north to the way that it faces.
    pub fn heading(&self, ground: &Ground) -> f64 {
        let arm = Planet::axes_at(self.place(ground)).transpose() * (ground.planet_from_layout() * self.arm);
        DVec2::NEG_Y.angle_to(arm.truncate().normalize_or(DVec2::NEG_Y))
    }

    /// The line of sight through a point of the picture.
    pub fn ray(&self, ground: &Ground, point: DVec2, aspect: f64) -> Ray {
        let camera = self.camera(ground);
        let station = ground.globe().station(camera.eye);
        Ray {
            from: camera.eye,
            direction: station.layout_from_local * camera.levelled(&station).ray(point, aspect),
        }
    }

    /// Where a position falls in the picture, unless it is behind the camera or the planet.
    pub fn project(&self, ground: &Ground, position: DVec3, aspect: f64) -> Option<DVec2> {
        let (camera, globe) = (self.camera(ground), ground.globe());
        let station = globe.station(camera.eye);
        let is_facing = (camera.eye - position).dot(position - globe.centre()) > 0.0;
        let local = station.at + station.layout_from_local.transpose() * (position - camera.eye);
        camera.levelled(&station).project(local, aspect).filter(|_| is_facing)
    }

    /// Backs away from its target, or closes in on what is under a pointer, which `pick` finds.
    pub fn zoom(
        &mut self,
        ground: &Ground,
        factor: f64,
        pointer: Option<Pos2>,
        pick: impl FnOnce() -> Option<DVec3>,
    ) {
        let (globe, before) = (ground.globe(), self.distance());
        let distance = (before * factor).clamp(NEAREST.min(before), (FARTHEST * globe.radius).max(before));
        let is_steady = |(then, _): &(Pos2, DVec3)| pointer.is_some_and(|now| now.distance(*then) < STEADY);
        let goal = match self.goal.filter(is_steady) {
            Some(goal) => Some(goal),
            None if factor > 1.0 => pointer.map(|pointer| (pointer, self.target)),
            None => pointer.zip(pick()),
        };
        if let Some((_, point)) = goal.filter(|(_, point)| factor < 1.0 && *point != self.target) {
            let [from, to] = [self.target, point].map(|it| globe.locate(it));
            let [start, end] = [from, to].map(|it| globe.direction(it.truncate()));
            let (share, turn) = (1.0 - distance / before, DQuat::from_rotation_arc(start, end));
            // Close by, the arc is too short to measure.
            let is_near = from.distance(to) < 1e4;
            let at = if is_near {
                from.lerp(to, share).truncate()
            } else {
                globe.plan_of(DQuat::IDENTITY.slerp(turn, share) * start)
            };
            self.carry(ground, at, from.z + (to.z - from.z) * share);
        }
        let level = self.level(ground);
        let pitch = |arm: DVec3| arm.normalize().dot(level.z_axis).min(1.0).asin();
        let was = pitch(self.arm);
        self.arm = level * zoom::lengthened(level.transpose() * self.arm, distance, self.tips_from, globe);
        if self.has_roamed && factor < 1.0 {
            self.turn(ground, DVec2::Y * (was.min(ARRIVING) - pitch(self.arm)).max(0.0));
        }
        self.goal = goal;
    }

    /// Swings the eye anticlockwise and upward, in radians.
    pub fn turn(&mut self, ground: &Ground, by: DVec2) {
        let level = self.level(ground);
        let arm = level.transpose() * self.arm;
        let before = arm.z.atan2(arm.truncate().length());
        let pitch = (before + by.y).clamp(before.min(-0.2 / (1.0 + self.distance() / 1e3)), zoom::MOST_PITCH);
        let outward = DVec2::from_angle(by.x).rotate(arm.truncate().normalize_or(DVec2::NEG_Y));
        (self.arm, self.goal) = (level * (outward * pitch.cos()).extend(pitch.sin()) * self.distance(), None);
    }

    /// Turns the planet so that a point of it comes under a ray.
    pub fn drag(&mut self, ground: &Ground, held: DVec3, ray: Ray) {
        let centre = ground.globe().centre();
        let (from, radius) = (ray.from - centre, held.distance(centre));
        let along = -from.dot(ray.direction);
        let reach = along - (along * along + radius * radius - from.length_squared()).sqrt();
        // Past the horizon there is nothing to hold, and near it a pixel is a great way.
        if reach > 0.0 && reach < 4.0 * ray.from.distance(held) {
            self.slide(ground, held - (ray.from + ray.direction * reach));
        }
    }

    /// Moves right and ahead, by shares of the distance.
    pub fn walk(&mut self, ground: &Ground, step: DVec2) {
        let level = self.level(ground);
        let ahead = -(level.transpose() * self.arm).truncate().normalize_or(DVec2::NEG_Y);
        let by = (ahead * step.y - ahead.perp() * step.x)
            * self.distance().clamp(15.0, 1.5 * ground.globe().radius);
        self.slide(ground, level * by.extend(0.0));
    }

    /// Moves the target along the ground. One that is over it or under it comes to it by degrees.
    fn slide(&mut self, ground: &Ground, by: DVec3) {
        let (globe, up) = (ground.globe(), self.level(ground).z_axis);
        let from = globe.locate(self.target);
        let at = globe.locate(self.target + by.reject_from_normalized(up)).truncate();
        let share = (4.0 * by.length() / self.distance()).min(1.0);
        self.carry(ground, at, from.z + (ground.height_or_sea(at) - from.z) * share);
        self.goal = None;
    }

    /// Takes the target to a place, and the arm with it as it stands to the ground.
    fn carry(&mut self, ground: &Ground, at: DVec2, height: f64) {
        let [from, to] = [self.level(ground).z_axis, ground.globe().level_at(at).z_axis];
        let turn = DQuat::from_vec4(from.cross(to).extend(1.0 + from.dot(to))).normalize();
        (self.target, self.arm, self.has_roamed) = (ground.globe().place(at, height), turn * self.arm, true);
    }

    fn level(&self, ground: &Ground) -> DMat3 {
        ground.globe().station(self.target).layout_from_local
    }
}

/// Where a ray meets the planet's ground or its sea.
pub fn landfall(ground: &Ground, ray: Ray) -> Option<DVec3> {
    let globe = ground.globe();
    let (mut reach, limit) = (0.0, ray.from.distance(globe.centre()));
    while reach < limit {
        let at = globe.locate(ray.from + ray.direction * reach);
        let clearance = at.z - ground.height_or_sea(at.truncate());
        if clearance < 1e-3 * reach {
            return Some(globe.place(at.truncate(), at.z - clearance));
        }
        reach += 0.6 * clearance + 0.01;
    }
    None
}

#[cfg(test)]
mod tests {
    use eframe::egui::pos2;
    use tidewater_land::{HeightField, Works};

    use super::*;

    const ASPECT: f64 = 1.6;

    fn aloft() -> (Ground, Flight) {
        let ground = Ground::new(HeightField::flat(2000.0, 4.0, 0.0), Works::default());
        let mut flight =
            Flight::new(Camera { eye: DVec3::new(0.0, -6e3, 3e3), at: DVec3::ZERO, fov: 50.0 }, 7e3);
        flight.zoom(&ground, 1e6, None, || None);
        (ground, flight)
    }

    #[test]
    fn closing_in_ends_at_the_point_that_was_under_the_pointer() {
        let (ground, mut flight) = aloft();
        let pick = |flight: Flight| landfall(&ground, flight.ray(&ground, DVec2::new(0.6, 0.35), ASPECT));
        let point = pick(flight).unwrap();
        assert!(point.length() > 3e6);
        for _ in 0..80 {
            let before = flight;
            flight.zoom(&ground, 0.8, Some(pos2(5.0, 5.0)), || pick(before));
        }
        assert!(flight.camera(&ground).eye.distance(point) < 20.0, "{flight:?} is not at {point}");
    }

    #[test]
    fn dragging_keeps_hold_of_the_planet() {
        let (ground, mut flight) = aloft();
        let (held, to) = (
            landfall(&ground, flight.ray(&ground, DVec2::splat(0.45), ASPECT)).unwrap(),
            DVec2::new(0.56, 0.6),
        );
        for _ in 0..12 {
            flight.drag(&ground, held, flight.ray(&ground, to, ASPECT));
        }
        assert!(flight.project(&ground, held, ASPECT).unwrap().distance(to) < 0.002);
    }

    #[test]
    fn walking_straight_on_goes_round_the_world() {
        let (ground, mut flight) = aloft();
        flight.zoom(&ground, 1e5 / flight.distance(), None, || None);
        let (mut deepest, steps) = (0.0_f64, (std::f64::consts::TAU * 6360e3 / 2e4).round() as u32);
        for _ in 0..steps {
            flight.walk(&ground, DVec2::Y * 0.2);
            deepest = deepest.min(flight.target.z);
        }
        assert!(deepest < -1.999 * 6360e3 && flight.target.length() < 4e4, "{deepest} {}", flight.target);
    }
}
