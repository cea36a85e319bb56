// Temporal anti-aliasing (Karis 2014), with the variance clipping of Salvi 2016.

@group(1) @binding(0) var current: texture_2d<f32>;
@group(1) @binding(1) var history: texture_2d<f32>;
@group(1) @binding(2) var extras: texture_2d<f32>;
@group(1) @binding(3) var depths: texture_2d<f32>;
@group(1) @binding(4) var smooth_sampler: sampler;

// Blending in a compressed range keeps one bright sample from owning a pixel.
fn compress(colour: vec3f) -> vec3f {
    return colour / (1.0 + 0.5 * dot(colour, LUMINANCE));
}

fn expand(colour: vec3f) -> vec3f {
    return colour / max(1.0 - 0.5 * dot(colour, LUMINANCE), 2e-3);
}

fn history_tap(x: f32, y: f32, weight: f32) -> vec4f {
    return vec4(textureSampleLevel(history, smooth_sampler, vec2(x, y), 0.0).rgb, 1.0) * weight;
}

// Catmull-Rom in five bilinear taps. Plain bilinear would blur a little more with every frame.
fn history_at(uv: vec2f) -> vec3f {
    let centre = floor(uv * frame.size.xy - 0.5) + 0.5;
    let t = uv * frame.size.xy - centre;
    let first = t * (t * (1.0 - 0.5 * t) - 0.5);
    let last = t * t * (0.5 * t - 0.5);
    let both = 1.0 - first - last;
    let middle = (centre + t * (0.5 + t * (2.0 - 1.5 * t)) / both) * frame.size.zw;
    let before = (centre - 1.0) * frame.size.zw;
    let after = (centre + 2.0) * frame.size.zw;
    let sum = history_tap(middle.x, middle.y, both.x * both.y)
        + history_tap(before.x, middle.y, first.x * both.y) + history_tap(after.x, middle.y, last.x * both.y)
        + history_tap(middle.x, before.y, both.x * first.y) + history_tap(middle.x, after.y, both.x * last.y);
    return max(sum.rgb / sum.a, vec3(0.0));
}

@fragment
fn fragment(screen: Screen) -> @location(0) vec4f {
    let pixel = vec2i(screen.pixel.xy);
    // `max` turns a NaN into 0 on most devices, so that one cannot spread through the history.
    let now = compress(max(textureLoad(current, pixel, 0).rgb, vec3(0.0)));
    if frame.blend >= 1.0 {
        return vec4(expand(now), 1.0);
    }
    if frame.is_still != 0u {
        return vec4(expand(mix(compress(textureLoad(history, pixel, 0).rgb), now, frame.blend)), 1.0);
    }

    let last = vec2i(frame.size.xy) - 1;
    var mean = now;
    var squares = now * now;
    // Edges move with what is in front of them.
    var front = pixel;
    var front_depth = textureLoad(depths, pixel, 0).r;
    var step = vec2(1, 0);
    for (var i = 0; i < 4; i++) {
        let beside = compress(textureLoad(current, clamp(pixel + step, vec2(0), last), 0).rgb);
        let corner = clamp(pixel + step + vec2(-step.y, step.x), vec2(0), last);
        let across = compress(textureLoad(current, corner, 0).rgb);
        mean += beside + across;
        squares += beside * beside + across * across;
        let depth = textureLoad(depths, corner, 0).r;
        front = select(front, corner, depth > front_depth);
        front_depth = max(front_depth, depth);
        step = vec2(-step.y, step.x);
    }
    mean /= 9.0;
    let spread = 1.25 * sqrt(max(squares / 9.0 - mean * mean, vec3(0.0)));

    // Scaled by the depth, which makes the sky a point at infinity.
    let was = frame.previous_clip_from_world * vec4(pixel_ray(screen.uv) * NEAR, front_depth);
    let uv = uv_from_clip(was) + frame.jitter + textureLoad(extras, front, 0).xy;
    if was.w <= 0.0 || any(uv != saturate(uv)) {
        return vec4(expand(mix(now, mean, 0.5)), 1.0);
    }
    let before = clamp(compress(history_at(uv)), mean - spread, mean + spread);
    return vec4(expand(mix(before, now, frame.blend)), 1.0);
}
