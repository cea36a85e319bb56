//! Maps made in code, and the scenes that come of them.

mod corpus;
mod faces;
mod light;
mod water;

use glam::{DVec3, Vec2, Vec3};
use tidewater_brush::{
    Compiled, Map, compile,
    draft::{Draft, Thing},
};
use tidewater_game::Content;
use tidewater_input::Source;
use tidewater_map::{Lighting, METRES_PER_UNIT, MapStage};
use tidewater_material::{LIGHT_MAP_RANGE, linear_from_srgb};
use tidewater_scene::{Part, Vertex, Zone};

const STONE: &str = "concrete/concretewall001a";
const BLACK: &str = "tile/black01";
const SKY: &str = "tools/toolsskybox";

struct Shown {
    map: Map,
    compiled: Compiled,
    stage: MapStage,
}

/// A room 1024 units square and 512 high, with a player in a corner.
fn room(material: &str) -> Draft {
    let mut draft = Draft::new();
    draft.room([-512.0, -512.0, 0.0], [512.0, 512.0, 512.0], material);
    draft.entity(Thing::at("info_player_start", [-480.0, -480.0, 200.0]));
    draft
}

impl Shown {
    fn new(draft: &Draft) -> Self {
        let content = Content::none();
        let map = Map::read(Source::new("test.vmf", draft.text()), None, &content);
        let compiled = compile(&map, &content);
        assert!(compiled.leak.is_none());
        Self { stage: MapStage::new(&map, &compiled, &content, Lighting::Own), map, compiled }
    }

    /// With the eye in the map's units.
    fn go(&mut self, time: f64, eye: [f64; 3]) {
        self.stage.update((&self.map, &self.compiled), time, DVec3::from(eye) * METRES_PER_UNIT, None);
    }

    /// Every triangle in some zones, with its positions in the map's units.
    fn triangles(&self, is_wanted: fn(Zone) -> bool) -> Vec<(&Part, [Vertex; 3])> {
        let scene = self.stage.scene();
        let instances =
            scene.groups().values().flat_map(|group| group.iter()).filter(|it| is_wanted(it.zone));
        let parts = instances.flat_map(|instance| &scene.models()[instance.model.index()].parts);
        let triangles = parts.flat_map(|part| {
            let vertex = |index: u32| {
                let own = part.mesh.vertices[index as usize];
                Vertex { position: own.position / METRES_PER_UNIT as f32, ..own }
            };
            part.mesh.indices.as_chunks().0.iter().map(move |triangle| (part, triangle.map(vertex)))
        });
        triangles.collect()
    }

    /// What the light map holds for a point of a floor: the light, and the share of the sun.
    fn light_at(&self, point: [f32; 3]) -> (Vec3, f32) {
        let place = |(part, corners): (_, [Vertex; 3])| {
            let [a, b, c] = corners.map(|it| (it.position - Vec3::from(point)).truncate());
            let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let is_here = areas.min_element() >= 0.0 && areas.element_sum() > 0.0;
            let place: Vec2 = corners.iter().zip(areas.to_array()).map(|(it, area)| it.facing * area).sum();
            let is_level = corners.iter().all(|it| (it.position.z - point[2]).abs() < 0.01);
            (is_here && is_level).then_some((part, place / areas.element_sum()))
        };
        let (part, place): (&Part, _) = self.triangles(is_cell).into_iter().find_map(place).unwrap();
        let map = &part.material.techniques[0].passes[0].textures[1].texture;
        let [x, y] = (place * Vec2::new(map.width as f32, map.height as f32)).to_array();
        let [red, green, blue, sun] =
            map.levels[0][y as usize * map.width + x as usize].map(|it| f32::from(it) / 255.0);
        (Vec3::new(red, green, blue).map(linear_from_srgb) * LIGHT_MAP_RANGE, sun)
    }
}

fn is_cell(zone: Zone) -> bool {
    matches!(zone, Zone::Cell(_))
}
