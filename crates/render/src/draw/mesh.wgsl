// Instanced meshes: the vertex stage and the standard surface.

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv_facing: vec4f,
    @location(3) colour: vec4f,
    // Roughness, metalness, glow and the share of tint.
    @location(4) finish: vec4f,
}

struct Instance {
    @location(5) position_scale: vec4f,
    @location(6) rotation: vec4f,
    @location(7) stretch_bend: vec2f,
    // The square root of a quarter of the tint, and of the opacity.
    @location(8) tint: vec4f,
    // The last frame's position and rotation, less this frame's.
    @location(9) was_moved: vec3f,
    @location(10) was_turned: vec4f,
    // A part that is dissolving shows where the noise is from its window to one more than that.
    @location(11) widen_heighten_shear_window: vec4f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv_motion: vec4f,
    @location(3) colour: vec4f,
    // Roughness, metalness, glow and opacity.
    @location(4) finish: vec4f,
    @location(5) @interpolate(flat, either) window: f32,
}

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

fn rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

fn stretches(instance: Instance) -> vec3f {
    return vec3(instance.stretch_bend.x, instance.widen_heighten_shear_window.xy);
}

fn stretched(vertex: Vertex, instance: Instance) -> vec3f {
    let p = vertex.position * stretches(instance) * instance.position_scale.w;
    return vec3(p.xy, p.z + p.x * instance.widen_heighten_shear_window.z);
}

// The angle turned by the bend at a vertex, as its cosine and sine, then the bent position.
fn bent(p: vec3f, instance: Instance) -> vec4f {
    let angle = p.x * instance.stretch_bend.y;
    // Series for sin(a) / a and (1 - cos(a)) / a, which stay exact as the radius goes to infinity.
    let along = 1.0 - angle * angle * (1.0 / 6.0 - angle * angle / 120.0);
    let aside = angle * (0.5 - angle * angle / 24.0);
    let turn = vec2(1.0 - angle * aside, angle * along);
    return vec4(turn, p.x * along - p.y * turn.y, p.x * aside + p.y * turn.x);
}

fn placed(local: vec3f, vertex: Vertex, instance: Instance) -> vec3f {
    let spread = vertex.uv_facing.zw * instance.position_scale.w;
    let card = spread.x * view.right.xyz + spread.y * view.up.xyz + length(spread) * view.card_retreat.xyz;
    return instance.position_scale.xyz + rotate(instance.rotation, local) + card;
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
    if CUTOUT {
        world += swayed(world, local.z) * values.sway;
    }
    var n = vertex.normal / stretches(instance);
    n.x -= n.z * instance.widen_heighten_shear_window.z;
    let normal = rotate(instance.rotation, vec3(n.x * bend.x - n.y * bend.y, n.x * bend.y + n.y * bend.x, n.z));

    let turned = rotate(instance.rotation + instance.was_turned, local) - rotate(instance.rotation, local);
    let stood = frame.previous_clip_from_world * vec4(world, 1.0);
    let was = stood + frame.previous_clip_from_world * vec4(instance.was_moved + turned, 0.0);
    let motion = select(vec2(0.0), uv_from_clip(was) - uv_from_clip(stood), min(was.w, stood.w) > NEAR);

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
        vec4(uv * values.texture_scale, motion),
        vec4(colour * tint * values.colour.rgb, vertex.colour.a),
        vec4(vertex.finish.xy, glow, instance.tint.a * instance.tint.a),
        instance.widen_heighten_shear_window.w,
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

// The noise is turned on its side, so that it is not the noise of the pixel's shadow rays.
fn is_dissolved(fragment: Fragment) -> bool {
    return floor(pixel_noise(fragment.clip.yx) - fragment.window) != 0.0;
}

fn colour_map(fragment: Fragment) -> vec4f {
    if COLOUR_MAP {
        return textureSampleBias(unit0, sampler0, fragment.uv_motion.xy, frame.mip_bias);
    }
    return vec4(1.0);
}

fn standard_surface(fragment: Fragment, map: vec3f, is_front: bool) -> Surface {
    // A leaf's normal stands for its whole crown, so it is the same from both sides.
    let normal = normalize(fragment.normal) * select(-1.0, 1.0, is_front || values.translucency > 0.0);
    var surface = Surface(
        min(fragment.colour.rgb * map, vec3(1.0)),
        normal,
        fragment.finish.x,
        fragment.finish.y,
        values.translucency,
        fragment.colour.a,
        fragment.finish.z,
    );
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
