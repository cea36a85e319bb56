//! Finding the known messages in a compile, and folding their repeats.

use std::{ops::Range, sync::LazyLock};

use aho_corasick::{AhoCorasick, Input};

use super::{
    Figures,
    rules::{self, Rule, Tool},
    searcher,
    subject::{self, Around, Subject},
};

/// The most materials, models or brushes that are told apart for one kind of message. The rest are counted.
pub const MOST_SUBJECTS: usize = 50;

/// One message about one subject.
pub(super) struct Sighting {
    pub rule: &'static Rule,
    pub subject: Option<String>,
    pub position: Option<[f64; 3]>,
    /// Of the first time that it was said.
    pub span: Range<usize>,
    pub times: usize,
    /// Times that it was said of subjects past the limit.
    pub others: usize,
}

/// In the order of the log.
pub(super) fn find(text: &str, compile: Range<usize>, figures: &Figures) -> Vec<Sighting> {
    static MARKS: LazyLock<(AhoCorasick, Vec<usize>)> = LazyLock::new(|| {
        let owners = rules::all().enumerate().flat_map(|(index, rule)| rule.marks.iter().map(move |_| index));
        (searcher(rules::all().flat_map(|rule| rule.marks)), owners.collect())
    });
    let mut by_rule = Vec::from_iter(rules::all().map(|rule| (rule, Vec::new(), 0)));
    for found in MARKS.0.find_iter(Input::new(text).range(compile)) {
        let index = MARKS.1[found.pattern().as_usize()];
        let (rule, sightings, quoted_to) = &mut by_rule[index];
        let around = Around::new(text, found.range());
        if found.start() < *quoted_to || around.is_in_path() || is_superseded(rule, found.start(), figures) {
            continue;
        }
        if rule.subject == Subject::Message {
            *quoted_to = found.end() + around.after.len();
        }
        let (subject, position) = (rule.subject.read(around), subject::position(around));
        if subject.is_none() && rule.subject == Subject::MissingMaterial {
            continue;
        }
        fold(sightings, Sighting { rule, subject, position, span: found.range(), times: 1, others: 0 });
    }
    let mut sightings = Vec::from_iter(by_rule.into_iter().flat_map(|(_, sightings, _)| sightings));
    sightings.sort_by_key(|sighting| sighting.span.start);
    sightings
}

/// Whether VVIS has been run again since, on the same compile.
fn is_superseded(rule: &Rule, offset: usize, figures: &Figures) -> bool {
    let course = &figures.course;
    let is_before_last_run = course.vvis_started.as_ref().is_some_and(|last| offset < last.start);
    match rule.tool {
        Tool::Vbsp => false,
        Tool::VvisStarting => course.vvis_started_before.is_some_and(|before| offset < before),
        Tool::Later => is_before_last_run,
    }
}

fn fold(sightings: &mut Vec<Sighting>, new: Sighting) {
    let is_full = sightings.len() == MOST_SUBJECTS;
    // A compile has one leak, of which VBSP says up to three things.
    if let [leak] = &mut sightings[..]
        && new.rule.subject == Subject::Entity
    {
        if leak.subject.is_none() && new.subject.is_some() {
            *leak = new;
        }
    } else if let Some(same) = sightings.iter_mut().find(|old| old.subject == new.subject) {
        same.times += 1;
    } else if let Some(last) = sightings.last_mut().filter(|_| is_full) {
        last.others += 1;
    } else {
        sightings.push(new);
    }
}
