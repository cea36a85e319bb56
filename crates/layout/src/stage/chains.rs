//! Three-link couplings, which hang from an open end, sag between vehicles and draw tight as the slack runs out.

use glam::{DMat3, DQuat, DVec3};
use tidewater_kit::stock::{self, HOOK_REACH, LINK_LENGTH};
use tidewater_scene::{Instance, Scene};

/// One end of a vehicle.
#[derive(Clone, Copy)]
pub(super) struct Drawgear {
    /// Where its chain hangs from.
    pub pivot: DVec3,
    /// The way that it faces.
    pub out: DVec3,
    /// Metres from the pivot to the faces of its buffers, and the free play beyond that.
    pub reach: f64,
}

impl Drawgear {
    /// Adds its chain to the scene's movers, hooked to another end or else hanging.
    pub(super) fn show(&self, hooked_to: Option<Self>, scene: &mut Scene) {
        let model = scene.add_model(&stock::link());
        let joints = hooked_to.map_or_else(|| self.hanging(), |other| self.hooked(other));
        for (index, ends) in joints.windows(2).enumerate() {
            let (along, length) = (ends[1] - ends[0]).normalize_and_length();
            let level = DVec3::Z.cross(self.out).reject_from_normalized(along).normalize();
            // The middle link is on edge.
            let across = if index == 1 { along.cross(level) } else { level };
            let rotation = DQuat::from_mat3(&DMat3::from_cols(along, across, along.cross(across)));
            if rotation.is_finite() {
                let link = Instance::new(model, ends[0], rotation.as_quat());
                scene.movers.push(Instance { stretch: length as f32 / LINK_LENGTH, ..link });
            }
        }
    }

    fn hanging(&self) -> [DVec3; 4] {
        [0.0, 0.9, 1.75, 2.6].map(|links: f64| {
            self.pivot + self.out * 0.025 * links.min(1.0) - DVec3::Z * links * f64::from(LINK_LENGTH)
        })
    }

    /// The chain is just long enough to be tight when both ends have used their slack. Until then its middle link
    /// is level, and the other two slope down to it.
    fn hooked(&self, other: Self) -> [DVec3; 4] {
        let throat = other.pivot + other.out * f64::from(HOOK_REACH);
        let link = (self.reach + other.reach - f64::from(HOOK_REACH)) / 3.0;
        let (way, span) = (throat - self.pivot).normalize_and_length();
        let run = ((span - link) / 2.0).min(span / 3.0).max(0.0);
        let sag = DVec3::Z * (link * link - run * run).max(0.0).sqrt();
        [self.pivot, self.pivot + way * run - sag, throat - way * run - sag, throat]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_sags_on_the_buffers_and_is_straight_once_the_slack_is_taken() {
        let end = |x: f64, out: DVec3| Drawgear { pivot: DVec3::X * x, out, reach: 0.43 + 0.04 };
        let [closed, half, open] =
            [0.0, 0.04, 0.08].map(|gap| end(0.0, DVec3::X).hooked(end(0.86 + gap, DVec3::NEG_X)));
        assert!(closed[1].z < half[1].z && half[1].z < -0.05 && open[1].z.abs() < 1e-4);
        for joints in [closed, half, open] {
            assert!(joints.windows(2).all(|ends| (ends[0].distance(ends[1]) - 0.86 / 3.0).abs() < 1e-6));
        }
    }
}
