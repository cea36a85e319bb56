//! The speeds of a chain, by dynamic programming, in one pass each way.
//!
//! Going back from the front, it keeps the impulse needed to give the current vehicle any speed, with everything
//! ahead of it responding: a rising, piecewise linear function. Its root is the speed that the vehicle would
//! take with nothing behind it. Coming forward again, each vehicle takes the speed nearest to that root which
//! the one behind allows.

use super::chain::{Body, NO_IMPULSE, ROUNDING};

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

/// The working space, kept between steps so that none of it is allocated again.
#[derive(Clone, Debug, Default)]
pub(super) struct Exact {
    above: Side,
    below: Side,
    tensions: Vec<[f64; 2]>,
}

impl Exact {
    /// Makes room for a chain of `count` bodies.
    pub fn reserve(&mut self, count: usize) {
        self.tensions.reserve(count + 1);
        self.above.knots.reserve(4 * count + 1);
        self.below.knots.reserve(4 * count + 1);
    }

    /// Finds every speed and tension, and returns the impulse at the front of the first body.
    pub fn solve(&mut self, bodies: &mut [Body], front_limit: f64) -> f64 {
        self.find_roots(bodies, front_limit);
        let (mut behind, mut stands) = (0.0, false);
        for body in bodies.iter_mut().rev() {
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
            return self.choose_tensions(bodies, front_limit);
        }
        // What the front of a moving chain has not kept of its momentum, it has passed on.
        let mut tension = 0.0;
        for body in bodies {
            tension += body.mass * (body.free - body.speed) - body.grip.copysign(body.speed);
            body.tension = if tension.abs() > NO_IMPULSE { tension } else { 0.0 };
        }
        0.0
    }

    fn find_roots(&mut self, bodies: &mut [Body], front_limit: f64) {
        let Self { above, below, .. } = self;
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
    fn choose_tensions(&mut self, bodies: &mut [Body], front_limit: f64) -> f64 {
        let tensions = &mut self.tensions;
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
        tension
    }
}
