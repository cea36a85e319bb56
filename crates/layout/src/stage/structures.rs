//! Bridges and tunnels as instances of their members.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::{Quat, Vec3};
use tidewater_kit::structures::Member;
use tidewater_land::{Ground, noise};
use tidewater_scene::{Instance, Scene};

use crate::civil::{Civil, Placement};

/// Adds every structure to a scene. Only the members that are used are generated.
pub(super) fn raise(civil: &Civil, ground: &Ground, scene: &mut Scene) {
    let placed = civil.members(ground);
    let used: BTreeSet<Member> = placed.iter().map(|placed| placed.member).collect();
    let models: BTreeMap<_, _> =
        used.into_iter().map(|member| (member, scene.add_model(&Arc::new(member.model())))).collect();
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
    scene.add_group(placed.iter().map(instance).collect::<Vec<_>>());
    scene.hollows = civil.hollows();
}
