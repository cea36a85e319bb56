//! One frame of the window, from the user's input to the picture.

use std::time::Instant;

use eframe::egui::{self, Rect};
use tidewater_input::printable;
use tidewater_layout::Sky;
use tidewater_scene::Camera;

use super::{
    Opening,
    build::{diagram, grid},
    camera::{Rig, Shot},
    command::Command,
    drive::Driver,
    files::{Arrival, Files},
    globe,
    look::{Overlay, panel, theme},
    planning::Page,
    pointer::{self, Hand, Pointer},
    project::{Project, Staged},
    shell::{self, Screen},
    sound::Sound,
    speed::Aims,
    tool::{Kind, RAIL_WIDTH, Toolbox},
    viewport::{Viewport, Wishes},
};
use crate::preferences::{Home, Preferences};

/// The plan is always seen in a high sun and clear air.
const PLAN_SUN: [f64; 2] = [215.0, 50.0];

/// In a picture that is fewer points high, the desk gives way to a tool's panel.
const ROOM_FOR_DESK: f32 = 420.0;

pub struct Editor {
    pub project: Project,
    pub(super) files: Files,
    pub(super) preferences: Preferences,
    pub(super) rig: Rig,
    pub(super) driver: Driver,
    pub(super) tools: Toolbox,
    pub(super) sound: Sound,
    /// Absent where there is no adapter to draw on, as in a test of the controls.
    pub(super) viewport: Option<Viewport>,
    pub(super) aims: Aims,
    /// EV100, unless it is automatic.
    pub(super) exposure: Option<f64>,
    pub(super) opening_sky: Sky,
    pub(super) hint: String,
    /// The page that the panel of advice is open at.
    pub(super) planning: Option<Page>,
    pub(super) is_photographing: bool,
    /// The preferences as they are on disk.
    kept: Preferences,
    picture: Rect,
    pub(super) pointer: Pointer,
    opened: Instant,
}

impl Editor {
    pub fn new(opening: Opening, home: Home, context: &egui::Context, screen: Option<&Screen>) -> Self {
        let Opening { staged, origin, camera, quality, games, asks_system } = opening;
        theme::apply(context);
        context.options_mut(|options| options.zoom_with_keyboard = false);
        let (loaded, opening_sky) = (Preferences::load(&home), staged.layout.sky);
        let preferences = loaded.clone().unwrap_or_default();
        let mut editor = Self {
            rig: Rig::new(staged.stage.views()[0].1),
            project: Project::new(staged, asks_system, context),
            files: Files::new(origin, home, games, asks_system, context),
            kept: preferences.clone(),
            driver: Driver::default(),
            tools: Toolbox::default(),
            sound: Sound::new(screen.is_some()),
            viewport: screen.map(Viewport::new),
            exposure: None,
            hint: String::new(),
            planning: None,
            is_photographing: false,
            picture: Rect::ZERO,
            pointer: Pointer::default(),
            opened: Instant::now(),
            aims: Aims::new(&preferences, quality),
            preferences,
            opening_sky,
        };
        editor.files.path().into_iter().for_each(|path| editor.preferences.remember(path));
        loaded.err().into_iter().for_each(|why| editor.project.notices.warn(why));
        editor.begin(camera);
        editor
    }

    /// The part of the window that shows the layout, and the camera that it is seen from.
    pub fn view(&self) -> (Rect, Camera) {
        (self.picture, self.rig.camera(self.project.stage.ground()))
    }

    /// Whether other threads are still at work on an edit or a file.
    pub fn is_busy(&self) -> bool {
        let project = &self.project;
        project.is_behind() || project.is_held() || project.adviser.is_busy() || self.files.is_busy()
    }

    /// What goes on even while the window is hidden, `now` seconds after it opened.
    pub fn attend(&mut self, context: &egui::Context, now: f64) {
        if context.input(|input| input.viewport().close_requested()) && !self.files.is_finished {
            self.obey(Command::Quit, context);
            if !self.files.is_finished {
                shell::stay_open(context);
            }
        }
        match self.files.attend(&mut self.project, &mut self.preferences, now) {
            Some(Arrival::Layout(staged)) => self.replace(*staged, context),
            Some(Arrival::Model(name, model)) => {
                self.obey(Command::Mode(false), context);
                self.tools.choose(Kind::Scenery, &mut self.project);
                self.tools.scenery.adopt(name, model);
            }
            None => {}
        }
        self.aims.keep_in(&mut self.preferences);
        if self.preferences != self.kept {
            self.kept = self.preferences.clone();
            self.files.keep_preferences(self.kept.clone());
        }
        if self.project.receive() {
            self.tools.trains.receive(&mut self.project, &mut self.driver);
        }
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut egui::Ui) {
        let (context, mut commands) = (ui.ctx().clone(), self.shortcuts(ui.ctx()));
        panel::bar(ui, |ui| self.bar(ui, &mut commands));
        commands.into_iter().for_each(|command| self.obey(command, &context));
        let foot =
            egui::Panel::bottom("status").frame(theme::strip(egui::Margin::symmetric(9, 0))).exact_size(23.0);
        foot.resizable(false).show(ui, |ui| self.status(ui));
        let rail =
            egui::Panel::left("tools").frame(theme::strip(egui::Margin::same(4))).exact_size(RAIL_WIDTH);
        rail.resizable(false).show(ui, |ui| self.tools.rail(ui, &mut self.project));
        egui::CentralPanel::no_frame().show(ui, |ui| self.picture(ui));
        self.files.ask(&context, &mut self.project);

        if std::mem::take(&mut self.tools.scenery.wants_model) {
            self.files.choose_model();
        }
        if !context.input(|input| input.pointer.any_down()) {
            self.project.end_adjustment();
        }
        self.project.fitting.end_frame(&mut self.project.notices);
        self.project.dispatch();
        shell::entitle(&context, &self.name(), self.files.is_unsaved(&self.project));
        shell::rescale(&context, self.preferences.scale);
        self.project.notices.unit = self.preferences.speed;
        pointer::note_typing(&context);
        if self.driver.is_running(&self.project) && !self.files.is_modal() || self.rig.is_gliding() {
            context.request_repaint();
        }
    }

    /// The metres between contour lines, while the lie of the land matters.
    pub(super) fn contours(&self, camera: &Camera) -> Option<f64> {
        let is_wanted = !self.project.is_driving()
            && self.rig.flight().is_none()
            && (self.tools.needs_relief() || self.rig.shot() == Shot::Plan);
        let seen = camera.eye.distance(camera.at) * camera.half_extent(1.0).y;
        (is_wanted && self.preferences.contours).then(|| grid::round_step(seen / 130.0))
    }

    fn replace(&mut self, staged: Staged, context: &egui::Context) {
        self.tools.put_down(&mut self.project);
        self.tools.scenery.forget();
        self.sound.hush();
        (self.opening_sky, self.driver) = (staged.layout.sky, Driver::default());
        self.project = Project::new(staged, self.files.asks_system, context);
        let how =
            if self.files.is_unsaved(&self.project) { "Recovered your unsaved work on" } else { "Opened" };
        self.project.notices.say(format!("{how} {}", self.files.name()));
        self.begin(None);
    }

    /// Trains that have yet to run start at once, as does a puzzle. Anything else waits in Build mode, as it was saved.
    fn begin(&mut self, camera: Option<Camera>) {
        let layout = self.project.layout();
        let (is_bare, is_saved_run) =
            (layout.track.is_empty() && layout.objects.is_empty(), layout.state.is_some());
        let (has_own_view, is_puzzle) =
            (!layout.cameras.is_empty(), self.project.crew.referee.game.is_some());
        if !layout.trains.is_empty() && !is_saved_run || is_puzzle {
            self.project.start_driving();
        } else {
            self.tools.choose(if is_bare { Kind::Track } else { Kind::Select }, &mut self.project);
        }
        self.tools.suit(&mut self.project);
        let views = self.project.stage.views();
        self.rig =
            Rig::new(camera.unwrap_or(
                views[if has_own_view || self.project.is_driving() { 0 } else { views.len() - 1 }].1,
            ));
        self.driver
            .quarry(&self.project.simulation)
            .filter(|_| self.project.is_driving() && !is_puzzle)
            .into_iter()
            .for_each(|it| self.rig.catch(it));
    }

    fn picture(&mut self, ui: &mut egui::Ui) {
        let (context, view) =
            (ui.ctx().clone(), ui.allocate_rect(ui.max_rect(), egui::Sense::CLICK | egui::Sense::DRAG));
        self.picture = view.rect;
        let backdrop = ui.painter().clone();
        let place = backdrop.add(egui::Shape::Noop);
        let is_stopped = self.is_photographing || self.files.is_modal();
        let seconds = if is_stopped { 0.0 } else { f64::from(ui.input(|input| input.stable_dt)) };
        let progress = self.driver.advance(&mut self.project, seconds);
        let (ground, quarry) =
            (self.project.stage.ground().clone(), self.driver.quarry(&self.project.simulation));
        self.rig.ride(quarry, progress.motion, [seconds.min(0.25), progress.seconds], &ground);
        let is_steering = self.rig.steer(ui, &view, &self.project, self.project.is_driving());
        self.rig.compass(&context, view.rect, &self.project, quarry);

        let (camera, sky) = (self.rig.camera(&ground), self.project.sky);
        let clear = Sky { sun: Some(PLAN_SUN), clouds: 0.0, visibility: Some(1e6), fog_top: None, ..sky };
        let sky = if self.rig.shot() == Shot::Plan { clear } else { sky };
        if sky != self.project.stage.sky() {
            self.project.stage.set_sky(sky);
        }
        self.project.stage.update(&self.project.simulation, self.driver.fraction(), &camera);
        self.pointer = Pointer::read(ui, &view, self.pointer, is_steering);
        let overlay = Overlay::new(ui, view.rect, camera);
        self.use_tool(&context, &overlay);
        self.show_planning(&context, &overlay).into_iter().for_each(|command| self.obey(command, &context));
        if let Some(command) =
            self.rig.flight().and_then(|flight| self.show_globe(&context, &overlay, flight))
        {
            self.obey(command, &context);
        }

        let mut room = view.rect;
        let is_crowded = room.height() < ROOM_FOR_DESK && self.tools.current().is_some();
        if self.project.is_driving() && !is_crowded {
            let desk = self.driver.desk(
                &context,
                view.rect,
                &mut self.project,
                &mut self.rig,
                self.preferences.speed,
            );
            room.max.y = if desk.left() < room.left() + 250.0 { desk.top() } else { room.max.y };
        }
        if std::mem::take(&mut self.driver.wants_stops) {
            self.tools.choose(Kind::Stops, &mut self.project);
        }
        self.attend_to_jobs(&context);
        let free = self.tools.panel(&context, room, &mut self.project);
        let free = self.clear_of_planning(&context, free.with_max_x(free.right() - 40.0));
        self.project.notices.show(ui, free);
        self.listen(&camera, &progress, seconds);
        if let Some(shape) = self.draw(ui, &camera) {
            backdrop.set(place, shape);
        }
    }

    fn use_tool(&mut self, context: &egui::Context, overlay: &Overlay) {
        let (shot, ground) = (self.rig.shot(), self.project.stage.ground());
        if self.rig.flight().is_some() {
            if std::mem::replace(&mut self.hint, globe::HINT.to_owned()) != globe::HINT {
                self.tools.put_down(&mut self.project);
            }
            if self.project.is_driving() {
                self.driver.keys(&mut Hand {
                    project: &mut self.project,
                    overlay,
                    pointer: self.pointer,
                    context,
                });
            }
            return;
        }
        if shot == Shot::Plan {
            grid::show(overlay, ground);
        }
        if shot == Shot::Plan
            || !self.project.is_driving() && overlay.camera.eye.z - overlay.camera.at.z > ground.size() / 8.0
        {
            grid::edge(overlay, ground);
        }
        if shot == Shot::Plan || !self.project.is_driving() && !self.project.document().is_open() {
            diagram::show(overlay, self.project.track(), ground, shot == Shot::Plan);
        }
        let mut hand = Hand { project: &mut self.project, overlay, pointer: self.pointer, context };
        if hand.project.is_driving() {
            self.driver.keys(&mut hand);
        }
        if shot == Shot::Follow {
            self.driver.mark_in_tunnel(&hand);
        }
        self.tools.stops.follow(&self.driver, hand.project, self.preferences.speed);
        self.driver.is_sending &= hand.project.is_driving();
        let puzzle = hand.project.is_driving().then(|| self.tools.jobs.mark(&mut hand)).flatten();
        let operates = self.tools.operates();
        let hint = match self.tools.current().filter(|_| !operates) {
            _ if self.driver.is_sending => self.driver.aim(&mut hand),
            Some(tool) => tool.work(&mut hand),
            None => {
                let usual = self.driver.operate(&mut hand, !matches!(shot, Shot::Free | Shot::Plan));
                puzzle.unwrap_or(usual)
            }
        };
        if std::mem::replace(&mut self.hint, hint) != self.hint {
            context.request_repaint();
        }
    }

    fn draw(&mut self, ui: &mut egui::Ui, camera: &Camera) -> Option<egui::Shape> {
        let plain = Wishes::new(ui, self.aims, self.project.take_staleness());
        let wishes = Wishes {
            exposure: self.exposure.filter(|_| self.rig.shot() != Shot::Plan),
            contours: self.contours(camera).filter(|_| !self.is_photographing).map(|metres| metres as f32),
            is_posed: self.is_photographing,
            is_handled: plain.is_handled || self.project.is_behind() || self.files.is_modal(),
            ..plain
        };
        let viewport =
            self.viewport.as_mut().filter(|_| ui.input(|input| input.viewport().minimized != Some(true)))?;
        let shown = viewport.show(ui.ctx(), self.picture, self.project.stage.scene(), camera, &wishes);
        if self.is_photographing && (viewport.is_finished() || shown.is_err()) {
            self.is_photographing = false;
            match viewport.photograph() {
                Ok(picture) => self.files.keep_picture(picture),
                Err(error) => self.project.notices.warn(error.to_string()),
            }
        }
        let advice = "Save your work, and start Tidewater again, perhaps with --quality low.";
        shown
            .inspect_err(|error| _ = ui.put(self.picture, egui::Label::new(format!("{error}\n{advice}"))))
            .ok()
    }

    /// The layout's title, or else its file's name.
    pub(super) fn name(&self) -> String {
        printable(self.project.layout().title.as_deref().unwrap_or(self.files.name()))
    }
}

impl eframe::App for Editor {
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.attend(context, self.opened.elapsed().as_secs_f64());
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.viewport.iter_mut().for_each(|viewport| viewport.pace(self.aims.cap, frame));
        self.show(ui);
    }
}

/// However the window ends, by a lost device or by a bug, its last edits are not left to wait for their copy.
impl Drop for Editor {
    fn drop(&mut self) {
        self.project.cancel();
        self.files.copy_now(&self.project);
    }
}
