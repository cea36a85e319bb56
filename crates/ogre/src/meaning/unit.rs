//! The directives of a texture unit.

use glam::{Affine2, Vec2};
use tidewater_input::{Finding, Severity};
use tidewater_material::{Combine, Coordinates, Driven, Motion, Operand, Operation, Wave, WaveForm};

use super::{
    pass::factors,
    values::{Directive, Values, Words, number},
};
use crate::{
    limits,
    model::{Image, Unit},
};

pub(super) const DIRECTIVES: &[Directive<Unit>] = &[
    ("texture", 6, texture),
    ("anim_texture", limits::FRAMES + 1, anim_texture),
    ("cubic_texture", 7, cubic_texture),
    ("texture_alias", 1, |unit, values| values.name().map(|it| unit.alias = it)),
    ("content_type", 4, |_, values| {
        let is_named = values.choice(&[("named", true), ("shadow", false), ("compositor", false)])?;
        if is_named { Some(()) } else { values.skip("what OGRE would draw into the unit reads as white") }
    }),
    ("tex_coord_set", 1, |_, values| {
        let is_first = values.count(0, 255)? == 0;
        if is_first {
            Some(())
        } else {
            values.skip("a mesh has one set of coordinates, which stands for any")
        }
    }),
    ("env_map", 1, |unit, values| values.choice(MAPPINGS).map(|it| unit.stage.coordinates = it)),
    ("colour_op", 1, |unit, values| {
        values.choice(SIMPLE).map(|operation| unit.stage.colour = Combine { operation, ..Combine::default() })
    }),
    ("colour_op_ex", 10, |unit, values| {
        let manual = |values: &mut Values| values.numbers().map(|[red, green, blue]| [red, green, blue, 1.0]);
        combine(values, manual).map(|it| unit.stage.colour = it)
    }),
    ("alpha_op_ex", 6, |unit, values| {
        combine(values, |values| values.number().map(|alpha| [alpha; 4])).map(|it| unit.stage.alpha = it)
    }),
    // Splitting works out the blend from the operation, which is right even where this is not.
    ("colour_op_multipass_fallback", 2, |_, values| factors(values).map(drop)),
    ("scale", 2, |unit, values| values.numbers().map(|it| by_parts(unit).scale = it.into())),
    ("scroll", 2, |unit, values| values.numbers().map(|it| by_parts(unit).scroll = it.into())),
    ("rotate", 1, |unit, values| values.number().map(|degrees| by_parts(unit).turn = degrees / 360.0)),
    ("scroll_anim", 2, |unit, values| values.numbers().map(|it| unit.scroll_speed = it.into())),
    ("rotate_anim", 1, |unit, values| values.number().map(|it| unit.turn_speed = it)),
    ("wave_xform", 6, wave_xform),
    ("transform", 16, |unit, values| {
        let [a, b, _, u, c, d, _, v, ..] = values.numbers::<16>()?;
        unit.stage.motion.matrix =
            Some(Affine2::from_cols(Vec2::new(a, c), Vec2::new(b, d), Vec2::new(u, v)));
        Some(())
    }),
];

pub(crate) const MAPPINGS: Words<Coordinates> = &[
    ("off", Coordinates::Mesh),
    ("spherical", Coordinates::Sphere),
    ("planar", Coordinates::Sphere),
    ("cubic_reflection", Coordinates::Reflection),
    ("cubic_normal", Coordinates::Normal),
];

/// Kinds of texture that a pass of stages cannot read.
pub(super) const SOLIDS: [&str; 2] = ["3d", "2d_array"];

const SIMPLE: Words<Operation> = &[
    ("modulate", Operation::Modulate),
    ("replace", Operation::First),
    ("add", Operation::Add),
    ("alpha_blend", Operation::BlendByAlpha(Operand::Texture)),
];

const MANUAL: Operand = Operand::Manual([1.0; 4]);

const OPERATIONS: Words<Operation> = &[
    ("modulate", Operation::Modulate),
    ("source1", Operation::First),
    ("source2", Operation::Second),
    ("modulate_x2", Operation::ModulateTwice),
    ("modulate_x4", Operation::ModulateFourTimes),
    ("add", Operation::Add),
    ("add_signed", Operation::AddSigned),
    ("add_smooth", Operation::AddSmooth),
    ("subtract", Operation::Subtract),
    ("dotproduct", Operation::Dot),
    ("blend_diffuse_alpha", Operation::BlendByAlpha(Operand::Diffuse)),
    ("blend_texture_alpha", Operation::BlendByAlpha(Operand::Texture)),
    ("blend_current_alpha", Operation::BlendByAlpha(Operand::Current)),
    ("blend_manual", Operation::BlendByAlpha(MANUAL)),
    ("blend_diffuse_colour", Operation::BlendByDiffuse),
];

const SOURCES: Words<Operand> = &[
    ("src_texture", Operand::Texture),
    ("src_current", Operand::Current),
    ("src_diffuse", Operand::Diffuse),
    ("src_specular", Operand::Specular),
    ("src_manual", MANUAL),
];

const DRIVEN: Words<Driven> = &[
    ("scroll_x", Driven::ScrollU),
    ("scroll_y", Driven::ScrollV),
    ("scale_x", Driven::ScaleU),
    ("scale_y", Driven::ScaleV),
    ("rotate", Driven::Turn),
];

const FORMS: Words<WaveForm> = &[
    ("sine", WaveForm::Sine),
    ("triangle", WaveForm::Triangle),
    ("square", WaveForm::Square),
    ("sawtooth", WaveForm::Sawtooth),
    ("inverse_sawtooth", WaveForm::InverseSawtooth),
];

/// The unit's motion, about to be changed. Setting any part discards an earlier `transform`.
pub(crate) fn by_parts(unit: &mut Unit) -> &mut Motion {
    unit.stage.motion.matrix = None;
    &mut unit.stage.motion
}

/// A name, and then options in any order.
fn texture(unit: &mut Unit, values: &mut Values) -> Option<()> {
    const OPTIONS: [&str; 8] = ["1d", "2d", "3d", "2d_array", "cubic", "unlimited", "alpha", "gamma"];
    let (place, name) = (values.place(), values.name()?);
    let is_cube = values.rest.iter().any(|option| &*option.text == "cubic");
    (unit.place, unit.image) = (place, if is_cube { Image::Cube(name) } else { Image::Flat(name) });
    unit.has_mipmaps = !values.rest.iter().any(|option| &*option.text == "0");
    for option in values.rest {
        let text = &*option.text;
        if text == "alpha" {
            let why = "a grey image stays grey, and is not taken for opacity";
            values.report.skip(&option.place, Severity::Note, "the `alpha` option of `texture`", why);
        } else if !OPTIONS.contains(&text) && !text.starts_with("PF_") && number(text).is_none() {
            let message = format!("{} is not an option of `texture`", option.quoted());
            let finding =
                Finding::warning("bad-value", message).with_fix("put a name that has spaces in quotes");
            values.report.misspelt(&option.place, finding, text, OPTIONS);
        }
    }
    Some(())
}

/// A name and a count, or each frame's name; and then the seconds for all of them.
fn anim_texture(unit: &mut Unit, values: &mut Values) -> Option<()> {
    let (place, first) = (values.place(), values.name()?);
    let image = if values.rest.first().is_some_and(|second| number(&second.text).is_some()) {
        let count = values.count(1, limits::FRAMES)?;
        // If that is too much, the next word that is read ends the reading.
        values.report.spend(&place, count * (1 + first.len() / 32)).ok()?;
        Image::numbered(&first, count)
    } else {
        let others = (1..values.rest.len()).filter_map(|_| values.name());
        Image::Frames([first].into_iter().chain(others).collect())
    };
    (unit.stage.duration, unit.place, unit.image) = (values.number()?, place, image);
    Some(())
}

/// One name or six, and then a word that OGRE no longer heeds.
fn cubic_texture(unit: &mut Unit, values: &mut Values) -> Option<()> {
    let (place, front) = (values.place(), values.name()?);
    unit.image = if values.rest.len() <= 1 {
        Image::Cube(front)
    } else {
        let mut next = || values.name();
        let [back, left, right, up, down] = [next()?, next()?, next()?, next()?, next()?];
        Image::Faces(Box::new([right, left, up, down, front, back]))
    };
    unit.place = place;
    Some(())
}

/// An operation and two sources, and then a value for each of the three that is manual.
fn combine(values: &mut Values, manual: fn(&mut Values) -> Option<[f32; 4]>) -> Option<Combine> {
    let mut operation = values.choice(OPERATIONS)?;
    let mut sources = [values.choice(SOURCES)?, values.choice(SOURCES)?];
    if operation == Operation::BlendByAlpha(MANUAL) {
        operation = Operation::BlendByAlpha(Operand::Manual([values.number()?; 4]));
    }
    for source in sources.iter_mut().filter(|source| **source == MANUAL) {
        *source = Operand::Manual(manual(values)?);
    }
    Some(Combine { operation, sources })
}

/// It replaces any wave on the same number, and four zeros only remove that.
fn wave_xform(unit: &mut Unit, values: &mut Values) -> Option<()> {
    let (driven, form) = (values.choice(DRIVEN)?, values.choice(FORMS)?);
    let numbers @ [base, frequency, phase, amplitude] = values.numbers()?;
    let drivers = &mut unit.stage.motion.drivers;
    drivers.retain(|(other, _)| *other != driven);
    drivers
        .extend((numbers != [0.0; 4]).then_some((driven, Wave { form, base, frequency, phase, amplitude })));
    Some(())
}
