use std::{collections::HashMap, f32::consts::TAU};

use glam::{Vec2, Vec3};
use tidewater_scene::{Mesh, Vertex};

use super::*;

fn triangles(mesh: &Mesh) -> impl Iterator<Item = [Vertex; 3]> {
    mesh.indices.chunks_exact(3).map(|triangle| [0, 1, 2].map(|at| mesh.vertices[triangle[at] as usize]))
}

/// The shape must be closed, face outwards and hold `volume`, as it is and when moved, turned and mirrored.
#[track_caller]
fn check_solid(volume: f32, shape: impl Fn(&mut Builder)) {
    let plain = built(&shape);
    let mirrored = built(|b| {
        b.at([1.0, 2.0, 0.5], |b| b.turned(Axis::X, 25.0, |b| b.scaled([1.0, -1.0, 1.0], &shape)));
    });
    let copied = built(|b| b.scaled([-2.0, 0.5, 1.0], |b| b.append(&plain)));
    for mesh in [&plain, &mirrored, &copied] {
        let (mut found, mut edges) = (0.0, HashMap::new());
        for corners in triangles(mesh) {
            let [a, b, c] = corners.map(|corner| corner.position);
            found += a.cross(b).dot(c) / 6.0;
            for corner in corners {
                assert!((corner.normal.length() - 1.0).abs() < 1e-4);
                assert!(corner.normal.dot((b - a).cross(c - a)) > 0.0, "a normal points inwards");
            }
            for edge in [[a, b], [b, c], [c, a]] {
                *edges.entry(edge.map(|end| end.to_array().map(f32::to_bits))).or_insert(0) += 1;
            }
        }
        assert!(edges.iter().all(|(&[from, to], count)| edges.get(&[to, from]) == Some(count)), "not closed");
        assert!((found / volume - 1.0).abs() < 1e-3, "holds {found}, not {volume}");
    }
}

/// The area of a regular polygon whose corners lie on the unit circle.
fn polygon_area(sides: usize) -> f32 {
    sides as f32 / 2.0 * (TAU / sides as f32).sin()
}

#[test]
fn a_box_loses_a_prism_at_each_bevelled_edge() {
    check_solid(6.0, |b| b.cuboid([1.0, 2.0, 3.0], [0.0; 3]));
    // The core, six slabs, twelve triangular prisms and eight tetrahedra.
    let (x, y, z, bevel) = (0.6, 1.6, 2.6, 0.2_f32);
    let volume = x * y * z
        + 2.0 * bevel * (x * y + y * z + z * x)
        + 2.0 * bevel.powi(2) * (x + y + z)
        + 8.0 * bevel.powi(3) / 6.0;
    check_solid(volume, |b| b.bevelled([0.0; 3], [1.0, 2.0, 3.0], bevel));
}

#[test]
fn bevels_leave_the_faces_of_a_box_flat() {
    let mesh = built(|b| b.bevelled([0.0; 3], [1.0, 2.0, 3.0], 0.1));
    assert_eq!(mesh.triangles(), 44);
    assert!(mesh.vertices.iter().all(|vertex| vertex.normal.abs().max_element() > 0.9999));
}

#[test]
fn an_extrusion_may_be_concave_and_run_either_way() {
    let mut ell = [[0.0, 0.0], [2.0, 0.0], [2.0, 1.0], [1.0, 1.0], [1.0, 3.0], [0.0, 3.0]];
    for axis in [Axis::X, Axis::Y, Axis::Z] {
        check_solid(4.0 * 0.5, |b| b.extrude(axis, &ell, 0.25..0.75, 0.0));
        ell.reverse();
    }
    let frustum = 0.1 / 3.0 * (1.0 + 0.8 + 0.64);
    let square = outline::rectangle([0.0, 0.0], [1.0, 1.0]);
    check_solid(1.8 + 2.0 * frustum, |b| b.extrude(Axis::Y, &square, 0.0..2.0, 0.1));
}

#[test]
fn a_lathe_makes_cones_and_rings() {
    for axis in [Axis::X, Axis::Y, Axis::Z] {
        let cone = [[0.0, 0.0], [2.0, 0.0], [0.0, 3.0]];
        check_solid(polygon_area(12) * 4.0, |b| b.lathe(axis, &cone, 12));
        let ring = [[1.0, 0.0], [2.0, 0.0], [2.0, 1.0], [1.0, 1.0], [1.0, 0.0]];
        check_solid(polygon_area(20) * 3.0, |b| b.lathe(axis, &ring, 20));
    }
}

#[test]
fn a_mitred_sweep_holds_its_section_times_its_length() {
    let path = [[0.0, 0.0, 0.0], [0.0, 0.0, 2.0], [3.0, 0.0, 2.0], [3.0, 3.0, 6.0]];
    check_solid(polygon_area(8) * 0.04 * 10.0, |b| b.tube(&path, 0.2, 8));
    check_solid(0.2 * 0.3 * 5.0, |b| b.beam([0.0; 3], [3.0, 0.0, 4.0], 0.2, 0.3));
}

#[test]
fn a_loft_between_squares_is_a_frustum() {
    let square = |half: f32, z: f32| -> Vec<Vec3> {
        outline::rectangle([-half; 2], [half; 2]).iter().map(|point| point.extend(z)).collect()
    };
    for height in [3.0, -3.0] {
        check_solid(4.0 + 2.0 + 1.0, |b| b.loft(&[square(1.0, 0.0), square(0.5, height)]));
    }
}

#[test]
fn a_cylinder_is_smooth_round_its_side_and_creased_at_its_ends() {
    for vertex in built(|b| b.cylinder(Axis::Z, 1.0, 0.0..2.0, 6)).vertices {
        let radial = vertex.position.with_z(0.0);
        assert!(vertex.normal.distance(radial) < 1e-3 || vertex.normal.z.abs() > 0.9999);
    }
}

#[test]
fn a_wall_is_mapped_in_metres_with_v_downwards() {
    let wall = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [4.0, 0.0, 2.0], [0.0, 0.0, 2.0]];
    let mesh = built(|b| b.quad(wall, [4, 2]));
    assert_eq!((mesh.vertices.len(), mesh.triangles()), (15, 16));
    for vertex in mesh.vertices {
        assert_eq!(vertex.normal, Vec3::NEG_Y);
        assert_eq!(vertex.uv, Vec2::new(vertex.position.x, -vertex.position.z));
    }
}

#[test]
fn rivets_stand_on_their_surface_from_end_to_end() {
    let mesh = built(|b| b.rivets([0.0, 1.0, 0.0], [3.0, 1.0, 0.0], 4, Vec3::Y, 0.01));
    assert!(mesh.vertices.iter().all(|vertex| vertex.position.y > 0.9999 && vertex.normal.y > 0.5));
    for x in [0.0, 1.0, 2.0, 3.0] {
        assert!(mesh.vertices.iter().any(|vertex| vertex.position.distance(Vec3::new(x, 1.008, 0.0)) < 1e-4));
    }
}

#[test]
fn a_finish_ends_with_its_scope_and_can_be_weathered() {
    let mut mesh = built(|b| {
        b.finish(Finish::new([200, 100, 40], 0.2));
        b.at(Vec3::ZERO, |b| _ = b.finish(Finish::new([0; 3], 1.0)));
        b.cuboid([0.0; 3], [1.0; 3]);
    });
    recolour(&mut mesh, |at, _, finish| finish.under(Finish::new([100; 3], 1.0), at.z / 2.0));
    for vertex in mesh.vertices {
        let expected =
            if vertex.position.z > 0.5 { ([150, 100, 70, 255], 153) } else { ([200, 100, 40, 255], 51) };
        assert_eq!((vertex.colour, vertex.roughness), expected);
    }
}

#[test]
fn a_floor_sees_half_the_sky_beside_a_wall_and_all_of_it_in_the_open() {
    let corners = [[0.0, -3.0, 0.0], [6.0, -3.0, 0.0], [6.0, 3.0, 0.0], [0.0, 3.0, 0.0]];
    let mut floor = built(|b| b.quad(corners, [6, 2]));
    let wall = built(|b| b.cuboid([-0.5, -3.0, 0.0], [0.0, 3.0, 4.0]));
    Occluder::new(&[&floor, &wall], 0.1).bake(&mut floor);
    let light = |x: f32| {
        let vertex = floor.vertices.iter().find(|vertex| vertex.position.distance(Vec3::X * x) < 0.01);
        f32::from(vertex.unwrap().colour[3]) / 255.0
    };
    assert!((0.45..0.7).contains(&light(0.0)), "{}", light(0.0));
    assert_eq!(light(4.0), 1.0);
}

#[test]
fn piercing_takes_the_area_of_the_window_from_the_near_wall_only() {
    let mut window = [[1.0, 0.0, 1.0], [2.0, 0.0, 0.5], [3.0, 0.0, 1.0], [2.0, 0.0, 1.5]].map(Vec3::from);
    for _ in 0..2 {
        let mut hut = built(|b| b.cuboid([0.0; 3], [4.0, 3.0, 2.0]));
        pierce(&mut hut, &window, 0.1);
        let area =
            |[a, b, c]: [Vertex; 3]| (b.position - a.position).cross(c.position - a.position).dot(a.normal);
        let total = triangles(&hut).map(area).sum::<f32>() / 2.0;
        assert!((total - (52.0 - 1.0)).abs() < 1e-3, "{total}");
        window.reverse();
    }
}

#[test]
fn a_draped_texture_has_no_seam_over_a_barrel() {
    let mesh = built(|b| b.draped(true).lathe(Axis::X, &[[1.0, 0.0], [1.0, 2.0]], 16));
    assert_eq!(mesh.vertices.len(), 2 * 16);
}
