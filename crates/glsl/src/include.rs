//! A stage's text with its includes in place.
//!
//! As in Cocos, each of the user's texts comes in once, before any `#if` is looked at. A built-in chunk comes
//! in at its first include that is switched on, since ours do not include each other just as Cocos's do.

use std::collections::HashSet;

use tidewater_input::{Finding, excerpt, nearest};

use crate::{
    Entry, Includes, Text, chunks, limits,
    token::{Fault, Token, has, joined, lex, lex_builtin},
};

/// A directive or a line of code.
pub type Line = Vec<Token>;

/// The word after a line's `#`, and the rest.
pub fn directive(line: &[Token]) -> Option<(&str, &[Token])> {
    let rest = line.get(2..).unwrap_or_default();
    has(line, 0, "#").then(|| (line.get(1).map_or("", |word| &word.text), rest))
}

/// A stage before its macros are set.
#[derive(Debug)]
pub struct Gathered {
    pub lines: Vec<Line>,
    /// The built-in chunks that it asked for, itself or through others.
    pub chunks: HashSet<&'static str>,
}

pub fn gather(entry: &Entry, includes: &dyn Includes) -> Result<Gathered, Fault> {
    let mut gatherer = Gatherer {
        includes,
        lines: Vec::new(),
        open: Vec::new(),
        seen: HashSet::new(),
        settled: HashSet::new(),
        asked: HashSet::new(),
        conditions: 0,
        bytes: 0,
        tokens: 0,
    };
    gatherer.builtin(chunks::PRELUDE, &entry.at)?;
    gatherer.asked.clear();
    gatherer.include(&entry.program, &entry.at)?;
    Ok(Gathered { lines: gatherer.lines, chunks: gatherer.asked })
}

/// A text's file and where in it the text starts.
type Identity = (String, usize);

struct Gatherer<'a> {
    includes: &'a dyn Includes,
    lines: Vec<Line>,
    /// The texts being read, outermost first, each with the name that it was included by.
    open: Vec<(Identity, String)>,
    seen: HashSet<Identity>,
    /// Built-in chunks that are in under every setting.
    settled: HashSet<&'static str>,
    asked: HashSet<&'static str>,
    /// How many of the user's `#if`s are open.
    conditions: usize,
    bytes: usize,
    tokens: usize,
}

impl Gatherer<'_> {
    fn include(&mut self, name: &str, at: &Text) -> Result<(), Fault> {
        let name = name.strip_suffix(".chunk").unwrap_or(name);
        let error = |code, message: String| Box::new(at.remark(Finding::error(code, message)));
        let builtin = chunks::find(name);
        let Some(text) = self.includes.find(name, &at.source) else {
            return self.builtin(builtin.ok_or_else(|| self.missing(name, at))?, at);
        };
        let identity = (text.source.name().to_owned(), text.span.start);
        if let Some(first) = self.open.iter().position(|(open, _)| *open == identity) {
            // A program may share its name with the built-in chunk that it includes.
            if let Some(chunk) = builtin {
                return self.builtin(chunk, at);
            }
            let names = self.open[first..].iter().map(|(_, name)| name.as_str()).chain([name]);
            let ring: Vec<_> = names.map(|name| format!("`{}`", excerpt(name))).collect();
            let finding =
                Finding::error("include-cycle", format!("the includes go round: {}", ring.join(" → ")));
            return Err(Box::new(
                at.remark(finding.with_fix("move what they share into a chunk of its own")),
            ));
        }
        if !self.seen.insert(identity.clone()) {
            return Ok(());
        }
        self.bytes += text.span.len();
        if self.bytes > limits::STAGE_BYTES {
            let most = limits::STAGE_BYTES >> 20;
            return Err(error("glsl-limit", format!("this stage has more than {most} MiB of text")));
        }
        if self.open.len() >= limits::INCLUDE_DEPTH {
            return Err(error("glsl-limit", format!("includes go more than {} deep", limits::INCLUDE_DEPTH)));
        }
        self.open.push((identity, name.to_owned()));
        for line in lex(&text)? {
            match directive(&line) {
                Some(("include", rest)) => {
                    let (name, at) = target(&line[1], rest)?;
                    self.include(&name, &at)?;
                    continue;
                }
                Some(("if" | "ifdef" | "ifndef", _)) => self.conditions += 1,
                Some(("endif", _)) => self.conditions = self.conditions.saturating_sub(1),
                _ => {}
            }
            self.push(line)?;
        }
        self.open.pop();
        Ok(())
    }

    fn builtin(&mut self, chunk: chunks::Chunk, at: &Text) -> Result<(), Fault> {
        self.asked.insert(chunk.name);
        if self.settled.contains(chunk.name) {
            return Ok(());
        }
        if self.conditions == 0 {
            self.settled.insert(chunk.name);
        }
        let guard = format!("__{}", chunk.name.replace(['/', '-'], "_"));
        for line in lex_builtin(&format!("#ifndef {guard}\n#define {guard}\n{}\n#endif", chunk.text), at) {
            match directive(&line) {
                Some(("include", rest)) => {
                    let (name, _) = target(&line[1], rest)?;
                    self.builtin(chunks::find(&name).ok_or_else(|| self.missing(&name, at))?, at)?;
                }
                _ => self.push(line)?,
            }
        }
        Ok(())
    }

    fn push(&mut self, line: Line) -> Result<(), Fault> {
        self.tokens += line.len();
        if self.tokens > limits::STAGE_TOKENS {
            let message = format!("this stage has more than {} tokens", limits::STAGE_TOKENS);
            return Err(line[0].error("glsl-limit", message));
        }
        self.lines.push(line);
        Ok(())
    }

    fn missing(&self, name: &str, at: &Text) -> Fault {
        let shown = excerpt(name);
        if chunks::is_of_surface_shaders(name) {
            let message = format!(
                "`{shown}` makes this a surface shader, which fills in parts of Cocos's own lighting; \
                 those are not read yet"
            );
            let fix = "start from the standard effect, which is lit through `legacy/standard-surface-entry`";
            return Box::new(at.remark(Finding::error("surface-shader", message).with_fix(fix)));
        }
        if name.contains("particle") {
            let message = format!("`{shown}` is part of Cocos's particle system, whose vertices no mesh has");
            return Box::new(at.remark(Finding::error("glsl-unsupported", message)));
        }
        let own = self.includes.names();
        let names = own.iter().map(String::as_str).chain(chunks::ALL.iter().map(|chunk| chunk.name));
        let fix = nearest(name, names).map(|near| format!("did you mean `{near}`?"));
        let finding =
            Finding::error("missing-include", format!("there is no program or chunk called `{shown}`"));
        Box::new(at.remark(Finding { fix, ..finding }))
    }
}

/// The name in `<name>` or `"name"`, and where it is.
fn target(word: &Token, rest: &[Token]) -> Result<(String, Text), Fault> {
    let end = match rest.first() {
        Some(first) if first.is("<") => rest.iter().position(|token| token.is(">")),
        Some(first) if first.text.len() > 2 && first.text.starts_with(['"', '\'']) => Some(0),
        _ => None,
    };
    let end =
        end.ok_or_else(|| word.error("glsl-syntax", "`#include` needs a name, as in `<legacy/output>`"))?;
    let at = Text { source: word.at.source.clone(), span: rest[0].at.span.start..rest[end].at.span.end };
    let written =
        if word.is_builtin { joined(&rest[..=end]) } else { at.source.text()[at.span.clone()].to_owned() };
    Ok((written[1..written.len() - 1].trim().to_owned(), at))
}
