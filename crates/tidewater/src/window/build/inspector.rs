//! The exact numbers of whatever is selected.

use eframe::egui::{self, RichText};
use glam::DVec3;
use tidewater_input::counted;
use tidewater_layout::{
    Area, Cover, Place, Shape,
    edit::{
        Change, Grab, Item, Move, Rows, Selection,
        names::{self, Named},
        track::{self, Figures},
    },
};
use tidewater_rail::PieceId;

use super::{dimensions, fitting, ghost, water};
use crate::window::{
    look::panel::{self, exact},
    project::Project,
};

const STEP: &str = "change a number";
const HEIGHTS: std::ops::RangeInclusive<f64> = -9_000.0..=9_000.0;

#[derive(Default)]
pub struct Inspector {
    /// The place and the heading that a drag of a field has given to track, which is not laid until that ends.
    moved: Option<(DVec3, f64)>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut egui::Ui, project: &mut Project, items: &Selection) {
        self.moved.take_if(|_| !ui.input(|input| input.pointer.any_down()));
        let only = match (items.first(), items.len()) {
            (Some(item), 1) => *item,
            (None, _) => return layout(ui, project),
            _ => return several(ui, project, items),
        };
        let heading = |ui: &mut egui::Ui, name: &str| {
            ui.label(RichText::new(panel::title(name)).size(15.0).color(egui::Color32::WHITE))
        };
        let (layout, half) = (project.layout(), project.layout().terrain.size() / 2.0);
        match only {
            Item::Track(index) => {
                heading(ui, layout.track[index].shape.kind().name());
                self.track(ui, project, index);
                fitting::pieces(ui, project, &[index]);
            }
            Item::Object(index) => {
                heading(ui, &layout.objects[index].model);
                object(ui, project, index);
            }
            Item::Copy(group, copy) => {
                heading(ui, &layout.groups[group].model);
                let mut own = layout.groups[group].places[copy];
                if place(ui, &mut own, half) {
                    project.adjust(STEP, Change::Places(group, Rows::replace([(copy, own)])));
                }
            }
            Item::Water(index) => {
                heading(ui, "water");
                water::fields(ui, project, index);
            }
            Item::Street(index) => {
                heading(ui, "street");
                let mut street = layout.streets[index].clone();
                exact(ui, "Width", &mut street.width, 3.0..=12.0, (0.05, " m"));
                exact(ui, "Pavement", &mut street.pavement, 0.0..=3.5, (0.02, " m"));
                ui.checkbox(&mut street.lined, "White line");
                if street != layout.streets[index] {
                    project.adjust(STEP, Change::Streets(Rows::replace([(index, street)])));
                }
            }
            Item::Patch(index) => patch(ui, project, index),
            Item::Light(index) => {
                heading(ui, "lamp");
                let mut light = layout.lights[index];
                position(ui, &mut light.at, half);
                exact(ui, "Light", &mut light.lumens, 0.0..=1e9, (50.0, " lm"));
                ui.checkbox(&mut light.shadows, "Casts shadows");
                if light != layout.lights[index] {
                    project.adjust(STEP, Change::Lights(Rows::replace([(index, light)])));
                }
            }
        }
    }

    fn track(&mut self, ui: &mut egui::Ui, project: &mut Project, index: usize) {
        let (track, entry) = (project.track().clone(), project.layout().track[index].clone());
        let laid = track.piece(PieceId(index));
        Figures::of(laid).into_iter().for_each(|figures| _ = panel::faint(ui, ghost::words(figures)));
        name(ui, project, Named::Track(index), &entry.id);
        let mut shape = entry.shape.clone();
        dimensions::plan(ui, &mut shape);
        dimensions::rise(ui, &mut shape);
        if shape != entry.shape {
            project.adjust("change the track", track::reshape(project.layout(), index, shape));
        }
        if matches!(entry.shape, Shape::Link { .. }) {
            panel::faint(
                ui,
                "A link finds its own way between the two pieces that it joins. Move those to move it.",
            );
            return;
        }
        ui.separator();
        let start = laid.start();
        let (mut at, mut heading) = self.moved.unwrap_or((start.position, start.heading()));
        if position(ui, &mut at, project.layout().terrain.size() / 2.0) | bearing(ui, &mut heading) {
            project.cancel();
            let by = Move {
                turn: heading - start.heading(),
                shift: at - start.position,
                ..Move::about(start.position.truncate())
            };
            shift(project, &[Item::Track(index)].into(), by);
            self.moved = Some((at, heading));
        }
    }
}

/// The field for the name of something.
pub fn name(ui: &mut egui::Ui, project: &mut Project, what: Named, now: &str) {
    panel::row(ui, "Name", |ui, _| rename(ui, project, what, now, ui.available_width() - 8.0));
}

/// The same without its label.
pub fn rename(ui: &mut egui::Ui, project: &mut Project, what: Named, now: &str, width: f32) {
    if let Some(typed) = panel::name_field(ui, "Name", now, width) {
        project.rename(what, &typed);
    }
}

fn layout(ui: &mut egui::Ui, project: &mut Project) {
    panel::row(ui, "Title", |ui, _| {
        let title = project.layout().title.clone().unwrap_or_default();
        if let Some(typed) = panel::name_field(ui, "Title", &title, ui.available_width() - 8.0) {
            let typed = String::from_iter(typed.trim().chars().take(names::LONGEST));
            project.perform("change the title", Change::Title((!typed.is_empty()).then_some(typed)));
        }
    });
    panel::caption(ui, "Ground", &format!("{} km square", project.layout().terrain.size() / 1e3));
    panel::caption(ui, "Track", &format!("{:.2} km", project.track().length() / 1e3));
    fitting::layout(ui, project);
}

fn several(ui: &mut egui::Ui, project: &mut Project, items: &Selection) {
    let count = |is_kind: fn(&Item) -> bool| items.iter().filter(|item| is_kind(item)).count();
    let (track, scenery) = (
        count(|it| matches!(it, Item::Track(_))),
        count(|it| matches!(it, Item::Object(_) | Item::Copy(..))),
    );
    ui.label(RichText::new(counted(items.len(), "thing")).size(15.0).color(egui::Color32::WHITE));
    for (name, count) in
        [("Track", track), ("Scenery", scenery), ("Roads, water and more", items.len() - track - scenery)]
    {
        if count > 0 {
            panel::caption(ui, name, &count.to_string());
        }
    }
    ui.separator();
    panel::faint(ui, "Type a figure to move them by it");
    let mut by = Move::about(glam::DVec2::ZERO);
    let fields = [
        ("East", &mut by.shift.x, " m"),
        ("North", &mut by.shift.y, " m"),
        ("Up", &mut by.shift.z, " m"),
        ("Turn", &mut by.turn, "°"),
    ];
    let typed = fields.map(|(name, value, unit)| {
        let most = if name == "Up" { 100.0 } else { 16_000.0 };
        exact(ui, name, value, -most..=most, (0.0, unit))
    });
    if typed.contains(&true) {
        let pivot = Grab::new(project.layout(), project.track(), items, false).pivot;
        shift(project, items, Move { pivot, ..by });
    }
    let pieces =
        items.iter().filter_map(|item| if let Item::Track(index) = item { Some(*index) } else { None });
    fitting::pieces(ui, project, &Vec::from_iter(pieces));
}

fn shift(project: &mut Project, items: &Selection, by: Move) {
    let grab = Grab::new(project.layout(), project.track(), items, false);
    let proposal = grab.moved(project.layout(), project.track(), project.stage.ground(), by);
    match proposal.fault {
        Some(fault) => project.notices.replace("move", fault),
        None => project.adjust("move the selection", proposal.edit),
    }
}

fn object(ui: &mut egui::Ui, project: &mut Project, index: usize) {
    let before = &project.layout().objects[index];
    let (mut object, mut own) = (before.clone(), before.place());
    place(ui, &mut own, project.layout().terrain.size() / 2.0);
    (object.at.plan, object.heading, object.scale) = (own.at, own.heading, own.scale);
    if !object.floats {
        let (mut height, mut is_grounded) = (
            object.at.height.unwrap_or_else(|| project.stage.ground().height(own.at)),
            object.at.height.is_none(),
        );
        is_grounded &= !exact(ui, "Height", &mut height, HEIGHTS, (0.02, " m"));
        ui.checkbox(&mut is_grounded, "Stands on the ground");
        object.at.height = (!is_grounded).then_some(height);
    }
    let looks = project.stage.catalogue().variants(&object.model).unwrap_or(1);
    if looks > 1 && ui.button("Another look").on_hover_text(format!("It has {looks}")).clicked() {
        object.variant = Some(object.variant.unwrap_or(0) % looks + 1);
    }
    if object != *before {
        project.adjust(STEP, Change::Objects(Rows::replace([(index, object)])));
    }
}

fn patch(ui: &mut egui::Ui, project: &mut Project, index: usize) {
    let mut patch = project.layout().patches[index].clone();
    panel::row(ui, "Cover", |ui, label| {
        let covers = egui::ComboBox::from_id_salt("cover")
            .selected_text(panel::title(patch.cover.name()))
            .show_ui(ui, |ui| {
                Cover::NAMES.into_iter().for_each(|(name, cover)| {
                    _ = ui.selectable_value(&mut patch.cover, cover, panel::title(name))
                });
            });
        covers.response.labelled_by(label);
    });
    match &mut patch.area {
        Area::Path { width, .. } => exact(ui, "Width", width, 0.1..=1_000.0, (0.05, " m")),
        Area::Outline(_) => bearing(ui, &mut patch.heading),
    };
    patch.level.iter_mut().for_each(|level| _ = exact(ui, "Level", level, HEIGHTS, (0.02, " m")));
    if patch != project.layout().patches[index] {
        project.adjust(STEP, Change::Patches(Rows::replace([(index, patch)])));
    }
}

fn place(ui: &mut egui::Ui, place: &mut Place, half: f64) -> bool {
    exact(ui, "East", &mut place.at.x, -half..=half, (0.1, " m"))
        | exact(ui, "North", &mut place.at.y, -half..=half, (0.1, " m"))
        | bearing(ui, &mut place.heading)
        | exact(ui, "Scale", &mut place.scale, 0.01..=100.0, (0.01, " ×"))
}

fn position(ui: &mut egui::Ui, at: &mut DVec3, half: f64) -> bool {
    exact(ui, "East", &mut at.x, -half..=half, (0.1, " m"))
        | exact(ui, "North", &mut at.y, -half..=half, (0.1, " m"))
        | exact(ui, "Height", &mut at.z, HEIGHTS, (0.02, " m"))
}

fn bearing(ui: &mut egui::Ui, heading: &mut f64) -> bool {
    exact(ui, "Heading", heading, -360.0..=720.0, (0.5, "°"))
        .then(|| *heading = heading.rem_euclid(360.0))
        .is_some()
}
