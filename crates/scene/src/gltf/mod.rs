//! glTF 2.0 and GLB, in and out. `docs/models.md` says what is kept of a file.
//!
//! [`read`] gives an [`Asset`], which is the file's default scene in its own axes, and [`Asset::model`] turns
//! that into a [`Model`](crate::Model). [`write`] goes from a whole [`Scene`](crate::Scene) to a GLB.
//!
//! The `gltf` crate supplies the schema only. Its validation and its accessor readers panic on some damaged
//! files, so every index and every range is checked here, where it is used.

mod accessor;
mod asset;
mod container;
mod detail;
mod fault;
mod files;
mod islands;
mod material;
mod nodes;
mod picture;
mod primitive;
mod settings;
mod wheels;
mod write;

use std::path::PathBuf;

use tidewater_input::Finding;

pub use self::{
    asset::{Asset, TooDetailed},
    container::is_gltf,
    settings::{Forward, Origin, Settings},
    wheels::{Vehicle, Wheel},
    write::{Export, write, write_meshes},
};
use self::{
    fault::{Fault, Remarks},
    files::Files,
};

/// The most bytes in a model and all the files that it names: 512 MiB.
pub const MOST_BYTES: u64 = 512 << 20;

/// The most triangles in a file's meshes, and in a model that is made of their copies.
pub const MOST_TRIANGLES: usize = 4_000_000;

/// What comes of reading a glTF or GLB file.
#[derive(Debug)]
pub struct Reading {
    /// What it shows, unless a finding is an error.
    pub asset: Option<Asset>,
    /// What was skipped, and the mistake that stopped the reading, if one did.
    pub findings: Vec<Finding>,
    /// Whether the file was refused whole, for its format, its version or its size.
    pub refused: bool,
}

/// Reads a glTF or GLB file. The buffers and images that it names are looked for in each of `folders` in turn.
pub fn read(name: &str, bytes: &[u8], folders: &[PathBuf]) -> Reading {
    let mut remarks = Remarks::default();
    let asset = container::open(bytes, &mut remarks).and_then(|(root, chunk)| {
        let room = MOST_BYTES.saturating_sub(bytes.len() as u64);
        if !root.images.is_empty() {
            material::Looks::new(&root, &Files::new(&root, chunk, folders, room)).foresee()?;
        }
        nodes::gather(name, &root, &Files::new(&root, chunk, folders, room), &mut remarks)
    });
    let refused = asset.as_ref().is_err_and(Fault::is_refusal);
    let mut findings = remarks.into_findings();
    let asset = asset.map_err(|fault| findings.push(fault.into())).ok();
    Reading { asset, findings, refused }
}
