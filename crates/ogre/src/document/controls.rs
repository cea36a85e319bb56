//! The user's changes to a material, by name.

use std::path::Path;

use tidewater_input::{Speller, excerpt};
use tidewater_material::{Control, Setting, Widget};

use super::{
    Document,
    fields::{AS_WRITTEN, Field, LIT, PASS, UNIT},
    images::{built_in, locate},
};
use crate::{
    limits,
    meaning::SWITCHES,
    model::{Image, Technique},
};

impl Document {
    /// Those of the chosen technique. After the first pass, names start `pass2.`; after a pass's first unit, they
    /// end in its number, as in `texture2`.
    pub fn controls(&self) -> Vec<Control> {
        let mut controls = self.defaults();
        for control in &mut controls {
            if let Some(value) = self.changes.get(&(self.material, control.name.clone())) {
                (control.is_changed, control.value) = (*value != control.value, value.clone());
            }
        }
        let mut is_lit = true;
        for control in &mut controls {
            if control.name.ends_with("lighting") {
                is_lit = control.value == Setting::Switch(true);
            }
            control.is_shown = is_lit || control.parent.is_none();
        }
        controls
    }

    /// Changes a control in each of this material's techniques that has it. Letter case is free, text may spell
    /// numbers, a switch or `#rrggbb`, and one number does for all of a vector's.
    pub fn set(&mut self, name: &str, value: Setting) -> Result<(), String> {
        let (controls, plain) = (self.defaults(), plain_name(name));
        let Some(control) = controls.iter().find(|control| control.name == plain) else {
            let fix = Speller::default().fix(&plain, controls.iter().map(|control| &*control.name));
            let fix = fix.map(|fix| format!("; {fix}")).unwrap_or_default();
            return Err(format!(
                "`{}` has nothing called `{}`{fix}",
                excerpt(&self.current().name),
                excerpt(name)
            ));
        };
        let value = match (&control.widget, value) {
            (_, value) if value == control.value => Ok(value),
            (Widget::Texture, Setting::Text(text)) => self.texture(text),
            (_, value) => suited(control, value),
        };
        let (value, key) = (value.map_err(|why| format!("`{plain}` {why}"))?, (self.material, plain));
        if value == control.value {
            self.changes.remove(&key);
        } else {
            self.changes.insert(key, value);
        }
        Ok(())
    }

    /// Takes a control back to what the script says.
    pub fn reset(&mut self, name: &str) {
        self.changes.remove(&(self.material, plain_name(name)));
    }

    /// The controls that differ from the script, as [`set`](Self::set) takes them.
    pub fn changes(&self) -> Vec<(String, Setting)> {
        self.controls().into_iter().filter(|it| it.is_changed).map(|it| (it.name, it.value)).collect()
    }

    /// A technique of the material, with the changes made.
    pub(super) fn changed(&self, index: usize) -> Technique {
        fn change<T>(document: &Document, fields: &[Field<T>], target: &mut T, at: (usize, usize)) {
            for field in fields {
                if let Some(value) = document.changes.get(&(document.material, name(field.name, at))) {
                    (field.set)(target, value);
                }
            }
        }
        let mut technique = self.current().techniques[index].clone();
        for (number, pass) in technique.passes.iter_mut().enumerate().filter(|_| !self.changes.is_empty()) {
            change(self, PASS, pass, (number, 0));
            pass.units.iter_mut().enumerate().for_each(|(it, unit)| change(self, UNIT, unit, (number, it)));
        }
        technique
    }

    fn defaults(&self) -> Vec<Control> {
        let passes = self.current().techniques.get(self.technique()).map_or(&[][..], |it| &it.passes);
        let mut controls = Vec::new();
        for (number, pass) in passes.iter().enumerate().take(limits::PASSES) {
            controls.extend(PASS.iter().map(|field| control(field, pass, (number, 0))));
            for (index, unit) in pass.units.iter().enumerate().take(limits::UNITS) {
                controls.extend(UNIT.iter().map(|field| control(field, unit, (number, index))));
            }
        }
        controls
    }

    /// A path from the current folder is made absolute, since the script's names are looked for elsewhere.
    fn texture(&self, text: String) -> Result<Setting, String> {
        if text.is_empty() || built_in(&text).is_some() {
            Ok(Setting::Text(text))
        } else if let Some(path) = std::path::absolute(&text).ok().filter(|_| Path::new(&text).is_file()) {
            Ok(Setting::Text(path.to_string_lossy().into_owned()))
        } else if locate(&self.shared.finder, &Image::Cube(text.clone())).iter().any(Result::is_ok) {
            Ok(Setting::Text(text))
        } else {
            Err(format!("takes an image, and `{text}` cannot be found"))
        }
    }
}

fn name(field: &str, (pass, unit): (usize, usize)) -> String {
    let prefix = if pass == 0 { String::new() } else { format!("pass{}.", pass + 1) };
    if unit == 0 { format!("{prefix}{field}") } else { format!("{prefix}{field}{}", unit + 1) }
}

/// Without the numbers that the first pass and the first unit need not have.
fn plain_name(typed: &str) -> String {
    let name = typed.trim().to_lowercase().replace('-', "_");
    let name = name.strip_prefix("pass1.").unwrap_or(&name);
    name.strip_suffix('1').filter(|rest| rest.ends_with(char::is_alphabetic)).unwrap_or(name).to_owned()
}

fn control<T>(field: &Field<T>, target: &T, at @ (pass, unit): (usize, usize)) -> Control {
    let (mut widget, value) = ((field.widget)(), (field.get)(target));
    match (&mut widget, &value) {
        (Widget::Options(words), Setting::Text(word)) if word == AS_WRITTEN => words.insert(0, word.clone()),
        // A slider must reach what the script says.
        (Widget::Numbers { range: Some(range), .. }, Setting::Numbers(numbers)) => {
            *range = numbers.iter().fold(*range, |[least, most], it| [least.min(*it), most.max(*it)]);
        }
        _ => {}
    }
    let mut label = if unit == 0 { field.label.to_owned() } else { format!("{} {}", field.label, unit + 1) };
    if pass > 0 {
        label = format!("Pass {}: {}", pass + 1, label.to_lowercase());
    }
    let parent = LIT.contains(&field.name).then(|| name("lighting", at));
    let tooltip = Some(field.tooltip.to_owned());
    Control {
        name: name(field.name, at),
        label,
        tooltip,
        widget,
        value,
        is_changed: false,
        parent,
        is_shown: true,
    }
}

/// The value in the form that the control has, or the end of a sentence about the control.
fn suited(control: &Control, value: Setting) -> Result<Setting, String> {
    let text = match &value {
        Setting::Switch(is_on) => (if *is_on { "on" } else { "off" }).to_owned(),
        Setting::Numbers(numbers) => Vec::from_iter(numbers.iter().map(f64::to_string)).join(" "),
        Setting::Text(text) => text.trim().to_lowercase(),
    };
    let wrong = |wanted: &str| format!("takes {wanted}, and not `{}`", excerpt(&text));
    match (&control.widget, &control.value) {
        (Widget::Switch, _) => {
            let found = SWITCHES.iter().chain(&[("1", true), ("0", false)]).find(|(word, _)| *word == text);
            found.map(|(_, is_on)| Setting::Switch(*is_on)).ok_or_else(|| wrong("`on` or `off`"))
        }
        (Widget::Options(words), _) if words.contains(&text) => Ok(Setting::Text(text)),
        (Widget::Options(words), _) => {
            let fix = Speller::default().fix(&text, words.iter().map(String::as_str)).unwrap_or_default();
            Err(format!("cannot be `{}`; {fix}", excerpt(&text)))
        }
        (Widget::Colour, Setting::Numbers(own)) => {
            let colour = match hex(&text).or_else(|| numbers(&text)).unwrap_or_default()[..] {
                [grey] => [grey, grey, grey, *own.get(3).unwrap_or(&1.0)],
                [red, green, blue] => [red, green, blue, *own.get(3).unwrap_or(&1.0)],
                [red, green, blue, alpha] => [red, green, blue, alpha],
                _ => return Err(wrong("three or four numbers from 0 to 1, or `#rrggbb`")),
            };
            Ok(Setting::Numbers(colour[..own.len()].to_vec()))
        }
        (_, Setting::Numbers(own)) => match numbers(&text).unwrap_or_default() {
            one if one.len() == 1 => Ok(Setting::Numbers(one.repeat(own.len()))),
            all if all.len() == own.len() => Ok(Setting::Numbers(all)),
            _ => Err(wrong(if own.len() == 1 { "a number" } else { "one number or two" })),
        },
        _ => Err(wrong("the path of an image")),
    }
}

fn numbers(text: &str) -> Option<Vec<f64>> {
    let words = text.split([' ', ',', '[', ']']).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok().filter(|number: &f64| (*number as f32).is_finite())).collect()
}

fn hex(text: &str) -> Option<Vec<f64>> {
    let digits = text.strip_prefix('#').filter(|digits| matches!(digits.len(), 6 | 8))?;
    let byte = |at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
    (0..digits.len()).step_by(2).map(|at| Some(f64::from(byte(at)?) / 255.0)).collect()
}
