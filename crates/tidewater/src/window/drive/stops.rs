//! Placing, naming and removing stops, and putting them in a train's round.

use eframe::egui::{self, DragValue, Label};
use tidewater_layout::{
    Call, Layout, Service, Target,
    edit::{Edit, Weight, names::Named, services},
};
use tidewater_rail::TrainId;

use super::{
    Driver,
    boards::{self, Aimed},
};
use crate::{
    preferences::Unit,
    window::{
        build::rename,
        look::{IconButton, Thumbnails, icons, panel},
        pointer::Hand,
        project::Project,
        tool::Tool,
    },
};

/// The top speeds on the slider, in m/s.
const SPEEDS: std::ops::RangeInclusive<f64> = 10.0 / 3.6..=140.0 / 3.6;

#[derive(Default)]
pub struct StopTool {
    /// The train at the desk, if it has an engine.
    train: Option<TrainId>,
    unit: Unit,
    /// Its service while a number is being dragged, since each change builds the trains again.
    draft: Option<Service>,
}

impl Tool for StopTool {
    fn panel(&mut self, ui: &mut egui::Ui, project: &mut Project, _: &mut Thumbnails) {
        if let Some(train) = self.train {
            self.round(ui, project, train);
            ui.separator();
        }
        panel::faint(
            ui,
            if project.layout().stops.is_empty() { "Click on track to place a stop." } else { "All stops" },
        );
        for (index, id) in
            Vec::from_iter(project.layout().stops.iter().map(|stop| stop.id.clone())).iter().enumerate()
        {
            let row = ui.horizontal(|ui| {
                rename(ui, project, Named::Stop(index), id, 172.0);
                ui.add(IconButton::new(icons::DELETE, &format!("Remove {id}"))).clicked()
            });
            if row.inner {
                project.reschedule("remove a stop", Weight::Work, None, |layout| {
                    services::remove(layout, index)
                });
                break;
            }
        }
    }

    fn work(&mut self, hand: &mut Hand) -> String {
        let layout = hand.project.layout();
        let entry = self.train.and_then(|train| layout.trains.get(train.0));
        let aimed = boards::aim(hand, entry.map(|entry| &entry.service));
        let caller = self.train.zip(entry).filter(|_| !hand.pointer.modifiers.shift);
        match (aimed, caller) {
            (Some(Aimed::Stop(_)), Some((_, entry))) => {
                hand.tell(format!("Have {} call here", entry.id), false)
            }
            (Some(Aimed::Track(_)), Some((_, entry))) => {
                hand.tell(format!("A new stop for {}", entry.id), false)
            }
            (Some(Aimed::Track(_)), None) => hand.tell("A new stop", false),
            _ => {}
        }
        if let Some(aimed) = aimed.filter(|_| hand.pointer.is_clicked()) {
            add(hand.project, aimed, caller.map(|(train, _)| train));
        }
        match self.train {
            Some(_) => {
                "Click on track or a stop to add it to the train's round  ·  Shift-click only places a stop"
            }
            None => "Click on track to place a stop",
        }
        .to_owned()
    }

    fn put_down(&mut self, _: &mut Project) {
        self.draft = None;
    }
}

impl StopTool {
    /// Takes the train that is at the desk now as the one whose round is shown.
    pub fn follow(&mut self, driver: &Driver, project: &Project, unit: Unit) {
        let train =
            driver.hauled_train(&project.simulation).filter(|train| train.0 < project.layout().trains.len());
        self.draft.take_if(|_| train != self.train);
        (self.train, self.unit) = (train, unit);
    }

    fn round(&mut self, ui: &mut egui::Ui, project: &mut Project, train: TrainId) {
        let Some(entry) = project.layout().trains.get(train.0) else { return };
        let mut service = self.draft.take().unwrap_or_else(|| entry.service.clone());
        ui.add(Label::new(egui::RichText::new(format!("{} calls at", entry.id)).strong()).truncate());
        if service.stops.is_empty() {
            panel::faint(ui, "Nowhere yet. Click on track where it is to stop, and it sets off by itself.");
        }
        calls(ui, &mut service);
        let added = boards::menu(ui, project.layout(), "Add a stop", ui.available_width() - 8.0);
        service.stops.extend(
            added.map(|at| Call { at, wait: None }).filter(|_| service.stops.len() < Service::MOST_CALLS),
        );
        ui.checkbox(&mut service.repeats, "Go round again");
        let words = format!("{:.0} {}", self.unit.of(service.top_speed), self.unit.name());
        if panel::gauge(ui, "Top speed", &mut service.top_speed, SPEEDS, &words) {
            service.top_speed = (service.top_speed * 10.0).round() / 10.0;
        }
        if service == entry.service {
            return;
        }
        if project.is_held() || ui.input(|input| input.pointer.any_down()) {
            self.draft = Some(service);
        } else {
            project.reschedule("change a round", Weight::Work, None, |layout| {
                with_round(layout, train, service)
            });
        }
    }
}

/// A row for each stop of a round, with its wait and buttons to move and remove it.
fn calls(ui: &mut egui::Ui, service: &mut Service) {
    let (mut raised, mut dropped) = (None, None);
    for (index, call) in service.stops.iter_mut().enumerate() {
        let (name, mut wait) = (call.at.name(), call.wait.unwrap_or(service.wait));
        let controls = |ui: &mut egui::Ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let [leaves, rises] = [format!("Leave out {name}"), format!("Call at {name} sooner")];
            dropped = dropped.or(ui.add(IconButton::new(icons::CLOSE, &leaves)).clicked().then_some(index));
            raised = raised.or(ui
                .add_enabled(index > 0, IconButton::new(icons::SOONER, &rises))
                .clicked()
                .then_some(index));
            let field = DragValue::new(&mut wait).range(Service::WAITS).suffix(" s").max_decimals(0);
            let field = ui.add(field.update_while_editing(false)).accessible_name(format!("Wait at {name}"));
            field.on_hover_text("How long it waits there").changed()
        };
        let title = |ui: &mut egui::Ui| _ = ui.add(Label::new(format!("{}  {name}", index + 1)).truncate());
        if egui::Sides::new().height(28.0).shrink_left().show(ui, title, controls).1 {
            call.wait = (wait != service.wait).then_some(wait);
        }
    }
    raised.into_iter().for_each(|index| service.stops.swap(index - 1, index));
    dropped.into_iter().for_each(|index| _ = service.stops.remove(index));
}

/// Places a stop unless one was clicked, and puts it at the end of a train's round.
fn add(project: &mut Project, aimed: Aimed, train: Option<TrainId>) {
    let track = project.track().clone();
    let name = if matches!(aimed, Aimed::Track(_)) { "place a stop" } else { "change a round" };
    project.reschedule(name, Weight::Work, train, |layout| {
        let (placed, id) = match aimed {
            Aimed::Stop(index) => (Edit::default(), layout.stops[index].id.clone()),
            Aimed::Track(at) => services::place(layout, &track, at),
        };
        let Some(train) = train else { return placed };
        let mut service = layout.trains[train.0].service.clone();
        service.stops.push(Call { at: Target::Stop(id), wait: None });
        service.stops.truncate(Service::MOST_CALLS);
        placed.and(with_round(layout, train, service))
    });
}

/// A train that is given other stops goes back to its round. Otherwise it keeps the destination that it has now.
fn with_round(layout: &Layout, train: TrainId, service: Service) -> Edit {
    let had = &layout.trains[train.0].service;
    let is_same = had.stops.iter().map(|call| &call.at).eq(service.stops.iter().map(|call| &call.at));
    services::assign(
        layout,
        train,
        Service { destination: had.destination.clone().filter(|_| is_same), ..service },
    )
}
