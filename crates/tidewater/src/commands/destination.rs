//! Whether a file can be written, asked before any work is spent on it.

use std::path::Path;

use anyhow::{Result, ensure};
use tidewater_input::has_extension;

/// Fails if a layout could not be saved at `path` and opened from it again.
pub fn check_for_layout(path: &Path) -> Result<()> {
    let name = path.display();
    ensure!(
        (path.extension().is_none() || has_extension(path, "tide")) && path.as_os_str() != "-",
        "cannot save a layout as {name}: give it a name that ends in .tide"
    );
    check_folder(path)
}

/// Fails if `path` is a folder, or is in one that does not exist.
pub fn check_folder(path: &Path) -> Result<()> {
    let name = path.display();
    ensure!(!path.is_dir(), "cannot save {name}: it is a folder");
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "cannot save {name}: its folder does not exist");
    Ok(())
}
