//! Pieces of track, and the graph that they make where their ends meet.

mod link;
mod nearby;
mod piece;
mod route;

pub use link::{LINK_RADIUS, LinkError};
pub use piece::{End, Hand, Piece, PieceKind, TURNOUT_RADIUS};
pub(crate) use route::Profile;
pub use route::{Pose, Route};

/// Ends this close, in metres, are joined if they also line up.
pub const JOIN_DISTANCE: f64 = 0.01;

/// Ends line up when their headings are opposite to within this many degrees.
pub const JOIN_ANGLE: f64 = 0.1;

/// The steepest track, as rise over run.
pub const MAX_SLOPE: f64 = 0.25;

/// A piece's place in the list that its [`Track`] was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceId(pub usize);

/// One end of one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port {
    /// The piece.
    pub piece: PieceId,
    /// Which of its ends.
    pub end: End,
}

/// One route of one piece, travelled one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Way {
    /// The piece.
    pub piece: PieceId,
    /// The route, by the end that it leads to from the start.
    pub route: End,
    /// Whether it is travelled towards the start.
    pub backwards: bool,
}

impl Way {
    /// The same route, travelled the other way.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { backwards: !self.backwards, ..self }
    }

    /// The end by which it leaves its piece.
    pub fn exit(self) -> Port {
        Port { piece: self.piece, end: if self.backwards { End::Start } else { self.route } }
    }
}

/// Two open ends that come close but do not join.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NearMiss {
    /// The ends, in the order of their pieces.
    pub ports: [Port; 2],
    /// Metres between them.
    pub distance: f64,
    /// Degrees by which they fail to line up.
    pub angle: f64,
}

/// All the track of a layout, joined up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    pieces: Vec<Piece>,
    joints: Vec<[Option<Port>; 3]>,
}

impl Track {
    /// Joins the ends that meet. Where more than two meet, the earlier pieces are joined.
    pub fn new(pieces: Vec<Piece>) -> Self {
        let mut track = Self { joints: vec![[None; 3]; pieces.len()], pieces };
        for NearMiss { ports: [a, b], .. } in track.loose_pairs(JOIN_DISTANCE + 1e-9, JOIN_ANGLE + 1e-9) {
            track.joints[a.piece.0][a.end as usize] = Some(b);
            track.joints[b.piece.0][b.end as usize] = Some(a);
        }
        track
    }

    /// Every piece, in the order given.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = (PieceId, &Piece)> {
        self.pieces.iter().enumerate().map(|(index, piece)| (PieceId(index), piece))
    }

    /// One piece. Panics if the id is from another track.
    pub fn piece(&self, id: PieceId) -> &Piece {
        &self.pieces[id.0]
    }

    /// The end that `port` is joined to.
    pub fn joined(&self, port: Port) -> Option<Port> {
        self.joints[port.piece.0][port.end as usize]
    }

    /// The ends by which a train could run off the rails: joined neither to track nor to a buffer stop.
    pub fn open_ends(&self) -> impl Iterator<Item = (Port, Pose)> {
        self.loose_ends().filter(|(port, _)| self.piece(port.piece).kind() != PieceKind::BufferStop)
    }

    /// Unjoined ends that are within `distance` metres and `angle` degrees of meeting.
    pub fn loose_pairs(&self, distance: f64, angle: f64) -> Vec<NearMiss> {
        let (ports, poses): (Vec<_>, Vec<_>) = self.loose_ends().unzip();
        let kink = |a: usize, b: usize| {
            let (out, on) = (poses[a].ahead(), -poses[b].ahead());
            out.perp_dot(on).atan2(out.dot(on)).abs().to_degrees()
        };
        // The two ends of one short piece are close and opposite too, but they stand back to back.
        let back_to_back = |a: usize, b: usize| {
            let piece = self.piece(ports[a].piece);
            ports[a].piece == ports[b].piece && piece.routes().iter().all(|way| way.length() < 2.0 * distance)
        };
        nearby::pairs(&poses, distance, |a, b| kink(a, b) <= angle && !back_to_back(a, b))
            .into_iter()
            .map(|[a, b]| NearMiss {
                ports: [ports[a], ports[b]],
                distance: poses[a].position.distance(poses[b].position),
                angle: kink(a, b),
            })
            .collect()
    }

    /// The length of every route together, in metres. A turnout counts both of its own.
    pub fn length(&self) -> f64 {
        self.pieces.iter().flat_map(Piece::routes).fold(0.0, |sum, route| sum + route.length())
    }

    /// The radius of the tightest curve in metres, unless all the track is straight.
    pub fn min_radius(&self) -> Option<f64> {
        self.pieces.iter().flat_map(Piece::routes).filter_map(Route::min_radius).reduce(f64::min)
    }

    /// Where a train goes after `way`, as the points lie. `None` at an open end or a buffer stop.
    pub fn after(&self, way: Way) -> Option<Way> {
        let Port { piece, end } = self.joined(way.exit())?;
        let backwards = end != End::Start;
        let route = if backwards { end } else { self.piece(piece).set_route() };
        self.piece(piece).route(route).map(|_| Way { piece, route, backwards })
    }

    pub(crate) fn has(&self, way: Way) -> bool {
        self.pieces.get(way.piece.0).is_some_and(|piece| piece.route(way.route).is_some())
    }

    pub(crate) fn route(&self, way: Way) -> &Route {
        &self.piece(way.piece).routes()[way.route as usize - 1]
    }

    pub(crate) fn set(&mut self, piece: PieceId, route: End) {
        self.pieces[piece.0].set = route;
    }

    fn loose_ends(&self) -> impl Iterator<Item = (Port, Pose)> {
        self.pieces()
            .flat_map(|(piece, laid)| laid.ends().map(move |(end, pose)| (Port { piece, end }, pose)))
            .filter(|&(port, _)| self.joined(port).is_none())
    }
}
