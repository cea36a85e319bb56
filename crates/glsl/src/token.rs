//! GLSL as tokens that remember where the user wrote them.

use std::{ops::Range, sync::Arc};

use tidewater_input::{Finding, Remark};

use crate::{Text, limits};

/// The first error, which ends a step.
pub type Fault = Box<Remark>;

#[derive(Clone, Debug)]
pub struct Token {
    pub text: Arc<str>,
    /// For built-in text, the user's include or use that brought it in.
    pub at: Text,
    pub is_builtin: bool,
    /// Whether space comes before it, which tells `F(x)` from `F (x)` in a definition.
    pub is_spaced: bool,
    /// Whether it names a macro and came out of that macro, so that it is not expanded again.
    pub is_spent: bool,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        *self.text == *text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&&*self.text)
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
    }

    /// Other text in the same place.
    pub fn with(&self, text: &str) -> Self {
        Self { text: text.into(), is_spent: false, ..self.clone() }
    }

    pub fn error(&self, code: &'static str, message: impl Into<String>) -> Fault {
        self.fault(Finding::error(code, message))
    }

    pub fn fault(&self, finding: Finding) -> Fault {
        Box::new(self.at.remark(finding))
    }

    pub fn warning(&self, code: &'static str, message: impl Into<String>) -> Remark {
        self.at.remark(Finding::warning(code, message))
    }
}

/// Whether there is a token at `index` with this text.
pub fn has(tokens: &[Token], index: usize, text: &str) -> bool {
    tokens.get(index).is_some_and(|token| token.is(text))
}

/// What a token adds to the depth of brackets.
pub fn depth_change(token: &Token) -> isize {
    match &*token.text {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

/// The index of the bracket that closes the one at `open`.
pub fn closing(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depth = 0;
    (open..tokens.len()).find(|&index| {
        depth += depth_change(&tokens[index]);
        depth <= 0
    })
}

/// The parts between those separators that no bracket encloses.
pub fn split<'a>(tokens: &'a [Token], separator: &'a str) -> impl Iterator<Item = &'a [Token]> {
    let mut depth = 0;
    tokens.split(move |token| {
        depth += depth_change(token);
        depth == 0 && token.is(separator)
    })
}

/// The tokens' text with nothing between.
pub fn joined(tokens: &[Token]) -> String {
    tokens.iter().map(|token| &*token.text).collect()
}

/// The user's text as lines without comments. No line is empty.
pub fn lex(text: &Text) -> Result<Vec<Vec<Token>>, Fault> {
    let whole = text.source.text().get(text.span.clone()).unwrap_or_default();
    let place = |span: Range<usize>| Text {
        source: text.source.clone(),
        span: text.span.start + span.start..text.span.start + span.end,
    };
    scan(whole, false, &place)
}

/// Our own text, which is reported at a place of the user's.
pub fn lex_builtin(text: &str, at: &Text) -> Vec<Vec<Token>> {
    scan(text, true, &|_| at.clone()).unwrap_or_default()
}

/// The same without lines.
pub fn made(text: &str, at: &Text) -> Vec<Token> {
    lex_builtin(text, at).into_iter().flatten().collect()
}

const OPERATORS: [&str; 22] = [
    "<<=", ">>=", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^", "+=", "-=", "*=", "/=",
    "%=", "&=", "|=", "^=", "##",
];

fn scan(
    text: &str,
    is_builtin: bool,
    place: &dyn Fn(Range<usize>) -> Text,
) -> Result<Vec<Vec<Token>>, Fault> {
    let (mut lines, mut line) = (Vec::new(), Vec::<Token>::new());
    let (mut start, mut is_spaced, mut count) = (0, true, 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let error = |code, message| Box::new(place(start..start + 1).remark(Finding::error(code, message)));
        let gap = if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if let Some(inside) = rest.strip_prefix("/*") {
            let unclosed = || error("glsl-syntax", "this comment has no `*/` to end it".to_owned());
            inside.find("*/").ok_or_else(unclosed)? + 4
        } else if first == '\\' && rest[1..].trim_start_matches([' ', '\t', '\r']).starts_with('\n') {
            rest.find('\n').map_or(1, |end| end + 1)
        } else if first.is_whitespace() || matches!(first, '\u{feff}' | '\u{200b}') {
            if first == '\n' && !line.is_empty() {
                lines.push(std::mem::take(&mut line));
            }
            first.len_utf8()
        } else {
            0
        };
        if gap > 0 {
            (start, is_spaced) = (start + gap, true);
            continue;
        }
        let length = token_length(rest, first, has(&line, 0, "#"));
        if length > limits::WORD && !is_builtin && !matches!(first, '"' | '\'') {
            return Err(error("glsl-limit", format!("this word has more than {} letters", limits::WORD)));
        }
        let at = place(start..start + length);
        count += 1;
        if count > limits::STAGE_TOKENS {
            let message =
                format!("this text has more than {} tokens, which is the limit", limits::STAGE_TOKENS);
            return Err(Box::new(at.remark(Finding::error("glsl-limit", message))));
        }
        line.push(Token { text: rest[..length].into(), at, is_builtin, is_spaced, is_spent: false });
        (start, is_spaced) = (start + length, false);
    }
    lines.extend((!line.is_empty()).then_some(line));
    Ok(lines)
}

fn token_length(rest: &str, first: char, is_directive: bool) -> usize {
    let bytes = rest.as_bytes();
    let is_letter = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let run =
        |goes_on: &dyn Fn(usize) -> bool| (1..bytes.len()).find(|&at| !goes_on(at)).unwrap_or(bytes.len());
    if first.is_ascii_digit() || (first == '.' && bytes.get(1).is_some_and(u8::is_ascii_digit)) {
        let is_hex = rest.starts_with("0x") || rest.starts_with("0X");
        let is_sign = |at: usize| !is_hex && b"+-".contains(&bytes[at]) && b"eE".contains(&bytes[at - 1]);
        run(&|at| is_letter(bytes[at]) || bytes[at] == b'.' || is_sign(at))
    } else if is_letter(bytes[0]) {
        run(&|at| is_letter(bytes[at]))
    } else if is_directive && matches!(first, '"' | '\'') {
        let end = run(&|at| bytes[at] != bytes[0] && bytes[at] != b'\n');
        if bytes.get(end) == Some(&bytes[0]) { end + 1 } else { 1 }
    } else {
        OPERATORS
            .iter()
            .find(|operator| rest.starts_with(**operator))
            .map_or(first.len_utf8(), |found| found.len())
    }
}
