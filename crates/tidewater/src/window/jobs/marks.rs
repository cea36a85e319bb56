//! What jobs and puzzles draw over the picture: tags on wagons, the places that they are for, and a hint.

use eframe::egui::{self, Align2, Color32, FontId, Pos2, StrokeKind, Vec2, vec2};
use glam::DVec3;
use tidewater_jobs::{Consignment, Errand, Game, Hint, Inglenook, Referee, Road, Stage};
use tidewater_rail::{Simulation, VehicleId};

use super::tags::Tag;
use crate::window::{
    build::diagram,
    look::{Overlay, theme},
    pick,
    pointer::Hand,
};

const TAG: Vec2 = vec2(19.0, 17.0);
/// Metres from the rails up to a wagon's tag.
const ROOF: f64 = 3.4;
/// More marked jobs than this would hide the railway.
const MOST_MARKED: usize = 16;

/// Marks the wagons and the place of each job that is not done.
pub fn jobs(overlay: &Overlay, simulation: &Simulation, referee: &Referee) {
    let open = referee.jobs.iter().enumerate().filter(|(_, it)| it.job.done.is_none()).take(MOST_MARKED);
    let open = Vec::from_iter(open.map(|(place, it)| (Tag::of_job(place, it), it)));
    open.iter().for_each(|(tag, it)| place(overlay, simulation, tag, it));
    for (tag, it) in &open {
        let mut last = None;
        for at in it.wagons.iter().filter_map(|&id| roof(overlay, simulation, id)) {
            // From far off, one tag does for several wagons.
            if last.is_none_or(|last: Pos2| last.distance(at) > TAG.x) {
                tag.paint(&overlay.painter, *last.insert(at), TAG);
            }
        }
    }
}

/// A line along it, and its tag just beyond the far end, where that hides no wagon that stands there.
fn place(overlay: &Overlay, simulation: &Simulation, tag: &Tag, it: &Consignment) {
    let line = it.place.line(simulation.track());
    if it.stage != Stage::Done {
        stretch(overlay, &line, tag.colour);
    }
    let [Some(near), Some(end)] = [2, 1].map(|back| overlay.place(line[line.len() - back])) else { return };
    let middle = end + (end - near).normalized() * 13.0;
    let (fill, ink) =
        if it.stage == Stage::Done { (tag.colour, theme::DIAL) } else { (theme::PANEL, tag.colour) };
    overlay.painter.circle(middle, 10.0, fill, (2.0, tag.colour));
    overlay.painter.text(middle, Align2::CENTER_CENTER, &tag.text, FontId::proportional(13.0), ink);
}

/// Lights the way through each turnout, since a puzzle is seen from too far off for its blades to show.
pub fn points(overlay: &Overlay, simulation: &Simulation) {
    for (_, piece) in simulation.track().pieces().filter(|(_, piece)| !piece.settings().is_empty()) {
        for (_, route) in piece.routes().iter().enumerate().filter(|(route, _)| piece.is_open(*route)) {
            overlay.line(diagram::along(route, 8), 2.0, theme::BRASS.gamma_multiply(0.85));
        }
    }
}

/// A line along the track, with a bar across each end.
pub fn stretch(overlay: &Overlay, line: &[DVec3], colour: Color32) {
    overlay.line(line.iter().copied(), 3.0, colour.gamma_multiply(0.8));
    for [end, next] in [[line[0], line[1]], [line[line.len() - 1], line[line.len() - 2]]] {
        let across = (next - end).truncate().normalize_or_zero().perp().extend(0.0) * 1.6;
        overlay.line([end - across, end + across], 3.0, colour);
    }
}

/// Letters an Inglenook's wagons, shows a hint, and puts up a sign for each road, which sends the engine there. Says
/// whether the pointer is on one.
pub fn inglenook(hand: &mut Hand, hint: Option<&Hint>) -> bool {
    let (overlay, simulation) = (hand.overlay, &hand.project.simulation);
    let Some(Game::Inglenook(game)) = &hand.project.crew.referee.game else { return false };
    let hinted = if let Some(Hint::Move(next)) = hint { Some(next.siding + 1) } else { None };
    for (_, road) in &game.roads[1..] {
        clearing_point(overlay, simulation, road);
    }
    hint.into_iter().for_each(|hint| show_hint(overlay, simulation, game, hint));
    for (wagon, &id) in game.wagons.iter().enumerate() {
        let Some(at) = roof(overlay, simulation, id) else { continue };
        let (tag, is_wanted) = (Tag::of_wagon(wagon), game.wanted.contains(&wagon));
        tag.paint(&overlay.painter, at, if is_wanted { TAG * 1.1 } else { TAG * 0.8 });
    }
    let pointer = hand.pointer.at.filter(|_| !hand.pointer.is_dragged);
    let signs = (0..4).filter(|&road| sign(overlay, simulation, game, road, pointer, hinted == Some(road)));
    let Some(road) = signs.max() else { return false };
    hand.context.set_cursor_icon(egui::CursorIcon::PointingHand);
    if hand.pointer.is_clicked() {
        let errands = match road.checked_sub(1) {
            Some(siding) => game.visit(simulation, siding, None),
            None => vec![Errand::Clear(game.roads[0].1.clone())],
        };
        let train = game.engine.train;
        hand.project.crew.send(train, errands);
    }
    true
}

/// A bar where a siding becomes clear of its points.
fn clearing_point(overlay: &Overlay, simulation: &Simulation, road: &Road) {
    let line = road.line(simulation.track());
    let across = (line[1] - line[0]).truncate().normalize_or_zero().perp().extend(0.0) * 1.3;
    overlay.line([line[0] - across, line[0] + across], 2.0, theme::TEXT.gamma_multiply(0.8));
}

/// Says whether the pointer is on it.
fn sign(
    overlay: &Overlay,
    simulation: &Simulation,
    game: &Inglenook,
    road: usize,
    pointer: Option<Pos2>,
    is_hinted: bool,
) -> bool {
    let line = game.roads[road].1.line(simulation.track());
    let [Some(start), Some(end)] = [0, line.len() - 1].map(|point| overlay.place(line[point])) else {
        return false;
    };
    let name = ["Headshunt", "Long", "Middle", "Back"][road];
    let text =
        overlay.painter.layout_no_wrap(name.to_owned(), FontId::proportional(13.0), Color32::PLACEHOLDER);
    let size = vec2(text.size().x.max(42.0) + 12.0, 21.0);
    // A siding's stands beyond its buffers, and the headshunt's beside it.
    let middle = if road == 0 {
        start.lerp(end, 0.5) + vec2(0.0, 30.0)
    } else {
        end + (end - start).normalized() * 46.0
    };
    if !overlay.rect.expand(80.0).contains(middle) {
        return false;
    }
    let plate = overlay.fitted(middle, size, 3.0);
    let is_hovered = pointer.is_some_and(|pointer| plate.expand(2.0).contains(pointer));
    let (fill, ink) = match (is_hovered, is_hinted) {
        (true, _) => (theme::BRASS, theme::DIAL),
        (_, true) => (theme::GHOST, theme::DIAL),
        _ => (theme::PANEL, theme::TEXT),
    };
    overlay.painter.rect(plate, 5, fill, (1.0, theme::BRASS), StrokeKind::Inside);
    overlay.painter.galley(Align2::CENTER_CENTER.anchor_size(plate.center(), text.size()).min, text, ink);
    is_hovered
}

/// Lights the siding, boxes the wagons that change hands, and points at the chain to be parted.
fn show_hint(overlay: &Overlay, simulation: &Simulation, game: &Inglenook, hint: &Hint) {
    let next = match hint {
        Hint::Move(next) => next,
        Hint::Stray(wagon) => return cage(overlay, simulation, game.wagons[*wagon], theme::GHOST),
        Hint::Derailed | Hint::Nothing => return,
    };
    stretch(overlay, &game.roads[next.siding + 1].1.line(simulation.track()), theme::GHOST);
    for &wagon in &next.line[next.keep.min(next.held)..next.keep.max(next.held)] {
        cage(overlay, simulation, game.wagons[wagon], theme::GHOST);
    }
    let position = |id| simulation.vehicle(id).map(|it| it.position());
    let Some(left) = next.line.get(next.keep).and_then(|&wagon| simulation.vehicle(game.wagons[wagon]))
    else {
        return;
    };
    let ahead = left.pose(1.0).rotation * DVec3::X;
    let towards = position(game.engine).map_or(1.0, |engine| (engine - left.position()).dot(ahead).signum());
    if let Some(at) = overlay.place(left.position() + ahead * towards * left.stock().length / 2.0 + DVec3::Z)
    {
        overlay.painter.circle_stroke(at, 12.5, (4.5, theme::DIAL));
        overlay.painter.circle_stroke(at, 12.5, (2.5, theme::AMBER));
    }
}

pub fn cage(overlay: &Overlay, simulation: &Simulation, id: VehicleId, colour: Color32) {
    if let Some(wagon) = simulation.vehicle(id) {
        let pose = wagon.pose(1.0);
        overlay.cage(pose.position, pose.rotation, pick::hull(wagon.stock().length), colour);
    }
}

fn roof(overlay: &Overlay, simulation: &Simulation, id: VehicleId) -> Option<Pos2> {
    overlay.place(simulation.vehicle(id)?.position() + DVec3::Z * ROOF)
}
