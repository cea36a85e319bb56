// Standard surfaces, into the G-buffer.

@fragment
fn fragment(fragment: Fragment, @builtin(front_facing) is_front: bool) -> Packed {
    let map = colour_map(fragment);
    let surface = standard_surface(fragment, map, is_front);
    // A map's glass comes this way in views that water mirrors, and covers its share of the pixels.
    let is_clear = LIGHT_MAP & (values.colour.a < 1.0) & (pixel_noise(fragment.clip.xy) >= map.a * values.colour.a);
    if is_dissolved(fragment.clip.xy, fragment.window) | (CUTOUT & (map.a < 0.5)) | is_clear {
        discard;
    }
    return pack_surface(surface, fragment.uv_motion.zw);
}
