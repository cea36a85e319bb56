//! The drivers, routes and barriers of a saved run, read and written.

use tidewater_rail::{CLOSING_TIME, DriverState, Halt, Reach};

use super::{
    fields::{Limits, Table},
    read_run,
    text::{Text, column, number, numbers},
    values::{CLOCK, INDEX, MOST_ENTRIES},
    write_railway,
};
use crate::{SavedTraffic, SavedWay};

const METRES: Limits = 0.0..=1e12;

/// From the `[state]` table.
pub(super) fn read(table: &mut Table) -> SavedTraffic {
    SavedTraffic {
        drivers: table.tables("driver", MOST_ENTRIES, driver),
        set_by_hand: table.tables("route", MOST_ENTRIES, |table| {
            (way(table), table.number("offset", METRES).unwrap_or(0.0))
        }),
        barriers: table.tables("crossing", MOST_ENTRIES, |table| {
            (way(table), table.number("phase", 0.0..=CLOSING_TIME).unwrap_or(0.0), table.flag("closing"))
        }),
    }
}

fn driver(table: &mut Table) -> DriverState<String, SavedWay> {
    let index = |table: &mut Table, key| table.whole(key, INDEX).unwrap_or(0);
    DriverState {
        train: table.required_name("train"),
        is_by_hand: table.flag("by_hand"),
        call: index(table, "call"),
        is_backing: table.flag("backing"),
        is_leaving: table.flag("leaving"),
        rounds: table.get("rounds").and_then(|field| field.pair(CLOCK, "two times")).unwrap_or_default(),
        origin: table.table("origin", reach).zip(Some(index(table, "origin_call"))),
        road: table.tables("road", MOST_ENTRIES, reach),
        cleared: table.number("cleared", METRES).unwrap_or(0.0),
        halted_at: table.number("halted_at", CLOCK),
        asked_at: table.number("asked_at", CLOCK),
    }
}

fn reach(table: &mut Table) -> Reach<SavedWay> {
    let (is_call, reverses) = (table.flag("call"), table.flag("reverses"));
    Reach {
        way: way(table),
        span: table.require("span").and_then(|field| field.pair(METRES, "two offsets")).unwrap_or_default(),
        halt: table.number("halt", METRES).map(|short| Halt { short, is_call, reverses }),
    }
}

fn way(table: &mut Table) -> SavedWay {
    table.require("way").and_then(read_run::way).unwrap_or_default()
}

impl Text {
    pub(super) fn traffic(&mut self, SavedTraffic { drivers, set_by_hand, barriers }: &SavedTraffic) {
        for driver in drivers {
            self.heading("[[state.driver]]")
                .text("train", &driver.train)
                .raw("call", driver.call.to_string());
            self.flag("by_hand", driver.is_by_hand)
                .flag("backing", driver.is_backing)
                .flag("leaving", driver.is_leaving);
            self.number("halted_at", driver.halted_at).number("asked_at", driver.asked_at);
            if let Some((place, call)) = &driver.origin {
                self.raw("origin", written(place)).raw("origin_call", call.to_string());
            }
            self.raw("rounds", numbers(&driver.rounds)).unless(0.0, "cleared", driver.cleared);
            self.optional("road", (!driver.road.is_empty()).then(|| column(driver.road.iter().map(written))));
        }
        for (way, offset) in set_by_hand {
            self.heading("[[state.route]]").raw("way", write_railway::way(way)).number("offset", *offset);
        }
        for (way, phase, is_closing) in barriers {
            self.heading("[[state.crossing]]").raw("way", write_railway::way(way));
            self.number("phase", *phase).flag("closing", *is_closing);
        }
    }
}

fn written(Reach { way, span, halt }: &Reach<SavedWay>) -> String {
    let halt = halt.map_or_else(String::new, |Halt { short, is_call, reverses }| {
        let flags = [(", call = true", is_call), (", reverses = true", reverses)];
        flags
            .iter()
            .filter(|flag| flag.1)
            .fold(format!(", halt = {}", number(short)), |text, flag| text + flag.0)
    });
    format!("{{ way = {}, span = {}{halt} }}", write_railway::way(way), numbers(span))
}
