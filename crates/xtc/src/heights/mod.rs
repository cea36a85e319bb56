//! The height of every joint: first as the file has it, and then with room for trains wherever tracks cross.
//!
//! A route has one grade from end to end, so straights and arcs stay as they are and pointwork stays plane.

mod crossings;
mod flyovers;
mod given;
mod springs;

use tidewater_input::Finding;
use tidewater_rail::MAX_SLOPE;

use crate::{
    network::Network,
    report::{Kind, Report},
};

/// The steepest that a route may be, which leaves room for vertical curves to overshoot.
const STEEPEST: f64 = 0.92 * MAX_SLOPE;
const MOST_EASINGS: usize = 500;

const EASED: Kind = Kind::warning(
    "too-steep",
    "piece is steeper than track can be, so the heights round it are changed",
    "pieces are steeper than track can be, so the heights round them are changed",
);

/// In metres, by joint.
pub fn of(network: &Network, report: &mut Report) -> Vec<f64> {
    solved(network, report).unwrap_or_else(|| {
        let finding =
            Finding::warning("heights-lost", "its heights cannot be worked out, so all track is laid level");
        report.add(
            finding.with_fix("define fewer heights, or nearer ones, and import it again"),
            &network.pieces[0].span,
        );
        vec![0.0; network.joints]
    })
}

fn solved(network: &Network, report: &mut Report) -> Option<Vec<f64>> {
    let given = given::heights(network)?;
    let mut heights = flyovers::raise(network, &given, report);
    if !given.is_from_file.contains(&true) {
        let lowest = heights.iter().copied().fold(f64::MAX, f64::min);
        heights.iter_mut().for_each(|height| *height -= lowest);
    }
    ease(network, &mut heights, report)
        .then(|| heights.into_iter().map(|height| crate::rounded(height, 3)).collect())
}

/// Levels each turntable, and brings together the ends of any route that is too steep to lay. Says whether that
/// settled.
fn ease(network: &Network, heights: &mut [f64], report: &mut Report) -> bool {
    let limits = Vec::from_iter(
        network.routes().map(|(piece, route, joints)| (piece, joints, STEEPEST * route.line.length())),
    );
    let excess =
        |heights: &[f64], [from, to]: [usize; 2], most: f64| (heights[to] - heights[from]).abs() - most;
    for steep in Vec::from_iter(limits.iter().filter(|it| excess(heights, it.1, it.2) > 0.001))
        .chunk_by(|a, b| a.0 == b.0)
    {
        report.count(EASED, &network.pieces[steep[0].0].span, "");
    }
    let tables = Vec::from_iter(network.pieces.iter().filter(|piece| piece.pit.is_some()));
    for _ in 0..MOST_EASINGS {
        for table in &tables {
            let mean = table.ends.iter().map(|end| heights[end.joint]).sum::<f64>() / table.ends.len() as f64;
            table.ends.iter().for_each(|end| heights[end.joint] = mean);
        }
        let mut is_settled = true;
        for &(_, [from, to], most) in &limits {
            if excess(heights, [from, to], most) > 0.001 {
                let step =
                    (excess(heights, [from, to], 0.9 * most) / 2.0).copysign(heights[to] - heights[from]);
                (heights[from], heights[to], is_settled) = (heights[from] + step, heights[to] - step, false);
            }
        }
        if is_settled {
            return true;
        }
    }
    false
}
