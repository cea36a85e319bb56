// The object, the camera and the clock.

const HOST_IDENTITY = mat4x4f(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

// From the object to the world, and its inverse transposed.
fn host_world() -> mat4x4f { return HOST_IDENTITY; }
fn host_world_for_normals() -> mat4x4f { return HOST_IDENTITY; }
// From the world to the camera, which looks along -Z.
fn host_view() -> mat4x4f { return HOST_IDENTITY; }
fn host_view_inverse() -> mat4x4f { return HOST_IDENTITY; }
// To clip space, where depth runs from 0 near to 1 far.
fn host_projection() -> mat4x4f { return HOST_IDENTITY; }
fn host_projection_inverse() -> mat4x4f { return HOST_IDENTITY; }
fn host_eye() -> vec3f { return vec3(0.0); }
fn host_near_far() -> vec2f { return vec2(0.05, 1000.0); }
// Seconds, the seconds of one frame, and frames.
fn host_time() -> vec3f { return vec3(0.0); }
// Width and height in pixels, and their inverses.
fn host_screen() -> vec4f { return vec4(1.0); }
