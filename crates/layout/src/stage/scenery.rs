//! Standing objects and plants on the ground.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, Quat, Vec3};
use rayon::prelude::*;
use tidewater_kit::scenery::{self, Item};
use tidewater_land::{
    CANOPY_FROM, Ground, farmland,
    noise::{self, Random},
    woodedness,
};
use tidewater_scene::{Instance, ModelId, Scene};

use crate::{Layout, Place};

/// The items that a layout uses, by id. Ids that the catalogue lacks were reported when the file was read.
pub(super) type Catalogue<'a> = BTreeMap<&'a str, Item>;

/// The trees of the surrounding country.
const COUNTRY_TREES: [&str; 2] = ["oak", "ash"];

/// Every object and copy: its id, its place and its height, if that is fixed.
fn standing(layout: &Layout) -> impl Iterator<Item = (&str, Place, Option<f64>)> {
    let objects = layout.objects.iter().map(|object| {
        (
            &*object.model,
            Place { at: object.at.plan, heading: object.heading, scale: object.scale },
            object.at.height,
        )
    });
    objects.chain(
        layout.groups.iter().flat_map(|group| group.places.iter().map(|place| (&*group.model, *place, None))),
    )
}

pub(super) fn generate(layout: &Layout) -> Catalogue<'_> {
    let ids: BTreeSet<&str> = standing(layout).map(|(id, ..)| id).chain(["grass"]).collect();
    ids.into_par_iter().filter_map(|id| Some((id, scenery::item(id)?))).collect()
}

/// Where objects on the ground hide the sky from it.
pub(super) fn shades(layout: &Layout, catalogue: &Catalogue) -> Vec<(DVec2, f32)> {
    let shade =
        |(id, place, _): (&str, Place, _)| Some((place.at, catalogue.get(id)?.shade * place.scale as f32));
    standing(layout).filter_map(shade).filter(|(_, radius)| *radius > 0.0).collect()
}

pub(super) fn place(layout: &Layout, catalogue: &Catalogue, ground: &Ground, scene: &mut Scene) {
    let models: BTreeMap<&str, Vec<ModelId>> = catalogue
        .iter()
        .map(|(id, item)| (*id, item.variants.iter().map(|model| scene.add_model(model)).collect()))
        .collect();
    let mut copies: Vec<_> = standing(layout).collect();
    copies.extend(country_trees(layout, ground));
    let instance = |(id, place, height): (&str, Place, Option<f64>)| {
        let (item, variants) = (catalogue.get(id)?, models.get(id)?);
        // A copy's looks follow from where it stands, so they outlast a save and the edits round it.
        let mut random = Random::new(noise::hash((place.at.x * 10.0) as i32, (place.at.y * 10.0) as i32, 1));
        let model = variants[(random.unit() * variants.len() as f32) as usize];
        let near = ground.near(place.at, 1.0);
        let mut rotation = Quat::from_rotation_z((90.0 - place.heading).to_radians() as f32);
        if item.follows_slope && height.is_none() {
            let rise = -near.normal(place.at).dot(rotation * Vec3::X);
            rotation *= Quat::from_rotation_y(-rise.asin());
        } else if item.grows {
            rotation *= Quat::from_rotation_x(random.between(-0.05, 0.05));
        }
        let position = place.at.extend(height.unwrap_or_else(|| near.spot(place.at).height));
        let tint = if item.grows { foliage(place.at, &mut random) } else { Vec3::ONE };
        Some(Instance { scale: place.scale as f32, tint, ..Instance::new(model, position, rotation) })
    };
    scene.add_group(copies.into_par_iter().filter_map(instance).collect::<Vec<_>>());
}

/// From blue-green to yellow-green, partly by neighbourhood and partly by chance.
fn foliage(at: DVec2, random: &mut Random) -> Vec3 {
    let yellow = 0.7 * noise::gradient(at / 60.0, 3) + random.between(-0.6, 0.8);
    (Vec3::ONE + Vec3::new(0.24, 0.06, -0.1) * yellow) * random.between(0.72, 1.15)
}

/// Carries a layout's woods on over its edge, which would otherwise show. A bare layout gets none.
fn country_trees<'a>(layout: &Layout, ground: &Ground) -> Vec<(&'a str, Place, Option<f64>)> {
    const TRIES: i32 = 60_000;
    let planted = COUNTRY_TREES.map(|tree| standing(layout).filter(|(id, ..)| *id == tree).count());
    let tries = (planted.iter().sum::<usize>().saturating_sub(50) * 20).min(TRIES as usize) as i32;
    let reach = ground.size() / 2.0 + CANOPY_FROM + 200.0;
    let tree = |index: i32| {
        let random = |which: i32| f64::from(noise::unit(index, which, 8));
        let at = (DVec2::new(random(0), random(1)) * 2.0 - 1.0) * reach;
        let outside = ground.outside(at);
        let grows =
            outside > 0.0 && outside < CANOPY_FROM + 200.0 && (woodedness(at) > 0.0 || farmland(at).2 < 3.5);
        let spot = grows.then(|| ground.near(at, 0.0).spot(at))?;
        let is_free = spot.to_track.is_infinite() && ground.sea().is_none_or(|sea| spot.height > sea + 3.0);
        // They stand wider apart than in a real wood, and are bigger to make up for it.
        let scale = if woodedness(at) > 0.0 { 1.1 + 0.5 * random(2) } else { 0.5 + 0.6 * random(2) };
        let kind = COUNTRY_TREES[usize::from(planted[0] == 0 || (planted[1] > 0 && random(3) < 0.25))];
        is_free.then_some((
            kind,
            Place { at, heading: 360.0 * random(4), scale },
            Some(spot.height - 1.5 * scale),
        ))
    };
    (0..tries).into_par_iter().filter_map(tree).collect()
}
