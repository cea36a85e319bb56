//! Track through waypoints.
//!
//! Each leg is a straight or one arc where that fits, and otherwise two arcs of equal chord. A spline lost because
//! it makes no true straight or arc, and has no closed form for its length. Every leg starts from its own waypoint,
//! so figures that were rounded for a file never add up to an error.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DVec2, DVec3};

use super::{
    MAX_SLOPE, Piece, PieceKind, Pose,
    bend::Bend,
    piece::THROUGH,
    route::{Profile, Route},
};

/// The least distance from one waypoint to the next, in metres.
pub(crate) const SHORTEST_LEG: f64 = 0.02;

/// The tightest that track may curve between two waypoints, in metres. Anything tighter is a mistake in a heading.
pub(crate) const TIGHTEST_LEG: f64 = 1.0;

/// The most waypoints in a curve, or in one route of a section.
pub const MOST_WAYPOINTS: usize = 2000;

/// The longest curve, or route of a section, in metres.
const LONGEST: f64 = 1e6;

/// A leg is a straight or one arc if its headings are this near to those of one: the angle that this many metres
/// make over its length, within these radians. It is what rounding to millimetres and hundredths of a degree leaves.
const SLACK: (f64, [f64; 2]) = (0.0015, [2e-4, 8e-4]);

/// A place that track passes through. The waypoints of a piece share a frame of their own, which is moved and
/// turned as a whole when the piece is laid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    /// East and north in that frame, in metres.
    pub at: DVec2,
    /// The way that the track goes on from there, by the compass of that frame.
    pub heading: f64,
    /// In metres. Without one, the track goes smoothly between the heights before and after.
    pub height: Option<f64>,
    /// In per cent along `heading`, if there is a height. Without one, it is worked out from the heights near by.
    pub grade: Option<f64>,
}

impl Waypoint {
    /// One with no height of its own.
    pub fn new(at: DVec2, heading: f64) -> Self {
        Self { at, heading, height: None, grade: None }
    }

    /// The same place, facing the other way.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { heading: self.heading + 180.0, grade: self.grade.map(|grade| -grade), ..self }
    }

    pub(super) fn ahead(&self) -> DVec2 {
        let (east, north) = self.heading.to_radians().sin_cos();
        DVec2::new(east, north)
    }
}

/// Why no track leads through some waypoints. Each `usize` is the place of one among them.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum CourseError {
    /// There are too few or too many.
    #[error("it needs from 2 to {MOST_WAYPOINTS} waypoints")]
    Count,
    /// One is at the same place as the one before.
    #[error("waypoint {} is within {SHORTEST_LEG} m of the one before", .0 + 1)]
    NoGap(usize),
    /// The headings lead away from one.
    #[error("waypoint {} lies behind the one before, as the two are headed", .0 + 1)]
    Behind(usize),
    /// One is reached only by a kink.
    #[error("waypoint {} is reached only by a curve of radius {:.2} m, and the least is {TIGHTEST_LEG} m", .0 + 1, .1)]
    TooTight(usize, f64),
    /// The heights differ too much. It holds the steepest slope, as rise over run.
    #[error("it would climb at {:.1}%, and the steepest track is {:.0}%", .0 * 100.0, MAX_SLOPE * 100.0)]
    TooSteep(f64),
    /// The whole is too long.
    #[error("it is longer than {} km", LONGEST / 1e3)]
    TooLong,
}

impl CourseError {
    /// The waypoint at fault, if it is any one.
    pub fn waypoint(self) -> Option<usize> {
        match self {
            Self::NoGap(index) | Self::Behind(index) | Self::TooTight(index, _) => Some(index),
            Self::Count | Self::TooSteep(_) | Self::TooLong => None,
        }
    }
}

impl Piece {
    /// Plain track through waypoints, the first of which is put at `start`. `slope` is added all along it.
    pub fn curve(id: &str, start: Pose, through: &[Waypoint], slope: f64) -> Result<Self, CourseError> {
        let frame = Frame::new(through.first().ok_or(CourseError::Count)?, &start);
        let mut through = Vec::from_iter(through.iter().map(|waypoint| frame.place(waypoint)));
        let last_height = through.iter().rev().find_map(|waypoint| waypoint.height);
        through[0].height = Some(start.position.z);
        if let Some(last) = through.last_mut() {
            last.height = last_height.or(Some(start.position.z));
        }
        let route = route(&through, slope)?;
        let mut curve = Self::of_routes(id, PieceKind::Curve, [(route, THROUGH)]);
        curve.ends[0] = headed(curve.ends[0], &through[0].reversed());
        curve.ends[1] = headed(curve.ends[1], &through[through.len() - 1]);
        Ok(curve)
    }
}

/// An end of a route, with just the heading that was typed for it.
pub(super) fn headed(end: Pose, typed: &Waypoint) -> Pose {
    Pose { direction: typed.ahead().extend(end.slope()).normalize(), ..end }
}

/// The move and the turn that put a piece's first waypoint at its start.
pub(super) struct Frame {
    from: DVec3,
    to: DVec3,
    /// Degrees to the right.
    turn: f64,
}

impl Frame {
    pub fn new(first: &Waypoint, start: &Pose) -> Self {
        let from = first.at.extend(first.height.unwrap_or(0.0));
        Self { from, to: start.position, turn: start.heading() - first.heading }
    }

    pub fn place(&self, waypoint: &Waypoint) -> Waypoint {
        let turned = DVec2::from_angle(-self.turn.to_radians()).rotate(waypoint.at - self.from.truncate());
        Waypoint {
            at: self.to.truncate() + turned,
            heading: waypoint.heading + self.turn,
            height: waypoint.height.map(|height| height - self.from.z + self.to.z),
            grade: waypoint.grade.filter(|_| waypoint.height.is_some()),
        }
    }
}

/// The route through waypoints in the layout's frame, of which the first and the last have heights. `slope` is added
/// all along it.
pub(super) fn route(through: &[Waypoint], slope: f64) -> Result<Route, CourseError> {
    if !(2..=MOST_WAYPOINTS).contains(&through.len()) {
        return Err(CourseError::Count);
    }
    let (mut plan, mut length) = (Vec::new(), 0.0);
    let mut stations = Vec::from_iter(Station::at(0.0, &through[0]));
    for (index, [from, to]) in (1..).zip(through.array_windows()) {
        let (mut origin, (mut ahead, bends)) = (from.at, leg(from, to, index)?);
        for bend in bends {
            plan.push((origin, ahead, bend));
            let (moved, turned) = bend.follow(ahead, bend.length);
            (origin, ahead, length) = (origin + moved, turned, length + bend.length);
        }
        stations.extend(Station::at(length, to));
    }
    if length > LONGEST {
        return Err(CourseError::TooLong);
    }
    let route = Route::of_parts(&plan, stations[0].height, profiles(&stations, slope));
    match route.max_slope() {
        steepest if steepest <= MAX_SLOPE + 1e-9 => Ok(route),
        steepest => Err(CourseError::TooSteep(steepest)),
    }
}

/// The way to set out from one waypoint, and the bends that lead to the next, which is at `index`.
fn leg(from: &Waypoint, to: &Waypoint, index: usize) -> Result<(DVec2, Vec<Bend>), CourseError> {
    let (along, chord) = (to.at - from.at).normalize_and_length();
    if chord.is_nan() || chord < SHORTEST_LEG {
        return Err(CourseError::NoGap(index));
    }
    // Radians to the left of the chord.
    let [first, last] = [from, to].map(|waypoint| along.angle_to(waypoint.ahead()));
    let (skew, turn) = (first.midpoint(last), last - first);
    let slack = (SLACK.0 / chord).clamp(SLACK.1[0], SLACK.1[1]);
    if skew.abs() > FRAC_PI_2 || turn.abs() > 2.0 * PI - 0.02 {
        return Err(CourseError::Behind(index));
    }
    let (setting_out, bends) = if first.abs().max(last.abs()) <= slack {
        (0.0, vec![Bend::straight(chord)])
    } else if skew.abs() <= slack {
        (-turn / 2.0, vec![arc(chord, turn)])
    } else {
        // The joint is as far from one waypoint as from the other, and there the track is skewed the other way.
        let half = chord / (2.0 * (turn / 4.0).cos());
        (first, vec![arc(half, -skew - first), arc(half, last + skew)])
    };
    match 1.0 / bends.iter().map(Bend::tightest).fold(0.0, f64::max) {
        radius if radius < TIGHTEST_LEG => Err(CourseError::TooTight(index, radius)),
        _ => Ok((DVec2::from_angle(setting_out).rotate(along), bends)),
    }
}

/// The arc on a chord that turns left by `turn` radians.
fn arc(chord: f64, turn: f64) -> Bend {
    if turn.abs() < 1e-9 {
        return Bend::straight(chord);
    }
    Bend::arc(chord / (2.0 * (turn.abs() / 2.0).sin()), turn)
}

/// A place along a route whose height is given.
struct Station {
    s: f64,
    height: f64,
    slope: Option<f64>,
}

impl Station {
    fn at(s: f64, waypoint: &Waypoint) -> Option<Self> {
        Some(Self { s, height: waypoint.height?, slope: waypoint.grade.map(|grade| grade / 100.0) })
    }
}

/// A cubic from each station to the next. Where no slope is given it is the harmonic mean of those on either side,
/// or none at a summit, so that the track overshoots no height (Fritsch and Butland, 1984).
fn profiles(stations: &[Station], added: f64) -> Vec<(f64, Profile)> {
    let means = Vec::from_iter(stations.array_windows().map(|[a, b]| (b.height - a.height) / (b.s - a.s)));
    let slope = |index: usize| {
        let (before, after) = (means[index.saturating_sub(1)], means[index.min(means.len() - 1)]);
        let between = if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 };
        stations[index].slope.unwrap_or(between) + added
    };
    let profile = |(index, [from, to]): (usize, &[Station; 2])| {
        let length = to.s - from.s;
        (from.s, Profile::blend(length, (means[index] + added) * length, slope(index), slope(index + 1)))
    };
    stations.array_windows().enumerate().map(profile).collect()
}
