//! Reading track, trains, orders and a saved run.

use tidewater_input::{Finding, excerpt};
use tidewater_rail::{
    Controls, End, Hand, LINK_RADIUS, MAX_SLOPE, MAX_SPEED, PieceKind, Stock, TURNOUT_RADIUS,
};

use super::{
    fields::{Field, Limits, Table, every},
    values::{FRACTION, HEADING, MOST_ENTRIES},
};
use crate::{
    EndRef, Layout, Order, Placement, Rake, RunState, SavedConsist, SavedVehicle, SavedWay, Shape, StockType,
    TrackPiece, Train,
};

const ENDS: [(&str, End); 3] = [("start", End::Start), ("end", End::End), ("branch", End::Branch)];
const KINDS: [PieceKind; 5] = [
    PieceKind::Straight,
    PieceKind::Arc,
    PieceKind::Turnout(Hand::Right),
    PieceKind::Link,
    PieceKind::BufferStop,
];

const LENGTH: Limits = 0.1..=1e6;
const RADIUS: Limits = 5.0..=100_000.0;
const SPEED: Limits = -MAX_SPEED..=MAX_SPEED;
const THROTTLE: Limits = -1.0..=1.0;
const FORCE: Limits = 0.0..=1e8;
const TIME: Limits = 0.0..=1e12;
const INDEX: Limits = 0.0..=1e9;

pub(super) fn read(root: &mut Table, layout: &mut Layout) {
    let pieces = root.named_tables("track", piece).into_iter();
    layout.track = pieces.map(|(id, (start, shape))| TrackPiece { id, start, shape }).collect();
    layout.stock = root
        .named_tables("stock", stock)
        .into_iter()
        .map(|(id, figures)| StockType { id, figures })
        .collect();
    let trains = root.named_tables("train", |table| train(table, layout.track.first()));
    layout.trains = trains.into_iter().map(|(id, train)| Train { id, ..train }).collect();
    layout.orders = root.tables("order", MOST_ENTRIES, order);
    layout.state = root.table("state", |table| RunState {
        time: table.number("time", TIME).unwrap_or(0.0),
        consists: table.tables("consist", MOST_ENTRIES, consist),
    });
}

fn piece(table: &mut Table) -> (Placement, Shape) {
    let kind = match table.word("kind", &KINDS.map(|kind| (kind.name(), kind))) {
        Some(kind) => kind,
        // A turnout has every end, so nothing that refers to this piece is blamed for its mistake.
        None if table.has("kind") => {
            table.accept_rest();
            PieceKind::Turnout(Hand::Right)
        }
        None => PieceKind::Straight,
    };
    table.name = kind.name();
    let grade =
        |table: &mut Table| table.number("grade", -100.0 * MAX_SLOPE..=100.0 * MAX_SLOPE).unwrap_or(0.0);
    let shape = match kind {
        PieceKind::Straight => {
            Shape::Straight { length: table.number("length", LENGTH).unwrap_or(100.0), grade: grade(table) }
        }
        PieceKind::Arc => {
            let radius = table.number("radius", RADIUS).unwrap_or(200.0);
            let angle = table.number("angle", -360.0..=360.0).unwrap_or(90.0);
            if radius * angle.abs().to_radians() < *LENGTH.start() {
                let message = format!("this arc is shorter than {} m", LENGTH.start());
                table.report(
                    "angle",
                    Finding::error("out-of-range", message).with_fix("`angle` is in degrees"),
                );
            }
            Shape::Arc { radius, angle, grade: grade(table) }
        }
        PieceKind::Turnout(hand) => Shape::Turnout {
            hand: table.word("hand", &[("left", Hand::Left), ("right", Hand::Right)]).unwrap_or(hand),
            radius: table.number("radius", RADIUS).unwrap_or(TURNOUT_RADIUS),
            route: table.word("route", &ENDS[1..]).unwrap_or(End::End),
            grade: grade(table),
        },
        PieceKind::Link => {
            let [from, to] = ["from", "to"].map(|key| table.require(key).and_then(end));
            let radius = table.number("radius", RADIUS).unwrap_or(LINK_RADIUS);
            return match from.zip(to) {
                Some((from, to)) => (Placement::After(from), Shape::Link { to, radius }),
                None => (
                    Placement::At { at: <_>::default(), heading: 0.0 },
                    Shape::Straight { length: 1.0, grade: 0.0 },
                ),
            };
        }
        PieceKind::BufferStop => Shape::BufferStop,
    };
    table.forbid_both("after", "at");
    table.forbid_both("after", "heading");
    let at = table.get("at").and_then(Field::spot).unwrap_or_default();
    let own = Placement::At { at, heading: table.number("heading", HEADING).unwrap_or(0.0) };
    (table.get("after").and_then(end).map_or(own, Placement::After), shape)
}

fn end(field: Field) -> Option<EndRef> {
    let text = field.text()?;
    let Some((piece, end)) = text.rsplit_once('.') else {
        let finding =
            Finding::error("unknown-end", format!("`{}` needs a piece and one of its ends", field.key));
        return field.reject(finding.with_fix(format!("did you mean `{}.end`?", excerpt(text))));
    };
    Some(EndRef::new(piece.trim(), field.choose(end, "end", &ENDS)?))
}

fn stock(table: &mut Table) -> Stock {
    let length = table.number("length", 1.0..=200.0).unwrap_or(10.0);
    let davis = |field: Field| field.numbers(3, &[FORCE; 3], "three numbers, [A, B, C],")?.try_into().ok();
    Stock {
        mass: table.number("mass", 10.0..=1e8).unwrap_or(40_000.0),
        length,
        wheelbase: table.number("wheelbase", 0.5..=length).unwrap_or(length * 3.0 / 5.0),
        resistance: table.get("resistance").and_then(davis).unwrap_or_default(),
        brake_force: table.number("brake_force", FORCE).unwrap_or(30_000.0),
        tractive_effort: table.number("tractive_effort", FORCE).unwrap_or(0.0),
        power: table.number("power", 0.0..=1e12).unwrap_or(0.0),
        slack: table.number("slack", 0.0..=0.5).unwrap_or(0.0),
        rotating_mass: table.number("rotating_mass", FRACTION).unwrap_or(0.0),
    }
}

fn train(table: &mut Table, first_piece: Option<&TrackPiece>) -> Train {
    let rakes = |field: Field| {
        let list = field.list(0..=usize::MAX, "a list such as [\"diesel\", \"3 x box-van\"]")?;
        every(list.into_iter().map(|rake| rake.text().map(Rake::parse)))
    };
    let on = if first_piece.is_some() { table.get("on") } else { table.require("on") };
    Train {
        id: String::new(),
        on: on
            .and_then(Field::name)
            .or_else(|| first_piece.map(|piece| piece.id.clone()))
            .unwrap_or_default(),
        offset: table.number("offset", 0.0..=*LENGTH.end()),
        facing: table.word("facing", &ENDS).unwrap_or(End::End),
        speed: table.number("speed", SPEED).unwrap_or(0.0),
        throttle: table.number("throttle", THROTTLE).unwrap_or(0.0),
        brake: table.number("brake", FRACTION).unwrap_or(0.0),
        cruise: table.number("cruise", SPEED),
        vehicles: table.get("vehicles").and_then(rakes).unwrap_or_else(|| vec![Rake::parse("diesel")]),
    }
}

fn order(table: &mut Table) -> Order {
    table.forbid_both("speed", "throttle");
    table.forbid_both("speed", "brake");
    let sets_route = table.has("track") || table.has("route");
    let [track, route] =
        ["track", "route"].map(|key| if sets_route { table.require(key) } else { table.get(key) });
    Order {
        time: table.number("time", TIME).unwrap_or(0.0),
        train: table.name("train"),
        throttle: table.number("throttle", THROTTLE),
        brake: table.number("brake", FRACTION),
        speed: table.number("speed", SPEED),
        uncouple: table.get("uncouple").and_then(|index| index.whole(INDEX)),
        couple: table.get("couple").and_then(Field::flag),
        route: track.and_then(Field::name).zip(route.and_then(|route| route.word(&ENDS[1..]))),
    }
}

fn consist(table: &mut Table) -> SavedConsist {
    let way = |field: Field| {
        let parts = field.list(3..=3, "[piece, the end entered, the end left]")?;
        let piece = parts[0].name()?;
        match [parts[1], parts[2]].map(|end| field.choose(end.text()?, "end", &ENDS)) {
            [Some(End::Start), Some(end)] => {
                Some(SavedWay { route: EndRef::new(piece, end), backwards: false })
            }
            [Some(end), Some(End::Start)] => {
                Some(SavedWay { route: EndRef::new(piece, end), backwards: true })
            }
            [Some(_), Some(_)] => field.expected("`start` as one of the two ends"),
            _ => None,
        }
    };
    let path = table.require("path").and_then(|path| path.list(0..=usize::MAX, "a list of routes"));
    SavedConsist {
        path: path.into_iter().flatten().filter_map(way).collect(),
        vehicles: table.tables("vehicles", MOST_ENTRIES, vehicle),
        controls: Controls {
            throttle: table.number("throttle", THROTTLE).unwrap_or(0.0),
            brake: table.number("brake", FRACTION).unwrap_or(0.0),
            applied_throttle: table.number("applied_throttle", THROTTLE).unwrap_or(0.0),
            applied_brake: table.number("applied_brake", FRACTION).unwrap_or(0.0),
            cruise: table.number("cruise", SPEED),
            couple: table.get("couple").and_then(Field::flag).unwrap_or(false),
        },
    }
}

fn vehicle(table: &mut Table) -> SavedVehicle {
    const ANY: Limits = -1e20..=1e20;
    table.name = "vehicle";
    SavedVehicle {
        train: table.require("train").and_then(Field::name).unwrap_or_default(),
        index: table.get("index").and_then(|index| index.whole(INDEX)).unwrap_or(0),
        reversed: table.get("reversed").and_then(Field::flag).unwrap_or(false),
        at: table.number("at", ANY).unwrap_or(0.0),
        // Rounding may leave a vehicle a hair over the greatest speed.
        speed: table.number("speed", -MAX_SPEED - 1.0..=MAX_SPEED + 1.0).unwrap_or(0.0),
        rolled: table.number("rolled", ANY).unwrap_or(0.0),
        coupler_force: table.number("coupler_force", ANY).unwrap_or(0.0),
    }
}
