//! Edits of track. Each is first a [`Proposal`], which can be shown as a ghost, and costs only the pieces in it.

mod carried;
mod clash;
mod draft;
mod fitting;
mod free;
mod gates;
mod insert;
mod parallel;

use glam::DVec2;
use tidewater_rail::{End, Piece, PieceKind, Port, Pose, Track};

pub(super) use self::{
    carried::Carried,
    draft::{Draft, pinned},
};
pub use self::{
    fitting::refit,
    free::draw,
    gates::{Meeting, meetings},
    parallel::parallel,
};
use super::{Along, Change, Edit, Rows, hundredths};
use crate::{Area, Layout, Shape, TrackPiece, railway};

/// Metres from the ground up to the tops of rails that lie on it.
const RAILS: f64 = tidewater_kit::track::DEPTH as f64;

/// The length of a piece that is only there for a link to end on, in metres.
const STUB: f64 = 1.0;

/// What a track tool has hold of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    /// Bare ground.
    Ground(DVec2),
    /// An open end.
    End(Port),
    /// The middle of a piece.
    Along(Along),
}

/// How new track is to be laid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// In metres.
    pub least_radius: f64,
    /// In per cent. If absent, track follows the ground, at up to [`Rules::STEEPEST`].
    pub grade: Option<f64>,
    /// Whether headings go to the nearest 15° when they are close to it.
    pub snaps: bool,
}

impl Rules {
    /// The steepest that track climbs to follow the ground, in per cent.
    pub const STEEPEST: f64 = 2.5;
}

impl Default for Rules {
    fn default() -> Self {
        Self { least_radius: 40.0, grade: None, snaps: true }
    }
}

/// An edit that has not been made yet.
#[derive(Clone, Debug, Default)]
pub struct Proposal {
    /// What it would do. It must not be made if there is a fault.
    pub edit: Edit,
    /// The track that it would lay or move, as near as can be shown.
    pub pieces: Vec<Piece>,
    /// Why it cannot be made.
    pub fault: Option<String>,
    /// Whether that is because it runs into other track.
    pub clashes: bool,
    /// What to tell of the piece that is being drawn.
    pub figures: Option<Figures>,
}

/// The dimensions of a length of track.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    /// In metres.
    pub length: f64,
    /// Of its tightest curve, unless it is straight.
    pub radius: Option<f64>,
    /// The degrees that it turns through, if it is an arc.
    pub turn: Option<f64>,
    /// Its steepest, in per cent, negative if it ends lower than it starts.
    pub grade: f64,
}

impl Figures {
    /// Those of a piece's first route, with the tightest radius of any.
    pub fn of(piece: &Piece) -> Option<Self> {
        let route = piece.routes().first()?;
        let rise = route.pose(route.length()).position.z - route.pose(0.0).position.z;
        let radius = piece.routes().iter().filter_map(|route| route.min_radius()).reduce(f64::min);
        let turn = radius
            .filter(|_| piece.kind() == PieceKind::Arc)
            .map(|radius| (route.length() / radius).to_degrees());
        Some(Self { length: route.length(), radius, turn, grade: 100.0 * route.max_slope().copysign(rise) })
    }
}

/// Lays one piece. It goes by its end `by` against an open end, into the middle of plain track if it has a straight
/// way through, or else on the ground with a heading. `flipped` turns round one that goes into track.
pub fn place(
    layout: &Layout,
    track: &Track,
    shape: &Shape,
    at: Grip,
    (by, heading, flipped): (End, f64, bool),
    rules: Rules,
) -> Proposal {
    let mut draft = Draft::new(layout);
    let start = match at {
        Grip::Along(along) => {
            let insert = insert::Insert { s: along.s, shape: shape.clone(), is_forward: !flipped };
            if insert::insert(&mut draft, track, along.piece, vec![insert], rules).is_none() {
                let pose = along.pose(track);
                draft.add(&(None, if flipped { pose.reversed() } else { pose }), End::START, shape.clone());
            }
            return draft.propose(track);
        }
        Grip::End(port) => draft::anchor(track, port),
        Grip::Ground(at) => {
            if *shape == Shape::BufferStop {
                draft.refuse("A buffer stop goes on an open end");
            }
            let at = at.map(hundredths);
            (None, Pose::from_heading(at.extend(resting_height(layout, at)), heading))
        }
    };
    let mut shape = shape.clone();
    let level = draft.preview(&start, by, &shape);
    let far = level.as_ref().and_then(|piece| {
        Some((
            piece.end(if by == End::START { End::END } else { End::START })?,
            piece.routes().first()?.length(),
        ))
    });
    // Points and buildings carry on at the grade that they are joined to.
    let is_from_far_end = by != End::START && shape.ends().nth(by.0) != Some("cross-start");
    let is_plain = shape.kind().is_plain();
    if let (Some(grade), Some((end, length))) = (shape.grade_mut(), far) {
        let outward = if is_plain {
            grade_to(layout, &start.1, end.position.truncate(), length, rules)
        } else {
            100.0 * start.1.slope()
        };
        *grade = hundredths(if is_from_far_end { -outward } else { outward }) + 0.0;
    }
    draft.add(&start, by, shape);
    draft.propose(track)
}

/// Gives a piece other dimensions. Track that was laid from it moves along, and links follow.
pub fn reshape(layout: &Layout, index: usize, shape: Shape) -> Edit {
    Change::Track(Rows::replace([(index, TrackPiece { shape, ..layout.track[index].clone() })])).into()
}

/// Where rails lie on the ground, or clear of water.
fn resting_height(layout: &Layout, at: DVec2) -> f64 {
    let is_over = |water: &&crate::Water| {
        water.outline.clone().is_none_or(|outline| Area::Outline(outline).distance(at) < 0.0)
    };
    let water = layout.water.iter().filter(is_over).map(|water| water.range()[1] + 2.5);
    hundredths(water.fold(layout.terrain.height(at), f64::max) + RAILS)
}

/// The grade for `length` metres of track from a pose to a point.
fn grade_to(layout: &Layout, from: &Pose, to: DVec2, length: f64, rules: Rules) -> f64 {
    let following = 100.0 * (resting_height(layout, to) - from.position.z) / length;
    rules.grade.unwrap_or((following.clamp(-Rules::STEEPEST, Rules::STEEPEST) * 10.0).round() / 10.0) + 0.0
}

/// A piece as it was typed, without the vertical curves and the cant that its neighbours give it.
fn as_typed(layout: &Layout, entry: &TrackPiece, start: Pose) -> Option<Piece> {
    railway::piece(layout, &pinned(entry, start), &[]).ok()
}
