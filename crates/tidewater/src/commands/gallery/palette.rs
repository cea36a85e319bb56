//! The sheet of thumbnails for the window's palettes.

use anyhow::{Context, Result};
use glam::{DVec2, DVec3};
use image::{GenericImage, RgbImage, imageops};
use tidewater_layout::{
    Area, Cover, Layout, Patch, Placement, Shape, Spot, TrackPiece,
    edit::{Touched, scenery::Line},
    stage::Stage,
    tide,
};
use tidewater_material::Quality;
use tidewater_rail::{End, PieceKind};
use tidewater_render::{Gpu, Options, Renderer};
use tidewater_scene::Camera;

use super::exhibits;
use crate::{
    commands::output,
    window::{THUMBNAIL, THUMBNAIL_COLUMNS, shelves},
};

pub(super) fn draw(gpu: &Gpu, quality: Quality) -> Result<RgbImage> {
    let (ids, [width, height]) = (Vec::from_iter(shelves::pictured()), THUMBNAIL);
    let mut sheet =
        RgbImage::new(THUMBNAIL_COLUMNS * width, (ids.len() as u32).div_ceil(THUMBNAIL_COLUMNS) * height);
    // Drawn at twice the size, or the small parts would drop out.
    let mut renderer = Renderer::new(gpu, Options::new([2 * width, 2 * height], quality));
    let bar = output::progress("Drawing", Some(ids.len() as u64));
    for (cell, id) in (0..).zip(ids) {
        let (layout, camera) = staged(id).with_context(|| format!("cannot stage {id}"))?;
        let simulation = layout.build().simulation.with_context(|| format!("cannot build {id}"))?;
        let mut stage = Stage::new(&layout, &simulation)?;
        let camera = camera.unwrap_or(stage.views()[0].1);
        stage.update(&simulation, 1.0, &camera);
        renderer.still(stage.scene(), &camera, |_| {})?;
        let large = RgbImage::from_raw(2 * width, 2 * height, renderer.read_srgb()?.into_flattened());
        let small =
            imageops::resize(&large.expect("it has the renderer's size"), width, height, imageops::Lanczos3);
        sheet.copy_from(&small, cell % THUMBNAIL_COLUMNS * width, cell / THUMBNAIL_COLUMNS * height)?;
        bar.inc(1);
    }
    Ok(sheet)
}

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
    line.lay(&layout, &bend).apply(&mut layout, &mut Touched::default());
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

/// A piece that heads north. Points are seen from close to their start, which spreads their fine angles out.
fn piece(mut shape: Shape) -> (Layout, Option<Camera>) {
    let (eye, at, fov) = match &mut shape {
        Shape::Arc { radius, angle, .. } => {
            (*radius, *angle) = (30.0, 70_f64.copysign(*angle));
            ([angle.signum() * 3.0, -14.0, 19.0], [angle.signum() * 4.0, 10.0, 0.0], 36.0)
        }
        Shape::Turnout { radius, hand, .. } => {
            *radius = 45.0;
            let side = hand.map_or(0.0, |hand| -0.7 * hand.sign());
            ([side, -18.0, 13.0], [side, 7.5, 0.0], 14.0)
        }
        Shape::Crossing { kind: PieceKind::Crossing, length, .. } => {
            ([1.0, -12.0, 17.0], [0.0, *length / 2.0, 0.0], 21.0)
        }
        Shape::Crossing { length, .. } => ([-2.4, -32.0, 12.0], [0.0, *length * 0.42, 0.0], 8.5),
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
    let entry = |id: &str, north, shape| {
        let start = Placement::At { at: Spot::from(DVec3::new(0.0, north, 0.7)), heading: 0.0 };
        TrackPiece { id: id.to_owned(), start, by: End::START, shape }
    };
    let is_crossing = matches!(shape, Shape::Crossing { .. });
    let approach =
        entry("in", -60.0, Shape::Straight { kind: PieceKind::Straight, length: 60.0, grade: 0.0 });
    layout.track.extend([entry("it", 0.0, shape)].into_iter().chain((!is_crossing).then_some(approach)));
    (layout, Some(Camera { eye: eye.into(), at: at.into(), fov }))
}
