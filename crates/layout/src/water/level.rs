//! A level as a function of time.
//!
//! Nothing is stepped: a tide is a cosine, and a lock's orders are laid out beforehand as straight legs. So a
//! level is the same at any frame rate, and a saved run needs to hold only its time.

use std::ops::Range;

use crate::{Lock, LockOrder, Motion, Tide, Water};

/// The seconds for which a lock's sides stay wet.
const LOCK_DRYING: f64 = 240.0;
/// The same for a foreshore, unless that is more than a sixth of the tide's period.
const SHORE_DRYING: f64 = 3_600.0;

/// The height of one body of water at every time.
#[derive(Clone, Debug)]
pub struct Level {
    id: String,
    base: f64,
    range: [f64; 2],
    motion: Option<Motion>,
    /// A lock's, in order of time. The first is its rest before any order.
    legs: Vec<Leg>,
}

/// What a lock does from one order until the next. Positions are 0 for closed and 1 for open.
#[derive(Clone, Copy, Debug)]
struct Leg {
    start: f64,
    /// The position and the speed that the order gave, if it gave them.
    order: (Option<f64>, Option<f64>),
    from: f64,
    to: f64,
    /// The change of position in a second.
    rate: f64,
}

impl Leg {
    fn position(&self, time: f64) -> f64 {
        let most = self.rate * (time - self.start).max(0.0);
        if time >= self.end() { self.to } else { self.from + most.copysign(self.to - self.from) }
    }

    fn end(&self) -> f64 {
        self.start + (self.to - self.from).abs() / self.rate
    }
}

/// A lock's coming to one end of its travel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrival<'a> {
    /// Seconds on the simulation's clock.
    pub time: f64,
    /// The id of the water.
    pub water: &'a str,
    /// Whether that is the open end.
    pub is_open: bool,
}

impl Arrival<'_> {
    /// The name that scripts see.
    pub fn kind(&self) -> &'static str {
        if self.is_open { "fully-open" } else { "fully-closed" }
    }
}

impl std::fmt::Display for Arrival<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} is fully {}", self.water, if self.is_open { "open" } else { "closed" })
    }
}

impl Level {
    pub(super) fn new<'a>(water: &Water, orders: impl Iterator<Item = (f64, &'a LockOrder)>) -> Self {
        let mut level = Self {
            id: water.id.clone(),
            base: water.level,
            range: water.range(),
            motion: water.motion,
            legs: Vec::new(),
        };
        if let Some(Motion::Lock(Lock { travel, speed, position })) = water.motion {
            let rate = speed / travel.abs();
            level.legs.push(Leg { start: 0.0, order: (None, None), from: position, to: position, rate });
            level.give(orders.map(|(time, order)| (time, (order.position, order.speed))));
        }
        level
    }

    /// The id of the water.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// How it moves, if it does.
    pub fn motion(&self) -> Option<Motion> {
        self.motion
    }

    /// The lowest and the highest that it can stand.
    pub fn range(&self) -> [f64; 2] {
        self.range
    }

    /// The height in metres.
    pub fn at(&self, time: f64) -> f64 {
        self.base
            + match self.motion {
                None => 0.0,
                // Adding and taking 4 rounds off the cosine's last bits, so that half tide is exactly the mean.
                Some(Motion::Tide(tide)) => {
                    tide.range / 2.0 * (tide.phase_at(time).to_radians().cos() + 4.0 - 4.0)
                }
                Some(Motion::Lock(lock)) => lock.travel * self.legs[self.leg(time)].position(time),
            }
    }

    /// The height up to which its banks are wet: the highest that it has stood of late.
    pub fn wet_to(&self, time: f64) -> f64 {
        let now = self.at(time);
        match self.motion {
            None => now,
            Some(Motion::Tide(tide)) => {
                let since_high_water = tide.phase_at(time) / 360.0 * tide.period;
                now.max(self.at(time - since_high_water.min(SHORE_DRYING).min(tide.period / 6.0)))
            }
            Some(Motion::Lock(_)) => {
                let since = time - LOCK_DRYING;
                let turns =
                    self.legs[self.leg(since)..=self.leg(time)].iter().map(|leg| leg.start.max(since));
                turns.map(|turn| self.at(turn)).fold(now, f64::max)
            }
        }
    }

    /// Where a lock is and where it is making for, from 0 for closed to 1 for open.
    pub fn travel(&self, time: f64) -> Option<(f64, f64)> {
        self.legs.get(self.leg(time)).map(|leg| (leg.position(time), leg.to))
    }

    /// Sends a lock to a position, from `time` on. Its later orders still stand.
    pub fn send(&mut self, time: f64, position: f64) {
        self.give([(time, (Some(position), None))]);
    }

    /// Shifts a tide so that it is `phase` degrees after high water at `time`.
    pub fn set_phase(&mut self, time: f64, phase: f64) {
        if let Some(Motion::Tide(tide)) = &mut self.motion {
            tide.phase += phase - tide.phase_at(time);
        }
    }

    /// The times that a lock becomes fully open or closed, after the start of `span` and up to its end.
    pub fn arrivals(&self, span: Range<f64>) -> impl Iterator<Item = Arrival<'_>> {
        (self.leg(span.start)..self.legs.len().min(self.leg(span.end) + 1)).filter_map(move |index| {
            let (leg, next) = (self.legs[index], self.legs.get(index + 1));
            let time = leg.end();
            let arrives = leg.from != leg.to && next.is_none_or(|next| time <= next.start);
            (arrives && (leg.to == 0.0 || leg.to == 1.0) && time > span.start && time <= span.end)
                .then_some(Arrival { time, water: &self.id, is_open: leg.to == 1.0 })
        })
    }

    fn leg(&self, time: f64) -> usize {
        self.legs.partition_point(|leg| leg.start <= time).saturating_sub(1)
    }

    /// Adds timed orders to a lock, and lays out its legs again.
    fn give(&mut self, orders: impl IntoIterator<Item = (f64, (Option<f64>, Option<f64>))>) {
        let Some(Motion::Lock(lock)) = self.motion else { return };
        let rest = self.legs[0];
        self.legs.extend(orders.into_iter().map(|(start, order)| Leg {
            start: start.max(0.0),
            order,
            ..rest
        }));
        self.legs.sort_by(|a, b| a.start.total_cmp(&b.start));
        for index in 1..self.legs.len() {
            let (last, leg) = (self.legs[index - 1], &mut self.legs[index]);
            let (position, speed) = leg.order;
            leg.from = last.position(leg.start);
            leg.to = position.unwrap_or(last.to);
            leg.rate = speed.map_or(last.rate, |speed| speed / lock.travel.abs());
        }
    }
}

impl Tide {
    /// Degrees after high water, from 0 to 360.
    pub fn phase_at(&self, time: f64) -> f64 {
        (self.phase + 360.0 * (time / self.period).fract()).rem_euclid(360.0)
    }
}
