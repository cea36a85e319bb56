// Lamps themselves as points, and their light in the air as cores and a veil.

@group(1) @binding(3) var depths: texture_2d<f32>;

// The standard deviation of a point, and how far it is drawn, in pixels. Any smaller and it would twinkle.
const POINT_SIZE = 0.55;
const POINT_REACH = 2.5;
// The most radiance that a point is given. More would only make it a square.
const BRIGHTEST_POINT = 400.0;
// A core gives way to the veil about this share of its radius.
const CORE_MIDDLE = 0.45;
// How much the air scatters forward, as Schlick's k. It is less than a droplet's, for light scattered twice.
const FORWARD = 0.7;

const NOWHERE = vec4(2.0, 2.0, 0.0, 1.0);

// Vertices come six to a lamp. Each is a corner of the square from -1 to 1.
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(vec2(0x32u, 0x2cu) >> vec2(vertex % 6u) & vec2(1u)) * 2.0 - 1.0;
}

fn clip_from_uv(uv: vec2f) -> vec4f {
    return vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}

// The distance ahead of the surface at a pixel.
fn surface_ahead(pixel: vec2f) -> f32 {
    return NEAR / max(textureLoad(depths, vec2i(clamp(pixel, vec2(0.0), frame.size.xy - 1.0)), 0).r, 1e-12);
}

// What a fragment adds. Alpha holds back what is there, so that no heap of lamps can overflow a half float.
fn added(radiance: vec3f) -> vec4f {
    let light = storable(radiance);
    return vec4(light, max(max(light.r, light.g), light.b) / 30000.0);
}

struct Point {
    @builtin(position) clip: vec4f,
    // In pixels from the lamp.
    @location(0) offset: vec2f,
    @location(1) radiance: vec3f,
}

@vertex
fn point_vertex(@builtin(vertex_index) vertex: u32) -> Point {
    let lamp = lamp_at(vertex / 6u);
    let clip = view.clip_from_world * vec4(lamp.position, 1.0);
    let distance = length(lamp.position);
    let pixel_side = length(frame.ray_down.xyz) * frame.size.w;
    let lantern_pixels = 2.0 * lamp.radius / (clip.w * pixel_side);
    // The eye is logarithmic, so a plain fade would seem to happen all at its end.
    let share = pow(1.0 - smoothstep(2.0, 8.0, lantern_pixels), 3.0) * lamp_beam(lamp, -lamp.position / distance);
    if clip.w < NEAR || !(share > 0.0) {
        return Point(NOWHERE, vec2(0.0), vec3(0.0));
    }
    // Its own lantern and post do not hide it.
    let front = clip.w * 0.995 - 2.5 * lamp.radius;
    let place = uv_from_clip(clip) * frame.size.xy - 0.5;
    let ahead = vec4(
        surface_ahead(floor(place)),
        surface_ahead(floor(place) + vec2(1.0, 0.0)),
        surface_ahead(floor(place) + vec2(0.0, 1.0)),
        surface_ahead(floor(place) + 1.0),
    );
    let clear = step(vec4(front), ahead);
    let rows = mix(clear.xz, clear.yw, fract(place.x));
    let seen = mix(rows.x, rows.y, fract(place.y));

    let steradians = square(pixel_side) * pow(clip.w / distance, 3.0) * 2.0 * PI * square(POINT_SIZE);
    let peak = lamp.colour * haze_before(lamp.position).clear * unclouded(lamp.position) * lamp.candela / (square(distance) * steradians);
    let held = peak * min(1.0, BRIGHTEST_POINT / max(max(peak.r, peak.g), max(peak.b, 1e-9)));
    // Without the jitter, so that every frame draws it alike.
    let offset = quad_corner(vertex) * POINT_REACH;
    return Point(clip_from_uv(uv_from_clip(clip) - frame.jitter + offset * frame.size.zw), offset, held * share * seen);
}

@fragment
fn point_fragment(point: Point) -> @location(0) vec4f {
    let bell = exp(-0.5 * dot(point.offset, point.offset) / square(POINT_SIZE));
    return added(point.radiance * (bell - exp(-0.5 * square(POINT_REACH / POINT_SIZE))));
}

// The share of light scattered into a steradian, for four cosines of the angle that it turns by.
fn lamp_phase(cosine: vec4f) -> vec4f {
    let root = 1.0 - FORWARD * cosine;
    return (1.0 - FORWARD * FORWARD) / (4.0 * PI * root * root);
}

struct Core {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) position_reach: vec4f,
    @location(1) @interpolate(flat, either) axis_narrowness: vec4f,
    // Candela times the air's scattering, and the lantern's radius.
    @location(2) @interpolate(flat, either) light_radius: vec4f,
    // Extinction per metre round the lamp, and on the way from it to the camera.
    @location(3) @interpolate(flat, either) murk: vec2f,
    @location(4) @interpolate(flat, either) index: u32,
}

// The tangents of the two angles between which a circle is seen, from the side.
fn circle_bounds(across: f32, ahead: f32, radius: f32) -> vec2f {
    let half = asin(min(radius / length(vec2(across, ahead)), 1.0));
    let bounds = tan(clamp(atan2(across, ahead) + vec2(-half, half), vec2(-1.57), vec2(1.57)));
    return select(bounds, vec2(-1e3, 1e3), half > 1.57);
}

fn mean_murk_before(world: vec3f) -> f32 {
    // A lamp may be exactly at the camera, and so in no direction.
    let aside = world + 1e-3;
    return -log(max(haze_before(aside).clear.g * unclouded(aside), 1e-20)) / max(length(world), 1e-3);
}

// Lamps with shadows and those without are drawn apart, so that only the first pay for them.
fn core_corner(vertex: u32, has_shadows: bool) -> Core {
    let lamp = lamp_at(vertex / 6u);
    let slot = lamp_texel(vertex / 6u, 2u);
    let reach = select(0.0, bitcast<f32>(slot.x), (slot.z != 0u) == has_shadows);
    // A narrow cone fits in the sphere through its tip and its rim.
    let is_narrow = lamp.narrowness > 2.0;
    let radius = select(reach, 0.5 * reach / (1.0 - 1.0 / max(lamp.narrowness, 2.0)), is_narrow);
    let centre = lamp.position + lamp.axis * select(0.0, radius, is_narrow);
    let extent = vec2(length(frame.ray_across.xyz), length(frame.ray_down.xyz));
    let right = frame.ray_across.xyz / extent.x;
    let down = frame.ray_down.xyz / extent.y;
    let ahead = dot(centre, cross(right, down));
    let x = circle_bounds(dot(centre, right), ahead, radius);
    let y = circle_bounds(dot(centre, down), ahead, radius);
    let uv = saturate(select(vec2(x.x, y.x), vec2(x.y, y.y), quad_corner(vertex) > vec2(0.0)) / extent + 0.5);
    let murk = murk_at(lamp.position);
    return Core(
        select(clip_from_uv(uv), NOWHERE, ahead < -radius || reach <= 0.0),
        vec4(lamp.position, reach),
        vec4(lamp.axis, lamp.narrowness),
        vec4(lamp.colour * lamp.candela * murk, lamp.radius),
        vec2(murk, mean_murk_before(lamp.position)),
        vertex / 6u,
    );
}

@vertex
fn core_vertex(@builtin(vertex_index) vertex: u32) -> Core {
    return core_corner(vertex, false);
}

@vertex
fn shaft_vertex(@builtin(vertex_index) vertex: u32) -> Core {
    return core_corner(vertex, true);
}

// Narrows a span of a ray from the camera to the part within a cone of under a right angle.
fn span_in_cone(span: vec2f, ray: vec3f, nearest: f32, aside: vec3f, axis: vec3f, cosine: f32) -> vec2f {
    // With s metres from the ray's nearest point: (s p + q)^2 = cosine^2 (s^2 + aside^2).
    let p = dot(ray, axis);
    let q = dot(aside, axis);
    let a = p * p - cosine * cosine;
    let discriminant = q * q + a * dot(aside, aside);
    let root = cosine * sqrt(max(discriminant, 0.0));
    let ends = nearest + (-p * q + vec2(-root, root)) / select(a, -1e-9, abs(a) < 1e-9);
    let low = min(ends.x, ends.y);
    let high = max(ends.x, ends.y);
    // A ray that is steeper than the cone's side enters and stays. Any other passes through, or misses.
    let inside = select(vec2(low, high), select(vec2(-1e9, low), vec2(high, 1e9), p > 0.0), a >= 1e-9);
    return select(vec2(max(span.x, inside.x), min(span.y, inside.y)), vec2(0.0), discriminant < 0.0);
}

struct Airlight {
    radiance: vec3f,
    // A point on the ray, chosen at random by how much of that it gives.
    source: vec3f,
}

// Along a ray that passes b metres from a lamp, the inverse square sums to the angle swept over b. The rest
// changes slowly with that angle, and is sampled evenly in it (Kulla 2012).
fn airlight(core: Core, noise: f32) -> Airlight {
    let slant = pixel_ray(core.clip.xy * frame.size.zw);
    let ray = normalize(slant);
    let reach = core.position_reach.w;
    let axis = core.axis_narrowness.xyz;
    let narrowness = core.axis_narrowness.w;
    let nearest = dot(core.position_reach.xyz, ray);
    let aside = ray * nearest - core.position_reach.xyz;
    let half_chord = sqrt(max(square(reach) - dot(aside, aside), 0.0));
    let open = vec2(max(nearest - half_chord, 0.0), min(nearest + half_chord, surface_ahead(core.clip.xy) * length(slant)));
    let span = select(open, span_in_cone(open, ray, nearest, aside, axis, 1.0 - 1.0 / max(narrowness, 1.0)), narrowness > 1.0);

    let passes = sqrt(dot(aside, aside) + square(core.light_radius.w));
    let angles = atan((span - nearest) / passes);
    let swept = max(angles.y - angles.x, 0.0);
    let angle = angles.x + swept * (vec4(0.0, 1.0, 2.0, 3.0) + noise) / 4.0;
    let sine = sin(angle);
    let distance = passes * inverseSqrt(max(1.0 - sine * sine, vec4(1e-8)));
    let along = sine * distance;
    let cosine = (along * dot(ray, axis) + dot(aside, axis)) * inverseSqrt(along * along + dot(aside, aside) + 1e-8);
    let beam = smoothstep(vec4(0.0), vec4(1.0), 2.0 - 2.0 * (1.0 - cosine) * narrowness);
    let inner = 1.0 / (1.0 + distance * distance / square(CORE_MIDDLE * reach));
    let rim = square(1.0 / (1.0 + 1.0 / square(CORE_MIDDLE)));
    let clear = exp(-core.murk.x * distance - core.murk.y * max(nearest + along, vec4(0.0)));
    let parts = lamp_phase(-sine) * beam * clear * max(inner * inner - rim, vec4(0.0));
    let sums = vec4(parts.x, parts.x + parts.y, parts.x + parts.y + parts.z, dot(parts, vec4(1.0)));
    let passed = step(sums.xyz, vec3(fract(noise * 13.0) * sums.w));
    let source = nearest + along.x + dot(passed, along.yzw - along.xyz);
    return Airlight(core.light_radius.rgb * sums.w * swept / (4.0 * (1.0 - rim) * passes), ray * source);
}

@fragment
fn core_fragment(core: Core) -> @location(0) vec4f {
    return added(airlight(core, pixel_noise(core.clip.xy)).radiance);
}

@fragment
fn shaft_fragment(core: Core) -> @location(0) vec4f {
    let noise = pixel_noise(core.clip.xy);
    let air = airlight(core, noise);
    let lamp = Lamp(core.position_reach.xyz, 0.0, vec3(0.0), core.light_radius.w, core.axis_narrowness.xyz, 0.0);
    return added(air.radiance * lamp_unshadowed(core.index, lamp, air.source, vec3(0.0), noise, vec2(0u, 1u)));
}

// The radiance that each of four stretches of a ray adds.
struct Veil {
    @builtin(position) clip: vec4f,
    @location(0) red: vec4f,
    @location(1) green: vec4f,
    @location(2) blue: vec4f,
}

@vertex
fn veil_vertex(@builtin(vertex_index) vertex: u32) -> Veil {
    let uv = vec2f(vec2(vertex % (lamps.veil_cells.x + 1u), vertex / (lamps.veil_cells.x + 1u))) / vec2f(lamps.veil_cells);
    let ray = normalize(pixel_ray(uv));
    let cell = length(frame.ray_across.xyz) / f32(lamps.veil_cells.x);
    let murk_before = mean_murk_before(ray * lamps.veil_steps.y);
    var veil = Veil(clip_from_uv(uv), vec4(0.0), vec4(0.0), vec4(0.0));
    for (var i = 0u; i < lamps.veiled; i++) {
        let lamp = lamp_at(i);
        // What the core leaves of the inverse square is (1 + c^2 / d^2) / d^2, where d^2 has had c^2 added.
        let blur = square(max(CORE_MIDDLE * bitcast<f32>(lamp_texel(i, 2u).x), cell * length(lamp.position) + 0.01));
        let nearest = dot(lamp.position, ray);
        let aside = ray * nearest - lamp.position;
        let passes = sqrt(dot(aside, aside) + blur);
        let ends = atan((lamps.veil_steps - nearest) / passes);
        let swept = ends - vec4(atan(-nearest / passes), ends.xyz);
        // The mesh cannot follow a narrow beam, so that is spread out with its flux kept.
        let narrowness = min(lamp.narrowness, 2.0);
        let murk = murk_at(lamp.position);
        var sum = vec4(0.0);
        for (var node = 0.211; node < 1.0; node += 0.578) {
            let sine = sin(ends - swept * node);
            let distance = passes * inverseSqrt(max(1.0 - sine * sine, vec4(1e-8)));
            let along = sine * distance;
            let unblurred = sqrt(along * along + dot(aside, aside) + 1e-4);
            let cosine = (along * dot(ray, lamp.axis) + dot(aside, lamp.axis)) / unblurred;
            let sharp = smoothstep(vec4(0.0), vec4(1.0), 1.25 - (1.0 - cosine) * narrowness);
            // Nor can it follow the beam's edge close to the lamp.
            let beam = mix(sharp, vec4(0.375 / max(narrowness, 0.375)), blur / (distance * distance));
            let clear = exp(-murk * unblurred - murk_before * max(nearest + along, vec4(0.0)));
            sum += lamp_phase(-along * inverseSqrt(unblurred * unblurred + 0.3 * blur)) * beam * clear * (1.0 + blur / (distance * distance));
        }
        sum *= swept * unclouded(lamp.position + 1e-3) * (0.5 * murk * lamp.candela / passes / max(0.5 * lamp.narrowness, 1.0));
        veil.red += sum * lamp.colour.r;
        veil.green += sum * lamp.colour.g;
        veil.blue += sum * lamp.colour.b;
    }
    return veil;
}

@fragment
fn veil_fragment(veil: Veil) -> @location(0) vec4f {
    let distance = surface_ahead(veil.clip.xy) * length(pixel_ray(veil.clip.xy * frame.size.zw));
    let starts = vec4(0.0, lamps.veil_steps.xyz);
    let crossed = saturate((distance - starts) / (lamps.veil_steps - starts));
    // The last stretch is long, and most of its light is at its start.
    let shares = vec4(crossed.xyz, 1.0 - square(square(1.0 - crossed.w)));
    return added(vec3(dot(veil.red, shares), dot(veil.green, shares), dot(veil.blue, shares)));
}
