//! A tiling octave of wind waves.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec4, Vec4Swizzles};
use rayon::prelude::*;
use tidewater_land::noise;
use tidewater_material::{Encoding, RIPPLE_SPREAD, Texture, WAVES_PER_TILE};

const SIDE: usize = 512;
/// No wave has more crests than this across the tile. It is even.
const MOST: i32 = 44;

/// The slopes of some thousands of waves, which fan out round a wind along u. Whole wave numbers make it tile.
/// The sum is taken down the columns and then along the rows, which is far quicker than wave by wave.
pub(super) fn ripples() -> Texture {
    let turns: Vec<Vec2> = (0..SIDE).map(|step| Vec2::from_angle(step as f32 / SIDE as f32 * TAU)).collect();
    // Holds the cosine part of a slope in x and y and its sine part in z and w, and moves its phase on.
    let advanced = |wave: Vec4, number: i32, texel: usize| {
        let turn = turns[(number * texel as i32).rem_euclid(SIDE as i32) as usize];
        wave * turn.x + wave.zwxy() * Vec4::new(-turn.y, -turn.y, turn.y, turn.y)
    };
    let columns: Vec<Vec<Vec4>> =
        (-MOST..=MOST).map(|u| (-MOST..=MOST).map(|v| wave(IVec2::new(u, v))).collect()).collect();
    let variance: f32 = columns.iter().flatten().map(|wave| wave.length_squared() / 2.0).sum();
    let sum = |waves: &[Vec4], texel: usize| {
        (-MOST..).zip(waves).map(|(number, wave)| advanced(*wave, number, texel)).sum::<Vec4>()
    };
    let row = |v: usize| {
        let waves: Vec<Vec4> = columns.iter().map(|column| sum(column, v)).collect();
        // Half a tile on, the waves with even numbers are as they were and the odd ones are upside down.
        let mut texels = vec![Vec4::ZERO; SIDE];
        for u in 0..SIDE / 2 {
            let [even, odd] = [0, 1].map(|first| {
                let every_other = (first..waves.len()).step_by(2);
                every_other.map(|index| advanced(waves[index], index as i32 - MOST, u)).sum::<Vec4>()
            });
            [texels[u], texels[u + SIDE / 2]] =
                [even + odd, even - odd].map(|sum| 0.5 + sum * RIPPLE_SPREAD / variance.sqrt());
        }
        texels
    };
    Texture::new(
        SIDE,
        SIDE,
        Encoding::Linear,
        (0..SIDE).into_par_iter().map(row).collect::<Vec<_>>().concat(),
    )
}

/// One wave's slope, at a phase of its own.
fn wave(number: IVec2) -> Vec4 {
    let (heading, count) = number.as_vec2().normalize_and_length();
    let band = (-((count.max(1.0) / WAVES_PER_TILE).ln() / 0.4).powi(2)).exp() / count.max(1.0);
    let fan = 0.08 + (0.5 + 0.5 * heading.x).powi(5);
    let slope = heading * band * fan * f32::from(count <= MOST as f32);
    let phase = Vec2::from_angle(noise::unit(number.x, number.y, 77) * TAU);
    Vec4::from((slope * phase.x, slope * phase.y))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slopes_have_their_stated_spread_in_both_phases() {
        let texels = &ripples().levels[0];
        for channels in [0..2, 2..4] {
            let slopes = texels.iter().flat_map(|texel| &texel[channels.clone()]);
            let squares: f32 = slopes.map(|byte| (f32::from(*byte) / 255.0 - 0.5).powi(2)).sum();
            assert!(((squares / texels.len() as f32).sqrt() / RIPPLE_SPREAD - 1.0).abs() < 0.05);
        }
    }
}
