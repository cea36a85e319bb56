//! The layout's saved cameras.

use eframe::egui;
use tidewater_layout::{
    Camera,
    edit::{
        Change, Rows,
        names::{self, Named},
    },
};

use super::{
    Editor,
    build::rename,
    camera::Rig,
    command::Command,
    look::{IconButton, icons},
};

impl Editor {
    pub(super) fn views(&mut self, ui: &mut egui::Ui, commands: &mut Vec<Command>) {
        let project = &mut self.project;
        for (index, Camera { id, eye, at, fov }) in project.layout().cameras.clone().into_iter().enumerate() {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                if ui.add(IconButton::new(icons::VIEWS, &format!("Go to {id}")).worded("Go", 18.0)).clicked()
                {
                    self.rig = Rig::new(tidewater_scene::Camera { eye, at, fov });
                }
                rename(ui, project, Named::Camera(index), &id, 140.0);
                if ui.add(IconButton::new(icons::DELETE, &format!("Forget {id}"))).clicked() {
                    project.perform("forget a view", Change::Cameras(Rows::remove([index])));
                }
            });
        }
        ui.horizontal(|ui| {
            if ui
                .button("Save this view")
                .on_hover_text("The first is the one that the layout opens on")
                .clicked()
            {
                let (camera, cameras) = (self.rig.camera(project.stage.ground()), &project.layout().cameras);
                let [eye, at] = [camera.eye, camera.at].map(|point| (point * 100.0).round() / 100.0);
                let id = names::unused("view", cameras.iter().map(|camera| &*camera.id));
                project.perform(
                    "save a view",
                    Change::Cameras(Rows::append(cameras, [Camera { id, eye, at, fov: camera.fov.round() }])),
                );
            }
            let copy = ui.button("Copy this view").on_hover_text("As text for the render command. Key: C");
            commands.extend(copy.clicked().then_some(Command::CopyView));
        });
    }

    /// Puts the camera and any change of sky on the clipboard, as the flags that `render` takes.
    pub(super) fn copy_view(&mut self, context: &egui::Context) {
        let camera = self.rig.camera(self.project.stage.ground());
        let [eye, at] =
            [camera.eye, camera.at].map(|point| format!("{:.2},{:.2},{:.2}", point.x, point.y, point.z));
        let flags = format!("--eye={eye} --at={at} --fov {}{}", camera.fov, self.sky_flags());
        self.project.notices.replace("copy", format!("Copied {flags}"));
        context.copy_text(flags);
    }
}
