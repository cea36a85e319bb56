//! Markers round each turntable, one for each road that it can be sent to.

use eframe::egui::{Pos2, Stroke, vec2};
use tidewater_rail::{JOIN_ANGLE, Port, Simulation};

use crate::window::look::{Overlay, theme};

const MARKER_RADIUS: f32 = 6.5;
/// Metres from the rim out to the markers, where the roads have parted a little more.
const OUT: f64 = 3.0;
/// A pit whose shorter radius in the picture is less than this has no markers, since they would be in a heap.
const SMALLEST_PIT: f32 = 9.0;

/// Draws the markers, and returns the road under the pointer.
pub fn show(overlay: &Overlay, simulation: &Simulation, pointer: Option<Pos2>) -> Option<Port> {
    let track = simulation.track();
    let tables = track.pieces().filter(|(_, piece)| {
        piece.deck().is_some_and(|deck| {
            let slant = (overlay.camera.eye - deck.centre).normalize().z.abs();
            overlay.points_per_metre(deck.centre) * (deck.radius * slant) as f32 > SMALLEST_PIT
        })
    });
    let markers = Vec::from_iter(tables.flat_map(|(piece, table)| {
        table.ends().filter_map(move |(end, rim)| {
            Some((Port { piece, end }, overlay.place(rim.position + rim.direction * OUT)?))
        })
    }));
    let miss = |at: &Pos2| pointer.map_or(f32::MAX, |pointer| pointer.distance(*at));
    let within_reach = markers.iter().filter(|(_, at)| miss(at) < 2.0 * MARKER_RADIUS);
    let hovered = within_reach.min_by(|a, b| miss(&a.1).total_cmp(&miss(&b.1))).copied();
    for &(road, at) in &markers {
        let is_lined_up = track.piece(road.piece).joins(0).contains(&Some(road.end));
        let rim = match hovered {
            Some((under, _)) if under == road => Stroke::new(2.5, theme::TEXT),
            _ if is_awaited(simulation, road) => Stroke::new(2.5, theme::BRASS),
            _ => Stroke::new(1.5, if is_lined_up { theme::PANEL } else { theme::FAINT }),
        };
        overlay.painter.circle(at, MARKER_RADIUS, if is_lined_up { theme::BRASS } else { theme::PANEL }, rim);
    }
    let (road, at) = hovered?;
    let table = track.piece(road.piece);
    // Above the marker, or it would hide those beside it.
    let text = format!("{}: turn to {}", table.id(), table.end_name(road.end));
    overlay.label(at - vec2(0.0, 24.0), 0.0, text, theme::PANEL);
    Some(road)
}

/// Whether either end of a deck is on its way to a road.
fn is_awaited(simulation: &Simulation, road: Port) -> bool {
    let turning = simulation.turning().iter().find(|turning| turning.table == road.piece);
    turning.zip(simulation.track().piece(road.piece).deck()).is_some_and(|(turning, deck)| {
        (turning.target - deck.roads[road.end.0].angle + JOIN_ANGLE).rem_euclid(180.0) <= 2.0 * JOIN_ANGLE
    })
}
