//! Defining and expanding macros.

use std::{collections::HashMap, rc::Rc, sync::Arc};

use tidewater_input::excerpt;

use crate::{
    limits,
    token::{Fault, Token, closing, depth_change, has, split},
};

struct Definition {
    parameters: Option<Vec<Arc<str>>>,
    body: Vec<Token>,
    /// Whether built-in code sees it. The user's `e` or `color` must not change what a chunk means.
    is_for_builtins: bool,
}

enum Pending {
    Token(Token),
    /// The end of the innermost open macro's text.
    End,
}

#[derive(Default)]
pub struct Macros {
    definitions: HashMap<Arc<str>, Rc<Definition>>,
    /// The macros being expanded, outermost first, each by its use.
    open: Vec<Token>,
    made: usize,
}

impl Macros {
    /// Takes what follows `#define`. A later definition replaces an earlier one.
    pub fn define(&mut self, word: &Token, rest: &[Token]) -> Result<(), Fault> {
        let Some(name) = rest.first().filter(|name| name.is_word()) else {
            return Err(word.error("glsl-syntax", "`define` needs a name"));
        };
        let (mut parameters, mut body) = (None, &rest[1..]);
        if has(rest, 1, "(") && !rest[1].is_spaced {
            let end =
                closing(rest, 1).ok_or_else(|| rest[1].error("glsl-syntax", "this `(` is never closed"))?;
            if end > 2 * limits::NESTING {
                let message = format!("a macro may have at most {} parameters", limits::NESTING - 1);
                return Err(name.error("glsl-limit", message));
            }
            let names = split(&rest[2..end], ",").filter_map(<[Token]>::last);
            parameters = Some(names.map(|name| name.text.clone()).collect());
            body = &rest[end + 1..];
        }
        let is_for_builtins = name.is_builtin || name.text.starts_with("CC_");
        let definition = Definition { parameters, body: body.to_vec(), is_for_builtins };
        self.definitions.insert(name.text.clone(), Rc::new(definition));
        Ok(())
    }

    pub fn forget(&mut self, name: &str) {
        self.definitions.remove(name);
    }

    pub fn has(&self, name: &str) -> bool {
        self.definitions.contains_key(name)
    }

    pub fn expand(&mut self, tokens: Vec<Token>) -> Result<Vec<Token>, Fault> {
        self.expand_at(tokens, 0)
    }

    fn expand_at(&mut self, tokens: Vec<Token>, depth: usize) -> Result<Vec<Token>, Fault> {
        let mut pending: Vec<_> = tokens.into_iter().rev().map(Pending::Token).collect();
        let mut done = Vec::new();
        while let Some(mut token) = self.take(&mut pending) {
            let found =
                self.definitions.get(&token.text).filter(|found| found.is_for_builtins || !token.is_builtin);
            let Some(definition) = found.cloned() else {
                done.push(token);
                continue;
            };
            token.is_spent |= self.open.iter().any(|open| open.text == token.text);
            let next = pending.iter().rev().find(|next| matches!(next, Pending::Token(_)));
            let is_call = matches!(next, Some(Pending::Token(next)) if next.is("("));
            if token.is_spent || (definition.parameters.is_some() && !is_call) {
                done.push(token);
                continue;
            }
            if depth + self.open.len() >= limits::NESTING {
                let message =
                    format!("macros go more than {} deep in `{}`", limits::NESTING, excerpt(&token.text));
                return Err(self.open.first().unwrap_or(&token).error("endless-macro", message));
            }
            let arguments = match &definition.parameters {
                Some(parameters) => self.arguments(&token, parameters.len(), &mut pending)?,
                None => Vec::new(),
            };
            let body = self.substitute(&token, &definition, &arguments, depth)?;
            self.open.push(token);
            pending.push(Pending::End);
            pending.extend(body.into_iter().rev().map(Pending::Token));
        }
        Ok(done)
    }

    fn take(&mut self, pending: &mut Vec<Pending>) -> Option<Token> {
        loop {
            match pending.pop()? {
                Pending::Token(token) => return Some(token),
                Pending::End => self.open.pop(),
            };
        }
    }

    fn arguments(
        &mut self,
        name: &Token,
        count: usize,
        pending: &mut Vec<Pending>,
    ) -> Result<Vec<Vec<Token>>, Fault> {
        let (mut tokens, mut depth) = (Vec::new(), 0);
        let shown = excerpt(&name.text);
        while depth > 0 || tokens.is_empty() {
            let unclosed = || name.error("glsl-syntax", format!("the `(` after `{shown}` is never closed"));
            let token = self.take(pending).ok_or_else(unclosed)?;
            depth += depth_change(&token);
            tokens.push(token);
        }
        self.spend(name, tokens.len())?;
        let inside = &tokens[1..tokens.len() - 1];
        let mut arguments: Vec<_> = split(inside, ",").map(<[Token]>::to_vec).collect();
        if count == 0 && inside.is_empty() {
            arguments.clear();
        }
        if arguments.len() != count {
            let plural = if count == 1 { "" } else { "s" };
            let message = format!("`{shown}` takes {count} argument{plural}, not {}", arguments.len());
            return Err(name.error("glsl-syntax", message));
        }
        Ok(arguments)
    }

    fn substitute(
        &mut self,
        name: &Token,
        definition: &Definition,
        arguments: &[Vec<Token>],
        depth: usize,
    ) -> Result<Vec<Token>, Fault> {
        let (body, mut made) = (&definition.body, Vec::<Token>::new());
        self.spend(name, 1 + body.iter().filter(|token| token.is("##")).count())?;
        for (index, token) in body.iter().enumerate().filter(|(_, token)| !token.is("##")) {
            let joins_last = index > 0 && body[index - 1].is("##");
            let mut part = match definition.parameters.iter().flatten().position(|name| *name == token.text) {
                Some(which) if joins_last || has(body, index + 1, "##") => arguments[which].clone(),
                Some(which) => self.expand_at(arguments[which].clone(), depth + 1)?,
                None if token.is_builtin => vec![Token { at: name.at.clone(), ..token.clone() }],
                None => vec![token.clone()],
            };
            self.spend(name, part.iter().map(|token| 1 + token.text.len() / 32).sum::<usize>().max(1))?;
            if joins_last
                && !part.is_empty()
                && let Some(last) = made.pop()
            {
                self.spend(name, last.text.len() + part[0].text.len())?;
                part[0] = last.with(&format!("{}{}", last.text, part[0].text));
            }
            made.append(&mut part);
        }
        Ok(made)
    }

    fn spend(&mut self, name: &Token, tokens: usize) -> Result<(), Fault> {
        self.made += tokens;
        if self.made <= limits::MACRO_TOKENS {
            return Ok(());
        }
        let outermost = self.open.first().unwrap_or(name);
        let (shown, most) = (excerpt(&outermost.text), limits::MACRO_TOKENS);
        Err(outermost.error("endless-macro", format!("the macro `{shown}` grows past {most} tokens")))
    }
}
