//! Spreads a burst of mouse events over frames.
//!
//! egui looks at the mouse once a frame. On a slow adapter a whole click or drag can come between two frames,
//! and sliders and the camera would never see it. So each press and release gets a frame to itself.

use std::collections::VecDeque;

use eframe::egui::Event;

#[derive(Default)]
pub struct Pacing(VecDeque<Event>);

impl Pacing {
    /// Swaps the events that have arrived for those to handle now, and says whether more are waiting.
    pub fn admit(&mut self, events: &mut Vec<Event>) -> bool {
        self.0.extend(events.drain(..));
        let is_button = |event: &Event| matches!(event, Event::PointerButton { .. });
        let count = self.0.iter().position(is_button).map_or(self.0.len(), |button| {
            let has_moved = self.0.iter().take(button).any(|event| matches!(event, Event::PointerMoved(_)));
            button + usize::from(!has_moved)
        });
        events.extend(self.0.drain(..count));
        !self.0.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::{PointerButton, Pos2};

    use super::*;

    #[test]
    fn a_drag_between_two_frames_is_seen_step_by_step() {
        let button = |pressed| Event::PointerButton {
            pos: Pos2::ZERO,
            button: PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        let moved = || Event::PointerMoved(Pos2::ZERO);
        let (mut pacing, mut events) =
            (Pacing::default(), vec![moved(), button(true), moved(), moved(), button(false)]);
        let frames = [(); 4].map(|()| (pacing.admit(&mut events), std::mem::take(&mut events).len()));
        assert_eq!(frames, [(true, 1), (true, 1), (true, 2), (false, 1)]);
    }
}
