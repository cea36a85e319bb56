//! The picture of the map, with all that lies over it.

use std::time::{Duration, Instant};

use eframe::egui::{self, Rect, RichText};
use tidewater_material::Quality;

use super::{MapViewer, moving, showing::Shown};
use crate::window::{look::theme, viewport::Wishes};

/// How often the renderer is asked what water it shows, so that the answer can be read.
const WATER_ASKED_EVERY: Duration = Duration::from_millis(300);

impl MapViewer {
    pub(super) fn picture(&mut self, ui: &mut egui::Ui) {
        let (context, view) =
            (ui.ctx().clone(), ui.allocate_rect(ui.max_rect(), egui::Sense::CLICK | egui::Sense::DRAG));
        ui.painter().rect_filled(view.rect, 0, theme::DIAL);
        if let Some(mut shown) = self.showing.shown.take() {
            self.flyer.steer(ui, &view);
            moving::controls(&context, view.rect, &mut shown, &mut self.clock);
            self.clock.advance(&context, &shown.stage.logic, !self.waters.is_empty());
            self.update(&mut shown);
            self.draw(ui, view.rect, &shown);
            self.draw_overlays(ui, &view, &shown);
            self.showing.shown = Some(shown);
        } else {
            let words = match &self.case {
                Some(case) if case.trouble.is_some() => {
                    format!("{} will be shown once it can be read", case.name())
                }
                Some(case) => format!("Compiling {}…", case.name()),
                None => "There is no map of that name beside it.\nDrop a .vmf here to go to the findings."
                    .to_owned(),
            };
            ui.put(
                view.rect.shrink(16.0),
                egui::Label::new(RichText::new(words).size(15.0).color(theme::FAINT)),
            );
        }
        self.notices.show(ui, view.rect);
    }

    fn update(&mut self, Shown { opened, stage, .. }: &mut Shown) {
        let cells =
            |stage: &tidewater_map::MapStage| stage.scene().prelit.as_ref().map(|it| it.cells.clone());
        let (before, seen) =
            (cells(stage), self.sight.seen(opened, self.flyer.eye).map(|seen| seen.clusters));
        stage.update(
            (&opened.map, &opened.compiled),
            self.clock.time,
            self.flyer.camera_in_metres().eye,
            seen,
        );
        self.is_stale |= cells(stage) != before;
    }

    fn draw(&mut self, ui: &mut egui::Ui, rect: Rect, shown: &Shown) {
        let is_hidden = ui.input(|input| input.viewport().minimized == Some(true));
        let Some(viewport) = self.viewport.as_mut().filter(|_| !is_hidden) else { return };
        if viewport.is_finished() || self.waters_asked.elapsed() > WATER_ASKED_EVERY {
            let waters = viewport.water_in_sight();
            if waters != self.waters {
                ui.ctx().request_repaint();
            }
            (self.waters, self.waters_asked) = (waters, Instant::now());
        }
        let wishes = Wishes {
            // At low quality no water has a true reflection, and so its tier is not the game's.
            least_quality: Quality::Medium,
            ..Wishes::new(ui, self.aims, std::mem::take(&mut self.is_stale))
        };
        viewport.reflect_as(&self.options);
        match viewport.show(ui.ctx(), rect, shown.stage.scene(), &self.flyer.camera_in_metres(), &wishes) {
            Ok(shape) => _ = ui.painter().add(shape),
            Err(error) => {
                _ = ui.put(
                    rect,
                    egui::Label::new(format!("{error}\nStart Tidewater again, perhaps with --quality low.")),
                )
            }
        }
    }
}
