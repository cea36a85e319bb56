//! Logs of VBSP, VVIS and VRAD.
//!
//! A log grows with every compile, so only the last is judged. It is searched for known words and not parsed by line,
//! since the compilers glue messages to their progress dots and build tools put a prefix before every line.

mod figures;
mod judge;
mod rules;
mod sighting;
mod subject;

use std::{ops::Range, path::Path, sync::LazyLock};

use aho_corasick::{AhoCorasick, MatchKind};
pub use figures::{Figures, VisFigures};
pub use sighting::MOST_SUBJECTS;
use tidewater_input::{Finding, MAX_TEXT_BYTES, ReadError, Severity, Source, read_bytes};

/// What a log says of its last compile.
#[derive(Clone, Debug, PartialEq)]
pub struct Log {
    /// How many runs of VBSP the file holds.
    pub compiles: usize,
    /// The numbers that the compilers printed.
    pub figures: Figures,
    /// Whether VBSP said that the map leaks.
    pub leaked: bool,
    /// The gravest first, and then in the order of the log.
    pub faults: Vec<Fault>,
}

/// A message, with its repeats folded in, and whatever went wrong because of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// At the first line that has it.
    pub finding: Finding,
    /// False for noise, and for a follow-on error whose cause is not in the log.
    pub is_root_cause: bool,
    /// They go away with it.
    pub consequences: Vec<Finding>,
}

/// Reads a log's file. The zero bytes that a crash can leave in one are dropped.
pub fn open(path: &Path) -> Result<Source, ReadError> {
    let (name, mut bytes) = (path.to_string_lossy(), read_bytes(path, MAX_TEXT_BYTES)?);
    Source::decode(&*name, &bytes).or_else(|_| {
        bytes.retain(|&byte| byte != 0);
        Source::decode(name, &bytes)
    })
}

/// Judges the last compile in a log, or as much of one as was pasted.
pub fn read(source: &Source) -> Log {
    let (compiles, last) = last_compile(source.text());
    let figures = Figures::read(source.text(), last.clone());
    let sightings = sighting::find(source.text(), last, &figures);
    let mut faults = judge::judge(source, &sightings, &figures);
    if faults.is_empty() && !is_log(source.text()) {
        let finding = Finding::error("not-a-compile-log", "nothing here was written by VBSP, VVIS or VRAD")
            .with_fix("give the .log that lies beside the map, or all the text of Hammer's compile window");
        faults.push(Fault { finding, is_root_cause: false, consequences: Vec::new() });
    }
    faults.sort_by_key(|fault| (fault.finding.severity, !fault.is_root_cause, fault.finding.line));
    let leaked = faults.iter().any(|it| it.finding.code == "leak" && it.finding.severity == Severity::Error);
    Log { compiles, figures, leaked, faults }
}

/// The materials that VBSP did not find in its last run, as it spelt them.
pub fn missing_materials(text: &str) -> impl Iterator<Item = &str> {
    let lines = text[last_compile(text).1].lines();
    lines.filter_map(|line| Some(line.split_once("Material not found!:")?.1.trim()))
}

/// Whether text has words that only the compilers write.
pub fn is_log(text: &str) -> bool {
    /// A shorter message, such as `Too many`, could be anybody's.
    const TELLING_LENGTH: usize = 20;
    const ROUTINE: [&str; 10] = [
        "materialPath:",
        "Valve Software - ",
        "0...1...2...3",
        "** leaked **",
        ") leaked!",
        "MAP LEAKED",
        "MAX_MAP_",
        " portalclusters",
        "leafwaterdata",
        "fastvis = true",
    ];
    static TELLS: LazyLock<AhoCorasick> = LazyLock::new(|| {
        let messages = rules::all().flat_map(|rule| rule.marks);
        searcher(messages.filter(|mark| mark.len() >= TELLING_LENGTH).chain(&ROUTINE))
    });
    TELLS.is_match(text)
}

/// How many times VBSP started, and the text from its last start on.
fn last_compile(text: &str) -> (usize, Range<usize>) {
    static STARTS: LazyLock<AhoCorasick> =
        LazyLock::new(|| searcher(&["Valve Software - vbsp", "materialPath:"]));
    let (mut compiles, mut start, mut after_banner) = (0, 0, false);
    for found in STARTS.find_iter(text) {
        // Only the console has the banner, and there the path follows it.
        let is_banner = found.pattern().as_usize() == 0;
        if is_banner || !after_banner {
            (compiles, start) = (compiles + 1, found.start());
        }
        after_banner = is_banner;
    }
    (compiles, start..text.len())
}

/// Finds any of the marks, in any letter case. Of two that start together, the longer is taken.
fn searcher<'a>(marks: impl IntoIterator<Item = &'a &'a str>) -> AhoCorasick {
    AhoCorasick::builder()
        .ascii_case_insensitive(true)
        .match_kind(MatchKind::LeftmostLongest)
        .build(marks)
        .expect("the marks are few and short")
}
