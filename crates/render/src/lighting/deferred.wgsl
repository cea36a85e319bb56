// Lights the G-buffer. Alpha is the distance ahead.

@group(1) @binding(0) var colours: texture_2d<f32>;
@group(1) @binding(1) var shapes: texture_2d<f32>;
@group(1) @binding(2) var extras: texture_2d<f32>;
@group(1) @binding(3) var depths: texture_2d<f32>;

// McGuire 2011, the Alchemy estimator: how much of the sky nearby surfaces leave open.
fn openness_on_screen(uv: vec2f, world: vec3f, ahead: f32, normal: vec3f, noise: f32) -> f32 {
    let radius = 0.7 + 0.012 * ahead;
    let spread = min(radius / (ahead * length(frame.ray_down.xyz)), 0.12) * vec2(frame.size.y * frame.size.z, 1.0);
    var around = vec2(cos(noise * 44.0), sin(noise * 44.0));
    var hidden = 0.0;
    for (var i = 0u; i < frame.occlusion_samples; i++) {
        let share = (f32(i) + 0.1 + 0.9 * noise) / f32(frame.occlusion_samples);
        let pixel = clamp(floor((uv + around * spread * share) * frame.size.xy), vec2(0.0), frame.size.xy - 1.0);
        around = golden_turn(around);
        let there = pixel_ray((pixel + 0.5) * frame.size.zw) * NEAR / max(textureLoad(depths, vec2i(pixel), 0).r, 1e-9);
        let offset = there - world;
        let squared = dot(offset, offset) + 1e-6;
        hidden += max(dot(offset, normal) * inverseSqrt(squared) - 0.2, 0.0) * saturate(2.0 - squared / square(radius));
    }
    return max(1.0 - 1.9 * hidden / max(f32(frame.occlusion_samples), 1.0), 0.1);
}

@fragment
fn fragment(screen: Screen) -> @location(0) vec4f {
    let pixel = vec2i(screen.pixel.xy);
    let depth = textureLoad(depths, pixel, 0).r;
    let ray = pixel_ray(screen.uv);
    let noise = pixel_noise(screen.pixel.xy);
    if depth <= 0.0 {
        return vec4(0.0, 0.0, 0.0, 60000.0);
    }
    let ahead = NEAR / depth;
    let world = ray * ahead;
    var surface = unpack_surface(textureLoad(colours, pixel, 0), textureLoad(shapes, pixel, 0), textureLoad(extras, pixel, 0));
    // Foliage has its hollows baked in, and its normals are not its cards'.
    let open = openness_on_screen(screen.uv, world, ahead, surface.normal, noise);
    surface.openness *= select(open, 0.5 + 0.5 * open, surface.translucency > 0.0);
    let light = shade(surface, world, noise);
    // Dither, or the steps of a half float would band the shallows from afar.
    let distance = min(ahead * (1.0 + (noise - 0.5) / 1024.0), 60000.0);
    return vec4(storable(light.diffuse + light.specular), distance);
}
