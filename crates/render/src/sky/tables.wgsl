// The sky's look-up tables, each made from the ones before it.

@group(1) @binding(0) var table_sampler: sampler;
@group(1) @binding(1) var transmittance_table: texture_2d<f32>;
@group(1) @binding(2) var bounce_table: texture_2d<f32>;
@group(1) @binding(3) var sky_table: texture_2d<f32>;

// The viewer of the sky table. A few kilometres up or down change the sky little.
const VIEWER_HEIGHT = 0.03;
// Twilight's bounced light is too faint for a half float without this.
const BOUNCE_SCALE = 1000.0;

struct Medium {
    rayleigh: vec3f,
    mie: vec3f,
    extinction: vec3f,
}

fn medium(height: f32) -> Medium {
    let rayleigh = RAYLEIGH * exp(-height / RAYLEIGH_HEIGHT);
    let density = exp(-height / MIE_HEIGHT);
    let mie = aerosol_extinction() * density;
    let ozone = OZONE * max(1.0 - abs(height - 25.0) / 15.0, 0.0);
    return Medium(rayleigh, mie - MIE_ABSORPTION * min(frame.haze, 1.0) * density, rayleigh + mie + ozone);
}

// The height reached after `distance` along a ray whose upward part is `up`.
fn height_along(height: f32, up: f32, distance: f32) -> f32 {
    let radius = GROUND_RADIUS + height;
    let gain = distance * (distance + 2.0 * radius * up);
    return max(height + gain / (sqrt(radius * radius + gain) + radius), 0.0);
}

fn horizon(height: f32) -> f32 {
    return -sqrt(height * (height + 2.0 * GROUND_RADIUS)) / (GROUND_RADIUS + height);
}

// To the ground, or to the top of the air.
fn ray_length(height: f32, up: f32) -> f32 {
    let along = (GROUND_RADIUS + height) * up;
    if up < horizon(height) {
        return -along - sqrt(max(along * along - height * (height + 2.0 * GROUND_RADIUS), 0.0));
    }
    return -along + sqrt(along * along + (AIR_DEPTH - height) * (AIR_DEPTH + height + 2.0 * GROUND_RADIUS));
}

fn sunlight(height: f32, up: f32) -> vec3f {
    let over = (up - horizon(height)) / (1.0 - horizon(height));
    let uv = sqrt(vec2(max(over, 0.0), height / AIR_DEPTH));
    // The sun is half a degree across, so it sets over that much.
    return textureSampleLevel(transmittance_table, table_sampler, uv, 0.0).rgb * smoothstep(-0.005, 0.005, over);
}

fn bounced(height: f32, up: f32) -> vec3f {
    let uv = vec2(0.5 + 0.5 * sign(up) * sqrt(abs(up)), sqrt(height / AIR_DEPTH));
    return textureSampleLevel(bounce_table, table_sampler, uv, 0.0).rgb / BOUNCE_SCALE;
}

// The middle and the length of one of `count` steps, crowded at the start where the air is thick.
fn crowded_step(index: i32, count: i32, total: f32) -> vec2f {
    let ends = (f32(index) + vec2(0.0, 1.0)) / f32(count);
    let at = ends * ends * total;
    return vec2(0.5 * (at.x + at.y), at.y - at.x);
}

@fragment
fn transmittance(screen: Screen) -> @location(0) vec4f {
    let height = square(screen.uv.y) * AIR_DEPTH;
    let up = mix(horizon(height), 1.0, square(screen.uv.x));
    var depth = vec3(0.0);
    for (var i = 0; i < 48; i++) {
        let part = crowded_step(i, 48, ray_length(height, up));
        depth += medium(height_along(height, up, part.x)).extinction * part.y;
    }
    return vec4(exp(-depth), 1.0);
}

// Hillaire's section 5.5: light of the second order is taken as even all round, and later orders as a
// geometric series.
@fragment
fn bounce(screen: Screen) -> @location(0) vec4f {
    let height = square(screen.uv.y) * AIR_DEPTH;
    let sun_up = (screen.uv.x * 2.0 - 1.0) * abs(screen.uv.x * 2.0 - 1.0);
    let sun = vec3(sqrt(1.0 - sun_up * sun_up), 0.0, sun_up);
    var second = vec3(0.0);
    var kept = vec3(0.0);
    var around = vec2(1.0, 0.0);
    for (var ray = 0; ray < 48; ray++) {
        let up = 1.0 - (f32(ray) + 0.5) / 24.0;
        let direction = vec3(around * sqrt(1.0 - up * up), up);
        around = golden_turn(around);
        var clear = vec3(1.0);
        for (var i = 0; i < 16; i++) {
            let part = crowded_step(i, 16, ray_length(height, up));
            let here = height_along(height, up, part.x);
            let air = medium(here);
            let passed = exp(-air.extinction * part.y);
            let scattered = clear * (air.rayleigh + air.mie) * (1.0 - passed) / air.extinction;
            let local_up = ((GROUND_RADIUS + height) * sun_up + part.x * dot(direction, sun)) / (GROUND_RADIUS + here);
            second += scattered * sunlight(here, local_up) / (4.0 * PI);
            kept += scattered;
            clear *= passed;
        }
        if up < horizon(height) {
            second += clear * sunlight(0.0, sun_up) * max(sun_up, 0.0) * 0.25 / PI;
        }
    }
    return vec4(second / (48.0 - kept) * BOUNCE_SCALE, 1.0);
}

// Radiance for each unit of illuminance from `light`.
fn scattered_towards(direction: vec3f, light: vec3f) -> vec3f {
    let cosine = dot(direction, light);
    let rayleigh_phase = 3.0 * (1.0 + cosine * cosine) / (16.0 * PI);
    // Cornette and Shanks 1992.
    let g = 0.8;
    let forward = rayleigh_phase * 2.0 * (1.0 - g * g) / ((2.0 + g * g) * pow(1.0 + g * g - 2.0 * g * cosine, 1.5));
    // Haze's finer drops scatter more widely. With the narrow lobe alone, the horizon opposite the sun is
    // darker than the sky above it.
    let mie_phase = mix(forward, rayleigh_phase, 0.4 * (1.0 - 1.0 / max(frame.haze, 1.0)));
    var radiance = vec3(0.0);
    var clear = vec3(1.0);
    for (var i = 0; i < 28; i++) {
        let part = crowded_step(i, 28, ray_length(VIEWER_HEIGHT, direction.z));
        let here = height_along(VIEWER_HEIGHT, direction.z, part.x);
        let air = medium(here);
        let up = ((GROUND_RADIUS + VIEWER_HEIGHT) * light.z + part.x * cosine) / (GROUND_RADIUS + here);
        let source = (air.rayleigh * rayleigh_phase + air.mie * mie_phase) * sunlight(here, up)
            + (air.rayleigh + air.mie) * bounced(here, up);
        let passed = exp(-air.extinction * part.y);
        radiance += clear * source * (1.0 - passed) / air.extinction;
        clear *= passed;
    }
    return radiance;
}

@fragment
fn sky(screen: Screen) -> @location(0) vec4f {
    let direction = sky_direction(screen.uv);
    var radiance = scattered_towards(direction, frame.sun.xyz) * frame.sun_illuminance.rgb;
    if frame.sun.z < 0.0 {
        radiance += scattered_towards(direction, -frame.sun.xyz) * frame.moon_illuminance;
    }
    return vec4(radiance, 1.0);
}

fn key_at(height: f32) -> vec3f {
    let above_air = select(frame.moon_illuminance, frame.sun_illuminance.rgb, frame.key_sign > 0.0);
    return above_air * sunlight(height, frame.sun.z * frame.key_sign);
}

// The mean of the clear sky over a surface that faces `normal`, counting the ground as black.
fn mean_sky(normal: vec3f) -> vec3f {
    var sum = vec3(0.0);
    var around = vec2(1.0, 0.0);
    for (var i = 0; i < 256; i++) {
        let up = (f32(i) + 0.5) / 256.0;
        let direction = vec3(around * sqrt(1.0 - up * up), up);
        around = golden_turn(around);
        sum += textureSampleLevel(sky_table, table_sampler, sky_uv(direction), 0.0).rgb * max(dot(direction, normal), 0.0);
    }
    return sum * 2.0 / 256.0;
}

// Texel by texel, a `Daylight`. It is written as bits because not every device can draw to 32-bit floats.
@fragment
fn daylight(screen: Screen) -> @location(0) vec4u {
    let key_up = max(frame.sun.z * frame.key_sign, 0.0);
    let key = key_at(VIEWER_HEIGHT);
    let clear_sky = mean_sky(vec3(0.0, 0.0, 1.0));
    let on_clouds = clear_sky + key_at(CLOUD_BASE) * key_up / PI;
    let overcast = 0.33 * mix(on_clouds, dot(on_clouds, LUMINANCE) * vec3(0.95, 1.0, 1.1), 0.7);
    let beam = key * key_up * (1.0 - frame.clouds) / PI;
    // The sunlit sides of scattered clouds add white to the blue.
    let sunlit_clouds = key_at(CLOUD_BASE) * 0.13 * frame.clouds * (1.0 - frame.clouds);
    // Eyes see into moonlit shade far better than a camera does, so the night gets some light from all round.
    let fill = sunlit_clouds + 0.07 * frame.moon_illuminance;
    let open_sky = mix(clear_sky, overcast, cloudiness()) + fill;
    let fog = 0.8 * mix(open_sky + beam, vec3(dot(open_sky + beam, LUMINANCE)), 0.5);
    // Fog turns most of what it takes from the beam into light from all round.
    let through_fog = exp(-0.5 * frame.fog * FOG_HEIGHT * 1000.0 / max(key_up, 0.1));
    let fogginess = 1.0 - through_fog;
    let from_above = mix(open_sky, fog, fogginess);
    let from_below = LAND_ALBEDO * (from_above + beam * through_fog);

    let index = u32(screen.pixel.x);
    var value = key * through_fog;
    switch index {
        case 1u: { value = key_at(CLOUD_BASE); }
        case 2u, 3u, 4u, 5u: {
            let side = 1.0 - 2.0 * f32(index & 1u);
            let normal = select(vec3(0.0, side, 0.0), vec3(side, 0.0, 0.0), index < 4u);
            let half_sky = mix(mean_sky(normal), 0.5 * overcast, cloudiness()) + 0.6 * fill;
            value = mix(half_sky, 0.5 * fog, fogginess) + 0.5 * from_below;
        }
        case 6u: { value = from_above; }
        case 7u: { value = from_below; }
        case 8u: { value = overcast; }
        case 9u: { value = fog; }
        default: {}
    }
    return bitcast<vec4u>(vec4(value, through_fog));
}
