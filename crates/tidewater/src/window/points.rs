//! Signs over the turnouts, which show how they lie and make them easy to click from any distance.

use eframe::egui::{self, Color32, CursorIcon, Pos2, Rect, Stroke, vec2};
use glam::DVec3;
use tidewater_rail::{Hand, Piece, PieceId, PieceKind, Simulation};
use tidewater_scene::Camera;

use super::theme;

const SIGN_RADIUS: f32 = 11.0;
/// More signs than this would hide the railway. The other turnouts can still be clicked.
const MOST_SIGNS: usize = 60;
/// A click within this many points of a turnout's centre lines throws it, however small it looks.
const SLACK: f32 = 7.0;

/// Draws the signs, and returns the turnout under the pointer.
pub fn show(
    ui: &egui::Ui,
    rect: Rect,
    camera: &Camera,
    simulation: &Simulation,
    pointer: Option<Pos2>,
) -> Option<PieceId> {
    let on_screen = |position: DVec3| {
        let point = camera.project(position, rect.aspect_ratio().into())?;
        Some(rect.lerp_inside(vec2(point.x as f32, point.y as f32)))
    };
    let pixels_per_metre = |position: DVec3| {
        rect.height() / (2.0 * camera.half_extent(1.0).y * camera.eye.distance(position)) as f32
    };
    let mut signs: Vec<(PieceId, &Piece, Hand, (Pos2, Pos2))> = Vec::new();
    let mut hovered: Option<(f32, PieceId)> = None;
    for (id, piece) in simulation.track().pieces() {
        let PieceKind::Turnout(hand) = piece.kind() else { continue };
        let toe = piece.start().position;
        let sign = on_screen(toe)
            .filter(|foot| rect.expand(60.0).contains(*foot) && signs.len() < MOST_SIGNS)
            .map(|foot| {
                let mut head = foot - vec2(0.0, 24.0 + 2.0 * pixels_per_metre(toe).min(30.0));
                // Turnouts seen in line get signs on taller posts.
                while signs.iter().any(|(.., (_, other))| other.distance(head) < 2.0 * SIGN_RADIUS + 2.0) {
                    head.y -= SIGN_RADIUS;
                }
                (foot, head)
            });
        signs.extend(sign.map(|sign| (id, piece, hand, sign)));
        let Some(pointer) = pointer else { continue };
        // How far the pointer is from each part, as a share of that part's reach.
        let on_track = centre_lines(piece).filter_map(|at| {
            Some(on_screen(at)?.distance(pointer) / (1.5 * pixels_per_metre(at)).max(SLACK))
        });
        let on_sign = sign.map(|(_, head)| head.distance(pointer) / (SIGN_RADIUS + 3.0));
        let miss = on_track.chain(on_sign).fold(f32::MAX, f32::min);
        if miss < hovered.map_or(1.0, |(best, _)| best) {
            hovered = Some((miss, id));
        }
    }
    let (painter, hovered) = (ui.painter_at(rect), hovered.map(|(_, id)| id));
    if hovered.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    }
    // The tallest posts first, so that they pass behind the other signs.
    for (id, piece, hand, (foot, head)) in signs.into_iter().rev() {
        let is_hovered = hovered == Some(id);
        if is_hovered && let Some(route) = piece.routes().get(piece.setting()) {
            let line = (0..=12)
                .filter_map(|step| on_screen(route.pose(route.length() * f64::from(step) / 12.0).position));
            painter.line(line.collect(), Stroke::new(3.0, theme::BRASS));
            let name =
                painter.layout_no_wrap(piece.id().to_owned(), egui::FontId::proportional(13.0), theme::TEXT);
            let place =
                egui::Align2::LEFT_CENTER.anchor_size(head + vec2(SIGN_RADIUS + 8.0, 0.0), name.size());
            painter.rect_filled(place.expand(4.0), 4, theme::PANEL.gamma_multiply(0.9));
            painter.galley(place.min, name, theme::TEXT);
        }
        let rim = if simulation.is_occupied(id) {
            theme::RED
        } else if is_hovered {
            theme::BRASS
        } else {
            theme::FAINT
        };
        painter.line_segment([foot, head], Stroke::new(1.0, Color32::from_white_alpha(110)));
        painter.circle(head, SIGN_RADIUS, theme::PANEL.gamma_multiply(0.9), Stroke::new(1.5, rim));
        let side = if hand == Hand::Left { -1.0 } else { 1.0 };
        let fork = head + vec2(-2.0 * side, 1.5);
        let mut arms = [fork + vec2(6.5 * side, -6.5), fork - vec2(0.0, 8.5)];
        if piece.setting() == 1 {
            arms.reverse();
        }
        painter.line_segment([fork, arms[0]], Stroke::new(1.2, theme::FAINT.gamma_multiply(0.6)));
        painter.line(vec![fork + vec2(0.0, 5.5), fork, arms[1]], Stroke::new(2.6, theme::BRASS));
    }
    hovered
}

/// Points a metre apart along every route.
fn centre_lines(piece: &Piece) -> impl Iterator<Item = DVec3> {
    piece.routes().iter().flat_map(|route| (0..=route.length() as u32).map(|s| route.pose(s.into()).position))
}
