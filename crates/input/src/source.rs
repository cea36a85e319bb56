//! From a path to text with numbered lines.

use std::{
    borrow::Cow,
    fs::{self, File},
    io::{self, Read},
    ops::Range,
    path::Path,
    sync::OnceLock,
};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// The largest text file that is read: 128 MiB.
pub const MAX_TEXT_BYTES: u64 = 128 << 20;

/// Why a file could not be read at all.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// Nothing has that path.
    #[error("there is no such file")]
    Missing,
    /// It is a folder.
    #[error("it is a folder, not a file")]
    Folder,
    /// It is a device, a pipe or a socket, which may never end.
    #[error("it is a pipe or a device, not an ordinary file")]
    Special,
    /// It has more bytes than the limit.
    #[error("it is larger than {} MiB, which is the limit", .0 >> 20)]
    TooLarge(u64),
    /// It holds zero bytes, as no text does.
    #[error("it is not text; if it is UTF-16, save it as UTF-8 or with a byte order mark")]
    Binary,
    /// It is not in the encoding that its mark names, first on this line.
    #[error(
        "it is marked as {0}, but line {1} has a letter in another encoding; type that again and save it as UTF-8"
    )]
    Mixed(&'static str, usize),
    /// The system refused.
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound { Self::Missing } else { Self::Io(error) }
    }
}

/// Opens an ordinary file.
pub fn open_file(path: &Path) -> Result<File, ReadError> {
    length_of(path)?;
    Ok(File::open(path)?)
}

/// The bytes of an ordinary file, or of standard input if the path is `-`, up to `limit` of them.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    if path.as_os_str() == "-" {
        return read_at_most(io::stdin().lock(), limit);
    }
    match length_of(path)? {
        // The files in which a system shows its own state claim to be empty, and reading one may never return.
        0 => Ok(Vec::new()),
        length if length > limit => Err(ReadError::TooLarge(limit)),
        _ => read_at_most(File::open(path)?, limit),
    }
}

/// It is asked before opening, because opening a pipe waits for a writer.
fn length_of(path: &Path) -> Result<u64, ReadError> {
    match fs::metadata(path)? {
        metadata if metadata.is_dir() => Err(ReadError::Folder),
        metadata if !metadata.is_file() => Err(ReadError::Special),
        metadata => Ok(metadata.len()),
    }
}

fn read_at_most(reader: impl Read, limit: u64) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    reader.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(ReadError::TooLarge(limit)) } else { Ok(bytes) }
}

/// A line at a time, since an old editor leaves the lines that it did not touch as they were.
fn unmarked(line: &[u8]) -> Cow<'_, str> {
    str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::Borrowed)
}

/// A crash can leave zeros after the text of a file. Those at the end of anything else stay, and mark it as no text.
fn without_padding(text: &str) -> &str {
    let kept = text.trim_end_matches('\0');
    // Hammer parts the fields of an output with an escape.
    let is_text = |byte: u8| byte >= b' ' || b"\t\r\n\x1B".contains(&byte);
    if kept.len() < text.len() && !kept.is_empty() && kept.bytes().all(is_text) { kept } else { text }
}

/// The text of a user's file, and the name to call it by.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
    /// Found when a line is first asked for. No text that is read comes near 4 GiB.
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    /// Text that is already in memory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), line_starts: OnceLock::new() }
    }

    /// Reads and decodes a file, or standard input if the path is `-`.
    pub fn read(path: &Path) -> Result<Self, ReadError> {
        Self::decode(path.display().to_string(), &read_bytes(path, MAX_TEXT_BYTES)?)
    }

    /// Decodes bytes by their byte order mark. Without one, each line is UTF-8 if it can be, and else Windows-1252.
    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Result<Self, ReadError> {
        let (text, encoding, has_errors) = UTF_8.decode(bytes);
        let text = match Encoding::for_bom(bytes) {
            _ if !has_errors => text,
            Some(_) => {
                let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
                return Err(ReadError::Mixed(encoding.name(), before.matches('\n').count() + 1));
            }
            None => {
                drop(text);
                Cow::Owned(bytes.split_inclusive(|&byte| byte == b'\n').map(unmarked).collect())
            }
        };
        let text = without_padding(&text);
        // Old Macintosh editors end lines with a carriage return alone.
        let text = if text.contains('\n') { text.to_owned() } else { text.replace('\r', "\n") };
        if text.contains('\0') { Err(ReadError::Binary) } else { Ok(Self::new(name, text)) }
    }

    /// The path as the user gave it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The decoded text. Spans are ranges of its bytes.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The number, from 1, of the line that holds a byte of the text.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start as usize <= offset)
    }

    /// The bytes of the line that holds `offset`, without its line ending.
    pub(crate) fn line_around(&self, offset: usize) -> Range<usize> {
        let line = self.line_at(offset);
        let start = self.line_starts()[line - 1] as usize;
        let end = self.line_starts().get(line).map_or(self.text.len(), |next| *next as usize);
        start..start + self.text[start..end].trim_end_matches(['\r', '\n']).len()
    }

    fn line_starts(&self) -> &[u32] {
        let ends = self.text.match_indices('\n').map_while(|(at, _)| u32::try_from(at + 1).ok());
        self.line_starts.get_or_init(|| std::iter::once(0).chain(ends).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_in_an_old_encoding_does_not_spoil_the_others() {
        let source = Source::decode("file", b"K\xC3\xB6ln\nZ\xFCrich\r\n\xE2\x82\xAC").unwrap();
        assert_eq!(source.text(), "Köln\nZürich\r\n€");
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        let files: [&[u8]; 5] = [
            b"K\xC3\xB6ln \xE2\x82\xAC",
            b"\xEF\xBB\xBFK\xC3\xB6ln \xE2\x82\xAC",
            b"\xFF\xFEK\0\xF6\0l\0n\0 \0\xAC\x20",
            b"\xFE\xFF\0K\0\xF6\0l\0n\0 \x20\xAC",
            b"K\xF6ln \x80",
        ];
        for bytes in files {
            assert_eq!(Source::decode("file", bytes).unwrap().text(), "Köln €");
        }
    }

    #[test]
    fn a_letter_that_belies_the_mark_is_refused_with_its_line() {
        let error = Source::decode("file", b"\xEF\xBB\xBFformat = 1\ntitle = 'K\xF6ln'").unwrap_err();
        assert!(matches!(error, ReadError::Mixed("UTF-8", 2)));
    }

    #[test]
    fn drops_zeros_only_after_text() {
        assert_eq!(Source::decode("file", b"a b\r\n\0\0\0").unwrap().text(), "a b\r\n");
        for bytes in [b"a\0b\0", b"\0\0\0\0"] {
            assert!(matches!(Source::decode("file", bytes), Err(ReadError::Binary)));
        }
    }

    #[test]
    fn numbers_lines_from_one() {
        let source = Source::new("file", "ab\r\ncd\n");
        assert_eq!([0, 3, 4, 6, 7].map(|offset| source.line_at(offset)), [1, 1, 2, 2, 3]);
        assert_eq!(source.line_around(1), 0..2);
        assert_eq!(Source::decode("file", b"ab\rcd\r").unwrap().text(), "ab\ncd\n");
    }

    #[test]
    fn refuses_what_is_not_a_text_file() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        assert!(matches!(Source::read(&file), Err(ReadError::Missing)));
        assert!(matches!(Source::read(folder.path()), Err(ReadError::Folder)));
        fs::write(&file, b"\x89PNG\r\n\x1A\n\0\0").unwrap();
        assert!(matches!(Source::read(&file), Err(ReadError::Binary)));
        assert!(matches!(read_bytes(&file, 9), Err(ReadError::TooLarge(9))));
        assert_eq!(read_bytes(&file, 10).unwrap().len(), 10);
    }

    #[test]
    fn stops_reading_an_endless_stream() {
        assert!(matches!(read_at_most(io::repeat(b' '), 1000), Err(ReadError::TooLarge(1000))));
    }

    #[test]
    #[cfg(unix)]
    fn does_not_wait_on_a_named_pipe() {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe.tide");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        assert!(matches!(Source::read(&pipe), Err(ReadError::Special)));
    }
}
