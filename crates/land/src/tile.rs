//! One square of the quadtree, sampled from the ground for drawing.

use glam::{DVec2, DVec3};

use crate::{
    Ground, Spot, Void,
    samples::{Samples, squares},
};

/// Quads along a side of a tile's mesh.
pub const TILE_CELLS: usize = 16;
/// A smooth tile may be drawn with only every second or fourth of its mesh's corners.
pub const TILE_STRIDES: [usize; 3] = [1, 2, 4];
/// Texels along a side of a tile's maps. The first and the last lie on its edges.
pub const TILE_TEXELS: usize = TILE_CELLS * TEXELS_PER_CELL + 1;
/// The side of the quadtree's root, in metres. It is centred on the origin.
pub const WORLD_SIDE: f64 = 262_144.0;
/// The most voids that one tile can show.
pub const TILE_VOIDS: usize = 4;
const TEXELS_PER_CELL: usize = 4;
/// Samples along a side of a draft.
const DRAFT_SAMPLES: usize = TILE_CELLS / 2 + 1;

/// A square of the quadtree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TileKey {
    /// Splits from the root.
    pub depth: u8,
    /// Counted from the west.
    pub column: u32,
    /// Counted from the south.
    pub row: u32,
}

impl TileKey {
    /// In metres.
    pub fn side(self) -> f64 {
        WORLD_SIDE / f64::from(1 << self.depth)
    }

    /// The south-west corner.
    pub fn corner(self) -> DVec2 {
        DVec2::new(f64::from(self.column), f64::from(self.row)) * self.side() - WORLD_SIDE / 2.0
    }

    pub(crate) fn children(self) -> [Self; 4] {
        [0, 1, 2, 3].map(|i| Self {
            depth: self.depth + 1,
            column: self.column * 2 + i % 2,
            row: self.row * 2 + i / 2,
        })
    }
}

/// What choosing and culling a tile need to know about it.
#[derive(Clone, Copy, Debug)]
pub struct TileBounds {
    /// The least corner of a box round it.
    pub low: DVec3,
    /// The greatest corner.
    pub high: DVec3,
    /// The most by which its mesh misses the ground, in metres, for each of [`TILE_STRIDES`]. The bed that the
    /// sea hides does not count.
    pub errors: [f64; TILE_STRIDES.len()],
    /// The same with that bed, for a camera that is down by the water.
    pub errors_with_bed: [f64; TILE_STRIDES.len()],
    /// The steepest slope of its mesh, as rise over run.
    pub steepest: f64,
}

/// A tile's mesh heights and maps, in rows from the south-west. The maps are four times as fine as the mesh,
/// so far banks and hedges keep their shading after their shape has gone.
pub struct Tile {
    /// Which square it is.
    pub key: TileKey,
    /// Its box and error.
    pub bounds: TileBounds,
    /// In metres, at the mesh's corners.
    pub heights: Vec<f32>,
    /// The square root of the albedo, and the share of the sky that is open.
    pub colours: Vec<[u8; 4]>,
    /// The normal's parts east and north, as signed square roots about 127.5. Then a slow and a quick noise,
    /// about the same, which push the grain aside so that it never repeats.
    pub normals: Vec<[u8; 4]>,
    /// Shares of grass, soil, rock and gravel.
    pub grains: Vec<[u8; 4]>,
    /// Where it is not to be drawn: at most [`TILE_VOIDS`].
    pub voids: Vec<Void>,
}

impl Tile {
    /// A stand-in that is thirty times quicker to make. It samples the ground only at every other corner of its mesh,
    /// so its maps are blurred, it has no voids, and it does not know how wrong its mesh is.
    pub fn draft(ground: &Ground, key: TileKey) -> Self {
        let samples = Samples::new(ground, key, DRAFT_SAMPLES);
        let height = |(x, y): (usize, usize)| {
            samples.spot(x / 2, y / 2).height.midpoint(samples.spot(x.div_ceil(2), y.div_ceil(2)).height)
                as f32
        };
        let heights: Vec<f32> = squares(0..TILE_CELLS + 1).map(height).collect();
        let [lowest, highest] =
            [f32::min, f32::max].map(|pick| f64::from(heights.iter().copied().fold(heights[0], pick)));
        let errors = [0.0, 0.0, highest - lowest];
        let bounds = TileBounds {
            low: key.corner().extend(lowest),
            high: (key.corner() + key.side()).extend(highest),
            errors,
            errors_with_bed: errors,
            steepest: (highest - lowest) / samples.spacing,
        };
        let [colours, normals, grains] = samples.maps().map(|map| enlarged(&map));
        Self { key, bounds, heights, colours, normals, grains, voids: Vec::new() }
    }

    /// Samples the ground.
    pub fn new(ground: &Ground, key: TileKey) -> Self {
        let samples = Samples::new(ground, key, TILE_TEXELS);
        let corner = |x: usize, y: usize| samples.spot(x * TEXELS_PER_CELL, y * TEXELS_PER_CELL).height;
        let all = || squares(0..TILE_TEXELS).map(|(x, y)| samples.spot(x, y).height);
        let (lowest, highest) = (all().fold(f64::MAX, f64::min), all().fold(f64::MIN, f64::max));
        let mut voids: Vec<Void> = Vec::new();
        for void in samples.blocks.iter().flat_map(|block| &block.voids) {
            if voids.len() <= TILE_VOIDS && !voids.contains(void) {
                voids.push(**void);
            }
        }
        // A void that is left out shows ground where there should be none, until the tile is split.
        let least_error = voids.drain(TILE_VOIDS.min(voids.len())..).fold(0.0, |_, void| void.half_size.y);
        let error = |stride: usize, hidden_below: f64| {
            let cell = samples.spacing * (stride * TEXELS_PER_CELL) as f64;
            // No mesh can follow the cliff behind a portal, but none puts it more than a cell out of place.
            let most = |x: usize, y: usize| {
                let at = samples.place(x, y);
                let is_cliff =
                    samples.block(x, y).portals.iter().any(|portal| portal.is_beside(at, 1.5 * cell));
                if is_cliff { cell } else { f64::MAX }
            };
            mesh_error(|x, y| samples.spot(x, y), most, stride * TEXELS_PER_CELL, hidden_below)
                .max(least_error)
        };
        let errors = TILE_STRIDES.map(|stride| error(stride, ground.hidden_below()));
        let has_bed = lowest < ground.hidden_below();
        let slope = |(x, y): (usize, usize)| {
            let rise = |a: f64, b: f64| a.abs().max(b.abs());
            let east = rise(corner(x + 1, y) - corner(x, y), corner(x + 1, y + 1) - corner(x, y + 1));
            let north = rise(corner(x, y + 1) - corner(x, y), corner(x + 1, y + 1) - corner(x + 1, y));
            east.hypot(north) * TILE_CELLS as f64 / key.side()
        };
        let bounds = TileBounds {
            steepest: squares(0..TILE_CELLS).map(slope).fold(0.0, f64::max),
            low: key.corner().extend(lowest),
            high: (key.corner() + key.side()).extend(highest),
            errors,
            errors_with_bed: if has_bed {
                TILE_STRIDES.map(|stride| error(stride, f64::MIN))
            } else {
                errors
            },
        };
        let heights = squares(0..TILE_CELLS + 1).map(|(x, y)| corner(x, y) as f32).collect();
        let [colours, normals, grains] = samples.maps();
        Self { key, bounds, heights, colours, normals, grains, voids }
    }
}

/// The most by which a mesh misses the texels' heights. Its cells are split from south-west to north-east.
/// `span` texels lie along a cell, and `most` limits what one can count for.
fn mesh_error(
    spot: impl Fn(usize, usize) -> Spot,
    most: impl Fn(usize, usize) -> f64,
    span: usize,
    hidden_below: f64,
) -> f64 {
    let height = |x: usize, y: usize| spot(x, y).height;
    let miss = |(x, y): (usize, usize)| {
        let [west, south] = [x, y].map(|texel| (texel / span * span).min(TILE_TEXELS - 1 - span));
        let (u, v) = ((x - west) as f64 / span as f64, (y - south) as f64 / span as f64);
        let off_diagonal = if u > v { height(west + span, south) } else { height(west, south + span) };
        let drawn = height(west, south) * (1.0 - u.max(v))
            + off_diagonal * (u - v).abs()
            + height(west + span, south + span) * u.min(v);
        // Ground that rises over the ballast hides the whole track, which counts for more than its height.
        let buries = spot(x, y).to_track < 2.0 && drawn > height(x, y) + 0.35;
        let miss = (drawn.max(hidden_below) - height(x, y).max(hidden_below)).abs();
        miss.max(if buries { 2.0 } else { 0.0 }).min(most(x, y))
    };
    squares(0..TILE_TEXELS).map(miss).fold(0.0, f64::max)
}

/// A map with a texel for each sample of a draft, spread over all of a tile's texels.
fn enlarged(map: &[[u8; 4]]) -> Vec<[u8; 4]> {
    const APART: usize = (TILE_TEXELS - 1) / (DRAFT_SAMPLES - 1);
    const SHARES: u16 = APART as u16;
    let mix = |a: u16, b: u16, share: u16| a * (SHARES - share) + b * share;
    let spread = |row: &[[u8; 4]]| -> [[u16; 4]; TILE_TEXELS] {
        std::array::from_fn(|x| {
            let (west, east) = (row[x / APART], row[x.div_ceil(APART)]);
            std::array::from_fn(|part| mix(west[part].into(), east[part].into(), x as u16 % SHARES))
        })
    };
    let rows: Vec<_> = map.chunks(DRAFT_SAMPLES).map(spread).collect();
    let mut texels = vec![[0; 4]; TILE_TEXELS * TILE_TEXELS];
    for (y, row) in texels.chunks_mut(TILE_TEXELS).enumerate() {
        let [south, north] = [y / APART, y.div_ceil(APART)].map(|y| rows[y].as_flattened());
        for ((byte, south), north) in row.as_flattened_mut().iter_mut().zip(south).zip(north) {
            *byte = (mix(*south, *north, y as u16 % SHARES) / SHARES.pow(2)) as u8;
        }
    }
    texels
}
