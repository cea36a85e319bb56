//! How findings name things, so that a mapper can find them in Hammer.

use glam::DVec3;
use tidewater_brush::{Entity, Map, Place};
use tidewater_game::{Origin, Vmt};
use tidewater_input::excerpt;

/// How many things a message lists before it only counts.
const MOST_LISTED: usize = 6;

/// To a hundredth, with no needless zeros.
pub(crate) fn number(value: f64) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

/// As Hammer's View > Go to Coordinates takes it.
pub(crate) fn point(point: DVec3) -> String {
    point.to_array().map(number).join(" ")
}

/// `brush 12`, and the instance that it is from.
pub(crate) fn brush(map: &Map, solid: usize) -> String {
    let solid = &map.solids[solid];
    format!("brush {}{}", solid.id, instance(map, &solid.place))
}

/// `light 12`, its name, and the instance that it is from.
pub(crate) fn entity(map: &Map, entity: &Entity) -> String {
    let name = entity.name().map(|name| format!(" `{}`", excerpt(name))).unwrap_or_default();
    let class = if entity.class.is_empty() { "entity".to_owned() } else { excerpt(&entity.class) };
    format!("{class} {}{name}{}", entity.id, instance(map, &entity.place))
}

fn instance(map: &Map, place: &Place) -> String {
    let Some(instance) = place.instance.map(|index| &map.instances[index]) else { return String::new() };
    format!(" (from `{}`, by func_instance {})", excerpt(&instance.file), map.entities[instance.entity].id)
}

/// Its name, and a word of caution if nothing but the name is known.
pub(crate) fn material(vmt: &Vmt) -> String {
    let caution = if is_guessed(vmt) { " (judged by its name alone)" } else { "" };
    format!("`{}`{caution}", excerpt(&vmt.name))
}

pub(crate) fn is_guessed(vmt: &Vmt) -> bool {
    matches!(vmt.origin, Origin::Assumed(_))
}

/// `a, b and c`, or the first few `and 3 more`.
pub(crate) fn list(items: impl IntoIterator<Item = String>) -> String {
    let mut items = items.into_iter();
    let mut first = Vec::from_iter(items.by_ref().take(MOST_LISTED));
    first.extend(Some(items.count()).filter(|&more| more > 0).map(|more| format!("{more} more")));
    match first.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => first.concat(),
    }
}
