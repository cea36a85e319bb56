//! Model scales, and lengths as a modeller writes them.
//!
//! A layout is always held at full size. Its scale only changes how lengths are told, and what is thought tight.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use tidewater_input::{excerpt, nearest};

/// Metres in an inch.
pub const INCH: f64 = 0.0254;

/// Each scale's name, its ratio, and the model's gauge in millimetres.
const NAMED: &[(&str, f64, f64)] = &[
    ("T", 450.0, 3.2),
    ("Z", 220.0, 6.5),
    ("N", 160.0, 9.0),
    ("Nm", 160.0, 6.5),
    ("Nn3", 160.0, 6.5),
    ("2mm(FS)", 152.0, 9.42),
    ("N(JP)", 150.0, 9.0),
    ("N(UK)", 148.0, 9.0),
    ("TT", 120.0, 12.0),
    ("TTn3.5", 120.0, 9.0),
    ("TTm", 120.0, 9.0),
    ("TTe", 120.0, 6.5),
    ("TTi", 120.0, 4.5),
    ("HO", 87.1, 16.5),
    ("HOn3.5", 87.1, 12.0),
    ("HOm", 87.1, 12.0),
    ("HOn3", 87.1, 10.5),
    ("HOn30", 87.1, 9.0),
    ("HOe", 87.1, 9.0),
    ("HOn2", 87.1, 7.0),
    ("HOf", 87.1, 6.5),
    ("OO", 76.2, 16.5),
    ("EM", 76.2, 18.2),
    ("P4", 76.2, 18.83),
    ("OO9", 76.2, 9.0),
    ("S", 64.0, 22.2),
    ("Sn3.5", 64.0, 16.5),
    ("Sn3", 64.0, 14.3),
    ("Sn30", 64.0, 11.9),
    ("Sn2", 64.0, 9.0),
    ("O", 48.0, 31.75),
    ("P48", 48.0, 29.9),
    ("On3.5", 48.0, 22.2),
    ("On3", 48.0, 19.05),
    ("On30", 48.0, 16.5),
    ("On2", 48.0, 12.7),
    ("On18", 48.0, 9.0),
    ("O(EU)", 45.0, 32.0),
    ("O(Fine)", 43.5, 32.0),
    ("O(SpecialFine)", 43.5, 31.2),
    ("ScaleSeven", 43.5, 33.0),
    ("On14mm", 43.5, 14.0),
    ("Gauge 1", 32.0, 45.0),
    ("LEGO", 24.0, 37.6),
    ("G", 22.5, 45.0),
    ("Gn15", 22.5, 16.5),
    ("F", 20.32, 70.6),
    ("Gn3", 20.0, 45.0),
];

/// How much smaller a model is than the railway that it shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    ratio: f64,
    /// Its name, and the model's gauge in millimetres.
    named: Option<(&'static str, f64)>,
}

impl Scale {
    /// The railway itself.
    pub const FULL: Self = Self { ratio: 1.0, named: None };

    /// The ratios that a scale may have.
    pub(crate) const RATIOS: RangeInclusive<f64> = 1.0..=10_000.0;

    /// Every scale that has a name, from the smallest models up.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMED.iter().map(|&(name, ratio, gauge)| Self { ratio, named: Some((name, gauge)) })
    }

    /// The scale with this name, in any letter case, and with a nought or a letter O, as in H0 and HO.
    pub fn named(name: &str) -> Option<Self> {
        let plain = |name: &str| name.to_lowercase().replace('0', "o").replace(' ', "");
        let wanted = plain(if matches!(name.trim(), "1" | "I" | "1/32") { "Gauge 1" } else { name });
        Self::all().find(|scale| scale.name().is_some_and(|name| plain(name) == wanted))
    }

    /// One to `ratio`, if that is within [`Scale::RATIOS`].
    pub fn of_ratio(ratio: f64) -> Option<Self> {
        Self::RATIOS.contains(&ratio).then_some(Self { ratio, named: None })
    }

    /// A full-size length over the model's.
    pub fn ratio(self) -> f64 {
        self.ratio
    }

    /// Its name, unless it is a bare ratio.
    pub fn name(self) -> Option<&'static str> {
        self.named.map(|(name, _)| name)
    }

    /// The gauge of its track in metres at full size, unless it is a bare ratio.
    pub fn gauge(self) -> Option<f64> {
        self.named.map(|(_, gauge)| (gauge * self.ratio).round() / 1e3)
    }

    /// Whether it is smaller than the railway itself.
    pub fn is_model(self) -> bool {
        self.ratio > 1.0
    }
}

/// Its name, or else its ratio, as in `1:87`.
impl fmt::Display for Scale {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.name() {
            Some(name) => out.write_str(name),
            None => write!(out, "1:{}", self.ratio),
        }
    }
}

/// From a name, `1:87`, `1/87`, `87` or `full`.
impl FromStr for Scale {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let ratio = text.split_once([':', '/']).filter(|(one, _)| one.trim() == "1").map_or(text, |it| it.1);
        // The names 0, 00 and 009 look like numbers.
        if let Some(ratio) = ratio.trim().replace(',', ".").parse().ok().filter(|_| !text.starts_with('0')) {
            let (least, most) = Self::RATIOS.into_inner();
            return Self::of_ratio(ratio).ok_or(format!("a scale must be from 1:{least} to 1:{most}"));
        }
        Self::named(text).or(text.eq_ignore_ascii_case("full").then_some(Self::FULL)).ok_or_else(|| {
            let hint = nearest(text, NAMED.iter().map(|scale| scale.0)).unwrap_or("HO");
            format!("`{}` is not a scale: give a name such as {hint}, or a ratio such as 1:87", excerpt(text))
        })
    }
}

/// The units in which lengths are told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Units {
    /// Millimetres for a model, and metres at full size.
    #[default]
    Metric,
    /// Inches for a model, and feet at full size.
    Inches,
}

impl Units {
    /// Each with its name in files.
    pub const NAMES: [(&'static str, Self); 2] = [("metric", Self::Metric), ("inches", Self::Inches)];
}

/// A way to tell full-size lengths: at some scale, in some units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measure {
    /// The scale.
    pub scale: Scale,
    /// The units.
    pub units: Units,
}

impl Measure {
    /// The unit's symbol.
    pub fn unit(self) -> &'static str {
        self.row().0
    }

    /// The full-size metres that one unit stands for.
    pub fn metres(self) -> f64 {
        self.row().1 * self.scale.ratio
    }

    /// The decimal places that are worth giving.
    pub fn decimals(self) -> usize {
        self.row().2
    }

    /// A full-size length as a bare number of units, with no trailing noughts.
    pub fn number(self, metres: f64) -> String {
        decimal(metres / self.metres(), self.decimals())
    }

    /// A full-size length with its unit, as in `457.2 mm`.
    pub fn text(self, metres: f64) -> String {
        format!("{} {}", self.number(metres), self.unit())
    }

    /// The same to about three figures, as in `457 mm`.
    pub fn brief(self, metres: f64) -> String {
        format!("{} {}", self.brief_number(metres), self.unit())
    }

    /// The same without its unit.
    pub fn brief_number(self, metres: f64) -> String {
        let units = metres / self.metres();
        decimal(
            units,
            self.decimals().min(usize::from(units.abs() < 100.0) + usize::from(units.abs() < 10.0)),
        )
    }

    fn row(self) -> (&'static str, f64, usize) {
        match (self.units, self.scale.is_model()) {
            (Units::Metric, true) => ("mm", 1e-3, 1),
            (Units::Metric, false) => ("m", 1.0, 2),
            (Units::Inches, true) => ("in", INCH, 2),
            (Units::Inches, false) => ("ft", 12.0 * INCH, 1),
        }
    }
}

/// A number to at most so many decimal places, with no trailing noughts and no sign on nothing.
pub fn decimal(value: f64, places: usize) -> String {
    let text = format!("{value:.places$}");
    let text = if places > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}
