//! The referee, who watches a simulation and says when jobs are done and puzzles solved.
//!
//! It sees only what the vehicles do, so a person at the desk, a script of orders and a [`crate::Shunter`] are all
//! judged alike. It looks at fixed times of the clock, so a run that is saved and loaded gets the same score.

use tidewater_input::counted;
use tidewater_layout::{Job, Layout, Problem, Puzzle, Rules, Score};
use tidewater_rail::{Event, EventKind, Order, Simulation, VehicleId, steps_in};

use crate::{
    Consignment, Hint, Inglenook, Stage, advice::unplayable, census::Census, clock_text, goods::Directory,
};

/// The Timesaver's one speed, 7 mph, in m/s.
pub const TIMESAVER_SPEED: f64 = 3.13;
/// The seconds that each fault adds to its time.
const PENALTY: f64 = 60.0;
/// Buffers that meet faster than this, in m/s, are a hard knock.
pub const HARD_KNOCK: f64 = 1.5;
/// A crash is many events. All within this many seconds of the last are one fault.
const ONE_MISHAP: f64 = 5.0;
/// An engine that is this many m/s over the one speed is held to it.
const OVERSPEED: f64 = 0.5;
/// Wagons that are left slower than this, in m/s, have their hand brakes put on.
const WALKING: f64 = 0.3;
const STEPS_PER_LOOK: u64 = 10;

/// A puzzle that can be played.
#[derive(Clone, Debug)]
pub enum Game {
    /// In few moves.
    Inglenook(Box<Inglenook>),
    /// Against the clock, with this engine.
    Timesaver(VehicleId),
}

/// Something that the referee has seen.
#[derive(Clone, Debug, PartialEq)]
pub struct News {
    /// Seconds on the simulation's clock.
    pub time: f64,
    /// `job-done`, `move`, `fault` or `solved`.
    pub kind: &'static str,
    /// In words.
    pub message: String,
}

/// The jobs and the puzzle of one simulation, and how they stand.
#[derive(Clone, Debug, Default)]
pub struct Referee {
    /// The jobs that name wagons and a siding.
    pub jobs: Vec<Consignment>,
    /// The puzzle, if there is one that can be played.
    pub game: Option<Game>,
    /// How that has gone.
    pub score: Score,
    news: Vec<News>,
}

impl Referee {
    /// For a layout and the simulation that was built from it. What cannot be watched is left out, and
    /// [`crate::problems`] says why. With no saved run, everything begins again.
    pub fn new(layout: &Layout, simulation: &Simulation) -> Self {
        if layout.jobs.is_empty() && layout.puzzle.is_none() {
            return Self::default();
        }
        let (directory, is_resumed) = (Directory::new(simulation), layout.state.is_some());
        let job = |job: &Job| {
            let job = if is_resumed { job.clone() } else { Job { begun: 0.0, done: None, ..job.clone() } };
            Consignment::new(&job, &directory).ok()
        };
        let jobs = Vec::from_iter(layout.jobs.iter().filter_map(job));
        let game = layout.puzzle.as_ref().and_then(|puzzle| match &puzzle.rules {
            Rules::Inglenook { roads, deal } => {
                Some(Game::Inglenook(Inglenook::new(roads, *deal, &directory).ok()?.into()))
            }
            Rules::Timesaver => {
                only_engine(simulation).ok().filter(|_| !jobs.is_empty()).map(Game::Timesaver)
            }
        });
        let score = layout.puzzle.as_ref().filter(|_| is_resumed).map(|it| it.score).unwrap_or_default();
        let mut referee = Self { jobs, game, score, news: Vec::new() };
        if let (None, Some(Hint::Move(first))) = (score.fewest, referee.hint(simulation)) {
            referee.score.fewest = Some(score.moves + first.to_go);
        }
        referee.note_stages(&Census::of(simulation));
        referee
    }

    /// To be called after every step. Besides watching, it puts on the hand brakes of wagons that have been left.
    pub fn watch(&mut self, simulation: &mut Simulation) {
        let is_idle = || self.game.is_none() && self.jobs.iter().all(|it| it.job.done.is_some());
        if !steps_in(simulation.time()).is_multiple_of(STEPS_PER_LOOK) || is_idle() {
            return;
        }
        let (census, now) = (Census::of(simulation), simulation.time());
        self.note_stages(&census);
        let loose = self.to_be_braked(&census);
        if !matches!(self.game, Some(Game::Timesaver(_))) {
            for it in self.jobs.iter_mut().filter(|it| it.stage == Stage::Done && it.job.done.is_none()) {
                it.job.done = Some(now);
                let (load, time) = (it.load(simulation), clock_text(it.seconds(now)));
                let message = format!("{} is done: {load} left at {}, in {time}", it.job.id, it.job.to);
                self.news.push(News { time: now, kind: "job-done", message });
            }
        }
        if self.score.done.is_none() {
            self.judge(&census, now);
        }
        loose.into_iter().for_each(|wagon| simulation.pin_down_brakes(wagon));
        if let Some(Game::Timesaver(engine)) = self.game
            && let speed = simulation.speed(engine.train)
            && speed.abs() > TIMESAVER_SPEED + OVERSPEED
        {
            // Only a derailed engine refuses, and that needs no holding.
            _ = simulation.order(Order::Cruise(engine.train, TIMESAVER_SPEED.copysign(speed)));
        }
    }

    /// To be told of every event, in order of time, though it may be long afterwards.
    pub fn hear(&mut self, event: &Event) {
        let what = match event.kind {
            EventKind::Met { speed, .. } if speed > HARD_KNOCK => "a hard knock",
            EventKind::Struck { .. } => "a side-swipe",
            EventKind::Derailed { .. } => "a derailment",
            _ => return,
        };
        if self.game.is_some() && self.score.done.is_none_or(|done| event.time <= done) {
            self.fault(event.time, what);
        }
    }

    /// Hands over what it has seen since the last call, oldest first.
    pub fn take_news(&mut self) -> Vec<News> {
        let mut news = std::mem::take(&mut self.news);
        // The verdict is worded last, when every fault has been heard of.
        news.iter_mut().filter(|it| it.kind == "solved").for_each(|it| it.message = self.verdict(it.time));
        news.sort_by(|a, b| a.time.total_cmp(&b.time));
        news
    }

    /// What is best done next, in an Inglenook that is not solved.
    pub fn hint(&self, simulation: &Simulation) -> Option<Hint> {
        let Some(Game::Inglenook(game)) = &self.game else { return None };
        self.score.done.is_none().then(|| game.hint(simulation, self.score.siding))
    }

    /// The puzzle's clock, which starts when the engine does. The Timesaver's includes its penalties.
    pub fn seconds(&self, now: f64) -> f64 {
        let penalty = if matches!(self.game, Some(Game::Timesaver(_))) { PENALTY } else { 0.0 };
        let running = self.score.begun.map_or(0.0, |begun| self.score.done.unwrap_or(now) - begun);
        running.max(0.0) + penalty * self.score.faults as f64
    }

    /// How the puzzle stands, or how it went, in words.
    pub fn verdict(&self, now: f64) -> String {
        let Score { moves, fewest, hints, faults, done, .. } = self.score;
        let mut words = match (&self.game, done.is_some()) {
            (Some(Game::Inglenook(game)), is_done) => {
                let state = if is_done { "is solved in" } else { "is not solved after" };
                let par = match fewest {
                    Some(fewest) if is_done && fewest == moves => ", the fewest possible".to_owned(),
                    Some(fewest) => format!(", where {fewest} will do"),
                    None => String::new(),
                };
                format!("deal {} {state} {}{par}", game.deal, counted(moves, "move"))
            }
            (_, true) => format!("every wagon is in its place, in {}", clock_text(self.seconds(now))),
            (_, false) => {
                let placed = self.jobs.iter().filter(|it| it.stage == Stage::Done).count();
                format!("{placed} of {} in place after {}", self.jobs.len(), clock_text(self.seconds(now)))
            }
        };
        let counts = [(hints, "hint"), (faults, "fault")].into_iter().filter(|(count, _)| *count > 0);
        if hints + faults > 0 {
            words += &format!(", with {}", crate::listed(counts.map(|(count, what)| counted(count, what))));
        }
        words
    }

    /// A layout's jobs and its puzzle, with how far they have got.
    pub fn recorded(&self, layout: &Layout) -> (Vec<Job>, Option<Puzzle>) {
        let watched = std::collections::BTreeMap::from_iter(self.jobs.iter().map(|it| (&it.job.id, &it.job)));
        let job = |job: &Job| {
            let now = watched.get(&job.id).unwrap_or(&job);
            Job { begun: now.begun, done: now.done, ..job.clone() }
        };
        let puzzle = layout.puzzle.clone().map(|puzzle| Puzzle { score: self.score, ..puzzle });
        (layout.jobs.iter().map(job).collect(), puzzle)
    }

    fn note_stages(&mut self, census: &Census) {
        for it in &mut self.jobs {
            it.stage = if it.job.done.is_some() { Stage::Done } else { it.stage_in(census) };
        }
    }

    /// One wagon of each cut that needs its brakes on: in a puzzle any that has no engine, so that none is sent off
    /// to roll by itself, and otherwise those that are left standing with a job's wagons in them.
    fn to_be_braked(&self, census: &Census) -> Vec<VehicleId> {
        let wagons = self.jobs.iter().filter(|it| it.job.done.is_none()).flat_map(|it| &it.wagons);
        let left = wagons.filter_map(|&id| census.find(id)).filter(|(_, wagon)| wagon.speed.abs() < WALKING);
        let cuts = left.map(|(cut, _)| cut).chain(census.cuts.iter().filter(|_| self.game.is_some()));
        cuts.filter(|cut| !cut.has_engine && !cut.is_braked).map(|cut| cut.vehicles[0].id).collect()
    }

    fn judge(&mut self, census: &Census, now: f64) {
        let before = self.score.moves;
        let (engine, is_solved, is_foul) = match &self.game {
            Some(Game::Inglenook(game)) => {
                let is_foul = game.count(census, &mut self.score);
                if let Some(siding) = self.score.siding.filter(|_| self.score.moves > before) {
                    let message = format!("move {}, into {}", self.score.moves, game.roads[siding + 1].0);
                    self.news.push(News { time: now, kind: "move", message });
                }
                (game.engine, game.is_solved(census), is_foul)
            }
            Some(Game::Timesaver(engine)) => {
                (*engine, self.jobs.iter().all(|it| it.stage == Stage::Done), false)
            }
            None => return,
        };
        if is_foul {
            self.fault(now, "more wagons than the headshunt holds were taken from one siding to another");
        }
        if census.find(engine).is_some_and(|(_, engine)| !engine.is_at_rest()) {
            self.score.begun.get_or_insert(now);
        }
        if is_solved {
            self.score.done = Some(now);
            self.news.push(News { time: now, kind: "solved", message: String::new() });
        }
    }

    fn fault(&mut self, time: f64, what: &str) {
        if self.score.last_fault.replace(time).is_none_or(|last| (time - last).abs() > ONE_MISHAP) {
            self.score.faults += 1;
            let cost =
                if matches!(self.game, Some(Game::Timesaver(_))) { "a minute is added" } else { "a fault" };
            self.news.push(News { time, kind: "fault", message: format!("{what}: {cost}") });
        }
    }
}

impl Game {
    /// The engine that it is played with.
    pub fn engine(&self) -> VehicleId {
        match self {
            Self::Inglenook(game) => game.engine,
            Self::Timesaver(engine) => *engine,
        }
    }
}

pub(crate) fn only_engine(simulation: &Simulation) -> Result<VehicleId, Box<Problem>> {
    match Vec::from_iter(simulation.vehicles().filter(|it| it.stock().is_locomotive()))[..] {
        [engine] => Ok(engine.id()),
        ref engines => Err(unplayable(&format!("it needs one engine, and the layout has {}", engines.len()))),
    }
}
