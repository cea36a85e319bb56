// Taking a depth map back to what another holds.

// It takes the view's group, after the numbers that the view has.
@group(0) @binding(2) var source: texture_2d<f32>;

struct Shifted {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) shift: vec2u,
}

@vertex
fn shifted(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Shifted {
    return Shifted(covering(index).pixel, vec2(instance & 0xffffu, instance >> 16u));
}

@fragment
fn restore(own: Shifted) -> @builtin(frag_depth) f32 {
    let texel = vec2u(own.pixel.xy) + own.shift;
    let size = textureDimensions(source);
    return textureLoad(source, select(texel, texel - size, texel >= size), 0).x;
}
