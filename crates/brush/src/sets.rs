//! The connected parts of a graph.

/// The sets that `members`, which are less than `count`, fall into when each is joined to its `neighbours`.
pub fn connected<N: Iterator<Item = usize>>(
    count: usize,
    members: impl Iterator<Item = usize>,
    neighbours: impl Fn(usize) -> N,
) -> Vec<Vec<usize>> {
    let (mut sets, mut is_taken) = (Vec::new(), vec![false; count]);
    for first in members {
        let mut take = |member: &usize| !std::mem::replace(&mut is_taken[*member], true);
        let (mut set, mut done) = (Vec::from_iter(Some(first).filter(&mut take)), 0);
        while let Some(&member) = set.get(done) {
            set.extend(neighbours(member).filter(&mut take));
            done += 1;
        }
        sets.extend(Some(set).filter(|set| !set.is_empty()));
    }
    sets
}
