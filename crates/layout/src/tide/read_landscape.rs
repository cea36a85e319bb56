//! Reading the ground, the sky and the scenery.

use glam::{DVec2, DVec3};
use tidewater_input::{Finding, excerpt};
use tidewater_land::HeightField;

use super::{
    fields::{Field, Limits, Table},
    heights, paint, planet, read_sky, read_water,
    shelf::Shelf,
    values::{COORDINATE, FRACTION, HEADING, HEIGHT, MOST_ENTRIES, MOST_LIGHTS, MOST_PATCHES, MOST_PLACES},
};
use crate::{Area, Camera, Cover, Group, Layout, Light, LightKind, Object, Patch, Place, Street};

/// The most intervals between samples along a side, which holds the heights to 70 MB.
const MOST_SAMPLES: f64 = 4096.0;

const SCALE: Limits = 0.01..=100.0;
const VARIANT: Limits = 1.0..=1000.0;

pub(super) fn read(root: &mut Table, layout: &mut Layout, shelf: &mut Shelf) {
    if let Some((terrain, coat)) =
        root.table("terrain", |table| (terrain(table), table.table("paint", paint::read)))
    {
        (layout.terrain, layout.paint) = (terrain, coat.unwrap_or_default());
    }
    root.table("planet", |table| planet::read(table, &mut layout.planet));
    if let Some([latitude, _]) = layout.planet.place {
        layout.sky.latitude = latitude;
    }
    root.table("sky", |table| read_sky::read(table, &mut layout.sky));
    layout.water = read_water::read(root);
    layout.patches = root.tables("patch", MOST_PATCHES, patch);
    layout.streets = streets(root);
    layout.objects = root.tables("object", MOST_ENTRIES, |table| object(table, shelf));
    layout.groups = root.tables("group", MOST_ENTRIES, |table| group(table, shelf));
    layout.materials = super::materials::read(root);
    layout.lights = root.tables("light", MOST_LIGHTS, light);
    layout.cameras = root
        .named_tables("camera", MOST_ENTRIES, camera)
        .into_iter()
        .map(|(id, view)| Camera { id, ..view })
        .collect();
}

fn terrain(table: &mut Table) -> HeightField {
    let size = table.number("size", Layout::SIZES).unwrap_or(Layout::DEFAULT_SIZE);
    let finest = (size / MOST_SAMPLES).max(0.25);
    let spacing = table.number("spacing", finest..=1000.0).unwrap_or(4.0 * (finest / 4.0).ceil());
    let mut field = HeightField::flat(size, spacing, table.number("height", HEIGHT).unwrap_or(0.0));
    table.table("tiles", |tiles| {
        let across = field.tiles_across();
        for (key, _) in tiles.entries.iter() {
            let Some(value) = tiles.get(key) else { continue };
            let index = |text: &str| text.trim().parse().ok().filter(|&index: &usize| index < across);
            let Some(place) = key.split_once(',').and_then(|(column, row)| index(column).zip(index(row)))
            else {
                let finding =
                    Finding::error("bad-tile", format!("`{}` is not a tile of this terrain", excerpt(key)));
                let fix = format!(
                    "with this `size` and `spacing`, tiles run from \"0,0\" to \"{0},{0}\"",
                    across - 1
                );
                tiles.report(key, finding.with_fix(fix));
                continue;
            };
            match value.text().map(heights::unpack) {
                Some(Some(tile)) => field.set_tile(place, tile),
                Some(None) => {
                    let finding = Finding::error(
                        "bad-tile",
                        format!("the heights of tile `{}` are damaged", excerpt(key)),
                    );
                    tiles.report(
                        key,
                        finding.with_fix("restore this line from a copy, or delete it to flatten the tile"),
                    );
                }
                None => {}
            }
        }
    });
    field
}

fn patch(table: &mut Table) -> Patch {
    table.forbid_both("outline", "path");
    table.forbid_both("outline", "width");
    let width = table.number("width", 0.1..=1000.0).unwrap_or(4.0);
    let path = table.get("path").and_then(|path| path.points(2)).map(|points| Area::Path { points, width });
    let outline = if table.has("path") { table.get("outline") } else { table.require("outline") };
    Patch {
        cover: table.word("cover", &Cover::NAMES).unwrap_or(Cover::Meadow),
        area: path.unwrap_or_else(|| {
            Area::Outline(outline.and_then(|outline| outline.points(3)).unwrap_or_default())
        }),
        heading: table.number("heading", HEADING).unwrap_or(0.0),
        level: table.number("level", HEIGHT),
    }
}

/// Streets beyond the most length are left out, so that nothing spends time on them.
fn streets(root: &mut Table) -> Vec<Street> {
    let mut length = 0.0;
    let street = |table: &mut Table| {
        let street = Street {
            path: table.require("path").and_then(|path| path.points(2)).unwrap_or_default(),
            width: table.number("width", 3.0..=12.0).unwrap_or(Street::USUAL_WIDTH),
            pavement: table.number("pavement", 0.0..=3.5).unwrap_or(Street::USUAL_PAVEMENT),
            lined: table.flag("lined"),
        };
        if length + street.length() > Street::MOST_LENGTH {
            let message = format!("a layout may have at most {} km of streets", Street::MOST_LENGTH / 1e3);
            table.report("path", Finding::error("too-many", message));
            return None;
        }
        length += street.length();
        Some(street)
    };
    root.tables("street", MOST_PATCHES, street).into_iter().flatten().collect()
}

/// A catalogue id in its own letter case, or else the name as it was typed, which is then looked for on the shelf.
fn model(table: &mut Table, shelf: &mut Shelf) -> String {
    let name = table.name("model").unwrap_or_else(|| "oak".to_owned());
    if let Some(id) = tidewater_kit::scenery::ids().find(|id| id.eq_ignore_ascii_case(&name)) {
        return id.to_owned();
    }
    shelf.stand(&name, (table, "model"));
    name
}

fn object(table: &mut Table, shelf: &mut Shelf) -> Object {
    let at = table.get("at").and_then(Field::spot).unwrap_or_default();
    let floats = table.flag("floats");
    if floats && at.height.is_some() {
        let finding =
            Finding::error("conflicting-keys", "an object that `floats` cannot have a fixed height");
        table.report("at", finding.with_fix("give `at` as [east, north]"));
    }
    Object {
        model: model(table, shelf),
        at,
        floats,
        heading: table.number("heading", HEADING).unwrap_or(0.0),
        scale: table.number("scale", SCALE).unwrap_or(1.0),
        variant: table.whole("variant", VARIANT),
        material: table.name("material"),
    }
}

fn group(table: &mut Table, shelf: &mut Shelf) -> Group {
    let place = |field: Field| {
        let limits = [COORDINATE, COORDINATE, HEADING, SCALE];
        let numbers = field.numbers(2, &limits, "[east, north], with a heading and a scale if wanted,")?;
        let or = |index: usize, default| numbers.get(index).copied().unwrap_or(default);
        Some(Place { at: DVec2::from_slice(&numbers), heading: or(2, 0.0), scale: or(3, 1.0) })
    };
    let what = format!("a list of at most {MOST_PLACES} places");
    let places = table.get("places").and_then(|places| places.list(0..=MOST_PLACES, &what));
    Group { model: model(table, shelf), places: places.into_iter().flatten().filter_map(place).collect() }
}

fn light(table: &mut Table) -> Light {
    let usual = Light::default();
    let at = table.get("at").and_then(Field::point).unwrap_or(usual.at);
    let kind = match table.word("kind", &[("point", false), ("spot", true)]) {
        Some(true) => {
            table.name = "spot light";
            let towards = aim(table, "towards", at).unwrap_or(at - DVec3::Z);
            LightKind::Spot { towards, angle: table.number("angle", 0.1..=180.0).unwrap_or(60.0) }
        }
        None if table.has("kind") => {
            table.accept_rest();
            LightKind::Point
        }
        _ => {
            table.name = "point light";
            LightKind::Point
        }
    };
    Light {
        kind,
        at,
        lumens: table.number("lumens", 0.0..=1e9).unwrap_or(usual.lumens),
        colour: table.get("colour").and_then(colour),
        shadows: table.get("shadows").and_then(Field::flag).unwrap_or(usual.shadows),
    }
}

/// sRGB, from a name, `"#rrggbb"` or three shares.
pub(super) fn colour(field: Field) -> Option<[u8; 3]> {
    const FORMS: &str = "a colour: a name, \"#rrggbb\", or [red, green, blue] from 0 to 1";
    const NAMES: [(&str, [u8; 3]); 8] = [
        ("white", [255, 255, 255]),
        ("warm", [255, 214, 160]),
        ("cool", [214, 230, 255]),
        ("red", [255, 24, 12]),
        ("amber", [255, 160, 24]),
        ("yellow", [255, 214, 40]),
        ("green", [24, 255, 140]),
        ("blue", [40, 90, 255]),
    ];
    let colour = match field.value.as_str().map(|text| text.trim().strip_prefix('#')) {
        Some(None) => field.word(&NAMES)?,
        Some(Some(digits)) => match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
            Ok([_, red, green, blue]) if digits.len() == 6 && !digits.starts_with('+') => [red, green, blue],
            _ => return field.expected(FORMS),
        },
        None => {
            let shares = field.numbers(3, &[FRACTION; 3], FORMS)?;
            [0, 1, 2].map(|channel| (shares[channel] * 255.0).round() as u8)
        }
    };
    if colour == [0; 3] { field.expected("a colour other than black") } else { Some(colour) }
}

fn camera(table: &mut Table) -> Camera {
    let eye = table.get("eye").and_then(Field::far_point).unwrap_or(DVec3::new(0.0, -200.0, 100.0));
    let unaimed = if eye.length() < 1.0 { eye + DVec3::Y } else { DVec3::ZERO };
    let at = aim(table, "at", eye).unwrap_or(unaimed);
    Camera { id: String::new(), eye, at, fov: table.number("fov", 1.0..=170.0).unwrap_or(50.0) }
}

/// A point to aim at from `origin`.
fn aim(table: &mut Table, key: &'static str, origin: DVec3) -> Option<DVec3> {
    let field = table.get(key)?;
    let point = field.far_point()?;
    if point.distance(origin) < 1e-3 {
        field.expected("a point some way off, to give a direction,")
    } else {
        Some(point)
    }
}
