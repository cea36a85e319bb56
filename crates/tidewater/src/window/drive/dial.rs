//! The speedometer.

use eframe::egui::{self, Align2, FontId, Sense, Stroke, Vec2, WidgetInfo, vec2};

use crate::{preferences::Unit, window::look::theme};

/// A round dial with the speed in figures under its hub. While the wheels slip, by `slip` m/s, a lamp
/// lights and a second needle shows how fast they turn.
pub fn speedometer(ui: &mut egui::Ui, diameter: f32, metres_per_second: f64, slip: f64, unit: Unit) {
    let (speed, full_scale) =
        (unit.of(metres_per_second) as f32, if unit == Unit::Miles { 100.0 } else { 140.0 });
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(diameter), Sense::hover());
    let slipping = if slip > 0.0 { ", wheels slipping" } else { "" };
    response.widget_info(|| {
        WidgetInfo::labeled(egui::Role::Meter, true, format!("Speed {speed:.0} {}{slipping}", unit.name()))
    });
    let (painter, hub, radius) = (ui.painter(), rect.center(), diameter / 2.0 - 1.0);
    let towards =
        |speed: f32| Vec2::angled((150.0 + 240.0 * (speed / full_scale).min(1.04)).to_radians()) * radius;
    painter.circle(hub, radius, theme::DIAL, Stroke::new(2.0, theme::BRASS));
    for mark in (0..=full_scale as u32).step_by(10) {
        let (out, is_major) = (towards(mark as f32), mark % 20 == 0);
        let inner = if is_major { 0.82 } else { 0.88 };
        painter.line_segment([hub + out * inner, hub + out * 0.95], Stroke::new(1.2, theme::TEXT));
        if is_major {
            painter.text(
                hub + out * 0.63,
                Align2::CENTER_CENTER,
                mark,
                FontId::proportional(8.0),
                theme::FAINT,
            );
        }
    }
    let figure = |down: f32, text: String, size, colour| {
        painter.text(
            hub + vec2(0.0, radius * down),
            Align2::CENTER_CENTER,
            text,
            FontId::proportional(size),
            colour,
        );
    };
    figure(0.5, format!("{speed:.0}"), 17.0, theme::TEXT);
    if slip > 0.0 {
        let lamp = egui::Rect::from_center_size(hub + vec2(0.0, radius * 0.86), vec2(72.0, 15.0));
        painter.rect_filled(lamp, 4, theme::AMBER);
        figure(0.86, "WHEEL SLIP".to_owned(), 11.0, theme::DIAL);
        painter.line_segment([hub, hub + towards(speed + unit.of(slip) as f32) * 0.86], (1.6, theme::AMBER));
        response.on_hover_text("Ease the throttle until the wheels grip.");
    } else {
        figure(0.78, unit.name().to_owned(), 9.0, theme::FAINT);
    }
    painter.line_segment(
        [hub - towards(speed) * 0.12, hub + towards(speed) * 0.86],
        Stroke::new(2.2, theme::RED),
    );
    painter.circle_filled(hub, 3.5, theme::BRASS);
}
