//! Filling in `$variables`.

use std::{collections::BTreeMap, iter, rc::Rc};

use tidewater_input::Finding;

use super::{Library, Object, Variable, Word};
use crate::{
    limits,
    report::{Fatal, Report},
};

/// The variables of a block and of those round it.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    variables: &'a BTreeMap<Rc<str>, Variable>,
    outer: Option<&'a Scope<'a>>,
}

impl Library {
    /// Those set outside any block, in any of the files. The first file to set one has its way.
    pub fn variables(&self) -> BTreeMap<Rc<str>, Variable> {
        self.files.iter().rev().flat_map(|file| file.variables.clone()).collect()
    }
}

impl<'a> Scope<'a> {
    pub fn new(variables: &'a BTreeMap<Rc<str>, Variable>) -> Self {
        Self { variables, outer: None }
    }

    pub fn enter(&'a self, object: &'a Object) -> Self {
        Self { variables: &object.variables, outer: Some(self) }
    }

    /// The words with each variable replaced by its value, or nothing if one has none.
    pub fn fill(&self, words: &[Word], report: &mut Report) -> Result<Option<Vec<Word>>, Fatal> {
        let mut filled = Vec::new();
        Ok(self.fill_into(&mut filled, words, &mut Vec::new(), report)?.then_some(filled))
    }

    fn fill_into(
        &self,
        filled: &mut Vec<Word>,
        words: &[Word],
        open: &mut Vec<Rc<str>>,
        report: &mut Report,
    ) -> Result<bool, Fatal> {
        for word in words {
            report.spend(&word.place, 1 + word.text.len() / 32)?;
            if !word.is_variable() {
                filled.push(word.clone());
                continue;
            }
            let Some(variable) = self.find(&word.text) else {
                let finding = Finding::warning("unset-variable", format!("{} has no value", word.quoted()))
                    .with_fix("`set` it in the material");
                let names = self.chain().flat_map(|scope| scope.variables.keys()).map(|name| &**name);
                report.misspelt(&word.place, finding, &word.text, names);
                return Ok(false);
            };
            if open.contains(&word.text) {
                let message = format!("{} is part of its own value", word.quoted());
                report.warn(&word.place, "unset-variable", message, "`set` it to a plain value");
                return Ok(false);
            } else if open.len() == limits::GENERATIONS {
                return Err(word.place.too_much("variables within variables", limits::GENERATIONS));
            }
            open.push(word.text.clone());
            if !self.fill_into(filled, &variable.words, open, report)? {
                return Ok(false);
            }
            open.pop();
        }
        Ok(true)
    }

    /// The innermost that a block set itself, else the outermost that was inherited, else one outside any block.
    fn find(&self, name: &str) -> Option<&Variable> {
        let mut inherited = None;
        for scope in self.chain() {
            match scope.variables.get(name) {
                global if scope.outer.is_none() => return inherited.or(global),
                Some(variable) if variable.is_inherited => inherited = Some(variable),
                Some(variable) => return Some(variable),
                None => {}
            }
        }
        inherited
    }

    fn chain(&self) -> impl Iterator<Item = &Scope<'a>> {
        iter::successors(Some(self), |scope| scope.outer)
    }
}
