//! Short messages over the picture. They go to standard error too, as a log.
//!
//! A crash is dozens of events over several seconds. The log has them all, but the picture has one line for
//! each topic, which is rewritten as the count grows.

use std::time::{Duration, Instant};

use eframe::egui::{self, Align2, FontId, Rect, vec2};
use tidewater_layout::Rake;
use tidewater_rail::{COLLISION_SPEED, EventKind, Obstacle, Simulation, TrainId};

use super::theme;
use crate::preferences::Unit;

const SHOWN_FOR: Duration = Duration::from_secs(4);
const MOST_SHOWN: usize = 4;

#[derive(Default)]
pub struct Notices {
    shown: Vec<Notice>,
    /// As on the speedometer.
    pub unit: Unit,
}

struct Notice {
    topic: Topic,
    /// The first thing that was said about it.
    first: String,
    count: usize,
    latest: Instant,
}

/// Messages on one topic share a line.
#[derive(PartialEq)]
enum Topic {
    /// Something that could not be done.
    Warning(String),
    /// Anything with this key, of which only the latest is shown.
    Latest(&'static str),
    /// Only the same words again.
    Words(String),
    /// Vehicles that left the rails, with the name of their train.
    Derailed(TrainId, String),
    Collisions,
    /// Buffers that met gently.
    Nudges,
}

impl Notices {
    pub fn say(&mut self, text: String) {
        self.add(Topic::Words(text.clone()), text);
    }

    pub fn warn(&mut self, text: String) {
        self.add(Topic::Warning(text.clone()), text);
    }

    /// Says something in place of what was last said under the same key.
    pub fn replace(&mut self, key: &'static str, text: String) {
        self.add(Topic::Latest(key), text);
    }

    /// Says what has happened on the railway.
    pub fn report(&mut self, simulation: &Simulation, event: &EventKind) {
        let kind = |id| simulation.vehicle(id).map_or("vehicle".to_owned(), |it| kind_of(it.stock_id()));
        let involved = match *event {
            EventKind::Met { vehicle, obstacle, .. } | EventKind::Struck { vehicle, obstacle, .. } => {
                [Some(vehicle), if let Obstacle::Vehicle(other) = obstacle { Some(other) } else { None }]
            }
            EventKind::Derailed { vehicle, .. } => [Some(vehicle), None],
            _ => [None; 2],
        };
        // A vehicle is known by its kind, where a log has its number.
        let text = involved.into_iter().flatten().fold(simulation.describe(event), |text, id| {
            let numbered = format!("vehicle {} of {} ", id.index, simulation.train_name(id.train));
            text.replacen(&numbered, &format!("the {} ", kind(id)), 1)
        });
        let text = match *event {
            EventKind::Met { speed, .. } | EventKind::Struck { speed, .. } => text.replace(
                &format!("{speed:.2} m/s"),
                &format!("{:.1} {}", self.unit.of(speed), self.unit.name()),
            ),
            _ => text,
        };
        match *event {
            EventKind::Coupled([a, b]) => {
                self.replace("chain", format!("The {} is coupled to the {}", kind(a), kind(b)))
            }
            EventKind::Uncoupled([a, b]) => {
                self.replace("chain", format!("The {} is uncoupled from the {}", kind(a), kind(b)))
            }
            EventKind::Derailed { vehicle, .. } => {
                self.add(
                    Topic::Derailed(vehicle.train, simulation.train_name(vehicle.train).to_owned()),
                    text,
                );
            }
            EventKind::Met { speed, .. } if speed <= COLLISION_SPEED => self.add(Topic::Nudges, text),
            EventKind::Met { .. } | EventKind::Struck { .. } => self.add(Topic::Collisions, text),
            EventKind::PassedAtDanger { .. } => self.warn(text),
            // The speedometer shows it.
            EventKind::WheelSlip(_) => log(&text),
            // A board over the train shows it, and a busy railway would say nothing else.
            EventKind::Arrived { .. } | EventKind::Departed { .. } => log(&text),
            EventKind::Rerailed(train) => {
                self.shown.retain(|notice| !matches!(notice.topic, Topic::Derailed(of, _) if of == train));
                self.say(text);
            }
            _ => self.say(text),
        }
    }

    pub fn show(&mut self, ui: &egui::Ui, rect: Rect) {
        self.shown.retain(|notice| notice.latest.elapsed() < SHOWN_FOR);
        let (painter, mut top) = (ui.painter_at(rect), rect.center_top() + vec2(0.0, 16.0));
        for notice in &self.shown {
            let galley =
                painter.layout(notice.text(), FontId::proportional(14.0), theme::TEXT, rect.width() - 48.0);
            let place = Align2::CENTER_TOP.anchor_size(top, galley.size());
            let plate = if matches!(notice.topic, Topic::Warning(_)) { theme::RED } else { theme::PANEL };
            painter.rect_filled(place.expand2(vec2(12.0, 6.0)), 6, plate.gamma_multiply(0.92));
            painter.galley(place.min, galley, theme::TEXT);
            top.y += place.height() + 16.0;
            ui.ctx().request_repaint_after(SHOWN_FOR.saturating_sub(notice.latest.elapsed()));
        }
    }

    fn add(&mut self, topic: Topic, text: String) {
        log(&text);
        // Words that are said again go to the end, so that the last line about a piece is the true one.
        self.shown
            .retain(|notice| !matches!(topic, Topic::Words(_) | Topic::Latest(_)) || notice.topic != topic);
        match self.shown.iter_mut().find(|notice| notice.topic == topic) {
            Some(notice) => (notice.count, notice.latest) = (notice.count + 1, Instant::now()),
            None => self.shown.push(Notice { topic, first: text, count: 1, latest: Instant::now() }),
        }
        if self.shown.len() > MOST_SHOWN {
            let is_minor = |notice: &Notice| !matches!(notice.topic, Topic::Derailed(..));
            self.shown.remove(self.shown[..MOST_SHOWN].iter().position(is_minor).unwrap_or(0));
        }
    }
}

impl Notice {
    fn text(&self) -> String {
        let Self { first, count, .. } = self;
        match &self.topic {
            Topic::Derailed(_, train) if *count > 1 => {
                format!("{count} vehicles of {train} derailed. First, {first}")
            }
            Topic::Collisions if *count > 1 => format!("{count} collisions. First, {first}"),
            _ => first.clone(),
        }
    }
}

/// `box-van in grey` becomes `box van`.
fn kind_of(stock: &str) -> String {
    Rake::parts(stock).0.split(" in ").next().unwrap_or(stock).replace('-', " ")
}

fn log(text: &str) {
    crate::commands::output::say(tidewater_input::printable(text));
}

#[cfg(test)]
mod tests {
    use tidewater_input::Source;
    use tidewater_layout::tide;

    use super::*;

    #[test]
    fn a_crash_is_summed_up() {
        let text = r#"format = 1
            track = [{ id = "main", length = 300 }]
            train = [{ id = "goods", offset = 290, speed = 45, vehicles = ["diesel", "11 x box-van"] }]"#;
        let (_, mut simulation) = tide::read(&Source::new("crash.tide", text)).loaded.unwrap();
        simulation.run(30.0);
        let mut notices = Notices::default();
        for event in Vec::from_iter(simulation.take_events()) {
            notices.report(&simulation, &event.kind);
        }
        let wrecks = simulation.vehicles().filter(|vehicle| vehicle.wreck().is_some()).count();
        assert!(wrecks > MOST_SHOWN && notices.shown.len() <= 3);
        assert_eq!(
            notices.shown[0].text(),
            format!("{wrecks} vehicles of goods derailed. First, the diesel ran off the end of main")
        );
    }

    #[test]
    fn a_collision_is_told_in_the_speedometers_unit() {
        let text = r#"format = 1
            track = [{ length = 300 }]
            train = [{ offset = 90, vehicles = ["diesel", "box-van"] }]"#;
        let (_, simulation) = tide::read(&Source::new("crash.tide", text)).loaded.unwrap();
        let [vehicle, other] = [0, 1].map(|index| tidewater_rail::VehicleId { train: TrainId(0), index });
        let mut notices = Notices::default();
        notices.report(
            &simulation,
            &EventKind::Met { vehicle, obstacle: Obstacle::Vehicle(other), speed: 10.0 },
        );
        assert_eq!(notices.shown[0].text(), "the diesel collided with the box van at 36.0 km/h");
    }

    #[test]
    fn words_that_are_said_again_are_shown_once_and_last() {
        let mut notices = Notices::default();
        ["left", "right", "left"].into_iter().for_each(|text| notices.say(text.to_owned()));
        assert_eq!(Vec::from_iter(notices.shown.iter().map(Notice::text)), ["right", "left"]);
    }
}
