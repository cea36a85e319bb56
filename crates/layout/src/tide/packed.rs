//! Bytes as a line of text: compressed by zlib and spelt in base64.

use base64::prelude::{BASE64_STANDARD, Engine};

pub(super) fn text(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6))
}

/// The bytes again, unless the text is damaged or has more than `most`.
pub(super) fn bytes(text: &str, most: usize) -> Option<Vec<u8>> {
    let compressed = BASE64_STANDARD.decode(text.trim()).ok()?;
    miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&compressed, most).ok()
}
