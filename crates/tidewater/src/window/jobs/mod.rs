//! Jobs and puzzles in Drive mode. `tidewater_jobs` has all of their rules.
//!
//! The tool's panel stays open while the railway is worked, so a click that it has no use for goes to the driver.

mod best;
mod crew;
mod goods;
pub mod lever;
mod marks;
mod puzzle;
mod tags;

use std::hash::{BuildHasher, RandomState};

use eframe::egui;
use glam::DVec3;
use tidewater_jobs::{Game, Hint};
use tidewater_layout::builtin;
use tidewater_rail::{TrainId, VehicleId};

use self::best::Best;
pub use self::crew::Crew;
use super::{
    Editor,
    command::Command,
    look::{
        Thumbnails,
        panel::{self, sentence},
        theme,
    },
    pointer::Hand,
    project::Project,
    tool::{Kind, Tool},
};

const INGLENOOK: &str = "Click a siding's sign to go there and couple up, and a chain to uncouple  ·  A, S, D: reverse, stop, forward  ·  T: faster";
const TIMESAVER: &str =
    "A, S, D: reverse, stop, forward  ·  click points to throw them, and a chain to uncouple  ·  T: faster";

#[derive(Default)]
pub struct JobTool {
    /// The wagons of a job that the user is making.
    picked: Option<Vec<VehicleId>>,
    /// The hint that was asked for, until its move has been made.
    hinted: Option<Hint>,
    best: Best,
    /// The train at the desk, if it has an engine.
    engine: Option<TrainId>,
    wants_train: Option<TrainId>,
    wants_view: Option<DVec3>,
    wants_puzzle: Option<&'static str>,
}

impl JobTool {
    /// Whether clicks are for making a job.
    pub fn is_picking(&self) -> bool {
        self.picked.is_some()
    }

    /// Draws the marks, and takes the pointer away if it is on a sign. Says what the mouse and the keys do in a puzzle.
    pub fn mark(&mut self, hand: &mut Hand) -> Option<String> {
        let Project { simulation, crew: Crew { referee, .. }, .. } = &*hand.project;
        referee.game.iter().for_each(|_| marks::points(hand.overlay, simulation));
        marks::jobs(hand.overlay, simulation, referee);
        let words = match referee.game.as_ref()? {
            Game::Inglenook(_) => INGLENOOK,
            Game::Timesaver(_) => TIMESAVER,
        };
        self.hinted =
            self.hinted.take().and_then(|old| referee.hint(simulation).filter(|new| new.continues(&old)));
        if marks::inglenook(hand, self.hinted.as_ref()) {
            hand.pointer.at = None;
        }
        Some(words.to_owned())
    }
}

impl Tool for JobTool {
    fn panel(&mut self, ui: &mut egui::Ui, project: &mut Project, thumbnails: &mut Thumbnails) {
        if project.is_held() {
            ui.disable();
        }
        if let Some(game) = project.crew.referee.game.clone() {
            return self.puzzle(ui, project, &game);
        }
        if project.layout().puzzle.is_some() && !project.is_held() {
            let problems = tidewater_jobs::problems(project.layout(), &project.simulation);
            for problem in problems.iter().filter(|problem| problem.subject.table == "puzzle") {
                ui.colored_label(theme::AMBER, sentence(&problem.finding.message.replace('`', "")));
            }
        }
        self.goods(ui, project);
        ui.separator();
        self.wants_puzzle = puzzles(ui, thumbnails);
    }

    fn work(&mut self, hand: &mut Hand) -> String {
        self.picked.take().map_or_else(String::new, |picked| self.pick(hand, picked))
    }

    fn put_down(&mut self, _: &mut Project) {
        (self.picked, self.engine) = (None, None);
    }
}

impl Editor {
    /// Keeps the best scores, shows how a puzzle went, and does what the panel has asked for.
    pub(super) fn attend_to_jobs(&mut self, context: &egui::Context) {
        let (has_won, simulation) =
            (std::mem::take(&mut self.project.crew.has_won), &self.project.simulation);
        let tool = &mut self.tools.jobs;
        tool.best.follow(&self.project, &mut self.preferences.best, has_won);
        if let Some(train) = tool.wants_train.take().filter(|&it| self.driver.train(simulation) != Some(it)) {
            self.driver.choose(simulation, train);
        }
        tool.engine = self.driver.hauled_train(simulation);
        tool.wants_view.take().into_iter().for_each(|point| self.rig.look_at(point));
        if let Some(name) = tool.wants_puzzle.take() {
            self.obey(Command::Load(name.into()), context);
        } else if has_won {
            self.tools.choose(Kind::Jobs, &mut self.project);
        }
    }
}

/// The built-in puzzles. Gives the name of one that is clicked.
pub fn puzzles(ui: &mut egui::Ui, thumbnails: &mut Thumbnails) -> Option<&'static str> {
    panel::faint(ui, "Shunting puzzles");
    let tiles = builtin::puzzles().map(|name| (name, panel::title(name)));
    builtin::puzzles().nth(thumbnails.grid(ui, tiles, |_| false)?)
}

/// Any number below `count`.
fn chance(count: usize) -> usize {
    (RandomState::new().hash_one(count) % count as u64) as usize
}
