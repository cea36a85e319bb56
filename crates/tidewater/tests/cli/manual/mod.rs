//! Every command and every layout in the README and the manual.

mod building;

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use super::{Folder, GOODS, Outcome, map_checks, models, valve, window, xtrackcad};

const WALL: &str = "material Wall/Wet { technique { pass { texture_unit { texture stones.png } } }\n\
    technique low { pass { texture_unit { texture stones.png\n scale 2 2 } } } }";
/// Where the examples' fragments find `main` and `goods`.
const BASE: &str = "\n[[track]]\nid = 'main'\nheading = 90\nlength = 600\n\n\
    [[train]]\nid = 'goods'\non = 'main'\noffset = 100\nvehicles = ['diesel']\n";

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The blocks of a language on each page that has any.
fn blocks(language: &str) -> Vec<Vec<String>> {
    let root = root();
    let mut pages = Vec::from_iter(root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()));
    pages.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.sort();
    let own = |page| {
        let text = fs::read_to_string(page).unwrap();
        let fenced = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
        Vec::from_iter(fenced.filter(|(own, _)| *own == language).map(|(_, block)| block.to_owned()))
    };
    [root.join("README.md")].into_iter().chain(pages).map(own).filter(|own| !own.is_empty()).collect()
}

/// The files that the examples take a reader to have.
fn readers_folder() -> Folder {
    let folder = Folder::new();
    for name in ["media", "models", "mods/mymod"] {
        fs::create_dir_all(folder.0.path().join(name)).unwrap();
    }
    let map = map_checks::pond_with(|_| None).text();
    let leaking =
        map_checks::pond_with(|wall| Some(tidewater_brush::draft::Thing::of("func_detail", [wall])));
    for (name, contents) in [
        ("attic.xtc", xtrackcad::ATTIC),
        ("yard.tide", GOODS),
        ("canal.vmf", &map),
        ("docks.vmf", &leaking.text()),
        ("docks.log", map_checks::LEAKED_LOG),
        ("pond.vmt", valve::POND),
        ("wall.material", WALL),
        (
            "pond.mtl",
            r#"{ "__type__": "cc.Material", "_effectAsset": { "__uuid__": "a3cd009f-0ab0-420d-9278-b9fdab939bbc" } }"#,
        ),
    ] {
        folder.write(name, contents);
    }
    folder.write("docks.bsp", map_checks::compiled());
    folder.write("rock.vtf", valve::vtf([1, 1], 1, 1, &[[90; 4]]));
    for name in ["engine.glb", "models/mill.glb", "mods/engine.glb"] {
        folder.write(name, models::SAIL);
    }
    for name in ["stones.png", "pebbles.png"] {
        image::RgbImage::new(2, 2).save(folder.0.path().join(name)).unwrap();
    }
    for name in ["water", "ripple"] {
        folder.run(&format!("new {name}.effect --from unlit --json")).json(0);
    }
    folder
}

/// The words of a line, up to any redirection.
fn words_of(line: &str) -> Vec<String> {
    let mut words = shlex::split(&line.replace("~/", "")).unwrap();
    words.truncate(words.iter().position(|word| word == ">").unwrap_or(words.len()));
    words
}

/// Runs a line as a shell would, but with small pictures and short runs. A window is closed once it has drawn.
fn assert_runs(folder: Folder, line: &str) -> Folder {
    let mut words = words_of(line);
    words.drain(..=words.iter().position(|word| word == "tidewater").unwrap());
    if words.first().is_none_or(|word| word == "open") {
        return window::assert_draws(folder, &words.join(" "));
    }
    for (flag, less) in [("--size", "64x36"), ("--frames", "2"), ("--seconds", "3")] {
        let place = words.iter().position(|word| word == flag);
        place.into_iter().for_each(|place| words[place + 1] = less.to_owned());
    }
    let mut command = folder.command("");
    command.args(&words).stdin(fs::File::open(folder.0.path().join("docks.log")).unwrap());
    match &*words[0] {
        "render" if words.iter().any(|word| word == "--size") => command.args(["--quality", "low"]),
        "render" => command.args(["--quality", "low", "--size", "64x36"]),
        _ => &mut command,
    };
    let outcome = Outcome::from(command.output().unwrap());
    let is_leak = line.contains("docks") || line.contains("check -");
    match &*words[0] {
        "check" if is_leak => assert_eq!(outcome.status, 1, "{line}: {outcome:?}"),
        _ => assert!(outcome.status == 0 && !outcome.stderr.contains("error"), "{line}: {outcome:?}"),
    }
    folder
}

#[test]
fn every_command_runs() {
    let mut count = 0;
    for page in blocks("sh") {
        let (mut folder, lines) = (readers_folder(), page.concat().replace("\\\n", ""));
        let is_own = |line: &&str| line.starts_with("tidewater ") || line.contains("| tidewater ");
        // Pages are apart, so each may use a name again.
        for line in lines.lines().filter(is_own) {
            folder = assert_runs(folder, line);
            count += 1;
        }
    }
    assert!(count > 50, "only {count} commands were found");
}

#[test]
fn every_transcript_is_what_is_printed() {
    let transcripts = blocks("console").concat();
    for (line, printed) in transcripts.iter().map(|block| block.split_once('\n').unwrap()) {
        assert_eq!(Folder::new().run(line.strip_prefix("$ tidewater").unwrap()).stdout, printed);
    }
    assert!(!transcripts.is_empty());
}

#[test]
fn every_layout_is_read_with_nothing_skipped() {
    let (folder, mut codes) = (readers_folder(), BTreeSet::new());
    let examples = blocks("toml").concat();
    for example in &examples {
        let layout = match example.strip_prefix("# ").and_then(|rest| rest.lines().next()) {
            Some(path) => {
                folder.write(path, example);
                format!("format = 1{}", BASE.replace("diesel", "saddle-tank"))
            }
            None if example.starts_with("format") => example.clone(),
            None => format!("format = 1\n{example}{BASE}"),
        };
        folder.write("example.tide", layout);
        let outcome = folder.run("check example.tide --json");
        assert_eq!(outcome.status, 0, "{example}{outcome:?}");
        let report = outcome.json(0);
        codes
            .extend(report["findings"].as_array().unwrap().iter().map(|finding| finding["code"].to_string()));
    }
    assert!(examples.len() > 12 && !codes.iter().any(|code| code.contains("skipped")), "{codes:?}");
}
