//! The portal graph, and the `.prt` file that holds one.

use std::{fmt::Write, ops::Range};

use glam::DVec3;
use tidewater_input::{Finding, Source, excerpt};

/// The most clusters in a file. A bit for each pair of them is 128 MiB.
pub const MOST_CLUSTERS: usize = 32_768;
/// The most portals in a file, which is twice what VVIS takes.
pub const MOST_PORTALS: usize = 65_536;
/// The most corners of a portal in a file, which is twice what VVIS takes.
pub const MOST_POINTS: usize = 128;
/// The furthest that a corner may be along any axis, in units: four times the reach of Source's world.
const FURTHEST: f64 = 65_536.0;

const CODE: &str = "bad-portal-file";
const GIVE_VBSPS: &str = "give the .prt file that VBSP wrote beside the map, or the .vmf itself";
const COMPILE_AGAIN: &str = "compile the map again, so that VBSP writes the file anew";

/// A convex opening between two clusters.
#[derive(Clone, Debug, PartialEq)]
pub struct Portal {
    /// The clusters on its two sides.
    pub clusters: [u32; 2],
    /// Its corners in Hammer units, clockwise as seen from the first cluster.
    pub points: Vec<DVec3>,
}

/// A map's open space, as clusters and the portals between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Portals {
    /// How many clusters there are. They are numbered from 0.
    pub clusters: usize,
    /// Each opening, once.
    pub portals: Vec<Portal>,
}

impl Portals {
    /// Reads a `.prt` file. The first mistake ends the reading, since a graph with a portal missing would hide
    /// what can be seen.
    pub fn read(source: &Source) -> Result<Self, Box<Finding>> {
        let mut words = Words { source, last: 0..0 };
        words.header()?;
        let clusters = words.count("clusters", MOST_CLUSTERS)?;
        let count = words.count("portals", MOST_PORTALS)?;
        let mut portals = Vec::new();
        while portals.len() < count {
            if words.is_at_end() {
                let message = format!("the file ends after {} of its {count} portals", portals.len());
                return Err(words.mistake(message, COMPILE_AGAIN));
            }
            portals.push(words.portal(clusters)?);
        }
        match words.next() {
            Some(_) => {
                Err(words.mistake(format!("there is more after the file's {count} portals"), COMPILE_AGAIN))
            }
            None => Ok(Self { clusters, portals }),
        }
    }

    /// The text of a `.prt` file, which Hammer and VVIS read.
    pub fn to_prt(&self) -> String {
        let mut text = format!("PRT1\n{}\n{}\n", self.clusters, self.portals.len());
        for Portal { clusters: [first, second], points } in &self.portals {
            // Writing to a string cannot fail.
            let _ = write!(text, "{} {first} {second} ", points.len());
            for point in points {
                // Adding zero turns -0 into 0.
                let [x, y, z] = point.to_array().map(|value| (value * 1e6).round() / 1e6 + 0.0);
                let _ = write!(text, "({x} {y} {z} ) ");
            }
            text.push('\n');
        }
        text
    }
}

/// The file's words, in turn. Brackets count as space.
struct Words<'a> {
    source: &'a Source,
    last: Range<usize>,
}

fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '(' | ')')
}

impl<'a> Words<'a> {
    fn next(&mut self) -> Option<&'a str> {
        let text = self.source.text();
        let start = self.last.end + text[self.last.end..].find(|character| !is_space(character))?;
        self.last = start..text[start..].find(is_space).map_or(text.len(), |length| start + length);
        Some(&text[self.last.clone()])
    }

    fn is_at_end(&self) -> bool {
        self.source.text()[self.last.end..].chars().all(is_space)
    }

    fn mistake(&self, message: String, fix: &str) -> Box<Finding> {
        Box::new(Finding::error(CODE, message).with_fix(fix).at(self.source, self.last.clone()))
    }

    fn header(&mut self) -> Result<(), Box<Finding>> {
        let message = match self.next() {
            Some(word) if word.eq_ignore_ascii_case("PRT1") => return Ok(()),
            Some(word) if word.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("PRT")) => {
                format!(
                    "this is a `{}` portal file, from another engine's compiler; only `PRT1` is read",
                    excerpt(word)
                )
            }
            Some(word) => format!("a portal file begins with `PRT1`, not `{}`", excerpt(word)),
            None => "the portal file is empty".to_owned(),
        };
        Err(self.mistake(message, GIVE_VBSPS))
    }

    fn number<T: std::str::FromStr>(&mut self, what: &str) -> Result<T, Box<Finding>> {
        let Some(word) = self.next() else {
            return Err(self.mistake(format!("the file ends where {what} should be"), COMPILE_AGAIN));
        };
        word.parse()
            .map_err(|_| self.mistake(format!("expected {what}, not `{}`", excerpt(word)), COMPILE_AGAIN))
    }

    fn count(&mut self, things: &str, most: usize) -> Result<usize, Box<Finding>> {
        let count: u64 = self.number(&format!("the number of {things}"))?;
        if count > most as u64 {
            let message = format!("there are {count} {things}, and the limit is {most}");
            return Err(
                self.mistake(message, "make small and rounded brushes `func_detail`, and compile again")
            );
        }
        Ok(count as usize)
    }

    fn portal(&mut self, clusters: usize) -> Result<Portal, Box<Finding>> {
        let corners = self.count("corners", MOST_POINTS)?;
        if self.source.text()[self.last.end..].trim_start_matches([' ', '\t']).starts_with(['\r', '\n']) {
            let message = "expected a portal, not a number alone; Quake III's portal files are not read";
            return Err(self.mistake(message.to_owned(), GIVE_VBSPS));
        } else if corners < 3 {
            return Err(
                self.mistake(format!("a portal needs at least 3 corners, not {corners}"), COMPILE_AGAIN)
            );
        }
        let line = self.source.line_at(self.last.start);
        let first = self.last.clone();
        let clusters = [self.cluster(clusters)?, self.cluster(clusters)?];
        let mut points = Vec::with_capacity(corners);
        for _ in 0..corners {
            points.push(DVec3::new(self.coordinate()?, self.coordinate()?, self.coordinate()?));
        }
        if self.source.line_at(self.last.start) != line {
            self.last = first;
            return Err(
                self.mistake(format!("this line has fewer than its {corners} corners"), COMPILE_AGAIN)
            );
        }
        Ok(Portal { clusters, points })
    }

    fn cluster(&mut self, clusters: usize) -> Result<u32, Box<Finding>> {
        let cluster: u32 = self.number("a cluster's number")?;
        if cluster as usize >= clusters {
            let message = format!("there is no cluster {cluster}: the file has {clusters}, numbered from 0");
            return Err(self.mistake(message, COMPILE_AGAIN));
        }
        Ok(cluster)
    }

    fn coordinate(&mut self) -> Result<f64, Box<Finding>> {
        let value: f64 = self.number("a coordinate")?;
        if value.abs() <= FURTHEST {
            return Ok(value);
        }
        Err(self.mistake(format!("a coordinate must be within {FURTHEST} units of 0"), COMPILE_AGAIN))
    }
}
