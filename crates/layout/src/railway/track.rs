//! Laying each piece after those that it depends on.

use std::collections::HashSet;

use tidewater_input::{Finding, excerpt};
use tidewater_rail::{
    CourseError, End, LinkError, Piece, PieceId, PieceKind, Port, Pose, Route, SectionError, Track,
};

use super::{Names, link_advice};
use crate::{EndRef, Layout, Placement, Shape, Subject, TrackPiece, problem::Problems};

/// Open ends within this many metres and degrees of meeting were probably meant to.
const NEARLY: (f64, f64) = (1.0, 30.0);

/// The most metres of track and the most turntables. What is derived from them takes some hundreds of megabytes.
const LONGEST: f64 = 10_000_000.0;
const MOST_TURNTABLES: usize = 1_000;

/// Why a piece cannot be laid.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Unlaid {
    Link(LinkError),
    Curve(CourseError),
    Section(SectionError),
}

/// Lays every piece that can be laid, or none if they are too much. If all can, each keeps its place in the layout's list.
pub(super) fn lay(names: &Names, problems: &mut Problems) -> Track {
    let entries = &names.layout.track;
    let mut broken = vec![false; entries.len()];
    let mut needs = vec![Vec::new(); entries.len()];
    for (index, entry) in entries.iter().enumerate() {
        for (key, reference) in references(entry) {
            match names.port(reference, Subject::new("track", index, key), problems) {
                Some(port) => needs[index].push(port),
                None => broken[index] = true,
            }
        }
    }

    let mut taken = HashSet::new();
    for (index, entry) in entries.iter().enumerate() {
        let own = own_ends(index, entry).into_iter().take(needs[index].len());
        taken.extend(own.chain(needs[index].iter().copied()).map(|port| (port.piece, port.end)));
    }

    let mut pieces: Vec<Option<Piece>> = vec![None; entries.len()];
    let mut total = Total::default();
    for index in laying_order(&needs, entries, problems).into_iter().filter(|&index| !broken[index]) {
        let ends: Option<Vec<_>> =
            needs[index].iter().map(|port| pieces[port.piece.0].as_ref()?.end(port.end)).collect();
        match ends.map(|ends| piece(names.layout, &entries[index], &ends)) {
            Some(Ok(piece)) => {
                if let Err(limit) = total.add(&piece) {
                    let finding = Finding::error("too-many", format!("a layout holds at most {limit}"));
                    problems.add(Subject::new("track", index, ""), finding);
                    return Track::new(Vec::new());
                }
                pieces[index] = Some(piece);
            }
            Some(Err(Unlaid::Curve(error))) => {
                let subject =
                    Subject { element: error.waypoint(), ..Subject::new("track", index, "through") };
                problems.add(subject, misshapen(&entries[index], error));
            }
            Some(Err(Unlaid::Section(error))) => {
                let (key, element) = match error {
                    SectionError::EndCount | SectionError::EndName(_) => ("ends", None),
                    SectionError::RouteCount => ("routes", None),
                    SectionError::RouteEnds(route) | SectionError::Course(route, _) => {
                        ("routes", Some(route))
                    }
                    _ => ("settings", None),
                };
                let subject = Subject { element, ..Subject::new("track", index, key) };
                problems.add(subject, misshapen(&entries[index], error));
            }
            Some(Err(Unlaid::Link(error))) => {
                let ends = [needs[index][0], needs[index][needs[index].len() - 1]]
                    .map(|port| (port, pieces[port.piece.0].as_ref().expect("the link had its ends")));
                let free = |port: Port| !taken.contains(&(port.piece, port.end));
                let finding = link_advice::finding(&entries[index], error, ends, free);
                problems.add(Subject::new("track", index, "to"), finding);
            }
            None => {}
        }
    }
    let track = Track::new(pieces.into_iter().flatten().collect());
    if track.pieces().len() == entries.len() {
        check_joints(&track, names.layout, &needs, problems);
    }
    track
}

/// Of what has been laid so far.
#[derive(Default)]
struct Total {
    metres: f64,
    turntables: usize,
}

impl Total {
    /// Fails with the limit that the piece goes past.
    fn add(&mut self, piece: &Piece) -> Result<(), String> {
        self.metres += piece.routes().iter().map(Route::length).sum::<f64>();
        self.turntables += usize::from(piece.kind() == PieceKind::Turntable);
        if self.metres > LONGEST {
            Err(format!("{} km of track", LONGEST / 1e3))
        } else if self.turntables > MOST_TURNTABLES {
            Err(format!("{MOST_TURNTABLES} turntables"))
        } else {
            Ok(())
        }
    }
}

fn misshapen(entry: &TrackPiece, why: impl std::fmt::Display) -> Finding {
    let message = format!("the {} `{}` cannot be laid: {why}", entry.shape.kind().name(), excerpt(&entry.id));
    let fix = "a waypoint is [east, north, heading], headed the way that the track goes; an end faces out";
    Finding::error("misshapen-track", message).with_fix(fix)
}

impl Names<'_> {
    /// The end that `reference` names. Reports it if there is none.
    pub(super) fn port(&self, reference: &EndRef, subject: Subject, problems: &mut Problems) -> Option<Port> {
        let index = self.pieces.find(&reference.piece, subject, problems)?;
        let shape = &self.layout.track[index].shape;
        if let Some(end) = shape.end(&reference.end) {
            return Some(Port { piece: PieceId(index), end });
        }
        let (kind, id, end) = (shape.kind().name(), excerpt(&reference.piece), excerpt(&reference.end));
        let message = format!("the {kind} `{id}` has no end called `{end}`");
        problems.misspelt(subject, Finding::error("unknown-end", message), &reference.end, shape.ends());
        None
    }
}

/// The ends that a piece is laid from, each with the key that names it.
pub(crate) fn references(entry: &TrackPiece) -> impl Iterator<Item = (&'static str, &EndRef)> {
    let to = if let Shape::Link { to, .. } = &entry.shape { Some(("to", to)) } else { None };
    let key = if to.is_some() { "from" } else { "after" };
    let from = if let Placement::After(end) = &entry.start { Some((key, end)) } else { None };
    from.into_iter().chain(to)
}

/// A piece's own ends, in the order of its [`references`].
fn own_ends(index: usize, entry: &TrackPiece) -> [Port; 2] {
    [entry.by, End::END].map(|end| Port { piece: PieceId(index), end })
}

/// Depth first, with its own stack: a line of many thousand pieces would overflow the thread's.
fn laying_order(needs: &[Vec<Port>], entries: &[TrackPiece], problems: &mut Problems) -> Vec<usize> {
    let (mut entered, mut done) = (vec![false; needs.len()], vec![false; needs.len()]);
    let mut order = Vec::with_capacity(needs.len());
    let mut stack: Vec<_> = (0..needs.len()).rev().map(|index| (index, 0)).collect();
    while let Some((index, next)) = stack.pop() {
        if done[index] {
            continue;
        }
        entered[index] = true;
        let Some(needed) = needs[index].get(next).map(|port| port.piece.0) else {
            done[index] = true;
            order.push(index);
            continue;
        };
        stack.push((index, next + 1));
        if !entered[needed] {
            stack.push((needed, 0));
        } else if !done[needed] {
            let [this, other] = [index, needed].map(|index| excerpt(&entries[index].id));
            let message = format!("`{this}` is placed from `{other}`, whose own place depends on `{this}`");
            let fix = "give one piece of the circle `at` and `heading`; ends that meet are joined anyway";
            let key = references(&entries[index]).nth(next).map_or("after", |(key, _)| key);
            problems
                .add(Subject::new("track", index, key), Finding::error("track-cycle", message).with_fix(fix));
        }
    }
    order
}

/// The piece, given the poses of the ends that it refers to.
pub(crate) fn piece(layout: &Layout, entry: &TrackPiece, ends: &[Pose]) -> Result<Piece, Unlaid> {
    let place = match entry.start {
        Placement::At { at, heading } => Pose::from_heading(at.on(&layout.terrain), heading),
        Placement::After(_) => ends[0],
    };
    let mut piece = starting_at(place, entry, ends)?;
    if entry.by != End::START {
        piece = starting_at(piece.start_for(entry.by, place), entry, ends)?;
    }
    Ok(piece.gauged(entry.gauge.unwrap_or(layout.gauge)).with_works(entry.structure))
}

fn starting_at(start: Pose, entry: &TrackPiece, ends: &[Pose]) -> Result<Piece, Unlaid> {
    let id = &entry.id;
    let canted = |piece, cant: Option<f64>| cant.into_iter().fold(piece, Piece::canted);
    Ok(match entry.shape {
        Shape::Straight { kind, length, grade } => {
            Piece::straight_of_kind(id, kind, start, length, grade / 100.0)
        }
        Shape::Arc { radius, angle, grade, cant } => {
            canted(Piece::arc(id, start, radius, angle, grade / 100.0), cant)
        }
        Shape::Turnout { hand: Some(hand), radius, route, grade } => {
            Piece::turnout(id, start, hand, radius, grade / 100.0).set_for(route)
        }
        Shape::Turnout { hand: None, radius, route, grade } => {
            Piece::wye(id, start, radius, grade / 100.0).set_for(route)
        }
        Shape::Crossing { kind, length, angle, route, grade } => {
            Piece::crossing(id, kind, start, length, angle, grade / 100.0).set_for(route)
        }
        Shape::Turntable { length, ref roads, route } => {
            let angle =
                route.0.checked_sub(1).and_then(|road| roads.get(road)).map_or(0.0, |road| road.angle);
            Piece::turntable(id, start, length, roads).turned_to(angle)
        }
        Shape::Link { radius, cant, .. } => {
            canted(Piece::link(id, start, ends[ends.len() - 1], radius).map_err(Unlaid::Link)?, cant)
        }
        Shape::Curve { ref through, grade, cant } => {
            canted(Piece::curve(id, start, through, grade / 100.0).map_err(Unlaid::Curve)?, cant)
        }
        Shape::Section { ref section, route, grade } => {
            Piece::section(id, start, section, grade / 100.0).map_err(Unlaid::Section)?.set_for(route)
        }
        Shape::BufferStop => Piece::buffer_stop(id, start),
    })
}

fn check_joints(track: &Track, layout: &Layout, needs: &[Vec<Port>], problems: &mut Problems) {
    let entries = &layout.track;
    let name = |port: Port| {
        EndRef::new(excerpt(&entries[port.piece.0].id), excerpt(track.piece(port.piece).end_name(port.end)))
    };
    let mut warn = |port: Port, key, code, message: String, fix: &str| {
        let position = track.piece(port.piece).end(port.end).map(|pose| pose.position.to_array());
        let finding = Finding { position, ..Finding::warning(code, message).with_fix(fix) };
        problems.add(Subject::new("track", port.piece.0, key), finding);
    };
    for miss in track.loose_pairs(NEARLY.0, NEARLY.1) {
        let [first, second] = miss.ports.map(name);
        let message = format!(
            "`{second}` nearly meets `{first}`, but they are {:.3} m{} and {:.2}° apart, so they are not joined",
            miss.distance,
            layout.plan.aside(miss.distance),
            miss.angle
        );
        let fix = "bring them within 0.01 m and 0.1°, or leave a longer gap and fill it with a link";
        warn(miss.ports[1], "id", "ends-nearly-meet", message, fix);
    }
    for (piece, laid) in track.pieces() {
        let own_ends = own_ends(piece.0, &entries[piece.0]);
        for (((key, _), &wanted), own) in references(&entries[piece.0]).zip(&needs[piece.0]).zip(own_ends) {
            if let Some(other) = track.joined(wanted).filter(|&other| other != own) {
                let message = format!(
                    "`{}` is not joined to `{}`, which `{}` has taken",
                    name(own),
                    name(wanted),
                    name(other)
                );
                warn(own, key, "end-taken", message, "an end joins one other; a line divides at a turnout");
            }
        }
        let loose = needs[piece.0].is_empty() && track.joined(own_ends[0]).is_none();
        if laid.kind() == PieceKind::BufferStop && loose {
            let message = format!("the buffer stop `{}` closes no end", excerpt(laid.id()));
            warn(own_ends[0], "kind", "loose-buffer-stop", message, "place it with `after`");
        }
    }
}
