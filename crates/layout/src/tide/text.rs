//! Writing TOML: one key a line, with every number as short as will read back exactly.

use glam::DVec2;
use toml_edit::Value;

use crate::Spot;

pub(super) fn number(value: f64) -> String {
    if value == 0.0 || (1e-5..1e15).contains(&value.abs()) {
        (value + 0.0).to_string()
    } else {
        format!("{value:e}")
    }
}

pub(super) fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

pub(super) fn list(values: impl Iterator<Item = String>) -> String {
    format!("[{}]", values.collect::<Vec<_>>().join(", "))
}

pub(super) fn numbers(values: &[f64]) -> String {
    list(values.iter().copied().map(number))
}

/// A list with one element a line.
pub(super) fn column(values: impl Iterator<Item = String>) -> String {
    values.fold("[\n".to_owned(), |text, value| text + "  " + &value + ",\n") + "]"
}

pub(super) fn points(points: &[DVec2]) -> String {
    let each = points.iter().map(|point| numbers(&point.to_array()));
    if points.len() <= 4 { list(each) } else { column(each) }
}

pub(super) fn hex([red, green, blue]: [u8; 3]) -> String {
    quoted(&format!("#{red:02x}{green:02x}{blue:02x}"))
}

pub(super) fn spot(spot: Spot) -> String {
    list([spot.plan.x, spot.plan.y].into_iter().chain(spot.height).map(number))
}

#[derive(Default)]
pub(super) struct Text(pub String);

impl Text {
    pub(super) fn heading(&mut self, heading: &str) -> &mut Self {
        self.0.extend(["\n", heading, "\n"]);
        self
    }

    pub(super) fn raw(&mut self, key: &str, value: String) -> &mut Self {
        self.0.extend([key, " = ", &value, "\n"]);
        self
    }

    pub(super) fn optional(&mut self, key: &str, value: Option<String>) -> &mut Self {
        match value {
            Some(value) => self.raw(key, value),
            None => self,
        }
    }

    pub(super) fn text(&mut self, key: &str, text: &str) -> &mut Self {
        self.raw(key, quoted(text))
    }

    pub(super) fn number(&mut self, key: &str, value: impl Into<Option<f64>>) -> &mut Self {
        self.optional(key, value.into().map(number))
    }

    /// A key that is false unless it is given.
    pub(super) fn flag(&mut self, key: &str, is_set: bool) -> &mut Self {
        self.optional(key, is_set.then(|| true.to_string()))
    }

    pub(super) fn unless(&mut self, default: f64, key: &str, value: f64) -> &mut Self {
        self.number(key, (value != default).then_some(value))
    }
}
