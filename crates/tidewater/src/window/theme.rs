//! The window's colours: a dark green cab with brass fittings.

use eframe::egui::{self, Color32, CornerRadius, FontId, Stroke, TextStyle, vec2};

pub const PANEL: Color32 = Color32::from_rgb(22, 31, 29);
pub const DIAL: Color32 = Color32::from_rgb(12, 17, 16);
pub const TEXT: Color32 = Color32::from_rgb(232, 227, 210);
pub const FAINT: Color32 = Color32::from_rgb(150, 160, 150);
pub const BRASS: Color32 = Color32::from_rgb(214, 172, 84);
pub const AMBER: Color32 = Color32::from_rgb(255, 170, 30);
pub const RED: Color32 = Color32::from_rgb(190, 52, 40);

pub fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        for (text, size) in [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Small, 11.5)] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.spacing.button_padding = vec2(10.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, DIAL);
        visuals.selection.bg_fill = Color32::from_rgb(132, 102, 40);
        visuals.selection.stroke = Stroke::new(1.0, TEXT);
        visuals.widgets.noninteractive.fg_stroke.color = TEXT;
        let widgets = &mut visuals.widgets;
        for (widget, green) in [
            (&mut widgets.inactive, 62),
            (&mut widgets.hovered, 80),
            (&mut widgets.active, 96),
            (&mut widgets.open, 80),
        ] {
            widget.bg_fill = Color32::from_rgb(green - 18, green, green - 6);
            widget.weak_bg_fill = widget.bg_fill;
            widget.fg_stroke.color = TEXT;
            widget.corner_radius = CornerRadius::same(5);
        }
    });
}
