// What water does to the ground, for the lighting to read. Red is the wetness: a half under water, where things are
// dark, and one just over it, where they shine as well. Green is a quarter of the key light's focusing, or zero.

@vertex
fn lid(corner: Corner) -> OnSheet {
    return raised(corner, body.wet);
}

@fragment
fn banks(on: OnSheet) -> @location(0) vec4f {
    let depth = textureLoad(depths, vec2i(on.clip.xy), 0).r;
    let world = pixel_ray(on.clip.xy * frame.size.zw) * NEAR / max(depth, 1e-9);
    let over = world.z - body.origin.z + fall_at(world.xy);
    let is_within = depth > 0.0 && all(world.xy > body.bounds.xy) && all(world.xy < body.bounds.zw);
    // The rim lies over land, and what is seen through it far below the level is not under this water.
    if !is_within || over > body.wet || (on.flow_rim.z > 0.5 && over < -0.2) {
        return vec4(0.0);
    }
    let footprint = footprint_at(world);
    let near = 1.0 - smoothstep(body.fade.x, body.fade.y + 1e-3, length(world));
    // A bank dries in patches, from the top.
    let ragged = pattern_at(world.xy + 0.3 * world.z, vec2(23.0, 11.0), vec2(0.0), footprint).b;
    let damp = smoothstep(0.0, 0.25, 1.0 - over / body.wet - 0.45 * ragged);
    let wetness = damp * (0.5 + 0.5 * smoothstep(-body.swash - 0.02, -body.swash, over) * saturate(1.2 - over / body.wet));
    let focus = mix(1.0, caustics_at(world.xy, max(-over, 0.0), footprint), near);
    return vec4(wetness * near, select(0.0, max(focus / 4.0, 0.01), over < 0.0), 0.0, 0.0);
}
