// Reading the key light's shadow cascades.

struct Cascades {
    shadow_from_world: array<mat4x4f, 4>,
    // How far from the camera each serves, in metres.
    reach: vec4f,
    // The side of each one's texels, in metres.
    texel: vec4f,
    // Depth for each metre towards the light.
    depth_scale: vec4f,
    count: u32,
    taps: u32,
    texel_uv: f32,
    padding: f32,
}

@group(2) @binding(10) var<uniform> cascades: Cascades;
@group(2) @binding(11) var shadow_maps: texture_depth_2d_array;
@group(2) @binding(12) var shadow_sampler: sampler_comparison;

// From 0 in full shadow to 1 in none.
fn unshadowed(world: vec3f, normal: vec3f, light: vec3f, noise: f32) -> f32 {
    // Noise on the distance blends one cascade into the next, and the last into nothing.
    let distance = length(world) * (1.0 + 0.12 * noise);
    let index = u32(dot(step(cascades.reach, vec4(distance)), vec4(1.0)));
    if index >= cascades.count {
        return 1.0;
    }
    let texel = cascades.texel[index];
    let grazing = sqrt(max(1.0 - square(dot(normal, light)), 0.0));
    let clip = cascades.shadow_from_world[index] * vec4(world + normal * texel * (0.15 + 0.7 * grazing), 1.0);
    let uv = clip.xy * vec2(0.5, -0.5) + 0.5;
    let depth = max(clip.z + 0.5 * texel * cascades.depth_scale[index], 1e-6);
    var around = vec2(cos(noise * 2.0 * PI), sin(noise * 2.0 * PI));
    var sum = 0.0;
    for (var tap = 0u; tap < cascades.taps; tap++) {
        let offset = around * sqrt((f32(tap) + 0.5) / f32(cascades.taps)) * 1.1 * cascades.texel_uv;
        sum += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + offset, index, depth);
        around = golden_turn(around);
    }
    return sum / f32(cascades.taps);
}

// The same for a point in the air, at the least cost.
fn unshadowed_air(world: vec3f, noise: f32) -> f32 {
    return unshadowed(world, key_direction(), key_direction(), noise);
}
