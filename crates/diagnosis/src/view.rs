//! Places to look from.

use glam::{DVec3, dvec3};
use tidewater_brush::polygon;

use crate::{OpenMap, Viewpoint, pool::spread};

/// How far a camera stands back from what it shows.
const DISTANCE: f64 = 320.0;
/// How many leaves are tried for a view of two things.
const MOST_LEAVES: usize = 96;
/// And how many points in each, besides its middle.
const MOST_POINTS: usize = 8;
/// Of a standing player.
const EYE_HEIGHT: f64 = 64.0;

/// A place from which two things may both be seen.
pub(crate) struct ViewOfBoth {
    pub viewpoint: Viewpoint,
    /// Whether straight lines from it reach both. If not, they are only in its PVS.
    pub is_direct: bool,
}

impl OpenMap {
    /// A view of a point from the side that has most room, and from above if that is free.
    pub fn view_of(&self, at: DVec3) -> Viewpoint {
        let turn = |step: u8| DVec3::X.rotate_z((f64::from(step) + 0.5) * std::f64::consts::FRAC_PI_4);
        let rises = [(0.6, 1.0), (0.15, 0.9), (-0.5, 0.5)];
        let options = rises.into_iter().flat_map(|(rise, merit)| {
            (0..8).map(move |step| {
                let way = turn(step).with_z(rise).normalize();
                // It starts a little way out, since the point is often on a wall or in one.
                let hit = self.compiled.trace(at + way * 8.0, at + way * DISTANCE);
                let room = hit.map_or(DISTANCE, |hit| hit.position.distance(at) * 0.9);
                (room * merit, room, way)
            })
        });
        let best = options.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(_, room, _)| *room > 16.0);
        let offset = best.map_or(dvec3(-0.6, -0.6, 0.5) * DISTANCE, |(_, room, way)| way * room);
        Viewpoint { eye: at + offset, at }
    }

    /// Places to stand in some of these open leaves.
    pub(crate) fn eyes_in(&self, leaves: Vec<usize>) -> Vec<DVec3> {
        spread(leaves, MOST_LEAVES).into_iter().flat_map(|leaf| self.points_in(leaf)).collect()
    }

    /// The eyes of players who stand round two points, on a floor that is not far above the higher.
    pub(crate) fn eyes_round(&self, [first, second]: [DVec3; 2]) -> Vec<DVec3> {
        let (middle, along) =
            (first.midpoint(second).with_z(first.z.max(second.z)), (second - first).with_z(0.0));
        let turns = (0..8_u8).map(|step| along.rotate_z(f64::from(step) * std::f64::consts::FRAC_PI_4));
        let feet = turns.flat_map(|way| [0.6, 0.8, 1.0, 1.5].map(|share| middle + way * share));
        let eyes = feet.map(|foot| {
            let floor = self.compiled.trace(foot + DVec3::Z * 2.0 * EYE_HEIGHT, foot);
            (floor.map_or(foot, |hit| hit.position) + DVec3::Z * EYE_HEIGHT).round()
        });
        eyes.filter(|&eye| self.compiled.cluster_at(eye).is_some()).collect()
    }

    /// The eye from which a point of each set is best seen: in the air, above both, at a player's height if that shows
    /// both, and with the two close together in the picture.
    pub(crate) fn view_of_both(&self, eyes: Vec<DVec3>, targets: [&[DVec3]; 2]) -> Option<ViewOfBoth> {
        let judged = eyes.into_iter().map(|eye| {
            let seen =
                targets.map(|points| points.iter().find(|&&it| self.compiled.trace(eye, it).is_none()));
            let [first, second] = [0, 1].map(|index| *seen[index].unwrap_or(&targets[index][0]));
            let [one, other] = [first, second].map(|point| (point - eye).normalize_or_zero());
            let is_dry = !self.compiled.leaves[self.compiled.leaf_at(eye)].contents.is_liquid();
            let (surface, below) = (first.z.max(second.z), eye - DVec3::Z * 1.5 * EYE_HEIGHT);
            let is_standing = below.z <= surface || self.compiled.trace(eye, below).is_some();
            let shows_both = one.dot(other) > 0.7 && one.z.max(other.z) < -0.08;
            let rank = (seen.iter().flatten().count(), is_dry, eye.z > surface, is_standing && shows_both);
            let way = (one + other).try_normalize().unwrap_or(one);
            let at = eye + way * eye.distance(first).min(eye.distance(second));
            // Water that is seen edge on shows nothing, and from straight above it mirrors nothing.
            let merit =
                one.dot(other) + 2.0 * (-one.z).min(-other.z).min(0.4) - 2.0 * (-way.z - 0.6).max(0.0);
            (rank, merit, Viewpoint { eye, at })
        });
        let ((seen, ..), _, viewpoint) = judged.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        Some(ViewOfBoth { viewpoint, is_direct: seen == 2 })
    }

    /// The middle of an open leaf and points towards its corners, on whole units where there is room.
    fn points_in(&self, leaf: usize) -> Vec<DVec3> {
        let portals = self.compiled.leaves[leaf].portals.iter();
        let mut corners = Vec::from_iter(portals.flat_map(|&it| self.compiled.portals[it].winding.clone()));
        corners.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)).then(a.z.total_cmp(&b.z)));
        corners.dedup_by(|a, b| a.abs_diff_eq(*b, 0.1));
        let middle = polygon::centre(&corners);
        let points = spread(corners, MOST_POINTS).into_iter().map(|corner| corner.lerp(middle, 0.2));
        let tidy =
            |point: DVec3| if self.compiled.leaf_at(point.round()) == leaf { point.round() } else { point };
        [middle].into_iter().chain(points).map(tidy).collect()
    }
}
