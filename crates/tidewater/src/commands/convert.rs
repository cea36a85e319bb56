//! `tidewater convert`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use glam::DVec3;
use serde_json::json;
use tidewater_layout::tide;
use tidewater_scene::{Camera, gltf};

use super::{load, output};

const EXAMPLES: &str = "\
Examples:
  tidewater convert valley.tide valley.glb    for a 3D editor or a game engine
  tidewater convert harbour mine.tide         a copy of the built-in layout, to edit";

/// A viewpoint too far off for the long grass and the smoke, which exist only near one.
const AFAR: Camera = Camera { eye: DVec3::new(0.0, 0.0, 1e6), at: DVec3::ZERO, fov: 50.0 };

/// Write a layout as another kind of file.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A .tide file, the name of a built-in layout, or - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: .glb or .tide
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, games: &[PathBuf]) -> Result<()> {
    let name = args.output.display();
    let is_glb = is_glb(&args.output)?;
    load::check_folder(&args.output)?;
    let (layout, simulation) = load::layout_among(&args.input, games)?;
    let failed = || format!("cannot save {name}");
    let (report, told) = if is_glb {
        if !layout.materials_in_use().is_empty() {
            output::say(
                "note: glTF has no shaders, so what has a user's material is written in plain colours",
            );
        }
        let mut stage = super::stage(&layout, &simulation)?;
        let _spinner = output::progress("Writing the meshes", None);
        stage.update(&simulation, 1.0, &AFAR);
        let gltf::Export { bytes, nodes, triangles } = gltf::write(stage.scene()).with_context(failed)?;
        fs::write(&args.output, &bytes).with_context(failed)?;
        (
            json!({ "file": name.to_string(), "kind": "model", "nodes": nodes, "triangles": triangles }),
            format!(": {nodes} nodes, {triangles} triangles as drawn, {:.1} MB", bytes.len() as f64 / 1e6),
        )
    } else {
        tide::save(&layout, &args.output).with_context(failed)?;
        (json!({ "file": name.to_string(), "kind": "layout" }), String::new())
    };
    if args.json { output::print_json(&report) } else { output::print(format_args!("Wrote {name}{told}")) }
}

/// Whether a name asks for GLB, and not for a layout. Fails if it asks for neither.
fn is_glb(path: &Path) -> Result<bool> {
    let name = path.display();
    match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
        Some("glb") => Ok(true),
        Some("tide") => Ok(false),
        Some("png" | "exr") => {
            bail!("cannot convert to {name}: `tidewater render -o {name}` draws a picture")
        }
        _ => bail!("cannot convert to {name}: this version writes only .glb and .tide files"),
    }
}
