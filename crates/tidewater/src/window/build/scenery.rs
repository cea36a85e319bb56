//! Placing, scattering and clearing scenery.

use std::sync::Arc;

use eframe::egui::{self, Color32, vec2};
use glam::DVec2;
use tidewater_land::noise::Random;
use tidewater_layout::{
    OwnModels, Place,
    edit::{
        Change, Edit, Rows, heading_of,
        scenery::{self, Scatter, Stance},
    },
};
use tidewater_scene::Model;

use super::marks;
use crate::window::{
    look::{IconButton, Thumbnails, choice, icons, panel, theme},
    pointer::Hand,
    project::Project,
    shelves::SCENERY,
    tool::Tool,
};

/// What a mixed wood is sown from.
const WOOD: [&str; 7] = ["oak", "oak", "ash", "ash", "birch", "pine", "bush"];
/// The shelf after the catalogue's, which has the user's own models.
const OWN: usize = SCENERY.len();

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Place,
    Scatter,
    Clear,
}

pub struct SceneryTool {
    /// Set when the user asks to add a model of their own.
    pub wants_model: bool,
    mode: Mode,
    shelf: usize,
    model: String,
    /// Models that the user has added, which the layout gets when one is first placed.
    added: OwnModels,
    heading: f64,
    scale: f64,
    radius: f64,
    density: f64,
    is_mixed: bool,
    /// Where the button was pressed or, for a brush, where it last was.
    held: Option<DVec2>,
    random: Random,
}

impl Default for SceneryTool {
    fn default() -> Self {
        Self {
            wants_model: false,
            mode: Mode::Scatter,
            shelf: 0,
            model: "oak".to_owned(),
            added: OwnModels::default(),
            heading: 270.0,
            scale: 1.0,
            radius: 40.0,
            density: 0.7,
            is_mixed: true,
            held: None,
            random: Random::new(1),
        }
    }
}

impl Tool for SceneryTool {
    fn panel(&mut self, ui: &mut egui::Ui, project: &mut Project, thumbnails: &mut Thumbnails) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (mode, name, icon) in [
                (Mode::Place, "Place", icons::PLACE),
                (Mode::Scatter, "Scatter", icons::SCATTER),
                (Mode::Clear, "Clear", icons::ERASE),
            ] {
                if ui
                    .add(IconButton::new(icon, name).below(vec2(69.0, 40.0)).selected(self.mode == mode))
                    .clicked()
                {
                    self.mode = mode;
                }
            }
        });
        if self.mode == Mode::Place {
            let (heading, scale) = (format!("{:.0}°", self.heading), format!("{:.0}%", 100.0 * self.scale));
            panel::gauge(ui, "Heading", &mut self.heading, 0.0..=360.0, &heading);
            panel::gauge(ui, "Scale", &mut self.scale, 0.2..=5.0, &scale);
        } else {
            let (size, density) =
                (format!("{:.0} m", 2.0 * self.radius), format!("{:.0}%", 100.0 * self.density));
            panel::gauge(ui, "Size", &mut self.radius, 4.0..=150.0, &size);
            if self.mode == Mode::Clear {
                return;
            }
            panel::gauge(ui, "Density", &mut self.density, 0.0..=1.0, &density);
        }
        let shelves = Vec::from_iter(SCENERY.iter().map(|shelf| shelf.0).chain(["Yours"]).enumerate());
        let is_turned = choice(ui, &mut self.shelf, &shelves);
        let own = project.layout().models.scenery.keys().chain(self.added.scenery.keys());
        let ids: Vec<&str> = match SCENERY.get(self.shelf) {
            Some((_, ids)) => ids.split(' ').collect(),
            None => std::collections::BTreeSet::from_iter(own.map(String::as_str)).into_iter().collect(),
        };
        let is_mixed = self.is_mixed && self.mode == Mode::Scatter;
        let name = |id: &str| {
            panel::title(
                id.rsplit(['/', '\\'])
                    .next()
                    .unwrap_or(id)
                    .trim_start_matches("colour-")
                    .replace("semaphore-", "arm-")
                    .as_str(),
            )
        };
        if self.shelf == 0 && ui.add(egui::Button::new("A mixed wood").selected(is_mixed)).clicked() {
            (self.is_mixed, self.mode) = (true, Mode::Scatter);
        }
        if let Some(index) = thumbnails
            .grid(ui, ids.iter().map(|id| (*id, name(id))), |index| !is_mixed && ids[index] == self.model)
            .or((is_turned && !ids.is_empty() && !ids.contains(&&*self.model)).then_some(0))
        {
            let is_sown = self.shelf == 0 || matches!(ids[index], "cow" | "sheep" | "rock");
            self.mode = if is_sown { self.mode } else { Mode::Place };
            (self.model, self.is_mixed) = (ids[index].to_owned(), false);
        }
        if self.shelf == OWN {
            self.wants_model |=
                ui.button("Add a glTF model…").on_hover_text("Or drop one on the window").clicked();
        }
    }

    fn work(&mut self, hand: &mut Hand) -> String {
        if hand.pointer.is_dismissed {
            self.put_down(hand.project);
        }
        let known =
            if self.added.scenery.contains_key(&self.model) { &self.added } else { &OwnModels::default() };
        hand.project.fetch(&self.model, known);
        if self.mode == Mode::Place {
            self.place(hand);
            return "Click to place it, or drag to turn it  ·  R turns it  ·  [ and ] scale it  ·  Shift: no snapping to track".to_owned();
        }
        let is_clearing = (self.mode == Mode::Clear) != hand.pointer.modifiers.shift;
        self.brush(hand, is_clearing);
        let hint = if is_clearing {
            "Drag to clear plants, fences and whatever was scattered"
        } else {
            "Hold or drag to scatter  ·  Shift clears"
        };
        format!("{hint}  ·  [ and ] change the size")
    }

    fn put_down(&mut self, project: &mut Project) {
        if self.held.take().is_some() {
            project.cancel();
        }
    }
}

impl SceneryTool {
    /// Takes up a model of the user's own.
    pub fn adopt(&mut self, name: String, model: Arc<Model>) {
        self.added.scenery.insert(name.clone(), model);
        (self.model, self.shelf, self.mode, self.scale, self.is_mixed) = (name, OWN, Mode::Place, 1.0, false);
    }

    /// Lets go of a model that only the last layout had.
    pub fn forget(&mut self) {
        if !self.added.scenery.contains_key(&self.model)
            && tidewater_kit::scenery::ids().all(|id| id != self.model)
        {
            self.model = Self::default().model;
        }
    }

    /// Gives the layout the chosen model, if it is the user's own and new to it.
    fn supply(&self, project: &Project) -> Edit {
        let own = &project.layout().models;
        let lacking = self.added.scenery.get(&self.model).filter(|_| !own.scenery.contains_key(&self.model));
        Edit::from_iter(lacking.map(|model| {
            let mut own = own.clone();
            own.scenery.insert(self.model.clone(), model.clone());
            Change::Models(own)
        }))
    }

    fn place(&mut self, hand: &mut Hand) {
        self.heading = (self.heading + hand.turning()).rem_euclid(360.0);
        self.scale = (self.scale * hand.resizing()).clamp(0.2, 5.0);
        let under = hand.surface().map(|at| at.truncate());
        self.held = if hand.pointer.is_pressed { under } else { self.held };
        let (is_put, held) = (hand.pointer.is_released && self.held.is_some(), self.held);
        self.held.take_if(|_| !hand.pointer.is_held);
        let Some(at) = held.or(under) else { return };
        if let Some(to) = under.filter(|to| hand.pointer.is_dragged && to.distance(at) > 0.5) {
            self.heading = (heading_of(to - at) / 5.0).round() * 5.0;
            hand.overlay.draped(hand.project.stage.ground(), &[at, to], 1.5, theme::GHOST);
            hand.tell(format!("{:.0}°", self.heading), false);
        }
        let place = Place { at, heading: self.heading.round(), scale: (self.scale * 100.0).round() / 100.0 };
        let water = hand.project.stage.waters().surface(at);
        let object =
            scenery::stood(hand.project.track(), &self.model, place, water, !hand.pointer.modifiers.shift);
        let object = if hand.pointer.modifiers.shift {
            object
        } else {
            scenery::butted(hand.project.layout(), object)
        };
        let is_aground = Stance::of(&self.model) == Stance::Afloat && water.is_none();
        marks::object(
            hand.overlay,
            hand.project,
            &object,
            if is_aground { theme::FAULT } else { theme::GHOST },
        );
        hand.project.try_out(&object);
        if is_aground {
            hand.tell("This goes on water", true);
        } else if is_put {
            let edit = self
                .supply(hand.project)
                .and(Change::Objects(Rows::append(&hand.project.layout().objects, [object])));
            hand.project.perform("place scenery", edit);
        }
    }

    fn brush(&mut self, hand: &mut Hand, is_clearing: bool) {
        self.radius = (self.radius * hand.resizing()).clamp(4.0, 150.0);
        let ground = hand.project.stage.ground().clone();
        if let Some(at) = hand.ground().map(|at| at.truncate()) {
            hand.overlay.ring(
                &ground,
                at,
                self.radius,
                1.8,
                if is_clearing { theme::AMBER } else { Color32::WHITE },
            );
            if hand.pointer.is_pressed {
                self.held = Some(at);
                hand.project.extend(if is_clearing { Edit::default() } else { self.supply(hand.project) });
            }
            if let Some(from) = self.held.filter(|_| hand.pointer.is_held) {
                let count = (from.distance(at) / self.radius).ceil().clamp(1.0, 16.0);
                for step in 1..=count as u32 {
                    let at = from.lerp(at, f64::from(step) / count);
                    let edit = if is_clearing {
                        scenery::thin(hand.project.layout(), at, self.radius)
                    } else {
                        self.sow(hand.project, at)
                    };
                    hand.project.extend(edit);
                }
                self.held = Some(at);
            }
        }
        if !hand.pointer.is_held && self.held.take().is_some() {
            hand.project.commit(if is_clearing { "clear scenery" } else { "scatter scenery" });
        }
    }

    fn sow(&mut self, project: &Project, at: DVec2) -> Edit {
        let one = [&*self.model];
        let models = if self.is_mixed { &WOOD[..] } else { &one };
        let size = project
            .stage
            .catalogue()
            .bounds(models[0])
            .map_or(12.0, |(low, high)| f64::from((high - low).truncate().max_element()));
        let apart = (0.35 * size).max(1.2) * 4_f64.powf(1.0 - self.density);
        let tries = (4.0 * (self.radius / apart).powi(2)).clamp(3.0, 300.0) as usize;
        Scatter { models, radius: self.radius, apart }.sow(
            project.layout(),
            project.stage.ground(),
            at,
            tries,
            &mut self.random,
        )
    }
}
