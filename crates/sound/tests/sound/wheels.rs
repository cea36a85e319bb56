use super::*;

const COACH: (&str, Stock) = ("coach", Stock::PLAIN);

#[test]
fn each_axle_clicks_on_each_joint() {
    for speed in [12.0_f64, -8.0] {
        let heard = Recorder::of(COACH, speed, 0.0).record(5.0).onsets();
        // Its middle starts 95 m along, and the rails are 18 m long from a joint at 3.3 m.
        let joints = (0..12).map(|count| 3.3 + 18.0 * f64::from(count));
        let due = joints.flat_map(|joint| [-4.0, -2.0, 2.0, 4.0].map(|axle| (joint - 95.0 - axle) / speed));
        let [mut due, heard] = [Vec::from_iter(due), heard]
            .map(|times| Vec::from_iter(times.into_iter().filter(|time| (0.25..4.9).contains(time))));
        due.sort_by(f64::total_cmp);
        assert!(due.len() >= 8 && heard.len() == due.len(), "{heard:?} for {due:?}");
        heard.into_iter().zip(due).for_each(|(heard, due)| assert_near(heard, due, 0.015));
    }
}

#[test]
fn points_clatter_and_their_crossing_is_the_loudest() {
    let run = |is_turnout: bool| {
        let lead = Piece::straight("lead", eastwards(0.0), 108.0, 0.0);
        let toe = lead.end(End::END).unwrap();
        let next = match is_turnout {
            true => Piece::turnout("points", toe, Hand::Left, TURNOUT_RADIUS, 0.0),
            false => Piece::straight("plain", toe, 27.0, 0.0),
        };
        let beyond = Piece::straight("beyond", next.end(End::END).unwrap(), 100.0, 0.0);
        Recorder::new(vec![lead, next, beyond], &[train(&[WAGON], 10.0, 0.0)]).record(4.0)
    };
    let (points, plain) = (run(true), run(false));
    assert!(points.onsets().len() >= plain.onsets().len() + 3, "{:?}", points.onsets());
    assert!(points.between(3.0, 4.0).peak() > 1.4 * plain.between(0.5, 3.0).peak());
}

#[test]
fn rolling_noise_rises_with_speed_and_a_standing_wagon_is_silent() {
    let roar = |speed| Recorder::of(("diesel", Stock::PLAIN), speed, 0.0);
    let [slow, fast] = [10.0, 40.0].map(|speed| {
        let mut recorder = roar(speed);
        recorder.soundscape = Soundscape::new(|_| Anatomy { axles: Vec::new(), engine: None });
        recorder.steady(1.0).level()
    });
    // Real trains gain 20 to 30 dB for ten times the speed.
    assert!((4.0..8.0).contains(&(fast / slow)), "{slow} and {fast}");
    assert_eq!(Recorder::of(WAGON, 0.0, 0.0).record(0.5).peak(), 0.0);
}

/// The greatest amplitude of any one note in a range, in the first 50 ms of each quarter of a second.
fn squeal(recording: &Recording, low: f64, high: f64) -> f64 {
    let starts = (0..recording.samples.len() * 4 / RATE as usize).map(|step| step as f64 / 4.0);
    starts.map(|start| recording.between(start, start + 0.05).note(low, high).1).fold(0.0, f64::max)
}

#[test]
fn flanges_squeal_only_on_a_tight_curve_and_only_in_motion() {
    let on = |radius: f64, speed| {
        let curve = Piece::arc("curve", eastwards(0.0), radius, (200.0 / radius).to_degrees(), 0.0);
        squeal(&Recorder::new(vec![curve], &[train(&[WAGON], speed, 0.0)]).steady(5.0), 2_000.0, 3_500.0)
    };
    let straight = squeal(&Recorder::of(WAGON, 6.0, 0.0).steady(5.0), 2_000.0, 3_500.0);
    assert!(on(80.0, 6.0) > 8.0 * straight && on(400.0, 6.0) < 1.5 * straight);
    assert_eq!(on(80.0, 0.0), 0.0);
}

#[test]
fn brakes_rub_at_speed_squeal_near_the_stop_and_are_then_quiet() {
    let braked = Placed { controls: Controls::steady(0.0, 1.0), ..train(&[WAGON], 9.0, 0.0) };
    // It takes 12 s to stop.
    let stop = Recorder::new(line(), &[braked]).record(14.0);
    let (early, late) = (stop.between(0.5, 2.0), stop.between(6.0, 11.0));
    assert!(early.slopes().level() > 1.5 * Recorder::of(WAGON, 9.0, 0.0).steady(1.5).slopes().level());
    assert!(squeal(&late, 1_200.0, 2_000.0) > 2.0 * squeal(&early, 1_200.0, 2_000.0));
    assert!(stop.between(13.5, 14.0).peak() < 1e-4);
}

#[test]
fn air_hisses_while_the_brake_goes_on() {
    let mut recorder = Recorder::of(engine("shunter"), 0.0, 0.0);
    recorder.simulation.order(Order::Brake(A, 1.0)).unwrap();
    let treble = recorder.record(5.0).slopes();
    assert!(treble.between(0.3, 1.0).level() > 2.5 * treble.between(4.0, 4.9).level());
}

/// A wagon runs into another after half a second, so many metres from the listener.
fn shunt(speed: f64, distance: f64) -> Recording {
    let standing = Placed { offset: 110.0 + speed / 2.0, ..train(&[WAGON], 0.0, 0.0) };
    Recorder::new(line(), &[train(&[WAGON], speed, 0.0), standing]).from(95.0, -distance).record(2.5)
}

#[test]
fn a_blow_is_as_loud_as_it_is_hard_and_comes_at_the_speed_of_sound() {
    let [gentle, brisk, crash] = [0.4, 1.6, 12.0].map(|speed| shunt(speed, 100.0));
    assert_near(brisk.level() / gentle.level(), 4.0, 1.0);
    assert!(crash.level() > 3.0 * brisk.level());
    let far = shunt(1.0, 343.0);
    assert!(far.between(1.5, 1.6).peak() > 20.0 * far.between(0.0, 1.48).peak());
}

#[test]
fn loose_couplings_are_snatched_one_after_another() {
    let loose = Stock { slack: 0.1, buffer_stroke: 0.1, draw_stroke: 0.05, mass: 20_000.0, ..Stock::PLAIN };
    let start = |stock: Stock| {
        let puller = ("mute", Stock { tractive_effort: 30_000.0, ..stock.clone() });
        let vehicles = [vec![puller], vec![("wagon", stock); 4]].concat();
        Recorder::new(line(), &[Placed { offset: 105.0, ..train(&vehicles, 0.0, 1.0) }]).record(2.0)
    };
    let (snatched, tight) = (start(loose), start(Stock { mass: 20_000.0, ..Stock::PLAIN }));
    assert!(snatched.onsets().len() >= 4, "{:?}", snatched.onsets());
    assert!(snatched.peak() > 3.0 * tight.peak());
}
