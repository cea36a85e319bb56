//! Buildings and bridges under one open sky, which is the kind of map that portal flow finds hardest.

use glam::DVec3;

use crate::{Portal, Portals, random::Random};

/// The side of a town's squares, and the height of its sky, in units. VBSP cuts a map as often.
const SQUARE: f64 = 1024.0;
/// Corners are on a grid, as mappers put them, so that many are in line.
const GRID: f64 = 32.0;

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    /// Its least corner.
    pub low: DVec3,
    /// Its greatest corner.
    pub high: DVec3,
}

/// A generated map.
#[derive(Clone, Debug)]
pub struct Town {
    /// What blocks sight.
    pub solids: Vec<Block>,
    /// The open space of each cluster.
    pub cells: Vec<Block>,
    /// The openings between the cells.
    pub portals: Portals,
}

impl Town {
    /// A town that is `squares` of 1024 units each way. The same seed gives the same town.
    pub fn new(seed: u64, squares: usize, buildings: usize) -> Self {
        let mut random = Random(seed);
        let solids = Vec::from_iter((0..buildings).map(|_| building(&mut random, squares)));
        let mut cells = Vec::new();
        for square in 0..squares * squares {
            let low = DVec3::new((square % squares) as f64, (square / squares) as f64, 0.0) * SQUARE;
            carve(Block { low, high: low + SQUARE }, &solids, &mut cells);
        }
        let pairs = (0..cells.len()).flat_map(|first| (0..cells.len()).map(move |second| [first, second]));
        let portals = pairs.filter_map(|pair| {
            let points = cells[pair[0]].opening_to(&cells[pair[1]])?;
            Some(Portal { clusters: pair.map(|cluster| cluster as u32), points })
        });
        Self { portals: Portals { clusters: cells.len(), portals: portals.collect() }, solids, cells }
    }
}

/// One in four is off the ground.
fn building(random: &mut Random, squares: usize) -> Block {
    let side = squares * (SQUARE / GRID) as usize;
    let floor = if random.below(4) == 0 { 4 + random.below(12) } else { 0 };
    let low = [random.below(side), random.below(side), floor];
    let size = [2 + random.below(20), 2 + random.below(20), if floor > 0 { 2 } else { 4 + random.below(32) }];
    let [low, size] = [low, size].map(|steps| DVec3::from(steps.map(|steps| steps as f64 * GRID)));
    Block { low, high: low + size }
}

/// Cuts a space by the solids' sides, and keeps the pieces that are open.
fn carve(space: Block, solids: &[Block], cells: &mut Vec<Block>) {
    let mut spaces = vec![space];
    while let Some(space) = spaces.pop() {
        let Some(solid) = solids.iter().find(|solid| space.common(solid).size().min_element() > 0.0) else {
            cells.push(space);
            continue;
        };
        let mut sides = (0..3).flat_map(|axis| [(axis, solid.low[axis]), (axis, solid.high[axis])]);
        if let Some((axis, at)) = sides.find(|&(axis, at)| space.low[axis] < at && at < space.high[axis]) {
            let (mut below, mut above) = (space, space);
            (below.high[axis], above.low[axis]) = (at, at);
            spaces.extend([below, above]);
        }
    }
}

impl Block {
    fn common(&self, other: &Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    fn size(&self) -> DVec3 {
        self.high - self.low
    }

    /// The face that it shares with a block that is further along an axis, clockwise from here.
    fn opening_to(&self, other: &Self) -> Option<Vec<DVec3>> {
        let axis = (0..3).find(|&axis| self.high[axis] == other.low[axis])?;
        let face = self.common(other);
        let [across, up] = [1, 2].map(|turn| DVec3::AXES[(axis + turn) % 3] * face.size());
        let is_open = across.element_sum() > 0.0 && up.element_sum() > 0.0;
        is_open.then(|| vec![face.low, face.low + across, face.high, face.low + up])
    }
}
