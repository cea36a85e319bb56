//! Real materials and textures, against figures that other tools gave.

use std::{collections::BTreeMap, fs, path::PathBuf};

use tidewater_game::{Content, Origin, Vtf, name_of_file};
use tidewater_input::{Severity, Source};

type Row = BTreeMap<String, String>;

/// Each row of a table, with the path of its file.
fn rows(table: &str) -> Vec<(PathBuf, Row)> {
    let Some(shared) = std::env::var_os("TIDEWATER_SHARED") else {
        eprintln!("skipped: TIDEWATER_SHARED is not set");
        return Vec::new();
    };
    let folder = PathBuf::from(shared).join("corpus/source");
    let text = fs::read_to_string(folder.join(table)).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let heads = lines.next().unwrap();
    let rows = Vec::from_iter(lines.map(|cells| Row::from_iter(heads.clone().zip(cells))));
    assert!(!rows.is_empty());
    rows.into_iter().map(|row| (folder.join(&row["file"]), row)).collect()
}

#[test]
fn real_materials_have_their_keys_proxies_and_tiers() {
    for (path, row) in rows("expected-vmt.tsv") {
        let vmt = Content::none().read_material(&name_of_file(&path), Source::read(&path).unwrap());
        let file = &row["file"];
        if row["shader"] == "patch" {
            let include = row["include"].to_lowercase();
            assert_eq!(vmt.compile().water, include.contains("water"), "{file}");
            assert_eq!(
                Vec::from_iter(vmt.remarks.iter().map(|it| it.finding.code)),
                ["missing-include"],
                "{file}"
            );
            continue;
        }
        assert_eq!(vmt.shader, row["shader"].trim_start_matches("sdk_"), "{file}");
        let keys = "%compilewater %compileslime $bottommaterial $abovewater $forcecheap $forceexpensive $fogcolor \
            $fogend $envmap $translucent";
        for key in keys.split(' ') {
            assert_eq!(vmt.text(key).unwrap_or_default(), row[&key[1..]], "{file}: {key}");
        }
        assert_eq!(
            Vec::from_iter(vmt.proxies.iter().map(|it| &*it.name)).join(";"),
            row["proxies"],
            "{file}"
        );
        let tier = vmt.water().filter(|water| water.is_water_shader).map_or("", |water| {
            match (water.tier().name(), water.rules.can_refract) {
                ("expensive", false) => "reflectonly",
                ("medium", _) => "refract",
                (name, _) => name,
            }
        });
        assert_eq!(tier, row["tier"], "{file}");
        // One has its underside commented out, and the other is meant to show nothing.
        let is_incomplete = file.ends_with("blu_water.vmt") || file.ends_with("water_invisible.vmt");
        let alarms = Vec::from_iter(vmt.remarks.iter().filter(|it| it.finding.severity != Severity::Note));
        assert_eq!(!alarms.is_empty(), is_incomplete, "{file}: {:?}", alarms.first().map(|it| &it.finding));
        assert!(alarms.iter().all(|it| it.finding.code == "water-material-incomplete"));
    }
}

#[test]
fn real_textures_have_their_headers_and_mean_colours() {
    for (path, row) in rows("expected-vtf.tsv") {
        let (vtf, file) = (Vtf::read(fs::read(path).unwrap()).unwrap(), &row["file"]);
        assert_eq!(format!("{}.{}", vtf.version[0], vtf.version[1]), row["version"], "{file}");
        for (head, value) in [
            ("width", vtf.width),
            ("height", vtf.height),
            ("format", vtf.format.number as usize),
            ("frames", vtf.frames),
            ("first_frame", vtf.first_frame.into()),
            ("mips", vtf.mips),
            ("cubemap", vtf.is_cubemap().into()),
            ("faces", vtf.faces),
            ("image_offset", vtf.image_offset),
        ] {
            assert_eq!(value.to_string(), row[head], "{file}: {head}");
        }
        let texels = vtf.rgba8(0, 0, 0);
        for (part, expected) in row["mean_rgba"].split_terminator(',').enumerate() {
            let mean = texels.iter().map(|texel| f64::from(texel[part])).sum::<f64>() / texels.len() as f64;
            assert!((mean - expected.parse::<f64>().unwrap()).abs() <= 1.0, "{file}: {mean} for {expected}");
        }
    }
}

#[test]
fn the_water_of_real_maps_and_nothing_else_of_theirs_is_liquid() {
    let content = Content::none();
    for (path, row) in rows("expected.tsv") {
        let source = Source::read(&path).unwrap();
        let names = source.text().lines().filter_map(|line| line.trim().strip_prefix("\"material\" "));
        for vmt in
            names.map(|name| content.material(name.trim_matches('"'))).filter(|it| it.compile().is_liquid())
        {
            assert!(
                vmt.origin == Origin::Stock || vmt.name == "cavern/water/water_invisible",
                "{}",
                vmt.name
            );
        }
        assert!(
            row["water_materials"].split_terminator(';').all(|it| content.material(it).compile().is_liquid())
        );
    }
}
