//! The window: a view of the railway over a driver's desk.

mod chase;
mod desk;
mod dial;
mod driving;
mod notices;
mod orbit;
mod overlay;
mod pacing;
mod panel;
mod pick;
mod points;
mod sightline;
mod steering;
mod theme;
mod turntables;
mod viewport;
mod water;
mod weather;

use std::{sync::Arc, time::Instant};

use chase::{Chase, Motion};
use eframe::{egui, egui_wgpu};
use glam::DVec3;
use notices::Notices;
use orbit::Orbit;
use overlay::Overlay;
use sightline::Whereabouts;
use tidewater_layout::stage::Stage;
use tidewater_material::Quality;
use tidewater_rail::{Clock, EventKind, Simulation, TrainId, VEHICLE_HEIGHT};
use tidewater_render::Gpu;
use tidewater_scene::Camera;
use viewport::Viewport;

/// How many times as fast the trains run while fast-forward is on.
const FAST_FORWARD: u32 = 8;
/// Following starts by looking down at least this many radians, or a view from the lineside could land inside
/// a wagon.
const FOLLOWING_PITCH: f64 = 0.2;

/// What the window opens on.
pub struct Opening {
    pub name: String,
    pub stage: Stage,
    pub simulation: Simulation,
    pub camera: Camera,
    /// Moves that camera to the train, which in a saved run may be anywhere.
    pub find_train: bool,
    /// `None` chooses by the adapter.
    pub quality: Option<Quality>,
}

/// Runs the window until it is closed. If none can be opened, it says why and leaves `opening` as it was.
pub fn run(opening: &mut Option<Opening>) -> Result<(), String> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)".to_owned());
    }
    let title = opening.as_ref().map_or(String::new(), |opening| format!("{} - Tidewater", opening.name));
    let mut setup = egui_wgpu::WgpuSetupCreateNew::without_display_handle();
    setup.device_descriptor = Arc::new(Gpu::descriptor);
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default()
            .with_title(title)
            .with_app_id("tidewater")
            .with_inner_size([1280.0, 720.0])
            .with_min_inner_size([700.0, 420.0]),
        wgpu_options: egui_wgpu::WgpuConfiguration { wgpu_setup: setup.into(), ..Default::default() },
        ..Default::default()
    };
    let create = |context: &eframe::CreationContext<'_>| -> Result<Box<dyn eframe::App>, _> {
        let state = context.wgpu_render_state.as_ref().ok_or("the window has no graphics device")?;
        theme::apply(&context.egui_ctx);
        // A press and its release are at least a frame apart, and frames can be slow.
        context.egui_ctx.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        Ok(Box::new(Railway::new(opening.take().ok_or("there is nothing to open")?, state)))
    };
    eframe::run_native("Tidewater", options, Box::new(create)).map_err(|error| match error {
        // winit puts a line of its own source ahead of the cause.
        eframe::Error::WinitEventLoop(error) => {
            let text = error.to_string();
            format!(
                "the display cannot be used ({})",
                text.split_once(": ").map_or(&*text, |(_, cause)| cause)
            )
        }
        other => other.to_string(),
    })
}

struct Railway {
    stage: Stage,
    simulation: Simulation,
    clock: Clock,
    last_frame: Instant,
    paused: bool,
    fast_forward: bool,
    /// Seconds of the day that go by in each second of the trains' clock.
    day_pace: f64,
    /// The sky as the layout has it.
    opening_sky: tidewater_layout::Sky,
    viewport: Viewport,
    orbit: Orbit,
    /// The point of the ground that a pan has hold of.
    held: Option<DVec3>,
    /// The train being driven.
    train: Option<TrainId>,
    /// Set while the camera rides with that train.
    following: Option<Chase>,
    notices: Notices,
    pacing: pacing::Pacing,
}

impl Railway {
    fn new(opening: Opening, state: &egui_wgpu::RenderState) -> Self {
        let Opening { stage, simulation, camera, find_train, quality, .. } = opening;
        let has_engine = |train: &TrainId| simulation.lead(*train).stock().is_locomotive();
        let trains = || simulation.trains().map(|(train, _)| train);
        let train = trains().find(has_engine).or(trains().next());
        let mut railway = Self {
            opening_sky: stage.sky(),
            stage,
            simulation,
            clock: Clock::default(),
            last_frame: Instant::now(),
            paused: false,
            fast_forward: false,
            day_pace: 0.0,
            viewport: Viewport::new(state, quality),
            orbit: Orbit::new(camera),
            held: None,
            train,
            following: None,
            notices: Notices::default(),
            pacing: Default::default(),
        };
        // A view that opens close to the train goes along with it, or the train would be gone in seconds.
        railway.following = railway
            .whereabouts()
            .filter(|(position, _)| position.distance(camera.at) < sightline::WATCHED)
            .map(Chase::new);
        if find_train && railway.following.is_none() {
            railway.follow(true);
        }
        railway
    }

    /// The position and heading of the train being driven.
    fn whereabouts(&self) -> Option<Whereabouts> {
        let pose = self.simulation.lead(self.train?).pose(self.clock.fraction());
        // A vehicle rolls about its middle, which swings its origin out.
        let middle = DVec3::Z * VEHICLE_HEIGHT / 2.0;
        Some((pose.position + pose.rotation * middle - middle, (pose.rotation * DVec3::X).truncate()))
    }

    /// The camera's arm as the user sees it.
    fn arm(&self) -> Orbit {
        self.following.map_or(self.orbit, |chase| chase.arm(self.orbit))
    }

    /// Makes what the user sees the place that the camera was put, so that they steer from there.
    fn take_camera(&mut self) {
        if let Some(chase) = &mut self.following {
            chase.hand_over(&mut self.orbit);
        }
    }

    fn follow(&mut self, on: bool) {
        self.take_camera();
        let train = self.whereabouts().filter(|_| on);
        self.following = train.map(Chase::new);
        if let Some((position, _)) = train {
            self.orbit.target = position + DVec3::Z * 2.0;
            self.orbit.turn(0.0, (FOLLOWING_PITCH - self.orbit.pitch()).max(0.0));
            if self.orbit.distance() > 200.0 {
                self.orbit.zoom(self.orbit.target, 70.0 / self.orbit.distance());
            }
        }
        // The train may be in a tunnel.
        self.keep_in_sight(f64::INFINITY);
    }

    fn keep_in_sight(&mut self, seconds: f64) {
        if let (Some(chase), Some(train)) = (&mut self.following, self.train) {
            chase.keep_in_sight(self.orbit, self.simulation.speed(train), self.stage.ground(), seconds);
        }
    }

    fn go_to(&mut self, camera: Camera) {
        (self.orbit, self.following) = (Orbit::new(camera), None);
    }

    fn rate(&self) -> u32 {
        if self.fast_forward { FAST_FORWARD } else { 1 }
    }

    fn advance(&mut self, seconds: f64) {
        let moving = self.train.filter(|train| self.simulation.speed(*train) != 0.0);
        if !self.paused {
            let before = self.simulation.time();
            for _ in 0..self.clock.advance_at(seconds, self.rate()) {
                self.simulation.step();
            }
            self.pass_time(self.simulation.time() - before);
            self.report_locks(before..self.simulation.time());
        }
        if let Some(train) = moving.filter(|train| self.simulation.speed(*train) == 0.0 && self.is_braking())
        {
            self.notices.say(format!("{} has stopped", self.simulation.train_name(train)));
        }
        let events = Vec::from_iter(self.simulation.take_events().map(|event| event.kind));
        events.iter().for_each(|event| self.notices.report(&self.simulation, event));
        if let (Some(to), Some(train), Some(chase)) = (self.whereabouts(), self.train, &mut self.following) {
            let lead = self.simulation.lead(train);
            let motion = if events.contains(&EventKind::Rerailed(train)) {
                Motion::Lifted
            } else if self.paused || lead.wreck().is_some() || lead.speed() == 0.0 {
                Motion::Loose
            } else {
                Motion::Running
            };
            chase.ride(&mut self.orbit, to, motion, seconds.min(0.25));
        }
    }

    fn view(&mut self, ui: &mut egui::Ui, seconds: f64) {
        let view = ui.allocate_rect(ui.max_rect(), egui::Sense::CLICK | egui::Sense::DRAG);
        self.steer(ui, &view, seconds);
        if !self.paused && !view.dragged() {
            self.keep_in_sight(seconds.min(0.25) * f64::from(self.rate()));
        }
        let camera = self.arm().camera(self.stage.ground());
        self.stage.update(&self.simulation, self.clock.fraction(), &camera);
        let at_rest = self.paused && !ui.input(|input| input.pointer.any_down());
        if let Err(error) = self.viewport.show(ui, view.rect, self.stage.scene(), &camera, at_rest) {
            ui.put(
                view.rect,
                egui::Label::new(format!("{error}\nStart Tidewater again, perhaps with --quality low.")),
            );
        }
        let is_on_sign = self.annotate(ui, &view, &Overlay::new(ui, view.rect, camera));
        if let Some(pointer) = view.interact_pointer_pos().filter(|_| view.clicked() && !is_on_sign) {
            self.drop_pebble(camera.eye, pick::ray(&camera, view.rect, pointer));
        }
        self.rerail_button(ui, view.rect);
        self.notices.show(ui, view.rect);
    }

    /// Draws the signs and markers, and acts on a click on one. Returns whether the pointer is on one.
    fn annotate(&mut self, ui: &egui::Ui, view: &egui::Response, overlay: &Overlay) -> bool {
        if let (Some(_), Some(train), Some((position, _))) = (self.following, self.train, self.whereabouts())
            && sightline::is_underground(self.stage.ground(), position)
            && let Some(mark) = overlay.place(position)
        {
            overlay.painter.circle(mark, 5.0, theme::TEXT, (1.5, theme::PANEL));
            overlay.label(
                mark,
                5.0,
                format!("{}, in a tunnel", self.simulation.train_name(train)),
                theme::PANEL,
            );
        }
        let pointer = view.hover_pos().filter(|_| !view.dragged());
        let road = turntables::show(overlay, &self.simulation, pointer);
        let points = points::show(overlay, &self.simulation, pointer.filter(|_| road.is_none()));
        let is_on_sign = road.is_some() || points.is_some();
        if is_on_sign {
            ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        match (road, points) {
            (Some(road), _) if view.clicked() => self.turn(road, ui.input(|input| input.modifiers.shift)),
            (_, Some(points)) if view.clicked() => self.throw(points),
            _ => {}
        }
        is_on_sign
    }
}

impl eframe::App for Railway {
    fn raw_input_hook(&mut self, context: &egui::Context, input: &mut egui::RawInput) {
        if self.pacing.admit(&mut input.events) {
            context.request_repaint();
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let seconds = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f64();
        self.advance(seconds);
        self.keys(ui.ctx());
        egui::Panel::bottom("desk")
            .frame(egui::Frame::new().fill(theme::PANEL).inner_margin(egui::Margin::symmetric(12, 8)))
            .resizable(false)
            .exact_size(desk::HEIGHT)
            .show(ui, |ui| self.desk(ui));
        egui::CentralPanel::no_frame().show(ui, |ui| self.view(ui, seconds));
        if !self.paused || self.following.is_some_and(|chase| chase.is_gliding()) {
            ui.ctx().request_repaint();
        }
    }
}
