//! From tokens to objects.

use std::{iter::Peekable, rc::Rc, sync::Arc, vec};

use tidewater_input::Source;

use super::{
    Object, Property, Variable, Word,
    token::{Token, check_braces, tokens},
};
use crate::report::{Fatal, Place, Report};

type Tokens = Peekable<vec::IntoIter<Token>>;

/// A file, as an object that holds all the others.
pub(super) fn parse(source: &Arc<Source>, report: &mut Report) -> Result<Object, Fatal> {
    let tokens = tokens(source, 0..source.text().len(), report)?;
    check_braces(&tokens)?;
    let place = Place { source: source.clone(), span: 0..0 };
    let file = Object::new(Word { text: "script".into(), is_quoted: false, place });
    body(file, &mut tokens.into_iter().peekable(), report)
}

fn body(mut object: Object, tokens: &mut Tokens, report: &mut Report) -> Result<Object, Fatal> {
    loop {
        match tokens.next() {
            None | Some(Token::Close(_)) => return Ok(object),
            Some(Token::LineEnd) => {}
            Some(Token::Open(place)) => {
                let message = "this block has no heading, and is skipped".to_owned();
                report.warn(&place, "syntax", message, "put its kind before it, such as `pass`");
                body(Object::new(object.kind.clone()), tokens, report)?;
            }
            Some(Token::Word(name)) => {
                let values = rest_of_line(tokens);
                if &*name.text == "set" {
                    object.variables.extend(variable(&name, &values, report)?);
                } else if tokens.next_if(|token| matches!(token, Token::Open(_))).is_some() {
                    object.children.push(body(heading(name, values, report), tokens, report)?);
                } else {
                    object.properties.push(Rc::new(Property { name, values }));
                }
            }
        }
    }
}

/// A line that ends in a colon runs on.
fn rest_of_line(tokens: &mut Tokens) -> Vec<Word> {
    let mut words = Vec::new();
    loop {
        match tokens.next_if(|token| matches!(token, Token::Word(_) | Token::LineEnd)) {
            Some(Token::Word(word)) => words.push(word),
            Some(_) if words.last().is_some_and(|last| !last.is_quoted && last.text.ends_with(':')) => {}
            _ => return words,
        }
    }
}

fn heading(first: Word, rest: Vec<Word>, report: &mut Report) -> Object {
    let is_abstract = &*first.text == "abstract" && !rest.is_empty();
    let (mut own, mut parents) = (Vec::new(), None::<Vec<Word>>);
    for word in [first].into_iter().chain(rest).skip(usize::from(is_abstract)) {
        let part = |text: &str| (!text.is_empty()).then(|| Word { text: text.into(), ..word.clone() });
        match (&mut parents, word.text.split_once(':').filter(|_| !word.is_quoted)) {
            (Some(parents), _) => parents.push(word),
            (None, Some(("", _))) if own.is_empty() => own.push(word),
            (None, Some(("", after))) if !after.is_empty() => {
                let message = format!("{} inherits nothing, because it is read as one word", word.quoted());
                report.warn(&word.place, "syntax", message, "put a space after the colon");
            }
            (None, Some((before, after))) => {
                own.extend(part(before));
                parents = Some(Vec::from_iter(part(after)));
            }
            (None, None) => own.push(word),
        }
    }
    if let [kind, name, extra, ..] = &own[..]
        && &*kind.text == "material"
    {
        let message = format!("this material is called only {}", name.quoted());
        report.warn(&extra.place, "syntax", message, "put a name that has spaces in quotes");
    }
    let mut own = own.into_iter();
    let object = Object::new(own.next().expect("the first word is always kept"));
    let name = own.next().filter(|name| !name.text.is_empty());
    Object { name, is_abstract, parents: parents.unwrap_or_default().into(), ..object }
}

fn variable(set: &Word, values: &[Word], report: &mut Report) -> Result<Option<(Rc<str>, Variable)>, Fatal> {
    const FORM: &str = "write `set $name \"its values\"`";
    let (name, value, extra) = match values {
        [name, value, extra @ ..] if name.is_variable() => (name, value, extra),
        _ => {
            report.warn(&set.place, "syntax", "`set` needs a variable and a value".to_owned(), FORM);
            return Ok(None);
        }
    };
    if let Some(extra) = extra.first() {
        report.warn(&extra.place, "syntax", format!("{} takes only its first value", name.quoted()), FORM);
    }
    let Place { source, span } = &value.place;
    let words = match value.is_quoted {
        false => vec![value.clone()],
        // The text has quotes of its own, round a name with spaces.
        true if value.text.contains('"') => {
            let word = |text: &str, is_quoted| Word { text: text.into(), is_quoted, ..value.clone() };
            let parts = value.text.split('"').enumerate().flat_map(|(index, part)| match index % 2 {
                0 => part.split_whitespace().map(|text| word(text, false)).collect(),
                _ => vec![word(part, true)],
            });
            parts.collect()
        }
        true => tokens(source, span.start + 1..span.end - 1, report)?
            .into_iter()
            .filter_map(|token| if let Token::Word(word) = token { Some(word) } else { None })
            .collect(),
    };
    Ok(Some((name.text.clone(), Variable { words: words.into(), is_inherited: false })))
}
