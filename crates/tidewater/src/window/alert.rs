//! Saying why the program cannot go on, to a user who has no terminal.

use eframe::egui::{self, Key, ViewportCommand};
use tidewater_render::Gpu;

use super::{look::theme, shell};

const HEADING: &str = "Tidewater cannot go on";

struct Alert(String);

/// Shows the `cause` until it is dismissed. Not every Linux desktop has a dialog to offer, so there it is a window of our
/// own if one can be drawn.
pub fn alert(cause: &str) {
    let own = || {
        let window = egui::ViewportBuilder::default().with_title(HEADING).with_inner_size([560.0, 240.0]);
        let backend = Gpu::find_adapter().ok()?.get_info().backend;
        let make = |cause, context: &egui::Context, _: Option<&_>| {
            theme::apply(context);
            Alert(cause)
        };
        shell::run_as(window, backend, &mut Some(cause.to_owned()), make).ok()
    };
    if shell::has_display() && (!cfg!(target_os = "linux") || own().is_none()) {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title(HEADING);
        dialog.set_description(cause).show();
    }
}

impl eframe::App for Alert {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let sheet = theme::strip(14);
        let mut is_dismissed =
            ui.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Escape));
        egui::Panel::bottom("buttons").frame(sheet).resizable(false).show(ui, |ui| {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
                is_dismissed |= ui.button("Close").clicked();
                if ui.button("Copy this").clicked() {
                    ui.ctx().copy_text(self.0.clone());
                }
            });
        });
        egui::CentralPanel::default().frame(sheet).show(ui, |ui| {
            ui.heading(HEADING);
            ui.add_space(6.0);
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| ui.label(&self.0));
        });
        if is_dismissed {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
    }
}
