//! A layout's water apart from its looks: where it is, how high it stands at any time, and how it flows.

mod check;
mod current;
mod level;
mod shape;

use glam::DVec2;

pub(crate) use self::check::check;
pub use self::{
    current::Current,
    level::{Arrival, Level},
};
use crate::{Area, Layout, Water};

/// The most waters in one place, where the cost of drawing goes by the square of their number.
const MOST_HEAPED: i32 = 32;

impl Layout {
    /// The level of each body of water, with all of its orders.
    pub fn levels(&self) -> Vec<Level> {
        let level = |water: &Water| {
            let orders = self.orders.iter().filter_map(|order| Some((order.time, order.lock.as_ref()?)));
            Level::new(water, orders.filter(|(_, order)| order.water == water.id))
        };
        self.water.iter().map(level).collect()
    }
}

/// Where each body of water is in plan.
#[derive(Clone)]
pub(crate) struct Extents(Vec<Option<(Area, [DVec2; 2])>>);

impl Extents {
    pub(crate) fn new(waters: &[Water]) -> Self {
        let extent = |water: &Water| {
            let area = Area::Outline(water.outline.clone()?);
            let bounds = area.bounds(0.0);
            Some((area, bounds))
        };
        Self(waters.iter().map(extent).collect())
    }

    /// Whether a point is within a body's outline. The sea is everywhere.
    pub(crate) fn holds(&self, body: usize, at: DVec2) -> bool {
        self.0[body]
            .as_ref()
            .is_none_or(|(area, [low, high])| at.clamp(*low, *high) == at && area.distance(at) <= 0.0)
    }

    pub(crate) fn is_endless(&self, body: usize) -> bool {
        self.0[body].is_none()
    }

    /// The bodies that hold a point.
    pub(crate) fn at(&self, at: DVec2) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |body| self.holds(*body, at))
    }

    /// If the boxes round too many outlines overlap anywhere, one of those bodies, and the limit in words.
    pub(crate) fn heaped(&self) -> Option<(usize, String)> {
        let boxes = || self.0.iter().zip(0..).filter_map(|(own, body)| Some((own.as_ref()?.1, body)));
        // The deepest overlap begins at the west side of one box and the south side of another.
        boxes().find_map(|([west, _], _)| {
            let across = boxes().filter(|([low, high], _)| (low.x..=high.x).contains(&west.x));
            let sides = across.flat_map(|([low, high], body)| [(low.y, false, body), (high.y, true, body)]);
            let (mut sides, mut depth) = (Vec::from_iter(sides), 0);
            sides.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            sides.into_iter().find_map(|(_, ends, body)| {
                depth += if ends { -1 } else { 1 };
                (depth > MOST_HEAPED)
                    .then(|| (body, format!("at most {MOST_HEAPED} bodies of water may lie in one place")))
            })
        })
    }

    /// Whether the boxes round two outlines come within `gap` metres.
    pub(crate) fn are_near(&self, bodies: [usize; 2], gap: f64) -> bool {
        let [Some((_, one)), Some((_, other))] = bodies.map(|body| &self.0[body]) else { return false };
        (one[0].max(other[0]) - one[1].min(other[1])).max_element() <= gap
    }
}
