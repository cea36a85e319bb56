//! Cocos's pragmas. Those that only guide its own engine (`builtin`, `rate`, `format`, `extension`) are
//! passed over.

use crate::{
    MacroKind,
    arithmetic::evaluate,
    include::directive,
    token::{Fault, Token, closing, has, joined, split},
};

const TAGS: [&str; 4] = ["range", "options", "default", "editor"];

pub enum Pragma<'a> {
    /// A macro for the whole stage: what would follow `#define`.
    Define(&'a [Token]),
    /// A macro that a material may set, and its tags.
    Meta(&'a Token, &'a [Token]),
}

impl<'a> Pragma<'a> {
    pub fn read(line: &'a [Token]) -> Option<Self> {
        let ("pragma", [word, rest @ ..]) = directive(line)? else { return None };
        match rest {
            _ if !word.is("define") => None,
            [dash, meta, name, tags @ ..] if dash.is("-") && meta.is("meta") => Some(Self::Meta(name, tags)),
            // Before 3.5 there was only `define`.
            [name] => Some(Self::Meta(name, &[])),
            [name, tag, open, ..] if tag.is_any(&TAGS) && open.is("(") => Some(Self::Meta(name, &rest[1..])),
            _ => Some(Self::Define(rest)),
        }
    }
}

/// What a pragma says of a macro.
#[derive(Default)]
pub struct Tags {
    pub kind: Option<MacroKind>,
    pub default: Option<String>,
    pub editor: Option<String>,
}

impl Tags {
    pub fn read(mut tokens: &[Token]) -> Result<Self, Fault> {
        let mut tags = Self::default();
        while let [tag, rest @ ..] = tokens {
            tokens = rest;
            if !tag.is_any(&TAGS) || !has(rest, 0, "(") {
                continue;
            }
            let end =
                closing(rest, 0).ok_or_else(|| rest[0].error("glsl-syntax", "this `(` is never closed"))?;
            let inside = &rest[1..end];
            let list = match inside {
                [open, list @ .., close] if open.is("[") && close.is("]") => list,
                list => list,
            };
            let items: Vec<_> = split(list, ",").filter(|item| !item.is_empty()).collect();
            let text = |tokens: &[Token]| joined(tokens).trim_matches(['"', '\'']).to_owned();
            let whole = |item| {
                evaluate(item, tag, &|_| None).map(|n| n.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
            };
            match (&*tag.text, &items[..]) {
                ("range", [low, high, ..]) => {
                    let (low, high) = (whole(low)?, whole(high)?);
                    tags.kind = Some(MacroKind::Range([low.min(high), low.max(high)]));
                }
                ("range", _) => {
                    return Err(tag.error("glsl-syntax", "a range has two ends, as in `range([0, 3])`"));
                }
                ("options", []) => return Err(tag.error("glsl-syntax", "there are no options in this list")),
                ("options", _) => {
                    tags.kind = Some(MacroKind::Options(items.iter().map(|item| text(item)).collect()))
                }
                ("default", _) => {
                    tags.default = Some(match text(inside).as_str() {
                        "true" => "1".to_owned(),
                        "false" | "" => "0".to_owned(),
                        other => other.to_owned(),
                    });
                }
                _ => {
                    let raw = tag.at.source.text().get(rest[0].at.span.end..rest[end].at.span.start);
                    tags.editor = raw.map(|raw| raw.trim().to_owned());
                }
            }
            tokens = &rest[end + 1..];
        }
        Ok(tags)
    }
}
