//! Public scripts, against what OGRE 1.12.10 reported for them.

use std::{collections::BTreeMap, fs, path::PathBuf};

use tidewater_material::{Cull, Factor};

use super::*;

/// The folder, and the rows of one of its tables.
fn table(name: &str) -> Option<(PathBuf, Vec<Vec<String>>)> {
    let Some(shared) = std::env::var_os("TIDEWATER_SHARED") else {
        eprintln!("skipped: TIDEWATER_SHARED is not set");
        return None;
    };
    let folder = PathBuf::from(shared).join("corpus/ogre");
    let text = fs::read_to_string(folder.join(name)).unwrap();
    let rows = Vec::from_iter(text.lines().skip(1).map(|row| row.split('\t').map(str::to_owned).collect()));
    assert!(!rows.is_empty());
    Some((folder, rows))
}

fn open(path: PathBuf) -> Reading {
    tidewater_ogre::read(Source::read(&path).unwrap(), Some(&path), &[])
}

#[test]
fn public_scripts_have_ogres_counts_and_no_errors() {
    let Some((folder, rows)) = table("expected.tsv") else { return };
    for row in rows {
        let Reading { document, contents, mut remarks, .. } = open(folder.join(&row[0]));
        remarks.extend(document.iter().flat_map(Document::check));
        assert!(remarks.iter().all(|it| it.finding.severity != Severity::Error), "{:?}", told(&remarks));
        let found = contents.unwrap();
        let counts = [found.materials, found.techniques, found.passes, found.texture_units];
        assert_eq!(counts.map(|count| count.to_string()), row[1..5], "{}", row[0]);
    }
}

#[test]
fn public_scripts_have_ogres_pass_states() {
    let Some((folder, rows)) = table("expected-passes.tsv") else { return };
    let mut documents = BTreeMap::new();
    for row in &rows {
        let document =
            documents.entry(&row[0]).or_insert_with(|| open(folder.join(&row[0])).document.unwrap());
        document.set_material(document.materials().iter().position(|name| *name == row[1]).expect(&row[1]));
        document.set_technique(row[2].parse().unwrap());
        let (all, index) = (passes(document), row[3].parse::<usize>().unwrap());
        let (pass, colours) = (&all[index], colouring(&all[index]));
        let cull = match pass.state.cull {
            Cull::Back => "clockwise",
            Cull::Front => "anticlockwise",
            Cull::None => "none",
        };
        let states = [
            pass.textures.len().to_string(),
            pass.state.blend.colour().factors.map(factor).join(" "),
            u8::from(pass.state.depth_test).to_string(),
            u8::from(pass.state.depth_write).to_string(),
            cull.to_owned(),
            u8::from(colours.is_lit).to_string(),
        ];
        assert_eq!(states, row[4..10], "{row:?}");
        for (paint, expected) in [(colours.ambient, &row[10]), (colours.diffuse, &row[11])] {
            // OGRE reports its default for a colour that follows the mesh.
            let own = if let Paint::Fixed(own) = paint { own } else { [1.0; 4] };
            let expected = expected.split(' ').map(|part| part.parse::<f32>().unwrap());
            assert!(expected.zip(own).all(|(a, b)| (a - b).abs() < 1e-5), "{own:?} in {row:?}");
        }
        let first: usize = all[..index].iter().map(|pass| pass.textures.len()).sum();
        if row[12].starts_with("CubeTex_") {
            // OGRE makes up that name for six files.
            assert_eq!(pass.textures[0].texture.faces, 6);
        } else {
            assert_eq!(textures(document)[first..][..pass.textures.len()].join("|"), row[12], "{row:?}");
        }
    }
}

/// From `OneMinusSourceAlpha` to `one_minus_src_alpha`.
fn factor(factor: Factor) -> String {
    let name = format!("{factor:?}").replace("OneMinus", "one_minus_");
    name.replace("Source", "src_").replace("Destination", "dest_").to_lowercase()
}
