//! The portals as one-way doors, and the rough set of what lies beyond each.

use std::{ops::Range, sync::OnceLock};

use glam::{DVec3, Vec3A};

use crate::{
    ClusterSet, Portal, Portals,
    polygon::{Bounds, Plane},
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
}

/// Positions are from the middle of the map, where `f32` is finest.
pub(crate) struct Graph {
    /// In order of the cluster that they leave.
    doors: Vec<Door>,
    first_doors: Vec<u32>,
    beyond: Vec<OnceLock<ClusterSet>>,
    /// The box round each cluster's portals.
    bounds: Vec<Bounds>,
    radius: Option<f32>,
}

impl Graph {
    pub fn new(portals: &Portals, radius: Option<f64>) -> Self {
        let clusters = portals.clusters;
        let usable = Vec::from_iter(portals.portals.iter().filter(|portal| is_usable(portal, clusters)));
        let mut first_doors = vec![0; clusters + 1];
        usable.iter().flat_map(|portal| portal.clusters).for_each(|from| first_doors[from as usize + 1] += 1);
        (0..clusters).for_each(|cluster| first_doors[cluster + 1] += first_doors[cluster]);
        let doors = doors(&usable, first_doors.clone());
        let round = |ends: &[u32]| {
            let doors = &doors[ends[0] as usize..ends[1] as usize];
            Bounds::round(doors.iter().flat_map(|door| door.points.iter().copied()))
        };
        Self {
            bounds: first_doors.windows(2).map(round).collect(),
            beyond: vec![OnceLock::new(); doors.len()],
            radius: radius.filter(|&radius| radius > 0.0).map(|radius| radius as f32),
            doors,
            first_doors,
        }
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

    pub fn bounds(&self, cluster: u32) -> &Bounds {
        &self.bounds[cluster as usize]
    }

    /// A number that grows with the distance between two clusters' middles, and is the same both ways.
    pub fn rank(&self, [first, second]: [u32; 2]) -> u32 {
        self.bounds(first).centre.distance_squared(self.bounds(second).centre).to_bits()
    }

    /// Whether some of the two clusters may be within the radius of each other.
    pub fn is_in_range(&self, [first, second]: [u32; 2]) -> bool {
        self.radius.is_none_or(|radius| self.bounds(first).gap(self.bounds(second)) <= radius)
    }

    /// The clusters reached from a door by doors that lie ahead of it and lead away from it.
    pub fn beyond(&self, door: u32) -> &ClusterSet {
        self.beyond[door as usize].get_or_init(|| self.flood(self.door(door)))
    }

    fn flood(&self, first: &Door) -> ClusterSet {
        let mut reached = ClusterSet::of(self.clusters(), [first.to]);
        let mut open = vec![first.to];
        while let Some(cluster) = open.pop() {
            for next in self.doors_from(cluster).map(|next| self.door(next)) {
                if !reached.contains(next.to) && first.may_lead_to(next) {
                    reached.insert(next.to);
                    open.push(next.to);
                }
            }
        }
        reached
    }
}

/// Both doors of each portal. `next` is the place of each cluster's first.
fn doors(portals: &[&Portal], mut next: Vec<u32>) -> Vec<Door> {
    let corners = || portals.iter().flat_map(|portal| portal.points.iter().copied());
    let ends = corners().reduce(DVec3::min).zip(corners().reduce(DVec3::max));
    let middle = ends.map_or(DVec3::ZERO, |(low, high)| low.midpoint(high).round());
    let mut doors = Vec::new();
    for portal in portals {
        let places = portal.clusters.map(|from| {
            next[from as usize] += 1;
            next[from as usize] - 1
        });
        let mut points = Vec::from_iter(portal.points.iter().map(|point| point - middle));
        doors.push((places[0], Door::new(&points, portal.clusters[1], places[1])));
        points.reverse();
        doors.push((places[1], Door::new(&points, portal.clusters[0], places[0])));
    }
    doors.sort_unstable_by_key(|(place, _)| *place);
    doors.into_iter().map(|(_, door)| door).collect()
}

impl Door {
    fn new(points: &[DVec3], to: u32, back: u32) -> Self {
        let fan = points.windows(2).map(|edge| (edge[0] - points[0]).cross(edge[1] - points[0]));
        let normal = fan.sum::<DVec3>().normalize_or_zero();
        let centre = points.iter().sum::<DVec3>() / points.len() as f64;
        let points = Box::from_iter(points.iter().map(|point| point.as_vec3a()));
        let plane = Plane { normal: normal.as_vec3a(), offset: normal.dot(centre) as f32 };
        Self { to, back, plane, bounds: Bounds::round(points.iter().copied()), points }
    }

    fn may_lead_to(&self, next: &Self) -> bool {
        let behind = next.plane.flipped();
        (self.plane.reaches(&next.bounds) & behind.reaches(&self.bounds))
            && self.plane.has_in_front(&next.points)
            && behind.has_in_front(&self.points)
    }
}

fn is_usable(Portal { clusters: [first, second], points }: &Portal, clusters: usize) -> bool {
    first != second
        && (*first.max(second) as usize) < clusters
        && points.len() >= 3
        && points.iter().all(|point| point.is_finite())
}
