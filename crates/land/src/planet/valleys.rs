//! A square of land that rain has worn into branching valleys. It tiles, and the planet's relief is made of it at
//! several sizes.
//!
//! Noise has hollows that nothing drains, and no rule at one point can know what lies upstream. Eroding the whole planet
//! was the alternative; it would take minutes, and still stop at kilometres.

use std::sync::LazyLock;

use glam::{DVec2, IVec2};

use crate::noise;

const SIDE: usize = 256;
/// Times that the streams are found and the slopes made to suit them.
const ROUNDS: u32 = 6;
/// A slope goes as the area that it drains to minus this power (Flint 1974).
const CONCAVITY: f32 = 0.46;
const NEIGHBOURS: [[i32; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/// Heights from 0 in the main valleys to about 1, and copies that are each half as fine, down to one texel.
static LEVELS: LazyLock<Vec<Vec<f32>>> = LazyLock::new(|| {
    let halved = |finer: &Vec<f32>| {
        let side = finer.len().isqrt() / 2;
        let mean = |at: usize| {
            [0, 1, 2 * side, 2 * side + 1].map(|step| finer[at / side * 4 * side + at % side * 2 + step])
        };
        (side > 0).then(|| (0..side * side).map(|at| mean(at).iter().sum::<f32>() / 4.0).collect())
    };
    std::iter::successors(Some(worn()), halved).collect()
});

/// The height at a point, in cells of the square, for samples `footprint` cells apart.
pub(super) fn height(at: DVec2, footprint: f32) -> f32 {
    let level = (0.8 * footprint).max(1.0).log2().min((LEVELS.len() - 1) as f32);
    let (finer, share) = (smooth(at, level as usize), level.fract());
    if share > 0.0 { finer + (smooth(at, level as usize + 1) - finer) * share } else { finer }
}

/// A quadratic B-spline through one level, which leaves no creases.
fn smooth(at: DVec2, level: usize) -> f32 {
    let (heights, side) = (&LEVELS[level], SIDE >> level);
    // The bias makes it positive, so that casting rounds down.
    let at = at / f64::from(1 << level) + f64::from(1 << 24);
    let (cell, t) = (at.as_usizevec2(), (at - at.as_usizevec2().as_dvec2()).as_vec2());
    let weights = [0.5 * (1.0 - t) * (1.0 - t), 0.5 + t - t * t, 0.5 * t * t];
    let row = |y: usize| {
        let row = &heights[((cell.y + y - 1) & (side - 1)) * side..][..side];
        weights[y].y * (0..3).map(|x| weights[x].x * row[(cell.x + x - 1) & (side - 1)]).sum::<f32>()
    };
    row(0) + row(1) + row(2)
}

/// Land whose streams cut down just as fast as it rises. Each round follows the water down the last round's slopes, and
/// then builds the heights up again from the main rivers.
fn worn() -> Vec<f32> {
    let place = |index: usize| IVec2::new((index % SIDE) as i32, (index / SIDE) as i32);
    let beside = |index: usize, way: usize| {
        let at = (place(index) + IVec2::from(NEIGHBOURS[way])) & (SIDE as i32 - 1);
        at.y as usize * SIDE + at.x as usize
    };
    let noise_of = |cells: i32, octaves: u32, seed: u32| {
        Vec::from_iter(
            (0..SIDE * SIDE)
                .map(|index| noise::tiling(place(index).as_vec2() / SIDE as f32, [cells; 2], octaves, seed)),
        )
    };
    let (lines, hardness) = (noise_of(3, 4, 41), noise_of(9, 2, 47));
    let is_river =
        |index: usize| [0, 2].iter().any(|way| (lines[index] > 0.0) != (lines[beside(index, *way)] > 0.0));
    let length = |way: usize| [1.0, std::f32::consts::SQRT_2][way % 2];
    // Steps of uneven length keep the streams off the grid's lines.
    let step =
        |index: usize, way: usize| length(way) * (0.6 + 0.8 * noise::unit(index as i32, way as i32, 3));

    // At first each cell drains to whichever neighbour was reached first, from the rivers outward.
    let mut order = Vec::from_iter((0..SIDE * SIDE).filter(|index| is_river(*index)));
    let (rivers, mut ways) = (order.len(), vec![None; SIDE * SIDE]);
    let mut is_reached = vec![false; SIDE * SIDE];
    order.iter().for_each(|index| is_reached[*index] = true);
    for done in 0..SIDE * SIDE {
        let pick = done + noise::hash(done as i32, 0, 5) as usize % (order.len() - done);
        order.swap(done, if done < rivers { done } else { pick });
        let from = order[done];
        for way in 0..8 {
            if !std::mem::replace(&mut is_reached[beside(from, way)], true) {
                ways[beside(from, way)] = Some((way + 4) % 8);
                order.push(beside(from, way));
            }
        }
    }

    let mut heights = vec![0.0_f32; SIDE * SIDE];
    for round in 0..ROUNDS {
        if round > 0 {
            for index in (0..SIDE * SIDE).filter(|index| heights[*index] > 0.0) {
                let fall =
                    |way: usize| ((heights[index] - heights[beside(index, way)]) / step(index, way), way);
                ways[index] = (0..8).map(fall).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, way)| way);
            }
            order.sort_by_cached_key(|index| heights[*index].to_bits());
        }
        let mut areas = vec![1.0_f32; SIDE * SIDE];
        for &index in order.iter().rev() {
            ways[index].into_iter().for_each(|way| areas[beside(index, way)] += areas[index]);
        }
        for &index in &order {
            let Some(way) = ways[index] else { continue };
            let slope = (1.0 + 0.7 * hardness[index]) * areas[index].powf(-CONCAVITY);
            heights[index] = heights[beside(index, way)] + slope * length(way);
        }
    }
    let mean = heights.iter().sum::<f32>() / heights.len() as f32;
    heights.iter().map(|height| 0.42 * height / mean).collect()
}
