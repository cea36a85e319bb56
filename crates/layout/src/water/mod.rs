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

    /// Whether the boxes round two outlines come within `gap` metres.
    pub(crate) fn are_near(&self, bodies: [usize; 2], gap: f64) -> bool {
        let [Some((_, one)), Some((_, other))] = bodies.map(|body| &self.0[body]) else { return false };
        (one[0].max(other[0]) - one[1].min(other[1])).max_element() <= gap
    }
}
