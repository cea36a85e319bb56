//! Instances, arranged so that whole clusters of them are rejected or accepted at once.
//!
//! The copies of each model have a tree of boxes of their own, halved along the longer side. One tree for all models
//! would be shallower, but a leaf would then hold a copy or two of each, and what it saves is by the model.

use std::ops::Range;

use glam::{DVec3, Mat3, Vec3, Vec4};
use tidewater_scene::{Instance, Zone};

use super::{
    disturbance::Disturbance,
    models::{GpuModel, Motion, Placing},
};

/// The most members of a cluster, each of which has a bit in a mask.
pub(super) const MOST_MEMBERS: usize = u32::BITS as usize;
/// The most metres that they may lie apart if they stand, which keeps their offsets good to a hundredth of a millimetre.
const WIDEST: f64 = 256.0;

/// The instances that views tell apart only by place and size.
pub(super) struct Kind {
    pub model: usize,
    pub is_prop: bool,
    pub zone: Zone,
    pub is_bent: bool,
    /// Its tree, each node before its children.
    pub nodes: Range<usize>,
}

/// A box round some instances. One with no children is a cluster.
#[derive(Clone, Default)]
pub(super) struct Node {
    pub middle: DVec3,
    pub half_size: Vec3,
    /// The least and the greatest.
    pub scales: [f32; 2],
    /// A cluster's. Other nodes have none.
    pub members: Range<u32>,
    /// The first node that is not under it.
    pub next: u32,
}

/// One group of a scene, or its movers.
#[derive(Default)]
pub(super) struct Index {
    /// Round all of it.
    pub whole: Node,
    pub kinds: Vec<Kind>,
    pub nodes: Vec<Node>,
    /// For movers, the eye. Measured from there, their clusters can be of any width.
    pub origin: Option<DVec3>,
    /// Their positions are from that, or else from the middle of their cluster.
    pub members: Vec<Placing>,
    /// Theirs, if they are movers.
    pub motions: Vec<Motion>,
    /// The centre, likewise, and the radius of a sphere round each.
    pub spheres: Vec<Vec4>,
}

/// What an index is made from.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub now: &'a [Instance],
    /// For movers: the same in the last frame, as far as they were there, and the eye.
    pub moving: Option<(&'a [Instance], DVec3)>,
    pub models: &'a [GpuModel],
}

impl Index {
    /// Starts again with other instances, in the memory that it has. `order` is room to work in, which holds what the
    /// last call left.
    pub(super) fn fill(&mut self, source: Source, order: &mut Vec<u32>) {
        self.origin = source.moving.map(|(_, eye)| eye);
        self.kinds.clear();
        self.nodes.clear();
        self.members.clear();
        self.motions.clear();
        self.spheres.clear();
        self.members.reserve(source.now.len());
        self.spheres.reserve(source.now.len());
        let kind_of = |index: &u32| {
            let instance = &source.now[*index as usize];
            (instance.model.index(), instance.is_prop, instance.zone, instance.bend != 0.0)
        };
        // Movers are mostly the same ones as in the last frame, and a cluster sorts its own members.
        if !(self.is_moving() && order.len() == source.now.len() && order.is_sorted_by_key(kind_of)) {
            order.clear();
            order.extend(0..source.now.len() as u32);
            order.sort_unstable_by_key(|index| (kind_of(index), *index));
        }
        for alike in order.chunk_by_mut(|a, b| kind_of(a) == kind_of(b)) {
            let ((model, is_prop, zone, is_bent), first) = (kind_of(&alike[0]), self.nodes.len());
            self.branch(source, alike);
            self.kinds.push(Kind { model, is_prop, zone, is_bent, nodes: first..self.nodes.len() });
        }
        let roots = self.kinds.iter().map(|kind| self.nodes[kind.nodes.start].clone());
        self.whole = roots.reduce(|a, b| a.with(&b)).unwrap_or_default();
    }

    /// Whether it is the movers'.
    pub(super) fn is_moving(&self) -> bool {
        self.origin.is_some()
    }

    /// Each cluster of the models that are `wanted`, as something that has come or gone.
    pub(super) fn disturbances(&self, wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = Disturbance> {
        self.kinds.iter().filter(move |kind| wanted(kind.model)).flat_map(|kind| {
            let clusters = self.nodes[kind.nodes.clone()].iter().filter(|node| !node.members.is_empty());
            clusters.map(|cluster| Disturbance {
                model: kind.model,
                is_mover: false,
                largest_scale: cluster.scales[1],
                middle: cluster.middle,
                half_axes: Mat3::from_diagonal(cluster.half_size),
            })
        })
    }

    /// Adds the tree of some copies of one model.
    fn branch(&mut self, source: Source, copies: &mut [u32]) {
        let position = |index: &u32| source.now[*index as usize].position;
        let [low, high] = (copies.iter().map(position))
            .fold([DVec3::MAX, DVec3::MIN], |[low, high], at| [low.min(at), high.max(at)]);
        let own = self.nodes.len();
        self.nodes.push(Node::default());
        let is_wide = !self.is_moving() && copies.len() > 1 && (high - low).max_element() > WIDEST;
        let node = if copies.len() > MOST_MEMBERS || is_wide {
            let (axis, half) = ((high - low).max_position(), copies.len() / 2);
            copies.select_nth_unstable_by(half, |a, b| {
                position(a)[axis].total_cmp(&position(b)[axis]).then(a.cmp(b))
            });
            self.branch(source, &mut copies[..half]);
            let second = self.nodes.len();
            self.branch(source, &mut copies[half..]);
            self.nodes[own + 1].with(&self.nodes[second])
        } else {
            // In the scene's order, which decides between two that coincide.
            copies.sort_unstable();
            self.cluster(source, copies, self.origin.unwrap_or(low.midpoint(high)))
        };
        self.nodes[own] = Node { next: self.nodes.len() as u32, ..node };
    }

    /// Adds the members of a cluster, from a place that is near them or is the eye.
    fn cluster(&mut self, Source { now, moving, models }: Source, copies: &[u32], place: DVec3) -> Node {
        let first = self.members.len();
        let (mut low, mut high, mut scales) = (Vec3::MAX, Vec3::MIN, [f32::MAX, f32::MIN]);
        for index in copies.iter().map(|index| *index as usize) {
            let instance = &now[index];
            if let Some((before, _)) = moving {
                let before = before.get(index).filter(|old| old.model == instance.model);
                self.motions.push(Motion::back(instance, before.unwrap_or(instance)));
            }
            let (member, sphere) = models[instance.model.index()].place(instance, place);
            (low, high) = (low.min(sphere.truncate() - sphere.w), high.max(sphere.truncate() + sphere.w));
            scales = [scales[0].min(instance.scale), scales[1].max(instance.scale)];
            self.members.push(member);
            self.spheres.push(sphere);
        }
        let shift = low.midpoint(high);
        if !self.is_moving() {
            self.members[first..].iter_mut().for_each(|member| member.position -= shift);
            self.spheres[first..].iter_mut().for_each(|sphere| *sphere -= shift.extend(0.0));
        }
        let members = first as u32..self.members.len() as u32;
        Node { middle: place + shift.as_dvec3(), half_size: (high - low) / 2.0, scales, members, next: 0 }
    }
}

impl Node {
    /// A box round it and another.
    fn with(&self, other: &Self) -> Self {
        let corner = |node: &Self, way: f64| node.middle + way * node.half_size.as_dvec3();
        let (low, high) =
            (corner(self, -1.0).min(corner(other, -1.0)), corner(self, 1.0).max(corner(other, 1.0)));
        Self {
            middle: low.midpoint(high),
            half_size: (high - low).as_vec3() / 2.0,
            scales: [self.scales[0].min(other.scales[0]), self.scales[1].max(other.scales[1])],
            ..Self::default()
        }
    }
}
