//! Flat faces and open boxes, printed with patterns.
//!
//! A [`Builder`](crate::modelling::Builder) closes its solids and solves for their normals. Furniture stands on
//! floors and against walls, so a third of those faces would be hidden, and the rest need no solving.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use tidewater_land::noise::unit;
use tidewater_scene::{Mesh, Vertex};

use super::patterns::Pattern;

/// An sRGB colour, and the pattern that it tints.
#[derive(Clone, Copy)]
pub struct Paint(pub [u8; 3], pub Pattern);

impl Paint {
    pub const fn plain(colour: [u8; 3]) -> Self {
        Self(colour, Pattern::Plain)
    }

    /// A pattern in its own colours.
    pub const fn print(pattern: Pattern) -> Self {
        Self([235; 3], pattern)
    }

    pub const fn with(self, pattern: Pattern) -> Self {
        Self(self.0, pattern)
    }

    /// With its colour multiplied by `factor`.
    pub fn shaded(self, factor: f32) -> Self {
        Self(self.0.map(|channel| (f32::from(channel) * factor) as u8), self.1)
    }
}

/// Gathers faces into a mesh.
pub struct Joiner {
    pub mesh: Mesh,
    model_from_local: Affine3A,
    roughness: u8,
}

impl Joiner {
    /// An empty mesh, all of whose faces will have this roughness.
    pub fn new(roughness: f32) -> Self {
        Self {
            mesh: Mesh::default(),
            model_from_local: Affine3A::IDENTITY,
            roughness: (roughness * 255.0) as u8,
        }
    }

    /// A scope in another frame, which must not be mirrored or stretched.
    pub fn within(&mut self, outer_from_inner: Affine3A, faces: impl FnOnce(&mut Self)) {
        let saved = self.model_from_local;
        self.model_from_local *= outer_from_inner;
        faces(self);
        self.model_from_local = saved;
    }

    /// A scope moved to `origin` and turned anticlockwise about the upright.
    pub fn placed(&mut self, origin: [f32; 3], degrees: f32, faces: impl FnOnce(&mut Self)) {
        let turn = Affine3A::from_rotation_z(degrees.to_radians());
        self.within(Affine3A::from_translation(origin.into()) * turn, faces);
    }

    /// A face, anticlockwise from its bottom left, that shows its whole pattern.
    pub fn quad(&mut self, corners: [[f32; 3]; 4], paint: Paint) {
        let [a, b, _, d] = corners.map(Vec3::from);
        let chance = unit(self.mesh.vertices.len() as i32, 0, 1);
        self.mapped(corners, paint, paint.1.span(vec2(a.distance(b), a.distance(d)), chance), [0.0, 1.0]);
    }

    /// A face that shows a span along its pattern's band, and a share of its height.
    pub fn mapped(&mut self, corners: [[f32; 3]; 4], paint: Paint, along: [f32; 2], up: [f32; 2]) {
        let corners = corners.map(Vec3::from);
        let Some(normal) = (corners[2] - corners[0]).cross(corners[3] - corners[1]).try_normalize() else {
            return;
        };
        let first = self.mesh.vertices.len() as u32;
        for (corner, (u, v)) in corners.into_iter().zip([(0, 0), (1, 0), (1, 1), (0, 1)]) {
            self.corner(corner, normal, vec2(along[u], paint.1.v(up[v])), paint);
        }
        self.mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }

    /// A face that is seen from both sides.
    pub fn leaf(&mut self, [a, b, c, d]: [[f32; 3]; 4], paint: Paint) {
        self.quad([a, b, c, d], paint);
        self.quad([b, a, d, c], paint);
    }

    /// A rectangle at `y` that faces +y, over spans of x and z.
    pub fn upright(&mut self, [left, right]: [f32; 2], y: f32, [low, high]: [f32; 2], paint: Paint) {
        self.quad([[right, y, low], [left, y, low], [left, y, high], [right, y, high]], paint);
    }

    /// A rectangle at `z` that faces up.
    pub fn level(&mut self, [left, right]: [f32; 2], [back, front]: [f32; 2], z: f32, paint: Paint) {
        self.quad([[left, back, z], [right, back, z], [right, front, z], [left, front, z]], paint);
    }

    /// A box with no back or bottom, whose front has the pattern.
    pub fn case(&mut self, x: [f32; 2], y: [f32; 2], z: [f32; 2], paint: Paint) {
        let plain = if matches!(paint.1, Pattern::Panels | Pattern::Drawers) {
            paint.with(Pattern::Plain)
        } else {
            paint
        };
        self.upright(x, y[1], z, paint);
        self.level(x, y, z[1], plain);
        for (x, [from, to]) in [(x[0], [y[1], y[0]]), (x[1], y)] {
            self.quad([[x, from, z[0]], [x, to, z[0]], [x, to, z[1]], [x, from, z[1]]], plain.shaded(0.9));
        }
    }

    /// A box with no bottom.
    pub fn block(&mut self, x: [f32; 2], y: [f32; 2], z: [f32; 2], paint: Paint) {
        self.case(x, y, z, paint);
        self.upright([x[1], x[0]], y[0], z, paint);
    }

    /// A profile of (radius, height) turned about an upright through `foot`.
    pub fn turned(&mut self, foot: [f32; 3], profile: &[[f32; 2]], sides: u32, colour: [u8; 3]) {
        let (first, paint) = (self.mesh.vertices.len() as u32, Paint::plain(colour));
        for (ring, &[radius, z]) in profile.iter().enumerate() {
            let [before, after] = [ring.saturating_sub(1), (ring + 1).min(profile.len() - 1)];
            let slope = (Vec2::from(profile[after]) - Vec2::from(profile[before])).normalize();
            for side in 0..sides {
                let out = Vec2::from_angle(std::f32::consts::TAU * side as f32 / sides as f32);
                let (at, uv) = (Vec3::from(foot) + (out * radius).extend(z), vec2(0.5, paint.1.v(0.5)));
                self.corner(at, (out * slope.y).extend(-slope.x), uv, paint);
            }
        }
        for (ring, pair) in (0..).zip(profile.windows(2)) {
            for side in 0..sides {
                let [here, next] = [side, (side + 1) % sides].map(|side| first + ring * sides + side);
                self.mesh
                    .indices
                    .extend((pair[0][0] > 0.0).then_some([here, next, next + sides]).iter().flatten());
                self.mesh.indices.extend(
                    (pair[1][0] > 0.0).then_some([here, next + sides, here + sides]).iter().flatten(),
                );
            }
        }
    }

    /// A three-sided stick with open ends.
    pub fn stick(&mut self, from: [f32; 3], to: [f32; 3], radius: f32, colour: [u8; 3]) {
        let along = Vec3::from(to) - Vec3::from(from);
        let tilt = glam::Quat::from_rotation_arc(vec3(0.0, 0.0, 1.0), along.normalize());
        self.within(Affine3A::from_rotation_translation(tilt, from.into()), |j| {
            j.turned([0.0; 3], &[[radius, 0.0], [radius, along.length()]], 3, colour);
        });
    }

    fn corner(&mut self, at: Vec3, normal: Vec3, uv: Vec2, Paint([red, green, blue], _): Paint) {
        self.mesh.vertices.push(Vertex {
            position: self.model_from_local.transform_point3(at),
            normal: self.model_from_local.transform_vector3(normal),
            uv,
            colour: [red, green, blue, 255],
            roughness: self.roughness,
            ..Vertex::default()
        });
    }
}
