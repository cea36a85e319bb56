//! Choosing the ground's tiles for a viewpoint.
//!
//! A tile splits while its mesh misses the ground by more than a pixel or so, or its maps look coarse. A parent
//! stands in until all four children exist, so the ground is closed in every frame.

use std::collections::{BinaryHeap, HashMap};

use glam::DVec3;

use crate::{Ground, TileBounds, TileKey};

/// The smallest tile is 16 m: a vertex each metre, and a texel each quarter.
const DEEPEST: u8 = 14;
/// A camera that is over the sea, and at most this many metres over high water, sees its bed.
const WADING: f64 = 5.0;
/// It sees that bed for this many metres.
const BED_IN_SIGHT: f64 = 120.0;

/// How fine the ground must be, and from where.
#[derive(Clone, Copy, Debug)]
pub struct Detail {
    /// The viewpoint.
    pub eye: DVec3,
    /// The most by which a mesh may miss the ground, as an angle in radians.
    pub error: f64,
    /// A tile in view splits when it is nearer than this many times its side.
    pub nearness: f64,
    /// The most tiles that may be in use, parents included.
    pub most_tiles: usize,
}

/// A tile to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Leaf {
    /// Which square.
    pub key: TileKey,
    /// The coarsest of [`TILE_STRIDES`](crate::TILE_STRIDES) that is good enough, as an index.
    pub mesh: usize,
}

/// The outcome of [`select`].
#[derive(Debug, Default)]
pub struct Selection {
    /// Tiles that cover the world once between them. Empty until the root exists.
    pub leaves: Vec<Leaf>,
    /// The leaves and their ancestors, and children that wait for their siblings.
    pub in_use: Vec<TileKey>,
    /// Tiles that should be made, the most needed first.
    pub wanted: Vec<TileKey>,
}

/// Chooses among the tiles that are `ready`. Those out of view only cast shadows, and stay coarser.
pub fn select(
    ground: &Ground,
    ready: &HashMap<TileKey, TileBounds>,
    detail: Detail,
    in_view: impl Fn(&TileBounds) -> bool,
) -> Selection {
    let is_wading = ground
        .tide_range()
        .is_some_and(|[_, high]| detail.eye.z < high + WADING && ground.height(detail.eye.truncate()) < high);
    // For each of a tile's meshes and for its maps: above 1, it is too coarse.
    let coarseness = |key: TileKey| {
        let bounds = &ready[&key];
        let distance = detail.eye.distance(detail.eye.clamp(bounds.low, bounds.high)).max(1.0);
        let outside = ground.outside(glam::DVec2::ZERO.clamp(bounds.low.truncate(), bounds.high.truncate()));
        let sees_bed = is_wading && distance < BED_IN_SIGHT;
        let deep = !sees_bed && bounds.high.z < ground.hidden_below();
        let leniency = if in_view(bounds) { 1.0 } else { 5.0 };
        let allowed = distance * detail.error * leniency * if outside > 0.0 { 2.0 } else { 1.0 };
        let maps = if deep { 0.0 } else { detail.nearness * key.side() / (distance * leniency) };
        (if sees_bed { bounds.errors_with_bed } else { bounds.errors }.map(|error| error / allowed), maps)
    };
    let need = |key: TileKey| {
        let (meshes, maps) = coarseness(key);
        let need = meshes[0].max(maps);
        // The bits of a positive float sort as it does.
        (if key.depth < DEEPEST { need as f32 } else { 0.0 }.to_bits(), key)
    };
    let mut selection = Selection::default();
    let root = TileKey::default();
    if !ready.contains_key(&root) {
        selection.wanted.push(root);
        return selection;
    }
    selection.in_use.push(root);
    let mut open = BinaryHeap::from([need(root)]);
    while let Some((bits, key)) = open.pop() {
        let room = selection.in_use.len() + selection.wanted.len() + 4 <= detail.most_tiles;
        if f32::from_bits(bits) > 1.0 && room {
            let (made, missing): (Vec<_>, Vec<_>) =
                key.children().into_iter().partition(|k| ready.contains_key(k));
            selection.in_use.extend(&made);
            if missing.is_empty() {
                open.extend(made.into_iter().map(need));
                continue;
            }
            selection.wanted.extend(missing);
        }
        selection
            .leaves
            .push(Leaf { key, mesh: coarseness(key).0.iter().rposition(|mesh| *mesh <= 1.0).unwrap_or(0) });
    }
    selection
}
