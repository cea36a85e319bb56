//! How much track can be drawn.

use std::collections::HashMap;

use glam::{DVec2, IVec2};
use tidewater_rail::Track;

/// The most track that is drawn, in metres.
pub const MOST_TRACK: f64 = 1_000_000.0;
/// The most in any three by three cells. Near the camera 100 km take 200 MB to draw on a software adapter, and tracks
/// 4 m apart all over such a square come to 141.
const MOST_HEAPED: f64 = 150_000.0;
/// The side of a cell, in metres.
const CELL: f64 = 250.0;
/// Track is counted in lengths of at most this many metres.
const STEP: f64 = 50.0;

/// A layout that can be checked and driven, but is too big to draw.
#[derive(Debug, thiserror::Error)]
pub enum TooMuchTrack {
    /// With its metres.
    #[error("it has {:.0} km of track, and at most {:.0} km can be drawn", .0 / 1e3, MOST_TRACK / 1e3)]
    InAll(f64),
    /// With the metres, and the middle of the square that they are in.
    #[error(
        "it has {:.0} km of track in a square of {} m round east {}, north {}, and at most {:.0} km can be drawn in one",
        .0 / 1e3, 3.0 * CELL, .1.x, .1.y, MOST_HEAPED / 1e3
    )]
    Heaped(f64, DVec2),
}

pub(crate) fn check(track: &Track) -> Result<(), TooMuchTrack> {
    match track.length() {
        ..=MOST_HEAPED => return Ok(()),
        length if length > MOST_TRACK => return Err(TooMuchTrack::InAll(length)),
        _ => {}
    }
    let mut cells = HashMap::<IVec2, f64>::new();
    for route in track.pieces().flat_map(|(_, piece)| piece.routes()) {
        let count = (route.length() / STEP).ceil();
        let step = route.length() / count;
        for index in 0..count as u32 {
            let at = route.pose((f64::from(index) + 0.5) * step).position.truncate();
            *cells.entry((at / CELL).floor().as_ivec2()).or_default() += step;
        }
    }
    let round = |cell: IVec2| {
        (0..9).filter_map(|it| cells.get(&(cell + IVec2::new(it % 3, it / 3) - 1))).sum::<f64>()
    };
    let squares = cells.keys().map(|cell| (round(*cell), cell.to_array()));
    match squares.filter(|square| square.0 > MOST_HEAPED).reduce(|a, b| if a < b { b } else { a }) {
        Some((metres, cell)) => {
            Err(TooMuchTrack::Heaped(metres, (IVec2::from(cell).as_dvec2() + 0.5) * CELL))
        }
        None => Ok(()),
    }
}
