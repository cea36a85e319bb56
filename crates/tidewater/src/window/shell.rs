//! What every window has round it: its graphics device, its title, paced input, and an orderly end if the device is lost.

use std::{
    cell::OnceCell,
    panic::{self, AssertUnwindSafe},
    sync::Arc,
};

use eframe::{
    egui::{self, ViewportCommand},
    egui_wgpu, wgpu,
};
use tidewater_render::Gpu;

use super::{LEAST_SIZE, pacing::Pacing};

/// What a window draws with.
#[derive(Clone)]
pub struct Screen {
    pub state: egui_wgpu::RenderState,
    pub gpu: Gpu,
}

/// Runs the window that `make` makes until it is closed. If none can be opened, it says why and leaves `opening` as
/// it was. `backend` is that of the best adapter.
pub fn run<T, A: eframe::App + 'static>(
    backend: wgpu::Backend,
    opening: &mut Option<T>,
    make: impl FnOnce(T, &egui::Context, Option<&Screen>) -> A,
) -> Result<(), String> {
    let window = egui::ViewportBuilder::default().with_title("Tidewater").with_inner_size([1280.0, 720.0]);
    run_as(window.with_min_inner_size(LEAST_SIZE), backend, opening, make)
}

/// Only some systems can be without one.
pub(super) fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(all(unix, not(target_os = "macos")))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

pub(super) fn run_as<T, A: eframe::App + 'static>(
    window: egui::ViewportBuilder,
    backend: wgpu::Backend,
    opening: &mut Option<T>,
    make: impl FnOnce(T, &egui::Context, Option<&Screen>) -> A,
) -> Result<(), String> {
    if !has_display() {
        return Err("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)".to_owned());
    }
    let mut setup = egui_wgpu::WgpuSetupCreateNew::without_display_handle();
    setup.device_descriptor = Arc::new(Gpu::descriptor);
    if backend != wgpu::Backend::Gl {
        // OpenGL would be a second driver to start and to hold.
        setup.instance_descriptor.backends &= wgpu::Backends::PRIMARY;
    }
    let options = eframe::NativeOptions {
        viewport: window.with_app_id("tidewater"),
        wgpu_options: egui_wgpu::WgpuConfiguration { wgpu_setup: setup.into(), ..Default::default() },
        ..Default::default()
    };
    let gpu = OnceCell::new();
    let create = |context: &eframe::CreationContext<'_>| -> Result<Box<dyn eframe::App>, _> {
        let state = context.wgpu_render_state.clone().ok_or("the window has no graphics device")?;
        let opening = opening.take().ok_or("there is nothing to open")?;
        let gpu = gpu.get_or_init(|| Gpu::new(state.device.clone(), state.queue.clone())).clone();
        let screen = Screen { state, gpu };
        let app = make(opening, &context.egui_ctx, Some(&screen));
        Ok(Box::new(Shell { app, screen, pacing: Pacing::default() }))
    };
    match panic::catch_unwind(AssertUnwindSafe(|| eframe::run_native("Tidewater", options, Box::new(create))))
    {
        Ok(ended) => ended.map_err(explain),
        // wgpu and egui also panic if they meet a lost device before the window has noticed.
        Err(panic) => match gpu.get().filter(|gpu| gpu.is_lost()).map(Gpu::check) {
            Some(Err(error)) => Err(error.to_string()),
            _ => panic::resume_unwind(panic),
        },
    }
}

fn explain(error: eframe::Error) -> String {
    let text = error.to_string();
    match error {
        // winit puts a line of its own source ahead of the cause.
        eframe::Error::WinitEventLoop(error) => {
            let text = error.to_string();
            format!(
                "the display cannot be used ({})",
                text.split_once(": ").map_or(&*text, |(_, cause)| cause)
            )
        }
        _ => text,
    }
}

/// Scales the interface as the user wants it, or as much as the window has room for.
pub(super) fn rescale(context: &egui::Context, wanted: f32) {
    let room = (context.content_rect().size() * context.zoom_factor() / LEAST_SIZE).min_elem();
    let scale = wanted.min((room * 20.0 + 0.01).floor() / 20.0).max(0.5);
    if scale != context.zoom_factor() {
        context.set_zoom_factor(scale);
    }
}

/// Names the window for what is open in it.
pub(super) fn entitle(context: &egui::Context, name: &str, is_unsaved: bool) {
    let (id, title) =
        (egui::Id::unique("title"), format!("{}{name} - Tidewater", if is_unsaved { "* " } else { "" }));
    // Every command to the window asks for another frame.
    if context.data(|data| data.get_temp::<String>(id)).as_ref() != Some(&title) {
        context.data_mut(|data| _ = data.insert_temp(id, title.clone()));
        context.send_viewport_cmd(ViewportCommand::Title(title));
    }
}

/// Refuses to close, and comes into sight, for a window that has something to ask first.
pub(super) fn stay_open(context: &egui::Context) {
    context.send_viewport_cmd(ViewportCommand::CancelClose);
    context.send_viewport_cmd(ViewportCommand::Minimized(false));
}

struct Shell<A> {
    app: A,
    screen: Screen,
    pacing: Pacing,
}

impl<A> Shell<A> {
    /// The interface is drawn by the same device as the picture, so once that is lost the window can say nothing. eframe
    /// would draw it all the same, even to close it, and only unwinding prevents that. The app keeps its work as it is
    /// dropped.
    fn leave_if_lost(&self) {
        if self.screen.gpu.is_lost() {
            panic::resume_unwind(Box::new(()));
        }
    }
}

impl<A: eframe::App> eframe::App for Shell<A> {
    fn raw_input_hook(&mut self, context: &egui::Context, input: &mut egui::RawInput) {
        if self.pacing.admit(&mut input.events) {
            context.request_repaint();
        }
    }

    fn logic(&mut self, context: &egui::Context, frame: &mut eframe::Frame) {
        // No driver can be made to fail on demand, so a build for tests has a key for it.
        if cfg!(debug_assertions) && context.input(|input| input.key_pressed(egui::Key::F9)) {
            self.screen.state.device.destroy();
            let _ = self.screen.state.device.poll(wgpu::PollType::wait_indefinitely());
        }
        self.leave_if_lost();
        self.app.logic(context, frame);
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.app.ui(ui, frame);
        self.leave_if_lost();
    }
}
