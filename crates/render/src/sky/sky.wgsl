// The sky's light, and the haze in front of things, as every lit shader reads them.

struct Daylight {
    // Illuminance square to the light that casts shadows, at the ground, before clouds and fog.
    key: vec4f,
    // The same at the base of the clouds.
    key_on_clouds: vec4f,
    // Mean radiance seen by a surface that faces east, west, north, south, up and down.
    ambient: array<vec4f, 6>,
    // Mean radiance of the clouds' undersides, and of the sky without them.
    overcast: vec4f,
    clear_sky: vec4f,
}

@group(2) @binding(0) var<uniform> daylight: Daylight;
@group(2) @binding(1) var tiling_sampler: sampler;
@group(2) @binding(3) var aerial_table: texture_2d<f32>;
@group(2) @binding(4) var surroundings_table: texture_2d<f32>;

fn key_direction() -> vec3f {
    return frame.sky.key.xyz;
}

// Of the viewer of the sky from the ground, in kilometres.
fn ground_height() -> f32 {
    return max(frame.sky.floor / 1000.0, 0.0) + 0.03;
}

// `daylight` is that under the camera. From space, this is the share of it where the key light is at `up`.
fn daylight_share(up: f32) -> f32 {
    return max(saturate((up + 0.08) / max(key_direction().z + 0.08, 0.02)), 1.0 - smoothstep(1e4, 6e4, frame.eye.z));
}

// The key light before clouds, fog and shadows. Hilltops keep it longer than valleys do.
fn key_at_level(level: f32) -> vec3f {
    let share = saturate((level - frame.sky.floor) / (frame.sky.cloud_base - frame.sky.floor));
    return mix(daylight.key.rgb, daylight.key_on_clouds.rgb, share);
}

// What a mirror on the ground sees above the horizon.
fn sky_radiance(direction: vec3f) -> vec3f {
    return textureSampleLevel(surroundings_table, tiling_sampler, disc_uv(direction), 0.0).rgb;
}

// Valve's ambient cube (Mitchell 2006).
fn ambient_radiance(normal: vec3f) -> vec3f {
    let weight = normal * normal;
    return weight.x * select(daylight.ambient[1].rgb, daylight.ambient[0].rgb, normal.x > 0.0)
        + weight.y * select(daylight.ambient[3].rgb, daylight.ambient[2].rgb, normal.y > 0.0)
        + weight.z * select(daylight.ambient[5].rgb, daylight.ambient[4].rgb, normal.z > 0.0);
}

// From a height to a point `offset` from there, in kilometres. The path is taken to climb evenly, at the rate
// that it has where the air is thickest, and the planet's curve is a correction to that.
fn optical_depth_of(height: f32, offset: vec3f) -> vec4f {
    let curve = dot(offset.xy, offset.xy) / (2.0 * frame.sky.radius + offset.z + height);
    let end = max(height + offset.z + curve, 0.0);
    let climb = max(abs(end - height), 1e-3);
    let scales = vec3(RAYLEIGH_HEIGHT, MIE_HEIGHT, 12.0);
    let thick_part = min(2.0 * scales / climb, vec3(1.0));
    let folds = (climb - min(curve, 0.8 * climb) * (1.0 - thick_part)) / scales;
    let sag = min(curve / 6.0, 0.3) * thick_part * thick_part;
    let density = exp(min(sag - min(height, end), vec3(0.0)) / scales) * (1.0 - exp(-folds)) / folds;
    let ozone = 15.0 * abs(smoothstep(10.0, 40.0, end) - smoothstep(10.0, 40.0, height)) / (folds.z * scales.z);
    return ((RAYLEIGH * density.x + OZONE * ozone) * frame.sky.air + aerosol_extinction() * density.y) * length(offset);
}

struct Haze {
    clear: vec3f,
    glow: vec3f,
}

// The air between the camera and a point, by the tables and without fog.
fn air_before(world: vec3f) -> Haze {
    let distance = length(world);
    let elevation = atan2(world.z, length(world.xy)) / (PI / 2.0);
    let row = 0.5 + (0.5 + 0.5 * sign(elevation) * sqrt(abs(elevation))) * (AERIAL_ROWS - 1.0);
    let depth = sqrt(saturate(distance / 1000.0 / aerial_reach(eye_height(), world.z / distance))) * (AERIAL_SLICES - 1.0);
    let slice = min(floor(depth), AERIAL_SLICES - 2.0);
    let uv = vec2(compass_u(world), (slice + row / AERIAL_ROWS) / AERIAL_SLICES);
    let nearer = textureSampleLevel(aerial_table, tiling_sampler, uv, 0.0);
    let farther = textureSampleLevel(aerial_table, tiling_sampler, uv + vec2(0.0, 1.0 / AERIAL_SLICES), 0.0);
    let clear = exp(-optical_depth_of(eye_height(), world / 1000.0));
    return Haze(rgb_of(clear), rgb_of(mix(nearer, farther, depth - slice) * (1.0 - clear)));
}

// The `natural` haze over a distance, unless the scene has its own.
fn or_own_fog(natural: Haze, distance: f32) -> Haze {
    let hidden = clamp((distance - frame.own_fog[1].x) * frame.own_fog[1].y, 0.0, frame.own_fog[0].w) * f32(distance < SKY_DISTANCE);
    return Haze(select(natural.clear, vec3(1.0 - hidden), is_prelit()), select(natural.glow, frame.own_fog[0].rgb * hidden, is_prelit()));
}

// Air and fog together, for what is drawn after the pass that adds them to the picture.
fn haze_before(world: vec3f) -> Haze {
    let air = air_before(world);
    let fog = fog_along(frame.eye.z, normalize(world), length(world), frame.sky.fog_top);
    let clear = exp(-fog.depth);
    return or_own_fog(Haze(air.clear * clear, mix(fog_as_seen(fog_radiance(fog, 0.5, 1.0), air), air.glow, clear)), length(world));
}

// Extinction per metre by haze and fog at a point.
fn murk_at(world: vec3f) -> f32 {
    let level = frame.eye.z + world.z;
    let haze = MIE_EXTINCTION / 1000.0 * frame.sky.haze * exp(-max(level, 0.0) / (1000.0 * MIE_HEIGHT));
    return haze + frame.sky.fog * fog_density(level, frame.sky.fog_top);
}
