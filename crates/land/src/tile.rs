//! One square of the quadtree, sampled from the ground for drawing.

use glam::{DVec2, DVec3, Vec3};

use crate::{Ground, Spot, Void, cover::Mottle};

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
    /// Samples the ground.
    pub fn new(ground: &Ground, key: TileKey) -> Self {
        // A border of one sample gives normals that agree with the neighbours'.
        const WIDE: usize = TILE_TEXELS + 2;
        const BLOCK: usize = 10;
        let texel = key.side() / (TILE_TEXELS - 1) as f64;
        let place = |x: f64, y: f64| key.corner() + (DVec2::new(x, y) - 1.0) * texel;
        let blocks_across = WIDE.div_ceil(BLOCK);
        let middle = |block: usize| (block * BLOCK + BLOCK / 2) as f64;
        let blocks: Vec<_> = (0..blocks_across * blocks_across)
            .map(|i| {
                ground.near(place(middle(i % blocks_across), middle(i / blocks_across)), texel * middle(0))
            })
            .collect();
        let block = |x: usize, y: usize| &blocks[y / BLOCK * blocks_across + x / BLOCK];
        let spots: Vec<Spot> =
            squares(0..WIDE).map(|(x, y)| block(x, y).spot(place(x as f64, y as f64))).collect();
        let height = |x: usize, y: usize| spots[y * WIDE + x].height;

        let (mut colours, mut normals, mut grains) = (Vec::new(), Vec::new(), Vec::new());
        for (x, y) in squares(1..WIDE - 1) {
            let fall = DVec2::new(height(x - 1, y) - height(x + 1, y), height(x, y - 1) - height(x, y + 1));
            let normal = fall.extend(2.0 * texel).normalize().as_vec3();
            let at = place(x as f64, y as f64);
            let mottle = Mottle::new(at, height(x, y), texel as f32);
            let (look, sky_share) = block(x, y).paint(&mottle, spots[y * WIDE + x], normal);
            colours.push(bytes(look.colour.map(f32::sqrt), sky_share));
            let roots = normal.map(|part| part.abs().sqrt().copysign(part));
            normals.push(bytes(0.5 + 0.5 * roots.with_z(mottle.broad), 0.5 + 0.5 * mottle.middle));
            let Vec3 { x: soil, y: rock, z: gravel } = look.grain;
            grains.push(bytes(Vec3::new(1.0 - soil - rock - gravel, soil, rock), gravel));
        }

        let corner = |x: usize, y: usize| height(1 + x * TEXELS_PER_CELL, 1 + y * TEXELS_PER_CELL);
        let all = || squares(1..WIDE - 1).map(|(x, y)| height(x, y));
        let (lowest, highest) = (all().fold(f64::MAX, f64::min), all().fold(f64::MIN, f64::max));
        let mut voids: Vec<Void> = Vec::new();
        for void in blocks.iter().flat_map(|block| &block.voids) {
            if voids.len() <= TILE_VOIDS && !voids.contains(void) {
                voids.push(**void);
            }
        }
        // A void that is left out shows ground where there should be none, until the tile is split.
        let least_error = voids.drain(TILE_VOIDS.min(voids.len())..).fold(0.0, |_, void| void.half_size.y);
        let error = |stride: usize, hidden_below: f64| {
            let cell = texel * (stride * TEXELS_PER_CELL) as f64;
            // No mesh can follow the cliff behind a portal, but none puts it more than a cell out of place.
            let most = |x: usize, y: usize| {
                let at = place(x as f64 + 1.0, y as f64 + 1.0);
                let is_cliff =
                    block(x + 1, y + 1).portals.iter().any(|portal| portal.is_beside(at, 1.5 * cell));
                if is_cliff { cell } else { f64::MAX }
            };
            mesh_error(|x, y| spots[(y + 1) * WIDE + x + 1], most, stride, hidden_below).max(least_error)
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
        Self { key, bounds, heights, colours, normals, grains, voids }
    }
}

/// The most by which a mesh misses the texels' heights. Its cells are split from south-west to north-east.
/// `most` limits what a texel can count for.
fn mesh_error(
    spot: impl Fn(usize, usize) -> Spot,
    most: impl Fn(usize, usize) -> f64,
    stride: usize,
    hidden_below: f64,
) -> f64 {
    let height = |x: usize, y: usize| spot(x, y).height;
    let span = stride * TEXELS_PER_CELL;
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

fn squares(range: std::ops::Range<usize>) -> impl Iterator<Item = (usize, usize)> {
    range.clone().flat_map(move |y| range.clone().map(move |x| (x, y)))
}

fn bytes(first: Vec3, last: f32) -> [u8; 4] {
    first.extend(last).to_array().map(|value| (value * 255.0 + 0.5) as u8)
}
