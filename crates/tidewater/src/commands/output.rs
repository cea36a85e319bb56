//! Results on standard output, and everything else on standard error.

use std::{
    fmt::Display,
    io::{self, Write},
    time::Duration,
};

use anyhow::{Context, Result};
use clap::builder::styling::AnsiColor;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use tidewater_input::{Finding, Remark, Source, printable};

/// Prints a result. A reader that has gone away, as `head` does, is not an error.
pub fn print(text: impl Display) -> Result<()> {
    match writeln!(io::stdout().lock(), "{text}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// Prints a result as one line of JSON.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(serde_json::to_string(value)?)
}

/// Says that one file was written, or the first and the last of a sequence.
pub fn print_written(files: &[String]) -> Result<()> {
    match files {
        [first, .., last] => print(format_args!("Wrote {first} to {last}")),
        _ => print(format_args!("Wrote {}", files.concat())),
    }
}

/// The lines under a verdict: each label that has a value, and the value.
pub fn table<const N: usize>(rows: [(&str, Option<String>); N]) -> String {
    let line = |(label, value): (&str, Option<String>)| Some(format!("  {label:<14}{}", printable(&value?)));
    Vec::from_iter(rows.into_iter().filter_map(line)).join("\n")
}

/// Says something on standard error, in colour only if that is a terminal.
pub fn say(text: impl Display) {
    // If standard error is closed, there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Says why a command failed.
pub fn fail(error: &anyhow::Error) {
    let red = AnsiColor::BrightRed.on_default().bold();
    let lines: Vec<_> = format!("{error:#}").lines().map(printable).collect();
    say(format_args!("{red}error{red:#}: {}", lines.join("\n")));
}

/// Shows each finding with its line of the source.
pub fn show_findings(source: &Source, findings: &[Finding]) {
    for finding in findings {
        say(format_args!("{}\n", finding.render(source, true)));
    }
}

/// The same for findings in several files.
pub fn show_remarks(remarks: &[Remark]) {
    remarks.iter().for_each(|it| show_findings(&it.source, std::slice::from_ref(&it.finding)));
}

/// Says what the device had against each material that it drew as a placeholder.
pub fn show_faults(faults: &[String]) {
    faults.iter().for_each(|fault| say(format_args!("warning: {}", printable(fault))));
}

/// A bar for work of `length` units, or a spinner if the length is unknown. It is drawn only on a terminal,
/// and clears itself when dropped.
pub fn progress(doing: &'static str, length: Option<u64>) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length), "{msg} {wide_bar} {percent:>3}%, {eta} left"),
        None => (ProgressBar::new_spinner(), "{spinner} {msg}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are well formed");
    let bar = bar.with_style(style).with_message(doing).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}
