// Lights the G-buffer. Alpha is the distance ahead, and is negative where the colour is literal.

// Wetness and caustics, from `water/banks.wgsl`.
@group(3) @binding(0) var banks: texture_2d<f32>;

fn lit_pixel(screen: Screen, has_lamps: bool) -> vec4f {
    let pixel = vec2i(screen.pixel.xy);
    let depth = textureLoad(depths, pixel, 0).r;
    let ray = pixel_ray(screen.uv);
    let noise = pixel_noise(screen.pixel.xy);
    if depth <= 0.0 {
        return vec4(0.0, 0.0, 0.0, 60000.0);
    }
    let ahead = NEAR / depth;
    let world = ray * ahead;
    let water = textureLoad(banks, pixel, 0);
    var surface = wetted(surface_at(pixel), water.r);
    // Foliage has its hollows baked in, and its normals are not its cards'.
    let open = openness_on_screen(screen.uv, world, ahead, surface.normal, noise);
    surface.openness *= select(open, 0.5 + 0.5 * open, surface.translucency > 0.0);
    let light = shade(surface, world, select(1.0, 4.0 * water.g, water.g > 0.0), noise, has_lamps);
    // Dither, or the steps of a half float would band the shallows from afar.
    let distance = min(ahead * (1.0 + (noise - 0.5) / 1024.0), 60000.0);
    let lit = vec4(storable(light.diffuse + light.specular), distance);
    let literal = literal_at(pixel);
    return select(lit, vec4(literal.rgb, -distance), literal.a > 0.5);
}

// A software driver pays for a branch whether or not it is taken, and a GPU for the registers that it needs. So a frame
// with no lamps, or with no rays in its shadows, has a shader without.
@fragment
fn without_lamps(screen: Screen) -> @location(0) vec4f {
    return lit_pixel(screen, false);
}

@fragment
fn with_lamps(screen: Screen) -> @location(0) vec4f {
    return lit_pixel(screen, true);
}

@fragment
fn rayless_without_lamps(screen: Screen) -> @location(0) vec4f {
    is_rayless = true;
    return lit_pixel(screen, false);
}

@fragment
fn rayless_with_lamps(screen: Screen) -> @location(0) vec4f {
    is_rayless = true;
    return lit_pixel(screen, true);
}
