//! Findings as a compiler would print them.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::{Finding, Severity, Source};

/// Bytes of a line that are kept after the start of a span. A line of packed heights runs to thousands.
const SHOWN: usize = 400;

/// The text without the control characters by which a file could move the cursor or recolour the terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|character| if character.is_control() { '\u{FFFD}' } else { character }).collect()
}

/// A user's text as a cell of a CSV file. A spreadsheet would run one that begins like a formula, and where the comma is
/// the decimal sign, a cell begins at each semicolon.
pub fn spreadsheet_text(text: &str) -> String {
    let guarded = |cell: &str| {
        let is_formula =
            cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
        let cell = cell.replace(|it: char| it.is_control() && !it.is_ascii_whitespace(), "\u{FFFD}");
        if is_formula { format!("'{cell}") } else { cell }
    };
    Vec::from_iter(text.split(';').map(guarded)).join(";")
}

impl Finding {
    /// The message, `file:line:column`, the line with its text underlined, and the fix.
    pub fn render(&self, source: &Source, colour: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let name = printable(source.name());
        let mut group = Group::with_title(level.primary_title(printable(&self.message)).id(self.code));
        group = match &self.span {
            Some(span) => {
                let text = source.text();
                let line = source.line_around(span.start);
                let end = text.floor_char_boundary(line.end.min(span.start + SHOWN));
                let within = |at: usize| text.floor_char_boundary(at.clamp(line.start, end)) - line.start;
                let underline = AnnotationKind::Primary.span(within(span.start)..within(span.end));
                let snippet = Snippet::source(&text[line.start..end]).line_start(source.line_at(span.start));
                group.element(snippet.path(name).annotation(underline))
            }
            None => group.element(self.line.into_iter().fold(Origin::path(name), Origin::line)),
        };
        if let Some(fix) = &self.fix {
            group = group.element(Level::HELP.message(printable(fix)));
        }
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn underlines_the_text_on_its_line() {
        let source = Source::new("yard.tide", "format = 1\r\nkind = \"straigt\"\r\n");
        let finding = Finding::error("unknown-name", "no such kind").with_fix("did you mean `straight`?");
        let expected = "\
error[unknown-name]: no such kind
 --> yard.tide:2:8
  |
2 | kind = \"straigt\"
  |        ^^^^^^^^^
  |
  = help: did you mean `straight`?";
        assert_eq!(finding.at(&source, 19..28).render(&source, false), expected);
    }

    #[test]
    fn no_spreadsheet_finds_a_formula_in_a_name() {
        assert_eq!(
            [" =1", "a;=1+1; b", "a\x1B[2J"].map(spreadsheet_text),
            ["' =1", "a;'=1+1; b", "a\u{FFFD}[2J"]
        );
    }

    #[test]
    fn any_span_of_any_text_is_shown_safely() {
        let source = Source::new("odd\x1B[2J", format!("\té\x1B[31m\r\n\n{}\n日本", "ü".repeat(300)));
        for start in (0..source.text().len() + 3).filter(|&start| !(30..600).contains(&start)) {
            for length in [0, 1, 2, 9, 5000] {
                let finding =
                    Finding::warning("odd", "\x1B[0m").with_fix("\x07").at(&source, start..start + length);
                assert!(!finding.render(&source, false).contains(['\x1B', '\x07']));
            }
        }
    }
}
