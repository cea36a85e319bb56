//! Putting derailed vehicles back, as a modeller's hand would.

use std::collections::{BTreeSet, VecDeque};

use glam::DVec2;

use super::{EventKind, Place, Refusal, Simulation, TrainId, VehicleId, neighbours::Party};
use crate::{
    Controls, PieceId, Pose, Way,
    space::{Index, Outline, index, search},
    train::{car::Car, consist::Consist, path::Path},
};

/// A part of the train that is within this many metres of a derailed vehicle is made up with it again.
const NEARBY: f64 = 60.0;
const ANYWHERE: f64 = 1e6;

/// How far along the line room is looked for, and in what steps, in metres.
const SEARCH: f64 = 3000.0;
const STRIDE: f64 = 0.5;

/// Metres left clear at each end of the train.
const MARGIN: f64 = 1.0;

/// Vehicles, indexed by place.
struct Crowd {
    outlines: Vec<Outline>,
    by_place: Index,
}

impl Crowd {
    /// Whether all that may be within `margin` metres of an outline pass a test.
    fn all_near(&self, outline: &Outline, margin: f64, test: impl Fn(&Outline) -> bool) -> bool {
        let mut pass = true;
        search(&self.by_place, outline.bounds(margin), usize::MAX, |found| {
            pass &= test(&self.outlines[found])
        });
        pass
    }
}

impl Simulation {
    pub(super) fn rerail(&mut self, train: TrainId) -> Result<(), Refusal> {
        self.put_back(
            train,
            self.trains[train.0].vehicles.clone().map(|vehicle| (vehicle, false)).collect(),
            NEARBY,
        )
    }

    /// Puts vehicles of several trains back as one, however far any has rolled on. They are given front first,
    /// each with whether it is to face the rear, and what happens is reported as of `train`.
    pub fn rerail_together(&mut self, train: TrainId, vehicles: &[(VehicleId, bool)]) -> Result<(), Refusal> {
        let known = vehicles.iter().filter_map(|(id, is_reversed)| Some((self.index_of(*id)?, *is_reversed)));
        self.put_back(train, known.collect(), ANYWHERE)
    }

    fn put_back(&mut self, train: TrainId, mut order: Vec<(usize, bool)>, reach: f64) -> Result<(), Refusal> {
        let lifted = self.to_lift(&order.iter().map(|(vehicle, _)| *vehicle).collect(), reach);
        let mut unplaced = lifted.clone();
        order.retain(|(vehicle, _)| unplaced.remove(vehicle));
        let first_wreck = order.iter().enumerate().find_map(|(slot, it)| match self.vehicles[it.0].place {
            Place::Derailed(wreck) => Some((slot, self.wrecks[wreck].state)),
            _ => None,
        });
        let (mut anchor, wreck) = first_wreck.ok_or(Refusal::NotDerailed(train))?;
        // The path runs the way that this vehicle faced.
        if order[anchor].1 {
            order = order.iter().rev().map(|(vehicle, is_reversed)| (*vehicle, !is_reversed)).collect();
            anchor = order.len() - 1 - anchor;
        }
        let length_of = |(vehicle, _): &(usize, bool)| self.vehicles[*vehicle].stock.length;
        let length: f64 = order.iter().map(length_of).sum();
        let (path, leg) = self.unroll(wreck.way, length + SEARCH);
        let ahead = order[..anchor].iter().map(length_of).sum::<f64>() + length_of(&order[anchor]) / 2.0;
        let wanted = path.legs[leg].on_path(wreck.offset) + ahead;
        let mut at = self.room_near(&path, wanted, length, &lifted).ok_or(Refusal::NoRoom(train))?;

        let mut cars = Vec::new();
        for &(vehicle, is_reversed) in &order {
            let (stock, place) = (self.vehicles[vehicle].stock.clone(), self.vehicles[vehicle].place);
            cars.push_mut(Car::new(vehicle, &stock, at - stock.length / 2.0)).sense =
                if is_reversed { -1.0 } else { 1.0 };
            at -= stock.length;
            if let Place::Rails { consist, .. } = place {
                self.lift(consist);
            }
        }
        self.wrecks.retain(|wreck| !lifted.contains(&wreck.vehicle));
        for (index, wreck) in self.wrecks.iter_mut().enumerate() {
            // It may have lain on one that has gone.
            wreck.state.disturb();
            self.vehicles[wreck.vehicle].place = Place::Derailed(index);
        }
        let mut consist = Consist::new(cars, path, Controls::steady(0.0, 1.0));
        consist.occupy(&mut self.line);
        consist.path.ways().for_each(|way| self.line.open(way));
        self.add_consist(consist);
        self.mend_buffer_stops();
        self.record(EventKind::Rerailed(train));
        Ok(())
    }

    /// A train's derailed vehicles, and the parts of it that are near them with nothing else coupled on.
    fn to_lift(&self, own: &BTreeSet<usize>, reach: f64) -> BTreeSet<usize> {
        let wrecks = || self.wrecks.iter().filter(|wreck| own.contains(&wreck.vehicle));
        let left = |wreck: &super::Derailed| {
            self.track().route(wreck.state.way).pose(wreck.state.offset).position.truncate()
        };
        let scenes: Vec<DVec2> = wrecks().flat_map(|wreck| [wreck.state.centre, left(wreck)]).collect();
        let by_place = index(scenes.iter().map(|&scene| [scene.into(); 2]));
        let is_near = |car: &Car| {
            let bounds = self.outline(Party::Vehicle(car.vehicle)).0.bounds(reach);
            !search(&by_place, bounds, 1, |_| ())
        };
        let parts = self.consists.iter().filter(|consist| {
            consist.cars.iter().all(|car| own.contains(&car.vehicle))
                && (is_near(consist.first()) || is_near(consist.last()))
        });
        wrecks()
            .map(|wreck| wreck.vehicle)
            .chain(parts.flat_map(|part| &part.cars).map(|car| car.vehicle))
            .collect()
    }

    /// The line for `reach` metres each side of a way, as the points lie, and which of its legs that way is.
    fn unroll(&self, way: Way, reach: f64) -> (Path, usize) {
        let track = self.track();
        let (mut ways, mut seen, mut leg) = (VecDeque::from([way]), BTreeSet::from([way.piece]), 0);
        let mut ends = [(Some(way.reversed()), 0.0), (Some(way), 0.0)];
        // The shorter side grows first, so that a circle is opened on its far side.
        while let Some(side) = (0..2)
            .filter(|&side| ends[side].0.is_some())
            .min_by(|&a, &b| f64::total_cmp(&ends[a].1, &ends[b].1))
        {
            let (last, gone) = &mut ends[side];
            *last = last
                .and_then(|last| track.after(last))
                .filter(|next| *gone < reach && seen.insert(next.piece));
            let Some(next) = *last else { continue };
            *gone += track.route(next).length();
            if side == 0 {
                ways.push_front(next.reversed());
                leg += 1;
            } else {
                ways.push_back(next);
            }
        }
        (Path::new(track, ways), leg)
    }

    /// The place on a path nearest to `wanted` for the front of a train of this `length`, clear of everything
    /// that is not `lifted`.
    fn room_near(&self, path: &Path, wanted: f64, length: f64, lifted: &BTreeSet<usize>) -> Option<f64> {
        let from = (wanted - length - SEARCH).max(0.0);
        let count = (((wanted + SEARCH).min(path.length()) - from) / STRIDE) as usize;
        let others = self.crowd((0..self.vehicles.len()).filter(|vehicle| !lifted.contains(vehicle)));
        let is_clear = |pose: Pose| {
            let (probe, sweep) = (
                Outline::of_vehicle(pose.position, DVec2::X, DVec2::ZERO, 0.0),
                self.atlas.sweep(pose.curvature),
            );
            let clears =
                |other: &Outline, by: f64| other.headroom(&probe) >= 0.0 || other.distance(probe.centre) > by;
            let mut clear = others.all_near(&probe, sweep + 0.1, |other| clears(other, sweep + 0.1));
            self.atlas.solids_near(self.track(), &probe, sweep, |_, solid| clear &= clears(&solid, sweep));
            clear
        };
        let (mut clear_since, mut best) = (from, None::<f64>);
        for at in (0..=count).map(|stride| from + stride as f64 * STRIDE) {
            if !is_clear(path.pose(self.track(), at)) {
                clear_since = at + STRIDE;
            } else if at - clear_since >= length + 2.0 * MARGIN
                && best.is_none_or(|best| (at - MARGIN - wanted).abs() < (best - wanted).abs())
            {
                best = Some(at - MARGIN);
            }
        }
        best
    }

    fn crowd(&self, vehicles: impl Iterator<Item = usize>) -> Crowd {
        let outlines: Vec<_> = vehicles.map(|vehicle| self.outline(Party::Vehicle(vehicle)).0).collect();
        Crowd { by_place: index(outlines.iter().map(|outline| outline.bounds(0.0))), outlines }
    }

    /// Mends each buffer stop that has given way, unless a vehicle is in its place.
    fn mend_buffer_stops(&mut self) {
        let broken: Vec<PieceId> =
            self.track().pieces().filter(|(_, piece)| piece.is_broken()).map(|(id, _)| id).collect();
        let vehicles = self.crowd(0..if broken.is_empty() { 0 } else { self.vehicles.len() });
        for stop in broken {
            let face = self.track().piece(stop).start();
            let place = Outline::of_vehicle(
                face.position + face.direction * 1.5,
                face.ahead(),
                DVec2::new(1.5, 1.0),
                0.0,
            );
            let is_taken = !vehicles.all_near(&place, 0.0, |outline| outline.clearance(&place) >= 0.0);
            self.line.track.set_broken(stop, is_taken);
        }
    }
}
