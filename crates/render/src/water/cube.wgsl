// Where a direction is in a cubemap's row of the atlas, and back. `probes.rs` has the same sizes and faces.

const FACE = 128.0;
const CUBE_ROWS = 8.0;

// One metre ahead through a point of a face, which runs from -1 to 1 across and down.
fn cube_direction(face: u32, at: vec2f) -> vec3f {
    let way = 1.0 - 2.0 * f32(face & 1u);
    let sideways = select(vec3(way, -way * at.x, -at.y), vec3(way * at.x, way, -at.y), face >= 2u);
    return select(sideways, vec3(at.x, way * at.y, way), face >= 4u);
}

// In faces from the left of the row and from its top.
fn cube_place(direction: vec3f) -> vec2f {
    let size = abs(direction);
    let way = select(vec3(-1.0), vec3(1.0), direction >= vec3(0.0));
    let east = vec4(-way.x * direction.y, -direction.z, size.x, 0.5 - 0.5 * way.x);
    let north = vec4(way.y * direction.x, -direction.z, size.y, 2.5 - 0.5 * way.y);
    let up = vec4(direction.x, way.z * direction.y, size.z, 4.5 - 0.5 * way.z);
    let side = select(east, north, size.y > size.x);
    let face = select(side, up, size.z > side.z);
    return clamp(face.xy / face.z * 0.5 + 0.5, vec2(0.5 / FACE), vec2(1.0 - 0.5 / FACE)) + vec2(face.w, 0.0);
}
