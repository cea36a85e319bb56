//! The ZIP archive inside a map.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    io::{self, Read, Seek, SeekFrom, Take},
};

use rawzip::{
    CompressionMethod, RECOMMENDED_BUFFER_SIZE, ReaderAt, ZipArchive, ZipArchiveEntryWayfinder, ZipLocator,
};

use super::lumps::unpack;

/// The most packed files that are listed. The archive's own format ends there.
pub(crate) const MOST_PACKED_FILES: usize = 65_535;
/// No name that is sought is longer, and the format allows 64 KiB for each.
const LONGEST_NAME: usize = 512;

pub(super) struct Pak<R> {
    archive: Option<ZipArchive<Section<R>>>,
    /// By name, in small letters and with forward slashes.
    pub files: BTreeMap<String, Packed>,
}

pub(super) struct Packed {
    /// The same for two files with the same bytes.
    pub fingerprint: (u32, u64),
    method: CompressionMethod,
    place: ZipArchiveEntryWayfinder,
}

impl<R: Read + Seek> Pak<R> {
    pub fn new(section: Take<R>) -> Result<Self, rawzip::Error> {
        let mut files = BTreeMap::new();
        if section.limit() == 0 {
            return Ok(Self { archive: None, files });
        }
        let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
        let (end, section) = (section.limit(), Section(RefCell::new(section)));
        let archive =
            ZipLocator::new().locate_in_reader(section, &mut buffer, end).map_err(|(_, error)| error)?;
        let mut entries = archive.entries(&mut buffer);
        for _ in 0..MOST_PACKED_FILES {
            let Some(entry) = entries.next_entry()? else { break };
            if entry.file_path().as_bytes().len() > LONGEST_NAME {
                continue;
            }
            let name = String::from_utf8_lossy(entry.file_path().as_bytes()).replace('\\', "/");
            let fingerprint = (entry.crc32(), entry.uncompressed_size_hint());
            let packed = Packed { fingerprint, method: entry.compression_method(), place: entry.wayfinder() };
            files.insert(name.to_lowercase(), packed);
        }
        Ok(Self { archive: Some(archive), files })
    }

    /// A file's bytes, unless it is damaged or has more than `limit` of them.
    pub fn read(&self, file: &Packed, limit: u64) -> Option<Vec<u8>> {
        let length = Some(file.fingerprint.1).filter(|&length| length <= limit)?;
        let entry = self.archive.as_ref()?.get_entry(file.place).ok()?;
        let mut bytes = Vec::new();
        // What does not compress grows a little.
        entry.reader().take(2 * length + 64).read_to_end(&mut bytes).ok()?;
        match file.method {
            CompressionMethod::STORE => Some(bytes),
            // After the encoder's version and the length of the properties.
            CompressionMethod::LZMA => unpack(bytes.get(4..)?, length as usize),
            _ => None,
        }
    }
}

struct Section<R>(RefCell<Take<R>>);

impl<R: Read + Seek> ReaderAt for Section<R> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let mut reader = self.0.borrow_mut();
        reader.seek(SeekFrom::Start(offset))?;
        reader.read(buffer)
    }
}
