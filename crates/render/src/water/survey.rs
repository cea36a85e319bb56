//! Deciding how each body of water is drawn in one frame.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles, Vec4};
use tidewater_material::{WaterChoice, WaterSighting, WaterTier};
use tidewater_scene::{Water, Zone};

use super::{
    MOST_IN_VIEW, Waters,
    body::{Body, RIM, banks_of},
    cover::Cover,
    mirror::Mirrors,
    planes::{self, Claim},
    sites,
    waves::BodyUniform,
};
use crate::{VisibleWater, device::Region, draw::Drawing, frame::Sight, lighting};

/// The camera looks through a window this many metres ahead of it. What is seen through the part of that which is
/// under water is seen from under water.
const PORT: f64 = 0.15;
/// Stands for a cubemap that has not been built.
const BLACK: Vec4 = Vec4::new(0.0, 0.0, 0.0, -2.0);

/// One body, as it is drawn.
pub(super) struct Shown {
    pub body: usize,
    pub choice: WaterChoice,
    pub uniform: BodyUniform,
    pub report: VisibleWater,
    /// Where its surface is seen from above, and where the picture is under it.
    pub above: Option<Region>,
    pub beneath: Option<Region>,
    /// Where it may wet the ground, and whether the camera is higher than that.
    pub banks: Option<(Region, bool)>,
}

/// A body whose surface or wet banks are in the camera's view.
struct Found {
    index: usize,
    cover: Option<Cover>,
    /// The row of the picture, from 0 to 1, under which the camera is in it.
    waterline: f64,
    /// Metres in plan from the camera to its outline. Negative inside.
    outside: f64,
    sighting: WaterSighting,
}

impl Waters {
    /// Chooses each body's tier, and lists the reflections and cubemaps that they need.
    pub(super) fn survey(
        &mut self,
        sight: &Sight,
        drawing: &mut Drawing,
        mirrors: &mut Mirrors,
    ) -> Vec<Shown> {
        let waters = &sight.scene.waters;
        let mut found: Vec<_> =
            waters.iter().enumerate().filter_map(|(index, water)| find(index, water, sight)).collect();
        found.sort_by(|a, b| a.sighting.distance.total_cmp(&b.sighting.distance));
        found.truncate(MOST_IN_VIEW);
        self.keep_bodies(&found, sight, drawing);

        let claim = |it: &Found| {
            let body = &self.bodies[&it.index];
            let choice = body.rules().choose(it.sighting);
            let is_seen = it.waterline < 1.0 || (it.cover.is_some() && !body.is_hidden());
            let Water { level, zone, mirrors_backdrop, .. } = waters[it.index];
            Claim {
                level,
                cover: it.cover.unwrap_or(Cover::ALL),
                distance: if is_seen && zone != Zone::Backdrop { it.sighting.distance } else { f64::MAX },
                reflects: choice.reflects && it.cover.is_some() && is_seen,
                has_entities: choice.has_entities,
                has_backdrop: mirrors_backdrop,
                had_plane: body.had_plane,
            }
        };
        let claims: Vec<_> = found.iter().map(claim).collect();
        let planes = planes::share(&claims, sight.options.water_planes, sight.tuning.water_planes);

        let mut shown = Vec::new();
        for (place, it) in found.iter().enumerate() {
            let plane = planes.iter().find(|plane| plane.has(place));
            let mut own = self.show(it, plane.is_some(), sight, drawing);
            own.report.plane = plane.map(|plane| plane.level);
            // Another height's picture is no true reflection.
            if plane.is_some_and(|plane| !plane.is_at(own.report.height)) {
                own.report.tier = WaterChoice { reflects: false, ..own.choice }.tier();
            }
            shown.push(own);
        }
        for plane in &planes {
            let own = shown.iter_mut().enumerate().filter(|(place, _)| plane.has(*place));
            mirrors.prepare(plane, own.map(|(_, shown)| &mut shown.uniform), sight, drawing);
        }
        shown
    }

    /// Puts the bodies in view on the device. One that is out of view no longer counts as hidden.
    fn keep_bodies(&mut self, found: &[Found], sight: &Sight, drawing: &mut Drawing) {
        let waters = &sight.scene.waters;
        self.bodies.retain(|index, body| waters.get(*index).is_some_and(|water| body.is_of(water)));
        let from_above: BTreeSet<_> =
            found.iter().filter(|it| it.cover.is_some() && it.waterline >= 1.0).map(|it| it.index).collect();
        for (index, body) in &mut self.bodies {
            if !from_above.contains(index) {
                body.unseen = None;
            }
        }
        for it in found {
            self.bodies.entry(it.index).or_insert_with(|| Body::new(sight.gpu, &waters[it.index], drawing));
        }
    }

    fn show(&mut self, found: &Found, has_plane: bool, sight: &Sight, drawing: &mut Drawing) -> Shown {
        let Sight { scene, camera, .. } = *sight;
        let (water, size) = (&scene.waters[found.index], UVec2::from(sight.options.shaded_size()));
        let body = self.bodies.get_mut(&found.index).expect("every body in view has been kept");
        let (rules, is_hidden, is_in) = (body.rules(), body.is_hidden(), found.waterline < 1.0);
        let wanted = rules.choose(WaterSighting { may_reflect: has_plane, ..found.sighting });
        // What is hidden is drawn only to find out when it no longer is.
        let choice = if is_hidden { WaterChoice::default() } else { wanted };
        body.had_plane = has_plane;
        let mut uniform = BodyUniform::new(water, &body.look(choice).values, scene, sight.vantage);
        uniform.waterline = found.waterline as f32;
        if !choice.reflects && !is_in {
            uniform.fade = DVec2::from(rules.fade(scene.cheap_water_distances)).as_vec2();
        }
        if !choice.reflects && !is_hidden && found.cover.is_some() && sight.vantage.is_home() {
            let ground = scene.terrain.as_ref().map(|terrain| &*terrain.ground);
            // Water is seen some way ahead, and mirrors what is farther still.
            let focus = camera.eye.xy() + camera.axes()[2].xy() * (20.0 + 4.0 * (camera.eye.z - water.level));
            let sites = match &water.cubemaps {
                Some(sites) => sites::nearest(sites.iter().copied(), focus),
                None => {
                    body.sites.about(focus, water.level, || sites::find(&water.sheet, water.level, ground))
                }
            };
            if water.cubemaps.is_some() {
                uniform.probes = [BLACK; 2];
            }
            let ready = |(site, weight): (DVec3, f64)| {
                Some((self.probes.at(site, water.level, sight, drawing)?, weight))
            };
            match sites.into_iter().filter_map(ready).collect::<Vec<_>>()[..] {
                [(only, _)] => uniform.probes = [only; 2],
                [first, second] => {
                    (uniform.probes, uniform.second_probe) =
                        ([first.0, second.0], (second.1 / (first.1 + second.1)) as f32);
                }
                _ => {}
            }
        }

        let row = (found.waterline.clamp(0.0, 1.0) * f64::from(size.y)).round() as u32;
        let over_line =
            |region: Region| Region { high: region.high.with_y(region.high.y.min(row)), ..region };
        let (lid, all) = (water.level + f64::from(uniform.wet), Cover::ALL.region(size));
        let has_banks = is_in || (wanted.refracts && (!is_hidden || water.wet_to > water.level));
        // A map's pool may have a dry room behind its wall.
        let banks = if !has_banks || scene.prelit.is_some() {
            None
        } else if camera.eye.z > lid + PORT {
            Cover::of_box(banks_of(water), lid, sight).map(|cover| (cover.region(size), true))
        } else {
            (found.outside < RIM).then_some((all, false))
        };
        let tier = if found.cover.is_some() { choice.tier() } else { choice.tier().min(WaterTier::Medium) };
        Shown {
            body: found.index,
            choice,
            uniform,
            report: VisibleWater { height: water.level, tier, plane: None },
            above: found.cover.map(|cover| over_line(cover.region(size))).filter(|region| !region.is_empty()),
            // Two rows more have the line itself.
            beneath: is_in.then_some(Region { low: UVec2::Y * row.saturating_sub(2), ..all }),
            banks,
        }
    }
}

/// A body, if the camera is in it, or has its surface or the banks that it has left wet in view.
fn find(index: usize, water: &Water, sight: &Sight) -> Option<Found> {
    let Sight { scene, camera, options, .. } = *sight;
    if sight.vantage.is_in_space() || water.sheet.outline.is_none() && sight.vantage.sea_painted() >= 1.0 {
        return None;
    }
    let (eye, [low, high]) = (camera.eye, banks_of(water));
    let is_submerged = scene.prelit.as_ref().map(|prelit| prelit.submerged_in == Some(index));
    if !sight.view.draws(water.zone, scene.prelit.as_ref()) && is_submerged != Some(true) {
        return None;
    }
    let is_near = is_submerged.unwrap_or_else(|| eye.xy().clamp(low, high) == eye.xy());
    let cover = (eye.z > water.level).then(|| Cover::of_sheet(&water.sheet, water.level, sight)).flatten();
    let has_wet_banks = || {
        water.wet_to.min(eye.z) > water.level
            && (if eye.z > water.wet_to {
                Cover::of_box([low, high], water.wet_to, sight).is_some()
            } else {
                is_near
            })
    };
    let is_in_view = cover.is_some() || has_wet_banks();
    if !is_in_view && !is_near {
        return None;
    }
    let outside = match scene.prelit {
        Some(_) => water.sheet.distance_to_surface(eye.xy()),
        None => water.sheet.distance(eye.xy()),
    };
    let [_, up, ahead] = camera.axes();
    let rise = (camera.half_extent(sight.aspect).y * up.z).max(1e-6);
    let line = 0.5 + (ahead.z + (eye.z - water.level) / PORT) / (2.0 * rise);
    // A tunnel under the sea is dry.
    let is_within =
        || outside < 0.0 && eye.z > water.bottom && lighting::skylight_at(&scene.hollows, eye) >= 1.0;
    let is_in = line < 1.0 && is_submerged.unwrap_or_else(is_within);
    let sighting = WaterSighting {
        distance: outside.max(0.0).hypot(eye.z - water.level).max(cover.map_or(0.0, |cover| cover.distance)),
        scene_distances: scene.cheap_water_distances,
        force_expensive: options.water_force_expensive,
        force_entities: options.water_force_entities,
        may_reflect: true,
    };
    (is_in_view || is_in).then_some(Found {
        index,
        cover,
        waterline: if is_in { line } else { 2.0 },
        outside,
        sighting,
    })
}
