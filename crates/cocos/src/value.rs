//! What a material gives a property or a macro, and the many ways in which a user may write it.

use std::sync::Arc;

use tidewater_glsl::{Macro, MacroKind};
use tidewater_input::excerpt;
use tidewater_material::Setting;

use crate::{effect::Slot, picture::Picture, report::listed};

#[derive(Clone, Debug)]
pub enum Value {
    /// As the user gave them, and so not yet squared.
    Numbers(Vec<f64>),
    Picture(Arc<Picture>),
    /// A macro's text.
    Text(String),
    /// Back to the effect's default, whatever the material's file says.
    Unset,
}

/// "1 number" or "3 numbers".
pub fn counted(count: usize) -> String {
    tidewater_input::counted(count, "number")
}

fn described(setting: &Setting) -> String {
    match setting {
        Setting::Switch(on) => format!("`{on}`"),
        Setting::Numbers(numbers) if numbers.len() == 1 => format!("`{}`", numbers[0]),
        Setting::Numbers(numbers) => counted(numbers.len()),
        Setting::Text(text) => format!("`{}`", excerpt(text)),
    }
}

/// The numbers of a setting, if they fit the slot.
pub fn numbers_for(slot: &Slot, setting: &Setting) -> Result<Vec<f64>, String> {
    let length = slot.components.len();
    let parsed = match setting {
        Setting::Switch(on) => Some(vec![f64::from(*on)]),
        Setting::Numbers(numbers) => Some(numbers.clone()),
        Setting::Text(text) => match text.trim().strip_prefix('#') {
            Some(digits) => hexadecimal(digits),
            None => {
                let words = text.split([',', ' ', '[', ']', '(', ')']).filter(|word| !word.is_empty());
                words.map(|word| word.parse().ok()).collect()
            }
        },
    };
    let mut numbers = parsed.unwrap_or_default();
    let is_hexadecimal = matches!(setting, Setting::Text(text) if text.trim().starts_with('#'));
    if (slot.is_colour() || slot.is_linear || is_hexadecimal)
        && matches!((numbers.len(), length), (3, 4) | (4, 3))
    {
        numbers.resize(length, 1.0);
    }
    if !numbers.iter().all(|&number| (number as f32).is_finite()) {
        Err(format!("`{}` takes finite numbers that fit in 32 bits", slot.name))
    } else if slot.fits(numbers.len()) {
        Ok(numbers)
    } else {
        let takes =
            if slot.is_colour() { "3 or 4 numbers from 0 to 1, or #rrggbb".to_owned() } else { slot.takes() };
        Err(format!("`{}` takes {takes}, not {}", slot.name, described(setting)))
    }
}

fn hexadecimal(digits: &str) -> Option<Vec<f64>> {
    let digits: Vec<_> = digits.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    match digits.len() {
        3 | 4 => Some(digits.iter().map(|&digit| f64::from(digit) / 15.0).collect()),
        6 | 8 => Some(digits.chunks(2).map(|pair| f64::from(pair[0] * 16 + pair[1]) / 255.0).collect()),
        _ => None,
    }
}

/// The text that a setting gives a macro, if the macro may have it.
pub fn text_for(own: &Macro, setting: &Setting) -> Result<String, String> {
    let word = match setting {
        Setting::Switch(on) => on.to_string(),
        Setting::Numbers(numbers) if numbers.len() == 1 => numbers[0].to_string(),
        Setting::Numbers(_) => String::new(),
        Setting::Text(text) => text.trim().to_owned(),
    };
    let number = match word.to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" => Some(1),
        "false" | "off" | "no" => Some(0),
        other => other.parse::<i32>().ok(),
    };
    let within = |least, most| number.filter(|it| (least..=most).contains(it)).map(|it| it.to_string());
    let text = match &own.kind {
        MacroKind::Switch => within(0, 1),
        MacroKind::Range([least, most]) => within(*least, *most),
        MacroKind::Options(options) => {
            let is_alike = |option: &&String| {
                option.eq_ignore_ascii_case(&word)
                    || option.parse::<f64>().is_ok_and(|it| word.parse() == Ok(it))
            };
            options.iter().find(|option| **option == word).or(options.iter().find(is_alike)).cloned()
        }
    };
    text.ok_or_else(|| {
        let takes = match &own.kind {
            MacroKind::Switch => "true or false".to_owned(),
            MacroKind::Range([least, most]) => format!("a whole number from {least} to {most}"),
            MacroKind::Options(options) => format!("one of {}", listed(options)),
        };
        format!("`{}` takes {takes}, not {}", own.name, described(setting))
    })
}

/// Whether `#if` takes a macro's text as true.
pub fn is_on(text: &str) -> bool {
    !matches!(text, "0" | "false" | "")
}

/// A macro's text as its control has it.
pub fn macro_setting(own: &Macro, text: &str) -> Setting {
    match own.kind {
        MacroKind::Switch => Setting::Switch(is_on(text)),
        MacroKind::Range([least, _]) => Setting::Numbers(vec![text.parse().unwrap_or(least.into())]),
        MacroKind::Options(_) => Setting::Text(text.to_owned()),
    }
}
