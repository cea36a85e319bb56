//! Textures in memory, with mipmaps that keep their brightness and their coverage.

use std::{fmt, sync::LazyLock};

use glam::{Vec2, Vec4};
use rayon::prelude::*;

use crate::Levels;

/// How a texture's numbers are stored and averaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// Colour, stored as sRGB.
    Colour,
    /// Colour whose alpha is a cut-out. Each mipmap keeps the share of texels that pass, and clear texels
    /// take their neighbours' colour, so far leaves neither thin out nor darken.
    Cutout,
    /// Data, stored as it is.
    Linear,
}

/// An RGBA8 image with its mipmaps.
pub struct Texture {
    /// Texels across.
    pub width: usize,
    /// Texels down.
    pub height: usize,
    /// How the numbers are stored.
    pub encoding: Encoding,
    /// 1, or 6 for a cubemap: +X, -X, +Y, -Y, +Z and -Z.
    pub faces: usize,
    /// Rows from v = 0, a face at a time. Each level is half the size of the last, down to one texel.
    pub levels: Levels,
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture({} x {}, {:?})", self.width, self.height, self.encoding)
    }
}

impl Texture {
    /// A square texture from a function of (u, v) that gives linear values from 0 to 1.
    pub fn generate(size: usize, encoding: Encoding, texel: impl Fn(Vec2) -> [f32; 4] + Sync) -> Self {
        let mut texels = vec![Vec4::ZERO; size * size];
        texels.par_chunks_mut(size).enumerate().for_each(|(y, row)| {
            for (x, own) in (0..).zip(row) {
                *own = texel((Vec2::new(x as f32, y as f32) + 0.5) / size as f32).into();
            }
        });
        Self::new(size, size, encoding, texels)
    }

    /// A texture from rows of linear values from 0 to 1.
    ///
    /// # Panics
    /// If a side is not a power of two, or the count of texels does not match.
    pub fn new(width: usize, height: usize, encoding: Encoding, texels: Vec<Vec4>) -> Self {
        assert!(width.is_power_of_two() && height.is_power_of_two() && texels.len() == width * height);
        let mut images = vec![Image { width, height, texels }];
        while let Some(last) = images.last().filter(|last| last.texels.len() > 1) {
            images.push(last.halved(encoding == Encoding::Cutout));
        }
        if encoding == Encoding::Cutout {
            let coverage = images[0].coverage();
            for level in (0..images.len() - 1).rev() {
                let (finer, coarser) = images.split_at_mut(level + 1);
                finer[level].fill_clear_texels(&coarser[0]);
            }
            images[1..].iter_mut().for_each(|image| image.keep_coverage(coverage));
        }
        let levels = Vec::from_iter(images.iter().map(|image| image.encode(encoding))).into();
        Self { width, height, encoding, faces: 1, levels }
    }

    /// A texture of any size whose bytes reach a shader as they are, and are averaged as they are.
    ///
    /// # Panics
    /// If a side is zero, or the texels are not those of one image or of six square ones.
    pub fn from_bytes(width: usize, height: usize, texels: Vec<[u8; 4]>) -> Self {
        let faces = texels.len() / (width * height);
        assert!(texels.len() == faces * width * height && (faces == 1 || (faces == 6 && width == height)));
        let (mut levels, mut size) = (vec![texels], [width, height]);
        while size != [1, 1] {
            let halves =
                levels[levels.len() - 1].chunks(size[0] * size[1]).flat_map(|face| halved(face, size));
            levels.push(halves.collect());
            size = size.map(|side| (side / 2).max(1));
        }
        Self { width, height, encoding: Encoding::Linear, faces, levels: levels.into() }
    }

    /// Whether every texel's alpha is 1.
    pub fn is_opaque(&self) -> bool {
        self.levels[0].iter().all(|texel| texel[3] == u8::MAX)
    }
}

fn halved(texels: &[[u8; 4]], [width, height]: [usize; 2]) -> impl Iterator<Item = [u8; 4]> {
    let at = move |x: usize, y: usize| texels[y.min(height - 1) * width + x.min(width - 1)];
    let row = move |y: usize| {
        (0..width.max(2) - 1).step_by(2).map(move |x| {
            let four = [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)];
            std::array::from_fn(|part| {
                ((four.iter().map(|it| u16::from(it[part])).sum::<u16>() + 2) / 4) as u8
            })
        })
    };
    (0..height.max(2) - 1).step_by(2).flat_map(row)
}

/// Decodes an sRGB value from 0 to 1 (IEC 61966-2-1).
pub fn linear_from_srgb(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

/// Encodes linear light as an sRGB byte, clamping it to 0 to 1.
#[inline]
pub fn srgb_from_linear(value: f32) -> u8 {
    SRGB[(value.clamp(0.0, 1.0) * SRGB_STEPS as f32 + 0.5) as u16 as usize & SRGB_STEPS]
}

const SRGB_STEPS: usize = 8191;
static SRGB: LazyLock<[u8; SRGB_STEPS + 1]> = LazyLock::new(|| {
    let encode = |x: f32| if x <= 0.003_130_8 { x * 12.92 } else { 1.055 * x.powf(1.0 / 2.4) - 0.055 };
    std::array::from_fn(|step| (encode(step as f32 / SRGB_STEPS as f32) * 255.0).round() as u8)
});

struct Image {
    width: usize,
    height: usize,
    texels: Vec<Vec4>,
}

impl Image {
    fn at(&self, x: usize, y: usize) -> Vec4 {
        self.texels[y.min(self.height - 1) * self.width + x.min(self.width - 1)]
    }

    fn halved(&self, weigh_by_alpha: bool) -> Self {
        let (width, height) = ((self.width / 2).max(1), (self.height / 2).max(1));
        let texel = |index: usize| {
            let (x, y) = ((index & (width - 1)) * 2, (index >> width.ilog2()) * 2);
            let four = [self.at(x, y), self.at(x + 1, y), self.at(x, y + 1), self.at(x + 1, y + 1)];
            let sum: Vec4 = four.iter().sum();
            if weigh_by_alpha && sum.w > 0.0 {
                let colour: Vec4 = four.iter().map(|texel| *texel * texel.w).sum();
                (colour / sum.w).with_w(sum.w / 4.0)
            } else {
                sum / 4.0
            }
        };
        Self { width, height, texels: (0..width * height).map(texel).collect() }
    }

    fn coverage(&self) -> f32 {
        self.texels.iter().filter(|texel| texel.w >= 0.5).count() as f32 / self.texels.len() as f32
    }

    fn fill_clear_texels(&mut self, coarser: &Self) {
        for (index, texel) in self.texels.iter_mut().enumerate().filter(|(_, texel)| texel.w <= 0.0) {
            *texel =
                coarser.at((index & (self.width - 1)) / 2, (index >> self.width.ilog2()) / 2).with_w(0.0);
        }
    }

    /// Castaño 2010: scale alpha so that as large a share passes the test as in the full image.
    fn keep_coverage(&mut self, coverage: f32) {
        let mut alphas: Vec<f32> = self.texels.iter().map(|texel| texel.w).collect();
        let passing = ((coverage * alphas.len() as f32).round() as usize).clamp(1, alphas.len());
        let (_, threshold, _) = alphas.select_nth_unstable_by(passing - 1, |a, b| b.total_cmp(a));
        // Just over a half, so that the last texel to pass still does as a byte.
        let scale = 0.505 / threshold.max(0.02);
        self.texels.iter_mut().for_each(|texel| texel.w *= scale);
    }

    fn encode(&self, encoding: Encoding) -> Vec<[u8; 4]> {
        // Adding 2^23 leaves the nearest whole number in the low bits, for all four channels at once.
        let whole = |texel: Vec4, most: Vec4| {
            (texel.max(Vec4::ZERO).min(Vec4::ONE) * most + 8_388_608.0)
                .to_array()
                .map(|part| part.to_bits() as usize)
        };
        let (texels, table) = (self.texels.iter(), &*SRGB);
        if encoding == Encoding::Linear {
            return texels.map(|texel| whole(*texel, Vec4::splat(255.0)).map(|part| part as u8)).collect();
        }
        let encoded = |[r, g, b, a]: [usize; 4]| {
            [table[r & SRGB_STEPS], table[g & SRGB_STEPS], table[b & SRGB_STEPS], a as u8]
        };
        texels.map(|texel| encoded(whole(*texel, Vec4::splat(SRGB_STEPS as f32).with_w(255.0)))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn black_and_white_average_in_linear_light() {
        let stripes = Texture::generate(2, Encoding::Colour, |uv| [uv.x.round(); 4]);
        assert_eq!(stripes.levels[1], [[188, 188, 188, 128]]);
    }

    #[test]
    fn a_far_cutout_keeps_its_coverage_and_colour() {
        let leaves = Texture::generate(128, Encoding::Cutout, |uv| {
            let solid =
                (uv.x * 97.0 + uv.y * uv.y * 61.0).sin() * (uv.y * 83.0 + uv.x * uv.x * 47.0).sin() > 0.35;
            if solid { [0.0, 1.0, 0.0, 1.0] } else { [0.0; 4] }
        });
        let share =
            |level: &[[u8; 4]]| level.iter().filter(|t| t[3] >= 128).count() as f32 / level.len() as f32;
        for level in &leaves.levels[..4] {
            assert!((share(level) - share(&leaves.levels[0])).abs() < 0.08);
            assert!(level.iter().all(|texel| texel[1] == 255));
        }
    }
}
