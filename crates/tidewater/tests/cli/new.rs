use super::*;

#[test]
fn the_seed_chooses_the_ground() {
    let folder = Folder::new();
    for (file, seed) in [("a.tide", 5), ("b.tide", 5), ("c.tide", 6)] {
        assert_eq!(folder.run(&format!("new {file} --seed {seed} --size 500 --json")).json(0)["file"], file);
    }
    assert!(folder.read("a.tide") == folder.read("b.tide") && folder.read("a.tide") != folder.read("c.tide"));
    assert_eq!(folder.run("check a.tide --json").json(0)["summary"]["size"], 500.0);
}

#[test]
fn tables_can_be_typed_onto_the_end_of_a_new_layout() {
    let folder = Folder::new();
    assert_eq!(folder.run("new mine.tide --size 300").status, 0);
    folder.write("mine.tide", folder.read("mine.tide") + GOODS.trim_start_matches("format = 1"));
    assert_eq!(folder.run("check mine.tide --json").json(0)["summary"]["vehicles"], 4);
}

#[test]
fn never_overwrites() {
    let folder = Folder::new();
    folder.run("new goods.tide").refused("already exists");
    assert_eq!(folder.read("goods.tide"), GOODS);
    folder.run("new huge.tide --size 1e9").refused("from 10 to 100000");
}

#[cfg(unix)]
#[test]
fn a_save_that_runs_out_of_room_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::new();
    // A limit on the size of files fails a write part way, as a full disk does.
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        "trap '' XFSZ; ulimit -f 8; exec \"$0\" convert harbour goods.tide",
        env!("CARGO_BIN_EXE_tidewater"),
    ]);
    let outcome = limited.current_dir(folder.0.path()).env("TIDEWATER_CACHE", "off").output().unwrap();
    assert!(
        outcome.status.code() == Some(2) && String::from_utf8_lossy(&outcome.stderr).contains("goods.tide"),
        "{outcome:?}"
    );
    assert_eq!((&*folder.read("goods.tide"), folder.0.path().read_dir().unwrap().count()), (super::GOODS, 1));
}

#[test]
fn a_save_that_is_killed_leaves_the_old_file_or_the_new() {
    let folder = Folder::new();
    folder.run("convert harbour whole.tide --json").json(0);
    let whole = folder.read("whole.tide");
    let state = || {
        let entries = folder.0.path().read_dir().unwrap().flatten();
        Vec::from_iter(entries.map(|entry| (entry.file_name(), entry.metadata().map(|it| it.len()).ok())))
    };
    // Each is killed at the first sign of writing, or at a later one.
    for signs in 1..=3 {
        folder.write("goods.tide", GOODS);
        let mut last = state();
        let (mut program, mut seen) = (folder.command("convert harbour goods.tide").spawn().unwrap(), 0);
        while seen < signs && program.try_wait().unwrap().is_none() {
            seen += usize::from(std::mem::replace(&mut last, state()) != last);
        }
        program.kill().and_then(|()| program.wait()).unwrap();
        assert!([GOODS, &whole].contains(&&*folder.read("goods.tide")), "after {signs} signs");
    }
}
