//! What detail by parts saves on a wide view, and what it does to the picture.

use anyhow::Result;
use tidewater_layout::{builtin, stage::Stage};
use tidewater_render::{Gpu, Options, Renderer};

use super::{
    measure::setting,
    table::{Table, named},
};
use crate::commands::{load, output, viewpoint::named_view};

/// Pictures are compared in squares of this many pixels, since two trees need not match leaf for leaf.
const SQUARE: usize = 4;

pub(super) fn on_and_off(options: Options) -> Result<Table> {
    let gpu = Gpu::headless()?;
    gpu.check_size(options.size)?;
    let (layout, simulation) = load::layout(builtin::DEFAULT.as_ref())?;
    let mut stage = Stage::new(&layout, &simulation)?;
    let camera = named_view(stage.views(), Some("overview"))?;
    stage.update(&simulation, 1.0, &camera);
    let mut renderer = Renderer::new(&gpu, options);
    let bar = output::progress("Measuring", Some(2 * u64::from(renderer.frames_to_converge())));
    let mut draw = |detail_by_parts| -> Result<_> {
        renderer.set_options(Options { detail_by_parts, ..options });
        let stats = renderer.still(stage.scene(), &camera, |_| bar.inc(1))?;
        Ok((stats.triangles as f64, renderer.read_srgb()?))
    };
    let ((few, lean), (many, whole)) = (draw(true)?, draw(false)?);
    let errors = errors(&lean, &whole, options.size[0] as usize);
    let count = errors.len().max(1) as f64;
    let on = named([
        ("triangles", few),
        ("times_fewer", many / few),
        ("mean_error_of_255", errors.iter().sum::<f64>() / count),
        ("per_cent_over_16", 100.0 * errors.iter().filter(|error| **error > 16.0).count() as f64 / count),
    ]);
    Ok(Table {
        title: format!("harbour's overview by detail {}", setting(&gpu, options)),
        cases: vec![("by parts".to_owned(), on), ("whole".to_owned(), named([("triangles", many)]))],
    })
}

/// For each square, the difference of the two pictures' means, in the channel where it is largest.
fn errors(one: &[[u8; 3]], other: &[[u8; 3]], width: usize) -> Vec<f64> {
    let square = |x: usize, y: usize| {
        let pixels =
            (0..SQUARE * SQUARE).map(|i| (y * SQUARE + i / SQUARE) * width + x * SQUARE + i % SQUARE);
        let sum = |channel: usize| -> f64 {
            pixels.clone().map(|i| f64::from(one[i][channel]) - f64::from(other[i][channel])).sum()
        };
        (0..3).map(|channel| sum(channel).abs()).fold(0.0, f64::max) / (SQUARE * SQUARE) as f64
    };
    (0..one.len() / width / SQUARE).flat_map(|y| (0..width / SQUARE).map(move |x| square(x, y))).collect()
}
