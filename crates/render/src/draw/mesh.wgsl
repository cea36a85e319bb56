// Instanced meshes: the vertex stage and the standard surface.

const LIGHT_MAP_RANGE = 4.0;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv_motion: vec4f,
    @location(3) colour: vec4f,
    // Roughness, metalness, glow and opacity.
    @location(4) finish: vec4f,
    @location(5) @interpolate(flat, either) window: f32,
    @location(6) in_light_map: vec2f,
}

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

// How far the wind moves foliage that is `height` metres over its root. Gusts cross the land as waves, a whole number
// of them in the 256 m at which places wrap. Shadows are kept from frame to frame, so they stay still.
fn swayed(world: vec3f, height: f32) -> vec3f {
    let place = (world.xy + frame.eye_wrapped) / 256.0;
    let phases = vec2(dot(place, vec2(9.0, 4.0)), dot(place, vec2(97.0, -71.0)) + 0.6 * height) - frame.breeze.zw;
    let zigzag = abs(fract(phases) * 2.0 - 1.0);
    let waves = zigzag * zigzag * (3.0 - 2.0 * zigzag);
    let reach = 0.11 * saturate(height) + 0.008 * max(height, 0.0);
    let flutter = (waves.y - 0.5) * (0.25 + 0.5 * waves.x);
    return reach * vec3(frame.breeze.xy * (waves.x - 0.3) + vec2(-frame.breeze.y, frame.breeze.x) * flutter, 0.0);
}

@vertex
fn mesh_vertex(vertex: Vertex, instance: Instance) -> Fragment {
    let straight = stretched(vertex, instance);
    let bend = bent(straight, instance);
    let local = vec3(bend.zw, straight.z);
    var world = placed(local, vertex, instance);
    if LIGHT_MAP {
        world = instance.position_scale.xyz + rotate(instance.rotation, local);
    } else if CUTOUT {
        world += swayed(world, local.z) * values.sway;
    }
    let normal = rotate(instance.rotation, reshaped(vertex.normal, bend, instance));

    var uv = vertex.uv_facing.xy;
    if WORLD_MAPPED {
        uv = world.xy + frame.eye_wrapped;
    }
    if WALL_MAPPED {
        // Starting from the instance's place keeps courses level from one to the next, and no two alike.
        let origin = instance.position_scale.xyz + vec3(frame.eye_wrapped, frame.eye.z);
        let is_side = abs(vertex.normal.y) > 0.5;
        let down = select(uv.y * stretches(instance).z - straight.x * instance.widen_heighten_shear_window.z, straight.x, vertex.normal.z > 0.9);
        uv = vec2(select(straight.y, straight.x, is_side) + origin.x + 3.0 * origin.y, down - origin.z);
    }
    // A cubic within 0.2% of the sRGB curve.
    let srgb = vertex.colour.rgb;
    let colour = srgb * (srgb * (srgb * 0.305306011 + 0.682171111) + 0.012522878);
    let tint = mix(vec3(1.0), 4.0 * instance.tint.rgb * instance.tint.rgb, vertex.finish.w);
    let glow = select(0.0, exp2(vertex.finish.z * (255.0 / 16.0)), vertex.finish.z > 0.0);
    return Fragment(
        view.clip_from_world * vec4(world, 1.0),
        world,
        normal,
        vec4(uv * values.texture_scale, motion_of(local, world, instance)),
        vec4(colour * tint * values.colour.rgb, vertex.colour.a),
        vec4(vertex.finish.xy, glow, instance.tint.a * instance.tint.a),
        instance.widen_heighten_shear_window.w,
        vertex.uv_facing.zw,
    );
}

@vertex
fn caster_vertex(vertex: Vertex, instance: Instance) -> Caster {
    let straight = stretched(vertex, instance);
    let local = vec3(bent(straight, instance).zw, straight.z);
    let clip = view.clip_from_world * vec4(placed(local, vertex, instance), 1.0);
    return Caster(clip, vertex.uv_facing.xy * values.texture_scale);
}

@fragment
fn caster_fragment(caster: Caster) {
    if textureSample(unit0, sampler0, caster.uv).a < 0.5 {
        discard;
    }
}

fn colour_map(fragment: Fragment) -> vec4f {
    var colour = vec4(1.0);
    if COLOUR_MAP {
        colour = textureSampleBias(unit0, sampler0, fragment.uv_motion.xy, frame.mip_bias);
    }
    if SECOND_MAP {
        colour = mix(textureSampleBias(unit2, sampler2, fragment.uv_motion.xy, frame.mip_bias), colour, fragment.colour.a);
    }
    return colour;
}

fn standard_surface(fragment: Fragment, map: vec4f, is_front: bool) -> Surface {
    // A leaf's normal stands for its whole crown, so it is the same from both sides.
    let normal = normalize(fragment.normal) * select(-1.0, 1.0, is_front || values.translucency > 0.0);
    var surface = Surface(
        min(fragment.colour.rgb * map.rgb, vec3(1.0)),
        normal,
        fragment.finish.x,
        fragment.finish.y,
        values.translucency,
        fragment.colour.a,
        fragment.finish.z,
        vec4(0.0),
    );
    if LIGHT_MAP {
        let stored = textureSampleLevel(unit1, sampler1, fragment.in_light_map, 0.0);
        let light = max(stored.rgb * LIGHT_MAP_RANGE, vec3(map.a * f32(surface.glow > 0.0)));
        surface.baked = vec4(light + 1e-4, 1.0 - stored.a);
        surface.openness = 1.0;
        surface.glow = 0.0;
    }
    if SURFACE_MAP {
        let uv = fragment.uv_motion.xy;
        let detail = textureSampleBias(unit1, sampler1, uv, frame.mip_bias);
        // Tangents from screen derivatives, so that meshes need not carry any.
        let flip = dpdx(uv).x * dpdy(uv).y - dpdx(uv).y * dpdy(uv).x;
        let along_u = dpdx(fragment.world) * dpdy(uv).y - dpdy(fragment.world) * dpdx(uv).y;
        let along_v = dpdy(fragment.world) * dpdx(uv).x - dpdx(fragment.world) * dpdy(uv).x;
        let tilt = (detail.xy * 2.0 - 1.0) * values.bump * sign(flip);
        let lean = along_u * tilt.x * inverseSqrt(dot(along_u, along_u) + 1e-30)
            + along_v * tilt.y * inverseSqrt(dot(along_v, along_v) + 1e-30);
        surface.normal = normalize(normal + lean - normal * dot(normal, lean));
        surface.roughness = saturate(surface.roughness * detail.z * 2.0);
        surface.openness *= detail.w;
    }
    return surface;
}
