// Taking a depth map back to what another holds.

// It takes the view's group, after the numbers that the view has.
@group(0) @binding(2) var source: texture_2d<f32>;

@fragment
fn restore(screen: Screen) -> @builtin(frag_depth) f32 {
    return textureLoad(source, vec2i(screen.pixel.xy), 0).x;
}
