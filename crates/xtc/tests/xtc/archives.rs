//! `.xtce` files.

use tidewater_xtc::Text;

/// A zip of named files, which are deflated.
fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    zip_by(8, |contents| miniz_oxide::deflate::compress_to_vec(contents, 1), files)
}

/// The same by any method, with its number.
fn zip_by(method: u8, pack: fn(&[u8]) -> Vec<u8>, files: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut bytes, mut directory) = (Vec::new(), Vec::new());
    let long = |number: usize| (number as u32).to_le_bytes();
    for (name, contents) in files {
        let packed = pack(contents);
        let sizes = [
            rawzip::crc32(contents).to_le_bytes(),
            long(packed.len()),
            long(contents.len()),
            long(name.len()),
        ]
        .concat();
        let shared = [&[20, 0, 0, 0, method, 0, 0, 0, 33, 0][..], &sizes].concat();
        directory.extend(
            [&b"PK\x01\x02\x14\0"[..], &shared, &[0; 10], &long(bytes.len()), name.as_bytes()].concat(),
        );
        bytes.extend([&b"PK\x03\x04"[..], &shared, name.as_bytes(), &packed].concat());
    }
    let end = [long(0), long(files.len() * 0x1_0001), long(directory.len()), long(bytes.len())].concat();
    [&bytes[..], &directory, b"PK\x05\x06", &end, &[0; 2]].concat()
}

const PLAN: &[u8] = b"VERSION 12\r\nTITLE1 K\xF6ln\r\nSTRAIGHT 1 0 0 0 0 N 2\r\n\tE 0 0 270\r\n\tE 10 0 90\r\n\tEND$SEGS\r\nEND$TRACKS\r\n";

#[test]
fn the_manifest_names_the_plan_and_other_files_are_listed() {
    let manifest = br#"{"layout": {"name": "Mine.xtc"}, "dependencies": []}"#;
    let bytes = zip(&[
        ("old.xtc", b"VERSION 1"),
        ("manifest.json", manifest),
        ("Mine.xtc", PLAN),
        ("images/wall.png", b""),
    ]);
    let reading = tidewater_xtc::read(&Text::decode("mine.xtce", &bytes).unwrap()).reading;
    assert_eq!(reading.summary.map(|it| (it.title, it.track_length)), Some((Some("Köln".to_owned()), 40.64)));
    assert!(reading.findings.iter().any(|finding| finding.message.contains("`images/wall.png`")));
    assert!(Text::decode("", &zip(&[("any/Plan.XTC", PLAN)])).is_ok(), "it needs no manifest");
}

#[test]
fn an_archive_that_cannot_be_used_says_why() {
    let sound = zip(&[("a.xtc", PLAN)]);
    let mut scratched = sound.clone();
    scratched[50] ^= 1;
    let mut huge = sound.clone();
    let size = sound.len() - 22 - 51 + 24;
    huge[size..size + 4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    for (bytes, why) in [
        (zip(&[("a.txt", b"")]), "no .xtc"),
        (sound[..70].to_vec(), "cut short"),
        (scratched, "damaged"),
        (huge, "32 MiB"),
    ] {
        let error = Text::decode("", &bytes).unwrap_err();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn a_manifest_that_is_too_long_is_ignored_whatever_size_it_states() {
    let manifest = format!(r#"{{"layout": {{"name": "b.xtc"}}}}{}"#, " ".repeat(1 << 20));
    let files = [("a.xtc", PLAN), ("b.xtc", PLAN), ("manifest.json", manifest.as_bytes())];
    let mut stored = zip_by(0, <[u8]>::to_vec, &files);
    let size = stored.len() - 22 - 59 + 24;
    stored[size..size + 4].copy_from_slice(&100_u32.to_le_bytes());
    assert_eq!(Text::decode("", &stored).unwrap().enclosures, ["b.xtc"]);
}
