//! The stretch of track under a train, unrolled into one line.
//!
//! A train keeps the routes that it stands on, so each bogie follows the one ahead, and the physics works on
//! plain distances. A cursor in the graph for each bogie lost: it costs a walk per bogie and step, and lets
//! the bogies of one vehicle take different roads unnoticed.

use super::line::Line;
use crate::{Pose, Track, Way, track::Span};

/// A train may overhang its path by this many metres before it takes the next route. It absorbs rounding.
pub(crate) const OVERHANG: f64 = 1e-6;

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

    /// Turns a distance along the path into one along the route.
    pub fn on_route(&self, at: f64) -> f64 {
        if self.way.backwards { self.length - (at - self.from) } else { at - self.from }
    }

    /// Turns a distance along the route into one along the path.
    pub fn on_path(&self, s: f64) -> f64 {
        self.from + if self.way.backwards { self.length - s } else { s }
    }
}

/// Routes end to end, from a train's rear to its front. Distances count from where the first begins.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    pub legs: Vec<Leg>,
    /// The spans of all the legs, facing the front.
    pub spans: Vec<Span>,
}

impl Path {
    /// A path over `ways`, of which there is at least one.
    pub fn new(track: &Track, ways: impl IntoIterator<Item = Way>) -> Self {
        let legs = ways.into_iter().map(|way| Leg::new(track, way, 0.0)).collect();
        let mut path = Self { legs, spans: Vec::new() };
        path.measure(track);
        path
    }

    /// Makes room to lie under a train of this length, so that running does not allocate unless routes are under
    /// 4 m long or spans under 2 m.
    pub fn reserve(&mut self, metres: f64) {
        let spans = 16 + (metres / 2.0) as usize;
        self.legs.shrink_to(self.legs.len() + spans / 2);
        self.spans.shrink_to(self.spans.len() + spans);
        self.legs.reserve(spans / 2);
        self.spans.reserve(spans);
    }

    pub fn length(&self) -> f64 {
        self.last().from + self.last().length
    }

    pub fn last(&self) -> &Leg {
        &self.legs[self.legs.len() - 1]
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

    /// Takes and gives up routes so as to lie under just `rear..front`, as far as there are rails. Returns what
    /// must be added to distances along the path, whose origin may have moved.
    pub fn cover(&mut self, line: &mut Line, rear: f64, front: f64) -> f64 {
        let count = self.legs.len();
        while front > self.length() + OVERHANG
            && let Some(way) = line.track.after(self.last().way)
        {
            line.occupy(way);
            self.legs.push(Leg::new(&line.track, way, self.length()));
        }
        while rear < self.legs[0].from - OVERHANG
            && let Some(way) = line.track.after(self.legs[0].way.reversed())
        {
            line.occupy(way);
            let from = self.legs[0].from - line.track.route(way).length();
            self.legs.insert(0, Leg::new(&line.track, way.reversed(), from));
        }
        let grown = self.legs.len() > count;
        self.trim(line, rear, front, grown)
    }

    /// Gives up the routes that lie wholly outside `rear..front`. Returns the same as [`Path::cover`].
    pub fn trim(&mut self, line: &mut Line, rear: f64, front: f64, grown: bool) -> f64 {
        let count = self.legs.len();
        while self.legs.len() > 1 && self.last().from >= front {
            line.release(self.last().way);
            self.legs.pop();
        }
        let passed = self.legs[1..].iter().take_while(|next| next.from <= rear).count();
        if passed > 0 {
            self.legs.drain(..passed).for_each(|leg| line.release(leg.way));
        }
        let shift = -self.legs[0].from;
        if grown || self.legs.len() < count {
            self.measure(&line.track);
        }
        shift
    }

    /// Sums the lengths afresh, so that a path depends on its routes alone and not on how it came by them.
    fn measure(&mut self, track: &Track) {
        let mut from = 0.0;
        self.spans.clear();
        for leg in &mut self.legs {
            let (spans, moved) =
                (track.route(leg.way).spans(), |span: Span| Span { from: from + span.from, ..span });
            if leg.way.backwards {
                self.spans.extend(spans.rev().map(|span| moved(span.reversed(leg.length))));
            } else {
                self.spans.extend(spans.map(moved));
            }
            leg.from = from;
            from += leg.length;
        }
    }
}
