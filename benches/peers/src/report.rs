//! Figures, their ratios and their targets, as a table or as JSON.

use std::{
    fmt::Display,
    io::{self, Write},
};

use anyhow::{Context, Result};
use serde_json::{Value, json};

/// Prints a result. A reader that has gone away is not an error.
pub fn print(text: impl Display) -> Result<()> {
    match writeln!(io::stdout().lock(), "{text}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// One comparison.
pub struct Table {
    pub title: String,
    pub peer: &'static str,
    pub rows: Vec<Row>,
    pub notes: Vec<String>,
}

/// One figure of both engines. Less is better.
pub struct Row {
    name: String,
    /// Tidewater's and the peer's, from each turn.
    turns: Vec<[f64; 2]>,
    /// The most that the ratio should be.
    target: Option<f64>,
    has_ratio: bool,
}

/// A median, with the least and the most.
struct Spread([f64; 3]);

impl Row {
    pub fn new(name: impl ToString, turns: impl Into<Vec<[f64; 2]>>) -> Self {
        Self { name: name.to_string(), turns: turns.into(), target: None, has_ratio: true }
    }

    /// One that only shows that both did the same work.
    pub fn check(name: impl ToString, both: [f64; 2]) -> Self {
        Self { has_ratio: false, ..Self::new(name, [both]) }
    }

    pub fn at_most(self, ratio: f64) -> Self {
        Self { target: Some(ratio), ..self }
    }

    fn side(&self, side: usize) -> Spread {
        Spread::of(self.turns.iter().map(|turn| turn[side]))
    }

    /// Turn by turn, so that the machine's drift cancels.
    fn ratio(&self) -> Option<Spread> {
        self.has_ratio.then(|| Spread::of(self.turns.iter().map(|[ours, theirs]| ours / theirs)))
    }

    fn is_met(&self) -> Option<bool> {
        Some(self.ratio()?.0[0] <= self.target?)
    }

    fn cells(&self) -> [String; 5] {
        let verdict = self.target.zip(self.is_met()).map(|(target, is_met)| {
            format!("at most {}: {}", rounded(target), if is_met { "met" } else { "MISSED" })
        });
        let ratio = self.ratio().map(|ratio| ratio.text()).unwrap_or_default();
        [self.name.clone(), self.side(0).text(), self.side(1).text(), ratio, verdict.unwrap_or_default()]
    }
}

impl Spread {
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_by(f64::total_cmp);
        let last = values.len() - 1;
        Self([values[last / 2].midpoint(values[last.div_ceil(2)]), values[0], values[last]])
    }

    fn text(&self) -> String {
        let [median, least, most] = self.0.map(rounded);
        if least == most { median } else { format!("{median} ({least} to {most})") }
    }

    fn json(&self) -> Value {
        json!({ "median": self.0[0], "least": self.0[1], "most": self.0[2] })
    }
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    Spread::of(values).0[0]
}

/// Three figures, or all those before the point.
pub fn rounded(value: f64) -> String {
    let places = (2.0 - value.abs().log10().floor()).clamp(0.0, 4.0) as usize;
    let text = format!("{value:.places$}");
    if places == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}

impl Table {
    pub fn text(&self) -> String {
        let heads = ["", "Tidewater", self.peer, "ratio", "target"].map(str::to_owned);
        let rows = Vec::from_iter([heads].into_iter().chain(self.rows.iter().map(Row::cells)));
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let line = |row: &[String; 5]| {
            let cells = row.iter().enumerate().map(|(column, cell)| format!("  {cell:<0$} ", width(column)));
            cells.collect::<String>().trim_end().to_owned()
        };
        let notes = self.notes.iter().map(|note| format!("  {note}"));
        let lines = [self.title.clone()].into_iter().chain(rows.iter().map(line)).chain(notes);
        lines.map(|line| line + "\n").collect()
    }

    pub fn json(&self) -> Value {
        let row = |row: &Row| {
            json!({
                "name": row.name,
                "tidewater": row.side(0).json(),
                "peer": row.side(1).json(),
                "ratio": row.ratio().map(|ratio| ratio.json()),
                "target": row.target,
                "met": row.is_met(),
            })
        };
        let rows = Vec::from_iter(self.rows.iter().map(row));
        json!({ "title": self.title, "peer": self.peer, "rows": rows, "notes": self.notes })
    }
}
