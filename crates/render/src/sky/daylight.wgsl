// The light that reaches the ground, from the tables. It is worked out once for each change of sky.

// Fields and woods, for the light that they throw back.
const LAND_ALBEDO = vec3(0.17, 0.165, 0.09);

fn key_at(height: f32) -> vec3f {
    return frame.sky.key.w * rgb_of(sunlight(height, frame.sky.key.z));
}

// The mean of the clear sky over a surface that faces `normal`, counting the ground as black.
fn mean_sky(normal: vec3f) -> vec3f {
    var sum = vec3(0.0);
    var around = vec2(1.0, 0.0);
    for (var i = 0; i < 512; i++) {
        let up = (f32(i) + 0.5) / 512.0;
        let direction = vec3(around * sqrt(1.0 - up * up), up);
        around = golden_turn(around);
        sum += textureSampleLevel(clear_sky_table, table_sampler, disc_uv(direction), 0.0).rgb * max(dot(direction, normal), 0.0);
    }
    return sum * 2.0 / 512.0;
}

// Texel by texel, a `Daylight`. It is written as bits because not every device can draw to 32-bit floats.
@fragment
fn gather_daylight(screen: Screen) -> @location(0) vec4u {
    let cover = frame.sky.clouds;
    let key_up = max(frame.sky.key.z, 0.0);
    let key = key_at(ground_height());
    let key_on_clouds = key_at(frame.sky.cloud_base / 1000.0);
    let clear_sky = mean_sky(vec3(0.0, 0.0, 1.0));
    let beam = key * key_up / PI;
    // A deck passes about a quarter of what falls on it, and mixes its colours.
    let on_clouds = clear_sky + beam;
    let overcast = mix(0.5, 0.27, cover) * mix(on_clouds, dot(on_clouds, LUMINANCE) * vec3(0.95, 1.0, 1.1), 0.6);
    // The sunlit sides of scattered clouds add white to the blue. Eyes see into the night's shade far better
    // than a camera does, so that gets some light from all round.
    let fill = key_on_clouds * 0.06 * cover * (1.0 - cover) + frame.sky.night_glow * vec3(1.9, 2.2, 2.8);
    let from_above = mix(clear_sky, overcast, cloud_shade()) + fill;
    let from_below = LAND_ALBEDO * (from_above + beam * (1.0 - cloud_shade()));

    let index = u32(screen.pixel.x);
    var value = key;
    switch index {
        case 1u: { value = key_on_clouds; }
        case 2u, 3u, 4u, 5u: {
            let side = 1.0 - 2.0 * f32(index & 1u);
            let normal = select(vec3(0.0, side, 0.0), vec3(side, 0.0, 0.0), index < 4u);
            value = mix(mean_sky(normal), 0.45 * overcast, cloud_shade()) + 0.8 * fill + 0.5 * from_below;
        }
        case 6u: { value = from_above; }
        case 7u: { value = from_below; }
        case 8u: { value = overcast; }
        case 9u: { value = clear_sky; }
        default: {}
    }
    return bitcast<vec4u>(vec4(value, 0.0));
}
