//! Stops, and where a train that drives itself is to go, as they are written down.

use std::ops::RangeInclusive;

use tidewater_rail::{Mark, Track};

use super::Location;

/// A named place at which trains call.
#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    /// Its name, unique among the stops.
    pub id: String,
    /// Where the middle of a train is to stand. Any of them will do, and there is at least one.
    pub platforms: Vec<Location>,
    /// Whether the lines beside its only platform will do too, so that trains can pass there.
    pub spreads: bool,
}

/// Somewhere that a train can be sent.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// The stop with this id.
    Stop(String),
    /// A place that has no name of its own.
    Track(Location),
}

/// One stop of a train's round.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// Where.
    pub at: Target,
    /// Seconds to stand there, in place of [`Service::wait`].
    pub wait: Option<f64>,
}

/// What a train does by itself. With neither stops nor a destination, it is driven by hand.
#[derive(Clone, Debug, PartialEq)]
pub struct Service {
    /// Its round.
    pub stops: Vec<Call>,
    /// Whether it goes on from the last of those to the first.
    pub repeats: bool,
    /// Where it is to go and stay. The round is kept, but set aside.
    pub destination: Option<Target>,
    /// Seconds to stand at each stop.
    pub wait: f64,
    /// In m/s.
    pub top_speed: f64,
}

impl Stop {
    /// The most stops in a layout, and the most places without a name that its trains are sent to.
    pub const MOST: usize = 5000;

    /// The most platforms of one stop.
    pub(crate) const MOST_PLATFORMS: usize = 100;
}

impl Target {
    /// The id of its stop, or of its piece.
    pub fn name(&self) -> &str {
        match self {
            Self::Stop(id) => id,
            Self::Track(location) => &location.on,
        }
    }
}

impl Location {
    /// The one for a mark, where the direction does not matter. It names no end unless its route needs it.
    pub fn platform(track: &Track, mark: Mark) -> Self {
        let whole = Self::of(track, mark, false);
        if mark.route == 0 { Self { facing: None, from: None, ..whole } } else { whole }
    }

    /// As a place to stand, a location with no offset is the middle of its route and not the end.
    pub(crate) fn centred(&self, track: &Track, mark: Mark) -> Mark {
        if self.offset.is_some() {
            mark
        } else {
            Mark { offset: track.route(mark.way()).length() / 2.0, ..mark }
        }
    }
}

impl Service {
    /// The most stops in one round.
    pub const MOST_CALLS: usize = 1000;

    /// The seconds that a train may be told to wait: up to a day.
    pub const WAITS: RangeInclusive<f64> = 0.0..=86_400.0;

    /// The top speeds that it may be given, in m/s.
    pub(crate) const TOP_SPEEDS: RangeInclusive<f64> = 0.5..=100.0;

    /// Whether it has nowhere to go.
    pub fn is_empty(&self) -> bool {
        self.stops.is_empty() && self.destination.is_none()
    }

    /// Replaces each place that it goes to, and leaves out those for which `now` gives nothing.
    pub(crate) fn retarget(&mut self, now: impl Fn(&Target) -> Option<Target>) {
        self.stops =
            self.stops.iter().filter_map(|call| Some(Call { at: now(&call.at)?, ..*call })).collect();
        self.destination = self.destination.as_ref().and_then(now);
    }
}

impl Default for Service {
    fn default() -> Self {
        Self {
            stops: Vec::new(),
            repeats: true,
            destination: None,
            wait: 20.0,
            top_speed: tidewater_rail::Service::TOP_SPEED,
        }
    }
}
