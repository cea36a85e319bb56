//! Lamps that glint on water from afar.
//!
//! A lamp's streak on a level mirror lies on its own bearing from the camera, and shows long after its light has
//! become too faint to list. So each bearing has a short list of its own.

use std::f32::consts::TAU;

use glam::Vec3;
use tidewater_land::noise::smoothstep;

use super::{
    lamp::Lamp,
    store::{Texel, eight},
};

/// It equals `BEARINGS` in `lamp.wgsl`.
pub(super) const BEARINGS: usize = 256;
/// A streak is followed for this many bearings to either side.
const SPREAD: i32 = 3;
/// An entry has eleven bits for its lamp, and five for its weight.
const MOST_LAMPS: usize = 1 << 11;
/// The exposed illuminance at the camera under which a lamp leaves no streak.
const FAINTEST: f32 = 1e-4;

/// For each bearing, up to `most` entries and then, eighth, their number. The brightest lamps come first in
/// `lamps`, and the camera is `altitude` metres over the mirror.
pub(super) fn by_bearing(lamps: &[Lamp], altitude: f32, most: usize) -> impl Iterator<Item = Texel> {
    // The strongest so far and one more, each as its strength, its nearness to the bearing and its lamp.
    let mut lists = vec![[(FAINTEST, 0.0, 0); 8]; BEARINGS];
    for (index, lamp) in (0..).zip(lamps.iter().take(MOST_LAMPS)) {
        let to_image = (Vec3::NEG_Z * 2.0 * altitude - lamp.position).normalize_or_zero();
        let loom = lamp.loom() * lamp.beam(to_image).max(0.1);
        let bearing = lamp.position.truncate().to_angle() / TAU * BEARINGS as f32;
        for near in (1 - SPREAD..=SPREAD).map(|step| bearing.floor() as i32 + step) {
            let nearness = 1.0 - (near as f32 - bearing).abs() / SPREAD as f32;
            let list = &mut lists[near.rem_euclid(BEARINGS as i32) as usize][..=most];
            let strength = loom * nearness * nearness;
            if let Some(place) = list.iter().position(|entry| entry.0 < strength) {
                list[place..].rotate_right(1);
                list[place] = (strength, nearness, index);
            }
        }
    }
    lists.into_iter().map(move |list| {
        let mut entries = [0; 8];
        for (strength, nearness, lamp) in &list[..most] {
            // A streak has faded by the time that another takes its place.
            let weight = smoothstep(1.0, 2.0, strength / list[most].0) * smoothstep(0.0, 0.6, *nearness);
            let steps = (weight * 31.0).round() as u16;
            if steps > 0 {
                entries[usize::from(entries[7])] = lamp | steps << 11;
                entries[7] += 1;
            }
        }
        eight(&entries)
    })
}
