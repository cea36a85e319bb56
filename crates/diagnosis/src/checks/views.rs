//! Waters of different heights or kinds that share a PVS, and a place from which both are seen.

use std::collections::BTreeMap;

use glam::DVec3;
use tidewater_vis::{Cancelled, ClusterSet, Progress};

use crate::{
    Fault, MOST_OF_A_KIND, OpenMap,
    level::{Level, clash},
    pool::{Pool, spread},
    words,
};

/// Points of a surface that lines of sight are tried to.
const MOST_TARGETS: usize = 16;

/// All the pools of one height and kind.
struct Group<'a> {
    level: Level,
    pools: Vec<&'a Pool<'a>>,
    /// Those just under the surface. The engine looks for water among the leaves that it can see.
    clusters: Vec<u32>,
}

/// Each group is reported with at most one other, since one change often mends all of its pairs.
pub(crate) fn check(
    open: &OpenMap,
    pools: &[Pool],
    progress: &Progress,
    faults: &mut Vec<Fault>,
) -> Result<(), Cancelled> {
    let groups = groups(pools);
    let mut rough = vec![None; groups.len()];
    for (later, second) in groups.iter().enumerate() {
        for (earlier, first) in groups[..later].iter().enumerate() {
            if !first.level.clashes_with(&second.level) {
                continue;
            }
            for index in [earlier, later] {
                if rough[index].is_none() {
                    rough[index] = Some(roughly_seen(open, &groups[index], progress)?);
                }
            }
            let may_share =
                rough[earlier].clone().zip(rough[later].as_ref()).is_some_and(|(mut one, other)| {
                    one.intersect(other);
                    !one.is_empty()
                });
            if may_share && let Some(fault) = judge(open, [first, second], progress)? {
                faults.push(fault);
                break;
            }
        }
        if let Some(last) = faults.get_mut(MOST_OF_A_KIND - 1) {
            last.remark.finding.message += " (no more are sought until these are mended)";
            break;
        }
    }
    Ok(())
}

fn groups<'a>(pools: &'a [Pool<'a>]) -> Vec<Group<'a>> {
    let mut groups = BTreeMap::new();
    for pool in pools.iter().filter(|pool| !pool.is_in_skybox) {
        let Some(level) = pool.level() else { continue };
        let group =
            groups.entry(level.key()).or_insert(Group { level, pools: Vec::new(), clusters: Vec::new() });
        group.pools.push(pool);
        group.clusters.extend(clusters_of(pool));
    }
    for group in groups.values_mut() {
        group.clusters.sort_unstable();
        group.clusters.dedup();
    }
    groups.into_values().collect()
}

fn clusters_of<'a>(pool: &'a Pool) -> impl Iterator<Item = u32> + 'a {
    pool.tops.iter().filter_map(|top| top.clusters).map(|[_, water]| water)
}

fn roughly_seen(open: &OpenMap, group: &Group, progress: &Progress) -> Result<ClusterSet, Cancelled> {
    let mut seen = ClusterSet::new(open.vis.clusters());
    for &cluster in &group.clusters {
        if progress.is_cancelled() {
            return Err(Cancelled);
        }
        seen.unite(open.vis.rough(cluster));
    }
    Ok(seen)
}

fn judge(open: &OpenMap, groups: [&Group; 2], progress: &Progress) -> Result<Option<Fault>, Cancelled> {
    let shared = open.vis.seeing_both(&groups[0].clusters, &groups[1].clusters, progress)?;
    let Some(from) = shared.iter().next() else { return Ok(None) };
    let (Some(first), Some(second)) =
        (pool_seen(open, groups[0], from, progress)?, pool_seen(open, groups[1], from, progress)?)
    else {
        return Ok(None);
    };
    let [near, far] = [first, second].map(|pool| Vec::from_iter(clusters_of(pool)));
    let shared = open.vis.seeing_both(&near, &far, progress)?;
    let is_shared = |leaf: &usize| open.compiled.leaves[*leaf].cluster.is_some_and(|it| shared.contains(it));
    let leaves = Vec::from_iter((0..open.compiled.leaves.len()).filter(is_shared));
    let targets = [(first, second), (second, first)].map(|(pool, other)| targets(pool, other));
    let Some(view) = open.view_of_both(leaves, [&targets[0], &targets[1]]) else { return Ok(None) };
    let eye = view.viewpoint.eye;
    let from = match view.is_direct {
        true => format!("seen from {}", words::point(eye)),
        false => format!("in the PVS at {}, though not both in plain sight", words::point(eye)),
    };
    let (Some(one), Some(other)) = (first.level(), second.level()) else { return Ok(None) };
    let findings = clash([(&first.name(open), &one), (&second.name(open), &other)], &from);
    let mut faults = findings.into_iter().map(|finding| {
        Fault::new(second.place(open).remark(finding.with_position(eye.into()))).seen_from(view.viewpoint)
    });
    Ok(faults.next().map(|fault| fault.causing(faults)))
}

/// The first of a group's pools that a cluster sees.
fn pool_seen<'a>(
    open: &OpenMap,
    group: &Group<'a>,
    from: u32,
    progress: &Progress,
) -> Result<Option<&'a Pool<'a>>, Cancelled> {
    let among = ClusterSet::of(open.vis.clusters(), group.clusters.iter().copied());
    let seen = open.vis.seen_among(&[from], &among, progress)?;
    Ok(group.pools.iter().copied().find(|pool| clusters_of(pool).any(|cluster| seen.contains(cluster))))
}

/// Points of a pool: its middle, those nearest to the other, and some all over.
fn targets(pool: &Pool, other: &Pool) -> Vec<DVec3> {
    let (mut points, towards) = (pool.samples(32 * MOST_TARGETS), other.middle());
    points.sort_by(|a, b| a.distance(towards).total_cmp(&b.distance(towards)));
    let rest = points.split_off(points.len().min(MOST_TARGETS / 2));
    [vec![pool.middle()], points, spread(rest, MOST_TARGETS / 2)].concat()
}
