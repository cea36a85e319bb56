// What the passes that look through the air know of the picture.

@group(3) @binding(0) var depths: texture_2d<f32>;

// Kilometres to the surface at a point of the picture.
fn drawn_distance(uv: vec2f) -> f32 {
    let depth = textureLoad(depths, vec2i(uv * frame.size.xy), 0).r;
    return select(NOTHING, length(pixel_ray(uv)) * NEAR / 1000.0 / max(depth, 1e-20), depth > 0.0);
}

// To what was drawn or, if nothing was, to the planet or beyond any fog.
fn metres_of_fog(ray: Ray, drawn: f32) -> f32 {
    return max(1000.0 * select(drawn, min(ray_length(ray), 100.0 + 30.0 * ray.height), drawn >= NOTHING), 0.01);
}

fn towards_marched(tabled: Haze, marched: Haze) -> Haze {
    return Haze(mix(tabled.clear, marched.clear, frame.sky.marching), mix(tabled.glow, marched.glow, frame.sky.marching));
}

fn eye_ray(uv: vec2f) -> Ray {
    return ray_from(eye_height(), normalize(pixel_ray(uv)));
}

// Whether a ray from under the clouds ends before it comes to them.
fn is_before_clouds(ray: Ray, distance: f32) -> bool {
    let base = frame.sky.cloud_base / 1000.0;
    let top = base + CLOUD_DEPTH / 1000.0;
    let under = ray.height < base && ray.start + distance < crossing(ray, base);
    let over = ray.height > top && ray.height < CIRRUS_HEIGHT && distance < NOTHING
        && (ray.start > 0.0 || ray.start + distance < -crossing(ray, top));
    return under || over;
}
