//! `tidewater check`.

mod own;
mod source;
mod tree;
mod watch;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use tidewater_diagnosis::Diagnosis;
use tidewater_input::{Finding, Remark, Severity, Source, counted, has_errors, printable};
use tidewater_layout::tide;

use super::{FOUND_ERRORS, UNUSABLE, input::Input, load, output, within};

const EXAMPLES: &str = "\
Examples:
  tidewater check valley.tide
  tidewater check harbour yard.tide --json
  tidewater check engine.glb
  tidewater check pond.effect trees.material
  tidewater check docks.vmf --vis
  tidewater check docks.log docks.bsp
  cat valley.tide | tidewater check -

Exit status: 0 no errors; 1 a file has an error, or the check was cancelled; 2 a file cannot be read.";

/// Report what is in a file and what is wrong with it. Needs no graphics.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Layouts, XTrackCAD plans, glTF models, materials, Source maps with their logs, .bsp and .prt files, names of built-in layouts or effects, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Work out a map's whole PVS, and not only what its findings need
    #[arg(long)]
    vis: bool,
    /// A map's compiled file [default: the one of its name beside it, or in the game's maps folder]
    #[arg(long, value_name = "FILE")]
    bsp: Option<PathBuf>,
    /// A map's compile log [default: the one of its name beside it]
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Give up on a map or a portal file after this long, as Ctrl-C does, and report what was found
    #[arg(long, value_name = "SECONDS", value_parser = within(0.0..=1e6))]
    time_limit: Option<f64>,
    /// Print one line of JSON for each input
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, games: &[PathBuf]) -> Result<ExitCode> {
    let mut worst = 0;
    let names_companions = args.bsp.is_some() || args.log.is_some();
    ensure!(!names_companions || args.inputs.len() == 1, "--bsp and --log are for one map at a time");
    for (index, input) in args.inputs.iter().enumerate() {
        if watch::is_interrupted() {
            output::say(format_args!(
                "cancelled, with {} not checked",
                counted(args.inputs.len() - index, "input")
            ));
            return Ok(ExitCode::from(worst.max(FOUND_ERRORS)));
        }
        worst = worst.max(check(input, games, args)?);
    }
    Ok(ExitCode::from(worst))
}

/// Reports on one input, and returns its exit status.
fn check(input: &Path, games: &[PathBuf], args: &Args) -> Result<u8> {
    let (file, as_json) = (input.to_string_lossy(), args.json);
    let Report { kind, summary, remarks, refused, tree } = match report(input, games, args) {
        Ok(report) => report,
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
    let findings = Vec::from_iter(remarks.iter().map(|remark| remark.finding.clone()));
    if as_json {
        let summary = summary.map_or(json!({}), |(figures, _)| figures);
        let mut findings = json!(findings);
        for (index, remark) in remarks.iter().enumerate().filter(|(_, it)| it.source.name() != file) {
            findings[index]["file"] = remark.source.name().into();
        }
        tree.iter().for_each(|tree| tree::annotate(&mut findings, tree));
        output::print_json(&json!({ "file": file, "kind": kind, "summary": summary, "findings": findings }))?;
    } else {
        if tree.is_none() {
            output::show_remarks(&remarks);
        }
        output::print(format_args!("{}: {}", printable(&file), verdict(&findings)))?;
        let is_telling = tree.is_some() || !has_errors(&findings);
        if let Some((_, lines)) = summary.filter(|(_, lines)| is_telling && !lines.is_empty()) {
            output::print(lines)?;
        }
    }
    Ok(match (refused, has_errors(&findings)) {
        (true, _) => UNUSABLE,
        (false, true) => FOUND_ERRORS,
        (false, false) => 0,
    })
}

fn report(input: &Path, games: &[PathBuf], args: &Args) -> Result<Report> {
    let loaded = Input::read(input, games)?;
    let takes_flags = matches!(loaded, Input::Map(_)) || (args.bsp.is_none() && args.log.is_none());
    ensure!(takes_flags, "--bsp and --log are for a .vmf map");
    Ok(match loaded {
        Input::Layout(text) => own::of_layout(text, &load::search(input, games))?,
        Input::Plan(text) => own::of_plan(text)?,
        Input::Model(bytes) => {
            own::of_model(tide::read_model(input, &bytes, games), Source::new(input.to_string_lossy(), ""))
        }
        Input::Material(opened) => own::of_material(&opened),
        Input::Map(text) => source::of_map(text, input, games, args)?,
        Input::CompiledMap(compiled) => source::of_compiled(&compiled, input, games, args),
        Input::Portals(text) => source::of_portals(text, args),
        Input::Log(text) => source::of_log(text, args),
    })
}

/// What is said of an input, whatever its kind.
struct Report {
    kind: &'static str,
    /// For a script, and for a person.
    summary: Option<(Value, String)>,
    remarks: Vec<Remark>,
    refused: bool,
    /// The same remarks by cause, for a map and its kin. A person has been shown them already.
    tree: Option<Diagnosis>,
}

fn verdict(findings: &[Finding]) -> String {
    let count = |severity| findings.iter().filter(|finding| finding.severity == severity).count();
    match (count(Severity::Error), count(Severity::Warning)) {
        (0, 0) if findings.is_empty() => "nothing wrong".to_owned(),
        (0, 0) => format!("nothing wrong, and {}", counted(findings.len(), "note")),
        (errors, warnings) => format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")),
    }
}
