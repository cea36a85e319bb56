//! Brushes made in code.

use glam::{DVec2, DVec3};

use super::{NODRAW, WALL, text::Text};
use crate::{Bounds, TextureAxis, map::spaced, polygon, read::grid, rotation};

/// A convex brush being made. Where a side is picked by `facing`, it is the one that faces most nearly that way.
#[derive(Clone, Debug)]
pub struct Shape {
    faces: Vec<Face>,
}

#[derive(Clone, Debug)]
struct Face {
    /// Anticlockwise seen from outside.
    points: Vec<DVec3>,
    material: String,
    /// The power, and the distance and alpha of each point. The first point of the face is the start.
    displacement: Option<(u32, Vec<(f64, f64)>)>,
}

impl Shape {
    /// A box. Its sides are the top, the bottom, south, east, north and west.
    pub fn block(min: impl Into<DVec3>, max: impl Into<DVec3>, material: &str) -> Self {
        let (min, max) = (min.into(), max.into());
        Self::prism(&[[min.x, min.y], [max.x, min.y], [max.x, max.y], [min.x, max.y]], min.z, max.z, material)
    }

    /// An upright prism on a convex outline that runs anticlockwise seen from above.
    pub fn prism(outline: &[[f64; 2]], bottom: f64, top: f64, material: &str) -> Self {
        let at = |z| Vec::from_iter(outline.iter().map(|&point| DVec2::from(point).extend(z)));
        Self::swept(&at(bottom), DVec3::Z * (top - bottom), material)
    }

    /// The half of a box under a slope that rises towards the east.
    pub fn wedge(min: impl Into<DVec3>, max: impl Into<DVec3>, material: &str) -> Self {
        let (min, max) = (min.into(), max.into());
        Self::swept(&[min, max.with_y(min.y), min.with_x(max.x)], DVec3::Y * (max.y - min.y), material)
    }

    /// A box of water as it should be made: nodraw, but for its top.
    pub fn water(min: impl Into<DVec3>, max: impl Into<DVec3>, material: &str) -> Self {
        Self::block(min, max, NODRAW).painted(DVec3::Z, material)
    }

    /// The brushes, [`WALL`] thick, round a box of air: west, east, south, north, floor and ceiling.
    pub fn walls(min: impl Into<DVec3>, max: impl Into<DVec3>, material: &str) -> [Self; 6] {
        let (min, max) = (min.into(), max.into());
        std::array::from_fn(|face| {
            // Each covers the edges of those before it.
            let axis = face / 2;
            let reach = DVec3::AXES[..axis].iter().sum::<DVec3>() * WALL;
            let (mut low, mut high) = (min - reach, max + reach);
            low[axis] = if face % 2 == 0 { min[axis] - WALL } else { max[axis] };
            high[axis] = low[axis] + WALL;
            Self::block(low, high, material)
        })
    }

    /// The blocks that are left of its bounds when a box is cut out, in the material of its first side.
    pub fn with_hole(&self, min: impl Into<DVec3>, max: impl Into<DVec3>) -> Vec<Self> {
        let (hole, mut rest) = (Bounds { min: min.into(), max: max.into() }, self.bounds());
        if !hole.overlaps(&rest) {
            return vec![self.clone()];
        }
        let mut parts = Vec::new();
        for axis in 0..3 {
            let (mut before, mut after) = (rest, rest);
            (before.max[axis], after.min[axis]) = (hole.min[axis], hole.max[axis]);
            parts.extend([before, after].into_iter().filter(|part| part.size()[axis] > 0.0));
            rest.min[axis] = rest.min[axis].max(hole.min[axis]);
            rest.max[axis] = rest.max[axis].min(hole.max[axis]);
        }
        parts.iter().map(|part| Self::block(part.min, part.max, &self.faces[0].material)).collect()
    }

    /// Round its corners.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.faces.iter().flat_map(|face| &face.points))
    }

    /// With another material on one side.
    #[must_use]
    pub fn painted(mut self, facing: impl Into<DVec3>, material: &str) -> Self {
        self.face(facing.into()).material = material.into();
        self
    }

    /// With one side a displacement. `lift` gives, for a point of the side, its distance from it and its alpha
    /// (0 to 1).
    #[must_use]
    pub fn displaced(
        mut self,
        facing: impl Into<DVec3>,
        power: u32,
        lift: impl Fn(DVec3) -> (f64, f64),
    ) -> Self {
        let face = self.face(facing.into());
        let corners = [0, 3, 2, 1].map(|corner| face.points[corner % face.points.len()]);
        face.displacement = Some((power, grid(corners, power).into_iter().map(lift).collect()));
        self
    }

    /// Moved.
    #[must_use]
    pub fn moved(self, by: impl Into<DVec3>) -> Self {
        let by = by.into();
        self.mapped(|point| point + by)
    }

    /// Turned about the middle of its bounds by pitch, yaw and roll in degrees.
    #[must_use]
    pub fn turned(self, angles: impl Into<DVec3>) -> Self {
        let (turn, middle) = (rotation(angles.into()), self.bounds().centre());
        self.mapped(|point| turn * (point - middle) + middle)
    }

    /// With each corner put somewhere else. Its sides must stay flat.
    #[must_use]
    pub fn mapped(mut self, place: impl Fn(DVec3) -> DVec3) -> Self {
        for point in self.faces.iter_mut().flat_map(|face| &mut face.points) {
            *point = place(*point);
        }
        self
    }

    /// `base` runs anticlockwise seen from where it is swept to.
    fn swept(base: &[DVec3], by: DVec3, material: &str) -> Self {
        let ends = [base.iter().map(|point| point + by).collect(), base.iter().rev().copied().collect()];
        let walls = polygon::edges(base).map(|(from, to)| vec![from, to, to + by, from + by]);
        let face = |points| Face { points, material: material.into(), displacement: None };
        Self { faces: ends.into_iter().chain(walls).map(face).collect() }
    }

    fn face(&mut self, facing: DVec3) -> &mut Face {
        let match_of = |face: usize| self.faces[face].normal().dot(facing);
        let best = (0..self.faces.len()).max_by(|&a, &b| match_of(a).total_cmp(&match_of(b)));
        &mut self.faces[best.unwrap_or(0)]
    }

    pub(super) fn write(&self, text: &mut Text, last_id: &mut i64) -> i64 {
        let id = *last_id + 1;
        *last_id = id + self.faces.len() as i64;
        text.block("solid", |text| {
            text.key("id", id);
            for (face, id) in self.faces.iter().zip(id + 1..) {
                text.block("side", |text| face.write(text, id));
            }
        });
        id
    }
}

impl Face {
    fn normal(&self) -> DVec3 {
        polygon::area_vector(&self.points).normalize_or_zero()
    }

    fn write(&self, text: &mut Text, id: i64) {
        let [a, b, c] = [2, 1, 0].map(|corner| spaced(self.points[corner]));
        let [across, down] = TextureAxis::usual_directions(self.normal()).map(spaced);
        text.key("id", id);
        text.key("plane", format!("({a}) ({b}) ({c})"));
        text.key("material", self.material.to_uppercase());
        text.key("uaxis", format!("[{across} 0] 0.25"));
        text.key("vaxis", format!("[{down} 0] 0.25"));
        text.key("rotation", 0);
        text.key("lightmapscale", 16);
        text.key("smoothing_groups", 0);
        if let Some((power, lifts)) = &self.displacement {
            text.block("dispinfo", |text| self.write_displacement(text, *power, lifts));
        }
    }

    fn write_displacement(&self, text: &mut Text, power: u32, lifts: &[(f64, f64)]) {
        text.key("power", power);
        text.key("startposition", format!("[{}]", spaced(self.points[0])));
        text.key("elevation", 0);
        text.key("subdiv", 0);
        let mut rows = |name: &str, cell: &dyn Fn(&(f64, f64)) -> String| {
            text.block(name, |text| {
                for (index, row) in lifts.chunks((1 << power) + 1).enumerate() {
                    text.key(&format!("row{index}"), Vec::from_iter(row.iter().map(cell)).join(" "));
                }
            });
        };
        rows("normals", &|_| spaced(self.normal()));
        rows("distances", &|(distance, _)| distance.to_string());
        rows("alphas", &|(_, alpha)| (alpha * 255.0).to_string());
    }
}
