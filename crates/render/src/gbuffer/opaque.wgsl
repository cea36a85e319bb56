// Standard surfaces, into the G-buffer.

@fragment
fn fragment(fragment: Fragment, @builtin(front_facing) is_front: bool) -> Packed {
    let map = colour_map(fragment);
    let surface = standard_surface(fragment, map, is_front);
    if is_dissolved(fragment.clip.xy, fragment.window) | (CUTOUT & (map.a < 0.5)) {
        discard;
    }
    return pack_surface(surface, fragment.uv_motion.zw);
}
