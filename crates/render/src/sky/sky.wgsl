// The sky as it is seen, and the haze in front of everything else.

@group(2) @binding(0) var<uniform> daylight: Daylight;
@group(2) @binding(1) var sky_table: texture_2d<f32>;
// Red is the clouds' noise, spread evenly from 0 to 1; green is fine billows; the rest is red's slope.
@group(2) @binding(2) var cloud_map: texture_2d<f32>;
@group(2) @binding(3) var tiling_sampler: sampler;

// Metres in which the cloud map repeats.
const CLOUD_PERIOD = 26000.0;
// The ground is flat and has an end, so by this distance the haze is made complete.
const WORLD_EDGE = 60000.0;

fn key_direction() -> vec3f {
    return frame.sun.xyz * frame.key_sign;
}

// The sky with its clouds averaged out.
fn sky_radiance(direction: vec3f) -> vec3f {
    let clear = textureSampleLevel(sky_table, tiling_sampler, sky_uv(direction), 0.0).rgb;
    return mix(clear, daylight.overcast.rgb, cloudiness() * cloudiness());
}

// Valve's ambient cube (Mitchell 2006).
fn ambient_radiance(normal: vec3f) -> vec3f {
    let weight = normal * normal;
    return weight.x * select(daylight.ambient[1].rgb, daylight.ambient[0].rgb, normal.x > 0.0)
        + weight.y * select(daylight.ambient[3].rgb, daylight.ambient[2].rgb, normal.y > 0.0)
        + weight.z * select(daylight.ambient[5].rgb, daylight.ambient[4].rgb, normal.z > 0.0);
}

// `repeats` is a whole number, so that nothing jumps when the drift comes round.
fn cloud_map_at(plan: vec2f, repeats: vec2f) -> vec4f {
    return textureSampleLevel(cloud_map, tiling_sampler, ((plan + frame.eye.xy) / CLOUD_PERIOD + frame.cloud_drift) * repeats, 0.0);
}

fn clouds_at(plan: vec2f) -> vec4f {
    return cloud_map_at(plan, vec2(1.0));
}

// How far into a cloud the noise is: from 0 at its edge to 1 where it is tallest.
fn cloud_body(noise: f32) -> f32 {
    return (noise - 1.0 + 1.2 * frame.clouds) / (0.12 + 0.6 * frame.clouds);
}

fn sunshine_through_clouds(world: vec3f) -> f32 {
    if frame.clouds <= 0.0 {
        return 1.0;
    }
    let light = key_direction();
    let plan = world.xy + light.xy * (CLOUD_BASE * 1000.0 - world.z - frame.eye.z) / max(light.z, 0.08);
    return 1.0 - mix(0.75, 0.96, frame.clouds) * smoothstep(0.1, 0.55, cloud_body(clouds_at(plan).r));
}

// The length of a path, weighted by a density that falls off with height.
fn thinning_path(rise: f32, distance: f32, scale_height: f32) -> f32 {
    let ends = exp(-max(vec2(frame.eye.z, frame.eye.z + rise), vec2(0.0)) / scale_height);
    let climb = (max(frame.eye.z + rise, 0.0) - max(frame.eye.z, 0.0)) / scale_height;
    return distance * select((ends.x - ends.y) / climb, ends.x, abs(climb) < 1e-3);
}

struct Haze {
    clear: vec3f,
    glow: vec3f,
}

fn with_fog(haze: Haze, rise: f32, distance: f32) -> Haze {
    if frame.fog <= 0.0 {
        return haze;
    }
    let clear = exp(-frame.fog * thinning_path(rise, distance, FOG_HEIGHT * 1000.0));
    return Haze(haze.clear * clear, mix(daylight.fog.rgb, haze.glow, clear));
}

// The air between the camera and a point. What it adds tends to the sky just over the horizon, so land and
// sky meet with no line.
fn haze_before(world: vec3f) -> Haze {
    let distance = length(world);
    let depth = RAYLEIGH * thinning_path(world.z, distance, RAYLEIGH_HEIGHT * 1000.0)
        + aerosol_extinction() * thinning_path(world.z, distance, MIE_HEIGHT * 1000.0);
    let clear = exp(-depth / 1000.0) * (1.0 - smoothstep(0.6 * WORLD_EDGE, WORLD_EDGE, length(world.xy)));
    // Looking steeply down, the horizon's colour has no bearing, and the mean of the sky stands in.
    let glow = mix(sky_radiance(world / distance), 1.2 * daylight.ambient[4].rgb, smoothstep(0.03, 0.6, -world.z / distance));
    return with_fog(Haze(clear, glow * (1.0 - clear)), world.z, distance);
}

// Noise in three dimensions from a flat map: each storey reads it somewhere else.
fn billows(plan: vec2f, up: f32) -> f32 {
    let storey = floor(up / 95.0);
    let place = plan + storey * vec2(3700.0, 5900.0);
    let between = smoothstep(0.0, 1.0, up / 95.0 - storey);
    return mix(cloud_map_at(place, vec2(2.0)).g, cloud_map_at(place + vec2(3700.0, 5900.0), vec2(2.0)).g, between);
}

// Flat-based cumulus: the map is the height of their tops, and a few steps cross the layer. Alpha is cover.
fn clouds(direction: vec3f, noise: f32, steps: u32) -> vec4f {
    let below = CLOUD_BASE * 1000.0 - frame.eye.z;
    if frame.clouds <= 0.0 || direction.z < 0.015 || below < 0.0 {
        return vec4(0.0);
    }
    let light = key_direction();
    let towards_light = max(dot(direction, light), 0.0);
    let silver = pow(towards_light, 12.0);
    let shade = mix(daylight.ambient[4].rgb, daylight.overcast.rgb, 0.5) * mix(1.7, 1.0, frame.clouds);
    // With few steps the layer is thinner, so that they are never far apart.
    let depth = 60.0 + 34.0 * f32(frame.cloud_steps);
    let stride = depth / f32(steps);
    var sum = vec3(0.0);
    var clear = 1.0;
    for (var i = 0u; i < steps; i++) {
        let up = (f32(i) + noise) * stride;
        let plan = direction.xy * (below + up) / direction.z;
        let map = clouds_at(plan);
        let billow = billows(plan, up);
        let share = up / depth;
        let body = cloud_body(map.r);
        let inside = body - share * (0.35 + 0.65 * share) - (billow - 0.3) * (0.45 + 0.6 * share);
        let stopped = 1.0 - exp(-saturate(inside * 2.5) * stride * 4.0 / depth / max(direction.z, 0.12));
        // The light has to cross more cloud where the map rises towards it, and lower down.
        let behind = dot(map.ba * 2.0 - 1.0, light.xy) * (1.0 - light.z);
        let lit = exp(-max(2.2 * behind + 2.4 * inside + 1.3 * (0.6 - share) * saturate(body * 2.0), 0.0) - 2.5 * cloudiness());
        let direct = daylight.key_on_clouds.rgb * lit * (0.24 + 0.6 * silver);
        sum += clear * stopped * (direct + shade * (1.12 - 0.4 * saturate(body) * (1.0 - share)));
        clear *= 1.0 - stopped;
    }
    return vec4(sum, 1.0 - clear) * exp(-below / direction.z / 24000.0) * smoothstep(0.015, 0.05, direction.z);
}

// Sparse points on a grid over the sky's disc, too faint to see by day.
fn stars(direction: vec3f) -> vec3f {
    let grid = direction.xy / (1.0 + abs(direction.z)) * 110.0;
    var bits = vec2u(vec2i(floor(grid)) + 1000) * vec2(1597334673u, 3812015801u);
    bits = (bits.x ^ bits.y) * vec2(1597334673u, 3812015801u);
    bits = (bits ^ (bits >> vec2(15u))) * 2246822519u;
    let random = vec4f(vec4(bits & vec2(0xffffu), bits >> vec2(16u))) / 65536.0;
    let point = 1.0 - smoothstep(0.0, 0.11, length(fract(grid) - 0.15 - 0.7 * random.xy));
    let brightness = pow(random.z, 60.0) * point * smoothstep(0.0, 0.3, direction.z);
    return mix(vec3(1.0, 0.85, 0.7), vec3(0.75, 0.87, 1.0), random.w) * brightness * 6.0 * frame.exposure;
}

fn sky_with_clouds(direction: vec3f, behind: vec3f, noise: f32, steps: u32) -> vec3f {
    let cloud = clouds(direction, noise, steps);
    let radiance = (sky_radiance(direction) + behind) * (1.0 - cloud.a) + cloud.rgb;
    return with_fog(Haze(vec3(0.0), radiance), max(direction.z, 0.0) * 20000.0, 20000.0).glow;
}

// Everything behind the ground: sun or moon, stars, clouds.
fn background(direction: vec3f, noise: f32) -> vec3f {
    let on_disc = 1.0 - smoothstep(0.0042, 0.0051, distance(direction, key_direction()));
    // The disc fills 6.8e-5 steradians. Its radiance is held far below what a half float can take.
    let disc = daylight.key.rgb / max(daylight.key.g * (1.0 / 60.0), 6.8e-5) * on_disc * step(0.0, direction.z);
    return sky_with_clouds(direction, (disc + stars(direction)) * (1.0 - cloudiness()), noise, frame.cloud_steps);
}

// Extinction per metre by haze and fog at a point.
fn murk_at(world: vec3f) -> f32 {
    return frame.fog * exp(-max(frame.eye.z + world.z, 0.0) / (FOG_HEIGHT * 1000.0)) + MIE_EXTINCTION * frame.haze / 1000.0;
}
