//! The heights that a file defines at some ends, carried to all the others as XTrackCAD does.
//!
//! The shortest lines between defined ends have even grades, and where they meet the height is a mean weighted by
//! inverse distance. All other track hangs from those. That is how a voltage falls along a wire, so it is solved as a
//! circuit in which the other track hardly conducts.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap},
};

use super::springs::twists;
use crate::{file::Level, network::Network, squares::Squares};

/// How well track conducts that is on no shortest line.
const SIDE_LINE: f64 = 1e-5;

/// A file with this many different heights has had its levels planned.
const THOROUGH: usize = 3;

/// No height is more than this many metres from 0.
const HIGHEST: f64 = 5_000.0;

/// The most pairs of joints that are compared to find a height for track that has none.
const MOST_COMPARED: usize = 20_000_000;

/// By joint.
pub struct Given {
    pub heights: Vec<f64>,
    /// Whether the file defines the height there.
    pub is_defined: Vec<bool>,
    /// Whether it is joined, however distantly, to one that is defined.
    pub is_from_file: Vec<bool>,
    /// One joint of each group of track that is joined to none that is defined.
    pub anchors: Vec<usize>,
    /// Whether the file has enough different heights to show that its levels were planned.
    pub is_thorough: bool,
    /// The anchor of its group, if it has one.
    pub groups: Vec<Option<usize>>,
}

struct Link {
    joints: [usize; 2],
    length: f64,
}

/// `None` if the track is too tangled to solve.
pub(super) fn heights(network: &Network) -> Option<Given> {
    let (mut fixed, mut is_ignored) = (vec![None; network.joints], vec![false; network.joints]);
    for end in network.pieces.iter().flat_map(|piece| &piece.ends) {
        match end.level {
            Level::Given(height) => fixed[end.joint] = Some(height.clamp(-HIGHEST, HIGHEST)),
            Level::Ignored => is_ignored[end.joint] = true,
            Level::Free => {}
        }
    }
    let is_defined = Vec::from_iter(fixed.iter().map(Option::is_some));
    let is_thorough =
        BTreeSet::from_iter(fixed.iter().flatten().map(|height| height.to_bits())).len() >= THOROUGH;
    let links = links(network);
    let mut around = vec![Vec::new(); network.joints];
    links
        .iter()
        .enumerate()
        .for_each(|(index, link)| link.joints.iter().for_each(|&joint| around[joint].push(index)));
    let groups = groups(&links, &around, &is_defined);
    let is_from_file = Vec::from_iter(groups.iter().map(Option::is_none));
    let anchors = Vec::from_iter((0..network.joints).filter(|&joint| groups[joint] == Some(joint)));

    anchors.iter().for_each(|&joint| fixed[joint] = Some(0.0));
    let is_main = main_lines(&links, &around, &is_defined, &is_ignored);
    let solve = |fixed: &[Option<f64>]| {
        let mut squares = Squares::new(fixed.to_vec());
        for (Link { joints: [from, to], length }, &is_main) in links.iter().zip(&is_main) {
            squares.add(&[(*from, 1.0), (*to, -1.0)], 0.0, if is_main { 1.0 } else { SIDE_LINE } / length);
        }
        network.pieces.iter().flat_map(twists).for_each(|(sum, weight)| squares.add(&sum, 0.0, weight));
        Some(squares.solve()?.values)
    };
    let mut heights = solve(&fixed)?;
    if is_defined.contains(&true) && !anchors.is_empty() {
        // A plan may be measured from the floor, and track left at 0 would then lie in a pit.
        stand_beside(network, &anchors, &heights, &is_from_file, &mut fixed);
        heights = solve(&fixed)?;
    }
    Some(Given { heights, is_defined, is_from_file, anchors, is_thorough, groups })
}

/// The routes, and what else holds the ends of one piece together.
fn links(network: &Network) -> Vec<Link> {
    let mut links = Vec::from_iter(
        network.routes().map(|(_, route, joints)| Link { joints, length: route.line.length().max(0.1) }),
    );
    for piece in network.pieces.iter().filter(|piece| !piece.is_plain()) {
        let length = piece.pit.map_or(1e4, |radius| 2.0 * radius);
        links.extend(
            piece.ends[1..].iter().map(|end| Link { joints: [piece.ends[0].joint, end.joint], length }),
        );
    }
    links
}

impl Link {
    fn beyond(&self, joint: usize) -> usize {
        self.joints[usize::from(self.joints[0] == joint)]
    }
}

/// For each joint that cannot be reached from a defined one, the first of those that it can be reached from.
fn groups(links: &[Link], around: &[Vec<usize>], is_defined: &[bool]) -> Vec<Option<usize>> {
    let (mut groups, mut is_reached) = (vec![None; around.len()], vec![false; around.len()]);
    for first in (0..around.len()).filter(|&joint| is_defined[joint]).chain(0..around.len()) {
        let mut waiting = vec![first];
        while let Some(joint) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[joint], true) {
                groups[joint] = (!is_defined[first]).then_some(first);
                waiting.extend(around[joint].iter().map(|&link| links[link].beyond(joint)));
            }
        }
    }
    groups
}

/// Which links are on the shortest line between two neighbouring defined joints. All are searched from at once, and a
/// line is found wherever two searches meet.
fn main_lines(links: &[Link], around: &[Vec<usize>], is_defined: &[bool], is_ignored: &[bool]) -> Vec<bool> {
    /// The way back from a joint to the nearest defined one.
    #[derive(Clone, Copy)]
    struct Way {
        source: usize,
        millimetres: u64,
        link: Option<usize>,
    }
    let millimetres = |link: usize| (links[link].length * 1e3) as u64;
    let mut ways: Vec<Option<Way>> = vec![None; around.len()];
    let sources = (0..around.len()).filter(|&joint| is_defined[joint]);
    let mut waiting: BinaryHeap<_> = sources.map(|joint| Reverse((0, joint, joint, None))).collect();
    while let Some(Reverse((gone, joint, source, link))) = waiting.pop() {
        if ways[joint].is_none() && (is_defined[joint] || !is_ignored[joint]) {
            ways[joint] = Some(Way { source, millimetres: gone, link });
            let onwards = |&link: &usize| {
                Reverse((gone + millimetres(link), links[link].beyond(joint), source, Some(link)))
            };
            waiting.extend(around[joint].iter().map(onwards));
        }
    }
    let mut meetings = BTreeMap::new();
    for (index, link) in links.iter().enumerate() {
        if let [Some(one), Some(other)] = link.joints.map(|joint| ways[joint])
            && one.source != other.source
        {
            let meeting = (one.millimetres + other.millimetres + millimetres(index), index);
            let best = meetings
                .entry((one.source.min(other.source), one.source.max(other.source)))
                .or_insert(meeting);
            *best = meeting.min(*best);
        }
    }
    let mut is_main = vec![false; links.len()];
    for (_, meeting) in meetings.into_values() {
        is_main[meeting] = true;
        for mut joint in links[meeting].joints {
            while let Some(link) = ways[joint].and_then(|way| way.link).filter(|&link| !is_main[link]) {
                (is_main[link], joint) = (true, links[link].beyond(joint));
            }
        }
    }
    is_main
}

/// Fixes each anchor at the height of the nearest joint that has one from the file.
fn stand_beside(
    network: &Network,
    anchors: &[usize],
    heights: &[f64],
    is_from_file: &[bool],
    fixed: &mut [Option<f64>],
) {
    let places = network.places();
    let known = Vec::from_iter((0..network.joints).filter(|&joint| is_from_file[joint]));
    let stride = 1 + anchors.len() * known.len() / MOST_COMPARED;
    for &anchor in anchors {
        let distance = |joint: &&usize| places[**joint].distance_squared(places[anchor]);
        let nearest = known.iter().step_by(stride).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        fixed[anchor] = nearest.map(|&joint| heights[joint]);
    }
}
