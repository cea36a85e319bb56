//! A variant cut into its top-level declarations. What is inside them is left to glslang.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use tidewater_input::{Remark, excerpt};

use crate::{
    arithmetic::evaluate,
    limits, rules,
    token::{Fault, Token, closing, depth_change, has, split},
    variable::{Variable, qualifiers},
};

/// A function, a prototype, a struct or a statement that declares globals.
#[derive(Debug)]
pub struct Item {
    /// What it declares.
    pub names: Vec<Arc<str>>,
    pub tokens: Vec<Token>,
    /// Prototypes too.
    pub is_function: bool,
    pub is_builtin: bool,
}

#[derive(Debug, Default)]
pub struct Outline {
    pub items: Vec<Item>,
    pub uniforms: Vec<Variable>,
    pub inputs: Vec<Variable>,
    pub outputs: Vec<Variable>,
    /// The names given to whole blocks, whose members are read as `name.member`.
    pub instances: HashSet<Arc<str>>,
    /// Whole-number constants, for the lengths of arrays.
    constants: HashMap<Arc<str>, i64>,
}

impl Outline {
    pub fn read(mut tokens: Vec<Token>, is_vertex: bool, remarks: &mut Vec<Remark>) -> Result<Self, Fault> {
        check_brackets(&tokens)?;
        // Everything runs at full precision.
        tokens.retain(|token| !token.is_any(&["highp", "mediump", "lowp"]));
        let (mut outline, mut rest) = (Self::default(), &tokens[..]);
        while !rest.is_empty() {
            let (item, after) = rest.split_at(item_length(rest)?);
            outline.add(item, is_vertex, remarks)?;
            rest = after;
        }
        Ok(outline)
    }

    fn add(&mut self, tokens: &[Token], is_vertex: bool, remarks: &mut Vec<Remark>) -> Result<(), Fault> {
        let inner = &tokens[..tokens.len() - 1];
        let (qualifiers, rest) = qualifiers(inner);
        let is = |word| qualifiers.iter().any(|token| token.is(word));
        let value_of = |name: &str| self.constants.get(name).copied();
        if has(tokens, 0, "precision") && tokens.len() > 3 {
            return Err(tokens[1]
                .error("glsl-syntax", format!("`;` is missing after `{}`", excerpt(&tokens[1].text))));
        }
        if rest.is_empty() || tokens[0].is("precision") || (is("invariant") && rest.len() == 1) {
            return Ok(());
        }
        if is("uniform") && has(rest, 1, "{") {
            let end = closing(rest, 1).unwrap_or(rest.len() - 1);
            let mut members = Vec::new();
            for member in split(&rest[2..end], ";").filter(|member| !member.is_empty()) {
                members.append(&mut Variable::read(member, &value_of)?);
            }
            match &rest[end + 1..] {
                [] => {}
                [name] => self.instances.extend([name.text.clone()]),
                _ => return Err(rest[end].error("glsl-syntax", "`;` is missing after `}`")),
            }
            rules::check_block(&members, rest.get(end + 1), remarks);
            merge(&mut self.uniforms, members)
        } else if is("uniform") {
            let variables = Variable::read(inner, &value_of)?;
            rules::check_loose(&variables, remarks);
            merge(&mut self.uniforms, variables)
        } else if is("in") || is("attribute") || (is("varying") && !is_vertex) {
            merge(&mut self.inputs, Variable::read(inner, &value_of)?)
        } else if is("out") || is("varying") {
            merge(&mut self.outputs, Variable::read(inner, &value_of)?)
        } else {
            self.add_code(tokens);
            Ok(())
        }
    }

    fn add_code(&mut self, tokens: &[Token]) {
        let first = tokens.iter().position(|token| token.is_any(&["(", "=", "{", ";"])).unwrap_or(0);
        let is_function = first > 0 && tokens[first].is("(");
        let mut names = Vec::new();
        let mut is_builtin = tokens[0].is_builtin;
        if is_function {
            names.push(tokens[first - 1].text.clone());
            is_builtin = tokens[first - 1].is_builtin;
        } else {
            if tokens[0].is("struct") {
                names.extend(tokens.get(1).map(|name| name.text.clone()));
            }
            for declarator in split(&tokens[..tokens.len() - 1], ",") {
                let mut sides = split(declarator, "=");
                let left = sides.next().unwrap_or_default();
                let left = if left.last().is_some_and(|last| last.is("]")) {
                    &left[..left.iter().rposition(|token| token.is("[")).unwrap_or(0)]
                } else {
                    left
                };
                let Some(name) = left.last().filter(|name| name.is_word()) else { continue };
                is_builtin &= name.is_builtin;
                names.push(name.text.clone());
                if tokens[0].is("const")
                    && let Some(right) = sides.next()
                    && let Ok(value) = evaluate(right, name, &|name| self.constants.get(name).copied())
                {
                    self.constants.insert(name.text.clone(), value);
                }
            }
        }
        self.items.push(Item { names, tokens: tokens.to_vec(), is_function, is_builtin });
    }
}

/// A name may be declared again, as when both a chunk and the user do. The user's declaration is kept.
fn merge(known: &mut Vec<Variable>, variables: Vec<Variable>) -> Result<(), Fault> {
    for variable in variables {
        if known.len() >= limits::NAMES {
            return Err(variable
                .name
                .error("glsl-limit", format!("there are more than {} of these", limits::NAMES)));
        }
        match known.iter_mut().find(|known| known.name.text == variable.name.text) {
            None => known.push(variable),
            Some(_) if variable.name.is_builtin => {}
            Some(known) if known.name.is_builtin => *known = variable,
            Some(known) => known.agree(&variable)?,
        }
    }
    Ok(())
}

fn item_length(tokens: &[Token]) -> Result<usize, Fault> {
    let mut next = 0;
    while let Some(token) = tokens.get(next) {
        if token.is(";") {
            return Ok(next + 1);
        }
        let end = closing(tokens, next).unwrap_or(next);
        if token.is("{") && next > 0 && tokens[next - 1].is(")") {
            return Ok(end + 1);
        }
        next = end + 1;
    }
    let last = &tokens[tokens.len() - 1];
    Err(last.error("glsl-syntax", format!("`;` is missing after `{}`", excerpt(&last.text))))
}

fn check_brackets(tokens: &[Token]) -> Result<(), Fault> {
    let mut open: Vec<&Token> = Vec::new();
    let unclosed =
        |token: &Token| Err(token.error("glsl-syntax", format!("this `{}` is never closed", token.text)));
    for token in tokens {
        match (depth_change(token), open.last()) {
            (1, _) if open.len() == limits::NESTING => {
                return Err(
                    token.error("glsl-limit", format!("brackets go more than {} deep", limits::NESTING))
                );
            }
            (1, _) => open.push(token),
            (-1, Some(last))
                if matches!((&*last.text, &*token.text), ("(", ")") | ("[", "]") | ("{", "}")) =>
            {
                open.pop();
            }
            (-1, Some(last)) if !last.is("{") => return unclosed(last),
            (-1, _) => {
                return Err(token.error("glsl-syntax", format!("this `{}` closes nothing", token.text)));
            }
            _ => {}
        }
    }
    open.pop().map_or(Ok(()), unclosed)
}
