//! What `check` and `convert` do for a Source material or texture.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Value, json};
use tidewater_game::Vtf;
use tidewater_input::{excerpt, has_extension};

use super::{destination, output};
use crate::materials::valve::{self, Sheet};

/// The most files that `convert --all` writes.
const MOST_IMAGES: usize = 4_096;
const FACES: [&str; 7] = ["px", "nx", "py", "ny", "pz", "nz", "sphere"];

/// What `check` says of a texture, for a script and for a person.
pub fn texture_summary(vtf: &Vtf) -> (Value, String) {
    let Vtf { width, height, depth, frames, faces, mips, format, version: [major, minor], .. } = *vtf;
    let version = format!("{major}.{minor}");
    let lines = output::table([
        (
            "size",
            Some(format!(
                "{width} x {height}{}",
                if depth > 1 { format!(" x {depth}") } else { String::new() }
            )),
        ),
        ("format", Some(format.name.to_owned())),
        ("version", Some(version.clone())),
        ("mips", Some(mips.to_string())),
        ("frames", Some(frames.to_string())),
        ("faces", vtf.is_cubemap().then(|| faces.to_string())),
    ]);
    let figures = json!({
        "width": width,
        "height": height,
        "depth": depth,
        "frames": frames,
        "faces": faces,
        "mips": mips,
        "format": format.name,
        "format_number": format.number,
        "version": version,
    });
    (figures, lines)
}

/// Adds to what `check` says of any material.
pub fn add_to_summary(sheet: &Sheet, (figures, lines): &mut (Value, String)) {
    let (vmt, flags) = (&sheet.written, sheet.written.compile());
    let tier = vmt.water().map(|water| water.tier().name());
    let proxies = Vec::from_iter(vmt.proxies.iter().map(|proxy| proxy.name.as_str()));
    figures["shader"] = json!(vmt.shader);
    figures["water_tier"] = json!(tier);
    figures["seals"] = json!(flags.seals());
    figures["proxies"] = json!(proxies);
    figures["content"] = json!(sheet.content.description());
    figures["has_game"] = json!(sheet.content.has_game());
    let kinds =
        [(flags.water, "water"), (flags.slime, "slime"), (flags.detail, "detail"), (flags.seals(), "solid")];
    let kind = kinds.iter().find(|(is_so, _)| *is_so).map_or("see-through", |(_, kind)| kind);
    lines.push('\n');
    lines.push_str(&output::table([
        ("shader", Some(excerpt(&vmt.shader))),
        ("proxies", (!proxies.is_empty()).then(|| proxies.join(", "))),
        (
            "compiles as",
            Some(format!("{kind}, which {}", if flags.seals() { "seals" } else { "does not seal" })),
        ),
        ("water tier", tier.map(str::to_owned)),
        ("content", Some(sheet.content.description()).filter(|_| sheet.content.has_game())),
    ]));
}

/// Writes the first image as a PNG, or `all` of them under numbered names.
pub fn convert(input: &Path, out: &Path, all: bool, as_json: bool) -> Result<()> {
    let is_png = has_extension(out, "png");
    ensure!(is_png, "cannot convert to {}: a texture is written as .png", out.display());
    destination::check_folder(out)?;
    let vtf = &valve::read(input).map_err(|why| anyhow!("cannot read {}: {why}", input.display()))?;
    let count = vtf.frames * vtf.faces;
    ensure!(!all || count <= MOST_IMAGES, "it has {count} images, and the limit for --all is {MOST_IMAGES}");
    if count > 1 && !all {
        output::say(format_args!(
            "note: this is the first of its {count} frames and faces; --all writes each"
        ));
    }
    let mut files = Vec::new();
    for (frame, face) in (0..if all { count } else { 1 }).map(|index| (index / vtf.faces, index % vtf.faces))
    {
        let path = if all { numbered(out, vtf, frame, face) } else { out.to_owned() };
        let (texels, [width, height]) = (vtf.rgba8(frame, face, 0), vtf.size(0).map(|side| side as u32));
        let (colours, format) = (image::ColorType::Rgba8, image::ImageFormat::Png);
        image::save_buffer_with_format(&path, texels.as_flattened(), width, height, colours, format)
            .with_context(|| format!("cannot save {}", path.display()))?;
        files.push(path.display().to_string());
    }
    if as_json {
        let (width, height) = (vtf.width, vtf.height);
        let report =
            json!({ "file": files[0], "kind": "texture", "width": width, "height": height, "files": files });
        return output::print_json(&report);
    }
    output::print_written(&files)
}

/// `sky.png` becomes `sky-0001.png` for a frame, as in `render`, and `sky_px.png` for a face.
fn numbered(out: &Path, vtf: &Vtf, frame: usize, face: usize) -> PathBuf {
    let mut name = out.file_stem().unwrap_or_default().to_owned();
    if vtf.frames > 1 {
        name.push(format!("-{:04}", frame + 1));
    }
    if vtf.is_cubemap() {
        name.push(format!("_{}", FACES[face]));
    }
    name.push(".");
    name.push(out.extension().unwrap_or_default());
    out.with_file_name(name)
}
