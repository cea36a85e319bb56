//! YAML as Cocos reads it, as a tree that knows where each node is in the user's file.
//!
//! The parser's own tree has no positions and copies what an alias names. This one shares it, and only counts
//! what a copy would hold.

use std::{collections::HashMap, ops::Range, sync::Arc};

use tidewater_input::{Finding, excerpt};
use yaml_rust2::{
    parser::{Event, Parser},
    scanner::{Marker, TScalarStyle},
};

use crate::report::Report;

/// The most values in a document, with each alias counted as all that it stands for.
pub const MOST_VALUES: usize = 200_000;
/// The most lists and mappings within one another.
const DEEPEST: usize = 64;

#[derive(Clone, Debug)]
pub struct Node {
    /// A scalar's text, or the start of a list or a mapping.
    pub span: Range<usize>,
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Null,
    Scalar(Arc<str>),
    List(Arc<[Node]>),
    Map(Arc<[(Node, Node)]>),
}

impl Node {
    pub fn text(&self) -> Option<&str> {
        if let Shape::Scalar(text) = &self.shape { Some(text) } else { None }
    }

    /// A finite number, in decimal or after `0x`.
    pub fn number(&self) -> Option<f64> {
        let text = self.text()?;
        let hexadecimal = text.strip_prefix("0x").and_then(|digits| u32::from_str_radix(digits, 16).ok());
        hexadecimal.map(f64::from).or_else(|| text.parse().ok()).filter(|number| number.is_finite())
    }

    pub fn switch(&self) -> Option<bool> {
        match self.text()?.to_ascii_lowercase().as_str() {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        }
    }

    /// One number or a list of them. A boolean is 1 or 0.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        let one = |node: &Self| node.number().or_else(|| node.switch().map(f64::from));
        if let Shape::List(items) = &self.shape {
            items.iter().map(one).collect()
        } else {
            Some(vec![one(self)?])
        }
    }

    pub fn items(&self) -> &[Self] {
        if let Shape::List(items) = &self.shape { items } else { &[] }
    }

    pub fn entries(&self) -> &[(Self, Self)] {
        if let Shape::Map(entries) = &self.shape { entries } else { &[] }
    }

    /// The entries whose keys are text.
    pub fn named(&self) -> impl Iterator<Item = (&str, &Self, &Self)> {
        self.entries().iter().filter_map(|(key, value)| Some((key.text()?, key, value)))
    }

    /// The value of a key, unless it is null.
    pub fn get(&self, name: &str) -> Option<&Self> {
        let (_, value) = self.entries().iter().find(|(key, _)| key.text() == Some(name))?;
        Some(value).filter(|value| !value.is_null())
    }

    pub fn is_null(&self) -> bool {
        matches!(self.shape, Shape::Null)
    }

    pub fn is_map(&self) -> bool {
        matches!(self.shape, Shape::Map(_))
    }

    /// What it counts for towards [`MOST_VALUES`].
    pub fn weight(&self) -> usize {
        match &self.shape {
            Shape::Null => 1,
            Shape::Scalar(text) => text_weight(text),
            Shape::List(items) => 1 + items.iter().map(Self::weight).sum::<usize>(),
            Shape::Map(entries) => {
                1 + entries.iter().map(|(key, it)| key.weight() + it.weight()).sum::<usize>()
            }
        }
    }
}

/// Long text counts for more, as each use of it may copy it.
pub fn text_weight(text: &str) -> usize {
    1 + text.len() / 64
}

/// Text without tabs and comments, and the way back to the file.
struct Cleaned {
    text: String,
    /// The file's byte for each character, and one for the end.
    offsets: Vec<usize>,
    /// The character that starts each line.
    lines: Vec<usize>,
}

impl Cleaned {
    fn new(file: &str, span: Range<usize>) -> Self {
        let mut own = Self { text: String::new(), offsets: Vec::new(), lines: vec![0] };
        let mut is_comment = false;
        for (at, character) in file[span.clone()].char_indices() {
            is_comment = character == '#' || (is_comment && character != '\n');
            let (character, count) = match character {
                _ if is_comment => continue,
                '\r' | '\u{FEFF}' => continue,
                '\t' => (' ', 2),
                // Web pages indent with spaces that do not break.
                '\u{A0}' => (' ', 1),
                _ => (character, 1),
            };
            own.text.extend(std::iter::repeat_n(character, count));
            own.offsets.extend(std::iter::repeat_n(span.start + at, count));
            if character == '\n' {
                own.lines.push(own.offsets.len());
            }
        }
        own.offsets.push(span.end);
        own
    }

    fn span(&self, mark: Marker, characters: usize) -> Range<usize> {
        let last = self.offsets.len() - 1;
        let start = self.lines.get(mark.line().saturating_sub(1)).map_or(last, |line| line + mark.col());
        self.offsets[start.min(last)]..self.offsets[(start + characters).min(last)]
    }
}

/// A list or a mapping that has not ended yet.
struct Open {
    span: Range<usize>,
    is_map: bool,
    anchor: usize,
    children: Vec<Node>,
    values_before: usize,
    height: usize,
}

/// The first document in a span of the report's file. An error is reported, and gives nothing.
pub fn parse(span: Range<usize>, report: &mut Report) -> Option<Node> {
    let cleaned = Cleaned::new(report.source.text(), span.clone());
    let mut parser = Parser::new_from_str(&cleaned.text);
    let mut anchors = HashMap::<usize, (Node, usize, usize)>::new();
    let (mut open, mut values) = (Vec::<Open>::new(), 0);
    let too_deep = || Finding::error("too-large", format!("the YAML is nested more than {DEEPEST} deep"));
    let (at, finding) = loop {
        let (event, mark) = match parser.next_token() {
            Ok(marked) => marked,
            Err(error) if error.info().contains("recursion") => {
                break (cleaned.span(*error.marker(), 1), too_deep());
            }
            Err(error) => break (cleaned.span(*error.marker(), 1), syntax_error(error.info())),
        };
        let here = cleaned.span(mark, 1);
        let (node, anchor, size, height) = match event {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                if open.len() == DEEPEST {
                    break (here, too_deep());
                }
                let is_map = matches!(event, Event::MappingStart(..));
                open.push(Open {
                    span: here,
                    is_map,
                    anchor,
                    children: vec![],
                    values_before: values,
                    height: 0,
                });
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let ended = open.pop()?;
                let shape = if ended.is_map {
                    merged(&ended.children, report)
                } else {
                    Shape::List(ended.children.into())
                };
                values += 1;
                (
                    Node { span: ended.span, shape },
                    ended.anchor,
                    values - ended.values_before,
                    ended.height + 1,
                )
            }
            Event::Scalar(text, style, anchor, _) => {
                let is_plain = style == TScalarStyle::Plain;
                let span = cleaned.span(mark, text.chars().count() + if is_plain { 0 } else { 2 });
                let is_null = is_plain && matches!(text.as_str(), "" | "~" | "null");
                let size = text_weight(&text);
                values += size;
                (
                    Node { span, shape: if is_null { Shape::Null } else { Shape::Scalar(text.into()) } },
                    anchor,
                    size,
                    0,
                )
            }
            Event::Alias(anchor) => {
                let Some((node, size, height)) = anchors.get(&anchor).cloned() else {
                    break (here, Finding::error("yaml", "this alias is inside what it names"));
                };
                values += size;
                (node, 0, size, height)
            }
            Event::StreamEnd => return Some(Node { span: span.start..span.start, shape: Shape::Null }),
            _ => continue,
        };
        if values > MOST_VALUES {
            let message =
                format!("the YAML has more than {MOST_VALUES} values once its aliases are filled in");
            break (here, Finding::error("too-large", message));
        } else if height > DEEPEST {
            break (here, too_deep());
        } else if anchor != 0 {
            anchors.insert(anchor, (node.clone(), size, height));
        }
        match open.last_mut() {
            Some(parent) => {
                parent.height = parent.height.max(height);
                parent.children.push(node);
            }
            // The parser finds text that follows the document only when it looks for the next.
            None => match parser.next_token().and_then(|_| parser.next_token()) {
                Ok((Event::StreamEnd, _)) => return Some(node),
                Ok((_, mark)) => {
                    break (cleaned.span(mark, 1), syntax_error("this is outside the first key"));
                }
                Err(error) => break (cleaned.span(*error.marker(), 1), syntax_error(error.info())),
            },
        }
    };
    let (at, finding) = match full_width_mark(report.source.text(), at.start) {
        Some((place, mark)) if finding.code == "yaml" => {
            let message = format!("`{mark}` is a full-width mark, which YAML takes for a letter");
            let finding = Finding::error("yaml", message).with_fix("type `: ` or `, ` in its place");
            (place..place + mark.len(), finding)
        }
        _ => (at, finding),
    };
    report.add(&at, finding);
    None
}

/// A Chinese colon or comma outside comments and quotes, on the line of an error or the two before: the parser
/// notices late.
fn full_width_mark(text: &str, error: usize) -> Option<(usize, &str)> {
    let end = text[error..].find('\n').map_or(text.len(), |length| error + length);
    let mut start = text[..error].rmatch_indices('\n').nth(2).map_or(0, |(place, _)| place);
    text[start..end].split_inclusive('\n').find_map(|line| {
        let code = line.split(['#', '"', '\'']).next().unwrap_or_default();
        let found = code.match_indices(['：', '，']).next().map(|(place, mark)| (start + place, mark));
        start += line.len();
        found
    })
}

fn syntax_error(info: &str) -> Finding {
    let fix = if info.contains("anchor") {
        "put `&name` on a value before `*name` is used"
    } else if info.contains("flow") || info.contains("quoted") {
        "close each bracket and quote, and put commas between items; `#` starts a comment even in quotes"
    } else {
        "line up the keys of one mapping, put a space after each colon, and start comments with `#`"
    };
    Finding::error("yaml", format!("the YAML cannot be read: {info}")).with_fix(fix)
}

/// A mapping from keys and values in turn. `<<` brings in the entries of others, and a key of its own wins.
fn merged(children: &[Node], report: &mut Report) -> Shape {
    let mut entries = Vec::<(Node, Node)>::new();
    let mut places = HashMap::<&str, (usize, bool)>::new();
    for [key, value] in children.as_chunks().0 {
        let name = key.text().unwrap_or_default();
        if name == "<<" {
            let others = if value.is_map() { std::slice::from_ref(value) } else { value.items() };
            if others.is_empty() || !others.iter().all(Node::is_map) {
                report.expected(key, "<<", "a mapping or a list of them");
            }
            for (name, key, value) in others.iter().flat_map(Node::named) {
                places.entry(name).or_insert_with(|| {
                    entries.push((key.clone(), value.clone()));
                    (entries.len() - 1, false)
                });
            }
            continue;
        }
        let (place, was_own) = places.entry(name).or_insert((entries.len(), false));
        if std::mem::replace(was_own, true) {
            let message = format!("`{}` is given twice, and the last counts", excerpt(name));
            report.add(&key.span, Finding::warning("repeated-key", message));
        }
        match entries.get_mut(*place) {
            Some(entry) => *entry = (key.clone(), value.clone()),
            None => entries.push((key.clone(), value.clone())),
        }
    }
    Shape::Map(entries.into())
}
