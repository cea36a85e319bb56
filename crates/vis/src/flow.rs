//! The search for chains of doors that a line may pass.

use std::ops::Range;

use glam::Vec3A;

use crate::{
    Cancelled, ClusterSet, Progress,
    beam::{self, Cutter, Sides},
    graph::Graph,
    set::ones,
};

#[derive(Default)]
struct Link {
    door: u32,
    untried: Range<u32>,
    source: Vec<Vec3A>,
    sides: Vec<Sides>,
    ahead: ClusterSet,
    wanted: ClusterSet,
}

#[derive(Default)]
struct Chain {
    links: Vec<Link>,
    length: usize,
    pass: Cutter,
    source: Cutter,
    steps: usize,
}

impl Chain {
    fn start(&mut self, graph: &Graph, door: u32, wanted: &ClusterSet) {
        if self.links.is_empty() {
            self.links.push(Link::default());
        }
        self.length = 1;
        let link = &mut self.links[0];
        let first = graph.door(door);
        (link.door, link.untried) = (door, graph.doors_from(first.to));
        link.source.clear();
        link.source.extend_from_slice(&first.points);
        link.sides.clear();
        link.ahead.words.clone_from(&graph.beyond(door).words);
        link.ahead.remove(first.to);
        link.ahead.remove(graph.door(first.back).to);
        link.wanted.words.clone_from(&link.ahead.words);
        link.wanted.intersect(wanted);
    }

    /// Returns whether passes; pushes link if anything's wanted beyond.
    fn step(&mut self, graph: &Graph, door: u32, open: &ClusterSet) -> bool {
        if self.links.len() == self.length {
            self.links.push(Link::default());
        }
        let (before, after) = self.links.split_at_mut(self.length);
        let (last, link, next) = (&before[self.length - 1], &mut after[0], graph.door(door));
        if !last.ahead.contains(next.to) || !beam::reaches(&last.sides, &next.bounds) {
            return false;
        }
        let beyond = graph.beyond(door);
        link.wanted.words.clear();
        link.wanted.words.extend(
            (last.wanted.words.iter().zip(&beyond.words).zip(&open.words)).map(|((a, b), c)| a & b & c),
        );
        if link.wanted.is_empty() {
            return false;
        }
        self.steps += 1;
        let first = graph.door(before[0].door);
        self.pass.load(&next.points);
        if !(self.pass.keep_inside(&last.sides)
            && self.pass.keep(first.plane)
            && self.pass.keep(graph.door(last.door).plane))
        {
            return false;
        }
        self.source.load(&last.source);
        if !self.source.keep(next.plane.flipped()) {
            return false;
        }
        let is_wanted = link.wanted.contains(next.to);
        link.wanted.remove(next.to);
        if link.wanted.is_empty() {
            return is_wanted;
        }
        link.sides.clear();
        beam::separate(&self.pass.points, next.plane, &self.source.points, false, &mut link.sides);
        beam::separate(&self.source.points, first.plane, &self.pass.points, true, &mut link.sides);
        for (index, word) in link.wanted.words.iter_mut().enumerate() {
            for bit in ones(*word) {
                *word &= !(u64::from(!beam::reaches(&link.sides, &graph.bounds[index * 64 + bit as usize]))
                    << bit);
            }
        }
        if link.wanted.is_empty() {
            return is_wanted;
        }
        link.ahead.words.clone_from(&last.ahead.words);
        link.ahead.intersect(beyond);
        link.ahead.remove(next.to);
        std::mem::swap(&mut link.source, &mut self.source.points);
        (link.door, link.untried) = (door, graph.doors_from(next.to));
        self.length += 1;
        is_wanted
    }

    fn passes(&mut self, graph: &Graph, mut doors: impl Iterator<Item = u32>, goal: &ClusterSet) -> bool {
        let Some(first) = doors.next() else { return false };
        self.start(graph, first, goal);
        for door in doors {
            let length = self.length;
            if self.step(graph, door, goal) {
                return true;
            }
            if self.length == length {
                return false;
            }
        }
        false
    }
}

/// Takes out of `open` the clusters that `cluster` sees.
pub(crate) fn search(
    graph: &Graph,
    cluster: u32,
    open: &mut ClusterSet,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let (mut chain, mut reverse) = (Chain::default(), Chain::default());
    let home = ClusterSet::of(graph.clusters(), [cluster]);
    open.remove(cluster);
    graph.doors_from(cluster).for_each(|door| open.remove(graph.door(door).to));
    for first in graph.doors_from(cluster) {
        chain.start(graph, first, open);
        while chain.length > 0 {
            progress.check()?;
            let length = chain.length;
            let Some(door) = chain.links[length - 1].untried.next() else {
                chain.length -= 1;
                continue;
            };
            if chain.step(graph, door, open) {
                let doors = chain.links[..length].iter().map(|link| link.door).chain([door]);
                if reverse.passes(graph, doors.rev().map(|door| graph.door(door).back), &home) {
                    open.remove(graph.door(door).to);
                }
            }
        }
    }
    progress.add_steps(chain.steps + reverse.steps);
    Ok(())
}
