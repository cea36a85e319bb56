//! One step: forces, then contacts, then speeds, then positions.

use super::{
    COLLISION_SPEED, Event, EventKind, Obstacle, Simulation,
    outlook::{Ahead, Tip, car_at, is_front},
};
use crate::{
    STEP,
    train::{chain::Body, consist::Car},
};

/// Gaps under this many metres are closed; the rest is rounding.
const CLOSED: f64 = 1e-8;

/// Meetings slower than this, in m/s, are only vehicles settling against each other, and make no event.
const SETTLING: f64 = 0.02;

/// The difference in speed that uses up `room` metres in one step.
fn closing_limit(room: f64) -> f64 {
    if room > CLOSED { room * (1.0 / STEP) } else { 0.0 }
}

impl Simulation {
    /// Carries out the orders that are due and moves everything on by [`STEP`].
    pub fn step(&mut self) {
        self.obey_timetable();
        self.couple_where_touching();
        let awake = self.consists.iter_mut().filter(|consist| !consist.asleep);
        let fastest = awake.map(|consist| consist.apply_forces(&self.line.track)).reduce(f64::max);
        self.steps += 1;
        let Some(fastest) = fastest else { return };
        self.outlook.survey(&self.line, &self.consists, fastest * STEP);

        self.solved.clear();
        self.solved.resize(self.consists.len(), false);
        for index in 0..self.consists.len() {
            if !self.solved[index] && !self.consists[index].asleep {
                self.line_up(index);
                self.solve_line_up();
            }
        }
        self.report_meetings();
        let time = self.time();
        for consist in self.consists.iter_mut().filter(|consist| !consist.asleep) {
            let trailed = |piece| self.events.push(Event { time, kind: EventKind::Trailed(piece) });
            consist.follow(&mut self.line, trailed);
        }
    }

    /// Lists the consists that may touch this one within the step, each by the tip that leads.
    fn line_up(&mut self, index: usize) {
        let views = &self.outlook.views;
        let (mut head, mut widest) = (2 * index, 2 * index);
        while let Ahead::Tip(other) = views[head].ahead {
            head = other ^ 1;
            if views[head].gap > views[widest].gap {
                widest = head;
            }
            // Vehicles that fill a circle have no first, so the circle is opened at its widest gap.
            if head == 2 * index {
                head = widest;
                break;
            }
        }
        self.leaders.clear();
        let mut tip = head;
        loop {
            self.leaders.push(tip);
            self.solved[tip / 2] = true;
            match views[tip ^ 1].ahead {
                Ahead::Tip(next) if next != head => tip = next,
                _ => break,
            }
        }
    }

    fn solve_line_up(&mut self) {
        let Self { chain, consists, leaders, outlook, .. } = self;
        chain.bodies.clear();
        for &tip in leaders.iter() {
            let (cars, gap) = (&consists[tip / 2].cars, outlook.views[tip ^ 1].gap);
            if is_front(tip) {
                add_bodies(&mut chain.bodies, cars.iter(), 1.0, gap);
            } else {
                add_bodies(&mut chain.bodies, cars.iter().rev(), -1.0, gap);
            }
        }
        let (head, last) = (outlook.views[leaders[0]], chain.bodies.len() - 1);
        if let Ahead::Tip(_) = head.ahead {
            chain.bodies[last].may_close = f64::INFINITY;
            chain.solve(f64::INFINITY);
            if chain.bodies[0].speed - chain.bodies[last].speed > closing_limit(head.gap) {
                // The circle would close on itself, so for this step it turns as one.
                chain.bodies[..last].iter_mut().for_each(|body| (body.may_part, body.may_close) = (0.0, 0.0));
                chain.solve(f64::INFINITY);
            }
        } else {
            chain.solve(closing_limit(head.gap));
        }

        // Whatever it leans on may be gone in the next step, so a leaning line stays awake.
        let mut at_rest = chain.front_tension == 0.0 && chain.bodies[last].tension == 0.0;
        let (mut bodies, mut tension_ahead) = (chain.bodies.iter(), chain.front_tension);
        for &tip in leaders.iter() {
            let consist = &mut consists[tip / 2];
            at_rest &= consist.controls.is_settled();
            let sense = if is_front(tip) { 1.0 } else { -1.0 };
            let advance = |(car, body): (&mut Car, &Body)| {
                at_rest &= car.speed == 0.0 && body.speed == 0.0;
                car.speed = body.speed * sense;
                car.at += car.speed * STEP;
                car.rolled += car.speed * car.sense * STEP;
                car.coupler_force =
                    if car.sense == sense { body.tension } else { tension_ahead } * (1.0 / STEP);
                tension_ahead = body.tension;
            };
            if is_front(tip) {
                consist.cars.iter_mut().zip(&mut bodies).for_each(advance);
            } else {
                consist.cars.iter_mut().rev().zip(&mut bodies).for_each(advance);
            }
        }
        leaders.iter().for_each(|tip| consists[tip / 2].asleep = at_rest);
    }

    fn report_meetings(&mut self) {
        for tip in 0..self.outlook.views.len() {
            let view = self.outlook.views[tip];
            let end = |tip: Tip| {
                let (car, outwards) = car_at(&self.consists, tip);
                (self.vehicles[car.vehicle].id, car.speed * outwards * STEP)
            };
            let (obstacle, speed, approach, other) = match view.ahead {
                Ahead::Fixed(obstacle) => (obstacle, view.speed, 0.0, tip),
                Ahead::Tip(other) if other > tip => {
                    let (vehicle, moved) = end(other);
                    (Obstacle::Vehicle(vehicle), view.speed + self.outlook.views[other].speed, moved, other)
                }
                _ => continue,
            };
            let (vehicle, moved) = end(tip);
            let was_apart = view.gap > CLOSED || self.steps == 1;
            if was_apart && view.gap - moved - approach <= CLOSED && speed > SETTLING {
                self.record(EventKind::Met { vehicle, obstacle, speed });
                if speed > COLLISION_SPEED && matches!(obstacle, Obstacle::Vehicle(_)) {
                    self.consists[tip / 2].controls.couple = false;
                    self.consists[other / 2].controls.couple = false;
                }
            }
        }
    }
}

/// Adds a consist's cars, leader first, with `gap_behind` metres clear behind the last.
fn add_bodies<'a>(bodies: &mut Vec<Body>, cars: impl Iterator<Item = &'a Car>, sense: f64, gap_behind: f64) {
    let mut cars = cars.peekable();
    while let Some(car) = cars.next() {
        let (may_close, may_part) = match cars.peek() {
            Some(next) => {
                let gap = (car.at - next.at) * sense - (car.stock.length + next.stock.length) / 2.0;
                (closing_limit(gap), closing_limit(car.stock.slack + next.stock.slack - gap))
            }
            None => (closing_limit(gap_behind), f64::INFINITY),
        };
        let (mass, free) = (car.stock.inertia(), car.free * sense);
        bodies.push(Body { mass, free, grip: car.grip, may_part, may_close, ..Body::default() });
    }
}
