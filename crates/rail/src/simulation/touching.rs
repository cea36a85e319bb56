//! Finding where neighbours touch, and easing apart the wrecks that have come to overlap.

use glam::{DVec2, DVec3};

use super::{
    Place, Simulation,
    neighbours::Party,
    outlook::{Ahead, car_at},
};
use crate::{
    STEP,
    space::{EASING, Motion, Outline, Touch},
};

/// Things touch when they are this many metres apart, so that rounding does not leave them inside each other.
const SKIN: f64 = 1e-4;

/// A blow is end on if the sine of its angle to a vehicle's length is under this.
const END_ON: f64 = 0.35;

/// The most metres by which one thing may be in the top of another and be taken to lie on it.
const SUNK: f64 = 1.0;

/// Wrecks that overlap by more than this many metres are eased apart.
const OVERLAP: f64 = 0.003;

/// A touch between two parties.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub parties: [Party; 2],
    pub touch: Touch,
    pub was_apart: bool,
    /// For each party: its row of the gap and the same along the surface, the velocity of that surface, and
    /// the share of the blow that would push it to its own left.
    pub rows: [DVec3; 2],
    pub sliding: [DVec3; 2],
    pub velocities: [DVec2; 2],
    pub leftwards: [f64; 2],
}

impl Simulation {
    /// Lists the touches that could close if each party moved by `travel`: of all pairs, or of those in which
    /// something is moving.
    pub(super) fn find_contacts(&mut self, contacts: &mut Vec<Contact>, travel: f64, all: bool) {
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
            if clearance > 2.0 * travel || self.are_buffer_to_buffer(parties) {
                continue;
            }
            let motions =
                [0, 1].map(|side| shapes[side].1.times(self.rail_speed(parties[side]).unwrap_or(1.0)));
            // One that has sunk a little way into the top of the other is still on it.
            let headroom = shapes[0].0.headroom(&shapes[1].0);
            let upper = parties[usize::from(shapes[1].0.bottom > shapes[0].0.bottom)];
            let may_sink = matches!(self.place_of(upper), Place::Derailed(_));
            if headroom >= 0.0
                || (may_sink && headroom > (-SUNK).max(shapes[0].0.clearance_in_plan(&shapes[1].0)))
            {
                self.perch(parties, shapes.map(|(outline, _)| outline), motions);
                continue;
            }
            let is_one_train = self.are_of_one_train(parties);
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
                    was_apart: touch.gap > SKIN / 100.0,
                    rows: [0, 1].map(|side| row(side, towards[side])),
                    sliding: [0, 1].map(|side| row(side, towards[side].perp() * catch)),
                    velocities: [0, 1].map(|side| motions[side].at(arms[side])),
                    leftwards,
                });
            });
        }
    }

    /// Keeps a wreck that is about to come down on something from entering it, and shows it the way off.
    fn perch(&mut self, parties: [Party; 2], outlines: [Outline; 2], motions: [Motion; 2]) {
        let upper = usize::from(outlines[1].bottom > outlines[0].bottom);
        let Place::Derailed(wreck) = self.place_of(parties[upper]) else { return };
        let (below, is_disturbed) = (outlines[1 - upper], self.stirs(parties[1 - upper]));
        let (gap, away) = below.parting(&outlines[upper]);
        let closing = (motions[1 - upper].velocity - motions[upper].velocity).dot(away).max(0.0);
        let wreck = &mut self.wrecks[wreck];
        if gap < closing * STEP && wreck.perch.is_none_or(|(height, _)| height < below.top) {
            wreck.perch = Some((below.top, away));
            wreck.state.settling = wreck.state.settling.max(2 * u32::from(is_disturbed));
        }
    }

    pub(super) fn place_of(&self, party: Party) -> Place {
        if let Party::Vehicle(vehicle) = party { self.vehicles[vehicle].place } else { Place::Nowhere }
    }

    pub(super) fn rail_speed(&self, party: Party) -> Option<f64> {
        let Place::Rails { consist, slot } = self.place_of(party) else { return None };
        Some(self.consists[consist].cars[slot].speed)
    }

    pub(super) fn are_of_one_train(&self, parties: [Party; 2]) -> bool {
        let [Party::Vehicle(first), Party::Vehicle(second)] = parties else { return false };
        self.vehicles[first].id.train == self.vehicles[second].id.train
    }

    pub(super) fn stirs(&self, party: Party) -> bool {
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

    /// Moves wrecks that overlap something a little way out of it, without giving them any speed.
    pub(super) fn ease_apart(&mut self, contacts: &[Contact]) {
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
