//! Finding, before any train runs, the solids that are in the way.

use super::{
    Outline, Solid, VEHICLE_WIDTH,
    chord::{Chord, chords},
    index::{index, search},
};
use crate::{PieceId, Pose, Stock, Track, Way};

/// A solid that reaches over this many chords is surely in the way on one of the first.
const MOST_TRIED: usize = 200;

/// A vehicle is tried at this many places in each of its lengths.
const TRIES: f64 = 20.0;

/// The solids that a vehicle of this type would hit, each as its place in the list, with a piece on which it would.
/// Turntables' decks are left out.
pub fn obstructions(track: &Track, solids: &[Solid], stock: &Stock) -> Vec<(usize, PieceId)> {
    let mut chords = if solids.is_empty() { Vec::new() } else { chords(track, 0.0) };
    chords.retain(|chord| track.piece(chord.way.piece).deck().is_none());
    let throw = track.min_radius().map_or(0.0, |radius| (stock.throw() / radius).min(stock.length / 2.0));
    let reach = |chord: &Chord| VEHICLE_WIDTH / 2.0 + throw + chord.sag;
    let by_place = index(chords.iter().map(|chord| chord.outline.bounds(reach(chord))));
    let piece_under = |solid: &Solid| {
        let (solid, mut first) = (solid.outline(), None::<PieceId>);
        search(&by_place, solid.bounds(0.0), MOST_TRIED, |chord| {
            let chord = &chords[chord];
            let is_near =
                chord.outline.headroom(&solid) < 0.0 && chord.outline.clearance(&solid) < reach(chord);
            if is_near && first.is_none() && is_hit(track, chord, &solid, stock) {
                first = Some(chord.way.piece);
            }
        });
        first
    };
    solids.iter().enumerate().filter_map(|(index, solid)| Some((index, piece_under(solid)?))).collect()
}

/// Whether a vehicle touches the solid anywhere that some part of it is over the chord.
fn is_hit(track: &Track, chord: &Chord, solid: &Outline, stock: &Stock) -> bool {
    let abreast = (solid.centre - chord.ends[0]).dot(chord.outline.ahead) + chord.span[0];
    let (half, stride) = (stock.length / 2.0, stock.length.max(solid.radius()) / TRIES);
    let [from, to] =
        [abreast - solid.radius(), abreast + solid.radius()].map(|s| s.clamp(chord.span[0], chord.span[1]));
    let places =
        (0..=((to - from + 2.0 * half) / stride) as usize).map(|index| from - half + index as f64 * stride);
    let vehicle = |middle: f64| {
        let at = |ahead: f64| walk(track, chord.way, middle + ahead);
        // Its buffers must be over the rails too, or every buffer stop would be in its own line's way.
        at(half).and(at(-half))?;
        Some(Outline::on_rails(stock, [at(stock.wheelbase / 2.0)?, at(-stock.wheelbase / 2.0)?]).0)
    };
    places.filter_map(vehicle).any(|vehicle| vehicle.headroom(solid) < 0.0 && vehicle.overlap(solid) > 0.0)
}

/// The centre line `metres` from where a way begins, as the points lie and short of any turntable.
fn walk(track: &Track, mut way: Way, mut metres: f64) -> Option<Pose> {
    let length = |way: Way| track.route(way).length();
    if metres < 0.0 {
        return walk(track, way.reversed(), length(way) - metres).map(|pose| pose.reversed());
    }
    while metres > length(way) {
        metres -= length(way);
        way = track.after(way).filter(|next| track.piece(next.piece).deck().is_none())?;
    }
    let route = track.route(way);
    Some(if way.backwards { route.pose(route.length() - metres).reversed() } else { route.pose(metres) })
}
