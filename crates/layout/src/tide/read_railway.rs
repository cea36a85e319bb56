//! Reading trains and orders.

use std::{collections::HashSet, sync::Arc};

use tidewater_input::{Finding, Speller, excerpt};
use tidewater_kit::figures;
use tidewater_rail::{Conditions, MAX_SPEED, MAX_STROKE, Stock};

use super::{
    fields::{Field, Limits, Table, every},
    read_run,
    read_track::{self, LENGTH},
    read_water, services,
    shelf::Shelf,
    values::{FRACTION, INDEX, MOST_ENTRIES},
};
use crate::{Layout, Order, Rake, Spare, StockType, TrackPiece, Train, is_name};

pub(super) const SPEED: Limits = -MAX_SPEED..=MAX_SPEED;
pub(super) const THROTTLE: Limits = -1.0..=1.0;
const BLAST: Limits = 0.1..=60.0;
const FORCE: Limits = 0.0..=1e8;
pub(super) const STOCK_LENGTH: Limits = 1.0..=200.0;
const TIME: Limits = 0.0..=1e12;

pub(super) fn read(root: &mut Table, layout: &mut Layout, shelf: &mut Shelf) {
    layout.track = read_track::read(root);
    super::signals::read(root, layout);
    layout.stops = services::stops(root);
    let mut speller = Speller::default();
    let types = root.named_tables("stock", MOST_ENTRIES, |table| stock_type(table, shelf, &mut speller));
    layout.stock = types.into_iter().map(|(id, stock)| StockType { id, ..stock }).collect();
    let mut known: HashSet<_> = layout.stock.iter().map(|stock| stock.id.clone()).collect();
    let trains = root.named_tables("train", MOST_ENTRIES, |table| {
        let train = train(table, layout.track.first());
        let unknown = train.vehicles.iter().map(|rake| Rake::parts(&rake.stock).0);
        let unknown = unknown.filter(|kind| known.insert((*kind).to_owned()));
        layout.stock.extend(unknown.filter_map(|kind| modded(kind, table, shelf)));
        train
    });
    layout.trains = trains.into_iter().map(|(id, train)| Train { id, ..train }).collect();
    let spares = root.named_tables("spare", MOST_ENTRIES, vehicles).into_iter();
    layout.spares = spares.map(|(id, vehicles)| Spare { id, vehicles }).collect();
    layout.orders = root.tables("order", MOST_ENTRIES, order);
    services::tell_pieces_from_stops(layout);
    layout.physics = root.table("physics", physics).unwrap_or_default();
    layout.state = root.table("state", read_run::read);
}

fn physics(table: &mut Table) -> Conditions {
    let usual = Conditions::default();
    Conditions {
        adhesion: table.number("adhesion", 0.05..=10.0).unwrap_or(usual.adhesion),
        curve_resistance: table.number("curve_resistance", 0.0..=5.0).unwrap_or(usual.curve_resistance),
        overturning: table.get("overturning").and_then(Field::flag).unwrap_or(usual.overturning),
        ground_friction: table.number("ground_friction", 0.05..=5.0).unwrap_or(usual.ground_friction),
        collision_width: table.number("collision_width", 0.3..=1.0).unwrap_or(usual.collision_width),
    }
}

fn stock_type(table: &mut Table, shelf: &mut Shelf, speller: &mut Speller) -> StockType {
    table.needs("model", "id");
    let model = table.name("model");
    let listed = model.as_deref().and_then(|name| figures::stock(&name.to_lowercase()));
    let offered = model.as_deref().filter(|name| listed.is_none() && shelf.offers(name));
    if let (Some(name), None, None) = (&model, offered, &listed) {
        let message = format!("`{}` is neither a .gltf or .glb file nor the id of a mod", excerpt(name));
        let fix = speller.fix(name, shelf.mods().keys().map(String::as_str));
        table.report("model", Finding { fix, ..Finding::warning("model-skipped", message) });
    }
    let file = offered.and_then(|name| shelf.file(name, (table, "model")));
    let figures =
        stock(table, file.map_or(listed.unwrap_or(Stock::PLAIN).length, |file| file.usual_length()));
    if let Some((name, id)) = offered.zip(table.entries.get("id").and_then(|id| id.as_str())) {
        shelf.roll(id.trim(), name, figures.length, (table, "model"));
    }
    StockType { id: String::new(), figures, model }
}

/// The type of a vehicle that a train names by a mod's id or a file's path. It becomes one of the layout's own, so
/// a save keeps its figures.
fn modded(name: &str, train: &Table, shelf: &mut Shelf) -> Option<StockType> {
    if !is_name(name) || figures::stock(&name.to_lowercase()).is_some() || !shelf.offers(name) {
        return None;
    }
    let figures = shelf.file(name, (train, "vehicles")).map_or(Stock::PLAIN, |file| {
        let length = file.usual_length();
        file.figures.clone().unwrap_or(Stock { length, wheelbase: length * 3.0 / 5.0, ..Stock::PLAIN })
    });
    shelf.roll(name, name, figures.length, (train, "vehicles"));
    Some(StockType { id: name.to_owned(), figures, model: Some(name.to_owned()) })
}

/// A vehicle's figures. `length` is its length if the table gives none.
pub(super) fn stock(table: &mut Table, length: f64) -> Stock {
    let plain = Stock::PLAIN;
    let davis = |field: Field| field.numbers(3, &[FORCE; 3], "three numbers, [A, B, C],")?.try_into().ok();
    let resistance = table.get("resistance").and_then(davis).unwrap_or_default();
    let effort_curve = table.get("effort_curve").and_then(effort_curve);
    let strongest =
        effort_curve.iter().flat_map(|curve| curve.iter()).map(|point| point[1]).fold(0.0, f64::max);
    let mut number = |key, limits, usual| table.number(key, limits).unwrap_or(usual);
    let length = number("length", STOCK_LENGTH, length);
    Stock {
        mass: number("mass", 10.0..=1e8, plain.mass),
        length,
        wheelbase: number("wheelbase", 0.5..=length, length * 3.0 / 5.0),
        centre_of_mass: number("centre_of_mass", 0.1..=5.0, plain.centre_of_mass),
        rotating_mass: number("rotating_mass", FRACTION, 0.0),
        resistance,
        starting_resistance: number("starting_resistance", FORCE, 0.0),
        brake_force: number("brake_force", FORCE, plain.brake_force),
        tractive_effort: number("tractive_effort", FORCE, strongest),
        power: number("power", 0.0..=1e12, 0.0),
        effort_curve,
        driven: number("driven", 0.01..=1.0, plain.driven),
        slack: number("slack", 0.0..=0.5, 0.0),
        buffer_stroke: number("buffer_stroke", 0.0..=MAX_STROKE, 0.0),
        draw_stroke: number("draw_stroke", 0.0..=MAX_STROKE, 0.0),
        like: None,
        gauge: tidewater_rail::STANDARD_GAUGE,
    }
}

fn effort_curve(field: Field) -> Option<Arc<[[f64; 2]]>> {
    let points = field.list(1..=1000, "a list of 1 to 1,000 pairs, such as [[0, 180000], [20, 30000]]")?;
    let point = |point: Field| {
        point.numbers(2, &[0.0..=MAX_SPEED, FORCE], "pairs of [m/s, newtons]")?.try_into().ok()
    };
    let curve: Vec<[f64; 2]> = every(points.into_iter().map(point))?;
    if !curve.is_sorted_by(|slower, faster| slower[0] < faster[0]) {
        return field.reject(Finding::error("out-of-range", "the speeds of `effort_curve` must rise"));
    }
    Some(curve.into())
}

fn vehicles(table: &mut Table) -> Vec<Rake> {
    let rakes = |field: Field| {
        let list = field.list(0..=usize::MAX, "a list such as [\"diesel\", \"3 x box-van\"]")?;
        every(list.into_iter().map(|rake| rake.text().map(Rake::parse)))
    };
    table.get("vehicles").and_then(rakes).unwrap_or_else(|| vec![Rake::parse("diesel")])
}

fn train(table: &mut Table, first_piece: Option<&TrackPiece>) -> Train {
    let on = if first_piece.is_some() { table.get("on") } else { table.require("on") };
    Train {
        id: String::new(),
        on: on
            .and_then(Field::name)
            .or_else(|| first_piece.map(|piece| piece.id.clone()))
            .unwrap_or_default(),
        offset: table.number("offset", 0.0..=*LENGTH.end()),
        facing: table.name("facing").map_or("end".to_owned(), |end| end.to_lowercase()),
        speed: table.number("speed", SPEED).unwrap_or(0.0),
        throttle: table.number("throttle", THROTTLE).unwrap_or(0.0),
        brake: table.number("brake", FRACTION).unwrap_or(0.0),
        cruise: table.number("cruise", SPEED),
        vehicles: vehicles(table),
        service: services::service(table),
    }
}

fn order(table: &mut Table) -> Order {
    table.forbid_both("speed", "throttle");
    table.forbid_both("speed", "brake");
    ["throttle", "brake", "speed"].into_iter().for_each(|control| table.forbid_both("destination", control));
    let sets_route = ["track", "route", "backwards"].iter().any(|key| table.has(key));
    let [track, route] =
        ["track", "route"].map(|key| if sets_route { table.require(key) } else { table.get(key) });
    Order {
        time: table.number("time", TIME).unwrap_or(0.0),
        train: table.name("train"),
        throttle: table.number("throttle", THROTTLE),
        brake: table.number("brake", FRACTION),
        speed: if table.has("water") { None } else { table.number("speed", SPEED) },
        lock: read_water::lock_order(table),
        ring: read_water::ring(table),
        signal: super::signals::order(table),
        uncouple: table.whole("uncouple", INDEX),
        couple: table.get("couple").and_then(Field::flag),
        horn: table.number("horn", BLAST),
        destination: services::destination(table),
        self_driving: table.get("self_driving").and_then(Field::flag),
        rerail: table.flag("rerail"),
        backwards: table.flag("backwards"),
        route: track.and_then(Field::name).zip(route.and_then(Field::name).map(|route| route.to_lowercase())),
    }
}
