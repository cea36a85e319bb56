//! A glTF file, with the settings in the TOML file beside it.

use std::path::{Path, PathBuf};

use glam::Vec3;
use tidewater_input::{Finding, Source, read_bytes};
use tidewater_rail::Stock;
use tidewater_scene::gltf::{self, Asset, Forward, Origin, Settings};
use toml_edit::Document;

use super::{
    fields::{Field, Report, Table},
    read::syntax_error,
    read_railway::{self, STOCK_LENGTH},
};

/// The longest file of settings that is read.
const MOST_BYTES: u64 = 1 << 20;

/// The most mistakes that are shown of it.
const MOST_FINDINGS: usize = 20;

const FORWARDS: [(&str, Forward); 6] = [
    ("+x", Forward::PlusX),
    ("-x", Forward::MinusX),
    ("+z", Forward::PlusZ),
    ("-z", Forward::MinusZ),
    ("x", Forward::PlusX),
    ("z", Forward::PlusZ),
];

/// A model of the user's own.
#[derive(Debug)]
pub struct ModelFile {
    /// What the glTF file holds.
    pub asset: Asset,
    scale: Option<f32>,
    forward: Option<Forward>,
    origin: Option<Origin>,
    /// From `[stock]`, if its settings have that.
    pub figures: Option<Stock>,
}

/// What comes of reading a model and its settings.
#[derive(Debug)]
pub struct ModelReading {
    /// The model, unless the glTF file has an error. A wrong setting is left at its default.
    pub model: Option<ModelFile>,
    /// Everything wrong or skipped, in either file.
    pub findings: Vec<Finding>,
    /// Whether the glTF file was refused whole, for its format, its version or its size.
    pub refused: bool,
}

/// Reads the bytes of the glTF file at `path`. What it names is looked for beside it, and then in `games`.
pub fn read_model(path: &Path, bytes: &[u8], games: &[PathBuf]) -> ModelReading {
    let folders = Vec::from_iter(path.parent().map(Path::to_owned).into_iter().chain(games.iter().cloned()));
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let gltf::Reading { asset, mut findings, refused } = gltf::read(&name, bytes, &folders);
    let mut model =
        asset.map(|asset| ModelFile { asset, scale: None, forward: None, origin: None, figures: None });
    match (&mut model, settings_beside(path)) {
        (Some(model), Some(Ok(source))) => findings.extend(model.configure(&source)),
        (_, Some(Err(message))) => findings.push(Finding::error("bad-settings", message)),
        _ => {}
    }
    ModelReading { model, findings, refused }
}

/// The id by which a mod folder offers the model at `path`: the one in its settings, or else its file's name.
pub(super) fn id(path: &Path) -> String {
    let stated = settings_beside(path).and_then(|source| {
        Some(Document::parse(source.ok()?.text()).ok()?.get("id")?.as_str()?.trim().to_owned())
    });
    stated.unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into_owned())
}

/// The text of the TOML file that has the model's name, if there is one; or why it cannot be read.
fn settings_beside(model: &Path) -> Option<Result<Source, String>> {
    let path = Some(model.with_extension("toml")).filter(|path| path.exists())?;
    let name = path.file_name()?.to_string_lossy();
    let source = read_bytes(&path, MOST_BYTES).and_then(|bytes| Source::decode(&*name, &bytes));
    Some(source.map_err(|error| format!("cannot read {name}: {error}")))
}

impl ModelFile {
    /// How it stands as scenery. One that is stock is then as it would run.
    pub fn settings(&self) -> Settings {
        match &self.figures {
            Some(figures) => self.stock_settings(figures.length),
            None => Settings {
                scale: self.scale.unwrap_or(1.0),
                forward: self.forward.unwrap_or_default(),
                origin: self.origin.unwrap_or_default(),
            },
        }
    }

    /// How it runs as a vehicle of this length. Unless its settings say otherwise, it is made that long, and stands
    /// centred on the rails.
    pub(super) fn stock_settings(&self, length: f64) -> Settings {
        let fitted = Some(length as f32 / self.extent()).filter(|scale| (1e-9..1e9).contains(scale));
        let scale = self.scale.or(fitted).unwrap_or(1.0);
        Settings { scale, forward: self.lengthways(), origin: self.origin.unwrap_or(Origin::Base) }
    }

    /// Its length in metres at a scale.
    pub(super) fn length_at(&self, scale: f32) -> f64 {
        (f64::from(self.extent() * scale) * 1e3).round() / 1e3
    }

    /// The length of a vehicle that it is the model of, if none is given.
    pub(super) fn usual_length(&self) -> f64 {
        self.length_at(self.scale.unwrap_or(1.0)).clamp(*STOCK_LENGTH.start(), *STOCK_LENGTH.end())
    }

    /// Which way it faces as a vehicle: as its settings say, or else along its longer side.
    fn lengthways(&self) -> Forward {
        let [low, high] = self.asset.bounds();
        self.forward.unwrap_or(if high.x - low.x > high.z - low.z { Forward::PlusX } else { Forward::PlusZ })
    }

    /// From its front to its back as a vehicle, in the file's units.
    fn extent(&self) -> f32 {
        let [low, high] = self.asset.bounds();
        (high - low).dot(self.lengthways().direction()).abs()
    }

    /// Takes its settings from a text. Each finding names its own file and line, since it is shown for another.
    fn configure(&mut self, source: &Source) -> Vec<Finding> {
        let findings = match Document::parse(source.text()) {
            Ok(document) => {
                let report = Report::new(source);
                Table::new(&report, "model", document.as_table(), None).read(|table| self.read(table));
                report.into_findings()
            }
            Err(error) => vec![syntax_error(source, &error)],
        };
        let placed = |finding: Finding| {
            let message = format!("{}:{}: {}", source.name(), finding.line.unwrap_or(1), finding.message);
            Finding { code: "bad-settings", message, line: None, span: None, ..finding }
        };
        findings.into_iter().take(MOST_FINDINGS).map(placed).collect()
    }

    fn read(&mut self, table: &mut Table) {
        table.name("id");
        self.scale = table.number("scale", 1e-6..=1e6).map(|scale| scale as f32);
        self.forward = table.word("forward", &FORWARDS);
        self.origin = table.get("origin").and_then(origin);
        self.figures = table.table("stock", |stock| read_railway::stock(stock, self.usual_length()));
    }
}

fn origin(field: Field) -> Option<Origin> {
    if field.value.is_str() {
        return field.word(&[("file", Origin::File), ("base", Origin::Base)]);
    }
    let numbers =
        field.numbers(3, &[const { -1e9..=1e9 }; 3], "\"file\", \"base\" or three numbers, [x, y, z]")?;
    Some(Origin::Point(Vec3::from_array([0, 1, 2].map(|axis| numbers[axis] as f32))))
}
