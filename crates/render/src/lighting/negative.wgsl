// Shadows as negative light. A shadow map gives the position of whatever hides a point from a light, and that
// position shines darkness on the point.

// The share of the light that a caster takes from a point `distance` metres behind it. Like any lamp it weakens
// by the inverse square, and it is never over 1, so it cannot take more than the light gave.
fn negative_light(distance: f32) -> f32 {
    return 1.0 / (1.0 + square(distance * frame.shadow_fade));
}
