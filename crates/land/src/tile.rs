//! One square of the quadtree, sampled from the ground for drawing.

use std::ops::{Add, Mul};

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DVec2, DVec3};

use crate::{
    CANOPY_FROM, FACES, Globe, Ground, Spot, Void,
    samples::{Samples, squares},
};

/// Quads along a side of a tile's mesh.
pub const TILE_CELLS: usize = 16;
/// A smooth tile may be drawn with only every second or fourth of its mesh's corners.
pub const TILE_STRIDES: [usize; 3] = [1, 2, 4];
/// Texels along a side of a tile's maps. The first and the last lie on its edges.
pub const TILE_TEXELS: usize = TILE_CELLS * TEXELS_PER_CELL + 1;
/// The most voids that one tile can show.
pub const TILE_VOIDS: usize = 4;
const TEXELS_PER_CELL: usize = 4;
/// The planet's curve counts this many times in a mesh's error, since its limb shows a fraction of a pixel.
const LIMB: f64 = 10.0;
/// Samples along a side of a draft.
const DRAFT_SAMPLES: usize = TILE_CELLS / 2 + 1;

/// A square of the plan, in the quadtree of its face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TileKey {
    /// Its side is two to this power, in metres.
    pub level: u8,
    /// Sides east of the plan's origin.
    pub column: i32,
    /// Sides north of it.
    pub row: i32,
}

impl TileKey {
    /// The quarters of each face, which cover the planet between them.
    pub fn roots(globe: &Globe) -> impl Iterator<Item = Self> {
        let level = globe.half_face.log2() as u8;
        (0..FACES).flat_map(move |face| Self::around(Globe::middle_of(face), level))
    }

    /// The four of a level that meet at a point of its grid.
    pub fn around(at: DVec2, level: u8) -> [Self; 4] {
        let middle = (at / f64::from(1 << level)).round().as_ivec2();
        [0, 1, 2, 3].map(|i| Self { level, column: middle.x - 1 + i % 2, row: middle.y - 1 + i / 2 })
    }

    /// In metres of the plan.
    pub fn side(self) -> f64 {
        f64::from(1 << self.level)
    }

    /// The south-west corner.
    pub fn corner(self) -> DVec2 {
        DVec2::new(f64::from(self.column), f64::from(self.row)) * self.side()
    }

    /// Its middle.
    pub fn middle(self) -> DVec2 {
        self.corner() + self.side() / 2.0
    }

    /// Its four quarters.
    pub fn children(self) -> [Self; 4] {
        Self::around(self.middle(), self.level - 1)
    }

    /// The tile that it is a quarter of.
    pub fn parent(self) -> Self {
        Self { level: self.level + 1, column: self.column >> 1, row: self.row >> 1 }
    }

    /// Where the corners of its mesh are, for their heights in rows from the south-west.
    pub fn points(self, globe: &Globe, heights: &[f32]) -> Vec<DVec3> {
        let place = |(corner, height)| globe.place(self.mesh_corner(corner), f64::from(height));
        squares(0..TILE_CELLS + 1).zip(heights.iter().copied()).map(place).collect()
    }

    /// Where in the plan a corner of its mesh is.
    pub fn mesh_corner(self, (x, y): (usize, usize)) -> DVec2 {
        self.corner() + DVec2::new(x as f64, y as f64) * self.side() / TILE_CELLS as f64
    }

    /// Its point that is nearest to the layout's middle.
    pub fn nearest(self) -> DVec2 {
        DVec2::ZERO.clamp(self.corner(), self.corner() + self.side())
    }

    /// Its corner that is farthest from the layout.
    fn farthest(self) -> DVec2 {
        self.corner().abs().max((self.corner() + self.side()).abs())
    }

    /// Metres by which the planet bulges over the middle of a cell that spans `stride` of its own.
    fn sag(self, globe: &Globe, stride: usize) -> f64 {
        let cell = self.side() * stride as f64 / TILE_CELLS as f64;
        if globe.is_flat(self.farthest()) { 0.0 } else { 0.4 * cell * cell / globe.radius }
    }
}

/// What choosing and culling a tile need to know about it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct TileBounds {
    /// The axes of a box round it: east, north and up at its middle.
    pub layout_from_box: DMat3,
    /// The least corner of that box, along those axes from the layout's origin.
    pub low: DVec3,
    /// The greatest corner.
    pub high: DVec3,
    /// Its least and greatest height.
    pub heights: [f64; 2],
    /// The most by which its mesh misses the ground, in metres, for each of [`TILE_STRIDES`]. The bed that the
    /// sea hides does not count.
    pub errors: [f64; TILE_STRIDES.len()],
    /// The same with that bed, for a camera that is down by the water.
    pub errors_with_bed: [f64; TILE_STRIDES.len()],
    /// What each usually misses by, square to its slope: twice the root mean square. A mesh that buries track or lacks a
    /// void has that error in full.
    pub usual_errors: [f64; TILE_STRIDES.len()],
    /// About how far each of those meshes moves the sea's edge, in metres of the plan.
    pub shore_errors: [f64; TILE_STRIDES.len()],
    /// The steepest slope of its mesh, as rise over run.
    pub steepest: f64,
}

impl TileBounds {
    /// Those of a tile whose heights lie in a range, with no error but the planet's curve.
    fn new(globe: &Globe, key: TileKey, heights: [f64; 2]) -> Self {
        let layout_from_box = globe.level_at(key.middle());
        let corners = squares(0..5).map(|(x, y)| key.mesh_corner((x * TILE_CELLS / 4, y * TILE_CELLS / 4)));
        let points = corners
            .flat_map(|at| heights.map(|height| layout_from_box.transpose() * globe.place(at, height)));
        let (low, high) =
            points.fold((DVec3::MAX, DVec3::MIN), |(low, high), it| (low.min(it), high.max(it)));
        let (bulge, errors) =
            (key.sag(globe, TILE_CELLS / 4), TILE_STRIDES.map(|stride| LIMB * key.sag(globe, stride)));
        let (low, high) = (low - bulge, high + bulge);
        Self {
            layout_from_box,
            low,
            high,
            heights,
            errors,
            errors_with_bed: errors,
            usual_errors: errors,
            shore_errors: [0.0; 3],
            steepest: 0.0,
        }
    }

    /// From the nearest point of its box to a position, along the box's axes.
    pub fn offset_to(&self, position: DVec3) -> DVec3 {
        let own = self.layout_from_box.transpose() * position;
        own - own.clamp(self.low, self.high)
    }

    /// Makes room for a point at some height.
    pub fn include(&mut self, height: f64) {
        let [under, over] =
            [self.heights[0] - height, height - self.heights[1]].map(|beyond| beyond.max(0.0));
        (self.low.z, self.high.z) = (self.low.z - under, self.high.z + over);
        self.heights = [self.heights[0] - under, self.heights[1] + over];
    }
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
    /// Shares of soil, rock and gravel, of which grass has the rest. Then the depth under the sea, as a signed square
    /// root about 127.5 that ends at the depth of the open ocean.
    pub grains: Vec<[u8; 4]>,
    /// Where it is not to be drawn: at most [`TILE_VOIDS`].
    pub voids: Vec<Void>,
}

impl Tile {
    /// A stand-in that is thirty times quicker to make. It samples the ground only at every other corner of its mesh,
    /// so its maps are blurred, it has no voids, and it does not know how wrong its mesh is.
    pub fn draft(ground: &Ground, key: TileKey) -> Self {
        Self::sketch(ground, key).enlarged()
    }

    /// A draft whose maps have only a texel for each sample.
    pub(crate) fn sketch(ground: &Ground, key: TileKey) -> Self {
        let samples = Samples::new(ground, key, DRAFT_SAMPLES);
        let height = |(x, y): (usize, usize)| {
            samples.spot(x / 2, y / 2).height.midpoint(samples.spot(x.div_ceil(2), y.div_ceil(2)).height)
                as f32
        };
        let heights: Vec<f32> = squares(0..TILE_CELLS + 1).map(height).collect();
        let [lowest, highest] =
            [f32::min, f32::max].map(|pick| f64::from(heights.iter().copied().fold(heights[0], pick)));
        let mut bounds = TileBounds::new(ground.globe(), key, [lowest, highest]);
        bounds.errors[2] += highest - lowest;
        (bounds.errors_with_bed, bounds.steepest) = (bounds.errors, (highest - lowest) / samples.spacing);
        let [colours, normals, grains] = samples.maps();
        Self { key, bounds, heights, colours, normals, grains, voids: Vec::new() }
    }

    /// The draft of a sketch.
    pub(crate) fn enlarged(self) -> Self {
        let [colours, normals, grains] =
            [&self.colours, &self.normals, &self.grains].map(|map| enlarged(map));
        Self { colours, normals, grains, ..self }
    }

    /// Samples the ground.
    pub fn new(ground: &Ground, key: TileKey) -> Self {
        let samples = Samples::new(ground, key, TILE_TEXELS);
        // The maps leave out the planet's finer relief, but a mesh shares its corners with those of other levels.
        let is_filtered =
            ground.outside(key.farthest()) > if ground.surroundings.is_native { 0.0 } else { CANOPY_FROM };
        let height = |(x, y): (usize, usize)| match is_filtered {
            true => ground.height(key.mesh_corner((x, y))),
            false => samples.spot(x * TEXELS_PER_CELL, y * TEXELS_PER_CELL).height,
        };
        let corners = Vec::from_iter(squares(0..TILE_CELLS + 1).map(height));
        let corner = |x: usize, y: usize| corners[y * (TILE_CELLS + 1) + x];
        let all =
            || squares(0..TILE_TEXELS).map(|(x, y)| samples.spot(x, y).height).chain(corners.iter().copied());
        let (lowest, highest) = (all().fold(f64::MAX, f64::min), all().fold(f64::MIN, f64::max));
        let mut voids: Vec<Void> = Vec::new();
        for void in samples.blocks.iter().flat_map(|block| &block.voids) {
            if voids.len() <= TILE_VOIDS && !voids.contains(void) {
                voids.push(**void);
            }
        }
        // A void that is left out shows ground where there should be none, until the tile is split.
        let least_error = voids.get(TILE_VOIDS).map_or(0.0, |void| void.half_size.y);
        voids.truncate(TILE_VOIDS);
        let error = |stride: usize, hidden_below: f64| {
            let cell = samples.spacing * (stride * TEXELS_PER_CELL) as f64;
            // No mesh can follow the cliff behind a portal, but none puts it more than a cell out of place.
            let most = |x: usize, y: usize| {
                let at = samples.place(x, y);
                let is_cliff =
                    samples.block(x, y).portals.iter().any(|portal| portal.is_beside(at, 1.5 * cell));
                if is_cliff { cell } else { f64::MAX }
            };
            mesh_errors(|x, y| samples.spot(x, y), most, (stride * TEXELS_PER_CELL, cell), hidden_below)
                .map(|error| error.max(least_error) + LIMB * key.sag(ground.globe(), stride))
        };
        let both = TILE_STRIDES.map(|stride| error(stride, ground.hidden_below(key)));
        let errors = both.map(|[most, _]| most);
        let has_shore = ground.has_sea_at(key.farthest()) && (lowest..highest).contains(&ground.planet_sea());
        let has_bed = lowest < ground.hidden_below(key);
        let slope = |(x, y): (usize, usize)| {
            let rise = |a: f64, b: f64| a.abs().max(b.abs());
            let east = rise(corner(x + 1, y) - corner(x, y), corner(x + 1, y + 1) - corner(x, y + 1));
            let north = rise(corner(x, y + 1) - corner(x, y), corner(x + 1, y + 1) - corner(x + 1, y));
            east.hypot(north) * TILE_CELLS as f64 / key.side()
        };
        let bounds = TileBounds {
            steepest: squares(0..TILE_CELLS).map(slope).fold(0.0, f64::max),
            errors,
            errors_with_bed: if has_bed {
                TILE_STRIDES.map(|stride| error(stride, f64::MIN)[0])
            } else {
                errors
            },
            usual_errors: both.map(|[_, usual]| usual),
            shore_errors: TILE_STRIDES.map(|stride| {
                let over_sea = |x, y| samples.spot(x, y).height - ground.planet_sea();
                if has_shore {
                    samples.spacing * shore_error(over_sea, stride * TEXELS_PER_CELL)
                } else {
                    0.0
                }
            }),
            ..TileBounds::new(ground.globe(), key, [lowest, highest])
        };
        let heights = corners.iter().map(|height| *height as f32).collect();
        let [colours, normals, grains] = samples.maps();
        Self { key, bounds, heights, colours, normals, grains, voids }
    }
}

/// The most by which a mesh misses the texels' heights, and what it usually misses by. `span` texels lie along a cell
/// of `cell` metres, and `most` limits what one can count for.
fn mesh_errors(
    spot: impl Fn(usize, usize) -> Spot,
    most: impl Fn(usize, usize) -> f64,
    (span, cell): (usize, f64),
    hidden_below: f64,
) -> [f64; 2] {
    let height = |x: usize, y: usize| spot(x, y).height;
    let cells = (TILE_TEXELS - 1) / span;
    // The square of the cosine of each cell's slope.
    let flatness = Vec::from_iter(squares(0..cells).map(|(x, y)| {
        let [a, b, c, d] =
            [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[i, j]| height((x + i) * span, (y + j) * span));
        1.0 / (1.0 + (DVec2::new(b - a + d - c, c - a + d - b) / (2.0 * cell)).length_squared())
    }));
    let (mut worst, mut burial, mut squared) = (0.0_f64, 0.0_f64, 0.0);
    for (x, y) in squares(0..TILE_TEXELS) {
        let (drawn, most) = (on_mesh(height, TILE_TEXELS, span, (x, y)), most(x, y));
        // Ground that rises over the ballast hides the whole track, which counts for more than its height.
        if spot(x, y).to_track < 2.0 && drawn > height(x, y) + 0.35 {
            burial = burial.max(most.min(2.0));
        }
        let miss = (drawn.max(hidden_below) - height(x, y).max(hidden_below)).abs().min(most);
        worst = worst.max(miss);
        squared += miss * miss * flatness[(y / span).min(cells - 1) * cells + (x / span).min(cells - 1)];
    }
    [worst, worst.min(2.0 * squared.sqrt() / TILE_TEXELS as f64)].map(|error| error.max(burial))
}

/// The texels by which a mesh moves the line where heights are zero: twice the mean, which is about the most.
fn shore_error(height: impl Fn(usize, usize) -> f64 + Copy, span: usize) -> f64 {
    let is_dry = |x: usize, y: usize| height(x, y) > 0.0;
    let is_edge =
        |&(x, y): &(usize, usize)| is_dry(x, y) != is_dry(x + 1, y) || is_dry(x, y) != is_dry(x, y + 1);
    let wrong = squares(0..TILE_TEXELS)
        .filter(|&(x, y)| (on_mesh(height, TILE_TEXELS, span, (x, y)) > 0.0) != is_dry(x, y));
    2.0 * wrong.count() as f64 / (squares(0..TILE_TEXELS - 1).filter(is_edge).count() + 16) as f64
}

/// Where the mesh of every `stride`th point passes one of a square of points, which is `across` of them a side. Its cells
/// are split from south-west to north-east.
#[inline]
pub fn on_mesh<T>(
    point: impl Fn(usize, usize) -> T,
    across: usize,
    stride: usize,
    (x, y): (usize, usize),
) -> T
where
    T: Add<Output = T> + Mul<f64, Output = T>,
{
    let (west, south) = (x - x % stride, y - y % stride);
    let [east, north] = [west, south].map(|first| (first + stride).min(across - 1));
    let [u, v] = [x - west, y - south].map(|steps| steps as f64 / stride as f64);
    let off_diagonal = if u > v { point(east, south) } else { point(west, north) };
    point(west, south) * (1.0 - u.max(v)) + off_diagonal * (u - v).abs() + point(east, north) * u.min(v)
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
