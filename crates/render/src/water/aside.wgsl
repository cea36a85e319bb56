// Lights the G-buffer of a mirrored view or of a cubemap: no ambient occlusion, and one read of each kind of shadow.
// Colour is premultiplied by alpha, which is zero where the sky shows. Nearness is 1,000 over a distance in metres.

struct Aside {
    // For a mirror: from a texel of the upright picture and its depth.
    world_from_texel: mat4x4f,
    eye: vec3f,
    // The water's height from the camera.
    level: f32,
    // From a place in the camera's picture to the same in the mirror's, which has a jitter of its own.
    shift: vec2f,
    // Metres over the water to which things are wet.
    wet: f32,
    padding: f32,
}

@group(3) @binding(0) var<uniform> aside: Aside;
@group(3) @binding(1) var camera_depths: texture_2d<f32>;

// `path` runs to the point from the water that mirrors it.
fn lit_aside(texel: vec2i, world: vec3f, path: vec3f, noise: f32, has_lamps: bool) -> vec3f {
    let is_wet = 1.0 - smoothstep(0.6 * aside.wet, aside.wet + 1e-3, world.z - aside.level);
    let surface = wetted(surface_at(texel), is_wet);
    let sunlit = unshadowed_where_kept(world, surface.normal, noise);
    let light = shade_towards(surface, world, normalize(aside.eye - world), depth_in_hollow(world), sunlit, noise, has_lamps);

    let level = frame.eye.z + aside.level;
    let fog = fog_along(level, normalize(path), length(path), frame.sky.fog_top);
    let clear = rgb_of(exp(-optical_depth_of(max(level, 0.0) / 1000.0, path / 1000.0)));
    // The sky at the horizon is the colour of thick air.
    let literal = literal_at(texel);
    let own = select(light.diffuse + light.specular, literal.rgb, literal.a > 0.5);
    let hazy = mix(sky_radiance(vec3(path.xy, 0.0)), own, clear);
    let natural = mix(fog_radiance(fog, 0.5, 1.0), hazy, exp(-fog.depth));
    let own_fog = or_own_fog(Haze(), length(path));
    return storable(select(natural, own * own_fog.clear + own_fog.glow, is_prelit()));
}

struct Mirrored {
    @location(0) colour: vec4f,
    @location(1) nearness: vec4f,
}

// The nearness of what the camera sees at a place, if that hides the water, and otherwise zero.
fn hider_at(uv: vec2f) -> f32 {
    let depth = textureLoad(camera_depths, vec2i(clamp(uv * frame.size.xy, vec2(0.0), frame.size.xy - 1.0)), 0).r;
    return select(0.0, depth * 1000.0 / NEAR, pixel_ray(uv).z * NEAR > aside.level * depth);
}

fn mirrored(screen: Screen, has_lamps: bool) -> Mirrored {
    // Beyond the far shore a mirrored ray starts inside the land and sees the sky. The texels just beyond it are
    // filtered into the picture, so they repeat those before it.
    let size = vec2f(textureDimensions(depths));
    let uv = screen.uv - aside.shift - vec2(0.0, 0.6 * frame.size.w);
    let hider = hider_at(uv);
    let is_open = vec2(hider_at(uv + vec2(0.0, 1.0 / size.y)), hider_at(uv + vec2(0.0, 2.0 / size.y))) == vec2(0.0);
    let down = select(0.0, select(select(0.0, 2.0, is_open.y), 1.0, is_open.x), hider > 0.0);
    let place = vec2(screen.pixel.x, min(screen.pixel.y + down, size.y - 0.5));
    let texel = vec2i(vec2(place.x, size.y - place.y));
    let depth = textureLoad(depths, texel, 0).r;
    if depth <= 0.0 {
        return Mirrored(vec4(0.0), vec4(hider));
    }
    let at = aside.world_from_texel * vec4(place, depth, 1.0);
    let world = at.xyz / max(at.w, 1e-6);
    let path = (world - aside.eye) * max((world.z - aside.level) / (world.z - aside.eye.z), 1e-5);
    let light = lit_aside(texel, world, path, pixel_noise(screen.pixel.xy), has_lamps);
    return Mirrored(vec4(light, 1.0), vec4(select(1000.0 * at.w, hider, hider > 0.0)));
}

@fragment
fn mirror(screen: Screen) -> Mirrored {
    return mirrored(screen, false);
}

@fragment
fn mirror_by_lamps(screen: Screen) -> Mirrored {
    return mirrored(screen, true);
}

// In plan, for what is seen at an elevation on a bearing, if that is out of the water.
fn nearness_at(bearing: f32, elevation: f32) -> f32 {
    let direction = compass_direction(bearing, elevation);
    let nearness = textureLoad(depths, vec2i(cube_place(direction) * FACE), 0).r / NEAR * max(abs(direction.x), abs(direction.y));
    return select(0.0, 1000.0 * nearness, elevation > (aside.level - aside.eye.z) * nearness);
}

// What is mirrored stands a little way back from the shore.
fn nearness_on(bearing: f32) -> f32 {
    let low = vec4(nearness_at(bearing, 0.008), nearness_at(bearing, -0.023), nearness_at(bearing, -0.055), nearness_at(bearing, -0.12));
    return 0.85 * max(max(low.x, low.y), max(low.z, low.w));
}

fn probed(screen: Screen, has_lamps: bool) -> vec4f {
    let place = vec2(screen.pixel.x / FACE, fract(screen.pixel.y / FACE));
    if place.x >= 6.0 {
        // A mean over some degrees. A step from a post or a pier to the far bank would tear the reflection.
        var sum = 0.0;
        for (var i = -3; i <= 3; i++) {
            sum += nearness_on(place.x + 0.013 * f32(i)) * f32(4 - abs(i));
        }
        return vec4(sum / 16.0);
    }
    let texel = vec2i(place * FACE);
    let depth = textureLoad(depths, texel, 0).r;
    let path = cube_direction(u32(place.x), fract(place) * 2.0 - 1.0) * NEAR / max(depth, 1e-9);
    if depth <= 0.0 || aside.eye.z + path.z < aside.level - 1.0 {
        return vec4(0.0);
    }
    return vec4(lit_aside(texel, aside.eye + path, path, pixel_noise(screen.pixel.xy), has_lamps), 1.0);
}

@fragment
fn probe(screen: Screen) -> @location(0) vec4f {
    return probed(screen, false);
}

@fragment
fn probe_by_lamps(screen: Screen) -> @location(0) vec4f {
    return probed(screen, true);
}
