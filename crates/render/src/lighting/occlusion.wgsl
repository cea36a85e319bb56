// Ambient occlusion from the depth buffer, after Jimenez 2016: each pixel finds the horizons in one slice through
// the view, and the frames average the slices.

// Arc cosines, to within 0.0002 (Abramowitz and Stegun 4.4.45).
fn angles_of(cosines: vec3f) -> vec3f {
    let x = min(abs(cosines), vec3(1.0));
    let acute = sqrt(1.0 - x) * (1.5707288 + x * (-0.2121144 + x * (0.074261 - 0.0187293 * x)));
    return select(PI - acute, acute, cosines >= vec3(0.0));
}

// The integral of the sky, weighted by the cosine, between two horizons, as a share of the open slice's, so that open
// ground has no noise. They are cosines from the eye's direction, and `tilt` is the normal's cosine and sine in the slice.
fn open_share(horizons: vec2f, tilt: vec2f) -> f32 {
    let angles = angles_of(vec3(horizons, tilt.y));
    let sines_squared = max(1.0 - horizons * horizons, vec2(0.0));
    let halves = sines_squared * tilt.x + (angles.xy - sqrt(sines_squared) * horizons) * vec2(tilt.y, -tilt.y);
    return 0.5 * (halves.x + halves.y) / (tilt.x + (PI / 2.0 - angles.z) * tilt.y);
}

// The cosine from `to_eye` of what stands at a point of the picture. Far things sink back to `lowest`.
fn horizon_at(uv: vec2f, world: vec3f, to_eye: vec3f, radius: f32, lowest: f32) -> f32 {
    let pixel = clamp(floor(uv * frame.size.xy), vec2(0.0), frame.size.xy - 1.0);
    let there = pixel_ray((pixel + 0.5) * frame.size.zw) * NEAR / max(textureLoad(depths, vec2i(pixel), 0).r, 1e-9);
    let offset = there - world;
    let apart = length(offset) + 1e-3 * radius;
    return mix(lowest, dot(offset, to_eye) / apart, saturate(2.5 - 2.0 * apart / radius) * step(3e-3 * radius, apart));
}

// The share of the sky that nearby surfaces leave open.
fn openness_on_screen(uv: vec2f, world: vec3f, ahead: f32, normal: vec3f, noise: f32) -> f32 {
    let radius = 1.6 + 0.02 * ahead;
    let around = vec2(cos(noise * PI), sin(noise * PI));
    let reach = around * min(radius / (ahead * length(frame.ray_down.xyz)), 0.2) * vec2(frame.size.y * frame.size.z, 1.0);
    let to_eye = -normalize(world);
    let along = reach.x * frame.ray_across.xyz + reach.y * frame.ray_down.xyz;
    let side = normalize(along - to_eye * dot(along, to_eye));
    let tilt = normalize(vec2(max(dot(normal, to_eye), 0.02), dot(normal, side)));
    let lowest = vec2(-tilt.y, tilt.y);
    var cosines = lowest;
    let samples = per_pixel(frame.occlusion_samples, ahead);
    for (var i = 0u; i < samples; i++) {
        let share = (f32(i) + fract(noise * 7.0 + 0.618 * f32(i))) / f32(frame.occlusion_samples);
        let offset = reach * share * (0.25 + 0.75 * share) + around * 1.5 * frame.size.zw;
        let found = vec2(horizon_at(uv + offset, world, to_eye, radius, lowest.x), horizon_at(uv - offset, world, to_eye, radius, lowest.y));
        cosines = max(cosines, found);
    }
    return clamp(open_share(cosines, tilt), 0.05, 1.0);
}
