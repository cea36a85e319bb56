//! Effects that we did not write, where `TIDEWATER_SHARED` and `TIDEWATER_EFFECTS` say where they are.

use std::{env, fs, path::PathBuf, sync::Arc};

use tidewater_input::Source;

use crate::effect::{Effect, with_all};

/// The stages of each pass in the default phase.
fn passes(text: &str) -> Vec<[&str; 2]> {
    let mut passes = Vec::new();
    for line in text.lines().map(|line| line.split('#').next().unwrap().trim().trim_start_matches("- ")) {
        match (line.split_once(':').map(|(key, value)| (key.trim(), value.trim())), passes.last_mut()) {
            (Some(("vert", value)), _) => passes.push((true, [value, ""])),
            (Some(("frag", value)), Some((_, stages))) => stages[1] = value,
            (Some(("phase", value)), Some((is_drawn, _))) => *is_drawn = value == "default",
            _ => {}
        }
    }
    passes.into_iter().filter_map(|(is_drawn, stages)| is_drawn.then_some(stages)).collect()
}

#[test]
fn every_listed_effect_compiles_in_its_listed_variants() {
    let folder = |name| env::var_os(name).map(PathBuf::from);
    let (Some(shared), Some(effects)) = (folder("TIDEWATER_SHARED"), folder("TIDEWATER_EFFECTS")) else {
        return eprintln!("skipped: it needs TIDEWATER_SHARED and TIDEWATER_EFFECTS");
    };
    let list = fs::read_to_string(shared.join("corpus/effects/list.tsv")).unwrap();
    for row in list.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>()) {
        let path = effects.join(row[0].replace('/', "+")).join(row[2]);
        let effect = Effect(Arc::new(Source::read(&path).unwrap()));
        for variant in row[7].split(',').filter(|variant| ["off", "on"].contains(variant)) {
            let passes = passes(effect.0.text());
            assert!(!passes.is_empty(), "{path:?}");
            for [vertex, fragment] in passes {
                let compiled =
                    effect.pair(vertex, fragment).and_then(|pair| with_all(&pair, variant == "on"));
                let error = compiled.err().map(|remarks| remarks[0].finding.clone());
                let expected = (row[3] == "surface-shader").then_some("surface-shader");
                assert_eq!(error.as_ref().map(|error| error.code), expected, "{path:?} {variant}: {error:?}");
            }
        }
    }
}
