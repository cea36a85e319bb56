//! Sight lines, each of which proves that all the clusters along it see one another.
//!
//! A line counts only if it has room to spare at every portal, many times what the search rounds away. So the
//! search would have found each of its pairs too, and which lines happen to be tried changes no answer.

use glam::Vec3A;

use crate::{
    graph::{Door, Graph},
    random::Random,
};

/// The room that a line must have from each edge, and from one portal's plane at the next, in units.
const CLEARANCE: f32 = 0.125;
/// The sine of the shallowest angle at which a line may cross a portal.
const SHALLOWEST: f32 = 0.01;

#[derive(Clone, Copy)]
struct Line {
    origin: Vec3A,
    direction: Vec3A,
}

/// Fills `clusters` with those along the line from `origin`, which is on `door`, through `aim`, and on both ways
/// to the walls.
pub(crate) fn shoot(graph: &Graph, door: u32, [origin, aim]: [Vec3A; 2], clusters: &mut Vec<u32>) {
    clusters.clear();
    let (door, direction) = (graph.door(door), (aim - origin).normalize_or_zero());
    let slope = door.plane.normal.dot(direction);
    let direction = direction * slope.signum();
    if slope.abs() >= SHALLOWEST && clears(door, origin, direction) {
        Line { origin, direction }.follow(graph, door, clusters);
        Line { origin, direction: -direction }.follow(graph, graph.door(door.back), clusters);
    }
}

/// A point of a convex polygon, more often near its corners, since the last lines to be found pass there.
pub(crate) fn point_on(points: &[Vec3A], random: &mut Random) -> Vec3A {
    let (mut sum, mut total) = (Vec3A::ZERO, 0.0);
    for point in points {
        let weight = random.share().powi(4) + 0.002;
        sum += (point - points[0]) * weight;
        total += weight;
    }
    points[0] + sum / total
}

impl Line {
    fn follow<'a>(self, graph: &'a Graph, mut last: &'a Door, clusters: &mut Vec<u32>) {
        let mut travelled = 0.0;
        loop {
            clusters.push(last.to);
            let mut doors = graph.doors_from(last.to).map(|door| graph.door(door));
            let Some((next, distance)) = doors.find_map(|next| Some((next, self.passes(next)?))) else {
                return;
            };
            let slope = last.plane.normal.dot(self.direction).min(next.plane.normal.dot(self.direction));
            // Written so that what is not a number stops the line too.
            let has_room = (distance - travelled) * slope > CLEARANCE;
            if !has_room {
                return;
            }
            (last, travelled) = (next, distance);
        }
    }

    /// How far along it the line goes through the door.
    fn passes(self, door: &Door) -> Option<f32> {
        let slope = door.plane.normal.dot(self.direction);
        let distance = -door.plane.distance(self.origin) / slope;
        let point = self.origin + self.direction * distance;
        let is_near = (point - door.bounds.centre).abs().cmple(door.bounds.half + CLEARANCE).all();
        ((is_near & (slope >= SHALLOWEST)) && clears(door, point, self.direction)).then_some(distance)
    }
}

/// Whether the line through `point` passes inside every edge with room to spare.
fn clears(door: &Door, point: Vec3A, direction: Vec3A) -> bool {
    let mut last = door.points[door.points.len() - 1];
    door.points.iter().all(|&corner| {
        let inwards = direction.cross(corner - std::mem::replace(&mut last, corner));
        let room = inwards.dot(point - corner);
        room * room.abs() >= CLEARANCE * CLEARANCE * inwards.length_squared()
    })
}
