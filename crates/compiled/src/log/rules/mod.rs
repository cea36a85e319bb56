//! What the compilers' messages mean.

mod faults;
mod notes;

use tidewater_input::Severity;

use super::subject::Subject;

pub(super) fn all() -> impl Iterator<Item = &'static Rule> {
    faults::FAULTS.iter().chain(notes::NOTES)
}

/// One kind of message.
pub(super) struct Rule {
    /// Any of these, anywhere in a line.
    pub marks: &'static [&'static str],
    pub code: &'static str,
    pub weight: Weight,
    pub tool: Tool,
    pub subject: Subject,
    pub follows: Follows,
    pub message: &'static str,
    /// Empty if there is nothing to do.
    pub fix: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weight {
    /// The tools that come after it have nothing to work on.
    Stops,
    Error,
    /// An error that always has another cause, even if the log does not show it.
    FollowOn,
    Warning,
    Note,
}

/// Who says it, which decides whether a second run of VVIS puts it out of date.
#[derive(Clone, Copy)]
pub(super) enum Tool {
    Vbsp,
    /// VVIS, before it reads anything.
    VvisStarting,
    /// VVIS at work, VRAD, or Hammer after them.
    Later,
}

/// What it is a consequence of, if the log has that too.
#[derive(Clone, Copy)]
pub(super) enum Follows {
    Nothing,
    /// Whatever stopped the compile.
    Stop,
    /// Any message with this code.
    Any(&'static str),
    /// A message with this code and the same subject.
    Same(&'static str),
}

impl Weight {
    pub fn severity(self) -> Severity {
        match self {
            Self::Stops | Self::Error | Self::FollowOn => Severity::Error,
            Self::Warning => Severity::Warning,
            Self::Note => Severity::Note,
        }
    }
}

impl Rule {
    const fn new(weight: Weight, code: &'static str, marks: &'static [&'static str]) -> Self {
        let (tool, subject, follows) = (Tool::Vbsp, Subject::None, Follows::Nothing);
        Self { marks, code, weight, tool, subject, follows, message: "", fix: "" }
    }

    const fn says(self, message: &'static str, fix: &'static str) -> Self {
        Self { message, fix, ..self }
    }

    const fn about(self, subject: Subject) -> Self {
        Self { subject, ..self }
    }

    const fn after(self, follows: Follows) -> Self {
        Self { follows, ..self }
    }

    const fn by(self, tool: Tool) -> Self {
        Self { tool, ..self }
    }

    /// Whether the number of repeats tells the reader anything. VRAD says everything twice when it lights for HDR too.
    pub fn counts_repeats(&self) -> bool {
        matches!(self.tool, Tool::Vbsp) && self.subject != Subject::MissingMaterial
    }
}
