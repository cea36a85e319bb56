use proptest::{prelude::*, test_runner::RngSeed};
use tidewater_input::{Severity, has_errors};

use super::*;

/// Changes the sample in one place, and expects one finding there whose message or fix says `advice`.
#[track_caller]
fn check(right: &str, wrong: &str, code: &str, advice: &str) -> Severity {
    check_in(EVERYTHING, right, wrong, code, advice)
}

#[track_caller]
pub(super) fn check_in(sample: &str, right: &str, wrong: &str, code: &str, advice: &str) -> Severity {
    let line = sample[..sample.find(right).unwrap()].lines().count()
        + usize::from(sample.contains(&format!("\n{right}")));
    let reading = read(&sample.replacen(right, wrong, 1));
    let [finding] = &reading.findings[..] else { panic!("{:#?}", reading.findings) };
    assert_eq!((finding.code, finding.line), (code, Some(line)), "{finding:?}");
    assert!(format!("{} {:?}", finding.message, finding.fix).contains(advice), "{finding:?}");
    assert_eq!(reading.loaded.is_none(), finding.severity == Severity::Error);
    finding.severity
}

#[test]
fn a_misspelt_name_gets_the_nearest_right_one() {
    check("length = 600", "lenght = 600", "unknown-key", "mean `length`");
    check("[[camera]]", "[[cameras]]", "unknown-key", "mean `camera`");
    check("kind = \"turnout\"", "kind = \"turnuot\"", "unknown-name", "mean `turnout`");
    check("cover = \"wheat\"", "cover = \"weat\"", "unknown-name", "mean `wheat`");
    check("main.end", "mian.end", "unknown-id", "mean `main`");
    check("points.branch", "points.brnch", "unknown-end", "mean `branch`");
    check("main.end", "main", "unknown-end", "mean `main.end`");
    check("main.end", "main.branch", "unknown-end", "`start`, `end`");
    check("model = \"oak\"", "model = \"oka\"", "unknown-id", "mean `oak`");
    check("3 x box-van", "3 x boxvan", "unknown-id", "mean `box-van`");
    check("train = \"goods\"", "train = \"good\"", "unknown-id", "mean `goods`");
    check("on = \"main\"", "on = \"Main\"", "unknown-id", "mean `main`");
}

#[test]
fn a_wrong_value_is_an_error_on_its_line() {
    for absurd in ["nan", "inf", "-inf", "1e300", "-5", "0"] {
        check("length = 600", &format!("length = {absurd}"), "out-of-range", "from 0.1 to 1000000");
    }
    check("[20, 45, 90]", "[20, nan]", "out-of-range", "`places`");
    check("length = 600", "length = \"600 m\"", "wrong-type", "a number");
    check("length = 600", "length = 600,5", "syntax", "decimal point");
    check("hand = \"right\"", "hand = “right”", "syntax", "straight quotes");
    check("length = 600", "length\u{a0}= 600", "syntax", "no-break space");
    check("16:30", "25:00", "wrong-type", "24-hour");
    check("at = [-400, 0, 2]", "at = [-400]", "wrong-type", "[east, north, up]");
    check("[[light]]", "[light]", "wrong-type", "[[light]]");
    check("angle = -90", "angle = 0", "out-of-range", "shorter");
    check("spacing = 4", "spacing = 0.001", "out-of-range", "`spacing`");
    check("3 x box-van", "99999999999999999999999 x box-van", "too-many", "100000");
    check("uncouple = 2", "uncouple = 5", "no-such-vehicle", "to 4");
    check("track = \"points\"", "track = \"main\"", "not-a-turnout", "`main`");
}

#[test]
fn an_absurd_number_of_spare_vehicles_is_an_error_on_its_line() {
    let sample = "format = 1\n[[spare]]\nvehicles = ['diesel', '3 x box-van']\n";
    for absurd in ["100000 x", "99999999999999999999999 x"] {
        check_in(sample, "3 x", absurd, "too-many", "100000 spare");
    }
}

#[test]
fn track_low_over_track_is_warned_of_and_a_level_crossing_or_a_steep_line_is_not() {
    let findings = |height: f64| {
        let over = format!("{{ id = 'over', at = [-50, 50, {height}], heading = 90 }}");
        read(&format!(
            "format = 1\ntrack = [{{ id = 'under' }}, {over}, {{ at = [200, 0], heading = 45, grade = 25 }}]"
        ))
        .findings
    };
    assert_eq!(findings(0.0), []);
    assert_eq!(findings(5.5), []);
    let [finding] = &findings(4.0)[..] else { panic!("{:?}", findings(4.0)) };
    assert!(
        finding.code == "low-bridge"
            && finding.message == "`over` passes 4.0 m over `under`, and a train and a deck need 5.5 m",
        "{finding:?}"
    );
}

#[test]
fn track_and_trains_that_cannot_be_are_explained() {
    check("points.end", "bend.end", "track-cycle", "`at` and `heading`");
    check("quay.start", "main.start", "link-does-not-fit", "loop");
    check("offset = 300", "offset = 30", "train-does-not-fit", "56.65 m long");
    check("offset = 300", "offset = 700", "train-does-not-fit", "600.00 m long");
    let codes = |text: &str| Vec::from_iter(read(text).findings.iter().map(|finding| finding.code));
    assert_eq!(codes(&EVERYTHING.replace("on = \"bend\"", "on = \"main\"")), ["trains-overlap"]);
    assert_eq!(codes("format = 1\ntrack = [{ id = 'a' }, { id = 'a', at = [9, 9] }]"), ["duplicate-id"]);
    assert_eq!(codes("format = 1\ntrack = [{}, { at = [0, 100.05] }]"), ["ends-nearly-meet"]);
    assert_eq!(
        codes("format = 1\ntrack = [{ id = 'a' }, { after = 'a.end' }, { kind = 'arc', after = 'a.end' }]"),
        ["end-taken"]
    );
    assert_eq!(codes("format = 1\n[terrain.tiles]\n'0,0' = 'AAAA'\n'8,0' = ''"), ["bad-tile"; 2]);
    assert_eq!(codes(""), ["missing-key"]);
}

#[test]
fn what_is_only_doubtful_is_a_warning() {
    assert_eq!(check("at = [0, 30]", "at = [0, 1030]", "outside-layout", "1000"), Severity::Warning);
    assert_eq!(
        check("model = \"oak\"", "model = 'mill.VMF'", "model-skipped", "no such file"),
        Severity::Warning
    );
}

#[test]
fn every_mistake_is_found_in_one_reading_and_underlined() {
    let text = EVERYTHING
        .replace("clouds", "cloud")
        .replace("fov = 40", "fov = 400")
        .replace("\"ballast\"]", "\"balast\"]");
    let underlined =
        Vec::from_iter(read(&text).findings.into_iter().map(|finding| &text[finding.span.unwrap()]));
    assert_eq!(underlined, ["cloud", "400", "\"balast\""]);
}

#[test]
fn a_newer_format_is_refused_before_anything_else() {
    for rest in ["[[hovercraft]]", "not TOML at all"] {
        let reading = read(&format!("# New\nformat = 7\n{rest}"));
        let [finding] = &reading.findings[..] else { panic!("{:?}", reading.findings) };
        assert!(reading.refused && finding.message.contains("format 7") && finding.line == Some(2));
    }
}

#[test]
fn a_short_file_that_stands_for_too_much_track_is_refused_at_the_piece_that_is_too_much() {
    for (keys, most, limit) in
        [("length = 1e6", 10, "10000 km"), ("kind = 'turntable'", 1000, "1000 turntables")]
    {
        let pieces = (0..2 * most).map(|index| format!("[[track]]\nat = [0, {}, 0]\n{keys}\n", 100 * index));
        let findings = read(&format!("format = 1\n{}", String::from_iter(pieces))).findings;
        let [finding] = &findings[..] else { panic!("{findings:?}") };
        assert!(finding.message.contains(limit), "{finding:?}");
        assert_eq!((finding.code, finding.line), ("too-many", Some(2 + 3 * most)));
    }
}

#[test]
fn thousands_of_mistakes_make_a_short_report() {
    let pieces =
        (0..5000).map(|index| format!("[[track]]\nid = 'piece{index}'\nafter = 'peice{index}.end'\n"));
    let findings = read(&format!("format = 1\n{}", String::from_iter(pieces))).findings;
    assert_eq!((findings.len(), findings[200].message.as_str()), (201, "4800 more findings are not shown"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    /// A damaged file either has an error with a line, or it runs and saves.
    #[test]
    fn no_damage_goes_unexplained(edits in prop::collection::vec((any::<prop::sample::Index>(), 0..20_usize), 1..4)) {
        const VALUES: [&str; 18] = [
            "0", "1", "-1", "0.1", "5", "25", "200", "360", "1e6", "[]", "{}", "''", "[0, 0]", "[1e6, -1e6, 0]",
            "'link'", "'buffer-stop'", "'spur.end'", "'track-6.start'",
        ];
        static SAVED: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| {
            let (mut layout, mut simulation) = load(EVERYTHING);
            simulation.run(1.0);
            layout.capture(&simulation);
            tide::write(&layout)
        });
        let sample = if edits[0].1 % 2 == 0 { &SAVED } else { EVERYTHING };
        let mut lines = Vec::from_iter(sample.lines().map(str::to_owned));
        for (line, value) in edits {
            let line = line.get_mut(&mut lines);
            *line = line.rsplit_once('=').zip(VALUES.get(value)).map_or(String::new(), |((key, _), value)| format!("{key}= {value}"));
        }
        let reading = read(&lines.join("\n"));
        prop_assert!(reading.findings.iter().all(|finding| finding.line.is_some()));
        prop_assert_eq!(reading.loaded.is_none(), has_errors(&reading.findings));
        if let Some((mut layout, mut simulation)) = reading.loaded {
            simulation.run(5.0);
            prop_assert!(simulation.vehicles().all(|vehicle| vehicle.pose(0.5).rotation.is_finite()));
            layout.capture(&simulation);
            prop_assert_eq!(load(&tide::write(&layout)).0, layout);
        }
    }
}
