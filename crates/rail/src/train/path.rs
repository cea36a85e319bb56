//! The stretch of track under a train, unrolled into one line.
//!
//! A train keeps the routes that it stands on, so each bogie follows the one ahead whatever the points do,
//! and the physics works on plain distances. A cursor in the graph for each bogie lost: it costs a walk per
//! bogie and step, and lets the bogies of one vehicle take different roads.

use crate::{PieceId, Pose, Track, Way, track::Span};

/// A train may overhang its path by this many metres, which absorbs rounding against a buffer stop.
pub(crate) const OVERHANG: f64 = 1e-6;

/// The track, and how many paths lie on each piece. An occupied turnout is always set for its occupants.
#[derive(Clone, Debug, Default)]
pub(crate) struct Line {
    pub track: Track,
    occupants: Vec<u32>,
}

impl Line {
    pub fn new(track: Track) -> Self {
        let occupants = vec![0; track.pieces().len()];
        Self { track, occupants }
    }

    pub fn is_occupied(&self, piece: PieceId) -> bool {
        self.occupants[piece.0] > 0
    }

    /// Whether something stands on the other route of this turnout.
    pub fn is_fouled(&self, way: Way) -> bool {
        self.is_occupied(way.piece) && !self.track.piece(way.piece).is_open(way.route)
    }

    /// Takes the way, and says whether points had to be pushed over for it.
    pub fn occupy(&mut self, way: Way) -> bool {
        let pushed = self.track.open(way);
        self.occupants[way.piece.0] += 1;
        pushed
    }

    pub fn release(&mut self, way: Way) {
        self.occupants[way.piece.0] -= 1;
    }

    fn clear_way_after(&self, way: Way) -> Option<Way> {
        self.track.after(way).filter(|&next| !self.is_fouled(next))
    }
}

/// One route in a path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub way: Way,
    /// The distance along the path at which it begins.
    pub from: f64,
    pub length: f64,
}

impl Leg {
    fn new(track: &Track, way: Way, from: f64) -> Self {
        Self { way, from, length: track.route(way).length() }
    }

    pub fn slope(&self, track: &Track, at: f64) -> f64 {
        let s = self.on_route(at).max(0.0);
        let span: Option<Span> = track.route(self.way).spans().rfind(|span| span.from <= s);
        span.map_or(0.0, |span| span.slope(s - span.from)) * if self.way.backwards { -1.0 } else { 1.0 }
    }

    /// Turns a distance along the path into one from the start of the piece.
    pub fn on_route(&self, at: f64) -> f64 {
        if self.way.backwards { self.length - (at - self.from) } else { at - self.from }
    }
}

/// Routes end to end, from a train's rear to its front. Distances count from where the first begins.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    pub legs: Vec<Leg>,
}

impl Path {
    /// A path over `ways`, of which there is at least one.
    pub fn new(track: &Track, ways: impl IntoIterator<Item = Way>) -> Self {
        let mut legs: Vec<_> = ways.into_iter().map(|way| Leg::new(track, way, 0.0)).collect();
        legs.reserve(16);
        let mut path = Self { legs };
        path.measure();
        path
    }

    pub fn length(&self) -> f64 {
        self.last().from + self.last().length
    }

    pub fn ways(&self) -> impl DoubleEndedIterator<Item = Way> {
        self.legs.iter().map(|leg| leg.way)
    }

    pub fn leg_at(&self, at: f64) -> &Leg {
        &self.legs[self.legs.partition_point(|leg| leg.from <= at).saturating_sub(1)]
    }

    /// The centre line at a distance along the path, facing the path's front.
    pub fn pose(&self, track: &Track, at: f64) -> Pose {
        let leg = self.leg_at(at);
        let pose = track.route(leg.way).pose(leg.on_route(at));
        if leg.way.backwards { pose.reversed() } else { pose }
    }

    /// Takes and gives up routes so as to lie under just `rear..front`, calling `pushed` for each turnout that
    /// is run through. Returns what must be added to distances along the path, whose origin may have moved.
    pub fn cover(&mut self, line: &mut Line, rear: f64, front: f64, mut pushed: impl FnMut(PieceId)) -> f64 {
        let mut take = |line: &mut Line, way: Way| {
            if line.occupy(way) {
                pushed(way.piece);
            }
        };
        while front > self.length() + OVERHANG
            && let Some(way) = line.clear_way_after(self.last().way)
        {
            take(line, way);
            self.legs.push(Leg::new(&line.track, way, self.length()));
        }
        while rear < self.legs[0].from - OVERHANG
            && let Some(way) = line.clear_way_after(self.legs[0].way.reversed())
        {
            take(line, way);
            let from = self.legs[0].from - line.track.route(way).length();
            self.legs.insert(0, Leg::new(&line.track, way.reversed(), from));
        }
        while self.legs.len() > 1 && self.last().from >= front {
            line.release(self.last().way);
            self.legs.pop();
        }
        let passed = self.legs[1..].iter().take_while(|next| next.from <= rear).count();
        if passed > 0 {
            self.legs.drain(..passed).for_each(|leg| line.release(leg.way));
        }
        let shift = -self.legs[0].from;
        if shift != 0.0 {
            self.measure();
        }
        shift
    }

    fn last(&self) -> &Leg {
        &self.legs[self.legs.len() - 1]
    }

    /// Sums the lengths afresh, so that a path depends on its routes alone and not on how it came by them.
    fn measure(&mut self) {
        let mut from = 0.0;
        for leg in &mut self.legs {
            leg.from = from;
            from += leg.length;
        }
    }
}
