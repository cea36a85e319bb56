// What water mirrors beside the sky: the planar reflection, or the nearest cubemaps. Colours are premultiplied.

@group(3) @binding(3) var mirror_colours: texture_2d_array<f32>;
@group(3) @binding(4) var mirror_nearness: texture_2d_array<f32>;
@group(3) @binding(5) var cubemaps: texture_2d<f32>;

// The mirrored ray runs from `uv`, `ahead` metres off, to `far` at infinity. This is where it is when it has gone a
// `share` of that way across the picture.
fn mirror_uv(uv: vec2f, far: vec2f, share: f32) -> vec2f {
    return clamp(mix(uv, far, share) + body.mirror_shift, body.mirrored.xy, body.mirrored.zw);
}

// `found` if it is a hit already. Otherwise the share at which the ray meets what is drawn at `share`, if it has.
fn met_by(found: f32, share: f32, uv: vec2f, far: vec2f, ahead: f32) -> f32 {
    let texel = vec2i(mirror_uv(uv, far, share) * vec2f(textureDimensions(mirror_nearness)));
    let there = 1.0 - ahead * textureLoad(mirror_nearness, texel, body.plane, 0).r / 1000.0;
    return select(select(1.0, max(there, 0.0), there > -0.03 && there < 2.5 * share), found, found < 1.0);
}

// A wave turns the ray, which shifts what it meets in proportion to how far off that is. So a reflection holds fast
// at the waterline, and breaks up away from it.
fn planar_reflection(uv: vec2f, ahead: f32, direction: vec3f, noise: f32) -> vec4f {
    let clip = view.clip_from_world * vec4(direction.xy, -direction.z, 0.0);
    let far = uv_from_clip(vec4(clip.xyz, max(clip.w, 0.05)));
    let first = 0.02 * (1.0 + noise);
    var share = met_by(1.0, first, uv, far, ahead);
    share = met_by(share, 3.0 * first, uv, far, ahead);
    share = met_by(share, 9.0 * first, uv, far, ahead);
    share = met_by(share, 22.0 * first, uv, far, ahead);
    let at = mirror_uv(uv, far, share);
    let strayed = mix(uv, far, share).y - at.y;
    return textureSampleLevel(mirror_colours, edge_sampler, at, body.plane, 0.0) * (1.0 - smoothstep(0.03, 0.2, strayed));
}

fn in_cubemap(place: vec2f, row: f32) -> vec4f {
    return textureSampleLevel(cubemaps, edge_sampler, (place + vec2(0.0, row)) / vec2(7.0, CUBE_ROWS), 0.0);
}

// Where a ray from `start` comes as far from the cubemap as the bank is on the bearing of `guess`.
fn at_bank(start: vec3f, direction: vec3f, guess: vec3f, row: f32) -> vec3f {
    let bearing = clamp(fract(compass_u(guess)), 0.5 / FACE, 1.0 - 0.5 / FACE);
    // Water beyond a headland has a bank of its own, farther off.
    let bank = length(start) + abs(1000.0 / max(in_cubemap(vec2(6.0 + bearing, 0.5), row).r, 0.05) - length(start));
    let along = dot(start, direction);
    return start + direction * max(sqrt(max(along * along + bank * bank - dot(start, start), 0.0)) - along, 0.02 * bank);
}

fn seen_from(probe: vec4f, world: vec3f, direction: vec3f) -> vec4f {
    let start = world - probe.xyz;
    let first = at_bank(start, direction, start + direction * (0.5 * length(start) + 8.0), probe.w);
    let second = at_bank(start, direction, first, probe.w);
    // A ray that passes behind a building must not show that building again.
    let is_hidden = length(at_bank(start, direction, second, probe.w)) < 0.6 * length(second);
    let met = select(second, first, is_hidden);
    // Far from a cubemap, it shows nothing that would really be mirrored.
    let is_near = 1.0 - smoothstep(400.0, 800.0, length(start));
    // A map's game corrects nothing.
    let found = in_cubemap(cube_place(select(met, direction, is_prelit())), probe.w) * select(is_near, 1.0, is_prelit());
    return select(vec4(0.0, 0.0, 0.0, f32(probe.w < -1.5)), found, probe.w >= 0.0);
}

// Of the two cubemaps, the one nearer to the point counts for more.
fn cubemap_reflection(world: vec3f, direction: vec3f) -> vec4f {
    let distances = vec2(distance(world, body.probes[0].xyz), distance(world, body.probes[1].xyz)) + 1.0;
    let share = body.second_probe / mix(pow(distances.y / distances.x, 4.0), 1.0, body.second_probe);
    return mix(seen_from(body.probes[0], world, direction), seen_from(body.probes[1], world, direction), share);
}
