//! Track that is not laid yet, drawn over the picture so that it follows the mouse on any adapter.

use eframe::egui::{Color32, Mesh, Stroke};
use glam::DVec3;
use tidewater_land::Ground;
use tidewater_layout::{
    advice::Limits,
    edit::track::{Figures, Proposal},
};
use tidewater_rail::{Piece, Pose, rail_centres};

use super::diagram;
use crate::window::{
    look::{Overlay, theme},
    pointer::Hand,
};

/// Beyond this many pieces, each is only a line.
const MOST_IN_FULL: usize = 60;

/// Draws a proposal, with its figures or its fault beside the pointer.
pub fn propose(hand: &Hand, proposal: &Proposal) {
    propose_with(hand, proposal, None);
}

/// The same, with a first line of words.
pub fn propose_with(hand: &Hand, proposal: &Proposal, first: Option<String>) {
    let warnings = Limits::warnings(&hand.project.layout().plan, &proposal.pieces);
    let colour = match (&proposal.fault, warnings.is_empty()) {
        (Some(_), _) => theme::FAULT,
        (None, false) => theme::AMBER,
        (None, true) => theme::GHOST,
    };
    pieces(hand.overlay, &proposal.pieces.iter().collect::<Vec<_>>(), colour);
    proposal
        .pieces
        .iter()
        .take(MOST_IN_FULL)
        .for_each(|piece| props(hand.overlay, hand.project.stage.ground(), piece, colour));
    let lines = first.into_iter().chain(proposal.fault.clone()).chain(proposal.figures.map(words));
    // Track that is refused needs no advice, whose limits would only seem to contradict the refusal's.
    let lines = Vec::from_iter(lines.chain(warnings.into_iter().filter(|_| proposal.fault.is_none())));
    if !lines.is_empty() {
        hand.tell(lines.join("\n"), proposal.fault.is_some());
    }
}

pub fn words(Figures { length, radius, turn, grade }: Figures) -> String {
    let curve = radius.map_or("straight".to_owned(), |radius| format!("radius {radius:.0} m"));
    let slope = if grade.abs() < 0.05 { "level".to_owned() } else { format!("{grade:+.1}%") };
    let turn = turn.map_or(String::new(), |turn| format!(", {turn:.0}°"));
    format!("{length:.0} m  ·  {curve}{turn}  ·  {slope}")
}

pub fn pieces(overlay: &Overlay, pieces: &[&Piece], colour: Color32) {
    let is_full = pieces.len() <= MOST_IN_FULL;
    for piece in pieces {
        let scale = overlay.points_per_metre(piece.start().position);
        for route in piece.routes() {
            let steps = (route.length() / if is_full { 3.0 } else { 25.0 }).ceil().clamp(2.0, 150.0);
            let poses = Vec::from_iter(
                (0..=steps as u32).map(|step| route.pose(route.length() * f64::from(step) / steps)),
            );
            if is_full {
                ribbon(overlay, &poses, colour);
            }
            let sides: &[f64] = if is_full && scale > 2.5 { &[-0.5, 0.5] } else { &[0.0] };
            for side in sides {
                overlay.line(
                    poses.iter().map(|pose| beside(pose, side * rail_centres(piece.gauge()))),
                    if sides.len() > 1 { 1.5 } else { 2.5 },
                    colour,
                );
            }
        }
        if let Some(deck) = piece.deck() {
            let rim = (0..=40).map(|step| {
                glam::DVec2::from_angle(f64::from(step) * std::f64::consts::TAU / 40.0) * deck.radius
            });
            overlay.line(rim.map(|out| deck.centre + out.extend(0.0)), 2.0, colour);
        }
        if piece.routes().is_empty() {
            overlay.cage(
                piece.start().position,
                piece.start().rotation(),
                [DVec3::new(0.0, -1.2, 0.0), DVec3::new(2.0, 1.2, 1.3)],
                colour,
            );
        }
        for (_, end) in piece.ends().filter(|_| is_full) {
            let half = f64::from(5.0 / scale).max(1.8);
            overlay.line([beside(&end, -half), beside(&end, half)], 1.8, colour);
        }
    }
}

fn beside(pose: &Pose, left: f64) -> DVec3 {
    pose.position + (pose.ahead().perp() * left).extend(0.0)
}

/// The width of the ballast, with sleepers where they can be told apart.
fn ribbon(overlay: &Overlay, poses: &[Pose], colour: Color32) {
    let (mut mesh, mut was_seen) = (Mesh::default(), false);
    for pose in poses {
        let scale = overlay.points_per_metre(pose.position);
        let half = f64::from(3.0 / scale).max(1.8);
        let edges = overlay.place(beside(pose, half)).zip(overlay.place(beside(pose, -half)));
        let edges = edges.filter(|(left, _)| overlay.rect.expand(2_000.0).contains(*left));
        if let Some((left, right)) = edges {
            let first = mesh.vertices.len() as u32;
            [left, right].into_iter().for_each(|at| mesh.colored_vertex(at, colour.gamma_multiply(0.3)));
            if was_seen {
                mesh.add_triangle(first - 2, first - 1, first);
                mesh.add_triangle(first - 1, first, first + 1);
            }
            if scale > 2.5 {
                overlay.painter.line_segment(
                    [left.lerp(right, 0.14), left.lerp(right, 0.86)],
                    Stroke::new(1.0, colour.gamma_multiply(0.7)),
                );
            }
        }
        was_seen = edges.is_some();
    }
    overlay.painter.add(mesh);
}

/// Uprights from the rails to the ground, which show how far over or under it they run.
fn props(overlay: &Overlay, ground: &Ground, piece: &Piece, colour: Color32) {
    let Some(route) = piece.routes().first() else { return };
    for rails in diagram::along(route, (route.length() / 15.0).ceil().min(30.0) as u32) {
        let foot = rails.with_z(ground.height(rails.truncate()));
        if (rails.z - foot.z).abs() > 1.5 {
            overlay.line(
                [rails, foot],
                1.0,
                if foot.z > rails.z { theme::AMBER } else { colour }.gamma_multiply(0.7),
            );
        }
    }
}
