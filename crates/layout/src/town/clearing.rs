//! The plants that must come down.

use tidewater_kit::scenery::{footprints, is_plant};
use tidewater_land::Area;

use super::claims::Claims;
use crate::{
    Layout, Place,
    edit::{Item, Selection},
};

/// The plants that stand on the town's ground, or would reach over it.
pub(super) fn in_the_way(layout: &Layout, outline: &Area, claims: &Claims) -> Selection {
    let [low, high] = outline.bounds(0.0);
    let is_doomed = |model: &str, place: Place| {
        place.at.clamp(low, high) == place.at && is_plant(model) && {
            let is_wide = model == "hedge" || footprints(model).next().is_some();
            claims.is_near_built(place.at, place.scale.min(3.0) * if is_wide { 4.0 } else { 1.5 })
                && outline.distance(place.at) < 0.0
        }
    };
    let doomed = layout.standing().filter(|&(_, model, place, _)| is_doomed(model, place));
    doomed.map(|(subject, ..)| Item::standing(subject)).collect()
}
