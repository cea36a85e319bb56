// Level water. It refracts and mirrors the picture that is already drawn, so it costs no second view.

// The lit picture, with the distance ahead in alpha.
@group(3) @binding(0) var behind: texture_2d<f32>;

fn behind_at(uv: vec2f) -> vec4f {
    return textureLoad(behind, vec2i(clamp(uv * frame.size.xy, vec2(0.0), frame.size.xy - 1.0)), 0);
}

// One train of ripples: its slope, and foam. `repeats` and `laps` are whole numbers, so that nothing jumps
// when the coordinates wrap or the hour turns.
fn ripples(plan: vec2f, repeats: vec2f, laps: vec2f) -> vec3f {
    let uv = vec2(dot(plan, repeats), dot(plan, vec2(-repeats.y, repeats.x))) + fract(laps * frame.wave_phase);
    let map = textureSampleBias(unit0, sampler0, uv, frame.mip_bias - 0.5);
    let slope = map.xy * 2.0 - 1.0;
    let axis = normalize(repeats);
    return vec3(slope.x * axis + slope.y * vec2(-axis.y, axis.x), map.z);
}

// Follows a mirrored ray through the picture. Alpha is the confidence that it met something.
fn mirrored_picture(world: vec3f, direction: vec3f, noise: f32) -> vec4f {
    let start = view.clip_from_world * vec4(world, 1.0);
    let stride = view.clip_from_world * vec4(direction, 0.0);
    var near = 0.0;
    var far = (0.3 + 0.004 * start.w) * (1.0 + 0.55 * noise);
    var met = false;
    for (var i = 0; i < 17; i++) {
        let clip = start + stride * far;
        let uv = uv_from_clip(clip);
        if clip.w < NEAR || uv.y < 0.0 {
            break;
        }
        let past = clip.w - behind_at(uv).a;
        if past > 0.0 && past < 1.5 * (far - near) + 1.0 {
            met = true;
            break;
        }
        near = far;
        far *= 1.55;
    }
    if !met {
        return vec4(0.0);
    }
    for (var i = 0; i < 4; i++) {
        let middle = 0.5 * (near + far);
        let clip = start + stride * middle;
        let is_past = clip.w > behind_at(uv_from_clip(clip)).a;
        near = select(middle, near, is_past);
        far = select(far, middle, is_past);
    }
    let clip = start + stride * far;
    let uv = uv_from_clip(clip);
    let found = behind_at(uv);
    // A ray that is still well past the surface went behind it, not into it.
    let thickness = (clip.w - found.a) / (0.3 + 0.07 * far + 0.01 * clip.w);
    // The picture has no air in it yet, so the sky stands for the haze on the way.
    return vec4(found.rgb, saturate(uv.y * 12.0) * saturate(2.0 - thickness) * exp(-far * murk_at(world)));
}

@fragment
fn fragment(fragment: Fragment) -> @location(0) vec4f {
    let uv = fragment.clip.xy * frame.size.zw;
    let ray = pixel_ray(uv);
    let ahead = NEAR / fragment.clip.z;
    let world = fragment.world;
    let to_eye = -normalize(world);
    let noise = pixel_noise(fragment.clip.xy);
    let straight = behind_at(uv);
    // The distance of the bed is not kept beyond 60 km.
    let depth = select(max((straight.a - ahead) * abs(ray.z), 0.0), 100.0, straight.a > 59000.0);

    let plan = (world.xy + frame.eye_wrapped) / 256.0;
    let swell = ripples(plan, vec2(5.0, 3.0), vec2(70.0, 9.0));
    let chop = ripples(plan, vec2(19.0, -6.0), vec2(170.0, -31.0));
    let lace = ripples(plan, vec2(53.0, 41.0), vec2(290.0, 110.0));
    // Gusts roughen some reaches and leave others glassy.
    let gust = 0.45 + 0.9 * cloud_map_at(world.xy, vec2(9.0, 17.0)).r;
    let slope = (0.05 * swell.xy + 0.1 * gust * chop.xy + 0.13 * gust * lace.xy) * (7.0 * values.bump);
    // Ripples too small to see become roughness, and of those the faces turned to the eye show most.
    let unseen = saturate(ahead / 500.0) * gust * (7.0 * values.bump);
    let normal = normalize(vec3(-slope + to_eye.xy * 0.09 * unseen, 1.0));
    let surface = Surface(values.colour.rgb, normal, 0.11 + 0.22 * unseen, 0.0, 0.0, 1.0, 0.0);

    // A shifted sample that lands on something in front of the water would smear it, so it is refused.
    let shifted = behind_at(uv + slope * min(depth, 1.5) * 0.7 / ahead);
    let bed = select(straight, shifted, shifted.a > ahead);
    let path = depth * (1.0 + inverseSqrt(1.0 - (1.0 - square(to_eye.z)) / square(1.333)));
    let clear = exp(-values.extinction * path);
    let fog = fog_light_at(world);
    let key = key_illuminance(world, vec3(0.0, 0.0, 1.0), fog, noise);
    // Light spreads under water, so shadows on it are faint.
    let sunlight = mix(key, daylight.key.rgb * (1.0 - cloud_shade()) * fog.beam, 0.4) * max(key_direction().z, 0.0) / PI;
    let lit = ambient_in_fog(vec3(0.0, 0.0, 1.0), fog) + sunlight;
    let refracted = mix(values.colour.rgb * lit, bed.rgb, clear);

    let mirrored = reflect(-to_eye, normal);
    var reflection = sky_radiance(vec3(mirrored.xy, abs(mirrored.z)));
    if REFLECTIONS {
        // Calmer than the sky's, since a ray that goes astray finds nothing.
        let calmed = reflect(-to_eye, normalize(vec3(normal.xy * 0.5, 1.0)));
        let found = mirrored_picture(world, vec3(calmed.xy, abs(calmed.z)), noise);
        reflection = mix(reflection, found.rgb, found.a * (1.0 - 0.6 * saturate(unseen * 2.0)));
    }
    let glints = 0.5 * (reflect_light(surface, to_eye, key_direction(), key).specular + reflect_lamps(surface, world, to_eye, noise).specular);
    var colour = mix(refracted, reflection, fresnel(vec3(0.02), 1.0, dot(normal, to_eye))) + glints;

    let wash = 0.5 + 0.5 * sin(depth * 16.0 + frame.wave_phase * 600.0 * 2.0 * PI + 5.0 * swell.z);
    let shallows = (1.0 - smoothstep(0.03, 0.4, depth)) * saturate((7.0 * values.bump) * 2.0 - 1.0);
    let foam = smoothstep(0.5, 0.85, shallows * (0.3 + 0.4 * wash) + 0.5 * lace.z * chop.z) * shallows;
    colour = mix(colour, 0.6 * lit, 0.8 * foam);
    return vec4(storable(mix(straight.rgb, colour, saturate(depth * 25.0 + ahead * 0.002))), ahead);
}
