// Fills what the G-buffer left empty. The depth test keeps it off the rest.

@fragment
fn fragment(screen: Screen) -> @location(0) vec4f {
    let direction = normalize(pixel_ray(screen.uv));
    return vec4(storable(background(direction, pixel_noise(screen.pixel.xy))), 60000.0);
}
