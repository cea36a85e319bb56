//! Edits of the ground.

use tidewater_land::{Bounds, Dab, Shaping};

use super::{Change, Edit, Rows, hundredths, scenery::Stance};
use crate::{Layout, Object, Spot};

/// An object whose fixed height is within this many metres of the ground stands on it.
const FOOTING: f64 = 2.5;

/// One dab of a brush that shapes. Houses that were given a height, as a town's are, go up and down with the ground.
pub fn shape(layout: &Layout, dab: Dab, shaping: Shaping) -> Edit {
    let (tiles, area) = (dab.shape(&layout.terrain, shaping), Bounds::around(dab.at, dab.radius));
    let (before, mut after) = (&layout.terrain, None);
    let carried = layout.objects.iter().enumerate().filter_map(|(index, object)| {
        let (at, height) = (object.at.plan, object.at.height.filter(|_| area.holds(object.at.plan))?);
        if Stance::of(&object.model) != Stance::Ground || (height - before.height(at)).abs() > FOOTING {
            return None;
        }
        let after = after.get_or_insert_with(|| {
            let mut after = before.clone();
            tiles.iter().for_each(|(key, tile)| after.set_tile(*key, **tile));
            after
        });
        let rise = hundredths(after.height(at)) - hundredths(before.height(at));
        let at = Spot { plan: at, height: Some(hundredths(height + rise)) };
        (rise != 0.0).then(|| (index, Object { at, ..object.clone() }))
    });
    let carried = Change::Objects(Rows::replace(carried));
    tiles.into_iter().map(|(key, tile)| Change::Heights(key, Some(tile))).chain([carried]).collect()
}

/// One dab of paint. `cover` is a place in [`tidewater_land::Coat::COVERS`]; with none, paint is wiped off.
pub fn paint(layout: &Layout, dab: Dab, cover: Option<usize>) -> Edit {
    let tiles = dab.paint(&layout.paint, layout.terrain.size(), cover);
    tiles.into_iter().map(|(key, tile)| Change::Paint(key, tile)).collect()
}
