// A surface, and how the G-buffer holds it in 16 bytes.

// That of the sea where the ground's maps show it, by which the planet's lighting knows it.
const SEA_ROUGHNESS = 0.4135;

struct Surface {
    albedo: vec3f,
    normal: vec3f,
    roughness: f32,
    metallic: f32,
    translucency: f32,
    // The share of the sky that is open.
    openness: f32,
    // Candela per square metre, in the albedo's colour.
    glow: f32,
    // The light of its light map, and the share of the sun that is kept from it. Zero if it has none.
    baked: vec4f,
}

// A surface with a light map is matt and does not glow. So the sun that is kept from it takes the place of openness, its
// light's shares of red and of blue those of roughness and metalness, and minus the sum of its light that of glow.
struct Packed {
    // The square root of the albedo, which spaces its steps about as sRGB does and is cheaper to undo, and openness.
    @location(0) colour: vec4f,
    // Octahedral normal (Cigolle 2014) and roughness. Or, with 1 in alpha, a colour that is to be shown as it is.
    @location(1) shape: vec4f,
    // The object's own motion in texture coordinates, metalness or minus translucency, and glow.
    @location(2) extra: vec4f,
}

fn pack_surface(surface: Surface, motion: vec2f) -> Packed {
    let n = surface.normal / dot(abs(surface.normal), vec3(1.0));
    let folded = (1.0 - abs(n.yx)) * select(vec2(-1.0), vec2(1.0), n.xy >= vec2(0.0));
    let kind = select(surface.metallic, -surface.translucency, surface.translucency > 0.0);
    let sum = dot(surface.baked.rgb, vec3(1.0));
    let baked = vec4(surface.baked.a, surface.baked.rb / max(sum, 1e-6), -sum);
    let rest = select(vec4(surface.openness, surface.roughness, kind, surface.glow), baked, sum > 0.0);
    return Packed(
        vec4(sqrt(surface.albedo), rest.x),
        vec4(select(folded, n.xy, n.z >= 0.0) * 0.5 + 0.5, rest.y, 0.0),
        vec4(motion, rest.zw),
    );
}

fn unpack_surface(colour: vec4f, shape: vec4f, extra: vec4f) -> Surface {
    let octant = shape.xy * 2.0 - 1.0;
    let z = 1.0 - abs(octant.x) - abs(octant.y);
    let normal = normalize(vec3(octant - sign(octant) * max(-z, 0.0), z));
    let baked = vec4(vec3(shape.z, max(1.0 - shape.z - extra.z, 0.0), extra.z) * -extra.w, colour.a);
    let rest = select(vec4(colour.a, shape.z, extra.zw), vec4(1.0, 0.95, 0.0, 0.0), extra.w < 0.0);
    return Surface(colour.rgb * colour.rgb, normal, rest.y, max(rest.z, 0.0), max(-rest.z, 0.0), rest.x, rest.w, select(vec4(0.0), baked, extra.w < 0.0));
}
