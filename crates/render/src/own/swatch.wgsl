// A user's shaders on a square that fills the picture, seen with parallel rays from +Z.

const SWATCH_DISTANCE = 5.0;

fn moved_along_z(z: f32, scale: f32) -> mat4x4f {
    return mat4x4(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, scale, 0.0, 0.0, 0.0, z, 1.0);
}

fn host_world() -> mat4x4f { return moved_along_z(0.0, 1.0); }
fn host_world_for_normals() -> mat4x4f { return host_world(); }
fn host_view() -> mat4x4f { return moved_along_z(-SWATCH_DISTANCE, 1.0); }
fn host_view_inverse() -> mat4x4f { return moved_along_z(SWATCH_DISTANCE, 1.0); }
fn host_projection() -> mat4x4f { return moved_along_z(0.0, -0.5 / SWATCH_DISTANCE); }
fn host_projection_inverse() -> mat4x4f { return moved_along_z(0.0, -2.0 * SWATCH_DISTANCE); }
fn host_eye() -> vec3f { return vec3(0.0, 0.0, SWATCH_DISTANCE); }
fn host_near_far() -> vec2f { return vec2(0.0, 2.0 * SWATCH_DISTANCE); }

@vertex
fn swatch_vertex(@builtin(vertex_index) index: u32) -> Varyings {
    // The bits are those of two triangles that wind anticlockwise.
    let uv = vec2f(vec2(0x2cu >> index & 1u, 0x32u >> index & 1u));
    let position = vec3(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0);
    var out = own_vertex(Attributes(position, vec3(0.0, 0.0, 1.0), vec4(1.0, 0.0, 0.0, 1.0), uv, vec4(1.0)));
    out.clip.z = out.clip.w - out.clip.z;
    return out;
}

@fragment
fn swatch_fragment(varyings: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    var theirs = varyings;
    theirs.clip.z = 1.0 - varyings.clip.z;
    return saturate(own_fragment(theirs, is_front));
}
