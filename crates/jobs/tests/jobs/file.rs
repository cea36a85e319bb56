//! Jobs and puzzles in the file, and through the editor's changes.

use tidewater_input::Source;
use tidewater_layout::{
    Layout, WagonRef,
    edit::{
        Change, Document, Item, Rows, Yard,
        names::{Named, rename},
        remove,
    },
    tide,
};

use super::{Play, goods::YARD, puzzle};

/// Makes one change to a text, and expects one finding, on the line of that change.
#[track_caller]
fn check(text: &str, right: &str, wrong: &str, code: &str, words: &str) {
    let source = Source::new("yard.tide", text.replacen(right, wrong, 1));
    let tide::Reading { loaded, mut findings, .. } = tide::read(&source);
    let problems = loaded.map(|(layout, simulation)| tidewater_jobs::problems(&layout, &simulation));
    findings.extend(tide::at_their_lines(&source, problems.unwrap_or_default()));
    let line = text[..text.find(right).unwrap()].split('\n').count();
    let [finding] = &findings[..] else { panic!("{findings:?}") };
    let said = format!("{} {:?}", finding.message, finding.fix);
    assert!((finding.code, finding.line) == (code, Some(line)) && said.contains(words), "{finding:?}");
}

#[test]
fn mistakes_in_a_job_are_found_at_their_lines() {
    check(YARD, "to = \"quay\"", "to = \"quai\"", "unknown-id", "quay");
    check(YARD, "\"vans.2\"", "\"vanz.2\"", "unknown-id", "vans");
    check(YARD, "\"vans.2\"", "\"vans.3\"", "no-such-vehicle", "0 at the front to 2");
    check(YARD, "\"vans.2\"", "\"vans.99999999999999999999999\"", "no-such-vehicle", "to 2");
    check(YARD, "[\"vans.1\", \"vans.2\"]", "[]", "wrong-type", "1 to 1000 wagons");
    check(YARD, "\"vans.2\"", "\"pilot\"", "not-a-wagon", "is an engine");
    check(YARD, "to = \"quay\"", "to = \"points\"", "not-a-siding", "plain track");
    check(YARD, "to = \"quay\"", "to = \"stub\"", "no-room", "18.6 m long");
    check(YARD, "to = \"quay\"", "to = \"island\"", "out-of-reach", "no track leads");
    check(YARD, "from = \"yard\"", "from = \"away\"", "wagons-elsewhere", "stands on `yard`");
}

#[test]
fn jobs_that_name_too_many_wagons_are_refused() {
    // `vans` has three, so 33 such jobs name 99,000.
    let vans = "\"vans\", ".repeat(1000);
    let job = |index| format!("[[job]]\nid = \"j{index}\"\nto = \"quay\"\nwagons = [{vans}]\n");
    let text = YARD.replace("[[job]]", &(String::from_iter((0..33).map(job)) + "[[job]]"));
    check(&text, "\"vans.1\", \"vans.2\"", &vans, "too-many", "100000 wagons");
}

#[test]
fn mistakes_in_a_puzzle_are_found_at_their_lines() {
    let text = &puzzle("inglenook");
    check(text, "kind = \"inglenook\"", "kind = \"inglenok\"", "unknown-name", "inglenook");
    check(text, "deal = 1", "deal = 6721", "out-of-range", "1 to 6720");
    check(text, "headshunt = \"headshunt\"", "headshunt = \"headshut\"", "unknown-id", "headshunt");
    check(text, "\"back-siding\"]", "\"long-end\"]", "puzzle-unplayable", "the same siding");
    let longer = text.replace("length = 18", "length = 28");
    check(&longer, "\"long-siding\",", "\"long-siding\" ,", "siding-length", "should hold 5 wagons");
    let fewer = text.replace("box-van in cream", "shunter");
    check(&fewer, "kind = \"inglenook\"", "kind = \"Inglenook\"", "puzzle-unplayable", "needs one engine");
}

#[test]
fn a_wagons_name_reads_back_whatever_its_train_is_called() {
    for train in ["goods", "7.45", "a.*", "5", "x."] {
        for index in [None, Some(0), Some(12)] {
            let wagon = WagonRef { train: train.to_owned(), index };
            assert_eq!(WagonRef::parse(&wagon.to_string()), wagon);
        }
    }
}

#[test]
fn a_job_follows_its_wagons_and_its_siding_through_edits_and_comes_back_with_undo() {
    let play = Play::of(YARD);
    let mut document = Document::new(play.layout.clone(), play.simulation.track().clone());
    let piece = |layout: &Layout, name: &str| layout.track.iter().position(|it| it.id == name).unwrap();
    let job = |document: &Document| {
        let layout = Play::of(&tide::write(document.layout())).layout;
        assert_eq!(layout.jobs, document.layout().jobs);
        layout.jobs.first().map(|job| format!("{} from {:?} to {}", job.wagons[0], job.from, job.to))
    };
    let tank = play.vehicle("vans", 0);
    document.perform("", Yard::new(&play.layout, &play.simulation).take_off(tank).finish()).unwrap();
    for (what, name) in [(Named::Train(1), "fish"), (Named::Track(piece(&play.layout, "quay")), "wharf")] {
        document.perform("", rename(document.layout(), what, name).unwrap()).unwrap();
    }
    assert_eq!(job(&document).unwrap(), "fish.0 from Some(\"yard\") to wharf");

    // The siding is cut in two, as it is for points.
    let mut cut = document.layout().clone();
    let text = tide::write(&cut).replace("wharf.end", "outer.end").replace("length = 50", "length = 10");
    let outer = "[[track]]\nid = \"outer\"\nafter = \"wharf.end\"\nlength = 40\ngrade = -1";
    cut.track = Play::of(&format!("{text}\n{outer}").replace("wharf", "inner")).layout.track;
    let rows = Rows::between(&document.layout().track, &cut.track);
    document.perform("", Change::Track(rows)).unwrap();
    assert_eq!(job(&document).unwrap(), "fish.0 from Some(\"yard\") to outer");

    let gone = [Item::Track(piece(document.layout(), "outer"))].into();
    document.perform("", remove(document.layout(), document.track(), &gone)).unwrap();
    assert_eq!(job(&document), None);
    while document.undo().is_some() {}
    assert_eq!(*document.layout(), play.layout);
}

#[test]
fn the_manuals_job_is_done_by_its_orders() {
    let page = include_str!("../../../../docs/jobs.md");
    let mut play = Play::of(page.split("```").nth(1).unwrap().trim_start_matches("toml"));
    assert_eq!(tidewater_jobs::problems(&play.layout, &play.simulation), []);
    play.waits(60);
    assert_eq!(play.news(), ["fish is done: 2 box vans left at dock, in 0:50"]);
}
