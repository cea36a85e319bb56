//! Reading a saved run.

use glam::DVec2;
use tidewater_rail::{Controls, MAX_SPEED, Wreck};

use super::{
    fields::{Field, Limits, Table, every},
    read_railway::{SPEED, THROTTLE},
    values::{CLOCK, FRACTION, INDEX, MOST_ENTRIES},
};
use crate::{RunState, SavedConsist, SavedDeck, SavedVehicle, SavedWay, SavedWreck};

const ANY: Limits = -1e20..=1e20;
/// Rounding may leave a vehicle a hair over the greatest speed, and a blow may throw one faster still.
const FLUNG: Limits = -10.0 * MAX_SPEED..=10.0 * MAX_SPEED;
const PLACE: Limits = -1e12..=1e12;
const ANGLE: Limits = -2.0..=2.0;

pub(super) fn read(table: &mut Table) -> RunState {
    let names =
        |field: Field| every(field.list(0..=MOST_ENTRIES, "a list of ids")?.into_iter().map(Field::name));
    RunState {
        time: table.number("time", CLOCK).unwrap_or(0.0),
        broken: table.get("broken").and_then(names).unwrap_or_default(),
        decks: table.tables("deck", MOST_ENTRIES, deck),
        consists: table.tables("consist", MOST_ENTRIES, consist),
        wrecks: table.tables("wreck", MOST_ENTRIES, wreck),
        traffic: super::traffic::read(table),
    }
}

fn deck(table: &mut Table) -> SavedDeck {
    let [angle, target] = ["angle", "target"].map(|key| table.number(key, -1e6..=1e6));
    let rate = table.number("rate", -10.0..=10.0).unwrap_or(0.0);
    SavedDeck {
        track: table.required_name("track"),
        angle: angle.unwrap_or(0.0),
        turning: target.map(|target| (target, rate)),
    }
}

pub(super) fn way(field: Field) -> Option<SavedWay> {
    let parts = field.list(3..=3, "[piece, the end entered, the end left]")?;
    Some(SavedWay { piece: parts[0].name()?, ends: [parts[1].name()?, parts[2].name()?] })
}

fn wreck(table: &mut Table) -> SavedWreck {
    let mut pair =
        |key, limits| table.get(key).and_then(|field| field.pair(limits, "two numbers")).unwrap_or_default();
    let [centre, heights] = ["centre", "heights"].map(|key| pair(key, PLACE));
    let (velocity, falling) = (pair("velocity", FLUNG), pair("falling", 0.0..=1e4));
    let mut number = |key, limits| table.number(key, limits).unwrap_or(0.0);
    let [bank, roll, resting_roll] = ["bank", "roll", "resting_roll"].map(|key| number(key, ANGLE));
    let (yaw, spin) = (number("yaw", PLACE), number("spin", FLUNG));
    let (rolled, offset) = (number("rolled", ANY), number("offset", 0.0..=1e7));
    SavedWreck {
        train: table.required_name("train"),
        index: table.whole("index", INDEX).unwrap_or(0),
        left: table.require("left").and_then(way).unwrap_or_default(),
        wreck: Wreck {
            centre: DVec2::from(centre),
            velocity: DVec2::from(velocity),
            crushed: table.flag("crushed"),
            settling: table.whole("settling", 0.0..=1000.0).unwrap_or(1) as u32,
            way: SavedWreck::NO_WAY,
            yaw,
            spin,
            heights,
            falling,
            bank,
            roll,
            resting_roll,
            rolled,
            offset,
        },
    }
}

fn consist(table: &mut Table) -> SavedConsist {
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
            couple: table.flag("couple"),
        },
    }
}

fn vehicle(table: &mut Table) -> SavedVehicle {
    table.name = "vehicle";
    SavedVehicle {
        id: (table.required_name("train"), table.whole("index", INDEX).unwrap_or(0)),
        reversed: table.flag("reversed"),
        at: table.number("at", ANY).unwrap_or(0.0),
        speed: table.number("speed", FLUNG).unwrap_or(0.0),
        slip: table.number("slip", SPEED).unwrap_or(0.0),
        rolled: table.number("rolled", ANY).unwrap_or(0.0),
        held: table.number("held", ANY).unwrap_or(0.0),
        coupler_force: table.number("coupler_force", ANY).unwrap_or(0.0),
    }
}
