//! An `.xtc` file as plain data, in the model's own inches.
//!
//! Records are told from the lines of their bodies by their first word. Indentation would be simpler, but files that
//! have been edited by hand or pasted into a message have lost it.

mod body;
mod layers;
mod records;
mod words;

use std::{collections::BTreeMap, ops::Range};

use glam::DVec2;
use tidewater_input::{Finding, excerpt};

pub use self::layers::tell_of_hidden_layers;
use self::words::{Fault, Words};
use crate::{
    line::{Line, Mark},
    report::{Kind, Report},
};

/// The newest version of the format that is known.
const NEWEST: i64 = 12;

/// The most pieces of track, structures or placed cars in a plan.
const MOST_RECORDS: usize = 20_000;
/// The most lines under one record, and the most [`Track::weight`] of all. A short line can stand for a long shape, so
/// the length of the text does not bound the memory.
const MOST_LINES: usize = 100_000;
const MOST_WEIGHT: usize = 2_000_000;

const DRAWINGS: Kind = Kind::left_out("drawn line or shape", "drawn lines and shapes");
const TEXTS: Kind = Kind::left_out("label", "labels");
const NOTES: Kind = Kind::left_out("note", "notes");
const EDGES: Kind = Kind::left_out("table edge", "table edges");
const SIGNALS: Kind = Kind::left_out("signal or block", "signals and blocks")
    .with_fix("the editor's signal tool can signal the whole layout");
const WIRING: Kind = Kind::left_out("switch motor, sensor or control", "switch motors, sensors and controls");
const INVENTORY: Kind =
    Kind::left_out("car that is only in the inventory", "cars that are only in the inventory");
const UNKNOWN: Kind = Kind::warning(
    "unknown-record",
    "record of an unknown kind is skipped",
    "records of unknown kinds are skipped",
);

#[derive(Default)]
pub struct File {
    pub title: String,
    /// The name of its scale, and the line that gives it.
    pub scale: Option<(String, Range<usize>)>,
    pub room: Option<DVec2>,
    /// The name of each layer that is not shown, by its number.
    pub hidden_layers: BTreeMap<i64, String>,
    pub tracks: Vec<Track>,
    pub structures: Vec<Structure>,
    pub cars: Vec<Car>,
}

/// A part's maker, description and number.
#[derive(Clone, Default)]
pub struct Title(Vec<String>);

impl Title {
    fn new(text: &str) -> Self {
        // Whatever follows the three fields stays together.
        let fields = text.splitn(4, '\t');
        Self(fields.map(|field| Vec::from_iter(field.split_whitespace()).join(" ")).collect())
    }

    /// All of it.
    pub fn whole(&self) -> String {
        Vec::from_iter(self.0.iter().map(String::as_str).filter(|field| !field.is_empty())).join(" ")
    }

    /// Some of its fields; or all of it, if those are empty.
    pub fn fields(&self, range: Range<usize>) -> String {
        let some = Self(self.0.iter().take(range.end).skip(range.start).cloned().collect()).whole();
        if some.is_empty() { self.whole() } else { some }
    }
}

pub struct Track {
    pub span: Range<usize>,
    pub index: i64,
    pub layer: i64,
    pub scale: String,
    pub is_hidden: bool,
    pub is_bridge: bool,
    pub title: Title,
    pub ends: Vec<End>,
    pub form: Form,
}

impl Track {
    /// Its ends, and points along it.
    pub fn points(&self) -> Vec<DVec2> {
        let along = match &self.form {
            Form::Plain(line) | Form::Circle(line) => line.marks(),
            Form::Sectional { .. } | Form::Turntable { .. } => &[],
        };
        self.ends.iter().map(|end| &end.mark).chain(along).map(|mark| mark.at).collect()
    }

    /// How many ends, points of its shape, drawn segments and steps of its paths it has.
    fn weight(&self) -> usize {
        let shape = match &self.form {
            Form::Plain(line) | Form::Circle(line) => line.marks().len(),
            Form::Sectional { segments, paths, .. } => {
                let points = segments.iter().map(|it| it.as_ref().map_or(1, |line| line.marks().len()));
                points.chain(paths.iter().map(|path| path.numbers.len())).sum()
            }
            Form::Turntable { .. } => 0,
        };
        self.ends.len() + shape
    }
}

pub enum Form {
    /// From its first end to its second.
    Plain(Line),
    /// A whole circle, which has no ends though the file gives it two.
    Circle(Line),
    /// A maker's piece. A segment is `None` if it is only drawn.
    Sectional {
        segments: Vec<Option<Line>>,
        paths: Vec<Path>,
        selected: usize,
    },
    Turntable {
        centre: DVec2,
        radius: f64,
        selected: usize,
    },
}

/// One setting of a piece's points: segments counted from 1, negative if reversed, with 0 between routes.
pub struct Path {
    pub name: String,
    pub numbers: Vec<i64>,
}

#[derive(Clone, Copy)]
pub struct End {
    /// Facing out of its piece.
    pub mark: Mark,
    /// The index of what it is joined to.
    pub other: Option<i64>,
    pub level: Level,
}

/// What the file says of the height at an end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    Free,
    Given(f64),
    /// No grade is to be worked out through this end.
    Ignored,
}

pub struct Structure {
    pub span: Range<usize>,
    pub title: Title,
    /// The middle of the rectangle round its drawing, and the direction of its length.
    pub middle: Mark,
    /// Its length and its width, which is no greater.
    pub size: DVec2,
}

pub struct Car {
    pub span: Range<usize>,
    pub index: i64,
    pub layer: i64,
    pub title: Title,
    pub class: i64,
    pub is_locomotive: bool,
    /// Over its couplers, and between its bogies.
    pub length: f64,
    pub wheelbase: f64,
    pub colour: [u8; 3],
    pub middle: Mark,
    /// Its couplers, front first.
    pub ends: [End; 2],
}

/// Whether the text begins as a plan does.
pub fn is_plan(text: &str) -> bool {
    words::lines(text)
        .find(|line| !line.rest().starts_with('#'))
        .is_some_and(|mut line| line.word("").is_ok_and(|word| word == "VERSION") && line.whole("").is_ok())
}

/// All that can be understood of a plan, unless it is not one or is too large.
pub fn read(text: &str, report: &mut Report) -> Option<File> {
    let mut lines = words::lines(text).peekable();
    let (mut file, mut version, mut is_closed, mut last) = (File::default(), None, false, 0..0);
    let mut weight = 0;
    while let Some(mut head) = lines.next() {
        let keyword = head.word("").unwrap_or_default().to_ascii_uppercase();
        if keyword.starts_with('#') {
            continue;
        }
        (is_closed, last) = (is_end(&keyword), head.span.clone());
        let Some(version) = version else {
            version = Some(first_line(&keyword, &mut head, report)?);
            continue;
        };
        if version < 12 && has_free_text(&keyword, &head) {
            let ended = lines.any(|line| line.rest() == "END");
            if !ended {
                report.add(
                    Finding::error(
                        "cut-short",
                        "this note has no `END`, so the rest of the file is lost in it",
                    ),
                    &head.span,
                );
                return Some(file);
            }
        }
        if keyword == "END$TRACKS" {
            break;
        } else if is_closed || file.take_header(&keyword, &mut head) {
            continue;
        }
        let mut body = Vec::new();
        while let Some(line) = lines.next_if(is_in_body) {
            if body.len() == MOST_LINES {
                report.too_much(format!("{MOST_LINES} lines in one record"), &head.span);
                return None;
            }
            body.push(line);
        }
        let is_ended = lines.next_if(|line| !body.is_empty() && is_end(line.rest())).is_some();
        if !is_ended && lines.peek().is_none() && (!body.is_empty() || records::is_track(&keyword)) {
            let finding = Finding::error("cut-short", "the file stops in the middle of this record");
            report
                .add(finding.with_fix("XTrackCAD keeps the save before the last as a .bak file"), &head.span);
            return Some(file);
        }
        let before = file.tracks.len();
        file.take_record(&keyword, head, &body, version, report);
        weight += file.tracks[before..].iter().map(Track::weight).sum::<usize>();
        if file.tracks.len().max(file.structures.len()).max(file.cars.len()) > MOST_RECORDS {
            report.too_much(format!("{MOST_RECORDS} each of tracks, structures and cars"), &last);
            return None;
        } else if weight > MOST_WEIGHT {
            report.too_much(format!("{MOST_WEIGHT} points in the shapes and paths of its track"), &last);
            return None;
        }
    }
    if version.is_none() {
        report.add(Finding::error("not-a-plan", "this file is empty, and not an XTrackCAD plan"), &last);
        return None;
    } else if !is_closed {
        report.add(
            Finding::warning(
                "cut-short",
                "the file has no closing `END`, so some of the plan may be missing",
            ),
            &last,
        );
    }
    Some(file)
}

/// The version that it gives.
fn first_line(keyword: &str, line: &mut Words, report: &mut Report) -> Option<i64> {
    let version = line.whole("").ok().filter(|_| keyword == "VERSION");
    match version {
        None if keyword == "CONTENTS" => {
            let finding =
                Finding::error("not-a-plan", "this is a library of XTrackCAD parts, and not a plan");
            report.add(
                finding.with_fix("open a plan that uses it: each holds its own copy of its parts"),
                &line.span,
            );
        }
        None => report.add(
            Finding::error("not-a-plan", "an XTrackCAD plan begins with `VERSION` and a number"),
            &line.span,
        ),
        Some(version) if version > NEWEST => {
            let message =
                format!("this plan is in version {version} of the format, and is read as version {NEWEST}");
            report.add(Finding::warning("newer-version", message), &line.span);
        }
        Some(_) => {}
    }
    version
}

fn is_end(text: &str) -> bool {
    text.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("END"))
        && (text.len() == 3 || text[3..].starts_with('$'))
}

fn is_in_body(line: &Words) -> bool {
    let word = line.clone().word("").unwrap_or_default();
    let is_keyword = word.len() > 2 && word.starts_with(char::is_alphabetic);
    !is_keyword || ["SUBSEGS", "SUBSEND", "TRK", "ASPECT"].iter().any(|it| it.eq_ignore_ascii_case(word))
}

/// Whether lines of anything at all follow, as they did before notes were quoted.
fn has_free_text(keyword: &str, head: &Words) -> bool {
    match keyword {
        "NOTE" => !head.rest().contains('"'),
        "CAR" => records::has_note(head.clone()).unwrap_or(false),
        _ => false,
    }
}

impl File {
    /// Says whether the line belongs to the header.
    fn take_header(&mut self, keyword: &str, line: &mut Words) -> bool {
        match keyword {
            "TITLE1" => self.title = line.rest().to_owned(),
            "SCALE" => self.scale = line.word("").ok().map(|name| (name.to_owned(), line.span.clone())),
            "ROOMSIZE" => {
                let (width, _, depth) = (line.number(""), line.skip(1), line.number(""));
                self.room = width.ok().zip(depth.ok()).map(DVec2::from);
            }
            "LAYERS" => self.hidden_layers.extend(layers::hidden(line)),
            _ => return ["VERSION", "TITLE2", "MAPSCALE"].contains(&keyword),
        }
        true
    }

    fn take_record(&mut self, keyword: &str, head: Words, body: &[Words], version: i64, report: &mut Report) {
        let span = head.span.clone();
        let read = match keyword {
            "DRAW" | "BZRLIN" => return report.count(DRAWINGS, &span, ""),
            "TEXT" => return report.count(TEXTS, &span, ""),
            "NOTE" => return report.count(NOTES, &span, ""),
            "TABLEEDGE" => return report.count(EDGES, &span, ""),
            "SIGNAL" | "BLOCK" => return report.count(SIGNALS, &span, ""),
            "SWITCHMOTOR" | "SENSOR" | "CONTROL" => return report.count(WIRING, &span, ""),
            "STRUCTURE" => records::structure(head, body, version).map(|it| self.structures.push(it)),
            "CAR" => records::car(head, body, version).map(|car| match car {
                Some(car) => self.cars.push(car),
                None => report.count(INVENTORY, &span, ""),
            }),
            _ if records::is_track(keyword) => {
                records::track(keyword, head, body, version, report).map(|it| self.tracks.push(it))
            }
            _ => return report.count(UNKNOWN, &span, keyword),
        };
        if let Err(Fault { message, span }) = read {
            let message = format!("this {} is damaged: {message}", excerpt(&keyword.to_lowercase()));
            let finding = if records::is_track(keyword) {
                Finding::error("damaged-record", message)
                    .with_fix("mend the line, or delete the record down to its `END`")
            } else {
                Finding::warning("damaged-record", message + "; it is left out")
            };
            report.add(finding, &span);
        }
    }
}
