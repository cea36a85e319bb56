//! Drawing a still and saving it.

use std::{
    io::Cursor,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result, bail};
use exr::prelude::{Image, SpecificChannels, Vec2, WritableImage};
use indicatif::ProgressBar;
use tidewater_render::{FrameStats, Renderer};
use tidewater_scene::{Camera, Scene};

/// A file that a picture can be saved to.
pub struct Destination {
    pub path: PathBuf,
    linear: bool,
}

impl Destination {
    /// Fails now, and not after the picture is drawn, if the name will not do.
    pub fn new(path: &Path) -> Result<Self> {
        let linear = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "png" => false,
            Some(extension) if extension == "exr" => true,
            _ => {
                bail!("cannot save a picture as {}: give it a name that ends in .png or .exr", path.display())
            }
        };
        super::load::check_folder(path)?;
        Ok(Self { path: path.to_owned(), linear })
    }

    /// `view.png` becomes `view-0001.png`.
    pub fn numbered(&self, number: u32) -> Self {
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number:04}."));
        name.push(self.path.extension().unwrap_or_default());
        Self { path: self.path.with_file_name(name), ..*self }
    }

    /// Saves the renderer's picture.
    pub fn save(&self, renderer: &Renderer) -> Result<()> {
        let ([width, height], mut bytes) = (renderer.options().size, Cursor::new(Vec::new()));
        if self.linear {
            let (light, width) = (renderer.read_linear()?, width as usize);
            let channels = SpecificChannels::rgb(|Vec2(x, y)| <(f32, f32, f32)>::from(light[y * width + x]));
            Image::from_channels((width, height as usize), channels).write().to_buffered(&mut bytes)?;
        } else {
            let (pixels, format) = (renderer.read_srgb()?, image::ImageFormat::Png);
            image::write_buffer_with_format(
                &mut bytes,
                pixels.as_flattened(),
                width,
                height,
                image::ColorType::Rgb8,
                format,
            )?;
        }
        std::fs::write(&self.path, bytes.into_inner())
            .with_context(|| format!("cannot save {}", self.path.display()))
    }
}

/// Draws a converged picture, adding the milliseconds of each frame but the first to `times`. The first
/// compiles shaders and makes the ground, which is start-up.
pub fn still(
    renderer: &mut Renderer,
    scene: &Scene,
    camera: &Camera,
    bar: &ProgressBar,
    times: &mut Vec<f64>,
) -> Result<FrameStats> {
    let mut last_finished = None;
    Ok(renderer.still(scene, camera, |_| {
        times.extend(last_finished.replace(Instant::now()).map(|last| last.elapsed().as_secs_f64() * 1e3));
        bar.inc(1);
    })?)
}

/// The middle value, or zero if there is none.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}
