//! Reading and writing `.prt`.

use tidewater_vis::{MOST_CLUSTERS, MOST_POINTS, MOST_PORTALS};

use super::*;

const FILE: &str =
    "PRT1\n3\n2\n3 0 1 (0 0 0 ) (0 8 0 ) (0 0 8.5 ) \n3 1 2 (16 0 0 ) (16 8 0 ) (16 0 -0.125 ) \n";

fn read(text: &str) -> Portals {
    Portals::read(&Source::new("test.prt", text)).unwrap()
}

fn check_mistake(text: &str, line: usize, words: &str) {
    let finding = Portals::read(&Source::new("test.prt", text)).unwrap_err();
    assert!(finding.message.contains(words), "{}", finding.message);
    assert_eq!((finding.code, finding.line), ("bad-portal-file", Some(line)), "{}", finding.message);
    assert!(finding.fix.is_some());
}

#[test]
fn a_file_is_read_and_written_back() {
    let portals = read(FILE);
    assert_eq!((portals.clusters, portals.portals.len()), (3, 2));
    let points = vec![DVec3::ZERO, DVec3::Y * 8.0, DVec3::Z * 8.5];
    assert_eq!(portals.portals[0], Portal { clusters: [0, 1], points });
    assert_eq!(portals.to_prt(), FILE);
}

#[test]
fn what_rounding_left_is_not_written() {
    let points = vec![DVec3::new(-1e-9, 63.999_999_999, 1.0 / 3.0)];
    let portals = Portals { clusters: 2, portals: vec![Portal { clusters: [0, 1], points }] };
    assert!(portals.to_prt().ends_with("(0 64 0.333333 ) \n"));
}

#[test]
fn files_as_people_save_them_read_alike() {
    let windows = FILE.replace('\n', "\r\n");
    let wide = Vec::from_iter(format!("\u{FEFF}{windows}").encode_utf16().flat_map(u16::to_le_bytes));
    let loose = format!("\u{FEFF}\n{}\n\n", FILE.to_lowercase().replace(" ) ", ")").replace(' ', "\t"));
    for bytes in [windows.as_bytes(), &wide, loose.as_bytes(), FILE.trim_end().as_bytes()] {
        assert_eq!(Portals::read(&Source::decode("test.prt", bytes).unwrap()).unwrap(), read(FILE));
    }
}

#[test]
fn other_kinds_of_file_are_named() {
    check_mistake("PRT2\n9\n3\n2\n", 1, "`PRT2` portal file");
    check_mistake("PRT1-AM\n9\n3\n2\n", 1, "`PRT1-AM` portal file");
    check_mistake("versioninfo\n{", 1, "begins with `PRT1`, not `versioninfo`");
    check_mistake("", 1, "empty");
    // Quake III's begins alike, and has a count of solid faces too.
    check_mistake("PRT1\n2\n1\n6\n3 0 1 0 (0 0 0 ) (0 8 0 ) (0 0 8 )\n", 4, "Quake III");
}

#[test]
fn a_mistake_has_its_line_and_cause() {
    check_mistake(&FILE.replace("\n2\n", "\n3\n"), 5, "ends after 2 of its 3 portals");
    check_mistake(&FILE.replace("\n2\n", "\n1\n"), 5, "more after");
    check_mistake(&FILE.replace("\n2\n", "\n-2\n"), 3, "the number of portals, not `-2`");
    check_mistake(&FILE.replace("3 1 2", "3 1 3"), 5, "no cluster 3");
    check_mistake(&FILE.replace("3 1 2", "2 1 2"), 5, "at least 3 corners");
    check_mistake(&FILE.replace("3 0 1", "4 0 1"), 4, "fewer than its 4 corners");
    check_mistake(&FILE.replace("8.5", "8,5"), 4, "a coordinate, not `8,5`");
    check_mistake(&FILE[..FILE.len() - 12], 5, "ends where a coordinate should be");
    for wild in ["nan", "inf", "1e30"] {
        check_mistake(&FILE.replace("8.5", wild), 4, "within 65536 units");
    }
}

#[test]
fn limits_are_refused_at_their_count() {
    check_mistake(&format!("PRT1\n{}\n0\n", MOST_CLUSTERS + 1), 2, "the limit is 32768");
    check_mistake(&format!("PRT1\n2\n{}\n", MOST_PORTALS + 1), 3, "the limit is 65536");
    check_mistake(&format!("PRT1\n2\n1\n{} 0 1", MOST_POINTS + 1), 4, "the limit is 128");
    assert_eq!(read(&format!("PRT1\n{MOST_CLUSTERS}\n0\n")).clusters, MOST_CLUSTERS);
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_mutual_pvs() {
    let (text, mut dice, mut accepted) = (Town::new(3, 2, 8).portals.to_prt(), Dice(1), 0);
    for _ in 0..300 {
        let mut bytes = text.clone().into_bytes();
        for _ in 0..=dice.below(20) {
            let (at, new) = (dice.below(bytes.len()), b"00112233445566778899-.e\xE9"[dice.below(24)]);
            bytes[at] = if bytes[at].is_ascii_digit() { new } else { bytes[at] };
        }
        let Ok(portals) = Portals::read(&Source::decode("test.prt", &bytes).unwrap()) else { continue };
        let rows = pvs(&portals).rows;
        assert!(
            (0..).zip(&rows).all(|(own, row)| row.iter().all(|other| rows[other as usize].contains(own)))
        );
        accepted += 1;
    }
    assert!((50..250).contains(&accepted), "{accepted}");
}
