// Fog: even up to its top and thinning quickly there, so that it fills valleys and leaves hills standing out.
// A level is a height in metres. The profile is the logistic curve, whose integral has a closed form.

fn fog_density(level: f32, top: f32) -> f32 {
    return 1.0 / (1.0 + exp(min((level - top) / frame.sky.fog_softness, 80.0)));
}

// The optical depth of all the fog over a level.
fn fog_above(level: f32, top: f32) -> f32 {
    let under = (top - level) / frame.sky.fog_softness;
    return frame.sky.fog * frame.sky.fog_softness * (max(under, 0.0) + log(1.0 + exp(-abs(under))));
}

// Daylight under a depth of fog.
struct FogLight {
    // The share of the key light that still comes straight, or so nearly that it casts shadows.
    beam: f32,
    // The share of all light that gets down here, by the two-stream approximation.
    passed: f32,
    // The radiance from above that the rest of the key light has become.
    scattered: vec3f,
}

fn light_in_fog(above: f32) -> FogLight {
    let up = max(key_direction().z, 0.0);
    let beam = exp(-0.55 * above / (up + 0.05));
    let passed = 1.0 / (1.0 + 0.11 * min(above, 25.0));
    return FogLight(beam, passed, daylight.key.rgb * (1.0 - cloud_shade()) * up * (1.0 - beam) * passed / PI);
}

struct FogPath {
    direction: vec3f,
    // The optical depth along it, and over its start.
    depth: f32,
    above: f32,
}

fn fog_along(level: f32, direction: vec3f, distance: f32, top: f32) -> FogPath {
    let above = fog_above(level, top);
    let rise = direction.z * distance;
    let sloping = (above - fog_above(level + rise, top)) / select(direction.z, 1.0, direction.z == 0.0);
    let flat = frame.sky.fog * fog_density(level + 0.5 * rise, top) * distance;
    return FogPath(direction, max(select(sloping, flat, abs(rise) < 0.1 * frame.sky.fog_softness), 0.0), above);
}

// The optical depth before which a `share` of the path's light is scattered.
fn fog_depth_at(path: FogPath, share: f32) -> f32 {
    return -log(1.0 - 0.999 * share * (1.0 - exp(-path.depth)));
}

// Henyey and Greenstein 1941.
fn droplet_phase(cosine: f32, g: f32) -> f32 {
    let spread = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * PI * spread * sqrt(spread));
}

// The fog's own light at that `share` of a path. `sunlit` is 0 where the key light is hidden.
fn fog_radiance(path: FogPath, share: f32, sunlit: f32) -> vec3f {
    let light = light_in_fog(max(path.above - fog_depth_at(path, share) * path.direction.z, 0.0));
    let cosine = dot(path.direction, key_direction());
    // The wider parts stand for the beam's light scattered a few times, close by.
    let phase = 0.25 * droplet_phase(cosine, 0.75) + 0.35 * droplet_phase(cosine, 0.35) + 0.015 + 0.09 * max(key_direction().z, 0.0) + 0.07 * square(min(path.direction.z, 0.0));
    let direct = daylight.key.rgb * (1.0 - cloud_shade()) * light.beam * phase * sunlit;
    let sky = 0.6 * daylight.ambient[4].rgb + 0.1 * (daylight.ambient[0].rgb + daylight.ambient[1].rgb + daylight.ambient[2].rgb + daylight.ambient[3].rgb);
    return direct + (0.66 + 0.22 * path.direction.z) * (sky * light.passed + light.scattered);
}

// From above, fog is seen through the `air`; from inside, it is in front.
fn fog_as_seen(radiance: vec3f, air: Haze) -> vec3f {
    return mix(radiance * air.clear + air.glow, radiance, fog_density(frame.eye.z, frame.sky.fog_top + 2.0 * frame.sky.fog_softness));
}
