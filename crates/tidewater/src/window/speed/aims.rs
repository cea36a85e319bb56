//! What the user asks of the picture's speed. Every window has the same settings for it.

use eframe::egui::{self, Key, RichText};
use tidewater_material::Quality;

use crate::{
    preferences::{Home, Preferences},
    window::{
        look::{Notices, choice, panel, theme},
        pointer::pressed,
        viewport::Viewport,
    },
};

const FIGURES_KEY: Key = Key::F3;
/// The frames a second to hold unless the user chooses, on a graphics chip and in software.
const USUAL_RATES: [u32; 2] = [60, 20];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aims {
    /// Unless it is automatic.
    pub quality: Option<Quality>,
    /// Whether the picture may be drawn coarsely while it moves.
    pub coarsens: bool,
    /// The frames a second to hold, unless that is left to the adapter.
    pub rate: Option<u32>,
    /// The most frames in a second, besides vsync.
    pub cap: Option<u32>,
    pub shows_figures: bool,
}

impl Aims {
    /// As they were left, but for a quality that the command line has `asked` for.
    pub fn new(preferences: &Preferences, asked: Option<Quality>) -> Self {
        Self {
            quality: asked.or_else(|| preferences.quality.as_ref()?.parse().ok()),
            coarsens: preferences.coarsens,
            rate: preferences.frame_rate,
            cap: preferences.frame_cap,
            shows_figures: preferences.shows_figures,
        }
    }

    /// Puts all but the quality in the preferences.
    pub fn keep_in(self, own: &mut Preferences) {
        (own.coarsens, own.frame_rate, own.frame_cap) = (self.coarsens, self.rate, self.cap);
        own.shows_figures = self.shows_figures;
    }

    /// For a window that keeps no other preferences: stores the same, if they are not as they were `before`.
    pub fn store(self, before: Self, home: &Home, notices: &mut Notices) {
        if self == (Self { quality: self.quality, ..before }) {
            return;
        }
        let stored = Preferences::load(home).and_then(|mut own| {
            self.keep_in(&mut own);
            own.store(home).map_err(|error| format!("The settings cannot be kept: {error}"))
        });
        stored.err().into_iter().for_each(|why| notices.warn(why));
    }

    /// The frames a second to hold.
    pub fn rate(self, is_software: bool) -> u32 {
        self.rate.unwrap_or(USUAL_RATES[usize::from(is_software)]).min(self.cap.unwrap_or(u32::MAX))
    }

    pub fn heed_keys(&mut self, context: &egui::Context) {
        self.shows_figures ^= pressed(context, FIGURES_KEY);
    }

    /// The rows of a panel of settings. Says whether a quality was clicked.
    pub fn settings(&mut self, ui: &mut egui::Ui, viewport: Option<&Viewport>) -> bool {
        let mut is_chosen = false;
        panel::row(ui, "Quality", |ui, _| {
            let [low, medium, high] = Quality::ALL.map(Some);
            is_chosen = choice(
                ui,
                &mut self.quality,
                &[(None, "Auto"), (low, "Low"), (medium, "Medium"), (high, "High")],
            );
        });
        panel::row(ui, "", |ui, _| _ = ui.checkbox(&mut self.coarsens, "Coarser while moving, if slow"));
        ui.add_enabled_ui(self.coarsens || self.quality.is_none(), |ui| {
            panel::row(ui, "Rate to hold", |ui, _| {
                let mut rate =
                    Self { cap: None, ..*self }.rate(viewport.is_some_and(|it| it.gpu.is_software()));
                if choice(ui, &mut rate, &[(20, "20"), (30, "30"), (60, "60"), (120, "120")]) {
                    self.rate = Some(rate);
                }
            });
        });
        panel::row(ui, "Frame cap", |ui, _| {
            choice(
                ui,
                &mut self.cap,
                &[(Some(15), "15"), (Some(30), "30"), (Some(60), "60"), (None, "Vsync")],
            );
        });
        if let Some(level) = viewport.map(Viewport::level) {
            let words =
                panel::sentence(&level.words()) + if level.scale < 1.0 { " while moving" } else { "" };
            panel::row(ui, "In force", |ui, _| _ = ui.label(words));
            if viewport.is_some_and(Viewport::is_coarsest) {
                panel::row(ui, "", |ui, _| {
                    // In a row, text that is not told to wrap would widen the panel.
                    let words =
                        RichText::new("It goes no lower. A smaller window is faster.").color(theme::FAINT);
                    ui.add(egui::Label::new(words).wrap());
                });
            }
        }
        panel::row(ui, "", |ui, _| {
            ui.checkbox(&mut self.shows_figures, "Show frame times");
            panel::faint(ui, FIGURES_KEY.name());
        });
        is_chosen
    }
}
