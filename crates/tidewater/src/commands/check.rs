//! `tidewater check`.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Result;
use serde_json::json;
use tidewater_input::{Finding, Severity, has_errors, printable};
use tidewater_layout::{Summary, civil::Tally, tide};

use super::{
    FOUND_ERRORS, UNUSABLE, load,
    output::{self, counted},
};

const EXAMPLES: &str = "\
Examples:
  tidewater check valley.tide
  tidewater check harbour yard.tide --json
  cat valley.tide | tidewater check -

Exit status: 0 no errors; 1 a file has an error; 2 a file cannot be read.";

/// Report what is in a file and what is wrong with it. Needs no graphics.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files, names of built-in layouts, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Print one line of JSON for each input
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut worst = 0;
    for input in &args.inputs {
        worst = worst.max(check(input, args.json)?);
    }
    Ok(ExitCode::from(worst))
}

/// Reports on one input, and returns its exit status.
fn check(input: &Path, as_json: bool) -> Result<u8> {
    let file = input.to_string_lossy();
    let source = match load::source(input) {
        Ok(source) => source,
        Err(error) => {
            output::fail(&error);
            if as_json {
                let findings = [Finding::error("unreadable", format!("{error:#}"))];
                output::print_json(
                    &json!({ "file": file, "kind": null, "summary": {}, "findings": findings }),
                )?;
            }
            return Ok(UNUSABLE);
        }
    };
    let tide::Reading { summary, findings, refused, .. } = tide::read(&source);
    if as_json {
        let summary = summary.map_or(Ok(json!({})), serde_json::to_value)?;
        output::print_json(
            &json!({ "file": file, "kind": "layout", "summary": summary, "findings": findings }),
        )?;
    } else {
        output::show_findings(&source, &findings);
        output::print(format_args!("{}: {}", printable(&file), verdict(&findings)))?;
        if let Some(summary) = summary.filter(|_| !has_errors(&findings)) {
            output::print(describe(&summary))?;
        }
    }
    Ok(match (refused, has_errors(&findings)) {
        (true, _) => UNUSABLE,
        (false, true) => FOUND_ERRORS,
        (false, false) => 0,
    })
}

fn verdict(findings: &[Finding]) -> String {
    let count = |severity| findings.iter().filter(|finding| finding.severity == severity).count();
    match (count(Severity::Error), count(Severity::Warning)) {
        (0, 0) => "nothing wrong".to_owned(),
        (errors, warnings) => format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")),
    }
}

fn describe(summary: &Summary) -> String {
    let pieces: Vec<_> = summary.pieces.iter().map(|(kind, &count)| counted(count, kind)).collect();
    let trains = format!("{}, with {}", summary.trains, counted(summary.vehicles, "vehicle"));
    let built = |Tally { count, length }| (count > 0).then(|| format!("{count}, {length} m in all"));
    let rows = [
        ("title", summary.title.as_deref().map(printable)),
        ("ground", Some(format!("{} m square", summary.size))),
        (
            "track",
            Some(format!("{:.1} m, with {}", summary.track_length, counted(summary.open_ends, "open end"))),
        ),
        ("pieces", (!pieces.is_empty()).then(|| pieces.join(", "))),
        ("least radius", summary.min_radius.map(|radius| format!("{radius:.1} m"))),
        ("bridges", built(summary.bridges)),
        ("tunnels", built(summary.tunnels)),
        ("trains", Some(trains)),
        ("objects", Some(summary.objects.to_string())),
        ("water", (summary.waters > 0).then(|| counted(summary.waters, "surface"))),
        ("saved at", (summary.time > 0.0).then(|| format!("{} s", summary.time))),
    ];
    let lines = rows.into_iter().filter_map(|(label, value)| Some(format!("  {label:<14}{}", value?)));
    lines.collect::<Vec<_>>().join("\n")
}
