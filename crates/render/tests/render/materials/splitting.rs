use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec4};
use tidewater_land::noise::Random;
use tidewater_material::{
    Colouring, Combine, Compare, Driven, Equation, Factor, Filter, Material, Operand, Operation, Paint, Pass,
    Program, Quality, Technique, Texture, TextureState, Wave,
};
use tidewater_render::{Gpu, Options, Swatch};

use super::{assert_near, blended, material, plain, unit, unlit};

const SIDE: usize = 8;
static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());

fn options(units: Option<usize>) -> Options {
    Options { max_texture_units: units, ..Options::new([SIDE as u32; 2], Quality::High) }
}

/// The pixels, and how many passes drew them.
fn drawn(material: &Material, units: Option<usize>, time: f64) -> (Vec<[u8; 3]>, u32) {
    let mut swatch = Swatch::new(&GPU, &options(units));
    let draws = swatch.draw(&Arc::new(material.clone()), time).unwrap().draws;
    (swatch.read_srgb().unwrap(), draws)
}

/// A texel to a pixel, each channel between two shares.
fn noise(random: &mut Random, low: f32, high: f32) -> TextureState {
    let texels = (0..SIDE * SIDE).map(|_| [(); 4].map(|()| (255.0 * random.between(low, high)) as u8));
    let mut own =
        TextureState { texture: Arc::new(Texture::from_bytes(SIDE, SIDE, texels.collect())), ..unit([0; 4]) };
    (own.sampler.magnify, own.sampler.minify, own.sampler.mipmaps) = (Filter::Nearest, Filter::Nearest, None);
    own
}

/// The stages as Direct3D's fixed function defines them, under a white diffuse colour.
fn worked_out(units: &[TextureState], pixel: usize) -> [u8; 3] {
    let step = |current: Vec4, unit: &TextureState| {
        let texel = Vec4::from(unit.texture.levels[0][pixel].map(f32::from)) / 255.0;
        let source = |operand| match operand {
            Operand::Current => current,
            Operand::Texture => texel,
            Operand::Manual(colour) => colour.into(),
            _ => Vec4::ONE,
        };
        let [colour, alpha] = [unit.stage.colour, unit.stage.alpha].map(|combine| {
            let [a, b] = combine.sources.map(source);
            match combine.operation {
                Operation::First | Operation::BlendByDiffuse => a,
                Operation::Second => b,
                Operation::Modulate => a * b,
                Operation::ModulateTwice => 2.0 * a * b,
                Operation::ModulateFourTimes => 4.0 * a * b,
                Operation::Add => a + b,
                Operation::AddSigned => a + b - 0.5,
                Operation::AddSmooth => a + b - a * b,
                Operation::Subtract => a - b,
                Operation::Dot => Vec4::splat(4.0 * (a - 0.5).truncate().dot((b - 0.5).truncate())),
                Operation::BlendByAlpha(factor) => b.lerp(a, source(factor).w),
            }
        });
        colour.with_w(alpha.w).clamp(Vec4::ZERO, Vec4::ONE)
    };
    units.iter().fold(Vec4::ONE, step).truncate().to_array().map(|part| (part * 255.0).round() as u8)
}

#[test]
fn every_operation_splits_into_the_same_picture_at_one_two_and_four_units() {
    use Operation::{Add, AddSigned, AddSmooth, BlendByAlpha, BlendByDiffuse, Modulate, Subtract};
    let [texture, current, manual] = [Operand::Texture, Operand::Current, Operand::Manual([0.3; 4])];
    // Each operation has a texture that keeps the colour away from black and white.
    let chains: [&[(Operation, [f32; 2], bool)]; 6] = [
        &[(Modulate, [0.7, 1.0], true); 7],
        &[(Add, [0.0, 0.1], true); 7],
        &[
            (Add, [0.0, 0.4], true),
            (Modulate, [0.3, 1.0], true),
            (Add, [0.0, 0.3], false),
            (Modulate, [0.5, 1.0], false),
            (AddSmooth, [0.0, 0.5], true),
        ],
        &[
            (AddSigned, [0.3, 0.7], true),
            (Subtract, [0.0, 0.2], false),
            (Operation::ModulateTwice, [0.3, 0.7], true),
            (Subtract, [0.8, 1.0], true),
            (Operation::ModulateFourTimes, [0.15, 0.3], true),
        ],
        &[
            (BlendByAlpha(texture), [0.0, 1.0], true),
            (BlendByDiffuse, [0.0, 1.0], false),
            (BlendByAlpha(manual), [0.0, 1.0], false),
            (BlendByAlpha(texture), [0.0, 1.0], false),
            (Modulate, [0.5, 1.0], true),
        ],
        &[
            (Operation::Second, [0.4, 1.0], true),
            (BlendByAlpha(current), [0.6, 1.0], true),
            (Modulate, [0.7, 1.0], true),
            (Operation::Second, [0.7, 1.0], true),
            (BlendByAlpha(current), [0.0, 1.0], true),
        ],
    ];
    let mut random = Random::new(8);
    for chain in chains {
        let mut units = vec![noise(&mut random, 0.2, 0.7)];
        for &(operation, [low, high], is_texture_first) in chain {
            let sources = if is_texture_first { [texture, current] } else { [current, texture] };
            units.push_mut(noise(&mut random, low, high)).stage.colour = Combine { operation, sources };
        }
        let own = material(vec![unlit(units.clone())]);
        for most in [None, Some(1), Some(2), Some(4)] {
            let (pixels, draws) = drawn(&own, most, 0.0);
            assert!(
                most.map_or(draws == 1, |most| draws as usize >= units.len().div_ceil(most)),
                "{draws} at {most:?}"
            );
            for (pixel, found) in pixels.into_iter().enumerate() {
                assert_near(found, worked_out(&units, pixel), if most.is_some() { 3 } else { 1 });
            }
        }
    }
}

#[test]
fn products_share_as_few_passes_as_will_hold_them() {
    let five = material(vec![unlit(vec![unit([240; 4]); 5])]);
    assert_eq!([1, 2, 4, 5].map(|units| drawn(&five, Some(units), 0.0).1), [5, 3, 2, 1]);
}

#[test]
fn rounding_stays_small_under_a_gain_of_sixteen() {
    let mut random = Random::new(3);
    let mut units = Vec::from_iter((0..5).map(|_| noise(&mut random, 0.3, 0.8)));
    units[3..].iter_mut().for_each(|unit| unit.stage.colour.operation = Operation::ModulateFourTimes);
    for (pixel, found) in drawn(&material(vec![unlit(units.clone())]), Some(1), 0.0).0.into_iter().enumerate()
    {
        assert_near(found, worked_out(&units, pixel), 4);
    }
}

#[test]
fn a_pass_that_writes_no_depth_is_split_only_where_no_face_covers_another() {
    let mut pass = unlit(vec![unit([128; 4]); 2]);
    pass.state.depth_write = false;
    let own = material(vec![pass]);
    assert_eq!(drawn(&own, Some(1), 0.0).0[0], [64; 3]);
    assert!(
        own.choose(GPU.capabilities(&options(Some(1)))).rejected[0].1.to_string().contains("more than once")
    );
}

#[test]
fn a_glint_is_added_after_the_last_part() {
    let shiny =
        Colouring { specular: Paint::Fixed([0.3, 0.3, 0.3, 1.0]), shininess: 8.0, ..Colouring::default() };
    let own = material(vec![Pass {
        program: Program::Stages(shiny),
        ..unlit(vec![unit([200; 4]), unit([128, 60, 20, 255])])
    }]);
    let [(whole, _), (split, draws)] = [None, Some(1)].map(|units| drawn(&own, units, 0.0));
    assert!(draws == 3 && whole[4 * SIDE + 4][2] > 80, "{whole:?}");
    whole.into_iter().zip(split).for_each(|(whole, split)| assert_near(split, whole, 2));
}

#[test]
fn where_no_split_would_look_the_same_the_next_technique_is_used() {
    let pair = || unlit(vec![unit([255, 0, 0, 255]), unit([255, 255, 255, 128])]);
    let glassy = blended(pair(), Equation::sum(Factor::SourceAlpha, Factor::OneMinusSourceAlpha));
    let tested =
        Colouring { is_lit: false, alpha_test: Some((Compare::Greater, 0.25)), ..Colouring::default() };
    let mut dotted = pair();
    dotted.textures[1].stage.colour.operation = Operation::Dot;
    for (pass, cause) in [
        (glassy, "blended"),
        (Pass { program: Program::Stages(tested), ..pair() }, "alpha test"),
        (dotted, "operations"),
    ] {
        let techniques =
            vec![Technique::new("best", vec![pass]), Technique::new("green", vec![plain([0, 200, 0, 255])])];
        let own = Material::new("own", techniques);
        let rejected = own.choose(GPU.capabilities(&options(Some(1)))).rejected;
        assert!(rejected[0].0 == "best" && rejected[0].1.to_string().contains(cause), "{rejected:?}");
        assert_eq!(drawn(&own, Some(1), 0.0).0[0], [0, 200, 0]);
        assert_eq!(drawn(&own, Some(0), 0.0).0[0], [255, 0, 255]);
    }
}

#[test]
fn textures_scroll_and_take_turns_with_the_clock() {
    let mut scrolling = noise(&mut Random::new(1), 0.0, 1.0);
    scrolling.stage.motion.drivers.push((Driven::ScrollU, Wave::steady(0.125)));
    scrolling.stage.motion.scroll = Vec2::new(0.0, 0.25);
    let texels = scrolling.texture.levels[0].clone();
    // Three texels along, and two down.
    assert_eq!(drawn(&material(vec![unlit(vec![scrolling])]), None, 3.0).0[0], texels[2 * SIDE + 3][..3]);

    let mut flicker = unit([0; 4]);
    flicker.stage.frames = [10, 20, 30].map(|grey| unit([grey; 4]).texture).to_vec();
    flicker.stage.duration = 1.5;
    let own = material(vec![unlit(vec![flicker])]);
    assert_eq!([0.2, 0.7, 1.2, 1.7].map(|time| drawn(&own, None, time).0[0][0]), [10, 20, 30, 10]);
}
