//! A layout's plan and its list of parts, for `convert` and for the editor.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tidewater_input::{counted, has_extension};
use tidewater_layout::{Layout, Measure, Scale, Units, decimal, tide};
use tidewater_plan::{Paper, Sheet};
use tidewater_rail::Track;

use super::within;

/// What a layout can be written out as for paper.
#[derive(Clone, Copy, PartialEq)]
pub enum Export {
    Plan,
    Parts,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "For .svg and .csv")]
pub struct Flags {
    /// Give dimensions for a model: a name such as HO, a ratio such as 1:87, or full [default: the layout's scale]
    #[arg(long)]
    scale: Option<Scale>,
    /// metric, or inches, which at full size gives feet [default: the layout's units]
    #[arg(long, value_parser = units)]
    units: Option<Units>,
    /// The plan's paper: A4 to A0, Letter, Tabloid, or ANSI-C to ANSI-E [default: the smallest with room for the labels]
    #[arg(long)]
    paper: Option<Paper>,
    /// Draw the plan this many times smaller than the model, on a sheet cut to fit; 1 makes a template
    #[arg(long, value_name = "N", conflicts_with = "paper", value_parser = within(1.0..=1e6))]
    reduce: Option<f64>,
}

fn units(text: &str) -> Result<Units, &'static str> {
    match &*text.trim().to_lowercase() {
        "metric" | "mm" | "m" => Ok(Units::Metric),
        "inches" | "in" | "feet" | "ft" | "imperial" => Ok(Units::Inches),
        _ => Err("it must be metric or inches"),
    }
}

impl Export {
    /// The one that a file's extension asks for, if any. Fails if the flags are for another.
    pub fn asked(path: &Path, flags: &Flags) -> Result<Option<Self>> {
        let is_own = |export: &Self| has_extension(path, export.extension());
        let export = [Self::Plan, Self::Parts].into_iter().find(is_own);
        let sizes_sheet = flags.paper.is_some() || flags.reduce.is_some();
        ensure!(!sizes_sheet || export == Some(Self::Plan), "--paper and --reduce are for a .svg plan");
        ensure!(
            export.is_some() || *flags == Flags::default(),
            "--scale and --units are for .svg and .csv files"
        );
        Ok(export)
    }

    pub fn extension(self) -> &'static str {
        if self == Self::Plan { "svg" } else { "csv" }
    }

    /// Writes the file. `name` stands in for the layout's title. Gives a report for a script, and words for a person.
    pub fn write(
        self,
        (layout, track): (&Layout, &Track),
        name: &str,
        flags: &Flags,
        path: &Path,
    ) -> Result<(Value, String)> {
        let own = layout.plan.measure();
        let measure =
            Measure { scale: flags.scale.unwrap_or(own.scale), units: flags.units.unwrap_or(own.units) };
        let (text, mut report, words) = match self {
            Self::Plan => {
                let sheet =
                    flags.paper.map(Sheet::Paper).or(flags.reduce.map(Sheet::Reduced)).unwrap_or_default();
                let drawing = tidewater_plan::draw(layout, track, name, measure, sheet)
                    .with_context(|| format!("cannot draw a plan of {name}"))?;
                let ([width, height], left_out) = (drawing.size, drawing.labels_left_out);
                let paper = drawing.paper.map_or(format!("{width} x {height} mm"), str::to_owned);
                let mut words = format!(": 1:{} on {paper}", decimal(drawing.reduction, 2));
                words.extend(
                    (left_out > 0).then(|| format!(", with no room for {}", counted(left_out, "label"))),
                );
                let report = json!({
                    "kind": "plan",
                    "paper": drawing.paper,
                    "size": drawing.size,
                    "reduction": drawing.reduction,
                    "labels_left_out": left_out,
                });
                (drawing.svg, report, words)
            }
            Self::Parts => {
                let list = tidewater_plan::parts(layout, track, measure);
                (
                    list.csv,
                    json!({ "kind": "parts", "rows": list.rows }),
                    format!(": {}", counted(list.rows, "row")),
                )
            }
        };
        tide::replace_file(&text, path).with_context(|| format!("cannot save {}", path.display()))?;
        report["file"] = path.display().to_string().into();
        (report["scale"], report["unit"]) = (measure.scale.ratio().into(), measure.unit().into());
        let model = if measure.scale.is_model() {
            format!(", for a model in {}", measure.scale)
        } else {
            String::new()
        };
        Ok((report, words + &model))
    }
}
