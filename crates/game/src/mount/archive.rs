//! An archive's index, which is all that is read when it is opened.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use tidewater_input::ReadError;

use super::{gma, vpk};

/// The most files in an archive. The largest games have about 150,000.
pub const MOST_FILES: usize = 1_000_000;
/// The most bytes of an archive that its index may take.
pub(crate) const MOST_INDEX_BYTES: u64 = 256 << 20;
/// The most bytes in the path of a file in an archive. Windows allows 260.
pub const LONGEST_PATH: usize = 512;

/// Why an archive or a file in it cannot be read, as a clause to follow its name.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ArchiveError {
    #[error("it is not a VPK or GMA archive")]
    Unknown,
    #[error("it is a {0} of version {1}, which is not read")]
    Version(&'static str, u32),
    #[error("its index is damaged")]
    Damaged,
    #[error("the archive is cut short")]
    Short,
    #[error("it has more than {0} {1}, which is the limit")]
    Limit(u64, &'static str),
    #[error("it is stored in {}, which is not there", .0.display())]
    NoPart(PathBuf),
    #[error(transparent)]
    Read(ReadError),
}

impl From<io::Error> for ArchiveError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::Short } else { Self::Read(error.into()) }
    }
}

/// A run of bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Piece {
    /// The numbered file that holds it, unless the index's own does.
    pub part: Option<u16>,
    pub offset: u64,
    pub length: u64,
}

#[derive(Debug)]
pub(crate) struct Archive {
    pub path: PathBuf,
    /// A VPK may keep the start of a file in its index, and the rest elsewhere.
    files: HashMap<Box<[u8]>, [Piece; 2]>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self, ArchiveError> {
        let mut index =
            Index { reader: BufReader::with_capacity(1 << 16, open(path)?), at: 0, files: Vec::new() };
        match index.bytes() {
            Ok(vpk::SIGNATURE) => vpk::read(&mut index)?,
            Ok(gma::SIGNATURE) => gma::read(&mut index)?,
            _ => return Err(ArchiveError::Unknown),
        }
        // Of two files with one path the first counts.
        Ok(Self { path: path.to_owned(), files: index.files.into_iter().rev().collect() })
    }

    /// About how much memory its index takes. A VPK names a folder once for all in it, so this can be many times the
    /// index's own size.
    pub fn weight(&self) -> usize {
        const BYTES_OF_AN_ENTRY: usize = 128;
        self.files.keys().map(|path| path.len() + BYTES_OF_AN_ENTRY).sum()
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(path.as_bytes())
    }

    pub fn read(&self, path: &str, limit: u64) -> Result<Vec<u8>, ArchiveError> {
        let pieces = self.files.get(path.as_bytes()).ok_or(ArchiveError::Read(ReadError::Missing))?;
        if pieces[0].length.saturating_add(pieces[1].length) > limit {
            return Err(ArchiveError::Read(ReadError::TooLarge(limit)));
        }
        let mut bytes = Vec::new();
        for piece in pieces.iter().filter(|piece| piece.length > 0) {
            let mut file = open(&piece.part.map_or(self.path.clone(), |part| vpk::part(&self.path, part)))?;
            if piece.offset.saturating_add(piece.length) > file.metadata()?.len() {
                return Err(ArchiveError::Short);
            }
            file.seek(SeekFrom::Start(piece.offset))?;
            let start = bytes.len();
            bytes.resize(start + piece.length as usize, 0);
            file.read_exact(&mut bytes[start..])?;
        }
        Ok(bytes)
    }
}

/// Asks first, because opening a pipe waits for a writer.
fn open(path: &Path) -> Result<File, ArchiveError> {
    if path.is_file() { Ok(File::open(path)?) } else { Err(ArchiveError::NoPart(path.to_owned())) }
}

/// An index while it is read.
pub(super) struct Index {
    reader: BufReader<File>,
    /// The bytes that have been taken.
    pub at: u64,
    pub files: Vec<(Box<[u8]>, [Piece; 2])>,
}

impl Index {
    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N], ArchiveError> {
        let mut bytes = [0; N];
        self.reader.read_exact(&mut bytes)?;
        self.advance(N as u64).map(|()| bytes)
    }

    pub fn short(&mut self) -> Result<u16, ArchiveError> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub fn long(&mut self) -> Result<u32, ArchiveError> {
        self.bytes().map(u32::from_le_bytes)
    }

    pub fn skip(&mut self, bytes: u16) -> Result<(), ArchiveError> {
        self.reader.seek_relative(bytes.into())?;
        self.advance(bytes.into())
    }

    /// Reads a string that ends in a zero into `text`, and says whether it has any letters.
    pub fn string(&mut self, text: &mut Vec<u8>, longest: usize) -> Result<bool, ArchiveError> {
        text.clear();
        let taken = self.reader.by_ref().take(longest as u64 + 1).read_until(0, text)?;
        match text.pop() {
            Some(0) => self.advance(taken as u64).map(|()| taken > 1),
            _ if taken > longest => Err(ArchiveError::Limit(longest as u64, "bytes in a name")),
            _ => Err(ArchiveError::Short),
        }
    }

    /// Adds the file whose path is these parts, end to end.
    pub fn add(&mut self, parts: &[&[u8]], pieces: [Piece; 2]) -> Result<(), ArchiveError> {
        let mut path = parts.concat();
        if path.len() > LONGEST_PATH {
            return Err(ArchiveError::Limit(LONGEST_PATH as u64, "bytes in a name"));
        } else if self.files.len() == MOST_FILES {
            return Err(ArchiveError::Limit(MOST_FILES as u64, "files"));
        }
        if !path.is_ascii() {
            path = String::from_utf8_lossy(&path).to_lowercase().into_bytes();
        }
        path.iter_mut()
            .for_each(|byte| *byte = if *byte == b'\\' { b'/' } else { byte.to_ascii_lowercase() });
        self.files.push((path.into(), pieces));
        Ok(())
    }

    fn advance(&mut self, bytes: u64) -> Result<(), ArchiveError> {
        self.at += bytes;
        if self.at > MOST_INDEX_BYTES {
            return Err(ArchiveError::Limit(MOST_INDEX_BYTES >> 20, "MiB of index"));
        }
        Ok(())
    }
}
