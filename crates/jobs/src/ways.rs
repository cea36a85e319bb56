//! The track graph as a shunter sees it, with the points lying any way that they can.

use tidewater_rail::{Track, Way};

/// A point on a centre line, and a direction of travel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Heading {
    pub way: Way,
    /// Metres from where the way is entered.
    pub gone: f64,
}

/// The ways that can follow one.
pub(crate) fn onward(track: &Track, way: Way) -> impl Iterator<Item = Way> {
    track.beyond(way).into_iter().flat_map(|port| track.ways_from(port))
}

pub(crate) fn length(track: &Track, way: Way) -> f64 {
    track.route(way).length()
}
