//! Cubemaps from flat images, and the reverse.

use std::{
    cmp::Ordering,
    sync::{Arc, Weak},
};

use image::{RgbaImage, imageops};
use tidewater_material::Texture;

use crate::cache::Cache;

/// The longest side of a face that [`cube`] makes. Six of these take 128 MiB.
const LARGEST_FACE: usize = 2048;

static CUBES: Cache<[Identity; 6]> = Cache::new();
static FLATS: Cache<Identity> = Cache::new();

/// A cubemap from the faces +X, -X, +Y, -Y, +Z and -Z, each resampled to the longest side among them.
pub fn cube(faces: [Arc<Texture>; 6]) -> Arc<Texture> {
    let key = faces.each_ref().map(Identity::of);
    CUBES.get(&key).unwrap_or_else(|| {
        let side = faces.iter().fold(1, |side, face| face.width.max(face.height).max(side)).min(LARGEST_FACE);
        let texels = faces.map(|face| squared(&as_flat(&face), side)).concat();
        CUBES.share(key, Texture::from_bytes(side, side, texels))
    })
}

/// A cubemap as it is, or a flat image on all six faces.
pub fn as_cube(texture: &Arc<Texture>) -> Arc<Texture> {
    if texture.faces == 6 { texture.clone() } else { cube([texture; 6].map(Arc::clone)) }
}

/// A flat image as it is, or a cubemap's +Z face, which by custom is its front.
pub fn as_flat(texture: &Arc<Texture>) -> Arc<Texture> {
    if texture.faces == 1 {
        return texture.clone();
    }
    let (key, area) = (Identity::of(texture), texture.width * texture.height);
    FLATS.get(&key).unwrap_or_else(|| {
        let texels = texture.levels[0][4 * area..5 * area].to_vec();
        FLATS.share(key, Texture::from_bytes(texture.width, texture.height, texels))
    })
}

fn squared(face: &Texture, side: usize) -> Vec<[u8; 4]> {
    if [face.width, face.height] == [side; 2] {
        return face.levels[0].clone();
    }
    let image = RgbaImage::from_raw(face.width as u32, face.height as u32, face.levels[0].concat())
        .expect("a texture has as many texels as its size");
    imageops::resize(&image, side as u32, side as u32, imageops::Triangle).as_raw().as_chunks().0.to_vec()
}

/// A texture by its address, which the weak reference keeps from being used again.
struct Identity(Weak<Texture>);

impl Identity {
    fn of(texture: &Arc<Texture>) -> Self {
        Self(Arc::downgrade(texture))
    }
}

impl Ord for Identity {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.as_ptr().cmp(&other.0.as_ptr())
    }
}

impl PartialOrd for Identity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Identity {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl Eq for Identity {}
