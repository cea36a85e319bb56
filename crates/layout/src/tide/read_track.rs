//! Reading pieces of track.

use tidewater_input::{Finding, excerpt, nearest};
use tidewater_rail::{
    End, GAUGES, Hand, LINK_RADIUS, MAX_CANT, PieceKind, Road, Setting, TURNOUT_ANGLE, TURNOUT_RADIUS, Works,
    crossing_length,
};

use super::{
    fields::{Field, Limits, Table},
    read_course::{self, GRADE},
    values::{HEADING, MOST_ENTRIES},
};
use crate::{EndRef, LONGEST_NAME, Nominal, Placement, Shape, TrackPiece, is_name};

const KINDS: [PieceKind; 14] = [
    PieceKind::Straight,
    PieceKind::Arc,
    PieceKind::Turnout(Hand::Right),
    PieceKind::Link,
    PieceKind::Curve,
    PieceKind::Section,
    PieceKind::Crossing,
    PieceKind::SingleSlip,
    PieceKind::DoubleSlip,
    PieceKind::Turntable,
    PieceKind::EngineShed,
    PieceKind::LevelCrossing,
    PieceKind::CattleDock(Hand::Right),
    PieceKind::BufferStop,
];
pub(super) const HANDS: [(&str, Hand); 2] = [("left", Hand::Left), ("right", Hand::Right)];
pub(super) const STRUCTURES: [(&str, Works); 2] = [("tunnel", Works::Tunnel), ("bridge", Works::Bridge)];

pub(super) const LENGTH: Limits = 0.1..=1e6;
const RADIUS: Limits = Shape::RADII;
const CANT: Limits = 0.0..=MAX_CANT;

const ROAD_SPACING: f64 = Shape::ROAD_SPACING;

pub(super) fn read(root: &mut Table) -> Vec<TrackPiece> {
    let pieces = root.named_tables("track", MOST_ENTRIES, |table| {
        let (start, by, shape) = piece(table);
        TrackPiece {
            by,
            gauge: table.number("gauge", GAUGES),
            part: table.get("part").and_then(Field::text).map(str::to_owned),
            nominal: nominal(table),
            structure: table.word("structure", &STRUCTURES),
            ..TrackPiece::new("", start, shape)
        }
    });
    pieces.into_iter().map(|(id, piece)| TrackPiece { id, ..piece }).collect()
}

fn nominal(table: &mut Table) -> Option<Nominal> {
    let figures = table.get("nominal")?.numbers(1, &[LENGTH, RADIUS], "[length] or [length, radius]")?;
    Some(Nominal { length: figures[0], radius: figures.get(1).copied() })
}

fn piece(table: &mut Table) -> (Placement, End, Shape) {
    let kind = match table.word("kind", &KINDS.map(|kind| (kind.name(), kind))) {
        Some(kind) => kind,
        // Reading on as the kind that was meant spares its keys and its neighbours the blame for one mistake.
        // Failing that, a turnout has the usual ends.
        None if table.has("kind") => {
            table.accept_rest();
            let typed = table.entries.get("kind").and_then(|kind| kind.as_str());
            let meant = typed.and_then(|typed| nearest(typed, KINDS.map(PieceKind::name)));
            KINDS
                .into_iter()
                .find(|kind| Some(kind.name()) == meant)
                .unwrap_or(PieceKind::Turnout(Hand::Right))
        }
        None => PieceKind::Straight,
    };
    table.name = kind.name();
    let shape = match kind {
        PieceKind::Straight => straight(table, kind, LENGTH, 100.0),
        PieceKind::EngineShed => straight(table, kind, 10.0..=200.0, 30.0),
        PieceKind::LevelCrossing => straight(table, kind, 3.0..=30.0, 8.0),
        PieceKind::CattleDock(hand) => {
            let kind = PieceKind::CattleDock(table.word("hand", &HANDS).unwrap_or(hand));
            straight(table, kind, 10.0..=200.0, 30.0)
        }
        PieceKind::Arc => arc(table),
        PieceKind::Turnout(_) | PieceKind::Wye => Shape::Turnout {
            hand: table
                .word("hand", &[("left", Some(Hand::Left)), ("right", Some(Hand::Right)), ("wye", None)])
                .unwrap_or(Some(Hand::Right)),
            radius: table.number("radius", RADIUS).unwrap_or(TURNOUT_RADIUS),
            route: setting(table, kind.fixed_settings()),
            grade: grade(table),
        },
        PieceKind::Crossing | PieceKind::SingleSlip | PieceKind::DoubleSlip => crossing(table, kind),
        PieceKind::Turntable => turntable(table),
        PieceKind::Curve => Shape::Curve {
            through: read_course::through(table),
            grade: grade(table),
            cant: table.number("cant", CANT),
        },
        PieceKind::Section => {
            let section = read_course::section(table);
            Shape::Section { route: setting(table, &section.settings), section, grade: grade(table) }
        }
        PieceKind::Link => return link(table),
        PieceKind::BufferStop => Shape::BufferStop,
    };
    table.forbid_both("after", "at");
    table.forbid_both("after", "heading");
    let at = table.get("at").and_then(Field::spot).unwrap_or_default();
    let own = Placement::At { at, heading: table.number("heading", HEADING).unwrap_or(0.0) };
    (
        table.get("after").and_then(end).map_or(own, Placement::After),
        own_end(table, "by", shape.ends()),
        shape,
    )
}

/// One of the piece's own ends, which is `start` unless another is named.
fn own_end<'a>(table: &mut Table, key: &'static str, names: impl Iterator<Item = &'a str>) -> End {
    table.word(key, &names.zip((0..).map(End)).collect::<Vec<_>>()).unwrap_or(End::START)
}

fn grade(table: &mut Table) -> f64 {
    table.number("grade", GRADE).unwrap_or(0.0)
}

fn setting(table: &mut Table, settings: &[Setting]) -> usize {
    let names: Vec<_> = settings.iter().map(|setting| &*setting.name).zip(0..).collect();
    if names.is_empty() { 0 } else { table.word("route", &names).unwrap_or(0) }
}

fn straight(table: &mut Table, kind: PieceKind, lengths: Limits, usual: f64) -> Shape {
    Shape::Straight { kind, length: table.number("length", lengths).unwrap_or(usual), grade: grade(table) }
}

fn arc(table: &mut Table) -> Shape {
    let radius = table.number("radius", RADIUS).unwrap_or(200.0);
    let mut angle = table.number("angle", -Shape::MOST_TURN..=Shape::MOST_TURN).unwrap_or(90.0);
    let length = radius * angle.abs().to_radians();
    if !LENGTH.contains(&length) {
        let message = match length < *LENGTH.start() {
            true => format!("this arc is shorter than {} m", LENGTH.start()),
            false => format!("this arc is longer than {} km", LENGTH.end() / 1e3),
        };
        table.report("angle", Finding::error("out-of-range", message).with_fix("`angle` is in degrees"));
        angle = 90.0;
    }
    Shape::Arc { radius, angle, grade: grade(table), cant: table.number("cant", CANT) }
}

fn crossing(table: &mut Table, kind: PieceKind) -> Shape {
    let widest = if kind == PieceKind::Crossing { 90.0 } else { 20.0 };
    let angle = table.get("angle").and_then(|field| match field.number(-widest..=widest)? {
        angle if angle.abs() >= 3.0 => Some(angle),
        _ => field.reject(Finding::error("out-of-range", "lines must cross at 3° or more, to either side")),
    });
    // A wrong angle says nothing of what the length should be.
    let shortest_for = angle.unwrap_or(if table.has("angle") { widest } else { TURNOUT_ANGLE });
    let angle = angle.unwrap_or(TURNOUT_ANGLE);
    let lengths = (crossing_length(shortest_for) * 0.9).floor()..=200.0;
    let length = table.number("length", lengths).unwrap_or(crossing_length(angle));
    Shape::Crossing { kind, length, angle, route: setting(table, kind.fixed_settings()), grade: grade(table) }
}

fn turntable(table: &mut Table) -> Shape {
    let length = table.number("length", Shape::DECKS).unwrap_or(23.0);
    let roads = table.table("roads", roads).unwrap_or_else(|| vec![Road { name: "end".into(), angle: 0.0 }]);
    let names = ["start"].into_iter().chain(roads.iter().map(|road| road.name.as_str()));
    let route = own_end(table, "route", names);
    Shape::Turntable { length, roads, route }
}

fn roads(table: &mut Table) -> Vec<Road> {
    let mut roads = vec![Road { name: "start".into(), angle: 180.0 }];
    for (name, _) in table.entries.iter() {
        let Some(angle) = table.number(name, -360.0..=360.0) else { continue };
        let shown = excerpt(name);
        let fault = if name.contains('.') || name.trim() != name || !is_name(name) {
            let message = format!("a road needs a name of 1 to {LONGEST_NAME} characters, with no full stop");
            Finding::error("wrong-type", message)
        } else if roads.iter().any(|road| road.name.to_lowercase() == name.to_lowercase()) {
            Finding::error("duplicate-id", format!("this turntable already has a road called `{shown}`"))
                .with_fix("give each its own name; `start` is the road that the turntable is laid from")
        } else if let Some(other) = roads.iter().find(|road| road.apart(angle) < ROAD_SPACING - 1e-9) {
            let message =
                format!("the road `{shown}` is within {ROAD_SPACING}° of `{}`", excerpt(&other.name));
            Finding::error("out-of-range", message)
                .with_fix("0 is straight across from `start`, which is at 180")
        } else {
            roads.push(Road { name: name.to_owned(), angle });
            continue;
        };
        table.report(name, fault);
    }
    roads.split_off(1)
}

fn link(table: &mut Table) -> (Placement, End, Shape) {
    let [from, to] = ["from", "to"].map(|key| table.require(key).and_then(end));
    let radius = table.number("radius", RADIUS).unwrap_or(LINK_RADIUS);
    let cant = table.number("cant", CANT);
    match from.zip(to) {
        Some((from, to)) => (Placement::After(from), End::START, Shape::Link { to, radius, cant }),
        None => (
            Placement::At { at: <_>::default(), heading: 0.0 },
            End::START,
            Shape::Straight { kind: PieceKind::Straight, length: 1.0, grade: 0.0 },
        ),
    }
}

fn end(field: Field) -> Option<EndRef> {
    let text = field.text()?;
    let Some((piece, end)) = text.rsplit_once('.') else {
        let finding =
            Finding::error("unknown-end", format!("`{}` needs a piece and one of its ends", field.key));
        return field.reject(finding.with_fix(format!("did you mean `{}.end`?", excerpt(text))));
    };
    Some(EndRef::new(piece.trim(), end.trim().to_lowercase()))
}
