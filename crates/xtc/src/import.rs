//! The stages of an import, in order.

use std::{collections::BTreeSet, ops::Range};

use glam::DVec2;
use tidewater_input::{Finding, Severity, Source, has_errors};
use tidewater_layout::{Built, INCH, Layout, Problem, Spare, Summary, Units, tide};
use tidewater_rail::Conditions;

use crate::{
    MOST_BYTES, Text, WIDEST,
    file::{self, File},
    heights,
    network::{Enlargement, Network},
    report::{Kind, Report},
    scale, scenery, stock,
    survey::Survey,
    track,
};

/// A model neither overturns nor drags on its curves, has tyres for its grades, and is spaced too closely for long
/// vehicles of full width to pass on a curve.
const AS_A_MODEL: Conditions = Conditions {
    adhesion: 3.0,
    curve_resistance: 0.1,
    overturning: false,
    ground_friction: 0.6,
    collision_width: 0.6,
};

/// The titles that XTrackCAD gives a plan that has none.
const UNTITLED: [&str; 3] = ["", "XTrkCad", "XTrackCAD"];

const ENCLOSURES: Kind =
    Kind::left_out("picture or other file in the archive", "pictures and other files in the archive");

/// What comes of reading a plan.
#[derive(Debug)]
pub struct Import {
    /// As for a layout's own file. Each finding has its line in the plan.
    pub reading: tide::Reading,
    /// Where the layout's entries came from.
    pub lines: Lines,
}

/// The record that each entry of the layout was made from.
#[derive(Debug, Default)]
pub struct Lines {
    track: Vec<Range<usize>>,
    trains: Vec<Range<usize>>,
    objects: Vec<Range<usize>>,
}

impl Lines {
    /// Problems that have been found in the layout since, each at the record of the plan that it comes from.
    pub fn at_their_lines(&self, source: &Source, problems: Vec<Problem>) -> Vec<Finding> {
        tide::worst_in_order(problems.into_iter().map(|problem| self.locate(source, problem)).collect())
    }

    fn locate(&self, source: &Source, Problem { subject, finding }: Problem) -> Finding {
        let spans = match subject.table {
            "track" => &self.track[..],
            "train" => &self.trains,
            "object" => &self.objects,
            _ => &[],
        };
        spans.get(subject.index).into_iter().fold(finding, |finding, span| finding.at(source, span.clone()))
    }
}

/// Makes a layout of a plan, builds its railway and checks it.
pub fn read(text: &Text) -> Import {
    let (source, mut lines) = (&text.source, Lines::default());
    let mut report = Report::new(source);
    let layout = if source.text().len() > MOST_BYTES {
        report.add(
            Finding::error("too-large", format!("a plan may be at most {} MiB", MOST_BYTES >> 20)),
            &(0..0),
        );
        None
    } else {
        file::read(source.text(), &mut report).and_then(|file| convert(&file, &mut lines, &mut report))
    };
    text.enclosures.iter().for_each(|name| report.count(ENCLOSURES, &(0..0), name));
    let Some(mut layout) = layout else {
        let reading =
            tide::Reading { loaded: None, summary: None, findings: report.into_findings(), refused: true };
        return Import { reading, lines };
    };
    let built = build(&mut layout, &mut lines, &mut report);
    let summary = Some(Summary::new(&layout, &built));
    let Built { track, simulation, problems, .. } = built;
    let mut findings = report.into_findings();
    findings.extend(problems.into_iter().map(|problem| lines.locate(source, problem)));
    if track.pieces().len() > 0 && !layout.stock.iter().any(|stock| stock.figures.is_locomotive()) {
        let finding = Finding::note("no-locomotive", "the plan has no locomotive on its track");
        findings.push(
            finding.with_fix(
                "put one on with the editor's Trains tool, or convert the plan and add a [[train]]",
            ),
        );
    }
    let loaded = simulation.filter(|_| !has_errors(&findings)).map(|simulation| (layout, simulation));
    Import {
        reading: tide::Reading { loaded, summary, findings: tide::worst_in_order(findings), refused: false },
        lines,
    }
}

/// The layout, unless the plan is too large.
fn convert(file: &File, lines: &mut Lines, report: &mut Report) -> Option<Layout> {
    let scale = scale::of(file, report);
    let (enlargement, mut network) = enlarged(file, INCH * scale.ratio(), report)?;
    file::tell_of_hidden_layers(file, &network, report);
    network.close_gaps(report);
    let heights = heights::of(&network, report);

    let title =
        String::from_iter(file.title.chars().filter(|it| !it.is_control()).take(200)).trim().to_owned();
    let mut layout = Layout {
        title: (!UNTITLED.contains(&&*title)).then_some(title),
        gauge: scale::gauge(scale::name_of(file)),
        physics: AS_A_MODEL,
        ..Layout::default()
    };
    layout.plan.scale = Some(scale);
    if file.room.is_some_and(|room| (2.0 * room).fract() == DVec2::ZERO) {
        layout.plan.units = Units::Inches;
    }
    let sources: Vec<usize>;
    (layout.track, sources) = track::lay(&network, &heights, layout.gauge).into_iter().unzip();
    lines.track = sources.iter().map(|&piece| network.pieces[piece].span.clone()).collect();
    // Whatever is wrong with the track is told when it is built.
    let Ok(track) = layout.lay() else { return Some(layout) };
    let (survey, layers) =
        (Survey::new(&track), Vec::from_iter(sources.iter().map(|&piece| network.pieces[piece].layer)));
    lines.trains = stock::place(&file.cars, enlargement, (&track, &survey, &layers), &mut layout, report);
    lines.objects = scenery::add(&file.structures, enlargement, &survey, &mut layout, report);
    Some(layout)
}

/// The track at full size, centred on the origin, unless there is too much of it.
fn enlarged(file: &File, factor: f64, report: &mut Report) -> Option<(Enlargement, Network)> {
    let on_track =
        file.tracks.iter().flat_map(|track| track.points().into_iter().map(|at| (at, &track.span)));
    let structures =
        file.structures.iter().filter(|_| file.tracks.is_empty()).map(|it| (it.middle.at, &it.span));
    let mut bounds = None;
    for (at, span) in on_track.chain(structures) {
        let [low, high]: &mut [DVec2; 2] = bounds.get_or_insert([at; 2]);
        (*low, *high) = (low.min(at), high.max(at));
        if (*high - *low).max_element() * factor > WIDEST {
            report.add(
                Finding::error(
                    "too-large",
                    format!("a plan may be at most {} km across at full size", WIDEST / 1e3),
                ),
                span,
            );
            return None;
        }
    }
    let enlargement =
        Enlargement { factor, middle: bounds.map_or(DVec2::ZERO, |[low, high]| low.midpoint(high)) };
    Some((enlargement, Network::new(&file.tracks, enlargement, report)?))
}

/// Builds the railway, without any trains that turn out not to fit and any objects that are in the way after all.
fn build(layout: &mut Layout, lines: &mut Lines, report: &mut Report) -> Built {
    const MOST_TRIES: usize = 4;
    for _ in 1..MOST_TRIES {
        let built = layout.build();
        let at_fault = |table: &str, is_grave: &dyn Fn(&Finding) -> bool| {
            let problems =
                built.problems.iter().filter(|it| it.subject.table == table && is_grave(&it.finding));
            BTreeSet::from_iter(problems.map(|problem| (problem.subject.index, problem.subject.element)))
        };
        let trains = at_fault("train", &|finding| finding.severity == Severity::Error);
        let [objects, trees] =
            ["object", "group"].map(|table| at_fault(table, &|finding| finding.code == "obstacle-on-line"));
        if trains.is_empty() && objects.is_empty() && trees.is_empty() {
            return built;
        }
        for index in BTreeSet::from_iter(trains.into_iter().map(|(index, _)| index)).into_iter().rev() {
            let train = layout.trains.remove(index);
            report.count(stock::SET_ASIDE, &lines.trains.remove(index), &train.id);
            layout.spares.push(Spare { id: train.id, vehicles: train.vehicles });
        }
        for (group, place) in trees.into_iter().rev().filter_map(|(group, place)| Some((group, place?))) {
            layout.groups[group].places.remove(place);
        }
        for (index, _) in objects.into_iter().rev() {
            layout.objects.remove(index);
            report.count(scenery::IN_THE_WAY, &lines.objects.remove(index), "");
        }
    }
    layout.build()
}
