//! The window: a view of the railway over a driver's desk.

mod desk;
mod dial;
mod notices;
mod orbit;
mod pacing;
mod points;
mod sightline;
mod steering;
mod theme;
mod viewport;

use std::{sync::Arc, time::Instant};

use eframe::{egui, egui_wgpu};
use glam::DVec3;
use notices::Notices;
use orbit::Orbit;
use sightline::Whereabouts;
use tidewater_layout::stage::Stage;
use tidewater_material::Quality;
use tidewater_rail::{Clock, Controls, Order, PieceId, Simulation, TrainId};
use tidewater_render::Gpu;
use tidewater_scene::Camera;
use viewport::Viewport;

/// How many times as fast the trains run while fast-forward is on.
const FAST_FORWARD: u32 = 8;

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
    viewport: Viewport,
    orbit: Orbit,
    /// The point of the ground that a pan has hold of.
    held: Option<DVec3>,
    /// The train being driven.
    train: Option<TrainId>,
    /// Where that train was in the last frame, while the camera rides with it.
    following: Option<Whereabouts>,
    /// How far the camera has given way to keep it in sight.
    given_way: f64,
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
            stage,
            simulation,
            clock: Clock::default(),
            last_frame: Instant::now(),
            paused: false,
            fast_forward: false,
            viewport: Viewport::new(state, quality),
            orbit: Orbit::new(camera),
            held: None,
            train,
            following: None,
            given_way: 0.0,
            notices: Notices::default(),
            pacing: Default::default(),
        };
        // A view that opens close to the train goes along with it, or the train would be gone in seconds.
        railway.following =
            railway.whereabouts().filter(|(position, _)| position.distance(camera.at) < sightline::WATCHED);
        if find_train && railway.following.is_none() {
            railway.follow(true);
        }
        railway
    }

    /// The position and heading of the train being driven.
    fn whereabouts(&self) -> Option<Whereabouts> {
        let pose = self.simulation.lead(self.train?).pose(self.clock.fraction());
        Some((pose.position, (pose.rotation * DVec3::X).truncate()))
    }

    /// The camera's arm as the user sees it.
    fn arm(&self) -> Orbit {
        self.following.map_or(self.orbit, |train| sightline::give_way(self.orbit, train, self.given_way))
    }

    /// Makes what the user sees the place that the camera was put, so that they steer from there.
    fn take_camera(&mut self) {
        (self.orbit, self.given_way) = (self.arm(), 0.0);
    }

    fn follow(&mut self, on: bool) {
        self.take_camera();
        self.following = self.whereabouts().filter(|_| on);
        if let Some((position, _)) = self.following {
            self.orbit.target = position + DVec3::Z * 2.0;
            if self.orbit.distance() > 200.0 {
                self.orbit.zoom(self.orbit.target, 70.0 / self.orbit.distance());
            }
        }
    }

    fn go_to(&mut self, camera: Camera) {
        (self.orbit, self.following) = (Orbit::new(camera), None);
    }

    fn controls(&self) -> Controls {
        self.train.map(|train| self.simulation.controls(train)).unwrap_or_default()
    }

    /// Whether the driver has the brake on, as against the train touching it to hold a speed.
    fn is_braking(&self) -> bool {
        self.controls().brake > 0.0 && self.controls().cruise.is_none()
    }

    /// Opening the throttle releases the brake.
    fn set_throttle(&mut self, throttle: f64) {
        let brake = if throttle == 0.0 && self.is_braking() { self.controls().brake } else { 0.0 };
        self.drive(throttle, brake);
    }

    /// Braking shuts the throttle.
    fn set_brake(&mut self, on: bool) {
        self.drive(0.0, f64::from(on));
    }

    fn drive(&mut self, throttle: f64, brake: f64) {
        let Some(train) = self.train else { return };
        for order in [Order::Throttle(train, throttle), Order::Brake(train, brake)] {
            if let Err(why) = self.simulation.order(order) {
                self.notices.say(why.to_string());
            }
        }
    }

    fn throw(&mut self, turnout: PieceId) {
        let outcome = match self.simulation.throw(turnout) {
            Ok(1) => "set for the branch".to_owned(),
            Ok(_) => "set straight on".to_owned(),
            Err(why) => format!("locked: {why}"),
        };
        let name = self.simulation.track().piece(turnout).id();
        self.notices.say(format!("{name} {outcome}"));
        self.viewport.invalidate();
    }

    fn rate(&self) -> u32 {
        if self.fast_forward { FAST_FORWARD } else { 1 }
    }

    fn advance(&mut self, seconds: f64) {
        let moving = self.train.filter(|train| self.simulation.speed(*train) != 0.0);
        if !self.paused {
            for _ in 0..self.clock.advance_at(seconds, self.rate()) {
                self.simulation.step();
            }
        }
        if let Some(train) = moving.filter(|train| self.simulation.speed(*train) == 0.0 && self.is_braking())
        {
            self.notices.say(format!("{} has stopped", self.simulation.train_name(train)));
        }
        for event in self.simulation.take_events().collect::<Vec<_>>() {
            self.notices.say(self.simulation.describe(&event.kind));
        }
        if let (Some(from), Some(to)) = (self.following, self.whereabouts()) {
            if from != to {
                self.orbit.ride(from, to);
            }
            self.following = Some(to);
        }
    }

    fn view(&mut self, ui: &mut egui::Ui, seconds: f64) {
        let view = ui.allocate_rect(ui.max_rect(), egui::Sense::CLICK | egui::Sense::DRAG);
        self.steer(ui, &view, seconds);
        if let (Some(whereabouts), Some(train), false) =
            (self.following, self.train, self.paused || view.dragged())
        {
            let (speed, ground) = (self.simulation.lead(train).speed(), self.stage.ground());
            let seconds = seconds.min(0.25) * f64::from(self.rate());
            self.given_way =
                sightline::adjust(self.given_way, self.orbit, whereabouts, speed, ground, seconds);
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
        let pointer = view.hover_pos().filter(|_| !view.dragged());
        if let Some(turnout) =
            points::show(ui, view.rect, &camera, &self.simulation, pointer).filter(|_| view.clicked())
        {
            self.throw(turnout);
        }
        self.notices.show(ui, view.rect);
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
        if !self.paused {
            ui.ctx().request_repaint();
        }
    }
}
