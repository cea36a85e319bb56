//! The paper, the scale, and where on the sheet each part of the drawing goes.

use std::str::FromStr;

use glam::{DVec2, DVec3};
use tidewater_input::excerpt;
use tidewater_land::Bounds;
use tidewater_layout::Units;

use super::{Subject, Undrawable, profile, rounded_up, title};

/// The longest side of a sheet that is cut to fit, in millimetres.
pub(crate) const MOST_SHEET: f64 = 30_000.0;

/// Millimetres from the edge of the paper to the border, and from the border to the track.
const MARGIN: f64 = 10.0;
const SURROUND: f64 = 19.0;
/// The least width within the border that the title block fits in.
const LEAST_WIDTH: f64 = 255.0;
/// Profiles after the first are left out if they would take more than this share of the height.
const PROFILES_SHARE: f64 = 0.3;
const REDUCTIONS: [f64; 10] = [1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 7.5];

/// A size of paper.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper {
    pub(super) name: &'static str,
    /// Its long side and its short one, in millimetres.
    sides: [f64; 2],
}

const PAPERS: [Paper; 10] = [
    Paper { name: "A4", sides: [297.0, 210.0] },
    Paper { name: "A3", sides: [420.0, 297.0] },
    Paper { name: "A2", sides: [594.0, 420.0] },
    Paper { name: "A1", sides: [841.0, 594.0] },
    Paper { name: "A0", sides: [1189.0, 841.0] },
    Paper { name: "Letter", sides: [279.4, 215.9] },
    Paper { name: "Tabloid", sides: [431.8, 279.4] },
    Paper { name: "ANSI-C", sides: [558.8, 431.8] },
    Paper { name: "ANSI-D", sides: [863.6, 558.8] },
    Paper { name: "ANSI-E", sides: [1117.6, 863.6] },
];

impl FromStr for Paper {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        PAPERS.into_iter().find(|paper| paper.name.eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
            format!(
                "`{}` is not a paper: they are {}",
                excerpt(text),
                PAPERS.map(|paper| paper.name).join(", ")
            )
        })
    }
}

/// What decides the size of a drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Sheet {
    /// The smallest paper that leaves room for the labels.
    #[default]
    Roomy,
    /// This paper.
    Paper(Paper),
    /// So many times smaller than the model, on a sheet that is cut to fit. At 1 it is a template to lay track on.
    Reduced(f64),
}

/// One way to lay out the sheet.
pub(super) struct Frame {
    pub paper: Option<Paper>,
    pub size: DVec2,
    pub reduction: f64,
    /// Millimetres of paper to a metre at full size.
    pub zoom: f64,
    pub plan: Bounds,
    pub profiles: Vec<Bounds>,
    pub title: Bounds,
    /// The point of the layout that is in the middle of the plan.
    middle: DVec2,
}

impl Frame {
    /// The frames to try, from the smallest up.
    pub fn candidates(subject: &Subject, sheet: Sheet, lines: usize) -> Result<Vec<Self>, Undrawable> {
        let papers = match (sheet, subject.measure.units) {
            (Sheet::Reduced(reduction), _) => return Ok(vec![Self::cut(subject, reduction, lines)?]),
            (Sheet::Paper(paper), _) => vec![paper],
            (Sheet::Roomy, Units::Metric) => PAPERS[1..5].to_vec(),
            (Sheet::Roomy, Units::Inches) => PAPERS[6..].to_vec(),
        };
        let frame = |paper: Paper| {
            let landscape = DVec2::from(paper.sides);
            let sizes = [landscape, DVec2::new(landscape.y, landscape.x)].into_iter();
            let frames = sizes.filter(|size| size.x - 2.0 * MARGIN >= LEAST_WIDTH).map(|size| {
                let frame = Self { paper: Some(paper), ..Self::new(subject, size, 1.0, lines) };
                let room = frame.plan.high - frame.plan.low - 2.0 * SURROUND;
                let least = ((subject.extent.high - subject.extent.low) * frame.zoom / room).max_element();
                let reduction = round_reduction(least, subject.measure.units);
                Self { reduction, zoom: frame.zoom / reduction, ..frame }
            });
            frames.min_by(|a, b| a.reduction.total_cmp(&b.reduction))
        };
        Ok(papers.into_iter().filter_map(frame).collect())
    }

    fn cut(subject: &Subject, reduction: f64, lines: usize) -> Result<Self, Undrawable> {
        let track =
            (subject.extent.high - subject.extent.low) * 1e3 / (subject.measure.scale.ratio() * reduction);
        let within = (track + 2.0 * SURROUND).max(DVec2::new(LEAST_WIDTH, 80.0));
        let below = title::HEIGHT + profile::HEIGHT * lines as f64;
        let size = (within + 2.0 * MARGIN + DVec2::Y * below).ceil();
        if size.max_element() > MOST_SHEET {
            return Err(Undrawable::TooLarge(size.max_element() / 1e3));
        }
        Ok(Self::new(subject, size, reduction, lines))
    }

    fn new(subject: &Subject, size: DVec2, reduction: f64, lines: usize) -> Self {
        let mut plan = Bounds { low: DVec2::splat(MARGIN), high: size - MARGIN };
        let mut strip = |height: f64| {
            let strip = Bounds { low: DVec2::new(plan.low.x, plan.high.y - height), high: plan.high };
            plan.high.y -= height;
            strip
        };
        let title = strip(title::HEIGHT);
        let count = lines.min(((PROFILES_SHARE * size.y / profile::HEIGHT) as usize).max(1));
        let mut profiles = Vec::from_iter((0..count).map(|_| strip(profile::HEIGHT)));
        profiles.reverse();
        let zoom = 1e3 / (subject.measure.scale.ratio() * reduction);
        Self { paper: None, size, reduction, zoom, plan, profiles, title, middle: subject.extent.middle() }
    }

    /// Where a point of the layout is on the paper.
    pub fn place(&self, at: DVec2) -> DVec2 {
        self.plan.middle() + flipped(at - self.middle) * self.zoom
    }

    /// The same for a point in space.
    pub fn under(&self, at: DVec3) -> DVec2 {
        self.place(at.truncate())
    }

    /// The part of the layout that the plan shows.
    pub fn seen(&self) -> Bounds {
        let half = (self.plan.high - self.plan.low) / (2.0 * self.zoom);
        Bounds { low: self.middle - half, high: self.middle + half }
    }
}

/// A direction of the layout as it is on the paper.
pub(super) fn flipped(direction: DVec2) -> DVec2 {
    DVec2::new(direction.x, -direction.y)
}

/// A reduction that a ruler can be used with: in inches, so many feet to the inch. Nothing is drawn enlarged.
fn round_reduction(least: f64, units: Units) -> f64 {
    match (units, least) {
        (_, ..=10.0) => least.ceil().max(1.0),
        (Units::Metric, _) => rounded_up(least, &REDUCTIONS),
        (Units::Inches, _) => 12.0 * rounded_up(least / 12.0, &REDUCTIONS).max(1.0),
    }
}
