//! Materials in the editor: keeping the stage's in step with the layout's, and the panel that puts one on something.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, channel},
};

use eframe::egui::{self, RichText};
use tidewater_input::{counted, printable};
use tidewater_layout::{
    Layout, MaterialEntry,
    edit::materials::{self, Wearer},
    stage::Stage,
    tide::Search,
};

use super::{Inspector, is_picture, problems};
use crate::{
    materials::{Document, Dressing, Format, Opened, Wardrobe, Worn},
    window::{
        disk::name_of,
        files::{Chooser, Purpose},
        look::{Notices, panel, theme},
        project::Project,
    },
};

const STEP: &str = "change the material";

pub struct Fitting {
    wardrobe: Wardrobe,
    search: Search,
    inspector: Inspector,
    chooser: Option<Chooser>,
    /// A file that has been dropped on the window in this frame.
    dropped: Option<PathBuf>,
    /// A file that has been chosen for something, and is being read.
    arriving: Option<(Wearer, Receiver<MaterialEntry>)>,
    asks_system: bool,
    /// Whether the panel has been shown in this frame.
    is_shown: bool,
}

impl Fitting {
    pub fn new(search: Search, asks_system: bool, context: &egui::Context) -> Self {
        let (inspector, context) = (Inspector::new(context, asks_system), context.clone());
        let wardrobe = Wardrobe::new(search.clone(), Dressing::Plain, move || context.request_repaint());
        Self {
            wardrobe,
            search,
            inspector,
            chooser: None,
            dropped: None,
            arriving: None,
            asks_system,
            is_shown: false,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.wardrobe.is_behind()
    }

    #[cfg(test)]
    pub fn is_reading(&self) -> bool {
        self.arriving.is_some()
    }

    pub fn is_asking(&self) -> bool {
        self.chooser.is_some() || self.inspector.slots.is_asking()
    }

    /// Whether a dropped file is for it.
    pub fn takes(path: &Path) -> bool {
        Format::of_path(path).is_some() || is_picture(path)
    }

    pub fn drop_file(&mut self, path: PathBuf) {
        self.dropped = Some(path);
    }

    /// Asks for the materials that a layout now has on something.
    pub fn follow(&mut self, layout: &Layout) {
        self.wardrobe.want(layout.materials_in_use().into_iter().map(|name| layout.material(name)).collect());
    }

    /// Hands the stage those that have been built, and says whether there were any.
    pub fn receive(&mut self, stage: &mut Stage, notices: &mut Notices) -> bool {
        let new = self.wardrobe.take();
        for (worn, old) in &new {
            stage.materials_mut().extend([worn.named()]);
            let is_reread = old.as_ref().is_some_and(|old| old.entry == worn.entry);
            match worn.warnings().first().filter(|_| worn.is_broken() || worn.is_outdated) {
                Some(first) if is_reread || old.is_none() => notices.warn(printable(&first.message)),
                None if is_reread => {
                    notices.replace("material", format!("Read {} again", name_of(worn.entry.file.as_ref())))
                }
                _ => {}
            }
        }
        !new.is_empty()
    }

    /// Ends a frame. What was meant for the panel is dropped if that is not there.
    pub fn end_frame(&mut self, notices: &mut Notices) {
        if let Some(path) = self.dropped.take() {
            let what = if is_picture(&path) {
                "something that has a material"
            } else {
                "an object, water or a vehicle"
            };
            notices.warn(format!("Select {what} first, and then drop {}", name_of(&path)));
        }
        if !std::mem::take(&mut self.is_shown) {
            (self.chooser, self.arriving) = (None, None);
            self.inspector.slots.dismiss();
        }
    }
}

/// The material of something, and its inspector. Says whether a material was put on or taken off.
pub fn panel(ui: &mut egui::Ui, project: &mut Project, wearer: Wearer) -> bool {
    project.fitting.is_shown = true;
    let name = wearer.material(project.layout()).map(str::to_owned);
    let is_put = choose(ui, project, wearer, name.as_deref());
    if let Some(name) = name.filter(|_| !is_put) {
        inspect(ui, project, &name);
    }
    is_put
}

fn choose(ui: &mut egui::Ui, project: &mut Project, wearer: Wearer, now: Option<&str>) -> bool {
    let (mut worn, mut file, mut browses) = (None, None, false);
    panel::row(ui, "Material", |ui, label| {
        let list =
            egui::ComboBox::from_id_salt("material").width(ui.available_width()).truncate().height(420.0);
        let shown = list.selected_text(now.map_or("Its own".to_owned(), printable)).show_ui(ui, |ui| {
            let mut names = project.layout().materials_in_use();
            names.extend(project.layout().materials.iter().map(|entry| &*entry.id));
            for name in [None].into_iter().chain(names.into_iter().map(Some)) {
                if ui.selectable_label(name == now, name.map_or("Its own".to_owned(), printable)).clicked()
                    && name != now
                {
                    worn = Some(wearer.put(project.layout(), name));
                }
            }
            ui.separator();
            browses = ui
                .button("From a file…")
                .on_hover_text("Or drop an .effect, .mtl, .material or .vmt on the window")
                .clicked();
            for effect in tidewater_cocos::built_in() {
                if ui.button(format!("New {}", effect.name)).on_hover_text(effect.about).clicked() {
                    file = Some(effect.name.to_owned());
                }
            }
        });
        shown.response.labelled_by(label);
    });
    let fitting = &mut project.fitting;
    if browses {
        let folder = fitting.search.home.clone().unwrap_or_default();
        fitting.chooser = Some(Chooser::new(Purpose::Material, &folder, "", fitting.asks_system, ui.ctx()));
    }
    let answer = fitting.chooser.as_mut().and_then(|chooser| panel::modal(ui.ctx(), |ui| chooser.show(ui)));
    fitting.chooser.take_if(|_| answer.is_some());
    let path = answer.flatten().or(fitting.dropped.take_if(|path| !is_picture(path)));
    let file =
        file.or(path.map(|path| std::path::absolute(&path).unwrap_or(path).to_string_lossy().into_owned()));
    if let Some(file) = file {
        let ((sender, receiver), search, context) = (channel(), fitting.search.clone(), ui.ctx().clone());
        std::thread::spawn(move || {
            sender.send(fit_to_be_seen(&file, &search)).map(|()| context.request_repaint()).is_ok()
        });
        fitting.arriving = Some((wearer, receiver));
    }
    fitting.arriving.take_if(|(own, _)| *own != wearer);
    let arrived = fitting.arriving.as_ref().and_then(|(_, receiver)| receiver.try_recv().ok());
    fitting.arriving.take_if(|_| arrived.is_some());
    let edit = worn.or(arrived.map(|entry| wearer.put_new(project.layout(), entry)));
    edit.is_some_and(|edit| project.dress(wearer, edit))
}

/// An entry that spells out what the workbench would do for a bare effect, so that the layout keeps that look.
fn fit_to_be_seen(file: &str, search: &Search) -> MaterialEntry {
    let (opened, entry) = (Opened::named(file, search), MaterialEntry::of(file));
    let own = opened.document.as_ref().map(Document::controls).unwrap_or_default();
    let dressed = Worn::new(&opened, &entry, search, Dressing::Patterned).controls.into_iter();
    let changed = dressed
        .filter(|it| it.is_shown && own.iter().any(|own| own.name == it.name && own.value != it.value));
    MaterialEntry { settings: changed.map(|control| (control.name, control.value)).collect(), ..entry }
}

fn inspect(ui: &mut egui::Ui, project: &mut Project, name: &str) {
    let (before, wearers) = (project.layout().material(name), materials::wearers(project.layout(), name));
    let fitting = &mut project.fitting;
    let Some(worn) = fitting.wardrobe.get(name).cloned() else {
        panel::faint(ui, "Reading it…");
        return;
    };
    let file = fitting.search.file(&before.file).filter(|path| path.is_file());
    if let Some(path) = &file {
        let words = |ui: &mut egui::Ui| _ = ui.add(egui::Label::new(name_of(path)).truncate());
        let button = |ui: &mut egui::Ui| {
            ui.button("Workbench").on_hover_text("Open its file in a window of its own").clicked()
        };
        if egui::Sides::new().shrink_left().truncate().show(ui, words, button).1
            && let Err(error) = crate::window::open_apart(path, &fitting.search.games)
        {
            project.notices.warn(format!("Cannot open the workbench: {error}"));
        }
    }
    if wearers > 1 {
        ui.label(
            RichText::new(format!("On {}, which all change with it", counted(wearers, "thing")))
                .color(theme::FAINT),
        );
    }
    problems::list(ui, &worn, &[]);
    let folder =
        file.as_deref().and_then(Path::parent).or(fitting.search.home.as_deref()).unwrap_or(Path::new("."));
    fitting.inspector.slots.dropped = fitting.dropped.take().or(fitting.inspector.slots.dropped.take());
    let mut entry = before.clone();
    fitting.inspector.show(ui, &worn, &mut entry, folder);
    if entry != before {
        project.adjust(STEP, materials::change(project.layout(), entry));
    }
}
