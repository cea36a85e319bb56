// A body of water, and the shape of its surface. `values.colour` is its fog colour, and unit 0 its ripples.

const REFRACTIVE_INDEX = 1.333;
// Seconds for which a current carries a pattern before it starts again.
const CARRY = 2.6;

struct Body {
    // For each octave: tiles per metre along its own x, and the camera's place in the tile.
    octaves: array<vec4f, 5>,
    // The weights of the tile's two phases, the octave's share of the slope's variance, and tiles per metre.
    phases: array<vec4f, 5>,
    // A centre, an age in seconds and a size.
    rings: array<vec4f, 8>,
    // The positions and rows of two cubemaps. Row -1 is none, and row -2 is black.
    probes: array<vec4f, 2>,
    // The least and greatest corner of its plan, with its banks.
    bounds: vec4f,
    // The same for the part of its reflection that is drawn.
    mirrored: vec4f,
    // Two offsets that slide across the patterns.
    drift: vec4f,
    // From 0 to 1: a current's carrying, the swash, and two drifts of gusts.
    cycles: vec4f,
    // Of its sheet, at its level.
    origin: vec3f,
    // Metres over the level to which its banks are wet.
    wet: f32,
    // The distances between which it fades to cheap.
    fade: vec2f,
    // From a place in the picture to the same in its reflection.
    mirror_shift: vec2f,
    plane: u32,
    ring_count: u32,
    // The second cubemap's share.
    second_probe: f32,
    // Root mean square.
    slope: f32,
    // Metres by which waves rise and fall at the shore.
    swash: f32,
    // Where the camera is in it, the v of the picture at which that starts.
    waterline: f32,
    // How many standard deviations a wave must stand out by to break in open water.
    breaking: f32,
    is_sea: u32,
}

@group(3) @binding(0) var<uniform> body: Body;
// The picture so far. Before the air is added, alpha is the distance ahead.
@group(3) @binding(1) var behind: texture_2d<f32>;
@group(3) @binding(2) var depths: texture_2d<f32>;
// Foam, caustics and two broad noises.
@group(3) @binding(6) var patterns: texture_2d<f32>;
@group(3) @binding(7) var edge_sampler: sampler;

struct Corner {
    // From the origin, and 1 on the rim that lies over the banks.
    @location(0) at_rim: vec3f,
    // In metres a second.
    @location(1) flow: vec2f,
}

struct OnSheet {
    @builtin(position) clip: vec4f,
    @location(0) flow_rim: vec3f,
    // Metres by which the planet has fallen away.
    @location(1) fall: f32,
}

fn raised(corner: Corner, height: f32) -> OnSheet {
    let world = body.origin + vec3(corner.at_rim.xy, height);
    let fall = fall_at(world.xy);
    return OnSheet(view.clip_from_world * vec4(world.xy, world.z - fall, 1.0), vec3(corner.flow, corner.at_rim.z), fall);
}

@vertex
fn sheet(corner: Corner) -> OnSheet {
    return raised(corner, 0.0);
}

@vertex
fn cover_body(@builtin(vertex_index) index: u32) -> OnSheet {
    return OnSheet(vec4(vec2(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0), vec3(0.0), 0.0);
}

fn pixel_at(uv: vec2f) -> vec2i {
    return vec2i(clamp(uv * frame.size.xy, vec2(0.0), frame.size.xy - 1.0));
}

// Metres that one sample stands for, on a level surface. A pixel is far longer than that at a low angle, and the
// frames' jitter averages along it.
fn footprint_at(world: vec3f) -> f32 {
    let distance = length(world);
    return distance * length(frame.ray_down.xyz) * frame.size.w * sqrt(0.3 + 0.3 * distance / (abs(world.z) + 0.004 * distance));
}

// `repeats` is a whole number of times in 256 m, where the camera's place wraps.
fn pattern_at(plan: vec2f, repeats: vec2f, shift: vec2f, footprint: f32) -> vec4f {
    let at = (plan + frame.eye_wrapped) / 256.0;
    let uv = vec2(dot(at, repeats), dot(at, vec2(-repeats.y, repeats.x))) + shift;
    return textureSampleLevel(patterns, sampler0, uv, log2(footprint * length(repeats)));
}

// How far the surface is ruffled at a place, as a multiple of its mean, and a bend that keeps tiles out of line.
struct Gust {
    strength: f32,
    bend: vec2f,
}

fn gust_at(plan: vec2f, footprint: f32) -> Gust {
    let at = plan + frame.eye.xy;
    // Small waves belong to small waters, whose gusts are small too.
    let repeats = body.phases[0].w * 0.43;
    let near = textureSampleLevel(patterns, sampler0, at * repeats * vec2(0.8, 1.3) - body.cycles.z * vec2(3.0, 1.0), log2(footprint * repeats * 256.0));
    let far = textureSampleLevel(patterns, sampler0, vec2(at.x + 0.4 * at.y, 1.7 * at.y - 0.6 * at.x) * repeats * 0.083 - body.cycles.w, 0.0);
    return Gust(0.4 + 1.05 * smoothstep(0.2, 0.85, 0.55 * near.b + 0.45 * far.a), (near.ba - 0.5) * 0.06 / body.phases[0].w);
}

// An octave's slope, and the share of the whole variance that it has lost by being too fine to see.
fn octave_at(plan: vec2f, octave: vec4f, phase: vec4f, footprint: f32) -> vec3f {
    let across = vec2(-octave.y, octave.x);
    let level = log2(footprint * phase.w * f32(textureDimensions(unit0).x));
    let tile = textureSampleLevel(unit0, sampler0, vec2(dot(plan, octave.xy), dot(plan, across)) + octave.zw, min(level, 2.0)) - 0.5;
    let kept = 1.0 - smoothstep(2.0, 4.2, level);
    let slope = (tile.xy * phase.x + tile.zw * phase.y) * kept / phase.w;
    return vec3(slope.x * octave.xy + slope.y * across, phase.z * (1.0 - kept * kept));
}

// The long waves come from afar, and only the short ones follow the gusts.
fn octaves_at(plan: vec2f, footprint: f32, gust: f32) -> vec3f {
    let long = octave_at(plan, body.octaves[0], body.phases[0], footprint) + octave_at(plan, body.octaves[1], body.phases[1], footprint);
    let short = octave_at(plan, body.octaves[2], body.phases[2], footprint) + octave_at(plan, body.octaves[3], body.phases[3], footprint)
        + octave_at(plan, body.octaves[4], body.phases[4], footprint);
    return long + short * vec3(gust, gust, gust * gust);
}

// Two places from which a current has carried the surface to a point, and the weights of their patterns. Each
// starts again while it has no weight (Vlachos 2010), at a time that differs from place to place.
struct Carried {
    first: vec2f,
    second: vec2f,
    weights: vec2f,
}

fn carried_to(plan: vec2f, flow: vec2f, gust: Gust) -> Carried {
    let ages = fract(body.cycles.x + 2.0 * gust.strength + vec2(0.0, 0.5));
    return Carried(plan - flow * CARRY * (ages.x - 0.5), plan + 3.7 - flow * CARRY * (ages.y - 0.5), sin(ages * PI));
}

// The slope of the rings, how near a crest the point is, and their foam. In deep water, the waves at a distance r
// after a time t have the phase g t² / 4 r (Cauchy and Poisson), and the larger what struck, the longer they are.
fn rings_at(plan: vec2f, footprint: f32) -> vec4f {
    var sum = vec4(0.0);
    let count = per_pixel(body.ring_count, plan.x);
    if count > 0u {
        var i = 0u;
        loop {
            let ring = body.rings[i];
            let radius = distance(plan, ring.xy) + 0.5 * ring.w;
            let phase = 9.81 * ring.z * ring.z / (4.0 * radius);
            let number = phase / radius;
            let band = exp(-square(log(number * (0.03 + 0.22 * sqrt(ring.w)) + 1e-9) / 0.95));
            // `Ring::lifetime` has the same seconds.
            let left = square(saturate(1.0 - ring.z / (5.0 + 14.0 * sqrt(ring.w))));
            let seen = 1.0 - smoothstep(1.0, 3.0, number * footprint);
            let height = band * left * seen * 0.5 * inverseSqrt(1.0 + 0.2 * radius / (ring.w + 0.1));
            // The splash spreads a little, and its bubbles burst.
            let age = ring.z / (0.6 + 5.0 * sqrt(ring.w));
            let splash = saturate(1.0 - age) * (1.0 - smoothstep(0.3, 1.0, radius / (ring.w * (1.4 + 1.6 * sqrt(age)) + footprint)));
            sum += vec4((plan - ring.xy) / radius * sin(phase) * height, cos(phase) * height, 1.2 * splash);
            i++;
            if i >= count {
                break;
            }
        }
    }
    return sum;
}

struct Waves {
    slope: vec2f,
    // The variance of the slopes that are too fine to see.
    unseen: f32,
    // The root mean square of all of them.
    spread: f32,
    // Of the rings.
    crest: f32,
    splash: f32,
}

fn waves_at(plan: vec2f, flow: vec2f, flows: bool, footprint: f32, gust: Gust) -> Waves {
    var sum: vec3f;
    if flows {
        let carried = carried_to(plan + gust.bend, flow, gust);
        let second = octaves_at(carried.second, footprint, gust.strength);
        sum = vec3(octaves_at(carried.first, footprint, gust.strength).xy * carried.weights.x + second.xy * carried.weights.y, second.z);
    } else {
        sum = octaves_at(plan + gust.bend, footprint, gust.strength);
    }
    let spread = body.slope * sqrt(0.3 + 0.7 * square(gust.strength));
    let rings = rings_at(plan, footprint);
    return Waves(sum.xy * body.slope + rings.xy, sum.z * square(body.slope), spread, rings.z, rings.w);
}

// One of the slopes that are too fine to see. Each frame takes another.
fn unseen_slope(waves: Waves, pixel: vec2f) -> vec2f {
    let chance = vec2(pixel_noise(pixel), fract(pixel_noise(pixel.yx + 17.0) + frame.noise_phase * 1.3));
    return sqrt(waves.unseen) * (chance.yx - 0.5) * 1.7;
}

// Fresnel's equations for unpolarised light, going into a medium whose index is `ratio` times as great.
fn water_reflectance(cosine: f32, ratio: f32) -> f32 {
    let beyond = sqrt(max(1.0 - (1.0 - cosine * cosine) / (ratio * ratio), 0.0));
    let s = (cosine - ratio * beyond) / (cosine + ratio * beyond);
    let p = (ratio * cosine - beyond) / (ratio * cosine + beyond);
    return 0.5 * (s * s + p * p);
}

// Towards the key light, from under a level surface.
fn key_under_water() -> vec3f {
    let aside = key_direction().xy / REFRACTIVE_INDEX;
    return vec3(aside, sqrt(1.0 - dot(aside, aside)));
}

// The light on a level white surface, from the sky and from a `key` light of some illuminance.
fn daylight_on_water(fog: FogLight, key: vec3f) -> vec3f {
    let natural = ambient_in_fog(vec3(0.0, 0.0, 1.0), fog) + key * max(key_direction().z, 0.0) / PI;
    // A map's author chose the fog colour as it is to be seen.
    return select(natural, vec3(frame.own_sun.w), is_prelit());
}

// The share of light that comes through so many metres of it. A map's fog has an end, at this optical depth.
fn clear_through(metres: f32) -> vec3f {
    let depth = values.extinction * metres;
    return min(exp(-depth), select(vec3(1.0), saturate(1.0 - depth / 2.2), is_prelit()));
}

// The metres of water through which light comes down to the bed, for each metre of depth. Light maps know no water.
fn way_down() -> f32 {
    return select(1.0 / key_under_water().z, 0.0, is_prelit());
}

// How much of the key light the waves focus on a point `depth` metres down, as a multiple of the mean.
fn caustics_at(plan: vec2f, depth: f32, footprint: f32) -> f32 {
    let key = key_under_water();
    let entry = plan + key.xy / key.z * depth;
    // The net blurs as it goes deeper.
    let blur = max(footprint, 0.008 * depth);
    let one = pattern_at(entry, vec2(61.0, 17.0), 2.0 * body.drift.xy, blur);
    let other = pattern_at(entry + 0.5 * one.ba, vec2(-43.0, 67.0), 2.0 * body.drift.zw, blur);
    // It comes and goes in patches, and is lost sooner than its pixels are, since the waves blur it on the way up too.
    let seen = (0.4 + 1.2 * other.b) / (1.0 + square(footprint * 9.0));
    let strength = min(seen, 1.0) * smoothstep(0.0, 0.5, depth) * saturate(body.slope * 25.0) / (1.0 + 0.04 * depth * depth);
    return 1.0 + strength * (1.3 * (one.g + other.g) + 5.0 * one.g * other.g - 1.1);
}
