//! The directives of a pass.

use tidewater_material::{Compare, Cull, Equation, Factor, Fill, Join, Paint};

use super::values::{Directive, Values, Words};
use crate::model::Pass;

pub(super) const DIRECTIVES: &[Directive<Pass>] = &[
    ("ambient", 4, |pass, values| paint(values).map(|it| pass.colouring.ambient = it)),
    ("diffuse", 4, |pass, values| paint(values).map(|it| pass.colouring.diffuse = it)),
    ("emissive", 4, |pass, values| paint(values).map(|it| pass.colouring.emissive = it)),
    ("specular", 5, specular),
    ("lighting", 1, |pass, values| values.switch().map(|it| pass.colouring.is_lit = it)),
    ("shading", 1, |pass, values| values.choice(SHADINGS).map(|it| pass.colouring.is_faceted = it)),
    ("alpha_rejection", 2, alpha_rejection),
    ("fog_override", 8, fog_override),
    ("scene_blend", 2, |pass, values| factors(values).map(|it| set_factors(pass, [it; 2]))),
    ("separate_scene_blend", 4, |pass, values| {
        set_factors(pass, [factors(values)?, factors(values)?]);
        Some(())
    }),
    ("scene_blend_op", 1, |pass, values| values.choice(JOINS).map(|it| set_joins(pass, [it; 2]))),
    ("separate_scene_blend_op", 2, |pass, values| {
        set_joins(pass, [values.choice(JOINS)?, values.choice(JOINS)?]);
        Some(())
    }),
    ("depth_check", 1, |pass, values| values.switch().map(|it| pass.state.depth_test = it)),
    ("depth_write", 1, |pass, values| values.switch().map(|it| pass.state.depth_write = it)),
    ("depth_func", 1, |pass, values| values.choice(COMPARES).map(|it| pass.state.depth_compare = it)),
    ("depth_bias", 2, depth_bias),
    ("cull_hardware", 1, |pass, values| values.choice(CULLS).map(|it| pass.state.cull = it)),
    ("polygon_mode", 1, |pass, values| values.choice(FILLS).map(|it| pass.state.fill = it)),
    ("colour_write", 4, colour_write),
    ("iteration", 5, |_, values| {
        values
            .accept(&[("once", ()), ("1", ())])
            .filter(|()| values.rest.is_empty())
            .or_else(|| values.skip("a pass is drawn once, with all of its lights"))
    }),
];

const SHADINGS: Words<bool> = &[("flat", true), ("gouraud", false), ("phong", false)];
const FILLS: Words<Fill> = &[("solid", Fill::Solid), ("wireframe", Fill::Edges), ("points", Fill::Corners)];
pub(crate) const CULLS: Words<Cull> =
    &[("clockwise", Cull::Back), ("anticlockwise", Cull::Front), ("none", Cull::None)];

pub(crate) const BLENDS: Words<[Factor; 2]> = &[
    ("replace", Equation::REPLACE.factors),
    ("add", Equation::ADD.factors),
    ("modulate", Equation::MULTIPLY.factors),
    ("alpha_blend", [Factor::SourceAlpha, Factor::OneMinusSourceAlpha]),
    ("colour_blend", [Factor::SourceColour, Factor::OneMinusSourceColour]),
];

const FACTORS: Words<Factor> = &[
    ("one", Factor::One),
    ("zero", Factor::Zero),
    ("src_colour", Factor::SourceColour),
    ("src_alpha", Factor::SourceAlpha),
    ("dest_colour", Factor::DestinationColour),
    ("dest_alpha", Factor::DestinationAlpha),
    ("one_minus_src_colour", Factor::OneMinusSourceColour),
    ("one_minus_src_alpha", Factor::OneMinusSourceAlpha),
    ("one_minus_dest_colour", Factor::OneMinusDestinationColour),
    ("one_minus_dest_alpha", Factor::OneMinusDestinationAlpha),
];

const JOINS: Words<Join> = &[
    ("add", Join::Add),
    ("subtract", Join::Subtract),
    ("reverse_subtract", Join::ReverseSubtract),
    ("min", Join::Min),
    ("max", Join::Max),
];

const COMPARES: Words<Compare> = &[
    ("less", Compare::Less),
    ("less_equal", Compare::LessEqual),
    ("equal", Compare::Equal),
    ("not_equal", Compare::NotEqual),
    ("greater_equal", Compare::GreaterEqual),
    ("greater", Compare::Greater),
    ("always_pass", Compare::Always),
    ("always_fail", Compare::Never),
];

fn paint(values: &mut Values) -> Option<Paint> {
    let is_word = |text: &str| text.starts_with(char::is_alphabetic);
    if values.rest.first().is_some_and(|first| is_word(&first.text)) {
        return values.choice(&[("vertexcolour", Paint::Vertices)]);
    }
    values.colour().map(Paint::Fixed)
}

/// The last number is the shininess, whether or not an alpha comes before it.
fn specular(pass: &mut Pass, values: &mut Values) -> Option<()> {
    let count = values.rest.len();
    let (paint, shininess) = match paint(values)? {
        Paint::Fixed([red, green, blue, last]) if count == 4 => (Paint::Fixed([red, green, blue, 1.0]), last),
        Paint::Vertices => (Paint::Vertices, values.number_or(pass.colouring.shininess)?),
        _ if count == 3 => return values.word("its shininess").map(drop),
        fixed => (fixed, values.number()?),
    };
    (pass.colouring.specular, pass.colouring.shininess) = (paint, shininess);
    Some(())
}

fn alpha_rejection(pass: &mut Pass, values: &mut Values) -> Option<()> {
    let (compare, before) = (values.choice(COMPARES)?, pass.colouring.alpha_test.map_or(0.0, |(_, it)| it));
    let level = if values.rest.is_empty() { before } else { values.count(0, 255)? as f32 / 255.0 };
    pass.colouring.alpha_test = (compare != Compare::Always).then_some((compare, level));
    Some(())
}

fn fog_override(pass: &mut Pass, values: &mut Values) -> Option<()> {
    const FOGS: Words<bool> = &[("none", false), ("linear", true), ("exp", true), ("exp2", true)];
    let (overrides, has_own) = (values.switch()?, !values.rest.is_empty() && values.choice(FOGS)?);
    pass.colouring.is_fogged = !overrides || has_own;
    if overrides && has_own {
        values.skip("the scene's fog is used in place of a pass's own")
    } else {
        Some(())
    }
}

/// The name of a blend, or two factors.
pub(super) fn factors(values: &mut Values) -> Option<[Factor; 2]> {
    let names = Vec::from_iter(BLENDS.iter().map(|(name, _)| *name));
    values.accept(BLENDS).or_else(|| Some([values.choice_or(FACTORS, &names)?, values.choice(FACTORS)?]))
}

pub(crate) fn set_factors(pass: &mut Pass, factors: [[Factor; 2]; 2]) {
    [pass.blend[0].factors, pass.blend[1].factors] = factors;
}

fn set_joins(pass: &mut Pass, joins: [Join; 2]) {
    [pass.blend[0].join, pass.blend[1].join] = joins;
}

/// Rounded away from zero, since a small bias is there to be more than none.
fn depth_bias(pass: &mut Pass, values: &mut Values) -> Option<()> {
    let steps = [values.number()?, 16.0 * values.number_or(0.0)?];
    pass.state.depth_bias = steps.map(|steps| steps.abs().ceil().copysign(steps) as i16);
    Some(())
}

fn colour_write(pass: &mut Pass, values: &mut Values) -> Option<()> {
    let first = values.switch()?;
    pass.state.colour_mask = match values.rest {
        [] => [first; 4],
        _ => [first, values.switch()?, values.switch()?, values.switch()?],
    };
    Some(())
}
