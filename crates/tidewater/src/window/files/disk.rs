//! Reading and writing layouts for the window. All of it is slow, and is called away from the frames.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io::{BufWriter, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use tidewater_input::{Finding, MAX_TEXT_BYTES, Source, read_bytes};
use tidewater_layout::{Camera, Layout, OwnModels, Planet, stage::Stage, tide};

use crate::{
    commands::{destination, input::Input, load},
    materials::Worn,
    refused::Refused,
    window::project::Staged,
};

/// Where an open layout has come from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Origin {
    /// What to call it while it has no title.
    pub name: String,
    /// The file that Save writes, and how that was when it was last read or written.
    pub file: Option<(PathBuf, Stamp)>,
    /// The folder that the paths in it start from.
    #[serde(skip)]
    pub folder: PathBuf,
    /// What its import left out or changed, if it is another program's plan.
    #[serde(skip)]
    pub import_notes: Vec<String>,
}

/// Tells whether a file has changed. Its time is quick to look at, and its contents decide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    pub modified: Option<SystemTime>,
    hash: u64,
}

pub enum Saved {
    /// With anything that the user should know of the new file.
    Done(Stamp, Option<String>),
    /// Another program has changed the file, which is left as it is.
    Conflict,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let (modified, mut hasher) = (modified(path), DefaultHasher::new());
        read_bytes(path, MAX_TEXT_BYTES).ok()?.hash(&mut hasher);
        Some(Self { modified, hash: hasher.finish() })
    }

    /// Whether a file is there, and holds something else.
    pub fn is_outdated(self, path: &Path) -> bool {
        Self::of(path).is_some_and(|now| now.hash != self.hash)
    }
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

pub fn name_of(path: &Path) -> String {
    tidewater_input::printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

pub fn folder_of(path: &Path) -> PathBuf {
    std::path::absolute(path).ok().and_then(|path| Some(path.parent()?.to_owned())).unwrap_or_default()
}

/// A file, a built-in layout or a model on a lawn.
pub fn open(input: &Path, games: &[PathBuf]) -> Result<(Staged, Origin)> {
    staged(Input::read(input, games)?, input, games)
}

/// The same, for an input that has been read.
pub fn staged(read: Input, input: &Path, games: &[PathBuf]) -> Result<(Staged, Origin)> {
    // A plan has no file to be saved in, so that Save asks for one and never writes over it.
    let is_plan = matches!(read, Input::Plan(_));
    let is_layout = input.is_file() && !is_plan && !OwnModels::is_file_name(&input.to_string_lossy());
    let file = std::path::absolute(input)
        .ok()
        .filter(|_| is_layout)
        .zip(is_layout.then(|| Stamp::of(input)).flatten());
    let load::Shown { layout, simulation, findings, materials, is_model, .. } =
        load::show(read, input, games, 16.0 / 9.0)?;
    let (mut stage, builder) = Stage::with_builder(&layout, &simulation).context("cannot draw the layout")?;
    stage.materials_mut().extend(materials.iter().map(Worn::named));
    let search = tide::Search { home: Some(folder_of(input)), games: games.to_vec() };
    let origin = Origin {
        name: name_of(&if is_plan { input.with_extension("") } else { input.to_owned() }),
        file: file.filter(|_| !is_model),
        folder: folder_of(input),
        import_notes: if is_plan { import_notes(&findings) } else { Vec::new() },
    };
    Ok((Staged { layout, simulation, stage, builder, findings, search }, origin))
}

/// The findings of an import, less the advice that the editor goes on giving.
fn import_notes(findings: &[Finding]) -> Vec<String> {
    let line = |finding: &Finding| {
        let fix = finding.fix.as_ref().map(|fix| format!("; {fix}")).unwrap_or_default();
        tidewater_input::printable(&format!("• {}{fix}", finding.message)).replace('`', "")
    };
    findings
        .iter()
        .filter(|finding| !tidewater_layout::Plan::ADVICE.contains(&finding.code))
        .map(line)
        .collect()
}

/// Bare ground in a low sun, seen from a height that suits building with the horizon in sight.
pub fn fresh(size: f64, planet: Planet, games: &[PathBuf]) -> Result<(Staged, Origin)> {
    let mut layout = Layout::start(planet, size);
    let at = glam::DVec3::Z * layout.terrain.height(glam::DVec2::ZERO).round();
    let at = if layout.water.is_empty() { at } else { at.max(glam::DVec3::ZERO) };
    (layout.sky.time, layout.sky.visibility) = (16.0, Some(90_000.0));
    layout.cameras.push(Camera {
        id: "start".to_owned(),
        eye: glam::DVec3::new(
            0.0,
            -420.0,
            (at.z + 185.0).max(layout.terrain.height(glam::DVec2::Y * -420.0) + 90.0),
        ),
        at,
        fov: 55.0,
    });
    let simulation = layout.build().simulation.expect("bare ground has nothing that could be wrong");
    let (stage, builder) = Stage::with_builder(&layout, &simulation)?;
    let origin =
        Origin { name: "New layout".to_owned(), folder: folder_of("new".as_ref()), ..Origin::default() };
    let search = tide::Search { home: Some(origin.folder.clone()), games: games.to_vec() };
    Ok((Staged { layout, simulation, stage, builder, findings: Vec::new(), search }, origin))
}

/// Saves a layout whose paths start from `folder`. A file that no longer has the `expected` stamp is left alone, and so
/// is any file if the new text would not open.
pub fn save(
    mut layout: Layout,
    folder: &Path,
    path: &Path,
    expected: Option<Stamp>,
    games: &[PathBuf],
) -> Result<Saved> {
    destination::check_for_layout(path).or_else(|error| if path.is_file() { Ok(()) } else { Err(error) })?;
    layout.rehome(folder, &folder_of(path));
    let text = tide::write(&layout);
    let reading = tide::read_with(&Source::new(name_of(path), &*text), &load::search(path, games));
    let flaw = reading.loaded.is_none().then(|| Refused::new(&name_of(path), reading.findings).explained());
    if let Some(flaw) = flaw.as_ref().filter(|_| path.exists()) {
        bail!("the new file would not open, so the old one is kept; save under another name. {flaw}");
    } else if expected.is_some_and(|stamp| stamp.is_outdated(path)) {
        return Ok(Saved::Conflict);
    }
    tide::save_text(&text, path).with_context(|| format!("cannot save {}", path.display()))?;
    Ok(Saved::Done(Stamp::of(path).unwrap_or_default(), flaw))
}

/// Saves a picture under the first number that is free.
pub fn screenshot(picture: &image::RgbImage, folder: &Path) -> Result<PathBuf> {
    let save = || -> Result<PathBuf> {
        fs::create_dir_all(folder)?;
        let mut paths = (1..).map(|number| folder.join(format!("tidewater-{number:04}.png")));
        let path = paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        let mut file = BufWriter::new(fs::File::create_new(&path)?);
        picture.write_to(&mut file, image::ImageFormat::Png)?;
        file.flush()?;
        Ok(path)
    };
    save().with_context(|| format!("cannot save a picture in {}", folder.display()))
}
