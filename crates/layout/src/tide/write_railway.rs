//! Writing trains, orders and a saved run.

use tidewater_rail::{Conditions, Stock};

use super::{
    services::Spelling,
    text::{Text, column, list, number, numbers, quoted},
};
use crate::{
    Order, Rake, RunState, SavedConsist, SavedVehicle, SavedWay, SavedWreck, Spare, StockType, Train,
};

impl Text {
    pub(super) fn stock(&mut self, StockType { id, figures, model }: &StockType) {
        self.heading("[[stock]]")
            .text("id", id)
            .optional("model", model.as_deref().map(quoted))
            .number("mass", figures.mass)
            .number("length", figures.length);
        self.number("wheelbase", figures.wheelbase).raw("resistance", numbers(&figures.resistance));
        self.number("brake_force", figures.brake_force);
        if figures.is_locomotive() || figures.effort_curve.is_some() {
            self.number("tractive_effort", figures.tractive_effort);
        }
        let curve =
            figures.effort_curve.as_ref().map(|curve| column(curve.iter().map(|point| numbers(point))));
        self.unless(0.0, "power", figures.power).optional("effort_curve", curve);
        self.unless(Stock::PLAIN.driven, "driven", figures.driven);
        self.unless(Stock::PLAIN.centre_of_mass, "centre_of_mass", figures.centre_of_mass);
        self.unless(0.0, "rotating_mass", figures.rotating_mass);
        self.unless(0.0, "starting_resistance", figures.starting_resistance).unless(
            0.0,
            "slack",
            figures.slack,
        );
        self.unless(0.0, "buffer_stroke", figures.buffer_stroke).unless(
            0.0,
            "draw_stroke",
            figures.draw_stroke,
        );
    }

    pub(super) fn physics(&mut self, physics: &Conditions) {
        let usual = Conditions::default();
        if *physics != usual {
            self.heading("[physics]").unless(usual.adhesion, "adhesion", physics.adhesion);
            self.unless(usual.curve_resistance, "curve_resistance", physics.curve_resistance);
            self.optional("overturning", (!physics.overturning).then(|| false.to_string()));
            self.unless(usual.ground_friction, "ground_friction", physics.ground_friction);
            self.unless(usual.collision_width, "collision_width", physics.collision_width);
        }
    }

    pub(super) fn train(&mut self, train: &Train, spelling: &Spelling) {
        self.heading("[[train]]").text("id", &train.id).text("on", &train.on).number("offset", train.offset);
        self.text("facing", &train.facing).unless(0.0, "speed", train.speed);
        self.unless(0.0, "throttle", train.throttle)
            .unless(0.0, "brake", train.brake)
            .number("cruise", train.cruise);
        self.raw("vehicles", rakes(&train.vehicles));
        self.service(&train.service, spelling);
    }

    pub(super) fn spare(&mut self, spare: &Spare) {
        self.heading("[[spare]]").text("id", &spare.id);
        self.raw("vehicles", rakes(&spare.vehicles));
    }

    pub(super) fn order(&mut self, order: &Order, spelling: &Spelling) {
        self.heading("[[order]]")
            .number("time", order.time)
            .optional("train", order.train.as_deref().map(quoted));
        self.number("throttle", order.throttle).number("brake", order.brake).number("speed", order.speed);
        self.optional("uncouple", order.uncouple.map(|index| index.to_string()));
        self.optional("couple", order.couple.map(|couple| couple.to_string()));
        self.flag("rerail", order.rerail).number("horn", order.horn);
        self.optional("destination", order.destination.as_ref().map(|target| spelling.target(target, None)));
        self.optional("self_driving", order.self_driving.map(|is_so| is_so.to_string()));
        if let Some((track, route)) = &order.route {
            self.text("track", track).text("route", route).flag("backwards", order.backwards);
        }
        if let Some((signal, clears)) = &order.signal {
            self.text("signal", signal).raw("clear", clears.to_string());
        }
        order.lock.iter().for_each(|lock| self.lock_order(lock));
        order.ring.into_iter().for_each(|ring| self.ring(ring));
    }

    pub(super) fn run(&mut self, state: &RunState) {
        let broken = (!state.broken.is_empty()).then(|| list(state.broken.iter().map(|id| quoted(id))));
        self.heading("[state]").number("time", state.time).optional("broken", broken);
        for deck in &state.decks {
            self.heading("[[state.deck]]").text("track", &deck.track).number("angle", deck.angle);
            if let Some((target, rate)) = deck.turning {
                self.number("target", target).number("rate", rate);
            }
        }
        state.consists.iter().for_each(|consist| self.consist(consist));
        state.wrecks.iter().for_each(|wreck| self.wreck(wreck));
        self.traffic(&state.traffic);
    }

    fn wreck(&mut self, SavedWreck { train, index, left, wreck }: &SavedWreck) {
        self.heading("[[state.wreck]]").text("train", train).raw("index", index.to_string());
        self.raw("left", way(left)).number("offset", wreck.offset).number("rolled", wreck.rolled);
        self.raw("centre", numbers(&wreck.centre.to_array())).raw("heights", numbers(&wreck.heights));
        self.number("yaw", wreck.yaw).number("bank", wreck.bank).number("roll", wreck.roll);
        self.number("resting_roll", wreck.resting_roll).flag("crushed", wreck.crushed);
        self.raw("velocity", numbers(&wreck.velocity.to_array())).number("spin", wreck.spin);
        self.raw("falling", numbers(&wreck.falling)).raw("settling", wreck.settling.to_string());
    }

    fn consist(&mut self, SavedConsist { path, vehicles, controls }: &SavedConsist) {
        self.heading("[[state.consist]]").unless(0.0, "throttle", controls.throttle).unless(
            0.0,
            "brake",
            controls.brake,
        );
        self.unless(0.0, "applied_throttle", controls.applied_throttle).unless(
            0.0,
            "applied_brake",
            controls.applied_brake,
        );
        self.number("cruise", controls.cruise).flag("couple", controls.couple);
        self.raw("path", column(path.iter().map(way))).raw("vehicles", column(vehicles.iter().map(vehicle)));
    }
}

fn rakes(rakes: &[Rake]) -> String {
    list(rakes.iter().map(|rake| quoted(&rake.to_string())))
}

pub(super) fn way(way: &SavedWay) -> String {
    list([&way.piece, &way.ends[0], &way.ends[1]].into_iter().map(|name| quoted(name)))
}

fn vehicle(vehicle: &SavedVehicle) -> String {
    let [at, speed, rolled, force] =
        [vehicle.at, vehicle.speed, vehicle.rolled, vehicle.coupler_force].map(number);
    let (train, index) = (quoted(&vehicle.id.0), vehicle.id.1);
    let reversed = if vehicle.reversed { ", reversed = true" } else { "" };
    let [slip, held] = [("slip", vehicle.slip), ("held", vehicle.held)].map(|(key, value)| {
        if value == 0.0 { String::new() } else { format!(", {key} = {}", number(value)) }
    });
    format!(
        "{{ train = {train}, index = {index}{reversed}, at = {at}, speed = {speed}{slip}, rolled = {rolled}, coupler_force = {force}{held} }}"
    )
}
