//! The panel of tides and locks, and dropping pebbles.

use eframe::egui::{self, Button, RichText};
use tidewater_layout::{Motion, Splash, Tide, edit::Ray, water::Level};

use crate::window::{
    look::panel::{number, row},
    pick,
    project::Project,
};

/// The widths of a pebble and of the largest stone, in metres.
const STONES: [f64; 2] = [0.05, 2.0];
/// Between them, a stone's width for each metre from the camera, so that its rings can be seen.
const STONE_BY_DISTANCE: f64 = 0.012;

pub fn has_any(project: &Project) -> bool {
    project.stage.waters().levels().iter().any(|level| level.motion().is_some())
}

/// Each body whose level can move.
pub fn panel(ui: &mut egui::Ui, project: &mut Project) {
    let time = project.simulation.time();
    let levels = project.stage.waters_mut().levels_mut().iter_mut();
    for (index, (motion, level)) in levels.filter_map(|level| Some((level.motion()?, level))).enumerate() {
        if index > 0 {
            ui.separator();
        }
        project.is_stale |= match motion {
            Motion::Tide(motion) => tide(ui, level, motion, time),
            Motion::Lock(_) => lock(ui, level, time),
        };
    }
}

/// Drops a pebble where a ray meets water, unless the ground is in the way.
pub fn drop_pebble(project: &mut Project, ray: Ray) {
    if let Some(at) = pick::water(&project.stage, ray.from, ray.direction) {
        let size = (at.distance(ray.from) * STONE_BY_DISTANCE).clamp(STONES[0], STONES[1]);
        project.stage.waters_mut().splash(Splash { at: at.truncate(), size });
    }
}

/// Returns whether the user has moved it.
fn tide(ui: &mut egui::Ui, level: &mut Level, tide: Tide, time: f64) -> bool {
    // The slider runs from one low water to the next.
    let before = (tide.phase_at(time) + 180.0) % 360.0;
    heading(ui, level, time, tide_state(before));
    let mut after = number(ui, "Tide", before, 0.0..=359.9, |since_low| {
        let next = if since_low < 180.0 { "high" } else { "low" };
        format!("{next} in {}", duration((180.0 - since_low % 180.0) / 360.0 * tide.period))
    });
    row(ui, "", |ui, _| {
        for (name, since_low) in [("Low water", 0.0), ("High water", 180.0)] {
            if ui.button(name).clicked() {
                after = since_low;
            }
        }
    });
    if after != before {
        level.set_phase(time, after - 180.0);
    }
    after != before
}

/// Returns whether the user has given it an order.
fn lock(ui: &mut egui::Ui, level: &mut Level, time: f64) -> bool {
    let Some((position, before)) = level.travel(time) else { return false };
    let state = match position {
        _ if position < before => "opening",
        _ if position > before => "closing",
        0.0 => "closed",
        1.0 => "open",
        _ => "part open",
    };
    heading(ui, level, time, state);
    let mut after = number(ui, "Send to", before, 0.0..=1.0, |share| format!("{:.0}% open", share * 100.0));
    row(ui, "", |ui, _| {
        for (name, end) in [("Close", 0.0), ("Open", 1.0)] {
            if ui.add(Button::new(name).selected(before == end)).clicked() {
                after = end;
            }
        }
    });
    if after != before {
        level.send(time, after);
    }
    after != before
}

fn heading(ui: &mut egui::Ui, level: &Level, time: f64, state: &str) {
    egui::Sides::new().shrink_left().truncate().show(
        ui,
        |ui| ui.label(RichText::new(level.id()).strong()),
        |ui| ui.label(format!("{state}, at {:.2} m", level.at(time))),
    );
}

fn tide_state(degrees_since_low: f64) -> &'static str {
    match degrees_since_low {
        10.0..170.0 => "rising",
        170.0..190.0 => "high water",
        190.0..350.0 => "falling",
        _ => "low water",
    }
}

fn duration(seconds: f64) -> String {
    match (seconds / 60.0).round() as u64 {
        ..2 => format!("{seconds:.0} s"),
        minutes @ 2..60 => format!("{minutes} min"),
        minutes => format!("{} h {:02} min", minutes / 60, minutes % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tide_reads_as_a_table_would_give_it() {
        assert_eq!(
            [0.0, 90.0, 180.0, 270.0].map(tide_state),
            ["low water", "rising", "high water", "falling"]
        );
        assert_eq!([45.0, 600.0, 22_356.0].map(duration), ["45 s", "10 min", "6 h 13 min"]);
    }
}
