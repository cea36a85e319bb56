//! A line on the ground that is being drawn, by clicks or by a drag.

use eframe::egui::Key;
use glam::DVec2;

use crate::window::{look::theme, pointer::Hand};

/// A click within this many points of the last corner, or of the first, ends the line.
const CLOSING: f32 = 9.0;
const MOST_POINTS: usize = 1_000;

#[derive(Default)]
pub struct Sketch {
    points: Vec<DVec2>,
    /// Whether it is being drawn by one drag.
    pub is_freehand: bool,
}

impl Sketch {
    /// Follows one frame of the mouse. Gives the line so far with the pointer as its last point, and whether it is done.
    pub fn follow(&mut self, hand: &Hand) -> (Vec<DVec2>, bool) {
        let (pointer, ground) = (hand.pointer, hand.project.stage.ground());
        let at = hand.surface().map(|at| at.truncate());
        let is_near = |point: Option<&DVec2>, points: f32| {
            let place =
                point.and_then(|point| hand.overlay.place(point.extend(ground.height_or_sea(*point))));
            place.zip(pointer.at).is_some_and(|(place, at)| place.distance(at) < points)
        };
        if hand.pressed(Key::Escape) {
            self.clear();
        } else if hand.pressed(Key::Backspace) {
            self.points.pop();
        }
        let mut is_done = pointer.is_dismissed || hand.pressed(Key::Enter);
        if pointer.is_pressed {
            let is_closed = self.points.len() > 2 && is_near(self.points.first(), CLOSING);
            is_done |= is_closed || self.points.len() > 1 && is_near(self.points.last(), CLOSING);
            self.is_freehand &= !self.points.is_empty();
            self.points.extend(if is_closed {
                self.points.first().copied()
            } else {
                at.filter(|_| !is_near(self.points.last(), CLOSING))
            });
        } else if pointer.is_dragged && (self.is_freehand || self.points.len() == 1) {
            self.is_freehand = true;
            self.points.extend(
                at.filter(|_| !is_near(self.points.last(), if pointer.is_released { 1.0 } else { CLOSING })),
            );
            is_done |= pointer.is_released;
        }
        if is_done || self.points.len() >= MOST_POINTS {
            return (std::mem::take(&mut self.points), true);
        }
        let corners = self.points.iter().filter(|_| !self.is_freehand).chain(&at);
        corners.for_each(|at| hand.overlay.dot(at.extend(ground.height_or_sea(*at)), 3.5, theme::GHOST));
        (self.points.iter().copied().chain(at.filter(|_| self.is_begun())).collect(), false)
    }

    pub fn is_begun(&self) -> bool {
        !self.points.is_empty()
    }

    pub fn clear(&mut self) {
        self.points.clear();
    }
}
