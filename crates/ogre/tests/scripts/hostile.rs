//! Scripts that are too large, or make no sense.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::*;

fn lines(count: usize, line: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|index| line(index, index + 1) + "\n").collect()
}

#[test]
fn each_limit_is_an_error_that_names_it() {
    let doubling =
        lines(60, |a, b| format!("set $v{a} \"$v{b} $v{b}\"")) + "set $v60 1\n" + &in_pass("diffuse $v0");
    for (text, cause) in [
        (" ".repeat((16 << 20) + 1), "16 MiB"),
        ("a".repeat(5000), "4096 bytes"),
        ("a {".repeat(50_000) + &"}".repeat(50_000), "16 blocks"),
        (lines(5000, |a, b| format!("material m{a} : m{b} {{}}")), "64 generations"),
        (lines(5000, |a, b| format!("material m{b} : m{a} {{}}")), "64 generations"),
        (lines(5000, |a, b| format!("set $v{a} $v{b}")) + &in_pass("diffuse $v0"), "64 variables"),
        (lines(60, |a, b| format!("material m{b} : m{a} m{a} {{ receive_shadows on }}")), "4000000 words"),
        (doubling, "4000000 words"),
    ] {
        let reading = read(&text);
        assert!(reading.document.is_none() && told(&reading.remarks)[0].contains(cause), "{cause}");
    }
}

#[test]
fn large_scripts_below_the_limits_are_read_and_their_remarks_are_bounded() {
    let parent = format!(
        "abstract material P {{ technique {{ {} }} }}",
        lines(10_000, |a, _| format!("pass p{a} {{}}"))
    );
    let child = format!(
        "material C : P {{ technique {{ {} }} }}",
        lines(10_000, |_, b| format!("pass p{b} {{ oops }}"))
    );
    let reading = read(&(parent + &child));
    assert_eq!((reading.contents.as_ref().unwrap().passes, reading.remarks.len()), (10_001, 1001));
    assert!(told(&last(reading).check())[0].contains("more than 64 passes"));
}

const WORDS: &str = "material technique pass texture_unit sampler abstract import from set $a \"$a\" \"\" \"\\\"\" : M M: :M * \
    0 1 -1 1e39 nan é /**/ \n \n \n \n texture anim_texture cubic_texture cubic specular diffuse vertexcolour scale \
    colour_op_ex blend_manual src_manual wave_xform rotate sine scene_blend add filtering sampler_ref texture_alias \
    set_texture_alias scheme lod_index env_map cubic_normal alpha_rejection greater vertex_program_ref {}";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_words_in_any_block_make_a_material_or_a_finding(
        parts in prop::collection::vec(prop::collection::vec(select(Vec::from_iter(WORDS.split(' '))), 0..24), 5),
    ) {
        let [a, b, c, d, e] = std::array::from_fn(|index| parts[index].join(" "));
        let text = format!("{a}\nmaterial M {{ {b}\ntechnique {{ {c}\npass {{ {d}\ntexture_unit {{ {e} }} }} }} }} material N : M {{}}");
        let Reading { document, mut remarks, .. } = read(&text);
        prop_assert!(document.is_some() || !remarks.is_empty());
        remarks.extend(document.iter().flat_map(|document| [document.check(), document.build().1].concat()));
        remarks.iter().for_each(|remark| drop(remark.finding.render(&remark.source, false)));
    }
}
