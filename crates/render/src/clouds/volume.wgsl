// Clouds along a ray: heaps in a shell round the planet, and a veil of cirrus far over them.
//
// A ray steps through the heaps for their cover, and keeps one place in them, by chance and in proportion to how
// much of it is seen. Only that place is lit, and the frames average out.

// Extinction per metre in the thick of a cloud.
const CLOUD_EXTINCTION = 0.03;
const CIRRUS_HEIGHT = 8.0;

struct Cloud {
    // Already multiplied by the cover.
    light: vec3f,
    cover: f32,
    // In kilometres.
    distance: f32,
}

// Positive inside a cloud. One is about the width of a cloud's flank. `at.z` is metres over the base.
fn cloud_inside(at: vec3f, cover: f32) -> f32 {
    let share = at.z / CLOUD_DEPTH;
    let map = cloud_map_at(at.xy, vec2(1.0));
    let body = min(cloud_body(map.r, cover), 0.55 + 0.33 * cloud_body(map.r, cover));
    let lumps = large_lumps_at(at, map);
    let heap = body - share * (0.4 + 0.8 * share) - (0.72 - lumps) * (0.45 + 0.7 * saturate(share * 3.0));
    return min(heap, 5.0 * (min(share, 1.0 - share) - 0.12 * (1.0 - lumps) * (0.3 + cover)));
}

fn lumps_at(at: vec3f, repeats: f32) -> f32 {
    let place = vec3(across_cloud_map(at.xy) + frame.cloud_drift.xy, at.z / CLOUD_PERIOD) * repeats - vec3(0.0, 0.0, frame.cloud_drift.z);
    return textureSampleLevel(billows, tiling_sampler, place, 0.0).r;
}

// The map pushes them about, or they would stand in rows.
fn large_lumps_at(at: vec3f, map: vec4f) -> f32 {
    return lumps_at(at + vec3(700.0 * map.b, 350.0 * map.r, 300.0 * map.g), 13.0);
}

// Small lumps fray the edges. The foot of a cloud is thinner and more ragged than its top.
fn frayed_density(at: vec3f, inside: f32) -> f32 {
    let firmness = saturate(at.z / CLOUD_DEPTH * 2.5);
    let frayed = inside + (lumps_at(at, 59.0) - 0.6) * mix(0.34, 0.24, firmness);
    return cloud_density(frayed * mix(0.45, 1.0, firmness));
}

fn cloud_density(inside: f32) -> f32 {
    return CLOUD_EXTINCTION * smoothstep(0.0, 0.2, inside);
}

fn place_in_clouds(ray: Ray, place: f32) -> vec3f {
    return vec3(ray.direction.xy * (place - ray.start) * 1000.0, height_at(ray, place) * 1000.0 - frame.sky.cloud_base);
}

fn heap_radiance(ray: Ray, place: f32, cover: f32, noise: f32) -> vec3f {
    let height = height_at(ray, place);
    let at = place_in_clouds(ray, place);
    let up = light_up_at(ray, place, height, key_direction());
    let light = vec3(key_direction().xy, up);
    let beside = at + light * 40.0 * noise;
    var depth = frayed_density(beside, cloud_inside(beside, cover)) * 40.0;
    var stride = 90.0;
    for (var i = 0; i < 3; i++) {
        depth += cloud_density(cloud_inside(at + light * (stride * (0.625 + noise) - 16.0), cover)) * stride;
        stride *= 2.6;
    }
    let cosine = dot(ray.direction, key_direction());
    // Thin rims throw the light forward. What has been scattered many times goes every way, and far deeper.
    let rim = 0.5 * droplet_phase(cosine, 0.7) * exp(-0.5 * depth);
    let diffused = 0.26 * (1.0 - 0.35 * cosine) * (0.72 * exp(-0.42 * depth) + 0.28 / (1.0 + 0.16 * depth));
    let share = saturate(at.z / CLOUD_DEPTH);
    let map = cloud_map_at(at.xy, vec2(1.0));
    // Less of it gathers in the folds between lumps, and at the foot, where it leaks out.
    let gathered = (0.45 + 0.65 * smoothstep(0.3, 0.85, large_lumps_at(at, map))) * (0.6 + 0.4 * smoothstep(0.03, 0.35, share));
    let direct = frame.sky.key_in_air * rgb_of(sunlight(height, up)) * (rim + diffused * gathered);
    let around = mix(0.7 * daylight.clear_sky.rgb + 0.35 * daylight.ambient[5].rgb, 1.25 * daylight.clear_sky.rgb, sqrt(share));
    // A closed deck is lit through itself, from above.
    let body = saturate(cloud_body(map.r, cover) / 1.3);
    let mottle = cloud_map_at(at.xy, vec2(2.0)).g;
    let deck = daylight.overcast.rgb * (1.75 - 0.75 * body - 0.5 * mottle + 0.9 * share);
    let from_under = 1.0 - smoothstep(0.3, 0.9, (ray.height * 1000.0 - frame.sky.cloud_base) / CLOUD_DEPTH);
    return mix(direct + around * daylight_share(up), deck, smoothstep(0.5, 1.0, cover) * max(saturate(depth * 0.4), smoothstep(0.9, 1.0, cover)) * from_under);
}

// `spread` is the angle that the ray stands for, in radians.
fn heaps_along(ray: Ray, limit: f32, spread: f32, noise: vec2f, steps: u32) -> Cloud {
    let base = crossing(ray, frame.sky.cloud_base / 1000.0);
    let top = crossing(ray, (frame.sky.cloud_base + CLOUD_DEPTH) / 1000.0);
    let is_under = ray.height * 1000.0 < frame.sky.cloud_base;
    let enter = select(max(ray.start, -top), base, is_under);
    let far_side = select(top, -base, !is_under && ray.start < 0.0 && base > 0.0);
    let leave = select(min(min(far_side, ray.start + limit), enter + 30.0), enter, is_under && meets_ground(ray));
    let cover = mix(frame.sky.clouds, cover_of(weather_at(ray.direction * (enter - ray.start), 0.0)), own_weather_at(enter - ray.start));
    let finest = min(0.022 + 1.5 * spread * (enter - ray.start), 0.1 + 0.03 * (leave - enter));

    var place = enter;
    var stride = finest * noise.x;
    var clear = 1.0;
    var chance = noise.y;
    var kept = enter;
    for (var i = 0u; i < steps && place + stride < leave && clear > 0.02; i++) {
        place += stride;
        let at = place_in_clouds(ray, place);
        let inside = cloud_inside(at, cover);
        // Long strides where no cloud is near. Except close to the camera, all are long enough to get most of the
        // way across.
        let least = max(finest, min(0.55 * (leave - place) / f32(steps - i), 6.0 * (place - ray.start) / f32(steps)));
        stride = max(least, min(-0.3 * inside - 0.03, 0.3) * (0.6 + 0.8 * noise.x));
        // They thin out round the camera, which would otherwise go blind on its way up through them.
        let thinned = square(square(smoothstep(0.1, 1.2, place - ray.start)));
        let stopped = clear * (1.0 - exp(-frayed_density(at, inside) * 1000.0 * least * thinned));
        clear -= stopped;
        // A reservoir of one, which reuses its random number.
        let share = stopped / max(1.0 - clear, 1e-6);
        kept = select(kept, place, chance < share);
        chance = select((chance - share) / max(1.0 - share, 1e-6), chance / max(share, 1e-6), chance < share);
    }
    let opacity = min((1.0 - clear) / 0.98, 1.0);
    return Cloud(heap_radiance(ray, kept, cover, noise.x) * opacity, opacity, max(kept - ray.start, 0.001));
}

fn cirrus_along(ray: Ray, limit: f32) -> Cloud {
    let shell = crossing(ray, CIRRUS_HEIGHT);
    let is_under = ray.height < CIRRUS_HEIGHT;
    let place = select(-shell, shell, is_under);
    let distance = place - ray.start;
    let plan = ray.direction.xy * distance * 1000.0;
    // These are larger than the map and would not come round with its drift, so they stand still.
    let still = across_cloud_map(plan) + frame.cloud_place.xy;
    let patches = textureSampleLevel(cloud_map, tiling_sampler, still / 9.0 + 0.37, 0.0).r;
    let streaks = textureSampleLevel(cloud_map, tiling_sampler, vec2(dot(still, vec2(0.3, 0.17)), dot(still, vec2(-0.17, 0.3))), 0.0).b;
    let depth = 0.16 * saturate(frame.sky.clouds * 6.0) * square(saturate(1.7 * streaks * patches - 0.22));
    let is_met = distance > 0.0 && distance < limit && shell > 0.0 && !(is_under && meets_ground(ray));
    // It thins out as the camera comes to it.
    let cover = (1.0 - exp(-depth / max(shell / frame.sky.radius, 0.15))) * f32(is_met) * saturate(abs(ray.height - CIRRUS_HEIGHT));
    let up = light_up_at(ray, place, CIRRUS_HEIGHT, key_direction());
    let sun = frame.sky.key_in_air * rgb_of(sunlight(CIRRUS_HEIGHT, up));
    let light = sun * (0.12 + 0.4 * droplet_phase(dot(ray.direction, key_direction()), 0.7)) + 0.8 * daylight.clear_sky.rgb * daylight_share(up);
    return Cloud(light * cover, cover, max(distance, 0.001));
}

// As far as `limit` kilometres.
fn clouds_along(ray: Ray, limit: f32, spread: f32, noise: vec2f, steps: u32) -> Cloud {
    let heaps = heaps_along(ray, limit, spread, noise, steps);
    let cirrus = cirrus_along(ray, limit);
    let is_over = ray.height > CIRRUS_HEIGHT;
    let shares = select(vec2(1.0, 1.0 - heaps.cover), vec2(1.0 - cirrus.cover, 1.0), is_over);
    let covers = shares * vec2(heaps.cover, cirrus.cover) + vec2(1e-6, 0.0);
    let distance = dot(covers, vec2(heaps.distance, cirrus.distance)) / (covers.x + covers.y);
    return Cloud(heaps.light * shares.x + cirrus.light * shares.y, covers.x + covers.y, distance);
}
