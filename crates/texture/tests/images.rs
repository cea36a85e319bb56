//! Images written here byte by byte, or by the `image` crate, and read back.

use std::{fs, io::Cursor, sync::Arc};

use image::{ImageFormat, Rgb, RgbImage};
use tidewater_material::Texture;
use tidewater_texture::{as_cube, as_flat, cube, load, missing, plain, test_pattern};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn loaded(name: &str, bytes: &[u8]) -> Result<Arc<Texture>, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    load(&folder.path().join(name))
}

fn encoded(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let image = RgbImage::from_fn(width, height, |_, y| Rgb([if y == 0 { 200 } else { 100 }; 3]));
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Microsoft's DDS_HEADER, with a four-character code or else masks for BGRA.
fn dds(side: u32, code: Option<&[u8; 4]>, is_cube: bool, data: &[u8]) -> Vec<u8> {
    let mut words = [0; 32];
    words[..5].copy_from_slice(&[u32::from_le_bytes(*b"DDS "), 124, 0x1007, side, side]);
    words[19..27].copy_from_slice(&match code {
        Some(code) => [32, 4, u32::from_le_bytes(*code), 0, 0, 0, 0, 0],
        None => [32, 0x41, 0, 32, 0xff_0000, 0xff00, 0xff, 0xff00_0000],
    });
    (words[27], words[28]) = (0x1000, if is_cube { 0xfe00 } else { 0 });
    [words.map(u32::to_le_bytes).as_flattened(), data].concat()
}

#[test]
fn formats_are_known_by_content_and_keep_their_bytes_and_their_top_row() {
    for (format, slack) in [(ImageFormat::Png, 0), (ImageFormat::Tga, 0), (ImageFormat::Jpeg, 12)] {
        let texture = loaded("wrong.dds", &encoded(5, 3, format)).unwrap();
        assert_eq!((texture.width, texture.height, texture.faces, texture.levels.len()), (5, 3, 1, 3));
        assert!(texture.levels[0][0][0].abs_diff(200) <= slack, "{format:?}");
        assert!(texture.levels[0][14][0].abs_diff(100) <= slack, "{format:?}");
    }
}

#[test]
fn dds_blocks_and_faces_are_decoded() {
    // Red and blue in 5:6:5, and a top row that takes the second.
    let block = [0x00, 0xf8, 0x1f, 0x00, 0x55, 0, 0, 0];
    let bc1 = loaded("a.dds", &dds(4, Some(b"DXT1"), false, &block)).unwrap();
    assert_eq!((bc1.levels[0][3], bc1.levels[0][4]), (BLUE, RED));
    let bc3 = loaded("a.dds", &dds(4, Some(b"DXT5"), false, &[[64, 0, 0, 0, 0, 0, 0, 0], block].concat()));
    assert_eq!(bc3.unwrap().levels[0][4], [255, 0, 0, 64]);
    // DXGI format 98 is BC7. In mode 6 with every bit set, both ends are white.
    let extension = [98, 3, 0, 1, 0].map(u32::to_le_bytes);
    let bc7 = dds(4, Some(b"DX10"), false, &[extension.as_flattened(), &[0xc0], &[0xff; 15]].concat());
    assert_eq!(loaded("a.dds", &bc7).unwrap().levels[0], [[255; 4]; 16]);
    let faces = [0, 1, 2, 3, 4, 5].map(|face| [face, 7, 8, 9]);
    let sky = loaded("a.dds", &dds(1, None, true, faces.as_flattened())).unwrap();
    assert_eq!(*sky.levels, [[0, 1, 2, 3, 4, 5].map(|face| [8, 7, face, 9])]);
}

#[test]
fn large_images_are_halved_and_huge_ones_refused_by_their_header() {
    let wide = loaded("a.png", &encoded(9000, 4, ImageFormat::Png)).unwrap();
    assert_eq!((wide.width, wide.height, wide.levels[0].len()), (2250, 1, 2250));
    let tga = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x60, 0xea, 0x60, 0xea, 24, 0];
    for (name, bytes) in [("a.dds", &dds(60_000, Some(b"DXT1"), false, &[])[..]), ("a.tga", &tga)] {
        assert!(loaded(name, bytes).unwrap_err().contains("60000 x 60000"));
    }
}

#[test]
fn what_is_no_image_says_what_it_is() {
    assert_eq!(loaded("a.png", b"").unwrap_err(), "it is empty");
    assert!(loaded("a.png", b"GIF89a......").unwrap_err().starts_with("it is GIF"));
    assert!(loaded("a.png", b"<html>Not found</html>").unwrap_err().starts_with("it is not a PNG"));
    assert_eq!(load("nowhere.png".as_ref()).unwrap_err(), "there is no such file");
    for whole in [encoded(4, 4, ImageFormat::Png), dds(2, None, true, &[9; 96])] {
        assert!((0..whole.len() - 20).all(|cut| loaded("a", &whole[..cut]).is_err()));
    }
}

#[test]
fn a_file_is_shared_until_it_changes_and_is_not_kept_alive() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.png");
    fs::write(&path, encoded(2, 2, ImageFormat::Png)).unwrap();
    let first = load(&path).unwrap();
    assert!(Arc::ptr_eq(&first, &load(&folder.path().join("./a.png")).unwrap()));
    assert_eq!(Arc::strong_count(&first), 1);
    fs::write(&path, encoded(40, 2, ImageFormat::Png)).unwrap();
    assert_eq!(load(&path).unwrap().width, 40);
}

#[test]
fn cubes_are_made_of_faces_of_any_size() {
    let strip = Arc::new(Texture::from_bytes(3, 1, vec![BLUE; 3]));
    let sky = cube(std::array::from_fn(|face| if face == 4 { strip.clone() } else { plain(RED) }));
    assert_eq!(sky.levels[0], [[RED; 9], [RED; 9], [RED; 9], [RED; 9], [BLUE; 9], [RED; 9]].concat());
    assert_eq!(as_flat(&sky).levels[0], [BLUE; 9]);
    assert!(Arc::ptr_eq(&as_cube(&sky), &sky) && Arc::ptr_eq(&as_flat(&strip), &strip));
    assert!(Arc::ptr_eq(&as_cube(&strip), &as_cube(&strip)) && Arc::ptr_eq(&as_flat(&sky), &as_flat(&sky)));
}

#[test]
fn the_constant_textures_are_shared_and_the_card_has_no_two_cells_alike() {
    assert!(Arc::ptr_eq(&missing(), &missing()) && Arc::ptr_eq(&plain(RED), &plain(RED)));
    let card = test_pattern();
    assert!(Arc::ptr_eq(&card, &test_pattern()) && card.is_opaque());
    assert_eq!(std::collections::BTreeSet::from_iter(&card.levels[6]).len(), 64);
}

#[test]
fn a_vtf_gives_its_first_frame() {
    // Version 7.1, 2 x 1, two frames of BGRA8888, one mip and no thumbnail.
    let words = [u32::from_le_bytes(*b"VTF\0"), 7, 1, 64, 2 | 1 << 16, 0, 2, 0, 0, 0, 0, 0, 0, 12, 1, 0];
    let bytes = [words.map(u32::to_le_bytes).as_flattened(), &BLUE, &RED, &[9; 8]].concat();
    assert_eq!(loaded("a.vtf", &bytes).unwrap().levels[0], [RED, BLUE]);
    assert!(loaded("a.vtf", &bytes[..70]).unwrap_err().contains("cut short"));
}
