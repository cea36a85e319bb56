//! The ground at the water's edge and under it.
//!
//! Only what lasts is painted. The renderer wets the ground near wherever the level happens to be.

use glam::{Vec3, vec3};

use crate::{Cover, Look, cover::Mottle, noise::smoothstep};

/// Even with no tide, waves wash a band of about this height, in metres.
const LEAST_RANGE: f32 = 0.8;

const SOFT: Vec3 = Vec3::X;
const STONY: Vec3 = vec3(0.0, 0.25, 0.75);

/// Lays the beach, the foreshore and the sea's bed over `look`, for these heights of low and high water.
pub(super) fn coast(look: &mut Look, mottle: &Mottle, height: f64, [low, high]: [f64; 2], steepness: f32) {
    let Mottle { broad, middle, fine, texel, .. } = *mottle;
    let range = ((high - low) as f32).max(LEAST_RANGE);
    let over_high = (height - low.midpoint(high)) as f32 - range / 2.0;
    let beach = smoothstep(0.9, 0.3, over_high - (0.8 * broad - 0.5 * middle - 0.35 * fine).max(-0.1));
    look.cover_with(beach, || {
        // From 0 at low water to 1 at high water, wandering so that no band follows a contour.
        let up = 1.0 + over_high / range + 0.1 * middle + 0.03 * fine;
        let beds = mottle.layer(7.0, 51);
        let mut shore = mottle.plain(Cover::Sand);
        shore.cover_with(smoothstep(0.95, 0.7, up), || {
            bare(vec3(0.29, 0.235, 0.155) * (1.0 + 0.2 * beds), SOFT)
        });
        let shingle = smoothstep(0.2, 0.08, (up - 0.72).abs() - 0.25 * broad + 0.12 * beds);
        shore.cover_with(shingle, || bare(vec3(0.19, 0.175, 0.15) * (1.0 + 0.4 * fine), STONY));
        let mud = smoothstep(0.5, 0.2, up + 0.7 * broad);
        shore.cover_with(mud, || bare(vec3(0.15, 0.125, 0.085) * (1.0 + 0.25 * beds), SOFT));
        let rocky = smoothstep(0.26, 0.46, steepness + 0.09 * middle + 0.06 * fine);
        shore.cover_with(rocky, || mottle.plain(Cover::Rock));

        // Green weed grows high on the shore and brown wrack low, both where there are stones to hold.
        let hold = beds + 0.55 * fine + 0.5 * middle + 0.35 * rocky + 0.3 * smoothstep(0.6, 0.1, up);
        let weed =
            vec3(0.04, 0.034, 0.012).lerp(vec3(0.07, 0.085, 0.03), smoothstep(0.35, 0.7, up + 0.3 * fine));
        shore.cover_with(smoothstep(0.3, 0.48, hold) * smoothstep(0.85, 0.65, up), || bare(weed, STONY));
        shore.cover_with(smoothstep(0.05, -0.25, up), || sea_bed(mottle, beds, -over_high - range));

        let strand = smoothstep(0.8, -0.2, (over_high - 0.05 + 0.2 * middle).abs() * 9.0 + 1.2 * fine);
        Look { colour: shore.colour * (1.0 - 0.7 * strand * (1.0 / texel).min(1.0)), ..shore }
    });
}

/// Pale sand, with banks of stones and meadows of weed that thicken with the `depth` below low water.
fn sea_bed(mottle: &Mottle, beds: f32, depth: f32) -> Look {
    let Mottle { broad, middle, fine, .. } = *mottle;
    let mut bed = bare(vec3(0.38, 0.325, 0.215) * (1.0 + 0.18 * fine + 0.15 * middle), SOFT);
    let cover =
        0.4 * beds + 0.35 * mottle.layer(38.0, 52) + 0.75 * broad + 0.45 * fine + 0.025 * depth.min(6.0);
    bed.cover_with(smoothstep(0.05, 0.25, cover), || bare(vec3(0.22, 0.2, 0.15) * (1.0 + 0.5 * fine), STONY));
    bed.cover_with(smoothstep(0.12, 0.6, cover), || {
        bare(vec3(0.05, 0.065, 0.022) * (1.0 + 0.7 * fine), Vec3::ZERO)
    });
    bed
}

/// Lays rushes, a muddy margin and a weedy bed over `look`, at a point `over` metres above fresh water.
pub(super) fn bank(look: &mut Look, mottle: &Mottle, over: f32) {
    let ragged = mottle.ragged();
    look.cover_with(smoothstep(1.6, 0.6, over + 0.8 * ragged), || {
        let rushes = mottle.plain(Cover::Meadow);
        Look { colour: rushes.colour * vec3(0.7, 0.8, 0.75), growth: 1.3 * f32::from(over > -0.2), ..rushes }
    });
    look.cover_with(smoothstep(0.1, -0.05, over + 0.15 * ragged), || {
        let mut bed = bare(vec3(0.12, 0.098, 0.06) * (1.0 + 0.4 * ragged), vec3(0.5, 0.0, 0.5));
        let weed =
            smoothstep(0.0, 0.3, mottle.layer(7.0, 51) + 0.5 * mottle.fine) * smoothstep(-0.1, -0.5, over);
        bed.cover_with(weed, || bare(vec3(0.03, 0.05, 0.016), Vec3::ZERO));
        bed
    });
}

fn bare(colour: Vec3, grain: Vec3) -> Look {
    Look { colour, grain, growth: 0.0 }
}
