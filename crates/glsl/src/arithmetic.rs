//! Whole-number expressions, for `#if` and for the lengths of arrays.

use tidewater_input::excerpt;

use crate::{
    limits,
    token::{Fault, Token, has},
};

/// Loosest first.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// The value of `tokens`, which follow `after`.
pub fn evaluate(
    tokens: &[Token],
    after: &Token,
    value_of: &dyn Fn(&str) -> Option<i64>,
) -> Result<i64, Fault> {
    let mut reader = Reader { tokens, next: 0, after, value_of };
    let value = reader.binary(0, 0)?;
    match tokens.get(reader.next) {
        Some(extra) => {
            Err(extra.error("glsl-syntax", format!("`{}` is not expected here", excerpt(&extra.text))))
        }
        None => Ok(value),
    }
}

struct Reader<'a> {
    tokens: &'a [Token],
    next: usize,
    after: &'a Token,
    value_of: &'a dyn Fn(&str) -> Option<i64>,
}

impl Reader<'_> {
    fn binary(&mut self, loosest: usize, depth: usize) -> Result<i64, Fault> {
        let mut left = self.unary(depth)?;
        while let Some(operator) = self.tokens.get(self.next)
            && let Some(level) = LEVELS.iter().position(|level| operator.is_any(level))
            && level >= loosest
        {
            self.next += 1;
            left = apply(&operator.text, left, self.binary(level + 1, depth)?);
        }
        Ok(left)
    }

    fn unary(&mut self, depth: usize) -> Result<i64, Fault> {
        let Some(token) = self.tokens.get(self.next) else {
            return Err(self
                .tokens
                .last()
                .unwrap_or(self.after)
                .error("glsl-syntax", "a value must follow this"));
        };
        if depth > limits::NESTING {
            return Err(
                token.error("glsl-limit", format!("this is nested more than {} deep", limits::NESTING))
            );
        }
        self.next += 1;
        match &*token.text {
            "!" => Ok(i64::from(self.unary(depth + 1)? == 0)),
            "-" => Ok(self.unary(depth + 1)?.wrapping_neg()),
            "~" => Ok(!self.unary(depth + 1)?),
            "+" => self.unary(depth + 1),
            "(" => {
                let value = self.binary(0, depth + 1)?;
                if !has(self.tokens, self.next, ")") {
                    return Err(token.error("glsl-syntax", "this `(` is never closed"));
                }
                self.next += 1;
                Ok(value)
            }
            "true" => Ok(1),
            "false" => Ok(0),
            text => if token.is_word() { (self.value_of)(text) } else { number(text) }.ok_or_else(|| {
                token.error("glsl-syntax", format!("a whole number is needed here, not `{}`", excerpt(text)))
            }),
        }
    }
}

fn number(text: &str) -> Option<i64> {
    let digits = text.trim_end_matches(['u', 'U']);
    match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(hex) => i64::from_str_radix(hex, 16).ok(),
        None => i64::from_str_radix(digits, if digits.starts_with('0') { 8 } else { 10 }).ok(),
    }
}

/// Division by zero gives zero, since it may be on the side of `&&` that does not count.
fn apply(operator: &str, left: i64, right: i64) -> i64 {
    match operator {
        "||" => i64::from(left != 0 || right != 0),
        "&&" => i64::from(left != 0 && right != 0),
        "|" => left | right,
        "^" => left ^ right,
        "&" => left & right,
        "==" => i64::from(left == right),
        "!=" => i64::from(left != right),
        "<" => i64::from(left < right),
        ">" => i64::from(left > right),
        "<=" => i64::from(left <= right),
        ">=" => i64::from(left >= right),
        "<<" => left.wrapping_shl(right as u32),
        ">>" => left.wrapping_shr(right as u32),
        "+" => left.wrapping_add(right),
        "-" => left.wrapping_sub(right),
        "*" => left.wrapping_mul(right),
        "/" => left.checked_div(right).unwrap_or(0),
        _ => left.checked_rem(right).unwrap_or(0),
    }
}
