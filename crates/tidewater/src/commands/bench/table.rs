//! A benchmark's results, as text and as JSON.

use serde_json::{Map, Value, json};

/// Named numbers, in the order that they are printed.
pub(super) type Figures = Vec<(String, f64)>;

pub(super) fn named<const N: usize>(figures: [(&str, f64); N]) -> Figures {
    figures.map(|(name, value)| (name.to_owned(), value)).into()
}

/// One benchmark's figures: for each case, the same named numbers.
pub(super) struct Table {
    pub title: String,
    pub cases: Vec<(String, Figures)>,
}

impl Table {
    pub(super) fn json(&self) -> Value {
        let figures = |figures: &[(String, f64)]| {
            Map::from_iter(figures.iter().map(|(name, value)| (name.clone(), json!(value))))
        };
        let cases = Map::from_iter(self.cases.iter().map(|(name, own)| (name.clone(), figures(own).into())));
        json!({ "title": self.title, "cases": cases })
    }

    /// A column for each case, and a row for each figure that any of them has.
    pub(super) fn text(&self) -> String {
        let mut rows: Vec<&str> = Vec::new();
        for (name, _) in self.cases.iter().flat_map(|(_, figures)| figures) {
            if !rows.contains(&name.as_str()) {
                rows.push(name);
            }
        }
        let widths = Vec::from_iter(self.cases.iter().map(|(name, _)| (name.chars().count() + 1).max(14)));
        let line = |name: &str, cells: Vec<String>| {
            let start = format!("  {name:<30}");
            cells.iter().zip(&widths).fold(start, |line, (cell, &width)| format!("{line}{cell:>width$}"))
        };
        let cell = |row: &str, figures: &[(String, f64)]| match figures.iter().find(|(name, _)| name == row) {
            Some((_, value)) if value.fract() == 0.0 || *value >= 100.0 => format!("{value:.0}"),
            Some((_, value)) => format!("{value:.2}"),
            None => "-".to_owned(),
        };
        let mut lines =
            vec![self.title.clone(), line("", self.cases.iter().map(|(name, _)| name.clone()).collect())];
        lines.extend(rows.iter().map(|row| {
            line(&worded(row), self.cases.iter().map(|(_, figures)| cell(row, figures)).collect())
        }));
        lines.join("\n") + "\n"
    }
}

/// A figure's name in JSON as words, with its unit last.
fn worded(name: &str) -> String {
    const UNITS: [(&str, &str); 7] =
        [("s", "s"), ("ms", "ms"), ("us", "µs"), ("ns", "ns"), ("mb", "MB"), ("km", "km"), ("percent", "%")];
    let unit = |word: &str| UNITS.iter().find(|(own, _)| *own == word).map(|(_, unit)| *unit);
    let words = name.split('_').filter(|word| unit(word).is_none());
    let words = Vec::from_iter(words.map(|word| if word == "cpu" { "processor" } else { word })).join(" ");
    name.split('_').filter_map(unit).fold(words, |words, unit| format!("{words}, {unit}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_widens_its_column() {
        let case = |name: &str| (name.to_owned(), named([("steps", 7.0)]));
        let text =
            Table { title: "PVS".to_owned(), cases: vec![case("city"), case("d1_trainstation_01")] }.text();
        let lines = Vec::from_iter(text.lines());
        assert_eq!(lines[1].trim(), "city d1_trainstation_01");
        assert_eq!(lines[1].len(), lines[2].len());
    }

    #[test]
    fn a_figure_is_named_in_words_with_its_unit_last() {
        let worded = ["worst_cpu_ms", "most_mb_sent", "draws"].map(super::worded);
        assert_eq!(worded, ["worst processor, ms", "most sent, MB", "draws"]);
    }
}
