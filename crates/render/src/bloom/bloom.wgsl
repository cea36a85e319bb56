// Bloom, as a pyramid that is halved down to one texel and blended back up. Alpha meters the picture on the way
// down, and carries the trim to its exposure on the way up.

@group(1) @binding(0) var smooth_sampler: sampler;
@group(1) @binding(1) var source: texture_2d<f32>;
// On the way up, the same level from the way down. At the tip, the last frame's tip.
@group(1) @binding(2) var other: texture_2d<f32>;

// The mean logarithms of luminance, by day and by night, between which a picture is left alone.
const EASY_BY_DAY = vec2(-4.4, -0.6);
// A map is to be looked over, however dark its author made it.
const EASY_IN_A_MAP = vec2(-3.0, -0.6);
const EASY_BY_NIGHT = vec2(-16.0, -4.4);

// Four bilinear taps, `reach` texels from the middle.
fn blurred(picture: texture_2d<f32>, uv: vec2f, reach: f32) -> vec4f {
    let step = reach / vec2f(textureDimensions(picture));
    return 0.25 * (textureSampleLevel(picture, smooth_sampler, uv - step, 0.0)
        + textureSampleLevel(picture, smooth_sampler, uv + step, 0.0)
        + textureSampleLevel(picture, smooth_sampler, uv + vec2(step.x, -step.y), 0.0)
        + textureSampleLevel(picture, smooth_sampler, uv + vec2(-step.x, step.y), 0.0));
}

@fragment
fn quarter(screen: Screen) -> @location(0) vec4f {
    let light = blurred(source, screen.uv, 1.0).rgb;
    return vec4(light, log2(dot(light, LUMINANCE) + 2e-3));
}

@fragment
fn halve(screen: Screen) -> @location(0) vec4f {
    return blurred(source, screen.uv, 0.8);
}

// The trim is in stops. It eases in while things move, and is at rest within a still's frames.
@fragment
fn tip(screen: Screen) -> @location(0) vec4f {
    let mean = blurred(source, screen.uv, 0.8);
    let easy = select(mix(EASY_BY_DAY, EASY_BY_NIGHT, frame.sky.night), EASY_IN_A_MAP, is_prelit());
    let wanted = clamp(0.75 * (clamp(mean.a, easy.x, easy.y) - mean.a), -5.0, frame.sky.most_lift) * frame.sky.adapts;
    let pace = max(frame.blend, select(0.0, 0.6, frame.is_still != 0u));
    return vec4(mean.rgb, select(mix(textureLoad(other, vec2(0), 0).a, wanted, pace), wanted, pace >= 1.0));
}

// Each level has a little less weight than the one under it, so the glare falls off about as an eye's does.
@fragment
fn double(screen: Screen) -> @location(0) vec4f {
    let coarse = blurred(source, screen.uv, 0.5);
    return vec4(mix(blurred(other, screen.uv, 0.5).rgb, coarse.rgb, 0.62), coarse.a);
}
