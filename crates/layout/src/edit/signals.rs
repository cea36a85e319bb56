//! Edits of signals. A signal is named by its place among the layout's [posts](Layout::posts).
//!
//! Those that [`Layout::signalling`] adds have no entries, so they are all given one before any of them is changed.

use std::collections::HashSet;

use tidewater_rail::{Hand, Mark, Track};

use super::{Along, Change, Edit, Rows, names, orders, relay::Relay};
use crate::{Layout, Location, Signal, SignalKind, railway};

/// Adds a signal for trains that go the way that a route runs, or `backwards`.
pub fn place(
    layout: &Layout,
    track: &Track,
    at: Along,
    backwards: bool,
    look: (SignalKind, Option<Hand>),
) -> Edit {
    let stem = format!("signal-{}", layout.signals.len() + 1);
    let id = names::unused(&stem, layout.signals.iter().map(|signal| &*signal.id));
    let signal = Signal { id, location: location(track, at, backwards), kind: look.0, side: look.1 };
    Change::Signals(Rows::append(&layout.signals, [signal])).into()
}

/// Where a signal at a point of the track is.
pub fn location(track: &Track, Along { piece, route, s }: Along, backwards: bool) -> Location {
    Location::of(track, Mark { piece, route, offset: s }, backwards)
}

/// Changes one signal in any way but its name.
pub fn change(layout: &Layout, track: &Track, index: usize, change: impl FnOnce(&mut Signal)) -> Edit {
    let (edit, mut signals) = with_entry(layout, track, index);
    signals.get_mut(index).map(change);
    edit.and(replace(layout, &signals))
}

/// Takes one signal away.
pub fn remove(layout: &Layout, track: &Track, index: usize) -> Edit {
    let (edit, signals) = with_entry(layout, track, index);
    let others = signals.into_iter().enumerate().filter(|(at, _)| *at != index).map(|(_, signal)| signal);
    edit.and(replace(layout, &Vec::from_iter(others)))
}

/// Takes every signal away.
pub fn remove_all(layout: &Layout) -> Edit {
    replace(layout, &[]).and(Edit::from_iter(layout.signalling.map(|_| Change::Signalling(None))))
}

/// Puts a signal wherever the track needs one and has none. Also gives how many.
pub fn signal_throughout(layout: &Layout, track: &Track, kind: SignalKind) -> (Edit, usize) {
    let missing = railway::missing_signals(track, &layout.posts(track), kind);
    let entries = missing.iter().map(|post| post.entry(track));
    (Change::Signals(Rows::append(&layout.signals, entries)).into(), missing.len())
}

/// Keeps the signals on track that has been laid again.
pub(super) fn follow(layout: &Layout, relay: &Relay) -> Edit {
    let follow =
        |signal: &Signal| Some(Signal { location: relay.follow(&signal.location)?, ..signal.clone() });
    replace(layout, &Vec::from_iter(layout.signals.iter().filter_map(follow)))
}

/// Entries among which is one for a post, and the edit that stops the rest from being added twice.
fn with_entry(layout: &Layout, track: &Track, index: usize) -> (Edit, Vec<Signal>) {
    let mut signals = layout.signals.clone();
    if index < signals.len() {
        return (Edit::default(), signals);
    }
    signals.extend(layout.posts(track).iter().skip(layout.signals.len()).map(|post| post.entry(track)));
    (Change::Signalling(None).into(), signals)
}

/// Makes these the layout's signals. What was ordered of any other is forgotten.
fn replace(layout: &Layout, signals: &[Signal]) -> Edit {
    let ids: HashSet<_> = signals.iter().map(|signal| &signal.id).collect();
    Edit::from_iter([
        Change::Signals(Rows::between(&layout.signals, signals)),
        orders::amended(layout, |order| _ = order.signal.take_if(|(id, _)| !ids.contains(&*id))),
    ])
}
