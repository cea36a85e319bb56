//! Roads, fences and walls along a line.

use eframe::egui;
use glam::DVec2;
use tidewater_land::thinned;
use tidewater_layout::edit::{
    scenery::Line,
    track::{self, Rules},
};

use super::sketch::Sketch;
use crate::window::{
    look::{Thumbnails, choice, theme},
    pointer::Hand,
    project::Project,
    shelves::LINES,
    tool::Tool,
};

/// The most level crossings that one road is given.
const MOST_GATES: usize = 24;

pub struct LineTool {
    /// A place in [`LINES`].
    chosen: usize,
    is_curved: bool,
    sketch: Sketch,
}

impl Default for LineTool {
    fn default() -> Self {
        Self { chosen: 0, is_curved: true, sketch: Sketch::default() }
    }
}

impl Tool for LineTool {
    fn panel(&mut self, ui: &mut egui::Ui, _: &mut Project, thumbnails: &mut Thumbnails) {
        if let Some(index) = thumbnails
            .grid(ui, LINES.map(|(id, name, _)| (id, name.to_owned())), |index| index == self.chosen)
        {
            (self.chosen, self.is_curved) = (index, !matches!(LINES[index].2, Line::Lengths(..)));
        }
        choice(ui, &mut self.is_curved, &[(true, "Curves"), (false, "Corners")]);
    }

    fn work(&mut self, hand: &mut Hand) -> String {
        let ((mut points, is_done), (_, name, line)) = (self.sketch.follow(hand), LINES[self.chosen]);
        if points.len() > 1 {
            if self.sketch.is_freehand {
                points = thinned(
                    &points,
                    hand.reach(2.5, 0.3)(hand.overlay.camera.eye.distance(hand.overlay.camera.at)),
                );
            }
            if self.is_curved {
                points = thinned(&(0..4).fold(points, |points, _| rounded(&points)), 0.08);
            }
            if is_done {
                hand.project.extend(line.lay(hand.project.layout(), hand.project.track(), &points));
                gate(hand.project, points[0]);
                hand.project.commit(&format!("draw {}", name.to_lowercase()));
            } else {
                hand.overlay.draped(hand.project.stage.ground(), &points, 3.0, theme::GHOST);
                hand.tell(
                    format!("{:.0} m", points.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>()),
                    false,
                );
            }
        }
        if self.sketch.is_begun() {
            "Click the next corner  ·  double-click, right-click or Enter ends it  ·  Backspace takes a corner back  ·  Esc cancels"
        } else {
            "Drag to draw a line, or click its corners"
        }
        .to_owned()
    }

    fn put_down(&mut self, _: &mut Project) {
        self.sketch.clear();
    }
}

/// Lays level crossings, wherever they fit, for the road that starts at a point.
fn gate(project: &mut Project, start: DVec2) {
    let mut laid = (**project.track()).clone();
    for _ in 0..MOST_GATES {
        let meetings = track::meetings(project.layout(), &laid, |road| road[0].distance(start) < 0.02);
        let mut gates = meetings.iter().map(|it| it.gated(project.layout(), &laid, Rules::default()));
        let Some(gate) = gates.find(|gate| gate.fault.is_none()) else {
            if !meetings.is_empty() {
                project.notices.warn(
                    "A level crossing does not fit there. Cross farther from a joint, or on a straight"
                        .into(),
                );
            }
            return;
        };
        project.extend(gate.edit);
        let Ok(now) = project.layout().lay() else { return };
        laid = now;
    }
}

/// A line with its corners cut off (Chaikin 1974).
fn rounded(points: &[DVec2]) -> Vec<DVec2> {
    let cuts = points.windows(2).flat_map(|pair| [0.25, 0.75].map(|share| pair[0].lerp(pair[1], share)));
    points.first().copied().into_iter().chain(cuts).chain(points.last().copied()).collect()
}
