//! Track that the ground cannot hold up, because other track is under it.

use std::collections::HashMap;

use glam::{DVec3, IVec2};
use tidewater_input::{Finding, excerpt};
use tidewater_rail::{Piece, Track};

use crate::{Subject, problem::Problems, stage::MOST_TRACK};

/// The side of the squares in which heights are compared, and the step along the track, in metres.
const CELL: f64 = 3.0;
/// More than the steepest line can climb from one square to the far side of the next.
const OVERHEAD: f64 = 3.0;

pub(super) fn check(track: &Track, problems: &mut Problems) {
    // Track that cannot be drawn is not looked at.
    if track.length() > MOST_TRACK {
        return;
    }
    let square = |point: DVec3| (point.truncate() / CELL).floor().as_ivec2();
    let mut lowest: HashMap<IVec2, (f64, &Piece)> = HashMap::new();
    for (point, piece) in track.pieces().flat_map(|(_, piece)| points(piece).map(move |point| (point, piece)))
    {
        let kept = lowest.entry(square(point)).or_insert((point.z, piece));
        if point.z < kept.0 {
            *kept = (point.z, piece);
        }
    }
    for (id, piece) in track.pieces() {
        let under = |point: DVec3| {
            let mut around = (0..9)
                .filter_map(|index| lowest.get(&(square(point) + IVec2::new(index % 3, index / 3) - 1)));
            around
                .find(|(height, _)| point.z - height > OVERHEAD)
                .map(|(height, other)| (point, point.z - height, other.id()))
        };
        if let Some((point, rise, other)) = points(piece).find_map(under) {
            let (own, other) = (excerpt(piece.id()), excerpt(other));
            let message = format!(
                "`{own}` passes {rise:.1} m over `{other}`, and is drawn in the air: there are no bridges yet"
            );
            let finding = Finding::warning("needs-bridge", message)
                .with_fix("trains still run; to put ground under it, move the two apart");
            problems.add(Subject::new("track", id.0, "id"), finding.with_position(point.to_array()));
        }
    }
}

fn points(piece: &Piece) -> impl Iterator<Item = DVec3> {
    let steps = |length: f64| (0..=(length / CELL) as u32).map(|step| f64::from(step) * CELL);
    piece.routes().iter().flat_map(move |route| steps(route.length()).map(|s| route.pose(s).position))
}
