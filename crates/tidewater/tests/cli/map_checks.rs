//! `check` and `convert` of Source maps and of what their compilers leave.

#[path = "../../../compiled/tests/compiled/writer.rs"]
mod writer;

use serde_json::json;
use tidewater_brush::draft::{Draft, Shape, Thing};

use super::*;
use writer::Fixture;

const WATER: &str = "nature/water_canals_water2";
pub(super) const LEAKED_LOG: &str = "materialPath: C:\\game\\materials\r\nLoading C:\\maps\\pond.vmf\r\n\
    material \"a/b\" not found.\r\n0...1...2...3**** leaked ****\r\nEntity light (1.00 2.00 3.00) leaked!\r\n\
    LoadPortals: couldn't read c:\\maps\\pond.prt\r\n";
/// Three clusters in a row, each of which sees all three.
const PORTALS: &str =
    "PRT1\n3\n2\n4 0 1 (0 0 0 ) (0 8 0 ) (0 8 8 ) (0 0 8 )\n4 1 2 (8 0 0 ) (8 8 0 ) (8 8 8 ) (8 0 8 )\n";

/// A room within one of the compiler's blocks: a cluster of air over one of water. Its east wall is this.
pub(super) fn pond_with(east: impl FnOnce(Shape) -> Option<Thing>) -> Draft {
    let mut draft = Draft::new();
    let [west, wall, rest @ ..] = Shape::walls([64.0; 3], [512.0; 3], "brick/wall");
    draft.add_all(rest.into_iter().chain([west, Shape::water([64.0; 3], [512.0, 512.0, 128.0], WATER)]));
    match east(wall.clone()) {
        Some(thing) => draft.entity(thing),
        None => draft.add(wall),
    };
    for class in ["info_player_start", "water_lod_control", "env_cubemap"] {
        draft.entity(Thing::at(class, [256.0; 3]));
    }
    draft
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("pond.vmf", pond_with(|_| None).text());
    folder.write("open.VMF", pond_with(|wall| Some(Thing::of("func_detail", [wall]))).text());
    folder
}

pub(super) fn compiled() -> Vec<u8> {
    let (waters, rows) = (vec![(128.0, 64.0, WATER)], vec![vec![0, 1]; 2]);
    let fixture = Fixture { revision: 1, waters, rows, ..Fixture::default() };
    fixture.with_cubemaps("pond", &[([256; 3], false)]).bytes()
}

fn column(report: &Value, field: &str) -> Value {
    report["findings"].as_array().unwrap().iter().map(|finding| finding[field].clone()).collect()
}

#[test]
fn a_sound_map_has_its_figures_and_only_notes() {
    let report = folder().run("check pond.vmf --json").json(0);
    let summary = &report["summary"];
    let figures = ["solids", "entities", "displacements", "clusters", "portals", "water_volumes"];
    assert_eq!(figures.map(|name| summary[name].as_u64().unwrap()), [7, 3, 0, 2, 1, 1]);
    assert_eq!((&report["kind"], &summary["leaked"]), (&json!("map"), &json!(false)));
    assert_eq!((&summary["average_visible"], &summary["water_heights"]), (&Value::Null, &json!([128.0])));
    assert_eq!(column(&report, "code"), json!(["cubemaps-not-checked", "assumed-materials"]));

    let outcome = folder().run("check pond.vmf --vis --json");
    assert_eq!(outcome.json(0)["summary"]["average_visible"], 2.0);
    assert!(outcome.stderr.contains("PVS"));
}

#[test]
fn consequences_follow_their_root_cause() {
    let report = folder().run("check open.VMF --vis --json").json(1);
    assert_eq!(
        (&report["summary"]["leaked"], &report["summary"]["average_visible"]),
        (&json!(true), &Value::Null)
    );
    let first = |field| column(&report, field).as_array().unwrap()[..4].to_vec();
    assert_eq!(first("code"), ["brush-does-not-seal", "leak", "no-portal-file", "no-vis"]);
    assert_eq!(first("root_cause"), [true, false, false, false]);
    assert_eq!(first("follows"), [Value::Null, json!(0), json!(1), json!(1)]);
    assert!(report["findings"][1]["path"].as_array().unwrap().len() > 1);

    let outcome = folder().run("check open.VMF");
    assert!(
        outcome.stderr.contains("\n    and so error[leak]") && outcome.stdout.contains("2 errors"),
        "{outcome:?}"
    );
}

#[test]
fn quick_findings_are_shown_before_the_pvs_starts() {
    let stderr = folder().run("check pond.vmf --vis").stderr;
    assert!(stderr.find("assumed-materials").unwrap() < stderr.find("Working out the PVS").unwrap());
}

#[test]
fn notes_are_shown_after_the_waters_that_are_seen_together() {
    let (folder, mut draft) = (folder(), pond_with(|_| None));
    draft.add(Shape::water([64.0; 3], [256.0, 512.0, 136.0], WATER));
    folder.write("steps.vmf", draft.text());
    let Outcome { stdout, stderr, .. } = folder.run("check steps.vmf");
    assert!(stderr.find("water-heights-share-pvs").unwrap() < stderr.find("note[").unwrap(), "{stderr}");
    assert!(stdout.contains("at heights 128, 136"), "{stdout}");
}

#[test]
fn a_compiled_map_is_read_alone_beside_its_map_or_by_name() {
    let folder = folder();
    folder.write("final.bsp", compiled());
    let report = folder.run("check final.bsp --json").json(0);
    let summary = &report["summary"];
    assert_eq!(report["kind"], "compiled-map");
    assert_eq!(
        ["clusters", "water_volumes", "cubemaps"].map(|name| summary[name].as_u64().unwrap()),
        [2, 1, 1]
    );
    assert_eq!(report["findings"][0]["code"], "cubemaps-not-built");

    let named = folder.run("check pond.vmf --bsp final.bsp --json").json(0);
    assert_eq!(
        (&named["findings"][0]["code"], &named["findings"][0]["file"]),
        (&json!("cubemaps-not-built"), &json!("final.bsp"))
    );
    folder.write("pond.bsp", compiled());
    assert_eq!(folder.run("check pond.vmf --json").json(0)["findings"][0]["file"], "pond.bsp");
}

#[test]
fn a_log_is_judged_from_a_file_of_any_usual_name() {
    let folder = folder();
    for name in ["pond.LOG", "pasted.txt", "output"] {
        folder.write(name, LEAKED_LOG);
        let report = folder.run(&format!("check {name} --json")).json(1);
        assert_eq!((&report["kind"], &report["summary"]["leaked"]), (&json!("log"), &json!(true)));
        assert_eq!(column(&report, "code"), json!(["leak", "no-portal-file", "missing-material"]));
        assert_eq!(column(&report, "root_cause"), json!([true, false, true]));
    }
    folder.write("crashed.log", format!("{LEAKED_LOG}\0\0\0\0"));
    assert_eq!(folder.run("check crashed.log --json").json(1)["summary"]["leaked"], true);
    let map = folder.run("check pond.vmf --log pasted.txt --json").json(0);
    assert_eq!(map["summary"]["log"], "pasted.txt");
}

#[test]
fn standard_input_is_told_by_its_text() {
    let folder = folder();
    let kind = |text: &str, status| folder.pipe(text, "check - --json").json(status)["kind"].clone();
    assert_eq!(kind(&format!("// saved by hand\n{}", folder.read("pond.vmf")), 0), "map");
    assert_eq!(kind(LEAKED_LOG, 1), "log");
    assert_eq!(kind(GOODS, 0), "layout");
    let portals = folder.pipe(PORTALS, "check - --json").json(0);
    assert_eq!((&portals["kind"], &portals["summary"]["visible_pairs"]), (&json!("portals"), &json!(9)));
}

#[test]
fn a_check_that_runs_out_of_time_says_so() {
    let folder = folder();
    folder.write("row.prt", PORTALS);
    for input in ["row.prt", "pond.vmf"] {
        let report = folder.run(&format!("check {input} --time-limit 0 --json")).json(1);
        assert_eq!(column(&report, "code"), json!(["check-unfinished"]));
        assert_eq!(report["summary"]["visible_pairs"], Value::Null);
    }
    assert_eq!(folder.run("check row.prt --time-limit 600").status, 0);
}

#[test]
#[cfg(unix)]
fn an_interrupted_check_still_reports() {
    use std::io::{BufRead, BufReader};

    // An open plain of 14,400 clusters, whose PVS takes far longer than a signal does.
    const SIDE: usize = 120;
    let mut text = format!("PRT1\n{}\n{}\n", SIDE * SIDE, 2 * SIDE * (SIDE - 1));
    for (along, across) in (1..SIDE).flat_map(|along| (0..SIDE).map(move |across| (along, across))) {
        let (at, from, to) = (along * 64, across * 64, across * 64 + 64);
        let (east, north) = (across * SIDE + along, along * SIDE + across);
        text +=
            &format!("4 {} {east} ({at} {from} 0) ({at} {to} 0) ({at} {to} 64) ({at} {from} 64)\n", east - 1);
        text += &format!(
            "4 {} {north} ({to} {at} 0) ({from} {at} 0) ({from} {at} 64) ({to} {at} 64)\n",
            north - SIDE
        );
    }
    let folder = folder();
    folder.write("plain.prt", text);
    let mut child = folder.command("check plain.prt pond.vmf --json").spawn().unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(said.next().unwrap().contains("Working out the PVS"));
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    assert!(said.last().unwrap().contains("1 input not checked"));
    let report = Outcome::from(child.wait_with_output().unwrap()).json(1);
    assert_eq!(report["summary"]["clusters"], SIDE * SIDE);
    assert_eq!(column(&report, "code"), json!(["check-unfinished"]));
}

#[test]
fn a_map_converts_to_its_portals_or_to_its_leak() {
    let folder = folder();
    assert_eq!(folder.run("convert pond.vmf pond.PRT --json").json(0)["portals"], 1);
    assert_eq!(folder.run("check pond.PRT --json").json(0)["summary"]["visible_pairs"], 4);
    assert_eq!(folder.run("convert open.VMF open.lin").status, 0);
    let point = |line: &str| Vec::from_iter(line.split(' ').map(|part| part.parse::<f64>().unwrap()));
    let path = Vec::from_iter(folder.read("open.lin").lines().map(point));
    assert!(path[0][0] >= 512.0 && path.last().unwrap()[..] == [256.0; 3], "{path:?}");
    folder.run("convert open.VMF open.prt").refused("the map leaks");
    folder.run("convert pond.vmf pond.lin").refused("does not leak");
    folder.run("convert goods.tide goods.prt").refused("not a .vmf map");
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let folder = folder();
    for (name, saying) in
        [("a.vmf", "not a map"), ("a.bsp", "not a compiled"), ("a.prt", "PRT1"), ("a.log", "VBSP")]
    {
        folder.write(name, "Dear diary");
        folder.run(&format!("check {name}")).refused(saying);
    }
    folder.run("check pond.vmf --bsp absent.bsp").refused("no such file");
    folder.run("check goods.tide --bsp a.bsp").refused("are for a .vmf map");
    folder.run("drive a.log --seconds 1").refused("compile log");
}
