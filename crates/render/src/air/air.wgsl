// Puts the air, the clouds and the fog in front of the lit picture, from its depth buffer. Alpha is the share of
// the pixel that is not a literal colour.

@group(3) @binding(1) var lit: texture_2d<f32>;
@group(3) @binding(2) var eye_sky_table: texture_2d<f32>;
@group(3) @binding(3) var cloud_layer: texture_2d<f32>;
// From `march_coarsely`.
@group(3) @binding(4) var marched_glow: texture_2d<f32>;
@group(3) @binding(5) var marched_clear: texture_2d<f32>;
// From `light_fog`.
@group(3) @binding(6) var mist: texture_2d<f32>;

fn sky_by_tables(direction: vec3f) -> vec4f {
    return textureSampleLevel(eye_sky_table, tiling_sampler, vec2(compass_u(direction), eye_sky_v(direction)), 0.0);
}

// A ray stops at a surface, whether or not it would go on to meet the planet.
fn path_length(ray: Ray, surface: f32) -> f32 {
    return select(surface, ray_length(ray), surface >= NOTHING);
}

// A path to a surface does not graze the planet or run into its shadow.
fn steps_to(surface: f32) -> u32 {
    return select(frame.sky.air_steps, frame.sky.air_steps / 3u, surface < NOTHING);
}

fn air_by_marching(ray: Ray, surface: f32, steps: u32) -> Haze {
    let air = march(ray, path_length(ray, surface), steps, air_shade());
    return Haze(rgb_of(air.clear), rgb_of(air.light + air.clear * planet_radiance(ray) * f32(surface >= NOTHING)));
}

struct Marched {
    // Alpha is the logarithm of the path's length.
    @location(0) glow: vec4f,
    // Alpha is the length itself, negative where there is no surface. Only equal lengths blend to agree with both.
    @location(1) clear: vec4f,
}

fn length_marks(ray: Ray, surface: f32) -> vec2f {
    // Haze is much the same over the first few metres, whatever stands in it, and hides the end of a long path.
    let length = 1.0 / (1.0 / (path_length(ray, surface) + 0.3) + select(1.0 / 200.0, 0.0, ray.height > 20.0));
    return vec2(log2(length), select(length, -length, surface >= NOTHING));
}

@fragment
fn march_coarsely(screen: Screen) -> Marched {
    // Through the middle of a pixel. From orbit, the depth of one beside it would end the ray high in the air.
    let uv = (floor(screen.uv * frame.size.xy) + 0.5) * frame.size.zw;
    let ray = eye_ray(uv);
    let surface = to_ground(ray, drawn_distance(uv));
    let air = air_by_marching(ray, surface, steps_to(surface));
    let marks = length_marks(ray, surface);
    return Marched(vec4(storable(air.glow), marks.x), vec4(air.clear, marks.y));
}

// The coarse rays serve where they are as long as this one. At edges, and across the thin limb, it is marched itself.
fn marched_air(uv: vec2f, ray: Ray, surface: f32) -> Haze {
    let glow = textureSampleLevel(marched_glow, table_sampler, uv, 0.0);
    let clear = textureSampleLevel(marched_clear, table_sampler, uv, 0.0);
    let is_limb = ray.height > 20.0 && ray.start < 0.0 && crossing(ray, AIR_DEPTH) > 0.0 && crossing(ray, -20.0) == 0.0;
    let marks = length_marks(ray, surface);
    let is_edge = abs(glow.a - marks.x) > 0.04 || abs(clear.a / marks.y - 1.0) > 0.028;
    // A ray that misses the air takes no step, and none of the limb's light from the coarse rays beside it.
    let is_airless = ray_length(ray) == 0.0 || crossing(ray, AIR_DEPTH) == 0.0;
    let is_own = is_limb || is_edge || is_airless;
    let own = air_by_marching(ray, surface, select(0u, steps_to(surface), is_own && !is_airless));
    return Haze(select(clear.rgb, own.clear, is_own), select(glow.rgb, own.glow, is_own));
}

fn through_air(screen: Screen, is_tabled: bool, is_marched: bool, is_foggy: bool) -> vec4f {
    let ray = eye_ray(screen.uv);
    let drawn = drawn_distance(screen.uv);
    let surface = to_ground(ray, drawn);
    let is_sky = drawn >= NOTHING;
    let distance = metres_of_fog(ray, drawn);
    let world = ray.direction * distance;
    var air = Haze();
    var sky = vec3(0.0);
    if is_tabled {
        air = air_before(select(ray.direction * surface * 1000.0, world, is_sky));
        sky = rgb_of(sky_by_tables(ray.direction));
    }
    if is_marched {
        let marched = marched_air(screen.uv, ray, surface);
        air = towards_marched(air, marched);
        sky = mix(sky, marched.glow, frame.sky.marching);
    }
    // Photographs from high up are printed with some of the haze taken out, and so is this, short of the limb.
    let steepness = saturate(-2.5 * (ray.start + surface) / frame.sky.radius);
    air.glow *= 1.0 - 0.5 * frame.afar * steepness;
    // The air in a tunnel is as dark as its walls.
    air.glow *= mix(1.0, hollows.eye_skylight, saturate(2.0 - distance / 400.0));
    air = or_own_fog(air, 1000.0 * drawn);

    // Where nothing was drawn, the picture holds what is beyond the air, already dimmed by it.
    let found = textureLoad(lit, vec2i(screen.pixel.xy), 0);
    let behind = found.rgb;
    var literal = f32(found.a < 0.0) * saturate(air.clear.g / 0.98);
    var colour = select(behind * air.clear + air.glow, behind + sky, is_sky);
    colour = select(colour, mix(behind, colour, literal_haze(air.clear.g)), found.a < 0.0);

    let cloud = textureSampleLevel(cloud_layer, table_sampler, screen.uv, 0.0) * f32(frame.sky.cloud_steps > 0u && !is_before_clouds(ray, surface));
    let is_under_clouds = frame.eye.z < frame.sky.cloud_base;
    colour = select(colour, colour * (1.0 - cloud.a) + cloud.rgb, is_under_clouds);
    if is_foggy {
        let own = textureSampleLevel(mist, table_sampler, screen.uv, 0.0);
        let top = frame.sky.fog_top + own.a;
        // Fog follows the ground round the planet. From high up, it is seen to end some way from the layout.
        let dip = fall_at(world.xy) / distance * f32(!is_sky);
        let path = fog_along(frame.eye.z, ray.direction + vec3(0.0, 0.0, dip), distance, top);
        let beyond = smoothstep(3e4, 9e4, length(world.xy + frame.curve.xy));
        let ended = max(beyond, f32(is_sky && !meets_ground(ray))) * smoothstep(500.0, 3000.0, frame.eye.z - top);
        colour = mix(fog_as_seen(own.rgb, air), colour, max(exp(-path.depth), ended));
        literal *= exp(-path.depth);
    }
    return vec4(storable(select(colour * (1.0 - cloud.a) + cloud.rgb, colour, is_under_clouds)), 1.0 - literal * (1.0 - cloud.a));
}

// A software driver pays for a branch whether or not it is taken, so each case is a shader of its own.
@fragment
fn by_tables(screen: Screen) -> @location(0) vec4f {
    return through_air(screen, true, false, false);
}

@fragment
fn by_tables_in_fog(screen: Screen) -> @location(0) vec4f {
    return through_air(screen, true, false, true);
}

@fragment
fn by_both(screen: Screen) -> @location(0) vec4f {
    return through_air(screen, true, true, false);
}

@fragment
fn by_both_in_fog(screen: Screen) -> @location(0) vec4f {
    return through_air(screen, true, true, true);
}

@fragment
fn by_marching(screen: Screen) -> @location(0) vec4f {
    return through_air(screen, false, true, false);
}

@fragment
fn by_marching_in_fog(screen: Screen) -> @location(0) vec4f {
    return through_air(screen, false, true, true);
}

// For the ray through the middle of the picture, as bits: its radiance, then its transmittance.
@fragment
fn measure(screen: Screen) -> @location(0) vec4u {
    let ray = eye_ray(vec2(0.5));
    let marched = march(ray, ray_length(ray), frame.sky.air_steps, air_shade());
    let to_ground = exp(-optical_depth_of(ray.height, ray.direction * ray_length(ray)));
    let clear = select(clear_to_space(ray), to_ground, meets_ground(ray));
    let radiance = mix(sky_by_tables(ray.direction), marched.light, frame.sky.marching);
    return bitcast<vec4u>(select(radiance, mix(clear, marched.clear, frame.sky.marching), screen.pixel.x > 1.0));
}
