//! Choosing the ground's tiles for a viewpoint.
//!
//! A tile splits while its mesh misses the ground by more than a pixel or so, or its maps look coarse. A parent
//! stands in until all four children exist, so the ground is closed in every frame. Children begin with their
//! parent's shape and maps and grow into their own as the camera nears, and so does a finer mesh of one tile. The
//! morph is by tile, and skirts close what it opens; Strugar's morph by vertex needs levels that follow distance
//! alone, which would spend as much on a flat field as on a cutting.

use std::collections::{BinaryHeap, HashMap};

use glam::DVec3;

use crate::{Ground, TileBounds, TileKey, noise::smoothstep, planet::OCEAN_DEPTH};

/// The smallest tile is 16 m: a vertex each metre, and a texel each quarter.
const FINEST: u8 = 4;
/// A camera that is over the sea, and at most this many metres over high water, sees its bed.
const WADING: f64 = 5.0;
/// It sees that bed for this many metres.
const BED_IN_SIGHT: f64 = 120.0;
/// A finer level has fully taken over once the coarser is this many times too coarse.
const MORPH: f64 = 1.25;
/// From this many radii over the ground, no tile is finer than the planet's faces.
pub const FACES_FROM: f64 = 2.0;

/// How fine the ground must be, and from where.
#[derive(Clone, Copy, Debug)]
pub struct Detail {
    /// The viewpoint.
    pub eye: DVec3,
    /// The most by which a mesh may miss the ground, as an angle in radians.
    pub error: f64,
    /// How many times that it may miss by at its worst point, if it usually keeps within it. With 1, it never does.
    pub outliers: f64,
    /// As `error`, for a hill that may shade the camera, even from out of view.
    pub caster_error: f64,
    /// A tile in view splits when it is nearer than this many times its side.
    pub nearness: f64,
    /// The same for one that is seen squarely from far above, where no grain adds to its maps.
    pub nearness_from_above: f64,
    /// The most tiles that may be in use, parents included.
    pub most_tiles: usize,
}

impl Detail {
    /// The level of the tiles that the planet's faces are textured with. None in view is coarser.
    pub fn face_level(&self, ground: &Ground) -> u8 {
        let (globe, nearness) = (ground.globe(), self.nearness.max(self.nearness_from_above));
        let root = globe.half_face.log2() as u8;
        ((0.95 * FACES_FROM * globe.radius / nearness).log2() as u8).clamp(root - 3, root)
    }
}

/// A tile to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leaf {
    /// Which square.
    pub key: TileKey,
    /// The share of its shape and its maps that is still its parent's.
    pub inherited: f32,
    /// Whether it is in view and this side of the horizon. The rest only cast shadows or are mirrored.
    pub is_seen: bool,
    /// Whether it is beyond the horizon.
    pub is_hidden: bool,
    /// How far its mesh, and its parent's, have gone over to every second corner and to every fourth.
    smoothing: [[f32; 2]; 2],
}

impl Leaf {
    /// The weights of its shapes with every corner, every second, every fourth and every eighth. They go in steps of
    /// about a third of a pixel, so that shadows can be kept between steps.
    pub fn shapes(&self) -> [f32; 4] {
        let stepped = |share: f32| (share * 4.0).round() / 4.0;
        let [own, parent] = self.smoothing.map(|shares| {
            let [second, fourth] = shares.map(stepped);
            [(1.0 - second) * (1.0 - fourth), second * (1.0 - fourth), fourth]
        });
        let (inherited, kept) = (stepped(self.inherited), 1.0 - stepped(self.inherited));
        [0, 1, 2, 3].map(|i| {
            own.get(i).map_or(0.0, |it| it * kept) + if i > 0 { parent[i - 1] * inherited } else { 0.0 }
        })
    }

    /// The coarsest of [`TILE_STRIDES`](crate::TILE_STRIDES) that can show its shape, as an index.
    pub fn mesh(&self) -> usize {
        self.shapes()[..2].iter().position(|weight| *weight > 0.0).unwrap_or(2)
    }
}

/// The outcome of [`select`].
#[derive(Debug, Default)]
pub struct Selection {
    /// Tiles that cover the planet once between them. Empty until the roots exist.
    pub leaves: Vec<Leaf>,
    /// The leaves and their ancestors, and children that wait for their siblings.
    pub in_use: Vec<TileKey>,
    /// Tiles that should be made, the most needed first.
    pub wanted: Vec<TileKey>,
}

/// Chooses among the tiles that are `ready`. Those out of view only cast shadows, and stay coarser, and those beyond the
/// horizon are not split at all.
pub fn select(
    ground: &Ground,
    ready: &HashMap<TileKey, TileBounds>,
    detail: Detail,
    in_view: impl Fn(&TileBounds) -> bool,
) -> Selection {
    let mut selection = Selection::default();
    (selection.in_use, selection.wanted) =
        TileKey::roots(ground.globe()).partition(|key| ready.contains_key(key));
    if !selection.wanted.is_empty() {
        return selection;
    }
    let judge = Judge::new(ground, detail);
    let mut verdicts = Vec::new();
    let weigh = |key: TileKey, parent: Option<(f64, Leaf)>, verdicts: &mut Vec<_>| {
        let (need, mut leaf) = judge.weigh(key, &ready[&key], in_view(&ready[&key]));
        if let Some((need, parent)) = parent {
            (leaf.inherited, leaf.smoothing[1]) = (still_serves(need), parent.smoothing[0]);
        }
        verdicts.push((need, leaf));
        // The bits of a positive float sort as it does.
        ((need as f32).to_bits(), key, verdicts.len() - 1)
    };
    let mut open = BinaryHeap::from_iter(selection.in_use.iter().map(|key| weigh(*key, None, &mut verdicts)));
    while let Some((_, key, index)) = open.pop() {
        let (need, leaf) = verdicts[index];
        let room = selection.in_use.len() + selection.wanted.len() + 4 <= detail.most_tiles;
        if need > 1.0 && room {
            let (made, missing): (Vec<_>, Vec<_>) =
                key.children().into_iter().partition(|k| ready.contains_key(k));
            selection.in_use.extend(&made);
            if missing.is_empty() {
                open.extend(made.into_iter().map(|child| weigh(child, Some((need, leaf)), &mut verdicts)));
                continue;
            }
            selection.wanted.extend(missing);
        }
        selection.leaves.push(leaf);
    }
    selection
}

/// The share that is left to a level which is `coarseness` times as coarse as it may be.
fn still_serves(coarseness: f64) -> f32 {
    ((MORPH - coarseness) / (MORPH - 1.0)).clamp(0.0, 1.0) as f32
}

/// What is the same for every tile that one viewpoint weighs.
struct Judge<'a> {
    ground: &'a Ground,
    detail: Detail,
    height: f64,
    is_wading: bool,
    face_level: u8,
    /// The height of a ball that no ground dips into.
    core: f64,
}

impl<'a> Judge<'a> {
    fn new(ground: &'a Ground, detail: Detail) -> Self {
        let eye = ground.globe().locate(detail.eye);
        let high_water = ground.tide_range().map_or(ground.planet_sea(), |[_, high]| high);
        let is_wading = eye.z < high_water + WADING
            && ground.has_sea_at(eye.truncate())
            && ground.height(eye.truncate()) < high_water;
        let core = ground.surroundings.lowest.min(ground.planet_sea()).min(eye.z) - f64::from(OCEAN_DEPTH);
        Self { ground, detail, height: eye.z, is_wading, face_level: detail.face_level(ground), core }
    }

    /// Metres from a height to its horizon on the core. The flat ground round the layout stands over the ball.
    fn horizon(&self, height: f64) -> f64 {
        let globe = self.ground.globe();
        let over = (height - self.core + globe.flat * globe.flat / globe.radius).max(0.0);
        (over * (over + 2.0 * globe.radius)).sqrt()
    }

    /// How many times too coarse a tile is, and the tile as it would be drawn.
    fn weigh(&self, key: TileKey, bounds: &TileBounds, is_in_view: bool) -> (f64, Leaf) {
        let Self { ground, detail, .. } = *self;
        let to_eye = bounds.offset_to(detail.eye);
        let (distance, [_, highest]) = (to_eye.length().max(1.0), bounds.heights);
        // A tile's samples may miss a peak.
        let peak = highest + (key.side() * 0.004).min(3_000.0);
        let is_hidden = distance > self.horizon(self.height) + self.horizon(peak);
        let is_seen = is_in_view && !is_hidden;
        let outside = ground.outside(key.nearest());
        let sees_bed = self.is_wading && distance < BED_IN_SIGHT;
        let leniency = if is_seen { 1.0 } else { 5.0 };
        let allowed = distance * detail.error * leniency * if outside > 0.0 { 2.0 } else { 1.0 };

        let aloft = smoothstep(2_500.0, 20_000.0, distance as f32)
            * (1.4 * to_eye.z / distance).clamp(0.0, 1.0) as f32;
        let nearness =
            detail.nearness + (detail.nearness_from_above - detail.nearness).max(0.0) * f64::from(aloft);
        // The open sea has nothing to show, but a large tile's samples may miss an island.
        let is_deep = !sees_bed && highest < ground.hidden_below(key) - key.side() * 0.000_4;
        let maps = if is_deep { 0.0 } else { nearness * key.side() / (distance * leniency) };
        let errors = if sees_bed { bounds.errors_with_bed } else { bounds.errors };
        // From above, a flat shore moves far for a little height. From higher still, the maps draw it.
        let squarely =
            (to_eye.z / distance).max(0.0) * f64::from(smoothstep(8_000.0, 4_200.0, self.height as f32));
        let errors: [f64; 3] = std::array::from_fn(|mesh| {
            let worst = errors[mesh].max(squarely * bounds.shore_errors[mesh]);
            (worst / detail.outliers).max(bounds.usual_errors[mesh])
        });
        let need = match key.level {
            level if is_hidden || level <= FINEST => 0.0,
            level if is_seen && level > self.face_level => maps.max(MORPH),
            _ => maps.max(errors[0] / allowed),
        };
        // A hill that rises over the camera may hide the sun from it, and its shadow must not jump as it comes into view.
        let penumbra = distance * detail.caster_error;
        let allowed = if highest - self.height > 2.0 * penumbra { allowed.min(penumbra) } else { allowed };
        let own = [1, 2].map(|mesh| still_serves(errors[mesh] / allowed));
        (need, Leaf { key, inherited: 0.0, is_seen, is_hidden, smoothing: [own; 2] })
    }
}
