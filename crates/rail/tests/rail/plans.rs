//! Track plans that several tests use.

use super::*;

/// A straight that ends at a buffer stop.
pub fn siding(length: f64) -> Vec<Piece> {
    let mut pieces = line(length, 0.0);
    pieces.push(Piece::buffer_stop("stop", far_end(&pieces[0])));
    pieces
}

/// A piece, and then 200 m of track leading away from each of its ends.
pub fn with_roads(piece: Piece) -> Vec<Piece> {
    let roads: Vec<_> = piece.ends().map(|(_, pose)| Piece::straight("", pose, 200.0, 0.0)).collect();
    [vec![piece], roads].concat()
}

pub const POINTS: PieceId = PieceId(1);

/// An approach, a right-hand turnout, and 200 m of track beyond each of its routes.
pub fn junction(set: usize) -> Vec<Piece> {
    let mut pieces = line(200.0, 0.0);
    let points = Piece::turnout("points", far_end(&pieces[0]), Hand::Right, 190.0, 0.0).set_for(set);
    let roads = [End::END, End::BRANCH].map(|end| Piece::straight("", points.end(end).unwrap(), 200.0, 0.0));
    pieces.push(points);
    pieces.extend(roads);
    pieces
}

pub fn reversing_loop() -> Vec<Piece> {
    let mut pieces = junction(0);
    let turn = Piece::arc("turn", far_end(&pieces[2]), 90.0, -60.0, 0.0);
    let round = Piece::arc("round", far_end(&turn), 100.0, 240.0, 0.0);
    let back = Piece::link("back", far_end(&round), far_end(&pieces[3]), 20.0).unwrap();
    pieces.extend([turn, round, back]);
    pieces
}

/// Two loops of radius 50 m, whose 100 m straights cross at the origin with the second `rise` above the first.
/// It is 335.6 m round either loop from there.
pub fn figure_of_eight(rise: f64) -> Vec<Piece> {
    let mut pieces = vec![Piece::straight("", eastwards(-50.0, 0.0), 100.0, 0.0)];
    let slope = rise / (75.0 * std::f64::consts::PI);
    pieces.push(Piece::arc("", far_end(&pieces[0]), 50.0, -270.0, slope));
    pieces.push(Piece::straight("", far_end(&pieces[1]), 100.0, 0.0));
    pieces.push(Piece::arc("", far_end(&pieces[2]), 50.0, 270.0, -slope));
    pieces
}

/// Two straights of 2 km that cross at their middles, with no crossing piece. The first heads east.
pub fn bare_crossing(heading: f64, rise: f64) -> Vec<Piece> {
    let across = Pose::from_heading(DVec3::Z * rise, heading);
    let start = Pose { position: across.position - across.direction * 1000.0, ..across };
    [eastwards(-1000.0, 0.0), start].map(|start| Piece::straight("", start, 2000.0, 0.0)).into()
}
