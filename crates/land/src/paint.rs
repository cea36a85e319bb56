//! Which cover lies where: the user's patches, then what height, slope, shore and track do to them.

mod country;
mod shore;
mod upland;

use glam::{DVec2, Vec3};

use self::upland::Upland;
use crate::{Coat, Cover, Look, Neighbourhood, Spot, cover::Mottle, drainage::Lie, noise::smoothstep};

impl Neighbourhood<'_> {
    /// The look of the ground at a point, for samples `texel` metres apart, and the share of the sky that
    /// trees and buildings leave to it.
    pub fn look(&self, at: DVec2, spot: Spot, normal: Vec3, texel: f32) -> (Look, f32) {
        let open = self.shades.iter().map(|shade| left_open(*shade, at)).product();
        self.paint(&Mottle::new(at, spot.height, texel), spot, normal, open)
    }

    /// The same, for a point whose noise and share of open sky are already known.
    pub(crate) fn paint(&self, mottle: &Mottle, spot: Spot, normal: Vec3, open: f32) -> (Look, f32) {
        let Mottle { at, texel, .. } = *mottle;
        let plain = |cover: Cover| mottle.plain(cover);
        let ragged = mottle.ragged();
        let within = |distance: f32, width: f32| mottle.within(distance, width);
        let steepness = normal.truncate().length() / normal.z;

        let mut look = plain(Cover::Pasture);
        // Slopes go ungrazed and banks that face south dry out, which also lets the eye read the relief.
        let rough = smoothstep(0.0, 0.6, 0.7 * mottle.broad + 0.3 * mottle.middle + 3.5 * steepness);
        look.cover_with(rough, || plain(Cover::Meadow));
        look.colour *= Vec3::ONE - Vec3::new(1.5, 0.9, 0.8) * normal.y.clamp(-0.16, 0.16);
        let clime = self.ground.clime(at, spot.height, &self.sampling);
        country::parch(&mut look, mottle, &clime, steepness);
        let altitude = clime.altitude;
        let upland = (altitude > upland::FOOT).then(|| {
            // The nudge hides the grid that the lie of the land is kept on.
            let nudged = at + 5.0 * DVec2::new(mottle.middle.into(), mottle.tufty.into());
            // No stream or scree of the old ground runs over a bank or down a cutting.
            let is_made = spot.fill.abs() > 0.5 || spot.to_track < 9.0;
            Upland::new(
                mottle,
                altitude,
                normal,
                if is_made { Lie::default() } else { self.ground.lie(nudged) },
            )
        });
        if let Some(upland) = &upland {
            upland.grow(&mut look);
        }
        if let Some(country) = self.ground.country_in(at, &clime, texel) {
            let gentle =
                smoothstep(0.6, 0.4, steepness) * (1.0 - upland.as_ref().map_or(0.0, Upland::wildness));
            country::farm(&mut look, mottle, &clime, &country, gentle);
        }

        let lay = |look: &mut Look, built: bool| {
            for (patch, area, tone) in self.patches.iter().filter(|(patch, ..)| is_hard(patch.cover) == built)
            {
                let fray = if patch.cover.is_built() { 0.3 * mottle.fine } else { ragged };
                let share = within(area.distance(at) as f32 + fray, if built { 0.4 } else { 1.5 });
                look.cover_with(share, || patch.cover.look(mottle, patch.rows, *tone));
            }
        };
        lay(&mut look, false);

        let sky_share = open.max(0.2);
        look.cover_with(smoothstep(0.62, 0.35, sky_share), || plain(Cover::Wood));

        let lineside =
            within(spot.to_track - 9.0 + 2.0 * ragged, 2.0).max(smoothstep(0.05, 0.5, spot.fill.abs()));
        let lush = (1.0 - 0.85 * upland.as_ref().map_or(0.0, Upland::wildness)) * (1.0 - clime.drought);
        look.cover_with(lineside * lush, || plain(Cover::Meadow));
        // Little rain or light reaches the ground under a bridge, and none under a low one.
        let sheltered =
            within(spot.to_bridge - 3.2 + 0.6 * ragged, 1.5) * smoothstep(14.0, 1.0, spot.headroom);
        look.cover_with(sheltered * smoothstep(7.0, 2.0, spot.headroom + 2.0 * ragged), || {
            plain(Cover::Earth)
        });
        let crag = steepness.min(1.4) * (1.0 + 0.3 * ragged + 0.35 * mottle.broad)
            + 0.015 * (-spot.fill).clamp(0.0, 8.0)
            + upland.as_ref().map_or(0.0, |upland| upland.exposure() - 0.7 * (1.0 - sky_share));
        look.cover_with(0.35 * smoothstep(0.8, 0.92, crag), || plain(Cover::Earth));
        look.cover_with(smoothstep(0.9, 1.0, crag), || plain(Cover::Rock));
        if let Some(upland) = &upland {
            upland.snow(&mut look);
        }
        if altitude > upland::GLACIAL && spot.height < self.ground.planet_sea() + 3.0 {
            country::break_ice(&mut look, mottle, &clime);
        }

        let painted = self.ground.coat.shares(at + DVec2::new(mottle.fine.into(), mottle.tufty.into()));
        // Each cover takes its share of what the later ones leave, and breaks up into patches where it is thin.
        let brush = |look: &mut Look, covers: std::ops::Range<usize>| {
            for (index, shares) in
                painted.iter().flat_map(|shares| covers.clone().map(move |it| (it, shares)))
            {
                let share = shares[index] / (1.0 - shares[index + 1..].iter().sum::<f32>()).max(0.01);
                let patchy = smoothstep(0.15, 0.85, share + 2.0 * share * (1.0 - share) * 0.6 * ragged);
                look.cover_with(share.min(1.0).midpoint(patchy), || plain(Coat::COVERS[index]));
            }
        };
        // Grass does not grow under water, however it is painted.
        brush(&mut look, 0..1);
        // Ice runs down into the sea with no beach.
        let is_wet = |[_, high]: &[f64; 2]| altitude < upland::GLACIAL || spot.height < *high;
        if let Some(tide) = self.ground.tide_range_at(at).filter(is_wet) {
            shore::coast(&mut look, mottle, spot.height, tide, steepness);
        }
        // Ground outside a pond is dry even if it is lower, as it is below a dam.
        let over_ponds = self.basins.iter().map(|(basin, area)| {
            let (over, outside) = (spot.height - basin.level, area.distance(at));
            if outside > 0.0 { over.max(-2.0 * over).max(outside / 4.0) } else { over }
        });
        shore::bank(&mut look, mottle, over_ponds.fold(1e3, f64::min) as f32);
        brush(&mut look, 1..Coat::COVERS.len());

        look.cover_with(within(spot.to_track - 3.1 + 0.25 * mottle.middle + 0.9 * mottle.fine, 0.3), || {
            plain(Cover::Gravel)
        });
        // From afar the ballast is under a pixel wide, so its paler stone is painted too.
        let ballast =
            within(spot.to_track - (0.55 * texel).clamp(2.0, 6.0), 0.5) * smoothstep(0.6, 2.0, texel);
        look.cover_with(ballast, || Look { colour: Vec3::new(0.2, 0.175, 0.15), ..plain(Cover::Gravel) });
        lay(&mut look, true);
        (look, sky_share * (1.0 - 0.6 * sheltered))
    }
}

/// A shade is felt this many times its radius away.
pub(crate) const SHADE_REACH: f32 = 1.4;

/// The share of the sky that a shade, given as its centre and radius, leaves to a point.
pub(crate) fn left_open((centre, radius): (DVec2, f32), at: DVec2) -> f32 {
    1.0 - 0.5 * smoothstep(SHADE_REACH.powi(2), 0.1, centre.distance_squared(at) as f32 / (radius * radius))
}

/// Hard surfaces lie over the lineside and the shore; everything else gives way to them.
fn is_hard(cover: Cover) -> bool {
    cover.is_built() || matches!(cover, Cover::Gravel | Cover::Rock)
}
