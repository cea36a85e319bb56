//! The inspector's view of a material.

use super::*;

const TWO_PASSES: &str = "material M { technique {
    pass { diffuse 0.1 0.2 0.3 0.5\n texture_unit {} texture_unit { scale 2 2 } }
    pass { scene_blend zero one\n texture_unit {} } } }";

fn text(text: &str) -> Setting {
    Setting::Text(text.to_owned())
}

#[test]
fn changes_reach_the_material_and_can_be_made_again_on_a_fresh_one() {
    let mut document = clean(TWO_PASSES);
    let edits = [
        ("Pass1.Diffuse", "#ff0000"),
        ("scale2", "4"),
        ("pass2.lighting", "off"),
        ("pass2.texture1", "black"),
    ];
    for (name, value) in edits {
        document.set(name, text(value)).unwrap();
    }
    let mut fresh = clean(TWO_PASSES);
    document.changes().into_iter().for_each(|(name, value)| fresh.set(&name, value).unwrap());
    let built = passes(&fresh);
    assert_eq!(colouring(&built[0]).diffuse, Paint::Fixed([1.0, 0.0, 0.0, 0.5]));
    assert_eq!(built[0].textures[1].stage.motion.scale.to_array(), [4.0; 2]);
    assert_eq!(*built[1].textures[0].texture.levels, [[[0, 0, 0, 255]]]);
    assert!(fresh.controls().iter().any(|it| it.name == "pass2.diffuse" && !it.is_shown));
    fresh.reset("scale2");
    fresh.set("diffuse", Setting::Numbers(vec![0.1, 0.2, 0.3])).unwrap();
    assert_eq!(
        Vec::from_iter(fresh.changes().into_iter().map(|it| it.0)),
        ["pass2.lighting", "pass2.texture"]
    );
}

#[test]
fn every_control_takes_its_own_value_as_no_change() {
    fn is_shareable(_: &(impl Clone + Send + Sync)) {}
    let mut document = clean(TWO_PASSES);
    is_shareable(&document);
    document.controls().into_iter().for_each(|it| document.set(&it.name, it.value).unwrap());
    assert!(document.changes().is_empty());
}

#[test]
fn a_refusal_names_its_cause() {
    for (name, value, cause) in [
        ("difuse", "1", "did you mean `diffuse`"),
        ("diffuse", "1 1", "three or four numbers"),
        ("shininess", "nan", "a number"),
        ("lighting", "dim", "`on` or `off`"),
        ("scene_blend", "alpha", "did you mean `alpha_blend`"),
        ("texture", "gone.png", "`gone.png` cannot be found"),
    ] {
        let said = clean(TWO_PASSES).set(name, text(value)).unwrap_err();
        assert!(said.contains(cause), "{said}");
    }
}
