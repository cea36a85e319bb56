// The Earth's air, with the figures of Hillaire 2020, "A scalable and production ready sky and atmosphere
// rendering technique". Lengths in this file are kilometres.

const GROUND_RADIUS = 6360.0;
const AIR_DEPTH = 100.0;
const RAYLEIGH = vec3(5.802e-3, 13.558e-3, 33.1e-3);
const RAYLEIGH_HEIGHT = 8.0;
const MIE_ABSORPTION = 0.444e-3;
const MIE_EXTINCTION = 4.44e-3;
const MIE_HEIGHT = 1.2;
const OZONE = vec3(0.650e-3, 1.881e-3, 0.085e-3);
const CLOUD_BASE = 1.5;
const FOG_HEIGHT = 0.12;
// Fields and woods, for the light that they throw back.
const LAND_ALBEDO = vec3(0.17, 0.165, 0.09);

// The light that reaches the ground, worked out once for each change of sky.
struct Daylight {
    // Illuminance square to the light that casts shadows, before the clouds' shadows.
    key: vec4f,
    // The same at the height of the clouds.
    key_on_clouds: vec4f,
    // Mean radiance seen by a surface that faces east, west, north, south, up and down.
    ambient: array<vec4f, 6>,
    // Mean radiance of the clouds' undersides.
    overcast: vec4f,
    fog: vec4f,
}

// The sky is kept as a disc with the zenith in the middle, and most of its texels near the horizon.
fn sky_uv(direction: vec3f) -> vec2f {
    let outward = direction.xy * inverseSqrt(dot(direction.xy, direction.xy) + 1e-12);
    return 0.5 + 0.49 * outward * sqrt(1.0 - sqrt(saturate(direction.z)));
}

fn sky_direction(uv: vec2f) -> vec3f {
    let disc = (uv - 0.5) / 0.49;
    let up = square(max(1.0 - dot(disc, disc), 0.0));
    return vec3(normalize(disc) * sqrt(1.0 - up * up), up);
}

// At height zero. The reference aerosol is grey; the haze added to it absorbs nothing, and scatters blue most
// (Angstrom exponent 1, at 680, 550 and 440 nm).
fn aerosol_extinction() -> vec3f {
    return MIE_EXTINCTION * (min(frame.haze, 1.0) + max(frame.haze - 1.0, 0.0) * vec3(0.81, 1.0, 1.25));
}

// The share of the sky that looks like cloud from the ground.
fn cloudiness() -> f32 {
    return frame.clouds * frame.clouds;
}
