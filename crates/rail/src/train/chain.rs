//! One step of a line of vehicles, solved exactly.
//!
//! Each vehicle would take the speed `free` if nothing held it. Brakes and resistance can take up to `grip`
//! of its momentum, always towards rest. Couplers and buffers bound the difference in speed between
//! neighbours, so that no gap leaves its travel within the step. The speeds that obey all of this minimise
//!
//! ```text
//! sum of  mass (speed - free)² / 2  +  grip |speed|
//! ```
//!
//! within those bounds. The chain is taken in parts, cut at the joints that have room to spare. Each is tried in
//! [`super::runs`], and if that is not the minimum, [`super::exact`] finds it.
//!
//! Passing impulses to and fro (Gauss-Seidel) lost because a long train needs about n² passes to stop
//! stretching.

use super::{exact::Exact, runs::Runs};

/// A joint that can change by this many m/s either way seldom reaches a limit within a step.
const ROOM_TO_SPARE: f64 = 1.0;

/// Speeds closer than this, in m/s, differ only by rounding.
pub(crate) const ROUNDING: f64 = 1e-9;

/// Impulses under this, in N s, are rounding.
pub(super) const NO_IMPULSE: f64 = 1e-5;

/// A vehicle in the chain. Speeds are positive towards the chain's front.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Body {
    pub mass: f64,
    pub free: f64,
    /// The most impulse that friction can give, in N s.
    pub grip: f64,
    /// How much faster than the body behind it may go; infinite if they are not coupled.
    pub may_part: f64,
    /// How much slower than the body behind it may go. Behind the last body is the ground, at rest.
    pub may_close: f64,
    /// Newtons from the springs behind it, which are in `free` already, and the part of them that is held.
    /// Both are only carried through.
    pub spring: f64,
    pub held: f64,
    /// The result.
    pub speed: f64,
    /// The resulting impulse at its rear, positive in tension.
    pub tension: f64,
}

/// A line of bodies, front first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chain {
    pub bodies: Vec<Body>,
    /// The resulting impulse at the front of the first body: negative when something stops it.
    pub front_tension: f64,
    runs: Runs,
    exact: Exact,
}

impl Chain {
    /// Makes room for the longest chain that `count` vehicles can form.
    pub fn reserve(&mut self, count: usize) {
        self.bodies.reserve(count);
        self.runs.reserve(count);
        self.exact.reserve(count);
    }

    /// Finds every speed and tension. The first body may go no faster than `front_limit`, which like every
    /// other bound is at least zero: so standing still is always allowed, and no energy is ever added.
    pub fn solve(&mut self, front_limit: f64) {
        let parts_hold = self.solve_parts(front_limit);
        self.front_tension = if parts_hold { 0.0 } else { self.exact.solve(&mut self.bodies, front_limit) };
    }

    /// Solves each part as if it were alone, and says whether the joints between them hold.
    fn solve_parts(&mut self, front_limit: f64) -> bool {
        let mut allowed = f64::NEG_INFINITY..=front_limit;
        for part in self
            .bodies
            .chunk_by_mut(|body, _| body.may_part < ROOM_TO_SPARE || body.may_close < ROOM_TO_SPARE)
        {
            let last = part.len() - 1;
            let room = (part[last].may_part, part[last].may_close);
            if let [alone] = part {
                (alone.speed, alone.tension) =
                    (after_friction(alone.mass, alone.mass * alone.free, alone.grip), 0.0);
            } else {
                (part[last].may_part, part[last].may_close) = (f64::INFINITY, f64::INFINITY);
                if !self.runs.solve(part, &mut self.exact) {
                    self.exact.solve(part, f64::INFINITY);
                }
                (part[last].may_part, part[last].may_close) = room;
            }
            if !allowed.contains(&part[0].speed) {
                return false;
            }
            allowed = part[last].speed - room.0..=part[last].speed + room.1;
        }
        allowed.contains(&0.0)
    }
}

/// The speed of a body when friction has taken up to `grip` of its momentum.
pub(crate) fn after_friction(mass: f64, momentum: f64, grip: f64) -> f64 {
    if momentum.abs() - grip > ROUNDING * mass { (momentum - grip.copysign(momentum)) / mass } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn room() -> impl Strategy<Value = f64> {
        prop_oneof![Just(0.0), Just(f64::INFINITY), 0.0..0.01, 0.0..3.0]
    }

    fn body() -> impl Strategy<Value = Body> {
        let grip = prop_oneof![Just(0.0), 0.0..2e5];
        // Neighbours that are alike in speed make long runs.
        let free = prop_oneof![-4.0..4.0, Just(0.0), -0.01..0.01];
        (1e3..1e5, free, grip, room(), room()).prop_map(|(mass, free, grip, may_part, may_close)| Body {
            mass,
            free,
            grip,
            may_part,
            may_close,
            ..Body::default()
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 9000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        /// The problem is convex, so a result that obeys the laws of contact and friction is the only one.
        #[test]
        fn obeys_newton_and_coulomb(
            mut bodies in prop::collection::vec(body(), 1..24),
            drift in prop_oneof![Just(0.0), -30.0..30.0],
            front_limit in room(),
        ) {
            bodies.iter_mut().for_each(|body| body.free += drift);
            bodies.last_mut().unwrap().may_part = f64::INFINITY;
            let mut chain = Chain { bodies, ..Chain::default() };
            chain.solve(front_limit);

            let (speed, impulse) = (1e-7, 0.1);
            prop_assert!(chain.bodies[0].speed <= front_limit + speed);
            prop_assert!(chain.front_tension <= 0.0);
            prop_assert!(chain.front_tension > -impulse || chain.bodies[0].speed > front_limit - speed);
            let mut ahead = chain.front_tension;
            for (index, body) in chain.bodies.iter().enumerate() {
                let parting = body.speed - chain.bodies.get(index + 1).map_or(0.0, |next| next.speed);
                prop_assert!(parting <= body.may_part + speed && -parting <= body.may_close + speed);
                prop_assert!(body.tension < impulse || parting > body.may_part - speed);
                prop_assert!(body.tension > -impulse || -parting > body.may_close - speed);
                let friction = body.mass * (body.free - body.speed) + ahead - body.tension;
                if body.speed == 0.0 {
                    prop_assert!(friction.abs() <= body.grip + impulse);
                } else {
                    prop_assert!((friction - body.grip.copysign(body.speed)).abs() < impulse);
                }
                ahead = body.tension;
            }
        }
    }
}
