//! A vehicle on the rails, and the joint between two of them.

use std::sync::Arc;

use super::Stock;
use crate::STEP;

/// Gaps under this many metres are closed; the rest is rounding.
pub(crate) const CLOSED: f64 = 1e-8;

/// Newtons for each metre that a joint gives: two pairs of buffers of EN 15551's category A, face to face.
const STIFFNESS: f64 = 5.4e6;

/// A light vehicle gets a softer spring, of this many times its inertia, so that a step is always a small
/// part of the fastest ring of a train: under 0.43 radians, or 1.04 while friction holds it.
const MOST_STIFFNESS: f64 = 0.045 / (STEP * STEP);

/// Springs have friction, as ring springs do: they give back this share of the force that they took, and between
/// the two they are this many times as stiff. Damping alone would let a long train rebound like rubber.
const RECOIL: f64 = 0.25;
const STUCK: f64 = 6.0;

/// A vehicle in a consist. Distances and speeds are along the consist's path.
#[derive(Clone, Debug)]
pub(crate) struct Car {
    /// Its place in the simulation's list of vehicles.
    pub vehicle: usize,
    pub stock: Arc<Stock>,
    /// The mass that resists a change of speed.
    pub inertia: f64,
    /// The change of speed that a newton makes in one step.
    pub response: f64,
    stiffness: f64,
    damping: f64,

    /// 1 if it faces the consist's front, and -1 if it faces the rear.
    pub sense: f64,
    /// Where its middle is.
    pub at: f64,
    pub speed: f64,
    /// How much faster than that its driving wheels turn, while they slip.
    pub slip: f64,
    /// Metres that its wheels have turned, the way that it faces.
    pub rolled: f64,
    /// Newtons at its own rear, positive in tension.
    pub coupler_force: f64,
    /// Newtons of tension held in the springs between it and the next car.
    pub held: f64,

    /// The speed that traction and gravity alone would give it by the end of the step.
    pub free: f64,
    /// The impulse that brakes and resistance can take from it in the step.
    pub grip: f64,
}

/// What the gear between two vehicles does in one step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Joint {
    /// Newtons from its springs, positive in tension.
    pub spring: f64,
    /// The part of that which is not damping.
    pub held: f64,
    /// The speed of closing that would just drive its buffers home.
    pub may_close: f64,
    /// The speed of parting that would just draw its coupler to the limit.
    pub may_part: f64,
}

impl Joint {
    /// No joint at all.
    pub const FREE: Self = Self { spring: 0.0, held: 0.0, may_close: f64::INFINITY, may_part: f64::INFINITY };

    /// Between buffers that are `gap` metres apart and `parting` at that many m/s. With no `other`, the car
    /// meets something rigid. A coupled joint remembers what its springs `held` in the last step.
    #[inline]
    pub fn new(car: &Car, other: Option<&Car>, gap: f64, parting: f64, held: Option<f64>) -> Self {
        let both =
            |figure: fn(&Stock) -> f64| figure(&car.stock) + other.map_or(0.0, |other| figure(&other.stock));
        let (buffers, draw) = (both(|stock| stock.buffer_stroke), both(|stock| stock.draw_stroke));
        let slack = if held.is_some() { both(|stock| stock.slack) } else { f64::INFINITY };
        // Buffers only push and a coupler only pulls, so both are worked out as a force that is not negative.
        let springs = |sense: f64, stretch: f64| {
            let softer = other.filter(|other| other.inertia < car.inertia).unwrap_or(car);
            let (loaded, rate) = (softer.stiffness * stretch, sense * parting);
            let stuck = held.map_or(loaded, |held| sense * held + softer.stiffness * (STUCK * STEP) * rate);
            let held = if stuck > loaded { loaded } else { stuck.max(RECOIL * loaded) };
            (sense * (held + softer.damping * rate).max(0.0), sense * held)
        };
        let (spring, held) = if gap > slack && draw > 0.0 {
            springs(1.0, gap - slack)
        } else if gap < 0.0 && buffers > 0.0 {
            springs(-1.0, -gap)
        } else {
            (0.0, 0.0)
        };
        let speed_to_use = |room: f64| if room > CLOSED { room * (1.0 / STEP) } else { 0.0 };
        Self {
            spring,
            held,
            may_close: speed_to_use(gap + buffers),
            may_part: speed_to_use(slack + draw - gap),
        }
    }
}

impl Car {
    /// A vehicle at rest, facing the consist's front.
    pub fn new(vehicle: usize, stock: &Arc<Stock>, at: f64) -> Self {
        let inertia = stock.mass * (1.0 + stock.rotating_mass);
        let stiffness = STIFFNESS.min(MOST_STIFFNESS * inertia);
        Self {
            vehicle,
            stock: stock.clone(),
            inertia,
            response: STEP / inertia,
            stiffness,
            // Half of critical for two such vehicles, which then part at about a third of the speed that they met.
            damping: (stiffness * inertia / 2.0).sqrt(),
            sense: 1.0,
            at,
            speed: 0.0,
            slip: 0.0,
            rolled: 0.0,
            coupler_force: 0.0,
            held: 0.0,
            free: 0.0,
            grip: 0.0,
        }
    }

    pub fn front(&self) -> f64 {
        self.at + self.stock.length / 2.0
    }

    pub fn rear(&self) -> f64 {
        self.at - self.stock.length / 2.0
    }

    /// Its riding points: the one nearer to the consist's front, and then the other.
    pub fn wheels(&self) -> [f64; 2] {
        [self.at + self.stock.wheelbase / 2.0, self.at - self.stock.wheelbase / 2.0]
    }
}
