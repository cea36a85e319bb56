use std::sync::{Arc, LazyLock};

use glam::{Vec3, vec3};
use tidewater_scene::{Mesh, Model, Part};

use super::{INTERIOR_FROM, patterns::INDOORS};
use crate::{
    lamps::{Glass, Lamp},
    scenery::{self, surfaces::Surface},
};

const BUILDINGS: [&str; 12] = [
    "cottage",
    "terrace",
    "shop",
    "villa",
    "station",
    "signal-box",
    "church",
    "warehouse",
    "watermill",
    "goods-shed",
    "water-tower",
    "boat",
];

/// Each variant that has windows, with its lamps.
static GLAZED: LazyLock<Vec<(Arc<Model>, Vec<Lamp>)>> = LazyLock::new(|| {
    let items = BUILDINGS.map(|id| scenery::item(id).expect("a listed id"));
    let variants = items.into_iter().flat_map(|item| item.variants.into_iter().zip(item.lamps));
    variants.filter(|(model, _)| model.name != "water tank on columns").collect()
});

fn is_glass(part: &Part) -> bool {
    Arc::ptr_eq(&part.material, &Surface::Glass.material())
}

fn is_rooms(part: &Part) -> bool {
    Arc::ptr_eq(&part.material, &INDOORS) && part.pixels_per_metre.end.is_infinite()
}

fn only(model: &Model, test: fn(&Part) -> bool) -> &Part {
    let found = Vec::from_iter(model.parts.iter().filter(|part| test(part)));
    assert_eq!(found.len(), 1, "{}", model.name);
    found[0]
}

/// Möller and Trumbore 1997: how far along a ray each triangle is met, and whether from its front.
fn hits(mesh: &Mesh, from: Vec3, along: Vec3) -> impl Iterator<Item = (f32, bool)> {
    mesh.indices.chunks_exact(3).filter_map(move |triangle| {
        let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize].position);
        let (across, offset) = (along.cross(c - a), from - a);
        let (determinant, up) = ((b - a).dot(across), offset.cross(b - a));
        let [u, v, distance] =
            [offset.dot(across), along.dot(up), (c - a).dot(up)].map(|it| it / determinant);
        (u >= -1e-4 && v >= -1e-4 && u + v <= 1.0001 && distance > 1e-3)
            .then_some((distance, determinant > 0.0))
    })
}

#[test]
fn a_ray_through_a_window_meets_the_room_or_another_window() {
    // The goods shed is open to the air at both ends.
    for (model, _) in GLAZED.iter().filter(|(model, _)| model.name != "goods shed") {
        let (rooms, glass) = (only(model, is_rooms), only(model, is_glass));
        let near = Vec::from_iter(model.parts.iter().filter(|part| part.pixels_per_metre.contains(&50.0)));
        let (mut rays, mut indoors) = (0, 0);
        for pane in glass.mesh.vertices.chunks_exact(4) {
            let (middle, out) = (pane[0].position.lerp(pane[2].position, 0.47), pane[0].normal);
            for (aside, up) in
                [-1.3, -0.4, 0.03, 0.5, 1.2].into_iter().flat_map(|x| [(x, -0.9), (x, 0.02), (x, 0.7)])
            {
                let along = (out.cross(Vec3::Z) * aside + Vec3::Z * up - out).normalize();
                let seen = near.iter().flat_map(|part| {
                    let shown = hits(&part.mesh, middle, along).filter(|hit| hit.1 != is_glass(part));
                    shown.map(|hit| (hit.0, is_glass(part) || std::ptr::eq(*part, rooms)))
                });
                let first = seen.min_by(|a, b| a.0.total_cmp(&b.0));
                let (distance, is_room) =
                    first.unwrap_or_else(|| panic!("{}: sky from {middle} along {along}", model.name));
                assert!(middle.z + along.z * distance > -1.5, "{}: ground from {middle}", model.name);
                (rays, indoors) = (rays + 1, indoors + usize::from(is_room));
            }
        }
        // The rest meet the reveal of a far window, or an arch.
        assert!(indoors * 100 >= rays * 93, "{}: {indoors} of {rays}", model.name);
    }
}

#[test]
fn every_opaque_pane_gives_way_to_glass() {
    for (model, _) in GLAZED.iter() {
        let panes = only(model, |part| Arc::ptr_eq(&part.material, &INDOORS) && !is_rooms(part));
        let glass = &only(model, is_glass).mesh;
        for pane in panes.mesh.vertices.chunks_exact(4) {
            let (middle, out) = (pane[0].position.midpoint(pane[2].position), pane[0].normal);
            assert!(
                hits(glass, middle + 0.05 * out, -out).any(|hit| hit.0 < 0.1),
                "{} at {middle}",
                model.name
            );
        }
    }
}

#[test]
fn rooms_stay_inside_the_walls_and_under_the_roof() {
    for (model, _) in GLAZED.iter().filter(|(model, _)| model.name != "goods shed") {
        let shell = Vec::from_iter(model.parts.iter().filter(|part| part.pixels_per_metre.contains(&5.0)));
        for corner in only(model, is_rooms).mesh.vertices.iter().step_by(7) {
            for along in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z] {
                let from = corner.position + 0.01 * corner.normal - 0.02 * along;
                let along = along + vec3(0.003, 0.002, 0.001);
                let is_covered = shell.iter().any(|part| hits(&part.mesh, from, along).next().is_some());
                assert!(is_covered, "{} at {from} along {along}", model.name);
            }
        }
    }
}

#[test]
fn rooms_drop_out_after_the_fine_parts_and_before_the_shell() {
    for (model, _) in GLAZED.iter() {
        let (rooms, glass) = (only(model, is_rooms), only(model, is_glass));
        assert_eq!([rooms, glass].map(|part| part.pixels_per_metre.start), [INTERIOR_FROM; 2]);
        assert!(!glass.casts_shadow);
        let counts = [5.0, INTERIOR_FROM - 0.1, INTERIOR_FROM, 50.0].map(|size| model.triangles(size));
        assert!(counts[0] > 0 && counts.is_sorted() && counts[1] < counts[2], "{}: {counts:?}", model.name);
        let draws = model.parts.iter().filter(|part| part.pixels_per_metre.contains(&50.0)).count();
        assert!(draws <= 11, "{}: {draws}", model.name);
    }
}

#[test]
fn rooms_are_dim_but_not_black() {
    for (model, _) in GLAZED.iter() {
        let corners = &only(model, is_rooms).mesh.vertices;
        let mean =
            corners.iter().map(|at| f32::from(at.colour[3]) / 255.0).sum::<f32>() / corners.len() as f32;
        assert!((0.2..0.8).contains(&mean), "{}: {mean}", model.name);
    }
}

#[test]
fn a_lit_room_shares_its_switch_with_a_window_and_glows_about_its_bulb() {
    let mut rooms = 0;
    for (model, lamps) in GLAZED.iter() {
        for room in lamps.iter().filter(|lamp| matches!(lamp.glass, Glass::Room(_))) {
            let mut windows = lamps.iter().filter(|lamp| matches!(lamp.glass, Glass::Window(_)));
            assert!(windows.any(|window| window.switch == room.switch && window.hours == room.hours));
            let lit = room.glass.model(4, Some(model));
            let (low, high) = lit.bounds();
            assert!(low.max_element() < 0.0 && high.min_element() > 0.0, "{}", model.name);
            assert!(lit.parts[0].mesh.vertices.iter().all(|corner| corner.glow > 0));
            rooms += 1;
        }
    }
    assert!(rooms > 80, "{rooms}");
}
