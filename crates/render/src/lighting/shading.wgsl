// How a surface answers the sun, the sky and lamps. Deferred and forward passes share it.

// Walter 2007: the GGX distribution. `a` is the square of perceptual roughness.
fn distribution(n_h: f32, a: f32) -> f32 {
    return a * a / (PI * square(n_h * n_h * (a * a - 1.0) + 1.0));
}

// Hammon 2017: height-correlated Smith masking, over 4 n.l n.v.
fn visibility(n_l: f32, n_v: f32, a: f32) -> f32 {
    return 0.5 / max(mix(2.0 * n_l * n_v, n_l + n_v, a), 1e-4);
}

// Schlick 1994.
fn fresnel(head_on: vec3f, grazing: f32, cosine: f32) -> vec3f {
    let x = 1.0 - saturate(cosine);
    return head_on + (max(vec3(grazing), head_on) - head_on) * square(x * x) * x;
}

// Light is kept in two parts, since glass lets the picture through its diffuse part only.
struct Reflected {
    diffuse: vec3f,
    specular: vec3f,
}

fn head_on_reflectance(surface: Surface) -> vec3f {
    // Grass, earth and foliage shade their own glints.
    let matt = 1.0 - 0.8 * smoothstep(0.75, 0.95, surface.roughness);
    return mix(vec3(0.04 * matt), surface.albedo, surface.metallic);
}

fn reflect_light(surface: Surface, to_eye: vec3f, to_light: vec3f, illuminance: vec3f) -> Reflected {
    let facing = dot(surface.normal, to_light);
    let n_l = max(facing, 0.0);
    let halfway = normalize(to_eye + to_light + 1e-6);
    // The floor keeps the sun's glint wider than a pixel.
    let a = max(square(surface.roughness), 0.012);
    let lobe = distribution(saturate(dot(surface.normal, halfway)), a) * visibility(n_l, abs(dot(surface.normal, to_eye)), a);
    let specular = fresnel(head_on_reflectance(surface), 1.0 - a, dot(halfway, to_eye)) * lobe * n_l;
    // Leaves lie every way, so light wraps round a crown, and what passes through them comes out yellower.
    let wrapped = mix(n_l, saturate(0.25 + 0.75 * facing), saturate(surface.translucency * 2.5));
    let through = surface.translucency * (0.1 + 1.3 * square(square(saturate(-dot(to_eye, to_light)))));
    let diffuse = surface.albedo * (1.0 - surface.metallic) * (wrapped + through * vec3(1.25, 1.2, 0.45)) / PI;
    return Reflected(diffuse * illuminance, specular * illuminance);
}

// The daylight at a point, before shadows.
fn fog_light_at(world: vec3f) -> FogLight {
    return light_in_fog(fog_above(frame.eye.z + world.z, frame.sky.fog_top));
}

fn key_illuminance(world: vec3f, fog: FogLight) -> vec3f {
    let natural = key_at_level(frame.eye.z + world.z) * clear_of_clouds(world, key_direction()) * fog.beam;
    return select(natural, frame.own_sun.rgb, is_prelit());
}

fn ambient_in_fog(normal: vec3f, fog: FogLight) -> vec3f {
    return ambient_radiance(normal) * fog.passed + fog.scattered * (0.55 + 0.45 * normal.z);
}

fn reflect_surroundings(surface: Surface, to_eye: vec3f, fog: FogLight) -> Reflected {
    let mirrored = reflect(-to_eye, surface.normal);
    var seen = ambient_in_fog(mirrored, fog);
    if surface.roughness < 0.7 {
        // Hills and trees usually hide the lowest of the sky.
        let sharp = mix(daylight.ambient[5].rgb, sky_radiance(mirrored), smoothstep(-0.02 - surface.roughness, 0.12 + surface.roughness, mirrored.z));
        seen = mix(sharp, seen, smoothstep(0.2, 0.7, surface.roughness));
    }
    let share = fresnel(head_on_reflectance(surface), square(1.0 - surface.roughness), dot(surface.normal, to_eye));
    let diffuse = surface.albedo * (1.0 - surface.metallic) * (1.0 + surface.translucency) * ambient_in_fog(surface.normal, fog);
    // Whatever hides the sky is itself lit, and throws some light back.
    let bounce = surface.albedo * (1.0 - surface.metallic) * daylight.ambient[5].rgb * 0.6 * (1.0 - surface.openness);
    let is_baked = surface.baked.r + surface.baked.g + surface.baked.b > 0.0;
    let baked = surface.baked.rgb * frame.own_sun.w * surface.openness;
    return Reflected(
        select(diffuse * surface.openness + bounce, surface.albedo * baked, is_baked),
        select(seen * surface.openness, baked, is_baked) * share,
    );
}

// As the camera sees it. `focus` multiplies the key light.
fn shade(surface: Surface, world: vec3f, focus: f32, noise: f32, has_lamps: bool) -> Reflected {
    let hollow = depth_in_hollow(world);
    let sunlit = focus * unshadowed(world, surface.normal, hollow, noise);
    return shade_towards(surface, world, -normalize(world), hollow, sunlit, noise, has_lamps);
}

// `hollow` is from `depth_in_hollow`.
fn shade_towards(surface: Surface, world: vec3f, to_eye: vec3f, hollow: f32, sunlit: f32, noise: f32, has_lamps: bool) -> Reflected {
    let fog = fog_light_at(world);
    let key = reflect_light(surface, to_eye, key_direction(), key_illuminance(world, fog) * sunlit);
    let around = reflect_surroundings(surface, to_eye, fog);
    var lit = Reflected();
    if has_lamps {
        lit = reflect_lamps(surface, world, to_eye, noise);
    }
    // Hollows too small for the shadow map still lose some sun.
    var reached = mix(0.55, 1.0, saturate(surface.openness * 1.3)) * (1.0 - surface.baked.a);
    // A tunnel may run on beyond the last shadow map.
    reached *= saturate(2.0 - hollow / 15.0);
    let skylight = skylight_at_depth(hollow);
    let glow = surface.albedo / max(dot(surface.albedo, LUMINANCE), 1e-3) * surface.glow * frame.exposure;
    return Reflected(
        key.diffuse * reached + around.diffuse * skylight + lit.diffuse,
        key.specular * reached + around.specular * skylight + lit.specular + glow,
    );
}
