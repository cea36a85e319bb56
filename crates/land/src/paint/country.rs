//! The open country: what the climate makes of grass, and the fields and woods outside the square.

use glam::{Vec3, vec3};

use crate::{
    Country, Cover, Look,
    cover::Mottle,
    noise::{self, smoothstep},
    planet::Clime,
};

/// The mean albedo of fields where stock is kept, and of those where corn is grown.
const FARMLAND: [Vec3; 2] = [vec3(0.098, 0.11, 0.042), vec3(0.2, 0.165, 0.074)];

/// Dries `look` to steppe, and then to sand and stones.
pub(super) fn parch(look: &mut Look, mottle: &Mottle, clime: &Clime, steepness: f32) {
    let Mottle { broad, patchy, middle, tufty, fine, .. } = *mottle;
    look.colour *= 1.0 + 0.16 * clime.soil;
    let dry = clime.drought * (1.0 + 0.3 * (broad + patchy + tufty));
    look.cover_with(smoothstep(0.02, 0.5, dry), || {
        let straw = vec3(0.2, 0.165, 0.08).lerp(vec3(0.19, 0.13, 0.062), clime.heat);
        let pale = 1.0 + 0.3 * (clime.soil + middle + tufty + fine);
        Look { colour: straw * pale, grain: vec3(0.35, 0.0, 0.0), growth: 0.5 }
    });
    look.cover_with(smoothstep(0.5, 0.92, dry), || {
        let sand = vec3(0.47, 0.33, 0.175).lerp(vec3(0.4, 0.215, 0.1), smoothstep(0.0, -0.9, clime.soil));
        let stony = smoothstep(0.25, 0.9, 0.75 * clime.soil + 0.3 * broad + 0.2 * middle + 7.0 * steepness);
        let colour = sand.lerp(vec3(0.2, 0.135, 0.085), stony) * (1.0 + 0.14 * (broad + patchy + middle));
        Look { colour, grain: vec3(1.0 - 0.7 * stony, 0.0, 0.7 * stony), growth: 0.0 }
    });
}

/// Marks ice that lies on the sea: floes of unequal age, and the leads and ridges between them.
pub(super) fn break_ice(look: &mut Look, mottle: &Mottle, clime: &Clime) {
    let thinness = smoothstep(1_400.0, 1_000.0, clime.altitude);
    let age = mottle.layer(420_000.0, 80) + 0.6 * mottle.layer(130_000.0, 82);
    look.colour *= Vec3::ONE + vec3(0.3, 0.22, 0.13) * (age - 0.4 * thinness);
    for (metres, seed) in [(70_000.0, 84), (9_000.0, 87), (900.0, 90), (80.0, 93)] {
        let resolved = smoothstep(0.25 * metres, 0.08 * metres, mottle.texel);
        if resolved > 0.0 {
            let floe = noise::cell(
                mottle.at / f64::from(metres) + 0.12 * f64::from(mottle.layer(0.4 * metres, seed)),
                i32::MAX,
                seed,
            );
            let width = (0.02 + 0.05 * thinness).max(1.5 * mottle.texel / metres);
            let is_open = smoothstep(0.0, 0.45, mottle.layer(1.7 * metres, seed + 1) + 0.35 * thinness);
            let lead = resolved * is_open * smoothstep(width, 0.0, floe.margin);
            look.colour *= 1.0 + 0.1 * resolved * ((floe.id & 0xff) as f32 / 127.5 - 1.0);
            look.colour = look.colour.lerp(vec3(0.1, 0.18, 0.27), lead * (0.45 + 0.5 * thinness));
        }
    }
    look.colour = look.colour.min(Vec3::splat(0.9));
}

/// Lays fields, hedges and woods over `look`. `gentle` is 0 where the ground is too steep or too high to farm.
pub(super) fn farm(look: &mut Look, mottle: &Mottle, clime: &Clime, country: &Country, gentle: f32) {
    // Fields that are too small to sample count as their mean, and woods that are as their share.
    let blurred = smoothstep(70.0, 190.0, mottle.texel);
    look.cover_with(gentle * (1.0 - blurred) * f32::from(country.crop != Cover::Meadow), || {
        country.crop.look(mottle, country.rows(), (country.bits >> 8 & 0xff) as f32 / 127.5 - 1.0)
    });
    look.cover_with(gentle * blurred * (1.0 - clime.wildness), || {
        let colour = FARMLAND[0]
            .lerp(FARMLAND[1], (0.36 + 0.5 * clime.soil + 0.5 * mottle.layer(1_100.0, 71)).clamp(0.0, 1.0));
        Look { colour, grain: vec3(0.2, 0.0, 0.0), growth: 0.6 }
    });
    let hedge = gentle * mottle.within(country.to_hedge - 3.0, 2.0) * (10.0 / mottle.texel).min(1.0);
    let spread = (0.36 - 0.2 * clime.openness) * smoothstep(120.0, 420.0, mottle.texel)
        + 0.18 * smoothstep(600.0, 9_000.0, mottle.texel);
    look.cover_with(hedge.max(smoothstep(-0.01 - spread, 0.02 + spread, country.woodedness)), || {
        let wood = mottle.plain(Cover::Wood);
        // Conifers and rain forest are darker than broadleaved woods.
        let depth = clime.heat.max(smoothstep(90.0, 200.0, clime.altitude)) * clime.wildness * blurred;
        Look { colour: wood.colour * vec3(0.72, 0.9, 0.7).lerp(vec3(0.42, 0.68, 0.6), depth), ..wood }
    });
}
