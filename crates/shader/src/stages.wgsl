// What every pass of texture stages shares. `stages.rs` writes the rest.

struct Varyings {
    @builtin(position) @invariant clip: vec4f,
    @location(0) host: vec4f,
    @location(1) @interpolate(flat, either) host_place: vec4f,
    @location(2) @interpolate(flat, either) host_turn: vec4f,
    @location(3) position: vec3f,
    @location(4) normal: vec3f,
    @location(5) uv: vec2f,
    @location(6) colour: vec4f,
}

fn own_vertex(attributes: Attributes) -> Varyings {
    let world = host_world() * vec4(attributes.position, 1.0);
    let normal = (host_world_for_normals() * vec4(attributes.normal, 0.0)).xyz;
    let clip = host_projection() * (host_view() * world);
    return Varyings(clip, vec4(0.0), vec4(0.0), vec4(0.0), world.xyz, normal, attributes.uv, attributes.colour);
}

fn own_facet(position: vec3f) -> vec3f {
    let normal = normalize(cross(dpdx(position), dpdy(position)));
    return faceForward(normal, position - host_eye(), normal);
}

// Light adds as squares, as it would in linear values.
fn own_scattered(position: vec3f, normal: vec3f, sun: vec3f, ambient: vec3f, diffuse: vec3f) -> vec3f {
    let direct = sun * max(-dot(normal, host_sun_direction()), 0.0) + host_lamps(position, normal);
    return sqrt(ambient * ambient * host_ambient(normal) + diffuse * diffuse * direct);
}

// Blinn 1977.
fn own_glint(position: vec3f, normal: vec3f, sun: vec3f, shininess: f32) -> vec3f {
    let halfway = normalize(normalize(host_eye() - position) - host_sun_direction());
    return sqrt(sun) * pow(max(dot(normal, halfway), 1e-4), shininess) * saturate(-8.0 * dot(normal, host_sun_direction()));
}

fn own_mirrored(position: vec3f, normal: vec3f) -> vec3f {
    return reflect(normalize(position - host_eye()), normal);
}

// The place in a picture of a mirrored ball that shows a direction.
fn own_on_ball(direction: vec3f) -> vec2f {
    let halfway = (host_view() * vec4(direction, 0.0)).xyz + vec3(0.0, 0.0, 1.0);
    return halfway.xy * vec2(0.5, -0.5) / max(length(halfway), 1e-6) + 0.5;
}

// Cubemaps are left-handed.
fn own_in_cube(direction: vec3f) -> vec3f {
    return direction * vec3(1.0, 1.0, -1.0);
}

fn own_moved(uv: vec2f, u: vec4f, v: vec4f) -> vec2f {
    return vec2(dot(u.xyz, vec3(uv, 1.0)), dot(v.xyz, vec3(uv, 1.0)));
}

fn own_dot(a: vec4f, b: vec4f) -> vec4f {
    return vec4(4.0 * dot(a.rgb - 0.5, b.rgb - 0.5));
}
