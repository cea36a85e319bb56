//! The bytes that a document refers to: its binary chunk, data URIs, and files beside it.

use std::{
    borrow::Cow,
    cell::{Cell, OnceCell},
    path::PathBuf,
};

use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use gltf::json::{Buffer, Index, Root, buffer::View};
use percent_encoding::percent_decode_str;
use tidewater_input::{ReadError, excerpt, read_bytes};

use super::{
    MOST_BYTES,
    fault::{Fault, Result, entry},
};

/// A document's buffers, each read when it is first wanted.
pub(super) struct Files<'a> {
    root: &'a Root,
    chunk: Option<&'a [u8]>,
    folders: &'a [PathBuf],
    buffers: Vec<OnceCell<Cow<'a, [u8]>>>,
    /// The bytes that may still be read from other files.
    room: Cell<u64>,
}

impl<'a> Files<'a> {
    pub fn new(root: &'a Root, chunk: Option<&'a [u8]>, folders: &'a [PathBuf], room: u64) -> Self {
        Self { root, chunk, folders, buffers: vec![OnceCell::new(); root.buffers.len()], room: room.into() }
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub fn view(&self, index: Index<View>) -> Result<(&[u8], Option<usize>)> {
        let view = entry(self.root, index)?;
        let start = view.byte_offset.map_or(0, |offset| offset.0);
        let bytes = slice(self.buffer(view.buffer)?, start, view.byte_length.0).ok_or_else(|| {
            Fault::damaged(format!("buffer view {} runs past the end of its buffer", index.value()))
        })?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0)))
    }

    fn buffer(&self, index: Index<Buffer>) -> Result<&[u8]> {
        let (buffer, cell) = (entry(self.root, index)?, &self.buffers[index.value()]);
        if let Some(bytes) = cell.get() {
            return Ok(bytes);
        }
        let bytes = match (&buffer.uri, self.chunk) {
            (Some(uri), _) => Cow::Owned(self.fetch(uri)?),
            (None, Some(chunk)) if index.value() == 0 => Cow::Borrowed(chunk),
            (None, _) => return Err(Fault::damaged(format!("buffer {} has no data", index.value()))),
        };
        Ok(cell.get_or_init(|| bytes))
    }

    /// The bytes of a data URI, or of a file at a relative path, which may climb out of its folder as
    /// `../textures/a.png` does. Nothing else is followed.
    pub fn fetch(&self, uri: &str) -> Result<Vec<u8>> {
        if let Some(data) = uri.strip_prefix("data:") {
            let text = data.split_once(";base64,").map(|(_, text)| text.trim_end_matches('='));
            let bytes = text.and_then(|text| BASE64_STANDARD_NO_PAD.decode(text).ok());
            return bytes.ok_or_else(|| Fault::damaged("a data URI is not valid base64"));
        }
        let path = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        let missing = |why: &str| Fault {
            code: "missing-file",
            message: format!("cannot read `{}`: {why}", excerpt(&path)),
            fix: "keep a model's files together, or export it as one .glb file",
        };
        if path.starts_with('/') || path.contains(':') {
            return Err(missing("only paths relative to the model are followed"));
        }
        // Some exporters do not escape names, in which a per cent sign then stands for itself.
        let mut places = self.folders.iter().flat_map(|folder| [folder.join(&path), folder.join(uri)]);
        let found = places.find(|place| place.exists()).ok_or_else(|| missing("there is no such file"))?;
        if found.metadata().is_ok_and(|it| it.is_file() && it.len() == 0) {
            return Err(missing("it is empty"));
        }
        // The dot keeps a file called `-` from meaning standard input.
        match read_bytes(&PathBuf::from(".").join(found), self.room.get()) {
            Ok(bytes) => {
                self.room.set(self.room.get() - bytes.len() as u64);
                Ok(bytes)
            }
            Err(ReadError::TooLarge(_)) => {
                Err(Fault::too_large(format!("{} MiB in all its files", MOST_BYTES >> 20)))
            }
            Err(ReadError::Special) => Err(missing("it is not an ordinary file")),
            Err(error) => Err(missing(&error.to_string())),
        }
    }
}

/// `length` bytes from `start`, if there are so many.
pub(super) fn slice(bytes: &[u8], start: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(start).ok()?..)?.get(..usize::try_from(length).ok()?)
}
