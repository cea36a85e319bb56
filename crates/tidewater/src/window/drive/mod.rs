//! Drive mode: running the trains, and working them and the railway by hand.

mod boards;
mod chains;
mod desk;
mod dial;
mod driving;
mod duty;
mod points;
mod signals;
mod stops;
pub mod tides;
mod trains;
mod turntables;

use eframe::egui::{self, Key};
use tidewater_rail::{Clock, EventKind, Simulation, TrainId, VehicleId};

pub use self::{stops::StopTool, trains::TrainTool};
use super::{
    camera::{Motion, Quarry, is_underground},
    look::theme,
    pick,
    pointer::Hand,
    project::Project,
};

/// How many times as fast the trains run while fast-forward is on.
const FAST_FORWARD: u32 = 8;

/// The seconds after which the mouse is at rest.
const REST: f32 = 4.0;
const HINT: &str = "Click an engine, a chain, points, a signal or a turntable  ·  W and S: throttle  ·  X: reverser  ·  B: brake  ·  H: horn  ·  drag to look round";

/// Whoever is at the desk.
#[derive(Default)]
pub struct Driver {
    pub is_paused: bool,
    pub is_fast: bool,
    /// Whether the horn's key or button is down in this frame.
    pub is_sounding: bool,
    /// Whether the next click gives the train its destination.
    pub is_sending: bool,
    /// Whether the desk has asked for the tool that edits the train's round.
    pub wants_stops: bool,
    /// Seconds of the day that go by in each second of the trains' clock.
    pub day_pace: f64,
    /// The name of the train being driven, which outlasts changes to the list of trains.
    train: String,
    is_reversed: bool,
    clock: Clock,
    /// What was coupled together when nothing was last derailed, with whether each vehicle faced the rear. Vehicles
    /// that are put on one by one are trains of their own, so only this says how to put them back.
    formations: Vec<Vec<(VehicleId, bool)>>,
}

/// What came of a frame's running.
pub struct Progress {
    /// How the train being driven has moved.
    pub motion: Motion,
    /// On the trains' clock.
    pub seconds: f64,
    pub events: Vec<EventKind>,
}

impl Driver {
    /// The train that was chosen; or else the first with an engine, or any.
    pub fn train(&self, simulation: &Simulation) -> Option<TrainId> {
        let trains = || simulation.trains().map(|(train, _)| train);
        let chosen = trains().find(|train| simulation.train_name(*train) == self.train);
        chosen
            .or_else(|| trains().find(|train| simulation.lead(*train).stock().is_locomotive()))
            .or_else(|| trains().next())
    }

    /// The same, if it has an engine.
    pub fn hauled_train(&self, simulation: &Simulation) -> Option<TrainId> {
        self.train(simulation).filter(|train| simulation.lead(*train).stock().is_locomotive())
    }

    pub fn choose(&mut self, simulation: &Simulation, train: TrainId) {
        (self.train, self.is_reversed) = (simulation.train_name(train).to_owned(), false);
    }

    pub fn quarry<'a>(&self, simulation: &'a Simulation) -> Option<Quarry<'a>> {
        let vehicle = simulation.lead(self.train(simulation)?);
        Some(Quarry {
            pose: vehicle.pose(self.fraction()),
            vehicle,
            track: simulation.track(),
            is_reversed: self.is_reversed,
        })
    }

    /// Where to draw between the last two steps.
    pub fn fraction(&self) -> f64 {
        self.clock.fraction()
    }

    /// Whether time goes by.
    pub fn is_running(&self, project: &Project) -> bool {
        project.is_driving() && !self.is_paused && !project.is_held()
    }

    /// Runs the trains and the day for a frame that lasted `seconds`, and says what happens.
    pub fn advance(&mut self, project: &mut Project, seconds: f64) -> Progress {
        if !self.is_running(project) || seconds == 0.0 {
            return Progress { motion: Motion::Loose, seconds: 0.0, events: Vec::new() };
        }
        let Project { simulation, notices, sky, stage, crew, .. } = project;
        if simulation.wrecks().next().is_none() {
            let states = simulation.state().into_iter();
            self.formations =
                states.map(|it| it.vehicles.iter().map(|it| (it.id, it.reversed)).collect()).collect();
        }
        let (train, before) = (self.train(simulation), simulation.time());
        let moving = train.filter(|train| simulation.speed(*train) != 0.0 && crew.train() != Some(*train));
        for _ in 0..self.clock.advance_at(seconds, if self.is_fast { FAST_FORWARD } else { 1 }) {
            simulation.step();
            crew.work(simulation, notices);
        }
        let span = before..simulation.time();
        if self.day_pace > 0.0 {
            sky.pass((span.end - span.start) * self.day_pace / 3600.0);
        }
        for arrival in stage.waters().levels().iter().flat_map(|level| level.arrivals(span.clone())) {
            notices.say(arrival.to_string());
        }
        if let Some(train) =
            moving.filter(|train| simulation.speed(*train) == 0.0 && self.is_braking(simulation))
        {
            notices.say(format!("{} has stopped", simulation.train_name(train)));
        }
        let events = Vec::from_iter(simulation.take_events());
        crew.report(&events, notices);
        let events = Vec::from_iter(events.into_iter().map(|event| event.kind));
        events.iter().filter(|it| !crew.is_routine(it)).for_each(|event| notices.report(simulation, event));
        let motion = match train.map(|train| (train, simulation.lead(train))) {
            Some((train, _)) if events.contains(&EventKind::Rerailed(train)) => Motion::Lifted,
            Some((_, lead)) if lead.wreck().is_none() && lead.speed() != 0.0 => Motion::Running,
            _ => Motion::Loose,
        };
        Progress { motion, seconds: span.end - span.start, events }
    }

    /// The keys of the desk.
    pub fn keys(&mut self, hand: &mut Hand) {
        self.is_sounding = hand.holds(Key::H);
        self.is_paused ^= hand.pressed(Key::P);
        self.is_fast ^= hand.pressed(Key::T);
        if super::jobs::lever::keys(hand) {
            return;
        }
        let notch = (self.controls(&hand.project.simulation).throttle.abs() * 10.0).round();
        for (key, step) in [(Key::W, 1.0), (Key::S, -1.0)] {
            if hand.pressed(key) {
                self.set_throttle(hand.project, ((notch + step) / 10.0).clamp(0.0, 1.0));
            }
        }
        if hand.pressed(Key::X) {
            self.set_reverser(hand.project, !self.is_reversed);
        }
        if hand.pressed(Key::B) {
            self.set_brake(hand.project, !self.is_braking(&hand.project.simulation));
        }
        if hand.pressed(Key::O) {
            self.change_hands(hand.project);
        }
    }

    /// Draws the signs and markers, acts on a click, and says what the mouse and the keys do now. A camera that
    /// rides with the train has a clear view while the mouse rests.
    pub fn operate(&mut self, hand: &mut Hand, is_riding: bool) -> String {
        if hand.pressed(Key::R) {
            self.rerail(hand.project);
        }
        let is_resting = hand
            .context
            .input(|input| !input.pointer.any_down() && input.pointer.time_since_last_movement() > REST);
        if is_riding && is_resting && !hand.pointer.is_released {
            return HINT.to_owned();
        }
        let (overlay, simulation, is_clicked) =
            (hand.overlay, &hand.project.simulation, hand.pointer.is_clicked());
        let pointer = hand.pointer.at.filter(|_| !hand.pointer.is_dragged);
        signals::routes(overlay, simulation);
        let chain = chains::show(overlay, simulation, pointer);
        let road = turntables::show(overlay, simulation, pointer.filter(|_| chain.is_none()));
        let hit = hand.ray().filter(|_| pointer.is_some()).and_then(|ray| pick::vehicle(simulation, ray));
        let engine = hit.and_then(|(id, _)| simulation.vehicle(id)).filter(|it| it.stock().is_locomotive());
        let free = pointer.filter(|_| chain.is_none() && road.is_none());
        let signal = signals::show(overlay, hand.project, free, !is_riding);
        let signs = points::signs(overlay, simulation);
        boards::show(hand, is_riding, signs.iter().map(points::Sign::place).collect());
        let points =
            points::show(overlay, hand.project, &signs, free.filter(|_| signal.is_none()), engine.is_none());
        signal.into_iter().for_each(|signal| signals::explain(overlay, hand.project, signal));
        let other = engine.filter(|it| self.quarry(simulation).is_none_or(|own| own.vehicle.id() != it.id()));
        let other = other.filter(|_| free.is_some() && signal.is_none() && points.is_none());
        if let Some(engine) = other {
            let pose = engine.pose(1.0);
            overlay.cage(pose.position, pose.rotation, pick::hull(engine.stock().length), theme::CHOSEN);
            hand.tell(format!("Drive {}", simulation.train_name(engine.id().train)), false);
        }
        let (other, is_on_sign) = (
            other.map(|it| it.id()),
            chain.is_some() || road.is_some() || points.is_some() || other.is_some(),
        );
        if is_on_sign || signal.is_some() {
            hand.context.set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        if let Some(signal) = signal.filter(|_| is_clicked) {
            signals::work(hand.project, signal);
        } else if is_clicked {
            match (chain, road, points, other) {
                (Some(chain), ..) => chains::work(hand.project, chain),
                (_, Some(road), ..) => driving::turn(hand.project, road, hand.pointer.modifiers.shift),
                (.., Some(points), _) => driving::throw(hand.project, points),
                (.., Some(engine)) => {
                    hand.project.simulation.take_cab(engine);
                    self.choose(&hand.project.simulation, engine.train);
                    hand.project.notices.replace("driving", format!("Driving {}", self.train));
                }
                _ => hand.ray().into_iter().for_each(|ray| tides::drop_pebble(hand.project, ray)),
            }
        }
        HINT.to_owned()
    }

    /// Marks where a train that the camera follows is, while it is under a hill.
    pub fn mark_in_tunnel(&self, hand: &Hand) {
        let (simulation, overlay) = (&hand.project.simulation, hand.overlay);
        if let Some(quarry) = self.quarry(simulation)
            && is_underground(hand.project.stage.ground(), quarry.whereabouts().0)
            && let Some(mark) = overlay.place(quarry.whereabouts().0)
        {
            overlay.painter.circle(mark, 5.0, theme::TEXT, (1.5, theme::PANEL));
            overlay.label(
                mark,
                5.0,
                format!("{}, in a tunnel", simulation.train_name(quarry.vehicle.id().train)),
                theme::PANEL,
            );
        }
    }
}
