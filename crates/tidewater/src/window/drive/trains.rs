//! Putting vehicles on the rails, turning them round and taking them off.

use eframe::egui::{self, Align2, Color32, Key, Sense, StrokeKind, WidgetInfo, vec2};
use glam::DVec3;
use tidewater_kit::stock::livery::LIVERIES;
use tidewater_layout::{
    Rake,
    edit::{Change, Rows, Seat, materials::Wearer, names::Named},
};
use tidewater_rail::{TrainId, VehicleId};

use super::Driver;
use crate::window::{
    build::rename,
    look::{IconButton, Overlay, Thumbnails, icons, panel, theme},
    material, pick,
    pointer::Hand,
    project::Project,
    shelves,
    tool::Tool,
};

#[derive(Clone, Copy, PartialEq)]
enum Carried {
    Stock(&'static str),
    /// A place in the layout's list of its own types.
    Own(usize),
    /// A place in its list of spares.
    Spare(usize),
}

pub struct TrainTool {
    carried: Option<Carried>,
    /// A place in [`LIVERIES`].
    livery: Option<usize>,
    is_flipped: bool,
    chosen: Option<VehicleId>,
    /// The train that has just been put on, whether it was put up against another, and the document's version then.
    arriving: Option<(TrainId, bool, u64)>,
}

impl Default for TrainTool {
    fn default() -> Self {
        Self {
            carried: Some(Carried::Stock("tank-engine")),
            livery: None,
            is_flipped: false,
            chosen: None,
            arriving: None,
        }
    }
}

impl Tool for TrainTool {
    fn panel(&mut self, ui: &mut egui::Ui, project: &mut Project, thumbnails: &mut Thumbnails) {
        if let Some(id) = self.chosen.filter(|id| project.simulation.vehicle(*id).is_some()) {
            material::panel(ui, project, Wearer::Vehicle(id));
            ui.separator();
        }
        for (index, spare) in project.layout().spares.clone().into_iter().enumerate() {
            ui.horizontal(|ui| {
                let button = egui::Button::new(format!("Put back {}", spare.id)).truncate();
                if ui
                    .add_sized([176.0, 26.0], button.selected(self.carried == Some(Carried::Spare(index))))
                    .clicked()
                {
                    self.carried = Some(Carried::Spare(index));
                }
                if ui.add(IconButton::new(icons::DELETE, "Scrap it")).clicked() {
                    project.perform("scrap a train", Change::Spares(Rows::remove([index])));
                    self.carried = None;
                }
            });
        }
        let own =
            project.layout().stock.iter().enumerate().map(|(index, stock)| (Carried::Own(index), &*stock.id));
        let kinds = Vec::from_iter(shelves::stock().map(|id| (Carried::Stock(id), id)).chain(own));
        let name = |id: &str| {
            panel::title(
                &id.strip_prefix("open-wagon-").map_or(id.to_owned(), |load| format!("open, {load}")),
            )
        };
        if let Some(index) = thumbnails.grid(ui, kinds.iter().map(|kind| (kind.1, name(kind.1))), |index| {
            self.carried == Some(kinds[index].0)
        }) {
            (self.carried, self.chosen) = (Some(kinds[index].0), None);
        }
        panel::caption(ui, "Livery", self.livery.map_or("its own", |index| LIVERIES[index].0));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (index, (name, [red, green, blue])) in LIVERIES.into_iter().enumerate() {
                let ((rect, swatch), is_chosen) =
                    (ui.allocate_exact_size(vec2(21.0, 21.0), Sense::click()), self.livery == Some(index));
                swatch.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_chosen, name));
                let rim = if is_chosen { (2.0, theme::BRASS) } else { (1.0, theme::RAISED) };
                ui.painter().rect(rect, 5, Color32::from_rgb(red, green, blue), rim, StrokeKind::Inside);
                if swatch.on_hover_text(name).clicked() {
                    self.livery = (!is_chosen).then_some(index);
                }
            }
        });
        self.is_flipped ^=
            ui.add(IconButton::new(icons::FLIP, "Face the other way").beside(true).tip("Key: R")).clicked();
    }

    fn work(&mut self, hand: &mut Hand) -> String {
        if hand.pointer.is_dismissed && self.chosen.take().is_none() {
            self.carried = None;
        }
        let simulation = &hand.project.simulation;
        let hit = hand
            .ray()
            .filter(|_| !hand.pointer.is_dragged)
            .and_then(|ray| pick::vehicle(simulation, ray))
            .map(|(id, _)| id);
        self.chosen = if hand.pointer.is_clicked() { hit } else { self.chosen };
        for (id, colour) in [(hit, Color32::from_white_alpha(170)), (self.chosen, theme::CHOSEN)] {
            if let Some(vehicle) = id.and_then(|id| simulation.vehicle(id)) {
                let pose = vehicle.pose(1.0);
                body(hand.overlay, pose.position, pose.rotation, vehicle.stock().length, colour);
            }
        }
        if let Some(id) = self.chosen {
            self.tend(hand, id);
            return "R turns it round  ·  Delete takes it off  ·  Esc lets go".to_owned();
        }
        self.is_flipped ^= hand.pressed(Key::R);
        if hit.is_none() && !hand.pointer.is_dragged {
            self.offer(hand);
        }
        match self.carried {
            _ if hand.project.layout().track.is_empty() => "Lay some track in Build mode first",
            Some(_) => "Click on track to put it on; next to a train it couples  ·  R turns it round  ·  click a vehicle to flip or remove it",
            None => "Choose a vehicle to put on, or click one that is there to flip or remove it",
        }
        .to_owned()
    }

    fn put_down(&mut self, _: &mut Project) {
        self.chosen = None;
        self.carried.take_if(|carried| !matches!(carried, Carried::Stock(_)));
    }
}

impl TrainTool {
    /// Couples up the train that was put on, now that it is in the simulation, and takes a new engine's controls.
    pub fn receive(&mut self, project: &mut Project, driver: &mut Driver) {
        let is_last =
            |(.., version): &(_, _, u64)| *version == project.document().version() && project.is_driving();
        let Some((train, touches, _)) = self.arriving.take().filter(is_last) else { return };
        let simulation = &mut project.simulation;
        let own =
            Vec::from_iter(simulation.vehicles().map(|vehicle| vehicle.id()).filter(|id| id.train == train));
        if let (Some(first), Some(last)) = (own.first(), own.last()) {
            project.notices.replace("put on", format!("{} is on the rails", simulation.train_name(train)));
            if touches && !simulation.hook_on(*first, true) {
                simulation.hook_on(*last, false);
            }
            if simulation.lead(train).stock().is_locomotive() {
                driver.choose(simulation, train);
            }
            if touches {
                project.amend_run();
            }
        }
    }

    fn offer(&mut self, hand: &mut Hand) {
        let (layout, simulation) = (hand.project.layout(), &hand.project.simulation);
        let one = |id: &str| Rake { count: 1, stock: id.to_owned() };
        let painted = |id: &str| {
            one(&self.livery.map_or(id.to_owned(), |index| format!("{id} in {}", LIVERIES[index].0)))
        };
        let (vehicles, spare) = match self.carried {
            Some(Carried::Stock("tender-engine")) => {
                (vec![painted("tender-engine"), painted("tender")], None)
            }
            Some(Carried::Stock(id)) => (vec![painted(id)], None),
            Some(Carried::Own(index)) => (vec![one(&layout.stock[index].id)], None),
            // Restore may have put it back on the rails since it was taken up.
            Some(Carried::Spare(index)) if index < layout.spares.len() => {
                (layout.spares[index].vehicles.clone(), Some(index))
            }
            Some(Carried::Spare(_)) | None => {
                self.carried = None;
                return;
            }
        };
        let Some(at) = hand.ray().and_then(|ray| ray.nearest(simulation.track(), hand.reach(36.0, 3.0)))
        else {
            hand.tell("Point at track", false);
            return;
        };
        let seat =
            Seat::new(layout, simulation, &vehicles, at, self.is_flipped, !hand.pointer.modifiers.shift);
        for (pose, length) in &seat.bodies {
            body(
                hand.overlay,
                pose.position,
                pose.rotation(),
                *length,
                if seat.fault.is_some() { theme::FAULT } else { theme::GHOST },
            );
        }
        if let Some(fault) = &seat.fault {
            hand.tell(fault, true);
        } else if hand.pointer.is_clicked() && !hand.project.is_held() {
            let train = TrainId(layout.trains.len());
            self.carried.take_if(|_| spare.is_some());
            hand.project.shunt("put a vehicle on", |yard| yard.put_on(&seat, spare));
            self.arriving = Some((train, seat.touches, hand.project.document().version()));
        } else if seat.touches {
            hand.tell("It will be coupled on", false);
        }
    }

    /// The buttons over a vehicle that has been clicked.
    fn tend(&mut self, hand: &mut Hand, id: VehicleId) {
        let Some(vehicle) = hand.project.simulation.vehicle(id).filter(|_| !hand.project.is_held()) else {
            return;
        };
        let (mut flips, mut goes) =
            (hand.pressed(Key::R), hand.pressed(Key::Delete) || hand.pressed(Key::Backspace));
        if let Some(over) = hand.overlay.place(vehicle.position() + DVec3::Z * 5.0) {
            let area = egui::Area::new(egui::Id::unique("vehicle"))
                .pivot(Align2::CENTER_BOTTOM)
                .fixed_pos(over - vec2(0.0, 8.0));
            area.constrain_to(hand.overlay.rect).show(hand.context, |ui| {
                theme::card(4).show(ui, |ui| {
                    ui.horizontal(|ui| {
                        let name = hand.project.layout().trains[id.train.0].id.clone();
                        rename(ui, hand.project, Named::Train(id.train.0), &name, 110.0);
                        flips |=
                            ui.add(IconButton::new(icons::FLIP, "Flip").beside(true).tip("Key: R")).clicked();
                        goes |= ui
                            .add(IconButton::new(icons::DELETE, "Take off").beside(true).tip("Key: Delete"))
                            .clicked();
                    });
                });
            });
        }
        if goes {
            self.chosen = None;
            hand.project.shunt("take a vehicle off", |yard| yard.take_off(id));
        } else if flips {
            hand.project.shunt("flip a vehicle", |yard| yard.flip(id));
        }
    }
}

/// A vehicle's box, with an arrow to its front.
fn body(overlay: &Overlay, origin: DVec3, rotation: glam::DQuat, length: f64, colour: Color32) {
    overlay.cage(origin, rotation, pick::hull(length), colour);
    let arrow = [[-2.5, 1.2], [0.0, 0.0], [-2.5, -1.2]]
        .map(|[x, y]| origin + rotation * DVec3::new(length / 2.0 + x, y, 3.8));
    overlay.line(arrow, 2.5, colour);
}
