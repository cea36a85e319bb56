//! Cattle and sheep in the pastures.

use glam::DVec2;
use tidewater_land::{Ground, noise::Random};
use tidewater_layout::{Area, Cover, Group, Layout, Place};
use tidewater_rail::Track;

/// Gives each pasture that `is_grazed` a herd or a flock, in turn. Grazing animals keep together, and mostly face
/// one way.
pub fn graze(layout: &mut Layout, track: &Track, is_grazed: fn(DVec2) -> bool) {
    let ground = Ground::new(layout.terrain.clone(), layout.works(track));
    let mut random = Random::new(11);
    let mut between = |low: f32, high: f32| f64::from(random.between(low, high));
    let mut groups = ["cow", "sheep"].map(|model| Group { model: model.to_owned(), places: Vec::new() });
    let standing = Vec::from_iter(layout.groups.iter().flat_map(|group| &group.places).map(|place| place.at));
    let fields = layout.patches.iter().filter(|patch| patch.cover == Cover::Pasture);
    for (index, field) in fields.enumerate() {
        let Area::Outline(corners) = &field.area else { continue };
        let middle = corners.iter().sum::<DVec2>() / corners.len() as f64;
        let (places, facing) = (&mut groups[index % 2].places, between(0.0, 360.0));
        for _ in 0..[14, 30][index % 2] {
            let offset = DVec2::from_angle(between(0.0, 6.3)) * between(2.0, 46.0);
            let at = ((middle + offset) * 10.0).round() / 10.0;
            let near = ground.near(at, 1.0);
            let spot = near.spot(at);
            let is_safe = spot.to_track > 20.0
                && near.normal(at).z > 0.97
                && near.water(at).is_none_or(|level| spot.height > level + 1.0);
            let is_in_the_open = standing.iter().all(|other| other.distance(at) > 5.0)
                && places.iter().all(|other| other.at.distance(at) > 2.5)
                && layout.objects.iter().all(|object| object.at.plan.distance(at) > 30.0);
            if is_grazed(at)
                && ground.outside(at) == 0.0
                && field.area.distance(at) < 0.0
                && is_safe
                && is_in_the_open
            {
                let heading = (facing + between(-70.0, 70.0)).rem_euclid(360.0).round();
                places.push(Place { at, heading, scale: between(92.0, 105.0).round() / 100.0 });
            }
        }
    }
    layout.groups.extend(groups);
}
