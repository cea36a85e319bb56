use tidewater_scene::gltf::{Forward, Origin};

use super::*;

/// Asserts that every triangle winds about, and has the normal of, this direction in the model's frame.
#[track_caller]
fn assert_faces(model: &Model, way: Vec3) {
    for part in &model.parts {
        for triangle in part.mesh.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| part.mesh.vertices[index as usize]);
            let winding = (b.position - a.position).cross(c.position - a.position).normalize();
            assert!(winding.abs_diff_eq(way, 1e-5) && a.normal.abs_diff_eq(way, 1e-5), "{winding} {a:?}");
        }
    }
}

#[test]
fn lists_strips_fans_and_mirrored_nodes_all_face_the_front() {
    let unindexed = |mode| json!({ "attributes": { "POSITION": 0 }, "mode": mode });
    let mut fan = File::square();
    let round = fan.floats(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]]);
    for file in [
        File::square(),
        File::square().with("meshes/0/primitives/0", unindexed(5)),
        fan.with("meshes/0/primitives/0", unindexed(6))
            .with("meshes/0/primitives/0/attributes/POSITION", json!(round)),
        File::square().with("nodes/0/scale", json!([-1, 2, 1])),
    ] {
        assert_eq!(file.model().triangles(100.0), 2);
        assert_faces(&file.model(), Vec3::X);
    }
    assert_faces(&File::square().with("nodes/0/scale", json!([1, 1, -1])).model(), Vec3::NEG_X);
}

#[test]
fn children_and_instances_are_placed_within_their_parents() {
    let mut file = File::square();
    let places = file.floats(&[[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [0.0, 0.0, 3.0]]);
    let instancing = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": places } } });
    // A quarter turn about z, and twice the size.
    let parent =
        json!({ "children": [1], "translation": [10, 0, 0], "rotation": [0, 0, 1, 1], "scale": [2, 2, 2] });
    let asset = file.with("nodes", json!([parent, { "mesh": 0, "extensions": instancing }])).asset();
    assert_eq!(asset.triangles(), 6);
    assert_box(asset.bounds(), [[8.0, 0.0, 0.0], [10.0, 10.0, 6.0]]);
}

#[test]
fn a_sparse_accessor_replaces_some_elements() {
    let mut file = File::square();
    let (places, values) = (file.view(&[3]), file.view(bytemuck::cast_slice(&[2.0_f32, 3.0, 4.0])));
    let indices = json!({ "bufferView": places, "componentType": 5121 });
    let sparse = json!({ "count": 1, "indices": indices, "values": { "bufferView": values } });
    assert_box(file.with("accessors/0/sparse", sparse).asset().bounds(), [[0.0; 3], [2.0, 3.0, 4.0]]);
}

#[test]
fn settings_scale_turn_and_move_it() {
    let asset = File::square().with("nodes/0/translation", json!([2, 1, 5])).asset();
    let bounds =
        |scale, forward, origin| asset.model(&Settings { scale, forward, origin }).unwrap().bounds().into();
    assert_box(bounds(1.0, Forward::PlusZ, Origin::File), [[5.0, 2.0, 1.0], [5.0, 3.0, 2.0]]);
    assert_box(bounds(1.0, Forward::PlusX, Origin::File), [[2.0, -5.0, 1.0], [3.0, -5.0, 2.0]]);
    assert_box(bounds(4.0, Forward::MinusX, Origin::Base), [[-2.0, 0.0, 0.0], [2.0, 0.0, 4.0]]);
    let corner = Origin::Point(Vec3::new(2.0, 1.0, 4.0));
    assert_box(bounds(2.0, Forward::MinusZ, corner), [[-2.0, -2.0, 0.0], [-2.0, 0.0, 2.0]]);
}

#[test]
fn parts_drop_out_by_name_or_else_by_size() {
    let node = |name: &str, size: f32| json!({ "name": name, "mesh": 0, "scale": [size, size, size] });
    let counts = |nodes: Value| {
        let model = File::square().of_nodes(nodes).model();
        (model.parts.len(), [1.0, 6.0, 11.0, 26.0].map(|pixels| model.triangles(pixels)))
    };
    let named = ["boiler", "tank", "Handrails.001", "cabInterior", "body_rivets"].map(|name| node(name, 9.0));
    assert_eq!(counts(json!(named)), (4, [4, 6, 8, 10]));
    assert_eq!(counts(json!([9.0, 0.25, 0.1, 0.02].map(|size| node("a", size)))), (4, [2, 4, 6, 8]));
    assert_eq!(counts(json!([node("a", 9.0), node("body", 0.02), node("donut", 9.0)])), (1, [6; 4]));
    assert_eq!(counts(json!([node("ladder", 9.0)])), (1, [2; 4]));
}

#[test]
fn wheels_come_off_about_their_own_axles() {
    let node = |name: &str, x: f32, scale: [f32; 3]| json!({ "name": name, "mesh": 0, "translation": [x, 0, 0.7], "scale": scale });
    let file = File::square().of_nodes(json!([
        node("frame", 0.0, [8.0, 3.0, 1.0]),
        node("Wheel.L", 1.0, [2.0; 3]),
        node("frontWheels", 6.0, [1.0; 3]),
        node("wheels", 3.0, [3.0, 1.0, 1.0]),
        node("brake wheel", 4.0, [1.0; 3]),
    ]));
    let vehicle = file.asset().vehicle(&Settings { forward: Forward::PlusX, ..Settings::default() }).unwrap();
    assert_eq!((vehicle.body.triangles(100.0), vehicle.fixed_wheels), (6, 1));
    let [large, small] = &vehicle.wheels[..] else { panic!("{:?}", vehicle.wheels) };
    assert_box([large.centre, small.centre], [[2.0, -0.7, 1.0], [6.5, -0.7, 0.5]]);
    assert_eq!([large.radius, small.radius], [1.0, 0.5]);
    assert_box(small.model.bounds().into(), [[-0.5, 0.0, -0.5], [0.5, 0.0, 0.5]]);
}

#[test]
fn a_bogie_in_one_mesh_gives_up_its_axles() {
    let octagon = |[x, z, radius]: [f32; 3]| {
        let rim = move |step: u8| {
            let (sine, cosine) = (f32::from(step % 8) * std::f32::consts::FRAC_PI_4).sin_cos();
            [x + radius * cosine, 1.0 + radius * sine, z]
        };
        (0..8).flat_map(move |step| [[x, 1.0, z], rim(step), rim(step + 1)])
    };
    // A hub, a wheel on each side of one axle, a lone wheel, and a frame over them.
    let discs = [[0.0, 1.1, 0.2], [0.0, 1.0, 1.0], [0.0, -1.0, 1.0], [3.0, 1.0, 1.0]];
    let frame = [[0.0, 1.0, 2.0], [3.0, 1.0, 2.0], [1.5, 2.0, 2.0]];
    let mut file = File::square();
    let positions = file.floats(&Vec::from_iter(discs.into_iter().flat_map(octagon).chain(frame)));
    let file = file.with("meshes/0/primitives/0", json!({ "attributes": { "POSITION": positions } }));
    let asset = file.with("nodes/0/name", json!("wheels")).asset();
    let vehicle = asset.vehicle(&Settings { forward: Forward::PlusX, ..Settings::default() }).unwrap();
    let mut found =
        Vec::from_iter(vehicle.wheels.iter().map(|it| (it.model.triangles(1e3), it.centre.x, it.radius)));
    found.sort_by_key(|wheel| wheel.0);
    assert_eq!((found, vehicle.body.triangles(1e3)), (vec![(8, 3.0, 1.0), (24, 0.0, 1.0)], 1));
}

#[test]
fn a_hub_turns_with_the_wheel_that_it_hangs_from() {
    let hub = json!({ "name": "wheel_hub", "mesh": 0, "translation": [0.4, 0.4, 0], "scale": [0.2, 0.2, 1] });
    let file = File::square().with("nodes", json!([{ "name": "wheel", "mesh": 0, "children": [1] }, hub]));
    let vehicle = file.asset().vehicle(&Settings { forward: Forward::PlusX, ..Settings::default() }).unwrap();
    assert_eq!(Vec::from_iter(vehicle.wheels.iter().map(|wheel| wheel.model.triangles(1e3))), [4]);
}

#[test]
fn a_bogie_of_over_half_a_million_triangles_is_left_whole() {
    let point = json!({ "attributes": { "POSITION": 0 }, "indices": 3 });
    let mut file = File::square();
    file.add("accessors", json!({ "componentType": 5121, "type": "SCALAR", "count": 3000 }));
    // A round disc of four triangles, which would turn, and 500,000 more in a point off to its side.
    let rim = [[2.0, 1.0, 0.0], [3.0, 2.0, 0.0], [4.0, 1.0, 0.0], [3.0, 0.0, 0.0]];
    let disc =
        file.floats(&Vec::from_iter((0..4).flat_map(|at| [[3.0, 1.0, 0.0], rim[at], rim[(at + 1) % 4]])));
    let wheels = |copies: usize| {
        let primitives =
            [vec![point.clone(); copies], vec![json!({ "attributes": { "POSITION": disc } })]].concat();
        let file =
            file.clone().with("meshes/0/primitives", primitives.into()).with("nodes/0/name", json!("wheels"));
        let vehicle =
            file.asset().vehicle(&Settings { forward: Forward::PlusX, ..Settings::default() }).unwrap();
        (vehicle.wheels.len(), vehicle.fixed_wheels)
    };
    assert_eq!([1, 500].map(wheels), [(1, 0), (0, 1)]);
}
