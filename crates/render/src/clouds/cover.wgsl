// Where the clouds are in plan, and their shadows.

// Red is the clouds' noise, spread evenly from 0 to 1; green is finer noise, and blue is streaks of cirrus.
@group(2) @binding(2) var cloud_map: texture_2d<f32>;

// Metres in which the cloud map repeats, as in `clouds/mod.rs`.
const CLOUD_PERIOD = 26000.0;
// Metres from the base to the tallest tops.
const CLOUD_DEPTH = 950.0;

// Kilometres from a high camera between which heaps give way to a flat sheet, and the light under it to the planet's.
const AFAR_WITHIN = 40.0;
const AFAR_BEYOND = 130.0;

fn afar_at(distance: f32) -> f32 {
    return frame.afar * smoothstep(AFAR_WITHIN, AFAR_BEYOND, distance);
}

// An offset in plan, in repeats of the map.
fn across_cloud_map(plan: vec2f) -> vec2f {
    return vec2(dot(plan, frame.cloud_axes.xy), dot(plan, frame.cloud_axes.zw)) / CLOUD_PERIOD;
}

// `repeats` are whole numbers, so that nothing jumps when the drift comes round.
fn cloud_map_at(plan: vec2f, repeats: vec2f) -> vec4f {
    return textureSampleLevel(cloud_map, tiling_sampler, (across_cloud_map(plan) + frame.cloud_drift.xy) * repeats, 0.0);
}

// How far into a cloud the noise is: 0 at its edge, and about 1 where it is tallest.
fn cloud_body(noise: f32, cover: f32) -> f32 {
    return (noise - 1.0 + cover * (1.05 + 0.45 * square(cover * cover))) / (0.2 + 0.75 * cover);
}

// The share of the ground that clouds shade.
fn cloud_shade() -> f32 {
    return frame.sky.clouds * (0.55 + 0.45 * frame.sky.clouds);
}

// The same for the air under them. A low sun has to pass more clouds on its way to it.
fn air_shade() -> f32 {
    return 1.0 - pow(max(1.0 - cloud_shade(), 1e-6), mix(2.5, 1.0, smoothstep(0.0, 0.4, key_direction().z)));
}

// The share of light that gets through the clouds along a line that rises from a point.
fn clear_of_clouds(world: vec3f, direction: vec3f) -> f32 {
    let under = frame.sky.cloud_base + 0.2 * CLOUD_DEPTH - world.z - frame.eye.z;
    let body = cloud_body(cloud_map_at(world.xy + direction.xy * under / max(direction.z, 0.08), vec2(1.0)).r, frame.sky.clouds);
    let thickest = mix(0.85, 1.0, frame.sky.clouds) * saturate(1.0 + under / (0.6 * CLOUD_DEPTH));
    return 1.0 - thickest * smoothstep(0.1, 0.42, body);
}

// The share of a point that the camera sees past the clouds, for what is drawn after them.
fn unclouded(world: vec3f) -> f32 {
    let over = saturate((frame.eye.z - frame.sky.cloud_base) / (0.4 * CLOUD_DEPTH));
    return mix(1.0, square(square(clear_of_clouds(world, -normalize(world)))), over);
}
