//! The track as lines over the picture, where the picture alone would not show it.

use std::ops::Range;

use eframe::egui::{Color32, Rect, Shape, Stroke};
use glam::DVec3;
use tidewater_land::Ground;
use tidewater_rail::{Route, Track};

use crate::window::look::{Overlay, theme};

/// The points between samples of a centre line.
const STEP: f32 = 9.0;
/// With more points to the metre than this, the rails themselves are clear enough.
const CLEAR: f32 = 3.0;
/// Rails with this many metres of ground over them are in a tunnel.
const COVER: f64 = 3.0;
/// Beyond this many pieces in sight, tunnels are not told from the rest.
const MOST_SOUNDED: usize = 300;

/// Dashes the track in tunnels and, in a plan, draws the rest too.
pub fn show(overlay: &Overlay, track: &Track, ground: &Ground, is_plan: bool) {
    let routes = track.pieces().flat_map(|(_, piece)| piece.routes());
    let seen = Vec::from_iter(routes.filter_map(|route| {
        let middle = route.pose(route.length() / 2.0).position;
        let size = overlay.points_per_metre(middle) * route.length() as f32;
        let reach = Rect::from_pos(overlay.place(middle)?).expand(size);
        (reach.intersects(overlay.rect) && (is_plan || size > 2.0 * STEP)).then_some((route, size))
    }));
    let is_sounded = seen.len() <= MOST_SOUNDED;
    for (route, size) in seen.into_iter().filter(|_| is_plan || is_sounded) {
        let points = along(route, (size / STEP).ceil().clamp(1.0, 40.0) as u32);
        let is_hidden = |at: DVec3| is_sounded && ground.height(at.truncate()) > at.z + COVER;
        let points = Vec::from_iter(points.map(|at| (at, is_hidden(at))));
        let mut first = 0;
        for run in points.chunk_by(|a, b| a.1 == b.1) {
            let line = points[first..].iter().take(run.len() + 1).map(|point| point.0);
            if run[0].1 {
                for run in overlay
                    .runs(line)
                    .into_iter()
                    .filter(|run| Rect::from_points(run).size().max_elem() < 5e3)
                {
                    let stroke = Stroke::new(1.8, Color32::from_white_alpha(190));
                    overlay.painter.extend(Shape::dashed_line(&run, stroke, 5.0, 4.0));
                }
            } else if is_plan && size < CLEAR * route.length() as f32 {
                overlay.line(line, 1.8, theme::TEXT);
            }
            first += run.len();
        }
    }
}

/// Draws part of a route as a line, if any of it is in sight.
pub fn stretch(
    overlay: &Overlay,
    route: &Route,
    Range { start, end }: Range<f64>,
    width: f32,
    colour: Color32,
) {
    let (middle, length) = (route.pose(start.midpoint(end)).position, end - start);
    let size = overlay.points_per_metre(middle) * length as f32;
    let is_in_sight = overlay.place(middle).is_some_and(|at| overlay.rect.expand(size).contains(at));
    if is_in_sight || middle.distance(overlay.camera.eye) < length {
        let steps = f64::from((size / STEP).ceil().clamp(1.0, 60.0));
        let points =
            (0..=steps as u32).map(|step| route.pose(start + length * f64::from(step) / steps).position);
        overlay.line(points, width, colour);
    }
}

/// The ends of `steps` equal lengths of a route.
pub fn along(route: &Route, steps: u32) -> impl Iterator<Item = DVec3> {
    (0..=steps).map(move |step| route.pose(route.length() * f64::from(step) / f64::from(steps)).position)
}
