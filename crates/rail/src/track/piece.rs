//! The kinds of track, each as the routes through it and the ends by which it joins others.

use super::{
    link::{self, LinkError},
    route::{Bend, Pose, Profile, Route},
};

/// The radius of a turnout that is given no other, in metres: the German standard 190-1:9.
pub const TURNOUT_RADIUS: f64 = 190.0;

/// Every turnout parts at one in nine.
const TURNOUT_SPREAD: f64 = 1.0 / 9.0;

/// At this radius the branch's curve just reaches the turnout's end. Tighter ones finish with a straight,
/// so that the two far ends of every turnout are at least as far apart.
const FULL_CURVE_RADIUS: f64 = 300.0;

/// What a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    /// Straight track.
    Straight,
    /// Track of one radius.
    Arc,
    /// Points, whose branch leaves to the given side.
    Turnout(Hand),
    /// Track that found its own shape between two ends.
    Link,
    /// Closes an end. It has no route; its `start` lies at the face of its buffers.
    BufferStop,
}

impl PieceKind {
    /// Its name in files and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Straight => "straight",
            Self::Arc => "arc",
            Self::Turnout(_) => "turnout",
            Self::Link => "link",
            Self::BufferStop => "buffer-stop",
        }
    }

    /// The ends that such a piece has.
    pub fn ends(self) -> &'static [End] {
        match self {
            Self::BufferStop => &[End::Start],
            Self::Turnout(_) => &[End::Start, End::End, End::Branch],
            _ => &[End::Start, End::End],
        }
    }
}

/// A side, as seen from a piece's start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    /// To the left.
    Left,
    /// To the right.
    Right,
}

/// One end of a piece. A route goes by the name of the end that it leads to from `Start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum End {
    /// Where every route of the piece begins.
    Start,
    /// The far end; of a turnout, the straight one.
    End,
    /// The diverging end of a turnout.
    Branch,
}

impl End {
    /// Its name in files and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::End => "end",
            Self::Branch => "branch",
        }
    }
}

/// A piece of track in its place. Lengths and radii are positive metres, and slopes are rise over run.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    id: String,
    kind: PieceKind,
    start: Pose,
    routes: Vec<Route>,
    pub(super) set: End,
}

impl Piece {
    /// Straight track that leaves along `start`.
    pub fn straight(id: &str, start: Pose, length: f64, slope: f64) -> Self {
        let route = Route::new(&start, &[Bend::straight(length)], Profile::even(slope));
        Self::of_routes(id, PieceKind::Straight, vec![route])
    }

    /// An arc that turns right by `degrees`, or left if they are negative.
    pub fn arc(id: &str, start: Pose, radius: f64, degrees: f64, slope: f64) -> Self {
        let route = Route::new(&start, &[Bend::arc(radius, -degrees.to_radians())], Profile::even(slope));
        Self::of_routes(id, PieceKind::Arc, vec![route])
    }

    /// A turnout with its toe at `start`, set for the route `set`. Both routes lie in one sloping plane.
    pub fn turnout(id: &str, start: Pose, hand: Hand, radius: f64, slope: f64, set: End) -> Self {
        let angle = TURNOUT_SPREAD.atan();
        let tangent = radius * (angle / 2.0).tan();
        let beyond = radius.max(FULL_CURVE_RADIUS) * (angle / 2.0).tan();
        let through = Route::new(&start, &[Bend::straight(tangent + beyond)], Profile::even(slope));

        let curve = Bend::arc(radius, if hand == Hand::Left { angle } else { -angle });
        let bends = [curve, Bend::straight(beyond - tangent)];
        let rise = slope * (tangent + beyond * angle.cos());
        let profile = Profile::blend(curve.length + beyond - tangent, rise, slope, slope * angle.cos());
        let branch = Route::new(&start, if beyond > tangent { &bends } else { &bends[..1] }, profile);

        let set = if set == End::Branch { End::Branch } else { End::End };
        Self { set, ..Self::of_routes(id, PieceKind::Turnout(hand), vec![through, branch]) }
    }

    /// Track between two ends of other pieces, each given as [`Piece::end`] gives it, facing out of its
    /// piece. No curve is tighter than `least_radius`, and height and slope blend from one end to the other.
    pub fn link(id: &str, from: Pose, to: Pose, least_radius: f64) -> Result<Self, LinkError> {
        Ok(Self::of_routes(id, PieceKind::Link, vec![link::solve(&from, &to.reversed(), least_radius)?]))
    }

    /// A buffer stop that halts whatever arrives along `start`.
    pub fn buffer_stop(id: &str, start: Pose) -> Self {
        Self { id: id.to_owned(), kind: PieceKind::BufferStop, start, routes: Vec::new(), set: End::End }
    }

    fn of_routes(id: &str, kind: PieceKind, routes: Vec<Route>) -> Self {
        Self { id: id.to_owned(), kind, start: routes[0].pose(0.0), routes, set: End::End }
    }

    /// The name that the layout knows it by.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// What it is.
    pub fn kind(&self) -> PieceKind {
        self.kind
    }

    /// Its start, facing into the piece.
    pub fn start(&self) -> Pose {
        self.start
    }

    /// The ways through it, all from its start: none for a buffer stop; for a turnout, straight then branch.
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// The route from its start to the end `to`.
    pub fn route(&self, to: End) -> Option<&Route> {
        self.routes.get((to as usize).checked_sub(1)?)
    }

    /// The end that a train entering at the start is led to. Only a turnout's is ever [`End::Branch`].
    pub fn set_route(&self) -> End {
        self.set
    }

    /// One of its ends, facing out of the piece: the pose from which the next piece starts.
    pub fn end(&self, end: End) -> Option<Pose> {
        match end {
            End::Start => Some(self.start.reversed()),
            _ => self.route(end).map(|route| route.pose(route.length())),
        }
    }

    /// All of its ends, each facing out of the piece.
    pub fn ends(&self) -> impl Iterator<Item = (End, Pose)> {
        self.kind.ends().iter().filter_map(|&end| Some((end, self.end(end)?)))
    }
}
