//! What neighbours do to each other: vertical curves and cant.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

#[derive(Clone, Copy, Debug)]
enum Kind {
    Straight(f64),
    /// A radius, negative to the right, a length and a typed cant.
    Arc(f64, f64, Option<f64>),
    Turnout,
    Stop,
}

/// Pieces end to end, each with its slope.
fn chain(pieces: &[(Kind, f64)]) -> Track {
    let mut start = eastwards(0.0, 0.0);
    let laid = pieces.iter().map(|&(kind, slope)| {
        let piece = match kind {
            Kind::Straight(length) => Piece::straight("", start, length, slope),
            Kind::Arc(radius, length, cant) => {
                let arc = Piece::arc("", start, radius.abs(), -(length / radius).to_degrees(), slope);
                cant.into_iter().fold(arc, Piece::canted)
            }
            Kind::Turnout => Piece::turnout("", start, Hand::Left, 190.0, slope),
            Kind::Stop => Piece::buffer_stop("", start),
        };
        start = piece.end(End::END).unwrap_or(start);
        piece
    });
    Track::new(laid.collect())
}

fn route(track: &Track, piece: usize) -> &Route {
    &track.piece(PieceId(piece)).routes()[0]
}

#[test]
fn a_change_of_grade_is_a_parabola_of_two_kilometres() {
    let track = chain(&[(Kind::Straight(100.0), 0.01), (Kind::Straight(100.0), -0.02)]);
    // It is R Δ = 60 m long, and passes Δ L / 8 under the typed summit.
    assert_near(route(&track, 1).pose(0.0).position.z, 1.0 - 0.03 * 60.0 / 8.0, 1e-12);
    assert_near(route(&track, 0).pose(70.0).position.z, 0.7, 1e-12);
    assert_near(route(&track, 0).pose(90.0).slope(), 0.0, 1e-12);
    assert_near(route(&track, 1).pose(30.0).position.z, 0.4, 1e-12);
    assert_near(far_end(track.piece(PieceId(0))).position.z, 1.0, 1e-12);

    let short = chain(&[(Kind::Straight(100.0), 0.01), (Kind::Straight(20.0), -0.02)]);
    assert_near(route(&short, 1).pose(0.0).position.z, 1.0 - 0.03 * 20.0 / 8.0, 1e-12);
}

#[test]
fn a_turnout_stays_plane_and_a_buffer_stop_needs_no_curve() {
    let track = chain(&[(Kind::Turnout, 0.0), (Kind::Straight(500.0), 0.02), (Kind::Stop, 0.0)]);
    assert!(track.piece(PieceId(0)).routes().iter().all(|route| route.max_slope() == 0.0));
    let climb = route(&track, 1);
    assert_near(climb.pose(0.0).position.z, 0.0, 1e-12);
    assert_near(climb.pose(20.0).slope(), 20.0 / 2000.0, 1e-12);
    assert_near(climb.max_slope(), 0.02 * 9.0 / 8.0, 1e-12);
    for s in [205.0, 500.0, 503.0] {
        assert_near(climb.pose(s).position.z, 0.02 * s, 1e-12);
    }
}

#[test]
fn an_arc_is_canted_for_40_km_h_and_ramps_at_1_in_400() {
    for (radius, cant) in [(400.0, 0.0472), (-200.0, -0.0944), (100.0, 0.1)] {
        let track = chain(&[(Kind::Straight(9.0), 0.0), (Kind::Arc(radius, 150.0, None), 0.0)]);
        for (s, cant) in [(0.0, 0.0), (10.0, 0.025 * radius.signum()), (75.0, cant), (150.0, 0.0)] {
            assert_near(route(&track, 1).pose(s).cant, cant, 1e-12);
        }
    }
}

#[test]
fn a_chain_of_short_arcs_is_canted_as_one_long_one_is() {
    let [long, short] =
        [1, 30].map(|count| chain(&vec![(Kind::Arc(200.0, 150.0 / count as f64, None), 0.0); count]));
    for piece in 0..30 {
        let expected = route(&long, 0).pose(5.0 * piece as f64 + 2.0).cant;
        assert_near(route(&short, piece).pose(2.0).cant, expected, 1e-9);
    }
    let ring = chain(&[(Kind::Arc(200.0, 400.0 * std::f64::consts::PI, None), 0.0)]);
    assert_near(route(&ring, 0).pose(0.0).cant, 0.0944, 1e-12);
}

#[test]
fn a_typed_cant_is_reached_even_on_a_short_curve() {
    for cant in [0.0, 0.05, MAX_CANT] {
        let track = chain(&[(Kind::Arc(-300.0, 30.0, Some(cant)), 0.0)]);
        assert_near(route(&track, 0).pose(15.0).cant, -cant, 1e-12);
    }
}

#[test]
fn the_cant_of_a_link_follows_its_curvature() {
    let to = Pose::from_heading(DVec3::new(700.0, 200.0, 0.0), 270.0);
    let link = Piece::link("", eastwards(0.0, 0.0), to, LINK_RADIUS).unwrap();
    let radius = link.routes()[0].min_radius().unwrap();
    for (piece, most) in [(link.clone(), 18.88 / radius), (link.canted(0.15), 0.15)] {
        let track = Track::new(vec![piece]);
        for pose in (0..740).map(|s| route(&track, 0).pose(f64::from(s))) {
            assert_near(pose.cant, most * pose.curvature * radius, 1e-9);
        }
    }
}

fn kind() -> impl Strategy<Value = Kind> {
    let length = || prop_oneof![0.1..5.0, 5.0..120.0];
    let radius = prop_oneof![Just(200.0), 150.0..900.0, -900.0..-150.0];
    let arc = (radius, length(), prop::option::weighted(0.2, 0.0..MAX_CANT));
    prop_oneof![2 => length().prop_map(Kind::Straight), 5 => arc.prop_map(|(r, l, c)| Kind::Arc(r, l, c)), 1 => Just(Kind::Turnout)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn height_slope_and_cant_never_jump(
        kinds in prop::collection::vec((kind(), -0.04..0.04), 2..9),
        (east, north) in (-900.0..-130.0, -50.0..50.0),
    ) {
        // A link comes in to the chain's start, and faces the other way.
        let mut pieces = Vec::from_iter(chain(&kinds).pieces().map(|(_, piece)| piece.clone()));
        let first = pieces[0].end(End::START).unwrap();
        pieces.push(Piece::link("", first, eastwards(east, north), LINK_RADIUS).unwrap());
        let track = Track::new(pieces);
        prop_assert_eq!(&Track::new(track.pieces().map(|(_, piece)| piece.clone()).collect()), &track);

        let facing_out = |Port { piece, end }| {
            let route = route(&track, piece.0);
            if end == End::START { route.pose(0.0).reversed() } else { route.pose(route.length()) }
        };
        let is_turnout = |piece: usize| matches!(kinds.get(piece), Some((Kind::Turnout, _)));
        for (piece, _) in track.pieces() {
            let mut beside_turnout = false;
            for port in [End::START, End::END].map(|end| Port { piece, end }) {
                let Some(joined) = track.joined(port) else { continue };
                let (own, other) = (facing_out(port), facing_out(joined).reversed());
                beside_turnout |= is_turnout(joined.piece.0);
                assert_near(own.position.distance(other.position), 0.0, 1e-9);
                assert_near(own.cant, other.cant, 1e-9);
                if !(is_turnout(piece.0) && is_turnout(joined.piece.0)) {
                    assert_near(own.slope(), other.slope(), 1e-9);
                }
            }
            let (route, typed) = (route(&track, piece.0), kinds.get(piece.0));
            let step = route.length() / 200.0;
            let poses = Vec::from_iter((0..=200).map(|index| route.pose(f64::from(index) * step)));
            let ramp = match typed {
                Some(&(Kind::Arc(_, length, Some(cant)), _)) => 0.0025_f64.max(3.0 * cant / length),
                _ => 0.0025,
            };
            for [a, b] in poses.array_windows() {
                prop_assert!((a.cant - b.cant).abs() <= ramp * step + 1e-9 && a.cant * a.curvature > -1e-15);
                prop_assert!((a.position.z - b.position.z).abs() <= route.max_slope() * step + 1e-9);
            }
            if let Some(&(_, slope)) = typed {
                let start = track.piece(piece).start().position.z;
                assert_near(poses[100].position.z, start + slope * route.length() / 2.0, 1e-9);
                prop_assert!(beside_turnout || route.max_slope() <= 0.04);
            }
        }
    }
}
