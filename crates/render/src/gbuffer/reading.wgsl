// The G-buffer, for passes that light it.

@group(1) @binding(0) var colours: texture_2d<f32>;
@group(1) @binding(1) var shapes: texture_2d<f32>;
@group(1) @binding(2) var extras: texture_2d<f32>;
@group(1) @binding(3) var depths: texture_2d<f32>;

fn surface_at(pixel: vec2i) -> Surface {
    return unpack_surface(textureLoad(colours, pixel, 0), textureLoad(shapes, pixel, 0), textureLoad(extras, pixel, 0));
}

// The light for a user's colour, with 1 in alpha if the pixel has one.
fn literal_at(pixel: vec2i) -> vec4f {
    let shape = textureLoad(shapes, pixel, 0);
    return vec4(literal_light(shape.rgb), shape.a);
}

// Up to a half, wetness darkens what is rough enough to soak it up. Beyond that it lies on top, and shines.
fn wetted(dry: Surface, wetness: f32) -> Surface {
    var surface = dry;
    surface.albedo *= 1.0 - 0.45 * saturate(2.0 * wetness) * smoothstep(0.3, 0.8, dry.roughness);
    surface.roughness = mix(dry.roughness, min(dry.roughness, 0.42), saturate(2.0 * wetness - 1.0) * f32(dry.translucency == 0.0));
    return surface;
}
