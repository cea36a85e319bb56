// The view from under water: fog, shafts of light, and the underside of the surface. Its values are those of the
// bottom material.

// Water gives back more light sideways than it does upward, which is what its colour says.
const SIDEWAYS = 2.6;

// The colour of endless water along a direction, from `depth` metres down.
fn deep_along(direction: vec3f, depth: f32, light: vec3f) -> vec3f {
    let sunward = droplet_phase(dot(direction, key_under_water()), 0.55) * 3.0;
    let spread = SIDEWAYS * exp(1.1 * direction.z) * (0.8 + sunward);
    return values.colour.rgb * light * select(spread * exp(-0.6 * values.extinction * depth), vec3(1.0), is_prelit());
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

// The picture at a pixel. The scene was lit as if it were dry, so its light has still to come down to it.
fn drowned(pixel: vec2i, height: f32) -> vec3f {
    return textureLoad(behind, pixel, 0).rgb * exp(-values.extinction * max(body.origin.z - height, 0.0) * way_down());
}

// What a ray that goes down from the surface meets, if that is in the picture, and otherwise `deep`.
fn mirrored_beneath(world: vec3f, down: vec3f, deep: vec3f, noise: f32) -> vec3f {
    var found = vec4(0.0);
    // From far to near, so that the nearest is kept.
    for (var i = 0; i < 10; i++) {
        let reach = length(world) * square((10.0 - f32(i) - noise) / 8.0);
        let clip = view.clip_from_world * vec4(world + down * reach, 1.0);
        let uv = uv_from_clip(clip);
        let ahead = NEAR / max(textureLoad(depths, pixel_at(uv), 0).r, 1e-6);
        let height = pixel_ray(uv).z * ahead;
        let gap = clip.w - ahead;
        let is_met = gap > 0.0 && gap < 0.7 * sqrt(reach * length(world)) && height < body.origin.z && all(saturate(uv) == uv);
        found = select(found, vec4(uv, height, reach), is_met);
    }
    return mix(deep, drowned(pixel_at(found.xy), found.z), exp(-values.extinction * found.w) * f32(found.w > 0.0));
}

// What the surface shows where a ray from below meets it: the world above, within Snell's window, and outside that
// a mirror of what is under it.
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
    let deep = deep_along(down * vec3(1.0, 1.0, 2.0), 0.0, light) * 1.3;
    let natural = mix((above + glint) * REFRACTIVE_INDEX, mirrored_beneath(world, down, deep, pixel_noise(pixel)), reflectance);
    // A map's game only ripples the picture.
    let rippled = textureLoad(behind, pixel_at(pixel * frame.size.zw + 0.25 * waves.slope), 0).rgb;
    return select(natural, rippled, is_prelit());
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
    var seen = drowned(pixel, direction.z * to_scene);
    if has_surface && to_surface < to_scene {
        seen = underside(direction, to_surface, fog, light, on.clip.xy);
    }
    let sunlit = mix(1.0, 0.45 + 2.4 * shafts_along(direction, distance, noise), saturate(body.slope * 20.0));
    let haze = deep_along(direction, max(body.origin.z, 0.0), daylight_on_water(fog, key * sunlit));
    let colour = mix(haze, seen, clear_through(distance));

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
