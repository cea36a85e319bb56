//! A user's glTF file as one model.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use tidewater_input::{has_errors, read_bytes};
use tidewater_layout::tide;
use tidewater_scene::{Model, gltf};

use crate::refused::Refused;

/// The model as scenery, with the name that a layout would know it by.
pub fn read(path: &Path, games: &[PathBuf]) -> Result<(String, Arc<Model>)> {
    let bytes =
        read_bytes(path, gltf::MOST_BYTES).with_context(|| format!("cannot read {}", path.display()))?;
    let reading = tide::read_model(path, &bytes, games);
    let Some(file) = reading.model.filter(|_| !has_errors(&reading.findings)) else {
        return Err(Refused::new(&path.to_string_lossy(), reading.findings).into());
    };
    let name = std::path::absolute(path)?.to_str().context("its path is not Unicode")?.to_owned();
    Ok((name, Arc::new(file.asset.model(&file.settings())?)))
}
