//! Carrying the camera along with a train: round curves, over tunnels, through a crash and back to the rails.

use glam::{DVec2, DVec3};
use tidewater_land::Ground;

use super::{
    orbit::Orbit,
    sightline::{self, Whereabouts},
};

/// Seconds in which the camera makes up most of the way to a train that has been put back.
const GLIDE_TIME: f64 = 0.8;

/// How a vehicle has got to where it is since the last frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    /// Along the rails. The camera turns as it does.
    Running,
    /// Tumbling, or standing, perhaps on a turntable. The camera goes with it and does not turn.
    Loose,
    /// It was put back on the rails. The camera glides after it.
    Lifted,
}

/// What a camera that follows a train has to remember.
#[derive(Clone, Copy)]
pub struct Chase {
    /// The point that the camera rides with, and the way that the train faced when it last ran.
    train: Whereabouts,
    /// The way that it faced in the last frame.
    facing: DVec2,
    /// From the train to that point.
    lag: DVec3,
    /// How far the camera has given way to keep the train in sight.
    given_way: f64,
    /// Metres that it has climbed to clear the hill over a tunnel.
    climb: f64,
}

impl Chase {
    pub fn new(train: Whereabouts) -> Self {
        Self { train, facing: train.1, lag: DVec3::ZERO, given_way: 0.0, climb: 0.0 }
    }

    /// What the user sees from a camera that was put at `orbit`.
    pub fn arm(&self, orbit: Orbit) -> Orbit {
        sightline::give_way(orbit, self.train, self.given_way).raised(self.climb)
    }

    /// Makes what the user sees the place that the camera was put.
    pub fn hand_over(&mut self, orbit: &mut Orbit) {
        (*orbit, self.given_way, self.climb) = (self.arm(*orbit), 0.0, 0.0);
    }

    pub fn is_gliding(&self) -> bool {
        self.lag != DVec3::ZERO
    }

    /// Moves the camera with the train, over a frame that took `seconds`.
    pub fn ride(&mut self, orbit: &mut Orbit, (position, facing): Whereabouts, motion: Motion, seconds: f64) {
        self.lag = match motion {
            Motion::Lifted => self.train.0 - position,
            _ if self.lag.length() < 0.01 => DVec3::ZERO,
            _ => self.lag * (-seconds / GLIDE_TIME).exp(),
        };
        let (place, faced) = (position + self.lag, std::mem::replace(&mut self.facing, facing));
        if motion == Motion::Running {
            // It gave way towards a line that the train is no longer on.
            if self.train.1.angle_to(faced).abs() > 0.05 {
                self.hand_over(orbit);
            }
            orbit.ride((self.train.0, faced), (place, facing));
            self.train.1 = facing;
        } else {
            orbit.target += place - self.train.0;
        }
        self.train.0 = place;
    }

    /// Gives way or climbs for `seconds`, as a train at `speed` m/s needs.
    pub fn keep_in_sight(&mut self, orbit: Orbit, speed: f64, ground: &Ground, seconds: f64) {
        let climb = sightline::over_the_hill(orbit, self.train, speed, ground);
        self.climb = sightline::ease(self.climb, climb.unwrap_or(0.0), seconds);
        if climb.is_none() {
            self.given_way = sightline::adjust(self.given_way, orbit, self.train, speed, ground, seconds);
        }
    }
}

#[cfg(test)]
mod tests {
    use tidewater_land::{HeightField, Works};
    use tidewater_scene::Camera;

    use super::*;

    const ARM: DVec3 = DVec3::new(-30.0, -8.0, 7.0);

    fn beside(train: DVec3) -> (Chase, Orbit) {
        (Chase::new((train, DVec2::X)), Orbit::new(Camera { eye: train + ARM, at: train, fov: 40.0 }))
    }

    #[test]
    fn it_neither_spins_nor_jumps_as_an_engine_tumbles_and_is_put_back() {
        let (mut chase, mut orbit) = beside(DVec3::ZERO);
        let tumbling = (1..=40).map(f64::from).map(|s| (DVec3::X * s, DVec2::from_angle(s), Motion::Loose));
        let put_back = [Motion::Lifted].into_iter().chain([Motion::Running; 400]);
        for (position, facing, motion) in tumbling.chain(put_back.map(|motion| (DVec3::Y, DVec2::Y, motion)))
        {
            let before = chase.arm(orbit).eye();
            chase.ride(&mut orbit, (position, facing), motion, 0.02);
            let seen = chase.arm(orbit);
            assert!(seen.eye().distance(before) < 1.01 && (seen.eye() - seen.target).distance(ARM) < 1e-9);
        }
        assert!(orbit.target.distance(DVec3::Y) < 1e-9 && !chase.is_gliding());
    }

    #[test]
    fn it_flies_over_a_tunnel_and_comes_down_again() {
        let hill = |at: DVec2| (0.6 * (150.0 - at.x.abs())).clamp(0.0, 45.0) - 0.6;
        let ground = Ground::new(HeightField::from_fn(1000.0, 4.0, hill), Works::default());
        let (mut chase, mut orbit) = beside(DVec3::X * -250.0);
        for east in (-250..450).map(f64::from) {
            chase.ride(&mut orbit, (DVec3::X * east, DVec2::X), Motion::Running, 0.1);
            chase.keep_in_sight(orbit, 10.0, &ground, 0.1);
            let eye = chase.arm(orbit).eye();
            let wanted = if east.abs() < 130.0 { 25.0 } else { 5.0 };
            assert!(eye.z - ground.height(eye.truncate()) > wanted, "{eye}");
        }
        assert!(chase.arm(orbit).eye().distance(orbit.eye()) < 0.1);
    }
}
