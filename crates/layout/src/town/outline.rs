//! Checking the outline that the user drew.

use glam::DVec2;
use tidewater_land::Area;

use super::{AREAS, MOST_POINTS, MOST_SPAN, Refusal};

/// The area within `points`, which may go either way round and may end where they began.
pub(super) fn checked(points: &[DVec2], square: f64) -> Result<Area, Refusal> {
    if let Some(index) = points.iter().position(|point| !point.is_finite()) {
        return Err(Refusal::NotFinite(index));
    }
    let mut points = points.to_vec();
    points.dedup();
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    if !(3..=MOST_POINTS).contains(&points.len()) {
        return Err(Refusal::PointCount(points.len()));
    }
    let half = square / 2.0;
    if let Some(&at) = points.iter().find(|point| point.abs().max_element() > half) {
        return Err(Refusal::OffTheSquare { at, half });
    }
    let area = Area::Outline(points);
    let sides = Vec::from_iter(area.edges());
    for (index, &side) in sides.iter().enumerate() {
        let apart = sides[..sides.len() - usize::from(index == 0)].iter().skip(index + 2);
        if let Some(at) = apart.copied().find_map(|other| crossing(side, other)) {
            return Err(Refusal::Crossed(at));
        }
    }
    let size = sides.iter().map(|[a, b]| a.perp_dot(*b)).sum::<f64>().abs() / 2.0;
    let [low, high] = area.bounds(0.0);
    match (high - low).max_element() {
        _ if size < *AREAS.start() => Err(Refusal::TooSmall(size)),
        _ if size > *AREAS.end() => Err(Refusal::TooLarge(size)),
        span if span > MOST_SPAN => Err(Refusal::TooLong(span)),
        _ => Ok(area),
    }
}

/// Where two segments meet, unless they are parallel.
pub(super) fn crossing([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> Option<DVec2> {
    let turn = (b - a).perp_dot(d - c);
    let shares = [(c - a).perp_dot(d - c) / turn, (c - a).perp_dot(b - a) / turn];
    shares.iter().all(|share| (0.0..=1.0).contains(share)).then(|| a.lerp(b, shares[0]))
}
