//! What is drawn over the map, and the switches for it.

mod marks;
mod pen;
mod tree;

use eframe::egui::{self, Key};
use glam::DVec3;
use tidewater_brush::WaterVolume;

use self::pen::Pen;
use super::{MapViewer, showing::Shown};
use crate::window::look::icons::{self, Icon};

/// How much the picture is darkened, out of 255, under overlays of many thin lines.
const DIMMING: u8 = 85;

#[derive(Clone, Copy, PartialEq)]
pub enum Overlay {
    Leak,
    Leaves,
    Portals,
    Water,
    Visible,
    Entities,
}

/// Each with its icon, its name, its key and what it shows.
pub const OVERLAYS: [(Overlay, Icon, &str, Key, &str); 6] = [
    (Overlay::Leak, icons::LEAK, "Leak", Key::Num1, "The path from the void to an entity"),
    (
        Overlay::Leaves,
        icons::LEAF,
        "Leaves",
        Key::Num2,
        "The convex cells of the tree; the camera's is white",
    ),
    (Overlay::Portals, icons::PORTAL, "Portals", Key::Num3, "The openings between clusters"),
    (Overlay::Water, icons::WATER, "Water", Key::Num4, "Water volumes, with a colour for each height"),
    (Overlay::Visible, icons::VIEWS, "Visible", Key::Num5, "All that the game would draw from here"),
    (
        Overlay::Entities,
        icons::LAMP,
        "Entities",
        Key::Num6,
        "Cubemaps, lights, starts, sky_camera and water_lod_control",
    ),
];

/// Which are on.
#[derive(Default)]
pub struct Overlays([bool; OVERLAYS.len()]);

impl Overlays {
    pub fn has(&self, overlay: Overlay) -> bool {
        self.0[overlay as usize]
    }

    pub fn set(&mut self, overlay: Overlay, is_on: bool) {
        self.0[overlay as usize] = is_on;
    }
}

impl MapViewer {
    /// The most telling come first, and so have first choice of a place for their labels.
    pub(super) fn draw_overlays(&self, ui: &egui::Ui, view: &egui::Response, shown: &Shown) {
        let (map, compiled, painter) = (&shown.opened.map, &shown.opened.compiled, ui.painter_at(view.rect));
        let mut pen = Pen::new(&painter, view.rect, self.flyer.camera(), compiled);
        let (seen, is_on) = (self.sight.seen(&shown.opened, self.flyer.eye), |it| self.overlays.has(it));
        self.focus.iter().for_each(|focus| marks::focus(&mut pen, focus));
        if is_on(Overlay::Leak) {
            marks::leak(&mut pen, map, compiled);
        }
        if is_on(Overlay::Water) {
            marks::water(&mut pen, map, compiled, |volume: &WaterVolume| {
                let lift = shown.stage.logic.lifts.iter().find(|lift| Some(lift.entity) == volume.entity);
                lift.map_or(DVec3::ZERO, |lift| lift.offset(self.clock.time))
            });
        }
        if is_on(Overlay::Entities) {
            marks::entities(&mut pen, map, view.hover_pos());
        }
        if is_on(Overlay::Portals) {
            tree::portals(&mut pen, compiled, seen);
        }
        if is_on(Overlay::Leaves) {
            tree::leaves(&mut pen, compiled, seen);
        }
        if let Some(seen) = seen.filter(|_| is_on(Overlay::Visible)) {
            tree::visible(&mut pen, compiled, seen, self.sight.frozen);
        }
        let is_dense = [Overlay::Leaves, Overlay::Portals].into_iter().any(is_on)
            || is_on(Overlay::Visible) && seen.is_some();
        if is_dense {
            pen.dim(DIMMING);
        }
        pen.finish();
    }
}
