//! Cocos's names for the values of states. Each one's number is its place in its table.

use tidewater_input::{Finding, excerpt};
use tidewater_material::{Compare, Cull, Factor, Fill, Join, StencilAction};

use crate::{report::Report, yaml::Node};

pub const CULLS: [(&str, Cull); 3] = [("none", Cull::None), ("front", Cull::Front), ("back", Cull::Back)];
pub const FILLS: [(&str, Fill); 3] = [("fill", Fill::Solid), ("point", Fill::Corners), ("line", Fill::Edges)];
pub const COMPARES: [(&str, Compare); 8] = [
    ("never", Compare::Never),
    ("less", Compare::Less),
    ("equal", Compare::Equal),
    ("less_equal", Compare::LessEqual),
    ("greater", Compare::Greater),
    ("not_equal", Compare::NotEqual),
    ("greater_equal", Compare::GreaterEqual),
    ("always", Compare::Always),
];
pub const FACTORS: [(&str, Factor); 15] = [
    ("zero", Factor::Zero),
    ("one", Factor::One),
    ("src_alpha", Factor::SourceAlpha),
    ("dst_alpha", Factor::DestinationAlpha),
    ("one_minus_src_alpha", Factor::OneMinusSourceAlpha),
    ("one_minus_dst_alpha", Factor::OneMinusDestinationAlpha),
    ("src_color", Factor::SourceColour),
    ("dst_color", Factor::DestinationColour),
    ("one_minus_src_color", Factor::OneMinusSourceColour),
    ("one_minus_dst_color", Factor::OneMinusDestinationColour),
    ("src_alpha_saturate", Factor::SourceAlphaSaturated),
    ("constant_color", Factor::Constant),
    ("one_minus_constant_color", Factor::OneMinusConstant),
    ("constant_alpha", Factor::Constant),
    ("one_minus_constant_alpha", Factor::OneMinusConstant),
];
pub const JOINS: [(&str, Join); 5] = [
    ("add", Join::Add),
    ("sub", Join::Subtract),
    ("rev_sub", Join::ReverseSubtract),
    ("min", Join::Min),
    ("max", Join::Max),
];
pub const ACTIONS: [(&str, StencilAction); 8] = [
    ("zero", StencilAction::Zero),
    ("keep", StencilAction::Keep),
    ("replace", StencilAction::Replace),
    ("incr", StencilAction::Increment),
    ("decr", StencilAction::Decrement),
    ("invert", StencilAction::Invert),
    ("incr_wrap", StencilAction::IncrementWrap),
    ("decr_wrap", StencilAction::DecrementWrap),
];
/// Our meshes are lists of triangles, so points and lines are their corners and edges.
pub const PRIMITIVES: [(&str, Fill); 10] = [
    ("point_list", Fill::Corners),
    ("line_list", Fill::Edges),
    ("line_strip", Fill::Edges),
    ("line_loop", Fill::Edges),
    ("line_list_adjacency", Fill::Edges),
    ("line_strip_adjacency", Fill::Edges),
    ("iso_line_list", Fill::Edges),
    ("triangle_list", Fill::Solid),
    ("triangle_strip", Fill::Solid),
    ("triangle_fan", Fill::Solid),
];

pub fn place<T>(value: &Node, table: &[(&str, T)]) -> Option<usize> {
    let text = value.text()?;
    let named = table.iter().position(|(name, _)| name.eq_ignore_ascii_case(text));
    named.or(text.parse().ok().filter(|&place| place < table.len()))
}

/// A value by its name in any case, or by its number.
pub fn choose<T: Copy>(value: &Node, key: &str, table: &[(&str, T)], report: &mut Report) -> Option<T> {
    let place = place(value, table);
    if place.is_none() {
        let text = value.text().unwrap_or_default();
        let message = format!("`{}` is not a value of `{key}`, so it is ignored", excerpt(text));
        report.misspelt(
            &value.span,
            Finding::warning("bad-value", message),
            text,
            table.iter().map(|it| it.0),
        );
    }
    place.map(|place| table[place].1)
}
