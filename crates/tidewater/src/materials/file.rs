//! A material's file, whatever its format.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use anyhow::{Context, Result, bail};
use tidewater_cocos::BuiltIn;
use tidewater_input::{Finding, Remark, Source, excerpt, has_extension, local_path, nearest};
use tidewater_layout::tide::Search;
use tidewater_material::{Contents, Control, Material, Setting};

use super::valve::{self, Sheet};

/// One for each [`Format`].
pub const EXTENSIONS: [&str; 4] = ["effect", "mtl", "material", "vmt"];

/// The adapter's maker and its name, if there is an adapter. It is looked for only when a script asks.
static ADAPTER: LazyLock<Option<(&str, String)>> = LazyLock::new(|| {
    const MAKERS: [(u32, &str); 6] = [
        (0x10de, "nvidia"),
        (0x1002, "amd"),
        (0x8086, "intel"),
        (0x106b, "apple"),
        (0x13b5, "arm"),
        (0x5143, "qualcomm"),
    ];
    let info = tidewater_render::Gpu::find_adapter().ok()?.get_info();
    Some((MAKERS.iter().find(|(id, _)| *id == info.vendor).map_or("unknown", |maker| maker.1), info.name))
});

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Effect,
    Mtl,
    Ogre,
    Vmt,
}

impl Format {
    pub fn of_path(path: &Path) -> Option<Self> {
        let place = EXTENSIONS.iter().position(|own| has_extension(path, own));
        place.map(|place| [Self::Effect, Self::Mtl, Self::Ogre, Self::Vmt][place])
    }

    /// For text that has no file name. A layout may have a key called `material`, but not a line that opens one.
    pub fn of_text(text: &str) -> Option<Self> {
        let opens = |word: &str| {
            let rests = text.lines().filter_map(|line| line.trim_start().strip_prefix(word));
            rests.into_iter().any(|rest| rest.starts_with([' ', '\t']) && !rest.contains('='))
        };
        if opens("CCEffect") || text.contains("CCEffect%{") {
            Some(Self::Effect)
        } else if text.trim_start().starts_with('{') && text.contains("\"cc.Material\"") {
            Some(Self::Mtl)
        } else if tidewater_game::is_material(text) {
            Some(Self::Vmt)
        } else {
            opens("material").then_some(Self::Ogre)
        }
    }
}

/// The built-in effect of this name, in any letter case.
pub fn built_in(name: &str) -> Option<&'static BuiltIn> {
    tidewater_cocos::built_in().iter().find(|own| own.name.eq_ignore_ascii_case(name))
}

/// Writes a file that is not there yet.
pub fn write_new(path: &Path, text: &str) -> Result<()> {
    let written = fs::File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.with_context(|| format!("cannot save {}", path.display()))
}

/// A file as it was read. Nothing has been compiled.
#[derive(Clone, Default)]
pub struct Opened {
    pub document: Option<Document>,
    pub contents: Option<Contents>,
    pub remarks: Vec<Remark>,
    /// Every file that was read or wanted.
    pub files: Vec<PathBuf>,
    /// Whether it is an effect with no material's values.
    pub is_bare: bool,
}

impl Opened {
    pub fn read(format: Format, source: Source, path: Option<&Path>, games: &[PathBuf]) -> Self {
        let read_cocos = match format {
            Format::Effect => tidewater_cocos::read_effect,
            Format::Mtl => tidewater_cocos::read_mtl,
            Format::Vmt => return Self::of_vmt(source, path, games),
            Format::Ogre => {
                let tidewater_ogre::Reading { mut document, contents, remarks, files, .. } =
                    tidewater_ogre::read(source, path, games);
                if let Some(script) = document.as_mut().filter(|script| script.has_gpu_rules()) {
                    ADAPTER.iter().for_each(|(vendor, name)| script.set_device(vendor, name));
                }
                return Self {
                    document: document.map(Document::Ogre),
                    contents,
                    remarks,
                    files,
                    is_bare: false,
                };
            }
        };
        let tidewater_cocos::Reading { document, contents, mut remarks, files } =
            read_cocos(source.clone(), path, games);
        let mut names = contents.iter().flat_map(|contents| &contents.properties);
        if let Some(name) = names.find(|name| is_garbled(name)) {
            let message = format!(
                "the name `{}` looks like Chinese or Japanese text in a legacy encoding",
                excerpt(name)
            );
            let finding =
                Finding::warning("encoding", message).with_fix("save the file as UTF-8, as Cocos does");
            let finding = source
                .text()
                .find(name)
                .map_or(finding.clone(), |at| finding.at(&source, at..at + name.len()));
            remarks.push(Remark { source: Arc::new(source), finding });
        }
        let is_bare = format == Format::Effect;
        Self { document: document.map(Document::Cocos), contents, remarks, files, is_bare }
    }

    pub fn built_in(effect: &BuiltIn, games: &[PathBuf]) -> Self {
        Self::read(Format::Effect, Source::new(effect.name, effect.text), None, games)
    }

    /// The file or the built-in effect that a layout or the workbench names. If there is none, that is its error.
    pub fn named(name: &str, search: &Search) -> Self {
        let found = search.file(name).filter(|path| path.is_file());
        if let (None, Some(effect)) = (&found, built_in(name)) {
            return Self::built_in(effect, &search.games);
        }
        let Some(path) = found.or_else(|| local_path(&search.home.clone().unwrap_or_default(), name)) else {
            let unread = Self::unreadable(name, PathBuf::new(), "it is on another machine", None);
            return Self { files: Vec::new(), ..unread };
        };
        if valve::is_texture(&path) {
            return Self::read_vtf(&path).unwrap_or_else(|why| Self::unreadable(name, path, &why, None));
        }
        let source =
            search.file(name).ok_or(tidewater_input::ReadError::Missing).and_then(|it| Source::read(&it));
        let (why, fix) = match (source, Format::of_path(&path)) {
            (Ok(source), Some(format)) => return Self::read(format, source, Some(&path), &search.games),
            (Ok(_), None) => ("it is no .effect, .mtl, .material or .vmt".to_owned(), None),
            (Err(error), _) => {
                let names = tidewater_cocos::built_in().iter().map(|own| own.name);
                (error.to_string(), nearest(name, names).filter(|_| !name.contains('.')))
            }
        };
        Self::unreadable(name, path, &why, fix)
    }

    pub(super) fn unreadable(name: &str, path: PathBuf, why: &str, meant: Option<&str>) -> Self {
        let finding = Finding {
            fix: meant.map(|meant| format!("did you mean `{meant}`?")),
            ..Finding::error("unreadable", format!("cannot read `{}`: {why}", excerpt(name)))
        };
        let remarks = vec![Remark { source: Arc::new(Source::new(name, "")), finding }];
        Self { remarks, files: vec![path], ..Self::default() }
    }

    /// All that is wrong with it, with its shaders compiled.
    pub fn check(&self) -> Vec<Remark> {
        let compiled = self.document.iter().flat_map(|document| either!(document, it => it.check()));
        self.remarks.iter().cloned().chain(compiled).collect()
    }
}

/// A file with a choice of technique, and values.
#[derive(Clone)]
pub enum Document {
    Cocos(tidewater_cocos::Document),
    Ogre(tidewater_ogre::Document),
    Valve(Box<Sheet>),
}

/// The readers have the same methods.
macro_rules! either {
    ($document:expr, $own:ident => $action:expr) => {
        match $document {
            Document::Cocos($own) => $action,
            Document::Ogre($own) => $action,
            Document::Valve($own) => $action,
        }
    };
}
use either;

impl Document {
    /// The names of its materials if it is a script, and which is chosen.
    pub fn materials(&self) -> (Vec<String>, usize) {
        match self {
            Self::Cocos(_) | Self::Valve(_) => (Vec::new(), 0),
            Self::Ogre(script) => (script.materials(), script.material()),
        }
    }

    pub fn techniques(&self) -> (Vec<String>, usize) {
        either!(self, it => (it.techniques(), it.technique()))
    }

    pub fn choose_material(&mut self, name: &str) -> Result<()> {
        let Self::Ogre(script) = self else { bail!("this file holds one material, which has no name") };
        script.set_material(place_of(name, "material", &script.materials())?);
        Ok(())
    }

    /// By its name or its number, or in a script by its scheme.
    pub fn choose_technique(&mut self, name: &str) -> Result<()> {
        let (names, _) = self.techniques();
        let other = match self {
            Self::Cocos(_) | Self::Valve(_) => name.parse().ok().filter(|index| *index < names.len()),
            Self::Ogre(script) => script.find_technique(name),
        };
        let index = place_of(name, "technique", &names).or_else(|error| other.ok_or(error))?;
        either!(self, it => it.set_technique(index));
        Ok(())
    }

    pub fn controls(&self) -> Vec<Control> {
        either!(self, it => it.controls())
    }

    pub fn set(&mut self, name: &str, value: Setting) -> Result<(), String> {
        either!(self, it => it.set(name, value))
    }

    pub fn build(&self) -> (Material, Vec<Remark>) {
        either!(self, it => it.build())
    }

    pub fn files(&self) -> Vec<PathBuf> {
        either!(self, it => it.files())
    }
}

fn place_of(name: &str, kind: &str, names: &[String]) -> Result<usize> {
    let exact = names.iter().position(|own| own == name);
    exact.or_else(|| names.iter().position(|own| own.eq_ignore_ascii_case(name))).with_context(|| {
        let fix = tidewater_input::Speller::default().fix(name, names.iter().map(String::as_str));
        format!(
            "there is no {kind} `{}`{}",
            excerpt(name),
            fix.map_or(String::new(), |fix| format!("; {fix}"))
        )
    })
}

/// Two-byte letters that were read as Windows-1252 come out as runs that no European word has.
fn is_garbled(name: &str) -> bool {
    let is_high = |letter: &char| ('\u{a1}'..='\u{ff}').contains(letter);
    Vec::from_iter(name.chars()).windows(4).any(|run| run.iter().all(is_high))
}
