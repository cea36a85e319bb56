//! Turning a turntable's deck to a road.

use glam::{DVec2, DVec3};

use super::{EventKind, Refusal, Simulation};
use crate::{
    End, PieceId, STEP, VEHICLE_HEIGHT,
    space::Outline,
    track::wrapped,
    train::{consist::Consist, path::OVERHANG},
};

/// The fastest that a deck turns, in degrees a second, and how quickly that builds up, in degrees a second
/// each second. Half a turn takes 33 s.
const TOP_RATE: f64 = 6.0;
const ACCELERATION: f64 = 2.0;

/// A deck on its way to a road.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turning {
    /// The turntable.
    pub table: PieceId,
    /// The angle at which the deck will stop, counted as [`crate::Deck::angle`] is.
    pub target: f64,
    /// Degrees a second, to the right.
    pub rate: f64,
}

impl Simulation {
    /// The decks that are turning.
    pub fn turning(&self) -> &[Turning] {
        &self.turning
    }

    pub(super) fn turn(&mut self, table: PieceId, road: End, backwards: bool) -> Result<(), Refusal> {
        let deck = self.track().piece(table).deck().ok_or(Refusal::NoSuchRoute(table))?;
        let to_road = deck.roads.get(road.0).ok_or(Refusal::NoSuchRoute(table))?.angle - deck.angle;
        if self.is_fouled(table) {
            return Err(Refusal::Fouled(table));
        }
        let is_aboard = |consist: &&Consist| consist.path.legs[0].way.piece == table;
        let aboard = self.consists.iter().filter(is_aboard).flat_map(|consist| {
            let along = if consist.path.legs[0].way.backwards { -1.0 } else { 1.0 };
            consist
                .cars
                .iter()
                .map(move |car| (!car.stock.is_locomotive(), car.vehicle, car.sense * along > 0.0))
        });
        let [front, back] = [wrapped(to_road), wrapped(to_road + 180.0)];
        let front_first = match aboard.min() {
            Some((.., faces_front)) => faces_front != backwards,
            None => front.abs() <= back.abs(),
        };
        let target = deck.angle + if front_first { front } else { back };
        match self.turning.iter_mut().find(|turning| turning.table == table) {
            Some(turning) => turning.target = target,
            None => self.turning.push(Turning { table, target, rate: 0.0 }),
        }
        self.wake_all();
        Ok(())
    }

    /// Turns each deck for a step, unless something is in its way. Returns the highest speed of any rim.
    pub(super) fn turn_tables(&mut self) -> f64 {
        let (mut index, mut fastest) = (0, 0.0_f64);
        while let Some(&Turning { table, target, rate }) = self.turning.get(index) {
            let Some(deck) = self.track().piece(table).deck() else { break };
            let (angle, radius, left) = (deck.angle, deck.radius, target - deck.angle);
            let wanted = (2.0 * ACCELERATION * left.abs()).sqrt().min(TOP_RATE).copysign(left);
            let rate = if self.is_fouled(table) {
                0.0
            } else {
                wanted.clamp(rate - ACCELERATION * STEP, rate + ACCELERATION * STEP)
            };
            fastest = fastest.max(rate.abs().to_radians() * radius);
            // Going too fast to stop, it runs past and comes back.
            if (rate * STEP - left) * left >= 0.0 && rate.abs() < TOP_RATE / 6.0 {
                self.line.track.turn(table, (wrapped(target) * 1e9).round() / 1e9 + 0.0);
                self.turning.remove(index);
                self.record(EventKind::Turned { table, roads: self.track().piece(table).joins(0) });
                self.wake_all();
            } else {
                self.line.track.turn(table, angle + rate * STEP);
                self.turning[index].rate = rate;
                index += 1;
            }
        }
        fastest
    }

    /// Whether a vehicle is across the edge of the pit, or anything but the deck is in it.
    fn is_fouled(&self, table: PieceId) -> bool {
        let track = self.track();
        let Some(deck) = track.piece(table).deck() else { return false };
        let across = |consist: &Consist| {
            let path = &consist.path;
            let ends = [
                (consist.first().front() - path.length(), path.last().way),
                (-consist.last().rear(), path.legs[0].way.reversed()),
            ];
            let overhangs = |(beyond, way): (f64, crate::Way)| {
                beyond > OVERHANG
                    && (way.piece == table || track.beyond(way).is_some_and(|port| port.piece == table))
            };
            ends.into_iter().any(overhangs)
                || (path.legs.len() > 1 && path.ways().any(|way| way.piece == table))
        };
        let floor = deck.centre - DVec3::Z * crate::PIT_DEPTH;
        let pivot = Outline::new(floor, DVec2::X, DVec2::ZERO, 0.0, VEHICLE_HEIGHT);
        let in_pit =
            |outline: Outline| outline.headroom(&pivot) < 0.0 && outline.distance(pivot.centre) < deck.radius;
        let mut is_blocked = false;
        self.atlas.solids_near(track, &pivot, deck.radius, |_, solid| is_blocked |= in_pit(solid));
        self.atlas.pieces_across(&pivot, deck.radius, |piece| {
            is_blocked |= piece != table && self.line.is_occupied(piece)
        });
        is_blocked
            || self.consists.iter().any(across)
            || self
                .wrecks
                .iter()
                .any(|wreck| in_pit(wreck.state.outline(&self.vehicles[wreck.vehicle].stock)))
    }
}
