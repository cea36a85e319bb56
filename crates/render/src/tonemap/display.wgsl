// From exposed linear light to what the screen shows.

// The share of light that the eye or a lens spreads. Nothing is added, so only what is very bright shows it.
const GLARE = 0.035;

// Sobotka's AgX: mixing the primaries first makes bright colours go to white, not to a purer hue. The matrices
// and the curve's polynomial are Wrensch's 2023 fit. The result is already encoded for display.
fn agx(light: vec3f) -> vec3f {
    let inset = mat3x3(0.84247906, 0.04232824, 0.04237565, 0.07843360, 0.87846864, 0.07843360, 0.07922375, 0.07916613, 0.87914297);
    let outset = mat3x3(1.19687901, -0.05289685, -0.05297164, -0.09802088, 1.15190313, -0.09804345, -0.09902974, -0.09896118, 1.15107367);
    let x = saturate((log2(max(inset * light, vec3(1e-6))) + 12.47393) / 16.5);
    let curve = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    // Plain AgX is flat; this is about the contrast and colour of a slide film.
    let level = saturate(curve);
    let cube = level * level * level;
    let contrast = pow(level, vec3(1.42)) * (1.15 - 0.15 * cube * cube);
    return outset * mix(vec3(dot(contrast, LUMINANCE)), contrast, 1.14);
}

// In the dark the eye's rods take over, which see no colour, no red, and seem blue (Jensen 2000).
fn night_vision(light: vec3f) -> vec3f {
    let rods = dot(light, vec3(0.08, 0.55, 0.37)) * vec3(0.72, 0.99, 1.42);
    let luminance = dot(light, LUMINANCE) / frame.exposure;
    return mix(light, rods, 0.62 * frame.sky.night / (1.0 + square(luminance / 0.14)));
}

fn toned(light: vec3f) -> vec3f {
    return agx(night_vision(light) * frame.sky.balance);
}

// `glare` is the blurred picture, with the trim to the exposure in stops. A share of the pixel is `literal`.
fn displayed(light: vec3f, glare: vec4f, literal: f32) -> vec3f {
    let toned = agx(night_vision(mix(light, glare.rgb, GLARE)) * exp2(glare.a) * frame.sky.balance);
    return select(toned, mix(toned, literal_colour(light), literal), literal > 0.0);
}
