//! glslang's log as a plain message at the user's own text.

use std::{collections::BTreeSet, sync::Arc};

use tidewater_input::{Finding, excerpt, nearest};

use crate::{
    chunks,
    dialect::written_name,
    include::{Gathered, directive},
    outline::Item,
    spirv::FIRST_LINE,
    stage::Stage,
    token::{Fault, Token, has},
    variable::Shape,
};

/// Functions of GLSL's that a misspelt call may have meant.
const FUNCTIONS: &str = "abs acos asin atan ceil clamp cos cross degrees dFdx dFdy distance dot exp exp2 floor fract \
    fwidth inverse inversesqrt length log log2 max min mix mod normalize pow radians reflect refract round sign sin \
    smoothstep sqrt step tan texture textureLod textureSize transpose vec2 vec3 vec4 mat2 mat3 mat4 float int";

/// HLSL's names, which come along when a shader is ported.
const FROM_HLSL: [(&str, &str); 8] = [
    ("lerp", "mix"),
    ("frac", "fract"),
    ("tex2D", "texture"),
    ("fmod", "mod"),
    ("atan2", "atan"),
    ("float2", "vec2"),
    ("float3", "vec3"),
    ("float4", "vec4"),
];

pub struct Explainer<'a> {
    pub stage: &'a Stage<'a>,
    pub gathered: &'a Gathered,
    /// What glslang was given.
    pub tokens: &'a [Token],
}

impl Explainer<'_> {
    /// The first error. Later ones mostly follow from it.
    pub fn explain(&self, log: &str) -> Fault {
        let first = log.lines().find_map(|line| line.strip_prefix("ERROR: ")).unwrap_or(log);
        let located = first.strip_prefix("0:").and_then(|rest| {
            let (line, rest) = rest.split_once(": '")?;
            let (subject, cause) = rest.split_once("' : ")?;
            Some((line.parse::<usize>().ok()?, subject, cause.trim()))
        });
        let Some((line, subject, cause)) = located else { return self.of_linking(log, first) };
        let last = line.saturating_sub(FIRST_LINE).min(self.tokens.len() - 1);
        // glslang often gives the end of the construct, so its subject is looked for back to the statement's
        // start.
        let statement =
            (0..=last).rev().take_while(|&index| index == last || !self.tokens[index].is_any(&[";", "{"]));
        let is_subject =
            |&index: &usize| self.tokens[index].is(if subject == "assign" { "=" } else { subject });
        let index = statement.into_iter().find(is_subject).unwrap_or(last);
        let (index, finding) = self.finding(index, subject, cause);
        let token = &self.tokens[index];
        self.users_call(token).unwrap_or(token).fault(finding)
    }

    /// For a token inside a built-in function, the user's call, which says more than their include.
    fn users_call(&self, token: &Token) -> Option<&Token> {
        let holds = |item: &&Item| item.tokens.iter().any(|other| Arc::ptr_eq(&other.text, &token.text));
        let mut builtin = self.stage.outline.items.iter().filter(|item| item.is_builtin);
        self.stage.reached.get(builtin.find(holds)?.names.first()?)
    }

    fn finding(&self, index: usize, subject: &str, cause: &str) -> (usize, Finding) {
        let token = &self.tokens[index];
        let name = excerpt(written_name(&token.text));
        let is_unknown = cause.starts_with("undeclared identifier");
        let is_unmatched = cause.starts_with("no matching overloaded function");
        let is_in_main =
            self.tokens.iter().rposition(|token| token.is("main")).is_some_and(|main| index > main);
        let finding = if cause.starts_with("syntax error") {
            return self.of_syntax(index, cause);
        } else if (is_unknown || is_unmatched) && token.is_spent {
            Finding::error("endless-macro", format!("the macro `{name}` is defined in terms of itself"))
        } else if is_in_main {
            let shown = excerpt(self.stage.entry.function.as_deref().unwrap_or("main"));
            Finding::error("missing-entry", format!("`{shown}` must take no arguments and return a `vec4`"))
        } else if is_unmatched && self.is_function(&token.text, index) {
            Finding::error(
                "glsl",
                format!("`{name}` does not take arguments of this number or of these types"),
            )
        } else if is_unknown || is_unmatched {
            let message = if is_unknown {
                format!("`{name}` is not declared")
            } else {
                format!("there is no function `{name}`")
            };
            Finding { fix: self.fix(index), ..Finding::error("undeclared", message) }
        } else {
            Finding::error("glsl", reworded(&excerpt(written_name(subject)), cause))
        };
        (index, finding)
    }

    fn of_syntax(&self, index: usize, cause: &str) -> (usize, Finding) {
        let (token, before) = (&self.tokens[index], &self.tokens[index.saturating_sub(1)]);
        let line = |token: &Token| token.at.source.line_at(token.at.span.start);
        let (name, previous) = (excerpt(written_name(&token.text)), excerpt(written_name(&before.text)));
        let ends_value = before.text.ends_with(|last: char| last.is_alphanumeric() || "_.)]}".contains(last))
            || before.is_any(&["++", "--"]);
        // What we add to the end of a function stands at its brace.
        let is_end = token.at.source.text().get(token.at.span.clone()) == Some("}");
        if ends_value && (is_end || (line(before) != line(token) && token.is_word())) {
            return (index - 1, Finding::error("glsl-syntax", format!("`;` is missing after `{previous}`")));
        }
        let starts_statement =
            index >= 2 && self.tokens[index - 2].is_any(&[";", "{", "}", "(", ",", "const"]);
        if let Some(unknown) = [index.saturating_sub(1), index].into_iter().find(|&at| {
            let is_name = self.tokens[at].is_word() && self.tokens.get(at + 1).is_some_and(Token::is_word);
            is_name
                && cause.contains("unexpected IDENTIFIER")
                && (at == index || starts_statement)
                && !self.is_type(at)
        }) {
            let message = format!("there is no type `{}`", excerpt(&self.tokens[unknown].text));
            return (unknown, Finding { fix: self.fix(unknown), ..Finding::error("undeclared", message) });
        }
        (index, Finding::error("glsl-syntax", format!("`{name}` is not expected after `{previous}`")))
    }

    fn is_type(&self, index: usize) -> bool {
        let token = &self.tokens[index];
        Shape::of(&token.text).is_some() || token.is_any(&["void", "return", "else", "const"])
    }

    fn is_function(&self, name: &str, index: usize) -> bool {
        let is_declared = |at: usize| {
            self.tokens[at].is(name) && self.tokens[at - 1].is_word() && !self.tokens[at - 1].is("return")
        };
        FUNCTIONS.split(' ').any(|known| known == name) || (1..index).any(is_declared)
    }

    fn fix(&self, index: usize) -> Option<String> {
        let name = written_name(&self.tokens[index].text);
        if let Some(condition) = self.condition_around(name) {
            return Some(format!(
                "it is declared only under `{condition}`; switch that on, or move one of the two"
            ));
        }
        if self.stage.outline.items.iter().any(|item| item.names.iter().any(|known| **known == *name)) {
            return Some("it is declared further down; move that above this line".to_owned());
        }
        if let Some(home) = chunks::home_of(name).filter(|home| !self.gathered.chunks.contains(home)) {
            return Some(format!("add `#include <{home}>`"));
        }
        let lines = self.gathered.lines.iter().flatten();
        let is_offered = |token: &&Token| !token.is_builtin || token.text.to_lowercase().starts_with("cc");
        let words = lines.filter(is_offered).filter(|token| token.is_word()).map(|token| &*token.text);
        let words: BTreeSet<_> = words.chain(FUNCTIONS.split(' ')).filter(|word| *word != name).collect();
        let ported = FROM_HLSL.iter().find(|(theirs, _)| *theirs == name).map(|(_, ours)| *ours);
        ported
            .or_else(|| nearest(name, words).filter(|_| name.len() > 2))
            .map(|near| format!("did you mean `{near}`?"))
    }

    /// The innermost `#if` around a declaration of `name` that is switched off.
    fn condition_around(&self, name: &str) -> Option<String> {
        let mut open = Vec::new();
        for line in &self.gathered.lines {
            match directive(line) {
                Some(("if" | "ifdef" | "ifndef", _)) => open.push(line),
                Some(("elif" | "else", _)) => *open.last_mut()? = line,
                Some(("endif", _)) => drop(open.pop()),
                Some(_) => {}
                None => {
                    let declares =
                        |pair: &&[Token]| pair[1].is(name) && pair[0].is_word() && !pair[0].is("return");
                    let Some(pair) = line.windows(2).find(declares) else { continue };
                    let is_on =
                        self.tokens.iter().any(|token| token.is(name) && token.at.span == pair[1].at.span);
                    if let Some(condition) = open.last().filter(|line| !is_on && !line[0].is_builtin) {
                        let span = condition[0].at.span.start..condition[condition.len() - 1].at.span.end;
                        return condition[0].at.source.text().get(span).map(excerpt);
                    }
                }
            }
        }
        None
    }

    /// Errors that come with no line, but with a function's mangled name on the next.
    fn of_linking(&self, log: &str, first: &str) -> Fault {
        let detail = log.lines().skip_while(|line| !line.starts_with("ERROR: ")).nth(1).unwrap_or_default();
        let name = detail.trim().split('(').next().unwrap_or_default();
        let shown = excerpt(written_name(name));
        let finding = if first.contains("Recursion detected") {
            Finding::error("recursion", format!("`{shown}` ends up calling itself, which a shader cannot do"))
        } else if first.contains("No function definition") {
            Finding::error("undeclared", format!("`{shown}` is declared but has no body"))
        } else {
            Finding::error("glsl", first.trim())
        };
        let is_it = |index: &usize| self.tokens[*index].is(name) && has(self.tokens, index + 1, "(");
        let at =
            (0..self.tokens.len()).find(is_it).map_or(&self.stage.entry.at, |index| &self.tokens[index].at);
        Box::new(at.remark(finding))
    }
}

fn reworded(subject: &str, cause: &str) -> String {
    // The types, which glslang puts in quotes after its own name for the operator.
    let quoted: Vec<_> = cause.split('\'').skip(1).step_by(2).map(type_name).collect();
    match &quoted[..] {
        [from, to] if cause.contains("cannot convert from") => {
            format!("`{from}` is given where `{to}` is needed")
        }
        [_, left, right] if cause.contains("wrong operand types") => {
            format!("`{subject}` cannot combine `{left}` with `{right}`")
        }
        _ if cause.starts_with("redefinition") || cause.contains("already has a body") => {
            format!("`{subject}` is defined twice")
        }
        _ if let Some(name) = cause.strip_prefix("function does not return a value: ") => {
            format!("`{}` never returns a value", excerpt(written_name(name)))
        }
        _ if cause.contains("can't modify a uniform") => {
            "a uniform cannot be changed by the shader".to_owned()
        }
        _ if cause.contains("swizzle") && !cause.contains("l-value") => {
            format!("this value has no `.{subject}`")
        }
        _ if cause.starts_with("not supported in this stage") => {
            format!("`{subject}` cannot be used in this stage")
        }
        _ => {
            let words: Vec<_> = cause.split_whitespace().take(40).collect();
            if subject.is_empty() { words.join(" ") } else { format!("`{subject}`: {}", words.join(" ")) }
        }
    }
}

/// From `temp highp 3-component vector of float` to `vec3`.
fn type_name(described: &str) -> String {
    let scalar = described.split_whitespace().last().unwrap_or_default();
    let size =
        |suffix: &str| described.split_once(suffix).and_then(|(before, _)| before.split(' ').next_back());
    let element = match (size("-component vector"), size(" matrix of")) {
        (Some(length), _) => format!("{}vec{length}", scalar.get(..1).unwrap_or_default().replace('f', "")),
        (_, Some(sides)) => {
            format!("mat{}", sides.split_once('X').filter(|(a, b)| a == b).map_or(sides, |(a, _)| a))
        }
        _ if described.contains("structure{") => "struct".to_owned(),
        _ => scalar.to_owned(),
    };
    size("-element array").map_or(element.clone(), |length| format!("{element}[{length}]"))
}
