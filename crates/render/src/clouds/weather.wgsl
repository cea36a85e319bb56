// The clouds of the whole planet. Lengths are kilometres.

// Round lumps, at three sizes.
@group(1) @binding(4) var billows: texture_3d<f32>;
// By longitude and latitude: how cloudy it is, and how far the clouds are sheets.
@group(1) @binding(5) var weather_map: texture_2d<f32>;

// The way up at an offset from the camera.
fn up_at(offset: vec3f) -> vec3f {
    return normalize(offset + vec3(0.0, 0.0, frame.sky.radius + frame.eye.z / 1000.0));
}

// The odds of cloud about a place, as a logarithm, with the variance of what is too fine to have been counted. Each scale
// adds its own noise to the odds, so clouds gather in clusters of clusters, and have an edge at whatever scale is seen.
struct Odds {
    sum: f32,
    unseen: f32,
}

// Adds lumps that repeat in `period`, with a standard deviation of `strength`.
fn with_lumps(odds: Odds, place: vec3f, period: f32, strength: f32, footprint: f32) -> Odds {
    // They are bent, or their repeats would stand in rows.
    let own = place / period;
    let bent = own + 0.2 * sin(1.1 * own.yzx + 1.3 * sin(0.43 * own.zxy));
    let lumps = (textureSampleLevel(billows, tiling_sampler, bent, 0.0).r - 0.56) * 6.0;
    let kept = smoothstep(0.13 * period, 0.03 * period, footprint);
    return Odds(odds.sum + strength * kept * lumps, odds.unseen + square(strength) * (1.0 - kept * kept));
}

// The share of the sky that odds cover, with their unseen part averaged out (MacKay 1992).
fn cover_of(odds: Odds) -> f32 {
    return 1.0 / (1.0 + exp(-odds.sum * inverseSqrt(1.0 + 0.39 * odds.unseen)));
}

// `local_cover` in `weather.rs` has the same, without the lumps.
fn weather_at(offset: vec3f, footprint: f32) -> Odds {
    let up = up_at(offset);
    let own = (frame.planet_from_local * vec4(up, 0.0)).xyz;
    let uv = vec2(compass_u(own), clamp(0.5 - asin(clamp(own.z, -1.0, 1.0)) / PI, 0.001, 0.999));
    let map = textureSampleLevel(weather_map, tiling_sampler, uv, 0.0);
    // The layout's own weather holds round it, and farthest where the planet's is like it.
    let from_home = distance(up, frame.local_from_layout[2].xyz) * frame.sky.radius;
    let away = smoothstep(40.0, 650.0, from_home * exp(2.6 * abs(map.r - frame.weather.x) - 0.7)) * frame.weather.z;
    let spread = smoothstep(8.0, 70.0, from_home) * (1.15 - 0.6 * map.g);
    let at_home = log((frame.weather.x + 1e-5) / (1.0 + 1e-5 - frame.weather.x)) * sqrt(1.0 + 2.2 * square(spread));
    let place = own * frame.sky.radius;
    var odds = Odds(mix(mix(at_home, clamp(at_home, -7.0, 7.0), saturate(12.0 * away)), 17.0 * (map.r - frame.weather.y), away), 0.0);
    odds = with_lumps(odds, place, 1130.0, 1.3 * away * spread, footprint);
    odds = with_lumps(odds, place.yzx, 291.0, 1.7 * spread, footprint);
    return with_lumps(odds, place.zxy, 73.0, 1.6 * spread, footprint);
}

struct Sheet {
    cover: f32,
    // From 0 to 1.
    thickness: f32,
}

// The clouds at an offset from the camera, as a flat sheet. Where single heaps are large enough to see, they are the
// ones that the camera finds when it comes down among them.
fn cloud_sheet(offset: vec3f, footprint: f32) -> Sheet {
    let odds = weather_at(offset, footprint);
    let own = own_weather_at(length(offset));
    let cover = mix(frame.sky.clouds, cover_of(odds), own);
    // Far off, where many repeats of their map are in view, a larger copy of it is mixed in aslant.
    let place = across_cloud_map(offset.xy * 1000.0) + frame.cloud_place.xy;
    let aslant = vec2(dot(place, vec2(0.53, 0.31)), dot(place, vec2(-0.31, 0.53)));
    let maps = vec2(cloud_map_at(offset.xy * 1000.0, vec2(1.0)).r, textureSampleLevel(cloud_map, tiling_sampler, aslant, 0.0).r);
    let share = 0.58 * smoothstep(70.0, 190.0, length(offset));
    let body = cloud_body(0.5 + dot(maps - 0.5, normalize(vec2(1.0 - share, share))) * (1.0 - 0.2 * share), cover);
    let blur = smoothstep(0.8, 3.5, footprint);
    let thickness = own * saturate(odds.sum / (7.0 + abs(odds.sum)) + 0.12) + 0.3 * (1.0 - blur) * (min(body, 1.3) - 0.9 * cover);
    return Sheet(mix(smoothstep(0.1, 0.45, body) * saturate(25.0 * cover), cover * (0.6 + 0.4 * cover), blur), saturate(thickness + 0.1));
}

// How far the clouds at a distance from the camera have their own weather, and not that under the camera.
fn own_weather_at(distance: f32) -> f32 {
    return frame.afar * smoothstep(20.0, 70.0, distance);
}
