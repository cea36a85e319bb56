//! Markers on the chains between vehicles, which are clicked to couple and uncouple.

use eframe::egui::{Pos2, Rect, Stroke, Vec2};
use glam::DVec3;
use tidewater_rail::{EventKind, Hook, Simulation, VehicleId};

use crate::window::{
    look::{Overlay, icons, theme},
    project::Project,
};

const MARKER_RADIUS: f32 = 9.5;
/// Chains within this many points of the pointer are marked, if their vehicles look at least that long.
const NEAR: f32 = 110.0;
const SHORTEST: f32 = 22.0;
/// Metres from the rails up to a hook.
const HEIGHT: f64 = 1.0;

/// A vehicle, and whether it is the chain at its front.
pub type Chain = (VehicleId, bool);

/// Draws the markers, and returns the chain under the pointer.
pub fn show(overlay: &Overlay, simulation: &Simulation, pointer: Option<Pos2>) -> Option<Chain> {
    // Each with whether another vehicle's is there too.
    let mut markers: Vec<(Chain, Hook, DVec3, Pos2, bool)> = Vec::new();
    for vehicle in simulation.vehicles() {
        let (pose, length) = (vehicle.pose(1.0), vehicle.stock().length);
        let ends = [length, -length]
            .map(|along| pose.position + pose.rotation * DVec3::new(along / 2.0, 0.0, HEIGHT));
        let seen =
            overlay.place(ends[0]).zip(overlay.place(ends[1])).map_or(f32::MAX, |(a, b)| a.distance(b));
        for (is_front, at) in [true, false].into_iter().zip(ends).filter(|_| seen > SHORTEST) {
            let Some((hook, mark)) = simulation.hook(vehicle.id(), is_front).zip(overlay.place(at)) else {
                continue;
            };
            if let Some(other) = markers.iter_mut().find(|other| other.2.distance(at) < 1.2) {
                other.4 = true;
            } else if hook == Hook::Ready || pointer.is_some_and(|pointer| pointer.distance(mark) < NEAR) {
                markers.push(((vehicle.id(), is_front), hook, at, mark, false));
            }
        }
    }
    let miss = |mark: Pos2| pointer.map_or(f32::MAX, |pointer| pointer.distance(mark));
    let hovered = markers
        .iter()
        .filter(|it| miss(it.3) < MARKER_RADIUS + 3.0)
        .min_by(|a, b| miss(a.3).total_cmp(&miss(b.3)));
    for &(chain, hook, _, mark, _) in &markers {
        let (fill, ink) = match hook {
            Hook::Coupled => (theme::BRASS, theme::DIAL),
            Hook::Ready => (theme::PANEL, theme::AMBER),
            Hook::Loose => (theme::PANEL, theme::FAINT),
        };
        let is_hovered = hovered.is_some_and(|it| it.0 == chain);
        overlay.painter.circle(
            mark,
            MARKER_RADIUS,
            fill,
            if is_hovered { Stroke::new(2.0, theme::TEXT) } else { Stroke::new(1.0, ink) },
        );
        icons::CHAIN.paint(&overlay.painter, Rect::from_center_size(mark, Vec2::splat(14.0)), ink);
    }
    let &(chain, hook, _, mark, is_met) = hovered?;
    let words = match hook {
        Hook::Coupled => "Uncouple",
        Hook::Loose if is_met => "Couple",
        Hook::Loose => "Couple to whatever it next touches",
        Hook::Ready => "Ready to couple. Click to leave it loose",
    };
    overlay.label(mark, MARKER_RADIUS, words.to_owned(), theme::PANEL);
    Some(chain)
}

pub fn work(project: &mut Project, (vehicle, is_front): Chain) {
    let (simulation, notices) = (&mut project.simulation, &mut project.notices);
    match simulation.work_hook(vehicle, is_front) {
        Ok(Hook::Ready) => notices.replace(
            "chain",
            format!("{} will couple to whatever it touches", simulation.train_name(vehicle.train)),
        ),
        Ok(_) => {}
        Err(why) => notices.report(simulation, &EventKind::Refused(why)),
    }
    // Even a paused railway says what the click did.
    for event in Vec::from_iter(simulation.take_events()) {
        notices.report(simulation, &event.kind);
    }
    project.is_stale = true;
}
