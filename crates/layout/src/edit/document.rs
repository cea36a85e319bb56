//! A layout that is being edited, with its history.

use std::sync::Arc;

use tidewater_rail::{Simulation, Track};

use super::{Change, Edit, Rows, Touched, Yard, relay::Relay, services, signals};
use crate::{Layout, Placement, RunState, Street, stage::limit, tide, water::Extents};

/// Whether a step is work that the user would mind losing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// It is.
    Work,
    /// It only records where the trains have got to.
    Play,
}

struct Step {
    name: String,
    /// What takes it back or, once it is undone, makes it again.
    edit: Edit,
    /// [`Document::version`] after it.
    version: u64,
}

/// A layout that changes only by edits. Between steps it can always be built, saved and read again.
pub struct Document {
    layout: Layout,
    track: Arc<Track>,
    done: Vec<Step>,
    undone: Vec<Step>,
    /// What takes back the step that is being made, the latest change last, and what that step has touched.
    open: (Vec<Change>, Touched),
    journal: Vec<Edit>,
    versions: u64,
}

impl Document {
    /// `track` is the one that was laid from `layout`.
    pub fn new(layout: Layout, track: Track) -> Self {
        let (done, undone, open, journal) = Default::default();
        Self { layout, track: Arc::new(track), done, undone, open, journal, versions: 0 }
    }

    /// The layout, with the step that is being made.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The track as of the last whole step.
    pub fn track(&self) -> &Arc<Track> {
        &self.track
    }

    /// A number that is the same again exactly when undoing or redoing comes back to the same work.
    pub fn version(&self) -> u64 {
        self.done.last().map_or(0, |step| step.version)
    }

    /// How many steps could be undone.
    pub fn depth(&self) -> usize {
        self.done.len()
    }

    /// The names of the steps that would be undone and redone.
    pub fn neighbours(&self) -> [Option<&str>; 2] {
        [&self.done, &self.undone].map(|steps| steps.last().map(|step| &*step.name))
    }

    /// Whether a step is being made.
    pub fn is_open(&self) -> bool {
        !self.open.0.is_empty()
    }

    /// Every edit that has been applied since the last call, for a copy of the layout to follow.
    pub fn take_journal(&mut self) -> Vec<Edit> {
        std::mem::take(&mut self.journal)
    }

    /// Makes an edit as one step. See [`Document::commit`].
    pub fn perform(&mut self, name: &str, edit: impl Into<Edit>) -> Result<Vec<String>, String> {
        self.extend(edit);
        self.commit(name, Weight::Work)
    }

    /// Adds to the step that is being made, as a brush does. Of each tile, only the first state is kept.
    pub fn extend(&mut self, edit: impl Into<Edit>) {
        let mut touched = Touched::default();
        let inverse = self.apply(edit.into(), &mut touched);
        self.open.1.include(&touched);
        for change in inverse.0.into_iter().rev() {
            let is_kept = self.open.0.iter().any(|kept| match (kept, &change) {
                (Change::Heights(one, _), Change::Heights(other, _)) => one == other,
                (Change::Paint(one, _), Change::Paint(other, _)) => one == other,
                _ => false,
            });
            self.open.0.extend((!is_kept).then_some(change));
        }
    }

    /// Takes back the step that is being made. A drag does so before each new try.
    pub fn cancel(&mut self) {
        let changes = std::mem::take(&mut self.open).0;
        self.apply(Edit(changes.into_iter().rev().collect()), &mut Touched::default());
    }

    /// Ends the step that is being made. If it has changed the track, the trains are kept on it, and those for which
    /// there is no room are named. A step that would spoil the layout is taken back, and the reason given.
    pub fn commit(&mut self, name: &str, weight: Weight) -> Result<Vec<String>, String> {
        if !self.is_open() {
            return Ok(Vec::new());
        }
        let lifted = self.settle().inspect_err(|_| self.cancel())?;
        let edit = Edit(std::mem::take(&mut self.open).0.into_iter().rev().collect());
        self.versions += 1;
        let version = if weight == Weight::Work { self.versions } else { self.version() };
        self.done.push(Step { name: name.to_owned(), edit, version });
        self.undone.clear();
        Ok(lifted)
    }

    /// Makes an edit part of the last step, if it does not spoil the layout.
    pub fn amend(&mut self, edit: Edit) {
        let depth = self.depth();
        self.extend(edit);
        if self.commit("", Weight::Play).is_ok()
            && let [.., last, more] = &mut self.done[depth.saturating_sub(1)..]
        {
            last.edit = std::mem::take(&mut more.edit).and(std::mem::take(&mut last.edit));
            self.done.pop();
        }
    }

    /// Goes back to how it was at some [`Document::depth`], as a new step that can itself be undone.
    pub fn revert(&mut self, name: &str, depth: usize) -> Result<Vec<String>, String> {
        self.cancel();
        let then = depth.checked_sub(1).and_then(|last| self.done.get(last)).map_or(0, |step| step.version);
        let inverses = Vec::from_iter(self.done.iter().skip(depth).rev().map(|step| step.edit.clone()));
        inverses.into_iter().for_each(|inverse| self.extend(inverse));
        let lifted = self.commit(name, Weight::Play)?;
        self.done.iter_mut().skip(depth).last().into_iter().for_each(|step| step.version = then);
        Ok(lifted)
    }

    /// Takes back the last step, and gives its name.
    pub fn undo(&mut self) -> Option<&str> {
        let step = self.done.pop()?;
        let step = self.replay(step);
        Some(&self.undone.push_mut(step).name)
    }

    /// Makes the last undone step again, and gives its name.
    pub fn redo(&mut self) -> Option<&str> {
        let step = self.undone.pop()?;
        let step = self.replay(step);
        Some(&self.done.push_mut(step).name)
    }

    /// The edit that records a run of this layout: the time, the points and every vehicle.
    pub fn captured(&self, simulation: &Simulation) -> Edit {
        let thrown =
            self.layout.track.iter().zip(simulation.track().pieces()).filter_map(|(entry, (id, piece))| {
                let mut entry = (entry.shape.setting()? != piece.setting()).then(|| entry.clone())?;
                entry.shape.set(piece.setting());
                Some((id.0, entry))
            });
        let (points, state) = (Rows::replace(thrown), Some(RunState::of(simulation)));
        let sent =
            Rows::replace(self.layout.rescheduled(simulation).into_iter().map(|(index, service)| {
                (index, crate::Train { service, ..self.layout.trains[index].clone() })
            }));
        if points.is_empty() && sent.is_empty() && state == self.layout.state {
            return Edit::default();
        }
        Edit::from_iter([Change::Track(points), Change::Trains(sent), Change::State(state)])
    }

    fn apply(&mut self, mut edit: Edit, touched: &mut Touched) -> Edit {
        if !edit.is_empty() {
            self.journal.push(edit.clone());
            edit.apply(&mut self.layout, touched);
        }
        edit
    }

    fn replay(&mut self, step: Step) -> Step {
        self.cancel();
        let mut touched = Touched::default();
        let edit = self.apply(step.edit, &mut touched);
        if self.moves_track(&touched) {
            self.track = Arc::new(self.layout.lay().expect("it could be laid when it was last so"));
        }
        Step { edit, ..step }
    }

    /// A piece with no height of its own lies on the ground.
    fn moves_track(&self, touched: &Touched) -> bool {
        let lies_on_ground =
            |start: &Placement| matches!(start, Placement::At { at, .. } if at.height.is_none());
        touched.track
            || !touched.heights.is_empty() && self.layout.track.iter().any(|it| lies_on_ground(&it.start))
    }

    fn settle(&mut self) -> Result<Vec<String>, String> {
        within_limits(&self.layout)?;
        if self.open.1.water
            && let Some((_, message)) = Extents::new(&self.layout.water).heaped()
        {
            return Err(message);
        }
        let track =
            if self.moves_track(&self.open.1) { Arc::new(self.layout.lay()?) } else { self.track.clone() };
        let (is_relaid, mut lifted) = (!Arc::ptr_eq(&track, &self.track), Vec::new());
        if is_relaid {
            limit::check(&track).map_err(|why| why.to_string())?;
        }
        if is_relaid && !self.open.0.iter().any(|change| matches!(change, Change::State(_))) {
            let old = self.track.clone();
            let relay = Relay::new(&old, &track);
            for follow in [signals::follow, services::follow] {
                self.extend(follow(&self.layout, &relay));
            }
            let mut step = Edit(self.open.0.iter().rev().cloned().collect());
            step.apply(&mut self.layout, &mut Touched::default());
            let before = self.layout.place(&self.track);
            step.apply(&mut self.layout, &mut Touched::default());
            let before = before?;
            let spares = self.layout.spares.len();
            self.extend(Yard::reseated(&self.layout, &before, &track).finish());
            lifted.extend(self.layout.spares[spares..].iter().map(|spare| spare.id.clone()));
        }
        if self.open.1.run {
            self.layout.place(&track)?;
            self.layout.check_services(&track)?;
        }
        if self.open.1.signals {
            self.layout.check_signals(&track)?;
        }
        self.track = track;
        Ok(lifted)
    }
}

/// What a file could not hold.
fn within_limits(layout: &Layout) -> Result<(), String> {
    let counts = [
        ("pieces of track", layout.track.len(), tide::MOST_ENTRIES),
        ("signals", layout.signals.len(), tide::MOST_ENTRIES),
        ("stops", layout.stops.len(), crate::Stop::MOST),
        ("single objects", layout.objects.len(), tide::MOST_ENTRIES),
        ("groups", layout.groups.len(), tide::MOST_ENTRIES),
        ("copies in groups", layout.groups.iter().map(|it| it.places.len()).sum(), tide::MOST_PLACES),
        ("patches", layout.patches.len(), tide::MOST_PATCHES),
        ("streets", layout.streets.len(), tide::MOST_PATCHES),
        (
            "metres of street",
            layout.streets.iter().map(Street::length).sum::<f64>() as usize,
            Street::MOST_LENGTH as usize,
        ),
        ("bodies of water", layout.water.len(), tide::MOST_BODIES),
        ("jobs", layout.jobs.len(), crate::Job::MOST),
        ("lamps", layout.lights.len(), tide::MOST_LIGHTS),
    ];
    let excess = counts.into_iter().find(|(_, count, most)| count > most);
    excess.map_or(Ok(()), |(what, _, most)| Err(format!("a layout may have at most {most} {what}")))
}
