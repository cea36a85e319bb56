//! Pairing ends that lie close together, in time linear in their number.

use std::collections::HashMap;

use super::Pose;

/// How many unpaired ends in one cell are tried. Real track never has more than a few, and the bound keeps
/// a heap of pieces on one spot from taking quadratic time.
const CROWD: usize = 32;

/// Pairs each pose with the nearest earlier unpaired one that is within `reach` metres and `suits` it.
pub(super) fn pairs(poses: &[Pose], reach: f64, suits: impl Fn(usize, usize) -> bool) -> Vec<[usize; 2]> {
    let mut waiting: HashMap<[i64; 3], Vec<usize>> = HashMap::new();
    let mut pairs = Vec::new();
    for (index, pose) in poses.iter().enumerate() {
        // Cells are twice the reach across, so the eight round the nearest corner hold every candidate.
        let grid = pose.position / (2.0 * reach);
        let corner = grid.round().to_array().map(|along| along as i64);
        let nearest = (0..8)
            .map(|octant| [0, 1, 2].map(|axis| corner[axis] - (octant >> axis & 1)))
            .filter_map(|cell| Some((cell, waiting.get(&cell)?)))
            .flat_map(|(cell, list)| list.iter().take(CROWD).map(move |&other| (cell, other)))
            .map(|(cell, other)| (poses[other].position.distance(pose.position), other, cell))
            .filter(|&(distance, other, _)| distance <= reach && suits(other, index))
            .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        match nearest {
            Some((_, other, cell)) => {
                let list = waiting.entry(cell).or_default();
                if let Some(slot) = list.iter().position(|&listed| listed == other) {
                    list.swap_remove(slot);
                }
                pairs.push([other, index]);
            }
            None => waiting.entry(grid.floor().to_array().map(|along| along as i64)).or_default().push(index),
        }
    }
    pairs
}
