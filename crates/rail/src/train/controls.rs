//! Throttle and brake: what the driver asks for, and how the train follows.

use crate::STEP;

/// Seconds in which a held speed closes most of an error: slower than the controls, so it does not hunt.
const CRUISE_RESPONSE: f64 = 4.0;

/// The hardest that a held speed is approached, in m/s².
const CRUISE_ACCELERATION: f64 = 0.5;

/// A train that rolls back no faster than this, in m/s, is caught with the throttle. The brake would hold it for ever.
const ROLLING_BACK: f64 = 0.25;

/// The share of the wheels' adhesion that is used to hold a speed.
const ADHESION_USED: f64 = 0.9;

/// The controls that a set of coupled vehicles shares.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// The throttle asked for, from -1 (full reverse) to 1.
    pub throttle: f64,
    /// The brake asked for, from 0 to 1.
    pub brake: f64,
    /// The throttle that has built up so far.
    pub applied_throttle: f64,
    /// The brake that has built up so far.
    pub applied_brake: f64,
    /// A speed in m/s that is being held by working the throttle and the brake.
    pub cruise: Option<f64>,
    /// Whether the train couples to whatever it next touches.
    pub couple: bool,
}

/// Sums over a train, in SI units, positive towards its front.
#[derive(Default)]
pub(crate) struct Load {
    pub inertia: f64,
    pub momentum: f64,
    /// Gravity and running resistance.
    pub drag: f64,
    pub brake_force: f64,
    effort: f64,
    /// The most by which any locomotive's effort exceeds what its wheels can take.
    overload: f64,
}

impl Load {
    pub fn add_engine(&mut self, effort: f64, adhesion: f64) {
        self.effort += effort;
        self.overload = self.overload.max(effort / (ADHESION_USED * adhesion));
    }
}

impl Controls {
    /// Seconds for the throttle or the brake to go from off to full, or back. Air brakes set for passenger
    /// trains fill in three to five.
    pub const BUILD_UP: f64 = 3.0;

    /// Controls that have already built up to these settings.
    pub fn steady(throttle: f64, brake: f64) -> Self {
        Self { throttle, brake, applied_throttle: throttle, applied_brake: brake, ..Self::default() }
    }

    /// The same controls, for a driver who faces the same way if `sense` is 1 and the other way if it is -1.
    pub(crate) fn facing(self, sense: f64) -> Self {
        Self {
            throttle: self.throttle * sense + 0.0,
            applied_throttle: self.applied_throttle * sense + 0.0,
            cruise: self.cruise.map(|speed| speed * sense + 0.0),
            ..self
        }
    }

    /// Shuts off and brakes, as a parted brake pipe does.
    pub(crate) fn emergency(&mut self) {
        (self.throttle, self.brake, self.cruise, self.couple) = (0.0, 1.0, None, false);
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.applied_throttle == self.throttle && self.applied_brake == self.brake
    }

    pub(crate) fn build_up(&mut self) {
        let most = STEP / Self::BUILD_UP;
        let follow = |applied: f64, asked: f64| asked.clamp(applied - most, applied + most);
        self.applied_throttle = follow(self.applied_throttle, self.throttle);
        self.applied_brake = follow(self.applied_brake, self.brake);
    }

    /// Asks for the force that cancels the drag and closes on the `target` speed, so no error is left standing.
    pub(crate) fn hold(&mut self, target: f64, load: &Load) {
        let speed = load.momentum / load.inertia;
        let wanted = ((target - speed) / CRUISE_RESPONSE).clamp(-CRUISE_ACCELERATION, CRUISE_ACCELERATION);
        let force = load.inertia * wanted + load.drag;
        let share = |available: f64| if available > 0.0 { (force.abs() / available).min(1.0) } else { 0.0 };
        (self.throttle, self.brake) = if target == 0.0 && speed.abs() < 0.5 {
            (0.0, 1.0)
        } else if force * speed < 0.0 && (speed.abs() > ROLLING_BACK || force * target <= 0.0) {
            (0.0, share(load.brake_force))
        } else {
            (share(load.effort).min(load.overload.recip()).copysign(force), 0.0)
        };
    }
}
