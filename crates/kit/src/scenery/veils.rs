//! Cut-out surfaces that are laid over others. They tile across, and most change from their top to their bottom.

use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec3};
use tidewater_land::noise::{Broad, smoothstep, tiling};

use super::surfaces::Texel;

/// The side of [`wrack`]'s tile in metres.
pub const WRACK_TILE: f32 = 5.0;

/// The side of [`white_water`]'s tile in metres.
pub const WHITE_WATER_TILE: f32 = 9.0;

/// What lives on a wall, down from its top: green weed under high water at 1.1 m, then barnacles, then
/// hanging wrack, and mussels about low water at 3.9 m. The second number is above zero where it grows.
pub fn wrack(uv: Vec2) -> (Texel, f32) {
    static PATCHES: LazyLock<Broad> = LazyLock::new(|| Broad::new([7, 6], 3, 21));
    let (patches, fronds) = (PATCHES.at(uv), tiling(uv, [70, 16], 2, 22));
    let shells = tiling(uv, [150, 150], 1, 23);
    let down = uv.y * WRACK_TILE + 0.35 * patches;
    let band = |from: f32, to: f32| smoothstep(from, from + 0.6, down) * smoothstep(to + 0.6, to, down);
    let hanging = band(1.75, 3.9) * (0.9 + 0.6 * patches) + fronds - 0.6;
    let crust = band(1.5, 4.0) * 0.55 + shells - 0.6 - 0.4 * patches;
    let slime = band(0.95, 1.9) * (0.75 + patches) + 0.5 * fronds + 0.5 * shells - 0.6;
    let colour = if hanging > 0.0 {
        let bladders = smoothstep(0.1, 0.7, 0.7 * fronds + 0.7 * shells);
        vec3(0.018, 0.016, 0.008).lerp(vec3(0.105, 0.082, 0.018), bladders)
    } else if slime > 0.0 {
        vec3(0.05, 0.066, 0.022) * (1.0 + shells)
    } else {
        vec3(0.15, 0.135, 0.1).lerp(vec3(0.018, 0.02, 0.03), smoothstep(3.2, 3.8, down))
    };
    ((colour, 0.04 * hanging.clamp(0.0, 0.6) + 0.006 * shells), hanging.max(crust).max(slime))
}

/// Crusts that have spread from specks and run together. The second number is above zero where they lie.
pub fn blotches(uv: Vec2) -> (Texel, f32) {
    let (colonies, specks) = (tiling(uv, [4, 3], 3, 30), tiling(uv, [34, 30], 3, 31));
    let crust = 0.9 * colonies + 0.7 * specks - 0.24;
    ((Vec3::splat(0.7 + 0.5 * specks - 0.5 * crust.max(0.0)), 0.002 * specks), 2.0 * crust)
}

/// Falling water, down from its lip: clear threads that break and whiten, a boil 5.4 m on, and then a lace
/// of foam that drifts apart. The second number is above zero where it is white.
pub fn white_water(uv: Vec2) -> (Texel, f32) {
    static ROPES: LazyLock<Broad> = LazyLock::new(|| Broad::new([26, 3], 2, 24));
    static EDDIES: LazyLock<Broad> = LazyLock::new(|| Broad::new([15, 11], 3, 27));
    let run = uv.y * WHITE_WATER_TILE;
    let (ropes, threads) = (ROPES.at(uv), tiling(uv, [170, 14], 2, 25));
    let (froth, eddies) = (tiling(uv, [120, 90], 2, 26), EDDIES.at(uv));
    let falling = 0.5 * smoothstep(0.0, 2.0, run) - 0.2 + 0.5 * ropes + 0.4 * threads + 0.35 * froth;
    let floating = 0.6 - 0.85 * smoothstep(5.4, 8.6, run + eddies) - 0.9 * eddies.abs() + 0.45 * froth;
    let thickness = falling + (floating - falling) * smoothstep(4.9, 5.5, run);
    let colour = vec3(0.1, 0.125, 0.11).lerp(Vec3::splat(0.8), smoothstep(-0.1, 0.7, thickness));
    ((colour, 0.03 * thickness), thickness)
}
