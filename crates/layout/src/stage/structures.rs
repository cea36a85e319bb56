//! Bridges and tunnels as instances of their members.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Quat, Vec3};
use tidewater_kit::structures::Member;
use tidewater_land::{Ground, noise};
use tidewater_scene::{Instance, ModelId, Scene};

use crate::civil::{Civil, Placement};

/// The members that have been generated.
pub(super) type Members = BTreeMap<Member, ModelId>;

/// Every structure. Only the members that are used are generated.
pub(super) fn raise(
    civil: &Civil,
    ground: &Ground,
    models: &mut Members,
    scene: &mut Scene,
) -> Vec<Instance> {
    let placed = civil.members(ground);
    for member in placed.iter().map(|placed| placed.member) {
        models.entry(member).or_insert_with(|| scene.add_model(&Arc::new(member.model())));
    }
    let instance = |placed: &Placement| {
        let stretch = placed.size.as_vec3() / placed.member.size();
        let rotation = Quat::from_rotation_z(placed.ahead.to_angle() as f32);
        // Stone from one quarry still changes from load to load.
        let drift = |seed| noise::gradient(placed.origin.truncate() / 23.0, seed);
        Instance {
            stretch: stretch.x,
            widen: stretch.y,
            heighten: stretch.z,
            shear: placed.slope as f32,
            bend: placed.curvature as f32,
            tint: (Vec3::ONE + Vec3::new(0.04, 0.0, -0.05) * drift(71)) * (1.0 + 0.16 * drift(72)),
            ..Instance::new(models[&placed.member], placed.origin, rotation)
        }
    };
    placed.iter().map(instance).collect()
}
