//! The window's colours: a dark green cab with brass fittings.

use eframe::egui::{self, Color32, CornerRadius, FontId, Frame, Shadow, Stroke, TextStyle, vec2};

pub const PANEL: Color32 = Color32::from_rgb(22, 31, 29);
pub const RAISED: Color32 = Color32::from_rgb(44, 62, 56);
pub const DIAL: Color32 = Color32::from_rgb(12, 17, 16);
pub const TEXT: Color32 = Color32::from_rgb(236, 231, 215);
pub const FAINT: Color32 = Color32::from_rgb(158, 170, 160);
pub const BRASS: Color32 = Color32::from_rgb(214, 172, 84);
pub const AMBER: Color32 = Color32::from_rgb(255, 170, 30);
pub const GREEN: Color32 = Color32::from_rgb(70, 225, 140);
pub const RED: Color32 = Color32::from_rgb(190, 52, 40);
/// Over the picture: what could be built, what could not, and what is selected.
pub const GHOST: Color32 = Color32::from_rgb(130, 220, 255);
pub const FAULT: Color32 = Color32::from_rgb(255, 72, 56);
pub const CHOSEN: Color32 = Color32::from_rgb(255, 214, 92);

const SHADOW: Shadow = Shadow { offset: [0, 2], blur: 10, spread: 0, color: Color32::from_black_alpha(90) };

/// A panel along an edge of the window.
pub fn strip(margin: impl Into<egui::Margin>) -> Frame {
    Frame::new().fill(PANEL).inner_margin(margin)
}

/// A panel that floats over the picture.
pub fn card(margin: i8) -> Frame {
    Frame::new().fill(PANEL).corner_radius(9).inner_margin(margin).stroke((1.0, RAISED)).shadow(SHADOW)
}

pub fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    // A press and its release are at least a frame apart, and frames can be slow.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    context.all_styles_mut(|style| {
        let sizes = [
            (TextStyle::Body, 13.5),
            (TextStyle::Button, 13.5),
            (TextStyle::Small, 11.5),
            (TextStyle::Heading, 17.0),
        ];
        style.text_styles.extend(sizes.map(|(text, size)| (text, FontId::proportional(size))));
        style.spacing.button_padding = vec2(10.0, 3.0);
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.interact_size.y = 23.0;
        style.spacing.slider_rail_height = 5.0;
        style.spacing.menu_margin = 8.into();
        style.spacing.scroll = egui::style::ScrollStyle {
            bar_width: 5.0,
            bar_inner_margin: 3.0,
            ..egui::style::ScrollStyle::solid()
        };
        style.interaction.selectable_labels = false;
        // A fade would be several of a slow adapter's frames.
        style.animation_time = 0.0;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, DIAL);
        (visuals.window_stroke, visuals.popup_shadow) = (Stroke::new(1.0, RAISED), SHADOW);
        (visuals.window_corner_radius, visuals.menu_corner_radius) = (9.into(), 9.into());
        visuals.selection.bg_fill = Color32::from_rgb(140, 108, 42);
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Circle;
        visuals.text_cursor.blink = false;
        visuals.widgets.noninteractive.fg_stroke.color = TEXT;
        visuals.widgets.noninteractive.bg_stroke.color = RAISED;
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
