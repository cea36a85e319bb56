//! Selecting things, and moving, copying and deleting them.

use std::sync::Arc;

use eframe::egui::{self, Color32, Event, Key, Pos2, Rect, StrokeKind};
use glam::DVec2;
use tidewater_input::{Source, counted};
use tidewater_land::{Bounds, Ground};
use tidewater_layout::{
    Layout,
    edit::{self, Clipping, Edit, Grab, Item, Move, Selection, materials::Wearer, scenery, track::Proposal},
    tide,
};
use tidewater_rail::{PieceId, Port};

use super::{
    ghost,
    gizmo::{self, Gizmo, Handle},
    inspector::Inspector,
    marks,
};
use crate::window::{
    look::{IconButton, Thumbnails, icons, panel, theme},
    material,
    pointer::{Hand, keys_are_free},
    project::Project,
    tool::Tool,
};

/// The points within which a loose end of moved track jumps to an open end.
const SNAP: f64 = 20.0;

#[derive(Default)]
pub struct SelectTool {
    items: Selection,
    inspector: Inspector,
    /// Where the button was pressed, and on which handle.
    press: Option<(Pos2, Option<Handle>)>,
    /// The share of the way along a piece of track at which it was clicked, where its gizmo then stands.
    grasp: Option<f64>,
    carrying: Option<Carrying>,
    /// What was last copied, and the text that went on the system's clipboard for it.
    clipping: Option<(Clipping, String)>,
    /// Whether the clipping follows the pointer, to be put down by a click.
    is_pasting: bool,
}

struct Carrying {
    grab: Grab,
    gizmo: Gizmo,
    /// As it was before the move.
    ground: Arc<Ground>,
    /// The last move that was tried, and what came of it, less its edit.
    tried: (Move, Proposal),
}

impl Tool for SelectTool {
    fn panel(&mut self, ui: &mut egui::Ui, project: &mut Project, _: &mut Thumbnails) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let mut button = |icon, name, key, is_on| {
                ui.add_enabled(is_on, IconButton::new(icon, name).below(egui::vec2(69.0, 40.0)).tip(key))
                    .clicked()
            };
            let copies = button(icons::COPY, "Copy", "Ctrl+C", !self.items.is_empty());
            self.is_pasting |= button(icons::PASTE, "Paste", "Ctrl+V", self.clipping.is_some());
            let deletes = button(icons::DELETE, "Delete", "Key: Delete", !self.items.is_empty());
            if copies {
                self.copy(project, ui.ctx());
            } else if deletes {
                self.delete(project);
            }
        });
        if self.items.is_empty() {
            panel::faint(
                ui,
                "Click something, or drag a box round several things, to move them or to type their numbers.",
            );
            ui.separator();
        }
        ui.add_enabled_ui(self.carrying.is_none(), |ui| self.inspector.show(ui, project, &self.items));
        if let (Some(&item @ (Item::Object(_) | Item::Copy(..) | Item::Water(_))), 1) =
            (self.items.first(), self.items.len())
        {
            ui.separator();
            if material::panel(ui, project, Wearer::Item(item)) && matches!(item, Item::Copy(..)) {
                self.items = [Item::Object(project.layout().objects.len() - 1)].into();
            }
        }
    }

    fn work(&mut self, hand: &mut Hand) -> String {
        if hand.pointer.is_dismissed {
            let kept = self.press.is_some().then(|| self.items.clone());
            self.put_down(hand.project);
            self.items = kept.unwrap_or_default();
        }
        if self.press.is_none() {
            self.keys(hand);
        }
        if self.is_pasting {
            self.paste(hand);
            return "Click to put the copy down  ·  Esc or right-click cancels".to_owned();
        }
        if let (Some((from, Some(handle))), true) = (self.press, hand.pointer.is_dragged) {
            self.carry(hand, handle, from);
            return "Let go to leave it there  ·  Shift: no snapping  ·  Esc cancels".to_owned();
        }
        marks::outline(
            hand.overlay,
            hand.project,
            &Vec::from_iter(self.items.iter().copied()),
            theme::CHOSEN,
        );
        let handle = self.gizmo(hand.project).and_then(|gizmo| {
            gizmo.show(hand.overlay, hand.pointer.at.filter(|_| !hand.pointer.is_dragged), None)
        });
        let under = if hand.pointer.is_dragged { None } else { marks::under(hand) };
        if let Some(item) = under
            .filter(|item| handle.is_none() && !self.items.contains(item) && !matches!(item, Item::Patch(_)))
        {
            marks::outline(hand.overlay, hand.project, &[item], Color32::from_white_alpha(170));
        }
        if let Some(at) = hand.pointer.at.filter(|_| hand.pointer.is_pressed) {
            self.press =
                Some((at, handle.or(under.filter(|item| self.items.contains(item)).map(|_| Handle::Free))));
        }
        if let (Some((from, _)), Some(to)) = (self.press, hand.pointer.at) {
            self.pick(hand, Rect::from_two_pos(from, to), under, handle.is_some());
        }
        self.press.take_if(|_| !hand.pointer.is_held);
        match handle {
            Some(Handle::Free) => "Drag to move it  ·  Ctrl-drag tears track from its neighbours",
            Some(Handle::East | Handle::North) => "Drag to move it along the arrow",
            Some(Handle::Up) => "Drag to lift or lower it",
            Some(Handle::Turn) => "Drag to turn it  ·  Shift: no steps",
            Some(Handle::Scale) => "Drag to scale it",
            None if self.items.is_empty() => "Click to select, or drag a box  ·  double-click takes all joined track",
            None => "Drag a handle  ·  Ctrl- or Shift-click adds  ·  R turns  ·  Ctrl+C, Ctrl+V and Delete  ·  Esc lets go",
        }
        .to_owned()
    }

    fn put_down(&mut self, project: &mut Project) {
        if self.carrying.take().is_some() {
            project.cancel();
        }
        project.end_adjustment();
        (self.items, self.press, self.is_pasting) = (Selection::new(), None, false);
    }
}

/// A selection, and the lengths of the lists that it points into.
pub struct Held(Selection, Vec<usize>);

impl SelectTool {
    pub fn held(&self, project: &Project) -> Option<Held> {
        (!self.items.is_empty()).then(|| Held(self.items.clone(), census(project.layout())))
    }

    /// Selects the same again after undoing or redoing, unless things have come or gone.
    pub fn take_back(&mut self, Held(items, counts): Held, project: &Project) {
        if counts == census(project.layout()) {
            self.items = items;
        }
    }

    fn gizmo(&self, project: &Project) -> Option<Gizmo> {
        let (layout, first) = (project.layout(), *self.items.first()?);
        if let (Item::Track(index), 1) = (first, self.items.len())
            && let Some(route) = project.track().piece(PieceId(index)).routes().first()
        {
            return Some(Gizmo {
                pivot: route.pose(route.length() * self.grasp.unwrap_or(0.5)).position,
                can_scale: false,
            });
        }
        let middle =
            Bounds::of(self.items.iter().flat_map(|item| item.points(layout, project.track())))?.middle();
        let has_height = matches!(first, Item::Track(_))
            || self.items.len() == 1 && !matches!(first, Item::Street(_) | Item::Patch(_));
        let height = if has_height {
            marks::position(project, first).z
        } else {
            project.stage.ground().height(middle)
        };
        let can_scale = self.items.iter().all(|item| matches!(item, Item::Object(_) | Item::Copy(..)));
        Some(Gizmo { pivot: middle.extend(height), can_scale })
    }

    /// Selects by a click or a box when the button is let go.
    fn pick(&mut self, hand: &Hand, dragged: Rect, under: Option<Item>, is_on_handle: bool) {
        let pointer = hand.pointer;
        if pointer.is_dragged {
            hand.overlay.painter.rect(
                dragged,
                0,
                theme::CHOSEN.gamma_multiply(0.12),
                (1.2, theme::CHOSEN),
                StrokeKind::Inside,
            );
        }
        if !pointer.is_released || is_on_handle && !pointer.is_double_clicked {
            return;
        }
        if !pointer.modifiers.command && !pointer.modifiers.shift {
            self.items.clear();
        }
        let track = hand.project.track();
        let along = hand
            .ray()
            .and_then(|ray| ray.nearest(track, hand.reach(6.0, 1.8)))
            .filter(|_| !pointer.is_dragged);
        let length = |along: &edit::Along| track.piece(along.piece).routes()[along.route].length();
        // A short piece is best turned about its middle.
        self.grasp = along.filter(|along| length(along) > 60.0).map(|along| along.s / length(&along));
        match under {
            _ if pointer.is_dragged => self.items.extend(marks::within(hand.overlay, hand.project, dragged)),
            Some(Item::Track(first)) if pointer.is_double_clicked => {
                let (track, mut next, mut seen) =
                    (hand.project.track(), vec![PieceId(first)], Selection::new());
                while let Some(piece) = next.pop() {
                    if seen.insert(Item::Track(piece.0)) {
                        next.extend(
                            track
                                .piece(piece)
                                .ends()
                                .filter_map(|(end, _)| Some(track.joined(Port { piece, end })?.piece)),
                        );
                    }
                }
                self.items.extend(seen);
            }
            Some(item) if !self.items.remove(&item) => _ = self.items.insert(item),
            _ => {}
        }
    }

    fn carry(&mut self, hand: &mut Hand, handle: Handle, from: Pos2) {
        if let Some(gizmo) = self.carrying.is_none().then(|| self.gizmo(hand.project)).flatten() {
            let grab = Grab::new(
                hand.project.layout(),
                hand.project.track(),
                &self.items,
                hand.pointer.modifiers.command,
            );
            let (ground, tried) = (
                hand.project.stage.ground().clone(),
                (Move::about(gizmo.pivot.truncate()), Proposal::default()),
            );
            self.carrying = Some(Carrying { grab, gizmo, ground, tried });
        }
        if let Some(Carrying { grab, gizmo, ground, tried }) = &mut self.carrying {
            if let Some(wanted) = hand.pointer.at.and_then(|to| gizmo.dragged(hand, handle, [from, to])) {
                let reach = hand.reach(SNAP, 2.0)(gizmo.pivot.distance(hand.overlay.camera.eye));
                let by = grab
                    .snapped(wanted, reach)
                    .filter(|_| handle == Handle::Free && !hand.pointer.modifiers.shift)
                    .unwrap_or(wanted);
                if by != tried.0 {
                    hand.project.cancel();
                    let mut proposal = grab.moved(hand.project.layout(), hand.project.track(), ground, by);
                    let edit = std::mem::take(&mut proposal.edit);
                    hand.project.extend(if proposal.fault.is_none() { edit } else { Edit::default() });
                    *tried = (by, proposal);
                }
            }
            let others =
                Vec::from_iter(self.items.iter().copied().filter(|item| !matches!(item, Item::Track(_))));
            marks::outline(hand.overlay, hand.project, &others, theme::CHOSEN);
            let pivot = tried.0.plan(gizmo.pivot.truncate()).extend(gizmo.pivot.z + tried.0.shift.z);
            Gizmo { pivot, ..*gizmo }.show(hand.overlay, None, Some(handle));
            ghost::propose_with(hand, &tried.1, Some(gizmo::words(handle, tried.0)));
        }
        if !hand.pointer.is_held {
            self.press = None;
            self.carrying.take().into_iter().for_each(|carried| self.set_down(hand.project, carried.tried.1));
        }
    }

    /// Ends a move whose edit has been made, unless it has a fault.
    fn set_down(&self, project: &mut Project, proposal: Proposal) {
        if let Some(fault) = proposal.fault {
            return project.notices.warn(fault);
        }
        // Felling renumbers the plants, which would spoil a selection that had any.
        if self.items.iter().all(|item| matches!(item, Item::Track(_))) {
            project.extend(scenery::fell(project.layout(), &proposal.pieces));
        }
        project.commit("move the selection");
    }

    fn keys(&mut self, hand: &mut Hand) {
        let events = if keys_are_free(hand.context) {
            hand.context.input(|input| input.events.clone())
        } else {
            Vec::new()
        };
        for event in events {
            match event {
                Event::Copy => self.copy(hand.project, hand.context),
                Event::Cut => {
                    self.copy(hand.project, hand.context);
                    self.delete(hand.project);
                }
                Event::Paste(text) => self.take_up(hand.project, &text),
                Event::Key { key: Key::Delete | Key::Backspace, pressed: true, .. } => {
                    self.delete(hand.project)
                }
                Event::Key { key: Key::A, pressed: true, modifiers, .. } if modifiers.command => {
                    self.items = Item::all(hand.project.layout()).collect();
                }
                _ => {}
            }
        }
        let degrees = hand.turning();
        if degrees != 0.0 && !self.items.is_empty() {
            let project = &mut *hand.project;
            let grab = Grab::new(project.layout(), project.track(), &self.items, false);
            let turn = Move { turn: degrees, ..Move::about(grab.pivot) };
            let mut proposal = grab.moved(project.layout(), project.track(), project.stage.ground(), turn);
            if proposal.fault.is_none() {
                project.extend(std::mem::take(&mut proposal.edit));
            }
            self.set_down(project, proposal);
        }
    }

    fn delete(&mut self, project: &mut Project) {
        project.end_adjustment();
        if project.perform("delete", edit::remove(project.layout(), project.track(), &self.items)) {
            self.items.clear();
        }
    }

    /// The system's clipboard gets the copy as a small layout, which another window can paste.
    fn copy(&mut self, project: &mut Project, context: &egui::Context) {
        let clipping = Clipping::new(project.layout(), project.track(), project.stage.ground(), &self.items);
        if clipping.middle().is_some() {
            let text = tide::write(&clipping.0);
            context.copy_text(text.clone());
            project
                .notices
                .replace("copy", format!("Copied {}", counted(Item::all(&clipping.0).count(), "thing")));
            self.clipping = Some((clipping, text));
        } else if !self.items.is_empty() {
            project.notices.warn(
                "A link is copied only with the track at both its ends, and the sea never is".to_owned(),
            );
        }
    }

    fn take_up(&mut self, project: &mut Project, text: &str) {
        if self.clipping.as_ref().is_none_or(|(_, own)| own != text) {
            match tide::read(&Source::new("clipboard", text)).loaded {
                Some((layout, _)) => self.clipping = Some((Clipping(layout), text.to_owned())),
                None => {
                    return project
                        .notices
                        .warn("What is on the clipboard is not part of a layout".to_owned());
                }
            }
        }
        self.is_pasting = true;
    }

    fn paste(&mut self, hand: &mut Hand) {
        let (Some((clipping, _)), Some(at)) = (&self.clipping, hand.surface()) else { return };
        let (ground, at) = (hand.project.stage.ground().clone(), at.truncate());
        if let Some(Bounds { low, high }) = clipping.bounds().map(|bounds| bounds.grown(2.0)) {
            let middle = low.midpoint(high);
            let shift = (at - middle).extend(ground.height(at) - clipping.0.terrain.height(middle));
            if let Ok(track) = clipping.0.lay() {
                ghost::pieces(
                    &hand.overlay.shifted(shift),
                    &Vec::from_iter(track.pieces().map(|it| it.1)),
                    theme::GHOST,
                );
            }
            let corners = [low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y), low];
            hand.overlay.draped(&ground, &corners.map(|corner| corner - middle + at), 2.0, theme::GHOST);
        }
        if hand.pointer.is_released {
            let (edit, items) = clipping.paste(hand.project.layout(), &ground, at);
            self.items = if hand.project.perform("paste", edit) { items } else { Selection::new() };
            self.is_pasting = false;
        }
    }
}

fn census(layout: &Layout) -> Vec<usize> {
    let Layout { track, objects, water, streets, patches, lights, groups, .. } = layout;
    let lists = [track.len(), objects.len(), water.len(), streets.len(), patches.len(), lights.len()];
    lists.into_iter().chain(groups.iter().map(|group| group.places.len())).collect()
}
