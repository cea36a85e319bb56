//! Writing trains, orders and a saved run.

use super::text::{Text, column, list, number, numbers, quoted};
use crate::{Order, SavedConsist, SavedVehicle, SavedWay, StockType, Train};

impl Text {
    pub(super) fn stock(&mut self, StockType { id, figures }: &StockType) {
        self.heading("[[stock]]")
            .text("id", id)
            .number("mass", figures.mass)
            .number("length", figures.length);
        self.number("wheelbase", figures.wheelbase).raw("resistance", numbers(&figures.resistance));
        self.number("brake_force", figures.brake_force).unless(
            0.0,
            "tractive_effort",
            figures.tractive_effort,
        );
        self.unless(0.0, "power", figures.power).unless(0.0, "slack", figures.slack);
        self.unless(0.0, "rotating_mass", figures.rotating_mass);
    }

    pub(super) fn train(&mut self, train: &Train) {
        self.heading("[[train]]").text("id", &train.id).text("on", &train.on).number("offset", train.offset);
        self.text("facing", &train.facing).unless(0.0, "speed", train.speed);
        self.unless(0.0, "throttle", train.throttle)
            .unless(0.0, "brake", train.brake)
            .number("cruise", train.cruise);
        self.raw("vehicles", list(train.vehicles.iter().map(|rake| quoted(&rake.to_string()))));
    }

    pub(super) fn order(&mut self, order: &Order) {
        self.heading("[[order]]")
            .number("time", order.time)
            .optional("train", order.train.as_deref().map(quoted));
        self.number("throttle", order.throttle).number("brake", order.brake).number("speed", order.speed);
        self.optional("uncouple", order.uncouple.map(|index| index.to_string()));
        self.optional("couple", order.couple.map(|couple| couple.to_string()));
        if let Some((track, route)) = &order.route {
            self.text("track", track).text("route", route);
        }
    }

    pub(super) fn consist(&mut self, SavedConsist { path, vehicles, controls }: &SavedConsist) {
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
        self.number("cruise", controls.cruise).optional("couple", controls.couple.then(|| true.to_string()));
        self.raw("path", column(path.iter().map(way))).raw("vehicles", column(vehicles.iter().map(vehicle)));
    }
}

fn way(way: &SavedWay) -> String {
    list([&way.piece, &way.ends[0], &way.ends[1]].into_iter().map(|name| quoted(name)))
}

fn vehicle(vehicle: &SavedVehicle) -> String {
    let [at, speed, rolled, force] =
        [vehicle.at, vehicle.speed, vehicle.rolled, vehicle.coupler_force].map(number);
    let (train, index) = (quoted(&vehicle.train), vehicle.index);
    let reversed = if vehicle.reversed { ", reversed = true" } else { "" };
    format!(
        "{{ train = {train}, index = {index}{reversed}, at = {at}, speed = {speed}, rolled = {rolled}, coupler_force = {force} }}"
    )
}
