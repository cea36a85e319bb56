//! The layout that is open: its document, and the stage and the trains that follow it.
//!
//! In Build mode the trains are whatever the document says. In Drive mode the simulation leads, and is written into the
//! document as a step that is not work: before a save, before a change to the trains, and on leaving.

mod adviser;
mod foreman;
mod jobs;

use std::{collections::BTreeSet, sync::Arc};

use eframe::egui;
use tidewater_input::Finding;
use tidewater_layout::{
    Layout, Object, OwnModels, RunState, Sky,
    edit::{
        Change, Document, Edit, Weight, Yard,
        materials::Wearer,
        names::{self, Named},
    },
    stage::{Builder, Stage},
    tide::Search,
};
use tidewater_rail::{Order, Simulation, Track, TrainId};

use self::{
    adviser::Adviser,
    foreman::{Foreman, Job},
};
use super::{jobs::Crew, look::Notices, material::Fitting};

/// A layout that is ready to be shown.
pub struct Staged {
    pub layout: Layout,
    pub simulation: Simulation,
    pub stage: Stage,
    pub builder: Builder,
    /// What was doubtful in its file.
    pub findings: Vec<Finding>,
    /// Where its materials are looked for.
    pub search: Search,
}

pub struct Project {
    pub stage: Stage,
    pub simulation: Simulation,
    /// The sky as the user has it now, which the document catches up with.
    pub sky: Sky,
    pub findings: Vec<Finding>,
    pub adviser: Adviser,
    pub notices: Notices,
    pub crew: Crew,
    pub fitting: Fitting,
    /// Set when the scene has changed in a way that its clock does not show.
    pub is_stale: bool,
    document: Document,
    foreman: Foreman,
    /// While driving, how many steps had been made when that began.
    restore_point: Option<usize>,
    /// The run as the document last had it.
    recorded: RunState,
    /// Whether the trains wait for the foreman's, and whether it has yet to be asked for them.
    is_held: bool,
    restarts: bool,
    /// Whether the foreman was last told that a gesture is under way.
    was_open: bool,
    /// The name of the step that a slider is making.
    adjusting: Option<&'static str>,
    fetched: BTreeSet<String>,
    /// What is being tried out in this frame, and what was in the last.
    tried: [Option<Object>; 2],
}

impl Project {
    pub fn new(
        Staged { layout, simulation, mut stage, builder, findings, search }: Staged,
        asks_system: bool,
        context: &egui::Context,
    ) -> Self {
        let mut fitting = Fitting::new(search, asks_system, context);
        fitting.follow(&layout);
        stage.sow_in_background();
        Self {
            fitting,
            sky: layout.sky,
            crew: Crew::new(&layout, &simulation, None),
            adviser: Adviser::new(layout.clone(), context.clone()),
            foreman: Foreman::new(layout.clone(), builder, context.clone()),
            document: Document::new(layout, simulation.track().clone()),
            recorded: RunState::of(&simulation),
            notices: Notices::default(),
            is_stale: true,
            restore_point: None,
            is_held: false,
            restarts: false,
            was_open: false,
            adjusting: None,
            fetched: BTreeSet::new(),
            tried: [None, None],
            stage,
            simulation,
            findings,
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn layout(&self) -> &Layout {
        self.document.layout()
    }

    pub fn track(&self) -> &Arc<Track> {
        self.document.track()
    }

    pub fn is_driving(&self) -> bool {
        self.restore_point.is_some()
    }

    /// Whether the trains must stand, since others are about to replace them.
    pub fn is_held(&self) -> bool {
        self.is_held
    }

    /// Whether the stage has yet to show some edit.
    pub fn is_behind(&self) -> bool {
        self.foreman.is_busy() || self.fitting.is_busy()
    }

    /// Makes an edit as one step, and says whether it stands.
    pub fn perform(&mut self, name: &str, edit: impl Into<Edit>) -> bool {
        self.extend(edit);
        self.commit(name)
    }

    /// Adds to the step that a gesture is making.
    pub fn extend(&mut self, edit: impl Into<Edit>) {
        self.end_adjustment();
        self.document.extend(edit);
    }

    pub fn cancel(&mut self) {
        self.adjusting = None;
        self.document.cancel();
    }

    /// Ends a gesture's step, and says whether it stands.
    pub fn commit(&mut self, name: &str) -> bool {
        self.adjusting = None;
        let outcome = self.document.commit(name, Weight::Work);
        match &outcome {
            Ok(lifted) if lifted.is_empty() => {}
            Ok(_) => self
                .notices
                .say("Vehicles with no track left are kept under Trains, in Drive mode".to_owned()),
            Err(why) => self.notices.warn(format!("Cannot {name}: {why}")),
        }
        outcome.is_ok()
    }

    /// Adds to a step that ends when the mouse button is let go, as that of a slider does.
    pub fn adjust(&mut self, name: &'static str, edit: impl Into<Edit>) {
        self.document.extend(edit);
        self.adjusting = Some(name);
    }

    /// Ends that step. In Build mode a change of sky is one too.
    pub fn end_adjustment(&mut self) {
        if let Some(name) = self.adjusting {
            self.commit(name);
        }
        if !self.is_driving() && !self.document.is_open() && self.sky != self.layout().sky {
            self.document.extend(Change::Sky(Box::new(self.sky)));
            self.commit("change the sky");
        }
    }

    pub fn undo(&mut self) {
        let said =
            self.document.undo().map_or("Nothing to undo".to_owned(), |name| format!("Undone: {name}"));
        self.rewound(said);
    }

    pub fn redo(&mut self) {
        let said =
            self.document.redo().map_or("Nothing to redo".to_owned(), |name| format!("Redone: {name}"));
        self.rewound(said);
    }

    /// Starts driving a layout that has just been opened.
    pub fn start_driving(&mut self) {
        self.restore_point = Some(0);
    }

    pub fn set_driving(&mut self, is_driving: bool) {
        self.end_adjustment();
        self.capture();
        self.restore_point = is_driving.then_some(self.document.depth());
        self.restart();
    }

    /// Goes back to how things were when driving began.
    pub fn restore(&mut self) {
        self.end_adjustment();
        self.capture();
        match self.restore_point.map(|depth| self.document.revert("restore", depth)) {
            Some(Err(why)) => self.notices.warn(format!("Cannot restore it: {why}")),
            _ => self.rewound("All is as it was when you began to drive. Undo takes this back".to_owned()),
        }
    }

    /// Makes what has just been done to the running trains part of the last step.
    pub fn amend_run(&mut self) {
        self.document.amend(self.document.captured(&self.simulation));
        self.recorded = RunState::of(&self.simulation);
    }

    /// Changes the trains as they stand now.
    pub fn shunt(&mut self, name: &str, change: impl FnOnce(Yard) -> Yard) {
        if !self.is_held {
            self.capture();
            let edit = change(Yard::new(self.layout(), &self.simulation)).finish();
            self.perform(name, edit);
            self.restart();
        }
    }

    /// Changes the stops, or where the trains are to go, and tells their drivers. One that is `sent` sets off, even if
    /// it had arrived or been taken over.
    pub fn reschedule(
        &mut self,
        name: &str,
        weight: Weight,
        sent: Option<TrainId>,
        change: impl FnOnce(&Layout) -> Edit,
    ) {
        if self.is_held {
            return;
        }
        self.capture();
        self.extend(change(self.layout()));
        self.document.layout().reschedule(&mut self.simulation);
        if let Some(train) = sent {
            self.simulation.set_service(train, self.simulation.service(train).cloned());
            _ = self.simulation.order(Order::Drive(train, true));
        }
        self.extend(self.document.captured(&self.simulation));
        if let Err(why) = self.document.commit(name, weight) {
            self.notices.warn(format!("Cannot {name}: {why}"));
        }
        self.restart();
    }

    /// Gives something another name. Running trains know things by their names, so they are built again.
    pub fn rename(&mut self, what: Named, name: &str) {
        if self.is_driving() {
            self.capture();
            self.restart();
        }
        match names::rename(self.layout(), what, name) {
            Ok(edit) => _ = self.perform("rename", edit),
            Err(why) => self.notices.warn(format!("Cannot rename it: {why}")),
        }
    }

    /// Makes an edit that changes what something is drawn with, and says whether it stands.
    pub fn dress(&mut self, wearer: Wearer, edit: Edit) -> bool {
        let is_vehicle = matches!(wearer, Wearer::Vehicle(_));
        if is_vehicle {
            self.capture();
            self.restart();
        }
        self.perform("change the material", edit)
    }

    /// Writes the run and the sky into the document, unless nothing has come of them.
    pub fn capture(&mut self) {
        if !self.is_driving() {
            return;
        }
        let (layout, now) = (self.layout(), RunState::of(&self.simulation));
        let is_thrown = self
            .track()
            .pieces()
            .zip(self.simulation.track().pieces())
            .any(|(was, is)| was.1.setting() != is.1.setting());
        let is_timed = !layout.orders.is_empty() || layout.water.iter().any(|water| water.motion.is_some());
        let (scored, is_timed) = (self.scored(), is_timed || self.is_against_the_clock());
        let has_run = is_thrown
            || !scored.is_empty()
            || self.recorded
                != RunState { time: if is_timed { now.time } else { self.recorded.time }, ..now.clone() };
        let mut edit = Edit::from_iter((self.sky != layout.sky).then(|| Change::Sky(Box::new(self.sky))));
        if has_run && !self.is_held {
            (edit, self.recorded) = (edit.and(self.document.captured(&self.simulation)).and(scored), now);
        }
        self.document.extend(edit);
        if let Err(why) = self.document.commit("drive", Weight::Play) {
            self.notices.warn(format!("The trains stay where they were: {why}"));
        }
    }

    /// Has an item of scenery generated, so that it can be shown before it is placed.
    pub fn fetch(&mut self, id: &str, own: &OwnModels) {
        if self.fetched.insert(id.to_owned()) {
            self.foreman.send(Job::Fetch(id.to_owned(), own.clone()));
        }
    }

    /// Shows an object that is not in the layout, for this frame.
    pub fn try_out(&mut self, object: &Object) {
        self.stage.try_out(object);
        self.tried[0] = Some(object.clone());
    }

    /// Whether the scene has changed since the last call, in a way that its clock does not show.
    pub fn take_staleness(&mut self) -> bool {
        let (now, before) = (self.tried[0].take(), self.tried[1].take());
        let is_stale = std::mem::take(&mut self.is_stale) || now != before || self.stage.is_settling();
        self.tried[1] = now;
        is_stale
    }

    /// Hands the foreman this frame's edits.
    pub fn dispatch(&mut self) {
        let (edits, is_open) = (self.document.take_journal(), self.document.is_open());
        let restarts = std::mem::take(&mut self.restarts);
        if std::mem::replace(&mut self.was_open, is_open) != is_open || restarts || !edits.is_empty() {
            self.stage.set_lights(&self.document.layout().lights);
            self.fitting.follow(self.document.layout());
            self.adviser.follow(edits.clone(), !is_open);
            self.foreman.send(Job::Revise { edits, is_final: !is_open, restarts });
        }
    }

    /// Shows what the foreman has finished. Says whether the trains that were awaited have come.
    pub fn receive(&mut self) -> bool {
        self.adviser.receive();
        self.is_stale |= self.fitting.receive(&mut self.stage, &mut self.notices);
        loop {
            match self.foreman.take() {
                Ok(Some(mut revision)) => {
                    self.stage.revise(&mut revision);
                    if let Some(simulation) = revision.simulation.filter(|_| self.is_held || !self.is_driving()) {
                        let driven = self.crew.train_under_way().map(|train| self.simulation.train_name(train));
                        self.crew = Crew::new(self.layout(), &simulation, driven);
                        (self.recorded, self.simulation) = (RunState::of(&simulation), simulation);
                    }
                    if let Some(problems) = revision.problems {
                        self.findings = problems.into_iter().map(|problem| problem.finding).collect();
                    }
                    self.is_stale = true;
                }
                Ok(None) => break,
                Err(foreman::Gone) => self.notices.warn(
                    "The picture has stopped following your edits. They are kept: save, and open the file again".into(),
                ),
            }
        }
        !self.foreman.is_busy() && !self.restarts && std::mem::take(&mut self.is_held)
    }

    fn restart(&mut self) {
        (self.is_held, self.restarts) = (true, true);
    }

    fn rewound(&mut self, said: String) {
        (self.sky, self.adjusting) = (self.layout().sky, None);
        self.notices.replace("history", said);
        if let Some(depth) = &mut self.restore_point {
            *depth = self.document.depth().min(*depth);
            self.restart();
        }
    }
}
