//! Random lines through a portal graph, in double precision and with no tolerance at edges.

use super::*;

/// A line at a smaller angle than this, in radians, runs along a portal and not through it. Two portals in one wall
/// are tilted against each other by nearly as much, once their corners are rounded for the file.
const SHALLOWEST: f64 = 1e-3;

struct Door {
    to: u32,
    normal: DVec3,
    points: Vec<DVec3>,
}

impl Door {
    /// How far along the line it is, if the line goes through it the right way.
    fn crossing(&self, origin: DVec3, direction: DVec3) -> Option<f64> {
        let slope = self.normal.dot(direction);
        let mut edges = self.points.iter().zip(self.points.iter().cycle().skip(1));
        (slope > SHALLOWEST
            && edges.all(|(start, end)| (start - origin).cross(end - origin).dot(direction) >= 0.0))
        .then(|| self.normal.dot(self.points[0] - origin) / slope)
    }
}

fn doors(portals: &Portals) -> Vec<Vec<Door>> {
    let mut doors = Vec::from_iter((0..portals.clusters).map(|_| Vec::new()));
    for Portal { clusters: [first, second], points } in &portals.portals {
        let fan = points.windows(2).map(|edge| (edge[0] - points[0]).cross(edge[1] - points[0]));
        let normal = fan.sum::<DVec3>().normalize();
        doors[*first as usize].push(Door { to: *second, normal, points: points.clone() });
        let points = points.iter().rev().copied().collect();
        doors[*second as usize].push(Door { to: *first, normal: -normal, points });
    }
    doors
}

/// Often near an edge or a corner, where the narrow views are.
fn point_on(portal: &Portal, dice: &mut Dice) -> DVec3 {
    let weighted = portal.points.iter().map(|point| point.extend(1.0) * (dice.share().powi(5) + 1e-4));
    let sum: glam::DVec4 = weighted.sum();
    sum.truncate() / sum.w
}

/// Fails if a line joins two clusters that the PVS calls hidden. Gives the share of its bits that lines confirm.
pub fn check(name: &str, portals: &Portals, pvs: &Pvs, lines: usize) -> f64 {
    let (doors, mut dice) = (doors(portals), Dice(7));
    let mut confirmed = vec![ClusterSet::new(portals.clusters); portals.clusters];
    for _ in 0..lines {
        let ends = [(); 2].map(|()| &portals.portals[dice.below(portals.portals.len())]);
        let [origin, aim] = ends.map(|portal| point_on(portal, &mut dice));
        let direction = (aim - origin).normalize_or_zero();
        let [first, second] = ends[0].clusters;
        let mut along = Vec::new();
        for (from, direction) in
            [(first, direction), (first, -direction), (second, direction), (second, -direction)]
        {
            // Only the two of these that go through the first portal get anywhere.
            let starts =
                |door: &&Door| door.crossing(origin, direction).is_some_and(|distance| distance.abs() < 1e-3);
            let mut next = doors[from as usize].iter().find(starts).map(|door| (1e-3, door.to));
            while let Some((travelled, cluster)) = next {
                along.push(cluster);
                let crossings = doors[cluster as usize]
                    .iter()
                    .filter_map(|door| Some((door.crossing(origin, direction)?, door.to)));
                next = crossings
                    .filter(|&(distance, _)| distance > travelled)
                    .min_by(|a, b| a.0.total_cmp(&b.0));
            }
        }
        for (&first, &second) in
            along.iter().flat_map(|first| along.iter().map(move |second| (first, second)))
        {
            assert!(
                pvs.rows[first as usize].contains(second),
                "{name}: {first} sees {second}, from {origin} to {aim}"
            );
            confirmed[first as usize].insert(second);
        }
    }
    Pvs { rows: confirmed }.visible_pairs() as f64 / pvs.visible_pairs() as f64
}

#[test]
#[should_panic(expected = "sees")]
fn lines_find_a_pair_that_is_wrongly_hidden() {
    let portals = rooms::row_of_rooms(&[(0.0, 64.0); 5]);
    let mut pvs = pvs(&portals);
    pvs.rows[0].remove(5);
    check("rooms", &portals, &pvs, 1000);
}
