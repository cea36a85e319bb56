//! Damage that leaves most of a file making sense.
//!
//! Flipped bytes seldom get past a text's grammar, so text is damaged by the word, the number and the line.

use std::{collections::BTreeSet, ops::Range};

use tidewater_land::noise::Random;

/// The edges of the types that numbers are read into, and of the ranges that formats allow.
const NUMBERS: &str = "0 -0 1 -1 2 3 4 0.5 0.001 1e-7 1e-30 5e-324 10 90 180 360 255 256 1000 16384 -16384 65535 65536 \
    1e6 -1e6 1e9 2147483647 -2147483648 4294967295 4294967296 9223372036854775807 18446744073709551615 3e38 -3e38 1e39 \
    1e308 -1e308 nan inf -inf";
const FIELDS: [u32; 12] = [
    0,
    1,
    0xFF,
    0x7FFF,
    0xFFFF,
    0x1_0000,
    0x7F7F_FFFF,
    0x7F80_0000,
    0x7FC0_0000,
    0x7FFF_FFFF,
    1 << 31,
    u32::MAX,
];
const MARKS: [&str; 16] =
    ["{", "}", "[", "]", "(", ")", "\"", "'", ",", ":", "\\", "\n", "\r", "é", "İ", "水"];

/// Damages files of one format.
pub struct Damage {
    words: Vec<Vec<u8>>,
}

impl Damage {
    /// The words of `texts` are those that may take the place of others.
    pub fn with_words_of<'a>(texts: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let all = texts.into_iter().flat_map(|text| words(text).map(|word| text[word].to_vec()));
        Self { words: Vec::from_iter(BTreeSet::from_iter(all.filter(|word| !is_number(word)))) }
    }

    /// A copy with up to three faults, which are the same for the same seed.
    pub fn done_to(&self, whole: &[u8], seed: u32) -> Vec<u8> {
        let (mut random, mut bytes) = (Random::new(seed), whole.to_vec());
        for _ in 0..=below(&mut random, 3) {
            let fault = if bytes.contains(&0) { Self::in_binary } else { Self::in_text };
            if let Some((place, put)) = fault(self, &bytes, &mut random) {
                bytes.splice(place, put);
            }
        }
        bytes
    }

    /// What is replaced, and by what.
    fn in_text(&self, text: &[u8], random: &mut Random) -> Option<(Range<usize>, Vec<u8>)> {
        let (numbers, names): (Vec<_>, Vec<_>) = words(text).partition(|word| is_number(&text[word.clone()]));
        let (at, other) = (below(random, text.len()), below(random, text.len()));
        let (here, there) = (lines_from(text, at, random), lines_from(text, other, random));
        Some(match below(random, 12) {
            0..=2 => (pick(random, &numbers)?, pick(random, &Vec::from_iter(NUMBERS.split(' ')))?.into()),
            3 | 4 => (pick(random, &numbers)?, text[pick(random, &numbers)?].to_vec()),
            5 => (pick(random, &names)?, text[pick(random, &names)?].to_vec()),
            6 | 7 => (pick(random, &names)?, pick(random, &self.words)?),
            8 => (here, Vec::new()),
            9 => (here.start..here.start, text[there].to_vec()),
            10 => (here.start..here.start, text[here].to_vec()),
            _ => (at..at, pick(random, &MARKS)?.into()),
        })
    }

    fn in_binary(&self, bytes: &[u8], random: &mut Random) -> Option<(Range<usize>, Vec<u8>)> {
        let (at, width) = (below(random, bytes.len()), pick(random, &[1, 2, 4])?);
        let start = at - at % width;
        Some(match below(random, 8) {
            0 => (at..bytes.len(), Vec::new()),
            1..=3 => (at..at + 1, vec![bytes[at] ^ 1 << below(random, 8)]),
            _ => {
                (start..bytes.len().min(start + width), pick(random, &FIELDS)?.to_le_bytes()[..width].into())
            }
        })
    }
}

fn below(random: &mut Random, bound: usize) -> usize {
    ((random.unit() * bound as f32) as usize).min(bound.saturating_sub(1))
}

fn pick<T: Clone>(random: &mut Random, choices: &[T]) -> Option<T> {
    choices.get(below(random, choices.len())).cloned()
}

fn words(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-.$%".contains(byte);
    let runs = text.chunk_by(move |a, b| is_in_word(a) == is_in_word(b));
    let places = runs.scan(0, |end, run| Some(std::mem::replace(end, *end + run.len())..*end));
    places.filter(move |place| is_in_word(&text[place.start]))
}

fn is_number(word: &[u8]) -> bool {
    str::from_utf8(word).is_ok_and(|word| word.parse::<f64>().is_ok())
}

/// The line that holds a byte, or a few that start with it.
fn lines_from(text: &[u8], at: usize, random: &mut Random) -> Range<usize> {
    let start = text[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let count = if random.unit() < 0.6 { 1 } else { 2 + below(random, 10) };
    let lines = text[start..].split_inclusive(|&byte| byte == b'\n').take(count);
    start..start + lines.map(<[u8]>::len).sum::<usize>()
}
