//! From text to words, braces and line ends. Comments go here, so nothing later can mistake one for a directive.

use std::{ops::Range, sync::Arc};

use tidewater_input::Source;

use super::Word;
use crate::{
    limits,
    report::{Fatal, Place, Report},
};

#[derive(Debug)]
pub(super) enum Token {
    Word(Word),
    Open(Place),
    Close(Place),
    LineEnd,
}

/// The tokens of part of a file.
pub(super) fn tokens(
    source: &Arc<Source>,
    part: Range<usize>,
    report: &mut Report,
) -> Result<Vec<Token>, Fatal> {
    let (text, mut at, mut tokens) = (&source.text()[..part.end], part.start, Vec::new());
    // Joined files have a byte order mark in the middle, and DOS ends a file with control-Z.
    let is_blank = |it: char| it.is_whitespace() || matches!(it, '\u{feff}' | '\u{1a}');
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let place = |length: usize| Place { source: source.clone(), span: at..at + length };
        let word = |text: &str, length, is_quoted| {
            if length > limits::WORD {
                return Err(place(first.len_utf8()).too_much("bytes in one word or quotation", limits::WORD));
            }
            Ok(Token::Word(Word { text: text.into(), is_quoted, place: place(length) }))
        };
        let (length, token) = match first {
            '\n' | '\r' => (1, matches!(tokens.last(), Some(Token::Word(_))).then_some(Token::LineEnd)),
            '{' => (1, Some(Token::Open(place(1)))),
            '}' => (1, Some(Token::Close(place(1)))),
            '/' if rest.starts_with("//") => (rest.find(['\n', '\r']).unwrap_or(rest.len()), None),
            '/' if rest.starts_with("/*") => {
                let length = rest[2..].find("*/").map(|end| end + 4);
                if length.is_none() {
                    let message = "this comment runs to the end of the file".to_owned();
                    report.warn(&place(2), "syntax", message, "end it with `*/`");
                }
                (length.unwrap_or(rest.len()), None)
            }
            '"' => {
                let mut quotes = rest.match_indices('"').skip(1).map(|(end, _)| end);
                let end = quotes.find(|&end| !rest[..end].ends_with('\\')).ok_or_else(|| {
                    place(1).fatal("unmatched-quote", "this quotation is never closed", "end it with `\"`")
                })?;
                (end + 1, Some(word(&rest[1..end].replace("\\\"", "\""), end + 1, true)?))
            }
            _ if is_blank(first) => (first.len_utf8(), None),
            _ => {
                let length = rest.find(|it| is_blank(it) || matches!(it, '{' | '}')).unwrap_or(rest.len());
                (length, Some(word(&rest[..length], length, false)?))
            }
        };
        if let Some(token) = token {
            report.spend(&place(length), if first == '{' { limits::BLOCK } else { 1 })?;
            tokens.push(token);
        }
        at += length;
    }
    Ok(tokens)
}

/// Checks that braces pair up and are not nested too deeply, which the parser then relies on.
pub(super) fn check_braces(tokens: &[Token]) -> Result<(), Fatal> {
    let (mut open, mut too_deep, mut suspect) = (Vec::new(), None, None);
    for token in tokens {
        match token {
            Token::Open(place) => {
                too_deep = too_deep.or((open.len() == limits::NESTING).then_some(place));
                open.push(place);
            }
            Token::Close(place) => {
                let fix = "remove it, or add the `{` that is missing above it";
                let pair = open
                    .pop()
                    .ok_or_else(|| place.fatal("unmatched-brace", "this `}` closes nothing", fix))?;
                let is_out_of_line = indent(place).zip(indent(pair)).is_some_and(|(own, other)| own < other);
                suspect = suspect.or(is_out_of_line.then_some(pair)).filter(|_| !open.is_empty());
            }
            Token::Word(_) | Token::LineEnd => {}
        }
    }
    if let Some(place) = open.first() {
        let fix = suspect.map_or("add a `}` where its block ends".to_owned(), |inner| {
            format!("by the indentation, it is the block at line {} that lacks its `}}`", inner.line())
        });
        return Err(place.fatal("unmatched-brace", "this `{` is never closed, so nothing loads", fix));
    }
    too_deep.map_or(Ok(()), |place| Err(place.too_much("blocks within blocks", limits::NESTING)))
}

/// The columns before a brace that starts its line.
fn indent(brace: &Place) -> Option<usize> {
    let before = &brace.source.text()[..brace.span.start];
    let (rest, blanks) = before.split_at(before.trim_end_matches([' ', '\t']).len());
    rest.ends_with('\n').then(|| blanks.len() + 3 * blanks.matches('\t').count())
}
