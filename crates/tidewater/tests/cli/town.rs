use super::*;

fn town(folder: &Folder, outline: &str, more: &str) -> Outcome {
    folder.command(&format!("town goods.tide {more}")).args(["--outline", outline]).output().unwrap().into()
}

const OUTLINE: &str = "-150,-120 150,-120 150, 120 -150,120";

#[test]
fn a_town_is_added_counted_and_repeatable() {
    let folder = Folder::new();
    let report = town(&folder, OUTLINE, "-o a.tide --seed 3 --json").json(0);
    let checked = folder.run("check a.tide --json").json(0);
    assert_eq!(
        (&checked["findings"], &checked["summary"]["objects"]),
        (&Value::Array(vec![]), &report["objects"])
    );
    assert_eq!(report["streets"], folder.read("a.tide").matches("[[street]]").count());
    assert!(report["buildings"].as_u64() > Some(40) && report["ms"].as_f64() > Some(0.0), "{report}");
    assert!(town(&folder, OUTLINE, "-o b.tide --seed 3").stdout.contains("buildings"));
    assert_eq!(town(&folder, OUTLINE, "-o c.tide --seed 3 --kind Village").status, 0);
    assert!(folder.read("a.tide") == folder.read("b.tide") && folder.read("a.tide") != folder.read("c.tide"));
    assert_eq!(folder.read("goods.tide"), GOODS);
}

#[test]
fn a_refusal_writes_nothing() {
    let folder = Folder::new();
    town(&folder, "0,0 100 0,100", "-o goods.tide").refused("found `100`");
    town(&folder, "0,0 nan,0 0,100", "-o goods.tide").refused("point 2");
    town(&folder, "0,0 200,200 200,0 0,200", "-o goods.tide").refused("crosses itself");
    town(&folder, OUTLINE, "-o goods.png").refused("ends in .tide");
    assert_eq!(folder.read("goods.tide"), GOODS);
}
