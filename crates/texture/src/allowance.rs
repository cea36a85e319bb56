//! The limit on all the images of one material. A few kilobytes of PNG may be a hundred megabytes of texture.

use std::{collections::HashSet, sync::Arc};

use tidewater_material::Texture;

use crate::LARGEST_SIDE;

/// How many of the largest textures a material may have. With their mipmaps, eight take 683 MiB.
const MOST_LARGEST: usize = 8;

/// Counts the textures of a material as it is built.
#[derive(Debug, Default)]
pub struct Allowance {
    /// By address. The material holds them, so none is used twice.
    counted: HashSet<usize>,
    texels: usize,
}

impl Allowance {
    /// Whether another may be loaded or made. The error is a clause, as that of [`load`](crate::load) is.
    pub fn check(&self) -> Result<(), String> {
        if self.texels < MOST_LARGEST * LARGEST_SIDE * LARGEST_SIDE {
            return Ok(());
        }
        Err(format!(
            "the material already has the texels of {MOST_LARGEST} images of {LARGEST_SIDE} x {LARGEST_SIDE}, \
             which is the limit"
        ))
    }

    /// Counts a texture, unless it has been already.
    pub fn count(&mut self, texture: &Arc<Texture>) {
        if self.counted.insert(Arc::as_ptr(texture).addr()) {
            self.texels += texture.width * texture.height * texture.faces;
        }
    }
}
