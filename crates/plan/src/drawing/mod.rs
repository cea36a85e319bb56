//! The drawing: a plan over its gradient profiles and a title block, on one sheet.
//!
//! Everything is placed in millimetres of paper, with y downwards, so that lines and letters have the same weight at
//! any scale. Unless a paper is asked for, the plan is lettered on larger and larger ones until nearly every label
//! finds room.

mod grades;
mod grid;
mod labels;
mod lettering;
mod profile;
mod scenery;
mod sheet;
mod svg;
mod title;
mod track;

use std::ops::Range;

use tidewater_input::excerpt;
use tidewater_land::Bounds;
use tidewater_layout::{
    Layout, Measure,
    civil::{Civil, Course},
};
use tidewater_rail::{Mark, PieceId, Route, Track};

pub(crate) use self::scenery::is_building;
pub(crate) use self::sheet::MOST_SHEET;
pub use self::sheet::{Paper, Sheet};
use self::{lettering::Room, sheet::Frame, svg::Svg};
use crate::form::Form;

/// A paper will do if no more than this share of the labels are left out, or set at a distance with a leader.
const MOST_CROWDED: f64 = 0.12;

/// On a smaller scale than so many millimetres to the metre, tracks that are side by side run together.
const LEAST_ZOOM: f64 = 0.2;

/// A finished drawing.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    /// The text of its file.
    pub svg: String,
    /// The name of its paper, unless the sheet is cut to fit.
    pub paper: Option<&'static str>,
    /// The sheet's width and height, in millimetres.
    pub size: [f64; 2],
    /// How many times smaller it is than the model, or than the railway if it has no scale.
    pub reduction: f64,
    /// How many labels there was no room for.
    pub labels_left_out: usize,
}

/// Why there is no drawing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Undrawable {
    /// The layout has no track.
    #[error("it has no track to draw")]
    NoTrack,
    /// It has more than can be planned.
    #[error("it has more than {} km of track", tidewater_layout::stage::MOST_TRACK / 1e3)]
    TooMuchTrack,
    /// The sheet would be so many metres across.
    #[error("the sheet would be {0:.0} m across, and may be at most {most} m; reduce it more", most = MOST_SHEET / 1e3)]
    TooLarge(f64),
}

/// What is drawn.
struct Subject<'a> {
    layout: &'a Layout,
    track: &'a Track,
    civil: &'a Civil,
    measure: Measure,
    forms: Vec<Form>,
    /// The name and the platforms of each stop.
    stops: Vec<(String, Vec<Mark>)>,
    /// Round the centre lines and the turntables.
    extent: Bounds,
    /// The lowest and the highest rails.
    heights: [f64; 2],
}

/// Draws a layout, from which `track` was laid. `name` is for its title block, if it has no title.
pub fn draw(
    layout: &Layout,
    track: &Track,
    name: &str,
    measure: Measure,
    sheet: Sheet,
) -> Result<Drawing, Undrawable> {
    let civil = layout.civil(track);
    let subject = Subject::new(layout, track, &civil, measure)?;
    let lines = profile::chosen(&subject);
    let mut tried = None;
    for frame in Frame::candidates(&subject, sheet, lines.len())? {
        let (mut plan, mut room) = (Svg::default(), Room::new(frame.plan));
        grid::dimension(&mut plan, &mut room, &frame, &subject);
        track::draw(&mut plan, &mut room, &frame, &subject);
        labels::letter(&mut plan, &mut room, &frame, &subject, &lines[..frame.profiles.len()]);
        let left_out = room.left_out;
        let is_roomy = room.crowding() <= MOST_CROWDED && frame.zoom >= LEAST_ZOOM;
        labels::give_heights(&mut plan, &mut room, &frame, &subject);
        tried = Some((frame, plan, left_out));
        if is_roomy {
            break;
        }
    }
    let (frame, plan, left_out) = tried.expect("there is always a candidate");
    let title = layout.title.as_deref().unwrap_or(name);
    let mut svg = Svg::begin(frame.size, title);
    svg.clipped("plan", frame.plan, |svg| {
        scenery::draw(svg, &frame, &subject);
        grid::draw(svg, &frame, &subject);
        svg.append(plan);
    });
    grid::number(&mut svg, &frame, &subject);
    profile::draw(&mut svg, &frame, &subject, &lines);
    title::draw(&mut svg, &frame, &subject, title, left_out);
    Ok(Drawing {
        svg: svg.end(),
        paper: frame.paper.map(|paper| paper.name),
        size: frame.size.to_array(),
        reduction: frame.reduction,
        labels_left_out: left_out,
    })
}

impl<'a> Subject<'a> {
    fn new(
        layout: &'a Layout,
        track: &'a Track,
        civil: &'a Civil,
        measure: Measure,
    ) -> Result<Self, Undrawable> {
        if track.length() > tidewater_layout::stage::MOST_TRACK {
            return Err(Undrawable::TooMuchTrack);
        }
        let routes = track.pieces().flat_map(|(_, piece)| piece.routes());
        let points = Vec::from_iter(routes.flat_map(|route| {
            let step = route.min_radius().map_or(f64::MAX, |radius| (0.02 * radius.sqrt()).max(0.2));
            divided(0.0..route.length(), step.min(20.0)).map(|s| route.pose(s).position)
        }));
        let pits = track.pieces().filter_map(|(_, piece)| piece.deck());
        let pits = pits.map(|deck| Bounds::around(deck.centre.truncate(), deck.radius));
        let rails = Bounds::of(points.iter().map(|at| at.truncate())).ok_or(Undrawable::NoTrack)?;
        // The foot of a dip is labelled as it was typed, which is below its vertical curve.
        let ends = track.pieces().flat_map(|(_, piece)| piece.ends()).map(|(_, end)| end.position);
        let heights = points
            .iter()
            .copied()
            .chain(ends)
            .fold([f64::MAX, f64::MIN], |[low, high], at| [low.min(at.z), high.max(at.z)]);
        let (extent, forms) = (pits.fold(rails, Bounds::union), Form::all(layout, track));
        let stops = Vec::from_iter(layout.stops.iter().map(|stop| {
            let marks = stop.platforms.iter().filter_map(|platform| Some(platform.on_track(track)?.0));
            (excerpt(&stop.id), marks.collect())
        }));
        Ok(Self { layout, track, civil, measure, forms, stops, extent, heights })
    }

    /// The legs of a course that trains run on, which the track behind a buffer stop is not.
    fn legs(&self, course: Course<'a>) -> impl Iterator<Item = (PieceId, &'a Route, Range<f64>)> + use<'a> {
        let track = self.track;
        course.legs().filter(move |(piece, route, _)| track.piece(*piece).routes().contains(route))
    }

    /// The metres of a course that those legs cover.
    fn span(&self, course: Course<'a>) -> Option<Range<f64>> {
        self.legs(course).map(|leg| leg.2).reduce(|first, last| first.start..last.end)
    }

    /// What heights are counted from: a model's lowest rails, or else the layout's own nought.
    fn datum(&self) -> f64 {
        if self.measure.scale.is_model() { self.heights[0] } else { 0.0 }
    }

    fn is_level(&self) -> bool {
        self.heights[1] - self.heights[0] < 0.05
    }

    /// A height, as it is lettered.
    fn height(&self, metres: f64) -> String {
        let places = usize::from(self.measure.unit() != "mm") + usize::from(self.measure.unit() == "in");
        tidewater_layout::decimal((metres - self.datum()) / self.measure.metres(), places)
    }
}

/// Both ends of a span, and points evenly between them that are at most `step` apart.
fn divided(span: Range<f64>, step: f64) -> impl Iterator<Item = f64> {
    let count = ((span.end - span.start) / step).ceil().max(1.0);
    (0..=count as usize).map(move |index| span.start + (span.end - span.start) * index as f64 / count)
}

/// The least of some round figures, times a power of ten, that is at least `least`.
fn rounded_up(least: f64, figures: &[f64]) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    figures.iter().map(|figure| figure * power).find(|it| *it >= least * (1.0 - 1e-9)).unwrap_or(10.0 * power)
}

/// A round number of units that is at least so many metres, as metres. Inches go by the foot.
fn round_step(measure: Measure, least: f64) -> f64 {
    let units = least / measure.metres();
    let round = |least| rounded_up(least, &[1.0, 2.0, 5.0]);
    measure.metres()
        * match (measure.unit(), units) {
            ("in", 2.0..=6.0) => 6.0,
            ("in", 6.0..) => 12.0 * round(units / 12.0).max(1.0),
            _ => round(units),
        }
}
