//! `tidewater check`.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use anyhow::Result;
use serde_json::{Value, json};
use tidewater_input::{Finding, Remark, Severity, Source, has_errors, printable};
use tidewater_layout::{Summary, civil::Tally, tide};
use tidewater_material::Contents;

use super::{
    FOUND_ERRORS, UNUSABLE,
    load::{self, Input},
    output::{self, counted},
    preview,
};
use crate::materials::Opened;

const EXAMPLES: &str = "\
Examples:
  tidewater check valley.tide
  tidewater check harbour yard.tide --json
  tidewater check engine.glb
  tidewater check pond.effect trees.material
  cat valley.tide | tidewater check -

Exit status: 0 no errors; 1 a file has an error; 2 a file cannot be read.";

/// Report what is in a file and what is wrong with it. Needs no graphics.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Layouts, glTF models, materials, names of built-in layouts or effects, or - for standard input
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
    let loaded = match load::read(input, games) {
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
    let Report { kind, summary, remarks, refused } = match loaded {
        Input::Layout(source) => of_layout(source, &load::search(input, games))?,
        Input::Model(bytes) => of_model(tide::read_model(input, &bytes, games), Source::new(&*file, "")),
        Input::Material(opened) => of_material(&opened),
    };
    let findings = Vec::from_iter(remarks.iter().map(|remark| remark.finding.clone()));
    if as_json {
        let summary = summary.map_or(json!({}), |(figures, _)| figures);
        let mut findings = json!(findings);
        for (index, remark) in remarks.iter().enumerate().filter(|(_, it)| it.source.name() != file) {
            findings[index]["file"] = remark.source.name().into();
        }
        output::print_json(&json!({ "file": file, "kind": kind, "summary": summary, "findings": findings }))?;
    } else {
        output::show_remarks(&remarks);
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
    remarks: Vec<Remark>,
    refused: bool,
}

fn all_in(source: Source, findings: Vec<Finding>) -> Vec<Remark> {
    let source = Arc::new(source);
    findings.into_iter().map(|finding| Remark { source: source.clone(), finding }).collect()
}

fn of_material(opened: &Opened) -> Report {
    let summary = opened.contents.as_ref().map(
        |Contents { materials, techniques, passes, texture_units, properties }| {
            let counts = [
                ("materials", materials),
                ("techniques", techniques),
                ("passes", passes),
                ("texture units", texture_units),
            ];
            let mut lines = counts.map(|(label, count)| format!("  {label:<14}{count}")).to_vec();
            lines.extend(
                (!properties.is_empty())
                    .then(|| format!("  properties    {}", printable(&properties.join(", ")))),
            );
            let figures = json!({
                "materials": materials,
                "techniques": techniques,
                "passes": passes,
                "texture_units": texture_units,
                "properties": properties,
            });
            (figures, lines.join("\n"))
        },
    );
    Report { kind: "material", summary, remarks: opened.check(), refused: false }
}

fn of_layout(source: Source, search: &tide::Search) -> Result<Report> {
    let tide::Reading { summary, mut findings, refused, loaded } = tide::read_with(&source, search);
    if let Some((layout, _)) = loaded {
        findings.extend(preview::findings(&source, &preview::of_layout(&layout, search)));
    }
    let summary =
        summary.map(|summary| serde_json::to_value(&summary).map(|figures| (figures, describe(&summary))));
    Ok(Report { kind: "layout", summary: summary.transpose()?, remarks: all_in(source, findings), refused })
}

fn of_model(tide::ModelReading { model, findings, refused }: tide::ModelReading, source: Source) -> Report {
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
    Report { kind: "model", summary, remarks: all_in(source, findings), refused }
}

fn verdict(findings: &[Finding]) -> String {
    let count = |severity| findings.iter().filter(|finding| finding.severity == severity).count();
    match (count(Severity::Error), count(Severity::Warning)) {
        (0, 0) if findings.is_empty() => "nothing wrong".to_owned(),
        (0, 0) => format!("nothing wrong, and {}", counted(findings.len(), "note")),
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
