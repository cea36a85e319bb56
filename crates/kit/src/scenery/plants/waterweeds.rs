//! What grows in water, as upright cards.

use glam::{Vec2, vec2, vec3};
use tidewater_land::noise::Random;
use tidewater_scene::{Mesh, Model, Part};

use super::{
    GOLDEN_ANGLE,
    canvas::{Canvas, Cell, EVEN, Ink, OVAL, POINTED, on_curve},
    herbs::card,
};
use crate::scenery::chance::Chance;

const HALVES: [Cell; 2] = [Cell::new(0.0, 0.0, 256.0, 256.0), Cell::new(256.0, 0.0, 256.0, 256.0)];

/// A bed of common reed about 3 m across, for a bank or for water up to knee deep.
pub fn reeds() -> Vec<Model> {
    vec![stand("reeds", reed, 34, vec2(1.15, 2.3), 3.0)]
}

/// A clump of oarweed, for the bed below low water.
pub fn kelp() -> Vec<Model> {
    vec![stand("kelp", oarweed, 5, vec2(0.75, 1.3), 12.0)]
}

/// Cards of half width and height `size`, each with `count` plants, that are drawn from `least` pixels a metre.
fn stand(name: &str, plant: fn(&mut Canvas, &mut Random), count: usize, size: Vec2, least: f32) -> Model {
    let (mut canvas, mut random, mut mesh) = (Canvas::new(), Random::new(93), Mesh::default());
    for cell in HALVES {
        (0..count).for_each(|_| plant(canvas.select(cell), &mut random));
    }
    for index in 0..8 {
        let (foot, along) = (random.in_disc() * size.x * 0.8, Vec2::from_angle(index as f32 * GOLDEN_ANGLE));
        card(&mut mesh, HALVES[index % 2], foot, along, size * random.between(0.75, 1.05), 160);
    }
    let part = Part::new(mesh, &canvas.herbage(name)).within(least..f32::INFINITY);
    Model { name: name.to_owned(), parts: vec![part] }
}

/// A cane whose leaves and plume all stream one way.
fn reed(canvas: &mut Canvas, random: &mut Random) {
    let x = random.within(0.7);
    let top = vec2(x + random.between(-0.14, 0.2), random.between(-0.05, 0.85) - 0.8 * x * x);
    let cane = [vec2(x, -1.0), vec2(x, top.y.midpoint(-0.6)), top];
    // Last year's canes still stand among the new.
    let is_dead = random.unit() < 0.2;
    let green = vec3(0.045, 0.09, 0.035).lerp(vec3(0.13, 0.18, 0.07), random.unit());
    let green = if is_dead { vec3(0.2, 0.175, 0.095) } else { green };
    canvas.curve(cane, [0.014, 0.008], Ink::flat(green.lerp(vec3(0.28, 0.25, 0.13), 0.4)));
    for _ in 0..9 {
        let at = on_curve(cane, random.between(0.12, 0.92));
        let along = vec2(random.between(-0.5, 0.9), random.between(0.4, 1.0)).normalize();
        let ink = Ink::flat(green * random.between(0.7, 1.2));
        canvas.stroke(at, at + along * random.between(0.16, 0.28), 0.022, POINTED, ink);
    }
    if random.unit() < 0.6 {
        let plume = Ink::flat(vec3(0.12, 0.1, 0.07) * random.between(0.7, 1.3));
        for wisp in 0..5 {
            let from = top + vec2(0.004, 0.02) * wisp as f32;
            canvas.stroke(
                from,
                from + vec2(random.between(0.02, 0.08), random.between(-0.01, 0.05)),
                0.011,
                OVAL,
                plume,
            );
        }
    }
}

/// A stalk, and a hand of straps that trail from it.
fn oarweed(canvas: &mut Canvas, random: &mut Random) {
    let root = vec2(random.within(0.4), -1.0);
    let palm = root + vec2(random.within(0.12), random.between(0.1, 0.45));
    let brown = vec3(0.04, 0.032, 0.012).lerp(vec3(0.125, 0.105, 0.03), random.unit());
    canvas.curve([root, root.with_y(palm.y), palm], [0.04, 0.03], Ink::flat(brown * 0.6));
    for _ in 0..6 {
        // Each strap rises, and then streams away with the current in waves.
        let (lean, rise) = (random.between(-0.3, 0.5), random.between(0.4, 1.4));
        let strap = [palm, palm + vec2(random.within(0.15), rise * 1.1), palm + vec2(lean, rise * 0.9)];
        let (phase, shade) = (random.within(3.0), random.between(0.6, 1.3));
        let point = |t: f32| on_curve(strap, t) + Vec2::from_angle(phase + 11.0 * t) * 0.03 * t;
        for t in (0..10).map(|piece| piece as f32 / 10.0) {
            let ink = Ink::flat(brown * shade * (0.8 + 0.5 * t + 0.2 * (phase + 17.0 * t).sin()));
            canvas.stroke(point(t), point(t + 0.12), 0.06 + 0.03 * (phase + 9.0 * t).sin(), EVEN, ink);
        }
    }
}
