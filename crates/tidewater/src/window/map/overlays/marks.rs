//! The leak, the water, the entities that matter to it, and the finding that is chosen.

use eframe::egui::{Color32, Pos2};
use glam::DVec3;
use tidewater_brush::{Bounds, Compiled, Entity, Map, WaterVolume, polygon};
use tidewater_input::printable;

use super::pen::{Ink, Pen};
use crate::window::{
    look::{
        icons::{self, Icon},
        theme,
    },
    map::{focus::Focus, height, spaced},
};

const MOST_WATER_BRUSHES: usize = 200;
const MOST_WATER_PIECES: usize = 600;
const MOST_MARKERS: usize = 120;
/// Each height of water has the next of these.
const WATERS: [Color32; 4] = [
    theme::GHOST,
    Color32::from_rgb(215, 160, 255),
    Color32::from_rgb(150, 240, 160),
    Color32::from_rgb(255, 165, 120),
];

pub fn focus(pen: &mut Pen, focus: &Focus) {
    // The position may be the place from which it is seen, and a long brush's middle may be out of the picture.
    let parts = focus.polygons.iter().map(|points| pen.part_in_picture(points)).filter(|it| !it.is_empty());
    let in_picture =
        parts.max_by(|a, b| polygon::area(a).total_cmp(&polygon::area(b))).map(|it| polygon::centre(&it));
    let spot = Some(focus.middle()).filter(|middle| pen.place(*middle).is_some()).or(in_picture);
    spot.into_iter().for_each(|spot| pen.ring(spot, theme::CHOSEN, focus.name.clone()));
    for points in &focus.polygons {
        pen.outline(points, Ink::new(theme::CHOSEN, 2.0, 0.45));
        if polygon::area_vector(points).dot(pen.eye - points[0]) > 0.0 {
            pen.tint(points, Ink::new(theme::CHOSEN, 0.0, 0.5).faded(0.1));
        }
    }
}

/// The way from the void to an entity, and the way round each areaportal that does not seal.
pub fn leak(pen: &mut Pen, map: &Map, compiled: &Compiled) {
    if let Some(leak) = &compiled.leak {
        pen.path(&leak.path, Ink::new(theme::FAULT, 3.0, 0.5));
        leak.narrowest
            .into_iter()
            .for_each(|at| pen.ring(at, LEAK_WORDS, "The leak is narrowest here".to_owned()));
        if let Some((entity, at)) = leak.entity.zip(leak.path.last()) {
            pen.ring(*at, LEAK_WORDS, name(&map.entities[entity]));
        }
    }
    compiled.area_portals.iter().for_each(|door| pen.path(&door.way_round, Ink::new(theme::AMBER, 2.5, 0.5)));
}

/// A red that can be read on a plate.
const LEAK_WORDS: Color32 = Color32::from_rgb(255, 140, 125);

/// `offset` is how far a volume has moved from where it was built.
pub fn water(pen: &mut Pen, map: &Map, compiled: &Compiled, offset: impl Fn(&WaterVolume) -> DVec3) {
    let volumes = &compiled.water_volumes;
    let mut heights = Vec::from_iter(volumes.iter().map(|volume| volume.height));
    heights.sort_by(f64::total_cmp);
    heights.dedup();
    let colour =
        |volume: &WaterVolume| WATERS[heights.partition_point(|it| *it < volume.height) % WATERS.len()];
    let moved = |points: &[DVec3], volume| Vec::from_iter(points.iter().map(|point| point + offset(volume)));

    let pieces = compiled.water_surfaces.iter().filter(|surface| map[surface.side].plane.normal.z > 0.5);
    let pieces = pieces.map(|surface| {
        let points = moved(&surface.winding, &volumes[surface.volume]);
        let bounds = Bounds::around(&points);
        ((surface.volume, points), bounds)
    });
    let mut spots = vec![Vec::new(); volumes.len()];
    for ((volume, points), strength) in pen.nearest(pieces, MOST_WATER_PIECES) {
        pen.tint(&points, Ink::new(colour(&volumes[volume]), 0.0, 0.3).faded(0.2 * strength));
        spots[volume].extend(
            Some(pen.part_in_picture(&points)).filter(|it| !it.is_empty()).map(|it| polygon::centre(&it)),
        );
    }
    for (volume, spots) in volumes.iter().zip(spots) {
        let spot = spots.iter().find(|spot| !pen.is_hidden(**spot)).or(spots.first());
        if let Some(at) = pen.place(spot.copied().unwrap_or(volume.bounds.centre() + offset(volume))) {
            let top = volume.surface.map(|_| format!("z = {}", height(volume.height + offset(volume).z)));
            let top = top.unwrap_or_else(|| "No surface".to_owned());
            let depth = height(volume.bounds.size().z);
            pen.label(at, colour(volume), format!("{top}, {depth} deep\n{}", printable(&volume.material)));
        }
    }

    let brushes = volumes
        .iter()
        .flat_map(|volume| volume.solids.iter().map(move |solid| (volume, &map.solids[*solid])));
    let brushes = brushes.map(|(volume, solid)| {
        ((volume, solid), Bounds::around(&moved(&[solid.bounds.min, solid.bounds.max], volume)))
    });
    for ((volume, solid), strength) in pen.nearest(brushes, MOST_WATER_BRUSHES) {
        let ink = Ink::new(colour(volume), 1.5, 0.25).faded(strength);
        let edges = solid.sides.iter().flat_map(|side| polygon::edges(&side.winding));
        // Two sides run along each edge, in opposite ways.
        for (from, to) in edges.filter(|(from, to)| (to - from).dot(DVec3::new(1.0, 0.371, 0.113)) > 0.0) {
            pen.line([from, to].map(|end| end + offset(volume)), ink);
        }
    }
}

/// Those that a map has one of are always named, and the others under the pointer.
pub fn entities(pen: &mut Pen, map: &Map, pointer: Option<Pos2>) {
    let marked = map.entities.iter().filter_map(|entity| {
        let at = entity.origin?;
        Some(((entity, at, marker(&entity.class)?), Bounds::around([&at])))
    });
    for ((entity, at, (icon, colour, is_single)), strength) in pen.nearest(marked, MOST_MARKERS) {
        let strength = if pen.is_hidden(at) { 0.4 * strength } else { strength.sqrt() };
        let Some(mark) = pen.badge(at, icon, colour.gamma_multiply(strength)) else { continue };
        if pointer.is_some_and(|pointer| pointer.distance(mark) < 12.0) {
            let position = spaced(at);
            pen.label(mark, colour, format!("{}\n{position}, line {}", name(entity), entity.place.line()));
        } else if is_single {
            pen.label(mark, colour, printable(&entity.class));
        }
    }
}

fn marker(class: &str) -> Option<(Icon, Color32, bool)> {
    Some(match class {
        "env_cubemap" => (icons::CUBEMAP, theme::GHOST, false),
        "light" | "light_spot" | "light_dynamic" => (icons::LAMP, theme::CHOSEN, false),
        "light_environment" => (icons::WEATHER, theme::CHOSEN, true),
        "sky_camera" => (icons::PHOTO, theme::TEXT, true),
        "water_lod_control" => (icons::WATER, theme::GHOST, true),
        _ if class.starts_with("info_player_") => (icons::PLACE, Color32::from_rgb(110, 240, 140), false),
        _ => return None,
    })
}

fn name(entity: &Entity) -> String {
    let name = entity.name().map(|name| format!(" “{name}”")).unwrap_or_default();
    printable(&format!("{} {}{name}", entity.class, entity.id))
}
