//! Buttons with icons, and rows of choices.

use eframe::egui::{self, Align2, Button, FontId, Rect, Response, Sense, Ui, Vec2, Widget, WidgetInfo, vec2};

use super::{icons::Icon, theme};

const ICON: f32 = 18.0;
const SIDE: f32 = 28.0;

/// A flat button that is lit while it is chosen. Its name is shown beside or below the icon, or else as a tip.
pub struct IconButton<'a> {
    icon: Icon,
    name: &'a str,
    /// What is shown beside the icon in place of its name, and the width to keep for that.
    words: Option<(&'a str, f32)>,
    tip: &'a str,
    caption: Caption,
    is_selected: bool,
    sense: Sense,
}

#[derive(Clone, Copy, PartialEq)]
enum Caption {
    Hidden,
    /// Hidden, in a button that is only a handle on the one before it.
    Narrow,
    Beside,
    /// In a button of this size.
    Below(Vec2),
}

impl<'a> IconButton<'a> {
    pub fn new(icon: Icon, name: &'a str) -> Self {
        Self {
            icon,
            name,
            words: None,
            tip: "",
            caption: Caption::Hidden,
            is_selected: false,
            sense: Sense::click(),
        }
    }

    pub fn tip(self, tip: &'a str) -> Self {
        Self { tip, ..self }
    }

    pub fn selected(self, is_selected: bool) -> Self {
        Self { is_selected, ..self }
    }

    pub fn beside(self, has_room: bool) -> Self {
        Self { caption: if has_room { Caption::Beside } else { Caption::Hidden }, ..self }
    }

    pub fn below(self, size: Vec2) -> Self {
        Self { caption: Caption::Below(size), ..self }
    }

    pub fn worded(self, words: &'a str, width: f32) -> Self {
        Self { words: Some((words, width)), tip: self.name, caption: Caption::Beside, ..self }
    }

    pub fn narrow(self) -> Self {
        Self { caption: Caption::Narrow, ..self }
    }

    pub fn draggable(self) -> Self {
        Self { sense: Sense::click_and_drag(), ..self }
    }
}

impl Widget for IconButton<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let font = FontId::proportional(if self.caption == Caption::Beside { 13.5 } else { 11.0 });
        let words = ui.painter().layout_no_wrap(
            self.words.map_or(self.name, |it| it.0).to_owned(),
            font,
            egui::Color32::PLACEHOLDER,
        );
        let size = match self.caption {
            Caption::Hidden => Vec2::splat(SIDE),
            Caption::Narrow => vec2(15.0, SIDE),
            Caption::Beside => vec2(SIDE + self.words.map_or(words.size().x, |it| it.1) + 9.0, SIDE),
            Caption::Below(size) => size,
        };
        let (rect, response) = ui.allocate_exact_size(size, self.sense);
        response.widget_info(|| {
            WidgetInfo::selected(egui::Role::Button, ui.is_enabled(), self.is_selected, self.name)
        });
        let (fill, ink) = match (self.is_selected, response.hovered() || response.has_focus()) {
            (true, _) => (theme::BRASS, theme::DIAL),
            (false, true) => (theme::RAISED, egui::Color32::WHITE),
            (false, false) => (egui::Color32::TRANSPARENT, theme::TEXT),
        };
        let painter = ui.painter();
        painter.rect_filled(rect, 6, fill);
        let (middle, anchor) = match self.caption {
            Caption::Hidden | Caption::Narrow => (rect.center(), None),
            Caption::Beside => (
                rect.left_center() + vec2(15.0, 0.0),
                Some((Align2::LEFT_CENTER, rect.left_center() + vec2(SIDE + 1.0, 0.0))),
            ),
            Caption::Below(_) => {
                (rect.center() - vec2(0.0, 7.0), Some((Align2::CENTER_TOP, rect.center() + vec2(0.0, 4.0))))
            }
        };
        self.icon.paint(painter, Rect::from_center_size(middle, Vec2::splat(ICON)), ink);
        if let Some((align, at)) = anchor {
            painter.galley(align.anchor_size(at, words.size()).min, words, ink);
        }
        match (anchor, self.tip) {
            (None, "") => response.on_hover_text(self.name),
            (None, tip) => response.on_hover_text(format!("{}\n{tip}", self.name)),
            (_, "") => response,
            (_, tip) => response.on_hover_text(tip),
        }
    }
}

/// Buttons of which one is chosen, on as many lines as they need. Says whether one was clicked.
pub fn choice<T: PartialEq + Copy>(ui: &mut Ui, chosen: &mut T, options: &[(T, &str)]) -> bool {
    let row = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(3.0);
        ui.spacing_mut().button_padding.x = 7.0;
        let mut is_clicked = false;
        for (option, name) in options {
            if ui.add(Button::new(*name).selected(chosen == option)).clicked() {
                (*chosen, is_clicked) = (*option, true);
            }
        }
        is_clicked
    });
    row.inner
}
