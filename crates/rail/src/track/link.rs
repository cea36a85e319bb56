//! Finding a C or S shape between two ends.
//!
//! Every candidate is a curve, a straight and a curve, any of which may vanish. The winner bends least for
//! its length, by a measure that does not depend on scale: length times the integral of squared curvature.
//! That picks a plain arc where one fits, and puts some straight between reverse curves where there is room.
//! The shortest path (Dubins) lost because it always turns at the least radius, however much room it has.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::{
    JOIN_DISTANCE, MAX_SLOPE, Pose,
    route::{Bend, Profile, Route},
};

/// The least radius of a link that is given no other, in metres.
pub const LINK_RADIUS: f64 = 80.0;

/// Why no link fits between two ends.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum LinkError {
    /// There is no gap to fill.
    #[error("its two ends are at the same place")]
    NoGap,
    /// A shape exists, but only with a tighter curve than is allowed.
    #[error("it needs a curve of radius {widest:.1} m, and its least radius is {least} m")]
    TooTight {
        /// The widest radius that fits, in metres.
        widest: f64,
        /// The least radius asked for.
        least: f64,
    },
    /// Only a loop could join the ends.
    #[error("its ends face so that no C or S shape joins them, only a loop")]
    NeedsLoop,
    /// The ends differ too much in height.
    #[error("it would climb at {:.0}%, and the steepest track is {:.0}%", slope * 100.0, MAX_SLOPE * 100.0)]
    TooSteep {
        /// The steepest slope on the way, as rise over run.
        slope: f64,
    },
}

/// The route that leaves along `from` and arrives along `to`.
pub(super) fn solve(from: &Pose, to: &Pose, least: f64) -> Result<Route, LinkError> {
    let into_frame = DVec2::new(from.ahead().x, -from.ahead().y);
    let goal = Goal {
        at: into_frame.rotate((to.position - from.position).truncate()),
        ahead: into_frame.rotate(to.ahead()),
    };
    if goal.at.length() < JOIN_DISTANCE {
        return Err(LinkError::NoGap);
    }
    let bends = goal.bends(least)?;
    let length = bends.iter().map(|bend| bend.length).sum();
    let profile = Profile::blend(length, to.position.z - from.position.z, from.slope(), to.slope());
    let route = Route::new(from, &bends, profile);
    match route.max_slope() {
        slope if slope > MAX_SLOPE + 1e-9 => Err(LinkError::TooSteep { slope }),
        _ => Ok(route),
    }
}

/// The far end, seen from a start at the origin that faces along x.
struct Goal {
    at: DVec2,
    ahead: DVec2,
}

/// Two turns of one radius, in radians to the left, with a straight between them.
#[derive(Clone, Copy)]
struct Shape {
    radius: f64,
    turns: [f64; 2],
    straight: f64,
}

impl Goal {
    fn bends(&self, least: f64) -> Result<Vec<Bend>, LinkError> {
        if self.at.x > 0.0 && self.at.y.abs() < 1e-4 && self.ahead.to_angle().abs() < 1e-5 {
            return Ok(vec![Bend::straight(self.at.x)]);
        }
        let widest = [1.0, -1.0].map(|side| {
            [self.straight_then_curve(side), self.curve_then_straight(side), self.reverse_curves(side)]
        });
        let widest = || widest.into_iter().flatten().flatten().filter(|shape| self.is_direct(shape));
        let radii = std::iter::successors(Some(least), |radius| Some(radius * 1.1)).take(128);
        let narrower = radii
            .flat_map(|radius| {
                [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]
                    .map(|sides| self.two_curves(radius, sides))
            })
            .flatten()
            .filter(|shape| self.is_direct(shape));
        let best = widest()
            .chain(narrower)
            .filter(|shape| shape.radius >= least - 1e-6)
            .min_by(|a, b| a.cost().total_cmp(&b.cost()));
        match (best, widest().map(|shape| shape.radius).reduce(f64::max)) {
            (Some(shape), _) => Ok(shape.bends()),
            (None, Some(widest)) => Err(LinkError::TooTight { widest, least }),
            (None, None) => Err(LinkError::NeedsLoop),
        }
    }

    /// Whether the shape is a C or an S, and not a loop or a wide detour.
    fn is_direct(&self, shape: &Shape) -> bool {
        let [first, second] = shape.turns;
        let most = if first * second < 0.0 { TAU } else { 1.5 * PI };
        first.abs().max(second.abs()) <= 1.5 * PI + 1e-6
            && shape.turning() <= most + 1e-6
            && shape.length() <= 4.0 * self.at.length()
            && self.is_reached_by(shape)
    }

    /// Between ends that are all but in line, radii grow until rounding swamps the formulae.
    fn is_reached_by(&self, shape: &Shape) -> bool {
        let (at, _) = shape.bends().iter().fold((DVec2::ZERO, DVec2::X), |(at, ahead), bend| {
            let (moved, turned) = bend.follow(ahead, bend.length);
            (at + moved, turned)
        });
        at.distance(self.at) < 1e-3
    }

    fn straight_then_curve(&self, side: f64) -> Option<Shape> {
        let turn = turn_between(DVec2::X, self.ahead, side);
        let radius = side * self.at.y / (2.0 * (turn / 2.0).sin().powi(2));
        Shape::checked(radius, [0.0, turn], self.at.x - radius * turn.abs().sin())
    }

    fn curve_then_straight(&self, side: f64) -> Option<Shape> {
        let turn = turn_between(DVec2::X, self.ahead, side);
        let radius = side * self.at.perp_dot(self.ahead) / (2.0 * (turn / 2.0).sin().powi(2));
        Shape::checked(radius, [turn, 0.0], self.at.dot(self.ahead) - radius * turn.abs().sin())
    }

    /// The S with no straight in it, whose two circles touch: |at - radius * normals| = 2 radius.
    fn reverse_curves(&self, side: f64) -> Option<Shape> {
        let normals = side * (DVec2::Y + self.ahead.perp());
        let (along, square) = (self.at.dot(normals), self.at.length_squared());
        let radius = square / (along + (along * along + (4.0 - normals.length_squared()) * square).sqrt());
        self.two_curves(radius * (1.0 - 1e-12), [side, -side])
    }

    /// The common tangent of a circle at each end. A side is 1 for a left turn and -1 for a right.
    fn two_curves(&self, radius: f64, sides: [f64; 2]) -> Option<Shape> {
        let centres = self.at + radius * (sides[1] * self.ahead.perp() - sides[0] * DVec2::Y);
        let across = radius * (sides[0] - sides[1]);
        let straight = (centres.length_squared() - across * across).sqrt();
        let tangent = DVec2::new(straight, across).rotate(centres).try_normalize()?;
        let turns = [turn_between(DVec2::X, tangent, sides[0]), turn_between(tangent, self.ahead, sides[1])];
        Shape::checked(radius, turns, straight)
    }
}

/// The angle from one direction to another, going round to the given side.
fn turn_between(from: DVec2, to: DVec2, side: f64) -> f64 {
    let turn = (side * from.perp_dot(to).atan2(from.dot(to))).rem_euclid(TAU);
    if turn > TAU - 1e-9 { 0.0 } else { side * turn }
}

impl Shape {
    fn checked(radius: f64, turns: [f64; 2], straight: f64) -> Option<Self> {
        (radius.is_finite() && radius > 0.0 && straight > -1e-6).then_some(Self {
            radius,
            turns,
            straight: straight.max(0.0),
        })
    }

    fn turning(&self) -> f64 {
        self.turns[0].abs() + self.turns[1].abs()
    }

    fn length(&self) -> f64 {
        self.radius * self.turning() + self.straight
    }

    fn cost(&self) -> f64 {
        self.length() * self.turning() / self.radius
    }

    fn bends(&self) -> Vec<Bend> {
        let [first, second] = self.turns.map(|turn| Bend::arc(self.radius, turn));
        [first, Bend::straight(self.straight), second].into_iter().filter(|bend| bend.length > 1e-7).collect()
    }
}
