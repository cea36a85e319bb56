//! Remarks, each made once, and the work that is left.

use std::{collections::HashSet, ops::Range, sync::Arc};

use tidewater_input::{Finding, Remark, Severity, Source, Speller};

use crate::limits;

/// The error after which nothing loads.
pub(crate) type Fatal = Box<Remark>;

/// Some text in one of the scripts.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    pub fn remark(&self, finding: Finding) -> Remark {
        Remark { source: self.source.clone(), finding: finding.at(&self.source, self.span.clone()) }
    }

    pub fn fatal(&self, code: &'static str, message: impl Into<String>, fix: impl Into<String>) -> Fatal {
        Box::new(self.remark(Finding::error(code, message).with_fix(fix)))
    }

    pub fn too_much(&self, what: &str, limit: usize) -> Fatal {
        Box::new(
            self.remark(Finding::error("limit", format!("more than {limit} {what}, which is the limit"))),
        )
    }

    pub fn line(&self) -> usize {
        self.source.line_at(self.span.start)
    }
}

/// A line is met again in every material that inherits it, and is remarked on only the first time.
#[derive(Default)]
pub(crate) struct Report {
    remarks: Vec<Remark>,
    seen: HashSet<(*const Source, usize, String)>,
    skipped: HashSet<String>,
    speller: Speller,
    work: usize,
}

impl Report {
    pub fn add(&mut self, place: &Place, finding: Finding) {
        if self.is_new(place, &finding.message) {
            self.push(place, finding);
        }
    }

    pub fn warn(&mut self, place: &Place, code: &'static str, message: String, fix: &str) {
        self.add(place, Finding::warning(code, message).with_fix(fix));
    }

    /// Warns of a name that is not among `names`, and offers the nearest, or else the finding's own fix.
    pub fn misspelt<'a>(
        &mut self,
        place: &Place,
        finding: Finding,
        wrong: &str,
        names: impl IntoIterator<Item = &'a str>,
    ) {
        if self.is_new(place, &finding.message) {
            let offer = self.speller.fix(wrong, names);
            let offer = offer.filter(|offer| finding.fix.is_none() || offer.ends_with('?'));
            self.push(place, Finding { fix: offer.or(finding.fix), ..finding });
        }
    }

    /// Says what is left out, at the first place where it is met.
    pub fn skip(&mut self, place: &Place, severity: Severity, what: &str, why: &str) {
        if !self.skipped.contains(what) {
            self.skipped.insert(what.to_owned());
            self.add(place, Finding::new(severity, "skipped", format!("{what} is skipped: {why}")));
        }
    }

    /// Whether nothing has asked this of a place before, and there is room for a remark on it.
    pub fn would_list(&mut self, place: &Place) -> bool {
        self.is_new(place, "")
    }

    /// Counts words towards [`limits::WORK`], which is what stops parents or variables that multiply.
    pub fn spend(&mut self, place: &Place, words: usize) -> Result<(), Fatal> {
        self.work += words;
        if self.work > limits::WORK {
            return Err(place.too_much("words, with parents and variables filled in", limits::WORK));
        }
        Ok(())
    }

    /// By file and line.
    pub fn finish(mut self) -> Vec<Remark> {
        let listed = self.remarks.len().min(limits::REMARKS);
        self.remarks[..listed]
            .sort_by(|a, b| (a.source.name(), a.finding.line).cmp(&(b.source.name(), b.finding.line)));
        self.remarks
    }

    fn is_new(&mut self, place: &Place, message: &str) -> bool {
        self.remarks.len() <= limits::REMARKS
            && self.seen.insert((Arc::as_ptr(&place.source), place.span.start, message.to_owned()))
    }

    fn push(&mut self, place: &Place, mut finding: Finding) {
        if self.remarks.len() == limits::REMARKS {
            let message = format!("only the first {} findings are listed", limits::REMARKS);
            finding = Finding::warning("limit", message);
        }
        self.remarks.push(place.remark(finding));
    }
}
