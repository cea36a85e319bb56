//! What may be in a texture slot.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, LazyLock, OnceLock},
};

use tidewater_material::{Filter, Sampler, Texture, Wrap};

/// The textures that need no file. All but the last are Cocos's.
pub const TEXTURE_NAMES: [&str; 7] = ["white", "black", "grey", "normal", "empty", "default", PATTERN];
pub const PATTERN: &str = "test-pattern";

/// What Cocos gives a sampler, and an image that it has just imported.
pub const DEFAULT_SAMPLER: Sampler = Sampler {
    wrap: [Wrap::Repeat; 2],
    minify: Filter::Linear,
    magnify: Filter::Linear,
    mipmaps: None,
    anisotropy: 1,
};

/// An image that is loaded when it is first drawn, and then held so that each build has the same one.
#[derive(Debug)]
pub struct Picture {
    pub origin: Origin,
    /// That of its `.meta`, which wins over the property's.
    pub sampler: Option<Sampler>,
    /// Flat, and as a cube.
    loaded: [OnceLock<Result<Arc<Texture>, String>>; 2],
}

#[derive(Debug)]
pub enum Origin {
    Named(&'static str),
    Image(PathBuf),
    /// A `.cubemap`, and the images of +X, -X, +Y, -Y, +Z and -Z.
    Faces(PathBuf, Box<[PathBuf; 6]>),
}

/// The built-in texture with one of [`TEXTURE_NAMES`].
pub fn named_texture(name: &str) -> Option<Arc<Texture>> {
    Picture::named(name)?.texture(false).ok()
}

impl Picture {
    pub fn new(origin: Origin, sampler: Option<Sampler>) -> Arc<Self> {
        Arc::new(Self { origin, sampler, loaded: Default::default() })
    }

    /// A built-in texture, also by the longer names that Cocos has for it, such as `black-cube`.
    pub fn named(name: &str) -> Option<Arc<Self>> {
        static ALL: LazyLock<[Arc<Picture>; 7]> =
            LazyLock::new(|| TEXTURE_NAMES.map(|name| Picture::new(Origin::Named(name), None)));
        let name = name.to_ascii_lowercase().replace("gray", "grey");
        let name = name.trim_end_matches("-texture").trim_end_matches("-cube");
        TEXTURE_NAMES.iter().position(|own| *own == name).map(|place| ALL[place].clone())
    }

    /// What a sampler reads when nothing sets it.
    pub fn unset() -> Arc<Self> {
        Self::named("default").expect("it is one of the names")
    }

    pub fn is_pattern(&self) -> bool {
        matches!(self.origin, Origin::Named(PATTERN))
    }

    /// The file that has its uuid.
    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Named(_) => None,
            Origin::Image(path) | Origin::Faces(path, _) => Some(path),
        }
    }

    pub fn files(&self) -> &[PathBuf] {
        match &self.origin {
            Origin::Named(_) => &[],
            Origin::Image(path) => std::slice::from_ref(path),
            Origin::Faces(_, faces) => &faces[..],
        }
    }

    /// As its control has it.
    pub fn text(&self) -> String {
        match &self.origin {
            Origin::Named(name) => (*name).to_owned(),
            Origin::Image(path) | Origin::Faces(path, _) => path.display().to_string(),
        }
    }

    /// With six faces or with one.
    pub fn texture(&self, is_cube: bool) -> Result<Arc<Texture>, String> {
        let cell = &self.loaded[usize::from(is_cube)];
        if let Some(known) = cell.get() {
            return known.clone();
        }
        // This failure is not kept, since there may be room later. Each cubemap is a new texture, even of known images.
        if self.path().is_some() {
            tidewater_texture::check_room()?;
        }
        // Loaded outside the cell, since loading shares out work to threads that may be waiting on it.
        let shaped = if is_cube { tidewater_texture::as_cube } else { tidewater_texture::as_flat };
        let texture = self.load().map(|texture| shaped(&texture));
        cell.get_or_init(|| texture).clone()
    }

    fn load(&self) -> Result<Arc<Texture>, String> {
        use tidewater_texture::{cube, load, plain, test_pattern};
        Ok(match &self.origin {
            Origin::Named("white") => plain([255; 4]),
            Origin::Named("black") => plain([0, 0, 0, 255]),
            Origin::Named("grey") => plain([119, 119, 119, 255]),
            Origin::Named("normal") => plain([127, 127, 255, 255]),
            Origin::Named("empty") => plain([0; 4]),
            Origin::Named(PATTERN) => test_pattern(),
            Origin::Named(_) => {
                let grey = |texel: usize| if (texel % 16 < 8) == (texel < 128) { 221 } else { 85 };
                let texels = (0..256).map(grey).map(|grey| [grey, grey, grey, 255]);
                Arc::new(Texture::from_bytes(16, 16, texels.collect()))
            }
            Origin::Image(path) => load(path)?,
            Origin::Faces(_, faces) => {
                let [a, b, c, d, e, f] = faces.each_ref().map(|path| load(path));
                cube([a?, b?, c?, d?, e?, f?])
            }
        })
    }
}
