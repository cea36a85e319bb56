//! The card over the picture that shows what its frames cost.

use eframe::egui::{self, Align2, Color32, FontId, Rect, RichText, Sense, Shape, Stroke, pos2, vec2};

use super::{
    Lap, Meter,
    meter::{HISTORY, Memory},
};
use crate::window::look::{panel, theme};

const WIDTH: f32 = 200.0;
const ROW: f32 = 15.0;
const GRAPH_HEIGHT: f32 = 44.0;
/// The height of all that is not a pass.
const OTHERWISE: f32 = 265.0;
const PROCESSOR: Color32 = theme::GHOST;
const DEVICE: Color32 = theme::BRASS;

/// The passes whose names do not say what they draw.
const MEANINGS: [(&str, &str); 8] = [
    ("sky tables", "The colours of the sky and of its light."),
    ("g-buffer", "The ground and every solid thing, before they are lit."),
    ("cubemaps", "What water mirrors where it has no true reflection."),
    ("banks", "Wet ground beside water, and the light on its bed."),
    ("heavens", "The sun, the moon and the stars."),
    ("air", "Sky, haze and fog."),
    (
        "anti-aliasing",
        "Blending in earlier frames, which smooths edges and makes up pixels that were not shaded.",
    ),
    ("bloom", "The glow round bright things."),
];

/// What the card says beside its measurements.
pub struct Caption {
    /// The level in force.
    pub level: String,
    /// The seconds that a frame should last.
    pub budget: f64,
    /// Whether the picture is finished, so that no more frames are drawn.
    pub is_at_rest: bool,
    pub has_timestamps: bool,
}

impl Meter {
    /// It starts in the corner of the `picture`, clear of the compass, and can be dragged. It steps aside for panels.
    pub fn show(&self, context: &egui::Context, picture: Rect, caption: &Caption) {
        let id = egui::Id::unique("figures");
        let moved = context.data(|data| data.get_temp(id)).unwrap_or(vec2(-56.0, 8.0));
        let mut corner = picture.right_top() + moved;
        let own = Rect::from_min_max(corner - vec2(WIDTH, 0.0), corner + vec2(0.0, OTHERWISE));
        if panel::claimed(context).intersects(own) {
            corner.x = panel::claimed(context).left() - 8.0;
        }
        let area = egui::Area::new(id).pivot(Align2::RIGHT_TOP);
        let area = area.fixed_pos(corner).constrain_to(picture).sense(Sense::drag());
        let shown = area.show(context, |ui| {
            theme::card(9).show(ui, |ui| {
                ui.set_width(WIDTH);
                ui.spacing_mut().item_spacing.y = 0.0;
                self.frames(ui, caption);
                self.by_pass(ui, caption, ((picture.height() - OTHERWISE) / ROW) as usize);
                self.counts(ui);
            });
        });
        if shown.response.dragged() {
            let moved = shown.response.rect.right_top() + shown.response.drag_delta() - picture.right_top();
            context.data_mut(|data| data.insert_temp(id, moved));
        }
    }

    fn frames(&self, ui: &mut egui::Ui, caption: &Caption) {
        let Lap { interval, processor, device } = self.mean;
        let rate = match interval.recip() {
            _ if caption.is_at_rest || self.laps.is_empty() => "At rest".to_owned(),
            rate => format!("{rate:.*} fps", usize::from(rate < 10.0)),
        };
        let (left, right) = (RichText::new(rate).size(15.0), RichText::new(ms(interval)).size(15.0));
        egui::Sides::new().height(20.0).show(ui, |ui| ui.label(left), |ui| ui.label(right));
        ui.add_space(3.0);
        self.graph(ui, caption.budget);
        ui.add_space(4.0);
        row(ui, "Quality", &caption.level, theme::FAINT);
        row(ui, "Processor", &ms(processor), PROCESSOR)
            .on_hover_text("Input, trains, culling and the interface.");
        if let Some(device) = device {
            // The processor and the device work side by side.
            row(ui, "Interface and waiting", &ms((interval - device.max(processor)).max(0.0)), theme::FAINT)
                .on_hover_text(
                    "The rest of the frame: drawing the interface, showing it, and waiting for the display.",
                );
        }
        let unknown = if caption.has_timestamps { "…" } else { "has no timestamps" };
        row(ui, "Graphics device", &device.map_or(unknown.to_owned(), ms), DEVICE);
    }

    /// A bar for each frame, a line for the processor and one for the device, and a dashed one for the budget.
    fn graph(&self, ui: &mut egui::Ui, budget: f64) {
        let (rect, _) = ui.allocate_exact_size(vec2(WIDTH, GRAPH_HEIGHT), Sense::hover());
        let (painter, step) = (ui.painter_at(rect), WIDTH / HISTORY as f32);
        // It changes by whole budgets, and not for one stall.
        let top = budget * (1.5 * self.mean.interval / budget).ceil().max(2.0);
        let height = |seconds: f64| rect.bottom() - GRAPH_HEIGHT * (seconds / top).min(0.99) as f32;
        let placed = || {
            (0_u16..)
                .zip(self.laps.iter().rev())
                .map(|(age, lap)| (rect.right() - step * f32::from(age), lap))
        };
        painter.rect_filled(rect, 3, theme::DIAL);
        for (x, lap) in placed() {
            let colour = if lap.interval > 1.25 * budget { theme::RED } else { theme::GREEN };
            let bar = Rect::from_min_max(pos2(x - step, height(lap.interval)), pos2(x, rect.bottom()));
            painter.rect_filled(bar, 0, colour.gamma_multiply(0.45));
        }
        let across = [rect.left(), rect.right()].map(|x| pos2(x, height(budget)));
        painter.extend(Shape::dashed_line(&across, Stroke::new(1.0, theme::FAINT), 3.0, 3.0));
        let line = |seconds: fn(&Lap) -> Option<f64>, colour| {
            let points = placed().filter_map(|(x, lap)| Some(pos2(x - step / 2.0, height(seconds(lap)?))));
            painter.line(points.collect(), Stroke::new(1.0, colour));
        };
        line(|lap| Some(lap.processor), PROCESSOR);
        line(|lap| lap.device, DEVICE);
    }

    /// Those that take longest, in the order of a frame, and the sum of the others: the `most` rows in all.
    fn by_pass(&self, ui: &mut egui::Ui, caption: &Caption, most: usize) {
        let longest = self.passes.iter().map(|(_, seconds)| *seconds).fold(caption.budget / 4.0, f64::max);
        let rank = |seconds: f64| self.passes.iter().filter(|(_, other)| *other > seconds).count();
        let most = if self.passes.len() > most { most.saturating_sub(1) } else { most };
        let (own, rest): (Vec<_>, Vec<_>) =
            self.passes.iter().copied().partition(|(_, seconds)| rank(*seconds) < most);
        let rest = rest.iter().map(|(_, seconds)| *seconds).reduce(|a, b| a + b);
        for (name, seconds) in own.into_iter().chain(rest.map(|sum| ("other passes", sum))) {
            let corner = ui.cursor().min + vec2(8.0, 1.0);
            let bar = Rect::from_min_size(
                corner,
                vec2((WIDTH - 62.0) * (seconds / longest).min(1.0) as f32, ROW - 2.0),
            );
            ui.painter().rect_filled(bar, 2, DEVICE.gamma_multiply(0.28));
            let shown = row(ui, &format!("    {}", panel::sentence(name)), &ms(seconds), theme::FAINT);
            if let Some((_, meaning)) = MEANINGS.iter().find(|(own, _)| *own == name) {
                shown.on_hover_text(*meaning);
            }
        }
    }

    fn counts(&self, ui: &mut egui::Ui) {
        ui.separator();
        row(ui, "Draws", &grouped(self.draws.into()), theme::FAINT);
        row(ui, "Triangles", &grouped(self.triangles), theme::FAINT);
        let unknown = if self.memory.is_some() { "not reported" } else { "…" };
        let megabytes = |bytes: u64| grouped((bytes + 500_000) / 1_000_000);
        let Memory { process, device } = self.memory.unwrap_or_default();
        let process = process.map(|bytes| format!("{} MB", megabytes(bytes as u64)));
        let device = device.map(|it| format!("{} of {} MB", megabytes(it.used), megabytes(it.reserved)));
        row(ui, "Program's memory", process.as_deref().unwrap_or(unknown), theme::FAINT);
        row(ui, "Device's memory", device.as_deref().unwrap_or(unknown), theme::FAINT);
    }
}

fn row(ui: &mut egui::Ui, name: &str, value: &str, colour: Color32) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, ROW), Sense::hover());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{} {value}", name.trim()))
    });
    let font = FontId::proportional(11.5);
    ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, name, font.clone(), colour);
    ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, value, font, theme::TEXT);
    response
}

/// To two or three figures.
fn ms(seconds: f64) -> String {
    let places = [0.1, 0.001].into_iter().filter(|limit| seconds < *limit).count();
    format!("{:.places$} ms", seconds * 1e3)
}

/// With a comma after the thousands and the millions.
fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

#[cfg(test)]
mod tests {
    use egui_kittest::{Harness, kittest::Queryable};
    use tidewater_render::{DeviceTime, FrameStats, PassTime};

    use super::*;

    fn shows(timed: Option<DeviceTime>, lines: &[&str]) {
        let has_timestamps = timed.is_some();
        let (mut meter, stats) =
            (Meter::default(), FrameStats { draws: 540, triangles: 1_044_020, ..FrameStats::default() });
        meter.note(Lap { interval: 0.02, processor: 0.0031, device: None }, &stats, timed);
        let caption = Caption { level: "low".to_owned(), budget: 0.02, is_at_rest: false, has_timestamps };
        let builder = Harness::builder().allow_missing_glyphs();
        let harness = builder.build_ui(|ui| meter.show(ui.ctx(), ui.ctx().content_rect(), &caption));
        lines.iter().for_each(|line| assert!(harness.query_by_label(line).is_some(), "{line}"));
    }

    #[test]
    fn it_gives_each_figure_or_says_why_it_has_none() {
        let passes =
            vec![PassTime { name: "air", ms: Some(0.25) }, PassTime { name: "water", ms: Some(120.0) }];
        let lines = ["50 fps", "Processor 3.1 ms", "Air 0.25 ms", "Water 120 ms", "Triangles 1,044,020"];
        shows(Some(DeviceTime { frame_ms: 121.0, passes }), &lines);
        let passes = vec![PassTime { name: "air", ms: Some(8.0) }];
        shows(Some(DeviceTime { frame_ms: 8.0, passes }), &["Interface and waiting 12.0 ms"]);
        shows(None, &["Graphics device has no timestamps", "Draws 540"]);
    }
}
