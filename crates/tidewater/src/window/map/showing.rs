//! Keeping a stage for the map's latest reading, lit as the user wants it.

use std::{sync::Arc, time::Duration};

use eframe::egui;
use tidewater_diagnosis::OpenMap;
use tidewater_map::{Lighting, MapStage};

use super::job::Job;

/// How long a bake is waited for before the map is shown evenly lit: with nothing to look at, and with an old picture.
const PATIENCE: [Duration; 2] = [Duration::from_millis(300), Duration::from_millis(1500)];

/// A reading with its stage.
pub struct Shown {
    pub opened: Arc<OpenMap>,
    pub stage: MapStage,
    pub lighting: Lighting,
}

pub struct Showing {
    pub shown: Option<Shown>,
    pub lighting: Lighting,
    latest: Option<Arc<OpenMap>>,
    /// The latest reading in the lighting that is not shown.
    spare: Option<Shown>,
    own: Job<Shown>,
    even: Job<Shown>,
    /// Which of those two have been started for the latest reading.
    started: [bool; 2],
}

/// What has become of the picture.
#[derive(PartialEq)]
pub enum Change {
    First,
    Reading,
    Lighting,
}

impl Showing {
    pub fn new(lighting: Lighting) -> Self {
        let (own, even) = Default::default();
        Self { shown: None, latest: None, spare: None, started: [false; 2], lighting, own, even }
    }

    /// The old picture stays until there is one of this.
    pub fn want(&mut self, opened: Arc<OpenMap>) {
        *self = Self { shown: self.shown.take(), latest: Some(opened), ..Self::new(self.lighting) };
    }

    pub fn is_baking(&self) -> bool {
        self.own.is_running()
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.own.is_running() || self.even.is_running()
    }

    pub fn attend(&mut self, context: &egui::Context) -> Option<Change> {
        let latest = self.latest.clone()?;
        let is_current = self.shown.as_ref().is_some_and(|shown| Arc::ptr_eq(&shown.opened, &latest));
        self.start(self.lighting, &latest, context);
        if let Some(age) = self.own.age().filter(|_| !is_current) {
            match PATIENCE[usize::from(self.shown.is_some())].checked_sub(age) {
                Some(left) => context.request_repaint_after(left),
                None => self.start(Lighting::Even, &latest, context),
            }
        }
        let is_wanted = |it: &mut Shown| it.lighting == self.lighting;
        let mut new =
            self.spare.take_if(is_wanted).or_else(|| self.own.take()).or_else(|| self.even.take())?;
        if is_current && new.lighting != self.lighting {
            self.spare = Some(new);
            return None;
        }
        let change = match self.shown.take() {
            None => Change::First,
            Some(old) if is_current => {
                new.stage.logic = old.stage.logic.clone();
                self.spare = Some(old);
                Change::Lighting
            }
            Some(_) => Change::Reading,
        };
        self.shown = Some(new);
        Some(change)
    }

    fn start(&mut self, lighting: Lighting, opened: &Arc<OpenMap>, context: &egui::Context) {
        let is_own = lighting == Lighting::Own;
        if !std::mem::replace(&mut self.started[usize::from(is_own)], true) {
            let opened = opened.clone();
            *(if is_own { &mut self.own } else { &mut self.even }) = Job::start(context, move |_| {
                let stage = MapStage::new(&opened.map, &opened.compiled, &opened.content, lighting);
                Shown { opened, stage, lighting }
            });
        }
    }
}
