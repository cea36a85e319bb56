//! `.xtce` files: a zip that holds a plan, a manifest and any pictures that lie behind the plan.

use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};
use tidewater_input::{Source, excerpt};

use crate::MOST_BYTES;

/// The most files of an archive that are looked at.
const MOST_FILES: usize = 10_000;
const MOST_MANIFEST_BYTES: usize = 1 << 20;

/// The text of a plan, ready to be imported.
#[derive(Clone, Debug)]
pub struct Text {
    /// It has the name of the file, even if that was an archive.
    pub source: Source,
    /// The names of the other files in its archive.
    pub enclosures: Vec<String>,
}

impl From<Source> for Text {
    fn from(source: Source) -> Self {
        Self { source, enclosures: Vec::new() }
    }
}

impl Text {
    /// The plan in the bytes of an `.xtc` or an `.xtce` file, or why there is none.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let decode = |bytes: &[u8]| Source::decode(name, bytes).map_err(|error| error.to_string());
        if !is_archive(bytes) {
            return decode(bytes).map(Self::from);
        }
        let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
        let mut files = list(&archive)?;
        let manifest =
            files.iter().position(|file| file.is_called("manifest.json")).map(|index| files.remove(index));
        let named = manifest.and_then(|file| {
            let bytes = file.read(&archive, MOST_MANIFEST_BYTES).ok()?;
            let manifest: serde_json::Value = serde_json::from_slice(&bytes).ok()?;
            let name = manifest["layout"]["name"].as_str()?;
            files.iter().position(|file| file.is_called(name))
        });
        let is_plan = |file: &Packed| file.name.to_lowercase().ends_with(".xtc");
        let plan =
            named.or_else(|| files.iter().position(is_plan)).ok_or("the archive holds no .xtc file")?;
        let source = decode(&files.remove(plan).read(&archive, MOST_BYTES)?)?;
        Ok(Self { source, enclosures: files.into_iter().map(|file| file.name).collect() })
    }
}

/// Whether the bytes begin as a zip does.
pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("the archive is damaged or cut short ({error})")
}

struct Packed {
    name: String,
    method: CompressionMethod,
    checksum: u32,
    place: ZipArchiveEntryWayfinder,
}

fn list(archive: &ZipSliceArchive<&[u8]>) -> Result<Vec<Packed>, String> {
    let (mut entries, mut files) = (archive.entries(), Vec::new());
    for _ in 0..MOST_FILES {
        let Some(entry) = entries.next_entry().map_err(damaged)? else { break };
        let name = String::from_utf8_lossy(entry.file_path().as_bytes()).replace('\\', "/");
        // The Finder adds a shadow of each file that it packs.
        if !entry.is_dir() && !name.starts_with("__MACOSX/") {
            files.push(Packed {
                name,
                method: entry.compression_method(),
                checksum: entry.crc32(),
                place: entry.wayfinder(),
            });
        }
    }
    Ok(files)
}

impl Packed {
    fn is_called(&self, name: &str) -> bool {
        self.name.rsplit('/').next().is_some_and(|own| own.eq_ignore_ascii_case(name))
    }

    fn read(&self, archive: &ZipSliceArchive<&[u8]>, limit: usize) -> Result<Vec<u8>, String> {
        let name = excerpt(&self.name);
        if self.place.uncompressed_size_hint() > limit as u64 {
            return Err(format!(
                "`{name}` in the archive is larger than {} MiB, which is the limit",
                limit >> 20
            ));
        }
        let packed = archive.get_entry(self.place).map_err(damaged)?.data();
        // The size that it states may be false.
        let bytes = match self.method {
            CompressionMethod::STORE => (packed.len() <= limit).then(|| packed.to_vec()),
            CompressionMethod::DEFLATE => {
                miniz_oxide::inflate::decompress_to_vec_with_limit(packed, limit).ok()
            }
            _ => {
                return Err(format!(
                    "`{name}` is packed in a way that XTrackCAD does not use; unzip it first"
                ));
            }
        };
        bytes
            .filter(|bytes| rawzip::crc32(bytes) == self.checksum)
            .ok_or_else(|| damaged(format!("in `{name}`")))
    }
}
