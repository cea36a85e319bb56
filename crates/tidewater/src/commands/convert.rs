//! `tidewater convert`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use glam::DVec3;
use serde_json::{Value, json};
use tidewater_layout::OwnModels;
use tidewater_scene::{Camera, Scene, gltf};

use super::{
    destination, input, load, output,
    paper::{self, Export},
};

const EXAMPLES: &str = "\
Examples:
  tidewater convert valley.tide valley.glb    for a 3D editor or a game engine
  tidewater convert harbour mine.tide         a copy of the built-in layout, to edit
  tidewater convert harbour plan.svg --scale HO   a plan to print, with its gradient profile
  tidewater convert harbour parts.csv         its list of parts
  tidewater convert attic.xtc attic.tide      an XTrackCAD plan, at full size in a landscape
  tidewater convert docks.vmf docks.lin       the path of a leak, for Hammer; .prt gives the portals
  tidewater convert rock.vtf rock.png         a Source texture";

/// A viewpoint too far off for the long grass and the smoke, which exist only near one.
const AFAR: Camera = Camera { eye: DVec3::new(0.0, 0.0, 1e6), at: DVec3::ZERO, fov: 50.0 };

/// Write a layout, a map or a texture as another kind of file.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A .tide, .xtc, .xtce, .vmf or .vtf file, the name of a built-in layout, or - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: .glb, .tide, .svg (plan) or .csv (parts) for a layout; .glb, .prt or .lin for a map; .png for a texture
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Write each frame and face of a texture, and not only the first
    #[arg(long)]
    all: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    paper: paper::Flags,
}

pub fn run(args: &Args, games: &[PathBuf]) -> Result<()> {
    let export = Export::asked(&args.output, &args.paper)?;
    if crate::materials::valve::is_texture(&args.input) {
        return super::valve::convert(&args.input, &args.output, args.all, args.json);
    }
    anyhow::ensure!(!args.all, "--all is for a .vtf texture");
    if super::compile::writes(&args.output) {
        let (report, figures) = super::compile::convert(&args.input, &args.output, games)?;
        return tell(&report, &figures, args);
    }
    let name = args.output.display();
    let is_glb = export.is_none() && is_glb(&args.output)?;
    destination::check_folder(&args.output)?;
    if is_glb && OwnModels::is_map_name(&args.input.to_string_lossy()) {
        return save_glb(&super::map::scenery(&args.input, games)?, args);
    }
    let (mut layout, simulation) = load::layout_among(&args.input, games)?;
    if let Some(export) = export {
        let stem = args.input.file_stem().unwrap_or_default().to_string_lossy();
        let (report, figures) =
            export.write((&layout, simulation.track()), &stem, &args.paper, &args.output)?;
        return tell(&report, &figures, args);
    }
    if !is_glb {
        load::save(&mut layout, &args.input, &args.output)?;
        return tell(&json!({ "file": name.to_string(), "kind": "layout" }), "", args);
    }
    if !layout.materials_in_use().is_empty() {
        output::say("note: glTF has no shaders, so what has a user's material is written in plain colours");
    }
    let mut stage = super::stage(&layout, &simulation)?;
    stage.update(&simulation, 1.0, &AFAR);
    save_glb(stage.scene(), args)
}

fn save_glb(scene: &Scene, args: &Args) -> Result<()> {
    let (name, spinner) = (args.output.display(), output::progress("Writing the meshes", None));
    let failed = || format!("cannot save {name}");
    let gltf::Export { bytes, nodes, triangles } = gltf::write(scene).with_context(failed)?;
    fs::write(&args.output, &bytes).with_context(failed)?;
    drop(spinner);
    let report = json!({ "file": name.to_string(), "kind": "model", "nodes": nodes, "triangles": triangles });
    tell(
        &report,
        &format!(": {nodes} nodes, {triangles} triangles as drawn, {:.1} MB", bytes.len() as f64 / 1e6),
        args,
    )
}

fn tell(report: &Value, figures: &str, args: &Args) -> Result<()> {
    if args.json {
        output::print_json(report)
    } else {
        output::print(format_args!("Wrote {}{figures}", args.output.display()))
    }
}

/// Whether a name asks for GLB, and not for a layout. Fails if it asks for neither.
fn is_glb(path: &Path) -> Result<bool> {
    let name = path.display();
    match input::extension(path).as_deref() {
        Some("glb") => Ok(true),
        Some("tide") => Ok(false),
        Some("png" | "exr") => {
            bail!("cannot convert to {name}: `tidewater render -o {name}` draws a picture")
        }
        _ => bail!(
            "cannot convert to {name}: this version writes only .glb, .tide, .svg and .csv files, and for a map .prt and .lin"
        ),
    }
}
