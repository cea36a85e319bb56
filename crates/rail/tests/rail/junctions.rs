//! Wyes, crossings, slips and turntables against their closed forms.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

/// Checks where an end is, and the heading of a train that leaves by it.
#[track_caller]
fn assert_end(piece: &Piece, end: End, [east, north]: [f64; 2], heading: f64) {
    let (actual, expected) =
        (piece.end(end).unwrap(), Pose::from_heading(DVec3::new(east, north, 0.0), heading));
    assert_near(actual.position.distance(expected.position), 0.0, 1e-9);
    assert_near(actual.direction.distance(expected.direction), 0.0, 1e-9);
}

fn slip(kind: PieceKind) -> Piece {
    Piece::crossing("", kind, eastwards(0.0, 0.0), crossing_length(TURNOUT_ANGLE), TURNOUT_ANGLE, 0.0)
}

#[test]
fn a_wye_parts_evenly_at_one_in_nine() {
    let wye = Piece::wye("", eastwards(0.0, 0.0), 190.0, 0.0);
    let half = (1.0_f64 / 9.0).atan() / 2.0;
    let (tangent, beyond) = (190.0 * (half / 2.0).tan(), 300.0 * half.tan());
    for (end, side) in [(End::END, 1.0), (End::BRANCH, -1.0)] {
        let at = [tangent + beyond * half.cos(), side * beyond * half.sin()];
        assert_end(&wye, end, at, 90.0 - side * half.to_degrees());
    }
    wye.routes().iter().for_each(|route| assert_near(route.min_radius().unwrap(), 190.0, 1e-9));
    assert_eq!(wye.start().curvature, 0.0);
}

#[test]
fn the_lines_of_a_diamond_cross_at_their_middles() {
    for degrees in [30.0_f64, -12.0, 90.0] {
        let diamond = Piece::crossing("", PieceKind::Crossing, eastwards(-10.0, 0.0), 20.0, degrees, 0.0);
        let (right, ahead) = degrees.to_radians().sin_cos();
        assert_end(&diamond, End::END, [10.0, 0.0], 90.0);
        assert_end(&diamond, End::CROSS_START, [-10.0 * ahead, 10.0 * right], 270.0 + degrees);
        assert_end(&diamond, End::CROSS_END, [10.0 * ahead, -10.0 * right], 90.0 + degrees);
        assert_eq!(diamond.routes().len(), 2);
    }
}

#[test]
fn a_double_slip_has_the_dimensions_of_the_german_190_1_9() {
    let slip = slip(PieceKind::DoubleSlip);
    for route in &slip.routes()[..2] {
        assert_near(route.length(), 33.23, 0.005);
    }
    for route in &slip.routes()[2..] {
        assert_near(route.min_radius().unwrap(), 190.0, 1e-9);
        assert_near(route.length(), 21.025 + 2.0 * 6.092, 0.002);
    }
}

#[test]
fn a_slip_leads_straight_on_or_round_its_curves() {
    for (kind, setting, exits) in [
        (PieceKind::SingleSlip, 0, [1, 0, 3, 2]),
        (PieceKind::SingleSlip, 1, [3, 0, 3, 0]),
        (PieceKind::DoubleSlip, 0, [1, 0, 3, 2]),
        (PieceKind::DoubleSlip, 1, [3, 2, 1, 0]),
    ] {
        let slip = slip(kind).set_for(setting);
        let exit = |end| {
            let (route, backwards) = slip.route_from(End(end)).unwrap();
            slip.joins(route)[usize::from(!backwards)].unwrap().0
        };
        assert_eq!([0, 1, 2, 3].map(exit), exits, "{kind:?} {setting}");
    }
}

#[test]
fn a_turntable_joins_the_roads_that_its_deck_points_at() {
    let roads = [0.0, 90.0, -30.0].map(|angle| Road { name: String::new(), angle });
    let table = Piece::turntable("", eastwards(-10.0, 0.0), 20.0, &roads);
    assert_end(&table, End::START, [-10.0, 0.0], 270.0);
    assert_end(&table, End(2), [0.0, -10.0], 180.0);
    assert_end(&table, End(3), [75.0_f64.sqrt(), 5.0], 60.0);
    assert_eq!(table.joins(0), [Some(End::START), Some(End(1))]);
    assert_eq!(table.clone().turned_to(180.0).joins(0), [Some(End(1)), Some(End::START)]);
    assert_eq!(table.clone().turned_to(45.0).joins(0), [None; 2]);
    let turned = table.turned_to(90.0);
    assert_eq!(turned.joins(0), [None, Some(End(2))]);
    assert_near(turned.routes()[0].pose(20.0).position.distance(DVec3::NEG_Y * 10.0), 0.0, 1e-9);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    /// A piece may be laid by any of its ends, its routes meet those ends, and it lies in one plane.
    #[test]
    fn junctions_are_plane_and_may_be_laid_by_any_end(
        (kind, by) in (0..4, 0..12_usize),
        (heading, slope) in (0.0..360.0, -0.04..0.04_f64),
        (radius, degrees) in (50.0..1200.0, prop_oneof![3.0..20.0, -20.0..-3.0]),
    ) {
        let make = |start| match kind {
            0 => Piece::turnout("", start, Hand::Right, radius, slope),
            1 => Piece::wye("", start, radius, slope),
            2 => Piece::crossing("", PieceKind::Crossing, start, 40.0, degrees * 4.0, slope),
            _ => Piece::crossing("", PieceKind::DoubleSlip, start, crossing_length(degrees), degrees, slope),
        };
        let (pattern, entry) = (make(eastwards(3.0, 4.0)), Pose::from_heading(DVec3::new(70.0, -20.0, 5.0), heading));
        let by = End(by % pattern.ends().count());
        let piece = make(pattern.start_for(by, entry));
        assert_near(piece.end(by).unwrap().position.distance(entry.position), 0.0, 1e-9);
        assert_near(piece.end(by).unwrap().ahead().distance(-entry.ahead()), 0.0, 1e-9);

        let start = piece.start();
        for (index, route) in piece.routes().iter().enumerate() {
            let own = [route.pose(0.0).reversed(), route.pose(route.length())];
            for (own, end) in own.iter().zip(piece.joins(index).map(|end| piece.end(end.unwrap()).unwrap())) {
                assert_near(own.position.distance(end.position) + own.direction.distance(end.direction), 0.0, 1e-9);
            }
            let offset = route.pose(route.length() / 2.0).position - start.position;
            assert_near(offset.z, slope * offset.truncate().dot(start.ahead()), 1e-3);
        }
    }
}
