//! Drawing, placing and moving track, against plane geometry.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};
use tidewater_layout::{
    Shape,
    edit::{
        self, Document, Grab, Item, Move,
        track::{self, Figures, Rules},
    },
};
use tidewater_rail::{End, Hand, PieceId, PieceKind};

use super::{LINE, drag, dragged, grip, ground, make, open};

fn open_ends(document: &Document) -> Vec<[f64; 2]> {
    let mut ends = Vec::from_iter(
        document.track().open_ends().map(|(_, end)| (end.position.truncate().round() + 0.0).to_array()),
    );
    ends.sort_by(|a, b| a.partial_cmp(b).unwrap());
    ends
}

fn count(document: &Document, kind: PieceKind) -> usize {
    document.track().pieces().filter(|(_, piece)| piece.kind() == kind).count()
}

#[test]
fn a_drag_from_an_end_is_the_circle_that_leaves_it_and_passes_through_the_pointer() {
    let mut document = open(LINE);
    let proposal = dragged(&document, [150.0, 0.0], [250.0, 100.0]);
    let Figures { length, radius, turn, grade } = proposal.figures.unwrap();
    assert!(
        (length - 50.0 * PI).abs() < 0.01 && (radius.unwrap() - 100.0).abs() < 1e-6 && grade.abs() < 0.05
    );
    assert!((turn.unwrap() - 90.0).abs() < 0.01);
    make(&mut document, proposal);
    assert_eq!(open_ends(&document), [[-150.0, 0.0], [250.0, 100.0]]);
}

#[test]
fn four_drags_close_an_oval_and_a_fifth_from_its_middle_makes_a_siding() {
    let mut document = open("format = 1");
    drag(&mut document, [-100.0, 0.0], [100.0, 0.0]);
    drag(&mut document, [100.0, 0.0], [100.0, 160.0]);
    drag(&mut document, [100.0, 160.0], [-100.0, 160.0]);
    drag(&mut document, [-100.0, 160.0], [-100.0, 0.0]);
    assert!(open_ends(&document).is_empty());
    // Each of the link's two transitions, of 40 m, adds half its length to a half circle.
    assert!((document.track().length() - (400.0 + 160.0 * PI + 40.0)).abs() < 4.0);

    drag(&mut document, [-60.0, 0.0], [70.0, 25.0]);
    let ends = open_ends(&document);
    assert!(ends.len() == 1 && DVec2::from(ends[0]).distance(DVec2::new(70.0, 25.0)) < 4.0, "{ends:?}");
    assert_eq!(count(&document, PieceKind::Turnout(Hand::Left)), 1);
}

#[test]
fn a_siding_climbs_out_of_a_falling_cutting_with_no_bridge() {
    let mut document =
        open("format = 1\ntrack = [{ at = [-150, 0, 0.6], heading = 90, length = 300, grade = -2 }]");
    drag(&mut document, [0.0, 0.0], [110.0, 18.0]);
    let bridges = document.layout().civil(document.track()).tally(tidewater_layout::civil::Class::Bridge);
    assert_eq!((open_ends(&document).len(), bridges.count), (3, 0));
}

#[test]
fn what_cannot_be_built_says_why() {
    let document = open(LINE);
    for (from, to, why) in [
        ([150.0, 0.0], [170.0, 20.0], "the radius is 20 m"),
        ([150.0, 0.0], [20.0, 12.0], "cannot turn back"),
        ([0.0, -50.0], [0.0, 50.0], "crosses other track"),
        ([300.0, 300.0], [700.0, 300.0], "edge"),
    ] {
        let fault = dragged(&document, from, to).fault.unwrap_or_default();
        assert!(fault.contains(why), "{fault:?} does not say {why:?}");
    }
}

#[test]
fn a_parallel_track_keeps_its_distance_round_a_curve_and_a_crossover_joins_the_two() {
    let mut document = open(LINE);
    drag(&mut document, [150.0, 0.0], [250.0, 100.0]);
    let proposal =
        track::parallel(document.layout(), document.track(), PieceId(0), 5.0, true, Rules::default());
    make(&mut document, proposal);
    assert_eq!(open_ends(&document), [[-150.0, 0.0], [-150.0, 5.0], [245.0, 100.0], [250.0, 100.0]]);
    assert!((document.track().min_radius().unwrap() - 95.0).abs() < 1e-6);

    drag(&mut document, [-100.0, 0.0], [0.0, 5.0]);
    assert_eq!((count(&document, PieceKind::Turnout(Hand::Left)), open_ends(&document).len()), (2, 4));
}

#[test]
fn a_piece_goes_against_an_open_end_at_the_gradient_asked_for() {
    let mut document = open(LINE);
    let shape = Shape::Straight { kind: PieceKind::Straight, length: 50.0, grade: 0.0 };
    let (at, rules) = (grip(&document, [-150.0, 0.0]), Rules { grade: Some(2.0), ..Rules::default() });
    let proposal =
        track::place(document.layout(), document.track(), &shape, at, (End::START, 0.0, false), rules);
    make(&mut document, proposal);
    let end = document.track().piece(PieceId(2)).end(End::END).unwrap().position;
    assert!(end.distance(DVec3::new(-200.0, 0.0, 1.6)) < 0.02, "{end}");
}

#[test]
fn the_neighbour_of_a_moved_piece_stays_joined_unless_it_is_torn_off() {
    for (tears, expected) in [(false, 2), (true, 4)] {
        let mut document = open(LINE);
        drag(&mut document, [-150.0, 0.0], [-200.0, 0.0]);
        let grab = Grab::new(document.layout(), document.track(), &[Item::Track(1)].into(), tears);
        let by = Move { shift: DVec3::new(0.0, 20.0, 2.0), ..Move::about(grab.pivot) };
        let proposal = grab.moved(document.layout(), document.track(), &ground(&document), by);
        make(&mut document, proposal);
        let ends = open_ends(&document);
        assert_eq!((ends.len(), ends[0], ends[expected - 1]), (expected, [-200.0, 0.0], [150.0, 20.0]));
        assert!(
            (ground(&document).height(DVec2::new(120.0, 20.0)) - 2.0).abs() < 0.1,
            "it has a bank under it"
        );
    }
}

#[test]
fn a_piece_stays_where_it_is_when_the_one_it_was_laid_from_goes() {
    let mut document = open(LINE);
    let edit = edit::remove(document.layout(), document.track(), &[Item::Track(0)].into());
    document.perform("delete", edit).unwrap();
    assert_eq!(open_ends(&document), [[50.0, 0.0], [150.0, 0.0]]);
}

#[test]
fn track_climbs_over_a_line_in_its_way_if_there_is_room() {
    let document = open(LINE);
    // 5.5 m in 200 m is 2.75%.
    let proposal = dragged(&document, [0.0, -200.0], [0.0, 50.0]);
    assert!(proposal.fault.is_none() && (proposal.figures.unwrap().grade - 3.0).abs() < 0.01, "{proposal:?}");
}

#[test]
fn neither_a_turnout_nor_a_parallel_makes_a_curve_tighter_than_the_least() {
    let mut document = open(LINE);
    drag(&mut document, [150.0, 0.0], [150.0, 84.0]);
    let inside =
        track::parallel(document.layout(), document.track(), PieceId(2), 4.5, false, Rules::default());
    for proposal in [inside, dragged(&document, [192.0, 42.0], [210.0, 150.0])] {
        assert!(
            proposal.fault.as_ref().is_some_and(|fault| fault.contains("Too tight")),
            "{:?}",
            proposal.fault
        );
    }
}

#[test]
fn a_link_outlives_one_of_its_neighbours_and_leaves_nothing_behind() {
    let mut document = open(LINE);
    drag(&mut document, [400.0, 60.0], [300.0, 60.0]);
    drag(&mut document, [150.0, 0.0], [300.0, 60.0]);
    let delete = |document: &mut Document, at| {
        let item = Item::Track(super::along(document, at).unwrap().piece.0);
        document
            .perform("delete", edit::remove(document.layout(), document.track(), &[item].into()))
            .unwrap();
    };
    delete(&mut document, [350.0, 60.0]);
    assert_eq!(open_ends(&document), [[-150.0, 0.0], [301.0, 60.0]]);
    delete(&mut document, [225.0, 30.0]);
    assert_eq!(open_ends(&document), [[-150.0, 0.0], [150.0, 0.0]]);
}

#[test]
fn a_drag_from_a_turntable_adds_a_road_and_sheds_on_two_near_roads_are_refused() {
    let mut document =
        open("format = 1\ntrack = [{ kind = 'turntable', at = [-10, 0, 0.6], heading = 90, length = 20 }]");
    drag(&mut document, [1.0, 9.0], [0.0, 60.0]);
    assert_eq!(open_ends(&document), [[-10.0, 0.0], [0.0, 60.0], [10.0, 0.0]]);
    assert!(dragged(&document, [4.0, 9.0], [4.0, 70.0]).fault.unwrap().contains("a road that way"));

    let shed = "{ kind = 'engine-shed', after = 'table.end', length = 30 }";
    let table = "{ id = 'table', kind = 'turntable', at = [-10, 0, 0.6], heading = 90, length = 20, roads = { end = 0, near = 20 } }";
    let document = open(&format!("format = 1\ntrack = [{table}, {shed}]"));
    let (shape, at) = (document.layout().track[1].shape.clone(), grip(&document, [9.4, -3.4]));
    let second = track::place(
        document.layout(),
        document.track(),
        &shape,
        at,
        (End::START, 0.0, false),
        Rules::default(),
    );
    assert!(second.fault.unwrap().contains("another shed"));
}

#[test]
fn a_level_crossing_is_on_its_road_or_is_refused() {
    for (east, fits) in [(0.0, true), (49.0, false)] {
        let document = open(&format!("{LINE}street = [{{ path = [[{east}, -50], [{east}, 50]] }}]"));
        let meeting = track::meetings(document.layout(), document.track(), |_| true)[0];
        assert_eq!(
            meeting.gated(document.layout(), document.track(), Rules::default()).fault.is_none(),
            fits
        );
    }
}
