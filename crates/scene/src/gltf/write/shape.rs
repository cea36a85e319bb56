//! What the vertex shader does to a mesh, done once and for all.

use glam::{Vec2, Vec3, Vec3Swizzles};
use tidewater_land::noise;
use tidewater_material::Pass;

use crate::{Instance, Model, Vertex};

/// The steps in a unit of stretch, shear and bend. Copies that differ by less share a mesh, and on a panel of
/// 5 m none is out by more than 3 mm.
const STEPS: [f32; 3] = [2e3, 2e3, 1e4];

/// The part of an instance's placing that a node cannot do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Warp {
    stretch: [i32; 3],
    shear: i32,
    bend: i32,
}

impl Warp {
    pub const NONE: Self = Self { stretch: [STEPS[0] as i32; 3], shear: 0, bend: 0 };

    /// The warp of an instance, and the scale that is left for its node.
    pub fn of(instance: &Instance, model: &Model) -> (Self, Vec3) {
        let scale = Vec3::new(instance.stretch, instance.widen, instance.heighten) * instance.scale;
        let [shear, bend] = [instance.shear * STEPS[1], instance.bend * STEPS[2]].map(|it| it.round() as i32);
        // A wall's courses keep their size however it is stretched.
        let is_wall = |pass: &Pass| pass.features.wall_mapped;
        if (shear, bend) == (0, 0)
            && !model.parts.iter().any(|part| part.material.best_pass().is_some_and(is_wall))
        {
            return (Self::NONE, scale);
        }
        (Self { stretch: (scale * STEPS[0]).round().as_ivec3().to_array(), shear, bend }, Vec3::ONE)
    }

    /// A vertex's position, normal and texture coordinates.
    pub fn apply(self, vertex: &Vertex, pass: Option<&Pass>) -> (Vec3, Vec3, Vec2) {
        let stretch = Vec3::from(self.stretch.map(|steps| steps as f32)) / STEPS[0];
        let (shear, bend) = (self.shear as f32 / STEPS[1], self.bend as f32 / STEPS[2]);
        let mut straight = vertex.position * stretch;
        straight.z += straight.x * shear;
        let mut normal = vertex.normal / stretch;
        normal.x -= normal.z * shear;

        let angle = straight.x * bend;
        let turn = Vec2::from_angle(angle);
        let spine = match self.bend {
            0 => Vec2::new(straight.x, 0.0),
            _ => Vec2::new(turn.y, 2.0 * (angle / 2.0).sin().powi(2)) / bend,
        };
        let position = (spine + turn.perp() * straight.y).extend(straight.z) + card(vertex);
        let normal = turn.rotate(normal.xy()).extend(normal.z).normalize_or(Vec3::Z);

        let uv = match pass.map(|pass| pass.features) {
            Some(features) if features.world_mapped => position.xy(),
            Some(features) if features.wall_mapped => Vec2::new(
                if vertex.normal.y.abs() > 0.5 { straight.x } else { straight.y },
                if vertex.normal.z > 0.9 { straight.x } else { vertex.uv.y * stretch.z - straight.x * shear },
            ),
            _ => vertex.uv,
        };
        (position, normal, uv * pass.map_or(1.0, |pass| pass.values.texture_scale))
    }
}

/// A corner's offset from the middle of its card, which is fixed facing some way of its own.
fn card(vertex: &Vertex) -> Vec3 {
    if vertex.facing == Vec2::ZERO {
        return Vec3::ZERO;
    }
    let [x, y, z] = vertex.position.to_array().map(f32::to_bits);
    let mut random = noise::Random::new(noise::hash(x as i32, y as i32, z));
    let right = Vec2::from_angle(random.between(0.0, std::f32::consts::TAU));
    let lean = Vec2::from_angle(random.between(-0.9, 0.9));
    right.extend(0.0) * vertex.facing.x + (right.perp() * lean.y).extend(lean.x) * vertex.facing.y
}
