//! A Source material or texture on its own, away from a map.
//!
//! It is drawn by texture stages, as an OGRE script is, so that it moves as its proxies say and can be put on anything.
//! The Water shader needs a body of water, and for that there is the same material that a map gets.

mod controls;
mod stages;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use tidewater_game::{Content, MOST_TEXTURE_BYTES, Vmt, Vtf, name_of_file};
use tidewater_input::{Remark, Source, has_extension, read_bytes};
use tidewater_material::{Contents, Material, Technique, Texture};
use tidewater_texture::{check_room, count};

use super::{Document, Opened};
use crate::preferences::with_remembered_game;

/// Whether a path is that of a `.vtf`.
pub fn is_texture(path: &Path) -> bool {
    has_extension(path, "vtf")
}

/// Reads a `.vtf`. The error is a clause to follow its name.
pub fn read(path: &Path) -> Result<Vtf, String> {
    check_room()?;
    let bytes = read_bytes(path, MOST_TEXTURE_BYTES).map_err(|error| error.to_string())?;
    Vtf::read(bytes).map_err(|error| error.to_string())
}

/// The frames of a texture, which a slider must not make anyone decode or upload again.
type Decoded = BTreeMap<(String, usize), Arc<Texture>>;

/// A material with the values that have been set in it.
#[derive(Clone)]
pub struct Sheet {
    /// As its file has it.
    pub written: Arc<Vmt>,
    pub content: Arc<Content>,
    /// The texture that is shown, if that is what was opened.
    pub texture: Option<Arc<Vtf>>,
    /// Whether that keeps its proportions on a square, and is not stretched over it.
    pub is_framed: bool,
    vmt: Vmt,
    /// Users' images, by the key that they were put in.
    images: BTreeMap<String, Arc<Texture>>,
    decoded: Arc<Mutex<Decoded>>,
    path: Option<PathBuf>,
}

impl Opened {
    pub(super) fn of_vmt(source: Source, path: Option<&Path>, games: &[PathBuf]) -> Self {
        if let Err(why) = check_room() {
            return Self::unreadable(source.name(), path.map(Path::to_owned).unwrap_or_default(), &why, None);
        }
        let games = with_remembered_game(path.unwrap_or("-".as_ref()), games);
        let content = Content::find(path, &games);
        let vmt = content.read_material(&path.map_or("material".to_owned(), name_of_file), source);
        let remarks = [&vmt.remarks[..], &content.check_references(&vmt), content.findings()].concat();
        let contents = Contents {
            materials: 1,
            techniques: 1,
            passes: 1,
            texture_units: vmt.textures().count(),
            properties: vmt.keys_as_written(),
        };
        let sheet = Sheet::new(vmt, content, path);
        let is_read = !sheet.vmt.shader.is_empty();
        Self {
            files: sheet.files(),
            contents: is_read.then_some(contents),
            document: is_read.then(|| Document::Valve(Box::new(sheet))),
            remarks,
            is_bare: false,
        }
    }

    /// A texture as the unlit material that shows it.
    pub fn read_vtf(path: &Path) -> Result<Self, String> {
        let vtf = read(path)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let text = "UnlitGeneric { $nocull 1 $translucent 1 \
            Proxies { AnimatedTexture { animatedtexturevar $basetexture } } }";
        let mut vmt = Content::none().read_material(&name, Source::new(&*name, text));
        // In a normal map or a cubemap, alpha is a mask.
        if vtf.is_normal_map() || vtf.is_cubemap() {
            vmt.keys.set("$translucent", "0", None);
        }
        let weight = vtf.weight();
        let sheet = Sheet {
            texture: Some(count(Arc::new(vtf), weight)),
            ..Sheet::new(vmt, Content::none(), Some(path))
        };
        Ok(Self { files: sheet.files(), document: Some(Document::Valve(Box::new(sheet))), ..Self::default() })
    }

    /// The texture, if that is what was opened.
    pub fn texture(&self) -> Option<&Vtf> {
        self.document.as_ref()?.sheet()?.texture.as_deref()
    }
}

impl Document {
    pub fn sheet(&self) -> Option<&Sheet> {
        if let Self::Valve(sheet) = self { Some(sheet) } else { None }
    }
}

impl Sheet {
    fn new(vmt: Vmt, content: Content, path: Option<&Path>) -> Self {
        let weight = content.weight();
        Self {
            written: Arc::new(vmt.clone()),
            content: count(Arc::new(content), weight),
            texture: None,
            is_framed: false,
            vmt,
            images: BTreeMap::new(),
            decoded: Arc::default(),
            path: path.map(Path::to_owned),
        }
    }

    pub fn techniques(&self) -> Vec<String> {
        vec![self.vmt.shader.clone()]
    }

    pub fn technique(&self) -> usize {
        0
    }

    /// There is only one.
    pub fn set_technique(&mut self, _: usize) {}

    /// It has no shaders to compile, so all was said when it was read.
    pub fn check(&self) -> Vec<Remark> {
        Vec::new()
    }

    pub fn build(&self) -> (Material, Vec<Remark>) {
        (Material::new(&self.vmt.name, vec![Technique::new(&self.vmt.shader, vec![self.pass()])]), Vec::new())
    }

    /// What a body of water would have, if it has the Water shader.
    pub fn body(&self) -> Option<Material> {
        self.vmt.is_water_shader().then(|| tidewater_map::material_of(&self.vmt, &self.content))
    }

    /// The shape that shows it best, unless its name is to decide.
    pub fn shape(&self) -> Option<&'static str> {
        match &self.vmt {
            vmt if vmt.water().is_some() => Some("plane"),
            vmt if vmt.shader == "vertexlitgeneric" => None,
            _ if self.is_lit() => Some("cube"),
            _ => Some("quad"),
        }
    }

    /// Its own, those that it includes, and its textures.
    pub fn files(&self) -> Vec<PathBuf> {
        let included = self.vmt.sources.iter().skip(1).map(|source| PathBuf::from(source.name()));
        let textures = self.vmt.textures().filter_map(|(key, name)| match self.images.contains_key(key) {
            true => Some(name.into()),
            false => self.content.locate_texture(name),
        });
        self.path.iter().cloned().chain(included).chain(textures).collect()
    }
}
