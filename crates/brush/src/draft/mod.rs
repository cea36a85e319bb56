//! Maps made in code, for tests and the benchmark, and written as Hammer would save them.
//!
//! ```
//! use tidewater_brush::draft::{Draft, Shape, Thing};
//!
//! let mut draft = Draft::new();
//! draft.room([0.0, 0.0, 0.0], [512.0, 512.0, 256.0], "brick/brickwall001a");
//! draft.add(Shape::water([0.0, 0.0, 0.0], [512.0, 512.0, 48.0], "nature/water_canals_water2"));
//! draft.entity(Thing::at("light", [256.0, 256.0, 200.0]).with("_light", "255 255 255 200"));
//! assert_eq!(draft.text().matches("solid").count(), 7);
//! ```

mod shape;
mod text;
mod town;

use glam::DVec3;

pub use shape::Shape;
use text::Text;
pub use town::town;

use crate::map::spaced;

/// The material of sides that are never drawn.
pub const NODRAW: &str = "tools/toolsnodraw";
/// The material of sides that show the sky.
pub const SKY: &str = "tools/toolsskybox";
/// The thickness of the walls of a room.
pub const WALL: f64 = 16.0;

/// A map being made. Ids count up from 2, in the order in which things are added.
#[derive(Clone, Debug)]
pub struct Draft {
    keys: Vec<(String, String)>,
    world: Text,
    entities: Text,
    camera: Option<[DVec3; 2]>,
    last_id: i64,
}

/// An entity being made.
#[derive(Clone, Debug)]
pub struct Thing {
    keys: Vec<(String, String)>,
    outputs: Vec<(String, String)>,
    shapes: Vec<Shape>,
}

impl Default for Draft {
    fn default() -> Self {
        Self::new()
    }
}

impl Draft {
    /// An empty map, of version 1.
    pub fn new() -> Self {
        let keys = [("mapversion", "1"), ("classname", "worldspawn"), ("skyname", "sky_day01_01")];
        let keys = keys.map(|(key, value)| (key.into(), value.into())).into();
        Self { keys, world: Text::at_depth(1), entities: Text::at_depth(0), camera: None, last_id: 1 }
    }

    /// Sets a key of the worldspawn.
    pub fn set(&mut self, key: &str, value: impl ToString) {
        set(&mut self.keys, key, value.to_string());
    }

    /// Saves an editor camera.
    pub fn camera(&mut self, eye: impl Into<DVec3>, at: impl Into<DVec3>) {
        self.camera = Some([eye.into(), at.into()]);
    }

    /// Adds a brush to the world, and gives its id. Its sides have the next ids.
    pub fn add(&mut self, shape: Shape) -> i64 {
        shape.write(&mut self.world, &mut self.last_id)
    }

    /// Adds brushes to the world.
    pub fn add_all(&mut self, shapes: impl IntoIterator<Item = Shape>) {
        for shape in shapes {
            self.add(shape);
        }
    }

    /// Adds the six [`Shape::walls`] round a box of air.
    pub fn room(&mut self, min: impl Into<DVec3>, max: impl Into<DVec3>, material: &str) {
        self.add_all(Shape::walls(min, max, material));
    }

    /// Adds an entity, and gives its id.
    pub fn entity(&mut self, thing: Thing) -> i64 {
        self.last_id += 1;
        let id = self.last_id;
        self.entities.block("entity", |text| {
            text.key("id", id);
            text.keys(&thing.keys);
            if !thing.outputs.is_empty() {
                text.block("connections", |text| text.keys(&thing.outputs));
            }
            for shape in &thing.shapes {
                shape.write(text, &mut self.last_id);
            }
        });
        id
    }

    /// The VMF.
    pub fn text(&self) -> String {
        let mut text = Text::at_depth(0);
        text.block("versioninfo", |text| {
            text.key("editorversion", 400);
            text.key("mapversion", &self.keys[0].1);
            text.key("formatversion", 100);
            text.key("prefab", 0);
        });
        text.block("world", |text| {
            text.key("id", 1);
            text.keys(&self.keys);
            text.append(&self.world);
        });
        text.append(&self.entities);
        text.block("cameras", |text| {
            text.key("activecamera", if self.camera.is_some() { 0 } else { -1 });
            if let Some([eye, at]) = self.camera {
                text.block("camera", |text| {
                    text.key("position", format!("[{}]", spaced(eye)));
                    text.key("look", format!("[{}]", spaced(at)));
                });
            }
        });
        text.into_string()
    }
}

impl Thing {
    /// A brush entity, with no origin.
    pub fn of(class: &str, shapes: impl IntoIterator<Item = Shape>) -> Self {
        let keys = vec![("classname".into(), class.into())];
        Self { keys, outputs: Vec::new(), shapes: shapes.into_iter().collect() }
    }

    /// A point entity.
    pub fn at(class: &str, origin: impl Into<DVec3>) -> Self {
        Self::of(class, []).with("origin", spaced(origin.into()))
    }

    /// Sets a key.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        set(&mut self.keys, key, value.to_string());
        self
    }

    /// Adds an output that fires at once, and any number of times.
    #[must_use]
    pub fn on(mut self, event: &str, target: &str, input: &str, parameter: &str) -> Self {
        self.outputs.push((event.into(), format!("{target},{input},{parameter},0,-1")));
        self
    }
}

fn set(keys: &mut Vec<(String, String)>, key: &str, value: String) {
    match keys.iter_mut().find(|(own, _)| own == key) {
        Some((_, own)) => *own = value,
        None => keys.push((key.into(), value)),
    }
}
