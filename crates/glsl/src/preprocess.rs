//! From a stage's lines and a setting of its macros to the tokens of one variant.

use std::collections::{BTreeMap, HashSet};

use tidewater_input::{Finding, excerpt, nearest};

use crate::{
    Text,
    arithmetic::evaluate,
    include::{Line, directive},
    limits,
    macros::Macros,
    pragma::Pragma,
    token::{Fault, Token, has, made},
};

const DIRECTIVES: [&str; 14] = [
    "if",
    "ifdef",
    "ifndef",
    "elif",
    "else",
    "endif",
    "define",
    "undef",
    "include",
    "pragma",
    "error",
    "version",
    "extension",
    "line",
];

/// Checks what no setting can mend: that directives are known and that `#if`s are closed.
pub fn check(lines: &[Line]) -> Result<(), Fault> {
    // Each open `#if`, and whether its `#else` has been. Built-in chunks balance, and would hide the culprit.
    let mut open: Vec<(&Token, bool)> = Vec::new();
    for line in lines.iter().filter(|line| !line[0].is_builtin) {
        let Some((word, _)) = directive(line).filter(|(word, _)| !word.is_empty()) else { continue };
        let error = |message: String| Err(line[1].error("glsl-syntax", message));
        match (word, open.last_mut()) {
            ("if" | "ifdef" | "ifndef", _) => open.push((&line[1], false)),
            ("elif" | "else" | "endif", None) => return error(format!("this `#{word}` has no `#if`")),
            ("elif" | "else", Some((_, true))) => {
                return error(format!("this `#{word}` comes after `#else`"));
            }
            ("else", Some((_, has_else))) => *has_else = true,
            ("endif", _) => drop(open.pop()),
            _ => {}
        }
        if open.len() > limits::NESTING {
            return Err(line[1].error("glsl-limit", format!("`#if`s go more than {} deep", limits::NESTING)));
        }
    }
    let Some((word, _)) = open.pop() else { return Ok(()) };
    let misspelt = lines.iter().find(|line| directive(line).is_some_and(|(word, _)| !is_known(word)));
    Err(match misspelt {
        Some(line) => unknown(&line[1]),
        None => word.error("glsl-syntax", format!("this `#{}` has no `#endif`", word.text)),
    })
}

fn is_known(word: &str) -> bool {
    word.is_empty() || DIRECTIVES.contains(&word)
}

fn unknown(word: &Token) -> Fault {
    let finding = Finding::error("glsl-syntax", format!("there is no directive `#{}`", excerpt(&word.text)));
    let fix = nearest(&word.text, DIRECTIVES).map(|near| format!("did you mean `#{near}`?"));
    word.fault(Finding { fix, ..finding })
}

/// An open `#if`.
#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    /// No branch has been taken yet.
    Waiting,
    /// One has, or the whole `#if` is switched off.
    Past,
}

/// The code that is switched on, with its macros expanded. The lines have passed [`check`].
pub fn run(lines: &[Line], setting: &BTreeMap<String, String>, at: &Text) -> Result<Vec<Token>, Fault> {
    let mut macros = Macros::default();
    // `#pragma define` holds for the whole stage, whatever `#if` it is in.
    for line in lines.iter().rev() {
        if let Some(Pragma::Define(rest)) = Pragma::read(line) {
            macros.define(&line[2], rest)?;
        }
    }
    for (name, value) in setting {
        let mut definition = made(&format!("{name} {value}"), at);
        if let Some(first) = definition.first_mut() {
            first.is_builtin = name.starts_with("CC_");
            macros.define(&definition[0], &definition)?;
        }
    }
    let (mut done, mut waiting, mut open) = (Vec::new(), Vec::new(), Vec::new());
    for line in lines {
        let is_on = open.last().is_none_or(|branch| *branch == Branch::Taken);
        let Some((word, rest)) = directive(line) else {
            waiting.extend(line.iter().filter(|_| is_on).cloned());
            continue;
        };
        match word {
            "if" | "ifdef" | "ifndef" if !is_on => open.push(Branch::Past),
            "if" | "ifdef" | "ifndef" => open.push(test(&line[1], rest, &mut macros)?),
            "elif" | "else" => match open.last_mut() {
                Some(branch @ Branch::Waiting) => *branch = test(&line[1], rest, &mut macros)?,
                Some(branch) => *branch = Branch::Past,
                None => {}
            },
            "endif" => drop(open.pop()),
            _ if !is_on => {}
            "define" | "undef" | "pragma" => {
                done.append(&mut macros.expand(std::mem::take(&mut waiting))?);
                match (word, Pragma::read(line)) {
                    ("define", _) => macros.define(&line[1], rest)?,
                    ("undef", _) => macros.forget(rest.first().map_or("", |name| &name.text)),
                    // A built-in one is only a default, which the setting may have replaced.
                    (_, Some(Pragma::Define(rest))) if !line[0].is_builtin => {
                        macros.define(&line[2], rest)?
                    }
                    _ => {}
                }
            }
            "error" => {
                let words: Vec<_> = rest.iter().map(|token| &*token.text).collect();
                return Err(
                    line[1].error("glsl", format!("the shader stops here: {}", excerpt(&words.join(" "))))
                );
            }
            _ if is_known(word) => {}
            _ => return Err(unknown(&line[1])),
        }
    }
    done.append(&mut macros.expand(waiting)?);
    match done.get(limits::STAGE_TOKENS) {
        Some(token) => {
            Err(token.error("glsl-limit", format!("this stage grows past {} tokens", limits::STAGE_TOKENS)))
        }
        None => Ok(done),
    }
}

fn test(word: &Token, rest: &[Token], macros: &mut Macros) -> Result<Branch, Fault> {
    let is_defined = |name: Option<&Token>| match name.filter(|name| name.is_word()) {
        Some(name) => Ok(macros.has(&name.text)),
        None => Err(word.error("glsl-syntax", "the name of a macro is missing here")),
    };
    let holds = match &*word.text {
        "else" => true,
        "ifdef" => is_defined(rest.first())?,
        "ifndef" => !is_defined(rest.first())?,
        _ => {
            let (mut tokens, mut next) = (Vec::new(), 0);
            while let Some(token) = rest.get(next) {
                if token.is("defined") {
                    let brackets = usize::from(has(rest, next + 1, "("));
                    tokens.push(token.with(if is_defined(rest.get(next + 1 + brackets))? {
                        "1"
                    } else {
                        "0"
                    }));
                    next += 2 + 2 * brackets;
                } else {
                    // A chunk's conditions do see the user's macros.
                    tokens.push(Token { is_builtin: false, ..token.clone() });
                    next += 1;
                }
            }
            evaluate(&macros.expand(tokens)?, word, &|_| Some(0))? != 0
        }
    };
    Ok(if holds { Branch::Taken } else { Branch::Waiting })
}

/// The names that a stage defines anywhere, which are therefore not switches.
pub fn defined_names(lines: &[Line]) -> HashSet<&str> {
    let names = lines.iter().filter_map(|line| match (directive(line), Pragma::read(line)) {
        (Some(("define", rest)), _) | (_, Some(Pragma::Define(rest))) => rest.first(),
        _ => None,
    });
    names.map(|name| &*name.text).collect()
}
