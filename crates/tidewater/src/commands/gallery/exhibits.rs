//! Each thing in the catalogue as a small layout, with a close view and a farther one.

use anyhow::{Context, Result};
use glam::DVec3;
use tidewater_input::Source;
use tidewater_kit::{figures, scenery};
use tidewater_layout::builtin;
use tidewater_scene::Camera;

use crate::lawn;

const SKY: &str = "format = 1\nsky = { time = \"13:00\", clouds = 0 }\n";

/// The height of rails that lie on the ground.
const RAILS: f64 = 0.7;

/// What stands in water, and the metres by which its origin is over the surface.
const WADERS: [(&str, f64); 10] = [
    ("quay-wall", 3.0),
    ("quay-steps", 3.0),
    ("jetty", 2.5),
    ("watermill", 2.0),
    ("dam", 2.0),
    ("weir", 1.2),
    ("lock-wall", 2.5),
    ("lock-gate", 2.0),
    ("reeds", -0.2),
    ("kelp", -0.8),
];
const FLOATERS: [&str; 4] = ["boat", "rowing-boat", "narrowboat", "buoy"];
/// The height of the pond's surface, and its other keys.
const POND_LEVEL: f64 = -0.3;
const POND: &str = "depth = 1.5, outline = [[-90, -90], [90, -90], [90, 25], [-90, 25]]";

/// A kind of track, its keys, the ends that the line goes on from, and the middle and half size of what to show.
type Piece = (&'static str, &'static str, &'static [&'static str], [f64; 3], [f64; 3]);

const TRACK: [Piece; 8] = [
    ("straight", "", &["end"], [2.5, 0.0, 0.0], [0.9, 0.8, 0.05]),
    ("turnout", "", &["end", "branch"], [4.0, 0.0, 0.0], [3.5, 1.2, 0.2]),
    ("double-slip", "", &["end", "cross-start", "cross-end"], [12.0, 0.0, 0.0], [6.0, 1.5, 0.2]),
    ("turntable", "", &["end"], [11.5, 0.0, -0.5], [7.0, 7.0, 1.0]),
    ("engine-shed", "", &[], [7.0, 0.0, 3.2], [7.0, 4.0, 3.6]),
    ("level-crossing", "", &["end"], [4.0, 0.0, 0.6], [3.5, 3.5, 1.0]),
    ("cattle-dock", "hand = \"left\",", &["end"], [6.0, 3.0, 1.0], [6.0, 2.5, 1.0]),
    ("buffer-stop", "", &[], [0.6, 0.0, 0.5], [1.4, 1.2, 0.7]),
];

/// One picture of the gallery.
#[derive(Clone, Copy)]
pub(super) struct Exhibit {
    pub section: Section,
    pub id: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    Layouts,
    Stock,
    Track,
    Scenery,
}

impl Section {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Layouts => "Built-in layouts",
            Self::Stock => "Rolling stock",
            Self::Track => "Track",
            Self::Scenery => "Scenery",
        }
    }
}

/// All of them, section by section.
pub(super) fn all() -> Vec<Exhibit> {
    let of = |section| move |id| Exhibit { section, id };
    (builtin::names().chain(builtin::puzzles()).map(of(Section::Layouts)))
        .chain(figures::ids().map(of(Section::Stock)))
        .chain(TRACK.iter().map(|piece| piece.0).map(of(Section::Track)))
        .chain(scenery::ids().map(of(Section::Scenery)))
        .collect()
}

impl Exhibit {
    /// Its layout, and its two views for pictures of an aspect ratio. A built-in layout has its own.
    pub(super) fn staged(self, aspect: f64) -> Result<(Source, Option<[Camera; 2]>)> {
        let (id, missing) = (self.id, || format!("`{}` is not in the catalogue", self.id));
        let (text, middle, half, farther) = match self.section {
            Section::Layouts => return Ok((builtin::source(id).with_context(missing)?, None)),
            Section::Stock => {
                let length = figures::stock(id).with_context(missing)?.length;
                let behind = if id == "tender-engine" { ", \"tender\"" } else { "" };
                let text = format!(
                    "track = [{{ at = [300, 0, {RAILS}], heading = 270, length = 600 }}]
                    train = [{{ offset = 300, vehicles = [\"{id}\"{behind}] }}]"
                );
                let shown = length.min(9.0) / 2.0;
                (text, DVec3::new(shown, 0.0, RAILS + 1.9), DVec3::new(shown, 1.0, 1.75), 2.6)
            }
            Section::Track => {
                let (_, keys, ends, middle, half) =
                    TRACK.into_iter().find(|piece| piece.0 == id).with_context(missing)?;
                let line = |end| format!("{{ after = \"it.{end}\", length = 200 }},");
                let beyond: String = ends.iter().map(line).collect();
                let text = format!(
                    "track = [{{ id = \"in\", at = [-200, 0, {RAILS}], heading = 90, length = 200 }},
                    {{ {keys} id = \"it\", kind = \"{id}\", after = \"in.end\" }}, {beyond}]"
                );
                (text, DVec3::from(middle) + DVec3::Z * RAILS, half.into(), 3.0)
            }
            Section::Scenery => scenery(id).with_context(missing)?,
        };
        let back = match self.section {
            Section::Stock => DVec3::new(-0.7, -0.7, 0.03),
            Section::Track => DVec3::new(-0.85, -0.5, 0.3),
            // From eye level, if the thing is taller than that.
            _ => DVec3::new(-0.5, -0.87, if middle.z > 2.5 { 0.0 } else { 0.2 }),
        };
        let close = lawn::frame(middle, half, aspect, back);
        let arm = (close.eye - close.at) * farther;
        let eyes = [close.eye, close.at + arm + DVec3::Z * 0.08 * arm.length()];
        Ok((
            Source::new(id, format!("{SKY}{text}")),
            Some(eyes.map(|eye| Camera { eye, at: close.at, fov: close.fov })),
        ))
    }
}

/// An object heading west, which turns a building's front to the sun; the middle and half size of what shows of it;
/// and how much farther off the second view is.
fn scenery(id: &str) -> Option<(String, DVec3, DVec3, f64)> {
    let item = scenery::item(id)?;
    let near = item.variants[0].parts.iter().filter(|part| part.pixels_per_metre.end.is_infinite());
    let corners = near.flat_map(|part| &part.mesh.vertices).map(|vertex| (vertex.position, vertex.position));
    let (low, high) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let over_water = WADERS.iter().find(|wader| wader.0 == id).map(|wader| wader.1);
    let (is_in_pond, place, height) = match over_water {
        Some(over) => (true, format!("at = [0, 0, {}]", POND_LEVEL + over), POND_LEVEL + over),
        None if FLOATERS.contains(&id) => (true, "at = [0, 0], floats = true".to_owned(), POND_LEVEL),
        None if id == "crag" => (false, "at = [0, 0, 4]".to_owned(), 4.0),
        None if id.starts_with("platform") => (false, format!("at = [0, 0, {RAILS}]"), RAILS),
        None => (false, "at = [0, 0]".to_owned(), 0.0),
    };
    // A signal faces the trains that come along its heading.
    let (heading, way) =
        if id.starts_with("semaphore") || id.starts_with("colour") { (90, 1.0) } else { (270, -1.0) };
    let turned = |corner: glam::Vec3| corner.as_dvec3() * DVec3::new(way, way, 1.0) + DVec3::Z * height;
    let (low, high) = (turned(low).with_z(if is_in_pond { -0.45 } else { 0.0 }), turned(high));
    let pond =
        if is_in_pond { format!("water = [{{ level = {POND_LEVEL}, {POND} }}]\n") } else { String::new() };
    let text = format!("{pond}object = [{{ model = \"{id}\", variant = 1, heading = {heading}, {place} }}]");
    Some((text, low.midpoint(high), (high - low).abs() * 0.46, 2.8))
}
