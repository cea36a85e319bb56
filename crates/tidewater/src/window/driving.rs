//! From the desk's controls and from clicks on the track to the simulation's orders.

use tidewater_rail::{Controls, EventKind, Order, PieceId, Port, VehicleView};

use super::{Railway, points};

impl Railway {
    pub(super) fn controls(&self) -> Controls {
        self.train.map(|train| self.simulation.controls(train)).unwrap_or_default()
    }

    /// Whether the driver has the brake on, as against the train touching it to hold a speed.
    pub(super) fn is_braking(&self) -> bool {
        self.controls().brake > 0.0 && self.controls().cruise.is_none()
    }

    /// Whether the train has an engine on the rails or, if it never had one, any vehicle.
    pub(super) fn can_drive(&self) -> bool {
        let pulls = self.train.is_some_and(|train| self.simulation.lead(train).stock().is_locomotive());
        self.vehicles().any(|vehicle| vehicle.wreck().is_none() && vehicle.stock().is_locomotive() == pulls)
    }

    /// How much faster than the train its wheels turn, in m/s.
    pub(super) fn wheel_slip(&self) -> f64 {
        self.vehicles().map(|vehicle| vehicle.wheel_slip()).fold(0.0, f64::max)
    }

    /// Opening the throttle releases the brake.
    pub(super) fn set_throttle(&mut self, throttle: f64) {
        let brake = if throttle == 0.0 && self.is_braking() { self.controls().brake } else { 0.0 };
        self.drive(throttle, brake);
    }

    /// Braking shuts the throttle.
    pub(super) fn set_brake(&mut self, on: bool) {
        self.drive(0.0, f64::from(on));
    }

    pub(super) fn rerail(&mut self) {
        if let Some(train) = self.train {
            self.order(Order::Rerail(train));
        }
    }

    pub(super) fn throw(&mut self, piece: PieceId) {
        if self.simulation.throw(piece).is_ok() {
            self.notices.say(points::state(self.simulation.track().piece(piece)));
            self.viewport.invalidate();
        }
    }

    pub(super) fn turn(&mut self, road: Port, backwards: bool) {
        if self.order(Order::Turn { table: road.piece, road: road.end, backwards }) {
            let table = self.simulation.track().piece(road.piece);
            self.notices.say(format!("{} is turning to {}", table.id(), table.end_name(road.end)));
        }
    }

    fn vehicles(&self) -> impl Iterator<Item = VehicleView<'_>> {
        self.simulation.vehicles().filter(|vehicle| Some(vehicle.id().train) == self.train)
    }

    fn drive(&mut self, throttle: f64, brake: f64) {
        if let Some(train) = self.train
            && self.order(Order::Throttle(train, throttle))
        {
            self.order(Order::Brake(train, brake));
        }
    }

    /// Says whether an order was carried out. A refusal is a notice.
    fn order(&mut self, order: Order) -> bool {
        let outcome = self.simulation.order(order);
        match outcome {
            Ok(()) => self.viewport.invalidate(),
            Err(why) => self.notices.report(&self.simulation, &EventKind::Refused(why)),
        }
        outcome.is_ok()
    }
}
