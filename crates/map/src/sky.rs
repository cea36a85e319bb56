//! The 2D skybox, the sun's place and the fog.

use std::sync::Arc;

use glam::{DVec3, Vec2, Vec3};
use tidewater_brush::Map;
use tidewater_game::Content;
use tidewater_scene::{Fog, Mesh, Model, Part, Prelit, Sky, Vertex};

use crate::{
    METRES_PER_UNIT,
    light::{Atlas, Lights},
    look::{Look, linear},
};

/// The end of each side's name, the way that it lies, and the right and the top of its picture.
const SIDES: [(&str, [Vec3; 3]); 6] = [
    ("rt", [Vec3::X, Vec3::NEG_Y, Vec3::Z]),
    ("lf", [Vec3::NEG_X, Vec3::Y, Vec3::Z]),
    ("bk", [Vec3::Y, Vec3::X, Vec3::Z]),
    ("ft", [Vec3::NEG_Y, Vec3::NEG_X, Vec3::Z]),
    ("up", [Vec3::Z, Vec3::NEG_Y, Vec3::NEG_X]),
    ("dn", [Vec3::NEG_Z, Vec3::NEG_Y, Vec3::X]),
];

/// The pictures that the map names, on a box so large that it does not seem to move. `None` if there are none.
pub(crate) fn painted(map: &Map, content: &Content, atlas: &Atlas) -> Option<Arc<Model>> {
    let name = map.world.text("skyname")?;
    let side = |(end, [out, right, top]): (&str, [Vec3; 3])| {
        let vmt = content.material(&format!("skybox/{name}{end}"));
        vmt.text("$basetexture").and_then(|name| content.texture(name))?;
        let transform = vmt.transform("$basetexturetransform").unwrap_or_default();
        let corner = |uv: Vec2| Vertex {
            position: (out + right * (2.0 * uv.x - 1.0) + top * (1.0 - 2.0 * uv.y))
                * 1.1
                * Prelit::SKY_DISTANCE,
            normal: -out,
            uv: transform.transform_point2(uv),
            facing: atlas.full(),
            colour: [255; 4],
            roughness: 255,
            ..Vertex::default()
        };
        let vertices = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(corner).into();
        let material = Look::new(&vmt, content, 1024).material(Some(&atlas.texture));
        Some(Part::new(Mesh { vertices, indices: vec![0, 1, 2, 0, 2, 3] }, &Arc::new(material)).shadowless())
    };
    let parts = Vec::from_iter(SIDES.into_iter().filter_map(side));
    (!parts.is_empty()).then(|| Arc::new(Model { name: format!("skybox/{name}"), parts }))
}

/// The renderer's own sky, with the map's sun in it. It shows where the map's pictures are not there.
pub(crate) fn natural(lights: &Lights) -> Sky {
    let sun = lights.daylight.map_or_else(|| Sky::direction(220.0, 50.0), |daylight| daylight.to_sun);
    // By night the moon casts the shadows.
    let moon = if sun.z < 0.0 { sun } else { DVec3::NEG_Z };
    Sky { sun, moon, ..Sky::default() }
}

/// That of the first `env_fog_controller`, if it is on.
pub(crate) fn fog(map: &Map) -> Option<Fog> {
    let (_, entity) = map.of_class("env_fog_controller").next()?;
    entity.number("fogenable").filter(|is_on| *is_on != 0.0)?;
    let metres = |key| (entity.number(key).unwrap_or(0.0).clamp(-1e6, 1e6) * METRES_PER_UNIT) as f32;
    Some(Fog {
        colour: linear((entity.vector("fogcolor")? / 255.0).as_vec3().into()),
        distances: ["fogstart", "fogend"].map(metres),
        density: entity.number("fogmaxdensity").filter(|it| (0.0..=1.0).contains(it)).unwrap_or(1.0) as f32,
    })
}
