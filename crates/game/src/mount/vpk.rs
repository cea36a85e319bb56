//! Valve's archives. `x_dir.vpk` lists files by extension, then folder, then name, and `x_000.vpk` and so on hold them.

use std::path::{Path, PathBuf};

use tidewater_input::find_file;

use super::archive::{ArchiveError, Index, LONGEST_PATH, Piece};

pub(super) const SIGNATURE: [u8; 4] = 0x55AA_1234_u32.to_le_bytes();
/// The number of the part that is the index's own file.
const OWN_PART: u16 = 0x7FFF;
/// Stands for no folder, or no extension.
const NONE: &[u8] = b" ";

/// Reads what follows the signature.
pub(super) fn read(index: &mut Index) -> Result<(), ArchiveError> {
    let (version, tree) = (index.long()?, index.long()?);
    match version {
        1 => {}
        // The sizes of four sections that follow the tree.
        2 => index.skip(16)?,
        _ => return Err(ArchiveError::Version("VPK", version)),
    }
    let tree_end = index.at + u64::from(tree);
    let [mut extension, mut folder, mut name] = [const { Vec::new() }; 3];
    while index.at < tree_end && index.string(&mut extension, LONGEST_PATH)? {
        while index.string(&mut folder, LONGEST_PATH)? {
            let [folder, slash] = if folder == NONE { [&[][..]; 2] } else { [&folder[..], b"/"] };
            let [dot, extension] = if extension == NONE { [&[][..]; 2] } else { [b".", &extension[..]] };
            while index.string(&mut name, LONGEST_PATH)? {
                let pieces = entry(index, tree_end)?;
                index.add(&[folder, slash, &name, dot, extension], pieces)?;
            }
        }
    }
    Ok(())
}

fn entry(index: &mut Index, tree_end: u64) -> Result<[Piece; 2], ArchiveError> {
    let (_checksum, preload, part) = (index.long()?, index.short()?, index.short()?);
    let (offset, length) = (u64::from(index.long()?), u64::from(index.long()?));
    if index.short()? != u16::MAX || index.at + u64::from(preload) > tree_end {
        return Err(ArchiveError::Damaged);
    }
    let start = Piece { part: None, offset: index.at, length: preload.into() };
    index.skip(preload)?;
    let rest = match part {
        OWN_PART => Piece { part: None, offset: tree_end + offset, length },
        _ => Piece { part: Some(part), offset, length },
    };
    Ok([start, rest])
}

/// The path of a numbered part.
pub(super) fn part(index: &Path, number: u16) -> PathBuf {
    let stem = index.file_stem().unwrap_or_default().to_string_lossy();
    let kept = if stem.to_ascii_lowercase().ends_with("_dir") { stem.len() - 4 } else { stem.len() };
    let name = format!("{}_{number:03}.vpk", &stem[..kept]);
    index.parent().and_then(|folder| find_file(folder, &name)).unwrap_or_else(|| index.with_file_name(name))
}
