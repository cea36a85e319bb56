//! Valve's textures. A file is kept as it is stored, and an image is decoded when it is asked for.

mod format;
mod header;

use std::{fmt, sync::Arc};

pub use format::Format;
use glam::Vec4;
pub use header::{MOST_TEXELS, MOST_TEXTURE_BYTES, VtfError};
use tidewater_material::{Encoding, Texture, linear_from_srgb};

/// A texture file, all of whose images are known to be there.
pub struct Vtf {
    /// Such as 7 and 2.
    pub version: [u32; 2],
    /// Texels across its largest mip.
    pub width: usize,
    /// Texels down.
    pub height: usize,
    /// The slices of a volume, of which only the first is decoded.
    pub depth: usize,
    /// At least 1.
    pub frames: usize,
    /// As stored. It need not be one of the frames.
    pub first_frame: u16,
    /// 1; or 6 for +X, -X, +Y, -Y, +Z and -Z; or 7, with a sphere map after those.
    pub faces: usize,
    /// At least 1. The chain may stop before it reaches one texel.
    pub mips: usize,
    /// How its texels are stored.
    pub format: Format,
    /// As stored.
    pub flags: u32,
    /// Its mean colour in linear light, as VRAD bounces it.
    pub reflectivity: [f32; 3],
    /// Where its smallest mip starts in the file.
    pub image_offset: usize,
    bytes: Vec<u8>,
}

impl fmt::Debug for Vtf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Vtf({} x {}, {})", self.width, self.height, self.format.name)
    }
}

impl Vtf {
    /// The bytes that it takes in memory.
    pub fn weight(&self) -> usize {
        self.bytes.len()
    }

    /// Whether it has six faces or seven.
    pub fn is_cubemap(&self) -> bool {
        self.faces > 1
    }

    /// Whether it is marked as a normal map.
    pub fn is_normal_map(&self) -> bool {
        self.flags & 0x80 != 0
    }

    /// Whether u and v are clamped, and do not repeat.
    pub fn clamps(&self) -> [bool; 2] {
        [0x4, 0x8].map(|bit| self.flags & bit != 0)
    }

    /// Whether it is drawn as sharp squares when it is magnified.
    pub fn is_point_sampled(&self) -> bool {
        self.flags & 0x1 != 0
    }

    /// The width and height of a mip. Mip 0 is the largest.
    pub fn size(&self, mip: usize) -> [usize; 2] {
        [self.width, self.height].map(|side| at_mip(side, mip))
    }

    /// The rows of one image, from the top. Floating-point light is clamped and encoded as sRGB.
    ///
    /// # Panics
    /// If it has no such frame, face or mip.
    pub fn rgba8(&self, frame: usize, face: usize, mip: usize) -> Vec<[u8; 4]> {
        assert!(frame < self.frames && face < self.faces && mip < self.mips);
        let smaller: u64 = (mip + 1..self.mips).map(|mip| self.face_bytes(mip)).sum();
        let before = smaller * (self.frames * self.faces) as u64
            + self.face_bytes(mip) * (frame * self.faces + face) as u64;
        self.format.decode(&self.bytes[self.image_offset + before as usize..], self.size(mip))
    }

    /// A frame, counted round and round, with its mipmaps and no side longer than `longest_side`. Larger mips are not
    /// decoded. A cubemap gives six faces.
    pub fn texture(&self, frame: usize, longest_side: usize, encoding: Encoding) -> Arc<Texture> {
        let (frame, faces) = (frame % self.frames, self.faces.min(6));
        let fits = |[width, height]: [usize; 2]| width.max(height) <= longest_side.max(1);
        let last = (self.mips - 1).min(self.width.max(self.height).ilog2() as usize);
        let first = (0..last).find(|mip| fits(self.size(*mip))).unwrap_or(last);
        let level = |mip| Vec::from_iter((0..faces).map(|face| self.rgba8(frame, face, mip))).concat();
        // Below the end of a short chain the mipmaps are our own.
        let [width, height] = self.size(last);
        let made = Texture::from_bytes(width, height, level(last)).levels.into_vec();
        let mut levels = Vec::from_iter((first..last).map(level).chain(made));
        let too_large = (first..).take_while(|mip| !fits(self.size(*mip))).count();
        levels.drain(..too_large);
        let [width, height] = self.size(first + too_large);
        if encoding == Encoding::Cutout && faces == 1 && width.is_power_of_two() && height.is_power_of_two() {
            return Arc::new(Texture::new(width, height, encoding, as_light(&levels[0])));
        }
        Arc::new(Texture { width, height, encoding, faces, levels: levels.into() })
    }

    /// The bytes of one face of one frame, with all its slices.
    fn face_bytes(&self, mip: usize) -> u64 {
        self.format.bytes(self.size(mip)) * at_mip(self.depth, mip) as u64
    }
}

fn at_mip(side: usize, mip: usize) -> usize {
    (side >> mip.min(16)).max(1)
}

fn as_light(texels: &[[u8; 4]]) -> Vec<Vec4> {
    let table: [f32; 256] = std::array::from_fn(|byte| linear_from_srgb(byte as f32 / 255.0));
    let light = |byte: u8| table[usize::from(byte)];
    texels.iter().map(|&[r, g, b, a]| Vec4::new(light(r), light(g), light(b), f32::from(a) / 255.0)).collect()
}
