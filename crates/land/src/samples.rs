//! The ground sampled on a square grid over one tile.

use glam::{DVec2, IVec2, Vec3};

use crate::{
    Bounds, Ground, Neighbourhood, Spot, TileKey,
    cover::Mottle,
    paint::{SHADE_REACH, left_open},
    planet::OCEAN_DEPTH,
};

/// Samples are counted from 0 at the tile's south-west corner.
pub(crate) struct Samples<'a> {
    /// The samples along a side. The first and the last lie on the tile's edges.
    across: usize,
    /// The samples along the side of a block, which shares one search for what is near.
    per_block: usize,
    /// Metres between samples.
    pub spacing: f64,
    corner: DVec2,
    pub blocks: Vec<Neighbourhood<'a>>,
    /// With a border of one, which gives normals that agree with the neighbours'.
    spots: Vec<Spot>,
}

impl<'a> Samples<'a> {
    pub(crate) fn new(ground: &'a Ground, key: TileKey, across: usize) -> Self {
        let per_block = (across / 6).max(4);
        let (wide, spacing) = (across + 2, key.side() / (across - 1) as f64);
        let place = |x: usize, y: usize| key.corner() + (DVec2::new(x as f64, y as f64) - 1.0) * spacing;
        let (blocks_across, middle) =
            (wide.div_ceil(per_block), |block: usize| block * per_block + per_block / 2);
        let near = |(x, y)| {
            let mut near = ground.near(place(middle(x), middle(y)), spacing * middle(0) as f64);
            let [low, high] = [0, 1].map(|step| place((x + step) * per_block, (y + step) * per_block));
            near.sampling = ground.sampling(Bounds { low, high }, spacing as f32);
            near
        };
        let blocks: Vec<_> = squares(0..blocks_across).map(near).collect();
        let spot =
            |(x, y): (usize, usize)| blocks[y / per_block * blocks_across + x / per_block].spot(place(x, y));
        Self {
            across,
            per_block,
            spacing,
            corner: key.corner(),
            spots: squares(0..wide).map(spot).collect(),
            blocks,
        }
    }

    pub(crate) fn place(&self, x: usize, y: usize) -> DVec2 {
        self.corner + DVec2::new(x as f64, y as f64) * self.spacing
    }

    pub(crate) fn block(&self, x: usize, y: usize) -> &Neighbourhood<'a> {
        &self.blocks
            [(y + 1) / self.per_block * (self.across + 2).div_ceil(self.per_block) + (x + 1) / self.per_block]
    }

    pub(crate) fn spot(&self, x: usize, y: usize) -> Spot {
        self.spots[(y + 1) * (self.across + 2) + x + 1]
    }

    /// A tile's colours, normals and grains, with a texel for each sample.
    pub(crate) fn maps(&self) -> [Vec<[u8; 4]>; 3] {
        let [mut colours, mut normals, mut grains] = [(); 3].map(|()| Vec::with_capacity(self.across.pow(2)));
        let height = |x: usize, y: usize| self.spots[y * (self.across + 2) + x].height;
        let (ground, middle) = (self.blocks[0].ground, self.place(self.across / 2, self.across / 2));
        // Slopes are measured along the plan, which far from the layout is stretched and askew.
        let true_slope = ground.globe().ground_from_plan(middle).inverse().transpose();
        for ((x, y), open) in squares(0..self.across).zip(self.open_sky()) {
            let fall =
                DVec2::new(height(x, y + 1) - height(x + 2, y + 1), height(x + 1, y) - height(x + 1, y + 2));
            let (spot, normal) =
                (self.spot(x, y), (true_slope * fall).extend(2.0 * self.spacing).normalize().as_vec3());
            let mottle = Mottle::new(self.place(x, y), spot.height, self.spacing as f32);
            let (look, sky_share) = self.block(x, y).paint(&mottle, spot, normal, open);
            colours.push(bytes(look.colour.map(f32::sqrt), sky_share));
            let roots = normal.map(|part| part.abs().sqrt().copysign(part));
            normals.push(bytes(0.5 + 0.5 * roots.with_z(mottle.broad), 0.5 + 0.5 * mottle.middle));
            let depth = ((ground.planet_sea() - spot.height) as f32 / OCEAN_DEPTH).clamp(-1.0, 1.0);
            let depth = if ground.has_sea_at(mottle.at) { depth.abs().sqrt().copysign(depth) } else { -1.0 };
            grains.push(bytes(look.grain, 0.5 + 0.5 * depth));
        }
        [colours, normals, grains]
    }

    /// The share of the sky that shades leave to each sample. Each goes to the samples that it reaches, since a far
    /// tile has thousands that reach none.
    fn open_sky(&self) -> Vec<f32> {
        let mut open = vec![1.0; self.across.pow(2)];
        for ((column, row), block) in squares(0..(self.across + 2).div_ceil(self.per_block)).zip(&self.blocks)
        {
            let first = IVec2::new(column as i32, row as i32) * self.per_block as i32 - 1;
            let (first, end) = (
                first.max(IVec2::ZERO),
                (first + self.per_block as i32).min(IVec2::splat(self.across as i32)),
            );
            for &(centre, radius) in &block.shades {
                let [low, high] = [-1.0, 1.0].map(|way| {
                    let edge = (centre - self.corner + way * f64::from(SHADE_REACH * radius)) / self.spacing;
                    (edge + 1.0).as_ivec2().clamp(first, end).as_usizevec2()
                });
                for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
                    open[y * self.across + x] *= left_open((centre, radius), self.place(x, y));
                }
            }
        }
        open
    }
}

/// Every pair from a range, in rows.
pub(crate) fn squares(range: std::ops::Range<usize>) -> impl Iterator<Item = (usize, usize)> {
    range.clone().flat_map(move |y| range.clone().map(move |x| (x, y)))
}

fn bytes(first: Vec3, last: f32) -> [u8; 4] {
    first.extend(last).to_array().map(|value| (value * 255.0 + 0.5) as u8)
}
