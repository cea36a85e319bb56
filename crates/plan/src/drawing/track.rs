//! The track on the plan, with its tunnels, bridges, joints and fittings.

use std::ops::Range;

use glam::DVec2;
use tidewater_layout::civil::{Class, Course};
use tidewater_rail::{Piece, PieceId, PieceKind, Port, Pose, STANDARD_GAUGE};

use super::{
    Subject, divided,
    lettering::{Room, Spot},
    sheet::{Frame, flipped},
    svg::Svg,
};

/// Track whose gauge is fewer millimetres than this is one line, of this width.
const TWO_RAILS: f64 = 0.9;
const ONE_LINE: f64 = 0.45;
/// The width of a rail, in millimetres.
const RAIL: f64 = 0.2;
/// How far a drawn curve may stray from the true one, in millimetres.
const SAG: f64 = 0.02;
/// Bridges are painted over one another in layers of so many metres.
const LAYER: f64 = 3.0;

/// The width of track on the paper.
pub(super) fn width(frame: &Frame, gauge: f64) -> f64 {
    Some(gauge * frame.zoom).filter(|gauge| *gauge >= TWO_RAILS).map_or(ONE_LINE, |gauge| gauge + RAIL)
}

/// A place on the track, on the paper.
pub(super) fn spot(frame: &Frame, pose: &Pose, gauge: f64) -> Spot {
    Spot {
        at: frame.under(pose.position),
        along: flipped(pose.ahead()),
        half_width: width(frame, gauge) / 2.0,
    }
}

/// A part of one route that is all carried in one way.
pub(super) struct Stroke {
    pub points: Vec<DVec2>,
    pub width: f64,
    pub class: Class,
    pub has_points: bool,
    pub layer: i64,
}

pub(super) fn draw(svg: &mut Svg, room: &mut Room, frame: &Frame, subject: &Subject) {
    let mut strokes =
        Vec::from_iter(subject.civil.courses().flat_map(|course| strokes(frame, subject, course)));
    strokes.sort_by_key(|stroke| stroke.layer);
    for Stroke { points, width, class, .. } in &strokes {
        room.take_line(points, if *class == Class::Bridge { deck(*width) } else { *width });
    }
    svg.group("track", |svg| {
        subject.track.pieces().for_each(|(_, piece)| surroundings(svg, room, frame, piece));
        strokes.chunk_by(|a, b| a.layer == b.layer).for_each(|layer| paint(svg, layer));
    });
    svg.group("structures", |svg| {
        subject.civil.courses().for_each(|course| structure_ends(svg, room, frame, subject, course));
    });
    svg.group("joints", |svg| {
        subject.track.pieces().for_each(|(id, _)| ends(svg, room, frame, subject, id));
    });
}

/// Paints each coat of every stroke before the next, so that routes merge where they meet.
pub(super) fn paint(svg: &mut Svg, strokes: &[Stroke]) {
    let mut coat = |look: &dyn Fn(&Stroke) -> Option<(&'static str, f64)>| {
        for stroke in strokes {
            look(stroke)
                .into_iter()
                .for_each(|(class, width)| svg.band(class, width, stroke.points.iter().copied()));
        }
    };
    let on_bridge = |stroke: &Stroke| stroke.class == Class::Bridge;
    coat(&|stroke| on_bridge(stroke).then_some(("parapet", deck(stroke.width) + 0.5)));
    coat(&|stroke| on_bridge(stroke).then_some(("deck", deck(stroke.width))));
    coat(&|stroke| {
        let class = match (stroke.class, stroke.has_points && stroke.width == ONE_LINE) {
            (Class::Tunnel, _) => "tunnel",
            (_, true) => "single-points",
            _ => "rail",
        };
        Some((class, stroke.width))
    });
    coat(&|stroke| {
        let class = if stroke.has_points { "points" } else { "between" };
        (stroke.width > ONE_LINE).then_some((class, stroke.width - 2.0 * RAIL))
    });
}

/// The width of a bridge under track of some width.
fn deck(width: f64) -> f64 {
    (1.8 * width).max(width + 1.0)
}

fn strokes<'a>(frame: &Frame, subject: &Subject<'a>, course: Course<'a>) -> Vec<Stroke> {
    let (stretches, mut strokes) = (Vec::from_iter(course.stretches()), Vec::<Stroke>::new());
    for (id, route, leg) in subject.legs(course) {
        let piece = subject.track.piece(id);
        let step = route.min_radius().map_or(f64::MAX, |radius| (8.0 * SAG * radius / frame.zoom).sqrt());
        let first = stretches.partition_point(|(span, _)| span.end <= leg.start);
        for (span, class) in stretches[first..].iter().take_while(|(span, _)| span.start < leg.end) {
            let part = span.start.max(leg.start)..span.end.min(leg.end);
            let layer = match class {
                Class::Tunnel => i64::MIN,
                Class::Ground => i64::MIN + 1,
                Class::Bridge => (course.pose(span.start.midpoint(span.end)).position.z / LAYER) as i64,
            };
            let mut stroke = Stroke {
                points: divided(part, step).map(|s| frame.under(course.pose(s).position)).collect(),
                width: width(frame, piece.gauge()),
                class: *class,
                has_points: !piece.settings().is_empty(),
                layer,
            };
            // Dashes should run on over a joint.
            let look = |it: &Stroke| (it.width, it.layer, it.has_points);
            match strokes.last_mut().filter(|last| look(last) == look(&stroke)) {
                Some(last) => last.points.extend(stroke.points.drain(1..)),
                None => strokes.push(stroke),
            }
        }
    }
    strokes
}

/// Portals, and the wings of bridges.
fn structure_ends(svg: &mut Svg, room: &mut Room, frame: &Frame, subject: &Subject, course: Course) {
    let is_within = |s: f64| s > 1e-6 && s < course.length() - 1e-6;
    let gauge = course.legs().next().map_or(STANDARD_GAUGE, |leg| subject.track.piece(leg.0).gauge());
    for (Range { start, end }, class) in course.stretches().filter(|(_, class)| *class != Class::Ground) {
        let ends = [(start, course.pose(start).reversed()), (end, course.pose(end))];
        for (_, out) in ends.iter().filter(|(s, _)| is_within(*s)) {
            for line in structure_end(spot(frame, out, gauge), class) {
                room.take_line(&line, 0.3);
                svg.line("structure", line);
            }
        }
    }
}

/// The lines at the end of a bridge or a tunnel, for a spot that faces out of it.
fn structure_end(Spot { at, along, half_width }: Spot, class: Class) -> Vec<Vec<DVec2>> {
    let half = deck(2.0 * half_width) / 2.0 + 0.12;
    let [left, right] = [along.perp(), -along.perp()].map(|out| {
        let corner = at + out * half;
        vec![corner, corner + (out + along) * (0.5 * half).max(0.7)]
    });
    if class == Class::Bridge { vec![left, right] } else { vec![vec![left[1], left[0], right[0], right[1]]] }
}

/// What is built round a piece: a turntable's pit and deck, a shed, a dock or a road.
fn surroundings(svg: &mut Svg, room: &mut Room, frame: &Frame, piece: &Piece) {
    let Some(route) = piece.routes().first() else { return };
    let ends = [route.pose(0.0), route.pose(route.length())];
    let mut beside = |class, [left, right]: [f64; 2]| {
        let corner =
            |end: usize, by: f64| frame.place(ends[end].position.truncate() + ends[end].ahead().perp() * by);
        svg.shape(class, [corner(0, left), corner(1, left), corner(1, right), corner(0, right)]);
    };
    match (piece.kind(), piece.deck()) {
        (PieceKind::EngineShed, _) => beside("building", [3.2, -3.2]),
        (PieceKind::LevelCrossing, _) => beside("building", [6.0, -6.0]),
        (PieceKind::CattleDock(hand), _) => beside("building", [1.8 * hand.sign(), 7.0 * hand.sign()]),
        (_, Some(deck)) => {
            let (middle, radius) = (frame.under(deck.centre), deck.radius * frame.zoom);
            svg.circle("blank", middle, radius);
            let rim = divided(0.0..std::f64::consts::TAU, 0.1)
                .map(|angle| middle + DVec2::from_angle(angle) * radius);
            let (points, width) =
                (ends.map(|end| frame.under(end.position)).to_vec(), width(frame, piece.gauge()));
            room.take_line(&Vec::from_iter(rim), 0.3);
            room.take_line(&points, width);
            paint(svg, &[Stroke { points, width, class: Class::Ground, has_points: true, layer: 0 }]);
        }
        _ => {}
    }
}

/// Ticks a piece's joints, rings its open ends and bars its buffers.
fn ends(svg: &mut Svg, room: &mut Room, frame: &Frame, subject: &Subject, id: PieceId) {
    let piece = subject.track.piece(id);
    let dead =
        (0..piece.routes().len()).filter(|route| piece.ends_at_buffers(*route)).map(|it| &piece.routes()[it]);
    let mut buffers = Vec::from_iter(dead.map(|route| route.pose(route.length())));
    buffers.extend(piece.routes().is_empty().then(|| piece.start()));
    let mut bar = |svg: &mut Svg, class, pose: &Pose, beyond| {
        let line = across(spot(frame, pose, piece.gauge()), beyond);
        room.take_line(&line, 0.2);
        svg.line(class, line);
    };
    buffers.iter().for_each(|pose| bar(svg, "buffers", pose, 0.7));
    for (end, pose) in piece.ends().filter(|_| !piece.routes().is_empty()) {
        match subject.track.joined(Port { piece: id, end }) {
            Some(other)
                if (other.piece, other.end) > (id, end)
                    && !subject.track.piece(other.piece).routes().is_empty() =>
            {
                bar(svg, "joint", &pose, 0.45);
            }
            Some(_) => {}
            None => svg.circle("open", frame.under(pose.position), 0.55),
        }
    }
}

/// A line across track, and so many millimetres beyond it.
pub(super) fn across(spot: Spot, beyond: f64) -> [DVec2; 2] {
    [1.0, -1.0].map(|side| spot.at + spot.along.perp() * side * (spot.half_width + beyond))
}
