//! The `CCEffect` and `CCProgram` blocks of a file, and what its text gives away about its kind.

use std::ops::Range;

use tidewater_input::{Finding, excerpt};

use crate::report::Report;

/// Where the blocks are.
pub struct Blocks {
    /// The word `CCEffect`.
    pub keyword: Range<usize>,
    pub yaml: Range<usize>,
    pub programs: Vec<(String, Range<usize>)>,
}

/// Finds the blocks. Whatever lies between them is passed over, as Cocos does.
pub fn split(report: &mut Report) -> Option<Blocks> {
    let source = report.source.clone();
    let text = source.text();
    let (mut yaml, mut programs, mut at) = (None, Vec::new(), 0);
    while let Some(start) = find_in_code(text, at, &["CCEffect", "CCProgram"]) {
        let Some((name, body)) = opening(text, start) else {
            at = start + 2;
            continue;
        };
        let is_yaml = text[start..].starts_with("CCEffect");
        let Some(end) = closing(text, body, is_yaml) else {
            let finding = Finding::error("unclosed-block", "this block is never closed");
            report.add(&(start..body), finding.with_fix("end it with `}%`"));
            return None;
        };
        if !is_yaml {
            programs.push((name.to_owned(), body..end));
        } else if yaml.is_none() {
            yaml = Some((start..start + "CCEffect".len(), body..end));
        } else {
            report.add(&(start..body), Finding::warning("repeated-key", "only the first `CCEffect` is read"));
        }
        at = end + 2;
    }
    if yaml.is_none() {
        let finding = Finding::error("not-an-effect", "there is no `CCEffect %{ ... }%` block in this file");
        let oldest = text.find("%% ").filter(|_| text.contains("%{"));
        report.add(&oldest.map_or(0..0, |at| at..at + 2), oldest.map_or(finding, |_| version_2("effect")));
    }
    yaml.map(|(keyword, yaml)| Blocks { keyword, yaml, programs })
}

/// The name after a keyword, and where the text after its `%{` starts.
fn opening(text: &str, start: usize) -> Option<(&str, usize)> {
    let rest =
        text[start..].strip_prefix("CCEffect").or(text[start..].strip_prefix("CCProgram"))?.trim_start();
    let length = rest.char_indices().take(256).find(|&(_, it)| it.is_whitespace() || it == '%')?.0;
    let body = rest[length..].trim_start().strip_prefix("%{")?;
    Some((&rest[..length], text.len() - body.len()))
}

/// Where a block ends, unless another starts first.
fn closing(text: &str, body: usize, is_yaml: bool) -> Option<usize> {
    let words = ["}%", "%}", "CCProgram"];
    let mut at = body;
    loop {
        at = if is_yaml { find(text, at, &words)? } else { find_in_code(text, at, &words)? };
        if !text[at..].starts_with('C') {
            return Some(at);
        } else if opening(text, at).is_some() {
            return None;
        }
        at += 1;
    }
}

fn find(text: &str, from: usize, words: &[&str]) -> Option<usize> {
    (from..text.len()).find(|&at| words.iter().any(|word| text.as_bytes()[at..].starts_with(word.as_bytes())))
}

/// The first of the words that is not in a comment.
fn find_in_code(text: &str, mut at: usize, words: &[&str]) -> Option<usize> {
    let stops = [words, &["//", "/*"]].concat();
    loop {
        at = find(text, at, &stops)?;
        at += match &text.as_bytes()[at..at + 2] {
            b"//" => text[at..].find('\n')?,
            b"/*" => text[at + 2..].find("*/")? + 4,
            _ => return Some(at),
        };
    }
}

impl Blocks {
    fn find(&self, text: &str, words: &[&str]) -> Option<Range<usize>> {
        let at =
            self.programs.iter().find_map(|(_, span)| find_in_code(&text[..span.end], span.start, words))?;
        Some(at..at + text[at..].find(['\r', '\n']).unwrap_or(0))
    }

    /// The line that shows the effect to be for Cocos Creator 2. Version 3 has no such chunk, and cannot call
    /// `texture()` beside a sampler of that name.
    pub fn sign_of_version_2(&self, text: &str) -> Option<Range<usize>> {
        let is_own = self.programs.iter().any(|(name, _)| name == "texture");
        let chunk = self.find(text, &["#include <texture>"]).filter(|_| !is_own);
        chunk.or_else(|| self.find(text, &["uniform sampler2D texture;"]))
    }

    /// The line that brings in the framework of surface shaders, and the error to give there.
    pub fn sign_of_surface_shader(&self, text: &str) -> Option<(Range<usize>, Finding)> {
        let span =
            self.find(text, &["<surfaces/", "\"surfaces/", "<shading-entries/", "\"shading-entries/"])?;
        let message = format!(
            "this is a surface shader, which is not supported: {} is part of Cocos's own lighting framework",
            excerpt(&text[span.clone()])
        );
        let fix = "move its surface functions into a `surf` function, as in the built-in `standard` effect";
        Some((span, Finding::error("surface-shader", message).with_fix(fix)))
    }

    /// The line `passes:`, if the YAML has lines that must be nested and all start in one column.
    pub fn sign_of_lost_indentation(&self, text: &str) -> Option<(Range<usize>, Finding)> {
        let yaml = &text[self.yaml.clone()];
        let lines = || yaml.lines().skip(1).filter(|line| !line.trim().is_empty());
        let indent = |line: &str| line.len() - line.trim_start().len();
        let first = indent(lines().next()?);
        let at = self.yaml.start + yaml.find("passes:")?;
        let has = |key| lines().any(|line| line.trim_start_matches([' ', '\t', '-']).starts_with(key));
        (lines().all(|line| indent(line) == first) && has("frag:") && has("vert:")).then(|| {
            let message = "the effect's indentation was lost, as happens when it is copied from a web page: \
                           every line of its YAML starts in the same column";
            let fix =
                "copy it again from the original file, or indent each key under the one that it belongs to";
            (at..at + "passes:".len(), Finding::error("indentation-lost", message).with_fix(fix))
        })
    }
}

/// The error for an effect or a material of Cocos Creator 2.
pub fn version_2(kind: &str) -> Finding {
    Finding::error(
        "cocos-2x",
        format!("this is a Cocos Creator 2.x {kind}, and only 3.x files are supported"),
    )
    .with_fix("import it into Cocos Creator 3, which converts it")
}
