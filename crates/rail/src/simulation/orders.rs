//! Telling trains and turnouts what to do, now or at a set time.

use super::{
    COLLISION_SPEED, EventKind, Simulation, TrainId, VehicleId,
    outlook::{Ahead, Tip, car_at, is_front},
};
use crate::{MAX_SPEED, PieceId, steps_in};

/// Buffers this close, in metres, are touching and can be coupled.
pub(super) const COUPLING_REACH: f64 = 0.001;

/// Something to be done. One for a train goes to everything that is coupled to its leading locomotive (or,
/// if it has none, its first vehicle), and forwards is the way that the train first faced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// Sets the throttle, from -1 to 1, and stops holding a speed.
    Throttle(TrainId, f64),
    /// Sets the brake, from 0 to 1, and stops holding a speed.
    Brake(TrainId, f64),
    /// Holds a speed in m/s with the throttle and the brake.
    Cruise(TrainId, f64),
    /// Whether to couple to whatever the train next touches.
    Couple(TrainId, bool),
    /// Uncouples behind a vehicle. The part that is left behind keeps its brake and loses its throttle.
    Uncouple(VehicleId),
    /// Sets a turnout for a route.
    Route(PieceId, usize),
}

/// Why an order could not be carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// Points are locked while any vehicle is on them.
    #[error("a train is standing on the points")]
    Occupied(PieceId),
    /// Only a turnout has routes to choose from.
    #[error("that piece has no such route to set")]
    NoSuchRoute(PieceId),
    /// There is no coupling to part.
    #[error("nothing is coupled behind that vehicle")]
    NothingBehind(VehicleId),
    /// The train is shorter than that.
    #[error("the train has no such vehicle")]
    NoSuchVehicle(VehicleId),
    /// A setting was NaN.
    #[error("the setting is not a number")]
    NotANumber,
}

impl Simulation {
    /// Carries out an order now. Settings beyond their range are brought within it.
    pub fn order(&mut self, order: Order) -> Result<(), Refusal> {
        let train = match order {
            Order::Uncouple(vehicle) => return self.uncouple(vehicle),
            Order::Route(piece, route) => return self.set_route(piece, route),
            Order::Throttle(_, value) | Order::Brake(_, value) | Order::Cruise(_, value)
                if value.is_nan() =>
            {
                return Err(Refusal::NotANumber);
            }
            Order::Throttle(train, _) | Order::Brake(train, _) | Order::Cruise(train, _) => train,
            Order::Couple(train, _) => train,
        };
        let lead = &self.vehicles[self.trains[train.0].lead];
        let consist = &mut self.consists[lead.consist];
        let (sense, controls) = (consist.cars[lead.slot].sense, &mut consist.controls);
        // Whoever takes over from a held speed starts with the other control off, not where it chanced to be.
        if matches!(order, Order::Throttle(..) | Order::Brake(..)) && controls.cruise.take().is_some() {
            (controls.throttle, controls.brake) = (0.0, 0.0);
        }
        match order {
            Order::Throttle(_, throttle) => controls.throttle = throttle.clamp(-1.0, 1.0) * sense,
            Order::Brake(_, brake) => controls.brake = brake.clamp(0.0, 1.0),
            Order::Cruise(_, speed) => controls.cruise = Some(speed.clamp(-MAX_SPEED, MAX_SPEED) * sense),
            Order::Couple(_, couple) => controls.couple = couple,
            Order::Uncouple(_) | Order::Route(..) => {}
        }
        consist.asleep = false;
        Ok(())
    }

    /// Sets a turnout for its other route, and returns that route.
    pub fn throw(&mut self, turnout: PieceId) -> Result<usize, Refusal> {
        let other = 1 - self.track().piece(turnout).setting();
        self.set_route(turnout, other).map(|()| other)
    }

    /// Replaces the timed orders, each with its time in seconds. Those for one time are carried out in the
    /// order given, and those whose time has passed are dropped. One that is refused makes an event.
    pub fn set_timetable(&mut self, orders: impl IntoIterator<Item = (f64, Order)>) {
        let timed = orders.into_iter().map(|(time, order)| (steps_in(time), order));
        self.timetable = timed.filter(|&(step, _)| step >= self.steps).collect();
        self.timetable.sort_by_key(|&(step, _)| step);
        self.timetable.reverse();
    }

    pub(super) fn obey_timetable(&mut self) {
        while let Some((_, order)) = self.timetable.pop_if(|(step, _)| *step <= self.steps) {
            if let Err(refusal) = self.order(order) {
                self.record(EventKind::Refused(refusal));
            }
        }
    }

    fn set_route(&mut self, piece: PieceId, route: usize) -> Result<(), Refusal> {
        let laid = self.track().piece(piece);
        if route >= laid.kind().settings().len() {
            return Err(Refusal::NoSuchRoute(piece));
        }
        if laid.setting() != route && self.line.is_occupied(piece) {
            return Err(Refusal::Occupied(piece));
        }
        self.line.track.set(piece, route);
        Ok(())
    }

    fn uncouple(&mut self, id: VehicleId) -> Result<(), Refusal> {
        let vehicle = &self.vehicles[self.index_of(id).ok_or(Refusal::NoSuchVehicle(id))?];
        let (index, consist) = (vehicle.consist, &mut self.consists[vehicle.consist]);
        let kept = vehicle.slot + usize::from(consist.cars[vehicle.slot].sense > 0.0);
        if kept == 0 || kept == consist.cars.len() {
            return Err(Refusal::NothingBehind(id));
        }
        let parted = [kept - 1, kept].map(|slot| self.vehicles[consist.cars[slot].vehicle].id);
        let mut rest = consist.split(kept, &mut self.line);

        // The driver stays with the train's own locomotive or, if it has none here, with any that there is.
        let lead = &self.vehicles[self.trains[id.train.0].lead];
        let driver_stays = match (consist.has_locomotive(), rest.has_locomotive()) {
            (here, there) if here != there => here,
            _ => lead.consist != index || lead.slot < kept,
        };
        let left = if driver_stays { &mut rest.controls } else { &mut consist.controls };
        (left.throttle, left.cruise, left.couple) = (0.0, None, false);
        self.consists.push(rest);
        self.index_consist(self.consists.len() - 1);
        self.record(EventKind::Uncoupled(parted));
        Ok(())
    }

    pub(super) fn couple_where_touching(&mut self) {
        while self.consists.iter().any(|consist| consist.controls.couple) {
            self.outlook.survey(&self.line, &self.consists, 0.0);
            let touching = self.outlook.views.iter().enumerate().find_map(|(tip, view)| match view.ahead {
                Ahead::Tip(other) if other / 2 != tip / 2 && self.consists[tip / 2].controls.couple => {
                    let gentle = view.speed + self.outlook.views[other].speed <= COLLISION_SPEED;
                    (gentle && view.gap <= COUPLING_REACH).then_some((tip, other, view.gap))
                }
                _ => None,
            });
            let Some((tip, other, gap)) = touching else { return };
            self.couple(tip, other, gap);
        }
    }

    /// Joins the consist at `other` to the one at `tip`, whose controls then rule unless it cannot pull.
    fn couple(&mut self, tip: Tip, other: Tip, gap: f64) {
        let pair = [tip, other].map(|tip| self.vehicles[car_at(&self.consists, tip).0.vehicle].id);
        if !is_front(tip) {
            self.consists[tip / 2].reverse(&self.line.track);
        }
        if is_front(other) {
            self.consists[other / 2].reverse(&self.line.track);
        }
        let ahead = self.consists.swap_remove(other / 2);
        let index = if tip / 2 == self.consists.len() { other / 2 } else { tip / 2 };
        let consist = &mut self.consists[index];
        if ahead.has_locomotive() && !consist.has_locomotive() {
            consist.controls = ahead.controls;
        }
        consist.controls.couple = false;
        consist.join(ahead, gap, &mut self.line);
        self.index_consist(index);
        if other / 2 < self.consists.len() {
            self.index_consist(other / 2);
        }
        self.record(EventKind::Coupled(pair));
    }
}
