// Tunnels, which keep daylight from whatever is in them.

struct Hollow {
    start: vec3f,
    half_width: f32,
    // From the start to the other end.
    span: vec3f,
    height: f32,
    // Metres from each end to the open air, the length in plan, and nothing.
    depths_length: vec4f,
}

struct Hollows {
    count: u32,
    // The share of daylight that is left in the deepest part.
    gloom: f32,
    // The share that gets to the camera.
    eye_skylight: f32,
    hollows: array<Hollow, 16>,
}

@group(2) @binding(30) var<uniform> hollows: Hollows;

// Metres from a point in a tunnel to its nearer mouth, and zero outside.
//
// The loop is left only at its end. Mesa 26's software driver runs the rest of a body after every pixel has left
// it, and crashes if that indexes a uniform.
fn depth_in_hollow(world: vec3f) -> f32 {
    var depth = 0.0;
    let count = per_pixel(hollows.count, world.x);
    if !LANDLESS && count > 0u {
        var i = 0u;
        loop {
            let hollow = hollows.hollows[i];
            let offset = world - hollow.start;
            let span = hollow.depths_length.z;
            let along = dot(offset.xy, hollow.span.xy) / span;
            let beside = offset - hollow.span * saturate(along / span);
            let is_inside = all(vec3(dot(beside.xy, beside.xy), -1.0, beside.z) < vec3(square(hollow.half_width), beside.z, hollow.height));
            depth = select(0.0, max(min(hollow.depths_length.x + along, hollow.depths_length.y + span - along), 0.0), is_inside);
            i++;
            if is_inside || i >= count {
                break;
            }
        }
    }
    return depth;
}

// The mouth fills less of the view by the square of its distance.
fn skylight_at_depth(depth: f32) -> f32 {
    return mix(hollows.gloom, 1.0, 1.0 / square(1.0 + depth / 3.5));
}
