//! The sheet of thumbnails for the window's palettes.

use anyhow::{Context, Result, bail};
use glam::{DVec2, DVec3};
use image::{GenericImage, RgbImage, imageops};
use tidewater_layout::{
    Area, Cover, EndRef, Layout, Patch, Placement, Shape, Spot, TrackPiece,
    edit::{Touched, scenery::Line},
    stage::Stage,
    tide,
};
use tidewater_material::Quality;
use tidewater_rail::{PieceKind, crossing_length};
use tidewater_render::{Gpu, Options, Renderer};
use tidewater_scene::Camera;

use super::exhibits;
use crate::{
    commands::output,
    window::{THUMBNAIL, THUMBNAIL_COLUMNS, shelves},
};

/// Draws the whole sheet or, given an old one, only some ids on that. The cells are in the order of
/// [`shelves::pictured`], so the whole must be drawn once an item has been added before the last or taken out.
pub(super) fn draw(gpu: &Gpu, quality: Quality, old: Option<RgbImage>, only: &[String]) -> Result<RgbImage> {
    let (ids, [width, height]) = (Vec::from_iter(shelves::pictured()), THUMBNAIL);
    if let Some(id) = only.iter().find(|id| !ids.contains(&id.as_str())) {
        bail!("`{id}` has no thumbnail");
    }
    let size = (THUMBNAIL_COLUMNS * width, (ids.len() as u32).div_ceil(THUMBNAIL_COLUMNS) * height);
    let old = old.filter(|old| old.dimensions() == size && !only.is_empty());
    let is_wanted = |(_, id): &(u32, &str)| old.is_none() || only.iter().any(|own| own == id);
    let cells = Vec::from_iter((0..).zip(ids).filter(is_wanted));
    let mut sheet = old.unwrap_or_else(|| RgbImage::new(size.0, size.1));
    // Drawn at twice the size, or the small parts would drop out.
    let mut renderer = Renderer::new(gpu, Options::new([2 * width, 2 * height], quality));
    let bar = output::progress("Drawing", Some(cells.len() as u64));
    for (cell, id) in cells {
        let (layout, camera) = staged(id).with_context(|| format!("cannot stage {id}"))?;
        let simulation = layout.build().simulation.with_context(|| format!("cannot build {id}"))?;
        let mut stage = Stage::new(&layout, &simulation)?;
        let camera = camera.unwrap_or(stage.views()[0].1);
        let large = super::still(&mut renderer, (&mut stage, &simulation), &camera)?;
        let small = imageops::resize(&large, width, height, imageops::Lanczos3);
        sheet.copy_from(&small, cell % THUMBNAIL_COLUMNS * width, cell / THUMBNAIL_COLUMNS * height)?;
        bar.inc(1);
    }
    Ok(sheet)
}

/// A layout that shows a piece of track, an exhibit or a line, and a camera unless it has its own.
fn staged(id: &str) -> Option<(Layout, Option<Camera>)> {
    if let Some((.., shape)) = shelves::track().into_iter().find(|piece| piece.0 == id) {
        return Some(piece(shape));
    }
    if let Some(exhibit) = exhibits::all().into_iter().find(|exhibit| exhibit.id == id) {
        let (source, views) = exhibit.staged(f64::from(THUMBNAIL[0]) / f64::from(THUMBNAIL[1])).ok()?;
        return Some((tide::read(&source).loaded?.0, views.map(|views| views[0])));
    }
    let (mut layout, line): (_, Line) = (field(), shelves::LINES.iter().find(|line| line.0 == id)?.2);
    let bend = Vec::from_iter(
        (-8..=16).map(|step| f64::from(step) * 4.0).map(|north| DVec2::new(north * north / 110.0, north)),
    );
    line.lay(&layout, &layout.lay().ok()?, &bend).apply(&mut layout, &mut Touched::default());
    Some((
        layout,
        Some(Camera { eye: DVec3::new(0.0, -14.0, 11.0), at: DVec3::new(1.0, 4.0, 0.0), fov: 42.0 }),
    ))
}

fn field() -> Layout {
    let mut layout = Layout::default();
    (layout.sky.time, layout.sky.clouds) = (13.0, 0.0);
    let outline = [[-300.0, -300.0], [300.0, -300.0], [300.0, 300.0], [-300.0, 300.0]].map(DVec2::from);
    layout.patches.push(Patch {
        cover: Cover::Pasture,
        area: Area::Outline(outline.into()),
        heading: 0.0,
        level: None,
    });
    layout
}

/// A piece that heads north. Points are sharper than usual and have track on every end, to be told apart.
fn piece(mut shape: Shape) -> (Layout, Option<Camera>) {
    let (eye, at, fov) = match &mut shape {
        Shape::Arc { radius, angle, .. } => {
            (*radius, *angle) = (30.0, 70_f64.copysign(*angle));
            ([angle.signum() * 3.0, -14.0, 19.0], [angle.signum() * 4.0, 10.0, 0.0], 36.0)
        }
        Shape::Turnout { radius, hand, .. } => {
            *radius = 20.0;
            let side = hand.map_or(0.0, |hand| -4.0 * hand.sign());
            ([0.6 * side, -22.0, 34.0], [side, 26.0, 0.0], 17.0)
        }
        Shape::Crossing { kind, length, angle, .. } => {
            *angle = if *kind == PieceKind::Crossing { 50.0 } else { 20.0 };
            *length = crossing_length(*angle);
            let middle = *length / 2.0;
            if *kind == PieceKind::Crossing {
                ([0.0, middle - 14.0, 30.0], [0.0, middle, 0.0], 22.0)
            } else {
                ([-8.0, middle - 46.0, 22.0], [0.0, middle - 1.0, 0.0], 14.0)
            }
        }
        Shape::Turntable { .. } => ([-18.0, -16.0, 26.0], [0.0, 11.0, 0.0], 32.0),
        Shape::Straight { kind: PieceKind::EngineShed, .. } => ([-17.0, -24.0, 8.0], [0.0, 8.0, 3.5], 28.0),
        Shape::Straight { kind: PieceKind::LevelCrossing, .. } => {
            ([-10.0, -12.0, 10.0], [0.0, 4.0, 0.8], 28.0)
        }
        Shape::Straight { kind: PieceKind::CattleDock(_), .. } => {
            ([12.0, -12.0, 11.0], [-3.0, 11.0, 1.0], 28.0)
        }
        Shape::BufferStop => ([-3.5, -6.0, 3.4], [0.0, 0.6, 1.1], 26.0),
        _ => ([0.0, -3.0, 9.0], [0.0, 10.0, 0.7], 32.0),
    };
    let mut layout = field();
    let straight = Shape::Straight { kind: PieceKind::Straight, length: 60.0, grade: 0.0 };
    let lead = |end: &str| {
        let shape = match (&shape, end) {
            (Shape::Turnout { hand, .. }, "branch" | "end") if end == "branch" || hand.is_none() => {
                let way = hand.map_or(if end == "end" { -1.0 } else { 1.0 }, |hand| -hand.sign());
                Shape::Arc { radius: 18.0, angle: 60.0 * way, grade: 0.0, cant: None }
            }
            _ => straight.clone(),
        };
        TrackPiece::new(end, Placement::After(EndRef::new("it", end)), shape)
    };
    let is_points = matches!(shape, Shape::Turnout { .. } | Shape::Crossing { .. });
    layout.track.extend(shape.ends().take(if is_points { 4 } else { 1 }).map(lead));
    let start = Placement::At { at: Spot::from(DVec3::Z * 0.6), heading: 0.0 };
    layout.track.push(TrackPiece::new("it", start, shape));
    (layout, Some(Camera { eye: eye.into(), at: at.into(), fov }))
}
