// Temporal anti-aliasing (Karis 2014), with the variance clipping of Salvi 2016.

@group(1) @binding(0) var current: texture_2d<f32>;
@group(1) @binding(1) var history: texture_2d<f32>;
@group(1) @binding(2) var extras: texture_2d<f32>;
@group(1) @binding(3) var depths: texture_2d<f32>;
@group(1) @binding(4) var smooth_sampler: sampler;

const DEPTH_SCALE = 10000.0;
// In place of a depth, the mark of something that is crossing the picture by its own motion. It is so far below zero
// that a filtered tap which has any of it is under `FLEETING_TRACE`, and no weight of a still is.
const FLEETING = -30000.0;
const FLEETING_TRACE = -100.0;

// Blending in a compressed range keeps one bright sample from owning a pixel.
fn compress(colour: vec3f) -> vec3f {
    return colour / (1.0 + 0.2 * dot(colour, LUMINANCE));
}

fn expand(colour: vec3f) -> vec3f {
    return colour / max(1.0 - 0.2 * dot(colour, LUMINANCE), 2e-3);
}

fn history_tap(x: f32, y: f32) -> vec4f {
    return textureSampleLevel(history, smooth_sampler, vec2(x, y), 0.0);
}

// How far a value stands out, the same way, from those on both sides of it.
fn ridge(middle: vec3f, one: vec3f, other: vec3f) -> vec3f {
    return max(max(middle - max(one, other), min(one, other) - middle), vec3(0.0));
}

struct Past {
    colour: vec3f,
    depth: f32,
    // The contrast of a line thinner than a pixel, if one runs here.
    line: vec3f,
}

// Catmull-Rom in five bilinear taps. Plain bilinear would blur a little more with every frame.
fn history_at(uv: vec2f) -> Past {
    let centre = floor(uv * frame.shown_size.xy - 0.5) + 0.5;
    let t = uv * frame.shown_size.xy - centre;
    let first = t * (t * (1.0 - 0.5 * t) - 0.5);
    let last = t * t * (0.5 * t - 0.5);
    let both = 1.0 - first - last;
    let middle = (centre + t * (0.5 + t * (2.0 - 1.5 * t)) / both) * frame.shown_size.zw;
    let before = (centre - 1.0) * frame.shown_size.zw;
    let after = (centre + 2.0) * frame.shown_size.zw;
    let nearest = history_tap(middle.x, middle.y);
    let left = history_tap(before.x, middle.y).rgb;
    let right = history_tap(after.x, middle.y).rgb;
    let above = history_tap(middle.x, before.y).rgb;
    let below = history_tap(middle.x, after.y).rgb;
    let sum = nearest.rgb * both.x * both.y + (left * first.x + right * last.x) * both.y + (above * first.y + below * last.y) * both.x;
    let line = max(ridge(nearest.rgb, left, right), ridge(nearest.rgb, above, below));
    return Past(max(sum / (both.x + both.y - both.x * both.y), vec3(0.0)), nearest.a, line);
}

// What the history keeps as a pixel's depth. `speed` is that of its place in the picture, and `own_speed` the part of
// that which is not the camera's doing, both in pixels a frame.
fn kept_depth(depth: f32, speed: f32, own_speed: f32) -> f32 {
    return select(depth * DEPTH_SCALE, FLEETING, min(speed, own_speed) > 3.0);
}

// Whether the history lacks a point that `was` at `uv`. It does if something much nearer was there, and has moved off.
// Thin things come and go with the jitter alone, so that counts only where the picture is moving. A train is hardly
// nearer than its track, which stands still, so it is known by its mark.
fn is_gone(before: Past, was: vec4f, uv: vec2f, speed: f32, own_speed: f32) -> bool {
    let is_uncovered = speed > 0.5 && before.depth > (1.3 * was.z / was.w + 1e-5) * DEPTH_SCALE;
    let is_passed = before.depth < FLEETING_TRACE && own_speed < 0.5;
    return was.w <= 0.0 || any(uv != saturate(uv)) || is_uncovered || is_passed;
}

// Clipping towards the mean, where clamping each channel would make new hues.
fn clipped_to(before: Past, mean: vec3f, spread: vec3f) -> vec3f {
    let offset = compress(before.colour) - mean;
    // A rail in the distance is in only some frames. The rest must not clip it away; it fades by the blend alone.
    // A glint that has passed is as thin, but far brighter than what is round it now.
    let excess = abs(offset) / (spread + min(2.5 * compress(before.line), 0.8 * mean));
    return mean + offset / max(max(excess.x, excess.y), max(excess.z, 1.0));
}

// Each resampling softens the history, so less of it is kept the faster it moves.
fn share_of_frame(speed: f32, unliteral: f32) -> f32 {
    return max(max(frame.blend, frame.literal_blend * (1.0 - unliteral)), min(0.1 + 0.03 * speed, 0.35));
}

// Alpha is the depth of the nearest thing about the pixel, times DEPTH_SCALE to suit a half float, or FLEETING.
@fragment
fn same_size(screen: Screen) -> @location(0) vec4f {
    let pixel = vec2i(screen.pixel.xy);
    let now = compress(textureLoad(current, pixel, 0).rgb);
    // Edges move with what is in front of them.
    var front = pixel;
    var front_depth = textureLoad(depths, pixel, 0).r;
    if per_pixel(u32(frame.blend >= 1.0), screen.uv.x) != 0u {
        return vec4(expand(now), front_depth * DEPTH_SCALE);
    }
    if per_pixel(frame.is_still, screen.uv.x) != 0u {
        return vec4(expand(mix(compress(textureLoad(history, pixel, 0).rgb), now, frame.blend)), front_depth * DEPTH_SCALE);
    }

    let last = vec2i(frame.size.xy) - 1;
    var mean = now;
    var squares = now * now;
    var step = vec2(1, 0);
    var unliteral = 0.0;
    for (var i = 0; i < 4; i++) {
        let beside = compress(textureLoad(current, clamp(pixel + step, vec2(0), last), 0).rgb);
        let corner = clamp(pixel + step + vec2(-step.y, step.x), vec2(0), last);
        let there = textureLoad(current, corner, 0);
        let across = compress(there.rgb);
        unliteral = max(unliteral, there.a);
        mean += beside + across;
        squares += beside * beside + across * across;
        let depth = textureLoad(depths, corner, 0).r;
        front = select(front, corner, depth > front_depth);
        front_depth = max(front_depth, depth);
        step = vec2(-step.y, step.x);
    }
    mean /= 9.0;
    let spread = 1.25 * sqrt(max(squares / 9.0 - mean * mean, vec3(1e-8)));

    // Scaled by the depth, which makes the sky a point at infinity.
    let was = frame.previous_clip_from_world * vec4(pixel_ray(screen.uv) * NEAR, front_depth);
    let own_motion = textureLoad(extras, front, 0).xy;
    let uv = uv_from_clip(was) + frame.jitter + own_motion;
    let before = history_at(uv);
    let speed = length((uv - screen.uv) * frame.size.xy);
    let own_speed = length(own_motion * frame.size.xy);
    let depth = kept_depth(front_depth, speed, own_speed);
    if is_gone(before, was, uv, speed, own_speed) {
        return vec4(expand(mix(now, mean, 0.4)), depth);
    }
    return vec4(expand(mix(clipped_to(before, mean, spread), now, share_of_frame(speed, unliteral))), depth);
}
