//! Standing objects and plants on the ground.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, Quat, Vec3};
use rayon::prelude::*;
use tidewater_kit::{
    lamps::Lamp,
    scenery::{self, Item},
};
use tidewater_land::{
    CANOPY_FROM, Ground,
    noise::{self, Random},
};
use tidewater_scene::{Instance, ModelId, Scene};

use super::{Waters, floating::Floater, night::luck, wires};
use crate::{Layout, Place};

/// The items that a layout uses, by id. Ids that the catalogue lacks were reported when the file was read.
pub(super) type Catalogue<'a> = BTreeMap<&'a str, Item>;

/// The tree of the surrounding country.
const COUNTRY_TREE: &str = "oak";

/// Every object and copy: its id, its place and its height, if that is fixed.
fn standing(layout: &Layout) -> impl Iterator<Item = (&str, Place, Option<f64>)> {
    layout.standing().map(|(_, model, place, height)| (model, place, height))
}

fn floating(layout: &Layout) -> impl Iterator<Item = (&str, Place, Option<f64>)> {
    layout.objects.iter().filter(|object| object.floats).map(|object| (&*object.model, object.place(), None))
}

pub(super) fn generate(layout: &Layout) -> Catalogue<'_> {
    let ids: BTreeSet<&str> =
        standing(layout).chain(floating(layout)).map(|(id, ..)| id).chain(["grass", COUNTRY_TREE]).collect();
    let own = |id: &str| {
        let variants = vec![layout.models.scenery.get(id)?.clone()];
        Some(Item { variants, lamps: vec![Vec::new()], grows: false, follows_slope: false, shade: 0.0 })
    };
    ids.into_par_iter().filter_map(|id| Some((id, scenery::item(id).or_else(|| own(id))?))).collect()
}

/// Where objects on the ground hide the sky from it.
pub(super) fn shades(layout: &Layout, catalogue: &Catalogue) -> Vec<(DVec2, f32)> {
    let shade =
        |(id, place, _): (&str, Place, _)| Some((place.at, catalogue.get(id)?.shade * place.scale as f32));
    standing(layout).filter_map(shade).filter(|(_, radius)| *radius > 0.0).collect()
}

/// Stands everything on the ground or on still water. Returns the lamps that it carries, and what floats on water
/// that moves.
pub(super) fn place(
    layout: &Layout,
    catalogue: &Catalogue,
    ground: &Ground,
    waters: &Waters,
    scene: &mut Scene,
) -> (Vec<Lamp>, Vec<Floater>) {
    let models: BTreeMap<&str, Vec<ModelId>> = catalogue
        .iter()
        .map(|(id, item)| (*id, item.variants.iter().map(|model| scene.add_model(model)).collect()))
        .collect();
    // Single objects come first among the standing, and only they can choose a variant.
    let chosen = |floats: bool| {
        let objects = layout.objects.iter().filter(move |object| object.floats == floats);
        objects.map(|object| object.variant).chain(std::iter::repeat(None))
    };
    let copies: Vec<_> =
        standing(layout).chain(country_trees(ground, catalogue)).zip(chosen(false)).collect();
    let instance = |((id, place, height), variant): ((&str, Place, Option<f64>), Option<usize>)| {
        let (item, variants) = (catalogue.get(id)?, models.get(id)?);
        // A copy's looks follow from where it stands, so they outlast a save and the edits round it.
        let mut random = Random::new(noise::hash((place.at.x * 10.0) as i32, (place.at.y * 10.0) as i32, 1));
        let by_chance = (random.unit() * variants.len() as f32) as usize;
        let model =
            variants[variant.map_or(by_chance, |number| (number + variants.len() - 1) % variants.len())];
        let near = ground.near(place.at, 1.0);
        let mut rotation = Quat::from_rotation_z((90.0 - place.heading).to_radians() as f32);
        if item.follows_slope && height.is_none() {
            let rise = -near.normal(place.at).dot(rotation * Vec3::X);
            rotation *= Quat::from_rotation_y(-rise.asin());
        } else if item.grows {
            rotation *= Quat::from_rotation_x(random.between(-0.05, 0.05));
        }
        let position = place.at.extend(height.unwrap_or_else(|| near.spot(place.at).height));
        let tint = if id == "grass" {
            // The model is white, to take the colour of the ground that it is sown on.
            Vec3::new(0.16, 0.2, 0.07) * foliage(place.at, &mut random)
        } else if item.grows {
            foliage(place.at, &mut random)
        } else if item.shade > 0.0 {
            // No two buildings have weathered alike.
            (Vec3::ONE + Vec3::new(0.05, 0.0, -0.06) * random.between(-1.0, 1.0)) * random.between(0.78, 1.1)
        } else {
            Vec3::ONE
        };
        Some(Instance {
            scale: place.scale as f32,
            tint,
            is_prop: true,
            ..Instance::new(model, position, rotation)
        })
    };
    let mut placed: Vec<_> = copies.into_par_iter().filter_map(instance).collect();
    let carried: BTreeMap<_, _> =
        catalogue.iter().flat_map(|(id, item)| models[id].iter().zip(&item.lamps)).collect();
    let lamps = placed.iter().flat_map(|copy| {
        let lamps =
            carried[&copy.model].iter().map(|lamp| lamp.placed(copy.position, copy.rotation, copy.scale));
        lamps.map(|lamp| lamp.furnished(copy.model, &mut luck(lamp.switched_at(), 1)))
    });
    let mut lamps: Vec<_> = lamps.collect();
    let floaters = floating(layout).zip(chosen(true)).filter_map(instance);
    let (moving, still): (Vec<_>, Vec<_>) = floaters
        .map(|on_bed| Floater::new(on_bed, carried[&on_bed.model], waters, scene))
        .partition(|floater| floater.moves(waters));
    for floater in still {
        let pose = floater.pose(waters, None);
        lamps.extend(floater.lamps(pose));
        placed.push(pose);
    }
    let is_pole =
        |copy: &&Instance| models.get("telegraph-pole").is_some_and(|poles| poles.contains(&copy.model));
    placed.extend(wires::strung(&Vec::from_iter(placed.iter().filter(is_pole).copied()), scene));
    scene.add_group(placed);
    (lamps, moving)
}

/// From blue-green to yellow-green, partly by neighbourhood and partly by chance.
fn foliage(at: DVec2, random: &mut Random) -> Vec3 {
    let yellow = 0.7 * noise::gradient(at / 60.0, 3) + random.between(-0.6, 0.8);
    (Vec3::ONE + Vec3::new(0.24, 0.06, -0.1) * yellow) * random.between(0.72, 1.15)
}

/// The woods and hedges of the country round the square, out to where the ground's paint can stand for them.
fn country_trees(ground: &Ground, catalogue: &Catalogue) -> Vec<(&'static str, Place, Option<f64>)> {
    // Square metres for each try at a tree and at a length of hedge, and the most tries at either.
    const ROOM: [f64; 2] = [300.0, 24.0];
    const MOST_TRIES: f64 = 200_000.0;
    let half = (ground.size() / 2.0).max(400.0);
    // Mountains have conifers, if the layout has had any generated.
    let conifer =
        ["spruce", "pine"].into_iter().find(|id| ground.is_mountainous() && catalogue.contains_key(id));
    let belt = |depth: f64, room: f64, is_hedge: bool| {
        let tries = (4.0 * depth * (2.0 * half + depth) / room).min(MOST_TRIES) as i32;
        (0..tries).into_par_iter().filter_map(move |index| {
            let random = |which: i32| f64::from(noise::unit(index, which, 8 + u32::from(is_hedge)));
            // Four strips, turned like the sails of a windmill, make up the belt.
            let in_strip = DVec2::new(half + depth * random(0), (2.0 * half + depth) * random(1) - half);
            let at = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y][index as usize % 4].rotate(in_strip);
            let country = ground.country(at)?;
            // A wood's trees stand wider apart than real ones, and are bigger to make up for it. A hedge is
            // the crowns of very small trees, which keeps it to the same draws.
            let (scale, sunk) = match (is_hedge, country.woodedness > 0.0) {
                (false, true) => (1.0 + 0.5 * random(2), 1.5),
                (false, false) if country.to_hedge < 3.0 => (0.5 + 0.6 * random(2), 1.0),
                (true, false) if country.to_hedge < 2.2 => (0.28 + 0.2 * random(2), 4.5),
                _ => return None,
            };
            let near = ground.near(at, 1.0);
            let spot = near.spot(at);
            let is_dry =
                ground.tide_range().is_none_or(|[_, high]| spot.height > high + 3.0) && !near.has_pond();
            let rise = |step: DVec2| near.spot(at + step).height - spot.height;
            let is_free = is_dry
                && spot.to_track.min(spot.to_bridge).is_infinite()
                && rise(DVec2::X).hypot(rise(DVec2::Y)) < 0.57;
            let is_too_high = country.woodedness > 0.0 && country.woodedness < ground.bleakness(spot.height);
            (is_free && !is_too_high).then(|| {
                (
                    conifer.unwrap_or(COUNTRY_TREE),
                    Place { at, heading: 360.0 * random(3), scale },
                    Some(spot.height - sunk * scale),
                )
            })
        })
    };
    belt(CANOPY_FROM + 200.0, ROOM[0], false).chain(belt(350.0, ROOM[1], true)).collect()
}
