use tidewater_compiled::log::{self, Log, MOST_SUBJECTS};
use tidewater_input::Source;

const DOTS: &str = "0...1...2...3...4...5...6...7...8...9...10";
const START: &str = "materialPath: C:\\game\\materials\nLoading C:\\maps\\pond.vmf\nMap revision 12\n";
const END: &str = "Processing areas...done (0)\nPlacing detail props\nWriting C:\\maps\\pond.bsp\n";
const VVIS: &str = "4 threads\nreading c:\\maps\\pond.bsp\nreading c:\\maps\\pond.prt\n";
const FLOW: &str =
    "  20 portalclusters\n  36 numportals\nTotal clusters visible: 392\n1 minute, 2 seconds elapsed\n";
const NO_PORTALS: &str = "LoadPortals: couldn't read c:\\maps\\pond.prt\n";
const VRAD: &str = "[Reading texlights from 'lights.rad']\nLoading c:\\maps\\pond.bsp\n";
const NO_VIS: &str = "No vis information, direct lighting only.\n";
const LIT: &str = "Ready to Finish\nleafwaterdata            1/32768\nWriting c:\\maps\\pond.bsp\n";
const WATER: &str = "Water found with no water_lod_control entity, creating a default one.\n";

fn read(text: &str) -> Log {
    log::read(&Source::new("pond.log", text))
}

/// A whole compile, in which VBSP also says this.
fn sound(said: &str) -> String {
    format!("{START}{said}{END}{VVIS}{FLOW}{VRAD}{LIT}")
}

/// VBSP says this and dies.
fn dead(said: &str) -> String {
    format!("{START}{said}\n{VVIS}{NO_PORTALS}{VRAD}{NO_VIS}{LIT}")
}

fn leaked() -> String {
    dead(&format!("{DOTS}**** leaked ****\nEntity hammer_notes (-544.00 205.50 32.00) leaked!\n{END}"))
}

/// `ROOT > consequence consequence; other`, with root causes in capitals.
fn tree(text: &str) -> String {
    let faults = read(text).faults.into_iter().map(|fault| {
        assert!(
            fault
                .consequences
                .iter()
                .chain([&fault.finding])
                .all(|it| it.fix.is_some() || it.code == "noise")
        );
        let code = fault.finding.code;
        let code = if fault.is_root_cause { code.to_uppercase() } else { code.to_owned() };
        let consequences = Vec::from_iter(fault.consequences.iter().map(|it| it.code)).join(" ");
        if consequences.is_empty() { code } else { format!("{code} > {consequences}") }
    });
    Vec::from_iter(faults).join("; ")
}

const LEAK: &str = "LEAK > no-portal-file no-vis water-missing";

#[test]
fn a_sound_compile_has_only_figures() {
    let Log { compiles, figures, leaked, faults } = read(&sound(""));
    assert_eq!((compiles, leaked, faults), (1, false, Vec::new()));
    assert_eq!((figures.map.as_deref(), figures.revision), (Some("pond"), Some(12)));
    let vis = figures.vis.unwrap();
    assert_eq!((vis.clusters, vis.portals, vis.seconds, vis.threads), (20, Some(36), Some(62), Some(4)));
}

#[test]
fn a_leak_names_its_entity_and_carries_what_follows() {
    assert_eq!(tree(&leaked()), LEAK);
    let leak = &read(&leaked()).faults[0].finding;
    assert!(leak.message.contains("`hammer_notes`"), "{leak:?}");
    assert_eq!((leak.line, leak.position), (Some(5), Some([-544.0, 205.5, 32.0])));
    let empty = read(&dead(&format!("{DOTS}**** leaked ****\n{END}")));
    assert!(empty.leaked && empty.faults[0].finding.message.contains("open space"));
}

#[test]
fn only_the_last_compile_is_judged() {
    let mended = read(&(leaked() + &sound("")));
    assert_eq!((mended.compiles, mended.leaked, mended.faults.len()), (2, false, 0));
    let broken = read(&(sound("") + &leaked()));
    assert_eq!((broken.leaked, broken.figures.vis), (true, None));
}

#[test]
fn a_second_run_of_vvis_replaces_the_first() {
    let fast = format!("{START}{END}fastvis = true\n{VVIS}{FLOW}{VRAD}{LIT}");
    assert_eq!(tree(&fast), "fast-vis");
    assert_eq!(tree(&format!("{fast}{VVIS}{FLOW}")), "");
    let unlit = format!("{START}{END}{VRAD}{NO_VIS}{LIT}");
    assert_eq!(tree(&unlit), "NO-VIS");
    assert_eq!(tree(&format!("{unlit}{VVIS}{FLOW}{VRAD}{LIT}")), "");
}

#[test]
fn wrappers_and_consoles_change_nothing() {
    let prefixed = String::from_iter(leaked().lines().map(|line| format!("[INFO] vbsp.run(): {line}\r\n")));
    let banner = "** Executing...\n** Command: \"C:\\bin\\vbsp.exe\"\nValve Software - vbsp.exe (Jan 1)\n";
    for text in
        [prefixed, format!("{banner}{}", leaked()), leaked().to_uppercase(), leaked().replace('\n', " ")]
    {
        assert_eq!((tree(&text).as_str(), read(&text).compiles), (LEAK, 1), "{text}");
    }
}

#[test]
fn a_follow_on_error_is_no_root_cause_even_alone() {
    assert_eq!(tree(NO_PORTALS), "no-portal-file");
    assert_eq!(tree(&format!("{VVIS}{NO_PORTALS}{VRAD}{NO_VIS}{LIT}")), "no-portal-file > no-vis");
    assert!(read(NO_PORTALS).faults[0].finding.message.contains("leak"));
}

#[test]
fn whatever_stops_vbsp_is_the_cause_of_what_follows() {
    let cases = [
        ("Error: displacement found on a(n) func_detail entity - not supported", "DISPLACEMENT-ON-ENTITY"),
        ("Trying to create a non-quad displacement! (entity 0, brush 4)", "BAD-DISPLACEMENT"),
        ("Brush 7: origin brushes not allowed in world", "ORIGIN-BRUSH-IN-WORLD"),
        ("Error! Entity sky_camera in solid volume! at 0.0 0.0 64.0", "SKY-CAMERA-IN-SOLID"),
        ("Entity 3: func_areaportal can only be a single brush", "BAD-AREAPORTAL"),
        ("Too many unique verts, max = 65536 (MAX_MAP_VERTS)", "LIMIT"),
        ("HashVec: point outside valid range", "OUTSIDE-THE-GRID"),
        ("Building Faces...", "COMPILE-STOPPED"),
    ];
    for (said, code) in cases {
        assert_eq!(tree(&dead(said)), format!("{code} > no-portal-file no-vis"));
        assert!(!read(&dead(said)).leaked);
    }
}

#[test]
fn tools_that_go_on_with_old_files_are_a_consequence() {
    let text = format!("{START}Can't compile displacement physics, exiting.\n{VVIS}{FLOW}{VRAD}{LIT}");
    assert_eq!(tree(&text), "BAD-DISPLACEMENT > stale-compiled-map");
}

#[test]
fn lesser_messages_have_their_own_weight() {
    let cases = [
        (WATER, "water-no-lod-control"),
        (
            "Areaportal leak ! File: a.lin\nBrush 9: areaportal brush doesn't touch two areas",
            "BAD-AREAPORTAL > areaportal-leak",
        ),
        ("material \"a/b\" not found.\nMaterial not found!: A\\B", "MISSING-MATERIAL"),
        ("Brush 12: WARNING, microbrush", "DEGENERATE-BRUSH"),
        ("Error! To use model \"a.mdl\"\nError loading studio model \"a.mdl\"!", "PROP-LOST > missing-model"),
        ("Error! To use model \"a.mdl\"\nError loading studio model \"b.mdl\"!", "PROP-LOST; MISSING-MODEL"),
        ("Could not open instance file doors/a.vmf", "MISSING-INSTANCE"),
        ("ConVarRef a doesn't point to an existing ConVar", "noise"),
        ("Loading C:\\too many maps\\microbrush.vmf", ""),
    ];
    for (said, expected) in cases {
        assert_eq!(tree(&sound(&format!("{said}\n"))), expected);
    }
    assert_eq!(tree(&(sound("") + "Too many light styles on a face at (0, 0, 0)")), "LIGHT-STYLES");
}

#[test]
fn water_that_made_no_volume_is_suspected_of_being_detail() {
    assert_eq!(
        tree(&sound(WATER).replace("1/32768", "0/32768")),
        "WATER-TIED-TO-ENTITY; water-no-lod-control"
    );
    assert_eq!(tree(&sound("").replace("1/32768", "0/32768")), "");
}

#[test]
fn repeats_are_folded() {
    let said = "error: material NATURE/POND_BENEATH doesn't have a $bottommaterial\n".repeat(300);
    let [fault] = &read(&sound(&format!("Building Faces...{said}"))).faults[..] else { panic!() };
    assert_eq!(fault.finding.code, "water-material-incomplete");
    assert!(fault.finding.message.contains("`nature/pond_beneath`") && fault.finding.message.contains("300"));
    assert!(fault.finding.fix.as_ref().unwrap().contains("top face"));

    let many = String::from_iter((0..20_000).map(|index| format!("Material not found!: M{index} ")));
    let faults = read(&sound(&many)).faults;
    assert_eq!(faults.len(), MOST_SUBJECTS);
    assert!(faults[MOST_SUBJECTS - 1].finding.message.contains("19950 more"));
}

#[test]
fn a_log_that_is_cut_short_says_so_and_blames_nothing() {
    for (text, tool) in
        [(START.to_owned(), "VBSP"), (format!("{START}{END}{VVIS}"), "VVIS"), (VRAD.to_owned(), "VRAD")]
    {
        assert!(read(&text).faults[0].finding.message.contains(tool), "{text}");
    }
    let whole = sound("é\n");
    for cut in (START.len()..whole.len()).filter(|&cut| whole.is_char_boundary(cut)) {
        assert!(["", "log-unfinished"].contains(&tree(&whole[..cut]).as_str()), "{}", &whole[..cut]);
    }
    assert_eq!(tree(&format!("{START}{END}")), "");
}

#[test]
fn logs_are_told_from_other_text() {
    assert!([&sound(""), NO_PORTALS, NO_VIS, WATER, "**** leaked ****"].into_iter().all(log::is_log));
    assert!(!["", "format = 1 # Too many trains", "PRT1\n2\n1\n", "world { }"].into_iter().any(log::is_log));
    assert_eq!(tree("Dear diary"), "not-a-compile-log");
}
