//! From an INPUT on the command line to a layout, a model, a material or a map.

use std::{
    fmt,
    io::Cursor,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::DAffine3;
use tidewater_compiled::{
    bsp::{Bsp, is_bsp},
    log::{self, is_log},
};
use tidewater_diagnosis::CompiledMap;
use tidewater_input::{
    Finding, MAX_TEXT_BYTES, ReadError, Severity, Source, has_errors, nearest, printable, read_bytes,
};
use tidewater_layout::{
    Layout, OwnModels, builtin,
    tide::{self, Search},
};
use tidewater_rail::Simulation;
use tidewater_scene::gltf;

use super::{lawn, output, preview, sniff};
use crate::materials::{self, Format, Opened, Worn};

/// What an INPUT holds.
pub enum Input {
    /// The text of a layout.
    Layout(Source),
    /// The text of an XTrackCAD plan.
    Plan(tidewater_xtc::Text),
    /// A glTF or GLB file.
    Model(Vec<u8>),
    Material(Box<Opened>),
    /// The text of a VMF.
    Map(Source),
    /// A `.bsp` file.
    CompiledMap(Box<CompiledMap>),
    /// The text of a `.prt` file.
    Portals(Source),
    /// What VBSP, VVIS and VRAD said.
    Log(Source),
}

impl Input {
    fn kind(&self) -> &'static str {
        match self {
            Self::Layout(_) | Self::Plan(_) => "layout",
            Self::Model(_) => "model",
            Self::Material(_) => "material",
            Self::Map(_) => "map",
            Self::CompiledMap(_) => "compiled map",
            Self::Portals(_) => "portal file",
            Self::Log(_) => "compile log",
        }
    }

    /// Says that it is not a layout, and which commands take it.
    fn refusal(&self, input: &Path) -> anyhow::Error {
        let (name, kind) = (input.display(), self.kind());
        match self {
            Self::CompiledMap(_) | Self::Portals(_) | Self::Log(_) => {
                anyhow!("{name} is a {kind}, which `check` reads; only the map's .vmf can be drawn")
            }
            _ => anyhow!(
                "{name} is a {kind}, and this command needs a layout; `open`, `render` and `check` take a {kind}"
            ),
        }
    }
}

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

/// A file that has errors. They have been shown on standard error.
#[derive(Debug)]
pub struct Refused {
    name: String,
    errors: Vec<Finding>,
}

impl Refused {
    pub fn new(name: &str, mut findings: Vec<Finding>) -> Self {
        findings.retain(|finding| finding.severity == Severity::Error);
        Self { name: name.to_owned(), errors: findings }
    }

    /// The same with the first few errors, for a reader who has no terminal.
    pub fn explained(&self) -> String {
        let line = |error: &Finding| {
            let place = error.line.map(|line| format!("line {line}: ")).unwrap_or_default();
            let fix = error.fix.as_ref().map(|fix| format!("; {fix}")).unwrap_or_default();
            printable(&format!("{place}{}{fix}", error.message))
        };
        Vec::from_iter([self.to_string()].into_iter().chain(self.errors.iter().take(10).map(line))).join("\n")
    }
}

/// An error in full, for a reader who has no terminal.
pub fn explained(error: &anyhow::Error) -> String {
    error.downcast_ref().map_or_else(|| format!("{error:#}"), Refused::explained)
}

impl fmt::Display for Refused {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "cannot open {}: it has {}", self.name, output::counted(self.errors.len(), "error"))
    }
}

impl std::error::Error for Refused {}

/// The layout and its trains at the saved time. Findings are shown, and any error among them fails it.
pub fn layout(input: &Path) -> Result<(Layout, Simulation)> {
    layout_among(input, &[])
}

/// The same, with more folders for its models to be in.
pub fn layout_among(input: &Path, games: &[PathBuf]) -> Result<(Layout, Simulation)> {
    match read(input, games)? {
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

/// A file, standard input for `-`, or a built-in layout or effect if no file has that name. Its extension says what it is;
/// without one, its first bytes do.
pub fn read(input: &Path, games: &[PathBuf]) -> Result<Input> {
    let name = input.to_string_lossy();
    if !input.is_file()
        && let Some(source) = builtin::source(&name)
    {
        return Ok(Input::Layout(source));
    }
    if let Some(effect) = materials::built_in(&name).filter(|_| !input.is_file()) {
        return Ok(Input::Material(Box::new(Opened::built_in(effect, games))));
    }
    if materials::valve::is_texture(input) {
        let opened = Opened::read_vtf(input).map_err(|why| anyhow!("cannot read {name}: {why}"))?;
        return Ok(Input::Material(Box::new(opened)));
    }
    if let Some(read) = of_source_map(input).with_context(|| format!("cannot read {name}"))? {
        return Ok(read);
    }
    if extension(input).is_some_and(|extension| tidewater_xtc::EXTENSIONS.contains(&&*extension)) {
        let bytes = read_bytes(input, MAX_TEXT_BYTES).with_context(|| format!("cannot read {name}"))?;
        return plan(&name, &bytes);
    }
    let (is_model, format) = (OwnModels::is_file_name(&name), Format::of_path(input));
    if let Some(extension) =
        foreign_extension(input).filter(|_| input.is_file() && !is_model && format.is_none())
    {
        bail!(
            "cannot read {name}: .{extension} files are not read yet; this version reads .tide, .xtc, .xtce, .gltf, .glb, .effect, .mtl, .material, .vmt, .vtf, .vmf, .bsp, .prt and .log"
        );
    }
    let bytes = read_bytes(input, if is_model { gltf::MOST_BYTES } else { MAX_TEXT_BYTES });
    if let Some(bytes) = bytes.as_ref().ok().filter(|bytes| input.extension().is_none() && is_bsp(bytes)) {
        let bsp = Bsp::read(Cursor::new(bytes)).with_context(|| format!("cannot read {name}"))?;
        return Ok(Input::CompiledMap(Box::new(CompiledMap::new(&name, bsp))));
    }
    if let Some(bytes) =
        bytes.as_ref().ok().filter(|it| input.extension().is_none() && tidewater_xtc::is_archive(it))
    {
        return plan(&name, bytes);
    }
    let read = bytes.and_then(|bytes| {
        let is_mtl = || Format::of_text(&String::from_utf8_lossy(&bytes)) == Some(Format::Mtl);
        if is_model || (input.extension().is_none() && gltf::is_gltf(&bytes) && !is_mtl()) {
            Ok(Input::Model(bytes))
        } else {
            let (source, path) = (Source::decode(&*name, &bytes)?, Some(input).filter(|it| it.is_file()));
            if let Some(kind) =
                input.extension().is_none().then(|| sniff::source_text(source.text())).flatten()
            {
                return Ok(kind(source));
            }
            Ok(
                match format
                    .or_else(|| Format::of_text(source.text()).filter(|_| input.extension().is_none()))
                {
                    Some(format) => Input::Material(Box::new(Opened::read(format, source, path, games))),
                    None => Input::Layout(source),
                },
            )
        }
    });
    read.map_err(|error| {
        let with_extension = input.with_extension("tide");
        let meant = match with_extension.to_str() {
            Some(file) if with_extension.is_file() => Some(file),
            _ => nearest(&name, builtin::names().chain(builtin::puzzles())),
        };
        match meant.filter(|_| matches!(error, ReadError::Missing) && !is_model && format.is_none()) {
            Some(meant) => anyhow!("cannot read {name}: {error}; did you mean `{meant}`?"),
            None => anyhow!("cannot read {name}: {error}"),
        }
    })
}

fn plan(name: &str, bytes: &[u8]) -> Result<Input> {
    tidewater_xtc::Text::decode(name, bytes)
        .map(Input::Plan)
        .map_err(|why| anyhow!("cannot read {name}: {why}"))
}

/// A Source map or a file that its compilers leave, if the extension says so.
fn of_source_map(input: &Path) -> Result<Option<Input>> {
    Ok(match extension(input).as_deref() {
        // Hammer keeps the save before the last as a .vmx.
        Some("vmf" | "vmx") => Some(Input::Map(Source::read(input)?)),
        Some("bsp") => Some(Input::CompiledMap(Box::new(CompiledMap::open(input)?))),
        Some("prt") => Some(Input::Portals(Source::read(input)?)),
        Some("log") => Some(Input::Log(log::open(input)?)),
        // What is copied from Hammer's compile window is saved as plain text.
        Some("txt") => Source::read(input).ok().filter(|source| is_log(source.text())).map(Input::Log),
        _ => None,
    })
}

/// Fails, before any work is spent, if a layout could not be saved at `path` and opened from it again.
pub fn check_destination(path: &Path) -> Result<()> {
    let name = path.display();
    ensure!(
        foreign_extension(path).is_none() && path.as_os_str() != "-",
        "cannot save a layout as {name}: give it a name that ends in .tide"
    );
    check_folder(path)
}

/// Fails if `path` is a folder, or is in one that does not exist.
pub fn check_folder(path: &Path) -> Result<()> {
    let name = path.display();
    ensure!(!path.is_dir(), "cannot save {name}: it is a folder");
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "cannot save {name}: its folder does not exist");
    Ok(())
}

/// The extension, if there is one and it is not a layout's.
fn foreign_extension(path: &Path) -> Option<String> {
    extension(path).filter(|extension| extension != "tide")
}

/// In small letters.
pub fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase())
}
