//! The bed of stone under the sleepers.

use glam::{Vec2, Vec3};
use tidewater_land::noise;
use tidewater_scene::{Mesh, Part, Vertex};

use super::{CLOSE, DEPTH, NEAR, PANEL, RAIL_OFFSET, SLEEPERS_SHOW, TrackModels, caps, strip};
use crate::modelling::{Finish, built, recolour};

/// From the toe to the centre line. It rises all the way, so where two beds overlap the one whose centre line
/// is nearer lies on top, and they meet where their stains match.
const HALF: [[f32; 2]; 6] =
    [[2.6, -DEPTH - 0.12], [2.1, -0.42], [1.72, -0.222], [1.3, -0.215], [RAIL_OFFSET, -0.208], [0.0, -0.2]];

/// The toe that the greatest cant lifts to the height of a level one.
const CANTED_TOE: [f32; 2] = [3.0, -DEPTH - 0.48];

/// Under this many pixels per metre, the bed is a top and two sides.
const STAINS_SHOW: f32 = 1.0;

pub(super) fn bed(models: &TrackModels, canted: bool) -> Vec<Part> {
    let coarse = [HALF[0], HALF[2], HALF[4], HALF[5]];
    let details = [
        (&HALF[..], 8, 0.0, NEAR..f32::INFINITY),
        (&coarse[..], 1, 0.0, SLEEPERS_SHOW..NEAR),
        (&coarse[..], 1, 0.3, STAINS_SHOW..SLEEPERS_SHOW),
        (&[HALF[0], HALF[3]][..], 1, 0.3, 0.0..STAINS_SHOW),
    ];
    let part = |(half, steps, sleepers, range)| {
        Part::new(stones(half, steps, sleepers, canted), &models.stones).within(range).shadowless()
    };
    let mut parts: Vec<Part> = details.map(part).into();
    let loose = loose(&parts[0].mesh).into_iter().zip([CLOSE, 1.7 * CLOSE]);
    parts.extend(loose.map(|(mesh, from)| {
        Part::new(mesh, &models.rust).within(from..f32::INFINITY).nearer_on_low(1.5).shadowless()
    }));
    parts
}

/// Single stones that stand out of a bed, each stained like the bed under it. They break its outline, and lie against
/// the sleepers. The largest third come first, and then the rest.
fn loose(bed: &Mesh) -> [Mesh; 2] {
    const TO_A_SQUARE_METRE: f32 = 42.0;
    let (mut random, mut meshes) = (noise::Random::new(5), [Mesh::default(), Mesh::default()]);
    for triangle in bed.indices.chunks_exact(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| bed.vertices[triangle[corner] as usize]);
        let (u, v) = (b.position - a.position, c.position - a.position);
        for _ in 0..(u.cross(v).z / 2.0 * TO_A_SQUARE_METRE + random.unit()) as usize {
            let shares = Vec2::new(random.unit(), random.unit());
            let shares = if shares.element_sum() > 1.0 { 1.0 - shares } else { shares };
            let middle = a.position + u * shares.x + v * shares.y;
            let under =
                [a, b, c][usize::from(shares.x > 0.4) + usize::from(shares.y > 0.4 && shares.x <= 0.4) * 2];
            let (tone, size, turn) =
                (random.between(0.6, 1.0), random.between(0.035, 0.06), random.between(0.0, 6.3));
            let mesh = &mut meshes[usize::from(size < 0.052)];
            let peak = middle + size * Vec3::new(random.between(-0.5, 0.5), random.between(-0.5, 0.5), 0.8);
            let rim: [Vec3; 4] = std::array::from_fn(|corner| {
                let out = Vec2::from_angle(turn + 1.57 * corner as f32 + random.between(-0.5, 0.5));
                middle + size * (out * random.between(0.6, 1.2)).extend(random.between(-0.3, 0.25))
            });
            let [red, green, blue, _] = under.colour.map(|byte| (f32::from(byte) * tone) as u8);
            for [from, to] in [[0, 1], [1, 2], [2, 3], [3, 0]].map(|edge| edge.map(|corner| rim[corner])) {
                let normal = (to - from).cross(peak - from).normalize();
                for (position, open) in [(from, 130), (to, 130), (peak, 255)] {
                    let (uv, colour) = (position.truncate(), [red, green, blue, open]);
                    mesh.indices.push(mesh.vertices.len() as u32);
                    mesh.vertices.push(Vertex { position, normal, uv, colour, ..under });
                }
            }
        }
    }
    meshes
}

/// Stained by rust under the rails and by oil between them, and darkened by the share `sleepers`.
fn stones(half: &[[f32; 2]], steps: usize, sleepers: f32, canted: bool) -> Mesh {
    let section: Vec<[f32; 2]> = (canted.then_some(CANTED_TOE).into_iter())
        .chain(half.iter().copied())
        .chain(half.iter().rev().filter(|[y, _]| *y > 0.0).map(|&[y, z]| [-y, z]))
        .collect();
    // It tiles along the panel and dies away at the ends, so that panels of any detail meet.
    let lump = |point: Vec3, seed| {
        let along = point.x / PANEL + 0.5;
        noise::tiling(Vec2::new(along, point.y / 6.0 + 0.5), [3, 5], 1, seed)
            * (8.0 * along.min(1.0 - along)).min(1.0)
    };
    let heap = |p: Vec3| p + Vec3::Z * lump(p, 1) * if p.y.abs() > 1.5 { 0.12 } else { 0.04 };
    let mut mesh = built(|b| strip(b.crease(80.0), &section, steps, heap));
    if sleepers == 0.0 {
        // A panel cannot twist, so where cant changes there is a small step to the next. These close it, and
        // are lit as the top is so that it does not show.
        let mut ends = built(|b| caps(b, &section));
        ends.vertices.iter_mut().for_each(|vertex| vertex.normal = Vec3::Z);
        mesh = built(|b| [&mesh, &ends].into_iter().for_each(|part| b.append(part)));
    }
    recolour(&mut mesh, |point, _, _| {
        let band = |middle: f32, width: f32| (1.0 - (point.y.abs().min(2.6) - middle).abs() / width).max(0.0);
        Finish::new([164, 159, 150], 0.92)
            .under(Finish::new([132, 112, 95], 0.92), band(RAIL_OFFSET, 1.1) * 0.85)
            .under(Finish::new([104, 94, 86], 0.85), band(0.0, 0.7) * (0.6 + lump(point, 2)))
            .under(Finish::new([92, 80, 70], 0.9), sleepers * band(0.0, 1.7).ceil())
            .under(Finish::new([156, 144, 120], 0.95), band(2.6, 0.6))
    });
    mesh
}
