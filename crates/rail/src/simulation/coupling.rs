//! Coupling and uncoupling.

use std::collections::BTreeSet;

use super::{
    COLLISION_SPEED, EventKind, Hook, Place, Refusal, Simulation, TrainId, VehicleId,
    outlook::{Ahead, INSET, Tip, car_at, is_front, outwards},
};

/// Buffers this close, in metres, are touching and can be coupled.
pub(super) const COUPLING_REACH: f64 = 0.001;

impl Simulation {
    pub(super) fn uncouple(&mut self, id: VehicleId) -> Result<(), Refusal> {
        self.index_of(id).ok_or(Refusal::NoSuchVehicle(id))?;
        let joint = self.chain_of(id, false).filter(|_| self.hook(id, false) == Some(Hook::Coupled));
        let (consist, kept) = joint.ok_or(Refusal::NothingBehind(id))?;
        self.part(consist, kept, id.train);
        Ok(())
    }

    /// Parts a consist behind its first `kept` vehicles, one of which is of `train`.
    pub(super) fn part(&mut self, index: usize, kept: usize, train: TrainId) {
        let (driver, consist) = (self.driver(train), &mut self.consists[index]);
        let parted = [kept - 1, kept].map(|slot| self.vehicles[consist.cars[slot].vehicle].id);
        let mut rest = consist.split(kept, &mut self.line);

        // The driver stays with the train's own locomotive or, if it has none here, with any that there is.
        let driver_stays = match (consist.has_locomotive(), rest.has_locomotive()) {
            (here, there) if here != there => here,
            _ => driver.is_none_or(|(consist, slot)| consist != index || slot < kept),
        };
        let left = if driver_stays { &mut rest.controls } else { &mut consist.controls };
        (left.throttle, left.cruise, left.couple) = (0.0, None, false);
        self.add_consist(rest);
        self.record(EventKind::Uncoupled(parted));
    }

    pub(super) fn couple_where_touching(&mut self) {
        while self.awake.iter().any(|&consist| self.consists[consist].controls.couple) {
            self.refresh();
            let asking = self.awake.iter().filter(|&&consist| self.consists[consist].controls.couple);
            let touching = asking.flat_map(|consist| [2 * consist, 2 * consist + 1]).filter_map(|tip| {
                let (met @ Ahead::Tip(other), gap) = self.outlook.view(&self.line, tip)? else { return None };
                let gentle = self.closing(tip, met) <= COLLISION_SPEED;
                (other / 2 != tip / 2 && gentle && gap <= COUPLING_REACH).then_some((tip, other, gap))
            });
            // Joining renumbers the consists, so each tip is noted by its vehicle and which end of that it is.
            let note = |tip: Tip| {
                (car_at(&self.consists, tip).vehicle, car_at(&self.consists, tip).sense * outwards(tip))
            };
            let mut touching: Vec<_> =
                touching.map(|(tip, other, gap)| (tip, other, [tip, other].map(note), gap)).collect();
            if touching.is_empty() {
                return;
            }
            touching.sort_unstable_by_key(|&(tip, ..)| tip);
            let mut joined = BTreeSet::new();
            for (tip, other, ends, gap) in touching {
                let tips = ends.map(|(vehicle, end)| match self.vehicles[vehicle].place {
                    Place::Rails { consist, slot } => {
                        Some(2 * consist + usize::from(self.consists[consist].cars[slot].sense != end))
                    }
                    _ => None,
                });
                if let [Some(own), Some(theirs)] = tips
                    && !joined.contains(&(tip / 2))
                    && joined.insert(other / 2)
                {
                    joined.insert(tip / 2);
                    self.couple(own, theirs, gap);
                }
            }
        }
    }

    /// Joins the consist at `other` to the one at `tip`, whose controls then rule unless it cannot pull.
    pub(super) fn couple(&mut self, tip: Tip, other: Tip, gap: f64) {
        let pair = [tip, other].map(|tip| self.vehicles[car_at(&self.consists, tip).vehicle].id);
        if !is_front(tip) {
            self.consists[tip / 2].reverse(&self.line.track);
        }
        if is_front(other) {
            self.consists[other / 2].reverse(&self.line.track);
        }
        let ahead = self.remove_consist(other / 2);
        let index = if tip / 2 == self.consists.len() { other / 2 } else { tip / 2 };
        let consist = &mut self.consists[index];
        if ahead.has_locomotive() && !consist.has_locomotive() {
            consist.controls = ahead.controls;
        }
        consist.controls.couple = false;
        consist.join(ahead, gap, INSET, &mut self.line);
        self.index_consist(index);
        self.record(EventKind::Coupled(pair));
    }
}
