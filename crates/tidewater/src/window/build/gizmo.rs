//! The handles that move, lift, turn and scale a selection.

use std::f64::consts::TAU;

use eframe::egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use glam::{DVec2, DVec3};
use tidewater_layout::edit::Move;

use crate::window::{
    look::{Overlay, theme},
    pick,
    pointer::Hand,
};

/// In points: the length of an arrow, the radius of the ring, and how near the pointer must be to a handle.
const ARROW: f32 = 52.0;
const RING: f32 = 70.0;
const GRASP: f32 = 8.0;
/// Turns go by this many degrees, unless Shift is held.
const TURN_STEP: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Free,
    East,
    North,
    Up,
    Turn,
    Scale,
}

#[derive(Clone, Copy)]
pub struct Gizmo {
    pub pivot: DVec3,
    pub can_scale: bool,
}

impl Gizmo {
    /// Draws the handles, and gives the one at the pointer. One that is `held` is lit instead.
    pub fn show(self, overlay: &Overlay, pointer: Option<Pos2>, held: Option<Handle>) -> Option<Handle> {
        let hub = overlay.place(self.pivot)?;
        let metre = f64::from(1.0 / overlay.points_per_metre(self.pivot));
        let arrow = |way: DVec3| {
            let tip = overlay
                .place(self.pivot + way * metre * f64::from(ARROW))
                .filter(|tip| tip.distance(hub) > 12.0)?;
            Some(hub + (tip - hub).normalized() * tip.distance(hub).clamp(0.6 * ARROW, ARROW))
        };
        let arrows = [
            (Handle::East, arrow(DVec3::X), Color32::from_rgb(240, 96, 84)),
            (Handle::North, arrow(DVec3::Y), Color32::from_rgb(130, 220, 110)),
            (Handle::Up, arrow(DVec3::Z), Color32::from_rgb(110, 170, 255)),
        ];
        let rim = |step: u32| {
            (DVec2::from_angle(f64::from(step) * TAU / 72.0) * metre * f64::from(RING)).extend(0.0)
        };
        let ring = Vec::from_iter((0..=72).filter_map(|step| overlay.place(self.pivot + rim(step))));
        let corner = self.can_scale.then_some(hub + vec2(-0.8, -0.8) * RING);

        let hovered = pointer.and_then(|at| {
            let on_arrow = |tip: Pos2| {
                (3..=11_u8).any(|step| hub.lerp(tip, f32::from(step) / 10.0).distance(at) < GRASP)
            };
            ((at.distance(hub) < GRASP + 3.0).then_some(Handle::Free))
                .or(corner.filter(|corner| corner.distance(at) < GRASP + 2.0).map(|_| Handle::Scale))
                .or(arrows.iter().rev().find(|(_, tip, _)| tip.is_some_and(on_arrow)).map(|arrow| arrow.0))
                .or(ring.iter().any(|point| point.distance(at) < GRASP).then_some(Handle::Turn))
        });
        let ink = |handle: Handle, colour: Color32| {
            if held.or(hovered) == Some(handle) { Color32::WHITE } else { colour }
        };
        let (painter, edge) = (&overlay.painter, Stroke::new(1.0, theme::DIAL));
        painter.line(ring.clone(), Stroke::new(4.5, Color32::from_black_alpha(90)));
        painter.line(ring, Stroke::new(2.5, ink(Handle::Turn, theme::BRASS)));
        for (handle, tip, colour) in
            arrows.into_iter().filter_map(|(handle, tip, colour)| Some((handle, tip?, colour)))
        {
            let way = (tip - hub).normalized();
            painter.line_segment([hub, tip], Stroke::new(4.5, Color32::from_black_alpha(90)));
            painter.line_segment([hub, tip], Stroke::new(2.5, ink(handle, colour)));
            let head = vec![
                tip + way * 9.0,
                tip - way * 4.0 - way.rot90() * 5.5,
                tip - way * 4.0 + way.rot90() * 5.5,
            ];
            painter.add(Shape::convex_polygon(head, ink(handle, colour), edge));
        }
        if let Some(corner) = corner {
            painter.line_segment([hub, corner], Stroke::new(1.0, Color32::from_white_alpha(110)));
            painter.rect(
                Rect::from_center_size(corner, Vec2::splat(11.0)),
                2,
                ink(Handle::Scale, theme::BRASS),
                edge,
                eframe::egui::StrokeKind::Middle,
            );
        }
        painter.circle(hub, 7.5, ink(Handle::Free, theme::CHOSEN), edge);
        hovered
    }

    /// The move that dragging a handle from one point of the picture to another asks for.
    pub fn dragged(self, hand: &Hand, handle: Handle, [from, to]: [Pos2; 2]) -> Option<Move> {
        let (overlay, mut by) = (hand.overlay, Move::about(self.pivot.truncate()));
        let on_plane = |at: Pos2| {
            let ray = pick::ray(&overlay.camera, overlay.rect, at);
            let near = |point: &DVec3| point.distance(ray.from) < 8.0 * self.pivot.distance(ray.from);
            Some((ray.level(self.pivot.z).filter(near)? - self.pivot).truncate())
        };
        let tenths = |value: f64| (value * 10.0).round() / 10.0 + 0.0;
        match handle {
            Handle::Free | Handle::East | Handle::North => {
                let kept = DVec2::new((handle != Handle::North).into(), (handle != Handle::East).into());
                by.shift = ((on_plane(to)? - on_plane(from)?) * kept).map(tenths).extend(0.0);
            }
            // Finer than the pointer from afar, where a point of the picture would be a steep climb.
            Handle::Up => {
                by.shift.z = tenths(
                    f64::from(from.y - to.y) / f64::from(overlay.points_per_metre(self.pivot)).max(10.0),
                )
            }
            Handle::Turn => {
                let turn = -on_plane(from)?.angle_to(on_plane(to)?).to_degrees();
                by.turn = if hand.pointer.modifiers.shift {
                    tenths(turn)
                } else {
                    (turn / TURN_STEP).round() * TURN_STEP + 0.0
                };
            }
            Handle::Scale => {
                let hub = overlay.place(self.pivot)?;
                by.scale = (f64::from(to.distance(hub) / from.distance(hub)) * 20.0).round().max(1.0) / 20.0;
            }
        }
        by.turn.is_finite().then_some(by)
    }
}

/// A move in words.
pub fn words(handle: Handle, by: Move) -> String {
    match handle {
        Handle::Up => format!("{:+.1} m", by.shift.z),
        Handle::Turn => format!("{:+.1}°", by.turn),
        Handle::Scale => format!("{:.0}%", 100.0 * by.scale),
        _ => format!("{:.1} m", by.shift.length()),
    }
}
