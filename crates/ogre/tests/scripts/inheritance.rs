//! Parents, variables and aliases.

use super::*;

/// The textures of a pass with the second units, whose parent has the first.
fn merged(parent: &str, child: &str) -> Vec<String> {
    let (parent, child) = (in_pass(parent).replace(" M ", " P "), in_pass(child).replace(" M ", " C : P "));
    textures(&clean(&format!("{parent}\n{child}").replace("unit", "texture_unit").replace('=', "texture ")))
}

#[test]
fn blocks_pair_by_name_and_unnamed_ones_in_order() {
    assert_eq!(merged("unit {=a} unit {=b}", "unit {} unit {=x} unit {=y}"), ["a", "x", "y"]);
    assert_eq!(
        merged("unit A {=a} unit B {=b} unit C {=c}", "unit B {=x} unit N {=y}"),
        ["a", "x", "c", "y"]
    );
    assert_eq!(merged("unit A {=a}", "unit {=x}"), ["a", "x"]);
    assert_eq!(merged("unit {=a} unit B {=b} unit {=c}", "unit B {} unit {=x}"), ["a", "b", "x"]);
}

#[test]
fn a_star_overrides_all_that_it_matches() {
    assert_eq!(merged("unit {=a} unit B {=b}", "unit * {=x}"), ["x", "x"]);
    assert_eq!(
        merged("unit AxA {=a} unit B {=b} unit AA {=c} unit A {=d}", "unit A*A {=x}"),
        ["x", "b", "x", "d"]
    );
}

#[test]
fn a_number_adds_a_pass_with_a_warning() {
    let reading =
        read("material A { technique { pass {} pass {} } }\nmaterial B : A { technique { pass 1 {} } }");
    assert_eq!(codes(&reading.remarks), [("number-as-name", 2)]);
    assert_eq!(passes(&last(reading)).len(), 3);
}

#[test]
fn a_colon_inherits_unless_it_starts_the_parents_name() {
    for (heading, techniques) in [("B : A", 1), ("B: A", 1), ("B:A", 1), ("\"B\" :\n\"A\"", 1), ("B :A", 0)] {
        let reading = read(&format!("material {heading} {{}} abstract material A {{ technique {{}} }}"));
        assert_eq!(
            (reading.contents.unwrap().techniques, reading.remarks.len()),
            (techniques, 1 - techniques)
        );
    }
}

#[test]
fn variables_reach_inherited_blocks_and_the_childs_values_win() {
    let document = clean(
        r#"set $glow "0 0 1"
           abstract pass Paint { set $tint "1 1 1"
               diffuse $tint $alpha
               emissive $glow
               lighting off
               texture_unit { texture $image } }
           abstract material Base { set $alpha 1
               set $image base.png
               technique { pass : Paint { lighting on } } }
           material Red : Base { set $tint "$full 0 0"
               set $full 1
               set $image "\"old wall.png\" 2d"
               set $alpha 0.5 }"#,
    );
    let [diffuse, emissive] = [[1.0, 0.0, 0.0, 0.5], [0.0, 0.0, 1.0, 1.0]].map(Paint::Fixed);
    assert_eq!(colouring(&passes(&document)[0]), Colouring { diffuse, emissive, ..Colouring::default() });
    assert_eq!(textures(&document), ["old wall.png"]);
}

#[test]
fn aliases_name_units_by_alias_or_by_name() {
    let base = in_pass("texture_unit Skin {} texture_unit { texture_alias Fire\nanim_texture a.png 3 1 }");
    let child = "material C : M { set_texture_alias Skin s.png\nset_texture_alias Fire f.png }";
    assert_eq!(textures(&clean(&format!("{base}\n{child}"))), ["s.png", "f_0.png"]);
}

#[test]
fn what_is_missing_or_circular_is_named_once() {
    let reading = read(
        "material Base { technique { pass { diffuse $tint } } }
         material A : Bsae {}
         material B : C {}
         material C : B {}
         material D : Base { set $tint $tint }
         material E : Base {}",
    );
    let expected =
        [("unset-variable", 1), ("missing-parent", 2), ("inheritance-cycle", 4), ("unset-variable", 5)];
    assert_eq!(codes(&reading.remarks), expected);
    assert!(told(&reading.remarks)[1].ends_with("`Bsae` to inherit from; did you mean `Base`?"));
    assert_eq!(reading.contents.unwrap().materials, 6);
}
