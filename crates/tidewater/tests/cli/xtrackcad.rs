use super::*;

pub(super) const ATTIC: &str = include_str!("../../../xtc/tests/xtc/attic.xtc");

#[test]
fn a_plan_is_checked_converted_and_driven_as_a_layout_is() {
    let folder = Folder::new();
    folder.write("Attic.XTC", ATTIC);
    let report = folder.pipe(ATTIC, "check - --json").json(0);
    assert_eq!((report["kind"].as_str(), report["summary"]["vehicles"].as_u64()), (Some("layout"), Some(7)));
    folder.run("convert Attic.XTC attic.tide --json").json(0);
    assert_eq!(folder.run("check attic.tide --json").json(0)["summary"], report["summary"]);
    folder.run("drive Attic.XTC --seconds 1 -o Attic.XTC").refused("ends in .tide");
    assert_eq!(folder.read("Attic.XTC"), ATTIC);
}

#[test]
fn a_damaged_plan_is_shown_on_its_line_and_a_damaged_archive_is_refused() {
    let folder = Folder::new();
    folder.write("typo.xtc", ATTIC.replacen("T4 2 ", "T4 two ", 1));
    let shown = folder.run("check typo.xtc");
    assert!(shown.status == 1 && shown.stderr.contains("typo.xtc:7:"), "{shown:?}");
    folder.write("cut.xtce", b"PK\x03\x04\0\0");
    folder.run("convert cut.xtce cut.tide").refused("damaged or cut short");
}
