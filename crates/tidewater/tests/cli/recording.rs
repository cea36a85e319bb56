use super::*;

/// The tank engine works at a steady 3 m/s against a wagon that is too heavy to hurry, and whistles after 5 s.
const BANK: &str = r#"format = 1
terrain.size = 300
track = [{ id = "main", at = [-100, 0, 0], heading = 90, length = 200 }]
stock = [{ id = "load", mass = 1e7, length = 5 }]
train = [{ id = "banker", on = "main", offset = 100, speed = 3, throttle = 0.9, vehicles = ["tank-engine", "load"] }]
order = [{ time = 5, horn = 1 }]
camera = [{ id = "west", eye = [-60, 0, 2], at = [-60, 50, 2] }]
"#;

/// The root mean square of each ear in each hundredth of a second.
fn levels(folder: &Folder, name: &str) -> Vec<[f64; 2]> {
    let bytes = fs::read(folder.0.path().join(name)).unwrap();
    let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    assert_eq!((&bytes[..4], &bytes[8..16], &bytes[36..40]), (&b"RIFF"[..], &b"WAVEfmt "[..], &b"data"[..]));
    assert_eq!([4, 24, 28, 40].map(word), [bytes.len() - 8, 48_000, 192_000, bytes.len() - 44]);
    let level = |step: &[u8], ear: usize| {
        let samples = step.chunks(4).map(|both| f64::from(i16::from_le_bytes([both[ear], both[ear + 1]])));
        (samples.map(|sample| sample * sample).sum::<f64>() / 480.0).sqrt()
    };
    bytes[44..].chunks(1920).map(|step| [0, 2].map(|ear| level(step, ear))).collect()
}

#[test]
fn a_recording_has_four_beats_to_a_turn_of_the_real_wheels_and_the_ordered_whistle() {
    let folder = Folder::new();
    folder.write("bank.tide", BANK);
    folder.run("drive bank.tide --seconds 6 --wav bank.WAV --camera west --json").json(0);
    let levels = levels(&folder, "bank.WAV");
    let loudness = |from: usize, to: usize| levels[from..to].iter().map(|[_, right]| right).sum::<f64>();
    // Its wheels are 1.41 m across.
    let quarter = std::f64::consts::PI * 1.41 / 4.0 / 3.0;
    for beat in 1..=8 {
        let due = (f64::from(beat) * quarter * 100.0) as usize;
        assert!(loudness(due + 1, due + 7) > 2.0 * loudness(due - 7, due - 1), "beat {beat}");
    }
    assert!(levels.len() == 600 && loudness(520, 600) > 2.0 * loudness(420, 500));
    assert!(levels[520..].iter().all(|[left, right]| *right > 2.0 * left));
}

#[test]
fn a_recording_that_cannot_be_made_says_why() {
    let folder = Folder::new();
    for (flags, why) in [
        ("--seconds 1 --wav goods.tide", "ends in .wav"),
        ("--seconds 30000 --wav a.wav", "21600 seconds"),
        ("--seconds 1 --wav a.wav --beside good", "did you mean `goods`"),
        ("--seconds 1 --beside goods", "--wav"),
    ] {
        folder.run(&format!("drive goods.tide {flags}")).refused(why);
    }
    assert!(folder.read("goods.tide") == GOODS && !folder.0.path().join("a.wav").exists());
}
