//! Which techniques can run, and the order in which OGRE prefers them.

use std::collections::HashMap;

use tidewater_input::excerpt;

use crate::{
    model::{DEFAULT_SCHEME, Material, Rule, Technique},
    report::Place,
    script::matches,
};

/// What GPU rules are tried on.
#[derive(Clone, Debug)]
pub(super) struct Device {
    pub vendor: String,
    pub name: String,
}

impl Default for Device {
    fn default() -> Self {
        Self { vendor: "unknown".to_owned(), name: String::new() }
    }
}

impl Device {
    /// Why a technique is unsupported, and the text that is the cause.
    pub fn obstacle<'a>(&self, technique: &'a Technique) -> Option<(&'a Place, String)> {
        let by_rule = [true, false].into_iter().find_map(|is_for_vendor| {
            let rules = || technique.rules.iter().filter(|rule| rule.is_for_vendor == is_for_vendor);
            let (kind, wanted) =
                (if is_for_vendor { "vendor" } else { "device" }, || rules().filter(|it| it.includes));
            let (rule, verb) = match rules().find(|rule| !rule.includes && self.fits(rule)) {
                Some(rule) => (rule, "excludes"),
                None if wanted().any(|rule| self.fits(rule)) => return None,
                None => (wanted().next()?, "asks for"),
            };
            let (pattern, line) = (excerpt(&rule.pattern), rule.place.line());
            Some((&rule.place, format!("it {verb} the GPU {kind} `{pattern}` (line {line})")))
        });
        by_rule
            .or_else(|| technique.obstacle.as_ref().map(|(place, why)| (place, why.clone())))
            .or_else(|| technique.passes.is_empty().then(|| (&technique.place, "it has no pass".to_owned())))
    }

    /// The first technique in [`order`] that is supported.
    pub fn best(&self, material: &Material) -> Option<usize> {
        order(material).into_iter().find(|&index| self.obstacle(&material.techniques[index]).is_none())
    }

    fn fits(&self, rule: &Rule) -> bool {
        let (pattern, own) = (&rule.pattern, if rule.is_for_vendor { &self.vendor } else { &self.name });
        match pattern.to_lowercase() {
            _ if rule.minds_case => matches(pattern, own),
            old if rule.is_for_vendor && old == "ati" => own.eq_ignore_ascii_case("amd"),
            folded => matches(&folded, &own.to_lowercase()),
        }
    }
}

/// The default scheme and then the others as they first appear; within each, the most detailed first.
pub(super) fn order(material: &Material) -> Vec<usize> {
    let mut schemes = HashMap::from([(DEFAULT_SCHEME, 0)]);
    let ranks = material.techniques.iter().enumerate().map(|(index, technique)| {
        (*schemes.entry(&technique.scheme).or_insert(index + 1), technique.lod, index)
    });
    let mut ranks = Vec::from_iter(ranks);
    ranks.sort_unstable();
    ranks.into_iter().map(|(.., index)| index).collect()
}
