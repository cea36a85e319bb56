//! Pieces of track, and the graph that they make where their ends meet.

mod bend;
mod cant;
mod course;
mod junction;
mod kind;
mod link;
mod nearby;
mod piece;
mod pose;
mod ramp;
mod route;
mod section;
mod span;
mod table;
mod turntable;
mod vertical;

pub use cant::MAX_CANT;
pub use course::{CourseError, MOST_WAYPOINTS, Waypoint};
pub use junction::{TURNOUT_ANGLE, TURNOUT_RADIUS, crossing_length};
pub use kind::{End, Hand, PieceKind, Setting, Works};
pub use link::{LINK_RADIUS, LinkError};
pub use piece::Piece;
pub use pose::{GAUGES, Pose, RAIL_CENTRES, STANDARD_GAUGE, rail_centres};
pub use route::Route;
pub use section::{Section, SectionEnd, SectionError, SectionRoute};
pub(crate) use span::Span;
pub use table::Table;
pub(crate) use turntable::wrapped;
pub use turntable::{Deck, PIT_DEPTH, Road};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Way {
    /// The piece.
    pub piece: PieceId,
    /// The route, as its place in [`Piece::routes`].
    pub route: usize,
    /// Whether it is travelled towards where the route begins.
    pub backwards: bool,
}

impl Way {
    /// The same route, travelled the other way.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { backwards: !self.backwards, ..self }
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
    joints: Vec<Vec<Option<Port>>>,
}

impl Track {
    /// Joins the ends that meet. Where more than two meet, the earlier pieces are joined. Then it lays the
    /// vertical curves and the cant, which depend on each piece's neighbours.
    pub fn new(pieces: Vec<Piece>) -> Self {
        let mut track =
            Self { joints: pieces.iter().map(|piece| vec![None; piece.ends.len()]).collect(), pieces };
        for NearMiss { ports: [a, b], .. } in track.loose_pairs(JOIN_DISTANCE + 1e-9, JOIN_ANGLE + 1e-9) {
            track.joints[a.piece.0][a.end.0] = Some(b);
            track.joints[b.piece.0][b.end.0] = Some(a);
        }
        for (index, cant) in cant::lay(&track).iter().enumerate() {
            if track.pieces[index].kind().is_plain() {
                let curve = |end| vertical::curve(&track, Port { piece: PieceId(index), end });
                let curves = [End::START, End::END].map(curve);
                track.pieces[index].routes[0].finish(&curves, cant);
            }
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
        self.joints[port.piece.0][port.end.0]
    }

    /// The ends that are joined neither to track nor to a buffer stop.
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

    /// The length of every route together, in metres. A turnout counts both of its own, and a turntable its deck.
    pub fn length(&self) -> f64 {
        self.pieces.iter().flat_map(Piece::routes).fold(0.0, |sum, route| sum + route.length())
    }

    /// The radius of the tightest curve in metres, unless all the track is straight.
    pub fn min_radius(&self) -> Option<f64> {
        self.pieces.iter().flat_map(Piece::routes).filter_map(Route::min_radius).reduce(f64::min)
    }

    /// The end by which a way leaves its piece. A turntable's deck may lead to none, and so may a section's route.
    pub fn exit(&self, way: Way) -> Option<Port> {
        let end = self.piece(way.piece).joins(way.route)[usize::from(!way.backwards)]?;
        Some(Port { piece: way.piece, end })
    }

    /// The end of the next piece that a way leads to.
    pub fn beyond(&self, way: Way) -> Option<Port> {
        self.joined(self.exit(way)?)
    }

    /// The piece whose buffers stand where a way finishes: a buffer stop, or the way's own section.
    pub(crate) fn buffers_after(&self, way: Way) -> Option<PieceId> {
        if !way.backwards && self.piece(way.piece).ends_at_buffers(way.route) {
            return Some(way.piece);
        }
        self.beyond(way)
            .map(|port| port.piece)
            .filter(|&next| self.piece(next).kind() == PieceKind::BufferStop)
    }

    /// Every route of a piece, forwards and then backwards.
    pub fn ways_over(&self, piece: PieceId) -> impl Iterator<Item = Way> {
        let routes = 0..self.piece(piece).routes().len();
        routes.flat_map(move |route| [false, true].map(|backwards| Way { piece, route, backwards }))
    }

    /// The ways that lead into a piece by one of its ends, however its points lie.
    pub fn ways_from(&self, Port { piece, end }: Port) -> impl Iterator<Item = Way> {
        let (laid, ways) = (self.piece(piece), self.ways_over(piece));
        ways.filter(move |way| laid.joins(way.route)[usize::from(way.backwards)] == Some(end))
    }

    /// Where a train goes after `way`, as the points lie. `None` where the rails end.
    pub fn after(&self, way: Way) -> Option<Way> {
        let Port { piece, end } = self.beyond(way)?;
        self.piece(piece).route_from(end).map(|(route, backwards)| Way { piece, route, backwards })
    }

    /// Whether the way's piece and route exist.
    pub fn has(&self, way: Way) -> bool {
        self.pieces.get(way.piece.0).is_some_and(|piece| way.route < piece.routes().len())
    }

    /// The centre line of a way, from where its route begins.
    pub fn route(&self, way: Way) -> &Route {
        &self.piece(way.piece).routes()[way.route]
    }

    pub(crate) fn set(&mut self, piece: PieceId, setting: usize) {
        self.pieces[piece.0].setting = setting;
    }

    pub(crate) fn turn(&mut self, table: PieceId, angle: f64) {
        self.pieces[table.0].turn_to(angle);
    }

    pub(crate) fn set_broken(&mut self, stop: PieceId, broken: bool) {
        self.pieces[stop.0].broken = broken;
    }

    fn loose_ends(&self) -> impl Iterator<Item = (Port, Pose)> {
        self.pieces()
            .flat_map(|(piece, laid)| laid.ends().map(move |(end, pose)| (Port { piece, end }, pose)))
            .filter(|&(port, _)| self.joined(port).is_none())
    }
}
