// Light scattered along a ray. Both methods come from `march`: one calls it for each pixel, and the other for each
// texel of its tables. Lengths are kilometres.

@group(1) @binding(0) var table_sampler: sampler;
// Optical depth to space.
@group(1) @binding(1) var depth_table: texture_2d<f32>;
// The logarithm of the light that has been scattered before, which falls a millionfold through twilight.
@group(1) @binding(2) var bounce_table: texture_2d<f32>;

const DEPTH_TABLE = vec2(192.0, 64.0);
const BOUNCE_TABLE = vec2(64.0, 24.0);

// Puts 0 and 1 at the middles of the first and last texels.
fn table_uv(unit: vec2f, size: vec2f) -> vec2f {
    return (0.5 + unit * (size - 1.0)) / size;
}

// The share of a light above the air that reaches a height.
fn sunlight(height: f32, up: f32) -> vec4f {
    let lowest = horizon(height);
    let over = (up - lowest) / (1.0 - lowest);
    let uv = table_uv(sqrt(vec2(max(over, 0.0), height / AIR_DEPTH)), DEPTH_TABLE);
    // The last of the disc goes quickly, and by then the air has taken nearly all of its light.
    return exp(-textureSampleLevel(depth_table, table_sampler, uv, 0.0)) * saturate(0.5 + 500.0 * over);
}

fn bounced(height: f32, up: f32) -> vec4f {
    let uv = table_uv(vec2(0.5 + 0.5 * sign(up) * sqrt(abs(up)), sqrt(height / AIR_DEPTH)), BOUNCE_TABLE);
    return exp(textureSampleLevel(bounce_table, table_sampler, uv, 0.0)) * frame.sky.bounce;
}

// The part of a ray that is in the air, in steps that crowd towards its lowest place, where the air is thickest.
struct Steps {
    lowest: f32,
    first: f32,
    stride: f32,
}

fn steps_along(ray: Ray, distance: f32, count: u32) -> Steps {
    let top = crossing(ray, AIR_DEPTH);
    let enter = max(ray.start, -top);
    let leave = max(min(ray.start + distance, top), enter);
    let lowest = clamp(0.0, enter, leave);
    let first = -sqrt(lowest - enter);
    return Steps(lowest, first, (sqrt(leave - lowest) - first) / f32(count));
}

// The place of a step's middle, and its length.
fn step_of(steps: Steps, index: u32) -> vec2f {
    let roots = steps.first + (f32(index) + vec2(0.0, 1.0)) * steps.stride;
    let ends = roots * abs(roots);
    return vec2(steps.lowest + 0.5 * (ends.x + ends.y), ends.y - ends.x);
}

// The length of a step, less what its own air hides of it. The series keeps thin air precise.
fn seen_length(extinction: vec4f, length: f32) -> vec4f {
    let depth = extinction * length;
    return length * select((1.0 - exp(-depth)) / max(depth, vec4(1e-9)), 1.0 - 0.5 * depth, depth < vec4(0.01));
}

// Rayleigh's phase function, then the aerosol's (Cornette and Shanks 1992).
fn phases(cosine: f32) -> vec2f {
    let rayleigh = 3.0 * (1.0 + cosine * cosine) / (16.0 * PI);
    let g = 0.8;
    let forward = rayleigh * 2.0 * (1.0 - g * g) / ((2.0 + g * g) * pow(1.0 + g * g - 2.0 * g * cosine, 1.5));
    // Haze's finer drops scatter more widely. With the narrow lobe alone, the horizon opposite the sun is
    // darker than the sky above it.
    return vec2(rayleigh, mix(forward, rayleigh, 0.4 * (1.0 - 1.0 / max(frame.sky.haze, 1.0))));
}

struct Scattered {
    light: vec4f,
    clear: vec4f,
    // One less `clear`, but precise where that is nearly 1.
    hidden: vec4f,
}

// The air along `distance` of a ray. `cover` is the share of it that clouds shade, under their base.
fn march(ray: Ray, distance: f32, count: u32, cover: f32) -> Scattered {
    let steps = steps_along(ray, distance, count);
    let under_clouds = spectrum_of(daylight.overcast.rgb + daylight.ambient[5].rgb) * 0.5;
    var sum = Scattered(vec4(0.0), vec4(1.0), vec4(0.0));
    let lights = per_pixel(frame.sky.light_count, ray.start);
    // The sun and then the moon, in one loop, which ends sooner on devices that run every loop at least once.
    for (var i = 0u; i < count * lights; i++) {
        let is_second = i >= count;
        let light = select(frame.sky.lights[0], frame.sky.lights[1], is_second);
        sum.clear = select(sum.clear, vec4(1.0), i == count);
        let part = step_of(steps, select(i, i - count, is_second));
        let height = height_at(ray, part.x);
        let air = medium(height);
        let up = light_up_at(ray, part.x, height, light.xyz);
        let phase = phases(dot(ray.direction, light.xyz));
        let shade = cover * saturate(1.0 - (height - frame.sky.cloud_base / 1000.0) / 0.6);
        let direct = (air.rayleigh * phase.x + air.mie * phase.y) * sunlight(height, up);
        let once = f32(!is_second);
        let all_round = bounced(height, up) * light.w * (1.0 - shade) + once * mix(vec4(frame.sky.night_glow), under_clouds * daylight_share(up), shade);
        let seen = sum.clear * seen_length(air.extinction, part.y);
        sum.light += seen * (direct * light.w * (1.0 - shade) + (air.rayleigh + air.mie) * all_round);
        sum.hidden += seen * air.extinction * once;
        sum.clear *= exp(-air.extinction * part.y);
    }
    return sum;
}

// The plain ball of the planet, where a ray meets it.
fn planet_radiance(ray: Ray) -> vec4f {
    var sum = vec4(0.0);
    let lights = per_pixel(frame.sky.light_count, ray.start);
    for (var i = 0u; i < lights; i++) {
        let light = select(frame.sky.lights[0], frame.sky.lights[1], i > 0u);
        let up = light_up_at(ray, -crossing(ray, 0.0), 0.0, light.xyz);
        sum += light.w * (sunlight(0.0, up) * max(up, 0.0) / PI + 1.5 * bounced(0.0, up));
    }
    return sum * spectrum_of(frame.sky.ground_albedo) * (1.0 - 0.8 * frame.sky.clouds) * f32(meets_ground(ray));
}

// All that a ray sees when nothing is in its way, but for clouds and what is beyond the air.
fn open_sky(ray: Ray, count: u32, cover: f32) -> vec4f {
    let air = march(ray, ray_length(ray), count, cover);
    return air.light + air.clear * planet_radiance(ray);
}

// The share of a star's light that comes along a ray.
fn clear_to_space(ray: Ray) -> vec4f {
    let enter = max(ray.start, -crossing(ray, AIR_DEPTH));
    let height = height_at(ray, enter);
    return select(sunlight(height, enter / (frame.sky.radius + height)), vec4(1.0), height > AIR_DEPTH + 0.1);
}
