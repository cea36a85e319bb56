// Blended standard surfaces. The colour is premultiplied.

@fragment
fn fragment(fragment: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let map = colour_map(fragment);
    let light = shade(standard_surface(fragment, map, is_front), fragment.world, 1.0, pixel_noise(fragment.clip.xy), true);
    let haze = haze_before(fragment.world);
    let alpha = map.a * values.colour.a * fragment.finish.w;
    // Glass reflects however clear it is. Smoke, which light passes into, has no face to reflect from.
    let specular = light.specular * f32(values.translucency == 0.0);
    let shown = 1.0 - abs(fragment.window);
    return vec4(storable((light.diffuse * alpha + specular) * haze.clear + haze.glow * hollows.eye_skylight * alpha), alpha) * unclouded(fragment.world) * shown;
}
