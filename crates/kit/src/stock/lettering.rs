//! Sign-written numbers and capitals, as strokes of geometry, which stay sharp at any distance.

use glam::Vec2;

use super::decal::Skin;
use crate::modelling::Builder;

/// Glyphs are drawn on a grid of 4 by 8, widened by this much, and set this far apart.
const WIDEN: f32 = 1.15;
const ADVANCE: f32 = 6.9;
const HALF_STROKE: f32 = 0.62;

impl Skin<'_> {
    /// Writes `text` about `centre`, in capitals `height` metres tall. Other characters leave a space.
    pub fn write(self, b: &mut Builder, text: &str, centre: [f32; 2], height: f32, lift: f32) {
        let middle = Vec2::new((text.chars().count() as f32 - 1.0) * ADVANCE / 2.0 + 2.0 * WIDEN, 4.0);
        for (place, character) in text.chars().enumerate() {
            let pen = Vec2::X * ADVANCE * place as f32 - middle;
            let on_skin = |point: Vec2| self.at(Vec2::from(centre) + (pen + point) * height / 9.0, lift);
            for stroke in strokes(character).split_whitespace() {
                let digit = |byte: u8| f32::from(byte - b'0');
                let point = |pair: &[u8]| Vec2::new(digit(pair[0]) * WIDEN, digit(pair[1]));
                let line: Vec<Vec2> = stroke.as_bytes().chunks_exact(2).map(point).collect();
                b.sheet(
                    &[-HALF_STROKE, HALF_STROKE]
                        .map(|left| beside(&line, left).map(on_skin).collect::<Vec<_>>()),
                );
            }
        }
    }
}

/// The line moved to its left, with its ends drawn out square.
fn beside(line: &[Vec2], left: f32) -> impl Iterator<Item = Vec2> {
    line.iter().enumerate().map(move |(index, &point)| {
        let arriving = index.checked_sub(1).map_or(Vec2::ZERO, |before| (point - line[before]).normalize());
        let leaving = line.get(index + 1).map_or(Vec2::ZERO, |&after| (after - point).normalize());
        let is_end = index == 0 || index + 1 == line.len();
        let overrun = if is_end { (arriving - leaving) * HALF_STROKE * 0.8 } else { Vec2::ZERO };
        point + overrun + (arriving + leaving).perp() * left / (1.0 + arriving.dot(leaving)).max(0.45)
    })
}

/// Each word is one stroke, as pairs of digits across and up.
fn strokes(character: char) -> &'static str {
    match character {
        '0' | 'O' => "20304147381807011020",
        '1' => "1728 2820",
        '2' => "0718384745010040",
        '3' => "07183847463424 344341301001",
        '4' => "3038 3802 0242",
        '5' => "480805354441301001",
        '6' => "382817060110304144351504",
        '7' => "0848 4810",
        '8' => "2434464738180706142434 1403011030414334",
        '9' => "102031424738180704133344",
        'A' => "0028 2840 1232",
        'B' => "0434434130000838474634",
        'C' => "4738180701103041",
        'D' => "0408284642200004",
        'E' => "48080040 0434",
        'F' => "480800 0434",
        'G' => "47381807011030414323",
        'H' => "0008 4048 0444",
        'I' => "2028",
        'J' => "4841301001",
        'K' => "0008 4803 1540",
        'L' => "080040",
        'M' => "0008 0823 2348 4840",
        'N' => "0008 0840 4048",
        'P' => "00083847453404",
        'Q' => "20304147381807011020 2240",
        'R' => "00083847453404 2440",
        'S' => "473818070615334241301001",
        'T' => "0848 2820",
        'U' => "080110304148",
        'V' => "0820 2048",
        'W' => "0810 1025 2530 3048",
        'X' => "0048 0840",
        'Y' => "082448 2420",
        'Z' => "0848 4800 0040",
        _ => "",
    }
}
