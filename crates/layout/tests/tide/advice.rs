//! Advice on a plan, and `[plan]`.

use tidewater_input::{Finding, Severity};
use tidewater_layout::{Scale, advice, builtin, tide};

use super::{load, read};

/// All the advice on some inline tables of track, after some other keys.
fn advice(track: &str, rest: &str) -> Vec<Finding> {
    let (layout, _) = load(&format!("format = 1\ntrack = [\n{track}\n]\n{rest}"));
    advice::all(&layout).unwrap().into_iter().map(|advice| advice.problem.finding).collect()
}

#[track_caller]
fn only(findings: Vec<Finding>, code: &str, words: &[&str]) -> Finding {
    let [finding] = &findings[..] else { panic!("{findings:#?}") };
    let text = format!("{}; {}", finding.message, finding.fix.as_ref().unwrap());
    assert!(finding.code == code && words.iter().all(|words| text.contains(words)), "{finding:#?}");
    assert!(finding.severity == Severity::Warning && finding.position.is_some());
    finding.clone()
}

/// So many like pieces, one after another from the origin.
fn chain(count: usize, keys: &str) -> String {
    let place = |index| {
        if index == 0 { "at = [0, 0, 0]".to_owned() } else { format!("after = 'p{}.end'", index - 1) }
    };
    (0..count).map(|index| format!("{{ id = 'p{index}', {}, {keys} }},\n", place(index))).collect()
}

/// The findings about spacing, of track that is not all joined.
fn spacing(track: &str, rest: &str) -> Vec<Finding> {
    advice(track, &format!("plan.ignore = ['unreachable-track', 'tight-curve']\n{rest}"))
}

#[test]
fn sound_layouts_are_left_alone() {
    assert_eq!(advice("{}", ""), []);
    assert_eq!(advice("", ""), []);
    let sources = builtin::names().chain(builtin::puzzles()).filter_map(builtin::source);
    for source in sources {
        let (layout, simulation) = load(source.text());
        assert_eq!(advice::review(&layout, &simulation), [], "{}", source.name());
    }
}

#[test]
fn a_circle_of_tight_pieces_is_one_finding_and_a_scale_changes_what_is_tight() {
    // 18 inches in HO.
    let circle = chain(12, "kind = 'arc', radius = 39.82212, angle = 30");
    let finding = only(advice(&circle, ""), "tight-curve", &["39.8 m", "least is 80 m", "12 pieces"]);
    let [east, north, _] = finding.position.unwrap();
    assert!(((east - 39.822).hypot(north) - 39.822).abs() < 0.01);
    assert_eq!(advice(&circle, "plan.scale = 'H0'"), []);
    assert_eq!(advice(&circle, "plan.least_radius = 39"), []);
    let stricter = "[plan]\nscale = 'ho'\nunits = 'inches'\nleast_radius = '22 in'";
    only(advice(&circle, stricter), "tight-curve", &["(18 in in HO)", "48.7 m (22 in in HO)"]);
}

#[test]
fn a_steep_climb_says_how_much_longer_it_should_be() {
    // It rises 10 m in 200 m, and at 4% would take 250 m.
    let climb = chain(4, "length = 50, grade = 5");
    only(advice(&climb, ""), "steep-grade", &["5% (1 in 20)", "4 pieces", "about 50 m longer"]);
    assert_eq!(advice(&climb, "plan.steepest_grade = 5"), []);
    assert_eq!(advice(&climb, "plan.ignore = ['steep-grade']"), []);
}

#[test]
fn tracks_need_more_room_on_a_curve_and_for_longer_vehicles() {
    let straights = |apart: f64| format!("{{ at = [0, 0, 0] }}, {{ at = [{apart}, 0, 0] }}");
    assert_eq!(spacing(&straights(3.2), ""), []);
    only(spacing(&straights(3.0), ""), "tracks-too-close", &["are 3 m apart", "need 3.2 m", "0.2 m farther"]);

    let curves =
        "{ kind = 'arc', at = [0, 0, 0], radius = 50 }, { kind = 'arc', at = [-4, 0, 0], radius = 54 }";
    let stock = |length: f64, wheelbase: f64| {
        format!(
            "stock = [{{ id = 'car', length = {length}, wheelbase = {wheelbase} }}]\ntrain = [{{ vehicles = ['car'] }}]"
        )
    };
    assert_eq!(spacing(curves, &stock(10.0, 6.0)), []);
    // The inner one's ends stand out by (26² - 18²) / (8 × 50) and the outer one's middle in by 18² / (8 × 54).
    only(
        spacing(curves, &stock(26.0, 18.0)),
        "tracks-too-close",
        &["are 4 m apart", "26 m long need 4.83 m"],
    );
}

#[test]
fn lines_may_close_in_at_points_but_not_stay_close() {
    let siding = |apart: f64| {
        format!(
            "{{ id = 'lead', at = [0, -50, 0], length = 50 }}, {{ id = 'points', kind = 'turnout', after = 'lead.end' }},
            {{ after = 'points.end', length = 300 }}, {{ id = 'siding', at = [{apart}, 75, 0] }},
            {{ kind = 'link', from = 'points.branch', to = 'siding.start', radius = 40 }}"
        )
    };
    assert_eq!(spacing(&siding(4.5), ""), []);
    only(spacing(&siding(2.9), ""), "tracks-too-close", &["need 3."]);
}

#[test]
fn points_that_stand_toe_to_toe_are_not_on_top_of_each_other() {
    for radius in [40, 47, 55, 63, 190] {
        let points = format!("kind = 'turnout', radius = {radius}");
        let track = format!(
            "{{ id = 'a', {points} }}, {{ {points}, after = 'a.start' }}, {{ after = 'a.end', length = 7 }}"
        );
        assert_eq!(spacing(&track, ""), [], "{radius}");
    }
}

#[test]
fn a_maker_s_points_are_tight_only_by_the_user_s_own_limit() {
    let points = "{ kind = 'turnout', radius = 24, part = 'Set track 1' }";
    assert_eq!(advice(points, "plan.scale = 'HO'"), []);
    only(advice(points, "plan.least_radius = 50"), "tight-curve", &["least is 50 m"]);
}

#[test]
fn a_crossing_on_the_level_needs_a_piece_and_one_overhead_needs_height() {
    let across = |height: f64| format!("{{ at = [0, -50, 0] }}, {{ at = [-50, 0, {height}], heading = 90 }}");
    let finding = only(spacing(&across(0.0), ""), "tracks-too-close", &["on the level at 90°"]);
    assert!(finding.position.unwrap()[1].abs() < 2.0);
    assert_eq!(spacing("{ kind = 'crossing', angle = 90 }", ""), []);
    assert_eq!(spacing(&across(6.0), ""), []);
    let model = "plan.scale = 100\nplan.least_rise = '80 mm'";
    only(spacing(&across(6.0), model), "low-bridge", &["6.0 m (60 mm in 1:100)", "by 2.0 m (20 mm"]);
    let over = chain(20, "length = 5").replace("[0, 0, 0]", "[0, 0, 3]");
    only(spacing(&format!("{over}{{ at = [0, 0, 0] }}"), ""), "low-bridge", &["3.0 m over"]);
}

#[test]
fn a_siding_behind_the_heel_needs_an_engine_s_length_beyond_the_toe() {
    let fork = |stub: f64| {
        format!(
            "{{ id = 'stub', length = {stub} }}, {{ id = 'points', kind = 'turnout', after = 'stub.end' }},
            {{ id = 'main', after = 'points.end', length = 200 }}, {{ id = 'siding', after = 'points.branch' }}"
        )
    };
    let on = |piece: &str| format!("train = [{{ on = '{piece}', vehicles = ['diesel'] }}]");
    assert_eq!(advice(&fork(19.0), &on("main")), []);
    let words = ["`siding`", "`points.start`", "15 m of track", "at least 3.75 m more"];
    only(advice(&fork(15.0), &on("main")), "unreachable-track", &words);
    only(advice(&fork(15.0), &on("siding")), "unreachable-track", &["`main`"]);
    // With no engine, it is the main body that counts, and a shunter of 8.92 m.
    assert_eq!(advice(&fork(15.0), ""), []);
    only(advice(&fork(8.0), ""), "unreachable-track", &["`siding`", "from the rest"]);
}

#[test]
fn an_island_is_one_finding_that_names_the_gap() {
    let track = format!("{}{{ id = 'main', at = [0, -512, 0], length = 500 }}", chain(30, "length = 10"));
    let words = ["300 m of track in 30 pieces", "`p0.start` is 12 m from `main.end`"];
    assert_eq!(only(advice(&track, ""), "unreachable-track", &words).position, Some([0.0; 3]));
    assert_eq!(advice(&track, "train = [{ on = 'main' }, { on = 'p20' }]"), []);
}

#[test]
fn only_the_worst_of_very_many_are_given() {
    let arcs = (0..60)
        .map(|index| format!("{{ kind = 'arc', at = [{}, 0, 0], radius = {} }},", 200 * index, 70 - index));
    let findings = advice(&String::from_iter(arcs), "plan.ignore = ['unreachable-track']");
    assert!(findings.len() == 41 && findings[0].message.contains("radius of 11 m"));
    assert!(findings[40].severity == Severity::Note && findings[40].message.contains("19 milder"));
}

#[test]
fn nothing_is_said_to_be_left_out_when_all_are_given() {
    let arcs = (0..41).map(|index| format!("{{ kind = 'arc', at = [{}, 0, 0], radius = 20 }},", 200 * index));
    let findings = advice(&String::from_iter(arcs), "plan.ignore = ['unreachable-track']");
    assert!(findings.len() == 41 && findings.iter().all(|finding| !finding.message.contains("milder")));
}

#[test]
fn scales_are_read_as_modellers_write_them() {
    let cases = [
        ("HO", 87.1),
        ("h0", 87.1),
        ("00", 76.2),
        ("009", 76.2),
        ("0", 48.0),
        ("on30", 48.0),
        ("1:87", 87.0),
    ];
    for (text, ratio) in
        cases.into_iter().chain([("1/160", 160.0), ("1 : 43,5", 43.5), ("87", 87.0), ("full", 1.0)])
    {
        assert_eq!(text.parse().map(Scale::ratio), Ok(ratio), "{text}");
    }
    assert!(Scale::all().all(|scale| scale.to_string().parse() == Ok(scale)));
    assert!(["", "1:0", "nan", "2:87", "-5", "1:1e9"].iter().all(|text| text.parse::<Scale>().is_err()));
    // Three feet.
    assert!((Scale::named("HOn3").unwrap().gauge().unwrap() - 0.9144).abs() < 0.001);
}

#[test]
fn a_plan_is_saved_whole_and_its_mistakes_have_their_lines() {
    let keys =
        "scale = 'N'\nunits = 'inches'\nleast_radius = '250 mm'\nsteepest_grade = 2\nignore = ['low-bridge']";
    let (layout, _) = load(&format!("format = 1\n[plan]\n{keys}"));
    assert_eq!(layout.plan.least_radius, Some(40.0));
    assert_eq!(load(&tide::write(&layout)).0.plan, layout.plan);
    let mistakes = [
        ("scale = 'HOO'", "unknown-name"),
        ("scale = 0", "out-of-range"),
        ("least_radius = '18 in'", "wrong-type"),
        ("least_gap = '2 in'\nscale = 'N'", "out-of-range"),
        ("ignore = ['syntax']", "unknown-name"),
    ];
    for (key, code) in mistakes {
        let findings = read(&format!("format = 1\n[plan]\n{key}")).findings;
        assert_eq!(Vec::from_iter(findings.iter().map(|it| (it.code, it.line))), [(code, Some(3))], "{key}");
    }
}

#[test]
fn too_much_track_to_survey_is_said() {
    let findings = advice(
        "{ length = 600000 }, { at = [50, 0], length = 600000 }",
        "plan.ignore = ['unreachable-track']",
    );
    assert_eq!(Vec::from_iter(findings.iter().map(|finding| finding.code)), ["not-surveyed"]);
}

#[test]
fn track_that_is_heaped_on_one_spot_is_not_drawn() {
    // Five helices of 100 turns, each 31.4 km long.
    let (layout, simulation) =
        load(&format!("format = 1\n{}", "[[track]]\nkind = 'arc'\nradius = 50\nangle = 36000\n".repeat(5)));
    let why = tidewater_layout::stage::Stage::new(&layout, &simulation).err().unwrap().to_string();
    assert!(why.contains("157 km of track in a square of 750 m"), "{why}");
}
