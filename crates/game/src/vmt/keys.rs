//! A material's keys, and the kinds of value that they hold.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use glam::{Affine2, Vec2};
use tidewater_input::{Finding, Remark, Source};
use tidewater_keyvalues::{integer, number, numbers};

/// Where something is written.
#[derive(Clone, Debug)]
pub struct Place {
    /// The file.
    pub source: Arc<Source>,
    /// The bytes of its text.
    pub span: Range<usize>,
}

impl Place {
    /// The finding, placed here.
    pub fn remark(&self, finding: Finding) -> Remark {
        Remark { finding: finding.at(&self.source, self.span.clone()), source: self.source.clone() }
    }
}

/// Values by key. Keys are asked for with their `$` or `%`, in any letter case.
#[derive(Clone, Debug, Default)]
pub struct Keys(BTreeMap<String, (String, Option<Place>)>);

impl Keys {
    /// Adds a key or changes its value.
    pub fn set(&mut self, key: &str, value: &str, place: Option<Place>) {
        self.0.insert(key.to_ascii_lowercase(), (value.to_owned(), place));
    }

    /// Every key in lower case with its value, in order of key.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, (value, _))| (key.as_str(), value.as_str()))
    }

    /// Every key in lower case, in the order of the text.
    pub fn keys_as_written(&self) -> Vec<String> {
        let mut keys = Vec::from_iter(self.0.keys().cloned());
        keys.sort_by_cached_key(|key| self.place_of(key).map(|it| (it.source.name(), it.span.start)));
        keys
    }

    /// The value as it is written.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.0.get(&key.to_ascii_lowercase()).map(|(value, _)| value.as_str())
    }

    /// Where the key is written.
    pub fn place_of(&self, key: &str) -> Option<&Place> {
        self.0.get(&key.to_ascii_lowercase())?.1.as_ref()
    }

    /// The value as a number, or the first number of a list.
    pub fn number(&self, key: &str) -> Option<f64> {
        numbers(self.text(key)?).next()
    }

    /// Whether it is on. The compiler's `%` keys are on only as `1` or `true`, and the others as any whole number
    /// but 0.
    pub fn flag(&self, key: &str) -> bool {
        self.text(key).is_some_and(|value| match key.starts_with('%') {
            true => value == "1" || value.eq_ignore_ascii_case("true"),
            false => integer(value) != 0,
        })
    }

    /// A list such as `[1 2]`. A lone number fills it, and a short list ends in zeros.
    pub fn vector<const N: usize>(&self, key: &str) -> Option<[f32; N]> {
        let value = self.text(key)?.trim();
        let given = Vec::from_iter(numbers(value).take(N).map(narrow));
        let is_lone = given.len() == 1 && !value.starts_with(['[', '{']);
        let rest = if is_lone { given[0] } else { 0.0 };
        (!given.is_empty()).then(|| std::array::from_fn(|part| given.get(part).copied().unwrap_or(rest)))
    }

    /// A colour from 0 to 1, still gamma encoded. `{255 0 0}` and `[1 0 0]` are the same.
    pub fn colour(&self, key: &str) -> Option<[f32; 3]> {
        let most = if self.text(key)?.trim_start().starts_with('{') { 255.0 } else { 1.0 };
        Some(self.vector(key)?.map(|part| part / most))
    }

    /// What `center .5 .5 scale 1 1 rotate 0 translate 0 0`, or a matrix of 16 numbers, does to a uv.
    pub fn transform(&self, key: &str) -> Option<Affine2> {
        let value = self.text(key)?;
        if value.trim_start().starts_with('[') {
            let rows: [f32; 16] = numbers(value).map(narrow).collect::<Vec<_>>().try_into().ok()?;
            return Some(Affine2::from_cols_array(&[0, 4, 1, 5, 3, 7].map(|index| rows[index])));
        }
        let words = Vec::from_iter(value.split_whitespace());
        let pair = |name: &str, usual: f32| {
            let at = words.iter().position(|word| word.eq_ignore_ascii_case(name));
            let part = |nth: usize| Some(narrow(number(words.get(at? + nth)?)));
            Vec2::new(part(1).unwrap_or(usual), part(2).unwrap_or(usual))
        };
        let (centre, angle) = (pair("center", 0.5), pair("rotate", 0.0).x.to_radians());
        let placed =
            Affine2::from_scale_angle_translation(pair("scale", 1.0), angle, centre + pair("translate", 0.0));
        Some(placed * Affine2::from_translation(-centre)).filter(Affine2::is_finite)
    }

    /// Whether a proxy's setting names this key of its material.
    pub(crate) fn names(&self, setting: &str, key: &str) -> bool {
        self.text(setting).is_some_and(|value| value.trim().eq_ignore_ascii_case(key))
    }
}

/// Keeps a number finite.
fn narrow(number: f64) -> f32 {
    (number as f32).clamp(f32::MIN, f32::MAX)
}
