//! Marking out a town.

use eframe::egui;
use glam::DVec2;
use tidewater_layout::{edit::scenery, town};

use super::sketch::Sketch;
use crate::window::{
    look::{Thumbnails, choice, panel, theme},
    pick,
    pointer::Hand,
    project::Project,
    tool::Tool,
};

#[derive(Default)]
pub struct TownTool {
    options: town::Options,
    sketch: Sketch,
}

impl Tool for TownTool {
    fn panel(&mut self, ui: &mut egui::Ui, _: &mut Project, _: &mut Thumbnails) {
        choice(
            ui,
            &mut self.options.kind,
            &[(town::Kind::Town, "Market town"), (town::Kind::Village, "Village")],
        );
        panel::faint(
            ui,
            "Mark out some fairly level ground. It gets streets and houses that keep clear of track and water, and \
             that you can edit one by one.\n\nUndo and mark it again for another plan.",
        );
    }

    fn work(&mut self, hand: &mut Hand) -> String {
        let (mut outline, is_done) = self.sketch.follow(hand);
        if let (&[from, .., to], true) = (&outline[..], self.sketch.is_freehand) {
            outline = boxed(hand, [from, to]).unwrap_or_default();
        }
        if is_done && outline.len() > 2 {
            self.options.seed += 1;
            match scenery::town(hand.project.layout(), hand.project.track(), &outline, self.options) {
                Ok((edit, buildings)) => {
                    if hand.project.perform("build a town", edit) {
                        hand.project.notices.say(format!("Built {buildings} houses"));
                    }
                }
                Err(why) => hand.project.notices.warn(format!("No town: {why}")),
            }
        } else if outline.len() > 1 {
            outline.push(outline[0]);
            let area =
                outline.windows(2).map(|pair| DVec2::perp_dot(pair[0], pair[1])).sum::<f64>().abs() / 2.0;
            let fault = match area {
                _ if outline.len() < 4 => "",
                _ if area < *town::AREAS.start() => ": too small for a town",
                _ if area > *town::AREAS.end() => ": too large, so build it in parts",
                _ => "",
            };
            hand.overlay.draped(
                hand.project.stage.ground(),
                &outline,
                2.5,
                if fault.is_empty() { theme::GHOST } else { theme::FAULT },
            );
            hand.tell(format!("{:.1} hectares{fault}", area / 1e4), !fault.is_empty());
        }
        if self.sketch.is_begun() && !self.sketch.is_freehand {
            "Click the next corner  ·  click the first again, or press Enter, to build  ·  Esc cancels"
        } else {
            "Drag a rectangle, or click the corners of an outline"
        }
        .to_owned()
    }

    fn put_down(&mut self, _: &mut Project) {
        self.sketch.clear();
    }
}

/// The ground within the rectangle of the picture that has two points of the ground as opposite corners.
fn boxed(hand: &Hand, corners: [DVec2; 2]) -> Option<Vec<DVec2>> {
    let (overlay, ground) = (hand.overlay, hand.project.stage.ground());
    let [from, to] = corners.map(|at| overlay.place(at.extend(ground.height_or_sea(at))));
    let seen = |x, y| {
        let ray = pick::ray(&overlay.camera, overlay.rect, egui::pos2(x, y));
        Some(pick::landscape(&hand.project.stage, ray)?.truncate())
    };
    Some(vec![corners[0], seen(to?.x, from?.y)?, corners[1], seen(from?.x, to?.y)?])
}
