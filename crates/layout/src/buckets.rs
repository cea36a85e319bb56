//! Finding what is near a point of the plan, among things that are added one at a time.

use std::collections::HashMap;

use glam::{DVec2, IVec2};

/// Items filed under every square of the plan that their boxes touch.
pub(crate) struct Buckets<T> {
    side: f64,
    squares: HashMap<IVec2, Vec<T>>,
}

impl<T: Copy> Buckets<T> {
    /// With squares of `side` metres.
    pub(crate) fn new(side: f64) -> Self {
        Self { side, squares: HashMap::new() }
    }

    pub(crate) fn insert(&mut self, bounds: [DVec2; 2], item: T) {
        for square in squares(bounds, self.side) {
            self.squares.entry(square).or_default().push(item);
        }
    }

    /// Every item whose box meets this one, and some others, in a fixed order. One may come several times.
    pub(crate) fn near(&self, bounds: [DVec2; 2]) -> impl Iterator<Item = T> {
        squares(bounds, self.side).filter_map(|square| self.squares.get(&square)).flatten().copied()
    }
}

/// The box round two points, grown by `margin`.
pub(crate) fn span(a: DVec2, b: DVec2, margin: f64) -> [DVec2; 2] {
    [a.min(b) - margin, a.max(b) + margin]
}

fn squares(bounds: [DVec2; 2], side: f64) -> impl Iterator<Item = IVec2> {
    let [low, high] = bounds.map(|corner| (corner / side).floor().as_ivec2());
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}
