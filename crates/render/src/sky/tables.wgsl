// The sky's look-up tables, each made from the ones before it.

@group(1) @binding(3) var clear_sky_table: texture_2d<f32>;

fn table_unit(screen: Screen, size: vec2f) -> vec2f {
    return floor(screen.pixel.xy) / (size - 1.0);
}

fn ray_with_up(height: f32, up: f32) -> Ray {
    return ray_from(height, vec3(sqrt(max(1.0 - up * up, 0.0)), 0.0, up));
}

@fragment
fn optical_depth(screen: Screen) -> @location(0) vec4f {
    let unit = table_unit(screen, DEPTH_TABLE);
    let height = square(unit.y) * AIR_DEPTH;
    let ray = ray_with_up(height, mix(horizon(height), 1.0, square(unit.x)));
    let steps = steps_along(ray, 1e4, 64u);
    var depth = vec4(0.0);
    for (var i = 0u; i < 64u; i++) {
        let part = step_of(steps, i);
        depth += medium(height_at(ray, part.x)).extinction * part.y;
    }
    return depth;
}

// Hillaire's section 5.5: light of the second order is taken as even all round, and later orders as a
// geometric series.
@fragment
fn bounce(screen: Screen) -> @location(0) vec4f {
    let unit = table_unit(screen, BOUNCE_TABLE);
    let height = max(square(unit.y) * AIR_DEPTH, 0.001);
    let sun = ray_with_up(0.0, (unit.x * 2.0 - 1.0) * abs(unit.x * 2.0 - 1.0)).direction;
    var second = vec4(0.0);
    var kept = vec4(0.0);
    var around = vec2(1.0, 0.0);
    for (var index = 0; index < 48; index++) {
        let up = 1.0 - (f32(index) + 0.5) / 24.0;
        let ray = ray_from(height, vec3(around * sqrt(1.0 - up * up), up));
        around = golden_turn(around);
        let steps = steps_along(ray, ray_length(ray), 14u);
        var clear = vec4(1.0);
        for (var i = 0u; i < 14u; i++) {
            let part = step_of(steps, i);
            let here = height_at(ray, part.x);
            let air = medium(here);
            let scattered = clear * (air.rayleigh + air.mie) * seen_length(air.extinction, part.y);
            second += scattered * sunlight(here, light_up_at(ray, part.x, here, sun)) / (4.0 * PI);
            kept += scattered;
            clear *= exp(-air.extinction * part.y);
        }
        // The ground is taken as a little paler than it is, to make up for the bright band over the horizon.
        let ground = clear * (spectrum_of(frame.sky.ground_albedo) + 0.14) * f32(meets_ground(ray));
        second += ground * sunlight(0.0, sun.z) * max(sun.z, 0.0) / PI;
        kept += ground;
    }
    return log(second / (48.0 - kept) + 1e-12);
}

// The cloudless sky from the ground.
@fragment
fn clear_sky(screen: Screen) -> @location(0) vec4f {
    return vec4(storable(rgb_of(open_sky(ray_from(ground_height(), disc_direction(screen.uv)), 24u, 0.0))), 1.0);
}

// The sky and the planet from the camera.
@fragment
fn eye_sky(screen: Screen) -> @location(0) vec4f {
    let direction = compass_direction(screen.uv.x, eye_sky_elevation(screen.uv.y));
    return min(open_sky(ray_from(frame.sky.table_height, direction), frame.sky.air_steps, air_shade()), vec4(BRIGHTEST));
}

// The colour that the air would have if it were thick, as far as each of a few distances. That changes slowly
// with distance; how thick it really is has a closed form.
@fragment
fn aerial(screen: Screen) -> @location(0) vec4f {
    let slice = floor(screen.pixel.y / AERIAL_ROWS);
    let root = (floor(screen.pixel.y) - slice * AERIAL_ROWS) / (AERIAL_ROWS - 1.0) * 2.0 - 1.0;
    let ray = ray_from(frame.sky.table_height, compass_direction(screen.uv.x, root * abs(root) * PI / 2.0));
    let distance = aerial_reach(ray.height, ray.direction.z) * square(max(slice, 0.1) / (AERIAL_SLICES - 1.0));
    let air = march(ray, distance, frame.sky.air_steps / 3u, air_shade());
    return min(air.light / max(air.hidden, vec4(1e-20)), vec4(BRIGHTEST));
}

// What water, glass and paint mirror: the sky from the ground, with its clouds and fog.
@fragment
fn surroundings(screen: Screen) -> @location(0) vec4f {
    let direction = disc_direction(screen.uv);
    let ray = ray_from(ground_height(), direction);
    let clear = textureLoad(clear_sky_table, vec2i(screen.pixel.xy), 0).rgb;
    let cloud = clouds_along(ray, 1e5, 0.012, vec2(0.5), frame.sky.cloud_steps / 2u);
    let rise = vec3(direction.xy, max(direction.z, 0.002)) * cloud.distance;
    let seen = rgb_of(exp(-optical_depth_of(ray.height, rise)));
    let haze = mix(clear, 0.5 * (daylight.overcast.rgb + daylight.ambient[5].rgb), air_shade());
    let sky = mix(clear, haze, 1.0 - seen) * (1.0 - cloud.cover) + cloud.light * seen + haze * (1.0 - seen) * cloud.cover;
    let fog = fog_along(frame.sky.floor + 2.0, direction, 1e5, frame.sky.fog_top);
    return vec4(storable(mix(fog_radiance(fog, 0.5, 1.0), sky, exp(-fog.depth))), 1.0);
}
