//! Garry's Mod's addons: a description, a list of paths and sizes, and then the files end to end.

use super::archive::{ArchiveError, Index, LONGEST_PATH, Piece};

pub(super) const SIGNATURE: [u8; 4] = *b"GMAD";
/// The most bytes in an addon's title or description.
const LONGEST_TEXT: usize = 1 << 20;

/// Reads what follows the signature.
pub(super) fn read(index: &mut Index) -> Result<(), ArchiveError> {
    let [version] = index.bytes()?;
    if version > 3 {
        return Err(ArchiveError::Version("GMA", version.into()));
    }
    // Its author's Steam id and a time; the content that it needs; its title, description and author; a revision.
    let mut text = Vec::new();
    index.skip(16)?;
    while version > 1 && index.string(&mut text, LONGEST_TEXT)? {}
    for _ in 0..3 {
        index.string(&mut text, LONGEST_TEXT)?;
    }
    index.skip(4)?;
    let mut offset = 0_u64;
    while index.long()? != 0 {
        index.string(&mut text, LONGEST_PATH)?;
        let (length, _checksum) = (u64::from_le_bytes(index.bytes()?), index.long()?);
        index.add(&[&text], [Piece { part: None, offset, length }, Piece::default()])?;
        offset = offset.checked_add(length).ok_or(ArchiveError::Damaged)?;
    }
    for (_, [piece, _]) in &mut index.files {
        piece.offset = piece.offset.saturating_add(index.at);
    }
    Ok(())
}
