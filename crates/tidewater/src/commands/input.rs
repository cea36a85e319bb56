//! What an INPUT on the command line holds.

use std::{
    io::Cursor,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail};
use tidewater_compiled::{
    bsp::{Bsp, is_bsp},
    log::{self, is_log},
};
use tidewater_diagnosis::CompiledMap;
use tidewater_input::{MAX_TEXT_BYTES, ReadError, Source, nearest, read_bytes};
use tidewater_layout::{OwnModels, builtin};
use tidewater_scene::gltf;

use super::sniff;
use crate::materials::{self, Format, Opened};

const EXTENSIONS: &str =
    ".tide, .xtc, .xtce, .gltf, .glb, .effect, .mtl, .material, .vmt, .vtf, .vmf, .bsp, .prt and .log";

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
    /// A file, standard input for `-`, or a built-in layout or effect if no file has that name. Its extension says what
    /// it is; without one, its first bytes do.
    pub fn read(input: &Path, games: &[PathBuf]) -> Result<Self> {
        let name = input.to_string_lossy();
        if !input.is_file() {
            if let Some(source) = builtin::source(&name) {
                return Ok(Self::Layout(source));
            } else if let Some(effect) = materials::built_in(&name) {
                return Ok(Self::material(Opened::built_in(effect, games)));
            }
        }
        let read = match extension(input) {
            Some(extension) => Self::by_extension(input, &extension, games),
            None => read_bytes(input, MAX_TEXT_BYTES)
                .map_err(|error| with_advice(error, input))
                .and_then(|bytes| Self::by_content(input, bytes, games)),
        };
        read.with_context(|| format!("cannot read {name}"))
    }

    fn by_extension(input: &Path, extension: &str, games: &[PathBuf]) -> Result<Self> {
        let name = input.to_string_lossy();
        if let Some(format) = Format::of_path(input) {
            return Ok(Self::material(Opened::read(format, Source::read(input)?, Some(input), games)));
        }
        // What is copied from Hammer's compile window is saved as plain text.
        let log = (extension == "txt").then(|| Source::read(input).ok()).flatten();
        if let Some(log) = log.filter(|source| is_log(source.text())) {
            return Ok(Self::Log(log));
        }
        Ok(match extension {
            "vtf" => Self::material(Opened::read_vtf(input).map_err(anyhow::Error::msg)?),
            // Hammer keeps the save before the last as a .vmx.
            "vmf" | "vmx" => Self::Map(Source::read(input)?),
            "bsp" => Self::CompiledMap(Box::new(CompiledMap::open(input)?)),
            "prt" => Self::Portals(Source::read(input)?),
            "log" => Self::Log(log::open(input)?),
            _ if tidewater_xtc::EXTENSIONS.contains(&extension) => {
                Self::plan(&name, &read_bytes(input, MAX_TEXT_BYTES)?)?
            }
            _ if OwnModels::is_file_name(&name) => Self::Model(read_bytes(input, gltf::MOST_BYTES)?),
            _ if extension != "tide" && input.is_file() => {
                bail!(".{extension} files are not read yet; this version reads {EXTENSIONS}")
            }
            _ => Self::Layout(Source::read(input).map_err(|error| with_advice(error, input))?),
        })
    }

    fn by_content(input: &Path, bytes: Vec<u8>, games: &[PathBuf]) -> Result<Self> {
        let name = input.to_string_lossy();
        // Both are JSON.
        let is_mtl = || Format::of_text(&String::from_utf8_lossy(&bytes)) == Some(Format::Mtl);
        if is_bsp(&bytes) {
            let bsp = Bsp::read(Cursor::new(bytes))?;
            return Ok(Self::CompiledMap(Box::new(CompiledMap::new(&name, bsp))));
        } else if tidewater_xtc::is_archive(&bytes) {
            return Self::plan(&name, &bytes);
        } else if gltf::is_gltf(&bytes) && !is_mtl() {
            return Ok(Self::Model(bytes));
        }
        let (source, path) = (Source::decode(&*name, &bytes)?, Some(input).filter(|it| it.is_file()));
        Ok(match (sniff::source_text(source.text()), Format::of_text(source.text())) {
            (Some(kind), _) => kind(source),
            (None, Some(format)) => Self::material(Opened::read(format, source, path, games)),
            (None, None) => Self::Layout(source),
        })
    }

    fn material(opened: Opened) -> Self {
        Self::Material(Box::new(opened))
    }

    fn plan(name: &str, bytes: &[u8]) -> Result<Self> {
        tidewater_xtc::Text::decode(name, bytes).map(Self::Plan).map_err(anyhow::Error::msg)
    }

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
    pub(super) fn refusal(&self, input: &Path) -> anyhow::Error {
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

/// Why a layout cannot be read, with what may have been meant.
fn with_advice(error: ReadError, input: &Path) -> anyhow::Error {
    let with_extension = input.with_extension("tide");
    let meant = match with_extension.to_str() {
        Some(file) if with_extension.is_file() => Some(file),
        _ => nearest(&input.to_string_lossy(), builtin::names().chain(builtin::puzzles())),
    };
    match (&error, meant) {
        (ReadError::Missing, Some(meant)) => anyhow!("{error}; did you mean `{meant}`?"),
        (ReadError::Special, _) => anyhow!("{error}; to read from a pipe, give `-` as the name"),
        _ => error.into(),
    }
}

/// In small letters.
pub fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase())
}
