//! Which words belong in which block, for telling the user of one that does not.

use tidewater_input::Finding;

use super::{MATERIAL, TECHNIQUE, pass, sampler, skipped, unit, values::Directive};
use crate::{report::Report, script::Word};

const KINDS: [&str; 6] = ["script", "material", "technique", "pass", "texture_unit", "sampler"];

pub(super) const PROGRAMS: &[&str] = &[
    "vertex_program_ref",
    "fragment_program_ref",
    "geometry_program_ref",
    "tessellation_hull_program_ref",
    "tessellation_domain_program_ref",
    "compute_program_ref",
    "mesh_program_ref",
    "task_program_ref",
];

fn blocks(kind: &str) -> Vec<&'static str> {
    match kind {
        "script" => vec!["material", "sampler"],
        "material" => vec!["technique"],
        "technique" => vec!["pass"],
        "pass" => [&["texture_unit"], PROGRAMS].concat(),
        _ => Vec::new(),
    }
}

fn directives(kind: &str) -> Vec<&'static str> {
    fn names<T>(table: &[Directive<T>]) -> Vec<&'static str> {
        table.iter().map(|(name, ..)| *name).collect()
    }
    match kind {
        "script" => vec!["import"],
        "material" => names(MATERIAL),
        "technique" => names(TECHNIQUE),
        "pass" => names(pass::DIRECTIVES),
        "texture_unit" => [names(unit::DIRECTIVES), names(sampler::DIRECTIVES), vec!["sampler_ref"]].concat(),
        _ => names(sampler::DIRECTIVES),
    }
}

/// Says why a word that was not used in a kind of block was not.
pub(super) fn explain(word: &Word, kind: &str, report: &mut Report) {
    let text = &*word.text;
    if let Some((_, severity, why)) = skipped::within(kind).find(|(known, ..)| *known == text) {
        return report.skip(&word.place, severity, &word.quoted(), why);
    } else if !report.would_list(&word.place) {
        return;
    }
    let known = |kind| {
        blocks(kind).into_iter().chain(directives(kind)).chain(skipped::within(kind).map(|(word, ..)| word))
    };
    let place =
        |kind| if kind == "script" { "at the top of a script".to_owned() } else { format!("in a `{kind}`") };
    let finding =
        Finding::warning("unknown-word", format!("{} means nothing {}", word.quoted(), place(kind)));
    if blocks(kind).contains(&text) {
        let message = format!("{} has no block, and is skipped", word.quoted());
        report.warn(&word.place, "syntax", message, "follow it with `{` and `}`");
    } else if directives(kind).contains(&text) {
        let message = format!("{} takes no block, and both are skipped", word.quoted());
        report.warn(&word.place, "syntax", message, "give the block its heading");
    } else if let Some(home) = KINDS.into_iter().find(|&other| known(other).any(|it| it == text)) {
        report.add(&word.place, finding.with_fix(format!("it belongs {}", place(home))));
    } else if text.starts_with(['#', ';']) {
        report.add(&word.place, finding.with_fix("start a comment with `//`"));
    } else {
        report.misspelt(&word.place, finding.with_fix("remove it"), text, known(kind).chain(["set"]));
    }
}
