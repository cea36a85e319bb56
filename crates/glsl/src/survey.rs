//! What a pair of stages offers under any setting: the macros and uniforms that an inspector shows.

use std::collections::HashSet;

use crate::{
    Declared, Macro, MacroKind, chunks,
    include::{Line, directive},
    limits,
    pragma::{Pragma, Tags},
    preprocess::defined_names,
    token::{Fault, Token, closing, has, split},
    variable::{Shape, is_qualifier},
};

#[derive(Debug, Default)]
pub struct Survey {
    pub macros: Vec<Macro>,
    pub declared: Vec<Declared>,
    /// The engine's switches that the text tests, which are 0 unless they are set.
    pub engine_switches: HashSet<String>,
    /// Macros that a pragma describes and that no `#if` has tested yet.
    untested: HashSet<String>,
}

impl Survey {
    pub fn add(&mut self, lines: &[Line]) -> Result<(), Fault> {
        let defined = defined_names(lines);
        // The switches that each open branch needs.
        let mut open: Vec<Vec<&str>> = Vec::new();
        // All code as one run, and the index from which each set of needs holds.
        let (mut code, mut stretches) = (Vec::new(), vec![(0, Vec::new())]);
        for line in lines {
            let Some((word, rest)) = directive(line) else {
                code.extend_from_slice(line);
                continue;
            };
            if matches!(word, "elif" | "else" | "endif") {
                open.pop();
            }
            match word {
                "if" | "elif" => {
                    self.condition(rest, &defined, &open.concat())?;
                    let mut needs = self.conjuncts(rest);
                    needs.retain(|need| !open.iter().flatten().any(|outer| outer == need));
                    needs.truncate(limits::NESTING.saturating_sub(open.iter().map(Vec::len).sum()));
                    open.push(needs);
                }
                "ifdef" | "ifndef" | "else" => open.push(Vec::new()),
                _ => {
                    if let Some(Pragma::Meta(name, tags)) = Pragma::read(line) {
                        self.describe(name, Tags::read(tags)?, &open.concat())?;
                    }
                }
            }
            stretches.pop_if(|(start, _)| *start == code.len());
            stretches.push((code.len(), open.concat()));
        }
        self.uniforms(&code, &|index| {
            stretches[stretches.partition_point(|(start, _)| *start <= index) - 1].1.as_slice()
        })
    }

    fn condition(&mut self, tokens: &[Token], defined: &HashSet<&str>, needs: &[&str]) -> Result<(), Fault> {
        for (index, token) in tokens.iter().enumerate() {
            let before = |back: usize, text| index >= back && tokens[index - back].is(text);
            let name = &*token.text;
            let is_exempt = token.is_any(&["defined", "VULKAN", "true", "false"])
                || name.starts_with("__")
                || name.starts_with("GL_")
                || before(1, "defined")
                || (before(1, "(") && before(2, "defined"));
            if !token.is_word() || is_exempt || defined.contains(name) {
                continue;
            }
            if name.starts_with("CC_") {
                self.engine_switches.insert(name.to_owned());
                continue;
            }
            let is_first_test = self.untested.remove(name);
            let found = self.entry(token, needs)?;
            if is_first_test {
                found.needs = owned(needs);
            }
            found.needs.retain(|need| needs.contains(&need.as_str()) && need != name);
            let compares = |next: &Token| next.is_any(&["<", ">", "<=", ">=", "==", "!="]);
            if found.kind == MacroKind::Switch && tokens.get(index + 1).is_some_and(compares) {
                found.kind = MacroKind::Range([0, 3]);
            }
        }
        Ok(())
    }

    /// The switches that must be on for a condition to hold.
    fn conjuncts<'a>(&self, tokens: &'a [Token]) -> Vec<&'a str> {
        let is_wrapped =
            has(tokens, 0, "(") && closing(tokens, 0) == Some(tokens.len() - 1) && tokens.len() > 1;
        let tokens = if is_wrapped { &tokens[1..tokens.len() - 1] } else { tokens };
        if split(tokens, "||").count() > 1 {
            return Vec::new();
        }
        let names = split(tokens, "&&").filter_map(|part| match part {
            [name] => Some(name),
            [open, name, _] if open.is("(") => Some(name),
            _ => None,
        });
        let is_switch =
            |name: &&Token| self.macros.iter().any(|it| name.is(&it.name) && it.kind == MacroKind::Switch);
        names.filter(is_switch).map(|name| &*name.text).collect()
    }

    fn describe(&mut self, name: &Token, tags: Tags, needs: &[&str]) -> Result<(), Fault> {
        if name.text.starts_with("CC_") {
            return Ok(());
        }
        // A bare switch matters only where it is tested; a number or a text may be used anywhere.
        if tags.kind.is_none() && !self.macros.iter().any(|known| name.is(&known.name)) {
            self.untested.insert(name.text.to_string());
        }
        let found = self.entry(name, needs)?;
        if let Some(kind) = tags.kind {
            found.needs.retain(|need| needs.contains(&need.as_str()));
            found.default = match &kind {
                MacroKind::Range([low, _]) => low.to_string(),
                MacroKind::Options(options) => options[0].clone(),
                MacroKind::Switch => "0".to_owned(),
            };
            found.kind = kind;
        }
        if let Some(default) = tags.default {
            found.default = default;
        }
        found.editor = tags.editor.or(found.editor.take());
        Ok(())
    }

    fn entry(&mut self, name: &Token, needs: &[&str]) -> Result<&mut Macro, Fault> {
        let index = self.macros.iter().position(|known| name.is(&known.name)).unwrap_or(self.macros.len());
        if index == limits::NAMES {
            return Err(
                name.error("glsl-limit", format!("there are more than {} macros to set", limits::NAMES))
            );
        }
        if index == self.macros.len() {
            self.macros.push(Macro {
                name: name.text.to_string(),
                kind: MacroKind::Switch,
                default: "0".to_owned(),
                editor: None,
                needs: owned(needs),
                is_users: false,
            });
        }
        self.macros[index].is_users |= !name.is_builtin;
        Ok(&mut self.macros[index])
    }

    /// Reads every branch at once, so it passes over what it cannot follow. Compiling reports that.
    fn uniforms<'a>(
        &mut self,
        code: &[Token],
        needs_at: &dyn Fn(usize) -> &'a [&'a str],
    ) -> Result<(), Fault> {
        let (mut is_uniform, mut is_block, mut kind, mut brackets) = (false, false, None, 0);
        for (index, token) in code.iter().enumerate() {
            match &*token.text {
                "uniform" => (is_uniform, is_block, kind, brackets) = (true, false, None, 0),
                _ if !is_uniform => {}
                "{" => is_block = true,
                "}" => is_uniform = false,
                ";" => (is_uniform, kind) = (is_block, None),
                "[" | "(" => brackets += 1,
                "]" | ")" => brackets -= 1,
                "=" => kind = None,
                _ if brackets > 0 || !token.is_word() || is_qualifier(token) => {}
                name => match (Shape::of(name), kind) {
                    (Some(shape), _) => kind = Some(shape.kind()),
                    (None, Some(kind)) if chunks::home_of_value(name).is_none() => {
                        let needs = needs_at(index);
                        match self.declared.iter_mut().find(|known| known.name == name) {
                            Some(known) => known.needs.retain(|need| needs.contains(&need.as_str())),
                            None => self.declared.push(Declared {
                                name: name.to_owned(),
                                kind,
                                needs: owned(needs),
                            }),
                        }
                    }
                    _ => {}
                },
            }
            if self.declared.len() > limits::NAMES {
                return Err(
                    token.error("glsl-limit", format!("there are more than {} uniforms", limits::NAMES))
                );
            }
        }
        Ok(())
    }
}

fn owned(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}
