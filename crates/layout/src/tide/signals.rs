//! Reading and writing signals, and places on the track.

use tidewater_rail::Hand;

use super::{
    fields::{Field, Table},
    read_track::{HANDS, LENGTH},
    text::{Text, quoted},
    values::MOST_ENTRIES,
};
use crate::{Layout, Location, Signal, SignalKind};

const KINDS: [(&str, SignalKind); 2] = [
    (SignalKind::Semaphore.name(), SignalKind::Semaphore),
    (SignalKind::ColourLight.name(), SignalKind::ColourLight),
];

pub(super) fn read(root: &mut Table, layout: &mut Layout) {
    layout.signalling = root.table("signals", |table| table.require("everywhere")?.word(&KINDS)).flatten();
    let signal = |table: &mut Table| Signal {
        id: String::new(),
        location: table.location(),
        kind: table.word("kind", &KINDS).or(layout.signalling).unwrap_or_default(),
        side: table.word("side", &HANDS),
    };
    let signals = root.named_tables("signal", MOST_ENTRIES, signal).into_iter();
    layout.signals = signals.map(|(id, signal)| Signal { id, ..signal }).collect();
}

/// The signal that an order is for, and whether its route is to be set.
pub(super) fn order(table: &mut Table) -> Option<(String, bool)> {
    table.needs("clear", "signal");
    let clears = table.get("clear").and_then(Field::flag).unwrap_or(true);
    table.name("signal").map(|signal| (signal, clears))
}

impl Table<'_> {
    /// The keys `on`, `offset`, `facing` and `from`.
    pub(super) fn location(&mut self) -> Location {
        Location {
            on: self.required_name("on"),
            offset: self.number("offset", 0.0..=*LENGTH.end()),
            facing: self.name("facing").map(|end| end.to_ascii_lowercase()),
            from: self.name("from").map(|end| end.to_ascii_lowercase()),
        }
    }
}

impl Text {
    pub(super) fn signals(&mut self, layout: &Layout) {
        if let Some(kind) = layout.signalling {
            self.heading("[signals]").text("everywhere", kind.name());
        }
        for Signal { id, location, kind, side } in &layout.signals {
            self.heading("[[signal]]").text("id", id).location(location).text("kind", kind.name());
            self.optional("side", side.map(|side| quoted(if side == Hand::Left { "left" } else { "right" })));
        }
    }

    pub(super) fn location(&mut self, Location { on, offset, facing, from }: &Location) -> &mut Self {
        self.text("on", on).number("offset", *offset);
        self.optional("facing", facing.as_deref().map(quoted)).optional("from", from.as_deref().map(quoted))
    }
}
