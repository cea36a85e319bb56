//! Boards over the picture: the name of each stop, and why a train stands.

use eframe::egui::{self, Align2, Color32, FontId, Rect, Shape, Stroke, StrokeKind, layers::ShapeIdx, vec2};
use glam::DVec3;
use tidewater_layout::{Layout, Service, Stop, Target, edit::Along};
use tidewater_rail::{Doing, Mark, Simulation, Track, VEHICLE_HEIGHT};

use super::duty;
use crate::window::{
    build::diagram,
    look::{Overlay, theme},
    pointer::Hand,
};

/// Enamel, as a station's name is written on.
const BLUE: Color32 = Color32::from_rgb(26, 66, 128);
/// Metres of track that are marked on each side of a stop.
const MARKED: f64 = 10.0;
/// A camera that rides with a train sees the boards within this many metres.
const NEAR: f64 = 250.0;
/// More boards than this would hide the railway.
const MOST_BOARDS: usize = 40;
/// A board that is in the way of another goes up by this many points, at most so many times.
const LIFT: (f32, usize) = (12.0, 16);

/// What a click would send a train to.
#[derive(Clone, Copy)]
pub enum Aimed {
    /// A place in the layout's list of stops.
    Stop(usize),
    Track(Along),
}

/// The boards of one frame, which keep out of one another's way.
struct Boards<'a> {
    overlay: &'a Overlay,
    /// Nothing farther from the camera than this many metres has one.
    reach: f64,
    taken: Vec<Rect>,
    /// Their posts, and the place among what is painted that has been kept for those, behind every board.
    posts: (Vec<Shape>, ShapeIdx),
}

/// Draws them all or, for a camera that rides with a train, those that are near. They keep clear of `signs`.
pub fn show(hand: &Hand, is_riding: bool, signs: Vec<Rect>) {
    let mut boards = Boards::new(hand.overlay, if is_riding { NEAR } else { f64::INFINITY });
    boards.taken = signs;
    boards.trains(&hand.project.simulation);
    for (stop, marks) in stops(hand) {
        boards.stop(hand.project.simulation.track(), &marks, stop.id.clone());
    }
}

/// Draws them all with their platforms, and marks what is under the pointer. Those of `round` have their numbers.
pub fn aim(hand: &Hand, round: Option<&Service>) -> Option<Aimed> {
    let (track, pointer) =
        (hand.project.simulation.track(), hand.pointer.at.filter(|_| !hand.pointer.is_dragged));
    let (stops, mut hovered) = (stops(hand), None);
    for mark in stops.iter().flat_map(|(_, marks)| marks) {
        stretch(hand.overlay, track, *mark, theme::GHOST);
    }
    let mut boards = Boards::new(hand.overlay, f64::INFINITY);
    for (index, (stop, marks)) in stops.iter().enumerate() {
        let words = round.map_or(String::new(), |round| numbers(round, &stop.id)) + &stop.id;
        if let Some((place, pointer)) = boards.stop(track, marks, words).zip(pointer)
            && place.expand(1.0).contains(pointer)
        {
            hand.overlay.painter.rect_stroke(place, 4, (2.0, theme::CHOSEN), StrokeKind::Outside);
            hovered = Some(index);
        }
    }
    boards.trains(&hand.project.simulation);
    let on_track = || {
        let at = hand.ray().filter(|_| pointer.is_some())?.nearest(track, hand.reach(24.0, 3.0))?;
        track.piece(at.piece).deck().is_none().then_some(at)
    };
    let aimed = hovered.map(Aimed::Stop).or_else(|| on_track().map(Aimed::Track))?;
    if let Aimed::Track(at) = aimed {
        stretch(hand.overlay, track, Mark { piece: at.piece, route: at.route, offset: at.s }, theme::CHOSEN);
        hand.overlay.dot(at.pose(track).position, 5.0, theme::CHOSEN);
    }
    hand.context.set_cursor_icon(egui::CursorIcon::PointingHand);
    Some(aimed)
}

/// A list of the layout's stops, if it has any. Gives the one that is chosen.
pub fn menu(ui: &mut egui::Ui, layout: &Layout, words: &str, width: f32) -> Option<Target> {
    if layout.stops.is_empty() {
        return None;
    }
    let list = egui::ComboBox::from_id_salt(words).selected_text(words).width(width).show_ui(ui, |ui| {
        let chosen = layout.stops.iter().filter(|stop| ui.selectable_label(false, &stop.id).clicked());
        chosen.last().map(|stop| Target::Stop(stop.id.clone()))
    });
    list.response.accessible_name(words);
    list.inner.flatten()
}

/// Each stop, with its platforms.
fn stops<'a>(hand: &'a Hand) -> Vec<(&'a Stop, Vec<Mark>)> {
    let layout = hand.project.layout();
    if layout.stops.is_empty() {
        return Vec::new();
    }
    layout.stops.iter().zip(layout.platforms(hand.project.simulation.track())).collect()
}

fn stretch(overlay: &Overlay, track: &Track, mark: Mark, colour: Color32) {
    let route = track.route(mark.way());
    let span = (mark.offset - MARKED).max(0.0)..(mark.offset + MARKED).min(route.length());
    diagram::stretch(overlay, route, span, 4.0, colour);
}

/// The places of a stop in a round, as in `1, 3  ·  `.
fn numbers(round: &Service, stop: &str) -> String {
    let calls =
        (1..).zip(&round.stops).filter(|(_, call)| matches!(&call.at, Target::Stop(id) if id == stop));
    let places = Vec::from_iter(calls.map(|(number, _): (usize, _)| number.to_string()));
    if places.is_empty() { String::new() } else { places.join(", ") + "  ·  " }
}

impl<'a> Boards<'a> {
    fn new(overlay: &'a Overlay, reach: f64) -> Self {
        Self { overlay, reach, taken: Vec::new(), posts: (Vec::new(), overlay.painter.add(Shape::Noop)) }
    }

    fn stop(&mut self, track: &Track, platforms: &[Mark], words: String) -> Option<Rect> {
        let foot = platforms.first()?.pose(track).position;
        let place = self.raise(foot, VEHICLE_HEIGHT + 1.0, words, (BLUE, Color32::WHITE))?;
        self.overlay.dot(foot, 3.0, theme::GHOST);
        Some(place)
    }

    fn trains(&mut self, simulation: &Simulation) {
        for (train, name) in simulation.trains() {
            if let Some(Doing::Calling { .. } | Doing::Arrived { .. } | Doing::Waiting { .. }) =
                simulation.doing(train)
                && let Some(why) = simulation.explain(train)
            {
                let (roof, rim) = (
                    simulation.lead(train).position() + DVec3::Z * VEHICLE_HEIGHT,
                    duty::state(simulation, train).1,
                );
                self.raise(roof, 0.5, format!("{name}: {why}"), (theme::PANEL, rim));
            }
        }
    }

    /// Puts words on a post some metres high, if they are in sight and there is room. Gives their place.
    fn raise(
        &mut self,
        foot: DVec3,
        metres: f64,
        words: String,
        (plate, rim): (Color32, Color32),
    ) -> Option<Rect> {
        let Overlay { painter, rect, camera } = self.overlay;
        let (base, top) = (self.overlay.place(foot)?, self.overlay.place(foot + DVec3::Z * metres)?);
        if !rect.contains(top) || self.posts.0.len() >= MOST_BOARDS || foot.distance(camera.eye) > self.reach
        {
            return None;
        }
        let words = painter.layout(words, FontId::proportional(12.5), theme::TEXT, 320.0);
        let lowest = Align2::CENTER_BOTTOM.anchor_size(top - vec2(0.0, 12.0), words.size() + vec2(14.0, 6.0));
        let lowest = self.overlay.fitted(lowest.center(), lowest.size(), 0.0);
        let mut places = (0..=LIFT.1).map(|step| lowest.translate(vec2(0.0, -LIFT.0 * step as f32)));
        let place =
            places.find(|place| self.taken.iter().all(|other| !other.expand(1.0).intersects(*place)))?;
        let post = [base, egui::pos2(top.x, place.bottom())];
        self.posts.0.push(Shape::line_segment(post, Stroke::new(1.0, Color32::from_white_alpha(110))));
        painter.set(self.posts.1, self.posts.0.clone());
        painter.rect(place, 4, plate.gamma_multiply(0.92), (1.0, rim), StrokeKind::Inside);
        painter.galley(place.center() - words.size() / 2.0, words, theme::TEXT);
        self.taken.push(place);
        Some(place)
    }
}
