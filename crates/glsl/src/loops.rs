//! Refusing code that would hang the graphics device, or that is chained too long for the compilers' stacks.
//!
//! An effect is reloaded at every save, so a loop that is half written must not reach the device.

use std::collections::HashSet;

use tidewater_input::{Finding, excerpt};

use crate::{
    limits,
    outline::Item,
    token::{Fault, Token, closing, has, split},
};

pub fn check(item: &Item, all: &[Item]) -> Result<(), Fault> {
    let tokens = &item.tokens[..];
    check_chains(tokens)?;
    // Where the `while` of each `do` is.
    let mut tails = HashSet::new();
    for (index, token) in tokens.iter().enumerate() {
        let (head, body) = match &*token.text {
            "for" | "while" if !tails.contains(&index) => {
                let start = after_brackets(tokens, index + 1);
                (index + 1, start..statement_end(tokens, start))
            }
            "do" => {
                let end = statement_end(tokens, index + 1);
                tails.insert(end);
                (end + 1, index + 1..end)
            }
            _ => continue,
        };
        let inside =
            tokens.get(head + 1..after_brackets(tokens, head) - 1).filter(|_| has(tokens, head, "("));
        let (Some(inside), Some(body)) = (inside, tokens.get(body)) else { continue };
        let (condition, step) = match split(inside, ";").collect::<Vec<_>>()[..] {
            [condition] if !condition.is_empty() && !token.is("for") => (condition, &[][..]),
            [_, condition, step] => (condition, step),
            _ => continue,
        };
        if let Some(reason) = never_fails(condition, step, body, all).filter(|_| !has_exit(body)) {
            let finding = Finding::error("endless-loop", format!("this loop never ends: {reason}"));
            return Err(
                token.fault(finding.with_fix("give it a `break`, or a counter that reaches its limit"))
            );
        }
    }
    Ok(())
}

fn check_chains(tokens: &[Token]) -> Result<(), Fault> {
    let (mut operators, mut branches) = (0, 0);
    for token in tokens {
        match &*token.text {
            ";" => operators = 0,
            "if" | "for" | "while" | "do" | "switch" => branches += 1,
            // Tables of numbers are wide, not deep.
            "," | "(" | ")" | "-" => {}
            text if text.ends_with(|last: char| last.is_ascii_alphanumeric() || last == '_') => {}
            text => {
                operators +=
                    usize::from(text.len() < 4 && !text.starts_with(|first: char| first.is_ascii_digit()))
            }
        }
        if operators.max(branches) > limits::CHAIN {
            let what = if branches > operators {
                "branches and loops in one function"
            } else {
                "operators in one statement"
            };
            return Err(token.error("glsl-limit", format!("there are more than {} {what}", limits::CHAIN)));
        }
    }
    match tokens.split(|token| token.is(";")).find_map(|statement| statement.get(limits::STATEMENT_TOKENS)) {
        Some(token) => Err(token.error(
            "glsl-limit",
            format!("this statement has more than {} tokens", limits::STATEMENT_TOKENS),
        )),
        None => Ok(()),
    }
}

/// Why a condition that holds once holds for ever, if that is plain.
fn never_fails(condition: &[Token], step: &[Token], body: &[Token], all: &[Item]) -> Option<String> {
    let bare: Vec<_> =
        condition.iter().filter(|token| !token.is_any(&["(", ")"])).map(|token| &*token.text).collect();
    let name = match bare[..] {
        [] | ["true"] | ["!", "false"] => return Some("its condition is always true".to_owned()),
        [left, "==", right] if left == right => return Some("its condition is always true".to_owned()),
        [name, "<" | "<=" | ">" | ">=" | "!=", limit] if limit.parse::<f64>().is_ok() => name,
        _ => return None,
    };
    let is_local =
        name.parse::<f64>().is_err() && !all.iter().any(|item| item.names.iter().any(|it| **it == *name));
    let is_untouched = !step.iter().chain(body).any(|token| token.is(name));
    (is_local && is_untouched).then(|| format!("nothing in it changes `{}`", excerpt(name)))
}

fn has_exit(body: &[Token]) -> bool {
    // A `break` before this index belongs to an inner loop or switch.
    let mut inner_end = 0;
    body.iter().enumerate().any(|(index, token)| {
        if index >= inner_end && token.is_any(&["for", "while", "do", "switch"]) {
            inner_end = statement_end(body, index);
        }
        token.is_any(&["return", "discard"]) || (token.is("break") && index >= inner_end)
    })
}

fn after_brackets(tokens: &[Token], open: usize) -> usize {
    closing(tokens, open).map_or(tokens.len(), |close| close + 1)
}

/// The index after the statement that begins at `next`.
fn statement_end(tokens: &[Token], mut next: usize) -> usize {
    // The `if`s and `do`s that may go on after the statement inside them.
    let mut open = Vec::new();
    let after_semicolon =
        |from: usize| (from..tokens.len()).find(|&at| tokens[at].is(";")).map_or(tokens.len(), |at| at + 1);
    while let Some(token) = tokens.get(next) {
        if token.is_any(&["if", "for", "while", "switch", "do"]) {
            open.push(token);
            next = if token.is("do") { next + 1 } else { after_brackets(tokens, next + 1) };
            continue;
        }
        next = if token.is("{") { after_brackets(tokens, next) } else { after_semicolon(next) };
        loop {
            match open.pop() {
                None => return next,
                Some(word) if word.is("do") => next = after_semicolon(next),
                Some(word) if word.is("if") && has(tokens, next, "else") => break,
                Some(_) => {}
            }
        }
        next += 1;
    }
    tokens.len()
}
