//! `tidewater check`.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Result;
use serde_json::{Value, json};
use tidewater_input::{Finding, Severity, Source, has_errors, printable};
use tidewater_layout::{Summary, civil::Tally, tide};

use super::{
    FOUND_ERRORS, UNUSABLE,
    load::{self, Input},
    output::{self, counted},
};

const EXAMPLES: &str = "\
Examples:
  tidewater check valley.tide
  tidewater check harbour yard.tide --json
  tidewater check engine.glb
  cat valley.tide | tidewater check -

Exit status: 0 no errors; 1 a file has an error; 2 a file cannot be read.";

/// Report what is in a file and what is wrong with it. Needs no graphics.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Layouts, glTF models, names of built-in layouts, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Print one line of JSON for each input
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, games: &[PathBuf]) -> Result<ExitCode> {
    let mut worst = 0;
    for input in &args.inputs {
        worst = worst.max(check(input, games, args.json)?);
    }
    Ok(ExitCode::from(worst))
}

/// Reports on one input, and returns its exit status.
fn check(input: &Path, games: &[PathBuf], as_json: bool) -> Result<u8> {
    let file = input.to_string_lossy();
    let loaded = match load::read(input) {
        Ok(loaded) => loaded,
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
    let (source, report) = match loaded {
        Input::Layout(source) => {
            let report = of_layout(tide::read_with(&source, &load::search(input, games)))?;
            (source, report)
        }
        Input::Model(bytes) => (Source::new(&*file, ""), of_model(tide::read_model(input, &bytes, games))),
    };
    let Report { kind, summary, findings, refused } = report;
    if as_json {
        let summary = summary.map_or(json!({}), |(figures, _)| figures);
        output::print_json(&json!({ "file": file, "kind": kind, "summary": summary, "findings": findings }))?;
    } else {
        output::show_findings(&source, &findings);
        output::print(format_args!("{}: {}", printable(&file), verdict(&findings)))?;
        if let Some((_, lines)) = summary.filter(|_| !has_errors(&findings)) {
            output::print(lines)?;
        }
    }
    Ok(match (refused, has_errors(&findings)) {
        (true, _) => UNUSABLE,
        (false, true) => FOUND_ERRORS,
        (false, false) => 0,
    })
}

/// What is said of an input, whatever its kind.
struct Report {
    kind: &'static str,
    /// For a script, and for a person.
    summary: Option<(Value, String)>,
    findings: Vec<Finding>,
    refused: bool,
}

fn of_layout(tide::Reading { summary, findings, refused, .. }: tide::Reading) -> Result<Report> {
    let summary =
        summary.map(|summary| serde_json::to_value(&summary).map(|figures| (figures, describe(&summary))));
    Ok(Report { kind: "layout", summary: summary.transpose()?, findings, refused })
}

fn of_model(tide::ModelReading { model, findings, refused }: tide::ModelReading) -> Report {
    let summary = model.map(|model| {
        // By way of its shortest text, so that 0.1 is not widened to 0.10000000149011612.
        let widen = |part: f32| (part + 0.0).to_string().parse().unwrap_or(f64::from(part));
        let (triangles, [low, high]) = (model.asset.triangles(), model.asset.bounds());
        let size = (high - low) * model.settings().scale;
        let lines = [
            format!("  triangles     {triangles}"),
            format!("  bounds        {low:.3} to {high:.3}"),
            format!("  size          {:.3} x {:.3} x {:.3} m", size.x, size.y, size.z),
        ];
        let bounds = [low, high].map(|corner| corner.to_array().map(widen));
        (json!({ "triangles": triangles, "bounds": bounds }), lines.join("\n"))
    });
    Report { kind: "model", summary, findings, refused }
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
