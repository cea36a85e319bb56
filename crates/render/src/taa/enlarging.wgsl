// The same from a frame that has fewer pixels than the history. A pixel takes the frame's nearest sample, and takes
// more of it the nearer it fell to the pixel's middle (Yang 2020).

// How sharply a sample's weight falls with the square of its distance in shown pixels: in motion, and in a still.
const FALLOFF = vec2(2.5, 5.0);

// The history in three taps, not five. Two along a diagonal, which changes with each frame, sharpen the middle one by as much
// as its filter has blurred it.
fn history_near(uv: vec2f) -> Past {
    let t = fract(uv * frame.shown_size.xy - 0.5);
    let diagonal = frame.shown_size.zw * vec2(1.0, select(-1.0, 1.0, frame.noise_phase < 0.5));
    let middle = history_tap(uv.x, uv.y);
    let one = history_tap(uv.x - diagonal.x, uv.y - diagonal.y).rgb;
    let other = history_tap(uv.x + diagonal.x, uv.y + diagonal.y).rgb;
    let sharpened = middle.rgb + (2.0 * middle.rgb - one - other) * 0.27 * dot(t, 1.0 - t);
    return Past(max(sharpened, vec3(0.0)), middle.a, ridge(middle.rgb, one, other));
}

// Alpha is as in `same_size`. In a still it is minus the weight that the pixel has gathered.
@fragment
fn enlarged(screen: Screen) -> @location(0) vec4f {
    let last = vec2i(frame.size.xy) - 1;
    let place = (screen.uv + frame.jitter) * frame.size.xy;
    let pixel = clamp(vec2i(place), vec2(0), last);
    let miss = place - vec2f(pixel) - 0.5;
    let way = select(vec2(-1), vec2(1), miss > vec2(0.0));
    let near = clamp(pixel + way, vec2(0), last);
    let far = clamp(pixel - way, vec2(0), last);

    let sampled = textureLoad(current, pixel, 0);
    let own = compress(sampled.rgb);
    let across = compress(textureLoad(current, vec2(near.x, pixel.y), 0).rgb);
    let down = compress(textureLoad(current, vec2(pixel.x, near.y), 0).rgb);
    let behind = compress(textureLoad(current, far, 0).rgb);
    let between = own + (across - own) * abs(miss.x) + (down - own) * abs(miss.y);
    let mean = 0.25 * (own + across + down + behind);
    let squares = 0.25 * (own * own + across * across + down * down + behind * behind);
    let deviation = sqrt(max(squares - mean * mean, vec3(1e-8)));

    let own_depths = vec3(textureLoad(depths, pixel, 0).r, textureLoad(depths, near, 0).r, textureLoad(depths, far, 0).r);
    let front_depth = max(own_depths.x, max(own_depths.y, own_depths.z));
    let front = select(select(far, near, own_depths.y == front_depth), pixel, own_depths.x == front_depth);
    let was = frame.previous_clip_from_world * vec4(pixel_ray(screen.uv + frame.jitter) * NEAR, front_depth);
    let is_still = frame.is_still != 0u;
    let own_motion = textureLoad(extras, front, 0).xy;
    let uv = select(uv_from_clip(was) + own_motion, screen.uv, is_still);
    var before = history_near(uv);
    // A line on a train that rushes by is as likely to be a post that it has passed.
    let own_speed = length(own_motion * frame.shown_size.xy);
    before.line *= saturate(2.0 - own_speed / 15.0);

    let apart = miss * frame.shown_size.xy * frame.size.zw;
    let nearness = exp(-dot(apart, apart) * select(FALLOFF.x, FALLOFF.y, is_still));
    // Where the frame is smooth, any sample is as good as the next. Uneven weights would print a grid on a cloud's noise.
    let is_sky = front_depth == 0.0;
    let contrast = saturate(select(12.0, 5.0, is_sky) * deviation.g / (mean.g + 1e-4) - 0.6);
    let weight = mix(select(0.5, 0.25, is_still), nearness, contrast);
    let past = compress(before.colour);
    if per_pixel(frame.is_still, screen.uv.x) != 0u {
        // What moving frames have left counts for little.
        let gathered = select(0.15, -before.depth, (before.depth < 0.0) & (before.depth > FLEETING_TRACE)) + weight;
        return vec4(expand(mix(past, mix(between, own, contrast), weight / gathered)), -min(gathered, 64.0));
    }

    let speed = length((uv - screen.uv) * frame.shown_size.xy);
    // A far background hardly moves, so what counts is how fast the thing that was here does.
    let passed = was + frame.previous_clip_from_world[3] * max(before.depth / DEPTH_SCALE - front_depth, 0.0);
    let parallax = length((uv_from_clip(passed) - uv_from_clip(was)) * frame.shown_size.xy);
    let is_lost = (frame.blend >= 1.0) | is_gone(before, was, uv, max(speed, 0.1 * parallax), own_speed);
    // Four samples tell less of the spread than nine do. The noise of clouds is too coarse for them to tell at all.
    let leeway = select(0.03, 0.16, is_sky & (before.depth == 0.0));
    // What moves fast has no time to gather detail, so it is held closer to the frame.
    let clipped = clipped_to(before, mean, max(1.5 - 0.15 * speed, 1.0) * deviation + leeway * mean);
    let blend = share_of_frame(speed, sampled.a);
    let taken = blend * weight / (blend * weight + 0.5 * (1.0 - blend));
    let now = mix(own, between, saturate(0.3 + 0.15 * speed));
    return vec4(expand(select(mix(clipped, now, taken), between, is_lost)), kept_depth(front_depth, speed, own_speed));
}
