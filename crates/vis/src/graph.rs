//! The portals as one-way doors, and the rough set of what lies beyond each.

use std::{ops::Range, sync::OnceLock};

use glam::{DVec3, Vec3A};

use crate::{
    ClusterSet, Portal, Portals,
    beam::{Bounds, EPSILON, Plane},
};

/// A portal, passed one way.
pub(crate) struct Door {
    /// The cluster that it leads into.
    pub to: u32,
    /// The same portal, passed the other way.
    pub back: u32,
    /// It faces the way that the door leads.
    pub plane: Plane,
    pub bounds: Bounds,
    /// Anticlockwise about the plane's normal.
    pub points: Box<[Vec3A]>,
    beyond: OnceLock<ClusterSet>,
}

pub(crate) struct Graph {
    /// In order of the cluster that they leave.
    pub doors: Vec<Door>,
    /// The box round each cluster's portals.
    pub bounds: Vec<Bounds>,
    first_doors: Vec<u32>,
    radius: f32,
}

impl Graph {
    pub fn new(portals: &Portals, radius: Option<f64>) -> Self {
        let clusters = portals.clusters;
        let usable = Vec::from_iter(portals.portals.iter().filter(|portal| is_usable(portal, clusters)));
        let mut first_doors = vec![0; clusters + 1];
        usable.iter().flat_map(|portal| portal.clusters).for_each(|from| first_doors[from as usize + 1] += 1);
        (0..clusters).for_each(|cluster| first_doors[cluster + 1] += first_doors[cluster]);
        let mut next = first_doors.clone();
        let mut doors = Vec::new();
        for portal in usable {
            let places = portal.clusters.map(|from| {
                next[from as usize] += 1;
                next[from as usize] - 1
            });
            let reversed = Vec::from_iter(portal.points.iter().rev().copied());
            doors.push((places[0], Door::new(&portal.points, portal.clusters[1], places[1])));
            doors.push((places[1], Door::new(&reversed, portal.clusters[0], places[0])));
        }
        doors.sort_unstable_by_key(|(place, _)| *place);
        let doors = Vec::from_iter(doors.into_iter().map(|(_, door)| door));
        let bounds = first_doors
            .windows(2)
            .map(|ends| {
                Bounds::round(
                    doors[ends[0] as usize..ends[1] as usize]
                        .iter()
                        .flat_map(|door| door.points.iter().copied()),
                )
            })
            .collect();
        let radius = radius.filter(|&radius| radius > 0.0).map_or(f32::INFINITY, |radius| radius as f32);
        Self { doors, bounds, first_doors, radius }
    }

    pub fn clusters(&self) -> usize {
        self.bounds.len()
    }

    pub fn door(&self, door: u32) -> &Door {
        &self.doors[door as usize]
    }

    pub fn doors_from(&self, cluster: u32) -> Range<u32> {
        self.first_doors[cluster as usize]..self.first_doors[cluster as usize + 1]
    }

    /// The clusters reached from a door by doors that lie ahead of it and lead away from it.
    pub fn beyond(&self, door: u32) -> &ClusterSet {
        let door = self.door(door);
        door.beyond.get_or_init(|| {
            let mut reached = ClusterSet::of(self.clusters(), [door.to]);
            let mut open = vec![door.to];
            while let Some(cluster) = open.pop() {
                for next in self.doors_from(cluster).map(|next| self.door(next)) {
                    if !reached.contains(next.to) && self.may_follow(door, next) {
                        reached.insert(next.to);
                        open.push(next.to);
                    }
                }
            }
            reached
        })
    }

    fn may_follow(&self, first: &Door, second: &Door) -> bool {
        second.points.iter().any(|&point| first.plane.distance(point) > EPSILON)
            && first.points.iter().any(|&point| second.plane.distance(point) < -EPSILON)
            && (self.radius.is_infinite() || first.bounds.gap(&second.bounds) <= self.radius)
    }
}

impl Door {
    fn new(points: &[DVec3], to: u32, back: u32) -> Self {
        let normal = twice_area(points).normalize_or_zero();
        let centre = points.iter().sum::<DVec3>() / points.len() as f64;
        let points = Box::from_iter(points.iter().map(|point| point.as_vec3a()));
        let plane = Plane { normal: normal.as_vec3a(), offset: normal.dot(centre) as f32 };
        Self {
            to,
            back,
            plane,
            bounds: Bounds::round(points.iter().copied()),
            points,
            beyond: OnceLock::new(),
        }
    }
}

fn is_usable(Portal { clusters: [first, second], points }: &Portal, clusters: usize) -> bool {
    first != second
        && (*first.max(second) as usize) < clusters
        && points.len() >= 3
        && points.iter().all(|point| point.is_finite())
}

fn twice_area(points: &[DVec3]) -> DVec3 {
    points.windows(2).map(|edge| (edge[0] - points[0]).cross(edge[1] - points[0])).sum()
}
