//! From text to a layout, with every mistake tied to its line.

use std::ops::Range;

use tidewater_input::{Finding, Source, has_errors};
use tidewater_rail::Simulation;
use toml_edit::{Document, Item, Key, Value};

use super::{
    FORMAT, Search, bulk,
    fields::{Report, Table},
    plan, planet, read_landscape, read_railway, read_sky,
    shelf::Shelf,
};
use crate::{Layout, Planet, Sky, Subject, Summary};

/// The most findings that are kept for one file.
const MOST_FINDINGS: usize = 200;

/// The findings that hold even where a wrong value has been replaced by its default.
const ABOUT_NAMES: [&str; 4] = ["unknown-id", "unknown-end", "duplicate-id", "track-cycle"];

/// What comes of reading a `.tide` file.
#[derive(Debug)]
pub struct Reading {
    /// The layout and its simulation at the saved time, unless a finding is an error.
    pub loaded: Option<(Layout, Simulation)>,
    /// What is in the file, as far as it could be understood.
    pub summary: Option<Summary>,
    /// Everything wrong or doubtful, in the order of the file.
    pub findings: Vec<Finding>,
    /// Whether the file was refused whole, for its version or its size, and not for a mistake in it.
    pub refused: bool,
}

/// Reads a `.tide` file, builds its railway and checks it. No other file is opened.
pub fn read(source: &Source) -> Reading {
    read_with(source, &Search::default())
}

/// As [`read`], and loads the user's own models that the layout names.
pub fn read_with(source: &Source, search: &Search) -> Reading {
    let stop = |finding, refused| Reading { loaded: None, summary: None, findings: vec![finding], refused };
    if let Some(limit) = bulk::excess(source.text()) {
        return stop(Finding::error("too-large", format!("a layout file may have at most {limit}")), true);
    }
    let parsed = Document::parse(source.text());
    let version = match &parsed {
        Ok(document) => stated_version(document, 0),
        Err(_) => version_by_line(source.text()),
    };
    if let Some((version, span)) = version.filter(|(version, _)| *version > FORMAT) {
        let message = format!(
            "this layout is in format {version}, which is newer than this Tidewater reads (format {FORMAT})"
        );
        return stop(
            Finding::error("newer-format", message).with_fix("update Tidewater").at(source, span),
            true,
        );
    }
    let document = match parsed {
        Ok(document) => document,
        Err(error) => return stop(syntax_error(source, &error), false),
    };

    let report = Report::new(source);
    let layout = Table::new(&report, "layout", document.as_table(), None).read(|root| layout(root, search));
    let mut findings = report.into_findings();
    let sound = !has_errors(&findings);
    let built = layout.build();
    let summary = Some(Summary::new(&layout, &built));
    let problems =
        built.problems.into_iter().filter(|problem| sound || ABOUT_NAMES.contains(&problem.finding.code));
    findings.extend(problems.map(|problem| {
        problem.finding.at(source, locate(document.as_item(), problem.subject).unwrap_or(0..0))
    }));
    Reading {
        summary,
        loaded: built.simulation.filter(|_| sound).map(|simulation| (layout, simulation)),
        findings: worst_in_order(findings),
        refused: false,
    }
}

/// Problems that were found in a layout after it had been read from `source`, each at its line.
pub fn at_their_lines(source: &Source, problems: Vec<crate::Problem>) -> Vec<Finding> {
    let document = (!problems.is_empty()).then(|| Document::parse(source.text()).ok()).flatten();
    let span = |subject| locate(document.as_ref()?.as_item(), subject);
    worst_in_order(
        problems.into_iter().map(|it| it.finding.at(source, span(it.subject).unwrap_or(0..0))).collect(),
    )
}

impl Sky {
    /// Sets one key of `[sky]` from a TOML value, in which text needs no quotes. It has the file's limits.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Box<Finding>> {
        set(self, ("sky", read_sky::read), key, value)
    }
}

/// Sets one key of `[planet]`, as [`Sky::set`] does of the sky.
pub fn set_planet(planet: &mut Planet, key: &str, value: &str) -> Result<(), Box<Finding>> {
    set(planet, ("planet", planet::read), key, value)
}

fn set<T: Copy>(
    own: &mut T,
    (name, read): (&str, fn(&mut Table, &mut T)),
    key: &str,
    value: &str,
) -> Result<(), Box<Finding>> {
    let value = value.trim().parse().unwrap_or_else(|_| Value::from(value));
    let mut entries = toml_edit::InlineTable::new();
    entries.insert_formatted(&Key::new(key), value);
    let (source, mut changed) = (Source::new("", ""), *own);
    let report = Report::new(&source);
    Table::new(&report, name, &entries, None).read(|table| read(table, &mut changed));
    match report.into_findings().into_iter().next() {
        Some(finding) => Err(Box::new(Finding { line: None, span: None, ..finding })),
        None => {
            *own = changed;
            Ok(())
        }
    }
}

fn layout(root: &mut Table, search: &Search) -> Layout {
    match root.get("format") {
        Some(format) => drop(format.whole(1.0..=FORMAT as f64)),
        None => {
            let finding = Finding::error("missing-key", "a layout must say which `format` it is in");
            root.report("format", finding.with_fix(format!("make its first line `format = {FORMAT}`")));
        }
    }
    let title = root.get("title").and_then(|title| title.text()).map(str::to_owned);
    let gauge = root.number("gauge", tidewater_rail::GAUGES).unwrap_or(tidewater_rail::STANDARD_GAUGE);
    let mut layout = Layout { title, gauge, ..Layout::default() };
    layout.plan = root.table("plan", plan::read).unwrap_or_default();
    let mut shelf = Shelf::new(search, root);
    read_landscape::read(root, &mut layout, &mut shelf);
    read_railway::read(root, &mut layout, &mut shelf);
    super::jobs::read(root, &mut layout);
    layout.models = shelf.into_models();
    layout
}

fn stated_version(document: &Document<&str>, offset: usize) -> Option<(i64, Range<usize>)> {
    let format = document.as_table().get("format")?;
    let span = format.span()?;
    Some((format.as_integer()?, span.start + offset..span.end + offset))
}

/// A newer format may not even parse, so its version is looked for a line at a time.
fn version_by_line(text: &str) -> Option<(i64, Range<usize>)> {
    let mut offset = 0;
    text.split_inclusive('\n').take(100).find_map(|line| {
        offset += line.len();
        stated_version(&Document::parse(line).ok()?, offset - line.len())
    })
}

pub(super) fn syntax_error(source: &Source, error: &toml_edit::TomlError) -> Finding {
    let message = format!("this is not valid TOML: {}", error.message().trim().replace('\n', "; "));
    let finding = Finding::error("syntax", message).at(source, error.span().unwrap_or(0..0));
    let line = finding.line.and_then(|line| source.text().lines().nth(line - 1)).unwrap_or_default();
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let fix = if error.message().contains("recurs") {
        Some("nest lists, tables and the parts of a key at most 80 deep")
    } else if line.contains(['\u{a0}', '\u{202f}', '\u{200b}']) {
        Some("retype the spaces in this line: one is a no-break space, as pasted from a web page")
    } else if value.contains(['“', '”', '‘', '’', '„']) {
        Some("use straight quotes (\"), not the curly ones of a word processor")
    } else if value.starts_with('"') && value.contains('\\') {
        Some("write a path with / between its folders, or put it in single quotes")
    } else if value.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
        Some("write a number with a decimal point and no unit, such as 12.5")
    } else {
        None
    };
    Finding { fix: fix.filter(|_| !error.message().contains("duplicate")).map(str::to_owned), ..finding }
}

/// The text of a subject; or of its entry's heading, if the key was left to its default.
fn locate(root: &Item, subject: Subject) -> Option<Range<usize>> {
    let table = subject.table.split('.').try_fold(root, |item, key| item.get(key))?;
    let entry = if table.is_table_like() { table } else { table.get(subject.index)? };
    let value = entry.get(subject.key);
    let element = value.zip(subject.element).and_then(|(list, element)| list.get(element));
    element.or(value).unwrap_or(entry).span()
}

/// The findings in the order of their file, less the slightest if there are too many to show.
pub fn worst_in_order(mut findings: Vec<Finding>) -> Vec<Finding> {
    let start = |finding: &Finding| finding.span.as_ref().map(|span| span.start);
    let excess = findings.len().saturating_sub(MOST_FINDINGS);
    findings.sort_by_key(|finding| (finding.severity, start(finding)));
    findings.truncate(MOST_FINDINGS);
    findings.sort_by_key(start);
    if excess > 0 {
        findings.push(Finding::note("more-findings", format!("{excess} more findings are not shown")));
    }
    findings
}
