//! Reading trains, orders and a saved run.

use tidewater_rail::{Controls, MAX_SPEED, Stock};

use super::{
    fields::{Field, Limits, Table, every},
    read_track::{self, LENGTH},
    values::{FRACTION, MOST_ENTRIES},
};
use crate::{
    Layout, Order, Rake, RunState, SavedConsist, SavedVehicle, SavedWay, StockType, TrackPiece, Train,
};

const SPEED: Limits = -MAX_SPEED..=MAX_SPEED;
const THROTTLE: Limits = -1.0..=1.0;
const FORCE: Limits = 0.0..=1e8;
const TIME: Limits = 0.0..=1e12;
const INDEX: Limits = 0.0..=1e9;

pub(super) fn read(root: &mut Table, layout: &mut Layout) {
    layout.track = read_track::read(root);
    layout.stock = root
        .named_tables("stock", stock)
        .into_iter()
        .map(|(id, figures)| StockType { id, figures })
        .collect();
    let trains = root.named_tables("train", |table| train(table, layout.track.first()));
    layout.trains = trains.into_iter().map(|(id, train)| Train { id, ..train }).collect();
    layout.orders = root.tables("order", MOST_ENTRIES, order);
    layout.state = root.table("state", |table| RunState {
        time: table.number("time", TIME).unwrap_or(0.0),
        consists: table.tables("consist", MOST_ENTRIES, consist),
    });
}

fn stock(table: &mut Table) -> Stock {
    let length = table.number("length", 1.0..=200.0).unwrap_or(10.0);
    let davis = |field: Field| field.numbers(3, &[FORCE; 3], "three numbers, [A, B, C],")?.try_into().ok();
    Stock {
        mass: table.number("mass", 10.0..=1e8).unwrap_or(40_000.0),
        length,
        wheelbase: table.number("wheelbase", 0.5..=length).unwrap_or(length * 3.0 / 5.0),
        resistance: table.get("resistance").and_then(davis).unwrap_or_default(),
        brake_force: table.number("brake_force", FORCE).unwrap_or(30_000.0),
        tractive_effort: table.number("tractive_effort", FORCE).unwrap_or(0.0),
        power: table.number("power", 0.0..=1e12).unwrap_or(0.0),
        slack: table.number("slack", 0.0..=0.5).unwrap_or(0.0),
        rotating_mass: table.number("rotating_mass", FRACTION).unwrap_or(0.0),
    }
}

fn train(table: &mut Table, first_piece: Option<&TrackPiece>) -> Train {
    let rakes = |field: Field| {
        let list = field.list(0..=usize::MAX, "a list such as [\"diesel\", \"3 x box-van\"]")?;
        every(list.into_iter().map(|rake| rake.text().map(Rake::parse)))
    };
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
        vehicles: table.get("vehicles").and_then(rakes).unwrap_or_else(|| vec![Rake::parse("diesel")]),
    }
}

fn order(table: &mut Table) -> Order {
    table.forbid_both("speed", "throttle");
    table.forbid_both("speed", "brake");
    let sets_route = table.has("track") || table.has("route");
    let [track, route] =
        ["track", "route"].map(|key| if sets_route { table.require(key) } else { table.get(key) });
    Order {
        time: table.number("time", TIME).unwrap_or(0.0),
        train: table.name("train"),
        throttle: table.number("throttle", THROTTLE),
        brake: table.number("brake", FRACTION),
        speed: table.number("speed", SPEED),
        uncouple: table.get("uncouple").and_then(|index| index.whole(INDEX)),
        couple: table.get("couple").and_then(Field::flag),
        route: track.and_then(Field::name).zip(route.and_then(Field::name).map(|route| route.to_lowercase())),
    }
}

fn consist(table: &mut Table) -> SavedConsist {
    let way = |field: Field| {
        let parts = field.list(3..=3, "[piece, the end entered, the end left]")?;
        Some(SavedWay { piece: parts[0].name()?, ends: [parts[1].name()?, parts[2].name()?] })
    };
    let path = table.require("path").and_then(|path| path.list(0..=usize::MAX, "a list of routes"));
    SavedConsist {
        path: path.into_iter().flatten().filter_map(way).collect(),
        vehicles: table.tables("vehicles", MOST_ENTRIES, vehicle),
        controls: Controls {
            throttle: table.number("throttle", THROTTLE).unwrap_or(0.0),
            brake: table.number("brake", FRACTION).unwrap_or(0.0),
            applied_throttle: table.number("applied_throttle", THROTTLE).unwrap_or(0.0),
            applied_brake: table.number("applied_brake", FRACTION).unwrap_or(0.0),
            cruise: table.number("cruise", SPEED),
            couple: table.get("couple").and_then(Field::flag).unwrap_or(false),
        },
    }
}

fn vehicle(table: &mut Table) -> SavedVehicle {
    const ANY: Limits = -1e20..=1e20;
    table.name = "vehicle";
    SavedVehicle {
        train: table.require("train").and_then(Field::name).unwrap_or_default(),
        index: table.get("index").and_then(|index| index.whole(INDEX)).unwrap_or(0),
        reversed: table.get("reversed").and_then(Field::flag).unwrap_or(false),
        at: table.number("at", ANY).unwrap_or(0.0),
        // Rounding may leave a vehicle a hair over the greatest speed.
        speed: table.number("speed", -MAX_SPEED - 1.0..=MAX_SPEED + 1.0).unwrap_or(0.0),
        rolled: table.number("rolled", ANY).unwrap_or(0.0),
        coupler_force: table.number("coupler_force", ANY).unwrap_or(0.0),
    }
}
