//! Other people's files, from the folder that `TIDEWATER_SHARED` names.

use super::*;

fn shared(name: &str) -> Option<Reading> {
    let folder = std::env::var_os("TIDEWATER_SHARED");
    if folder.is_none() {
        eprintln!("skipped: TIDEWATER_SHARED is not set");
    }
    Some(read_file(&Path::new(&folder?).join("seeds").join(name)))
}

#[test]
fn a_ripple_written_for_cocos_runs_in_all_four_techniques() {
    let Some(mut document) = shared("ripple.effect").map(clean) else { return };
    assert_eq!(document.techniques(), ["opaque", "transparent", "add", "alpha-blend"]);
    assert_eq!(messages(&document.check()), [""; 0]);
    document.set("speed", numbers([7.5])).unwrap();
    assert_eq!(control(&document, "扩散速度").value, numbers([7.5]));
    document.dress().unwrap();
    for technique in 0..4 {
        document.set_technique(technique);
        assert!(passes(&document)[0].textures.len() == 1 && uniforms(&document).contains(&7.5));
    }
}

#[test]
fn an_effect_copied_from_a_web_page_has_lost_its_indentation() {
    let Some(reading) = shared("ripple-effect.zh.txt") else { return };
    assert_eq!(Vec::from_iter(reading.remarks.iter().map(|it| it.finding.code)), ["indentation-lost"]);
}
