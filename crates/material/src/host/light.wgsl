// Light and air. As they are here, one white light falls square on a surface that faces the camera.

// The way that the sun's light travels, or by night the moon's.
fn host_sun_direction() -> vec3f { return vec3(0.0, 0.0, -1.0); }
// The colour of a matt white surface that faces it.
fn host_sun() -> vec3f { return vec3(1.0); }
// The same under the sky alone, for a surface with this normal.
fn host_ambient(normal: vec3f) -> vec3f { return vec3(0.0); }
// What a mirror sees in a direction.
fn host_sky(direction: vec3f) -> vec3f { return vec3(0.0); }
// The share of the sun that gets past shadows.
fn host_sunlit(position: vec3f, normal: vec3f) -> f32 { return 1.0; }
// The colour of a matt white surface under lamps alone.
fn host_lamps(position: vec3f, normal: vec3f) -> vec3f { return vec3(0.0); }
// A surface lit and tone-mapped as the built-in ones are. `finish` is roughness, metalness and openness to the sky.
fn host_shade(position: vec3f, normal: vec3f, albedo: vec3f, finish: vec3f) -> vec3f { return albedo; }
// The colour of the air and fog in front of a point, and the share of the point that shows through them.
fn host_fog(position: vec3f) -> vec4f { return vec4(0.0, 0.0, 0.0, 1.0); }
