//! What a blow does beyond changing speeds: whether it is news, and what it derails or breaks.

use super::{
    COLLISION_SPEED, CRASH_SPEED, Cause, EventKind, Obstacle, Simulation, derail::crush, neighbours::Party,
    touching::Contact,
};
use crate::PieceId;

/// A sideways blow derails a vehicle if it would give it this many m/s, and either party moves faster than that.
const JOLT: f64 = 1.0;

/// Touches slower than this, in m/s, are only one thing pushing another, and make no event.
pub(super) const NUDGE: f64 = 0.25;

/// What gives way under a blow.
#[derive(Clone, Copy, Debug)]
pub(super) enum Upset {
    Stop(PieceId),
    /// Each vehicle that is crushed, with what it hit. Crushing first takes the impulse and, for each, the energy.
    Crash {
        crushed: [Option<(usize, Party)>; 2],
        speed: f64,
        impulse: f64,
        energy: f64,
    },
    /// A vehicle is knocked to its left if the number is 1, and to its right if it is -1.
    Jolt(usize, f64),
}

impl Simulation {
    /// Reports a blow at a `closing` speed between bodies of this reduced `mass`, and finds what gives way.
    pub(super) fn judge(&mut self, contact: &Contact, closing: f64, mass: f64) -> Option<Upset> {
        let Contact { parties, was_apart, velocities, leftwards, .. } = *contact;
        if let (Obstacle::BufferStop(stop), true) = (self.obstacle(parties[1]), closing > COLLISION_SPEED) {
            self.report_blow(parties, closing);
            return Some(Upset::Stop(stop));
        }
        let railed = [0, 1].map(|side| match parties[side] {
            Party::Vehicle(vehicle) if self.rail_speed(parties[side]).is_some() => Some((side, vehicle)),
            _ => None,
        });
        let jolt = |&(side, vehicle): &(usize, usize)| {
            closing * mass * leftwards[side].abs() / self.vehicles[vehicle].stock.mass
        };
        let worst = railed.into_iter().flatten().max_by(|a, b| jolt(a).total_cmp(&jolt(b)))?;
        let is_violent =
            closing > if matches!(parties[1], Party::Solid(_)) { COLLISION_SPEED } else { CRASH_SPEED };
        let crushed = railed.map(|car| {
            car.filter(|&(_, vehicle)| is_violent && self.is_crushed_by(vehicle, mass))
                .map(|(side, vehicle)| (vehicle, parties[1 - side]))
        });
        let upset = match crushed.iter().flatten().count() {
            0 => {
                let is_jolted =
                    jolt(&worst) > JOLT && velocities.iter().any(|velocity| velocity.length() > JOLT);
                is_jolted.then_some(Upset::Jolt(worst.1, leftwards[worst.0].signum()))
            }
            count => {
                let (impulse, energy) = crush(mass, closing, count);
                Some(Upset::Crash { crushed, speed: closing, impulse, energy })
            }
        };
        // A train that piles into its own sliding wrecks is still having the one accident.
        let is_sliding = |party| self.rail_speed(party).is_none() && self.stirs(party);
        let is_news = !(self.are_of_one_train(parties) && parties.into_iter().any(is_sliding));
        if is_news && (upset.is_some() || (was_apart && closing > NUDGE)) {
            let first = usize::from(velocities[1].length() > velocities[0].length());
            self.report_blow(
                [parties[first], parties[1 - first]],
                velocities[0].distance(velocities[1]).max(closing),
            );
        }
        upset
    }

    pub(super) fn give_way(&mut self, upset: Upset) {
        match upset {
            Upset::Stop(stop) => self.break_stop(stop),
            Upset::Crash { crushed, speed, energy, .. } => {
                crushed
                    .into_iter()
                    .flatten()
                    .for_each(|(vehicle, other)| self.derail_crushed(vehicle, other, speed, energy));
            }
            Upset::Jolt(vehicle, side) => _ = self.derail(vehicle, Cause::Collision, side),
        }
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
            Party::Solid(solid) => {
                self.atlas.stop(solid).map_or(Obstacle::Solid(solid), Obstacle::BufferStop)
            }
        }
    }
}
