//! Everything that touches other than buffer to buffer: side-swipes, obstacles and derailed vehicles.
//!
//! A consist takes such a blow as one rigid body on its rails. When the blow is more than the rails can guide,
//! the vehicle that took it is derailed, and the step's contacts are found again.

use glam::{DVec2, DVec3};

use super::{
    Place, Simulation,
    blows::{NUDGE, Upset},
    impulses::{Gap, Mover, make_room},
    outlook::{Ahead, car_at, outwards},
    touching::Contact,
};
use crate::{
    STEP, Wreck,
    space::EASING,
    train::{
        car::{Car, Joint},
        chain::ROUNDING,
    },
};

/// The most passes over the gaps in one step: fewer when there are many gaps, down to a tenth.
const PASSES: usize = 400;
const MOST_VISITS: usize = 60_000;

/// A wreck that lies still is not set moving at less than this many m/s, so that a jam does not creep.
const BREAKAWAY: f64 = 0.001;

/// What a [`Mover`] stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Body {
    Fixed,
    Consist(usize),
    Wreck(usize),
}

/// A gap, with the speeds of the cars at it, and the contact that it stands for unless it is between buffers.
type Listed = (Gap, [f64; 2], Option<usize>);

/// The working space of a step's contacts.
#[derive(Clone, Debug, Default)]
pub(super) struct Contacts {
    contacts: Vec<Contact>,
    gaps: Vec<Listed>,
    movers: Vec<Mover>,
    /// By mover: what it is, and whether it has been in a blow. Until then a consist's cars keep their own speeds.
    bodies: Vec<(Body, bool)>,
    /// By consist and then by wreck: its mover, or 0.
    numbers: Vec<usize>,
}

impl Contacts {
    pub fn reserve(&mut self, vehicles: usize) {
        let most = 64 + vehicles.min(1000) * 4;
        self.contacts.reserve(2 * most);
        self.gaps.reserve(2 * most);
        self.movers.reserve(most);
        self.bodies.reserve(most);
        self.numbers.reserve(vehicles);
    }
}

impl Simulation {
    /// Changes speeds, and derails vehicles, so that nothing enters anything else in this step. No vehicle moves
    /// faster than `fastest` so far.
    pub(super) fn resolve_contacts(&mut self, fastest: f64) {
        let easing = if self.wrecks.is_empty() { 0.0 } else { 2.0 * EASING };
        let travel = self.atlas.swing * fastest * STEP + easing;
        self.list_neighbours(travel);
        if !self.neighbours.pairs.is_empty() {
            let mut work = std::mem::take(&mut self.contacts);
            self.find_contacts(&mut work.contacts, travel, false);
            let closes = |contact: &Contact| {
                let closing = (contact.velocities[0] - contact.velocities[1]).dot(contact.touch.normal);
                closing > contact.touch.gap.max(0.0) / STEP + ROUNDING
            };
            if work.contacts.iter().any(closes) {
                while !self.exchange_impulses(&mut work, travel) {}
                self.leave_room(&mut work, self.atlas.swing * fastest);
            }
            self.ease_apart(&work.contacts);
            self.contacts = work;
        }
        self.neighbours.travelled += travel;
    }

    /// The number of the mover for a body, which is listed if it is new.
    fn mover(&self, work: &mut Contacts, body: Body) -> usize {
        let (key, mover) = match body {
            Body::Fixed => return 0,
            Body::Consist(index) => (index, Mover::default()),
            Body::Wreck(index) => {
                let (wreck, stock) = (&self.wrecks[index], &self.vehicles[self.wrecks[index].vehicle].stock);
                let lightness = DVec3::new(1.0, 1.0, 1.0 / Wreck::gyration(stock)) / stock.mass;
                let velocity = wreck.state.velocity.extend(wreck.state.spin);
                (self.consists.len() + index, Mover { velocity, lightness, hold: wreck.hold, share: 1.0 })
            }
        };
        if work.numbers[key] == 0 {
            work.numbers[key] = work.movers.len();
            work.movers.push(Mover { share: 1.0, ..mover });
            work.bodies.push((body, false));
        }
        work.numbers[key]
    }

    fn list_gaps(&mut self, work: &mut Contacts, travel: f64) {
        self.refresh();
        self.list_neighbours(travel);
        self.find_contacts(&mut work.contacts, travel, true);
        work.gaps.clear();
        work.movers.clear();
        work.movers.push(Mover::default());
        work.bodies.clear();
        work.bodies.push((Body::Fixed, false));
        work.numbers.clear();
        work.numbers.resize(self.consists.len() + self.wrecks.len(), 0);
        for index in 0..work.contacts.len() {
            let Contact { parties, rows, touch, .. } = work.contacts[index];
            let movers = parties.map(|party| match self.place_of(party) {
                Place::Rails { consist, .. } => self.mover(work, Body::Consist(consist)),
                Place::Derailed(wreck) => self.mover(work, Body::Wreck(wreck)),
                Place::Nowhere => 0,
            });
            let speeds = parties.map(|party| self.rail_speed(party).unwrap_or(0.0));
            work.gaps.push((Gap::new(movers, rows, touch.gap), speeds, Some(index)));
        }
        // A consist that is struck may be driven into the next on its line, and that into the next.
        let mut own = 0;
        while let Some(&(body, _)) = work.bodies.get(own) {
            let tips = if let Body::Consist(consist) = body { 2 * consist..2 * consist + 2 } else { 0..0 };
            for (tip, (ahead, metres)) in
                tips.filter_map(|tip| Some((tip, self.outlook.view(&self.line, tip)?)))
            {
                let other = if let Ahead::Tip(other) = ahead { Some(other) } else { None };
                let cars = (car_at(&self.consists, tip), other.map(|other| car_at(&self.consists, other)));
                let gap = Gap {
                    movers: [
                        own,
                        self.mover(work, other.map_or(Body::Fixed, |other| Body::Consist(other / 2))),
                    ],
                    rows: [outwards(tip), other.map_or(0.0, outwards)].map(|sense| DVec3::X * sense),
                    may_close: Joint::new(cars.0, cars.1, metres, 0.0, None).may_close,
                };
                work.gaps.push((gap, [cars.0.speed, cars.1.map_or(0.0, |car| car.speed)], None));
            }
            own += 1;
        }
    }

    /// Says whether it finished. If not, it has woken a consist, or something has given way, and it must begin again.
    fn exchange_impulses(&mut self, work: &mut Contacts, travel: f64) -> bool {
        self.list_gaps(work, travel);
        for pass in 0..(MOST_VISITS / work.gaps.len().max(1)).clamp(PASSES / 10, PASSES) {
            let mut settled = true;
            for index in 0..work.gaps.len() {
                let (gap, speeds, contact) =
                    work.gaps[if pass % 2 == 0 { index } else { work.gaps.len() - 1 - index }];
                if work.closing(&gap, speeds) <= gap.may_close + ROUNDING {
                    continue;
                }
                settled = false;
                if !gap.movers.iter().all(|&mover| self.involve(work, mover)) {
                    return false;
                }
                let closing = gap.closing(&work.movers);
                if closing > gap.may_close {
                    let (contact, mass) =
                        (contact.map(|contact| work.contacts[contact]), gap.mass(&work.movers));
                    if let Some(upset) = contact.and_then(|contact| self.judge(&contact, closing, mass)) {
                        if let Upset::Crash { impulse, .. } = upset {
                            gap.push(&mut work.movers, impulse);
                        }
                        self.take_velocities(work);
                        self.give_way(upset);
                        return false;
                    }
                    let sliding = contact.map_or([DVec3::ZERO; 2], |contact| contact.sliding);
                    gap.stop(&mut work.movers, closing - gap.may_close, sliding);
                }
            }
            if settled {
                break;
            }
        }
        true
    }

    /// Brings a mover into a blow, unless it had to be woken first.
    fn involve(&mut self, work: &mut Contacts, mover: usize) -> bool {
        if let (Body::Consist(index), false) = work.bodies[mover] {
            let consist = &self.consists[index];
            if consist.asleep {
                self.wake(index);
                return false;
            }
            let (inertia, speed) = consist.as_one();
            let add = |(push, grip), car: &Car| (push + car.inertia * car.free, grip + car.grip);
            let (push, grip): (f64, f64) = consist.cars.iter().fold((0.0, 0.0), add);
            let hold = if speed == 0.0 { (grip - push.abs()).max(0.0) } else { 0.0 };
            work.movers[mover] =
                Mover { velocity: DVec3::X * speed, lightness: DVec3::X / inertia, hold, share: 1.0 };
        }
        work.bodies[mover].1 = true;
        true
    }

    /// Hands the velocities of the movers that were in a blow back to their vehicles.
    fn take_velocities(&mut self, work: &Contacts) {
        for (mover, &(body, _)) in work.movers.iter().zip(&work.bodies).filter(|(_, (_, involved))| *involved)
        {
            let velocity = if mover.velocity.length() < ROUNDING { DVec3::ZERO } else { mover.velocity };
            match body {
                Body::Fixed => {}
                Body::Consist(index) => self.consists[index].set_speed(velocity.x),
                Body::Wreck(index) => {
                    let wreck = &mut self.wrecks[index];
                    (wreck.state.velocity, wreck.state.spin, wreck.hold) =
                        (velocity.truncate(), velocity.z, mover.hold);
                    if velocity != DVec3::ZERO {
                        wreck.state.disturb();
                    }
                }
            }
        }
    }

    /// Holds back whatever would still enter something, or go farther than was looked at `most` m/s.
    fn leave_room(&mut self, work: &mut Contacts, most: f64) {
        for (mover, &(body, _)) in work.movers.iter_mut().zip(&work.bodies) {
            let lay_still =
                matches!(body, Body::Wreck(index) if self.wrecks[index].state.velocity == DVec2::ZERO);
            if lay_still && mover.velocity.length() < BREAKAWAY {
                mover.velocity = DVec3::ZERO;
            }
        }
        self.take_velocities(work);
        for (mover, &(body, involved)) in work.movers.iter_mut().zip(&work.bodies) {
            let speed = match body {
                Body::Consist(_) if !involved => {
                    // Its cars' own speeds go into the rows instead.
                    mover.velocity.x = 1.0;
                    continue;
                }
                Body::Wreck(index) => {
                    let (wreck, track) = (&mut self.wrecks[index], &self.line.track);
                    let stock = &self.vehicles[wreck.vehicle].stock;
                    if involved && wreck.state.is_blocked(stock, |at| self.atlas.floor(track, at)) {
                        (wreck.state.velocity, wreck.state.spin, mover.velocity) = Default::default();
                    }
                    wreck.state.top_speed(stock)
                }
                _ => mover.velocity.truncate().length(),
            };
            mover.share = (most / speed).min(1.0);
        }
        let bodies = &work.bodies;
        let gaps = work.gaps.iter().map(|&(gap, speeds, _)| {
            let own = |side: usize| matches!(bodies[gap.movers[side]], (Body::Consist(_), false));
            Gap {
                rows: [0, 1].map(|side| gap.rows[side] * if own(side) { speeds[side] } else { 1.0 }),
                ..gap
            }
        });
        make_room(gaps, &mut work.movers);
        for (mover, &(body, _)) in work.movers.iter().zip(bodies) {
            match body {
                Body::Fixed => {}
                Body::Wreck(index) => self.wrecks[index].share = mover.share,
                Body::Consist(index) => {
                    let consist = &mut self.consists[index];
                    consist.share = mover.share;
                    // Pushing at something that is jammed, it would otherwise keep a speed and never move.
                    if mover.share < 0.01 && consist.as_one().1.abs() < NUDGE {
                        consist.set_speed(0.0);
                    }
                }
            }
        }
    }
}

impl Contacts {
    /// How fast a gap closes, given the `speeds` of the cars at it.
    fn closing(&self, gap: &Gap, speeds: [f64; 2]) -> f64 {
        let rate = |side: usize| match self.bodies[gap.movers[side]] {
            (Body::Consist(_), false) => gap.rows[side].x * speeds[side],
            _ => gap.rows[side].dot(self.movers[gap.movers[side]].velocity),
        };
        rate(0) + rate(1)
    }
}
