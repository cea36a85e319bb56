//! Texture slots, and the ways of filling one: a menu, a dialog, a drag from the images nearby, a drop from outside.

use std::path::{Path, PathBuf};

use eframe::egui::{self, Align2, Button, FontId, Rect, Sense, StrokeKind, WidgetInfo, vec2};
use tidewater_material::Control;

use super::pictures::Pictures;
use crate::window::{
    disk::name_of,
    files::{Chooser, Purpose},
    look::{panel, theme},
};

const TILE: f32 = 44.0;

pub struct Slots {
    pub pictures: Pictures,
    /// An image that has been dropped on the window, and is in no slot yet.
    pub dropped: Option<PathBuf>,
    /// With the slot that it is for.
    chooser: Option<(Chooser, String)>,
    asks_system: bool,
}

impl Slots {
    pub fn new(context: &egui::Context, asks_system: bool) -> Self {
        Self { pictures: Pictures::new(context), dropped: None, chooser: None, asks_system }
    }

    pub fn is_asking(&self) -> bool {
        self.chooser.is_some() || self.dropped.is_some()
    }

    /// Forgets what it was asking about.
    pub fn dismiss(&mut self) {
        (self.chooser, self.dropped) = (None, None);
    }

    /// One slot, holding the path or the name `now`. Gives what has been put in it.
    pub fn slot(&mut self, ui: &mut egui::Ui, control: &Control, now: &str, folder: &Path) -> Option<String> {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), TILE + 6.0), Sense::click());
        response
            .widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, format!("{} slot", control.label)));
        let is_awaited = egui::DragAndDrop::has_payload_of_type::<PathBuf>(ui.ctx())
            || ui.input(|input| !input.raw.hovered_files.is_empty());
        let rim = match (is_awaited, response.contains_pointer()) {
            (true, true) => (2.0, theme::CHOSEN),
            (true, false) => (1.0, theme::BRASS),
            (false, is_under) => (1.0, if is_under { theme::FAINT } else { theme::RAISED }),
        };
        ui.painter().rect(rect, 6, theme::DIAL.gamma_multiply(0.6), rim, StrokeKind::Inside);
        self.pictures.paint(ui, Rect::from_min_size(rect.min + vec2(3.0, 3.0), vec2(TILE, TILE)), now);
        let (painter, left) = (ui.painter_at(rect.shrink(3.0)), rect.left_center() + vec2(TILE + 11.0, 0.0));
        let name = if now.is_empty() { "none".to_owned() } else { name_of(now.as_ref()) };
        painter.text(left, Align2::LEFT_BOTTOM, name, FontId::proportional(13.0), theme::TEXT);
        painter.text(
            left + vec2(0.0, 2.0),
            Align2::LEFT_TOP,
            "Drop an image, or click",
            FontId::proportional(11.0),
            theme::FAINT,
        );

        let mut chosen = None;
        egui::Popup::menu(&response).show(|ui| {
            if ui.button("Choose an image…").clicked() {
                let chooser = Chooser::new(Purpose::Picture, folder, "", self.asks_system, ui.ctx());
                self.chooser = Some((chooser, control.name.clone()));
            }
            ui.separator();
            let is_clicked = |name: &&str| ui.button(panel::title(name)).clicked();
            chosen = tidewater_cocos::TEXTURE_NAMES.into_iter().filter(is_clicked).last().map(str::to_owned);
        });
        let dragged = response.dnd_release_payload::<PathBuf>().map(|path| (*path).clone());
        chosen.or(dragged.or(self.dropped.take_if(|_| response.contains_pointer())).map(text_of))
    }

    /// The images near the material, to be dragged into a slot. A click does as a drop from outside does.
    pub fn shelf(&mut self, ui: &mut egui::Ui, folder: &Path) {
        let nearby = self.pictures.nearby(ui.ctx(), folder);
        if nearby.is_empty() {
            return;
        }
        ui.separator();
        panel::faint(ui, "Images nearby: drag one to a slot");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            for path in nearby {
                let (rect, response) = ui.allocate_exact_size(vec2(TILE, TILE), Sense::click_and_drag());
                let (name, text) = (name_of(&path), text_of(path.clone()));
                response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &name));
                if ui.is_rect_visible(rect) {
                    self.pictures.paint(ui, rect, &text);
                }
                response.dnd_set_drag_payload(path.clone());
                if let Some(at) = response.interact_pointer_pos().filter(|_| response.dragged()) {
                    let layer = egui::LayerId::new(egui::Order::Tooltip, response.id);
                    let mut over = ui.new_child(egui::UiBuilder::new().layer_id(layer));
                    over.set_clip_rect(Rect::EVERYTHING);
                    self.pictures.paint(&over, Rect::from_center_size(at, vec2(TILE, TILE)), &text);
                } else if response.on_hover_text(name).clicked() {
                    self.dropped = Some(path);
                }
            }
        });
    }

    /// Asks whatever is still to be asked, and gives a slot's name with what is to go in it. Not every system says
    /// where a file was dropped, so unless there is one slot it asks which.
    pub fn ask(&mut self, context: &egui::Context, slots: &[&Control]) -> Option<(String, String)> {
        if let ([only], Some(path)) = (slots, self.dropped.take_if(|_| slots.len() == 1)) {
            return Some((only.name.clone(), text_of(path)));
        }
        if let Some((chooser, slot)) = &mut self.chooser {
            let answer =
                panel::modal(context, |ui| chooser.show(ui))?.map(|path| (slot.clone(), text_of(path)));
            self.chooser = None;
            return answer;
        }
        let name = name_of(self.dropped.as_ref()?);
        let slot = panel::modal(context, |ui| {
            ui.heading(if slots.is_empty() {
                "It has no texture slot".to_owned()
            } else {
                format!("Where does {name} go?")
            });
            let row = ui.horizontal_wrapped(|ui| {
                slots.iter().filter(|slot| ui.button(&slot.label).clicked()).last().copied()
            });
            let is_cancelled =
                ui.add(Button::new("Cancel")).clicked() || ui.input(|it| it.key_pressed(egui::Key::Escape));
            (is_cancelled || row.inner.is_some()).then_some(row.inner)
        })?;
        self.dropped.take().zip(slot).map(|(path, slot)| (slot.name.clone(), text_of(path)))
    }
}

fn text_of(path: PathBuf) -> String {
    std::path::absolute(&path).unwrap_or(path).to_string_lossy().into_owned()
}
