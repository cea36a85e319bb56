// One triangle that covers the target.

struct Screen {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Screen {
    return covering(index);
}

fn covering(index: u32) -> Screen {
    let uv = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Screen(vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), uv);
}
