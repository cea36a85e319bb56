// The clouds as the camera sees them, at a part of the picture's size. The colour is premultiplied.

fn clouds_in_air(screen: Screen, is_marched: bool) -> vec4f {
    let ray = eye_ray(screen.uv);
    // What stands in front of the whole layer is left to the full-size pass, which keeps its edges sharp.
    let surface = to_ground(ray, drawn_distance(screen.uv));
    // There the ray goes as far as its neighbours do, since it is blended into theirs.
    let step = fwidth(screen.uv);
    let low = max(screen.uv - step, vec2(0.0));
    let high = min(screen.uv + step, vec2(0.9999));
    let beside = max(max(drawn_distance(low), drawn_distance(high)), max(drawn_distance(vec2(low.x, high.y)), drawn_distance(vec2(high.x, low.y))));
    let limit = select(surface, select(beside, NOTHING, is_before_clouds(ray, beside)), is_before_clouds(ray, surface));
    let noise = vec2(pixel_noise(screen.pixel.xy), fract(pixel_noise(screen.pixel.yx + 17.0) + frame.noise_phase * 1.3));
    let cloud = clouds_along(ray, limit, length(frame.ray_down.xyz) / 360.0, noise, frame.sky.cloud_steps);
    var air = air_before(ray.direction * cloud.distance * 1000.0);
    if is_marched {
        let marched = march(ray, cloud.distance, 6u, air_shade());
        air = towards_marched(air, Haze(rgb_of(marched.clear), rgb_of(marched.light)));
    }
    return vec4(storable(cloud.light * air.clear + air.glow * cloud.cover), cloud.cover) * (1.0 - afar_at(cloud.distance));
}

@fragment
fn by_tables(screen: Screen) -> @location(0) vec4f {
    return clouds_in_air(screen, false);
}

@fragment
fn by_marching(screen: Screen) -> @location(0) vec4f {
    return clouds_in_air(screen, true);
}
