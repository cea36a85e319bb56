//! Damaged files for every reader.
//!
//! A [`Format`] is samples and a function that reads any bytes as the program would, and panics if a promise is broken.
//! `./dev fuzz` steers the damage by coverage. The test here does a little of the same damage blindly.

mod damage;
mod formats;

pub use damage::Damage;
pub use formats::FORMATS;

/// A kind of file, and how it is tried.
pub struct Format {
    /// What `./dev fuzz` calls it.
    pub name: &'static str,
    /// Files with no error.
    pub samples: fn() -> Vec<Vec<u8>>,
    /// Reads a file, uses what came of it, and says whether it was free of errors.
    pub read: fn(&[u8]) -> bool,
    /// The folders under `crates` whose strings are this format's words.
    pub code: &'static [&'static str],
    /// How many damaged copies of each sample the test reads.
    pub tries: u32,
}

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;

    use super::*;

    #[test]
    fn every_sample_is_sound_and_no_damage_to_it_breaks_a_promise() {
        for format in &FORMATS {
            let samples = (format.samples)();
            let damage = Damage::with_words_of(samples.iter().map(Vec::as_slice));
            for (index, sample) in samples.iter().enumerate() {
                assert!((format.read)(sample), "sample {index} of {} has an error", format.name);
                for seed in 0..format.tries {
                    let bytes = damage.done_to(sample, seed);
                    let read = catch_unwind(|| (format.read)(&bytes));
                    assert!(read.is_ok(), "{}:\n{}", format.name, String::from_utf8_lossy(&bytes));
                }
            }
        }
    }
}
