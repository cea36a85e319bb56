//! The directives that a texture unit shares with a `sampler`.

use tidewater_material::{
    Filter::{self, Linear, Nearest},
    Wrap,
};

use super::values::{Directive, Values, Words};
use crate::model::Sampling;

pub(super) const DIRECTIVES: &[Directive<Sampling>] = &[
    ("filtering", 3, filtering),
    ("tex_address_mode", 3, |sampling, values| {
        let along_u = values.choice(WRAPS)?;
        let along_v = if values.rest.is_empty() { along_u } else { values.choice(WRAPS)? };
        sampling.sampler.wrap = [along_u, along_v];
        Some(())
    }),
    ("tex_border_colour", 4, |sampling, values| {
        values.colour().map(|colour| sampling.border = colour.map(|part| (part * 255.0).round() as u8))
    }),
    ("max_anisotropy", 1, |sampling, values| {
        values.number().map(|most| sampling.sampler.anisotropy = most.clamp(1.0, 16.0) as u8)
    }),
];

/// The border's colour is filled in later.
pub(crate) const WRAPS: Words<Wrap> = &[
    ("wrap", Wrap::Repeat),
    ("clamp", Wrap::Clamp),
    ("mirror", Wrap::Mirror),
    ("border", Wrap::Border([0; 4])),
];

/// For minifying, for magnifying, and between mipmaps.
const PRESETS: Words<[Option<Filter>; 3]> = &[
    ("none", [None; 3]),
    ("bilinear", [Some(Linear), Some(Linear), Some(Nearest)]),
    ("trilinear", [Some(Linear); 3]),
    ("anisotropic", [Some(Linear); 3]),
];

const FILTERS: Words<Option<Filter>> =
    &[("linear", Some(Linear)), ("point", Some(Nearest)), ("anisotropic", Some(Linear)), ("none", None)];

fn filtering(Sampling { sampler, .. }: &mut Sampling, values: &mut Values) -> Option<()> {
    let [minify, magnify, mipmaps] = match values.rest {
        [] | [_] => values.choice(PRESETS)?,
        _ => [values.choice(FILTERS)?, values.choice(FILTERS)?, values.choice(FILTERS)?],
    };
    (sampler.minify, sampler.magnify) = (minify.unwrap_or(Nearest), magnify.unwrap_or(Nearest));
    sampler.mipmaps = mipmaps;
    Some(())
}
