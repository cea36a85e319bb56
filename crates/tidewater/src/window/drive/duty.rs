//! What a train that drives itself is doing, on a strip over the desk; taking it over, and sending it somewhere.

use eframe::egui::{self, Align2, Button, Color32, Label, Rect, Sense, vec2};
use tidewater_layout::{
    Service, Target,
    edit::{Weight, services},
};
use tidewater_rail::{Doing, Order, Simulation, TrainId, Why};

use super::{Driver, boards, driving};
use crate::window::{
    look::{panel, theme},
    pointer::Hand,
    project::Project,
};

const SENDING: &str = "Click on track or a stop to send the train there  ·  Esc cancels";

impl Driver {
    /// The strip, as wide as `under` and just over it. Gives the part of the picture that it covers.
    pub(super) fn duty(
        &mut self,
        context: &egui::Context,
        under: Rect,
        project: &mut Project,
    ) -> Option<Rect> {
        let simulation = &project.simulation;
        let train = self.hauled_train(simulation)?;
        let words = match self.is_sending {
            true => format!("Where is {} to go? Click on track or a stop", simulation.train_name(train)),
            false => {
                simulation.explain(train).map_or("Driven by hand".to_owned(), |words| panel::sentence(&words))
            }
        };
        let lamp = if self.is_sending { theme::GHOST } else { state(simulation, train).1 };
        let area = egui::Area::new(egui::Id::unique("duty"))
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(under.center_top() - vec2(0.0, 4.0));
        let shown = area.show(context, |ui| {
            theme::card(4).show(ui, |ui| {
                ui.set_width(under.width() - 10.0);
                let report = |ui: &mut egui::Ui| {
                    let (place, _) = ui.allocate_exact_size(vec2(16.0, 23.0), Sense::hover());
                    ui.painter().circle_filled(place.center() + vec2(2.0, 0.0), 4.5, lamp);
                    ui.add(Label::new(words).truncate());
                };
                let buttons = |ui: &mut egui::Ui| match self.is_sending {
                    true => self.choose_destination(ui, project, train),
                    false => self.duty_buttons(ui, project, train),
                };
                egui::Sides::new().height(23.0).shrink_left().show(ui, report, buttons);
            });
        });
        Some(shown.response.rect)
    }

    /// From right to left.
    fn duty_buttons(&mut self, ui: &mut egui::Ui, project: &mut Project, train: TrainId) {
        let mut button = |button: Button, tip: &str| ui.add(button).on_hover_text(tip).clicked();
        self.wants_stops |= button(Button::new("Stops…"), "Give it a round of stops to call at by itself");
        self.is_sending |= button(Button::new("Send to…"), "It drives itself to where you click");
        if is_diverted(project, train) && button(Button::new("Resume round"), "It goes back to its own stops")
        {
            self.send(project, train, None);
        }
        let change = match project.simulation.doing(train) {
            None | Some(Doing::Arrived { .. }) => return,
            Some(Doing::ByHand) => {
                button(Button::new("Hand back").selected(true), "It drives itself again. Key: O")
            }
            Some(_) => {
                button(Button::new("Take over"), "Drive it yourself, as touching any control does. Key: O")
            }
        };
        if change {
            self.change_hands(project);
        }
    }

    /// For a stop that is out of sight.
    fn choose_destination(&mut self, ui: &mut egui::Ui, project: &mut Project, train: TrainId) {
        self.is_sending &= !ui.button("Cancel").clicked();
        if let Some(stop) = boards::menu(ui, project.layout(), "Choose a stop", 130.0) {
            self.send(project, train, Some(stop));
        }
    }

    /// Takes the train over, or hands it back to its own driver.
    pub(super) fn change_hands(&mut self, project: &mut Project) {
        let simulation = &project.simulation;
        if let Some((train, doing)) =
            self.train(simulation).and_then(|train| Some((train, simulation.doing(train)?)))
        {
            driving::order(project, Order::Drive(train, doing == Doing::ByHand));
        }
    }

    /// Whether the train at the desk is driving itself.
    pub(super) fn is_relieved(&self, simulation: &Simulation) -> bool {
        self.train(simulation)
            .and_then(|train| simulation.doing(train))
            .is_some_and(|doing| !matches!(doing, Doing::ByHand | Doing::Arrived { .. }))
    }

    /// What the mouse does while a destination is being chosen.
    pub fn aim(&mut self, hand: &mut Hand) -> String {
        let aimed = boards::aim(hand, None);
        let train = self.train(&hand.project.simulation).filter(|_| !hand.pointer.is_dismissed);
        self.is_sending = train.is_some();
        let target = aimed.map(|aimed| match aimed {
            boards::Aimed::Stop(index) => Target::Stop(hand.project.layout().stops[index].id.clone()),
            boards::Aimed::Track(at) => {
                Target::Track(services::platform(hand.project.simulation.track(), at))
            }
        });
        match train.zip(target) {
            Some((train, target)) if hand.pointer.is_clicked() => {
                self.send(hand.project, train, Some(target))
            }
            Some((train, target)) => hand.tell(
                format!("Send {} to {}", hand.project.simulation.train_name(train), target.name()),
                false,
            ),
            None => {}
        }
        SENDING.to_owned()
    }

    /// Gives a train a destination, or takes that away so that it goes back to its round; and lets it drive itself.
    fn send(&mut self, project: &mut Project, train: TrainId, destination: Option<Target>) {
        if project.is_held() {
            return;
        }
        self.is_sending = false;
        project.reschedule("send a train", Weight::Play, Some(train), |layout| {
            services::assign(layout, train, Service { destination, ..layout.trains[train.0].service.clone() })
        });
    }
}

/// Whether a train has a round, and has been sent somewhere else. An order may have done so since it was written down.
fn is_diverted(project: &Project, train: TrainId) -> bool {
    let is_last_trip = project.simulation.service(train).is_some_and(|service| !service.repeats);
    project.layout().trains.get(train.0).map(|entry| &entry.service).is_some_and(|service| {
        !service.stops.is_empty() && (service.destination.is_some() || service.repeats && is_last_trip)
    })
}

/// What a train is doing in a few words, and a colour for that.
pub(super) fn state(simulation: &Simulation, train: TrainId) -> (String, Color32) {
    let name = |stop| &simulation.stop(stop).name;
    match simulation.doing(train) {
        _ if simulation.is_derailed(train) => ("derailed".to_owned(), theme::FAULT),
        None | Some(Doing::ByHand) => ("by hand".to_owned(), theme::FAINT),
        Some(Doing::Running { to }) => (format!("to {}", name(to)), theme::GREEN),
        Some(Doing::Calling { at, .. } | Doing::Arrived { at }) => (format!("at {}", name(at)), theme::GHOST),
        Some(Doing::Waiting { why, .. }) if needs_help(why) => ("stuck".to_owned(), theme::FAULT),
        Some(Doing::Waiting { .. }) => ("waiting".to_owned(), theme::AMBER),
    }
}

/// Whether a train will stand until the user does something.
fn needs_help(why: Why) -> bool {
    matches!(why, Why::Deadlock(_) | Why::TooLong | Why::Stalled | Why::NoWay | Why::NoEngine | Why::Derailed)
}
