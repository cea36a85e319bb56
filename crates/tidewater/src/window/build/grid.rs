//! The plan's grid and scale, and the edge of the layout's square.

use eframe::egui::{Align2, Color32, FontId, Stroke, vec2};
use glam::DVec2;
use tidewater_land::Ground;

use crate::window::look::{Overlay, theme};

/// The least points between lines.
const LEAST_GAP: f64 = 44.0;

/// Lines at round distances, at the height of the middle of the view, with their coordinates.
pub fn show(overlay: &Overlay, ground: &Ground) {
    let (middle, rect, painter) = (overlay.camera.at, overlay.rect, &overlay.painter);
    let scale = f64::from(overlay.points_per_metre(middle));
    let (step, half) = (round_step(LEAST_GAP / scale), ground.size() / 2.0);
    let reach = DVec2::new(rect.width().into(), rect.height().into()) / 2.0 / scale;
    let [low, high] =
        [-reach, reach].map(|side| (middle.truncate() + side).clamp(DVec2::splat(-half), DVec2::splat(half)));
    for axis in 0..2 {
        for line in (low[axis] / step).ceil() as i32..=(high[axis] / step).floor() as i32 {
            let [mut from, mut to] = [low, high];
            (from[axis], to[axis]) = (f64::from(line) * step, f64::from(line) * step);
            let Some((start, end)) =
                overlay.place(from.extend(middle.z)).zip(overlay.place(to.extend(middle.z)))
            else {
                continue;
            };
            painter.line_segment(
                [start, end],
                Stroke::new(1.0, Color32::from_white_alpha(if line % 5 == 0 { 90 } else { 38 })),
            );
            let (at, align) = if axis == 0 {
                (end + vec2(3.0, 2.0), Align2::LEFT_TOP)
            } else {
                (end - vec2(3.0, 1.0), Align2::RIGHT_BOTTOM)
            };
            painter.text(
                at,
                align,
                format!("{}", from[axis]),
                FontId::proportional(10.5),
                Color32::from_white_alpha(200),
            );
        }
    }
    overlay.label(rect.right_bottom() - vec2(4.0, 20.0), 0.0, format!("Squares of {step} m"), theme::PANEL);
}

pub fn edge(overlay: &Overlay, ground: &Ground) {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]]
        .map(|it| DVec2::from(it) * ground.size() / 2.0);
    overlay.draped(ground, &corners, 1.5, theme::BRASS);
}

/// The least of 1, 2 or 5 times a power of ten that is at least some length.
pub fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.max(1.0).log10().floor());
    [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|step| *step >= least).unwrap_or(10.0 * power)
}

#[cfg(test)]
mod tests {
    #[test]
    fn squares_have_round_sides() {
        assert_eq!([0.2, 1.5, 20.0, 37.0, 501.0].map(super::round_step), [1.0, 2.0, 20.0, 50.0, 1000.0]);
    }
}
