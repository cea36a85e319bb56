//! Fitting a cattle dock into the room beside its track.

use std::ops::Range;

use tidewater_kit::track::{BAY, DOCK_EDGE, DOCK_HEIGHT, Fixture, Size};
use tidewater_rail::{Hand, Route};

use super::{
    Layer,
    panel::{abreast, between, split, standing},
    survey::{Survey, Upright},
};

/// Of the platform, in metres: the usual, then what other track may force.
const WIDTHS: [f64; 3] = [4.8, 3.2, 2.0];
const EDGE: f64 = DOCK_EDGE as f64;
const HEIGHT: f64 = DOCK_HEIGHT as f64;
/// From the platform to the tops of its posts.
const POSTS: f64 = 1.6;
/// A dock of this many bays has a ramp at each end, and a shorter one only at its start.
const TWO_RAMPS: usize = 5;

pub(super) struct Dock<'a> {
    route: &'a Route,
    /// 1 if it is on the left, or else -1.
    side: f64,
    width: f64,
    /// The longest run of bays that no track is in the way of.
    bays: Vec<Range<f64>>,
}

impl<'a> Dock<'a> {
    pub(super) fn plan(route: &'a Route, hand: Hand, survey: &Survey) -> Self {
        let count = (route.length() / f64::from(BAY)).round().max(2.0);
        let spans: Vec<_> = split(0.0..route.length(), count as usize).collect();
        let fitted = |width: f64| {
            let dock = Self { route, side: hand.sign(), width, bays: Vec::new() };
            let runs = spans.split(|span| !survey.is_clear(&dock.platform(span, HEIGHT + POSTS)));
            Self { bays: runs.max_by_key(|run| run.len()).unwrap_or_default().to_vec(), ..dock }
        };
        let longer = |best: Self, next: Self| if next.bays.len() > best.bays.len() { next } else { best };
        WIDTHS[1..].iter().copied().map(fitted).fold(fitted(WIDTHS[0]), longer)
    }

    pub(super) fn build(&self, layer: &mut Layer) {
        let width = Size::of(self.width);
        let middle = |s: f64| abreast(&self.route.pose(s), self.side * (EDGE + self.width / 2.0));
        for (index, span) in self.bays.iter().enumerate() {
            let (from, to) = (middle(span.start), middle(span.end));
            let (fixture, forwards) = match self.is_ramp(index) {
                true => (Fixture::DockRamp(width), index > 0),
                false => (Fixture::Pen(width), self.side > 0.0),
            };
            layer.place(fixture, |model| between(model, if forwards { [from, to] } else { [to, from] }, BAY));
            let is_last = index + 1 == self.bays.len();
            if !(is_last && self.is_ramp(index)) {
                layer.place(Fixture::PenEnd(width), |model| standing(model, to, to - from));
            }
        }
    }

    pub(super) fn uprights(&self) -> Vec<Upright> {
        // A ramp counts as a step of its mean height.
        let top = |index: usize| if self.is_ramp(index) { 0.2 * HEIGHT } else { HEIGHT };
        self.bays.iter().enumerate().map(|(index, span)| self.platform(span, top(index))).collect()
    }

    fn is_ramp(&self, index: usize) -> bool {
        index == 0 || (index + 1 == self.bays.len() && self.bays.len() >= TWO_RAMPS)
    }

    fn platform(&self, span: &Range<f64>, top: f64) -> Upright {
        Upright::beside(self.route, span.clone(), [self.side * EDGE, self.side * (EDGE + self.width)], top)
    }
}
