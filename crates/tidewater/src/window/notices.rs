//! Short messages over the picture. They go to standard error too, as a log.

use std::time::{Duration, Instant};

use eframe::egui::{self, Align2, FontId, Rect, vec2};

use super::theme;

const SHOWN_FOR: Duration = Duration::from_secs(4);
const MOST_SHOWN: usize = 4;

#[derive(Default)]
pub struct Notices(Vec<(Instant, String)>);

impl Notices {
    pub fn say(&mut self, text: String) {
        crate::commands::output::say(tidewater_input::printable(&text));
        self.0.push((Instant::now(), text));
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    pub fn show(&mut self, ui: &egui::Ui, rect: Rect) {
        self.0.retain(|(since, _)| since.elapsed() < SHOWN_FOR);
        let painter = ui.painter_at(rect);
        for (row, (since, text)) in self.0.iter().enumerate() {
            let galley = painter.layout_no_wrap(text.clone(), FontId::proportional(15.0), theme::TEXT);
            let place = Align2::CENTER_TOP
                .anchor_size(rect.center_top() + vec2(0.0, 18.0 + 34.0 * row as f32), galley.size());
            painter.rect_filled(place.expand2(vec2(12.0, 6.0)), 6, theme::PANEL.gamma_multiply(0.9));
            painter.galley(place.min, galley, theme::TEXT);
            ui.ctx().request_repaint_after(SHOWN_FOR.saturating_sub(since.elapsed()));
        }
    }
}
