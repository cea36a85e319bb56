// The clouds as the camera sees them, at a part of the picture's size. The colour is premultiplied.

@fragment
fn fragment(screen: Screen) -> @location(0) vec4f {
    let ray = eye_ray(screen.uv);
    // What stands in front of the whole layer is left to the full-size pass, which keeps its edges sharp.
    let surface = surface_distance(ray, drawn_distance(screen.uv));
    let limit = select(surface, NOTHING, is_before_clouds(ray, surface));
    let noise = vec2(pixel_noise(screen.pixel.xy), fract(pixel_noise(screen.pixel.yx + 17.0) + frame.noise_phase * 1.3));
    let cloud = clouds_along(ray, limit, 2.0 * length(frame.ray_down.xyz) / 720.0, noise, frame.sky.cloud_steps);
    let air = air_before(ray.direction * cloud.distance * 1000.0);
    return vec4(storable(cloud.light * air.clear + air.glow * cloud.cover), cloud.cover);
}
