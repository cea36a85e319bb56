//! A chain of doors between two root doors, grown from both ends, and what is left of the lines along it.
//!
//! Each door that is added is clipped to both ends' beams, and then clips both roots. So the chain narrows
//! towards the one pair in question, where a flow out of one portal must keep all that lies ahead. It grows at
//! the end with fewer ways on, which is the one nearer to whatever blocks the view.
//!
//! Everything here depends on the geometry alone, and not on what is known of other pairs.

use glam::Vec3A;

use crate::{
    ClusterSet,
    beam::{Beam, Face},
    graph::{Door, Graph},
    polygon::{Cutter, Plane},
};

/// One end of a chain.
#[derive(Default)]
pub(crate) struct End {
    /// The cluster that it has got to.
    pub cluster: u32,
    /// What is left of its root door.
    pub root: Vec<Vec3A>,
    /// The doors by which it may go on.
    pub ways: Vec<u32>,
    /// Of its last door.
    plane: Plane,
    /// From its root, through its last door.
    beam: Beam,
}

/// The chain as it stood at one length.
#[derive(Default)]
pub(crate) struct Link {
    pub ends: [End; 2],
    /// The end that grows next.
    growing: usize,
    /// How many of its ways have been tried.
    tried: usize,
}

impl Link {
    pub fn has_met(&self) -> bool {
        self.ends[0].cluster == self.ends[1].cluster
    }
}

/// It keeps the memory of its longest length, so that a search allocates nothing.
pub(crate) struct Chain<'a> {
    graph: &'a Graph,
    links: Vec<Link>,
    length: usize,
    root_planes: [Plane; 2],
    /// The clusters that are beyond both roots.
    between: ClusterSet,
    /// The hull of the roots.
    shaft: Beam,
    backwards: Beam,
    /// For the door that is added, the root of its end, and the other root.
    cutters: [Cutter; 3],
}

impl<'a> Chain<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            links: vec![Link::default()],
            length: 0,
            root_planes: Default::default(),
            between: ClusterSet::default(),
            shaft: Beam::default(),
            backwards: Beam::default(),
            cutters: Default::default(),
        }
    }

    /// Its links, shortest first. There are none once every way has been tried.
    pub fn links(&self) -> &[Link] {
        &self.links[..self.length]
    }

    /// Starts again from two doors, and says whether they face each other.
    pub fn start(&mut self, roots: [u32; 2]) -> bool {
        let doors = roots.map(|root| self.graph.door(root));
        self.length = 0;
        self.root_planes = doors.map(|door| door.plane);
        self.between.words.clone_from(&self.graph.beyond(roots[0]).words);
        self.between.intersect(self.graph.beyond(roots[1]));
        for (side, (end, door)) in self.links[0].ends.iter_mut().zip(doors).enumerate() {
            let root = self.cutters[0].load(&door.points);
            if !(self.between.contains(door.to) && root.keep(self.root_planes[1 - side])) {
                return false;
            }
            end.enter(self.graph, door, root);
            end.beam.clear();
        }
        let ends = &self.links[0].ends;
        self.shaft
            .span([0, 1].map(|side| Face { points: &ends[side].root, normal: doors[side].plane.normal }));
        self.finish_link();
        true
    }

    /// The next door to try at this length. If there is none, the chain gets shorter.
    pub fn next_way(&mut self) -> Option<u32> {
        let link = &mut self.links[self.length - 1];
        let way = link.ends[link.growing].ways.get(link.tried).copied();
        link.tried += 1;
        self.length -= usize::from(way.is_none());
        way
    }

    pub fn shorten(&mut self) {
        self.length -= 1;
    }

    /// Adds a door from [`Self::next_way`], and says whether any lines may be left.
    pub fn grow(&mut self, way: u32) -> bool {
        let door = self.graph.door(way);
        if self.links.len() == self.length {
            self.links.push(Link::default());
        }
        if !(self.may_enter(door) && self.narrow(door)) {
            return false;
        }
        let (earlier, later) = self.links.split_at_mut(self.length);
        let (last, [_, near_root, far_root]) = (&earlier[self.length - 1], &mut self.cutters);
        later[0].ends[last.growing].enter(self.graph, door, near_root);
        later[0].ends[1 - last.growing].follow(&last.ends[1 - last.growing], far_root);
        self.finish_link();
        true
    }

    /// A chain enters no cluster twice, and its ends meet only by a door that both have among their ways.
    fn may_enter(&self, door: &Door) -> bool {
        let last = &self.links[self.length - 1];
        let far = &last.ends[1 - last.growing];
        if door.to == far.cluster {
            return far.ways.contains(&door.back);
        }
        self.links().iter().flat_map(|link| &link.ends).all(|end| end.cluster != door.to)
    }

    /// Leaves what is left of the door and the roots in the cutters, and the new beam in the next link.
    fn narrow(&mut self, door: &Door) -> bool {
        let (earlier, later) = self.links.split_at_mut(self.length);
        let last = &earlier[self.length - 1];
        let sides = [last.growing, 1 - last.growing];
        let [near, far] = sides.map(|side| &last.ends[side]);
        let [near_plane, far_plane] = sides.map(|side| self.root_planes[side]);
        let [pass, near_root, far_root] = &mut self.cutters;
        let is_open = near.beam.clip(pass.load(&door.points))
            && far.beam.clip(pass)
            && [near_plane, far_plane, near.plane, far.plane].into_iter().all(|plane| pass.keep(plane))
            && near_root.load(&near.root).keep(door.plane.flipped())
            && far_root.load(&far.root).keep(door.plane);
        if !is_open {
            return false;
        }
        let pass = Face { points: &pass.points, normal: door.plane.normal };
        let forwards = &mut later[0].ends[last.growing].beam;
        forwards.shine(Face { points: &near_root.points, normal: near_plane.normal }, pass, -pass.normal);
        if !forwards.clip(far_root) {
            return false;
        }
        self.backwards.shine(Face { points: &far_root.points, normal: far_plane.normal }, pass, pass.normal);
        self.backwards.clip(near_root)
    }

    /// Drops the new link's ways that are plainly shut, and chooses the end to grow.
    fn finish_link(&mut self) {
        let link = &mut self.links[self.length];
        self.length += 1;
        for side in 0..2 {
            let mut ways = std::mem::take(&mut link.ends[side].ways);
            let (near, far) = (&link.ends[side], &link.ends[1 - side]);
            ways.retain(|&way| {
                let door = self.graph.door(way);
                self.between.contains(door.to)
                    && near.plane.reaches(&door.bounds)
                    && far.plane.reaches(&door.bounds)
                    && door.plane.flipped().has_in_front(&near.root)
                    && [&near.beam, &far.beam, &self.shaft].iter().all(|beam| beam.reaches(&door.bounds))
                    && door.plane.has_in_front(&far.root)
            });
            link.ends[side].ways = ways;
        }
        let [first, second] = [0, 1].map(|side| link.ends[side].ways.len());
        link.growing = if first == second { self.length % 2 } else { usize::from(second < first) };
        link.tried = 0;
    }
}

impl End {
    /// Becomes the end that has just gone through a door.
    fn enter(&mut self, graph: &Graph, door: &Door, root: &mut Cutter) {
        (self.cluster, self.plane) = (door.to, door.plane);
        std::mem::swap(&mut self.root, &mut root.points);
        self.ways.clear();
        self.ways.extend(graph.doors_from(door.to));
    }

    /// Becomes the end that stayed where it was.
    fn follow(&mut self, before: &Self, root: &mut Cutter) {
        (self.cluster, self.plane) = (before.cluster, before.plane);
        std::mem::swap(&mut self.root, &mut root.points);
        self.ways.clone_from(&before.ways);
        self.beam.copy(&before.beam);
    }
}
