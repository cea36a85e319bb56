//! One stage of a variant, cut down to what its entry reaches.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use tidewater_input::{Finding, Remark, excerpt, nearest};

use crate::{
    Entry, chunks, dialect,
    include::Gathered,
    loops,
    outline::{Item, Outline},
    samplers,
    token::{Fault, Token, closing, has, split},
    variable::Variable,
};

/// Those of the renderer's functions that take derivatives or read the pixel's place.
const FRAGMENT_ONLY: [&str; 3] = ["host_shade", "host_lamps", "host_sunlit"];

pub struct Stage<'a> {
    pub entry: &'a Entry,
    pub is_vertex: bool,
    pub outline: Outline,
    /// Every word in the items that are left, with the user's token that first led to it.
    pub reached: HashMap<Arc<str>, Token>,
}

impl<'a> Stage<'a> {
    pub fn new(
        tokens: Vec<Token>,
        gathered: &Gathered,
        entry: &'a Entry,
        is_vertex: bool,
        remarks: &mut Vec<Remark>,
    ) -> Result<Self, Fault> {
        let mut outline = Outline::read(tokens, is_vertex, remarks)?;
        let is_engines = |uniform: &mut Variable| chunks::home_of_value(&uniform.name.text).is_some();
        let by_hand: Vec<_> = outline.uniforms.extract_if(.., is_engines).collect();
        give_way(&mut outline);
        dialect::translate(&mut outline);
        outline.items.iter_mut().for_each(|item| samplers::redirect(&mut item.tokens));
        let mut stage = Self { entry, is_vertex, outline, reached: HashMap::new() };
        stage.prune()?;
        stage.check(gathered, &by_hand, remarks)?;
        Ok(stage)
    }

    /// The function that the stage starts in.
    pub fn start(&self) -> String {
        dialect::safe_name(self.entry.function.as_deref().unwrap_or("main"))
    }

    pub fn reaches(&self, name: &str) -> bool {
        self.reached.contains_key(name)
    }

    fn prune(&mut self) -> Result<(), Fault> {
        let start = self.start();
        let items = &self.outline.items;
        let mut by_name: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, item) in items.iter().enumerate() {
            item.names.iter().for_each(|name| by_name.entry(name).or_default().push(index));
        }
        let is_start = |item: &Item| item.is_function && *item.names[0] == *start;
        if !items.iter().any(is_start) {
            return Err(self.no_start());
        }
        // The user's globals stay, so that mistakes in them are reported as Cocos would.
        let is_root = |item: &Item| is_start(item) || !(item.is_function || item.is_builtin);
        let mut is_kept: Vec<_> = items.iter().map(is_root).collect();
        let mut waiting: Vec<_> =
            (0..items.len()).rev().filter(|&index| is_kept[index]).map(|index| (index, None)).collect();
        while let Some((index, cause)) = waiting.pop() {
            let tokens = &items[index].tokens;
            for (at, token) in tokens.iter().enumerate() {
                let is_member = at > 0 && tokens[at - 1].is(".");
                if !token.is_word() || is_member {
                    continue;
                }
                let cause = cause.filter(|_| token.is_builtin).unwrap_or(token);
                self.reached.entry(token.text.clone()).or_insert_with(|| cause.clone());
                // A variable may share its name with a function that is never called.
                let is_call = has(tokens, at + 1, "(");
                let Some(named) = by_name.get_mut(&*token.text) else { continue };
                if !is_call && named.first().is_some_and(|&first| items[first].is_function) {
                    continue;
                }
                for other in named.drain(..).filter(|&other| !std::mem::replace(&mut is_kept[other], true)) {
                    waiting.push((other, Some(cause)));
                }
            }
        }
        let mut is_kept = is_kept.into_iter();
        self.outline.items.retain(|_| is_kept.next().unwrap_or(false));
        Ok(())
    }

    fn no_start(&self) -> Fault {
        let (program, wanted) =
            (excerpt(&self.entry.program), self.entry.function.as_deref().unwrap_or("main"));
        let functions = self.outline.items.iter().filter(|item| item.is_function && !item.is_builtin);
        let names: Vec<_> = functions.map(|item| dialect::written_name(&item.names[0])).collect();
        let fix = match nearest(wanted, names.iter().copied()).or(names.last().copied()) {
            Some("main") => Some(format!("write `{program}` alone to start in its `main`")),
            near => near.map(|near| format!("did you mean `{program}:{}`?", excerpt(near))),
        };
        let finding =
            Finding::error("missing-entry", format!("`{program}` has no function `{}`", excerpt(wanted)));
        Box::new(self.entry.at.remark(Finding { fix, ..finding }))
    }

    fn check(
        &self,
        gathered: &Gathered,
        by_hand: &[Variable],
        remarks: &mut Vec<Remark>,
    ) -> Result<(), Fault> {
        if self.is_vertex
            && let Some(cause) = FRAGMENT_ONLY.iter().find_map(|name| self.reached.get(*name))
        {
            let message =
                format!("`{}` lights or shadows a pixel, so only a fragment stage can use it", cause.text);
            return Err(cause.error("glsl-unsupported", message));
        }
        let mut told = HashSet::new();
        for item in &self.outline.items {
            loops::check(item, &self.outline.items)?;
            for token in item.tokens.iter().filter(|token| !token.is_builtin) {
                if !token.text.is_ascii() || token.text.contains(['#', '\\', '"', '\'', '\0', '@', '$', '`'])
                {
                    let message =
                        format!("`{}` cannot be used in GLSL outside a comment", excerpt(&token.text));
                    return Err(token.error("glsl-syntax", message));
                }
                if let Some(home) = chunks::home_of_value(&token.text)
                    && !gathered.chunks.contains(home)
                    && !by_hand.iter().any(|uniform| uniform.name.text == token.text)
                    && told.insert(home)
                {
                    let message =
                        format!("`{}` is not declared, which runs here but not in Cocos", token.text);
                    let finding = Finding::warning("undeclared-builtin", message);
                    remarks.push(token.at.remark(finding.with_fix(format!("add `#include <{home}>`"))));
                }
            }
        }
        Ok(())
    }
}

/// Lets the user's declarations win over built-in ones of the same name, since our chunks are not Cocos's to
/// the letter. A function with the same parameters is dropped, and anything else is renamed.
fn give_way(outline: &mut Outline) {
    let users = || outline.items.iter().filter(|item| !item.is_builtin);
    let signatures: HashSet<_> = users().filter(|item| item.is_function).map(signature).collect();
    let functions: HashSet<_> = signatures.iter().map(|signature| signature[0].clone()).collect();
    let outside = outline.uniforms.iter().chain(&outline.inputs).chain(&outline.outputs);
    let mut values: HashSet<_> =
        outside.filter(|it| !it.name.is_builtin).map(|it| it.name.text.clone()).collect();
    values.extend(users().filter(|item| !item.is_function).flat_map(|item| item.names.clone()));
    outline
        .items
        .retain(|item| !(item.is_builtin && item.is_function && signatures.contains(&signature(item))));
    let mut clashes = HashSet::new();
    for item in outline.items.iter_mut().filter(|item| item.is_builtin) {
        for name in &mut item.names {
            if values.contains(name) || (!item.is_function && functions.contains(name)) {
                clashes.insert(std::mem::replace(name, format!("tw_{name}").into()));
            }
        }
        for token in item.tokens.iter_mut().filter(|token| clashes.contains(&token.text)) {
            token.text = format!("tw_{}", token.text).into();
        }
    }
}

/// A function's name and the types of its parameters.
fn signature(item: &Item) -> Vec<Arc<str>> {
    let open = item.tokens.iter().position(|token| token.is("(")).unwrap_or(0);
    let parameters = item.tokens.get(open + 1..closing(&item.tokens, open).unwrap_or(0)).unwrap_or_default();
    let is_type = |token: &&Token| !token.is_any(&["const", "in", "out", "inout", "void"]);
    let types = split(parameters, ",").filter_map(|parameter| parameter.iter().find(is_type));
    item.names.iter().cloned().chain(types.map(|token| token.text.clone())).collect()
}
