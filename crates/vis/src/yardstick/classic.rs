//! The portal flow that map compilers use, written plainly and sharing no geometry with the rest of the crate.
//!
//! It follows every chain out of each portal and clips the next portal by separating planes (Teller, "Visibility
//! Computations in Densely Occluded Polyhedral Environments", 1992). It has the compilers' shortcuts: the simplest
//! portals go first, a finished portal's set prunes the later ones, and a chain ends when nothing new is ahead.

use std::borrow::Cow;

use glam::DVec3;

use crate::{ClusterSet, Portals, Pvs};

/// The compilers' own tolerance, in units.
const EPSILON: f64 = 0.1;

type Polygon<'a> = Cow<'a, [DVec3]>;

/// A normal, and a point of the plane.
#[derive(Clone, Copy)]
struct Plane(DVec3, DVec3);

struct Door<'a> {
    to: u32,
    plane: Plane,
    points: &'a [DVec3],
}

struct Flow<'a> {
    doors: Vec<Door<'a>>,
    leaving: Vec<Vec<u32>>,
    /// The doors that may be seen from each: a rough set until its flow is done.
    ahead: Vec<ClusterSet>,
}

/// The PVS of a sound graph, on one thread. It is recursive, and takes minutes on a large map.
pub fn classic_flow(portals: &Portals) -> Pvs {
    let mut flow = Flow::new(portals);
    let mut order = Vec::from_iter(0..flow.doors.len());
    order.sort_by_cached_key(|&door| flow.ahead[door].len());
    for index in order {
        let (door, mut seen) = (&flow.doors[index], ClusterSet::new(flow.doors.len()));
        flow.follow(door, door.points, None, door, &flow.ahead[index], &mut seen);
        flow.ahead[index] = seen;
    }
    let one_way = |(cluster, leaving): (u32, &Vec<u32>)| {
        let doors = leaving.iter().flat_map(|&door| flow.ahead[door as usize].iter().chain([door]));
        ClusterSet::of(portals.clusters, doors.map(|door| flow.doors[door as usize].to).chain([cluster]))
    };
    let rows = Vec::from_iter((0..).zip(&flow.leaving).map(one_way));
    let mutual = |(cluster, row): (u32, &ClusterSet)| {
        ClusterSet::of(portals.clusters, row.iter().filter(|&other| rows[other as usize].contains(cluster)))
    };
    Pvs { rows: (0..).zip(&rows).map(mutual).collect() }
}

impl<'a> Flow<'a> {
    fn new(portals: &'a Portals) -> Self {
        let mut flow =
            Self { doors: Vec::new(), leaving: vec![Vec::new(); portals.clusters], ahead: Vec::new() };
        for portal in &portals.portals {
            let (points, [first, second]) = (&portal.points[..], portal.clusters);
            let fan = points.windows(2).map(|edge| (edge[0] - points[0]).cross(edge[1] - points[0]));
            let plane = Plane(fan.sum::<DVec3>().normalize_or_zero(), points[0]);
            for (from, to, plane) in [(first, second, plane), (second, first, plane.flipped())] {
                flow.leaving[from as usize].push(flow.doors.len() as u32);
                flow.doors.push(Door { to, plane, points });
            }
        }
        flow.ahead = flow.doors.iter().map(|door| flow.flood(door)).collect();
        flow
    }

    fn flood(&self, first: &Door) -> ClusterSet {
        let (mut reached, mut open) = (ClusterSet::new(self.doors.len()), vec![first.to]);
        while let Some(cluster) = open.pop() {
            for &index in &self.leaving[cluster as usize] {
                let door = &self.doors[index as usize];
                if !reached.contains(index)
                    && first.plane.has_in_front(door.points)
                    && door.plane.flipped().has_in_front(first.points)
                {
                    reached.insert(index);
                    open.push(door.to);
                }
            }
        }
        reached
    }

    /// Marks what is seen from `source`, part of `first`, through `pass`, part of `last`.
    fn follow(
        &self,
        first: &Door,
        source: &[DVec3],
        pass: Option<&[DVec3]>,
        last: &Door,
        ahead: &ClusterSet,
        seen: &mut ClusterSet,
    ) {
        for &index in self.leaving[last.to as usize].iter().filter(|&&index| ahead.contains(index)) {
            let (door, own) = (&self.doors[index as usize], &self.ahead[index as usize]);
            let mut words = ahead.words.iter().zip(&own.words).zip(&seen.words);
            if seen.contains(index) && words.all(|((ahead, own), seen)| ahead & own & !seen == 0) {
                continue;
            }
            let Some(source) = door.plane.flipped().clip(source.into()) else { continue };
            let target = first.plane.clip(door.points.into()).and_then(|target| match pass {
                Some(pass) => separate(pass, &source, true, separate(&source, pass, false, target)?),
                None => Some(target),
            });
            if let Some(target) = target {
                seen.insert(index);
                let mut ahead = ahead.clone();
                ahead.intersect(own);
                self.follow(first, &source, Some(&target), door, &ahead, seen);
            }
        }
    }
}

/// Clips `target` by the planes through an edge of `hinge` and a corner of `other` that lie between the two.
fn separate<'a>(
    hinge: &[DVec3],
    other: &[DVec3],
    keeps_hinge: bool,
    mut target: Polygon<'a>,
) -> Option<Polygon<'a>> {
    for (&start, &end) in hinge.iter().zip(hinge.iter().cycle().skip(1)) {
        let between = |&corner: &DVec3| {
            let normal = (end - start).cross(corner - start);
            let plane = Plane((normal.length_squared() > EPSILON).then(|| normal.normalize())?, corner);
            let side = hinge.iter().map(|&point| plane.distance(point)).find(|side| side.abs() > EPSILON)?;
            let plane = if side > 0.0 { plane.flipped() } else { plane };
            (!plane.flipped().has_in_front(other) && plane.has_in_front(other)).then_some(plane)
        };
        if let Some(plane) = other.iter().find_map(between) {
            target = if keeps_hinge { plane.flipped() } else { plane }.clip(target)?;
        }
    }
    Some(target)
}

impl Plane {
    fn distance(self, point: DVec3) -> f64 {
        self.0.dot(point - self.1)
    }

    fn flipped(self) -> Self {
        Self(-self.0, self.1)
    }

    fn has_in_front(self, points: &[DVec3]) -> bool {
        points.iter().any(|&point| self.distance(point) > EPSILON)
    }

    /// What is in front, if anything is.
    fn clip(self, polygon: Polygon) -> Option<Polygon> {
        if !self.has_in_front(&polygon) {
            return None;
        } else if !self.flipped().has_in_front(&polygon) {
            return Some(polygon);
        }
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (&start, &end) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (from, to) = (self.distance(start), self.distance(end));
            kept.extend((from >= -EPSILON).then_some(start));
            if from.min(to) < -EPSILON && from.max(to) > EPSILON {
                kept.push(start.lerp(end, from / (from - to)));
            }
        }
        Some(kept.into())
    }
}
