//! From the desk's controls and from clicks on the track to the simulation's orders.

use tidewater_rail::{Controls, EventKind, Order, PieceId, Port, Simulation, VehicleView};

use super::{Driver, points};
use crate::window::project::Project;

impl Driver {
    pub(super) fn controls(&self, simulation: &Simulation) -> Controls {
        self.train(simulation).map(|train| simulation.controls(train)).unwrap_or_default()
    }

    /// Whether the driver has the brake on, as against the train touching it to hold a speed or to drive itself.
    pub(super) fn is_braking(&self, simulation: &Simulation) -> bool {
        let controls = self.controls(simulation);
        controls.brake > 0.0 && controls.cruise.is_none() && !self.is_relieved(simulation)
    }

    /// Whether the train has an engine on the rails or, if it never had one, any vehicle.
    pub(super) fn can_drive(&self, simulation: &Simulation) -> bool {
        let pulls = self.hauled_train(simulation).is_some();
        self.vehicles(simulation)
            .any(|vehicle| vehicle.wreck().is_none() && vehicle.stock().is_locomotive() == pulls)
    }

    /// How much faster than the train its wheels turn, in m/s.
    pub(super) fn wheel_slip(&self, simulation: &Simulation) -> f64 {
        self.vehicles(simulation).map(|vehicle| vehicle.wheel_slip()).fold(0.0, f64::max)
    }

    /// Puts the reverser the way that the train is being driven, which may be by its orders.
    pub(super) fn read_reverser(&mut self, simulation: &Simulation) {
        let controls = self.controls(simulation);
        if let Some(way) = Some(controls.cruise.unwrap_or(controls.throttle)).filter(|way| *way != 0.0) {
            self.is_reversed = way < 0.0;
        }
    }

    /// From 0 to 1. Opening it releases the brake.
    pub(super) fn set_throttle(&mut self, project: &mut Project, throttle: f64) {
        let keeps_brake = throttle == 0.0 && self.is_braking(&project.simulation);
        let brake = if keeps_brake { self.controls(&project.simulation).brake } else { 0.0 };
        self.drive(project, if self.is_reversed { 0.0 - throttle } else { throttle }, brake);
    }

    /// Throwing it over shuts the throttle.
    pub(super) fn set_reverser(&mut self, project: &mut Project, is_reversed: bool) {
        if std::mem::replace(&mut self.is_reversed, is_reversed) != is_reversed {
            self.set_throttle(project, 0.0);
        }
    }

    /// Braking shuts the throttle.
    pub(super) fn set_brake(&mut self, project: &mut Project, on: bool) {
        self.drive(project, 0.0, f64::from(on));
    }

    /// Puts back every train that is off the rails.
    pub(super) fn rerail(&mut self, project: &mut Project) {
        let (simulation, own) = (&mut project.simulation, self.train.clone());
        let was_derailed = simulation.wrecks().next().is_some();
        let is_current = self.formations.iter().map(Vec::len).sum::<usize>() == simulation.vehicles().count();
        for formation in self.formations.iter().filter(|_| is_current && was_derailed) {
            let trains = || {
                formation
                    .iter()
                    .map(|(id, _)| id.train)
                    .filter(|train| simulation.trains().any(|it| it.0 == *train))
            };
            if let Some(train) =
                trains().find(|train| simulation.train_name(*train) == own).or(trains().next())
            {
                // What is refused here is tried again train by train, which says why.
                project.is_stale |= simulation.rerail_together(train, formation).is_ok();
            }
        }
        let derailed = Vec::from_iter(
            simulation.trains().map(|(train, _)| train).filter(|train| simulation.is_derailed(*train)),
        );
        let own = self.train(simulation).filter(|_| !was_derailed);
        derailed.into_iter().chain(own).for_each(|train| _ = order(project, Order::Rerail(train)));
    }

    fn vehicles<'a>(&self, simulation: &'a Simulation) -> impl Iterator<Item = VehicleView<'a>> + use<'a> {
        let train = self.train(simulation);
        simulation.vehicles().filter(move |vehicle| Some(vehicle.id().train) == train)
    }

    fn drive(&mut self, project: &mut Project, throttle: f64, brake: f64) {
        if let Some(train) = self.train(&project.simulation)
            && order(project, Order::Throttle(train, throttle))
        {
            order(project, Order::Brake(train, brake));
        }
    }
}

pub fn throw(project: &mut Project, piece: PieceId) {
    if let Some(lock) = points::lock(project, piece) {
        let name = project.simulation.track().piece(piece).id();
        project.notices.warn(format!("Cannot throw {name}: locked for {lock}"));
    } else if project.simulation.throw(piece).is_ok() {
        project.notices.say(points::state(project.simulation.track().piece(piece)));
        project.is_stale = true;
    }
}

pub fn turn(project: &mut Project, road: Port, backwards: bool) {
    if order(project, Order::Turn { table: road.piece, road: road.end, backwards }) {
        let table = project.simulation.track().piece(road.piece);
        project.notices.say(format!("{} is turning to {}", table.id(), table.end_name(road.end)));
    }
}

/// Says whether an order was carried out. A refusal is a notice.
pub(super) fn order(project: &mut Project, order: Order) -> bool {
    let outcome = project.simulation.order(order);
    match outcome {
        Ok(()) => project.is_stale = true,
        Err(why) => project.notices.report(&project.simulation, &EventKind::Refused(why)),
    }
    outcome.is_ok()
}
