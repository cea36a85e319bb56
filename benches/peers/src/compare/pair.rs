//! The last frames of two engines, side by side.

use std::path::Path;

use anyhow::{Context, Result};
use image::{RgbImage, imageops};

use crate::{contender::Contender, protocol::Request};

pub struct Pair {
    pictures: [RgbImage; 2],
    /// Those that each camera was given, if both engines know.
    pub triangles: Option<[f64; 2]>,
}

impl Pair {
    /// The pictures come by way of a file in `folder`.
    pub fn new([left, right]: [&mut Contender; 2], folder: &Path) -> Result<Self> {
        let file = folder.join("picture.png");
        let look = |engine: &mut Contender| -> Result<_> {
            let triangles: Option<f64> = engine.ask(&Request::Look(Some(file.clone())))?;
            Ok((image::open(&file)?.into_rgb8(), triangles))
        };
        let (left, right) = (look(left)?, look(right)?);
        Ok(Self { pictures: [left.0, right.0], triangles: left.1.zip(right.1).map(Into::into) })
    }

    /// The mean, out of 255.
    pub fn difference(&self) -> f64 {
        let [left, right] = self.pictures.each_ref().map(RgbImage::as_raw);
        left.iter().zip(right).map(|(one, other)| f64::from(one.abs_diff(*other))).sum::<f64>()
            / left.len() as f64
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let [left, right] = &self.pictures;
        let mut both = RgbImage::new(2 * left.width(), left.height());
        imageops::replace(&mut both, left, 0, 0);
        imageops::replace(&mut both, right, left.width().into(), 0);
        both.save(path).with_context(|| format!("cannot save {}", path.display()))
    }
}
