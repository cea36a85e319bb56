// From the picture's light to the canvas that users' passes blend on, and back.

// On the way there: the picture and its depth. On the way back: the canvas, and what it held at first.
@group(1) @binding(0) var first: texture_2d<f32>;
@group(1) @binding(1) var second: texture_2d<f32>;
// The last frame's.
@group(1) @binding(2) var bloom: texture_2d<f32>;
@group(1) @binding(3) var smooth_sampler: sampler;

struct Primed {
    @location(0) canvas: vec4f,
    @location(1) copy: vec4f,
}

struct PrimedWithDepth {
    @location(0) canvas: vec4f,
    @location(1) copy: vec4f,
    @builtin(frag_depth) depth: f32,
}

// The dither changes with each frame, so the average keeps a sky's gradient behind a clear surface.
fn as_shown(screen: Screen) -> vec4f {
    let light = textureLoad(first, vec2i(screen.pixel.xy), 0);
    let glare = select(textureSampleLevel(bloom, smooth_sampler, screen.uv, 0.0), vec4(light.rgb, 0.0), frame.blend >= 1.0);
    return vec4(displayed(light.rgb, glare, 1.0 - light.a) + (pixel_noise(screen.pixel.xy) - 0.5) * light.a / 255.0, 1.0);
}

@fragment
fn prime(screen: Screen) -> PrimedWithDepth {
    let shown = as_shown(screen);
    return PrimedWithDepth(shown, shown, textureLoad(second, vec2i(screen.pixel.xy), 0).r);
}

@fragment
fn prime_again(screen: Screen) -> Primed {
    let shown = as_shown(screen);
    return Primed(shown, shown);
}

// Pixels that were left alone keep their light.
@fragment
fn lift(screen: Screen) -> @location(0) vec4f {
    let painted = textureLoad(first, vec2i(screen.pixel.xy), 0).rgb;
    if all(painted == textureLoad(second, vec2i(screen.pixel.xy), 0).rgb) {
        discard;
    }
    return vec4(literal_light(painted), 0.0);
}

// The literal share of each pixel, averaged over a still's frames as the picture is.
@fragment
fn count_literal(screen: Screen) -> @location(0) vec4f {
    return vec4(vec3(1.0 - textureLoad(first, vec2i(screen.pixel.xy), 0).a), select(1.0, frame.blend, frame.is_still != 0u));
}
