//! Grass and lineside weeds, as upright cards.

use glam::{Vec2, Vec3, vec2, vec3};
use tidewater_land::noise::Random;
use tidewater_scene::{Mesh, Model, Part, Vertex};

use super::{
    GOLDEN_ANGLE,
    canvas::{CORNERS, Canvas, Cell, EVEN, Ink, OVAL, POINTED, TAPERED, on_curve},
    corner, quad,
};
use crate::scenery::chance::Chance;

/// The corners of the part of a cell that a sward fills. What is clear costs as much to draw as what is not.
const SWARD: [Vec2; 4] = [vec2(-0.92, -1.0), vec2(0.92, -1.0), vec2(0.52, 0.8), vec2(-0.52, 0.8)];

/// A patch of pale grass, to be tinted to the ground that it stands on.
pub fn grass() -> Vec<Model> {
    const STRIPS: [Cell; 2] = [Cell::new(0.0, 0.0, 512.0, 128.0), Cell::new(0.0, 128.0, 512.0, 128.0)];
    let (mut canvas, mut random) = (Canvas::new(), Random::new(91));
    for (strip, heads) in STRIPS.into_iter().zip([26, 8]) {
        sward(canvas.select(strip), heads, &mut random);
    }
    // Half of the cards go first: from afar, the tufts behind fill the gaps.
    let mut meshes = [Mesh::default(), Mesh::default()];
    for index in 0..6 {
        let along = Vec2::from_angle(index as f32 * 1.05 + random.within(0.3));
        let foot = random.in_disc() * 0.45;
        let size = vec2(random.between(0.6, 0.75), random.between(0.36, 0.47));
        trimmed_card(&mut meshes[index / 3], (STRIPS[index % 2], SWARD), foot, along, size, 255);
    }
    let material = canvas.herbage("grass");
    let part = |(mesh, (from, on_low))| {
        Part::new(mesh, &material).within(from..f32::INFINITY).nearer_on_low(on_low).shadowless()
    };
    let parts = meshes.into_iter().zip([(9.0, 1.8), (20.0, 8.0)]).map(part).collect();
    vec![Model { name: "grass".to_owned(), parts }]
}

/// A stand of rosebay willowherb, and one of cow parsley and dock.
pub fn weeds() -> Vec<Model> {
    const ROSEBAY: Cell = Cell::new(0.0, 0.0, 192.0, 256.0);
    const PARSLEY: Cell = Cell::new(192.0, 0.0, 192.0, 256.0);
    const DOCK: Cell = Cell::new(384.0, 0.0, 128.0, 256.0);
    let (mut canvas, mut random) = (Canvas::new(), Random::new(92));
    rosebay(canvas.select(ROSEBAY), &mut random);
    cow_parsley(canvas.select(PARSLEY), &mut random);
    dock(canvas.select(DOCK), &mut random);
    let material = canvas.herbage("weeds");
    let (rosebay, parsley, dock) =
        ((ROSEBAY, vec2(0.5, 1.35)), (PARSLEY, vec2(0.42, 1.1)), (DOCK, vec2(0.24, 0.95)));
    let stand = |(name, plants): (&str, [(Cell, Vec2); 3])| {
        let mut mesh = Mesh::default();
        for index in 0..10 {
            let (cell, size) = plants[index % 3];
            let (foot, along) = (random.in_disc() * 0.7, Vec2::from_angle(index as f32 * GOLDEN_ANGLE));
            card(&mut mesh, cell, foot, along, size * (1.1 - 0.55 * foot.length()), 90);
        }
        let part = Part::new(mesh, &material).within(3.0..f32::INFINITY);
        Model { name: name.to_owned(), parts: vec![part] }
    };
    [("rosebay", [rosebay, rosebay, dock]), ("cow parsley", [parsley, dock, parsley])].map(stand).into()
}

/// A card of half width and height `size` that leans away from the patch's middle, to show from above.
pub(super) fn card(mesh: &mut Mesh, cell: Cell, foot: Vec2, along: Vec2, size: Vec2, tinted: u8) {
    trimmed_card(mesh, (cell, CORNERS), foot, along, size, tinted);
}

/// The part of such a card that lies between four corners of its cell.
fn trimmed_card(
    mesh: &mut Mesh,
    (cell, corners): (Cell, [Vec2; 4]),
    foot: Vec2,
    along: Vec2,
    size: Vec2,
    tinted: u8,
) {
    let lean = along.perp() * along.perp().dot(foot).signum() * size.y.min(0.6) * 0.35;
    let corners = corners.map(|at| {
        let up = at.y.midpoint(1.0);
        let position = (foot + along * at.x * size.x + lean * up).extend(up * size.y - 0.03);
        let vertex = corner(position, Vec3::Z, Vec3::splat(0.5 + 0.5 * up), 0.5 + 0.5 * up);
        Vertex { uv: cell.uv(at), roughness: 230, tinted, ..vertex }
    });
    quad(mesh, corners);
}

/// Tussocks that thin out towards the strip's ends, so that no card shows an edge.
fn sward(canvas: &mut Canvas, heads: usize, random: &mut Random) {
    let (green, straw) = (vec3(0.74, 0.82, 0.66), vec3(1.0, 0.92, 0.78));
    for _ in 0..34 {
        let x = random.within(2.4) + random.within(1.1);
        let height = random.between(0.5, 1.8) * (1.0 - (x / 4.2).powi(2));
        for _ in 0..9 {
            let (root, lean) = (vec2(x + random.within(0.14), -1.0), random.within(0.55));
            let rise = height * random.between(0.45, 1.0);
            let blade =
                [root, root + vec2(lean * 0.2, rise * 0.8), root + vec2(lean, 1.0 - lean.abs() * 0.4) * rise];
            let colour = green.lerp(straw, random.unit().powi(3)) * random.between(0.55, 1.08);
            canvas.curve(blade, [0.034, 0.01], Ink::flat(colour));
        }
    }
    for _ in 0..heads {
        let (root, lean) = (vec2(random.within(3.3), -1.0), random.within(0.35));
        let top = root + vec2(lean, random.between(1.15, 1.68));
        canvas.curve([root, root + Vec2::Y * 0.9, top], [0.018, 0.014], Ink::flat(straw * 0.9));
        canvas.stroke(top, top + vec2(lean * 0.4, 0.26), 0.05, OVAL, Ink::flat(straw));
    }
}

fn green(random: &mut Random) -> Ink {
    Ink::flat(vec3(0.035, 0.07, 0.02).lerp(vec3(0.12, 0.16, 0.045), random.unit()))
}

/// A stem from the bottom edge, fanning out to at most `reach` either side.
fn stem(canvas: &mut Canvas, reach: f32, colour: Vec3, random: &mut Random) -> [Vec2; 3] {
    let x = random.within(reach);
    let stem = [vec2(x * 0.6, -1.0), vec2(x * 0.6, -0.3), vec2(x, random.between(-0.1, 0.88))];
    canvas.curve(stem, [0.016, 0.009], Ink::flat(colour));
    stem
}

fn rosebay(canvas: &mut Canvas, random: &mut Random) {
    for _ in 0..9 {
        let stem = stem(canvas, 0.55, vec3(0.11, 0.095, 0.045), random);
        for leaf in 0..34 {
            let at = on_curve(stem, 0.02 + leaf as f32 * 0.02);
            let along = vec2((leaf % 2) as f32 * 2.0 - 1.0, random.between(-0.4, 0.9)).normalize();
            canvas.stroke(at, at + along * random.between(0.1, 0.2), 0.03, OVAL, green(random));
        }
        for _ in 0..40 {
            let up = random.unit();
            let at = on_curve(stem, 0.74 + 0.3 * up) + Vec2::X * random.within(0.06) * (1.05 - up);
            let colour = vec3(0.28, 0.11, 0.2).lerp(vec3(0.16, 0.07, 0.1), up) * random.between(0.7, 1.15);
            canvas.stroke(at, at + random.bearing() * 0.03, 0.022, OVAL, Ink::flat(colour));
        }
    }
}

fn cow_parsley(canvas: &mut Canvas, random: &mut Random) {
    for _ in 0..40 {
        let root = random.in_disc() * vec2(0.4, 0.35) - Vec2::Y * 0.7;
        let (along, ink) = (vec2(root.x * 2.0 + random.within(0.6), 0.6).normalize(), green(random));
        for leaflet in 0..10 {
            let at = root + along * 0.024 * leaflet as f32;
            let side = along.perp() * ((leaflet % 2) as f32 * 2.0 - 1.0) + along * 0.6;
            canvas.stroke(at, at + side * (0.09 - 0.007 * leaflet as f32), 0.026, TAPERED, ink);
        }
    }
    for _ in 0..7 {
        let stem = stem(canvas, 0.42, vec3(0.13, 0.17, 0.06), random);
        for _ in 0..3 {
            let (fork, head) = (on_curve(stem, 0.65), stem[2] + random.in_disc() * vec2(0.22, 0.14));
            canvas.stroke(fork, head - Vec2::Y * 0.06, 0.008, EVEN, green(random));
            for ray in -3..=3 {
                let end = head + vec2(ray as f32 * 0.022, random.within(0.012) - (ray * ray) as f32 * 0.003);
                canvas.stroke(head - Vec2::Y * 0.06, end, 0.004, EVEN, green(random));
                let white = Ink::flat(vec3(0.62, 0.62, 0.52) * random.between(0.7, 1.0));
                canvas.stroke(end - Vec2::X * 0.016, end + Vec2::X * 0.016, 0.022, OVAL, white);
            }
        }
    }
}

fn dock(canvas: &mut Canvas, random: &mut Random) {
    let rust = vec3(0.075, 0.045, 0.028);
    for _ in 0..4 {
        let stem = stem(canvas, 0.3, rust, random);
        for _ in 0..16 {
            let at = on_curve(stem, random.between(0.5, 0.95));
            let end = at + vec2(random.within(0.08), random.between(0.08, 0.18));
            canvas.stroke(at, end, 0.028, OVAL, Ink::flat(rust * random.between(0.6, 1.3)));
        }
    }
    for _ in 0..16 {
        let root = vec2(random.within(0.12), random.between(-1.0, -0.65));
        let end = root + vec2(random.within(0.34), random.between(0.15, 0.45));
        canvas.stroke(root, end, 0.12, POINTED, green(random));
    }
}
