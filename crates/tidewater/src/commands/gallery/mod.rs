//! `tidewater gallery`.

mod exhibits;
mod palette;

use std::{fmt::Write as _, fs, path::PathBuf};

use anyhow::{Context, Result, bail};
use image::{GenericImage, RgbImage, codecs::jpeg::JpegEncoder};
use serde_json::json;
use tidewater_input::{counted, nearest};
use tidewater_layout::{stage::Stage, tide};
use tidewater_material::Quality;
use tidewater_rail::Simulation;
use tidewater_render::{Gpu, Options, Renderer};
use tidewater_scene::Camera;

use self::exhibits::Exhibit;
use super::{output, render::size};

const EXAMPLES: &str = "\
Examples:
  tidewater gallery docs/gallery                  the manual's gallery
  tidewater gallery . oak coach --size 1280x720   only oak.jpg and coach.jpg";

const JPEG_QUALITY: u8 = 82;

/// Draw everything in the catalogue, close and from farther off, with a page that shows it all.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder for the pictures and for their page, gallery.md; it is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Draw only these, and leave the page as it is
    #[arg(value_name = "ID")]
    only: Vec<String>,
    /// Width and height of each of a picture's two views, in pixels
    #[arg(long, value_name = "WxH", default_value = "448x280", value_parser = size)]
    size: [u32; 2],
    /// low, medium or high
    #[arg(long, default_value_t = Quality::High)]
    quality: Quality,
    /// Draw only palette.jpg, the sheet of thumbnails that the window is built with
    #[arg(long, conflicts_with = "size")]
    palette: bool,
    /// Print the names of the files as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let all = exhibits::all();
    let chosen = match &args.only[..] {
        _ if args.palette => Vec::new(),
        [] => all.clone(),
        only => only.iter().map(|id| find(id, &all)).collect::<Result<_>>()?,
    };
    let gpu = Gpu::headless()?;
    gpu.check_size(args.size)?;
    fs::create_dir_all(&args.folder).with_context(|| format!("cannot make {}", args.folder.display()))?;
    if args.palette {
        let path = args.folder.join("palette.jpg");
        let old = image::open(&path).ok().map(|old| old.into_rgb8());
        let sheet = jpeg(&palette::draw(&gpu, args.quality, old, &args.only)?)?;
        fs::write(&path, sheet).with_context(|| format!("cannot save {}", path.display()))?;
        return if args.json {
            output::print_json(&json!({ "files": [path.to_string_lossy()] }))
        } else {
            Ok(())
        };
    }
    let mut renderer = Renderer::new(&gpu, Options::new(args.size, args.quality));
    let bar = output::progress("Drawing", Some(chosen.len() as u64));
    let mut files = Vec::new();
    let mut save = |name: &str, bytes: &[u8]| {
        let path = args.folder.join(name);
        files.push(path.to_string_lossy().into_owned());
        fs::write(&path, bytes).with_context(|| format!("cannot save {}", path.display()))
    };
    for exhibit in &chosen {
        save(&format!("{}.jpg", exhibit.id), &jpeg(&draw(*exhibit, &mut renderer)?)?)?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    if args.only.is_empty() {
        save("gallery.md", page(&all)?.as_bytes())?;
    }
    output::say(format!("Wrote {} in {}", counted(chosen.len(), "picture"), args.folder.display()));
    if args.json { output::print_json(&json!({ "files": files })) } else { Ok(()) }
}

fn jpeg(picture: &RgbImage) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(picture)?;
    Ok(bytes)
}

fn find(id: &str, all: &[Exhibit]) -> Result<Exhibit> {
    if let Some(exhibit) = all.iter().find(|exhibit| exhibit.id.eq_ignore_ascii_case(id)) {
        return Ok(*exhibit);
    }
    let meant = nearest(id, all.iter().map(|exhibit| exhibit.id));
    bail!(
        "`{id}` is not in the gallery{}",
        meant.map_or("; ids are as in a layout, such as `oak` or `diesel`".to_owned(), |id| format!(
            "; did you mean `{id}`?"
        ))
    )
}

fn still(
    renderer: &mut Renderer,
    (stage, simulation): (&mut Stage, &Simulation),
    camera: &Camera,
) -> Result<RgbImage> {
    stage.update(simulation, 1.0, camera);
    renderer.still(stage.scene(), camera, |_| {})?;
    let [width, height] = renderer.options().size;
    let picture = RgbImage::from_raw(width, height, renderer.read_srgb()?.into_flattened());
    Ok(picture.expect("it has the renderer's size"))
}

/// The two views, side by side.
fn draw(exhibit: Exhibit, renderer: &mut Renderer) -> Result<RgbImage> {
    let [width, height] = renderer.options().size;
    let (source, views) = exhibit.staged(f64::from(width) / f64::from(height))?;
    let (layout, simulation) =
        tide::read(&source).loaded.with_context(|| format!("cannot stage {}", exhibit.id))?;
    let mut stage = Stage::new(&layout, &simulation)?;
    let mut picture = RgbImage::new(2 * width, height);
    for (camera, left) in
        views.unwrap_or_else(|| [0, 1].map(|view| stage.views()[view].1)).iter().zip([0, width])
    {
        picture.copy_from(&still(renderer, (&mut stage, &simulation), camera)?, left, 0)?;
    }
    Ok(picture)
}

fn page(all: &[Exhibit]) -> Result<String> {
    let mut page =
        "# Gallery\n\nEverything in the catalogue, close and from farther off, under the id that a layout \
        gives it. `tidewater gallery DIR` makes this page and its pictures.\n"
            .to_owned();
    for section in all.chunk_by(|a, b| a.section == b.section) {
        writeln!(page, "\n## {}\n\n| id | close, and farther off |\n|---|---|", section[0].section.title())?;
        for Exhibit { id, .. } in section {
            writeln!(page, "| `{id}` | ![{id}]({id}.jpg) |")?;
        }
    }
    Ok(page)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn the_manuals_gallery_has_everything_in_the_catalogue() {
        let (folder, all) =
            (Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/gallery"), exhibits::all());
        let stored = fs::read_to_string(folder.join("gallery.md")).unwrap().replace('\r', "");
        assert_eq!(stored, page(&all).unwrap(), "run `./dev run gallery docs/gallery`");
        assert!(all.iter().all(|exhibit| folder.join(exhibit.id).with_extension("jpg").is_file()));
    }
}
