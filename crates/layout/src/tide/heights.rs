//! A tile of heights as a line of text.
//!
//! Each height is predicted as west + south - south-west, which is exact on any plane. What the prediction
//! misses is written as a zigzag varint, and the whole is compressed by zlib and spelt in base64. A tile to
//! a line keeps a change to the ground a small change to the file.

use tidewater_land::{HeightField, HeightTile, TILE_SAMPLES};

use super::packed;

/// A varint of 32 bits takes at most five bytes.
const MOST_BYTES: usize = 5 * TILE_SAMPLES * TILE_SAMPLES;

fn predict(tile: &HeightTile, index: usize) -> i32 {
    match (index % TILE_SAMPLES, index / TILE_SAMPLES) {
        (0, 0) => 0,
        (_, 0) => tile[index - 1],
        (0, _) => tile[index - TILE_SAMPLES],
        _ => tile[index - 1]
            .wrapping_add(tile[index - TILE_SAMPLES])
            .wrapping_sub(tile[index - TILE_SAMPLES - 1]),
    }
}

pub(super) fn pack(tile: &HeightTile) -> String {
    let mut bytes = Vec::with_capacity(tile.len());
    for (index, height) in tile.iter().enumerate() {
        let miss = height.wrapping_sub(predict(tile, index));
        let mut zigzag = ((miss << 1) ^ (miss >> 31)).cast_unsigned();
        while zigzag >= 0x80 {
            bytes.push(zigzag as u8 | 0x80);
            zigzag >>= 7;
        }
        bytes.push(zigzag as u8);
    }
    packed::text(&bytes)
}

/// The tile, unless the text is damaged.
pub(super) fn unpack(text: &str) -> Option<HeightTile> {
    let bytes = packed::bytes(text, MOST_BYTES)?;
    let mut varints = bytes.split_inclusive(|byte| byte & 0x80 == 0);
    let mut tile: HeightTile = [0; _];
    for index in 0..tile.len() {
        let varint = varints.next().filter(|varint| varint.len() <= 5)?;
        let zigzag = varint.iter().rev().fold(0_u32, |sum, byte| sum << 7 | u32::from(byte & 0x7F));
        let miss = (zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed();
        tile[index] = Some(predict(&tile, index).wrapping_add(miss))
            .filter(|height| height.unsigned_abs() <= HeightField::LIMIT.unsigned_abs())?;
    }
    varints.next().is_none().then_some(tile)
}

#[cfg(test)]
mod tests {
    use base64::prelude::{BASE64_STANDARD, Engine};

    use super::*;

    fn spelt(bytes: &[u8]) -> String {
        BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6))
    }

    #[test]
    fn reads_a_tile_made_by_the_documented_rule() {
        // 300 cm at the corner (zigzag 600 = 0xD8 0x04), then 1 cm less with each step east.
        let bytes = [&[0xD8, 0x04][..], &[1; 63], &[0; 63 * 64]].concat();
        let tile = unpack(&spelt(&bytes)).unwrap();
        assert_eq!([tile[0], tile[63], tile[64], tile[4095]], [300, 237, 300, 237]);
    }

    #[test]
    fn keeps_the_roughest_ground() {
        let tile: HeightTile =
            std::array::from_fn(|index| (index * index * 7919 % 2_000_001) as i32 - 1_000_000);
        assert_eq!(unpack(&pack(&tile)), Some(tile));
    }

    #[test]
    fn refuses_damage_and_bombs() {
        let good = pack(&std::array::from_fn(|index| (index % 97) as i32));
        let flipped =
            format!("{}{}{}", &good[..40], if &good[40..41] == "A" { "B" } else { "A" }, &good[41..]);
        let too_high = pack(&[1_000_001; _]);
        for text in
            [&good[..good.len() - 8], &flipped, &too_high, &spelt(&[0; 4095]), &spelt(&[0; 4097]), "?"]
        {
            assert_eq!(unpack(text), None);
        }
        assert_eq!(unpack(&spelt(&vec![0; 5_000_000])), None);
    }
}
