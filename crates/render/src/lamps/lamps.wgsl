// The light of lamps on a surface.

struct Lamp {
    position: vec3f,
    range_squared: f32,
    candela: vec3f,
    // The cosine of half the cone; for a bare lamp, so far under -1 that nothing fades.
    cone: f32,
    direction: vec4f,
}

struct Lamps {
    count: vec4u,
    lamps: array<Lamp, 128>,
}

@group(2) @binding(20) var<uniform> lamps: Lamps;

fn reflect_lamps(surface: Surface, world: vec3f, to_eye: vec3f, noise: f32) -> Reflected {
    var sum = Reflected(vec3(0.0), vec3(0.0));
    for (var i = 0u; i < lamps.count.x; i++) {
        let lamp = lamps.lamps[i];
        let offset = lamp.position - world;
        let squared = max(dot(offset, offset), 0.01);
        if squared < lamp.range_squared {
            let to_light = offset * inverseSqrt(squared);
            let in_cone = saturate((dot(-to_light, lamp.direction.xyz) - lamp.cone) / (0.5 * (1.0 - lamp.cone)));
            // Karis 2013: the inverse square, eased to nothing at the lamp's range.
            let falloff = square(1.0 - square(squared / lamp.range_squared)) / squared;
            let one = reflect_light(surface, to_eye, to_light, lamp.candela * in_cone * falloff);
            sum = Reflected(sum.diffuse + one.diffuse, sum.specular + one.specular);
        }
    }
    return sum;
}
