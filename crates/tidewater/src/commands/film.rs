//! Pictures saved as one animation.

use std::{
    fs::File,
    io::BufWriter,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use image::{
    Delay, Frame, RgbaImage,
    codecs::gif::{GifEncoder, Repeat},
};
use tidewater_input::has_extension;

/// The longest side that the format allows, in pixels.
const LONGEST_SIDE: u32 = 65_535;

/// A GIF that loops.
pub struct Film {
    path: PathBuf,
    delay: Delay,
    /// Made with the first picture, so that a failure before that leaves no file.
    encoder: Option<GifEncoder<BufWriter<File>>>,
}

impl Film {
    /// Whether a file's name asks for one.
    pub fn is_wanted(path: &Path) -> bool {
        has_extension(path, "gif")
    }

    pub fn new(path: &Path, fps: f64, size: [u32; 2]) -> Result<Self> {
        ensure!(
            size.iter().all(|side| *side <= LONGEST_SIDE),
            "a GIF's sides are at most {LONGEST_SIDE} pixels"
        );
        // The format counts in hundredths of a second, and viewers slow down anything under two of them.
        let delay = Delay::from_numer_denom_ms(10 * (100.0 / fps).round().clamp(2.0, 65_535.0) as u32, 1);
        Ok(Self { path: path.to_owned(), delay, encoder: None })
    }

    pub fn add(&mut self, [width, height]: [u32; 2], pixels: &[[u8; 3]]) -> Result<()> {
        let failure = || format!("cannot save {}", self.path.display());
        let encoder = match &mut self.encoder {
            Some(encoder) => encoder,
            none => {
                let file = BufWriter::new(File::create(&self.path).with_context(failure)?);
                let encoder = none.insert(GifEncoder::new_with_speed(file, 3));
                encoder.set_repeat(Repeat::Infinite).with_context(failure)?;
                encoder
            }
        };
        let bytes = pixels.iter().flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect();
        let picture =
            RgbaImage::from_raw(width, height, bytes).context("the picture is not of the film's size")?;
        encoder.encode_frame(Frame::from_parts(picture, 0, 0, self.delay)).with_context(failure)
    }
}
