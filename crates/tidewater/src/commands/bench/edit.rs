//! Gestures in the real editor, on a small layout and on a very large one. The mouse is a script, and nothing is drawn.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cpu_time::{ProcessTime, ThreadTime};
use eframe::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, Rect, vec2};
use glam::{DVec2, DVec3};
use tidewater_land::{HeightField, downs, noise::Random};
use tidewater_layout::{Group, Layout, Place, Placement, Shape, Spot, TrackPiece, stage::Stage};
use tidewater_rail::PieceKind;
use tidewater_scene::Camera;

use super::table::{Figures, Table, named};
use crate::{
    commands::{output, picture::median},
    preferences::Home,
    window::{Editor, Opening, Staged, disk::Origin},
};

/// The frames of a gesture.
const FRAMES: u8 = 60;
const PIECE: f64 = 100.0;

/// Each with the key of its tool, and where it goes from and to.
const GESTURES: [(&str, Key, [[f64; 2]; 2]); 4] = [
    ("brush", Key::Num2, [[-100.0, 90.0], [100.0, 110.0]]),
    ("draw", Key::Num3, [[-30.0, 0.0], [120.0, -70.0]]),
    ("move", Key::Num1, [[50.0, 0.0], [50.0, 12.0]]),
    ("scatter", Key::Num5, [[-100.0, -120.0], [100.0, -120.0]]),
];

pub(super) fn by_gesture() -> Result<Table> {
    let (spinner, mut cases) = (output::progress("Building", None), Vec::new());
    let mut windows =
        [("1 km", Window::new(layout(1_000.0, 1))?), ("16 km", Window::new(layout(16_000.0, 13))?)];
    drop(spinner);
    for (gesture, key, path) in GESTURES {
        for (size, window) in &mut windows {
            cases.push((format!("{gesture} {size}"), window.measure(key, path).context(gesture)?));
        }
    }
    let extent = |(_, window): &(_, Window)| {
        let layout = window.editor.project.layout();
        format!("{} pieces and {} trees", layout.track.len(), layout.groups[0].places.len())
    };
    Ok(Table { title: format!("editing, with {} or {}", extent(&windows[0]), extent(&windows[1])), cases })
}

/// Low hills sampled every 4 m, with lines across them from west to east and 400 trees to the square kilometre.
fn layout(size: f64, lines: i32) -> Layout {
    let mut layout = Layout::new(HeightField::from_fn(size, 4.0, |at| 3.0 * f64::from(downs(at / 470.0, 1))));
    let half = (size / 2.0 / PIECE) as i32 - 1;
    for (line, step) in (-lines / 2..=lines / 2).flat_map(|line| (-half..half).map(move |step| (line, step)))
    {
        let at = Spot::from(DVec3::new(f64::from(step) * PIECE, f64::from(line) * 1_000.0, 1.0));
        let shape = Shape::Straight { kind: PieceKind::Straight, length: PIECE, grade: 0.0 };
        layout.track.push(TrackPiece::new(
            format!("{line} {step}"),
            Placement::At { at, heading: 90.0 },
            shape,
        ));
    }
    let mut random = Random::new(1);
    let spots =
        std::iter::repeat_with(|| (DVec2::new(random.unit().into(), random.unit().into()) - 0.5) * size);
    let clear =
        spots.filter(|at| (at.y + 20.0).rem_euclid(1_000.0) > 40.0).take((size * size * 4e-4) as usize);
    let places = clear.map(|at| Place { at, heading: 0.0, scale: 1.0 }).collect();
    layout.groups.push(Group { model: "oak".to_owned(), places });
    layout
}

struct Window {
    editor: Editor,
    context: egui::Context,
    time: f64,
    _home: tempfile::TempDir,
}

impl Window {
    fn new(layout: Layout) -> Result<Self> {
        let simulation = layout.build().simulation.context("cannot build the layout")?;
        let (stage, builder) = Stage::with_builder(&layout, &simulation)?;
        let opening = Opening {
            staged: Staged {
                layout,
                simulation,
                stage,
                builder,
                findings: Vec::new(),
                search: Default::default(),
            },
            origin: Origin::default(),
            camera: Some(Camera { eye: DVec3::new(0.0, -330.0, 260.0), at: DVec3::ZERO, fov: 45.0 }),
            quality: None,
            games: Vec::new(),
            asks_system: false,
        };
        let (context, home) = (egui::Context::default(), tempfile::tempdir()?);
        let editor = Editor::new(opening, Home::within(home.path()), &context, None);
        Ok(Self { editor, context, time: 0.0, _home: home })
    }

    fn measure(&mut self, key: Key, path: [[f64; 2]; 2]) -> Result<Figures> {
        let tap = |pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![tap(true), tap(false)]);
        let [from, to] = path.map(|at| self.pixel(at.into()));
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        // A click selects what is to be moved. Other tools only rest, for their models to be made.
        let click = [true, false].map(|pressed| (key == Key::Num1).then(|| button(from, pressed)));
        for event in [Some(Event::PointerMoved(from))].into_iter().chain(click).chain(vec![None; 40]) {
            self.frame(Vec::from_iter(event));
        }
        let depth = self.editor.project.document().depth();
        self.frame(vec![button(from, true)]);
        let frames = (1..=FRAMES).map(|step| {
            self.frame(vec![Event::PointerMoved(from.lerp(to, f32::from(step) / f32::from(FRAMES)))])
        });
        let (own, all): (Vec<_>, Vec<_>) = frames.map(|[own, all]| (own, all)).unzip();
        let release = self.frame(vec![button(to, false)]);
        ensure!(self.editor.project.document().depth() == depth + 1, "the gesture made no edit");
        Ok(named([
            ("cpu_ms", median(all.clone())),
            ("cpu_worst_ms", all.into_iter().fold(0.0, f64::max)),
            ("window_ms", median(own)),
            ("release_window_ms", release[0]),
            ("release_cpu_ms", release[1]),
        ]))
    }

    /// Runs a frame and waits for its edits to reach the scene. Gives the milliseconds of this thread, and of all.
    fn frame(&mut self, events: Vec<Event>) -> [f64; 2] {
        self.time += 1.0 / 60.0;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1366.0, 768.0)));
        let input = egui::RawInput { screen_rect, time: Some(self.time), events, ..Default::default() };
        let (own, all) = (ThreadTime::now(), ProcessTime::now());
        let mut output = self.context.run_ui(input, |ui| self.editor.show(ui));
        output.textures_delta.clear();
        self.context.tessellate(output.shapes, output.pixels_per_point);
        while self.editor.is_busy() {
            std::thread::sleep(Duration::from_millis(2));
            // At time zero no autosave falls due.
            self.editor.attend(&self.context, 0.0);
        }
        [own.elapsed(), all.elapsed()].map(|time| time.as_secs_f64() * 1e3)
    }

    fn pixel(&self, at: DVec2) -> Pos2 {
        let ((rect, camera), height) = (self.editor.view(), self.editor.project.stage.ground().height(at));
        let share = camera.project(at.extend(height), rect.aspect_ratio().into()).unwrap_or_default();
        rect.lerp_inside([share.x as f32, share.y as f32])
    }
}
