//! Each mistake in a map made for it, beside a near miss that must stay quiet.

mod companions;
mod corpus;
mod cubemaps;
mod damage;
mod leaks;
mod shores;
mod skybox;
mod views;
mod water;
#[path = "../../../compiled/tests/compiled/writer.rs"]
mod writer;

use std::{fs, path::Path, sync::Arc};

use glam::DVec3;
use tidewater_brush::draft::{self, Draft, NODRAW, SKY, Shape, Thing};
use tidewater_diagnosis::{Companions, Diagnosis, Fault, OpenMap};
use tidewater_game::Content;
use tidewater_input::{Severity, Source};
use tidewater_vis::Progress;

const BRICK: &str = "brick/brickwall001a";
const EXPENSIVE: &str = "nature/water_canals_water2";
const MEDIUM: &str = "liquids/aztecwater";
const CHEAP: &str = "nature/water_canals_cheap001";
const MOVING: &str = "nature/water_movingplane";

/// The walls of a room 512 square and 256 high: west, east, south, north, floor and ceiling.
fn walls() -> [Shape; 6] {
    Shape::walls([0.0; 3], [512.0, 512.0, 256.0], BRICK)
}

/// Water over the whole floor of that room.
fn flood(material: &str) -> Shape {
    Shape::water([0.0; 3], [512.0, 512.0, 48.0], material)
}

/// These brushes, with a player and a `water_lod_control` where that room would be.
fn bare(shapes: impl IntoIterator<Item = Shape>) -> Draft {
    let mut draft = Draft::new();
    draft.add_all(shapes);
    draft.entity(Thing::at("info_player_start", [64.0, 64.0, 160.0]));
    let control = Thing::at("water_lod_control", [64.0, 96.0, 160.0]);
    draft.entity(control.with("cheapwaterstartdistance", 500).with("cheapwaterenddistance", 900));
    draft
}

/// The room, with a cubemap too, and these brushes.
fn room(shapes: impl IntoIterator<Item = Shape>) -> Draft {
    with(bare(walls().into_iter().chain(shapes)), Thing::at("env_cubemap", [256.0, 256.0, 200.0]))
}

fn with(mut draft: Draft, thing: Thing) -> Draft {
    draft.entity(thing);
    draft
}

fn open(draft: &Draft) -> OpenMap {
    OpenMap::open(Source::new("pond.vmf", draft.text()), None, Arc::new(Content::none()))
}

/// Saved as `pond.vmf` in a folder.
fn open_in(folder: &Path, draft: &Draft, content: Content) -> OpenMap {
    let path = folder.join("pond.vmf");
    fs::write(&path, draft.text()).unwrap();
    OpenMap::open(Source::read(&path).unwrap(), Some(&path), Arc::new(content))
}

fn diagnose(open: &OpenMap) -> Diagnosis {
    let companions = Companions::find(open);
    let mut diagnosis = open.diagnose(&companions);
    diagnosis.extend(open.diagnose_views(&companions, &Progress::new()).faults);
    let is_helpful =
        |fault: &Fault| fault.finding().fix.is_some() || fault.finding().code == "models-are-boxes";
    assert!(diagnosis.rows().iter().all(|row| is_helpful(row.fault)), "{diagnosis:#?}");
    diagnosis
}

/// The errors and warnings, with a `>` before each for every cause above it.
fn alarms_of(diagnosis: &Diagnosis) -> String {
    let rows = diagnosis.rows().into_iter().filter(|row| row.fault.finding().severity != Severity::Note);
    Vec::from_iter(rows.map(|row| ">".repeat(row.depth) + row.fault.finding().code)).join(" ")
}

fn alarms(draft: &Draft) -> String {
    alarms_of(&diagnose(&open(draft)))
}

#[track_caller]
fn find(diagnosis: &Diagnosis, code: &str) -> Fault {
    let row = diagnosis.rows().into_iter().find(|row| row.fault.finding().code == code);
    row.unwrap_or_else(|| panic!("no {code} beside {}", alarms_of(diagnosis))).fault.clone()
}

#[track_caller]
fn fault(draft: &Draft, code: &str) -> Fault {
    find(&diagnose(&open(draft)), code)
}

/// Checks that a finding names a brush or an entity, points at its block, and can be gone to.
#[track_caller]
fn assert_is_about(fault: &Fault, kind: &str, id: i64) {
    let finding = fault.finding();
    assert!(finding.message.contains(&format!("{kind} {id}")), "{finding:?}");
    let block = fault.remark.source.text().lines().skip(finding.line.unwrap());
    assert_eq!(block.map(str::trim).nth(1), Some(format!("\"id\" \"{id}\"").as_str()));
    assert!(
        finding.position.is_some() && fault.viewpoint.is_some_and(|view| view.eye.distance(view.at) > 1.0)
    );
}

fn position(fault: &Fault) -> DVec3 {
    fault.finding().position.unwrap().into()
}

#[test]
fn sound_maps_get_no_warning() {
    for material in [EXPENSIVE, MEDIUM, CHEAP, MOVING, "nature/toxicslime002a"] {
        assert_eq!(alarms(&room([flood(material)])), "", "{material}");
    }
    for seed in 0..4 {
        assert_eq!(alarms(&draft::town(300, seed)), "");
    }
}

#[test]
fn the_report_says_what_it_assumed() {
    let glass = Shape::block([0.0, 0.0, 64.0], [8.0, 64.0, 128.0], "glass/pane");
    let draft = with(room([glass]), Thing::at("prop_static", [99.0; 3]).with("model", "models/boat.MDL"));
    assert!(fault(&draft, "assumed-materials").finding().message.contains("`glass/pane` taken as glass"));
    assert_eq!(fault(&draft, "models-are-boxes").finding().severity, Severity::Note);
    assert!(fault(&draft, "models-are-boxes").finding().message.ends_with("1 is shown as a box"));
    assert!(!diagnose(&open(&room([]))).has("models-are-boxes"));
}

#[test]
fn text_that_is_no_map_has_one_finding() {
    let open = OpenMap::open(Source::new("a.vmf", "colour red"), None, Arc::new(Content::none()));
    assert_eq!(alarms_of(&diagnose(&open)), "not-a-map");
}
