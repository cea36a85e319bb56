// The Earth's air, with the figures of Hillaire 2020, "A scalable and production ready sky and atmosphere
// rendering technique". Lengths in this file are kilometres, and the planet's centre is straight under the camera.
//
// A vec4 of light is a spectrum at 680, 610, 550 and 440 nm. The usual three leave out 610 nm, where ozone
// absorbs most and a screen's red lies, and make twilight magenta.

// Stands for no surface at all.
const NOTHING = 1e6;
const AIR_DEPTH = 100.0;
const RAYLEIGH = vec4(5.802e-3, 8.960e-3, 13.558e-3, 33.1e-3);
const RAYLEIGH_HEIGHT = 8.0;
const MIE_ABSORPTION = 0.444e-3;
const MIE_EXTINCTION = 4.44e-3;
const MIE_HEIGHT = 1.2;
const OZONE = vec4(0.650e-3, 2.314e-3, 1.881e-3, 0.085e-3);

// A least-squares fit to the CIE 1931 observer in sRGB, over sunlight and skylight that have crossed from none
// to the most of the air and its ozone. An even spectrum is white.
fn rgb_of(spectrum: vec4f) -> vec3f {
    let observer = mat4x3(0.061, 0.013, 0.05, 1.34, -0.174, -0.298, -0.387, 1.162, 0.305, -0.014, -0.001, 0.943);
    return max(observer * spectrum, vec3(0.0));
}

fn spectrum_of(rgb: vec3f) -> vec4f {
    return rgb.rrgb;
}

// At height zero. The reference aerosol is grey. The haze added to it absorbs nothing and scatters blue most
// (Angstrom exponent 1), until it is so thick that its drops are large, and grey again.
fn aerosol_extinction() -> vec4f {
    let added = max(frame.sky.haze - 1.0, 0.0);
    let tint = mix(vec4(0.81, 0.9, 1.0, 1.25), vec4(1.0), smoothstep(20.0, 130.0, added));
    return MIE_EXTINCTION * (frame.sky.haze - added + added * tint);
}

struct Medium {
    rayleigh: vec4f,
    mie: vec4f,
    extinction: vec4f,
}

fn medium(height: f32) -> Medium {
    let rayleigh = frame.sky.air * RAYLEIGH * exp(-height / RAYLEIGH_HEIGHT);
    let density = exp(-height / MIE_HEIGHT);
    // With haze comes a thin layer of sulphate in the stratosphere, which gives the afterglow.
    let sulphate = 8e-4 * saturate(frame.sky.haze / 2.0 - 0.6) * max(1.0 - abs(height - 17.0) / 11.0, 0.0);
    let mie = aerosol_extinction() * density + sulphate;
    let ozone = frame.sky.air * OZONE * max(1.0 - abs(height - 25.0) / 15.0, 0.0);
    return Medium(rayleigh, mie - MIE_ABSORPTION * min(frame.sky.haze, 1.0) * density, rayleigh + mie + ozone);
}

// A place on a ray is its distance from where the ray's line passes closest to the planet's centre. That stays
// precise from a metre up and from orbit.
struct Ray {
    direction: vec3f,
    // The height and the place of its start.
    height: f32,
    start: f32,
    // The square of the place at which the line meets the ground; negative if it passes over.
    ground: f32,
}

fn ray_from(height: f32, direction: vec3f) -> Ray {
    let start = (frame.sky.radius + height) * direction.z;
    return Ray(direction, height, start, start * start - height * (height + 2.0 * frame.sky.radius));
}

// Under the ground sphere, as in a cutting, the air is as at its surface.
fn height_at(ray: Ray, place: f32) -> f32 {
    let gain = max(place * place - ray.ground, 0.0);
    return gain / (sqrt(gain + frame.sky.radius * frame.sky.radius) + frame.sky.radius);
}

// The place at which the line rises through a height, and minus that at which it sinks. Zero if it passes over.
fn crossing(ray: Ray, height: f32) -> f32 {
    return sqrt(max(ray.ground + height * (height + 2.0 * frame.sky.radius), 0.0));
}

fn meets_ground(ray: Ray) -> bool {
    return ray.start < 0.0 && ray.ground > 0.0;
}

// To the ground, or to where it leaves the air.
fn ray_length(ray: Ray) -> f32 {
    return max(select(crossing(ray, AIR_DEPTH), -crossing(ray, 0.0), meets_ground(ray)) - ray.start, 0.0);
}

// The distance to drawn ground as the air has it. From far off, a mesh's flat facets cut deeper under the ball than its
// relief stands over it, so the ball serves.
fn to_ground(ray: Ray, drawn: f32) -> f32 {
    let ball = -crossing(ray, 0.0) - ray.start;
    let smoothed = smoothstep(0.06, 0.25, ray.height / frame.sky.radius);
    return select(drawn, mix(mix(drawn, min(drawn, ball), frame.afar), ball, smoothed), meets_ground(ray) && drawn < NOTHING);
}

// The upward part of a light's direction, as seen from a place on a ray.
fn light_up_at(ray: Ray, place: f32, height: f32, light: vec3f) -> f32 {
    return ((frame.sky.radius + ray.height) * light.z + (place - ray.start) * dot(ray.direction, light)) / (frame.sky.radius + height);
}

// The upward part of the direction to the horizon.
fn horizon(height: f32) -> f32 {
    return -sqrt(height * (height + 2.0 * frame.sky.radius)) / (frame.sky.radius + height);
}

fn eye_height() -> f32 {
    return max(frame.eye.z / 1000.0, 0.001);
}
