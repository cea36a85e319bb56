//! Everything that touches other than buffer to buffer: side-swipes, obstacles and derailed vehicles.
//!
//! A consist takes such a blow as one rigid body on its rails. When the blow is more than the rails can guide,
//! the vehicle that took it is derailed, and the step's contacts are found again.

use glam::{DVec2, DVec3};

use super::{
    COLLISION_SPEED, CRASH_SPEED, Cause, EventKind, Obstacle, Place, Simulation,
    derail::crush,
    impulses::{Gap, Mover, ROUNDING, make_room},
    neighbours::Party,
    outlook::{Ahead, car_at, outwards},
};
use crate::{
    STEP, Wreck,
    space::Touch,
    train::car::{Car, Joint},
};

/// The corner of a vehicle may move this many times faster than its wheels, on a curve or after a blow.
const SWING: f64 = 1.5;

/// The most passes over the gaps in one step.
const PASSES: usize = 40;

/// A sideways blow derails a vehicle if it would give it this many m/s, and either party moves faster than that.
const JOLT: f64 = 1.0;

/// A blow is end on if the sine of its angle to a vehicle's length is under this.
const END_ON: f64 = 0.35;

/// Touches slower than this, in m/s, are only one thing pushing another, and make no event.
const NUDGE: f64 = 0.25;

/// Things touch when they are this many metres apart, so that rounding does not leave them inside each other.
const SKIN: f64 = 1e-4;

/// Wrecks that overlap by more than this many metres are eased apart, by at most the second in each step.
const OVERLAP: f64 = 0.003;
const EASING: f64 = 0.03;

/// What a [`Mover`] stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Body {
    Fixed,
    Consist(usize),
    Wreck(usize),
}

/// A touch between two parties.
#[derive(Clone, Copy, Debug)]
struct Contact {
    parties: [Party; 2],
    touch: Touch,
    /// For each party: its row of the [`Gap`] and the same along the surface, the velocity of that surface, and
    /// the share of the blow that would push it to its own left.
    rows: [DVec3; 2],
    sliding: [DVec3; 2],
    velocities: [DVec2; 2],
    leftwards: [f64; 2],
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
        let travel = SWING * fastest * STEP + easing;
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
                self.leave_room(&mut work, SWING * fastest);
            }
            self.ease_apart(&work.contacts);
            self.contacts = work;
        }
        self.neighbours.add_travel(travel);
    }

    /// Lists the touches that could close if each party moved by `travel`: of all pairs, or of those in which
    /// something is moving.
    fn find_contacts(&mut self, contacts: &mut Vec<Contact>, travel: f64, all: bool) {
        contacts.clear();
        for index in 0..self.neighbours.pairs.len() {
            let (pair, travelled) = (self.neighbours.pairs[index], self.neighbours.travelled);
            let parties = pair.parties;
            if pair.due > travelled + travel || !(all || parties.iter().any(|&party| self.stirs(party))) {
                continue;
            }
            let shapes = parties.map(|party| self.outline(party));
            let clearance = shapes[0].0.clearance(&shapes[1].0);
            self.neighbours.pairs[index].due = travelled + clearance / 2.0;
            if clearance > 2.0 * travel
                || shapes[0].0.headroom(&shapes[1].0) >= 0.0
                || self.are_buffer_to_buffer(parties)
            {
                continue;
            }
            let is_one_train = matches!(parties, [Party::Vehicle(a), Party::Vehicle(b)] if self.vehicles[a].id.train == self.vehicles[b].id.train);
            let motions =
                [0, 1].map(|side| shapes[side].1.times(self.rail_speed(parties[side]).unwrap_or(1.0)));
            shapes[0].0.touches(&shapes[1].0, motions, 2.0 * travel, |touch| {
                let touch = Touch { gap: touch.gap - SKIN, ..touch };
                let arms = shapes.map(|(outline, _)| touch.point - outline.centre);
                let towards = [touch.normal, -touch.normal];
                let row = |side: usize, along: DVec2| match self.rail_speed(parties[side]) {
                    Some(_) => DVec3::X * shapes[side].1.at(arms[side]).dot(along),
                    None => along.extend(arms[side].perp_dot(along)),
                };
                let leftwards = [0, 1].map(|side| -shapes[side].0.ahead.perp_dot(towards[side]));
                // Within a train, buffers slide over each other, which lets it fold up. All else catches.
                let slides = is_one_train && leftwards.iter().all(|share| share.abs() < END_ON);
                let catch = f64::from(!slides);
                contacts.push(Contact {
                    parties,
                    touch,
                    rows: [0, 1].map(|side| row(side, towards[side])),
                    sliding: [0, 1].map(|side| row(side, towards[side].perp() * catch)),
                    velocities: [0, 1].map(|side| motions[side].at(arms[side])),
                    leftwards,
                });
            });
        }
    }

    pub(super) fn place_of(&self, party: Party) -> Place {
        if let Party::Vehicle(vehicle) = party { self.vehicles[vehicle].place } else { Place::Nowhere }
    }

    fn rail_speed(&self, party: Party) -> Option<f64> {
        let Place::Rails { consist, slot } = self.place_of(party) else { return None };
        Some(self.consists[consist].cars[slot].speed)
    }

    fn stirs(&self, party: Party) -> bool {
        match self.place_of(party) {
            Place::Derailed(wreck) => self.wrecks[wreck].state.settling > 0,
            _ => self.rail_speed(party).is_some_and(|speed| speed != 0.0),
        }
    }

    pub(super) fn are_buffer_to_buffer(&self, parties: [Party; 2]) -> bool {
        let Place::Rails { consist, .. } = self.place_of(parties[0]) else { return false };
        let is_at = |tip, side: usize| Party::Vehicle(car_at(&self.consists, tip).vehicle) == parties[side];
        let faces = |tip| matches!(self.outlook.view(&self.line, tip), Some((Ahead::Tip(other), _)) if is_at(other, 1));
        [2 * consist, 2 * consist + 1].into_iter().any(|tip| is_at(tip, 0) && faces(tip))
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
                    may_close: Joint::new(cars.0, cars.1, metres, 0.0, false).may_close,
                };
                work.gaps.push((gap, [cars.0.speed, cars.1.map_or(0.0, |car| car.speed)], None));
            }
            own += 1;
        }
    }

    /// Says whether it finished. If not, it has woken a consist or derailed a vehicle and must begin again.
    fn exchange_impulses(&mut self, work: &mut Contacts, travel: f64) -> bool {
        self.list_gaps(work, travel);
        for pass in 0..PASSES {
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
                    if contact.is_some_and(|contact| self.strike(work, &gap, contact, closing)) {
                        return false;
                    }
                    let sliding = contact.map_or([DVec3::ZERO; 2], |contact| work.contacts[contact].sliding);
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

    /// Reports a blow on a vehicle that is on the rails, and says whether that derailed it.
    fn strike(&mut self, work: &mut Contacts, gap: &Gap, contact: usize, closing: f64) -> bool {
        let Contact { parties, touch, velocities, leftwards, .. } = work.contacts[contact];
        let on_rails = |side: usize| match parties[side] {
            Party::Vehicle(vehicle) if self.rail_speed(parties[side]).is_some() => Some((side, vehicle)),
            _ => None,
        };
        let (railed, mass) = ([0, 1].map(on_rails), gap.mass(&work.movers));
        let jolt = |&(side, vehicle): &(usize, usize)| {
            closing * mass * leftwards[side].abs() / self.vehicles[vehicle].stock.mass
        };
        let Some(worst) = railed.into_iter().flatten().max_by(|a, b| jolt(a).total_cmp(&jolt(b))) else {
            return false;
        };
        let crashes =
            closing > if matches!(parties[1], Party::Solid(_)) { COLLISION_SPEED } else { CRASH_SPEED };
        let jolted = jolt(&worst) > JOLT && velocities.iter().any(|velocity| velocity.length() > JOLT);
        if crashes || jolted || (touch.gap > SKIN / 100.0 && closing > NUDGE) {
            let first = usize::from(velocities[1].length() > velocities[0].length());
            self.report_blow(
                [parties[first], parties[1 - first]],
                velocities[0].distance(velocities[1]).max(closing),
            );
        }
        if crashes {
            let (impulse, energy) = crush(mass, closing, railed.iter().flatten().count());
            gap.push(&mut work.movers, impulse);
            self.take_velocities(work);
            for (side, vehicle) in railed.into_iter().flatten() {
                self.derail_crushed(vehicle, parties[1 - side], closing, energy);
            }
        } else if jolted {
            self.take_velocities(work);
            self.derail(worst.1, Cause::Collision, leftwards[worst.0].signum());
        }
        crashes || jolted
    }

    fn report_blow(&mut self, parties: [Party; 2], speed: f64) {
        let [Obstacle::Vehicle(vehicle), obstacle] = parties.map(|party| self.obstacle(party)) else {
            return;
        };
        let pair = [[Obstacle::Vehicle(vehicle), obstacle], [obstacle, Obstacle::Vehicle(vehicle)]];
        let mut this_step = self.events.iter().rev().take_while(|event| event.time == self.time());
        let is_known = this_step.any(|event| {
            matches!(event.kind, EventKind::Struck { vehicle, obstacle, .. } if pair.contains(&[Obstacle::Vehicle(vehicle), obstacle]))
        });
        if !is_known {
            self.record(EventKind::Struck { vehicle, obstacle, speed });
        }
    }

    pub(super) fn obstacle(&self, party: Party) -> Obstacle {
        match party {
            Party::Vehicle(vehicle) => Obstacle::Vehicle(self.vehicles[vehicle].id),
            Party::Solid(solid) => Obstacle::Solid(solid),
        }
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

    /// Moves wrecks that overlap something a little way out of it, without giving them any speed.
    fn ease_apart(&mut self, contacts: &[Contact]) {
        for pair in contacts.chunk_by(|a, b| a.parties == b.parties) {
            let deepest = pair.iter().min_by(|a, b| a.touch.gap.total_cmp(&b.touch.gap));
            let Some(Contact { parties, touch, .. }) = deepest.filter(|contact| contact.touch.gap < -OVERLAP)
            else {
                continue;
            };
            let wrecks = parties.map(|party| {
                if let Place::Derailed(wreck) = self.place_of(party) { Some(wreck) } else { None }
            });
            let settling =
                wrecks.iter().flatten().map(|&wreck| self.wrecks[wreck].state.settling).max().unwrap_or(0);
            let stirred = settling > 0 || parties.iter().any(|&party| self.stirs(party));
            for (wreck, away) in wrecks.into_iter().zip([-touch.normal, touch.normal]).filter(|_| stirred) {
                let Some(wreck) = wreck.map(|wreck| &mut self.wrecks[wreck].state) else { continue };
                wreck.centre += away * (-0.4 * touch.gap).min(EASING);
                wreck.settling = settling.max(1);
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
