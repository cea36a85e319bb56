use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};

use lzma_rust2::{LzmaOptions, LzmaWriter};
use tidewater_compiled::bsp::{Bsp, Error, Leaf, Picture, is_bsp};

use crate::writer::Fixture;

fn lzma(bytes: &[u8]) -> Vec<u8> {
    let options = LzmaOptions::with_preset(0);
    let mut writer = LzmaWriter::new_no_header(Vec::new(), &options, false).unwrap();
    writer.write_all(bytes).unwrap();
    [vec![writer.props()], options.dict_size.to_le_bytes().to_vec(), writer.finish().unwrap()].concat()
}

fn pond() -> Fixture {
    Fixture {
        revision: 37,
        leaves: vec![(-1, [0; 6], -1), (0, [-8, -9, -64, 8, 9, 56], 0), (1, [0; 6], -1), (2, [0; 6], 1)],
        rows: vec![vec![0, 1], vec![0, 1, 2], vec![1, 2]],
        waters: vec![
            (56.0, -64.0, "maps/pond/maps/pond/NATURE/water_2_142_-206_81_depth_120"),
            (16384.0, 24.0, "maps/pond/own/slime_depth_16360"),
        ],
        files: vec![("materials\\Own/slime.vmt".to_owned(), b"Water { $forcecheap 1 }".to_vec())],
        ..Fixture::default()
    }
    .with_cubemaps("pond", &[([142, -206, 81], false), ([0, 0, 64], true)])
}

fn read(fixture: &Fixture) -> Bsp {
    Bsp::read(Cursor::new(fixture.bytes())).unwrap()
}

#[test]
fn every_form_of_the_format_gives_the_same_map() {
    let forms = [
        pond(),
        Fixture { version: Some(19), ..pond() },
        Fixture { version: Some(21), ..pond() },
        Fixture { version: Some(21), left_4_dead_order: true, ..pond() },
        Fixture { compress: Some(lzma), ..pond() },
    ];
    for form in forms {
        let bsp = read(&form);
        assert!(is_bsp(&form.bytes()));
        assert_eq!((bsp.revision, bsp.clusters, bsp.leaves.len()), (37, 3, 3));
        let bounds = [[-8.0, -9.0, -64.0], [8.0, 9.0, 56.0]];
        assert_eq!(bsp.leaves[0], Leaf { cluster: 0, bounds, water: Some(0) });
        let waters = Vec::from_iter(bsp.waters.iter().map(|it| (it.height, it.lowest, &*it.material)));
        assert_eq!(waters, [(Some(56.0), -64.0, "nature/water_2"), (None, 24.0, "own/slime")]);
        assert_eq!(bsp.waters[1].packed.as_ref().unwrap().text(), "Water { $forcecheap 1 }");
        let cubemaps = Vec::from_iter(bsp.cubemaps.iter().map(|it| (it.origin, it.high_range)));
        assert_eq!(cubemaps, [([142, -206, 81], Picture::StandIn), ([0, 0, 64], Picture::Built)]);
        assert_eq!(bsp.compiled_as.as_deref(), Some("pond"));
        assert_eq!(bsp.visibility.unwrap().visible_pairs(), 7);
    }
}

#[test]
fn rows_with_long_gaps_are_unpacked() {
    let rows = Vec::from_iter((0..2501).map(|cluster| vec![cluster % 7, 7 + cluster % 2400, 2500]));
    let visibility = read(&Fixture { rows: rows.clone(), ..Fixture::default() }).visibility.unwrap();
    assert_eq!(Vec::from_iter((0..2501).map(|cluster| visibility.seen_from(&[cluster]))), rows);
    assert_eq!(visibility.seen_from(&[1, 9]), [1, 2, 8, 16, 2500]);
}

#[test]
fn without_vis_data_the_leaves_give_the_clusters() {
    let bsp = read(&Fixture { rows: Vec::new(), ..pond() });
    assert_eq!((bsp.clusters, bsp.visibility), (3, None));
}

#[test]
fn a_stand_in_is_known_by_its_blackness_once_the_default_is_deleted() {
    for compress in [None, Some(lzma as _)] {
        let mut fixture = Fixture { compress, ..pond() };
        fixture.files.retain(|(name, _)| !name.contains("default") && !name.contains(".hdr"));
        let pictures = Vec::from_iter(read(&fixture).cubemaps.iter().map(|it| (it.low_range, it.high_range)));
        assert_eq!(pictures, [(Picture::StandIn, Picture::Missing), (Picture::Built, Picture::Missing)]);
    }
}

#[test]
fn damaged_packed_files_leave_the_rest_readable() {
    let mut bytes = pond().bytes();
    let end = bytes.windows(4).rposition(|it| it == b"PK\x05\x06").unwrap();
    bytes[end] = 0;
    let bsp = Bsp::read(Cursor::new(bytes)).unwrap();
    assert_eq!((bsp.findings[0].code, bsp.waters.len()), ("damaged-pak", 2));
    assert!(bsp.cubemaps.iter().all(|it| !it.is_built() && !it.is_unbuilt()));
}

#[test]
fn other_files_are_refused_by_name() {
    let refusal = |bytes: &[u8]| Bsp::read(Cursor::new(bytes)).unwrap_err().to_string();
    assert!(refusal(b"IBSP.\0\0\0").contains("Quake"));
    assert!(refusal(b"").contains("not a compiled Source map"));
    assert!(refusal(&Fixture { version: Some(25), ..pond() }.bytes()).contains("version 25"));
    assert!(refusal(&pond().bytes()[..1100]).contains("the file ends before"));
    assert!(matches!(Bsp::open(".".as_ref()), Err(Error::Read(_))));
}

#[test]
fn a_lump_that_claims_to_unpack_to_gigabytes_is_refused() {
    let mut bytes = Fixture { compress: Some(lzma), ..pond() }.bytes();
    let last = bytes.windows(4).rposition(|it| it == b"LZMA").unwrap();
    bytes[last + 7] = 0x7F;
    assert!(matches!(Bsp::read(Cursor::new(bytes)), Err(Error::Limit(..))));
}

#[test]
fn more_leaves_than_any_compiler_writes_are_refused() {
    let fixture = Fixture { leaves: vec![(0, [0; 6], 0); 131_073], ..pond() };
    assert!(matches!(Bsp::read(Cursor::new(fixture.bytes())), Err(Error::Limit(_, "leaves"))));
}

#[test]
fn no_damage_makes_it_panic() {
    let mut refused = 0;
    for compress in [None, Some(lzma as _)] {
        let mut fixture = Fixture { compress, ..pond() };
        fixture.files.iter_mut().for_each(|(_, bytes)| bytes.truncate(30));
        let whole = fixture.bytes();
        for (at, byte) in (0..whole.len()).flat_map(|at| [(at, 0), (at, 0x21), (at, 0xFF)]) {
            let mut bytes = whole.clone();
            bytes[at] = byte;
            match Bsp::read(Cursor::new(bytes)) {
                Ok(Bsp { visibility: Some(vis), .. }) => {
                    assert!(vis.visible_pairs() <= (vis.clusters() as u64).pow(2));
                }
                Ok(bsp) => assert!(bsp.leaves.iter().all(|leaf| leaf.cluster < bsp.clusters)),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 100);
}

#[test]
fn packed_content_is_passed_over() {
    struct Counted<'a>(Cursor<Vec<u8>>, &'a mut usize);
    impl Read for Counted<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(buffer).inspect(|count| *self.1 += count)
        }
    }
    impl Seek for Counted<'_> {
        fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
            self.0.seek(to)
        }
    }
    let (mut fixture, mut bytes_read) = (pond(), 0);
    fixture.files.insert(0, ("sound/waves.wav".to_owned(), vec![7; 4 << 20]));
    Bsp::read(Counted(Cursor::new(fixture.bytes()), &mut bytes_read)).unwrap();
    assert!(bytes_read < 200_000, "{bytes_read}");
}
