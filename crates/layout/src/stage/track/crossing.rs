//! Carrying a road over a level crossing, and over any track beside it.

use glam::{DVec2, DVec3, Quat};
use tidewater_kit::track::{
    BOOM_HEIGHT, BOOM_LENGTH, Fixture, PALING_LENGTH, PANEL, ROAD_DECK_EDGE, ROAD_RAMP,
};
use tidewater_rail::{PieceId, PieceKind, Route};
use tidewater_scene::Instance;

use super::{
    Layer,
    barrier::Barriers,
    panel::{abreast, between, shares, standing},
    survey::{Survey, Upright},
};
use crate::civil::GAUGE_HALF_WIDTH;

const DECK: f64 = ROAD_DECK_EDGE as f64;
const RAMP: f64 = ROAD_RAMP as f64;
/// Metres from the outermost track's centre line to the barriers, and to where the road starts to slope.
const BARRIERS: f64 = 2.9;
const BROW: f64 = 3.2;
/// The road is carried no farther than this over track that has no crossing of its own.
const FARTHEST: f64 = 40.0;
/// The steepest ramp, in radians.
const STEEPEST: f64 = 0.3;
/// A road that is wider than this many metres has a boom from each side.
const LONGEST_BOOM: f64 = 5.2;
/// Metres from the edge of the road to a boom's pivot.
const VERGE: f64 = 0.5;

/// One side of a crossing.
struct Approach<'a> {
    route: &'a Route,
    /// 1 for the left and -1 for the right.
    side: f64,
    survey: &'a Survey<'a>,
}

/// Gives the barriers on each side that has them.
pub(super) fn build(
    (piece, route): (PieceId, &Route),
    survey: &Survey,
    ground: &dyn Fn(DVec2) -> f64,
    layer: &mut Layer,
) -> Vec<Barriers> {
    let approaches = [1.0, -1.0].map(|side| Approach { route, side, survey });
    approaches[0].pave(Fixture::RoadDeck, 0.0, layer, |deck| deck);
    let mut barriers = Vec::new();
    for approach in approaches {
        if let Some(outermost) = approach.cross_neighbours(layer) {
            approach.road(outermost + DECK, outermost + BROW, layer);
            barriers.push(approach.barriers(piece, outermost + BARRIERS, layer));
            approach.ramp(outermost + BROW, ground, layer);
        }
    }
    barriers
}

impl Approach<'_> {
    fn point(&self, s: f64, out: f64) -> DVec3 {
        abreast(&self.route.pose(s), self.side * out)
    }

    /// Paves the way to the outermost track and says how far out that is, unless another crossing takes over.
    fn cross_neighbours(&self, layer: &mut Layer) -> Option<f64> {
        let middle = self.route.pose(self.route.length() / 2.0);
        let mut reached = 0.0;
        for met in self.survey.alongside(&middle, self.side, FARTHEST, 0.0) {
            let (line, out) = (&self.survey.lines()[met.line], met.left.abs());
            let is_level = (met.pose.position.z - middle.position.z).abs() < 0.2;
            if is_level && line.kind == PieceKind::LevelCrossing && out - reached < 2.0 * (BROW + RAMP) {
                self.road(reached + DECK, reached.midpoint(out) + 0.01, layer);
                return None;
            }
            if !is_level || !line.is_ballasted() || out - reached > BROW + RAMP + GAUGE_HALF_WIDTH {
                break;
            }
            if met.skew < 0.01 && out - reached >= 2.0 * DECK {
                self.road(reached + DECK, out - DECK, layer);
                self.pave(Fixture::RoadDeck, out, layer, |deck| deck);
            } else {
                // Straight timbers would not fit these rails, so they are bedded in the tarmac.
                self.road(reached + DECK, out + DECK, layer);
            }
            reached = out;
        }
        Some(reached)
    }

    /// Panels across the whole road, with their origins `out` from the track and their y away from it.
    fn pave(&self, fixture: Fixture, out: f64, layer: &mut Layer, adjust: impl Fn(Instance) -> Instance) {
        for span in shares(0.0..self.route.length(), 1.4 * f64::from(PANEL)) {
            let ends = if self.side > 0.0 { [span.start, span.end] } else { [span.end, span.start] };
            layer.place(fixture, |model| adjust(between(model, ends.map(|s| self.point(s, out)), PANEL)));
        }
    }

    fn road(&self, from: f64, to: f64, layer: &mut Layer) {
        if to > from + 0.01 {
            self.pave(Fixture::Road, from, layer, |road| Instance {
                widen: ((to - from) / RAMP) as f32,
                ..road
            });
        }
    }

    fn barriers(&self, own: PieceId, out: f64, layer: &mut Layer) -> Barriers {
        let (length, along) = (self.route.length(), self.route.pose(0.0).direction);
        let [boom, skirt, counterweight] =
            [Fixture::Boom, Fixture::Skirt, Fixture::Counterweight].map(|fixture| layer.model(fixture));
        let (mut booms, mut lights) = (Vec::new(), Vec::new());
        // Each edge of the road, with the way along the track that leads off it.
        for (edge, way) in [(0.0, -1.0), (length, 1.0)] {
            let beside = |beyond: f64, farther: f64| self.point(edge + way * beyond, out + farther);
            let reach = if length > LONGEST_BOOM { length / 2.0 + VERGE - 0.03 } else { length + VERGE };
            let (pivot, tip) = (beside(VERGE, 0.0), beside(VERGE - reach, 0.0));
            let is_needed = length > LONGEST_BOOM || way == self.side;
            if is_needed && self.survey.is_clear(&Upright::between([beside(VERGE + 0.8, 0.0), tip], 0.3, 3.0))
            {
                layer.place(Fixture::Pedestal, |model| standing(model, pivot, along));
                let level = standing(boom, pivot + DVec3::Z * f64::from(BOOM_HEIGHT), tip - pivot);
                booms.push(Instance { stretch: reach as f32 / BOOM_LENGTH, ..level });
            }
            let post = self.post(Fixture::RoadLights, beside(VERGE + 0.45, 0.8), along * self.side, layer);
            lights.extend(post.map(|post| (post.position, post.rotation)));
            let ends = [beside(1.45, 0.0) - DVec3::Z * 0.45, beside(4.8, 0.0) - DVec3::Z * 0.55];
            self.fence(ends, layer);
        }
        let crossings = [own].into_iter().chain(self.crossings_behind()).collect();
        Barriers { crossings, booms, skirt, counterweight, lights, closed: 0.0, is_warning: false }
    }

    /// The other crossings that the road goes over before it has barriers again.
    fn crossings_behind(&self) -> Vec<PieceId> {
        let (middle, mut reached) = (self.route.pose(self.route.length() / 2.0), 0.0);
        let met = self.survey.alongside(&middle, -self.side, FARTHEST, 0.0).into_iter().take_while(|met| {
            let gap = met.left.abs() - std::mem::replace(&mut reached, met.left.abs());
            gap < 2.0 * (BROW + RAMP) && (met.pose.position.z - middle.position.z).abs() < 0.2
        });
        let lines = met.map(|met| &self.survey.lines()[met.line]);
        lines.filter(|line| line.kind == PieceKind::LevelCrossing).map(|line| line.piece).collect()
    }

    /// The road from its brow to the ground, with a fence on each side and a sign at its foot.
    fn ramp(&self, brow: f64, ground: &dyn Fn(DVec2) -> f64, layer: &mut Layer) {
        let length = self.route.length();
        let foot = self.point(length / 2.0, brow + RAMP);
        let bank =
            Upright::beside(self.route, 0.0..length, [self.side * brow, self.side * (brow + RAMP)], 2.0);
        let steepest = if self.survey.is_clear(&bank) { STEEPEST } else { 0.0 };
        // It ends a little under the ground, so that its edge does not show.
        let tilt = (ground(foot.truncate()) - 0.02 - foot.z).atan2(RAMP).clamp(-STEEPEST, steepest);
        let tipped = |road: Instance| Instance {
            rotation: road.rotation * Quat::from_rotation_x(tilt as f32),
            ..road
        };
        self.pave(Fixture::Road, brow, layer, |road| Instance {
            widen: 1.0 / tilt.cos() as f32,
            ..tipped(road)
        });
        let on_ramp = |s: f64, down: f64| self.point(s, brow + down) + DVec3::Z * (down * tilt.tan() - 0.08);
        for s in [-0.15, length + 0.15] {
            self.fence([on_ramp(s, -0.12), on_ramp(s, RAMP - 0.8)], layer);
        }
        // On the left of those who come towards it.
        let verge = if self.side > 0.0 { length + 0.5 } else { -0.5 };
        let facing = self.route.pose(0.0).direction * self.side;
        self.post(Fixture::RoadSign, on_ramp(verge, RAMP - 0.3) - DVec3::Z * 0.2, facing, layer);
    }

    fn fence(&self, ends: [DVec3; 2], layer: &mut Layer) {
        if self.survey.is_clear(&Upright::between(ends, 0.12, 2.0)) {
            layer.place(Fixture::Paling, |model| between(model, ends, PALING_LENGTH));
        }
    }

    /// Gives it, if there was room for it.
    fn post(&self, fixture: Fixture, foot: DVec3, along: DVec3, layer: &mut Layer) -> Option<Instance> {
        let is_clear =
            self.survey.is_clear(&Upright::between([foot - along * 0.6, foot + along * 0.6], 0.3, 3.2));
        is_clear.then(|| {
            let post = standing(layer.model(fixture), foot, along);
            *layer.laid.push_mut(post)
        })
    }
}
