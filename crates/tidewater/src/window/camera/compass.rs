//! The camera's own controls in a corner of the picture, which need only one button and so suit a touchpad.

use eframe::egui::{self, Align2, Color32, Rect, Sense, Shape, Stroke, Vec2, WidgetInfo, vec2};
use glam::DVec2;

use super::{Quarry, Rig, Shot};
use crate::window::{
    look::{IconButton, icons, theme},
    pointer::dragged,
    project::Project,
};

impl Rig {
    pub fn compass(
        &mut self,
        context: &egui::Context,
        picture: Rect,
        project: &Project,
        quarry: Option<Quarry>,
    ) {
        let area = egui::Area::new(egui::Id::unique("compass"))
            .pivot(Align2::RIGHT_TOP)
            .fixed_pos(picture.right_top() + vec2(-8.0, 8.0));
        area.show(context, |ui| {
            theme::card(3).corner_radius(20).show(ui, |ui| {
                ui.set_width(34.0);
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.vertical_centered(|ui| self.controls(ui, picture, project, quarry));
                ui.add_space(5.0);
            });
        });
    }

    fn controls(&mut self, ui: &mut egui::Ui, picture: Rect, project: &Project, quarry: Option<Quarry>) {
        let (stage, ground) = (&project.stage, project.stage.ground());
        let level = || self.camera(ground).axes()[0].truncate();
        let right = self.flight().map_or_else(level, |flight| DVec2::from_angle(flight.heading(ground)));
        let (rect, rose) = ui.allocate_exact_size(Vec2::splat(34.0), Sense::click_and_drag());
        rose.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, "Compass"));
        let (painter, hub, north) = (ui.painter(), rect.center(), vec2(right.y as f32, -right.x as f32));
        painter.circle(
            hub,
            16.0,
            theme::DIAL,
            Stroke::new(1.2, if rose.hovered() { Color32::WHITE } else { theme::BRASS }),
        );
        for (way, colour) in [(north, theme::FAULT), (-north, theme::FAINT)] {
            let points = vec![hub + way * 13.0, hub - way.rot90() * 4.5, hub + way.rot90() * 4.5];
            painter.add(Shape::convex_polygon(points, colour, Stroke::NONE));
        }
        if rose.dragged() {
            self.swing(stage, dragged(&rose) * DVec2::new(-0.01, 0.01));
        } else if rose.clicked() {
            self.swing(stage, DVec2::X * -right.y.atan2(right.x));
        }
        rose.on_hover_text("Drag to turn the view, or click to face north\nKeys: Q, E, Page Up, Page Down");

        let from = self.orbit.target;
        let pan = ui
            .add(IconButton::new(icons::PAN, "Move the view").tip("Drag this. Keys: the arrows").draggable());
        if pan.dragged() {
            self.walk(stage, dragged(&pan) * DVec2::new(-2.0, 2.0) / f64::from(picture.height()));
        }
        for (icon, name, key, factor) in
            [(icons::NEARER, "Zoom in", "Key: +", 0.6), (icons::FARTHER, "Zoom out", "Key: -", 1.0 / 0.6)]
        {
            if ui.add(IconButton::new(icon, name).tip(key)).clicked() {
                self.zoom(stage, None, factor);
            }
        }
        self.orbit.confine(from, ground);
        let is_plan = self.shot() == Shot::Plan;
        if ui
            .add(
                IconButton::new(icons::PLAN, "Plan view")
                    .tip("From above, with a grid. Key: G")
                    .selected(is_plan),
            )
            .clicked()
        {
            self.set_shot(if is_plan { Shot::Free } else { Shot::Plan }, quarry, ground);
        }
    }
}
