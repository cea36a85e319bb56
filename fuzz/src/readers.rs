//! The target for `cargo fuzz`, which `./dev fuzz` runs.
//!
//! It is one program for all formats, to be linked once. `TIDEWATER_FORMAT` chooses, and the samples are written into
//! the folder `TIDEWATER_CORPUS`.
#![no_main]

use std::{env, fs, path::Path, process, sync::LazyLock};

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use tidewater_fuzz::{Damage, FORMATS, Format};
use tidewater_input::files_under;

static FORMAT: LazyLock<&Format> = LazyLock::new(|| {
    let name = env::var("TIDEWATER_FORMAT").unwrap_or_default();
    FORMATS.iter().find(|format| format.name == name).unwrap_or_else(|| {
        eprintln!("choose a format from {}", FORMATS.each_ref().map(|format| format.name).join(", "));
        process::exit(2)
    })
});

static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| (FORMAT.samples)());

/// It knows the words of the samples, and those in the strings of the format's reader.
static DAMAGE: LazyLock<Damage> = LazyLock::new(|| {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates");
    let files = FORMAT.code.iter().flat_map(|folder| files_under(&crates.join(folder)));
    let code = Vec::from_iter(files.flat_map(fs::read_to_string));
    // Longer ones are messages.
    let strings = code.iter().flat_map(|it| it.split('"').skip(1).step_by(2)).filter(|it| it.len() < 40);
    Damage::with_words_of(strings.map(str::as_bytes).chain(SAMPLES.iter().map(Vec::as_slice)))
});

fn write_samples() {
    let Some(folder) = env::var_os("TIDEWATER_CORPUS") else { return };
    for (index, sample) in SAMPLES.iter().enumerate() {
        fs::write(Path::new(&folder).join(format!("sample-{index}")), sample).expect("a writable corpus");
    }
}

fuzz_target!(init: write_samples(), |bytes: &[u8]| {
    (FORMAT.read)(bytes);
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    if seed.is_multiple_of(4) || bytes[..size].contains(&0) && seed.is_multiple_of(2) {
        return fuzzer_mutate(bytes, size, most);
    }
    // The corpus fills with files that have errors, and those reach little of what follows the reading.
    let whole =
        if seed.is_multiple_of(3) { &SAMPLES[seed as usize / 12 % SAMPLES.len()] } else { &bytes[..size] };
    let damaged = DAMAGE.done_to(whole, seed);
    let size = damaged.len().min(most);
    bytes[..size].copy_from_slice(&damaged[..size]);
    size
});
