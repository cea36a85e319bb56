//! What a finding is about.

use std::sync::Arc;

use glam::DVec3;
use tidewater_brush::{Bounds, Entity, Map, Place, Solid};
use tidewater_input::{Remark, printable};

use super::spaced;

/// Half the side of the box that stands for a point entity.
const POINT_BOX: f64 = 12.0;
/// The most sides of an entity that are lit up.
const MOST_SIDES: usize = 1500;

/// What is lit up in the picture.
#[derive(Clone, Default)]
pub struct Focus {
    pub name: String,
    pub position: Option<DVec3>,
    pub polygons: Vec<Vec<DVec3>>,
}

impl Focus {
    /// The brush, side or entity that is written where a remark points, and the remark's position.
    pub fn of(remark: &Remark, map: &Map) -> Option<Self> {
        let position = remark.finding.position.map(DVec3::from);
        let start = remark.finding.span.as_ref().map(|span| span.start);
        let is_meant =
            |place: &Place| Some(place.span.start) == start && Arc::ptr_eq(&place.source, &remark.source);
        let brushes = map
            .solids
            .iter()
            .filter(|solid| is_meant(&solid.place) || solid.sides.iter().any(|side| is_meant(&side.place)));
        let brushes = brushes.map(|solid| Self::brushes(format!("Brush {}", solid.id), [solid]));
        let entities = map.entities.iter().filter(|it| is_meant(&it.place)).map(|it| Self::entity(it, map));
        // Each copy of an instance is written in the same place.
        let distance = |focus: &Self| position.map_or(0.0, |at| focus.bounds().centre().distance(at));
        let found = brushes.chain(entities).filter(|it| !it.polygons.is_empty());
        match found.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            Some(found) => Some(Self { position, ..found }),
            None => position.map(|at| Self { name: spaced(at), position, polygons: Vec::new() }),
        }
    }

    fn brushes<'a>(name: String, solids: impl IntoIterator<Item = &'a Solid>) -> Self {
        let sides = solids.into_iter().flat_map(|solid| &solid.sides).take(MOST_SIDES);
        Self { name, position: None, polygons: sides.map(|side| side.winding.clone()).collect() }
    }

    fn entity(entity: &Entity, map: &Map) -> Self {
        let name = printable(&format!("{} {}", entity.class, entity.id));
        let Some(origin) = entity.origin.filter(|_| entity.solids.is_empty()) else {
            return Self::brushes(name, entity.solids.iter().map(|solid| &map.solids[*solid]));
        };
        let face = |index: usize| {
            let [out, along, up] = [0, 1, 2].map(|turn| DVec3::AXES[(index + turn) % 3] * POINT_BOX);
            let middle = origin + if index < 3 { out } else { -out };
            vec![middle + along + up, middle - along + up, middle - along - up, middle + along - up]
        };
        Self { name, position: None, polygons: (0..6).map(face).collect() }
    }

    fn bounds(&self) -> Bounds {
        Bounds::around(self.polygons.iter().flatten())
    }

    /// The point to look at.
    pub fn middle(&self) -> DVec3 {
        self.position.unwrap_or_else(|| self.bounds().centre())
    }
}
