//! The grammar of scripts, which knows nothing of what a directive means.

mod imports;
mod inherit;
mod parse;
mod token;
mod variables;

use std::{collections::BTreeMap, rc::Rc};

pub(crate) use imports::Library;
pub(crate) use inherit::Family;
use tidewater_input::excerpt;
pub(crate) use variables::Scope;

use crate::report::Place;

/// A word, or the text between two quotes.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub text: Rc<str>,
    pub is_quoted: bool,
    pub place: Place,
}

impl Word {
    /// As a message repeats it.
    pub fn quoted(&self) -> String {
        format!("`{}`", excerpt(&self.text))
    }

    fn is_variable(&self) -> bool {
        !self.is_quoted && self.text.len() > 1 && self.text.starts_with('$')
    }
}

/// A directive and its values.
#[derive(Debug)]
pub(crate) struct Property {
    pub name: Word,
    pub values: Vec<Word>,
}

/// What `set` gave a name.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    words: Rc<[Word]>,
    /// A parent's value is only a default, which any enclosing block overrides.
    is_inherited: bool,
}

/// `kind [name] [: parents] { ... }`.
#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub kind: Word,
    pub name: Option<Word>,
    pub is_abstract: bool,
    pub properties: Vec<Rc<Property>>,
    pub children: Vec<Object>,
    parents: Rc<[Word]>,
    variables: BTreeMap<Rc<str>, Variable>,
}

impl Object {
    /// Empty if it has none.
    pub fn name(&self) -> &str {
        self.name.as_ref().map_or("", |name| &name.text)
    }

    /// Its name, or else its kind.
    pub fn place(&self) -> &Place {
        &self.name.as_ref().unwrap_or(&self.kind).place
    }

    fn new(kind: Word) -> Self {
        let (name, properties, children, parents, variables) = Default::default();
        Self { kind, name, is_abstract: false, properties, children, parents, variables }
    }

    /// The work of copying it.
    fn weight(&self) -> usize {
        let own = crate::limits::BLOCK + self.properties.len() + self.variables.len();
        own + self.children.iter().map(Self::weight).sum::<usize>()
    }
}

/// Whether a name fits a pattern in which `*` stands for any text.
pub(crate) fn matches(pattern: &str, name: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('*') else { return pattern == name };
    let (middle, last) = tail.rsplit_once('*').unwrap_or(("", tail));
    let within = name.strip_prefix(head).and_then(|rest| rest.strip_suffix(last));
    within
        .and_then(|rest| middle.split('*').try_fold(rest, |rest, it| Some(rest.split_once(it)?.1)))
        .is_some()
}
