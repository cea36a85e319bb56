use std::{collections::BTreeMap, fs, path::PathBuf};

use tidewater_compiled::log::{self, Log, VisFigures};
use tidewater_input::{Finding, Source};

fn findings(log: &Log) -> impl Iterator<Item = &Finding> {
    log.faults.iter().flat_map(|fault| [&fault.finding].into_iter().chain(&fault.consequences))
}

/// The table's name for each of the messages that it lists.
const MESSAGES: [(&str, &str); 9] = [
    ("water-material-incomplete", "bottommaterial"),
    ("bad-displacement", "disp_physics"),
    ("missing-material", "material_missing"),
    ("no-portal-file", "no_prt"),
    ("no-vis", "no_vis"),
    ("unmatched-face", "findportalside"),
    ("leak", "leak"),
    ("bad-areaportal", "areaportal_leak"),
    ("water-no-lod-control", "default_lod"),
];

#[test]
fn public_logs_have_their_published_figures() {
    let Some(shared) = std::env::var_os("TIDEWATER_SHARED") else {
        return eprintln!("skipped: TIDEWATER_SHARED is not set");
    };
    let folder = PathBuf::from(shared).join("corpus/source");
    let table = fs::read_to_string(folder.join("expected-logs.tsv")).unwrap();
    let (head, rows) = table.split_once('\n').unwrap();
    assert!(rows.lines().count() > 20);
    for row in rows.lines() {
        let cells = BTreeMap::from_iter(head.split('\t').zip(row.split('\t')));
        let source = Source::read(&folder.join(cells["file"])).unwrap();
        assert!(log::is_log(source.text()));
        for (column, found) in columns(&log::read(&source)) {
            assert_eq!(found, cells[column], "{column} of {}", cells["file"]);
        }
        let each = source.text().split("materialPath:").skip(1);
        let logs =
            Vec::from_iter(each.map(|text| log::read(&Source::new("", format!("materialPath:{text}")))));
        for (code, name) in MESSAGES {
            // The table does not count a sky's missing material, which VBSP words in another way.
            let is_meant = |it: &Finding| it.code == code && !it.message.contains("`skybox/");
            let is_listed = cells["messages_any_run"].split(';').any(|it| it == name);
            assert_eq!(
                logs.iter().flat_map(findings).any(is_meant),
                is_listed,
                "{name} in {}",
                cells["file"]
            );
        }
    }
}

fn columns(log: &Log) -> [(&'static str, String); 14] {
    let flag = |is_so: bool| u8::from(is_so).to_string();
    let has = |code| findings(log).any(|it| it.code == code);
    let vis = |figure: &dyn Fn(&VisFigures) -> Option<u64>| {
        log.figures.vis.as_ref().and_then(figure).map(|it| it.to_string()).unwrap_or_default()
    };
    let leak = findings(log).find(|it| it.code == "leak" && it.position.is_some());
    let origin = leak.and_then(|it| it.position).map(|[x, y, z]| format!("{x:.2},{y:.2},{z:.2}"));
    [
        ("runs", log.compiles.to_string()),
        ("leaked", flag(log.leaked)),
        ("portalclusters", vis(&|it| Some(it.clusters))),
        ("numportals", vis(&|it| it.portals)),
        ("total_visible", vis(&|it| it.total_visible)),
        ("avg_visible", vis(&|it| it.average_visible)),
        ("optimized", vis(&|it| it.one_way)),
        ("fastvis", vis(&|_| Some(has("fast-vis").into()))),
        ("vvis_seconds", vis(&|it| it.seconds)),
        ("vvis_threads", vis(&|it| it.threads)),
        ("default_lod", flag(has("water-no-lod-control"))),
        ("no_bottommaterial", flag(has("water-material-incomplete")).replace('0', "")),
        ("leak_entity", leak.and_then(|it| it.message.split('`').nth(1)).unwrap_or_default().to_owned()),
        ("leak_origin", origin.unwrap_or_default()),
    ]
}
