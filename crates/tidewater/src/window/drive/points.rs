//! Signs over turnouts and slips, which show how they lie and make them easy to click from any distance.

use eframe::egui::{Color32, Pos2, Rect, Stroke, Vec2, vec2};
use glam::{DVec2, DVec3};
use tidewater_rail::{End, Piece, PieceId, PieceKind, Simulation};

use super::signals;
use crate::window::{
    build::diagram::along,
    look::{Overlay, theme},
    project::Project,
};

const SIGN_RADIUS: f32 = 13.0;
/// Half the width and height of the diagram on a sign.
const DIAGRAM: Vec2 = vec2(6.5, 8.0);
/// More signs than this would hide the railway. The other points can still be clicked.
const MOST_SIGNS: usize = 60;
/// A click within this many points of a piece's centre lines throws it, however small it looks.
const SLACK: f32 = 7.0;

/// Where the sign of some points is in the window.
pub struct Sign {
    id: PieceId,
    foot: Pos2,
    head: Pos2,
}

impl Sign {
    /// With its post.
    pub fn place(&self) -> Rect {
        Rect::from_center_size(self.head, Vec2::splat(2.0 * SIGN_RADIUS)).union(Rect::from_pos(self.foot))
    }
}

/// Those that are in sight.
pub fn signs(overlay: &Overlay, simulation: &Simulation) -> Vec<Sign> {
    let mut signs: Vec<Sign> = Vec::new();
    for (id, piece) in simulation.track().pieces().filter(|(_, piece)| !piece.settings().is_empty()) {
        let post = post(piece);
        let is_shown = |foot: &Pos2| overlay.rect.expand(60.0).contains(*foot) && signs.len() < MOST_SIGNS;
        let Some(foot) = overlay.place(post).filter(is_shown) else { continue };
        let mut head = foot - vec2(0.0, 24.0 + 2.0 * overlay.points_per_metre(post).min(30.0));
        // Points seen in line get signs on taller posts.
        while signs.iter().any(|other| other.head.distance(head) < 2.0 * SIGN_RADIUS + 2.0) {
            head.y -= SIGN_RADIUS;
        }
        signs.push(Sign { id, foot, head });
    }
    signs
}

/// Draws the signs, and returns the points whose sign is under the pointer or, if it `meets_rails`, whose track is.
pub fn show(
    overlay: &Overlay,
    project: &Project,
    signs: &[Sign],
    pointer: Option<Pos2>,
    meets_rails: bool,
) -> Option<PieceId> {
    let simulation = &project.simulation;
    let mut hovered: Option<(f32, PieceId, Pos2)> = None;
    for (id, piece) in simulation.track().pieces().filter(|(_, piece)| !piece.settings().is_empty()) {
        let Some(pointer) = pointer else { break };
        // How far the pointer is from each part, as a share of that part's reach.
        let centre_lines = piece.routes().iter().flat_map(|route| along(route, route.length() as u32 + 1));
        let on_track = centre_lines.filter_map(|at| {
            Some(overlay.place(at)?.distance(pointer) / (1.5 * overlay.points_per_metre(at)).max(SLACK))
        });
        let head = signs.iter().find(|sign| sign.id == id).map(|sign| sign.head);
        let miss = match head.map(|head| head.distance(pointer) / (SIGN_RADIUS + 2.0)) {
            // A sign is in front of whatever track lies behind it.
            Some(miss @ ..1.0) => miss - 1.0,
            _ => on_track.filter(|_| meets_rails).fold(f32::MAX, f32::min),
        };
        if miss < hovered.map_or(1.0, |(best, ..)| best) {
            hovered = Some((miss, id, head.filter(|head| overlay.rect.contains(*head)).unwrap_or(pointer)));
        }
    }
    if let Some((_, id, _)) = hovered {
        let piece = simulation.track().piece(id);
        for (_, route) in piece.routes().iter().enumerate().filter(|(index, _)| piece.is_open(*index)) {
            let line = along(route, 12).filter_map(|at| overlay.place(at));
            overlay.painter.line(line.collect(), Stroke::new(3.0, theme::BRASS));
        }
    }
    // The tallest posts first, so that they pass behind the other signs.
    for &Sign { id, foot, head } in signs.iter().rev() {
        let rim = match hovered {
            _ if simulation.is_occupied(id) => theme::RED,
            Some((_, under, _)) if under == id => theme::BRASS,
            _ => theme::FAINT,
        };
        overlay.painter.line_segment([foot, head], Stroke::new(1.0, Color32::from_white_alpha(110)));
        sign(overlay, simulation.track().piece(id), head, rim);
        if simulation.locked_by(id).is_some() {
            padlock(overlay, head + Vec2::splat(0.8 * SIGN_RADIUS));
        }
    }
    let (_, id, mark) = hovered?;
    let state = state(simulation.track().piece(id));
    if let Some(lock) = lock(project, id) {
        overlay.label(mark, SIGN_RADIUS, format!("{state}\nLocked for {lock}"), theme::PANEL);
    } else if simulation.is_occupied(id) {
        let warning = format!("{state}\nA train is on it. Throwing it now can derail the train.");
        overlay.label(mark, SIGN_RADIUS, warning, theme::RED);
    } else {
        overlay.label(mark, SIGN_RADIUS, state, theme::PANEL);
    }
    Some(id)
}

/// A piece's name and how its points lie, in words.
pub fn state(piece: &Piece) -> String {
    let ways = match piece.kind() {
        PieceKind::Section => {
            let settings = piece.settings();
            let name = settings.get(piece.setting()).map_or("", |setting| &setting.name);
            return format!("{} set to {name} ({} of {})", piece.id(), piece.setting() + 1, settings.len());
        }
        PieceKind::Wye => ["for the left road", "for the right road"],
        PieceKind::SingleSlip => ["straight across", "for the curve"],
        PieceKind::DoubleSlip => ["straight across", "for the curves"],
        _ => ["straight on", "for the branch"],
    };
    format!("{} set {}", piece.id(), ways[piece.setting()])
}

/// For whom some points are locked, if they are.
pub fn lock(project: &Project, piece: PieceId) -> Option<String> {
    project.simulation.locked_by(piece).map(|holder| signals::holder(project, holder))
}

fn padlock(overlay: &Overlay, middle: Pos2) {
    overlay.painter.circle_filled(middle - vec2(0.0, 1.5), 7.5, theme::PANEL);
    overlay.painter.circle_stroke(middle - vec2(0.0, 3.0), 2.4, (1.3, theme::AMBER));
    overlay.painter.rect_filled(
        Rect::from_center_size(middle + vec2(0.0, 0.5), vec2(8.0, 6.0)),
        1,
        theme::AMBER,
    );
}

fn sign(overlay: &Overlay, piece: &Piece, head: Pos2, rim: Color32) {
    overlay.painter.circle(head, SIGN_RADIUS, theme::PANEL.gamma_multiply(0.9), Stroke::new(1.5, rim));
    // Up the sign is away from the camera, so that its left is the picture's left.
    let away = piece.start().direction.dot(overlay.camera.axes()[2]).signum() as f32;
    let lines = diagram(piece);
    let [closed, open] = [Stroke::new(1.0, theme::FAINT.gamma_multiply(0.5)), Stroke::new(2.2, theme::BRASS)];
    for (is_open, stroke) in [(false, closed), (true, open)] {
        for (_, line) in lines.iter().enumerate().filter(|(route, _)| piece.is_open(*route) == is_open) {
            let line = line.iter().map(|at| head + vec2(at.x as f32, -at.y as f32) * DIAGRAM * away);
            overlay.painter.line(line.collect(), stroke);
        }
    }
}

/// Where a sign stands: at a turnout's toe, or in the middle of whatever has none.
fn post(piece: &Piece) -> DVec3 {
    let is_toe = |end: &End| (0..piece.routes().len()).all(|route| piece.joins(route).contains(&Some(*end)));
    let middles = piece.routes().iter().map(|route| route.pose(route.length() / 2.0).position);
    let toe = piece.ends().find(|(end, _)| is_toe(end));
    toe.map_or_else(|| middles.sum::<DVec3>() / piece.routes().len() as f64, |(_, toe)| toe.position)
}

/// Each route as a line that runs up a square from -1 to 1. Real points part too finely to read, so they are
/// widened to fill it.
fn diagram(piece: &Piece) -> Vec<Vec<DVec2>> {
    // A slip's first two routes are the lines that cross, and it stands upright between them.
    let ahead = piece.start().ahead();
    let ways = piece.routes().iter().take(2).map(|route| route.pose(0.0).ahead());
    let up: DVec2 = ways.map(|way| way * way.dot(ahead).signum()).sum();
    let turned = |at: DVec3| DVec2::new(at.truncate().perp_dot(up), at.truncate().dot(up));
    let mut lines: Vec<Vec<_>> =
        piece.routes().iter().map(|route| along(route, 8).map(turned).collect()).collect();
    let (low, high) = lines
        .iter()
        .flatten()
        .fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(*at), high.max(*at)));
    lines
        .iter_mut()
        .flatten()
        .for_each(|at| *at = (2.0 * *at - low - high) / (high - low).max(DVec2::splat(0.1)));
    lines
}

#[cfg(test)]
mod tests {
    use tidewater_rail::{Hand, Pose};

    use super::*;

    /// How far to the right each route begins and ends.
    fn sides(piece: &Piece) -> Vec<[i32; 2]> {
        diagram(piece).iter().map(|line| [line[0], line[8]].map(|at| at.x.round() as i32)).collect()
    }

    #[test]
    fn a_diagram_has_the_shape_of_its_piece_whichever_way_that_faces() {
        for heading in [0.0, 100.0, 235.0] {
            let start = Pose::from_heading(DVec3::new(900.0, -40.0, 7.0), heading);
            assert_eq!(sides(&Piece::turnout("", start, Hand::Left, 190.0, 0.0)), [[1, 1], [1, -1]]);
            assert_eq!(sides(&Piece::wye("", start, 190.0, 0.02)), [[0, -1], [0, 1]]);
            let slip = Piece::crossing("", PieceKind::DoubleSlip, start, 33.0, 6.3, 0.0);
            assert_eq!(sides(&slip), [[1, -1], [-1, 1], [1, 1], [-1, -1]]);
        }
    }
}
