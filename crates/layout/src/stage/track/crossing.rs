//! Carrying a road over a level crossing, and over any track beside it.

use glam::{DVec2, DVec3, Quat};
use tidewater_kit::track::{Fixture, GATE_LENGTH, PANEL, ROAD_DECK_EDGE, ROAD_RAMP};
use tidewater_rail::{PieceKind, Route};
use tidewater_scene::Instance;

use super::{
    Layer,
    panel::{abreast, between, shares, standing},
    survey::{Survey, Upright},
};
use crate::civil::GAUGE_HALF_WIDTH;

const DECK: f64 = ROAD_DECK_EDGE as f64;
const RAMP: f64 = ROAD_RAMP as f64;
/// Metres from the outermost track's centre line to the gates, and to where the road starts to slope.
const GATES: f64 = 2.9;
const BROW: f64 = 3.2;
/// The road is carried no farther than this over track that has no crossing of its own.
const FARTHEST: f64 = 40.0;
/// The steepest ramp, in radians.
const STEEPEST: f64 = 0.3;
const LONGEST_GATE: f64 = 5.2;

/// One side of a crossing.
struct Approach<'a> {
    route: &'a Route,
    /// 1 for the left and -1 for the right.
    side: f64,
    survey: &'a Survey<'a>,
}

pub(super) fn build(route: &Route, survey: &Survey, ground: &dyn Fn(DVec2) -> f64, layer: &mut Layer) {
    let approaches = [1.0, -1.0].map(|side| Approach { route, side, survey });
    approaches[0].pave(Fixture::RoadDeck, 0.0, layer, |deck| deck);
    for approach in approaches {
        if let Some(outermost) = approach.cross_neighbours(layer) {
            approach.road(outermost + DECK, outermost + BROW, layer);
            approach.gates(outermost + GATES, layer);
            approach.ramp(outermost + BROW, ground, layer);
        }
    }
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

    fn gates(&self, out: f64, layer: &mut Layer) {
        let length = self.route.length();
        let along = self.route.pose(0.0).direction;
        let leaves: Vec<_> = shares(0.0..length, LONGEST_GATE).collect();
        for (index, leaf) in leaves.iter().enumerate() {
            // They hang in pairs, and meet between their posts.
            let (hinge, latch) = if index % 2 == 0 { (leaf.start, leaf.end) } else { (leaf.end, leaf.start) };
            let ends = [self.point(hinge, out), self.point(latch, out)];
            self.fence(Fixture::Gate, ends, layer);
            self.post(Fixture::GateTarget, ends[0].midpoint(ends[1]), along, layer);
        }
        let inner = leaves.iter().step_by(2).skip(1).map(|leaf| leaf.start);
        for s in inner.chain([-0.12, length + 0.12]) {
            self.post(Fixture::GatePost, self.point(s, out), along, layer);
        }
        for (s, way) in [(-0.27, -1.0), (length + 0.27, 1.0)] {
            let ends =
                [self.point(s, out) - DVec3::Z * 0.15, self.point(s + way * 3.6, out) - DVec3::Z * 0.55];
            self.fence(Fixture::Paling, ends, layer);
        }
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
            self.fence(Fixture::Paling, [on_ramp(s, -0.12), on_ramp(s, RAMP - 0.8)], layer);
        }
        // On the left of those who come towards it.
        let verge = if self.side > 0.0 { length + 0.5 } else { -0.5 };
        let facing = self.route.pose(0.0).direction * self.side;
        self.post(Fixture::RoadSign, on_ramp(verge, RAMP - 0.3) - DVec3::Z * 0.2, facing, layer);
    }

    fn fence(&self, fixture: Fixture, ends: [DVec3; 2], layer: &mut Layer) {
        if self.survey.is_clear(&Upright::between(ends, 0.12, 2.0)) {
            layer.place(fixture, |model| between(model, ends, GATE_LENGTH));
        }
    }

    fn post(&self, fixture: Fixture, foot: DVec3, along: DVec3, layer: &mut Layer) {
        if self.survey.is_clear(&Upright::between([foot - along * 0.45, foot + along * 0.45], 0.2, 3.0)) {
            layer.place(fixture, |model| standing(model, foot, along));
        }
    }
}
