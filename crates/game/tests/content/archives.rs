use tidewater_game::{LONGEST_PATH, Origin};

use crate::fixtures::{Disk, gma, packed, said, text_at, vpk};

const FILES: [(&str, &str); 5] = [
    ("Materials/Nature/Pond.VMT", "Water { $fogend 7 }"),
    ("materials/nature/a.b.vtf", "a longer file than most"),
    ("materials/ÄRGER/empty.txt", ""),
    ("top.txt", "no folder"),
    ("scripts/bare", "no extension"),
];

fn assert_holds_the_files(disk: &Disk) {
    let content = disk.mount("game");
    for (path, text) in FILES {
        assert_eq!(
            text_at(&content, &path.to_uppercase().replace('/', "\\")).as_deref(),
            Some(text),
            "{path}"
        );
    }
    assert_eq!(content.material("nature/pond").number("$fogend"), Some(7.0));
    assert_eq!((content.read("materials/nature"), content.findings().len()), (None, 0));
}

#[test]
fn a_vpk_gives_its_files_wherever_it_keeps_their_bytes() {
    for version in [1, 2] {
        for (preload, part) in [(0, None), (5, None), (0, Some(0)), (5, Some(12)), (999, Some(3))] {
            let (disk, (index, data)) = (Disk::with(&[]), vpk(version, preload, part, &FILES));
            disk.write("game/Pak_DIR.vpk", index);
            if let Some(part) = part.filter(|_| !data.is_empty()) {
                disk.write(&format!("game/pak_{part:03}.vpk"), data);
            }
            assert_holds_the_files(&disk);
        }
    }
}

#[test]
fn an_addon_gives_its_files() {
    for version in 1..=3 {
        let disk = Disk::with(&[]);
        disk.write("game/addon.gma", gma(version, &FILES));
        assert_holds_the_files(&disk);
    }
}

#[test]
fn a_material_in_a_lost_or_short_part_says_so() {
    let (disk, (index, data)) = (Disk::with(&[]), vpk(2, 0, Some(4), &FILES[..1]));
    disk.write("game/pak_dir.vpk", index);
    for cause in ["pak_004.vpk, which is not there", "cut short"] {
        let pond = disk.mount("game").material("nature/pond");
        assert_eq!(pond.origin, Origin::Missing);
        assert!(pond.remarks[0].finding.message.contains(cause), "{:?}", pond.remarks);
        disk.write("game/pak_004.vpk", &data[1..]);
    }
}

#[test]
fn a_bad_archive_is_skipped_and_the_others_are_read() {
    let whole = packed(&FILES);
    let cases = [
        (b"PK\x03\x04".to_vec(), "not a VPK or GMA"),
        (whole[..60].to_vec(), "cut short"),
        (vpk(0x30002, 0, None, &FILES).0, "version 196610"),
        (gma(4, &FILES), "version 4"),
        (whole.iter().map(|&byte| if byte == 0xFF { 1 } else { byte }).collect(), "damaged"),
        (packed(&[(&"a".repeat(LONGEST_PATH + 1), "")]), "limit"),
    ];
    for (bytes, cause) in cases {
        let disk = Disk::with(&[]);
        disk.write("game/a.vpk", bytes);
        disk.write("game/b.vpk", &whole);
        let content = disk.mount("game");
        assert_eq!(said(content.findings()), ["warning game-content 0"]);
        assert!(content.findings()[0].finding.message.contains(cause), "{:?}", content.findings());
        assert!(content.read("top.txt").is_some());
    }
}

#[test]
fn an_archive_of_a_games_size_is_read_whole() {
    let paths = Vec::from_iter((0..100_000).map(|n| format!("materials/folder{}/texture{n}.vmt", n % 700)));
    let files = Vec::from_iter(paths.iter().map(|path| (path.as_str(), path.as_str())));
    let disk = Disk::with(&[]);
    disk.write("game.vpk", vpk(2, 9, None, &files).0);
    let content = disk.mount("game.vpk");
    assert!(paths.iter().step_by(199).all(|path| text_at(&content, path).as_ref() == Some(path)));
}
