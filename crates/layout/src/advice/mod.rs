//! Advice on a plan: what can be built and run, but would be better otherwise.
//!
//! It is asked for apart from [`Layout::build`], so that drawing or driving a layout neither waits for it nor repeats
//! it. Track is judged along its courses and not by the piece, so that fifty pieces of one curve are one finding.

mod alignment;
mod limits;
mod reach;
mod spacing;

use glam::DVec3;
use tidewater_input::{Finding, Severity, excerpt};
use tidewater_rail::{PieceId, Simulation, Track};

pub use self::limits::Limits;
use crate::{Layout, Plan, Problem, Subject, civil::Civil, stage::MOST_TRACK};

/// The most findings of one kind that are given, the worst first.
pub const MOST_OF_A_KIND: usize = 40;

/// Faults with less than this many metres of sound track between them are one.
const SAME_FAULT: f64 = 30.0;

/// One piece of advice.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// What to tell the user, and the entry that it is about.
    pub problem: Problem,
    /// The centre lines of the track that it concerns, if it is about more than a point.
    pub stretches: Vec<Vec<DVec3>>,
}

/// The advice that [building](Layout::build) a layout has not already given. `simulation` is what that built.
pub fn review(layout: &Layout, simulation: &Simulation) -> Vec<Problem> {
    let track = simulation.track();
    let advice = judge(layout, track, &layout.civil(track), Some(simulation));
    advice.into_iter().map(|advice| advice.problem).collect()
}

/// Builds a layout and gives every kind of advice on it, unless a piece cannot be laid.
pub fn all(layout: &Layout) -> Option<Vec<Advice>> {
    let built = Some(layout.build()).filter(|built| built.track.pieces().len() == layout.track.len())?;
    let mut advice = judge(layout, &built.track, &built.civil, built.simulation.as_ref());
    let given = built.problems.into_iter().filter(|problem| Plan::ADVICE.contains(&problem.finding.code));
    advice.extend(given.map(|problem| Advice { problem, stretches: Vec::new() }));
    Some(advice)
}

fn judge(layout: &Layout, track: &Track, civil: &Civil, simulation: Option<&Simulation>) -> Vec<Advice> {
    let case = Case { layout, track, civil, limits: Limits::of(&layout.plan) };
    let checks: [(&str, &dyn Fn() -> Vec<Advice>); 4] = [
        ("tight-curve", &|| alignment::curves(&case)),
        ("steep-grade", &|| alignment::grades(&case)),
        ("tracks-too-close", &|| spacing::check(&case)),
        ("unreachable-track", &|| reach::check(&case, simulation)),
    ];
    let wanted = checks.into_iter().filter(|(code, _)| !layout.plan.ignore.contains(code));
    wanted.flat_map(|(_, check)| check()).chain((track.length() > MOST_TRACK).then(unsurveyed)).collect()
}

fn unsurveyed() -> Advice {
    let message = format!(
        "with more than {} km of track, its curves, grades, spacing, bridges and tunnels are not worked out",
        MOST_TRACK / 1e3
    );
    let problem =
        Problem { subject: Subject::new("track", 0, "id"), finding: Finding::note("not-surveyed", message) };
    Advice { problem, stretches: Vec::new() }
}

/// What is being judged, and by what.
struct Case<'a> {
    layout: &'a Layout,
    track: &'a Track,
    civil: &'a Civil,
    limits: Limits,
}

impl Case<'_> {
    fn name(&self, piece: PieceId) -> String {
        excerpt(self.track.piece(piece).id())
    }

    fn tell(&self, metres: f64) -> String {
        self.layout.plan.tell(metres)
    }

    /// How far a run of cells goes, as the end of a sentence, if it is on more than one piece.
    fn extent(&self, run: &[usize]) -> String {
        let cells = &self.civil.survey().cells;
        let length: f64 = run.windows(2).map(|pair| cells[pair[0]].at.distance(cells[pair[1]].at)).sum();
        match run.chunk_by(|a, b| cells[*a].piece == cells[*b].piece).count() {
            1 => String::new(),
            pieces => format!("; it goes on for {}, over {pieces} pieces", self.tell(length.round())),
        }
    }

    /// Advice on a run of cells, at the worst of them and one of its piece's keys.
    fn advice(&self, (run, worst): (&[usize], usize), key: &'static str, finding: Finding) -> Advice {
        let cells = &self.civil.survey().cells;
        let subject = Subject::new("track", cells[worst].piece.0, key);
        Advice {
            problem: Problem { subject, finding: finding.with_position(cells[worst].at.to_array()) },
            stretches: vec![run.iter().map(|&cell| cells[cell].at).collect()],
        }
    }
}

/// Words the worst faults of one kind, each of which comes with how bad it is, and counts the rest in a note.
fn worst_of<T>(mut faults: Vec<(f64, T)>, word: impl Fn(&T) -> Advice) -> Vec<Advice> {
    faults.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut advice = Vec::from_iter(faults.iter().take(MOST_OF_A_KIND + 1).map(|(_, fault)| word(fault)));
    let hidden = faults.len() - advice.len();
    if let Some(Advice { problem: Problem { finding, .. }, .. }) = advice.last_mut().filter(|_| hidden > 0) {
        finding.severity = Severity::Note;
        finding.message += &format!("; {hidden} milder cases are not shown");
    }
    advice
}

/// The middle one of the cells that are as bad as any in a run, so that a marker stands well within it.
fn worst_cell(run: &[usize], badness: impl Fn(usize) -> f64) -> (f64, usize) {
    let most = run.iter().map(|&cell| badness(cell)).fold(f64::MIN, f64::max);
    let worst = Vec::from_iter(run.iter().filter(|&&cell| badness(cell) >= most - 1e-6 * most.abs()));
    (most, worst.get(worst.len() / 2).map_or(run[0], |cell| **cell))
}
