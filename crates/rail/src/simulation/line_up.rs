//! The speeds of consists that are on one line and close enough to meet, found as one chain.

use super::{
    COLLISION_SPEED, EventKind, Obstacle, Simulation,
    outlook::{Ahead, Tip, View, car_at, is_front, outwards},
};
use crate::{
    PieceId, STEP,
    train::{
        car::{CLOSED, Car, Joint},
        chain::{Body, after_friction},
        consist::Consist,
    },
};

/// Meetings slower than this, in m/s, are only vehicles settling against each other, and make no event.
const SETTLING: f64 = 0.02;

/// The most energy that a buffer stop takes as it gives way, in joules.
const STOP_ENERGY: f64 = 500e3;

/// A consist in a line-up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    /// Its end that is nearer to the head of the line-up.
    leader: Tip,
    /// What its other end has ahead of it.
    behind: View,
}

impl Simulation {
    /// Finds this step's speeds for a consist and all that may touch it. Returns the highest of them.
    pub(super) fn solve_line_up(&mut self, consist: usize) -> f64 {
        if let Consist { is_remote: true, cars, controls, drowsy, .. } = &mut self.consists[consist]
            && let [alone] = &mut cars[..]
            && self.turning.is_empty()
        {
            let speed = after_friction(alone.inertia, alone.inertia * alone.free, alone.grip);
            *drowsy &= speed == 0.0 && alone.speed == 0.0 && controls.is_settled();
            (alone.speed, alone.coupler_force) = (speed, 0.0);
            return speed.abs();
        }
        let mut ahead = self.line_up(consist);
        let (head, tail) = (self.members[0].leader, self.members.len() - 1);
        let is_stop = |view: View| matches!(view, Some((Ahead::BufferStop(_), _)));
        let mut kept = 1.0;
        if is_stop(ahead) || is_stop(self.members[tail].behind) {
            // Whether a stop holds depends on how fast the line-up would run through it.
            let behind = self.members[tail].behind.take();
            self.solve_chain(None);
            let (first, last) =
                (self.chain.bodies[0].speed, self.chain.bodies[self.chain.bodies.len() - 1].speed);
            ahead = self.try_stop(head, ahead, first, &mut kept);
            self.members[tail].behind =
                self.try_stop(self.members[tail].leader ^ 1, behind, -last, &mut kept);
        }
        let front = self.solve_chain(ahead);
        if kept < 1.0 {
            self.chain.bodies.iter_mut().for_each(|body| body.speed *= kept);
        }
        self.report_meetings(ahead);
        self.take_speeds(front.spring + self.chain.front_tension * (1.0 / STEP))
    }

    /// Lists the consists in order, and returns what the first has ahead of it.
    fn line_up(&mut self, consist: usize) -> View {
        let is_remote = self.consists[consist].is_remote;
        let view = |tip: Tip| if is_remote { None } else { self.outlook.view(&self.line, tip) };
        let (mut head, mut ahead) = (2 * consist, view(2 * consist));
        let mut widest = (head, ahead);
        while let Some((Ahead::Tip(other), _)) = ahead {
            (head, ahead) = (other ^ 1, view(other ^ 1));
            if ahead.map(|(_, gap)| gap) > widest.1.map(|(_, gap)| gap) {
                widest = (head, ahead);
            }
            // Vehicles that fill a circle have no first, so the circle is opened at its widest gap.
            if head == 2 * consist {
                (head, ahead) = widest;
                break;
            }
        }
        loop {
            self.members.clear();
            let mut leader = head;
            let behind = loop {
                let behind = view(leader ^ 1);
                self.members.push(Member { leader, behind });
                match behind {
                    Some((Ahead::Tip(next), _)) if next != head => leader = next,
                    _ => break behind,
                }
            };
            // Rounding differs with the direction, which must not depend on which consist woke first.
            if head < leader ^ 1 {
                return ahead;
            }
            (head, ahead) = (leader ^ 1, behind);
        }
    }

    /// The joint that a tip has with what is ahead of it.
    fn joint(&self, tip: Tip, view: View) -> Joint {
        let Some((ahead, gap)) = view else { return Joint::FREE };
        let other = if let Ahead::Tip(other) = ahead { Some(car_at(&self.consists, other)) } else { None };
        Joint::new(car_at(&self.consists, tip), other, gap, -self.closing(tip, ahead), None)
    }

    /// How fast a tip and what is ahead of it are closing.
    pub(super) fn closing(&self, tip: Tip, ahead: Ahead) -> f64 {
        let speed = |tip: Tip| car_at(&self.consists, tip).speed * outwards(tip);
        speed(tip) + if let Ahead::Tip(other) = ahead { speed(other) } else { 0.0 }
    }

    /// Returns the joint at the head.
    fn solve_chain(&mut self, ahead: View) -> Joint {
        let front = self.joint(self.members[0].leader, ahead);
        let mut spring = front.spring;
        self.chain.bodies.clear();
        for &Member { leader, behind } in &self.members {
            let (joint, cars) = (self.joint(leader ^ 1, behind), &self.consists[leader / 2].cars);
            if is_front(leader) {
                add_bodies(&mut self.chain.bodies, cars.iter(), 1.0, spring, joint);
            } else {
                add_bodies(&mut self.chain.bodies, cars.iter().rev(), -1.0, spring, joint);
            }
            spring = joint.spring;
        }
        let (last, chain) = (self.chain.bodies.len() - 1, &mut self.chain);
        if let Some((Ahead::Tip(_), _)) = ahead {
            chain.bodies[last].may_close = f64::INFINITY;
            chain.solve(f64::INFINITY);
            if chain.bodies[0].speed - chain.bodies[last].speed > front.may_close {
                // The circle would close on itself, so for this step it turns as one.
                chain.bodies[..last].iter_mut().for_each(|body| (body.may_part, body.may_close) = (0.0, 0.0));
                chain.solve(f64::INFINITY);
            }
        } else {
            chain.solve(front.may_close);
        }
        front
    }

    /// Breaks the buffer stop in a view if a tip would hit it too fast, and returns the view that is left.
    /// `kept` is the share of their speed that the vehicles keep.
    fn try_stop(&mut self, tip: Tip, view: View, speed: f64, kept: &mut f64) -> View {
        let Some((Ahead::BufferStop(stop), gap)) = view else { return view };
        if speed <= COLLISION_SPEED || speed * STEP < gap {
            return view;
        }
        let energy: f64 =
            self.chain.bodies.iter().map(|body| body.mass * body.speed * body.speed / 2.0).sum();
        *kept *= (1.0 - (STOP_ENERGY / energy).min((COLLISION_SPEED / speed).powi(2))).sqrt();
        let vehicle = self.vehicles[car_at(&self.consists, tip).vehicle].id;
        self.record(EventKind::Met { vehicle, obstacle: Obstacle::BufferStop(stop), speed });
        self.break_stop(stop);
        None
    }

    pub(super) fn break_stop(&mut self, stop: PieceId) {
        self.line.track.set_broken(stop, true);
        self.neighbours.forget();
        self.record(EventKind::GaveWay(stop));
    }

    fn report_meetings(&mut self, ahead: View) {
        if let Some((stop @ Ahead::BufferStop(_), gap)) = ahead {
            self.report_meeting(self.members[0].leader, stop, gap, self.chain.bodies[0].speed);
        }
        let mut passed = 0;
        for index in 0..self.members.len() {
            let Member { leader, behind } = self.members[index];
            passed += self.consists[leader / 2].cars.len();
            let Some((met, gap)) = behind else { continue };
            let bodies = &self.chain.bodies;
            let following = if let Ahead::Tip(_) = met { bodies[passed % bodies.len()].speed } else { 0.0 };
            self.report_meeting(leader ^ 1, met, gap, following - bodies[passed - 1].speed);
        }
    }

    /// `closing` is the speed that the step leaves them.
    fn report_meeting(&mut self, tip: Tip, met: Ahead, gap: f64, closing: f64) {
        let (speed, was_apart) = (self.closing(tip, met), gap > CLOSED || self.steps == 1);
        if was_apart && gap - closing * STEP <= CLOSED && speed > SETTLING {
            self.meet(tip, met, speed);
        }
    }

    /// Records that a tip met what was ahead of it, naming first whichever ran into the other.
    pub(super) fn meet(&mut self, tip: Tip, met: Ahead, speed: f64) {
        let id = |tip: Tip| self.vehicles[car_at(&self.consists, tip).vehicle].id;
        let (vehicle, obstacle) = match met {
            Ahead::BufferStop(stop) => (id(tip), Obstacle::BufferStop(stop)),
            Ahead::Tip(other) => {
                let own = car_at(&self.consists, tip).speed * outwards(tip);
                let [runner, run_into] = if 2.0 * own >= speed { [tip, other] } else { [other, tip] }.map(id);
                if speed > COLLISION_SPEED {
                    [tip, other].iter().for_each(|tip| self.consists[tip / 2].controls.couple = false);
                }
                (runner, Obstacle::Vehicle(run_into))
            }
        };
        self.record(EventKind::Met { vehicle, obstacle, speed });
    }

    /// Hands the chain's speeds and forces back to the cars, and returns the highest speed.
    fn take_speeds(&mut self, mut force_ahead: f64) -> f64 {
        let (mut bodies, mut fastest, mut stood) = (self.chain.bodies.iter(), 0.0, true);
        for &Member { leader, .. } in &self.members {
            let (consist, sense) = (&mut self.consists[leader / 2], outwards(leader));
            let is_turning =
                self.turning.iter().any(|turning| turning.table == consist.path.legs[0].way.piece);
            stood &= consist.drowsy && consist.controls.is_settled() && !is_turning;
            let mut held_ahead = 0.0;
            let take = |(car, body): (&mut Car, &Body)| {
                stood &= car.speed == 0.0;
                if body.speed.abs() > fastest {
                    fastest = body.speed.abs();
                }
                let force = body.spring + body.tension * (1.0 / STEP);
                car.speed = body.speed * sense;
                car.coupler_force = if car.sense == sense { force } else { force_ahead };
                car.held = if sense > 0.0 { body.held } else { held_ahead };
                (force_ahead, held_ahead) = (force, body.held);
            };
            if is_front(leader) {
                consist.cars.iter_mut().zip(&mut bodies).for_each(take);
            } else {
                consist.cars.iter_mut().rev().zip(&mut bodies).for_each(take);
            }
            let last = consist.cars.len() - 1;
            consist.cars[last].held = 0.0;
        }
        for index in 0..self.members.len() {
            let consist = self.members[index].leader / 2;
            self.wake(consist);
            (self.consists[consist].solved, self.consists[consist].drowsy) =
                (self.steps, stood && fastest == 0.0);
        }
        fastest
    }
}

/// Adds a consist's cars, leader first, given the spring ahead of the first and the joint behind the last.
fn add_bodies<'a>(
    bodies: &mut Vec<Body>,
    cars: impl Iterator<Item = &'a Car> + Clone,
    sense: f64,
    mut spring_ahead: f64,
    last_joint: Joint,
) {
    let mut followers = cars.clone().skip(1);
    bodies.extend(cars.map(|car| {
        let Joint { spring, held, may_close, may_part } = followers.next().map_or(last_joint, |next| {
            let gap = (car.at - next.at) * sense - (car.stock.length + next.stock.length) / 2.0;
            Joint::new(
                car,
                Some(next),
                gap,
                (car.speed - next.speed) * sense,
                Some(if sense > 0.0 { car.held } else { next.held }),
            )
        });
        let free = car.free * sense + (std::mem::replace(&mut spring_ahead, spring) - spring) * car.response;
        Body {
            mass: car.inertia,
            free,
            grip: car.grip,
            may_part,
            may_close,
            spring,
            held,
            speed: 0.0,
            tension: 0.0,
        }
    }));
}
