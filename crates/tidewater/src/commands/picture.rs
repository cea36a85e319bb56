//! Drawing a still and saving it.

use std::{
    cell::RefCell,
    io::Cursor,
    path::{Path, PathBuf},
    rc::Rc,
    time::Instant,
};

use anyhow::{Context, Result, bail};
use exr::prelude::{Image, SpecificChannels, Vec2, WritableImage};
use indicatif::ProgressBar;
use tidewater_render::{FrameStats, Renderer};
use tidewater_scene::{Camera, Scene};

use super::film::Film;

/// A file that a picture can be saved to.
#[derive(Clone)]
pub struct Destination {
    pub path: PathBuf,
    linear: bool,
    /// What every picture of a sequence is added to, if they go in one file.
    film: Option<Rc<RefCell<Film>>>,
}

impl Destination {
    /// Fails now, and not after the picture is drawn, if the name will not do.
    pub fn new(path: &Path) -> Result<Self> {
        let linear = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "png" => false,
            Some(extension) if extension == "exr" => true,
            _ => {
                bail!(
                    "cannot save a picture as {}: give it a name that ends in .png or .exr, or .gif for an animation",
                    path.display()
                )
            }
        };
        super::destination::check_folder(path)?;
        Ok(Self { path: path.to_owned(), linear, film: None })
    }

    /// The same, or an animation at `fps` if the name ends in `.gif`.
    pub fn or_film(path: &Path, fps: f64, size: [u32; 2]) -> Result<Self> {
        if !Film::is_wanted(path) {
            return Self::new(path);
        }
        super::destination::check_folder(path)?;
        Ok(Self {
            path: path.to_owned(),
            linear: false,
            film: Some(Rc::new(Film::new(path, fps, size)?.into())),
        })
    }

    /// `view.png` becomes `view-0001.png`. An animation keeps its name.
    pub fn numbered(&self, number: u32) -> Self {
        if self.film.is_some() {
            return self.clone();
        }
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number:04}."));
        name.push(self.path.extension().unwrap_or_default());
        Self { path: self.path.with_file_name(name), ..self.clone() }
    }

    /// Saves the renderer's picture.
    pub fn save(&self, renderer: &Renderer) -> Result<()> {
        let size = renderer.options().size;
        if self.linear {
            self.save_exr(size, &renderer.read_linear()?)
        } else {
            self.save_srgb(size, &renderer.read_srgb()?)
        }
    }

    /// Saves a shader's output as it is, in either format.
    pub fn save_literal(&self, size: [u32; 2], pixels: &[[u8; 3]]) -> Result<()> {
        let shares = || Vec::from_iter(pixels.iter().map(|pixel| pixel.map(|part| f32::from(part) / 255.0)));
        if self.linear { self.save_exr(size, &shares()) } else { self.save_srgb(size, pixels) }
    }

    fn save_exr(&self, size: [u32; 2], light: &[[f32; 3]]) -> Result<()> {
        let ([width, height], mut bytes) = (size.map(|side| side as usize), Cursor::new(Vec::new()));
        let channels = SpecificChannels::rgb(|Vec2(x, y)| <(f32, f32, f32)>::from(light[y * width + x]));
        Image::from_channels((width, height), channels).write().to_buffered(&mut bytes)?;
        self.write(bytes)
    }

    fn save_srgb(&self, [width, height]: [u32; 2], pixels: &[[u8; 3]]) -> Result<()> {
        if let Some(film) = &self.film {
            return film.borrow_mut().add([width, height], pixels);
        }
        let (mut bytes, colours, format) =
            (Cursor::new(Vec::new()), image::ColorType::Rgb8, image::ImageFormat::Png);
        image::write_buffer_with_format(&mut bytes, pixels.as_flattened(), width, height, colours, format)?;
        self.write(bytes)
    }

    fn write(&self, bytes: Cursor<Vec<u8>>) -> Result<()> {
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
