//! Waters of different heights or kinds that share a PVS, and a place from which both are seen.

use std::{cell::OnceCell, collections::BTreeMap};

use glam::DVec3;
use tidewater_vis::{Cancelled, ClusterSet, Progress};

use crate::{
    Fault, MOST_OF_A_KIND, OpenMap,
    level::{Level, clash},
    open::sight_radius,
    pool::{Pool, spread},
    view::ViewOfBoth,
    words,
};

/// Points of a surface that lines of sight are tried to.
const MOST_TARGETS: usize = 16;
/// How many of its nearest rivals a water is tried against by lines of sight alone.
const MOST_GLANCES: usize = 4;

/// All the pools of one height and kind.
struct Group<'a> {
    level: Level,
    pools: Vec<&'a Pool<'a>>,
    /// Those just under the surface. The engine looks for water among the leaves that it can see.
    clusters: Vec<u32>,
    /// A superset of the clusters that see them.
    rough: OnceCell<ClusterSet>,
}

/// Each group is reported with at most one other, since one change often mends all of its pairs.
pub(crate) fn check(
    open: &OpenMap,
    pools: &[Pool],
    progress: &Progress,
    faults: &mut Vec<Fault>,
) -> Result<(), Cancelled> {
    let groups = groups(pools);
    for (index, second) in groups.iter().enumerate() {
        let mut rivals =
            Vec::from_iter(groups[..index].iter().filter(|it| it.level.clashes_with(&second.level)));
        rivals.sort_by_cached_key(|first| first.pools[0].middle().distance(second.pools[0].middle()) as u64);
        faults.extend(judge(open, &rivals, second, progress)?);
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
        let group = groups.entry(level.key()).or_insert(Group {
            level,
            pools: Vec::new(),
            clusters: Vec::new(),
            rough: OnceCell::new(),
        });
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

/// Compares a group with those that it must not be seen with, the nearest first.
fn judge<'a>(
    open: &OpenMap,
    rivals: &[&Group<'a>],
    own: &Group<'a>,
    progress: &Progress,
) -> Result<Option<Fault>, Cancelled> {
    if progress.is_cancelled() && !rivals.is_empty() {
        return Err(Cancelled);
    }
    let mut found = rivals.iter().take(MOST_GLANCES).find_map(|rival| in_plain_sight(open, [rival, own]));
    for rival in rivals {
        if found.is_none() && may_share(open, [rival, own], progress)? {
            found = in_one_pvs(open, [rival, own], progress)?;
        }
    }
    Ok(found.and_then(|(pools, view)| report(open, pools, &view)))
}

/// By the rough PVS, which rules out most pairs.
fn may_share(open: &OpenMap, groups: [&Group; 2], progress: &Progress) -> Result<bool, Cancelled> {
    let mut shared = roughly_seen(open, groups[0], progress)?.clone();
    shared.intersect(roughly_seen(open, groups[1], progress)?);
    Ok(!shared.is_empty())
}

fn roughly_seen<'a>(
    open: &OpenMap,
    group: &'a Group,
    progress: &Progress,
) -> Result<&'a ClusterSet, Cancelled> {
    let mut seen = ClusterSet::new(open.vis.clusters());
    for &cluster in group.clusters.iter().filter(|_| group.rough.get().is_none()) {
        if progress.is_cancelled() {
            return Err(Cancelled);
        }
        seen.unite(open.vis.rough(cluster));
    }
    Ok(group.rough.get_or_init(|| seen))
}

type Found<'a> = ([&'a Pool<'a>; 2], ViewOfBoth);

/// Clear lines prove that two waters share a PVS, and in open country, where the PVS is dearest, they are found at once.
fn in_plain_sight<'a>(open: &OpenMap, [first, second]: [&Group<'a>; 2]) -> Option<Found<'a>> {
    if sight_radius(&open.map).is_some() {
        return None;
    }
    let some = |group: &Group<'a>| spread(group.pools.clone(), MOST_TARGETS);
    let pairs =
        some(first).into_iter().flat_map(|one| some(second).into_iter().map(move |other| [one, other]));
    let pools = pairs.min_by_key(|[one, other]| one.middle().distance(other.middle()) as u64)?;
    let above = pools.iter().flat_map(|pool| pool.tops.iter().take(4)).filter_map(|top| Some(top.leaves?[0]));
    let mut eyes = open.eyes_in(above.collect());
    eyes.extend(open.eyes_round(pools.map(Pool::middle)));
    for step in 0..=4 {
        let between = pools[0].middle().lerp(pools[1].middle(), f64::from(step) / 4.0);
        let low = between.with_z(pools[0].height.max(pools[1].height) + 64.0);
        let top = low + DVec3::Z * 512.0;
        let high = low.lerp(open.compiled.trace(low, top).map_or(top, |hit| hit.position), 0.9);
        eyes.extend(
            [low, high].map(DVec3::round).into_iter().filter(|&eye| open.compiled.cluster_at(eye).is_some()),
        );
    }
    view_from(open, eyes, pools).filter(|(_, view)| view.is_direct)
}

fn in_one_pvs<'a>(
    open: &OpenMap,
    groups: [&Group<'a>; 2],
    progress: &Progress,
) -> Result<Option<Found<'a>>, Cancelled> {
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
    let eyes = open.eyes_in((0..open.compiled.leaves.len()).filter(is_shared).collect());
    Ok(view_from(open, eyes, [first, second]))
}

fn view_from<'a>(open: &OpenMap, eyes: Vec<DVec3>, [first, second]: [&'a Pool<'a>; 2]) -> Option<Found<'a>> {
    let view = open.view_of_both(eyes, [&targets(first, second), &targets(second, first)])?;
    Some(([first, second], view))
}

fn report(open: &OpenMap, [first, second]: [&Pool; 2], view: &ViewOfBoth) -> Option<Fault> {
    let eye = view.viewpoint.eye;
    let from = match view.is_direct {
        true => format!("seen from {}", words::point(eye)),
        false => format!("in the PVS at {}, though no clear line to both was found", words::point(eye)),
    };
    let findings =
        clash([(&first.name(open), &first.level()?), (&second.name(open), &second.level()?)], &from);
    let mut faults = findings.into_iter().map(|finding| {
        Fault::new(second.place(open).remark(finding.with_position(eye.into()))).seen_from(view.viewpoint)
    });
    faults.next().map(|fault| fault.causing(faults))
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
