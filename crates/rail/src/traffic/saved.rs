//! The traffic as plain data, for saving a run. Roads are kept by route and metres, since cells may be cut otherwise.

use super::{
    Halt, Mark, Signal, SignalId, Traffic,
    barriers::Barrier,
    driver::Driver,
    graph::{Graph, Step},
    search::Stage,
};
use crate::{Simulation, Track, TrainId, Way};

/// The ends of a saved reach may be this many metres from the ends of cells.
const ROUNDING: f64 = 0.01;

/// What the signals and the drivers need to go on exactly as they would have. Trains and routes are named by a
/// `Train` and a `Route`.
#[derive(Clone, Debug, PartialEq)]
pub struct TrafficState<Train = TrainId, Route = Way> {
    /// Every train that has a service.
    pub drivers: Vec<DriverState<Train, Route>>,
    /// The signals whose routes have been set by hand: the way that each faces, and its offset.
    pub set_by_hand: Vec<(Route, f64)>,
    /// Each level crossing that is not at rest and open, with the seconds of [`crate::CLOSING_TIME`] that have gone
    /// and whether it is closing.
    pub barriers: Vec<(Route, f64, bool)>,
}

/// A train's driver.
#[derive(Clone, Debug, PartialEq)]
pub struct DriverState<Train = TrainId, Route = Way> {
    /// Its train.
    pub train: Train,
    /// Whether that has been taken over.
    pub is_by_hand: bool,
    /// The call that it is bound for or stands at. Past the last, it has arrived.
    pub call: usize,
    /// Whether it goes the other way than its leading vehicle faces.
    pub is_backing: bool,
    /// Whether it has yet to move off from its last call.
    pub is_leaving: bool,
    /// When it began its last round but one, and the one that it is on.
    pub rounds: [f64; 2],
    /// Where it set out from, and for which call.
    pub origin: Option<(Reach<Route>, usize)>,
    /// The track that is booked for it.
    pub road: Vec<Reach<Route>>,
    /// How many metres of that have their points set and locked.
    pub cleared: f64,
    /// When it drew up at the first halt on its road.
    pub halted_at: Option<f64>,
    /// When it first asked for more road than it has.
    pub asked_at: Option<f64>,
}

/// Part of a route, travelled one way.
#[derive(Clone, Debug, PartialEq)]
pub struct Reach<Route = Way> {
    /// The route and the direction.
    pub way: Route,
    /// Metres from where the route begins, the lesser first.
    pub span: [f64; 2],
    /// The stand that ends it.
    pub halt: Option<Halt>,
}

impl<Train, Route> Default for TrafficState<Train, Route> {
    fn default() -> Self {
        Self { drivers: Vec::new(), set_by_hand: Vec::new(), barriers: Vec::new() }
    }
}

impl<Train, Route> TrafficState<Train, Route> {
    /// The same state, with trains and routes named in another way. What has no such name is left out.
    pub fn named<T, R>(
        &self,
        train: impl Fn(&Train) -> Option<T>,
        route: impl Fn(&Route) -> Option<R>,
    ) -> TrafficState<T, R> {
        TrafficState {
            drivers: self.drivers.iter().filter_map(|it| Some(it.named(train(&it.train)?, &route))).collect(),
            set_by_hand: self.set_by_hand.iter().filter_map(|it| Some((route(&it.0)?, it.1))).collect(),
            barriers: self.barriers.iter().filter_map(|it| Some((route(&it.0)?, it.1, it.2))).collect(),
        }
    }
}

impl<Train, Route> DriverState<Train, Route> {
    fn named<T, R>(&self, train: T, route: impl Fn(&Route) -> Option<R>) -> DriverState<T, R> {
        let reach = |reach: &Reach<Route>| {
            Some(Reach { way: route(&reach.way)?, span: reach.span, halt: reach.halt })
        };
        let Self { is_by_hand, call, is_backing, is_leaving, rounds, cleared, halted_at, asked_at, .. } =
            *self;
        let origin = self.origin.as_ref().and_then(|(place, call)| Some((reach(place)?, *call)));
        let road = self.road.iter().map(reach).collect::<Option<_>>().unwrap_or_default();
        DriverState {
            train,
            is_by_hand,
            call,
            is_backing,
            is_leaving,
            rounds,
            origin,
            road,
            cleared,
            halted_at,
            asked_at,
        }
    }
}

impl Simulation {
    /// With [`Simulation::operation`], this is all that [`Simulation::resume_operation`] needs.
    pub fn traffic_state(&self) -> TrafficState {
        let Some(traffic) = &self.traffic else { return TrafficState::default() };
        let mut barriers: Vec<_> = (traffic.graph.crossings.iter().zip(&traffic.barriers))
            .map(|(&piece, it)| (Way { piece, route: 0, backwards: false }, it.phase, it.is_wanted))
            .collect();
        barriers.retain(|&(_, phase, is_wanted)| phase > 0.0 || is_wanted);
        TrafficState {
            drivers: traffic.drivers.iter().map(|driver| driver.state(&traffic.graph)).collect(),
            set_by_hand: traffic
                .set_by_hand
                .iter()
                .map(|signal| site_of(&traffic.signals[signal.0]))
                .collect(),
            barriers,
        }
    }
}

fn site_of(&Signal { at, backwards }: &Signal) -> (Way, f64) {
    (Way { backwards, ..at.way() }, at.offset)
}

impl Driver {
    fn state(&self, graph: &Graph) -> DriverState {
        let Self { train, is_by_hand, call, is_backing, is_leaving, rounds, halted_at, asked_at, .. } = *self;
        let origin = self.origin.map(|(step, call)| (graph.reaches([step.into()]).remove(0), call));
        let cleared =
            self.road.iter().take(self.cleared).fold(0.0, |sum, stage| sum + graph.length(stage.step));
        let road = graph.reaches(self.road.iter().copied());
        DriverState {
            train,
            is_by_hand,
            call,
            is_backing,
            is_leaving,
            rounds,
            origin,
            road,
            cleared,
            halted_at,
            asked_at,
        }
    }
}

impl Graph {
    /// Joins the stages that follow one another on one route.
    pub(super) fn reaches(&self, stages: impl IntoIterator<Item = Stage>) -> Vec<Reach> {
        let mut reaches: Vec<Reach> = Vec::new();
        for Stage { step, halt } in stages {
            let (way, span) = (self.way(step), self.cell(step).span);
            let far = usize::from(!way.backwards);
            match reaches.last_mut() {
                Some(last) if last.way == way && last.halt.is_none() && last.span[far] == span[1 - far] => {
                    (last.span[far], last.halt) = (span[far], halt);
                }
                _ => reaches.push(Reach { way, span, halt }),
            }
        }
        reaches
    }

    /// The other way round, unless the reaches are no longer a road on this track.
    fn stages(&self, track: &Track, reaches: &[Reach]) -> Option<Vec<Stage>> {
        let mut stages: Vec<Stage> = Vec::new();
        for Reach { way, span: [from, to], halt } in reaches {
            let is_on_route = track.has(*way) && *to <= track.route(*way).length() + ROUNDING && from < to;
            let inset = ROUNDING.min((to - from) / 4.0);
            for step in is_on_route.then(|| self.steps_over(*way, [from + inset, to - inset]))? {
                let follows = |last: &Stage| match last.halt {
                    Some(halt) if halt.reverses => step == last.step.reversed(),
                    _ => self.next(last.step).contains(&step),
                };
                (stages.last().is_none_or(follows) && stages.len() < 8 * self.cells.len()).then_some(())?;
                stages.push(step.into());
            }
            stages.last_mut()?.halt = *halt;
        }
        Some(stages)
    }

    fn step_of(&self, track: &Track, reach: &Reach) -> Option<Step> {
        let Reach { way, span: [from, to], .. } = *reach;
        let mark = Mark { piece: way.piece, route: way.route, offset: from.midpoint(to) };
        track.has(way).then(|| Step::new(self.cell_at(mark), way.backwards))
    }
}

impl Traffic {
    /// Decides nothing that the saved run had not, so that the next turn is the one that it would have taken.
    pub(super) fn resume(&mut self, simulation: &mut Simulation, state: &TrafficState) {
        for saved in &state.drivers {
            if let Ok(index) = self.place_of(saved.train) {
                self.resume_driver(simulation.track(), index, saved);
            }
        }
        let signal = |place| self.signals.iter().position(|signal| site_of(signal) == place).map(SignalId);
        self.set_by_hand = state.set_by_hand.iter().copied().filter_map(signal).collect();
        self.observe(simulation);
        for index in 0..self.drivers.len() {
            if let Some(body) = self.drivers[index].body.filter(|_| self.drivers[index].road.is_empty()) {
                self.set_out(index, body);
            }
        }
        self.survey();
        self.renew_claims(simulation);
        for index in 0..self.drivers.len() {
            if self.drivers[index].asked_at.is_some() {
                self.drivers[index].refused = self.request(simulation, index).err();
            }
        }
        for &(way, phase, is_wanted) in &state.barriers {
            if let Some(crossing) = self.graph.crossings.iter().position(|&piece| piece == way.piece) {
                self.barriers[crossing] = Barrier { phase, is_wanted };
            }
        }
        self.show(simulation.time());
    }

    fn resume_driver(&mut self, track: &Track, index: usize, saved: &DriverState) {
        let (graph, driver) = (&self.graph, &mut self.drivers[index]);
        let count = driver.service.calls.len();
        driver.call = if driver.service.repeats { saved.call % count.max(1) } else { saved.call.min(count) };
        (driver.is_by_hand, driver.is_backing, driver.is_leaving, driver.rounds) =
            (saved.is_by_hand, saved.is_backing, saved.is_leaving, saved.rounds);
        let is_free = |stage: &Stage| graph.around(stage.step).all(|cell| self.uses[cell].booked.is_none());
        let road = graph
            .stages(track, &saved.road)
            .filter(|road| !road.is_empty() && road.iter().skip(1).all(is_free));
        let Some(road) = road.filter(|_| driver.is_working() && driver.road.is_empty()) else { return };
        let (mut left, mut cleared) = (saved.cleared, 0);
        for Stage { step, halt } in &road {
            let way = graph.way(*step);
            if left < graph.length(*step) / 2.0 || (cleared > 0 && !track.piece(way.piece).is_open(way.route))
            {
                break;
            }
            cleared += 1;
            left = if halt.is_some_and(|halt| halt.reverses) { 0.0 } else { left - graph.length(*step) };
        }
        let calls = road.iter().filter(|stage| stage.halt.is_some_and(|halt| halt.is_call)).count();
        if driver.service.repeats || driver.call + calls <= count {
            driver.origin = saved
                .origin
                .as_ref()
                .and_then(|(place, call)| Some((graph.step_of(track, place)?, *call.min(&count))));
            driver.origin.get_or_insert((road[0].step, driver.call));
            driver.halted_at = saved.halted_at.filter(|_| road.iter().any(|stage| stage.halt.is_some()));
            driver.asked_at = saved.asked_at;
            self.lay(index, road, cleared);
        }
    }

    /// Gives a driver a road again, of which so many stages had been cleared.
    pub(super) fn lay(&mut self, index: usize, road: impl IntoIterator<Item = Stage>, cleared: usize) {
        let driver = &mut self.drivers[index];
        driver.book(index, road, &mut self.uses);
        driver.cleared = cleared;
        driver.road.iter().take(cleared).for_each(|stage| self.uses[stage.step.cell()].is_cleared = true);
    }
}
