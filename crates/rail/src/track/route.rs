//! Centre lines: straights and arcs in plan, under one smooth height profile.
//!
//! Distances along a route are measured on the plan, as a railway's chainage is, so a piece's grade never
//! moves its far end sideways.

use glam::DVec2;

use super::{Pose, Span};

/// A stretch of constant curvature in plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bend {
    pub length: f64,
    pub curvature: f64,
}

impl Bend {
    pub fn straight(length: f64) -> Self {
        Self { length, curvature: 0.0 }
    }

    /// An arc that turns left by `turn` radians, or right if that is negative.
    pub fn arc(radius: f64, turn: f64) -> Self {
        Self { length: radius * turn.abs(), curvature: turn.signum() / radius }
    }

    /// The displacement and the direction after `distance`, starting out along `ahead`.
    pub fn follow(&self, ahead: DVec2, distance: f64) -> (DVec2, DVec2) {
        if self.curvature == 0.0 {
            return (ahead * distance, ahead);
        }
        // Going by the chord, not the centre, keeps its precision on the widest curves.
        let half_turn = DVec2::from_angle(self.curvature * distance / 2.0);
        let along_chord = half_turn.rotate(ahead);
        (along_chord * (2.0 * half_turn.y / self.curvature), half_turn.rotate(along_chord))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Segment {
    from: f64,
    origin: DVec2,
    ahead: DVec2,
    bend: Bend,
}

/// The slope along a route, a quadratic in the distance: so the height is a cubic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Profile([f64; 3]);

impl Profile {
    pub fn even(slope: f64) -> Self {
        Self([slope, 0.0, 0.0])
    }

    /// The cubic that climbs `rise` over `length`, with the given slopes at its ends.
    pub fn blend(length: f64, rise: f64, first: f64, last: f64) -> Self {
        let mean = rise / length;
        Self([
            first,
            (6.0 * mean - 4.0 * first - 2.0 * last) / length,
            3.0 * (first + last - 2.0 * mean) / (length * length),
        ])
    }

    pub fn slope(&self, s: f64) -> f64 {
        self.0[0] + s * (self.0[1] + s * self.0[2])
    }

    fn rise(&self, s: f64) -> f64 {
        s * (self.0[0] + s * (self.0[1] / 2.0 + s * self.0[2] / 3.0))
    }
}

/// One way through a piece of track, from the piece's start.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    segments: Vec<Segment>,
    height: f64,
    length: f64,
    profile: Profile,
}

impl Route {
    /// Lays `bends`, of which there is at least one, end to end from `start`.
    pub(crate) fn new(start: &Pose, bends: &[Bend], profile: Profile) -> Self {
        let (mut origin, mut ahead, mut length) = (start.position.truncate(), start.ahead(), 0.0);
        let mut segments = Vec::with_capacity(bends.len());
        for &bend in bends {
            segments.push(Segment { from: length, origin, ahead, bend });
            let (moved, turned) = bend.follow(ahead, bend.length);
            (origin, ahead, length) = (origin + moved, turned, length + bend.length);
        }
        Self { segments, height: start.position.z, length, profile }
    }

    /// Moves a route that is one straight so that it leaves along `start`, without allocating.
    pub(super) fn move_straight_to(&mut self, start: &Pose) {
        (self.segments[0].origin, self.segments[0].ahead) = (start.position.truncate(), start.ahead());
    }

    /// What a train feels of it: at least one span, end to end from its start, and none of them empty.
    pub(crate) fn spans(&self) -> impl DoubleEndedIterator<Item = Span> + ExactSizeIterator {
        let [_, linear, square] = self.profile.0;
        self.segments.iter().map(move |segment| Span {
            from: segment.from,
            length: segment.bend.length,
            slope: [self.profile.slope(segment.from), linear + 2.0 * square * segment.from, square],
            curvature: [segment.bend.curvature, 0.0],
            cant: [0.0; 2],
        })
    }

    /// Its length in plan, in metres.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The centre line `s` metres from the start. Beyond either end, the line carries on as it was going.
    pub fn pose(&self, s: f64) -> Pose {
        let segment = self.segments.iter().rfind(|segment| segment.from <= s).unwrap_or(&self.segments[0]);
        let (moved, ahead) = segment.bend.follow(segment.ahead, s - segment.from);
        Pose {
            position: (segment.origin + moved).extend(self.height + self.profile.rise(s)),
            direction: ahead.extend(self.profile.slope(s)).normalize(),
            curvature: segment.bend.curvature,
            cant: 0.0,
        }
    }

    /// The radius of its tightest curve in metres, unless it is straight.
    pub fn min_radius(&self) -> Option<f64> {
        let tightest = self.segments.iter().map(|segment| segment.bend.curvature.abs()).fold(0.0, f64::max);
        (tightest > 0.0).then(|| 1.0 / tightest)
    }

    /// Its steepest slope, up or down, as rise over run.
    pub fn max_slope(&self) -> f64 {
        let [_, linear, square] = self.profile.0;
        let turning = if square == 0.0 { 0.0 } else { (-linear / (2.0 * square)).clamp(0.0, self.length) };
        [0.0, turning, self.length].map(|s| self.profile.slope(s).abs()).into_iter().fold(0.0, f64::max)
    }
}
