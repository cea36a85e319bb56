use serde_json::json;

use super::*;

#[test]
fn sums_up_a_file_standard_input_and_a_built_in_layout() {
    let folder = Folder::new();
    let report = folder.run("check goods.tide --json").json(0);
    assert_eq!(
        [&report["file"], &report["kind"], &report["findings"]],
        [&json!("goods.tide"), &json!("layout"), &json!([])]
    );
    let summary = &report["summary"];
    assert_eq!(summary["pieces"], json!({ "straight": 1, "buffer-stop": 1 }));
    assert_eq!(
        ["track_length", "open_ends", "vehicles", "min_radius"].map(|key| summary[key].as_f64()),
        [Some(900.0), Some(1.0), Some(4.0), None]
    );
    assert_eq!(&folder.pipe(GOODS, "check - --json").json(0)["summary"], summary);
    assert!(folder.run("check harbour").stdout.starts_with("harbour: nothing wrong\n"));
}

#[test]
fn shows_a_mistake_on_its_line_with_the_nearest_name() {
    let folder = Folder::new();
    folder.write("typo.tide", GOODS.replace("length = 900", "lenght = 900"));
    let shown = folder.run("check typo.tide");
    assert_eq!((shown.status, shown.stdout.as_str()), (1, "typo.tide: 1 error, 0 warnings\n"));
    for part in ["typo.tide:6:1", "6 | lenght = 900\n  | ^^^^^^\n", "did you mean `length`?"] {
        assert!(shown.stderr.contains(part), "{}", shown.stderr);
    }
    let expected = json!([{
        "code": "unknown-key", "severity": "error", "message": "`lenght` is not a key of this straight",
        "fix": "did you mean `length`?", "line": 6, "position": null,
    }]);
    assert_eq!(folder.run("check typo.tide --json").json(1)["findings"], expected);
}

#[test]
fn reads_what_notepad_saves() {
    let folder = Folder::new();
    let text = format!("\u{FEFF}title = \"Köln\"\n{GOODS}").replace('\n', "\r\n");
    folder.write("WIDE.TIDE", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    assert_eq!(folder.run("check WIDE.TIDE --json").json(0)["summary"]["title"], "Köln");
}

#[test]
fn goes_on_past_a_bad_input_and_exits_with_the_worst() {
    let outcome = Folder::new().run("check gone.tide goods.tide --json");
    let reports =
        Vec::from_iter(outcome.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!((outcome.status, reports.len()), (2, 2));
    assert_eq!(reports[0]["findings"][0]["code"], "unreadable");
    assert_eq!(reports[1]["summary"]["vehicles"], 4);
}

#[test]
fn says_why_a_file_cannot_be_read() {
    let folder = Folder::new();
    folder.write("future.tide", "format = 2");
    folder.write("picture.tide", b"\x89PNG\r\n\x1A\n\0\0\0");
    folder.write("engine.FBX", "Kaydara");
    folder.run("check future.tide").refused("format 2");
    folder.run("check picture.tide").refused("not text");
    folder.run("check engine.FBX").refused(".fbx files are not read yet");
    folder.run("check harbor").refused("did you mean `harbour`?");
    folder.run("check goods").refused("did you mean `goods.tide`?");
    folder.run("check .").refused("folder");
}
