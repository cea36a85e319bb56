//! The compile made visible: leaves, portals, and what a cluster sees.

use eframe::egui::Color32;
use glam::DVec3;
use tidewater_brush::{Bounds, Compiled, Plane, polygon};

use super::pen::{Ink, Pen};
use crate::window::{
    look::theme,
    map::sight::{Seen, open_leaf},
};

/// More than these are a thicket, so only the nearest are drawn.
const MOST_LEAVES: usize = 250;
const MOST_PORTALS: usize = 350;
const MOST_SEEN_LEAVES: usize = 900;

const LEAF: Ink = Ink::new(Color32::from_rgb(255, 150, 215), 1.2, 0.12);
const OWN_LEAF: Ink = Ink::new(Color32::WHITE, 2.0, 0.3);
/// Blue, as Hammer draws a portal file.
const PORTAL: Ink = Ink::new(Color32::from_rgb(135, 165, 255), 1.3, 0.1);
const SEEN: Ink = Ink::new(Color32::from_rgb(110, 240, 140), 1.0, 0.45);

pub fn leaves(pen: &mut Pen, compiled: &Compiled, seen: Option<Seen>) {
    let own = open_leaf(compiled, pen.eye);
    own.into_iter().flat_map(|leaf| edges(compiled, leaf)).for_each(|edge| pen.line(edge, OWN_LEAF));
    for (leaf, strength) in pen.nearest(among(compiled, seen).filter(|it| Some(it.0) != own), MOST_LEAVES) {
        edges(compiled, leaf).into_iter().for_each(|edge| pen.line(edge, LEAF.faded(strength)));
    }
}

/// Those of the portal file, which are between clusters.
pub fn portals(pen: &mut Pen, compiled: &Compiled, seen: Option<Seen>) {
    let is_seen = |cluster: &u32| seen.is_none_or(|seen| seen.clusters.contains(*cluster));
    let portals = compiled.graph.portals.iter().filter(|portal| portal.clusters.iter().all(is_seen));
    let portals = portals.map(|portal| (portal, Bounds::around(&portal.points)));
    for (portal, strength) in pen.nearest(portals, MOST_PORTALS) {
        // Drawn in from its rim, so that neighbours are told apart.
        let middle = polygon::centre(&portal.points);
        let inset = |point: &DVec3| point.move_towards(middle, (point.distance(middle) / 4.0).min(5.0));
        let points = Vec::from_iter(portal.points.iter().map(inset));
        pen.outline(&points, PORTAL.faded(strength));
        if seen.is_some_and(|seen| portal.clusters.contains(&seen.from)) {
            pen.tint(&points, PORTAL.faded(0.13));
        }
    }
}

/// Every leaf that the game would draw, with its floor tinted. Those behind walls are the ones worth a hint brush.
pub fn visible(pen: &mut Pen, compiled: &Compiled, seen: Seen, frozen: Option<DVec3>) {
    frozen.into_iter().for_each(|eye| pen.ring(eye, theme::CHOSEN, "Seen from here".to_owned()));
    for (leaf, strength) in pen.nearest(among(compiled, Some(seen)), MOST_SEEN_LEAVES) {
        let is_own = compiled.leaves[leaf].cluster == Some(seen.from);
        let ink =
            if is_own { Ink { colour: theme::CHOSEN, width: 1.8, ..SEEN } } else { SEEN.faded(strength) };
        edges(compiled, leaf).into_iter().for_each(|edge| pen.line(edge, ink));
        for portal in compiled.leaves[leaf].portals.iter().map(|portal| &compiled.portals[*portal]) {
            let is_wall = portal.beyond(leaf).is_some_and(|beyond| compiled.leaves[beyond].cluster.is_none());
            if is_wall && portal.plane_out_of(leaf).normal.z < -0.7 {
                pen.tint(&portal.winding, Ink { hidden: 0.7, ..ink.faded(0.26) });
            }
        }
    }
}

/// The open leaves that may be seen.
fn among<'a>(compiled: &'a Compiled, seen: Option<Seen<'a>>) -> impl Iterator<Item = (usize, Bounds)> {
    let is_seen = move |cluster| seen.is_none_or(|seen| seen.clusters.contains(cluster));
    let leaves = compiled.leaves.iter().enumerate();
    leaves
        .filter(move |(_, leaf)| leaf.cluster.is_some_and(is_seen))
        .map(|(index, leaf)| (index, leaf.bounds))
}

/// Where a leaf's faces meet. A face is a portal for each neighbour, and the seams between those are left out.
fn edges(compiled: &Compiled, leaf: usize) -> Vec<[DVec3; 2]> {
    let (mut faces, mut edges) = (Vec::<Plane>::new(), Vec::new());
    let portals = || compiled.leaves[leaf].portals.iter().map(|portal| &compiled.portals[*portal]);
    for plane in portals().map(|portal| portal.plane_out_of(leaf)) {
        faces.extend((!faces.contains(&plane)).then_some(plane));
    }
    for portal in portals() {
        // Two faces share each edge, and the later one draws it.
        let earlier = || faces.iter().take_while(|face| **face != portal.plane_out_of(leaf));
        let is_corner =
            |ends: &[DVec3; 2]| earlier().any(|face| ends.iter().all(|end| face.height_of(*end).abs() < 0.1));
        edges.extend(polygon::edges(&portal.winding).map(<[DVec3; 2]>::from).filter(is_corner));
    }
    edges
}

#[cfg(test)]
mod tests {
    use tidewater_brush::{
        Map,
        draft::{Draft, Shape, Thing},
    };
    use tidewater_game::Content;
    use tidewater_input::Source;

    use super::*;

    #[test]
    fn a_box_of_air_has_twelve_edges_however_many_brushes_make_its_walls() {
        let (mut draft, content) = (Draft::new(), Content::none());
        let [west, rest @ ..] = Shape::walls([64.0; 3], [364.0, 264.0, 164.0], "brick/wall");
        let [low, high] = [[0.0, 128.0, 96.0], [64.0, 160.0, 128.0]];
        draft.add_all(west.with_hole(low, high).into_iter().chain(rest));
        draft.add(Shape::block(low, high, "metal/plug"));
        draft.entity(Thing::at("light", [128.0; 3]));
        let map = Map::read(Source::new("box.vmf", draft.text()), None, &content);
        let compiled = tidewater_brush::compile(&map, &content);
        let edges = edges(&compiled, compiled.leaf_at(DVec3::splat(128.0)));
        let length: f64 = edges.iter().map(|[from, to]| from.distance(*to)).sum();
        assert!((length - 4.0 * (300.0 + 200.0 + 100.0)).abs() < 0.01, "{length}");
    }
}
