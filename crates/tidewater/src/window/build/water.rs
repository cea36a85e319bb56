//! Flooding hollows, and the fields of a body of water.

use eframe::egui::{self, Pos2};
use glam::DVec2;
use tidewater_layout::{
    Water, WaterPreset,
    edit::{self, Change, Item, Rows, names::Named, water::Flood},
};
use tidewater_rail::Piece;

use super::{inspector, marks};
use crate::window::{
    look::{IconButton, Thumbnails, choice, icons, panel, theme},
    pointer::Hand,
    project::Project,
    tool::Tool,
};

/// The metres by which a level moves for each point that it is dragged.
const DRAG_RATE: f64 = 0.04;

pub struct WaterTool {
    is_sea: bool,
    preset: WaterPreset,
    /// Of a pond that has to be dug.
    radius: f64,
    chosen: Option<usize>,
    /// The body whose level is being dragged, and where the pointer was pressed.
    drag: Option<(Flood, Pos2)>,
    /// What a click would make at a point where the pointer has rested.
    foreseen: Option<(DVec2, Water)>,
}

impl Default for WaterTool {
    fn default() -> Self {
        Self {
            is_sea: false,
            preset: WaterPreset::Lake,
            radius: 30.0,
            chosen: None,
            drag: None,
            foreseen: None,
        }
    }
}

impl Tool for WaterTool {
    fn panel(&mut self, ui: &mut egui::Ui, project: &mut Project, _: &mut Thumbnails) {
        choice(ui, &mut self.is_sea, &[(false, "Fill a hollow"), (true, "Let in the sea")]);
        if !self.is_sea {
            let across = format!("{:.0} m", 2.0 * self.radius);
            panel::gauge(ui, "Pond on flat ground", &mut self.radius, 8.0..=110.0, &across);
        }
        ui.separator();
        self.chosen = self.chosen.filter(|index| *index < project.layout().water.len());
        let Some(index) = self.chosen else {
            presets(ui, &mut self.preset);
            return;
        };
        fields(ui, project, index);
        if ui.add(IconButton::new(icons::DELETE, "Drain").beside(true)).clicked() {
            project.perform(
                "drain water",
                edit::remove(project.layout(), project.track(), &[Item::Water(index)].into()),
            );
            self.chosen = None;
        }
    }

    fn work(&mut self, hand: &mut Hand) -> String {
        let (ground, at) = (hand.project.stage.ground().clone(), hand.surface().map(|at| at.truncate()));
        let body = at
            .and_then(|at| hand.project.stage.waters().body_at(at))
            .filter(|body| *body < hand.project.layout().water.len());
        if let Some((at, pointer)) = at.zip(hand.pointer.at).filter(|_| hand.pointer.is_pressed) {
            let flood = body.map_or_else(
                || self.flood(hand.project, at),
                |body| Flood::of(hand.project.layout(), &ground, body),
            );
            (self.chosen, self.drag) = (Some(flood.index), Some((flood, pointer)));
        }
        if hand.pointer.is_dismissed {
            self.put_down(hand.project);
        }
        if let (Some((flood, start)), Some(pointer)) = (&self.drag, hand.pointer.at) {
            let rise = if hand.pointer.is_dragged { f64::from(start.y - pointer.y) * DRAG_RATE } else { 0.0 };
            let (edit, level) = flood.at(hand.project.layout(), flood.water.level + rise);
            hand.project.extend(edit);
            let is_full = flood.water.level + rise > flood.levels()[1];
            hand.tell(
                format!("Level {level:.2} m{}", if is_full { ": any higher and it would spill" } else { "" }),
                false,
            );
        } else if let Some(at) = at.filter(|_| body.is_none()) {
            hand.overlay.dot(at.extend(ground.height(at)), 4.0, theme::GHOST);
            self.foresee(hand, at);
        }
        if !hand.pointer.is_held && self.drag.take().is_some() {
            hand.project.commit("set the water");
        }
        if let Some(index) = self.chosen.filter(|index| *index < hand.project.layout().water.len()) {
            marks::outline(
                hand.overlay,
                hand.project,
                &[Item::Water(index)],
                theme::CHOSEN.gamma_multiply(0.6),
            );
        }
        match (body, self.is_sea) {
            (Some(_), _) => "Drag up or down to change the level  ·  click to tune this water",
            (None, false) => "Click in a hollow to flood it, and drag up or down for the level  ·  on flat ground a pond is dug",
            (None, true) => "Click where the shore is to be: all lower ground is flooded, out to the horizon",
        }
        .to_owned()
    }

    fn put_down(&mut self, project: &mut Project) {
        (self.chosen, self.foreseen) = (None, None);
        if self.drag.take().is_some() {
            project.cancel();
        }
    }
}

impl WaterTool {
    fn flood(&self, project: &Project, at: DVec2) -> Flood {
        let (layout, ground) = (project.layout(), project.stage.ground());
        if self.is_sea {
            Flood::sea(layout, ground, at)
        } else {
            Flood::new(layout, ground, at, self.preset, self.radius)
        }
    }

    /// Shows the shore that a click would make. Finding it is too slow to do while the pointer moves.
    fn foresee(&mut self, hand: &Hand, at: DVec2) {
        self.foreseen.take_if(|(was, _)| was.distance(at) > 0.5);
        if hand.context.input(|input| input.pointer.time_since_last_movement()) < 0.15 {
            hand.context.request_repaint_after_secs(0.2);
        } else if self.foreseen.is_none() {
            self.foreseen = Some((at, self.flood(hand.project, at).water));
        }
        let Some((_, Water { level, outline, .. })) = &self.foreseen else { return };
        match outline {
            Some(shore) => hand.overlay.line(
                shore.iter().chain(shore.first()).map(|at| at.extend(*level)),
                2.0,
                theme::GHOST,
            ),
            None => {
                let is_under = |piece: &Piece| piece.ends().any(|(_, end)| end.position.z < *level);
                let drowns = hand.project.track().pieces().any(|(_, piece)| is_under(piece));
                hand.tell(
                    format!("The sea at {level:.1} m{}", if drowns { " would cover some track" } else { "" }),
                    drowns,
                );
            }
        }
    }
}

fn presets(ui: &mut egui::Ui, preset: &mut WaterPreset) -> bool {
    let names = WaterPreset::ALL.map(|preset| panel::title(preset.name()));
    choice(ui, preset, &Vec::from_iter(WaterPreset::ALL.into_iter().zip(names.iter().map(String::as_str))))
}

/// The name, the level and the looks of a body.
pub fn fields(ui: &mut egui::Ui, project: &mut Project, index: usize) {
    let before = project.layout().water[index].clone();
    inspector::name(ui, project, Named::Water(index), &before.id);
    let mut level = before.level;
    if panel::exact(ui, "Level", &mut level, -9_000.0..=9_000.0, (0.02, " m")) {
        let flood = Flood::of(project.layout(), project.stage.ground(), index);
        project.adjust("set the water", flood.at(project.layout(), level).0);
    }
    if before.material.is_some() {
        return;
    }
    let (mut water, mut preset) = (before.clone(), before.preset());
    if presets(ui, &mut preset) {
        let style = &mut water.style;
        (style.preset, style.colour, style.clarity, style.waves, style.foam) =
            (Some(preset), None, None, None, None);
    }
    tune(ui, &mut water);
    if water != before {
        project.adjust("tune the water", Change::Water(Rows::replace([(index, water)])));
    }
}

fn tune(ui: &mut egui::Ui, water: &mut Water) {
    let look = water.preset().look();
    panel::row(ui, "Colour", |ui, label| {
        let [red, green, blue, _] =
            egui::Color32::from(egui::Rgba::from_rgb(look.colour[0], look.colour[1], look.colour[2]))
                .to_array();
        let mut colour = water.style.colour.unwrap_or([red, green, blue]);
        if ui.color_edit_button_srgb(&mut colour).labelled_by(label).changed() {
            water.style.colour = Some(colour);
        }
    });
    let mut optional = |name, value: &mut Option<f64>, usual: f64, range, words: fn(f64) -> String| {
        let mut shown = value.unwrap_or(usual);
        let words = words(shown);
        if panel::gauge(ui, name, &mut shown, range, &words) {
            *value = Some((shown * 100.0).round() / 100.0);
        }
    };
    let percent = |share: f64| format!("{:.0}%", 100.0 * share);
    let clearest = look.extinction.into_iter().fold(f32::MAX, f32::min);
    optional("Clarity", &mut water.style.clarity, (1.7 / clearest).into(), 0.2..=40.0, |depth| {
        format!("{depth:.1} m")
    });
    optional("Waves", &mut water.style.waves, 1.0, 0.0..=4.0, percent);
    optional("Foam", &mut water.style.foam, look.foam.into(), 0.0..=1.0, percent);
}
