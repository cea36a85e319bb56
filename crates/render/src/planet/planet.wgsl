// Lights far ground and the open sea, and lays the clouds over them. Lengths are kilometres, and the colour is
// premultiplied.

@group(3) @binding(0) var colours: texture_2d<f32>;
@group(3) @binding(1) var shapes: texture_2d<f32>;
@group(3) @binding(2) var extras: texture_2d<f32>;
@group(3) @binding(3) var depths: texture_2d<f32>;

// The variance of the sea's slopes in a moderate wind (Cox and Munk 1954).
const SEA_SLOPES = 0.036;

// The sun's or the moon's light at a place.
struct Daytime {
    direction: vec3f,
    // Illuminance square to it, and the sky's mean radiance.
    beam: vec3f,
    sky: vec3f,
}

fn daytime_at(up: vec3f, height: f32) -> Daytime {
    // The sun where it has not long set, and otherwise the moon.
    let is_moon = frame.sky.light_count > 1u && dot(up, frame.sky.lights[0].xyz) < -0.1;
    let light = select(frame.sky.lights[0], frame.sky.lights[1], is_moon);
    let rise = dot(up, light.xyz);
    let glow = frame.sky.night_glow * vec3(1.9, 2.2, 2.8);
    return Daytime(light.xyz, light.w * rgb_of(sunlight(height, rise)), light.w * 2.1 * rgb_of(bounced(height, rise)) + glow);
}

// The sun's glitter and the sky, as the sea mirrors them.
fn sea_mirror(up: vec3f, to_eye: vec3f, day: Daytime, sky: vec3f) -> vec3f {
    let halfway = normalize(to_eye + day.direction);
    let tilt = max(dot(halfway, up), 0.05);
    let facets = exp((1.0 - 1.0 / square(tilt)) / SEA_SLOPES) / (PI * SEA_SLOPES * square(square(tilt)));
    let facing = max(dot(to_eye, up), 0.0);
    let rise = max(dot(day.direction, up), 0.0);
    let glitter = fresnel(vec3(0.02), 1.0, dot(halfway, to_eye)) * facets * rise / (rise + 0.1) / (4.0 * (facing + 0.1));
    // At a low angle the faces turned to the eye fill most of the view.
    return day.beam * glitter + sky * fresnel(vec3(0.02), 1.0, sqrt(square(facing) + SEA_SLOPES));
}

@fragment
fn fragment(screen: Screen) -> @location(0) vec4f {
    let pixel = vec2i(screen.pixel.xy);
    let depth = textureLoad(depths, pixel, 0).r;
    if depth <= 0.0 {
        return vec4(0.0);
    }
    let surface = unpack_surface(textureLoad(colours, pixel, 0), textureLoad(shapes, pixel, 0), textureLoad(extras, pixel, 0));
    let ray = ray_from(eye_height(), normalize(pixel_ray(screen.uv)));
    let distance = to_ground(ray, length(pixel_ray(screen.uv)) * NEAR / 1000.0 / depth);
    let world = ray.direction * distance * 1000.0;
    let up = up_at(ray.direction * distance);
    let height = height_at(ray, ray.start + distance);
    let share = afar_at(distance);
    let is_sea = abs(surface.roughness - SEA_ROUGHNESS) < 0.002 && surface.metallic == 0.0;

    // The sheet of cloud lies among the heaps that it takes over from, and far off at one height over the sea.
    let level = mix((frame.sky.cloud_base + 0.4 * CLOUD_DEPTH) / 1000.0, 2.4, smoothstep(130.0, 600.0, distance));
    let to_sheet = select(distance, max(-crossing(ray, level) - ray.start, 0.0), height < level);
    let facing = max(dot(-ray.direction, up), 0.03);
    let footprint = distance * length(frame.ray_down.xyz) * frame.size.w * inverseSqrt(facing);
    let sheet = cloud_sheet(ray.direction * to_sheet, footprint);
    let among = daytime_at(up, level + 1.5 * sheet.thickness);
    let rise = dot(up, among.direction);
    // One more reading, towards the light, gives both the shadow on the ground and the clouds' own relief.
    let towards = (among.direction - up * rise) / max(rise, 0.12);
    let aside = max(level - height, 0.0) * length(towards) + 0.7 * footprint;
    let before = cloud_sheet(world / 1000.0 + up * (level - height) + normalize(towards + 1e-6) * aside, footprint);
    let over_peaks = smoothstep(level + 2.2, level + 0.2, height);

    var day = daytime_at(up, height);
    day.sky += 0.16 * among.beam * max(rise, 0.0) * before.cover / PI;
    day.beam *= 1.0 - 0.85 * before.cover * over_peaks;
    var sky = day.sky;
    if is_sea {
        // Near by, the sea has the light of the waves that it takes over from.
        let fog = fog_light_at(world);
        sky = mix(sky_radiance(vec3(ray.direction.xy, abs(ray.direction.z) + 0.12)), sky, share);
        day.beam = mix(key_illuminance(world, fog), day.beam, share);
        day.sky = mix(ambient_in_fog(vec3(0.0, 0.0, 1.0), fog), day.sky, share);
    }
    let normal = select(surface.normal, up, is_sea);
    let skylit = (0.6 + 0.4 * dot(normal, up)) * surface.openness;
    // Snow, like cloud, throws a low sun onward and stays bright.
    var light = surface.albedo * (day.beam * pow(max(dot(normal, day.direction), 1e-6), 1.0 - 0.3 * surface.albedo.b) / PI + day.sky * skylit * (1.0 + 0.9 * surface.albedo.b));
    light += sea_mirror(up, -ray.direction, day, sky) * f32(is_sea);

    // From the side, heaps hide the gaps between them.
    let hidden = 1.0 - pow(1.0 - 0.995 * sheet.cover, 1.0 + 0.22 * (1.0 / facing - 1.0));
    let opacity = hidden * over_peaks * share;
    let relief = clamp(1.0 + (sheet.thickness - before.thickness) * mix(3.5, 1.5, saturate(2.0 * rise)), 0.3, 1.7);
    let albedo = 0.5 + 0.62 * sheet.thickness;
    // The sides of heaps face a low sun.
    let cloud = albedo * (among.beam * (0.12 + 0.88 * pow(max(rise, 1e-6), 0.7)) * relief / PI + among.sky);
    let ground = select(share, 1.0, is_sea) * (1.0 - opacity);
    return vec4(storable(light * ground + cloud * opacity), ground + opacity);
}
