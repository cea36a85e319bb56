//! Which technique is chosen, and why the others are not.

use super::*;

fn built(document: &Document) -> Vec<(String, Option<String>)> {
    document.build().0.techniques.into_iter().map(|it| (it.name, it.unsupported)).collect()
}

#[test]
fn the_default_scheme_and_the_most_detail_come_first() {
    let mut document = clean(
        "material M {
            technique { scheme low\n pass {} }
            technique far { lod_index 1\n pass {} }
            technique shiny { pass { fragment_program_ref Gloss { param_named a float $unset } } }
            technique { pass {} }
            technique { scheme low\n pass {} } }",
    );
    assert_eq!(document.techniques(), ["low", "far", "shiny", "3", "low (4)"]);
    assert_eq!(document.technique(), 3);
    let order = built(&document);
    assert_eq!(Vec::from_iter(order.iter().map(|(name, _)| name)), ["shiny", "3", "far", "low", "low (4)"]);
    assert!(order[0].1.as_ref().unwrap().contains("fragment program `Gloss` (line 6)"));
    assert_eq!(codes(&document.check()), [("unsupported-technique", 6)]);
    let found = ["LOW", "far", "4", "low (4)", "default", "5"].map(|name| document.find_technique(name));
    assert_eq!(found, [Some(0), Some(1), Some(4), Some(4), Some(3), None]);
    document.set_technique(1);
    assert_eq!(built(&document)[0].0, "far");
}

#[test]
fn it_starts_at_a_material_that_can_be_drawn() {
    let solid = in_pass("texture_unit { texture smoke.dds 3d }");
    let mut document = read(&format!("material Empty {{}}\n{solid}\n{}", in_pass("").replace(" M ", " N ")))
        .document
        .unwrap();
    assert_eq!(document.material(), 2);
    document.set_material(1);
    assert!(built(&document)[0].1.as_ref().unwrap().contains("`3d` texture"));
    document.set_material(0);
    assert!(built(&document).is_empty() && document.controls().is_empty());
    assert_eq!(codes(&document.build().1), [("unsupported-technique", 1)]);
}

#[test]
fn gpu_rules_are_tried_on_the_named_device() {
    let mut document = clean(
        "material M {
            technique { gpu_vendor_rule include nvidia\n gpu_vendor_rule include ati
                        gpu_device_rule exclude *geforce*FX*\n pass {} }
            technique { gpu_vendor_rule exclude intel\n pass {} }
            technique { pass {} } }",
    );
    assert_eq!(document.technique(), 1);
    for (vendor, name, expected) in
        [("amd", "Radeon", 0), ("nvidia", "RTX", 0), ("nvidia", "GeForce FX 5200", 1), ("intel", "Iris", 2)]
    {
        document.set_device(vendor, name);
        assert_eq!(document.technique(), expected, "{name}");
    }
}
