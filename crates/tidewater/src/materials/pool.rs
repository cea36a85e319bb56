//! Somewhere to see water: a tiled pool whose floor slopes from a beach to a deep end, with things to mirror.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec2, Vec3, vec3};
use tidewater_material::{Encoding, Material, Standard, Texture};
use tidewater_scene::{Camera, Mesh, Model, Part, Sheet, Vertex, Water};

/// Half the side of the water, in metres. Its surface is at 0.
const HALF: f32 = 5.0;
/// The height of the deck round it.
const DECK: f32 = 0.25;
const DEPTH: f32 = 4.0;

/// Low enough for the water to mirror much, and high enough to see into it.
pub const CAMERA: Camera =
    Camera { eye: DVec3::new(-3.0, -9.5, 3.6), at: DVec3::new(0.0, 0.5, -0.4), fov: 45.0 };

pub fn water(material: Arc<Material>) -> Water {
    let outline =
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|it| DVec2::from(it) * f64::from(HALF));
    Water { bottom: f64::from(-DEPTH), ..Water::new(Sheet::within(&outline, |_| Vec2::ZERO), material, 0.0) }
}

pub fn model() -> Model {
    let mut mesh = Mesh::default();
    let (pale, far) = ([225, 222, 210, 255], 3_000.0);
    let floor = |x: f32, y| vec3(x, y, if x < 0.0 { DECK - 0.01 } else { -DEPTH });
    add_face(
        &mut mesh,
        [floor(-HALF, -HALF), floor(HALF, -HALF), floor(HALF, HALF), floor(-HALF, HALF)],
        pale,
    );
    for (out, along) in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|out| (out, out.perp())) {
        let at = |reach: f32, side: f32, z| ((out + along * side) * reach).extend(z);
        let [right, left] = [-1.0, 1.0].map(|side| at(HALF, side, DECK));
        add_face(&mut mesh, [left.with_z(-DEPTH), right.with_z(-DEPTH), right, left], pale);
        add_face(&mut mesh, [left, right, at(far, -1.0, DECK), at(far, 1.0, DECK)], [150, 148, 140, 255]);
    }
    for (x, colour) in [(-2.5, [190, 50, 40, 255]), (0.5, [235, 235, 230, 255]), (3.5, [220, 160, 30, 255])] {
        add_pillar(&mut mesh, Vec2::new(x, 3.2), colour);
    }
    let tiles = Texture::generate(128, Encoding::Colour, |uv| {
        let shade = if (uv - 0.5).abs().max_element() > 0.475 { 0.3 } else { 0.75 };
        [shade, shade, shade, 1.0]
    });
    let look = Standard { colour_map: Some(tiles.into()), texture_scale: 2.0, ..Standard::default() };
    Model { name: "pool".to_owned(), parts: vec![Part::new(mesh, &Arc::new(look.build("pool")))] }
}

fn add_pillar(mesh: &mut Mesh, middle: Vec2, colour: [u8; 4]) {
    let corners =
        [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)].map(|it| middle + 0.3 * it);
    add_face(mesh, corners.map(|corner| corner.extend(2.2)), colour);
    for (from, to) in (0..4).map(|side| (corners[side], corners[(side + 1) % 4])) {
        add_face(mesh, [from.extend(-DEPTH), to.extend(-DEPTH), to.extend(2.2), from.extend(2.2)], colour);
    }
}

/// The corners run anticlockwise as it is seen. Its texture is laid in metres.
fn add_face(mesh: &mut Mesh, corners: [Vec3; 4], colour: [u8; 4]) {
    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize();
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(corners.map(|position| {
        let uv = if normal.z > 0.0 {
            position.truncate()
        } else {
            Vec2::new(position.cross(normal).z, position.z)
        };
        Vertex { position, normal, uv, colour, roughness: 200, ..Vertex::default() }
    }));
    mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
}
