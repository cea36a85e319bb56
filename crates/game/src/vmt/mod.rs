//! Materials, as a PC with DirectX 9 and HDR sees them: patches applied, and the blocks and keys that hold merged.

mod check;
mod compile;
mod condition;
mod keys;
mod read;
mod tree;
mod water;

use std::{ops::Deref, sync::Arc};

pub use compile::CompileFlags;
pub(crate) use condition::platform_holds;
pub use keys::{Keys, Place};
pub use read::MOST_INCLUDES;
pub(crate) use read::read;
use tidewater_input::{Remark, Source};
pub use tree::MOST_KEYS;
pub use water::Water;

/// The largest material file that is read: 1 MiB.
pub const MOST_MATERIAL_BYTES: u64 = 1 << 20;

/// Whether text that has no file name is a material: one block that is a patch, or has a shader's keys.
pub fn is_material(text: &str) -> bool {
    if text.len() as u64 > MOST_MATERIAL_BYTES {
        return false;
    }
    let source = Source::new("", text);
    let root = tidewater_keyvalues::read(&source).root;
    let Some((shader, block)) = root.0.first().and_then(|entry| Some((entry, entry.block()?))) else {
        return false;
    };
    shader.is("patch") || block.0.iter().any(|entry| entry.key.starts_with(['$', '%']))
}

/// A material. It dereferences to its [`Keys`].
#[derive(Clone, Debug)]
pub struct Vmt {
    /// In lower case with forward slashes, and without `materials/` or `.vmt`.
    pub name: String,
    /// Where its keys came from.
    pub origin: Origin,
    /// In lower case, without Mapbase's `sdk_` or a suffix such as `_dx90`. It is `patch` if the material that it
    /// changes cannot be had, and empty if there is no shader.
    pub shader: String,
    /// After merging.
    pub keys: Keys,
    /// In the order of the file.
    pub proxies: Vec<Proxy>,
    /// What is wrong with its text, or with that of a material that it includes.
    pub remarks: Vec<Remark>,
    /// Its own file and then those that it includes. A stand-in has none.
    pub sources: Vec<Arc<Source>>,
    /// Where its own file names its shader, or `patch`.
    pub place: Option<Place>,
}

/// Where a material's keys came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A file, loose or in an archive.
    File,
    /// The table of stock tool and water materials.
    Stock,
    /// There is no game to ask, so it was guessed from its name.
    Assumed(Guess),
    /// The game does not have it, or its file cannot be read. VBSP takes it as opaque and solid.
    Missing,
}

/// What a material was taken for by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guess {
    /// Nothing in the name suggests more.
    Opaque,
    /// Water, or the underside of water.
    Water,
    /// Slime.
    Slime,
    /// Translucent.
    Glass,
    /// A grate, a fence or the like, with holes in it.
    Grate,
    /// A variant of a stock tool material.
    Tool,
}

impl Guess {
    /// A clause to follow one or more names.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Opaque => "taken as opaque and solid",
            Self::Water => "taken as water, by name",
            Self::Slime => "taken as slime, by name",
            Self::Glass => "taken as glass that does not seal, by name",
            Self::Grate => "taken as a grate that does not seal, by name",
            Self::Tool => "taken as the stock tool material of a like name",
        }
    }
}

/// A rule that changes a material's keys while the game runs.
#[derive(Clone, Debug)]
pub struct Proxy {
    /// In lower case, such as `animatedtexture`, `texturescroll` or `waterlod`.
    pub name: String,
    /// Its settings.
    pub keys: Keys,
}

impl Deref for Vmt {
    type Target = Keys;

    fn deref(&self) -> &Keys {
        &self.keys
    }
}

impl Vmt {
    /// A material with no shader and no keys.
    pub(crate) fn empty(name: &str, origin: Origin) -> Self {
        Self {
            name: name.to_owned(),
            origin,
            shader: String::new(),
            keys: Keys::default(),
            proxies: Vec::new(),
            remarks: Vec::new(),
            sources: Vec::new(),
            place: None,
        }
    }

    /// Its proxies of one kind.
    pub fn proxies_named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Keys> {
        self.proxies.iter().filter(move |proxy| proxy.name.eq_ignore_ascii_case(name)).map(|it| &it.keys)
    }

    /// The frames a second at which an `AnimatedTexture` proxy plays the texture of a key such as `$basetexture`.
    pub fn frame_rate(&self, key: &str) -> Option<f64> {
        let proxy = self.proxies_named("animatedtexture").find(|it| it.names("animatedtexturevar", key))?;
        Some(proxy.number("animatedtextureframerate").unwrap_or(15.0))
    }

    /// The speed along u and v, in textures a second, and the scale that a `TextureScroll` proxy gives to a
    /// transform such as `$bumptransform`.
    pub fn scroll(&self, key: &str) -> Option<([f64; 2], f64)> {
        let proxy = self.proxies_named("texturescroll").find(|it| it.names("texturescrollvar", key))?;
        // A proxy's setting may be the name of one of the material's keys.
        let setting = |name| match proxy.text(name)? {
            key if key.starts_with('$') => self.number(key),
            _ => proxy.number(name),
        };
        let (sine, cosine) = setting("texturescrollangle").unwrap_or(0.0).to_radians().sin_cos();
        let rate = setting("texturescrollrate").unwrap_or(1.0);
        Some(([rate * cosine, rate * sine], setting("texturescale").unwrap_or(1.0)))
    }

    /// Whether it is blended with what lies behind it.
    pub fn is_translucent(&self) -> bool {
        ["$translucent", "$additive"].iter().any(|key| self.flag(key))
            || self.number("$alpha").is_some_and(|alpha| alpha < 1.0)
            || ["refract", "modulate", "decalmodulate"].contains(&self.shader.as_str())
    }

    /// The keys that name a texture file, with the names. Render targets and `env_cubemap` are no files.
    pub fn textures(&self) -> impl Iterator<Item = (&'static str, &str)> {
        // On DirectX 9 the Water shader does not load its old du/dv map.
        let keys = TEXTURE_KEYS.into_iter().filter(|key| *key != "$bumpmap" || !self.is_water_shader());
        let named = keys.filter_map(|key| Some((key, self.text(key)?.trim())));
        named.filter(|(_, name)| {
            let name = name.to_ascii_lowercase();
            !name.is_empty() && name != "env_cubemap" && !name.starts_with("_rt_")
        })
    }
}

const TEXTURE_KEYS: [&str; 20] = [
    "$basetexture",
    "$basetexture2",
    "$texture2",
    "$hdrbasetexture",
    "$hdrcompressedtexture",
    "$bumpmap",
    "$bumpmap2",
    "$normalmap",
    "$normalmap2",
    "$detail",
    "$blendmodulatetexture",
    "$envmap",
    "$envmapmask",
    "$selfillummask",
    "$phongexponenttexture",
    "$lightwarptexture",
    "$flowmap",
    "$flow_noise_texture",
    "$reflecttexture",
    "$refracttexture",
];
