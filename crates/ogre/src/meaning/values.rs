//! The values after a directive, taken one at a time.

use tidewater_input::{Finding, Severity};

use crate::{
    report::{Place, Report},
    script::Word,
};

/// A word, the most values that it takes, and what it does. It gives `None` after warning of a bad value, and has
/// then changed nothing.
pub(super) type Directive<T> = (&'static str, usize, fn(&mut T, &mut Values) -> Option<()>);

/// Words, each with what it stands for.
pub(crate) type Words<T> = &'static [(&'static str, T)];

pub(crate) const SWITCHES: Words<bool> =
    &[("on", true), ("off", false), ("true", true), ("false", false), ("yes", true), ("no", false)];

pub(super) struct Values<'a> {
    pub directive: &'a Word,
    pub rest: &'a [Word],
    pub report: &'a mut Report,
}

impl<'a> Values<'a> {
    /// The next value, which a message calls `what` if there is none.
    pub fn word(&mut self, what: &str) -> Option<&'a Word> {
        if self.rest.is_empty() {
            let message = format!("{} lacks {what}, and is skipped", self.directive.quoted());
            self.report.add(&self.directive.place, Finding::warning("bad-value", message));
        }
        self.rest.split_off_first()
    }

    pub fn name(&mut self) -> Option<String> {
        Some(self.word("a name")?.text.to_string())
    }

    pub fn choice<T: Copy>(&mut self, words: Words<T>) -> Option<T> {
        self.choice_or(words, &[])
    }

    /// As `choice`, where the words of another form of the directive would also have done.
    pub fn choice_or<T: Copy>(&mut self, words: Words<T>, others: &[&str]) -> Option<T> {
        if let Some(meaning) = self.accept(words) {
            return Some(meaning);
        }
        let word = self.word(&format!("a value such as `{}`", words[0].0))?;
        let message = format!("{} is not a value of {}", word.quoted(), self.directive.quoted());
        let names = words.iter().map(|(name, _)| *name).chain(others.iter().copied());
        self.report.misspelt(&word.place, Finding::warning("bad-value", message), &word.text, names);
        None
    }

    /// Takes the next value only if it is one of these.
    pub fn accept<T: Copy>(&mut self, words: Words<T>) -> Option<T> {
        let (next, rest) = self.rest.split_first()?;
        let (_, meaning) = words.iter().find(|(name, _)| *name == &*next.text)?;
        self.rest = rest;
        Some(*meaning)
    }

    pub fn switch(&mut self) -> Option<bool> {
        self.choice(SWITCHES)
    }

    pub fn number(&mut self) -> Option<f32> {
        let word = self.word("a number")?;
        number(&word.text).or_else(|| {
            let fix = "write numbers with a decimal point, and only spaces between them";
            let message =
                format!("{} takes a number here, and not {}", self.directive.quoted(), word.quoted());
            let fix = word.text.contains(',').then(|| fix.to_owned());
            self.report.add(&word.place, Finding { fix, ..Finding::warning("bad-value", message) });
            None
        })
    }

    pub fn numbers<const N: usize>(&mut self) -> Option<[f32; N]> {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = self.number()?;
        }
        Some(numbers)
    }

    /// A number that may be left out at the end of the line.
    pub fn number_or(&mut self, default: f32) -> Option<f32> {
        if self.rest.is_empty() { Some(default) } else { self.number() }
    }

    /// A number from `least` to `most`, without its fraction.
    pub fn count(&mut self, least: usize, most: usize) -> Option<usize> {
        let (place, number) = (self.place(), self.number()?);
        if !(least as f32..=most as f32).contains(&number) {
            let message = format!("{} takes a number from {least} to {most} here", self.directive.quoted());
            self.report.add(&place, Finding::warning("bad-value", message));
            return None;
        }
        Some(number as usize)
    }

    /// Red, green, blue and perhaps alpha.
    pub fn colour(&mut self) -> Option<[f32; 4]> {
        let [red, green, blue] = self.numbers()?;
        Some([red, green, blue, self.number_or(1.0)?])
    }

    /// That of the next value.
    pub fn place(&self) -> Place {
        self.rest.first().unwrap_or(self.directive).place.clone()
    }

    /// Says that the directive is left out, so that the picture may differ from OGRE's.
    pub fn skip(&mut self, why: &str) -> Option<()> {
        self.report.skip(&self.directive.place, Severity::Warning, &self.directive.quoted(), why);
        Some(())
    }
}

/// A finite number, which programmers may end with `f`.
pub(super) fn number(text: &str) -> Option<f32> {
    text.strip_suffix('f').unwrap_or(text).parse().ok().filter(|number: &f32| number.is_finite())
}
