//! Trains that share a single line with passing loops.

use super::*;

/// A single line from west to east, with a buffer stop at each end.
struct SingleLine {
    pieces: Vec<Piece>,
    /// The two tracks of each passing loop.
    loops: Vec<[usize; 2]>,
    /// The line before each loop, and after the last.
    sections: Vec<usize>,
}

impl SingleLine {
    fn new(loops: usize, section: f64) -> Self {
        let mut it = Self { pieces: line(section, 0.0), loops: Vec::new(), sections: vec![0] };
        for _ in 0..loops {
            let west = Piece::turnout("west", far_end(it.pieces.last().unwrap()), Hand::Right, 190.0, 0.0);
            let main = Piece::straight("main", far_end(&west), 200.0, 0.0);
            let toe = eastwards(2.0 * far_end(&west).position.x + 200.0 - west.start().position.x, 0.0);
            let east = Piece::turnout("east", toe.reversed(), Hand::Left, 190.0, 0.0);
            let bend = |from| Piece::arc("bend", from, 190.0, -TURNOUT_ANGLE, 0.0);
            let out = bend(west.end(End::BRANCH).unwrap());
            let back = Piece::arc("bend", east.end(End::BRANCH).unwrap(), 190.0, TURNOUT_ANGLE, 0.0);
            let length = far_end(&back).position.x - far_end(&out).position.x;
            let siding = Piece::straight("loop", far_end(&out), length, 0.0);
            let first = it.pieces.len();
            it.pieces.extend([
                main,
                siding,
                west,
                east,
                out,
                back,
                Piece::straight("line", toe, section, 0.0),
            ]);
            it.loops.push([first, first + 1]);
            it.sections.push(first + 6);
        }
        let ends = [it.pieces[0].end(End::START).unwrap(), far_end(it.pieces.last().unwrap())];
        it.pieces.extend(ends.map(|end| Piece::buffer_stop("stop", end)));
        it
    }

    /// One at each end, and then one at each loop.
    fn stops(&self) -> Vec<Stop> {
        let last = self.sections[self.loops.len()];
        let ends = [mark(0, 50.0), mark(last, self.pieces[last].routes()[0].length() - 50.0)];
        let loops = self.loops.iter().map(|&[main, siding]| stop(&[mark(main, 100.0), mark(siding, 80.0)]));
        ends.iter().map(|&end| stop(&[end])).chain(loops).collect()
    }

    fn signals(&self) -> Vec<Signal> {
        signal_sites(&Track::new(self.pieces.clone()))
    }

    /// Trains in the loops, eastbound on the main line and westbound beside it, and what they are to do. Every
    /// third calls at every loop.
    fn traffic(&self, count: usize) -> (Vec<Placed>, Operation) {
        let last = self.loops.len() + 1;
        let mut services = Vec::new();
        let placed = (0..count).map(|number| {
            let (place, side) = (number / 2, number % 2);
            let mut calls = vec![1, 0];
            if number % 3 == 0 {
                calls = (2..=last).chain([1]).chain((2..=last).rev()).chain([0]).collect();
            }
            let first = calls.iter().position(|&stop| stop == 1 - side).unwrap();
            calls.rotate_left(first);
            services.push((TrainId(number), round(calls, 20.0 + number as f64)));
            let standing = train(&GOODS[..2 + number % 2], [120.0, 40.0][side]).on(self.loops[place][side]);
            if side == 0 { standing } else { standing.turned() }
        });
        let placed = placed.collect();
        (placed, Operation { signals: self.signals(), stops: self.stops(), services })
    }
}

#[test]
fn ten_trains_share_a_single_line_for_a_day() {
    let line = SingleLine::new(5, 900.0);
    let (placed, operation) = line.traffic(10);
    let mut simulation = operated(line.pieces, &placed, operation);
    for hours in (0..24).step_by(4) {
        let arrivals = run_safely(&mut simulation, 4.0 * 3600.0);
        for (train, end) in (0..10).flat_map(|train| [(train, 0), (train, 1)]) {
            assert!(
                arrivals.contains(&(train, end)),
                "after {hours} h: {:?}",
                simulation.explain(TrainId(train))
            );
        }
    }
}

#[test]
fn two_trains_each_way_pass_on_a_line_with_no_signals() {
    // Two follow each other eastwards, and two westwards, with one empty loop between them.
    let line = SingleLine::new(3, 400.0);
    let standing = |place: usize, side: usize| train(&GOODS, 100.0).on(line.loops[place][side]);
    let placed = [standing(0, 0), standing(0, 1), standing(2, 0), standing(2, 1)];
    let services = [[1, 0], [1, 0], [0, 1], [0, 1]].into_iter().enumerate();
    let services = services.map(|(train, stops)| (TrainId(train), round(stops, 5.0))).collect();
    let operation = Operation { stops: line.stops(), services, ..Operation::default() };
    let mut simulation = operated(line.pieces, &placed, operation);
    let arrivals = run_safely(&mut simulation, 2400.0);
    assert!(
        (0..4).all(|train| arrivals.contains(&(train, 0)) && arrivals.contains(&(train, 1))),
        "{arrivals:?}"
    );
}

#[test]
fn a_train_goes_round_parked_wagons_and_says_when_it_cannot() {
    let line = SingleLine::new(1, 400.0);
    let parked = |piece| train(&[VAN], 100.0).on(piece);
    let to_the_end = sent_to(mark(line.sections[1], 300.0));
    for blocked in line.loops[0] {
        let mut simulation =
            operated(line.pieces.clone(), &[train(&GOODS, 100.0), parked(blocked)], to_the_end.clone());
        assert_eq!(run_safely(&mut simulation, 200.0), [(0, 0)]);
    }
    let mut simulation = operated(line.pieces, &[train(&GOODS, 100.0), parked(line.sections[1])], to_the_end);
    assert_eq!(run_safely(&mut simulation, 200.0), []);
    let by = VehicleId { train: B, index: 0 };
    assert_eq!(why(&simulation, A), Some(Why::Occupied { by, on: PieceId(line.sections[1]) }));
}

#[test]
fn a_saved_run_of_many_trains_goes_on_exactly() {
    let line = SingleLine::new(3, 500.0);
    let (placed, operation) = line.traffic(4);
    let mut unbroken = operated(line.pieces, &placed, operation);
    let mut reloaded = unbroken.clone();
    for _ in 0..60 {
        let (operation, state) = (reloaded.operation(), reloaded.traffic_state());
        reloaded = Setting::default().reload(&reloaded, &placed);
        reloaded.resume_operation(operation, &state);
        assert_eq!(run_safely(&mut reloaded, 17.03), run_safely(&mut unbroken, 17.03));
        assert_eq!(reloaded.traffic_state(), unbroken.traffic_state());
        assert_eq!(reloaded.state(), unbroken.state());
    }
}

#[test]
fn signals_are_sited_clear_of_junctions_and_lines_abreast_are_found() {
    let line = SingleLine::new(1, 1000.0);
    let (track, signals) = (Track::new(line.pieces.clone()), line.signals());
    // A home and two starting signals each way, and one each way in the middle of both long sections.
    assert_eq!(signals.len(), 10);
    let places: Vec<_> = signals.iter().map(|signal| signal.at.pose(&track).position).collect();
    let turnouts = [1000.0..1035.0, 1219.0..1254.0];
    assert!(
        places.iter().all(|place| turnouts.iter().all(|points| !points.contains(&place.x))),
        "{places:?}"
    );

    let [main, siding] = line.loops[0];
    let found = abreast(&track, mark(main, 100.0));
    assert_eq!(Vec::from_iter(found.iter().map(|mark| mark.piece.0)), [main, siding]);
    assert_near(found[1].pose(&track).position.x, found[0].pose(&track).position.x, 1e-6);
}

/// Lines of random loops and lengths, with trains of random lengths that work random parts of them.
#[test]
fn random_services_on_a_single_line_keep_running() {
    for seed in 0..std::env::var("TIDEWATER_FUMBLES").map_or(3, |count| count.parse().unwrap()) {
        let mut state: u64 = seed;
        let mut below = |count: usize| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 33) as usize % count
        };
        let line = SingleLine::new(2 + below(4), 150.0 + below(500) as f64);
        let count = 2 + below(2 * line.loops.len() - 1);
        let (mut placed, mut operation) = line.traffic(count);
        // From west to east.
        let stops: Vec<_> = [0].into_iter().chain(2..line.loops.len() + 2).chain([1]).collect();
        for (standing, (train, service)) in placed.iter_mut().zip(&mut operation.services) {
            standing.stock = [vec![LOCO], vec![VAN; below(8)]].concat();
            let (west, east) = stops.split_at(train.0 / 2 + 1);
            let mut ends = [east[1 + below(east.len() - 1)], west[below(west.len())]];
            ends.rotate_left(train.0 % 2);
            *service = round(ends, below(30) as f64);
        }
        operation.signals.retain(|_| [true, false, below(2) == 0][seed as usize % 3]);
        let mut simulation = operated(line.pieces, &placed, operation);
        run_safely(&mut simulation, 2000.0);
        let arrivals = run_safely(&mut simulation, 4000.0);
        for train in 0..count {
            let doing = simulation.doing(TrainId(train));
            assert!(arrivals.iter().any(|it| it.0 == train), "run {seed}, train {train}: {doing:?}");
        }
    }
}
