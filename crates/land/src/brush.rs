//! Brushes. A dab changes nothing: it gives the tiles that should replace those under it.

use std::{collections::BTreeMap, sync::Arc};

use glam::{DVec2, DVec3};

use crate::{Bounds, Coat, CoatTile, HeightField, HeightTile, TILE_SAMPLES, noise};

/// What a brush does to the heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shaping {
    /// Heaps the ground up.
    Raise,
    /// Digs it away.
    Lower,
    /// Draws each point towards the mean of those round it.
    Smooth,
    /// Draws it towards one height.
    Flatten(f64),
    /// Draws it towards an even slope between two points.
    Slope([DVec3; 2]),
    /// Adds hummocks, in a pattern that stays where it is.
    Roughen,
}

/// One touch of a round brush, which is strongest in the middle and fades to nothing at its rim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dab {
    /// Its middle.
    pub at: DVec2,
    /// In metres.
    pub radius: f64,
    /// The seconds for which it is held, times a strength from 0 to 1.
    pub dose: f64,
}

impl Dab {
    /// The metres that the middle rises in a second at full strength, for each metre of radius.
    pub(crate) const RISE: f64 = 0.3;
    /// The rate at which ground is drawn to a target at full strength: in a second, all but 1/e to this power.
    pub const PULL: f64 = 14.0;

    /// The tiles of heights that it changes, as they become.
    pub fn shape(self, field: &HeightField, shaping: Shaping) -> Vec<((usize, usize), Arc<HeightTile>)> {
        let (spacing, last) = (field.spacing(), field.last_sample());
        let grid =
            |at: DVec2| ((at + field.size() / 2.0) / spacing).clamp(DVec2::ZERO, DVec2::splat(last as f64));
        let (low, high) =
            (grid(self.at - self.radius).ceil().as_usizevec2(), grid(self.at + self.radius).as_usizevec2());
        let (rise, pull) = (Self::RISE * self.radius * self.dose, 1.0 - (-Self::PULL * self.dose).exp());
        // Smoothing has to reach further under a wide brush, or it would take minutes to show.
        let reach = (self.radius / spacing / 6.0).max(1.0) as usize;
        let window =
            (shaping == Shaping::Smooth).then(|| Window::new(field, [low.x, low.y], [high.x, high.y], reach));
        let seed =
            noise::hash((self.at.x * 64.0) as i32, (self.at.y * 64.0) as i32, self.dose.to_bits() as u32);

        let mut tiles = Vec::new();
        let keys = |from: usize, to: usize| from / TILE_SAMPLES..=to / TILE_SAMPLES;
        let within = |key: usize, from: usize, to: usize| {
            from.max(key * TILE_SAMPLES)..=to.min((key + 1) * TILE_SAMPLES - 1)
        };
        for key in keys(low.x, high.x).flat_map(|column| keys(low.y, high.y).map(move |row| (column, row))) {
            let (mut tile, mut is_changed) = (field.tile_or_base(key), false);
            for y in within(key.1, low.y, high.y) {
                for x in within(key.0, low.x, high.x) {
                    let at = field.place(x, y);
                    let weight = self.weight(at, matches!(shaping, Shaping::Flatten(_) | Shaping::Slope(_)));
                    if weight == 0.0 {
                        continue;
                    }
                    let sample = &mut tile[y % TILE_SAMPLES * TILE_SAMPLES + x % TILE_SAMPLES];
                    let height = f64::from(*sample) * 0.01;
                    let metres = match shaping {
                        Shaping::Raise => rise,
                        Shaping::Lower => -rise,
                        Shaping::Smooth => window.as_ref().map_or(0.0, |it| it.mean(x, y) - height) * pull,
                        Shaping::Flatten(level) => (level - height) * pull,
                        Shaping::Slope(ends) => (on_slope(ends, at) - height) * pull,
                        Shaping::Roughen => {
                            let across = (self.radius / 3.0).max(3.0 * spacing);
                            0.5 * rise * f64::from(noise::fractal(at / across, 2, 90))
                        }
                    };
                    // Rounding by chance keeps a light touch from being lost between whole centimetres.
                    let chance = f64::from(noise::unit(x as i32, y as i32, seed));
                    let step = (metres * weight * 100.0 + 0.001 + 0.998 * chance).floor() as i32;
                    let new = sample.saturating_add(step).clamp(-HeightField::LIMIT, HeightField::LIMIT);
                    is_changed |= std::mem::replace(sample, new) != new;
                }
            }
            tiles.extend(is_changed.then(|| (key, Arc::new(tile))));
        }
        tiles
    }

    /// The tiles of paint that it changes in a square of side `size`, as they become. `cover` is a place in
    /// [`Coat::COVERS`]; with none it wipes paint off, and a tile that is left bare is no tile.
    pub fn paint(
        self,
        coat: &Coat,
        size: f64,
        cover: Option<usize>,
    ) -> BTreeMap<[i32; 2], Option<Arc<CoatTile>>> {
        let (pull, square) = (1.0 - (-Self::PULL * self.dose).exp(), Bounds::around(DVec2::ZERO, size / 2.0));
        let mut room = Coat::MOST_TILES.saturating_sub(coat.tiles().len());
        let repaint = |key: [i32; 2]| {
            let old = coat.tile(key).copied().unwrap_or([[0; _]; _]);
            let mut tile = old;
            for (index, sample) in tile.iter_mut().enumerate() {
                let at = Coat::place(key, index);
                let share = pull * self.weight(at, true);
                if share > 0.0 && square.holds(at) {
                    // Rounding towards the target lets it be reached.
                    sample.iter_mut().for_each(|own| *own = (f64::from(*own) * (1.0 - share) + 0.2) as u8);
                    if let Some(cover) = cover {
                        let before = f64::from(old[index][cover]);
                        let others: u32 =
                            sample.iter().map(|own| u32::from(*own)).sum::<u32>() - u32::from(sample[cover]);
                        let wanted = (before + (255.0 - before) * share + 0.8) as u32;
                        sample[cover] = wanted.min(255_u32.saturating_sub(others)) as u8;
                    }
                }
            }
            if tile == old {
                return None;
            }
            room = room.checked_sub(usize::from(coat.tile(key).is_none()))?;
            Some((key, tile.iter().any(|sample| *sample != [0; _]).then(|| Arc::new(tile))))
        };
        Bounds::around(self.at, self.radius).squares(Coat::TILE_SIDE).filter_map(repaint).collect()
    }

    /// A bell, or else a plateau over the middle half with a soft rim.
    fn weight(self, at: DVec2, is_flat: bool) -> f64 {
        let squared = at.distance_squared(self.at) / (self.radius * self.radius);
        match squared {
            1.0.. => 0.0,
            _ if is_flat => noise::smoothstep(1.0, 0.5, squared.sqrt() as f32).into(),
            _ => (1.0 - squared).powi(2),
        }
    }
}

/// The height of a ramp, which is level beyond its ends.
fn on_slope([from, to]: [DVec3; 2], at: DVec2) -> f64 {
    let along = (to - from).truncate();
    let share = (at - from.truncate()).dot(along) / along.length_squared().max(1e-9);
    from.z + (to.z - from.z) * share.clamp(0.0, 1.0)
}

/// Sums of the heights south-west of each sample, which give the mean over any square in four looks (Crow 1984).
struct Window {
    first: [usize; 2],
    across: usize,
    reach: usize,
    sums: Vec<i64>,
}

impl Window {
    fn new(field: &HeightField, low: [usize; 2], high: [usize; 2], reach: usize) -> Self {
        let [across, up] = [0, 1].map(|axis| (high[axis] + 2 * reach + 2).saturating_sub(low[axis]));
        let mut sums = vec![0; across * up];
        let clamped = |along: usize, axis: usize| {
            (low[axis] + along).saturating_sub(reach + 1).min(field.last_sample())
        };
        for y in 1..up {
            let (mut row, mut held) = (0, (usize::MAX, None));
            for x in 1..across {
                let (column, line) = (clamped(x, 0), clamped(y, 1));
                if held.0 != column / TILE_SAMPLES {
                    held = (column / TILE_SAMPLES, field.tile((column / TILE_SAMPLES, line / TILE_SAMPLES)));
                }
                let index = line % TILE_SAMPLES * TILE_SAMPLES + column % TILE_SAMPLES;
                row += i64::from(held.1.map_or(field.base_sample(), |tile| tile[index]));
                sums[y * across + x] = sums[(y - 1) * across + x] + row;
            }
        }
        Self { first: low, across, reach, sums }
    }

    /// In metres.
    fn mean(&self, x: usize, y: usize) -> f64 {
        let (x, y, side) = (x - self.first[0], y - self.first[1], 2 * self.reach + 1);
        let sum = |x: usize, y: usize| self.sums[y * self.across + x];
        (sum(x + side, y + side) - sum(x, y + side) - sum(x + side, y) + sum(x, y)) as f64 * 0.01
            / side.pow(2) as f64
    }
}
