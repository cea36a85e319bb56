//! The limits that track is held to: the user's, or else those that suit a railway or a model.

use tidewater_rail::{LINK_RADIUS, Piece, Route, STANDARD_GAUGE};

use crate::{Plan, civil::BRIDGE_RISE};

/// A model's least radius, in gauges. It is just under the tightest curves of train sets, such as 360 mm in HO.
const MODEL_RADIUS: f64 = 21.0;

/// Few trains, large or small, can start on more per cent than this.
const STEEPEST: f64 = 4.0;

/// Metres between passing vehicles. Real ones sway, and a model's hardly do.
const GAP: f64 = 0.4;
const MODEL_GAP: f64 = 0.1;

/// Limits at full size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// The least radius, in metres.
    pub radius: f64,
    /// The steepest grade, in per cent.
    pub grade: f64,
    /// The least gap between passing vehicles, in metres.
    pub gap: f64,
    /// The least height of rails over other rails, in metres.
    pub rise: f64,
    /// The gauge that the radius is for, if it is a default, which narrower track may go under.
    gauge: Option<f64>,
}

impl Limits {
    /// Those that a plan gives, or leaves to its scale.
    pub fn of(plan: &Plan) -> Self {
        let model = plan.scale.filter(|scale| scale.is_model());
        let gauge = model.and_then(|scale| scale.gauge()).unwrap_or(STANDARD_GAUGE);
        let (radius, gap) =
            if model.is_some() { (MODEL_RADIUS * gauge, MODEL_GAP) } else { (LINK_RADIUS, GAP) };
        Self {
            radius: plan.least_radius.unwrap_or(radius),
            grade: plan.steepest_grade.unwrap_or(STEEPEST),
            gap: plan.least_gap.unwrap_or(gap),
            rise: plan.least_rise.unwrap_or(BRIDGE_RISE),
            gauge: plan.least_radius.is_none().then_some(gauge),
        }
    }

    /// The least radius for one piece.
    pub(crate) fn radius_for(&self, piece: &Piece) -> f64 {
        self.radius * self.gauge.map_or(1.0, |gauge| (piece.gauge() / gauge).min(1.0))
    }

    /// Whether a radius is too tight for a piece. One per cent is allowed, for makers' rounding and blended joints.
    pub fn is_tight(&self, piece: &Piece, radius: f64) -> bool {
        radius < 0.99 * self.radius_for(piece)
    }

    /// Whether a grade in per cent, up or down, is too steep.
    pub fn is_steep(&self, grade: f64) -> bool {
        grade.abs() > self.grade + 0.05
    }

    /// What to say of pieces that are about to be laid: at most a line each on their curves and their grades.
    pub fn warnings(plan: &Plan, pieces: &[Piece]) -> Vec<String> {
        let (limits, heeds) = (Self::of(plan), |code| !plan.ignore.contains(&code));
        let is_tight = |piece: &&Piece| {
            piece.routes().iter().filter_map(Route::min_radius).any(|radius| limits.is_tight(piece, radius))
        };
        let tight = pieces.iter().find(is_tight).filter(|_| heeds("tight-curve"));
        let is_steep =
            pieces.iter().flat_map(Piece::routes).any(|it| limits.is_steep(100.0 * it.max_slope()));
        let steep = (is_steep && heeds("steep-grade")).then(|| format!("Steeper than {}%", limits.grade));
        tight
            .map(|it| format!("Tighter than {}", plan.tell(limits.radius_for(it))))
            .into_iter()
            .chain(steep)
            .collect()
    }
}
