//! A texture's texels, which are in memory or else in the cache.
//!
//! The catalogue's textures are slow to draw, and once they are on the device the processor has no more use for them. So
//! where there is a cache they live there.

use std::{
    borrow::Cow,
    ops::Deref,
    sync::{Arc, OnceLock},
};

use tidewater_cache::{Cache, Key};

use crate::{Encoding, Texture};

type Level = Vec<[u8; 4]>;

/// A texture's mipmaps. Used as a slice, it brings them into memory for good.
pub struct Levels {
    held: OnceLock<Vec<Level>>,
    /// Reads them from the cache.
    fetch: Option<Box<dyn Fn() -> Vec<Level> + Send + Sync>>,
}

impl Levels {
    /// The mipmaps, for as long as the caller holds them.
    pub fn briefly(&self) -> Cow<'_, [Level]> {
        match (self.held.get(), &self.fetch) {
            (None, Some(fetch)) => fetch().into(),
            _ => Cow::Borrowed(self),
        }
    }

    /// The mipmaps, to be changed.
    pub fn into_vec(mut self) -> Vec<Level> {
        self.held.take().unwrap_or_else(|| self.briefly().into_owned())
    }
}

impl From<Vec<Level>> for Levels {
    fn from(levels: Vec<Level>) -> Self {
        Self { held: levels.into(), fetch: None }
    }
}

impl Deref for Levels {
    type Target = [Level];

    fn deref(&self) -> &[Level] {
        self.held.get_or_init(|| self.fetch.iter().flat_map(|fetch| fetch()).collect())
    }
}

/// A texture's width, height and faces, and the number of its encoding.
type Outline = [usize; 4];
const ENCODINGS: [Encoding; 3] = [Encoding::Colour, Encoding::Cutout, Encoding::Linear];

impl Texture {
    /// Textures that are drawn together, and only if the process's cache lacks them. No two calls may give one `name` to
    /// different pictures.
    pub fn kept<const N: usize>(
        name: &str,
        draw: impl Fn() -> [Self; N] + Send + Sync + 'static,
    ) -> [Arc<Self>; N] {
        match tidewater_cache::shared() {
            Some(cache) => Album { cache, name: Key::of(("textures", name)), draw }.open(),
            None => draw().map(Arc::new),
        }
    }
}

/// Textures in a cache: an entry for their outlines, and one for the texels of each.
struct Album<F> {
    cache: &'static Cache,
    name: Key,
    draw: F,
}

impl<const N: usize, F: Fn() -> [Texture; N] + Send + Sync + 'static> Album<F> {
    fn open(self) -> [Arc<Texture>; N] {
        let outlines = self.cache.read(self.name).and_then(|all: Vec<Outline>| all.try_into().ok());
        let outlines: [Outline; N] = match outlines {
            Some(outlines) => outlines,
            None => match self.fill() {
                (drawn, true) => drawn.each_ref().map(outline),
                (drawn, false) => return drawn.map(Arc::new),
            },
        };
        let album = Arc::new(self);
        std::array::from_fn(|index| {
            let (album, outline @ [width, height, faces, encoding]) = (album.clone(), outlines[index]);
            let levels =
                Levels { held: OnceLock::new(), fetch: Some(Box::new(move || album.fetch(index, outline))) };
            Arc::new(Texture { width, height, encoding: ENCODINGS[encoding], faces, levels })
        })
    }

    /// Draws them, and says whether the cache has taken them.
    fn fill(&self) -> ([Texture; N], bool) {
        let drawn = (self.draw)();
        let is_kept = (0..N).all(|index| self.cache.write(self.key(index), &drawn[index].levels.concat()))
            && self.cache.write(self.name, &drawn.each_ref().map(outline));
        (drawn, is_kept)
    }

    fn fetch(&self, index: usize, [width, height, faces, _]: Outline) -> Vec<Level> {
        let Some(mut texels) = self.cache.read(self.key(index)) else {
            return self.fill().0[index].levels.to_vec();
        };
        let mut levels = Vec::new();
        for level in 0..=width.max(height).ilog2() {
            let count = faces * (width >> level).max(1) * (height >> level).max(1);
            let rest = texels.split_off(count.min(texels.len()));
            levels.push(std::mem::replace(&mut texels, rest));
        }
        levels.retain(|level| !level.is_empty());
        levels
    }

    fn key(&self, index: usize) -> Key {
        Key::of((self.name, index))
    }
}

fn outline(texture: &Texture) -> Outline {
    [texture.width, texture.height, texture.faces, texture.encoding as usize]
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use glam::Vec4;

    use super::*;

    fn pair() -> [Texture; 2] {
        let ramp = (0..32).map(|step| Vec4::splat(step as f32 / 31.0)).collect();
        [Texture::new(8, 4, Encoding::Cutout, ramp), Texture::from_bytes(3, 3, vec![[7; 4]; 54])]
    }

    #[test]
    fn kept_textures_are_drawn_once_and_again_if_their_entries_go() {
        static DRAWINGS: AtomicUsize = AtomicUsize::new(0);
        let folder = tempfile::tempdir().unwrap();
        let cache = Box::leak(Box::new(Cache::new(folder.path().to_owned(), Key::of(0), 1 << 20)));
        let draw = || {
            DRAWINGS.fetch_add(1, Ordering::Relaxed);
            pair()
        };
        let [_, kept] = [(); 2].map(|()| Album { cache, name: Key::of("pair"), draw }.open());
        let described =
            |it: &Texture| (it.width, it.height, it.faces, it.encoding, it.levels.briefly().to_vec());
        let is_right = || kept.iter().zip(pair()).all(|(kept, drawn)| described(kept) == described(&drawn));
        assert!(is_right() && kept.iter().all(|it| it.levels.held.get().is_none()));
        assert_eq!(DRAWINGS.load(Ordering::Relaxed), 1);
        std::fs::read_dir(folder.path())
            .unwrap()
            .for_each(|it| std::fs::remove_file(it.unwrap().path()).unwrap());
        assert!(is_right());
        assert_eq!(DRAWINGS.load(Ordering::Relaxed), 2);
    }
}
