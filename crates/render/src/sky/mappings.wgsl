// Where a direction is in each of the sky's tables, and back. `sky/mod.rs` has the same sizes.

const EYE_SKY_ROWS = 160.0;
const AERIAL_ROWS = 48.0;
const AERIAL_SLICES = 6.0;

// The sky from the ground is a disc with the zenith in the middle, and most of its texels near the horizon.
fn disc_uv(direction: vec3f) -> vec2f {
    let outward = direction.xy * inverseSqrt(dot(direction.xy, direction.xy) + 1e-12);
    return 0.5 + 0.49 * outward * sqrt(1.0 - sqrt(saturate(direction.z)));
}

fn disc_direction(uv: vec2f) -> vec3f {
    let disc = (uv - 0.5) / 0.49;
    let up = square(max(1.0 - dot(disc, disc), 0.0));
    return vec3(normalize(disc) * sqrt(1.0 - up * up), up);
}

// The camera's tables go once round the compass from left to right.
fn compass_u(direction: vec3f) -> f32 {
    return atan2(direction.y, direction.x + 1e-20) / (2.0 * PI);
}

fn compass_direction(u: f32, elevation: f32) -> vec3f {
    return vec3(vec2(cos(2.0 * PI * u), sin(2.0 * PI * u)) * cos(elevation), sin(elevation));
}

// The elevations of the horizon and of the last of the air: the zenith or, from space, the limb.
fn sky_bounds(height: f32) -> vec2f {
    let limb = -atan2(sqrt(max(height - AIR_DEPTH, 0.0) * (height + AIR_DEPTH + 2.0 * frame.sky.radius)), frame.sky.radius + AIR_DEPTH);
    let dip = -atan2(sqrt(height * (height + 2.0 * frame.sky.radius)), frame.sky.radius);
    return vec2(dip, select(PI / 2.0, limb, frame.sky.table_height > AIR_DEPTH));
}

// Half of the rows are sky and half are planet, both crowded at the horizon. No look-up mixes the two.
fn eye_sky_v(direction: vec3f) -> f32 {
    let bounds = sky_bounds(eye_height());
    let over = atan2(direction.z, length(direction.xy)) - bounds.x;
    let share = sqrt(saturate(abs(over) / select(bounds.x + PI / 2.0, bounds.y - bounds.x, over > 0.0)));
    return 0.5 + select(-0.5, 0.5, over > 0.0) * (1.0 + share * (EYE_SKY_ROWS - 2.0)) / EYE_SKY_ROWS;
}

fn eye_sky_elevation(v: f32) -> f32 {
    let bounds = sky_bounds(frame.sky.table_height);
    // The first row on each side is just clear of the horizon.
    let share = max(square((abs(2.0 * v - 1.0) * EYE_SKY_ROWS - 1.0) / (EYE_SKY_ROWS - 2.0)), 5e-5);
    return mix(bounds.x, select(-PI / 2.0, bounds.y, v > 0.5), share);
}

// The distance of the aerial table's last slice: to the ground, to the highest clouds or to the edge of sight.
// It has no step at the horizon, which would show through hills.
fn aerial_reach(height: f32, up: f32) -> f32 {
    return inverseSqrt(1.0 / square(130.0 + 30.0 * height) + square(up / select(8.0, height + 0.05, up < 0.0)));
}
