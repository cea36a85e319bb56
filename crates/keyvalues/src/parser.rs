//! From text to entries.

use tidewater_input::{Finding, Source, excerpt};

use crate::{Block, Entry, Value};

/// The most blocks within blocks.
pub const DEEPEST: usize = 64;
/// The most keys and blocks in a file. The largest maps have about a million.
pub const MOST_ENTRIES: usize = 8_000_000;
/// Slips after this many are not listed.
const MOST_SLIPS: usize = 20;

/// What was understood of a file.
#[derive(Debug)]
pub struct Reading<'a> {
    /// Its top level.
    pub root: Block<'a>,
    /// Warnings with the code `syntax` for slips, or the error `limit`, after which nothing more was read.
    pub findings: Vec<Finding>,
    /// Whether the text ends within a block.
    pub is_cut_short: bool,
}

/// Reads a file, whatever is in it.
pub fn read(source: &Source) -> Reading<'_> {
    let mut parser =
        Parser { source, at: 0, entries: 0, findings: Vec::new(), is_stopped: false, is_cut_short: false };
    Reading { root: parser.block(0, None), findings: parser.findings, is_cut_short: parser.is_cut_short }
}

#[derive(Clone, Copy)]
enum Token<'a> {
    Text(&'a str),
    Open,
    Close,
}

struct Parser<'a> {
    source: &'a Source,
    at: usize,
    entries: usize,
    findings: Vec<Finding>,
    is_stopped: bool,
    is_cut_short: bool,
}

impl<'a> Parser<'a> {
    /// `opened` is the key of the block and where it stands, unless this is the top level.
    fn block(&mut self, depth: usize, opened: Option<(usize, &str)>) -> Block<'a> {
        let mut entries = Vec::new();
        loop {
            let (offset, key) = match (self.token(), opened) {
                (Some((offset, Token::Text(key))), _) => (offset, key),
                (Some((offset, Token::Open)), _) => {
                    self.slip(offset, "this block has no name".into(), "name it, or remove its braces");
                    self.at = offset;
                    (offset, "")
                }
                (Some((offset, Token::Close)), None) => {
                    self.slip(offset, "this `}` closes nothing".into(), "remove it");
                    continue;
                }
                (None, Some((offset, key))) => {
                    self.is_cut_short = !self.is_stopped;
                    let message = format!("the file ends before `{}` is closed", excerpt(key));
                    self.slip(offset, message, "add a `}`; if the file was cut short, use a backup of it");
                    break;
                }
                _ => break,
            };
            entries.extend(self.entry(depth, offset, key));
        }
        entries.shrink_to_fit();
        Block(entries)
    }

    fn entry(&mut self, depth: usize, offset: usize, key: &'a str) -> Option<Entry<'a>> {
        self.entries += 1;
        if self.entries > MOST_ENTRIES {
            return self.stop(offset, format!("it has more than {MOST_ENTRIES} keys"));
        }
        let (before, condition) = (self.at, self.condition());
        let value = match self.token() {
            Some((_, Token::Text(text))) => Value::Text(text),
            Some((_, Token::Open)) if depth == DEEPEST => {
                return self.stop(offset, format!("it has more than {DEEPEST} blocks within blocks"));
            }
            Some((_, Token::Open)) => Value::Block(self.block(depth + 1, Some((offset, key)))),
            _ => {
                self.at = before;
                self.slip(offset, format!("`{}` has no value", excerpt(key)), "give it one, or remove it");
                return None;
            }
        };
        Some(Entry { key, offset, condition: condition.or_else(|| self.condition()), value })
    }

    /// Takes a condition such as `[!$X360]`, if one is next.
    fn condition(&mut self) -> Option<&'a str> {
        let rest = self.source.text()[self.at..].trim_start_matches([' ', '\t']);
        let inner = rest.strip_prefix('[').filter(|it| it.starts_with('$') || it.starts_with("!$"))?;
        let end = inner.find([']', '\n']).unwrap_or(inner.len());
        self.at = self.source.text().len() - inner.len() + (end + 1).min(inner.len());
        Some(&inner[..end])
    }

    /// The next token, and where it starts.
    fn token(&mut self) -> Option<(usize, Token<'a>)> {
        let text = self.source.text();
        let bytes = text.as_bytes();
        let until = |from: usize, is_end: fn(u8) -> bool| {
            bytes[from..].iter().position(|byte| is_end(*byte)).map_or(bytes.len(), |length| from + length)
        };
        while !self.is_stopped {
            let start = until(self.at, |byte| byte > b' ');
            let (token, end) = match &bytes[start..] {
                [] => break,
                [b'/', b'/', ..] => {
                    self.at = until(start, |byte| byte == b'\n');
                    continue;
                }
                [b'{', ..] => (Token::Open, start + 1),
                [b'}', ..] => (Token::Close, start + 1),
                [b'"', ..] => return Some((start + 1, Token::Text(self.quoted(start + 1)))),
                [first, ..] => {
                    let end = match first {
                        // A colour without its quotes is still one value.
                        b'[' => (until(start, |byte| b"]\n".contains(&byte)) + 1).min(bytes.len()),
                        _ => until(start, |byte| byte <= b' ' || b"{}\"".contains(&byte)),
                    };
                    (Token::Text(text[start..end].trim_end()), end)
                }
            };
            self.at = end;
            return Some((start, token));
        }
        None
    }

    /// A string may run over several lines. But if the next quote is the first thing on its line, it opens the next
    /// key, and this string has lost its end: reading on would turn the rest of the file inside out.
    fn quoted(&mut self, start: usize) -> &'a str {
        let rest = &self.source.text()[start..];
        let (inner, after) = rest.split_once('"').unwrap_or((rest, ""));
        let opens_a_key = || after.starts_with(|next: char| !next.is_whitespace() && next != '}');
        let last_line = inner.rsplit_once('\n').map(|(_, line)| line);
        if inner.len() < rest.len() && !last_line.is_some_and(|line| line.trim().is_empty() && opens_a_key())
        {
            self.at = start + inner.len() + 1;
            return inner;
        }
        let line = inner.lines().next().unwrap_or_default();
        self.slip(start - 1, "this quote is never closed".into(), "add a `\"` at the end of the text");
        self.at = start + line.len();
        line.trim_end()
    }

    fn slip(&mut self, at: usize, message: String, fix: &str) {
        if self.findings.len() < MOST_SLIPS && !self.is_stopped {
            self.findings.push(Finding::warning("syntax", message).with_fix(fix).at(self.source, at..at + 1));
        }
    }

    fn stop(&mut self, at: usize, excess: String) -> Option<Entry<'a>> {
        let finding = Finding::error("limit", format!("{excess}, which is the limit"));
        self.findings.push(finding.at(self.source, at..at + 1));
        self.is_stopped = true;
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(block: &Block) -> String {
        let entry = |entry: &Entry| {
            let condition = entry.condition.map(|it| format!("?{it}")).unwrap_or_default();
            match &entry.value {
                Value::Text(text) => format!("{}{condition}={text}", entry.key),
                Value::Block(block) => format!("{}{condition}({})", entry.key, outline(block)),
            }
        };
        Vec::from_iter(block.0.iter().map(entry)).join(";")
    }

    #[test]
    fn keeps_what_it_can_and_says_on_which_lines_it_slipped() {
        let cases: [(&str, &str, &[usize]); 11] = [
            ("a{v 1 b{}v \"2 3\"}// c\r\nd e", "a(v=1;b();v=2 3);d=e", &[]),
            ("a \"c:\\\" b \"x//y\"", "a=c:\\;b=x//y", &[]),
            ("a 1 [!$X360]\nb [$WIN32] {c [1 2 3]}", "a?!$X360=1;b?$WIN32(c=[1 2 3])", &[]),
            ("a \"one\ntwo\" b \"three\n\"\n", "a=one\ntwo;b=three\n", &[]),
            ("a{b c}\n}\nd e", "a(b=c);d=e", &[2]),
            ("a{\nb{c d}", "a(b(c=d))", &[1]),
            ("a{\nb}c d", "a();c=d", &[2]),
            ("a{\n\"b\" \"c\r\n\t\"d\" \"e\"}", "a(b=c;d=e)", &[2]),
            ("a \"é", "a=é", &[1]),
            ("{a b}", "(a=b)", &[1]),
            ("", "", &[]),
        ];
        for (text, expected, lines) in cases {
            let source = Source::new("file", text);
            let Reading { root, findings, .. } = read(&source);
            assert_eq!(outline(&root), expected);
            assert_eq!(Vec::from_iter(findings.iter().filter_map(|it| it.line)), lines, "{text}");
        }
    }

    #[test]
    fn refuses_endless_nesting() {
        let source = Source::new("file", "a{".repeat(100_000));
        assert_eq!(Vec::from_iter(read(&source).findings.iter().map(|it| it.code)), ["limit"]);
    }
}
