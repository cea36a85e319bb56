//! Uniforms, attributes and varyings: the variables through which a stage meets the outside.

use tidewater_input::excerpt;

use crate::{
    Kind,
    arithmetic::evaluate,
    limits,
    token::{Fault, Token, closing, has, split},
};

/// A built-in type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A scalar has one component.
    Vector(Scalar, usize),
    /// Columns and rows.
    Matrix(usize, usize),
    Texture,
    Cube,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Float,
    Int,
    Unsigned,
    Bool,
}

impl Scalar {
    const ALL: [Self; 4] = [Self::Float, Self::Int, Self::Unsigned, Self::Bool];

    pub fn name(self) -> &'static str {
        ["float", "int", "uint", "bool"][self as usize]
    }

    /// The name of its vectors, less their length.
    pub fn vector(self) -> &'static str {
        ["vec", "ivec", "uvec", "bvec"][self as usize]
    }
}

impl Shape {
    pub fn of(name: &str) -> Option<Self> {
        let size = |text: &str| ["2", "3", "4"].iter().position(|size| *size == text).map(|index| index + 2);
        if let Some(sizes) = name.strip_prefix("mat") {
            let (columns, rows) = sizes.split_once('x').unwrap_or((sizes, sizes));
            return Some(Self::Matrix(size(columns)?, size(rows)?));
        }
        match name {
            "sampler2D" => Some(Self::Texture),
            "samplerCube" => Some(Self::Cube),
            _ => Scalar::ALL.into_iter().find_map(|scalar| {
                let length =
                    if name == scalar.name() { 1 } else { size(name.strip_prefix(scalar.vector())?)? };
                Some(Self::Vector(scalar, length))
            }),
        }
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Vector(Scalar::Float, length) => Kind::Float(length),
            Self::Vector(Scalar::Bool, length) => Kind::Bool(length),
            Self::Vector(_, length) => Kind::Int(length),
            Self::Matrix(..) => Kind::Mat4,
            Self::Texture => Kind::Texture,
            Self::Cube => Kind::Cube,
        }
    }

    pub fn is_sampler(self) -> bool {
        matches!(self, Self::Texture | Self::Cube)
    }
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Token,
    pub type_name: Token,
    /// For an array.
    pub length: Option<usize>,
    pub is_flat: bool,
}

pub fn is_qualifier(token: &Token) -> bool {
    token.is_any(&[
        "uniform",
        "in",
        "out",
        "attribute",
        "varying",
        "flat",
        "smooth",
        "centroid",
        "invariant",
        "layout",
        "highp",
        "mediump",
        "lowp",
    ])
}

/// The qualifiers that a declaration starts with, and the rest.
pub fn qualifiers(tokens: &[Token]) -> (&[Token], &[Token]) {
    let mut next = 0;
    while tokens.get(next).is_some_and(is_qualifier) {
        let has_list = tokens[next].is("layout") && has(tokens, next + 1, "(");
        next = if has_list { closing(tokens, next + 1).unwrap_or(next) + 1 } else { next + 1 };
    }
    tokens.split_at(next)
}

impl Variable {
    /// Those of one declaration, which is not empty and comes without its `;`.
    pub fn read(tokens: &[Token], value_of: &dyn Fn(&str) -> Option<i64>) -> Result<Vec<Self>, Fault> {
        let (qualifiers, rest) = qualifiers(tokens);
        let is_flat = qualifiers.iter().any(|token| token.is("flat"));
        let unnamed =
            || tokens[tokens.len() - 1].error("glsl-syntax", "this declaration needs a type and a name");
        let (type_name, rest) = rest.split_first().ok_or_else(unnamed)?;
        let (shared_length, rest) = length(rest, value_of)?;
        let variables = split(rest, ",").map(|declarator| {
            let (name, rest) =
                declarator.split_first().filter(|(name, _)| name.is_word()).ok_or_else(unnamed)?;
            let (length, extra) = length(rest, value_of)?;
            let shown = excerpt(&name.text);
            match extra.first() {
                Some(sign) if sign.is("=") => {
                    let message =
                        format!("`{shown}` gets its value from outside, so it cannot be given one here");
                    Err(sign.error("glsl-syntax", message))
                }
                Some(_) => Err(name.error("glsl-syntax", format!("`;` is missing after `{shown}`"))),
                None => {
                    let length = length.or(shared_length);
                    Ok(Self { name: name.clone(), type_name: type_name.clone(), length, is_flat })
                }
            }
        });
        variables.collect()
    }

    pub fn shape(&self) -> Result<Shape, Fault> {
        let (name, type_name) = (excerpt(&self.name.text), excerpt(&self.type_name.text));
        match Shape::of(&self.type_name.text) {
            Some(shape) if shape.is_sampler() && self.length.is_some() => Err(self.name.error(
                "glsl-unsupported",
                format!("`{name}` is an array of samplers, which cannot be bound"),
            )),
            Some(shape) => Ok(shape),
            None => {
                let message = format!(
                    "`{name}` cannot be a `{type_name}`: only numbers, vectors, matrices, `sampler2D` and \
                     `samplerCube` pass into and out of a stage"
                );
                Err(self.type_name.error("glsl-unsupported", message))
            }
        }
    }

    /// As in `vec2[4]`.
    pub fn full_type(&self) -> String {
        format!("{}{}", self.type_name.text, self.brackets())
    }

    /// As in `[4]`, or nothing if it is not an array.
    pub fn brackets(&self) -> String {
        self.length.map(|length| format!("[{length}]")).unwrap_or_default()
    }

    /// Refuses another declaration of the name with another type.
    pub fn agree(&self, other: &Self) -> Result<(), Fault> {
        let (here, there) = (other.full_type(), self.full_type());
        if here == there {
            return Ok(());
        }
        let line = self.name.at.source.line_at(self.name.at.span.start);
        let (name, here, there) = (excerpt(&self.name.text), excerpt(&here), excerpt(&there));
        Err(other
            .name
            .error("glsl-mismatch", format!("`{name}` is `{here}` here, but `{there}` at line {line}")))
    }
}

/// The number in leading square brackets, and what follows them.
fn length<'a>(
    tokens: &'a [Token],
    value_of: &dyn Fn(&str) -> Option<i64>,
) -> Result<(Option<usize>, &'a [Token]), Fault> {
    let Some(end) = has(tokens, 0, "[").then(|| closing(tokens, 0)).flatten() else {
        return Ok((None, tokens));
    };
    let most = limits::UNIFORM_BYTES / 16;
    match usize::try_from(evaluate(&tokens[1..end], &tokens[0], value_of)?) {
        Ok(length) if (1..=most).contains(&length) => Ok((Some(length), &tokens[end + 1..])),
        _ => Err(tokens[1].error("glsl-limit", format!("the length of this array must be from 1 to {most}"))),
    }
}
