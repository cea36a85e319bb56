//! The brushes that shape and paint the ground.

use std::sync::Arc;

use eframe::egui::{self, Color32, vec2};
use glam::{DVec2, DVec3};
use tidewater_land::{Dab, Ground, Shaping};
use tidewater_layout::edit::ground;

use crate::window::{
    look::{
        IconButton, Thumbnails, choice,
        icons::{self, Icon},
        panel, theme,
    },
    pick,
    pointer::Hand,
    project::Project,
    tool::Tool,
};

/// The widest brush, as a radius in metres.
const WIDEST: f64 = 250.0;
/// The seconds that a click counts for, and that moving by the brush's radius does, so that a quick stroke shows too.
const TAP: f64 = 0.12;
const PASSING: f64 = 0.6;
/// The most samples that one frame's dabs may touch, which keeps a quick stroke of a wide brush within the frame.
const MOST_SAMPLES: f64 = 60_000.0;

#[derive(Clone, Copy, PartialEq)]
enum Brush {
    Raise,
    Lower,
    Smooth,
    Flatten,
    Slope,
    Roughen,
    Paint,
}

/// Each with its name, its icon and its hint.
const BRUSHES: [(Brush, &str, Icon, &str); 7] = [
    (Brush::Raise, "Raise", icons::RAISE, "Hold or drag to raise the ground  ·  Shift lowers it"),
    (Brush::Lower, "Lower", icons::LOWER, "Hold or drag to lower the ground  ·  Shift raises it"),
    (Brush::Smooth, "Smooth", icons::SMOOTH, "Hold or drag to smooth the ground"),
    (Brush::Flatten, "Flatten", icons::FLATTEN, "Drag to level the ground to the height where you start"),
    (
        Brush::Slope,
        "Slope",
        icons::SLOPE,
        "Drag from one height to another to make an even slope between them",
    ),
    (Brush::Roughen, "Roughen", icons::ROUGHEN, "Hold or drag to add hummocks"),
    (Brush::Paint, "Paint", icons::PAINT, "Drag to paint the ground  ·  Shift wipes paint off"),
];

/// In the order of [`tidewater_land::Coat::COVERS`].
const COVERS: [(Option<usize>, &str); 6] = [
    (Some(0), "Grass"),
    (Some(1), "Earth"),
    (Some(2), "Rock"),
    (Some(3), "Sand"),
    (Some(4), "Gravel"),
    (None, "Wipe off"),
];

pub struct GroundTool {
    brush: Brush,
    radius: f64,
    strength: f64,
    cover: Option<usize>,
    stroke: Option<Stroke>,
}

struct Stroke {
    /// The ground as it was, which the pointer goes on meeting, or a rising hill would creep towards the camera.
    ground: Arc<Ground>,
    start: DVec3,
    last: DVec2,
}

impl Default for GroundTool {
    fn default() -> Self {
        Self { brush: Brush::Raise, radius: 90.0, strength: 0.35, cover: Some(1), stroke: None }
    }
}

impl Tool for GroundTool {
    fn panel(&mut self, ui: &mut egui::Ui, project: &mut Project, _: &mut Thumbnails) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            for (brush, name, icon, _) in BRUSHES {
                if ui
                    .add(IconButton::new(icon, name).below(vec2(51.0, 42.0)).selected(self.brush == brush))
                    .clicked()
                {
                    self.brush = brush;
                }
            }
        });
        if self.brush == Brush::Paint {
            choice(ui, &mut self.cover, &COVERS);
        }
        let (size, strength) =
            (format!("{:.0} m", 2.0 * self.radius), format!("{:.0}%", 100.0 * self.strength));
        let radii = self.narrowest(project)..=WIDEST.max(2.0 * self.narrowest(project));
        panel::gauge(ui, "Size", &mut self.radius, radii, &size);
        panel::gauge(ui, "Strength", &mut self.strength, 0.07..=1.0, &strength);
    }

    fn work(&mut self, hand: &mut Hand) -> String {
        self.radius = (self.radius * hand.resizing()).min(WIDEST).max(self.narrowest(hand.project));
        let ground = hand.project.stage.ground().clone();
        let under = self.stroke.as_ref().map_or(&ground, |stroke| &stroke.ground);
        let at = hand.ray().and_then(|ray| pick::ground(under, ray));
        if let Some(at) = at.filter(|_| hand.pointer.is_pressed) {
            self.stroke = Some(Stroke { ground: ground.clone(), start: at, last: at.truncate() });
        }
        if let Some(at) = at {
            let is_off = ground.outside(at.truncate()) > 0.7 * self.radius;
            let colour = if is_off { theme::FAULT } else { Color32::WHITE };
            hand.overlay.ring(&ground, at.truncate(), self.radius, 1.8, colour);
            hand.overlay.ring(&ground, at.truncate(), self.radius / 2.0, 1.0, colour.gamma_multiply(0.5));
            hand.overlay.dot(at.truncate().extend(ground.height(at.truncate())), 2.5, colour);
            if is_off {
                hand.tell("This is beyond the edge of your ground", true);
            }
            self.apply(hand, at);
        }
        let (_, name, _, hint) = BRUSHES[self.brush as usize];
        if hand.pointer.is_dismissed {
            self.put_down(hand.project);
        } else if !hand.pointer.is_held && self.stroke.take().is_some() {
            hand.project.commit(&format!("{} the ground", name.to_lowercase()));
        }
        format!("{hint}  ·  [ and ] change the size")
    }

    fn put_down(&mut self, project: &mut Project) {
        if self.stroke.take().is_some() {
            project.cancel();
        }
    }
}

impl GroundTool {
    fn spacing(&self, project: &Project) -> f64 {
        if self.brush == Brush::Paint {
            tidewater_land::Coat::SPACING
        } else {
            project.layout().terrain.spacing()
        }
    }

    fn narrowest(&self, project: &Project) -> f64 {
        1.5 * self.spacing(project)
    }

    fn apply(&mut self, hand: &mut Hand, at: DVec3) {
        let (radius, spacing) = (self.radius, self.spacing(hand.project));
        let Some(stroke) = &mut self.stroke else { return };
        let is_inverted = hand.pointer.modifiers.shift;
        let shaping = match self.brush {
            Brush::Raise | Brush::Lower if (self.brush == Brush::Raise) != is_inverted => {
                Some(Shaping::Raise)
            }
            Brush::Raise | Brush::Lower => Some(Shaping::Lower),
            Brush::Smooth => Some(Shaping::Smooth),
            Brush::Flatten => Some(Shaping::Flatten(stroke.start.z)),
            Brush::Roughen => Some(Shaping::Roughen),
            Brush::Slope => return ramp(hand, [stroke.start, at], radius),
            Brush::Paint => None,
        };
        if !hand.pointer.is_held {
            return;
        }
        let from = std::mem::replace(&mut stroke.last, at.truncate());
        let most = (MOST_SAMPLES / (2.0 * radius / spacing).powi(2)).clamp(1.0, 40.0);
        let count = (from.distance(at.truncate()) / (radius / 3.0)).clamp(1.0, most).floor();
        let seconds = if hand.pointer.is_pressed { TAP } else { hand.pointer.seconds };
        let passing = PASSING * (from.distance(at.truncate()) / radius).min(count);
        let dose = self.strength * (seconds + passing) / count;
        for step in 1..=count as u32 {
            let (layout, at) = (hand.project.layout(), from.lerp(at.truncate(), f64::from(step) / count));
            let edit = match shaping {
                Some(shaping) => ground::shape(layout, Dab { at, radius, dose }, shaping),
                None => ground::paint(
                    layout,
                    Dab { at, radius, dose: 3.0 * dose },
                    self.cover.filter(|_| !is_inverted),
                ),
            };
            hand.project.extend(edit);
        }
        hand.context.request_repaint();
    }
}

/// Shows a slope while it is being dragged out, and makes it on release.
fn ramp(hand: &mut Hand, ends: [DVec3; 2], radius: f64) {
    let (along, length) = (ends[1] - ends[0]).truncate().normalize_and_length();
    let side = (along.perp() * radius / 2.0).extend(0.0);
    if length < 1.0 {
        return;
    }
    hand.overlay.line(
        [ends[0] + side, ends[1] + side, ends[1] - side, ends[0] - side, ends[0] + side],
        2.0,
        theme::GHOST,
    );
    hand.tell(format!("{length:.0} m at {:+.1}%", 100.0 * (ends[1].z - ends[0].z) / length), false);
    let count = if hand.pointer.is_released { (length / (radius / 3.0)).ceil() as u32 + 1 } else { 0 };
    for step in 0..count {
        let at = ends[0].lerp(ends[1], f64::from(step) / f64::from(count - 1)).truncate();
        hand.project.extend(ground::shape(
            hand.project.layout(),
            Dab { at, radius, dose: 0.3 },
            Shaping::Slope(ends),
        ));
    }
}
