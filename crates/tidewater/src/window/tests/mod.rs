//! The whole window without an adapter, worked by its widgets' names and by pointing at places in the layout.

mod building;
mod driving;
mod fumbling;
mod hearing;
mod jobs;
mod keeping;
mod maps;
mod materials;
mod planet;
mod planning;
mod services;
mod signalling;
mod viewing;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use eframe::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, Vec2, vec2};
use egui_kittest::{Harness, Node, kittest::Queryable};
use glam::{DVec2, DVec3};
use tidewater_layout::Layout;

use super::{Editor, Opening, disk};
use crate::preferences::Home;

const FRAME: f32 = 0.05;

/// Flat ground, seen from the south.
const FIELD: &str = r#"format = 1
terrain.size = 1000
camera = [{ eye = [0, -330, 330], at = [0, 40, 0] }]
"#;

/// A train stands short of a turnout, close to the camera.
const YARD: &str = r#"format = 1
terrain.size = 600
camera = [{ eye = [0, -80, 60], at = [0, 0, 0] }]
train = [{ id = "goods", on = "lead", offset = 200, brake = 1, vehicles = ["tank-engine", "2 x box-van"] }]
track = [
    { id = "lead", at = [-200, 0, 0.6], heading = 90, length = 220 },
    { id = "points", kind = "turnout", after = "lead.end" },
    { id = "road", after = "points.end", length = 200 },
]
"#;

/// A window that a test can work.
trait Subject: 'static {
    fn frame(&mut self, ui: &mut egui::Ui);

    /// Takes in what its other threads have done, and says whether they are still at work.
    fn catch_up(&mut self, context: &egui::Context) -> bool;
}

impl Subject for Editor {
    fn frame(&mut self, ui: &mut egui::Ui) {
        self.attend(ui.ctx(), ui.input(|input| input.time));
        self.show(ui);
    }

    fn catch_up(&mut self, context: &egui::Context) -> bool {
        if self.is_busy() {
            self.attend(context, context.input(|input| input.time));
            self.project.dispatch();
        }
        self.is_busy()
    }
}

struct User<S = Editor> {
    /// The window is made in the first frame, which is when there is a context.
    harness: Harness<'static, Option<S>>,
    folder: Arc<tempfile::TempDir>,
}

impl User {
    /// Opens some text as `layout.tide`.
    fn opens(text: &str) -> Self {
        Self::on_screen(text, vec2(1366.0, 768.0), 1.0)
    }

    fn on_screen(text: &str, pixels: Vec2, scale: f32) -> Self {
        let folder = Arc::new(tempfile::tempdir().unwrap());
        std::fs::write(folder.path().join("layout.tide"), text).unwrap();
        Self::starts(folder, pixels, scale)
    }

    fn starts(folder: Arc<tempfile::TempDir>, pixels: Vec2, scale: f32) -> Self {
        let (staged, origin) = disk::open(&folder.path().join("layout.tide"), &[]).unwrap();
        let opening =
            Opening { staged, origin, camera: None, quality: None, games: Vec::new(), asks_system: false };
        let home = Home::within(&folder.path().join("home"));
        Self::runs(folder, pixels, scale, |context| Editor::new(opening, home, context, None))
    }

    /// Ends the program as a crash would, and starts it again.
    fn restarts(self) -> Self {
        drop(self.harness);
        Self::starts(self.folder, vec2(1366.0, 768.0), 1.0)
    }

    fn layout(&self) -> &Layout {
        self.editor().project.layout()
    }

    fn pixel(&self, at: DVec3) -> Pos2 {
        let (rect, camera) = self.editor().view();
        let share = camera.project(at, rect.aspect_ratio().into()).unwrap();
        rect.lerp_inside([share.x as f32, share.y as f32])
    }

    fn on_ground(&self, at: [f64; 2]) -> Pos2 {
        self.pixel(DVec2::from(at).extend(self.height(at)))
    }

    fn height(&self, at: [f64; 2]) -> f64 {
        self.editor().project.stage.ground().height(at.into())
    }

    fn clicks(&mut self, at: [f64; 2]) {
        self.presses(&[self.on_ground(at)], PointerButton::Primary);
    }

    fn drags(&mut self, from: [f64; 2], to: [f64; 2]) {
        self.slides(self.on_ground(from), self.on_ground(to));
    }

    /// Of each vehicle, from west to east.
    fn eastings(&self) -> Vec<f64> {
        let mut all = Vec::from_iter(self.editor().project.simulation.vehicles().map(|it| it.position().x));
        all.sort_by(f64::total_cmp);
        all
    }
}

impl<S: Subject> User<S> {
    fn runs(
        folder: Arc<tempfile::TempDir>,
        pixels: Vec2,
        scale: f32,
        make: impl FnOnce(&egui::Context) -> S + 'static,
    ) -> Self {
        let mut make = Some(make);
        let frame = move |ui: &mut egui::Ui, subject: &mut Option<S>| {
            let subject = subject.get_or_insert_with(|| make.take().unwrap()(ui.ctx()));
            // The harness keeps a margin, which the window has not.
            let whole = ui.ctx().content_rect();
            ui.set_clip_rect(whole);
            subject.frame(&mut ui.new_child(egui::UiBuilder::new().max_rect(whole)));
        };
        let builder =
            Harness::builder().with_size(pixels / scale).with_pixels_per_point(scale).with_step_dt(FRAME);
        let mut user = Self { harness: builder.allow_missing_glyphs().build_ui_state(frame, None), folder };
        user.settles();
        user
    }

    fn editor(&self) -> &S {
        self.harness.state().as_ref().unwrap()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn file(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Lets the other threads finish. No frame is run while they work, or the trains would get on by chance.
    fn settles(&mut self) {
        for _ in 0..3 {
            self.harness.step();
            let (context, editor) = (self.harness.ctx.clone(), self.harness.state_mut().as_mut().unwrap());
            while editor.catch_up(&context) {
                std::thread::sleep(Duration::from_millis(2));
            }
        }
    }

    fn waits(&mut self, seconds: f32) {
        self.harness.run_steps((seconds / FRAME) as usize);
        self.settles();
    }

    #[track_caller]
    fn widget<'a>(&'a self, name: &'a str) -> Node<'a> {
        // A field has the name of the label before it.
        let Some(node) = self.harness.query_all_by_label(name).last() else { panic!("there is no {name:?}") };
        node
    }

    fn sees(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    /// Clicks widgets in turn.
    #[track_caller]
    fn chooses(&mut self, names: &[&str]) {
        for name in names {
            self.widget(name).scroll_to_me();
            self.waits(0.5);
            let rect = self.widget(name).rect();
            assert!(
                self.harness.ctx.content_rect().contains_rect(rect),
                "{name} is off the screen, at {rect}"
            );
            self.presses(&[rect.center()], PointerButton::Primary);
        }
    }

    /// Types over whatever has the keys.
    fn types(&mut self, text: &str) {
        self.keys(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.keys(Modifiers::NONE, Key::Enter);
    }

    #[track_caller]
    fn fills(&mut self, field: &str, text: &str) {
        self.chooses(&[field]);
        self.types(text);
    }

    fn keys(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settles();
    }

    fn slides(&mut self, from: Pos2, to: Pos2) {
        self.presses(
            &Vec::from_iter((0..=10_u8).map(|step| from.lerp(to, f32::from(step) / 10.0))),
            PointerButton::Primary,
        );
    }

    /// Presses a button at the first point and lets it go at the last, with a frame at each.
    fn presses(&mut self, path: &[Pos2], button: PointerButton) {
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        self.harness.hover_at(path[0]);
        // Long enough that two clicks are not a double click.
        self.waits(0.4);
        self.harness.event(press(path[0], true));
        path[1..].iter().for_each(|at| self.harness.hover_at(*at));
        self.harness.event(press(path[path.len() - 1], false));
        self.settles();
    }

    fn drops(&mut self, name: &str) {
        #[derive(Debug)]
        struct File(PathBuf);
        impl egui::DroppedFile for File {
            fn path(&self) -> &Path {
                &self.0
            }
            fn bytes(&self) -> Result<Vec<u8>, String> {
                std::fs::read(&self.0).map_err(|error| error.to_string())
            }
        }
        let file = Arc::new(File(self.path(name)));
        self.harness.input_mut().dropped_files.push(file);
        self.settles();
    }
}
