//! Finding a C or S shape between two ends: a curve, a straight and a curve, any of which may vanish.
//!
//! Both curves have one radius. As that grows, a C loses one of its curves and then turns into an S, whose
//! straight shrinks until the two curves touch. The radius taken is a fixed share of that last one, or the
//! widest C's if that is more. Both have closed forms, so the shape follows its ends smoothly and is quick to
//! find. The shortest path (Dubins) lost because it always turns at the least radius, however much room it has.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::LinkError;
use crate::track::bend::{Bend, end_of};

/// A link ends within this many metres of its goal.
pub(super) const REACH: f64 = 5e-5;

/// Of the widest S's radius. A gentle S bends least at this share, when a third of it is straight.
const SHARE: f64 = 8.0 / 9.0;

/// The far end, seen from a start at the origin that faces along x.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub at: DVec2,
    pub ahead: DVec2,
}

/// Two turns of one radius, in radians to the left, with a straight between them.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub radius: f64,
    turns: [f64; 2],
    straight: f64,
}

impl Goal {
    /// Each end is a place and a direction.
    pub fn between(from: (DVec2, DVec2), to: (DVec2, DVec2)) -> Self {
        let into_frame = DVec2::new(from.1.x, -from.1.y);
        Self { at: into_frame.rotate(to.0 - from.0), ahead: into_frame.rotate(to.1) }
    }

    /// The best shape that keeps to the `least` radius.
    pub fn shape(&self, least: f64) -> Result<Shape, LinkError> {
        let usual = self.usual(least);
        usual.filter(|shape| shape.keeps_to(least)).or_else(|| self.search(least)).ok_or_else(|| {
            // Two hairpins join almost any ends, and are a loop to anyone who asked for far wider curves.
            let mut tighter = radii(least, 1.0 / 1.1).take_while(|&radius| radius > least / 4.0);
            let tighter = tighter.find_map(|radius| self.of_radius(radius));
            let widest = usual.into_iter().chain(tighter).map(|shape| shape.radius).reduce(f64::max);
            widest.map_or(LinkError::NeedsLoop, |widest| LinkError::TooTight { widest, least })
        })
    }

    /// The shape by the module's rule, widened towards the `least` radius as far as it can be.
    pub fn usual(&self, least: f64) -> Option<Shape> {
        let widest = |shapes: &[Option<Shape>]| {
            let direct = shapes.iter().flatten().filter(|shape| self.is_direct(shape));
            direct.copied().max_by(|a, b| a.radius.total_cmp(&b.radius))
        };
        let plain = [1.0, -1.0].map(|side| [self.straight_then_curve(side), self.curve_then_straight(side)]);
        let plain = widest(plain.as_flattened());
        let Some(touching) = widest(&[1.0, -1.0].map(|side| self.reverse_curves(side))) else { return plain };
        let radius = least.max(SHARE * touching.radius).min(touching.radius);
        plain
            .filter(|plain| plain.radius >= radius - 1e-6)
            .or_else(|| if radius < touching.radius { self.of_radius(radius) } else { None })
            .or(Some(touching))
    }

    /// The shape that bends least, by trying radii. It serves where the widest shapes would be loops.
    pub fn search(&self, least: f64) -> Option<Shape> {
        let coarse = cheapest(radii(least, 1.1).filter_map(|radius| self.of_radius(radius)))?;
        (1..16).try_fold(coarse, |best, halvings| {
            let step = 1.1_f64.powf(0.5_f64.powi(halvings));
            let beside = [best.radius * step, least.max(best.radius / step)];
            cheapest(beside.into_iter().filter_map(|radius| self.of_radius(radius)).chain([best]))
        })
    }

    /// The shape of this radius that bends least.
    pub fn of_radius(&self, radius: f64) -> Option<Shape> {
        let sides = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].into_iter();
        cheapest(
            sides.filter_map(|sides| self.two_curves(radius, sides)).filter(|shape| self.is_direct(shape)),
        )
    }

    /// Whether the shape is a C or an S, and not a loop or a wide detour.
    fn is_direct(&self, shape: &Shape) -> bool {
        let [first, second] = shape.turns;
        let most = if first * second < 0.0 { TAU } else { 1.5 * PI };
        first.abs().max(second.abs()) <= 1.5 * PI + 1e-6
            && shape.turning() <= most + 1e-6
            && shape.length() <= 4.0 * self.at.length()
            // Between ends that are all but in line, radii grow until rounding swamps the formulae.
            && end_of(&shape.bends()).0.distance(self.at) < REACH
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
        let along = self.at.dot(side * (DVec2::Y + self.ahead.perp()));
        let square = self.at.length_squared();
        let radius = square / (along + (along * along + self.swing().length_squared() * square).sqrt());
        self.two_curves(radius * (1.0 - 1e-12), [side, -side])
    }

    /// The common tangent of a circle at each end. A side is 1 for a left turn and -1 for a right.
    fn two_curves(&self, radius: f64, sides: [f64; 2]) -> Option<Shape> {
        // From one centre to the other is `apart` less `across`. Keeping them separate spares the precision.
        let apart = self.at + radius * sides[1] * self.swing().perp();
        let across = radius * (sides[0] - sides[1]);
        let straight = (apart.length_squared() - 2.0 * apart.y * across).sqrt();
        let tangent = DVec2::new(straight, across).rotate(apart - DVec2::Y * across).try_normalize()?;
        let turns = [turn_between(DVec2::X, tangent, sides[0]), turn_between(tangent, self.ahead, sides[1])];
        Shape::checked(radius, turns, straight)
    }

    /// The far end's direction less the start's, precise even when they all but agree.
    fn swing(&self) -> DVec2 {
        let DVec2 { x, y } = self.ahead;
        DVec2::new(if x > 0.0 { -y * y / (1.0 + x) } else { x - 1.0 }, y)
    }
}

fn radii(first: f64, step: f64) -> impl Iterator<Item = f64> {
    std::iter::successors(Some(first), move |radius| Some(radius * step)).take(128)
}

/// Bending is measured so as not to depend on scale: length times the integral of squared curvature.
fn cheapest(shapes: impl Iterator<Item = Shape>) -> Option<Shape> {
    let cost = |shape: &Shape| shape.length() * shape.turning() / shape.radius;
    shapes.min_by(|a, b| cost(a).total_cmp(&cost(b)))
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

    pub fn keeps_to(&self, least: f64) -> bool {
        self.radius >= least - 1e-6
    }

    /// Radians turned, to either side.
    pub fn turning(&self) -> f64 {
        self.turns[0].abs() + self.turns[1].abs()
    }

    pub fn length(&self) -> f64 {
        self.radius * self.turning() + self.straight
    }

    /// Those of its three bends that have not vanished.
    pub fn plan(&self) -> Vec<Bend> {
        self.bends().into_iter().filter(|bend| bend.length > 1e-7).collect()
    }

    fn bends(&self) -> [Bend; 3] {
        let [first, second] = self.turns.map(|turn| Bend::arc(self.radius, turn));
        [first, Bend::straight(self.straight), second]
    }
}
