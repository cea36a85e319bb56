// The view from under water: fog, shafts of light, and the underside of the surface. Its values are those of the
// bottom material.

// Water gives back more light sideways than it does upward, which is what its colour says.
const SIDEWAYS = 2.6;

// The colour of endless water along a direction, from `depth` metres down.
fn deep_along(direction: vec3f, depth: f32, light: vec3f) -> vec3f {
    let sunward = droplet_phase(dot(direction, key_under_water()), 0.55) * 3.0;
    let spread = SIDEWAYS * exp(1.1 * direction.z) * (0.8 + sunward);
    return values.colour.rgb * light * spread * exp(-0.6 * values.extinction * depth);
}

// The mean focusing of the key light along the first metres of a ray.
fn shafts_along(direction: vec3f, distance: f32, noise: f32) -> f32 {
    let key = key_under_water();
    var sum = 0.0;
    for (var i = 0; i < 4; i++) {
        let at = direction * min(distance, 1.5 / values.extinction.g) * (f32(i) + noise) / 4.0;
        let entry = at.xy + key.xy / key.z * (body.origin.z - at.z);
        sum += pattern_at(entry, vec2(19.0, 7.0), body.drift.xy, 0.08).g * unshadowed_air(at, noise);
    }
    return sum / 4.0;
}

// What the surface shows where a ray from below meets it: the world above, within Snell's window, and outside that
// the depths.
fn underside(direction: vec3f, distance: f32, fog: FogLight, light: vec3f, pixel: vec2f) -> vec3f {
    let world = direction * distance;
    let footprint = footprint_at(world);
    let waves = waves_at(world.xy, vec2(0.0), false, footprint, gust_at(world.xy, footprint));
    let scatter = unseen_slope(waves, pixel);
    let normal = normalize(vec3(waves.slope + scatter, -1.0));
    let reflectance = water_reflectance(max(-dot(direction, normal), 1e-3), 1.0 / REFRACTIVE_INDEX);
    let out = normalize(refract(direction, normal, REFRACTIVE_INDEX) + vec3(0.0, 0.0, 1e-3));

    // The picture has what stands over the water, where that is in it.
    let clip = view.clip_from_world * vec4(out * 8.0 + world, 1.0);
    let uv = uv_from_clip(clip);
    let depth = textureLoad(depths, pixel_at(uv), 0).r;
    let is_over = pixel_ray(uv).z * NEAR > body.origin.z * depth && depth > 0.0;
    let border = min(uv, 1.0 - uv);
    let in_picture = saturate(min(border.x, border.y) * 12.0) * f32(clip.w > 0.0 && is_over);
    let above = mix(sky_radiance(vec3(out.xy, abs(out.z))), textureLoad(behind, pixel_at(uv), 0).rgb, in_picture);
    let glint = key_illuminance(world, fog) * unshadowed_air(world, pixel_noise(pixel)) * droplet_phase(dot(out, key_direction()), 0.96) * 0.25;

    let down = reflect(direction, normal);
    return mix((above + glint) * REFRACTIVE_INDEX, deep_along(down * vec3(1.0, 1.0, 2.0), 0.0, light) * 1.3, reflectance);
}

fn from_beneath(on: OnSheet, has_surface: bool) -> vec4f {
    let pixel = vec2i(on.clip.xy);
    let uv = on.clip.xy * frame.size.zw;
    let ray = pixel_ray(uv);
    let direction = normalize(ray);
    let noise = pixel_noise(on.clip.xy);
    let picture = textureLoad(behind, pixel, 0).rgb;
    let depth = textureLoad(depths, pixel, 0).r;
    let to_scene = length(ray) * NEAR / max(depth, 1e-6);
    let to_surface = select(1e9, max(body.origin.z, 0.0) / direction.z, direction.z > 1e-5);
    let distance = min(to_scene, to_surface);

    let top = vec3(0.0, 0.0, body.origin.z);
    let fog = fog_light_at(top);
    let key = key_illuminance(top, fog);
    let light = daylight_on_water(fog, key);
    // The scene was lit as if it were dry, so its light has still to come down to it.
    var seen = picture * exp(-values.extinction * max(body.origin.z - direction.z * to_scene, 0.0) / key_under_water().z);
    if has_surface && to_surface < to_scene {
        seen = underside(direction, to_surface, fog, light, on.clip.xy);
    }
    let sunlit = mix(1.0, 0.45 + 2.4 * shafts_along(direction, distance, noise), saturate(body.slope * 20.0));
    let haze = deep_along(direction, max(body.origin.z, 0.0), daylight_on_water(fog, key * sunlit));
    let colour = mix(haze, seen, exp(-values.extinction * distance));

    // Where the surface climbs the lens there is a thin dark line.
    let rows = (uv.y - body.waterline) * frame.size.y;
    let line = 1.0 - 0.6 * exp(-square(rows / (0.5 + frame.size.y / 500.0)));
    return vec4(storable(select(picture, colour, on.clip.y > round(body.waterline * frame.size.y)) * line), 1.0);
}

@fragment
fn beneath(on: OnSheet) -> @location(0) vec4f {
    return from_beneath(on, true);
}

@fragment
fn only_fog(on: OnSheet) -> @location(0) vec4f {
    return from_beneath(on, false);
}
