// The sun, the moon and the stars: a card for each, added to the picture wherever nothing stands in front.

// In radii of the sun. Its disc is stored far dimmer than it is, so the nearest of its glare is drawn with it.
const GLARE_REACH = 14.0;
// Stars come out between these exposures. `mod.rs` draws none under the first.
const STARS_FROM = vec2(0.004, 0.04);

struct Body {
    // In the stars' frame. With w 1 it is the sun and with w 2 the moon, which the frame places.
    @location(0) direction: vec4f,
    // Lux above the air, and the least angle over which they are spread.
    @location(1) light: vec4f,
}

struct Card {
    @builtin(position) clip: vec4f,
    // From its middle, in radii.
    @location(0) offset: vec2f,
    // Its radiance, and its kind.
    @location(1) @interpolate(flat) light: vec4f,
    @location(2) direction: vec3f,
    // Towards the sun, in the card's own axes.
    @location(3) @interpolate(flat) sun: vec3f,
}

@vertex
fn card(@builtin(vertex_index) index: u32, body: Body) -> Card {
    let kind = body.direction.w;
    let star = (frame.sky.stars * vec4(body.direction.xyz, 0.0)).xyz;
    let middle = select(star, select(frame.sky.sun.xyz, frame.sky.moon.xyz, kind > 1.5), kind > 0.5);
    let pixel = length(frame.ray_down.xyz) * frame.size.w;
    let radius = select(max(body.light.w, 0.75 * pixel), KEY_RADIUS, kind > 0.5);
    // The moon keeps its north towards the pole.
    let right = normalize(cross(middle, frame.sky.stars[2].xyz) + 1e-9);
    let up = cross(right, middle);
    let offset = (vec2(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0) * select(2.0, select(GLARE_REACH, 1.05, kind > 1.5), kind > 0.5);
    let direction = middle + (right * offset.x + up * offset.y) * radius;
    let clip = view.clip_from_world * vec4(direction, 0.0);
    let is_behind_moon = kind < 0.5 && distance(star, frame.sky.moon.xyz) < KEY_RADIUS;
    let radiance = body.light.rgb * frame.exposure / (PI * radius * radius) * f32(!is_behind_moon) * select(smoothstep(STARS_FROM.x, STARS_FROM.y, frame.exposure), 1.0, kind > 0.5);
    let sun = vec3(dot(frame.sky.sun.xyz, right), dot(frame.sky.sun.xyz, up), -dot(frame.sky.sun.xyz, middle));
    return Card(vec4(clip.xy, 0.0, clip.w), offset, vec4(radiance, kind), direction, sun);
}

// The larger seas of the near side, as the middle and the radius of each.
fn moon_albedo(at: vec2f) -> f32 {
    var seas = array(
        vec3(-0.23, 0.54, 0.27), vec3(0.27, 0.47, 0.17), vec3(0.5, 0.15, 0.2), vec3(0.82, 0.29, 0.11), vec3(0.76, -0.14, 0.13),
        vec3(-0.72, 0.3, 0.32), vec3(-0.55, -0.05, 0.24), vec3(-0.27, -0.36, 0.17), vec3(-0.57, -0.41, 0.1), vec3(0.55, -0.27, 0.08),
    );
    var dark = 0.0;
    for (var i = 0; i < 10; i++) {
        dark = max(dark, 1.0 - smoothstep(0.6, 1.35, distance(at, seas[i].xy) / seas[i].z));
    }
    return 1.2 - 0.65 * dark;
}

@fragment
fn fragment(card: Card) -> @location(0) vec4f {
    let squared = dot(card.offset, card.offset);
    let facing = sqrt(max(1.0 - squared, 0.0));
    var radiance = card.light.rgb * rgb_of(clear_to_space(ray_from(eye_height(), normalize(card.direction))));
    if card.light.w < 0.5 {
        radiance *= max(exp(-squared) - 0.0183, 0.0);
    } else if card.light.w < 1.5 {
        // Scaled as a whole, so that a low sun is still red.
        let held = min(BRIGHTEST / (radiance.r + 1e-9), 1.0);
        let glare = min(0.04 * held, 1e-3) / pow(max(squared, 1.0), 1.5) * square(saturate(1.0 - squared / square(GLARE_REACH)));
        radiance *= select(glare, (0.5 + 0.75 * facing) * held, squared < 1.0);
    } else {
        // Lommel and Seeliger's law, which leaves a full moon flat. It is held to where its face still shows.
        let sunward = max(dot(vec3(card.offset, facing), card.sun), 0.0);
        let shading = 2.0 * sunward / (sunward + facing + 0.01) + 0.002;
        radiance *= shading * moon_albedo(card.offset) * f32(squared < 1.0) * min(7.0 / (radiance.r + 1e-9), 1.0);
    }
    return vec4(storable(radiance), 0.0);
}
