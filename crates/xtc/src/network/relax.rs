//! Closing the gaps and kinks at a plan's joints.
//!
//! Each joint is given one place and heading, by least squares, as if the track were a frame of springs. A straight or
//! an arc may grow a little, and an arc may turn a little more, but neither may skew; so each comes out as what it
//! was, and a gap is shared in millimetres among dozens of pieces. Bending only the two pieces at a gap would be
//! simpler, but a half-metre gap beside a two-metre piece then makes a curve that nothing could run on.

use glam::DVec2;
use tidewater_input::Finding;

use super::{Beyond, Network, Piece};
use crate::{
    line::{Mark, turn},
    report::Report,
    squares::{Squares, Sum},
};

/// How easily things give, as the metres or radians that cost one unit. First, a joint leaving its place.
const DRIFT: f64 = 0.3;
const SWIVEL: f64 = 0.1;
/// A piece of [`USUAL_LENGTH`] growing, turning more, and having one end pushed sideways.
const STRETCH: f64 = 0.01;
const BEND: f64 = 0.002;
const SKEW: f64 = 0.01;
const USUAL_LENGTH: f64 = 15.0;
/// What must not happen at all gives this share as much.
const RIGID: f64 = 0.002;
/// Pointwork gives this share as much, and flexible track that has to bend this many times more.
const POINTWORK: f64 = 0.3;
const SUPPLE: f64 = 10.0;

/// A piece that would have to move this many metres more than the widest gap is bent instead.
const MOST_SHIFT: f64 = 0.15;
const ROUNDS: usize = 3;

/// Gaps under this many metres are not worth telling of.
const NOTICED: f64 = 0.01;

/// The mean of the ends at a joint, facing out of the first of them, and whether it may move.
#[derive(Clone, Copy)]
struct Joint {
    mark: Mark,
    is_fixed: bool,
}

pub(super) fn close_gaps(network: &mut Network, report: &mut Report) {
    let joints = joints(network);
    let widest = tell_of_gaps(&network.pieces, report);
    let (mut is_supple, mut moves) = (vec![false; network.pieces.len()], vec![0.0; 3 * joints.len()]);
    for _ in 0..ROUNDS {
        let Some(solved) = frame(network, &joints, &is_supple).solve() else { break };
        moves = solved.values;
        let mut is_settled = true;
        for (piece, is_supple) in network.pieces.iter().zip(&mut is_supple) {
            let shifts = piece.ends.iter().map(|end| DVec2::from_slice(&moves[3 * end.joint..]).length());
            if !*is_supple
                && shifts.fold(0.0, f64::max) > widest.min(0.6) / 2.0 + MOST_SHIFT
                && piece.part.is_empty()
            {
                (*is_supple, is_settled) = (true, false);
            }
        }
        if is_settled {
            break;
        }
    }
    for piece in network.pieces.iter_mut().filter(|piece| piece.pit.is_none()) {
        for end in &mut piece.ends {
            let (mark, moved) = (joints[end.joint].facing(end.mark.ahead), &moves[3 * end.joint..]);
            end.mark = Mark {
                at: mark.at + DVec2::from_slice(moved),
                ahead: DVec2::from_angle(moved[2]).rotate(mark.ahead),
            };
        }
        piece.fit_routes();
    }
}

impl Joint {
    fn facing(self, way: DVec2) -> Mark {
        if self.mark.ahead.dot(way) < 0.0 { self.mark.reversed() } else { self.mark }
    }
}

fn joints(network: &Network) -> Vec<Joint> {
    let mut joints: Vec<Joint> = Vec::with_capacity(network.joints);
    for piece in &network.pieces {
        for end in &piece.ends {
            let own = Joint { mark: end.mark, is_fixed: piece.pit.is_some() };
            match joints.get_mut(end.joint) {
                None => joints.push(own),
                Some(joint) if own.is_fixed => *joint = own,
                Some(joint) if joint.is_fixed => {}
                Some(joint) => joint.mark = joint.mark.midway(end.mark.reversed()),
            }
        }
    }
    joints
}

/// Returns the widest gap, in metres.
fn tell_of_gaps(pieces: &[Piece], report: &mut Report) -> f64 {
    let mut gaps = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        for end in &piece.ends {
            if let Beyond::End(other, theirs) = end.beyond
                && other > index
            {
                gaps.push((end.mark.at.distance(pieces[other].ends[theirs].mark.at), piece));
            }
        }
    }
    gaps.retain(|gap| gap.0 > NOTICED);
    let Some(&(widest, Piece { index, span, .. })) = gaps.iter().max_by(|a, b| a.0.total_cmp(&b.0)) else {
        return 0.0;
    };
    let message = match gaps.len() {
        1 => format!("a gap of {widest:.2} m at full size is blended away at `t{index}`"),
        count => {
            format!(
                "gaps at {count} joints are blended away; the widest is {widest:.2} m at full size, at `t{index}`"
            )
        }
    };
    report.add(Finding::note("gaps-blended", message), span);
    widest
}

/// The unknowns are each joint's move east and north, and its turn to the left.
fn frame(network: &Network, joints: &[Joint], is_supple: &[bool]) -> Squares {
    let mut squares =
        Squares::new(joints.iter().flat_map(|joint| [joint.is_fixed.then_some(0.0); 3]).collect());
    for unknown in 0..3 * joints.len() {
        squares.add(&[(unknown, 1.0)], 0.0, [DRIFT, DRIFT, SWIVEL][unknown % 3].powi(-2));
    }
    for (piece, &is_supple) in network.pieces.iter().zip(is_supple).filter(|(piece, _)| piece.pit.is_none()) {
        let mut spring = |ends: [usize; 2], marks, length, gives| {
            let held = ends.map(|end| (piece.ends[end].joint, joints[piece.ends[end].joint]));
            add_spring(&mut squares, held, marks, length, gives);
        };
        for route in &piece.routes {
            let gives = match (piece.is_plain(), route.is_even) {
                (true, _) if is_supple => {
                    let share = (route.line.length() / USUAL_LENGTH).max(1.0);
                    [1.0, SUPPLE * share, SUPPLE * share * share]
                }
                (true, true) if route.line.turn().abs() < 1e-3 => [1.0, RIGID, RIGID],
                (true, true) => [1.0, 1.0, RIGID],
                (true, false) => [1.0; 3],
                (false, _) => [POINTWORK; 3],
            };
            // A straight or an arc must come out true to its shape. Anything else is bent to its ends afterwards.
            let tips = if piece.is_plain() && route.is_even {
                route.line.tips()
            } else {
                route.ends.map(|end| piece.ends[end].mark)
            };
            spring(route.ends, tips, route.line.length(), gives);
        }
        // The lines of a crossing share no end, and would slide over one another.
        for end in 2..piece.ends.len() {
            let marks = [piece.ends[0].mark, piece.ends[end].mark];
            spring([0, end], marks, marks[0].at.distance(marks[1].at).max(USUAL_LENGTH), [POINTWORK; 3]);
        }
    }
    squares
}

/// Ties two joints by something whose own ends are at `marks`. `gives` is how easily it stretches, bends and skews.
fn add_spring(
    squares: &mut Squares,
    held: [(usize, Joint); 2],
    marks: [Mark; 2],
    length: f64,
    gives: [f64; 3],
) {
    let chord = marks[1].at - marks[0].at;
    let along = if chord.length() > 1e-3 { chord.normalize() } else { marks[0].ahead };
    let [from, to] = held.map(|(joint, _)| 3 * joint);
    // How far each end must go before its joint has moved at all.
    let [shifts, turns] = {
        let [near, far] = [0, 1].map(|side| held[side].1.facing(marks[side].ahead));
        [
            (far.at - marks[1].at) - (near.at - marks[0].at),
            DVec2::new(turn(marks[0].ahead, near.ahead), turn(marks[1].ahead, far.ahead)),
        ]
    };
    let apart =
        |way: DVec2| -> Sum { vec![(to, way.x), (to + 1, way.y), (from, -way.x), (from + 1, -way.y)] };
    let lever = -chord.length() / 2.0;
    let skew = [apart(along.perp()), vec![(from + 2, lever), (to + 2, lever)]].concat();
    let share = (length / USUAL_LENGTH).max(0.005);
    let terms = [
        (apart(along), shifts.dot(along), STRETCH),
        (vec![(to + 2, 1.0), (from + 2, -1.0)], turns.y - turns.x, BEND / share.max(1.0)),
        (skew, shifts.dot(along.perp()) + lever * (turns.x + turns.y), SKEW * share.clamp(0.05, 1.0)),
    ];
    for ((sum, already, usual), give) in terms.into_iter().zip(gives) {
        squares.add(&sum, -already, 1.0 / (share * (usual * give).powi(2)));
    }
}
