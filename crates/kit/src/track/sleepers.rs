//! Sleepers.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use tidewater_land::noise;
use tidewater_material::{Encoding, Material, Standard, Texture};
use tidewater_scene::Part;

use super::{
    PANEL, PANEL_SLEEPERS, RAIL_OFFSET, SLEEPER_LENGTH, SLEEPER_TOP, SLEEPERS_SHOW, TIMBER, TrackModels,
    fastenings,
};
use crate::modelling::{Axis, Builder, Finish, built, without};

/// Under this many pixels per metre, what a sleeper stands out of the ballast is a third of a pixel.
const SIDES_SHOW: f32 = 7.0;

pub(super) fn panel(models: &TrackModels, seed: u32) -> Vec<Part> {
    let on_rails = |b: &mut Builder, shapes: fn(&mut Builder)| {
        let one = built(shapes);
        b.both_sides(|b| b.at([0.0, RAIL_OFFSET, 0.0], |b| b.append(&one)));
    };
    let mut parts =
        timbers(models, |b, bevel| each_sleeper(b, |b, index| worn_sleeper(b, index, seed, bevel)));
    parts.extend(fastenings::parts(models, |b, shapes| {
        let pair = built(|b| on_rails(b, shapes));
        each_sleeper(b, |b, _| b.append(&pair));
        if seed == 2 {
            b.at([PANEL / PANEL_SLEEPERS as f32 / 2.0, 0.0, 0.0], |b| on_rails(b, fastenings::joint));
        }
    }));
    parts
}

pub(super) fn single(models: &TrackModels) -> Vec<Part> {
    timbers(models, |b, bevel| sleeper(b.finish(TIMBER), bevel))
}

fn timbers(models: &TrackModels, shapes: impl Fn(&mut Builder, f32)) -> Vec<Part> {
    let plain = built(|b| shapes(b, 0.0));
    let faces = |least_up: f32, range| {
        let mesh = without(&plain, |[a, b, c]| (b - a).cross(c - a).normalize().z < least_up);
        Part::new(mesh, &models.wood).within(range).shadowless()
    };
    vec![
        Part::new(built(|b| shapes(b, 0.014)), &models.wood).within(35.0..f32::INFINITY),
        faces(-0.5, SIDES_SHOW..35.0),
        faces(0.5, SLEEPERS_SHOW..SIDES_SHOW),
    ]
}

fn each_sleeper(b: &mut Builder, shapes: impl Fn(&mut Builder, i32)) {
    for index in 0..PANEL_SLEEPERS {
        b.at([PANEL * ((index as f32 + 0.5) / PANEL_SLEEPERS as f32 - 0.5), 0.0, 0.0], |b| {
            shapes(b, index as i32)
        });
    }
}

/// A sleeper across the track, a little askew and of its own tone.
fn worn_sleeper(b: &mut Builder, index: i32, seed: u32, bevel: f32) {
    let random = |which: i32| noise::unit(index, which, seed) * 2.0 - 1.0;
    let finish = TIMBER.under(Finish::new([104, 100, 94], 0.9), random(0)).shaded(1.0 + 0.17 * random(1));
    b.at([0.0, 0.035 * random(2), 0.0], |b| {
        b.turned(Axis::Z, 90.0 + 0.7 * random(3), |b| sleeper(b.finish(finish).upright_grain(true), bevel));
    });
}

fn sleeper(b: &mut Builder, bevel: f32) {
    let top = Vec3::new(SLEEPER_LENGTH / 2.0, 0.125, SLEEPER_TOP);
    let low = Vec3::new(-top.x, -top.y, SLEEPER_TOP - 0.125);
    b.bevelled(low, top, bevel);
}

/// Old timber, split along its grain.
pub(super) fn creosote() -> Material {
    let grain = |uv: Vec2| {
        let splits = noise::smoothstep(0.3, 0.5, noise::tiling(uv, [2, 22], 2, 8));
        (0.72 + 0.3 * noise::tiling(uv, [3, 40], 3, 9) + 0.2 * noise::tiling(uv, [3, 3], 2, 10))
            * (1.0 - 0.65 * splits)
    };
    let colour = Texture::generate(256, Encoding::Colour, |uv| Vec3::splat(grain(uv)).extend(1.0).into());
    Standard { colour_map: Some(Arc::new(colour)), ..Standard::default() }.build("sleeper")
}
