//! A texture's header, and the check that its images are all there.

use super::{Format, Vtf};

/// The largest texture file that is read: 256 MiB.
pub const MOST_TEXTURE_BYTES: u64 = 256 << 20;
/// The longest side that a texture may have.
pub(crate) const MOST_TEXTURE_SIDE: usize = 16_384;
/// The most texels in all the faces of one frame: those of a square of 8192.
pub const MOST_TEXELS: usize = 1 << 26;

const CUBEMAP: u32 = 0x4000;
const IMAGE_TAG: [u8; 3] = [0x30, 0, 0];
/// A resource with this flag has its data in place of an offset.
const INLINE: u8 = 0x02;

/// Why a texture cannot be read, as a clause to follow its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VtfError {
    /// It does not start as a texture does.
    #[error("it is not a VTF texture")]
    NotVtf,
    /// It is the text that Git keeps in place of a large file.
    #[error("it is a Git LFS pointer, and `git lfs pull` will fetch the texture")]
    Pointer,
    /// It is for a console.
    #[error("it is a console's texture, and only those for the PC are read")]
    Console,
    /// It is from a later engine.
    #[error("it is of version {0}.{1}, and only 7.0 to 7.5 are read")]
    Version(u32, u32),
    /// Its texels are stored in a way that is not read.
    #[error("its format, number {0}, is not read; save it as DXT1, DXT5 or BGRA8888")]
    Format(u32),
    /// It holds only a thumbnail or other data, or a side is 0.
    #[error("it holds no image")]
    NoImage,
    /// It is past the limits.
    #[error("it is {0} x {1}, and the limits are {MOST_TEXTURE_SIDE} a side and {MOST_TEXELS} texels")]
    TooLarge(usize, usize),
    /// No device takes such a cubemap.
    #[error("it is a cubemap whose faces are not square")]
    NotSquare,
    /// It has fewer bytes than its header calls for.
    #[error("the file is cut short: it has {0} bytes, and its header calls for {1}")]
    Short(usize, u64),
}

impl Vtf {
    /// Reads a file's header. No image is decoded.
    pub fn read(bytes: Vec<u8>) -> Result<Self, VtfError> {
        let header = Header(&bytes);
        let version = header.version()?;
        let [width, height, frames] =
            [header.short(16)?, header.short(18)?, header.short(24)?].map(usize::from);
        let (flags, number) = (header.long(20)?, header.long(52)?);
        let (start, end) = header.image(version[1])?;
        let colour = [header.long(32)?, header.long(36)?, header.long(40)?].map(f32::from_bits);
        let mut vtf = Self {
            version,
            width,
            height,
            depth: if version[1] >= 2 { header.short(63)?.max(1).into() } else { 1 },
            frames: frames.max(1),
            first_frame: header.short(26)?,
            faces: if flags & CUBEMAP == 0 { 1 } else { 6 },
            mips: header.at::<1>(56)?[0].max(1).into(),
            format: Format::numbered(number).ok_or(VtfError::Format(number))?,
            flags,
            reflectivity: colour.map(|part| if part.is_finite() { part.clamp(0.0, 1.0) } else { 0.0 }),
            image_offset: start as usize,
            bytes,
        };
        vtf.check_size()?;
        let face = (0..vtf.mips).map(|mip| vtf.face_bytes(mip)).sum::<u64>() * vtf.frames as u64;
        if vtf.is_cubemap() && vtf.has_sphere_map(end.saturating_sub(start), face) {
            vtf.faces = 7;
        }
        let needed = start + face * vtf.faces as u64;
        if needed > vtf.bytes.len() as u64 { Err(VtfError::Short(vtf.bytes.len(), needed)) } else { Ok(vtf) }
    }

    fn check_size(&self) -> Result<(), VtfError> {
        let Self { width, height, faces, .. } = *self;
        if width == 0 || height == 0 {
            Err(VtfError::NoImage)
        } else if width.max(height) > MOST_TEXTURE_SIDE || width * height * faces > MOST_TEXELS {
            Err(VtfError::TooLarge(width, height))
        } else if faces > 1 && width != height {
            Err(VtfError::NotSquare)
        } else {
            Ok(())
        }
    }

    /// Converters change the version and leave the faces, so a size that fits exactly is believed before it.
    fn has_sphere_map(&self, room: u64, face: u64) -> bool {
        let is_expected = (1..=4).contains(&self.version[1]) && self.first_frame != u16::MAX;
        room == 7 * face || (is_expected && room > 7 * face)
    }
}

#[derive(Clone, Copy)]
struct Header<'a>(&'a [u8]);

impl Header<'_> {
    fn at<const N: usize>(self, offset: usize) -> Result<[u8; N], VtfError> {
        let field = self.0.get(offset..).and_then(<[u8]>::first_chunk);
        field.copied().ok_or(VtfError::Short(self.0.len(), (offset + N) as u64))
    }

    fn short(self, offset: usize) -> Result<u16, VtfError> {
        self.at(offset).map(u16::from_le_bytes)
    }

    fn long(self, offset: usize) -> Result<u32, VtfError> {
        self.at(offset).map(u32::from_le_bytes)
    }

    fn version(self) -> Result<[u32; 2], VtfError> {
        match self.0 {
            [b'V', b'T', b'F', 0, ..] => match [self.long(4)?, self.long(8)?] {
                version @ [7, 0..=5] => Ok(version),
                [major, minor] => Err(VtfError::Version(major, minor)),
            },
            [b'V', b'T', b'F', b'X' | b'3', ..] => Err(VtfError::Console),
            text if text.starts_with(b"version https://git-lfs") => Err(VtfError::Pointer),
            _ => Err(VtfError::NotVtf),
        }
    }

    /// Where the images start, and where the next thing in the file does.
    fn image(self, minor_version: u32) -> Result<(u64, u64), VtfError> {
        let length = self.0.len() as u64;
        let resources = if minor_version >= 3 { self.long(68)? as usize } else { 0 };
        if resources == 0 {
            let size = self.at::<2>(61)?.map(usize::from);
            let thumbnail = Format::numbered(self.long(57)?).map_or(0, |format| format.bytes(size));
            return Ok((u64::from(self.long(12)?) + thumbnail, length));
        }
        let table = self.0.get(80..).unwrap_or_default().as_chunks::<8>().0.iter().take(resources);
        let offset = |&[.., a, b, c, d]: &[u8; 8]| u64::from(u32::from_le_bytes([a, b, c, d]));
        let Some(start) = table.clone().find(|entry| entry[..3] == IMAGE_TAG).map(offset) else {
            self.at::<8>(72 + 8 * resources)?;
            return Err(VtfError::NoImage);
        };
        let later = table.filter(|entry| entry[3] & INLINE == 0).map(offset).filter(|other| *other > start);
        Ok((start, later.fold(length, u64::min)))
    }
}
