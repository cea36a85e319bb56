// The fog's own light, with the shafts and shadows in it, at a part of the picture's size. It changes slowly
// across the picture; how much of it each pixel has does not, and is left to the full-size pass.

// How far the fog's top heaves where a ray from above comes to it, in metres.
fn heave_before(world: vec3f) -> f32 {
    let plan = world.xy * saturate(abs(frame.sky.fog_top - frame.eye.z) / max(abs(world.z), 1e-3));
    let heave = cloud_map_at(plan, vec2(7.0)).r + 1.2 * cloud_map_at(plan, vec2(5.0)).g - 1.1;
    let outside = 1.0 - fog_density(frame.eye.z, frame.sky.fog_top);
    return 2.2 * frame.sky.fog_softness * heave * outside * exp(-length(plan) / 9000.0);
}

// Metres along a path from the camera at which its optical depth is `depth`.
fn fog_distance(path: FogPath, depth: f32, top: f32) -> f32 {
    let above = max(path.above - depth * path.direction.z, 1e-9) / (frame.sky.fog * frame.sky.fog_softness + 1e-20);
    let level = top - frame.sky.fog_softness * (above + log(max(1.0 - exp(-above), 1e-7)));
    let flat = depth / (frame.sky.fog * fog_density(frame.eye.z, top) + 1e-12);
    return max(select((level - frame.eye.z) / path.direction.z, flat, abs(flat * path.direction.z) < 0.3 * frame.sky.fog_softness), 0.0);
}

// Alpha is the heave.
@fragment
fn light_fog(screen: Screen) -> @location(0) vec4f {
    let ray = eye_ray(screen.uv);
    let distance = metres_of_fog(ray, drawn_distance(screen.uv));
    let heave = heave_before(ray.direction * distance);
    let top = frame.sky.fog_top + heave;
    let path = fog_along(frame.eye.z, ray.direction, distance, top);
    let noise = pixel_noise(screen.pixel.xy);
    var sum = vec3(0.0);
    for (var i = 0u; i < frame.sky.fog_samples; i++) {
        let share = (f32(i) + noise) / f32(frame.sky.fog_samples);
        let at = path.direction * min(fog_distance(path, fog_depth_at(path, share), top), distance);
        // Fog carries light some way into a shadow.
        sum += fog_radiance(path, share, 0.25 + 0.75 * unshadowed_air(at, noise)) * skylight_at_depth(depth_in_hollow(at));
    }
    return vec4(storable(sum / f32(frame.sky.fog_samples)), heave);
}
