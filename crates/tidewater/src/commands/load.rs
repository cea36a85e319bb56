//! From an INPUT on the command line to a layout that runs, and back to a file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use glam::DAffine3;
use tidewater_input::{Finding, Source, has_errors};
use tidewater_layout::{
    Layout,
    tide::{self, Search},
};
use tidewater_rail::Simulation;

use super::{input::Input, output, preview};
use crate::{lawn, materials::Worn, refused::Refused, window::disk::folder_of};

/// An input, ready to be drawn.
pub struct Shown {
    pub layout: Layout,
    pub simulation: Simulation,
    /// From the input's own axes and units to the layout's.
    pub from_input: DAffine3,
    /// What was doubtful in it.
    pub findings: Vec<Finding>,
    pub materials: Vec<Worn>,
    pub is_model: bool,
}

/// The layout and its trains at the saved time. Findings are shown, and any error among them fails it.
pub fn layout(input: &Path) -> Result<(Layout, Simulation)> {
    layout_among(input, &[])
}

/// The same, with more folders for its models to be in.
pub fn layout_among(input: &Path, games: &[PathBuf]) -> Result<(Layout, Simulation)> {
    match Input::read(input, games)? {
        Input::Layout(source) => loaded(&source, &search(input, games)).map(|(loaded, _)| loaded),
        Input::Plan(text) => imported(&text).map(|(loaded, _)| loaded),
        other => Err(other.refusal(input)),
    }
}

/// A layout; or a model on a lawn, framed for a picture `aspect` times as wide as it is high. `read` is what `input`
/// holds.
pub fn show(read: Input, input: &Path, games: &[PathBuf], aspect: f64) -> Result<Shown> {
    let bytes = match read {
        Input::Model(bytes) => bytes,
        Input::Layout(source) => return built(&source, &search(input, games)),
        Input::Plan(text) => {
            let ((layout, simulation), findings) = imported(&text)?;
            let from_input = DAffine3::IDENTITY;
            return Ok(Shown {
                layout,
                simulation,
                from_input,
                findings,
                materials: Vec::new(),
                is_model: false,
            });
        }
        Input::Material(_) => bail!("{} is a material, and not a layout", input.display()),
        Input::Map(_) => bail!("{} is a map, and not a layout", input.display()),
        other => return Err(other.refusal(input)),
    };
    let (name, reading) = (input.to_string_lossy(), tide::read_model(input, &bytes, games));
    output::show_findings(&Source::new(&*name, ""), &reading.findings);
    let model = reading.model.filter(|_| !has_errors(&reading.findings));
    let model = model.ok_or_else(|| Refused::new(&name, reading.findings.clone()))?;
    let title = input.file_name().unwrap_or_default().to_string_lossy();
    let (layout, from_input) =
        lawn::lay_out(&title, &model, aspect).with_context(|| format!("cannot open {name}"))?;
    let simulation = layout.build().simulation.expect("a lawn has nothing that could be wrong");
    Ok(Shown {
        layout,
        simulation,
        from_input,
        findings: reading.findings,
        materials: Vec::new(),
        is_model: true,
    })
}

/// Saves a layout that was read from `input`. Its paths are rewritten to lead from the new folder.
pub fn save(layout: &mut Layout, input: &Path, to: &Path) -> Result<()> {
    layout.rehome(&folder_of(input), &folder_of(to));
    tide::save(layout, to).with_context(|| format!("cannot save {}", to.display()))
}

/// Where the models of the layout at `input` are looked for.
pub fn search(input: &Path, games: &[PathBuf]) -> Search {
    Search { home: input.parent().map(Path::to_owned), games: games.to_vec() }
}

fn loaded(source: &Source, search: &Search) -> Result<((Layout, Simulation), Vec<Finding>)> {
    accepted(source, tide::read_with(source, search))
}

fn imported(text: &tidewater_xtc::Text) -> Result<((Layout, Simulation), Vec<Finding>)> {
    accepted(&text.source, tidewater_xtc::read(text).reading)
}

fn accepted(source: &Source, reading: tide::Reading) -> Result<((Layout, Simulation), Vec<Finding>)> {
    let tide::Reading { loaded, findings, .. } = reading;
    output::show_findings(source, &findings);
    let Some(loaded) = loaded else { return Err(Refused::new(source.name(), findings).into()) };
    Ok((loaded, findings))
}

fn built(source: &Source, search: &Search) -> Result<Shown> {
    let ((layout, simulation), findings) = loaded(source, search)?;
    let materials = preview::of_layout(&layout, search);
    output::show_findings(source, &preview::findings(source, &materials));
    Ok(Shown { layout, simulation, from_input: DAffine3::IDENTITY, findings, materials, is_model: false })
}
