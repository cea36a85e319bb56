// Lamps themselves, and their light in fog.

@fragment
fn fragment() -> @location(0) vec4f {
    return vec4(0.0);
}
