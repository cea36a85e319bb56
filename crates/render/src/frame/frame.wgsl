// What every shader knows about the frame.
//
// "World" here is metres from the camera, along east, north and up as they are under it, which keeps f32 precise
// anywhere. Depth is reversed and infinite: NEAR over the distance ahead, so 0 is the sky. Light is already multiplied
// by the exposure, so half floats hold noon and midnight alike.

const PI = 3.14159265;
const NEAR = 0.05;
// The most light that is stored, which leaves a half float room to add more.
const BRIGHTEST = 1000.0;
// In a scene with its own light, a surface this far off is the sky.
const SKY_DISTANCE = 90000.0;
const LUMINANCE = vec3(0.2126, 0.7152, 0.0722);

struct View {
    clip_from_world: mat4x4f,
    // The axes along which cards spread.
    right: vec4f,
    up: vec4f,
    // How far cards step back, for each metre of their spread.
    card_retreat: vec4f,
}

// A light is its direction, and its illuminance above the air. Heights are in metres unless they say otherwise.
struct Weather {
    // From the stars' frame.
    stars: mat4x4f,
    sun: vec4f,
    moon: vec4f,
    // The one of them that casts shadows.
    key: vec4f,
    // Those that light the air.
    lights: array<vec4f, 2>,
    // Of the planet beyond the ground that is drawn.
    ground_albedo: vec3f,
    light_count: u32,
    // What the picture's colours are multiplied by.
    balance: vec3f,
    // The key light's illuminance on clouds.
    key_in_air: f32,
    // The radiance that the night has from all round.
    night_glow: f32,
    // Aerosol, as a multiple of the clean reference air's.
    haze: f32,
    // 1 with multiple scattering, 0 without.
    bounce: f32,
    // The height of the valley floors.
    floor: f32,
    // Extinction per metre in the thick of the fog.
    fog: f32,
    fog_top: f32,
    // Above its top, the fog thins by a factor of e in this height.
    fog_softness: f32,
    fog_samples: u32,
    clouds: f32,
    cloud_base: f32,
    cloud_steps: u32,
    air_steps: u32,
    // The height in kilometres for which the camera's tables were drawn.
    table_height: f32,
    // The share of the air that is marched, and not taken from tables.
    marching: f32,
    // From 0 by day to 1 by night.
    night: f32,
    // 1 when exposure is automatic.
    adapts: f32,
    // The planet's, in kilometres.
    radius: f32,
    // Its air, as a multiple of the Earth's.
    air: f32,
    // The stops by which a dark picture may be lightened.
    most_lift: f32,
    padding: f32,
}

struct Frame {
    // Without jitter, and from this frame's camera position.
    previous_clip_from_world: mat4x4f,
    // To the camera's level frame from the layout's, and from that to the planet's own.
    local_from_layout: mat4x4f,
    planet_from_local: mat4x4f,
    // A pixel's ray, one metre ahead, is ray_corner + u ray_across + v ray_down.
    ray_corner: vec4f,
    ray_across: vec4f,
    ray_down: vec4f,
    // Width and height in pixels, and their inverses: as it is shaded, and from the anti-aliasing on.
    size: vec4f,
    shown_size: vec4f,
    // This frame's offset of the picture, in texture coordinates.
    jitter: vec2f,
    // The camera's east and north modulo 256 m.
    eye_wrapped: vec2f,
    // Its east and north come round again far from the layout.
    eye: vec3f,
    exposure: f32,
    sky: Weather,
    // The camera's place in the map of the clouds, and how far their lumps have risen.
    cloud_drift: vec4f,
    // The map's two axes in the camera's frame, and the camera's place in it if there were no wind.
    cloud_axes: vec4f,
    cloud_place: vec4f,
    // The cloud cover at the layout, the cloudiness that elsewhere covers half of the sky, and 1 once there is a map of it.
    weather: vec4f,
    // The camera's place from the layout, and the distances from that at which the planet is flat and fully round.
    curve: vec4f,
    // The albedo of coastal water, and the share of the sea that the ground's maps show.
    sea_colour: vec4f,
    sea_extinction: vec4f,
    // The wind, of which 1 is moderate, and the phases from 0 to 1 of its gusts and of the flutter of leaves.
    breeze: vec4f,
    // For a scene with its own light, the sun's illuminance and the light of a light map's 1. Otherwise zero.
    own_sun: vec4f,
    // Its fog: the light and the most that it hides, then where it starts and the share that each metre hides.
    own_fog: array<vec4f, 2>,
    // Changes each frame, so that noise averages out.
    noise_phase: f32,
    // The least share of this frame in the anti-aliased picture.
    blend: f32,
    // 1 when nothing has moved since the last frame.
    is_still: u32,
    occlusion_samples: u32,
    mip_bias: f32,
    // One over the distance at which negative light has halved.
    shadow_fade: f32,
    // Metres between contour lines, or 0 for none.
    contours: f32,
    // The clock of users' shaders, in seconds.
    time: f32,
    // The least share of this frame inside a user's material, which may change where nothing moves.
    literal_blend: f32,
    // From 0 near the ground to 1 high over it, where far ground is lit as a part of a ball.
    afar: f32,
    padding: vec2f,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<uniform> frame: Frame;

fn pixel_ray(uv: vec2f) -> vec3f {
    return frame.ray_corner.xyz + uv.x * frame.ray_across.xyz + uv.y * frame.ray_down.xyz;
}

fn is_prelit() -> bool {
    return frame.own_sun.w > 0.0;
}

fn uv_from_clip(clip: vec4f) -> vec2f {
    return clip.xy / clip.w * vec2(0.5, -0.5) + 0.5;
}

// Jimenez 2014, interleaved gradient noise.
fn pixel_noise(pixel: vec2f) -> f32 {
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))) + frame.noise_phase);
}

// Metres by which the planet has fallen away under the camera's level, at an offset in plan.
fn fall_at(plan: vec2f) -> f32 {
    let foot = frame.curve.xy;
    let roundness = smoothstep(frame.curve.zz, frame.curve.ww, vec2(length(foot + plan), length(foot)));
    return (roundness.x * dot(plan, plan) + (roundness.x - roundness.y) * dot(foot, foot + 2.0 * plan)) / (2000.0 * frame.sky.radius);
}

// Whether a pixel of the sea is the ground's to draw, and not the water's.
fn is_sea_painted(pixel: vec2f) -> bool {
    return pixel_noise(pixel) < frame.sea_colour.a;
}

// Keeps light within a half float. Most devices also turn a NaN into 0 here, before it can spread.
fn storable(light: vec3f) -> vec3f {
    return min(max(light, vec3(0.0)), vec3(BRIGHTEST));
}

// The light that stands for a colour which is to be shown as it is. The curve (Reinhard 2002, of the colour's square)
// is near the tone mapping's for greys, so the two can share a pixel. Unlike that it can be undone, and its white is
// 4, which does not glare.
fn literal_light(shown: vec3f) -> vec3f {
    return 1.1 * shown * shown / (1.275 - shown * shown);
}

// How much of its haze a literal colour gets, given the share that the haze leaves clear. The first few metres of air
// would lift its blacks by several steps, so near things have none.
fn literal_haze(clear: f32) -> f32 {
    return smoothstep(0.004, 0.04, 1.0 - clear);
}

fn literal_colour(light: vec3f) -> vec3f {
    return sqrt(saturate(1.275 * light / (1.1 + light)));
}

fn square(x: f32) -> f32 {
    return x * x;
}

// Turns a unit vector by the golden angle, which spreads any number of samples evenly.
fn golden_turn(v: vec2f) -> vec2f {
    return vec2(-0.7373688 * v.x - 0.6754904 * v.y, 0.6754904 * v.x - 0.7373688 * v.y);
}

// A uniform number, as one that might depend on something of the pixel's. Where a shader branches or loops on uniforms
// alone, Mesa 22.3 may compile it again for every draw, and never free it. The left side of `&&` or `||` is a branch.
fn per_pixel(number: u32, anything: f32) -> u32 {
    return select(0u, number, abs(anything) < 1e30);
}
