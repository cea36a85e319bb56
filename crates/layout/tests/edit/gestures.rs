//! Every kind of edit, made at random as the tools would make it.

use glam::{DVec2, DVec3};
use proptest::prelude::*;
use tidewater_land::{Dab, Shaping, noise::Random};
use tidewater_layout::{
    Place, Rake, Shape, WaterPreset,
    edit::{
        self, Along, Change, Clipping, Document, Edit, Grab, Item, Move, Rows, Seat, Selection, Weight, Yard,
        names::{self, Named},
        scenery::{self, Line, Scatter},
        track::{self, Grip, Proposal, Rules},
        water::Flood,
    },
};
use tidewater_rail::{End, Hand, PieceId, PieceKind, crossing_length};

use super::{ground, running};

const KINDS: u8 = 19;

/// Its kind, two points, and a number that settles whatever else is open.
pub type Gesture = (u8, [DVec2; 2], usize);

pub fn any() -> impl Strategy<Value = Gesture> {
    let point = || (-250.0..250.0, -120.0..120.0).prop_map(|(x, y)| DVec2::new(x, y));
    (0..KINDS, [point(), point()], 0..10_000_usize)
}

/// `between` is called after each part of it, as a frame would come.
pub fn make(document: &mut Document, gesture: Gesture, mut between: impl FnMut(&mut Document)) {
    let (kind, [from, to], number) = gesture;
    for share in [0.0, 0.1, 0.2].into_iter().take(if kind < 4 { 3 } else { 1 }) {
        let edit = part(document, (kind, [from.lerp(to, share), to], number));
        document.extend(edit.unwrap_or_default());
        between(document);
    }
    // A step that is refused is taken back, which is as good a case as any.
    let _ = document.commit("gesture", Weight::Work);
}

fn part(document: &Document, (kind, [from, to], number): Gesture) -> Option<Edit> {
    let (layout, laid, rules) = (document.layout(), &**document.track(), Rules::default());
    let dab = Dab { at: from, radius: 10.0 + (number % 50) as f64, dose: 0.2 };
    let sound = |proposal: Proposal| proposal.fault.is_none().then_some(proposal.edit);
    let grip = |number: usize, at: DVec2| {
        let end = pick(laid.open_ends().map(|(port, _)| Grip::End(port)), number / 3);
        [end, middle(document, number / 3).map(Grip::Along), None][number % 3].unwrap_or(Grip::Ground(at))
    };
    let chosen = || {
        Selection::from_iter([number, number / 7].into_iter().filter_map(|it| pick(Item::all(layout), it)))
    };
    let vehicle =
        |simulation: &tidewater_rail::Simulation| pick(simulation.vehicles().map(|it| it.id()), number);
    Some(match kind {
        0 => {
            let slope = Shaping::Slope([from.extend(0.0), to.extend(9.0)]);
            let all = [
                Shaping::Raise,
                Shaping::Lower,
                Shaping::Smooth,
                Shaping::Flatten(3.0),
                slope,
                Shaping::Roughen,
            ];
            edit::ground::shape(layout, dab, all[number % 6])
        }
        1 => edit::ground::paint(layout, dab, Some(number % 6).filter(|cover| *cover < 5)),
        2 => {
            let brush = Scatter { models: &["bush", "rock"], radius: dab.radius, apart: 5.0 };
            brush.sow(layout, &ground(document), from, 12, &mut Random::new(number as u32))
        }
        3 => scenery::thin(layout, from, 2.0 * dab.radius),
        4..=6 => sound(track::draw(layout, laid, grip(number, from), grip(number / 11, to), to, rules))?,
        7 => {
            let shapes = [
                Shape::Arc { radius: 90.0, angle: 30.0, grade: 0.0, cant: None },
                Shape::Turnout { hand: Some(Hand::Left), radius: 150.0, route: 0, grade: 0.0 },
                Shape::Crossing {
                    kind: PieceKind::Crossing,
                    length: crossing_length(30.0),
                    angle: 30.0,
                    route: 0,
                    grade: 0.0,
                },
                Shape::BufferStop,
            ];
            let shape = &shapes[number / 5 % 4];
            let lie = (End(number / 23 % shape.ends().count()), to.x.round().abs(), number % 2 == 0);
            sound(track::place(layout, laid, shape, grip(number, from), lie, rules))?
        }
        8 => sound(track::parallel(
            layout,
            laid,
            middle(document, number)?.piece,
            4.5_f64.copysign(to.y),
            to.x > 0.0,
            rules,
        ))?,
        9 | 10 => {
            let grab = Grab::new(layout, laid, &chosen(), number % 5 == 0);
            let by = Move {
                turn: (to.x / 25.0).round(),
                shift: (from / 20.0).round().extend((to.y / 60.0).round()),
                ..Move::about(grab.pivot)
            };
            sound(grab.moved(layout, laid, &ground(document), by))?
        }
        11 => edit::remove(layout, laid, &chosen()),
        12 => {
            Clipping::new(layout, laid, &ground(document), &chosen()).paste(layout, &ground(document), from).0
        }
        13 => {
            let flood = Flood::new(layout, &ground(document), from, WaterPreset::Lake, 15.0);
            flood.at(layout, flood.water.level - 0.2).0
        }
        14 => [Line::Street, Line::Lane, Line::Lengths("fence", 6.0)][number % 3].lay(
            layout,
            laid,
            &[from, from.lerp(to, 0.3)],
        ),
        15 => {
            let object =
                scenery::stood(laid, "bench", Place { at: from, heading: 30.0, scale: 1.0 }, None, true);
            Change::Objects(Rows::append(&layout.objects, [object])).into()
        }
        16 => {
            let (simulation, van) = (running(document), [Rake { count: 1, stock: "box-van".to_owned() }]);
            let seat = Seat::new(layout, &simulation, &van, middle(document, number)?, to.x > 0.0, true);
            Yard::new(layout, &simulation).put_on(&seat, None).finish()
        }
        17 => {
            let simulation = running(document);
            let (yard, id) = (Yard::new(layout, &simulation), vehicle(&simulation)?);
            if to.x > 0.0 { yard.flip(id) } else { yard.take_off(id) }.finish()
        }
        _ => {
            names::rename(layout, Named::Track(pick(0..layout.track.len(), number)?), &format!("線 {number}"))
                .ok()?
        }
    })
}

fn pick<T>(all: impl Iterator<Item = T>, number: usize) -> Option<T> {
    let mut all = Vec::from_iter(all);
    number.checked_rem(all.len()).map(|index| all.swap_remove(index))
}

fn middle(document: &Document, number: usize) -> Option<Along> {
    let piece = PieceId(pick(0..document.layout().track.len(), number)?);
    let length = document.track().piece(piece).routes().first()?.length();
    Some(Along { piece, route: 0, s: length * (0.2 + 0.1 * (number % 7) as f64) })
}

/// Where the ends of all pieces are, to the millimetre.
pub fn ends(document: &Document) -> Vec<DVec3> {
    document
        .track()
        .pieces()
        .flat_map(|(_, piece)| piece.ends())
        .map(|(_, end)| (end.position * 1e3).round())
        .collect()
}
