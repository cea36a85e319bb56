//! The header, and the lumps that it points to.

use std::io::{Read, Seek, SeekFrom, Take};

use lzma_rust2::LzmaReader;

use super::Error;

/// The largest lump that is read, once unpacked: 32 MiB. The compilers' own limit for the largest of them is 16.
pub(crate) const MOST_LUMP_BYTES: usize = 32 << 20;

const LUMPS: usize = 64;
const HEADER_BYTES: usize = 8 + 16 * LUMPS + 4;

/// Whether a file starts as a compiled Source map does.
pub fn is_bsp(start: &[u8]) -> bool {
    start.starts_with(b"VBSP") && start.get(5..8) == Some(&[0; 3])
}

/// Its place in the header, and what to call it.
#[derive(Clone, Copy)]
pub(super) struct Lump(usize, &'static str);

impl Lump {
    pub const TEXTURES: Self = Self(2, "textures");
    pub const VISIBILITY: Self = Self(4, "vis data");
    pub const MAPPINGS: Self = Self(6, "texture mappings");
    pub const LEAVES: Self = Self(10, "leaves");
    pub const WATER: Self = Self(36, "water volumes");
    pub const PAK: Self = Self(40, "packed files");
    pub const CUBEMAPS: Self = Self(42, "cubemaps");
    pub const NAMES: Self = Self(43, "materials' names");
    pub const NAME_STARTS: Self = Self(44, "materials' names");
}

/// Little-endian fields by their offset.
#[derive(Clone, Copy)]
pub(super) struct Record<'a>(pub &'a [u8]);

impl Record<'_> {
    fn field<const SIZE: usize>(self, at: usize) -> [u8; SIZE] {
        *self.0[at..].first_chunk().expect("a record is as long as its fields")
    }

    pub fn i16(self, at: usize) -> i16 {
        i16::from_le_bytes(self.field(at))
    }

    pub fn i32(self, at: usize) -> i32 {
        i32::from_le_bytes(self.field(at))
    }

    /// A size, an offset or an index. A negative one comes out too large for anything.
    pub fn count(self, at: usize) -> usize {
        u32::from_le_bytes(self.field(at)) as usize
    }

    pub fn f32(self, at: usize) -> f32 {
        f32::from_le_bytes(self.field(at))
    }
}

#[derive(Clone, Copy)]
struct Entry {
    offset: u64,
    length: u64,
    version: i32,
}

pub(super) struct Lumps<R> {
    reader: R,
    file_length: u64,
    entries: Vec<Entry>,
    pub version: i32,
    pub revision: i32,
}

impl<R: Read + Seek> Lumps<R> {
    pub fn new(mut reader: R) -> Result<Self, Error> {
        let file_length = reader.seek(SeekFrom::End(0))?;
        reader.rewind()?;
        let mut header = Vec::new();
        reader.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut header)?;
        check_identity(&header)?;
        let (header, version) = (Record(&header), Record(&header).i32(4));
        let table = |[offset, length, version]: [usize; 3]| {
            Vec::from_iter((0..LUMPS).map(|index| 8 + 16 * index).map(|at| Entry {
                offset: header.count(at + offset) as u64,
                length: header.count(at + length) as u64,
                version: header.i32(at + version),
            }))
        };
        // Left 4 Dead 2 puts a lump's version first, and nothing says so. Read the usual way, its lumps seem to start
        // inside the header.
        let usual = table([0, 4, 8]);
        let overlaps_header = usual.iter().any(|it| it.length > 0 && it.offset < HEADER_BYTES as u64);
        let entries = if version == 21 && overlaps_header { table([4, 8, 0]) } else { usual };
        Ok(Self { reader, file_length, entries, version, revision: header.i32(HEADER_BYTES - 4) })
    }

    pub fn version_of(&self, lump: Lump) -> i32 {
        self.entries[lump.0].version
    }

    /// Moves to the lump's start, and gives its length.
    fn seek(&mut self, Lump(index, name): Lump) -> Result<u64, Error> {
        let Entry { offset, length, .. } = self.entries[index];
        if length > 0 && offset + length > self.file_length {
            return Err(Error::Damaged(format!("the file ends before its {name} do")));
        }
        self.reader.seek(SeekFrom::Start(offset.min(self.file_length)))?;
        Ok(length)
    }

    /// A lump that is too large to read whole.
    pub fn into_section(mut self, lump: Lump) -> Result<Take<R>, Error> {
        let length = self.seek(lump)?;
        Ok(self.reader.take(length))
    }

    /// Unpacked, if it was compressed.
    pub fn bytes(&mut self, lump: Lump) -> Result<Vec<u8>, Error> {
        let within_limit = |length: usize| match length <= MOST_LUMP_BYTES {
            true => Ok(length),
            false => Err(Error::Limit(MOST_LUMP_BYTES, "bytes in one lump")),
        };
        let mut bytes = vec![0; within_limit(self.seek(lump)? as usize)?];
        self.reader.read_exact(&mut bytes)?;
        // `LZMA`, the unpacked length, the packed length, and the stream with its properties.
        if bytes.starts_with(b"LZMA") && bytes.len() >= 12 {
            return unpack(&bytes[12..], within_limit(Record(&bytes).count(4))?)
                .ok_or_else(|| Error::Damaged(format!("its {} cannot be unpacked", lump.1)));
        }
        Ok(bytes)
    }

    /// Each record of a lump whose records are all of one size.
    pub fn records<T>(
        &mut self,
        lump: Lump,
        size: usize,
        read: impl Fn(Record) -> T,
    ) -> Result<Vec<T>, Error> {
        let bytes = self.bytes(lump)?;
        if !bytes.len().is_multiple_of(size) {
            return Err(Error::Damaged(format!("its {} are not {size} bytes each", lump.1)));
        }
        Ok(bytes.chunks(size).map(|record| read(Record(record))).collect())
    }
}

fn check_identity(header: &[u8]) -> Result<(), Error> {
    match header.first_chunk() {
        Some(b"VBSP") if header.len() < HEADER_BYTES => {
            Err(Error::Damaged("the file ends inside its header".to_owned()))
        }
        Some(b"VBSP") => match Record(header).i32(4) {
            19..=21 => Ok(()),
            version => Err(Error::Version(version)),
        },
        Some(b"PSBV") => Err(Error::Foreign(" for a PC, but one for a console")),
        Some(b"IBSP" | b"BSP2" | [29 | 30, 0, 0, 0]) => Err(Error::Foreign(", but one for Quake or GoldSrc")),
        _ => Err(Error::Foreign("")),
    }
}

/// `length` bytes from five bytes of LZMA properties and the stream after them.
pub(super) fn unpack(packed: &[u8], length: usize) -> Option<Vec<u8>> {
    const LEAST_DICTIONARY: usize = 4096;
    let (properties, stream) = packed.split_first_chunk::<5>()?;
    // No match reaches back past the start, so a larger dictionary would only be memory that the file asks for.
    let dictionary = Record(properties).count(1).min(length).max(LEAST_DICTIONARY) as u32;
    let reader = LzmaReader::new_with_props(stream, length as u64, properties[0], dictionary, None).ok()?;
    let mut bytes = Vec::new();
    reader.take(length as u64).read_to_end(&mut bytes).ok()?;
    (bytes.len() == length).then_some(bytes)
}
