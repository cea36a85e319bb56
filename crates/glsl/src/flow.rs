//! Control flow that GLSL allows and WGSL does not.

use crate::token::{Token, closing, depth_change, has, made};

/// Rewrites one function.
pub fn mend(tokens: &[Token]) -> Vec<Token> {
    let mut mended = without_fall_through(tokens);
    let open = tokens.iter().position(|token| token.is("(")).unwrap_or(0);
    // A function may run off its end on a path that its author knows is never taken.
    if open > 1
        && !tokens[0].is("void")
        && tokens.iter().any(|token| token.is("return"))
        && let Some(end) = mended.pop()
    {
        mended.extend(tokens[..open - 1].iter().map(|returned| end.with(&returned.text)));
        mended.append(&mut made("tw_unset; return tw_unset;", &end.at));
        mended.push(end);
    }
    mended
}

/// A `case` or `default` with its colon, and the statements up to the next.
struct Case<'a> {
    label: &'a [Token],
    body: &'a [Token],
}

/// Where a case runs on into the next, one switch finds the case to start from and another runs all from
/// there on.
fn without_fall_through(tokens: &[Token]) -> Vec<Token> {
    let (mut done, mut next) = (Vec::new(), 0);
    while let Some(token) = tokens.get(next) {
        let open = token.is("switch").then(|| closing(tokens, next + 1)).flatten().map(|close| close + 1);
        let braces =
            open.filter(|&open| has(tokens, open, "{")).and_then(|open| Some((open, closing(tokens, open)?)));
        let cases = braces.map(|(open, close)| cases(&tokens[open + 1..close])).unwrap_or_default();
        let Some((open, close)) =
            braces.filter(|_| cases.iter().rev().skip(1).any(|case| runs_on(case.body)))
        else {
            done.push(token.clone());
            next += 1;
            continue;
        };
        done.append(&mut made(&format!("{{ int tw_from = {};", cases.len()), &token.at));
        done.extend_from_slice(&tokens[next..=open]);
        for (index, case) in cases.iter().enumerate() {
            done.extend_from_slice(case.label);
            done.append(&mut made(&format!("tw_from = {index}; break;"), &token.at));
        }
        done.append(&mut made("} switch (0) { default:", &token.at));
        for (index, case) in cases.iter().enumerate() {
            done.append(&mut made(&format!("if (tw_from <= {index}) {{"), &token.at));
            done.append(&mut without_fall_through(case.body));
            done.push(token.with("}"));
        }
        done.append(&mut made("} }", &token.at));
        next = close + 1;
    }
    done
}

fn cases(tokens: &[Token]) -> Vec<Case<'_>> {
    let mut depth = 0;
    let mut starts_case = |token: &Token| {
        depth += depth_change(token);
        depth == 0 && token.is_any(&["case", "default"])
    };
    let cases = tokens.chunk_by(|_, token| !starts_case(token)).map(|case| {
        let (label, body) =
            case.split_at(case.iter().position(|token| token.is(":")).map_or(0, |colon| colon + 1));
        Case { label, body }
    });
    cases.collect()
}

/// Whether statements can reach their end.
fn runs_on(mut body: &[Token]) -> bool {
    while has(body, 0, "{") && closing(body, 0) == Some(body.len() - 1) {
        body = &body[1..body.len() - 1];
    }
    let Some((end, rest)) = body.split_last() else { return false };
    let last = rest.rsplit(|token| token.is_any(&[";", "}"])).next().unwrap_or_default();
    !(end.is(";")
        && last.first().is_some_and(|word| word.is_any(&["break", "continue", "return", "discard"])))
}
