//! Where a body of water has its cubemaps: in its widest reaches, spread along it.

use glam::{DVec2, DVec3};
use tidewater_land::Ground;
use tidewater_scene::Sheet;

/// Places along a side of the grid from which sites are picked.
const GRID: u32 = 32;
const MOST: usize = 16;
/// Metres over the water.
const HEIGHT: f64 = 1.5;
/// The most metres between a site and the next. In open water, one nearer the shore is of more use.
const SPACING: f64 = 250.0;
/// Metres by which a level can move and keep its sites and their cubemaps.
pub(super) const LEEWAY: f64 = 0.5;

/// Found when they are first wanted, and again once the level has moved.
#[derive(Default)]
pub(super) struct Sites(Option<(f64, Vec<DVec2>)>);

impl Sites {
    /// The [`nearest`] to a point.
    pub(super) fn about(
        &mut self,
        focus: DVec2,
        level: f64,
        find: impl FnOnce() -> Vec<DVec2>,
    ) -> Vec<(DVec3, f64)> {
        self.0.take_if(|(then, _)| (level - *then).abs() > LEEWAY);
        let (_, sites) = self.0.get_or_insert_with(|| (level, find()));
        nearest(sites.iter().map(|site| site.extend(level + HEIGHT)), focus)
    }
}

/// The two sites that are nearest to a point in plan, with weights that change smoothly as it moves.
pub(super) fn nearest(sites: impl Iterator<Item = DVec3>, focus: DVec2) -> Vec<(DVec3, f64)> {
    let mut nearest: Vec<_> = sites.map(|site| (site, site.truncate().distance(focus))).collect();
    nearest.sort_by(|a, b| a.1.total_cmp(&b.1));
    let cut = nearest.get(2).map_or_else(|| nearest.iter().map(|it| it.1).sum(), |third| third.1);
    nearest.into_iter().take(2).map(|(site, distance)| (site, (cut - distance).powi(2) + 1e-6)).collect()
}

/// Sites on a sheet at a level, within the ground's square.
pub(super) fn find(sheet: &Sheet, level: f64, ground: Option<&Ground>) -> Vec<DVec2> {
    let half = DVec2::splat(ground.filter(|_| sheet.outline.is_none()).map_or(f64::MAX, Ground::size) / 2.0);
    let (low, high) = (sheet.bounds[0].max(-half), sheet.bounds[1].min(half));
    let place = |i: u32| {
        low + (high - low) * (DVec2::new((i % GRID).into(), (i / GRID).into()) + 0.5) / f64::from(GRID)
    };
    let (wet, dry): (Vec<_>, Vec<_>) = (0..GRID * GRID)
        .map(|index| (place(index), -sheet.distance(place(index))))
        .partition(|(at, inside)| *inside > 0.0 && ground.is_none_or(|ground| ground.height(*at) < level));
    let cell = (high - low).min_element() / f64::from(GRID);
    let room = |(at, inside): (DVec2, f64)| {
        (at, dry.iter().map(|(land, _)| land.distance(at) - 0.9 * cell).fold(inside, f64::min))
    };
    let mut places: Vec<_> = wet.into_iter().map(room).collect();
    let worth = |room: f64| room.min(SPACING * SPACING / 9.0 / room);
    places.sort_by(|a, b| worth(b.1).total_cmp(&worth(a.1)));
    let spacing = places.first().map_or(0.0, |(_, room)| (4.0 * room).clamp(40.0, SPACING));
    let least = places.first().map_or(0.0, |(_, room)| 0.3 * worth(*room));
    let mut sites: Vec<DVec2> = Vec::new();
    for (at, _) in places.into_iter().filter(|(_, room)| worth(*room) >= least) {
        if sites.len() < MOST && sites.iter().all(|site| site.distance(at) > spacing) {
            sites.push(at);
        }
    }
    sites
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;

    fn sites(width: f64, length: f64) -> Vec<DVec2> {
        let size = DVec2::new(length, width);
        let sheet = Sheet::within(&[DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)], |_| Vec2::ZERO);
        find(&sheet, 0.0, None)
    }

    #[test]
    fn a_pond_has_one_in_its_middle_and_a_canal_a_row() {
        let pond = sites(60.0, 60.0);
        assert!(pond.len() == 1 && pond[0].distance(DVec2::splat(30.0)) < 3.0, "{pond:?}");
        let canal = sites(12.0, 400.0);
        assert!(canal.len() >= 5 && canal.iter().all(|site| (site.y - 6.0).abs() < 1.0), "{canal:?}");
    }

    #[test]
    fn a_creek_that_was_dry_has_sites_once_it_floods() {
        let mut sites = Sites::default();
        assert_eq!(sites.about(DVec2::ZERO, 0.0, Vec::new), []);
        let counts = [0.1, 1.0].map(|level| sites.about(DVec2::ZERO, level, || vec![DVec2::X]).len());
        assert_eq!(counts, [0, 1]);
    }

    #[test]
    fn a_site_has_no_weight_left_when_another_takes_its_place() {
        let row = || [0.0, 100.0, 200.0].map(|east| DVec2::X * east).to_vec();
        let about = Sites::default().about(DVec2::X * 99.9, 0.0, row);
        assert!(about[0].0.x == 100.0 && about[1].1 < 1e-4 * about[0].1, "{about:?}");
    }
}
