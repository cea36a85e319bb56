//! One mesh with fewer triangles, by edge collapse (Garland and Heckbert 1997, as meshoptimizer does it).
//!
//! Corners are only ever moved onto other corners, so the result is a list of indices into the same vertices.

use glam::{Vec2, Vec3};
use meshopt::{SimplifyOptions, VertexDataAdapter};
use tidewater_scene::{Mesh, Vertex};

use super::{Level, likeness::Likeness};

/// What a change of one in each of a corner's [`looks`] costs, over a square as wide as the error that is allowed.
/// Since that goes by area, a handrail outlasts a rivet that is no thinner.
const WEIGHTS: [f32; 10] = [0.3, 0.3, 0.3, 0.7, 0.7, 0.7, 0.25, 0.5, 0.1, 0.1];
/// A level may lose this share of the mesh's outlines, and a strip as wide as its error.
const OUTLINE_LOST: f32 = 0.2;
/// The shares of the error that are tried, until the outline is kept.
const TRIES: [f32; 4] = [1.0, 0.6, 0.35, 0.15];
/// The radians by which a bent copy is taken to turn from end to end.
const TURN: f32 = 0.1;

/// The indices of a level of a mesh. A caster keeps only its shape, and shares its corners wherever they coincide.
pub(super) fn simplified(mesh: &Mesh, level: Level) -> Option<Vec<u32>> {
    let (places, size) = places(mesh, level.is_bent)?;
    let positions = VertexDataAdapter::new(bytemuck::cast_slice(&places), size_of::<Vec3>(), 0).ok()?;
    let welded = level.is_caster.then(|| meshopt::generate_shadow_indices(&mesh.indices, &positions));
    // The smallest lamp shows at night.
    let mut locked = Vec::from_iter(mesh.vertices.iter().map(|vertex| vertex.glow > 0));
    let looks = if level.is_caster { Vec::new() } else { looks(mesh) };
    let options = SimplifyOptions::ErrorAbsolute;
    let within = |error: f32, locked: &[bool]| match &welded {
        Some(indices) => {
            meshopt::simplify(indices, &positions, 0, error, options | SimplifyOptions::Sparse, None)
        }
        None => meshopt::simplify_with_attributes_and_locks(
            &mesh.indices,
            &positions,
            looks.as_flattened(),
            &WEIGHTS,
            size_of_val(&WEIGHTS),
            locked,
            0,
            error,
            options | SimplifyOptions::Permissive,
            None,
        ),
    };
    let likeness = Likeness::of(mesh, &places, meshopt::generate_position_remap(&positions));
    // With more, nothing would be left.
    let most = level.error().min(size.length() / 4.0);
    let most_lost = OUTLINE_LOST * likeness.area() + most * size.length();
    for error in TRIES.map(|share| share * most) {
        let mut indices = within(error, &locked);
        let verdict = likeness.judge(&indices);
        if indices.is_empty() || verdict.lost > most_lost {
            continue;
        }
        // What lies on bodywork stays over it if it is left as it is, since bodywork bulges and so is simplified inwards.
        let is_sunk = |corner: &usize| !level.is_caster && likeness.is_sunk(&verdict, *corner, error);
        let sunk = Vec::from_iter((0..places.len()).filter(is_sunk));
        if !sunk.is_empty() {
            sunk.into_iter().for_each(|corner| locked[corner] = true);
            indices = within(error, &locked);
        }
        meshopt::optimize_vertex_cache_in_place(&mut indices, mesh.vertices.len());
        return Some(indices);
    }
    None
}

/// Where the corners are, and the size of a box round them. Cards that turn have no such places.
fn places(mesh: &Mesh, is_bent: bool) -> Option<(Vec<Vec3>, Vec3)> {
    let is_fixed = |vertex: &Vertex| vertex.facing == Vec2::ZERO && vertex.position.is_finite();
    let is_sound = mesh.indices.len().is_multiple_of(3)
        && mesh.indices.iter().all(|index| (*index as usize) < mesh.vertices.len());
    if !(is_sound && mesh.vertices.iter().all(is_fixed)) {
        return None;
    }
    let all = mesh.vertices.iter().map(|vertex| vertex.position);
    let (low, high) = all.clone().fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
    // Bending it first keeps the cuts across it that bending needs.
    let bend = if is_bent { TURN / (high.x - low.x).max(1.0) } else { 0.0 };
    let bent = |at: Vec3| at + Vec3::Y * bend * (at.x - low.x.midpoint(high.x)).powi(2) / 2.0;
    Some((all.map(bent).collect(), high - low))
}

/// For each corner: its normal, its colour, its openness, its finish, and its place in the texture in metres.
fn looks(mesh: &Mesh) -> Vec<[f32; WEIGHTS.len()]> {
    let edges =
        mesh.indices.chunks_exact(3).map(|it| [it[0], it[1]].map(|index| &mesh.vertices[index as usize]));
    let (metres, repeats) = edges.fold((0.0, 0.0), |(metres, repeats), [a, b]| {
        (metres + a.position.distance(b.position), repeats + a.uv.distance(b.uv))
    });
    let look = |vertex: &Vertex| {
        let share = |byte: u8| f32::from(byte) / 255.0;
        let ([x, y, z], [red, green, blue, open]) = (vertex.normal.into(), vertex.colour.map(share));
        let finish = share(vertex.metallic) + share(vertex.tinted) - share(vertex.roughness);
        let [u, v] = (vertex.uv * if repeats > 0.0 { metres / repeats } else { 0.0 }).into();
        [x, y, z, red, green, blue, open, finish, u, v]
    };
    mesh.vertices.iter().map(look).collect()
}

#[cfg(test)]
mod tests {
    use tidewater_kit::modelling::{Axis, Builder, Finish, outline};

    use super::*;

    /// The level whose error is 6.25 cm.
    const LEVEL: Level = Level { rung: 5, is_caster: false, is_bent: false };

    fn built(shapes: impl FnOnce(&mut Builder)) -> Mesh {
        let mut b = Builder::new();
        shapes(&mut b);
        b.build()
    }

    fn triangles(mesh: &Mesh, level: Level) -> Vec<[Vec3; 3]> {
        let indices = simplified(mesh, level).unwrap_or_else(|| mesh.indices.clone());
        let corners = |it: &[u32]| [0, 1, 2].map(|corner| mesh.vertices[it[corner] as usize].position);
        indices.chunks_exact(3).map(corners).collect()
    }

    #[test]
    fn a_ball_keeps_within_twice_the_error_with_a_tenth_of_its_triangles() {
        let ball = built(|b| b.lathe(Axis::Z, &outline::arc([0.0; 2], [1.0; 2], [-90.0, 90.0], 48), 96));
        for is_caster in [false, true] {
            let coarse = triangles(&ball, Level { is_caster, ..LEVEL });
            let deepest = coarse.iter().map(|[a, b, c]| 1.0 - (a + b + c).length() / 3.0).fold(0.0, f32::max);
            assert!(
                deepest < 2.0 * 0.0625 && coarse.len() * 10 < ball.triangles(),
                "{deepest} m, {}",
                coarse.len()
            );
        }
    }

    #[test]
    fn a_fence_of_boards_narrower_than_the_error_is_still_a_fence() {
        let board = |b: &mut Builder, x: f32| b.cuboid([x, 0.0, 0.0], [x + 0.04, 0.01, 1.5]);
        let fence = built(|b| (0..100).for_each(|index| board(b, 0.05 * index as f32)));
        let shown = triangles(&fence, Level { is_caster: true, ..LEVEL });
        let area: f32 = shown.iter().map(|[a, b, c]| (b - a).cross(c - a).y.max(0.0) / 2.0).sum();
        assert!(area > 0.7 * 100.0 * 0.04 * 1.5, "{area} square metres");
    }

    #[test]
    fn a_bent_panel_keeps_cuts_across_it_and_a_straight_one_does_not() {
        let corners = [[-12.0, 0.0, 0.0], [12.0, 0.0, 0.0], [12.0, 0.0, 1.0], [-12.0, 0.0, 1.0]];
        let panel = built(|b| b.quad(corners, [24, 1]));
        let longest = |is_bent| {
            let spans = triangles(&panel, Level { is_bent, ..LEVEL })
                .into_iter()
                .map(|[a, b, c]| (a.max(b).max(c) - a.min(b).min(c)).x);
            spans.fold(0.0, f32::max)
        };
        assert!(longest(false) == 24.0 && longest(true) < 20.0, "{} and {}", longest(false), longest(true));
    }

    #[test]
    fn a_panel_on_curved_bodywork_does_not_sink_into_it() {
        let arc = |radius: f32, span: f32, half_height: f32| {
            let row = |z: f32| {
                Vec::from_iter(
                    (-12..=12).map(|step| (Vec2::from_angle(span * step as f32 / 12.0) * radius).extend(z)),
                )
            };
            [row(-half_height), row(half_height)]
        };
        let nose = built(|b| {
            b.finish(Finish::new([30, 80, 40], 0.5)).sheet(&arc(2.0, 1.0, 1.0));
            b.finish(Finish::new([230, 190, 40], 0.5)).sheet(&arc(2.004, 0.37, 0.5));
        });
        let (panel, body): (Vec<_>, Vec<_>) =
            triangles(&nose, LEVEL).into_iter().partition(|it| it[0].z.abs() < 0.9);
        let least_radius =
            panel.iter().map(|[a, b, c]| (a + b + c).truncate().length() / 3.0).fold(9.0, f32::min);
        assert!((2.0..2.01).contains(&least_radius) && body.len() < 24, "{least_radius} m, {}", body.len());
    }

    #[test]
    fn a_lamp_smaller_than_the_error_is_kept() {
        let post = built(|b| {
            b.cylinder(Axis::Z, 0.5, 0.0..3.0, 32);
            b.finish(Finish::new([255; 3], 0.5).glowing(200)).cuboid([0.0, 0.0, 3.1], [0.01, 0.01, 3.11]);
        });
        assert_eq!(triangles(&post, LEVEL).iter().filter(|corners| corners[0].z > 3.05).count(), 12);
    }
}
