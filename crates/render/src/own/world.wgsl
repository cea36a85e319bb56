// The world as a user's shaders expect it: Y up, anchored to the layout, with depth from 0 near to 1 far.
//
// In every view their vertex stage is given the camera's matrices. What it returns is taken back to a point in the
// world and projected again, so shadows and reflections have whatever shape it made.

// Where their depth is 0: Cocos's default, to which their offsets are tuned. Nothing is cut off there.
const THEIR_NEAR = 1.0;

// The instance in hand: its place from the camera with its scale, and its rotation.
var<private> host_place: vec4f;
var<private> host_turn: vec4f;
var<private> host_pixel: vec2f;

fn y_up(v: vec3f) -> vec3f {
    return vec3(v.x, v.z, -v.y);
}

fn z_up(v: vec3f) -> vec3f {
    return vec3(v.x, -v.z, v.y);
}

fn from_camera(position: vec3f) -> vec3f {
    return z_up(position) - frame.eye;
}

fn affine(axes: mat3x3f, origin: vec3f) -> mat4x4f {
    return mat4x4(vec4(axes[0], 0.0), vec4(axes[1], 0.0), vec4(axes[2], 0.0), vec4(origin, 1.0));
}

fn object_axes() -> mat3x3f {
    let turn = vec4(y_up(host_turn.xyz), host_turn.w);
    return mat3x3(rotate(turn, vec3(1.0, 0.0, 0.0)), rotate(turn, vec3(0.0, 1.0, 0.0)), rotate(turn, vec3(0.0, 0.0, 1.0)));
}

// Right, up and back.
fn camera_axes() -> mat3x3f {
    let right = y_up(normalize(frame.ray_across.xyz));
    let up = y_up(-normalize(frame.ray_down.xyz));
    return mat3x3(right, up, cross(right, up));
}

// Half the picture's width and height, one metre ahead.
fn half_extent() -> vec2f {
    return 0.5 * vec2(length(frame.ray_across.xyz), length(frame.ray_down.xyz));
}

fn host_world() -> mat4x4f {
    return affine(object_axes() * host_place.w, y_up(host_place.xyz + frame.eye));
}

fn host_world_for_normals() -> mat4x4f {
    return affine(object_axes() * (1.0 / host_place.w), vec3(0.0));
}

fn host_view() -> mat4x4f {
    return affine(transpose(camera_axes()), -host_eye() * camera_axes());
}

fn host_view_inverse() -> mat4x4f {
    return affine(camera_axes(), host_eye());
}

fn host_projection() -> mat4x4f {
    let lens = 1.0 / half_extent();
    return mat4x4(lens.x, 0.0, 0.0, 0.0, 0.0, lens.y, 0.0, 0.0, 0.0, 0.0, -1.0, -1.0, 0.0, 0.0, -THEIR_NEAR, 0.0);
}

fn host_projection_inverse() -> mat4x4f {
    let half = half_extent();
    return mat4x4(half.x, 0.0, 0.0, 0.0, 0.0, half.y, 0.0, 0.0, 0.0, 0.0, 0.0, -1.0 / THEIR_NEAR, 0.0, 0.0, -1.0, 1.0 / THEIR_NEAR);
}

fn host_eye() -> vec3f {
    return y_up(frame.eye);
}

fn host_near_far() -> vec2f {
    return vec2(THEIR_NEAR, 1000.0);
}

// Meshes carry no tangents. This one is along u on a plane, on a ball and on the sides of a box.
fn tangent_to(normal: vec3f) -> vec4f {
    let level = vec3(normal.z, 0.0, -normal.x);
    return vec4(select(normalize(level), vec3(1.0, 0.0, 0.0), dot(level, level) < 1e-6), 1.0);
}

// Only the camera's own view takes what the stage has added to the depth.
fn hosted_vertex(vertex: Vertex, instance: Instance, takes_depth: bool) -> Varyings {
    host_place = instance.position_scale;
    host_turn = instance.rotation;
    let straight = stretched(vertex, instance);
    let bend = bent(straight, instance);
    let local = vec3(bend.zw, straight.z);
    let spread = y_up(vertex.uv_facing.z * view.right.xyz + vertex.uv_facing.w * view.up.xyz) * object_axes();
    var position = y_up(local) / host_place.w + spread;
    var normal = y_up(normalize(reshaped(vertex.normal, bend, instance)));
    if TAKES_WORLD_POSITIONS {
        position = (host_world() * vec4(position, 1.0)).xyz;
        normal = object_axes() * normal;
    }
    var out = own_vertex(Attributes(position, normal, tangent_to(normal), vertex.uv_facing.xy, vec4(vertex.colour.rgb, 1.0)));

    let theirs = out.clip;
    let world = z_up(camera_axes() * vec3(theirs.xy * half_extent(), -theirs.w));
    // An offset that is only rounding would be a large error in a depth that is far off.
    let offset = theirs.w - theirs.z - THEIR_NEAR;
    let is_meant = takes_depth && abs(offset) > 1e-6 * (abs(theirs.w) + length(frame.eye));
    out.clip = view.clip_from_world * vec4(world, 1.0) + vec4(0.0, 0.0, select(0.0, offset * NEAR / THEIR_NEAR, is_meant), 0.0);
    out.host = vec4(motion_of(local, world, instance), vertex.uv_facing.xy);
    out.host_place = host_place;
    // No varying is left for the window, and a rotation has no use for its length.
    out.host_turn = host_turn * (3.0 + instance.widen_heighten_shear_window.w);
    return out;
}

fn window_of(varyings: Varyings) -> f32 {
    return round((length(varyings.host_turn) - 3.0) * 256.0) / 256.0;
}

fn hosted_fragment(varyings: Varyings, is_front: bool) -> vec4f {
    host_place = varyings.host_place;
    host_turn = normalize(varyings.host_turn);
    host_pixel = varyings.clip.xy;
    var theirs = varyings;
    theirs.clip.z = 1.0 - varyings.clip.z * THEIR_NEAR / NEAR;
    let is_cut_away = CUTOUT && textureSample(stamp, stamp_sampler, varyings.host.zw).a < 0.5;
    let colour = saturate(own_fragment(theirs, is_front));
    if is_cut_away {
        discard;
    }
    return colour;
}
