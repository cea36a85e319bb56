//! Sharing out the frame's planar reflections.

use super::cover::Cover;

/// Surfaces whose heights are within this many metres share a plane.
const SAME_HEIGHT: f64 = 0.005;
/// A height that has a plane counts as this much larger, so that two of about one size do not take turns.
const INCUMBENCY: f64 = 1.25;

/// How true reflections are shared among heights of water.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaterPlanes {
    /// Each height has a plane of its own, within the quality's budget. Those largest on screen come first.
    All,
    /// As in Source: one plane, at the nearest surface. Others that want a reflection show that one, wrongly.
    Game,
}

/// A surface in view.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub level: f64,
    pub cover: Cover,
    pub distance: f64,
    /// Whether it would have a true reflection if there were a plane for it, and one with entities.
    pub reflects: bool,
    pub has_entities: bool,
    pub has_backdrop: bool,
    /// Whether it had one in the last frame.
    pub had_plane: bool,
}

/// One mirrored view.
pub(super) struct Plane {
    pub level: f64,
    pub cover: Cover,
    pub has_entities: bool,
    pub has_backdrop: bool,
    /// The claims that show it, in order.
    claims: Vec<usize>,
}

impl Plane {
    pub(super) fn has(&self, claim: usize) -> bool {
        self.claims.binary_search(&claim).is_ok()
    }

    /// Whether it is the right one for a surface at a level.
    pub(super) fn is_at(&self, level: f64) -> bool {
        (self.level - level).abs() <= SAME_HEIGHT
    }
}

/// At most `budget` planes.
pub(super) fn share(claims: &[Claim], sharing: WaterPlanes, budget: usize) -> Vec<Plane> {
    let mut order: Vec<usize> = (0..claims.len()).filter(|index| claims[*index].reflects).collect();
    let plane = |members: &[usize], Claim { level, .. }: Claim| Plane {
        level,
        cover: members.iter().map(|index| claims[*index].cover).reduce(Cover::with).unwrap_or(Cover::ALL),
        has_entities: members.iter().any(|index| claims[*index].has_entities),
        has_backdrop: members.iter().any(|index| claims[*index].has_backdrop),
        claims: members.to_vec(),
    };
    let mut planes = Vec::new();
    if sharing == WaterPlanes::Game {
        let nearest = claims.iter().min_by(|a, b| a.distance.total_cmp(&b.distance)).filter(|it| it.reflects);
        planes.extend(nearest.map(|it| Plane { has_entities: it.has_entities, ..plane(&order, *it) }));
    } else {
        order.sort_by(|a, b| claims[*a].level.total_cmp(&claims[*b].level));
        let mut rest = &order[..];
        while let Some(lowest) = rest.first().map(|index| claims[*index]) {
            let count = rest.partition_point(|index| claims[*index].level - lowest.level <= SAME_HEIGHT);
            planes.push(plane(&rest[..count], lowest));
            rest = &rest[count..];
        }
        let size = |plane: &Plane| {
            plane.cover.area
                * if plane.claims.iter().any(|index| claims[*index].had_plane) { INCUMBENCY } else { 1.0 }
        };
        planes.sort_by(|a, b| size(b).total_cmp(&size(a)));
    }
    planes.truncate(budget);
    planes.iter_mut().for_each(|plane| plane.claims.sort_unstable());
    planes
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each claim is a level, an area and a distance.
    fn claims<const N: usize>(figures: [[f64; 3]; N]) -> [Claim; N] {
        figures.map(|[level, area, distance]| Claim {
            level,
            cover: Cover { area, ..Cover::ALL },
            distance,
            reflects: true,
            has_entities: false,
            has_backdrop: false,
            had_plane: false,
        })
    }

    fn shared(claims: &[Claim], sharing: WaterPlanes, budget: usize) -> Vec<(f64, Vec<usize>)> {
        share(claims, sharing, budget).into_iter().map(|plane| (plane.level, plane.claims)).collect()
    }

    #[test]
    fn the_largest_heights_get_the_planes() {
        let mut claims = claims([[0.0, 0.25, 9.0], [3.0, 0.2, 5.0], [7.0, 0.22, 2.0], [3.0, 0.1, 7.0]]);
        assert_eq!(shared(&claims, WaterPlanes::All, 2), [(3.0, vec![1, 3]), (0.0, vec![0])]);
        claims[2].had_plane = true;
        assert_eq!(shared(&claims, WaterPlanes::All, 2), [(3.0, vec![1, 3]), (7.0, vec![2])]);
        assert_eq!(shared(&claims, WaterPlanes::All, 0), []);
    }

    #[test]
    fn a_game_mirrors_only_at_the_nearest_surface() {
        let mut claims = claims([[0.0, 0.5, 9.0], [3.0, 0.1, 5.0]]);
        assert_eq!(shared(&claims, WaterPlanes::Game, 4), [(3.0, vec![0, 1])]);
        claims[1].reflects = false;
        assert_eq!(shared(&claims, WaterPlanes::Game, 4), []);
    }
}
