//! What is shown over the picture once the camera has left the layout: where it is, the way back, and a new start.

use eframe::egui::{self, Align2, Color32, Stroke, vec2};
use glam::DVec3;

use super::{
    Editor,
    bar::{SIZES, USUAL_SIZE},
    camera::Flight,
    command::Command,
    look::{Overlay, panel, theme},
};

pub const HINT: &str = "Drag to turn the planet. The wheel closes in on what the pointer is over";

impl Editor {
    pub(super) fn show_globe(
        &mut self,
        context: &egui::Context,
        overlay: &Overlay,
        flight: Flight,
    ) -> Option<Command> {
        let ground = self.project.stage.ground().clone();
        let on_screen = |position| {
            let point = flight.project(&ground, position, overlay.rect.aspect_ratio().into())?;
            Some(overlay.rect.lerp_inside(vec2(point.x as f32, point.y as f32)))
        };
        let strokes = [Stroke::new(3.0, Color32::from_black_alpha(90)), Stroke::new(1.4, theme::TEXT)];
        let is_home =
            ground.outside(ground.globe().locate(flight.target()).truncate()) < 0.03 * flight.distance();
        if let Some(mark) =
            on_screen(DVec3::ZERO).filter(|_| overlay.camera.eye.length() > 25.0 * ground.size())
        {
            strokes.into_iter().for_each(|stroke| _ = overlay.painter.circle_stroke(mark, 9.0, stroke));
            overlay.label(mark, 9.0, self.name(), theme::PANEL);
        }
        for (stroke, way) in strokes
            .into_iter()
            .flat_map(|it| [(it, vec2(6.0, 0.0)), (it, vec2(0.0, 6.0))])
            .filter(|_| !is_home)
        {
            overlay.painter.line_segment([overlay.rect.center() - way, overlay.rect.center() + way], stroke);
        }

        let place = flight.place(&ground).map(|degrees| (degrees * 1e4).round() / 1e4);
        let (height, up) = (
            ground.planet().height_at(place),
            ground.globe().locate(overlay.camera.eye).z - ground.planet_sea(),
        );
        let area = egui::Area::new(egui::Id::unique("globe")).pivot(Align2::RIGHT_TOP);
        let shown = area.fixed_pos(overlay.rect.right_top() + vec2(-56.0, 8.0)).show(context, |ui| {
            theme::card(8).show(ui, |ui| {
                ui.set_width(172.0);
                ui.label(words_for(place));
                panel::faint(
                    ui,
                    &if up < 2e4 {
                        format!("{up:.0} m over the sea")
                    } else {
                        format!("{:.0} km over the sea", up / 1e3)
                    },
                );
                let mut command = ui.button("Back to the layout").clicked().then_some(Command::Return);
                let start = ui
                    .button("Start a layout here")
                    .on_hover_text("With the ground in the middle of the picture");
                egui::Popup::menu(&start).show(|ui| {
                    let what = if height > 0.0 {
                        format!("The ground is {height:.0} m high")
                    } else {
                        "It is at sea".to_owned()
                    };
                    panel::faint(ui, &what);
                    for size in SIZES {
                        let text = egui::RichText::new(format!("{size} km square"));
                        if ui.button(if size == USUAL_SIZE { text.strong() } else { text }).clicked() {
                            command = Some(Command::NewAt(size, place));
                        }
                    }
                });
                command
            })
        });
        panel::claim(context, shown.response.rect);
        shown.inner.inner
    }
}

fn words_for([latitude, longitude]: [f64; 2]) -> String {
    let side = |degrees: f64, [ahead, back]: [char; 2]| {
        format!("{:.3}° {}", degrees.abs(), if degrees < 0.0 { back } else { ahead })
    };
    format!("{}  {}", side(latitude, ['N', 'S']), side(longitude, ['E', 'W']))
}
