//! The leak, the brush that was taken for a wall, and what the game is left without.

use glam::DVec3;
use tidewater_brush::{Contents, Leak, Role, WORLD_LIMIT};
use tidewater_input::Finding;

use crate::{
    Fault, OpenMap, Viewpoint,
    cover::{Cover, Crossing},
    words,
};

/// Lines from a point that tell whether it is outside: along the axes, and the rest spread over a sphere.
const RAYS: usize = 42;
/// Brushes on the path that are tried as its cause, from the void inwards.
const MOST_SUSPECTS: usize = 12;
/// Points of the path that are tried as the hole.
const MOST_POINTS: usize = 256;
/// The narrowest place of the path is the hole if it is this near the hole's mouth.
const THICKEST_WALL: f64 = 64.0;
const NO_FIX: &str = "nothing of its own: seal the map";

pub(crate) fn check(open: &OpenMap, cover: &Cover) -> Option<Fault> {
    let leak = open.compiled.leak.as_ref()?;
    let Some(entity) = leak.entity.map(|entity| &open.map.entities[entity]) else {
        let message =
            "no entity stands in open space, so VBSP cannot tell inside from outside and reports a leak";
        let finding = Finding::error("leak", message).with_fix(
            "put an entity such as info_player_start inside the map, away from 0 0 0 and clear of the brushes",
        );
        return Some(open.fault(&open.map.world.place, finding).causing(consequences(open)));
    };
    let origin = entity.origin.or(leak.path.last().copied()).unwrap_or_default();
    let plug = plug(open, cover, leak);
    let is_outside = plug.is_none() && escapes(open, cover, origin + DVec3::Z) > RAYS / 3;
    let hole = plug.map(|it| it.position).or_else(|| hole(open, cover, leak)).filter(|_| !is_outside);
    let name = format!("{} at {}", words::entity(&open.map, entity), words::point(origin));
    let (message, fix) = match hole {
        Some(hole) => (
            format!("the map leaks: {name} reaches the void by way of {}", words::point(hole)),
            "close the hole with a world brush; to see the path in Hammer, convert the map to a .lin file and \
             choose Map > Load Pointfile",
        ),
        None if entity.solids.is_empty() => (
            format!("the map leaks: {name} is open to the void"),
            "move it inside the map, or enclose it with world brushes; use tools/toolsskybox for the sky",
        ),
        None => (
            format!("the map leaks: the origin of {name} is open to the void"),
            "if the origin has strayed from its brushes, choose Tools > Center Origins; otherwise enclose it with \
             world brushes",
        ),
    };
    let finding = Finding::error("leak", message).with_fix(fix).with_position(origin.into());
    let mut fault = Fault { path: leak.path.clone(), ..open.fault(&entity.place, finding) };
    if let Some(hole) = hole {
        fault.viewpoint = Some(view_from_inside(open, leak, hole));
    }
    let fault = fault.causing(consequences(open));
    Some(match plug {
        Some(plug) => {
            let cause =
                Fault { viewpoint: fault.viewpoint, path: leak.path.clone(), ..false_wall(open, plug) };
            cause.causing([fault])
        }
        None => fault,
    })
}

fn consequences(open: &OpenMap) -> Vec<Fault> {
    let mut findings = vec![
        Finding::note("no-portal-file", "VBSP writes no portal file, so VVIS fails"),
        Finding::note(
            "no-vis",
            "the map gets no vis data, so VRAD bounces no light, and the game draws everything at once",
        ),
    ];
    if !open.compiled.water_volumes.is_empty() {
        let message = "with no vis data, the game does not draw the water properly; its shores, its skybox and which \
                       waters are seen together are checked once the map is sealed";
        findings.push(Finding::note("water-missing", message));
    }
    findings.into_iter().map(|finding| Fault::within(&open.map.source, finding.with_fix(NO_FIX))).collect()
}

/// A brush that does not seal, with the void on one side of it and the map on the other.
#[derive(Clone, Copy)]
struct Plug {
    solid: usize,
    position: DVec3,
}

/// The path also runs through doors, crates and pools that have nothing to do with the hole. So a brush is blamed only
/// if the void is in plain sight from its outer side, and all but hidden from its inner.
fn plug(open: &OpenMap, cover: &Cover, leak: &Leak) -> Option<Plug> {
    let mut suspects: Vec<(usize, [DVec3; 2])> = Vec::new();
    for (from, to) in segments(leak) {
        let (mut crossings, step) =
            (Vec::from_iter(cover.crossings(from, to)), (to - from).normalize_or_zero());
        crossings.sort_by(|a, b| a.enters.total_cmp(&b.enters).then(a.solid.cmp(&b.solid)));
        for crossing in crossings {
            let [outer, inner] = [crossing.enters, crossing.leaves].map(|share| from.lerp(to, share));
            match suspects.iter().position(|(solid, _)| *solid == crossing.solid) {
                Some(known) => suspects[known].1[1] = inner,
                None if suspects.len() < MOST_SUSPECTS => {
                    suspects.push((crossing.solid, [outer - step, inner]))
                }
                None => {}
            }
        }
    }
    suspects.into_iter().find_map(|(solid, [outer, inner])| {
        let brush = &open.map.solids[solid];
        let beside = |point: DVec3| {
            let planes = brush.sides.iter().map(|side| side.plane);
            let nearest = planes.max_by(|a, b| a.height_of(point).total_cmp(&b.height_of(point)));
            point + nearest.map_or(DVec3::ZERO, |plane| plane.normal)
        };
        let [outside, inside] = [outer, inner].map(|point| escapes(open, cover, beside(point)));
        (outside > 4 * inside).then_some(Plug { solid, position: outer.midpoint(inner).round() })
    })
}

fn segments(leak: &Leak) -> impl Iterator<Item = (DVec3, DVec3)> {
    leak.path.windows(2).map(|pair| (pair[0], pair[1]))
}

/// How many of [`RAYS`] lines from a point leave the world and meet nothing.
pub(super) fn escapes(open: &OpenMap, cover: &Cover, point: DVec3) -> usize {
    let golden_angle = std::f64::consts::PI * (3.0 - 5.0_f64.sqrt());
    let spread = (0..RAYS - 6).map(|index| {
        let z = 1.0 - (2 * index + 1) as f64 / (RAYS - 6) as f64;
        (DVec3::X * (1.0 - z * z).sqrt()).rotate_z(index as f64 * golden_angle).with_z(z)
    });
    let is_free = |way: &DVec3| {
        let end = point + way * 4.0 * WORLD_LIMIT;
        // Where the world's brushes end, the tree is filled with solid that is no wall.
        let hit = open.compiled.trace(point, end);
        let is_wall = hit.is_some_and(|hit| !open.compiled.leaves[hit.leaf].is_filled);
        // A prop in a bush is no less outside. One in a pool is where it belongs.
        let hides = |it: Crossing| it.enters > 0.0 || open.compiled.brushes[it.solid].contents.is_liquid();
        !is_wall && !cover.crossings(point, end).any(hides)
    };
    DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).chain(spread).filter(is_free).count()
}

/// The mouth of the hole is the last point of the path that sees a good share of the void. The path's narrowest place is
/// more exact, unless it is some doorway further in.
fn hole(open: &OpenMap, cover: &Cover, leak: &Leak) -> Option<DVec3> {
    let portals = &leak.path[..leak.path.len().saturating_sub(1).min(MOST_POINTS)];
    let mouth = portals.iter().rposition(|&point| escapes(open, cover, point) > RAYS / 5).unwrap_or(0);
    let mouth = *portals.get(mouth)?;
    let is_in_void = escapes(open, cover, mouth) > RAYS / 2;
    let is_at_mouth = |point: &DVec3| {
        point.distance(mouth) <= THICKEST_WALL || (is_in_void && escapes(open, cover, *point) > 0)
    };
    leak.narrowest.filter(is_at_mouth).or(Some(mouth))
}

/// From further along the path, so that the line is seen to run into the hole.
fn view_from_inside(open: &OpenMap, leak: &Leak, hole: DVec3) -> Viewpoint {
    let nearest = (0..leak.path.len()).min_by_key(|&index| leak.path[index].distance(hole) as u64);
    let inner = leak.path[nearest.unwrap_or(0)..].iter().take(16).filter(|point| point.distance(hole) > 4.0);
    let Some(towards) = inner.take_while(|&&point| open.compiled.trace(point, hole).is_none()).last() else {
        return open.view_of(hole);
    };
    let short_of =
        |from: DVec3, to: DVec3| open.compiled.trace(from, to).map_or(to, |hit| from.lerp(hit.position, 0.8));
    let way = (towards - hole).normalize();
    let on_line = short_of(hole, hole + way * 256.0);
    // A line that is seen end on is a dot.
    Viewpoint { eye: short_of(on_line, on_line + way.any_orthonormal_vector() * 32.0), at: hole }
}

fn false_wall(open: &OpenMap, Plug { solid, position }: Plug) -> Fault {
    let (brush, compiled) = (&open.map.solids[solid], open.compiled.brushes[solid]);
    let behind = "put a solid world brush behind it";
    let materials = || brush.sides.iter().map(|side| open.content.material(&side.material));
    let opening =
        materials().find(|it| !it.compile().seals()).map(|it| words::material(&it)).unwrap_or_default();
    let (what, fix) = match compiled.role {
        Role::Displacement => ("a displacement".to_owned(), behind.to_owned()),
        _ if compiled.contents.is_liquid() => {
            (format!("water, {opening}"), "wall and floor the water with solid world brushes".to_owned())
        }
        _ if brush.entity.is_some() => (
            format!("part of {}", words::entity(&open.map, open.map.owner(brush))),
            format!("move it to the world (Tools > Move to World), or {behind}"),
        ),
        _ if compiled.contents.has(Contents::SEE_THROUGH) => {
            (format!("see-through on a side, {opening}"), format!("make all its sides opaque, or {behind}"))
        }
        _ => (format!("detail by its material, {opening}"), behind.to_owned()),
    };
    let message = format!(
        "{} is all that closes the map at {}, and it does not seal: it is {what}",
        words::brush(&open.map, solid),
        words::point(position),
    );
    let finding = Finding::error("brush-does-not-seal", message).with_fix(fix);
    open.fault(&brush.place, finding.with_position(position.into()))
}
