// Where an instance puts a mesh's vertices.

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
    // A part that is dissolving shows where the noise is from its window to one more than that.
    @location(9) widen_heighten_shear_window: vec4f,
    // The last frame's position and rotation, less this frame's.
    @location(10) was_moved: vec3f,
    @location(11) was_turned: vec4f,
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

// A normal after the stretch, the shear and the bend, and before the turn.
fn reshaped(normal: vec3f, bend: vec4f, instance: Instance) -> vec3f {
    var n = normal / stretches(instance);
    n.x -= n.z * instance.widen_heighten_shear_window.z;
    return vec3(n.x * bend.x - n.y * bend.y, n.x * bend.y + n.y * bend.x, n.z);
}

// From a point's place in the picture to its place if the instance were where it was in the last frame.
fn motion_of(local: vec3f, world: vec3f, instance: Instance) -> vec2f {
    let turned = rotate(instance.rotation + instance.was_turned, local) - rotate(instance.rotation, local);
    let stood = frame.previous_clip_from_world * vec4(world, 1.0);
    let was = stood + frame.previous_clip_from_world * vec4(instance.was_moved + turned, 0.0);
    return select(vec2(0.0), uv_from_clip(was) - uv_from_clip(stood), min(was.w, stood.w) > NEAR);
}

// The noise is turned on its side, so that it is not the noise of the pixel's shadow rays.
fn is_dissolved(pixel: vec2f, window: f32) -> bool {
    return floor(pixel_noise(pixel.yx) - window) != 0.0;
}
