//! The part of a map's wiring that moves its water: `func_water_analog`, `water_lod_control`, and the `logic_auto`s
//! and `logic_relay`s that drive them.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, binary_heap::PeekMut},
};

use glam::DVec3;
use tidewater_brush::{Bounds, Entity, Map, Output, rotation};
use tidewater_keyvalues::number;

/// A map's wiring may loop and branch without end. So no more than this many inputs wait, and one step of the clock
/// looks at no more than this many entities and outputs.
const MOST_INPUTS: usize = 100_000;
const MOST_WORK: usize = 5_000_000;
/// The shortest time in which one thing follows from another, in seconds.
const TICK: f64 = 0.015;

/// A `func_water_analog`.
#[derive(Clone, Debug)]
pub struct Lift {
    /// The index in the map's entities.
    pub entity: usize,
    /// Its `targetname`, if it has one.
    pub name: Option<String>,
    /// From closed to open, in the map's units.
    travel: DVec3,
    /// The share of that at which it was built.
    built_at: f64,
    speed: f64,
    /// When and where it last set out, and where it is going.
    since: f64,
    from: f64,
    to: f64,
}

impl Lift {
    fn of(index: usize, entity: &Entity, map: &Map) -> Self {
        let direction = rotation(entity.vector("movedir").unwrap_or_default()).x_axis;
        let size =
            entity.solids.iter().map(|it| map.solids[*it].bounds).fold(Bounds::EMPTY, Bounds::union).size();
        let positive = |key| entity.number(key).filter(|value| *value > 0.0);
        let own_length =
            || direction.abs().dot(size.max(DVec3::ZERO)) - 2.0 - entity.number("lip").unwrap_or(0.0);
        let built_at = entity.number("startposition").unwrap_or(0.0).clamp(0.0, 1.0);
        Self {
            entity: index,
            name: entity.name().map(str::to_owned),
            travel: direction * positive("movedistance").unwrap_or_else(own_length).clamp(-1e5, 1e5),
            built_at,
            speed: positive("speed").unwrap_or(100.0),
            since: 0.0,
            from: built_at,
            to: built_at,
        }
    }

    /// 0 when it is closed and 1 when it is open.
    pub fn position(&self, time: f64) -> f64 {
        let reach = (time - self.since).max(0.0) * self.speed / self.travel.length().max(1e-6);
        self.from + (self.to - self.from).clamp(-reach, reach)
    }

    /// How far it is from where it was built, in the map's units.
    pub fn offset(&self, time: f64) -> DVec3 {
        self.travel * (self.position(time) - self.built_at)
    }

    fn arrival(&self) -> f64 {
        self.since + (self.to - self.from).abs() * self.travel.length() / self.speed
    }
}

/// Something that can get inputs.
#[derive(Clone, Debug)]
struct Receiver {
    name: String,
    class: String,
    outputs: Vec<Output>,
    lift: Option<usize>,
}

/// An input with its parameter. It holds no text, since one output may send it to thousands of receivers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Order {
    /// None for one that moves no water.
    input: Option<Input>,
    /// The bits of the parameter's number.
    value: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Input {
    Trigger,
    SetCheapStart,
    SetCheapEnd,
    Open,
    Close,
    SetPosition,
    SetSpeed,
}

const INPUTS: [(&str, Input); 7] = [
    ("Open", Input::Open),
    ("Close", Input::Close),
    ("SetPosition", Input::SetPosition),
    ("SetSpeed", Input::SetSpeed),
    ("Trigger", Input::Trigger),
    ("SetCheapWaterStartDistance", Input::SetCheapStart),
    ("SetCheapWaterEndDistance", Input::SetCheapEnd),
];

impl Order {
    fn read(input: &str, parameter: &str) -> Self {
        let known = INPUTS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(input));
        Self { input: known.map(|(_, input)| input), value: number(parameter).to_bits() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Input {
        receiver: usize,
        order: Order,
    },
    /// It is void if the lift has set out again since.
    Arrival {
        receiver: usize,
    },
}

/// The entities that change with time, and what they have yet to be told.
#[derive(Clone, Debug, Default)]
pub struct Logic {
    /// In the order of the map.
    pub lifts: Vec<Lift>,
    /// The units at which water starts and ends its fade to cheap.
    pub cheap_distances: Option<[f64; 2]>,
    receivers: Vec<Receiver>,
    /// By the bits of their time, which is never negative, and then as they were sent.
    waiting: BinaryHeap<Reverse<(u64, u64, Event)>>,
    sent: u64,
    /// Done in this step of the clock.
    work: usize,
    time: f64,
}

impl Logic {
    /// The names of the inputs that do something.
    pub fn inputs() -> [&'static str; 7] {
        INPUTS.map(|(name, _)| name)
    }

    /// As the map starts.
    pub(crate) fn new(map: &Map, cheap_distances: Option<[f64; 2]>) -> Self {
        let mut logic = Self { cheap_distances, ..Self::default() };
        let classes = ["func_water_analog", "water_lod_control", "logic_auto", "logic_relay"];
        for (index, entity) in map.entities.iter().enumerate().filter(|(_, it)| classes.contains(&&*it.class))
        {
            let lift = (entity.class == classes[0]).then_some(logic.lifts.len());
            logic.lifts.extend(lift.map(|_| Lift::of(index, entity, map)));
            let name = entity.name().unwrap_or_default().to_lowercase();
            logic.receivers.push(Receiver {
                name,
                class: entity.class.clone(),
                outputs: entity.outputs.clone(),
                lift,
            });
        }
        for receiver in 0..logic.receivers.len() {
            ["OnMapSpawn", "OnNewGame", "OnSpawn"].into_iter().for_each(|event| logic.raise(receiver, event));
        }
        logic
    }

    /// Sends an input after a delay, as an output would, to the entities of a name or a class. A name may end in `*`.
    /// Says how many there are.
    pub fn fire(&mut self, target: &str, input: &str, parameter: &str, delay: f64) -> usize {
        let (target, order) = (target.to_lowercase(), Order::read(input, parameter));
        let is_meant = |it: &Receiver| match target.strip_suffix('*') {
            Some(start) => it.name.starts_with(start),
            None => !target.is_empty() && (it.name == target || it.class == target),
        };
        let meant = Vec::from_iter((0..self.receivers.len()).filter(|it| is_meant(&self.receivers[*it])));
        meant.iter().for_each(|receiver| self.send(*receiver, order, delay));
        meant.len()
    }

    /// Sends one of the lifts an input at once: `Open`, `Close`, `SetPosition` or `SetSpeed`.
    pub fn order(&mut self, lift: usize, input: &str, parameter: &str) {
        if let Some(receiver) = self.receivers.iter().position(|it| it.lift == Some(lift)) {
            self.send(receiver, Order::read(input, parameter), 0.0);
        }
    }

    /// Whether nothing will change by itself.
    pub fn is_at_rest(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Delivers all that is due by a time. The clock never goes back.
    pub(crate) fn run_to(&mut self, time: f64) {
        self.work = 0;
        while self.work < MOST_WORK {
            self.work += 1;
            let Some(next) = self.waiting.peek_mut().filter(|next| f64::from_bits(next.0.0) <= time) else {
                break;
            };
            let Reverse((due, _, event)) = PeekMut::pop(next);
            self.time = self.time.max(f64::from_bits(due));
            match event {
                Event::Input { receiver, order } => self.deliver(receiver, order),
                Event::Arrival { receiver } => self.arrive(receiver, f64::from_bits(due)),
            }
        }
        self.time = self.time.max(time);
    }

    fn deliver(&mut self, receiver: usize, order: Order) {
        let (input, value) = (order.input, f64::from_bits(order.value));
        let Receiver { class, lift, .. } = &self.receivers[receiver];
        match (&**class, input, *lift, &mut self.cheap_distances) {
            ("logic_relay", Some(Input::Trigger), ..) => self.raise(receiver, "OnTrigger"),
            ("water_lod_control", Some(Input::SetCheapStart), _, Some([start, _])) => *start = value,
            ("water_lod_control", Some(Input::SetCheapEnd), _, Some([_, end])) => *end = value,
            (_, _, Some(lift), _) => {
                let own = &mut self.lifts[lift];
                (own.from, own.since) = (own.position(self.time), self.time);
                match input {
                    Some(Input::Open) => own.to = 1.0,
                    Some(Input::Close) => own.to = 0.0,
                    Some(Input::SetPosition) => own.to = value.clamp(-100.0, 100.0),
                    Some(Input::SetSpeed) if value > 0.0 => own.speed = value,
                    _ => {}
                }
                if own.from != own.to {
                    let arrival = own.arrival();
                    self.queue(arrival, Event::Arrival { receiver });
                }
            }
            _ => {}
        }
    }

    fn arrive(&mut self, receiver: usize, due: f64) {
        let lift = self.receivers[receiver].lift.map(|lift| &self.lifts[lift]);
        match lift.filter(|lift| lift.arrival() == due).map(|lift| lift.to) {
            Some(1.0) => self.raise(receiver, "OnFullyOpen"),
            Some(0.0) => self.raise(receiver, "OnFullyClosed"),
            _ => {}
        }
    }

    fn raise(&mut self, receiver: usize, event: &str) {
        for index in 0..self.receivers[receiver].outputs.len() {
            self.work += self.receivers.len();
            let output = &mut self.receivers[receiver].outputs[index];
            if output.event.eq_ignore_ascii_case(event) && output.times != 0 && self.work < MOST_WORK {
                output.times -= i64::from(output.times > 0);
                let Output { target, input, parameter, delay, .. } = output.clone();
                let delay = if event == "OnTrigger" { delay.max(TICK) } else { delay };
                match target.eq_ignore_ascii_case("!self") {
                    true => self.send(receiver, Order::read(&input, &parameter), delay),
                    false => _ = self.fire(&target, &input, &parameter, delay),
                }
            }
        }
    }

    fn send(&mut self, receiver: usize, order: Order, delay: f64) {
        self.queue(self.time + delay.max(0.0), Event::Input { receiver, order });
    }

    fn queue(&mut self, time: f64, event: Event) {
        if self.waiting.len() < MOST_INPUTS {
            self.sent += 1;
            self.waiting.push(Reverse((time.to_bits(), self.sent, event)));
        }
    }
}
