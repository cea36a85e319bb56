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
