//! Track that is drawn by dragging.

use glam::DVec2;
use tidewater_rail::{Deck, End, Hand, Piece, PieceKind, Pose, Road, TURNOUT_RADIUS, Track};

use super::{
    Along, Draft, Grip, Proposal, Rules, as_typed,
    draft::{Anchor, anchor},
    grade_to,
    insert::{Insert, insert},
    resting_height,
};
use crate::{
    EndRef, Layout, Shape,
    edit::{heading_of, hundredths, names},
};

/// The shortest piece that is drawn, in metres.
const SHORTEST: f64 = 4.0;
/// A heading that is near a multiple of one of these steps is taken to be it: each step, and how near, in degrees.
const SNAPS: [(f64, f64); 2] = [(90.0, 7.0), (15.0, 2.5)];
/// A pointer within this many degrees of dead ahead draws a straight.
const DEAD_AHEAD: f64 = 2.5;
/// The gradients that are tried, in per cent, to pass over other track and then under it.
const FLYOVERS: [f64; 10] = [1.0, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0, -2.0, -3.0, -4.0];
/// A drag from within this many metres of a turntable adds a road, at least so many degrees from the others.
const RIM: f64 = 6.0;
const ROADS_APART: f64 = 10.0;
/// The most per cent by which a branch that follows the ground leaves its turnout's gradient. With more, it is too far
/// above or below the other line before there is room for a bank, and needs a bridge.
const BRANCH_GRADE: f64 = 2.0;
/// The most that one curve turns, in degrees.
const MOST_TURN: f64 = 270.0;

/// Track from one grip to another. To bare ground it is a straight or an arc, and to an open end a link. The middle of
/// a piece gets a turnout, at either end of the drag. `pointer` says which side such a turnout leaves by.
/// Unless it is given a gradient, it climbs to pass over track that is in its way.
pub fn draw(layout: &Layout, track: &Track, from: Grip, to: Grip, pointer: DVec2, rules: Rules) -> Proposal {
    let at = |grade| attempt(layout, track, [from, to], pointer, Rules { grade, ..rules });
    let first = at(rules.grade);
    let may_climb = first.clashes && rules.grade.is_none() && matches!(to, Grip::Ground(_));
    let mut others = FLYOVERS.into_iter().filter(|_| may_climb).map(|grade| at(Some(grade)));
    others.find(|other| other.fault.is_none()).unwrap_or(first)
}

fn attempt(layout: &Layout, track: &Track, [from, to]: [Grip; 2], pointer: DVec2, rules: Rules) -> Proposal {
    let mut draft = Draft::new(layout);
    let place = |grip: Grip| match grip {
        Grip::Ground(at) => at,
        Grip::End(port) => anchor(track, port).1.position.truncate(),
        Grip::Along(along) => along.pose(track).position.truncate(),
    };
    // A turnout that leads towards `aim`, on the side of `side`.
    let turnout = |along: Along, aim: DVec2, side: DVec2| {
        let pose = along.pose(track);
        let is_forward = (aim - pose.position.truncate()).dot(pose.ahead()) >= 0.0;
        let is_left = (pose.ahead().perp_dot(side - pose.position.truncate()) > 0.0) == is_forward;
        let hand = Some(if is_left { Hand::Left } else { Hand::Right });
        Insert {
            s: along.s,
            shape: Shape::Turnout { hand, radius: TURNOUT_RADIUS, route: 0, grade: 0.0 },
            is_forward,
        }
    };
    let branch = |mut ends: Vec<Anchor>| ends.swap_remove(End::BRANCH.0);
    let start = |draft: &mut Draft, grip: Grip, aim: DVec2| match grip {
        Grip::Ground(_) => None,
        Grip::End(port) => Some(anchor(track, port)),
        Grip::Along(along) => {
            insert(draft, track, along.piece, vec![turnout(along, aim, aim)], rules)?.pop().map(branch)
        }
    };
    if let (Grip::Ground(_) | Grip::Along(_), Grip::Ground(aim)) = (from, to)
        && let Some(road) = new_road(&mut draft, track, place(from), aim)
    {
        extend(&mut draft, &road, aim, rules);
        return draft.propose(track);
    }
    match (from, to) {
        (Grip::Ground(from), Grip::Ground(to)) => {
            let (at, heading) = (from.map(hundredths), snapped(heading_of(to - from), rules));
            let start = Pose::from_heading(at.extend(resting_height(layout, at)), heading);
            extend(&mut draft, &(None, start), at + start.ahead() * from.distance(to), rules);
        }
        (Grip::Ground(aim), grip) | (grip, Grip::Ground(aim)) => {
            let Some(start) = start(&mut draft, grip, aim) else { return draft.propose(track) };
            let is_beyond = (aim - start.1.position.truncate()).dot(start.1.ahead()) > SHORTEST;
            if is_beyond || matches!(grip, Grip::End(_)) || aim.distance(place(grip)) > 45.0 {
                extend(&mut draft, &start, aim, rules);
            }
        }
        (Grip::Along(one), Grip::Along(other)) if one.piece == other.piece => {
            let ends = [turnout(one, place(to), pointer), turnout(other, place(from), pointer)];
            // The first takes its side from the second's, since on a curve the pointer may be on either side of it.
            let hand = matches!(ends[1].shape, Shape::Turnout { hand: Some(Hand::Left), .. });
            let [mut first, second] = ends;
            if let Shape::Turnout { hand: own, .. } = &mut first.shape {
                *own = Some(if hand == (first.is_forward == second.is_forward) {
                    Hand::Left
                } else {
                    Hand::Right
                });
            }
            if let Some(ends) = insert(&mut draft, track, one.piece, vec![first, second], rules) {
                draft.link(&branch(ends[0].clone()), &branch(ends[1].clone()), rules.least_radius);
            }
        }
        _ if from == to => draft.refuse("Drag away from the end to lay track"),
        _ => {
            let ends = start(&mut draft, from, place(to)).zip(start(&mut draft, to, place(from)));
            if let Some((one, other)) = ends {
                draft.link(&one, &other, rules.least_radius);
            }
        }
    }
    draft.propose(track)
}

/// If a point is at a turntable, gives that a road towards `aim`, unless one leads much that way.
fn new_road(draft: &mut Draft, track: &Track, at: DVec2, aim: DVec2) -> Option<Anchor> {
    let is_near = |deck: &Deck| deck.centre.truncate().distance(at) < deck.radius + RIM;
    let (id, table) = track.pieces().find(|(_, piece)| piece.deck().is_some_and(is_near))?;
    let deck = table.deck()?;
    let angle = -table.start().ahead().angle_to(aim - deck.centre.truncate()).to_degrees().round();
    if deck.roads.iter().any(|road| road.apart(angle) < ROADS_APART) {
        draft.refuse("The turntable has a road that way already: draw from its end");
    }
    let entry = draft.entry(id.0);
    let Shape::Turntable { roads, .. } = &mut entry.shape else { return None };
    let name = names::unused("road", roads.iter().map(|road| &*road.name));
    roads.push(Road { name: name.clone(), angle });
    let (end, entry) = (End(roads.len()), entry.clone());
    let pose = as_typed(draft.layout, &entry, table.start())?.end(end)?;
    Some((Some(EndRef::new(&entry.id, &name)), pose))
}

/// The straight or the arc that leaves an anchor and ends at a point, or as near as round figures allow.
fn extend(draft: &mut Draft, start: &Anchor, to: DVec2, rules: Rules) {
    let (from, chord) = (start.1, to - start.1.position.truncate());
    let bearing = -from.ahead().angle_to(chord).to_degrees();
    let mut shape =
        Shape::Straight { kind: PieceKind::Straight, length: chord.length().round().max(1.0), grade: 0.0 };
    if chord.length() < SHORTEST {
        draft.refuse("Drag farther");
    } else if bearing.abs() > if rules.snaps { DEAD_AHEAD } else { 0.2 } {
        let heading = snapped(from.heading() + (2.0 * bearing).clamp(-MOST_TURN, MOST_TURN), rules);
        // A slight curve must not be snapped back to no curve at all.
        let turn = Some(heading - from.heading()).filter(|turn| turn * bearing.signum() > 1.0);
        let angle = (turn.unwrap_or(2.0 * bearing) * 1e6).round() / 1e6;
        let radius = (chord.length() / (2.0 * (angle / 2.0).to_radians().sin().abs())).round();
        if 2.0 * bearing.abs() > MOST_TURN {
            draft.refuse("Track cannot turn back that far: drag ahead of the end");
        } else if radius < rules.least_radius {
            draft.refuse(format!(
                "Too tight: the radius is {radius} m, and the least is {} m",
                rules.least_radius
            ));
        }
        let radius = radius.clamp(*Shape::RADII.start(), *Shape::RADII.end());
        shape = Shape::Arc { radius, angle, grade: 0.0, cant: None };
    }
    let length = draft
        .preview(start, End::START, &shape)
        .as_ref()
        .map(Piece::routes)
        .map_or(1.0, |routes| routes[0].length());
    if let Shape::Straight { grade, .. } | Shape::Arc { grade, .. } = &mut shape {
        *grade = grade_to(draft.layout, &from, to, length, rules);
        if rules.grade.is_none() && start.0.as_ref().is_some_and(|end| end.end == "branch") {
            let own = (1e3 * from.direction.z / from.direction.truncate().length()).round();
            *grade = grade.clamp((own - 10.0 * BRANCH_GRADE) / 10.0, (own + 10.0 * BRANCH_GRADE) / 10.0);
        }
    }
    draft.add(start, End::START, shape);
}

fn snapped(heading: f64, rules: Rules) -> f64 {
    let mut rounds = SNAPS.into_iter().map(|(step, near)| ((heading / step).round() * step, near));
    let round = rounds.find(|(round, near)| rules.snaps && (heading - round).abs() <= *near);
    round.map_or((heading * 10.0).round() / 10.0, |(round, _)| round)
}
