//! Files that are not what they should be.

use tidewater_input::Severity;
use tidewater_land::noise::Random;

use crate::{import, plan, read};

const ATTIC: &str = include_str!("attic.xtc");

#[test]
fn a_mistake_is_told_with_its_line() {
    let straight = |ends: &str| plan(&format!("STRAIGHT 1 0 0 0 0 HO 2\n{ends}\nEND"));
    let cases = [
        (String::new(), "not-a-plan", 1, "empty"),
        ("CONTENTS Own track\n".to_owned(), "not-a-plan", 1, "library"),
        ("# A plan\nformat = 1\n".to_owned(), "not-a-plan", 2, "`VERSION`"),
        (straight("E 0 0 270\nE nan 0 90"), "damaged-record", 5, "`nan` cannot be a coordinate"),
        (straight("E 0 0 270\nE 9 0"), "damaged-record", 5, "ends before an angle"),
        (straight("E 0 0 270"), "damaged-record", 3, "needs 2 ends"),
        (straight("E 0 0 270\nE 99999 0 90"), "too-large", 3, "20 km"),
        (
            plan("CURVE 1 0 0 0 0 HO 2 0 0 0 9 999999\nE 0 9 270\nE 0 9 90\nEND"),
            "damaged-record",
            3,
            "100 turns",
        ),
        (plan("CURVE 1 0 0 0 0 HO 2 0 0 0 900 99\nE 0 900 270\nE 0 900 90\nEND"), "too-large", 3, "500 km"),
        (
            plan(&"STRAIGHT 1 0 0 0 0 HO 2\nE 0 0 270\nE 9 0 90\nEND\n".repeat(2)),
            "duplicate-id",
            7,
            "number 1",
        ),
        ("VERSION 12\nSTRAIGHT 1 0 0 0 0 HO 2\n\tE 0 0 270\n\tE 9 0 9".to_owned(), "cut-short", 2, "middle"),
        ("VERSION 9\nNOTE MAIN 0 0 0 0 5\nwords\n".to_owned(), "cut-short", 2, "note"),
    ];
    for (text, code, line, words) in cases {
        let reading = read(&text);
        let error = reading.findings.iter().find(|finding| finding.severity == Severity::Error).unwrap();
        assert!(reading.loaded.is_none() && error.message.contains(words), "{error:?}");
        assert_eq!((error.code, error.line), (code, Some(line)), "{error:?}");
    }
}

#[test]
fn lost_indentation_and_other_line_ends_change_nothing() {
    let sound = import(ATTIC);
    assert_eq!((sound.summary.open_ends, sound.summary.vehicles, sound.summary.tunnels.count), (0, 7, 1));
    let pasted = String::from_iter(ATTIC.lines().map(|line| format!("{}  \r\n\r\n", line.trim())));
    assert!(import(pasted.trim()).layout == sound.layout);
    sound.assert_drivable();
}

/// Whatever a plan becomes, it is refused with a line, or else can be saved and opened.
#[test]
fn no_wrong_word_is_a_panic() {
    let rounds = std::env::var("TIDEWATER_FUMBLES").ok().and_then(|rounds| rounds.parse().ok()).unwrap_or(8);
    let wrong = ["0", "-1", "1", "3", "0.00001", "90", "180", "700", "-9999999", "", "\"", "\nEND\n", "é"];
    for seed in 0..rounds {
        let (mut random, mut words) = (Random::new(seed), Vec::from_iter(ATTIC.split(' ')));
        let mut any = |count: usize| (random.unit() * count as f32) as usize % count;
        for _ in 0..=seed % 12 {
            let place = any(words.len());
            words[place] = wrong[any(wrong.len() - if seed % 4 == 0 { 0 } else { 5 })];
        }
        let text = words.join(" ");
        let reading = read(&text);
        assert!(
            reading
                .findings
                .iter()
                .all(|finding| finding.severity != Severity::Error || finding.line.is_some()),
            "seed {seed}"
        );
        if let Some((layout, _)) = reading.loaded {
            let saved = tidewater_layout::tide::read(&tidewater_input::Source::new(
                "",
                tidewater_layout::tide::write(&layout),
            ));
            assert!(saved.loaded.is_some(), "seed {seed}: {:?}", saved.findings);
        }
    }
}

#[test]
fn a_flat_helix_whose_turns_all_cross_one_another_is_imported() {
    let reading = read(&plan("CURVE 1 0 0 0 0 HO 2 30 90 0 18 90\nE 30 108 270\nE 30 108 90\nEND\n"));
    // 90 turns of 18 inches, at 1:87.1.
    let length = 90.0 * std::f64::consts::TAU * 18.0 * 0.0254 * 87.1;
    assert!((reading.summary.unwrap().track_length / length - 1.0).abs() < 0.02);
}

#[test]
fn a_short_plan_that_stands_for_too_much_is_refused() {
    let piece = |body: &str| format!("TURNOUT 1 0 0 0 0 HO 2 0 0 0 0 \"Piece\"\n{body}END\n");
    let five_lines = String::from_iter((0..5).map(|east| format!("E {east} 0 180\nE {east} 1 0\n")));
    let paths = format!("P \"Long\"{}\n", " 1".repeat(500)).repeat(100);
    for (records, limit) in [
        ("TURNTABLE 1 0 0 0 0 HO 2 0 0 0 5\nE 0 5 0\nEND\n".repeat(201), "200 turntables"),
        (piece(&five_lines).repeat(10_001), "100000 ends"),
        (piece(&"L\n".repeat(100_001)), "100000 lines"),
        (piece(&paths).repeat(41), "2000000 points"),
        ("CURVE 1 0 0 0 0 HO 2 0 0 0 9 100\nE 0 9 270\nE 0 9 90\nEND\n".repeat(3_000), "2000000 points"),
    ] {
        let reading = read(&plan(&records));
        let error = reading.findings.iter().find(|finding| finding.code == "too-large").expect(limit);
        assert!(reading.refused && error.message.contains(limit), "{error:?}");
    }
}
