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
//! within those bounds. On a chain, dynamic programming finds that minimum in one pass each way. Going back
//! from the front, it keeps the impulse needed to give the current vehicle any speed, with everything ahead
//! of it responding: a rising, piecewise linear function. Its root is the speed that the vehicle would take
//! with nothing behind it. Coming forward again, each vehicle takes the speed nearest to that root which the
//! one behind allows.
//!
//! Most steps need less. The joints that the last step left at a limit are taken to be locked, so that each
//! run of them moves as one body. One pass then finds the impulse that each passes on, and if no coupler has
//! to push, no buffer to pull and no free joint overruns, that is the minimum.
//!
//! Passing impulses to and fro (Gauss-Seidel) lost because a long train needs about n² passes to stop
//! stretching.

/// Speeds closer than this, in m/s, differ only by rounding.
const ROUNDING: f64 = 1e-9;

/// Impulses under this, in N s, are rounding.
const NO_IMPULSE: f64 = 1e-5;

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
    /// Newtons from the springs behind it. They are in `free` already, and are only carried through.
    pub spring: f64,
    /// The result.
    pub speed: f64,
    /// The resulting impulse at its rear, positive in tension.
    pub tension: f64,
}

/// Where the impulse function bends or jumps, as seen going up in speed.
#[derive(Clone, Copy, Debug)]
struct Knot {
    at: f64,
    bend: f64,
    jump: f64,
}

/// The knots on one side of the root, nearest last. The lower side is kept mirrored through the origin, so
/// that one piece of code serves both.
#[derive(Clone, Debug, Default)]
struct Side {
    knots: Vec<Knot>,
    shift: f64,
}

impl Side {
    fn clear(&mut self) {
        self.knots.clear();
        self.shift = 0.0;
    }

    fn push(&mut self, at: f64, bend: f64, jump: f64) {
        self.knots.push(Knot { at: at - self.shift, bend, jump });
    }

    fn add_jump_at_rest(&mut self, jump: f64) {
        let at = -self.shift;
        let slot = self.knots.partition_point(|knot| knot.at > at);
        match self.knots.get_mut(slot) {
            Some(knot) if knot.at == at => knot.jump += jump,
            _ => self.knots.insert(slot, Knot { at, bend: 0.0, jump }),
        }
    }

    /// Moves this side away from the root by the room that a joint has.
    fn widen(&mut self, room: f64) {
        if room.is_finite() { self.shift += room } else { self.clear() }
    }
}

/// A point on the impulse function, and the slope there.
#[derive(Clone, Copy, Default)]
struct Cursor {
    speed: f64,
    impulse: f64,
    slope: f64,
}

impl Cursor {
    fn mirror(&mut self) {
        (self.speed, self.impulse) = (-self.speed, -self.impulse);
    }

    /// Climbs from a negative impulse to the root. If the root lies within a jump, the jump is parted there.
    fn climb(&mut self, ahead: &mut Side, behind: &mut Side) {
        while let Some(knot) = ahead.knots.last_mut() {
            let at = knot.at + ahead.shift;
            let impulse = self.impulse + self.slope * (at - self.speed);
            if impulse >= 0.0 {
                break;
            }
            self.speed = at;
            if impulse + knot.jump >= 0.0 {
                knot.jump += impulse;
                behind.push(-at, 0.0, -impulse);
                self.impulse = 0.0;
                return;
            }
            self.impulse = impulse + knot.jump;
            self.slope += knot.bend;
            behind.push(-at, -knot.bend, knot.jump);
            ahead.knots.pop();
        }
        self.speed -= self.impulse / self.slope;
        self.impulse = 0.0;
    }
}

/// A chain and the solver's working space, kept between steps so that none of it is allocated again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chain {
    pub bodies: Vec<Body>,
    /// The resulting impulse at the front of the first body: negative when something stops it.
    pub front_tension: f64,
    above: Side,
    below: Side,
    tensions: Vec<[f64; 2]>,
}

impl Chain {
    /// Makes room for the longest chain that `count` vehicles can form.
    pub fn reserve(&mut self, count: usize) {
        self.bodies.clear();
        self.tensions.clear();
        self.bodies.reserve(count);
        self.tensions.reserve(count + 1);
        for side in [&mut self.above, &mut self.below] {
            side.clear();
            side.knots.reserve(4 * count + 1);
        }
    }

    /// Finds every speed and tension. The first body may go no faster than `front_limit`, which like every
    /// other bound is at least zero: so standing still is always allowed, and no energy is ever added.
    pub fn solve(&mut self, front_limit: f64) {
        if !self.carry_on(front_limit) {
            self.solve_afresh(front_limit);
        }
    }

    /// The warm start. Says whether the joints that are at a limit were the right ones to lock.
    fn carry_on(&mut self, front_limit: f64) -> bool {
        self.front_tension = 0.0;
        let mut allowed = f64::NEG_INFINITY..=front_limit;
        for run in self.bodies.chunk_by_mut(|body, _| body.may_part == 0.0 || body.may_close == 0.0) {
            let add = |[mass, momentum, grip]: [f64; 3], body: &Body| {
                [mass + body.mass, momentum + body.mass * body.free, grip + body.grip]
            };
            let [mass, momentum, grip] = run.iter().fold([0.0; 3], add);
            let moves = momentum.abs() - grip > ROUNDING * mass;
            let speed = if moves { (momentum - grip.copysign(momentum)) / mass } else { 0.0 };
            let Some((last, locked)) = run.split_last_mut() else { continue };
            // At rest, friction leaves the impulses within a run to be chosen.
            if !allowed.contains(&speed) || (!moves && !locked.is_empty()) {
                return false;
            }
            let mut tension = 0.0;
            for body in locked {
                tension += body.mass * (body.free - speed) - body.grip.copysign(speed);
                let room = if tension > 0.0 { body.may_part } else { body.may_close };
                if room > 0.0 && tension.abs() > NO_IMPULSE {
                    return false;
                }
                (body.speed, body.tension) = (speed, if tension.abs() > NO_IMPULSE { tension } else { 0.0 });
            }
            (last.speed, last.tension) = (speed, 0.0);
            allowed = speed - last.may_part..=speed + last.may_close;
        }
        allowed.contains(&0.0)
    }

    fn solve_afresh(&mut self, front_limit: f64) {
        self.find_roots(front_limit);
        let (mut behind, mut stands) = (0.0, false);
        for body in self.bodies.iter_mut().rev() {
            let (least, most) = (behind - body.may_close, behind + body.may_part);
            behind = if body.speed < least {
                least
            } else if body.speed > most {
                most
            } else {
                body.speed
            };
            if behind.abs() < ROUNDING {
                (behind, stands) = (0.0, true);
            }
            body.speed = behind;
        }
        if stands || front_limit.is_finite() {
            return self.choose_tensions(front_limit);
        }
        // What the front of a moving chain has not kept of its momentum, it has passed on.
        let mut tension = 0.0;
        for body in &mut self.bodies {
            tension += body.mass * (body.free - body.speed) - body.grip.copysign(body.speed);
            body.tension = if tension.abs() > NO_IMPULSE { tension } else { 0.0 };
        }
    }

    fn find_roots(&mut self, front_limit: f64) {
        let Self { bodies, above, below, .. } = self;
        above.clear();
        below.clear();
        if front_limit.is_finite() {
            above.push(front_limit, 0.0, f64::INFINITY);
        }
        // While nothing can come to rest, friction is a plain force and needs no knots.
        let sense = bodies.first().map_or(1.0, |body| body.free.signum());
        let rolling = bodies.iter().all(|body| sense * body.free * body.mass > body.grip);
        let mut cursor = Cursor::default();
        for body in bodies {
            cursor.impulse += body.mass * (cursor.speed - body.free);
            cursor.slope += body.mass;
            if rolling {
                cursor.impulse += sense * body.grip;
            } else if body.grip > 0.0 {
                let (sense, side) = if cursor.speed > 0.0 { (1.0, &mut *below) } else { (-1.0, &mut *above) };
                cursor.impulse += sense * body.grip;
                side.add_jump_at_rest(2.0 * body.grip);
            }
            if cursor.impulse < 0.0 {
                cursor.climb(above, below);
            } else {
                cursor.mirror();
                cursor.climb(below, above);
                cursor.mirror();
            }
            body.speed = cursor.speed;

            // Within the joint's travel, the next body feels nothing of those ahead: the function is flat.
            if body.may_close > 0.0 || body.may_part > 0.0 {
                above.push(cursor.speed, cursor.slope, 0.0);
                below.push(-cursor.speed, cursor.slope, 0.0);
                above.widen(body.may_close);
                below.widen(body.may_part);
                cursor.slope = 0.0;
            }
        }
    }

    /// Friction at rest can take any value within its grip, so many tensions may fit. This carries the range
    /// that fits back along the chain, and then picks the least.
    fn choose_tensions(&mut self, front_limit: f64) {
        let Self { bodies, tensions, .. } = self;
        let added = |body: &Body| {
            let spare = body.mass * (body.free - body.speed);
            match body.speed {
                0.0 => [spare - body.grip, spare + body.grip],
                speed => [spare - body.grip.copysign(speed); 2],
            }
        };
        let unbounded_if = |engaged: bool| if engaged { f64::INFINITY } else { 0.0 };
        let stopped = bodies.first().is_some_and(|body| body.speed >= front_limit - ROUNDING);
        let mut range = [-unbounded_if(stopped), 0.0];
        tensions.clear();
        for (index, body) in bodies.iter().enumerate() {
            tensions.push(range);
            let parting = body.speed - bodies.get(index + 1).map_or(0.0, |behind| behind.speed);
            let least = -unbounded_if(-parting >= body.may_close - 2.0 * ROUNDING);
            let most = unbounded_if(parting >= body.may_part - 2.0 * ROUNDING);
            let added = added(body);
            range = [0, 1].map(|side| (range[side] + added[side]).max(least).min(most));
        }
        let mut tension = 0.0_f64.max(range[0]).min(range[1]);
        for (body, ahead) in bodies.iter_mut().zip(tensions.iter()).rev() {
            body.tension = tension;
            let [least, most] = added(body);
            tension = 0.0_f64.max(tension - most).min(tension - least).max(ahead[0]).min(ahead[1]);
        }
        self.front_tension = tension;
    }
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
        (1e3..1e5, -4.0..4.0, grip, room(), room()).prop_map(|(mass, free, grip, may_part, may_close)| Body {
            mass,
            free,
            grip,
            may_part,
            may_close,
            ..Body::default()
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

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
