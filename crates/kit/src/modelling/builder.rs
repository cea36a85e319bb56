//! The builder's state and scopes, and the one routine through which every shape enters the mesh.

use std::f32::consts::PI;

use glam::{Affine3A, Mat3, Quat, Vec2, Vec3};
use tidewater_scene::{Mesh, Vertex};

use super::{
    Finish,
    normals::{self, Face},
};

/// The direction of an extrusion or of a lathe's spindle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Outlines are (y, z): an end view.
    X,
    /// Outlines are (x, z): a side view.
    Y,
    /// Outlines are (x, y): a plan.
    Z,
}

impl Axis {
    /// Takes an outline's plane from (x, y) and the axis from z.
    pub(super) fn frame(self) -> Affine3A {
        Affine3A::from_mat3(match self {
            Self::X => Mat3::from_cols(Vec3::Y, Vec3::Z, Vec3::X),
            Self::Y => Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::Y),
            Self::Z => Mat3::IDENTITY,
        })
    }
}

/// The mesh of some shapes, from a builder of their own.
pub(crate) fn built(shapes: impl FnOnce(&mut Builder)) -> Mesh {
    let mut b = Builder::new();
    shapes(&mut b);
    b.build()
}

/// Gathers shapes into a mesh. Points may be given as arrays or as vectors.
///
/// Texture coordinates are metres in the model's frame, projected along the axis that a triangle most nearly
/// faces: on walls u is level and v runs down, and on floors and roofs they are x and y.
#[derive(Clone, Debug)]
pub struct Builder {
    mesh: Mesh,
    finish: Finish,
    crease_degrees: f32,
    upright_grain: bool,
    draped: bool,
    model_from_local: Affine3A,
}

impl Default for Builder {
    fn default() -> Self {
        Self::new()
    }
}

impl Builder {
    /// An empty mesh, with a matt grey finish and creases from 40°.
    pub fn new() -> Self {
        Self {
            mesh: Mesh::default(),
            finish: Finish::new([128; 3], 0.8),
            crease_degrees: 40.0,
            upright_grain: false,
            draped: false,
            model_from_local: Affine3A::IDENTITY,
        }
    }

    /// The mesh.
    pub fn build(self) -> Mesh {
        self.mesh
    }

    /// Sets the finish of the shapes that follow, to the end of the scope.
    pub fn finish(&mut self, finish: Finish) -> &mut Self {
        self.finish = finish;
        self
    }

    /// Faces that meet at a sharper angle than this get a hard edge, to the end of the scope.
    pub fn crease(&mut self, degrees: f32) -> &mut Self {
        self.crease_degrees = degrees;
        self
    }

    /// Swaps u and v to the end of the scope, so that a level grain stands upright.
    pub fn upright_grain(&mut self, upright: bool) -> &mut Self {
        self.upright_grain = upright;
        self
    }

    /// Hangs the texture over the x axis like a cloth, to the end of the scope, so that streaks run from a curved
    /// roof or a barrel down its sides with no seam.
    pub fn draped(&mut self, draped: bool) -> &mut Self {
        self.draped = draped;
        self
    }

    /// A scope in another frame. The finish, crease and mapping are put back when it ends.
    pub fn transformed(&mut self, outer_from_inner: Affine3A, shapes: impl FnOnce(&mut Self)) {
        let saved =
            (self.finish, self.crease_degrees, self.upright_grain, self.draped, self.model_from_local);
        self.model_from_local *= outer_from_inner;
        shapes(self);
        (self.finish, self.crease_degrees, self.upright_grain, self.draped, self.model_from_local) = saved;
    }

    /// A scope with its origin at `origin`.
    pub fn at(&mut self, origin: impl Into<Vec3>, shapes: impl FnOnce(&mut Self)) {
        self.transformed(Affine3A::from_translation(origin.into()), shapes);
    }

    /// A scope turned anticlockwise about an axis through the origin.
    pub fn turned(&mut self, axis: Axis, degrees: f32, shapes: impl FnOnce(&mut Self)) {
        let rotation = Quat::from_axis_angle(axis.frame().matrix3.z_axis.into(), degrees.to_radians());
        self.transformed(Affine3A::from_quat(rotation), shapes);
    }

    /// A scope stretched along each axis. A negative factor mirrors it.
    pub fn scaled(&mut self, factors: impl Into<Vec3>, shapes: impl FnOnce(&mut Self)) {
        self.transformed(Affine3A::from_scale(factors.into()), shapes);
    }

    /// The shapes, and their mirror image in y.
    pub fn both_sides(&mut self, mut shapes: impl FnMut(&mut Self)) {
        for side in [1.0, -1.0] {
            self.scaled([1.0, side, 1.0], &mut shapes);
        }
    }

    /// The shapes, and their mirror image in x.
    pub fn both_ends(&mut self, mut shapes: impl FnMut(&mut Self)) {
        for end in [1.0, -1.0] {
            self.scaled([end, 1.0, 1.0], &mut shapes);
        }
    }

    /// The shapes, and a copy turned half round about z. Unlike a mirror image, it keeps lettering legible.
    pub fn both_ways(&mut self, mut shapes: impl FnMut(&mut Self)) {
        for turn in [0.0, PI] {
            self.transformed(Affine3A::from_rotation_z(turn), &mut shapes);
        }
    }

    /// A copy of a finished mesh in the current frame. It keeps its own finishes and texture coordinates.
    pub fn append(&mut self, mesh: &Mesh) {
        let first = self.mesh.vertices.len() as u32;
        let turn_normal = self.model_from_local.matrix3.inverse().transpose();
        self.mesh.vertices.extend(mesh.vertices.iter().map(|vertex| Vertex {
            position: self.model_from_local.transform_point3(vertex.position),
            normal: (turn_normal * vertex.normal).normalize(),
            ..*vertex
        }));
        let order = self.corner_order();
        for triangle in mesh.indices.chunks_exact(3) {
            self.mesh.indices.extend(order.map(|corner| first + triangle[corner]));
        }
    }

    /// Any shape at all, as triangles that wind anticlockwise seen from the front. Points that coincide are
    /// joined, and triangles with no area are left out.
    pub fn triangles(&mut self, points: &[Vec3], triangles: &[[usize; 3]]) {
        self.faces(points, triangles.iter().map(|&corners| Face { corners, bevel: false }).collect());
    }

    pub(super) fn faces(&mut self, points: &[Vec3], mut faces: Vec<Face>) {
        let points: Vec<Vec3> = points.iter().map(|&p| self.model_from_local.transform_point3(p)).collect();
        let order = self.corner_order();
        for face in &mut faces {
            face.corners = order.map(|corner| face.corners[corner]);
        }

        // The vertices made for each point form a chain, which is searched for one that can be shared.
        let first = self.mesh.vertices.len();
        let mut latest: Vec<Option<usize>> = vec![None; points.len()];
        let mut earlier: Vec<Option<usize>> = Vec::new();
        for corner in normals::corners(&points, &faces, self.crease_degrees) {
            let position = points[corner.point];
            let uv = self.project(position, corner.face_normal);
            let made = &self.mesh.vertices[first..];
            let shared = std::iter::successors(latest[corner.point], |&index| earlier[index])
                .find(|&index| made[index].uv == uv && made[index].normal.dot(corner.normal) > 0.9999);
            let index = shared.unwrap_or_else(|| {
                let mut vertex =
                    Vertex { position, normal: corner.normal, uv, colour: [255; 4], ..Vertex::default() };
                self.finish.apply(&mut vertex);
                self.mesh.vertices.push(vertex);
                earlier.push(latest[corner.point].replace(earlier.len()));
                earlier.len() - 1
            });
            self.mesh.indices.push((first + index) as u32);
        }
    }

    fn corner_order(&self) -> [usize; 3] {
        if self.model_from_local.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] }
    }

    fn project(&self, position: Vec3, facing: Vec3) -> Vec2 {
        // Unequal weights stop rounding from sending the two halves of a 45° face different ways.
        let facing = facing.abs() * Vec3::new(1.0, 1.01, 0.99);
        let uv = if self.draped && facing.x < facing.y.max(facing.z) {
            Vec2::new(position.x, position.y.abs() - position.z)
        } else if facing.z > facing.x.max(facing.y) {
            position.truncate()
        } else {
            Vec2::new(if facing.x > facing.y { position.y } else { position.x }, -position.z)
        };
        if self.upright_grain { Vec2::new(uv.y, uv.x) } else { uv }
    }
}
