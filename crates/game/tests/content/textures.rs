use tidewater_game::{TextureError, Vtf, VtfError};
use tidewater_material::Encoding;

use crate::fixtures::{Disk, Header, PLAIN};

const CUBE: Header = Header { size: [4, 4], mips: 3, flags: 0x4000, ..PLAIN };

#[test]
fn each_format_gives_its_colour() {
    let floats = |parts: &[f32]| Vec::from_iter(parts.iter().flat_map(|part| part.to_le_bytes()));
    // Blocks whose first colour is red and whose second is blue.
    let colours = [0, 0xF8, 0x1F, 0, 0, 0, 0, 0];
    let ramp = |first: u8| [first, 0, 0, 0, 0, 0, 0, 0];
    let cases: [(u32, &[u8], [u8; 4]); 32] = [
        (0, &[1, 2, 3, 4], [1, 2, 3, 4]),
        (1, &[4, 3, 2, 1], [1, 2, 3, 4]),
        (2, &[1, 2, 3], [1, 2, 3, 255]),
        (3, &[3, 2, 1], [1, 2, 3, 255]),
        (4, &0x041F_u16.to_le_bytes(), [255, 130, 0, 255]),
        (5, &[9], [9, 9, 9, 255]),
        (6, &[9, 4], [9, 9, 9, 4]),
        (8, &[4], [0, 0, 0, 4]),
        (9, &[0, 0, 255], [0; 4]),
        (9, &[255, 0, 0], [255, 0, 0, 255]),
        (10, &[255, 0, 0], [0; 4]),
        (11, &[4, 1, 2, 3], [1, 2, 3, 4]),
        (12, &[3, 2, 1, 4], [1, 2, 3, 4]),
        (13, &colours, [255, 0, 0, 255]),
        (14, &[[0x33; 8], colours].concat(), [255, 0, 0, 0x33]),
        (15, &[ramp(77), colours].concat(), [255, 0, 0, 77]),
        (16, &[3, 2, 1, 4], [1, 2, 3, 255]),
        (17, &0x041F_u16.to_le_bytes(), [0, 130, 255, 255]),
        (18, &0x7E00_u16.to_le_bytes(), [255, 132, 0, 255]),
        (19, &0x4123_u16.to_le_bytes(), [0x11, 0x22, 0x33, 0x44]),
        (20, &[0x1F, 0, 0, 0xF8, 3, 0, 0, 0], [0; 4]),
        (21, &0x7E00_u16.to_le_bytes(), [255, 132, 0, 0]),
        (22, &[1, 2], [1, 2, 0, 255]),
        (23, &[1, 2, 3, 4], [1, 2, 3, 4]),
        // 0.5, 2, 0 and 1 as half floats. Half of white's light is 188 in sRGB.
        (24, &[0, 0x38, 0, 0x40, 0, 0, 0, 0x3C], [188, 255, 0, 255]),
        (25, &[9, 1, 9, 2, 9, 3, 9, 4], [1, 2, 3, 4]),
        (26, &[1, 2, 3, 4], [1, 2, 3, 255]),
        (27, &floats(&[0.5]), [188, 188, 188, 255]),
        (28, &floats(&[0.5, -1.0, f32::NAN]), [188, 0, 0, 255]),
        (29, &floats(&[1.0, 0.0, 0.5, 0.2]), [255, 0, 188, 51]),
        (37, &[ramp(10), ramp(20)].concat(), [10, 20, 0, 255]),
        (38, &ramp(10), [10, 10, 10, 255]),
    ];
    for (format, texel, expected) in cases {
        let vtf = Vtf::read(Header { format, ..PLAIN }.with(texel)).unwrap();
        assert_eq!(vtf.rgba8(0, 0, 0), [expected], "{}", vtf.format.name);
        let short = Header { format, ..PLAIN }.with(&texel[1..]);
        assert!(matches!(Vtf::read(short), Err(VtfError::Short(..))), "{}", vtf.format.name);
    }
}

#[test]
fn every_version_finds_each_mip_of_each_frame() {
    for minor in 0..=5 {
        let depth = if minor >= 2 { 2 } else { 1 };
        let header = Header { minor, size: [8, 2], mips: 4, frames: 3, first_frame: 9, depth, ..PLAIN };
        let vtf = Vtf::read(header.labelled(1)).unwrap();
        assert_eq!((vtf.version, vtf.reflectivity), ([7, minor], [0.25, 0.5, 0.75]));
        for (mip, texels) in [16, 4, 2, 1].into_iter().enumerate() {
            for frame in 0..3 {
                assert_eq!(vtf.rgba8(frame, 0, mip), vec![[mip as u8, frame as u8, 0, 0]; texels]);
            }
        }
    }
}

#[test]
fn a_cubemap_has_the_faces_that_it_holds_whatever_its_version_says() {
    for minor in 0..=5 {
        for (faces, first_frame) in [(6, 0), (7, 0), (6, 0xFFFF)] {
            let vtf = Vtf::read(Header { minor, first_frame, frames: 2, ..CUBE }.labelled(faces)).unwrap();
            assert_eq!(vtf.faces, usize::from(faces), "7.{minor}");
            assert_eq!(vtf.rgba8(1, 5, 0), [[0, 1, 5, 0]; 16]);
            let texture = vtf.texture(1, 2, Encoding::Linear);
            assert_eq!(texture.levels[1], [0, 1, 2, 3, 4, 5].map(|face| [2, 1, face, 0]));
        }
    }
}

#[test]
fn a_texture_takes_the_files_own_mips_and_finishes_a_short_chain() {
    let vtf = Vtf::read(Header { size: [32, 8], mips: 3, frames: 2, ..PLAIN }.labelled(1)).unwrap();
    for (longest, size, sources) in [
        (99, [32, 8], &[0, 1, 2, 2, 2, 2][..]),
        (31, [16, 4], &[1, 2, 2, 2, 2]),
        (2, [2, 1], &[2, 2]),
        (0, [1, 1], &[2]),
    ] {
        let texture = vtf.texture(3, longest, Encoding::Colour);
        assert_eq!([texture.width, texture.height], size);
        assert_eq!(texture.levels[0].len(), size[0] * size[1]);
        let expected = Vec::from_iter(sources.iter().map(|mip| [*mip, 1, 0, 0]));
        assert_eq!(Vec::from_iter(texture.levels.iter().map(|level| level[0])), expected);
    }
}

#[test]
fn blocks_are_cut_to_a_size_that_is_no_multiple_of_four() {
    let blocks = [[0, 0xF8, 0, 0, 0, 0, 0, 0], [0x1F, 0, 0, 0, 0, 0, 0, 0]].concat();
    let vtf = Vtf::read(Header { size: [5, 3], format: 13, ..PLAIN }.with(&blocks)).unwrap();
    let row = [[[255, 0, 0, 255]; 4].as_slice(), &[[0, 0, 255, 255]]].concat();
    assert_eq!(vtf.texture(0, 8, Encoding::Cutout).levels[0], row.repeat(3));
}

#[test]
fn says_why_a_file_is_refused() {
    let mut later = PLAIN.with(&[0; 4]);
    later[8] = 6;
    let cases = [
        (b"\x89PNG".to_vec(), VtfError::NotVtf),
        (Vec::new(), VtfError::NotVtf),
        (b"VTFX".to_vec(), VtfError::Console),
        (b"version https://git-lfs.github.com".to_vec(), VtfError::Pointer),
        (later, VtfError::Version(7, 6)),
        (Header { format: 7, ..PLAIN }.with(&[0]), VtfError::Format(7)),
        (Header { size: [0, 4], ..PLAIN }.with(&[]), VtfError::NoImage),
        (Header { size: [16_384; 2], ..PLAIN }.with(&[]), VtfError::TooLarge(16_384, 16_384)),
        (Header { size: [4, 2], ..CUBE }.labelled(6), VtfError::NotSquare),
        (Header { frames: 1000, ..PLAIN }.with(&[0; 4]), VtfError::Short(92, 4088)),
    ];
    for (bytes, expected) in cases {
        assert_eq!(Vtf::read(bytes).unwrap_err(), expected);
    }
}

#[test]
fn content_tells_a_missing_texture_from_a_bad_one() {
    let text =
        "LightmappedGeneric {\n$basetexture Rock\\A.vtf\n$bumpmap bad\n$detail gone\n$envmap env_cubemap }";
    let disk = Disk::with(&[("game/materials/bad.vtf", "text"), ("game/materials/rock.vmt", text)]);
    disk.write("game/materials/rock/a.vtf", PLAIN.with(&[1, 2, 3, 4]));
    let content = disk.mount("game");
    assert_eq!(content.texture("ROCK/a").unwrap().rgba8(0, 0, 0), [[1, 2, 3, 4]]);
    assert_eq!(content.try_texture("gone").unwrap_err(), TextureError::Missing);
    let remarks = content.check_references(&content.material("rock"));
    assert_eq!(crate::fixtures::said(&remarks), ["warning bad-texture 3", "note missing-texture 4"]);
}
