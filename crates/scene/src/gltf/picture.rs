//! A file's images, brought to sizes that a texture may have.

use std::{borrow::Cow, collections::HashMap, io::Cursor, rc::Rc, sync::LazyLock};

use glam::{Vec2, Vec4};
use gltf::json::{Image, Index, Root};
use image::{DynamicImage, ImageDecoder, ImageReader};
use rayon::prelude::*;
use tidewater_input::Finding;
use tidewater_material::{linear_from_srgb, srgb_from_linear};

use super::{
    fault::{Fault, Remarks, Result, entry},
    files::Files,
};

/// The longest side of a texture, which every device allows.
const LONGEST_SIDE: usize = 2048;
/// The most pixels in one image, and in all the images and textures of a file.
const MOST_PIXELS: u64 = 8192 * 8192;
const MOST_IN_ALL: u64 = 8 * MOST_PIXELS;
/// The most in all its images once they are fitted, which are held until the file has been read: 1 GiB.
const MOST_HELD: u64 = 4 * MOST_PIXELS;
/// The most images that are read from one file.
const MOST_IMAGES: usize = 1000;

/// The linear value of each sRGB byte.
pub(super) static DECODED: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| linear_from_srgb(byte as f32 / 255.0)));

/// An image. Once it has been [fitted](Picture::fitted), its sides are powers of two.
pub(super) struct Picture {
    pub size: [usize; 2],
    texels: Vec<[u8; 4]>,
    is_srgb: bool,
}

impl Picture {
    /// Every texel's linear values, in rows.
    pub fn texels(&self) -> impl Iterator<Item = Vec4> {
        self.texels.iter().map(|texel| self.linear(*texel))
    }

    /// The linear values of the texel at (u, v), each from 0 to 1.
    pub fn nearest(&self, uv: Vec2) -> Vec4 {
        self.at((uv.x * self.size[0] as f32) as usize, (uv.y * self.size[1] as f32) as usize)
    }

    fn at(&self, x: usize, y: usize) -> Vec4 {
        let [width, height] = self.size;
        self.linear(self.texels[y.min(height - 1) * width + x.min(width - 1)])
    }

    fn linear(&self, texel: [u8; 4]) -> Vec4 {
        let plain = Vec4::from(texel.map(f32::from)) / 255.0;
        if self.is_srgb {
            Vec4::from(texel.map(|byte| DECODED[usize::from(byte)])).with_w(plain.w)
        } else {
            plain
        }
    }

    /// Bilinear, at a place measured in texels.
    fn between(&self, place: Vec2) -> Vec4 {
        let place = (place - 0.5).max(Vec2::ZERO);
        let (x, y, share) = (place.x as usize, place.y as usize, place.fract());
        let row = |y| self.at(x, y).lerp(self.at(x + 1, y), share.x);
        row(y).lerp(row(y + 1), share.y)
    }

    /// Resampled in linear light to the nearest powers of two.
    fn fitted(self) -> Self {
        let size = self.size.map(fitted_side);
        if size == self.size {
            return self;
        }
        let step = Vec2::from(self.size.map(|side| side as f32)) / Vec2::from(size.map(|side| side as f32));
        // Each tap is bilinear, and so covers two texels.
        let taps = (step / 2.0).ceil().as_uvec2();
        let texel = |index: usize| {
            let corner = Vec2::new((index % size[0]) as f32, (index / size[0]) as f32);
            let tap = |tap: u32| {
                let within = (Vec2::new((tap % taps.x) as f32, (tap / taps.x) as f32) + 0.5) / taps.as_vec2();
                self.between((corner + within) * step)
            };
            let mean = (0..taps.element_product()).map(tap).sum::<Vec4>() / taps.element_product() as f32;
            let channel = if self.is_srgb { srgb_from_linear } else { byte };
            [channel(mean.x), channel(mean.y), channel(mean.z), byte(mean.w)]
        };
        let texels = (0..size[0] * size[1]).into_par_iter().map(texel).collect();
        Self { size, texels, ..self }
    }
}

fn fitted_side(side: usize) -> usize {
    (1 << (side as f32).log2().round() as u32).min(LONGEST_SIDE)
}

/// A share from 0 to 1 as a byte.
pub(super) fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

/// The images that have been asked for, and the pixels that have been spent.
#[derive(Default)]
pub(super) struct Pictures {
    /// Whether only headers are read, so that a picture has its size and no texels.
    pub is_rehearsal: bool,
    decoded: HashMap<(usize, bool), Option<Rc<Picture>>>,
    spent: u64,
    held: u64,
}

impl Pictures {
    /// An image as colour or as data. One that is missing or damaged is reported, and the model does without it.
    pub fn get(
        &mut self,
        (root, files): (&Root, &Files),
        index: Index<Image>,
        is_srgb: bool,
        remarks: &mut Remarks,
    ) -> Result<Option<Rc<Picture>>> {
        if let Some(known) = self.decoded.get(&(index.value(), is_srgb)) {
            return Ok(known.clone());
        }
        if self.decoded.len() == MOST_IMAGES {
            return Err(Fault::too_large(format!("{MOST_IMAGES} images")));
        }
        let picture = match self.decode(files, entry(root, index)?, is_srgb) {
            Ok(picture) => Some(Rc::new(picture)),
            Err(fault) if fault.is_refusal() => return Err(fault),
            Err(Fault { message, fix, .. }) => {
                let message = format!("image {} is skipped: {message}", index.value());
                remarks.add(Finding::warning("bad-texture", message).with_fix(fix));
                None
            }
        };
        self.decoded.insert((index.value(), is_srgb), picture.clone());
        Ok(picture)
    }

    /// Counts pixels that are about to be worked on against the file's limit.
    pub fn spend(&mut self, pixels: u64) -> Result<()> {
        self.spent += pixels;
        if self.spent > MOST_IN_ALL {
            return Err(Fault::too_large(format!("{MOST_IN_ALL} pixels in all its images and textures")));
        }
        Ok(())
    }

    fn decode(&mut self, files: &Files, image: &Image, is_srgb: bool) -> Result<Picture> {
        let bytes = bytes_of(files, image)?;
        let decoder = self.open(&bytes)?;
        let (width, height) = decoder.dimensions();
        let size = [width as usize, height as usize];
        if self.is_rehearsal {
            return Ok(Picture { size: size.map(fitted_side), texels: Vec::new(), is_srgb });
        }
        let decoded = DynamicImage::from_decoder(decoder).map_err(|_| unfit("it is damaged"))?.into_rgba8();
        let texels = bytemuck::cast_slice(decoded.as_raw()).to_vec();
        drop(decoded);
        Ok(Picture { size, texels, is_srgb }.fitted())
    }

    /// Reads an image's header, and counts its pixels against the limits.
    fn open<'a>(&mut self, bytes: &'a [u8]) -> Result<impl ImageDecoder + use<'a>> {
        // Many images may share one long buffer view.
        self.spend(bytes.len() as u64 / 4)?;
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok();
        let decoder = reader.and_then(|reader| reader.into_decoder().ok());
        let decoder = decoder.ok_or_else(|| unfit("it is not a PNG or JPEG image"))?;
        let (width, height) = decoder.dimensions();
        let pixels = u64::from(width) * u64::from(height);
        if !(1..=MOST_PIXELS).contains(&pixels) {
            let message = format!("it is {width} x {height}, and may have at most the pixels of 8192 x 8192");
            return Err(Fault { fix: "make it smaller", ..Fault::damaged(message) });
        }
        self.spend(pixels)?;
        self.held += (fitted_side(width as usize) * fitted_side(height as usize)) as u64;
        if self.held > MOST_HELD {
            return Err(Fault::too_large(format!("{MOST_HELD} pixels in all its images, as they are drawn")));
        }
        Ok(decoder)
    }
}

fn bytes_of<'a>(files: &'a Files, image: &Image) -> Result<Cow<'a, [u8]>> {
    match (&image.uri, image.buffer_view) {
        (Some(uri), _) => Ok(Cow::Owned(files.fetch(uri)?)),
        (None, Some(view)) => Ok(Cow::Borrowed(files.view(view)?.0)),
        (None, None) => Err(Fault::damaged("it has no data")),
    }
}

fn unfit(why: &str) -> Fault {
    Fault { fix: "save it as a PNG or JPEG file", ..Fault::damaged(why) }
}
