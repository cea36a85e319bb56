// The surface of water from above, in every tier.

// Refraction shifts a pixel by less than this share of the picture. `mod.rs` copies that much more of it.
const LONGEST_SHIFT = 0.04;

// What is seen through the surface.
struct Bed {
    colour: vec3f,
    // In metres, straight down.
    depth: f32,
}

// Under a surface that is `level` metres over the camera. What stands over the water has a depth under zero.
fn bed_at(uv: vec2f, level: f32) -> Bed {
    let pixel = pixel_at(uv);
    let found = textureLoad(behind, pixel, 0);
    let rise = pixel_ray((vec2f(pixel) + 0.5) * frame.size.zw).z;
    // A distance is not kept beyond 60 km.
    return Bed(found.rgb, select(level - abs(found.a) * rise, select(-1.0, 100.0, rise < 0.0), found.a > 59000.0));
}

// The bed, bent by the waves. A shifted sample that lands on something out of the water would smear it, so it
// is refused.
fn refracted_bed(uv: vec2f, ahead: f32, level: f32, straight: Bed, slope: vec2f) -> Bed {
    let aside = view.clip_from_world * vec4(slope * 0.4 * clamp(straight.depth, 0.0, 2.5), 0.0, 0.0);
    let shifted = bed_at(uv + clamp(aside.xy * vec2(0.5, -0.5) / ahead, vec2(-LONGEST_SHIFT), vec2(LONGEST_SHIFT)), level);
    let is_under = shifted.depth > 0.1 * straight.depth;
    return Bed(select(straight.colour, shifted.colour, is_under), max(select(straight.depth, shifted.depth, is_under), 0.0));
}

// The key light's glitter, from a Gaussian spread of slopes about the normal (Cox and Munk 1954).
fn glitter(normal: vec3f, to_eye: vec3f, unseen: f32) -> f32 {
    let halfway = normalize(to_eye + key_direction());
    let miss = halfway.xy / max(halfway.z, 1e-3) - normal.xy / normal.z;
    let variance = unseen + 0.00012;
    let facets = exp(-dot(miss, miss) / variance) / (PI * variance * square(square(max(halfway.z, 0.3))));
    // Low rays are partly hidden by the waves before them.
    let masked = sqrt(variance) * 0.6;
    let reaching = saturate(key_direction().z / (key_direction().z + masked + 0.005)) * f32(key_direction().z > 0.0);
    return water_reflectance(max(dot(halfway, to_eye), 1e-3), REFRACTIVE_INDEX) * facets * reaching / (4.0 * (to_eye.z + masked));
}

// The share of the surface that is foam. `depth` is under the mean level, and `edge` under the passing wave.
fn foam_at(plan: vec2f, flow: vec2f, flows: bool, footprint: f32, gust: Gust, waves: Waves, depth: f32, edge: f32, surge: f32) -> f32 {
    let repeats = vec2(37.0, 19.0);
    var lace: f32;
    var adrift = 0.0;
    if flows {
        let carried = carried_to(plan, flow, gust);
        let first = pattern_at(carried.first, repeats, vec2(0.0), footprint);
        let second = pattern_at(carried.second, repeats, vec2(0.0), footprint);
        lace = 0.5 + dot(vec2(first.r, second.r) - 0.5, carried.weights);
        adrift = saturate(length(flow) * 0.6) * (0.2 + 0.5 * dot(vec2(first.b, second.b) - 0.4, carried.weights) + 0.25 * exp(-depth * 3.0));
    } else {
        lace = pattern_at(plan, repeats, body.drift.xy, footprint).r;
    }
    let reach = 0.03 + 8.0 * body.swash;
    // A breaker comes in, leaves lace behind it, and ends as a line along the water's edge. It breaks in stretches.
    let behind_crest = 1.0 - fract(surge + depth / reach * 1.6);
    let broad = pattern_at(plan, vec2(4.0, 1.0), body.drift.zw, footprint).a;
    let stretch = smoothstep(0.3, 0.6, broad);
    let trail = smoothstep(0.0, 0.04, 1.0 - behind_crest) * (0.2 + 0.8 * square(behind_crest));
    let breaker = trail * (1.0 - smoothstep(0.3 * reach, reach, depth / (0.45 + 0.55 * stretch)));
    let line = 1.0 - smoothstep(0.0, 0.02 + 0.7 * body.swash, edge);
    // Whitecaps are on the steep fronts of waves, in patches that come and go.
    let patches = pattern_at(plan + 9.0 * gust.bend, vec2(17.0, 6.0), -2.0 * body.drift.xy, footprint).b + 0.4 * broad - 0.7;
    let front = min(-dot(waves.slope, normalize(body.octaves[0].xy)) / (waves.spread + 1e-4), 3.0);
    let whitecap = 0.72 * smoothstep(-1.3, 0.4, 5.5 * patches + 0.6 * front - body.breaking);
    let ashore = values.foam * max(0.85 * line, breaker) * (0.65 + 0.35 * gust.strength);
    let amount = ashore + sqrt(values.foam) * adrift + whitecap + waves.splash;
    // From afar the lace is lost, and only its mean is left.
    let softness = 0.12 + 0.3 * saturate(footprint * 3.0);
    let thickness = lace + amount - 1.0;
    return smoothstep(-softness, softness, thickness) * saturate(0.5 + 1.4 * thickness) * saturate(amount * 6.0);
}

fn water_from_above(on: OnSheet, flows: bool, has_lamps: bool) -> vec4f {
    let uv = on.clip.xy * frame.size.zw;
    let ray = pixel_ray(uv);
    let level = body.origin.z - on.fall;
    let ahead = level / min(ray.z, -1e-6);
    let world = ray * ahead;
    let to_eye = -normalize(ray);
    let noise = pixel_noise(on.clip.xy);
    let footprint = footprint_at(world);
    let gust = gust_at(world.xy, footprint);
    let waves = waves_at(world.xy, on.flow_rim.xy, flows, footprint, gust);

    // At a low angle the faces turned to the eye fill most of the view, which is why a rough sea is dark.
    let lean = to_eye.xy * square(waves.spread) / (to_eye.z + 0.9 * waves.spread + 1e-4) * 0.75;
    let normal = normalize(vec3(lean - waves.slope, 1.0));
    let facing = max(dot(normal, to_eye), 0.35 * to_eye.z);
    let reflectance = water_reflectance(max(facing, 1e-4), REFRACTIVE_INDEX);

    let scatter = unseen_slope(waves, on.clip.xy);
    let facet = normalize(vec3(0.6 * (lean * smoothstep(0.04, 0.12, waves.spread) - waves.slope + scatter), 1.0));
    let turned = reflect(-to_eye, facet);
    let bounced = vec3(turned.xy, abs(turned.z));
    var land: vec4f;
    if REFLECTIONS {
        land = planar_reflection(uv, ahead, bounced, noise);
    } else {
        land = cubemap_reflection(world, bounced);
    }
    let skyward = reflect(-to_eye, normalize(normal + vec3(0.7 * scatter, 0.0)));
    let mirrored = (sky_radiance(vec3(skyward.xy, abs(skyward.z))) * (1.0 - land.a) + land.rgb) * values.colour.a;

    let fog = fog_light_at(world);
    let open = key_illuminance(world, fog);
    let sunlit = unshadowed(world + vec3(waves.slope * 0.5, 0.0), vec3(0.0, 0.0, 1.0), depth_in_hollow(world), noise);
    var glints = open * sunlit * glitter(normal, to_eye, waves.unseen);
    var lamplight = vec3(0.0);
    if has_lamps {
        let lit = reflect_lamps(Surface(vec3(1.0), normal, pow(waves.unseen + 1.5e-4, 0.25), 0.0, 0.0, 1.0, 0.0, vec4(0.0)), world, to_eye, noise);
        glints += 0.5 * lit.specular;
        lamplight = lit.diffuse;
    }
    // Light spreads under water, so shadows in it are faint, and fainter the clearer it is.
    let murk = values.extinction.g / (values.extinction.g + 0.25);
    // A face that is turned to the light lets more of it in, and a ring's crest gathers it.
    let lensing = max(1.0 + 1.6 * waves.crest - 1.3 * dot(waves.slope, key_direction().xy), 0.2);
    let deep = lensing * values.colour.rgb * (daylight_on_water(fog, open * mix(1.0, sunlit, 0.4 + 0.5 * murk)) + lamplight);
    if per_pixel(body.is_sea, world.x) != 0u && is_sea_painted(on.clip.xy) {
        discard;
    }
    let cheap = mix(deep, mirrored, reflectance) + glints;
    if !REFRACTION {
        return vec4(storable(cheap), ahead);
    }

    let straight = bed_at(uv, level);
    let depth = max(straight.depth, 0.0);
    let bed = refracted_bed(uv, ahead, level, straight, waves.slope);
    // Down with the key light, and up again to the eye.
    let way_up = inverseSqrt(1.0 - (1.0 - square(to_eye.z)) / square(REFRACTIVE_INDEX));
    // A map's game does not bend the ray.
    let path = bed.depth * (way_down() + select(way_up, 1.0 / max(to_eye.z, 0.01), is_prelit()));
    let through = mix(deep, bed.colour * mix(1.0, lensing, saturate(depth * 3.0)), clear_through(path));
    let surge = body.cycles.y + dot(gust.bend, vec2(body.phases[0].w)) * 40.0;
    let edge = depth - body.swash * (0.5 + 0.5 * cos(2.0 * PI * surge));
    let foam = foam_at(world.xy, on.flow_rim.xy, flows, footprint, gust, waves, depth, edge, surge);
    let white = 0.62 * (daylight_on_water(fog, open * sunlit) + lamplight);
    let colour = mix(mix(through, mirrored, reflectance) + glints, white, 0.9 * foam);
    // The last centimetres fade in, though from afar they are less than a pixel.
    let shore = saturate(edge * 40.0 + footprint);
    let near = mix(straight.colour, colour, shore);
    return vec4(storable(mix(near, cheap, smoothstep(body.fade.x, body.fade.y + 1e-3, length(world)))), ahead);
}

@fragment
fn still(on: OnSheet) -> @location(0) vec4f {
    return water_from_above(on, false, false);
}

@fragment
fn still_by_lamps(on: OnSheet) -> @location(0) vec4f {
    return water_from_above(on, false, true);
}

@fragment
fn flowing(on: OnSheet) -> @location(0) vec4f {
    return water_from_above(on, true, false);
}

@fragment
fn flowing_by_lamps(on: OnSheet) -> @location(0) vec4f {
    return water_from_above(on, true, true);
}
