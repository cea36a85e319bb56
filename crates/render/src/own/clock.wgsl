// What a user's shaders are told of the picture and the time. A still has no frames, so they count sixty a second.

fn host_time() -> vec3f {
    return vec3(frame.time, 1.0 / 60.0, floor(frame.time * 60.0));
}

fn host_screen() -> vec4f {
    return frame.size;
}
