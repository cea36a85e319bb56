//! From an INPUT on the command line to a layout.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use tidewater_input::{ReadError, Severity, Source, nearest};
use tidewater_layout::{Layout, builtin, tide};
use tidewater_rail::Simulation;

use super::output;

/// The layout and its trains at the saved time. Findings are shown, and any error among them fails it.
pub fn layout(input: &Path) -> Result<(Layout, Simulation)> {
    let source = source(input)?;
    let reading = tide::read(&source);
    output::show_findings(&source, &reading.findings);
    let errors = reading.findings.iter().filter(|finding| finding.severity == Severity::Error).count();
    reading.loaded.with_context(|| {
        format!("cannot open {}: it has {}", source.name(), output::counted(errors, "error"))
    })
}

/// The text of a layout: a file, standard input for `-`, or a built-in layout if no file has that name.
pub fn source(input: &Path) -> Result<Source> {
    let name = input.to_string_lossy();
    if !input.is_file()
        && let Some(source) = builtin::source(&name)
    {
        return Ok(source);
    }
    if let Some(extension) = foreign_extension(input).filter(|_| input.is_file()) {
        bail!("cannot read {name}: .{extension} files are not read yet; this version reads .tide layouts");
    }
    Source::read(input).or_else(|error| {
        let with_extension = input.with_extension("tide");
        let meant = match with_extension.to_str() {
            Some(file) if with_extension.is_file() => Some(file),
            _ => nearest(&name, builtin::names()),
        };
        match meant.filter(|_| matches!(error, ReadError::Missing)) {
            Some(meant) => bail!("cannot read {name}: {error}; did you mean `{meant}`?"),
            None => bail!("cannot read {name}: {error}"),
        }
    })
}

/// Fails, before any work is spent, if a layout could not be saved at `path` and opened from it again.
pub fn check_destination(path: &Path) -> Result<()> {
    let name = path.display();
    ensure!(
        foreign_extension(path).is_none() && path.as_os_str() != "-",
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

/// The extension, if there is one and it is not a layout's.
fn foreign_extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase()).filter(|extension| extension != "tide")
}
