//! Lines that cross track.

use glam::DVec3;
use tidewater_land::Bounds;
use tidewater_rail::{Piece, PieceKind, Route};

/// The least metres from rail to rail at which one line can pass over another.
const HEADROOM: f64 = 5.5;
/// Lines that meet at a smaller angle than has this sine are parting at points, and not crossing.
const GLANCING: f64 = 0.1;
/// The metres between the points at which a curve is sampled.
const STEP: f64 = 5.0;
/// Sheds that fan out with their centre lines nearer than this many metres run into each other.
const SHED_WIDTH: f64 = 7.0;

/// Says where any of the new pieces crosses any of the old with too little headroom.
pub(super) fn find<'a>(new: &[Piece], old: impl Iterator<Item = &'a Piece>) -> Option<String> {
    let lines =
        Vec::from_iter(new.iter().flat_map(Piece::routes).map(sampled).map(|line| (extent(&line), line)));
    let all = lines.iter().map(|(extent, _)| *extent).reduce(Bounds::union)?;
    for route in old.flat_map(Piece::routes) {
        let reach = Bounds::around(route.pose(0.0).position.truncate(), route.length());
        let other = if all.meets(reach) { sampled(route) } else { continue };
        let theirs = extent(&other);
        for (own, line) in lines.iter().filter(|(own, _)| own.meets(theirs)) {
            let near = other.windows(2).filter(|pair| own.meets(extent(pair)));
            let mut gaps = near.flat_map(|pair| line.windows(2).filter_map(move |own| gap(own, pair)));
            if let Some(gap) = gaps.find(|gap| *gap < HEADROOM) {
                return Some(format!(
                    "It crosses other track with {gap:.1} m between them, and needs {HEADROOM} m. Start from farther \
                     back to climb over it, or use a crossing"
                ));
            }
        }
    }
    None
}

fn sampled(route: &Route) -> Vec<DVec3> {
    let steps = (route.length() / STEP).ceil().clamp(1.0, 200.0);
    (0..=steps as u32).map(|step| route.pose(route.length() * f64::from(step) / steps).position).collect()
}

fn extent(line: &[DVec3]) -> Bounds {
    Bounds::of(line.iter().map(|at| at.truncate())).unwrap_or(Bounds::WORLD)
}

/// Whether a new engine shed would stand in an old one. Sheds that are side by side share a wall, and do not.
pub(super) fn sheds_overlap<'a>(new: &[Piece], old: impl Iterator<Item = &'a Piece>) -> bool {
    let is_shed = |piece: &&Piece| piece.kind() == PieceKind::EngineShed;
    let overlap = |one: &Piece, other: &Piece| {
        let [own, theirs] = [one, other].map(|shed| sampled(&shed.routes()[0]));
        one.start().ahead().perp_dot(other.start().ahead()).abs() > 0.02
            && own.iter().any(|at| theirs.iter().any(|it| it.distance(*at) < SHED_WIDTH))
    };
    old.filter(is_shed).any(|other| new.iter().filter(is_shed).any(|one| overlap(one, other)))
}

/// Where a line crosses a route in plan: the metres along that, and the sine of the angle between them.
pub(super) fn crossings(route: &Route, line: &[DVec3]) -> Vec<(f64, f64)> {
    let reach = Bounds::around(route.pose(0.0).position.truncate(), route.length());
    let own = if reach.meets(extent(line)) { sampled(route) } else { return Vec::new() };
    let step = route.length() / (own.len() - 1) as f64;
    let found = own.windows(2).zip(0..).flat_map(|(own, index)| {
        let crossed = line.windows(2).filter_map(|other| crossing(own, other));
        crossed.map(move |(shares, sine)| ((f64::from(index) + shares[0]) * step, sine))
    });
    let mut found = Vec::from_iter(found);
    found.dedup_by(|a, b| (a.0 - b.0).abs() < 0.1);
    found
}

/// The difference in height where two segments cross in plan, if they do.
fn gap(one: &[DVec3], other: &[DVec3]) -> Option<f64> {
    let (shares, _) = crossing(one, other)?;
    Some((one[0].lerp(one[1], shares[0]).z - other[0].lerp(other[1], shares[1]).z).abs())
}

/// How far along each of two segments they cross in plan, and the sine of the angle between them.
fn crossing(one: &[DVec3], other: &[DVec3]) -> Option<([f64; 2], f64)> {
    let [a, b, between] = [one[1] - one[0], other[1] - other[0], other[0] - one[0]].map(DVec3::truncate);
    let turn = a.perp_dot(b);
    let (shares, sine) =
        ([b, a].map(|way| between.perp_dot(way) / turn), turn.abs() / (a.length() * b.length()));
    let crosses = sine > GLANCING && shares.iter().all(|share| (-1e-9..=1.0 + 1e-9).contains(share));
    crosses.then_some((shares, sine))
}
