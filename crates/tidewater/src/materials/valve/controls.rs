//! The keys of a Source material that the inspector offers, and setting any of them.

use tidewater_game::Vmt;
use tidewater_input::{Speller, excerpt};
use tidewater_material::{Control, Setting, Widget};

use super::Sheet;

#[derive(Clone, Copy)]
enum Kind {
    Texture,
    /// White, unless the material says otherwise.
    Colour,
    Switch,
    /// The usual value and the greatest.
    Number(f64, f64),
    /// One of so many, from 0.
    Count(usize),
}

type Field = (&'static str, &'static str, Kind);

const SURFACE: [Field; 7] = [
    ("$basetexture", "Texture", Kind::Texture),
    ("$color", "Tint", Kind::Colour),
    ("$alpha", "Opacity", Kind::Number(1.0, 1.0)),
    ("$translucent", "Translucent", Kind::Switch),
    ("$alphatest", "Cut out", Kind::Switch),
    ("$additive", "Additive", Kind::Switch),
    ("$nocull", "Two-sided", Kind::Switch),
];
const WATER: [Field; 7] = [
    ("$fogenable", "Fog", Kind::Switch),
    ("$fogcolor", "Fog colour", Kind::Colour),
    ("$fogend", "Fog end", Kind::Number(0.0, 2_000.0)),
    ("$reflecttint", "Reflection tint", Kind::Colour),
    ("$reflectamount", "Reflection's ripple", Kind::Number(0.8, 2.0)),
    ("$refractamount", "Refraction's ripple", Kind::Number(0.0, 2.0)),
    ("$forcecheap", "Always cheap", Kind::Switch),
];

impl Sheet {
    fn fields(&self) -> Vec<Field> {
        let Some(vtf) = &self.texture else {
            return if self.vmt.is_water_shader() { WATER } else { SURFACE }.into();
        };
        let counted = [("$frame", "Hold frame", vtf.frames), ("$face", "Face", vtf.faces)];
        let counted = counted.into_iter().filter(|(.., count)| *count > 1);
        counted.map(|(key, label, count)| (key, label, Kind::Count(count))).chain([SURFACE[3]]).collect()
    }

    pub fn controls(&self) -> Vec<Control> {
        let control = |(key, label, kind): Field| {
            let value = self.value(&self.vmt, key, kind);
            let widget = match kind {
                Kind::Texture => Widget::Texture,
                Kind::Colour => Widget::Colour,
                Kind::Switch => Widget::Switch,
                Kind::Number(_, most) => {
                    let written = self.written.number(key).unwrap_or(0.0);
                    Widget::Numbers { range: Some([written.min(0.0), written.max(most)]), step: None }
                }
                Kind::Count(count) => {
                    Widget::Numbers { range: Some([0.0, count as f64 - 1.0]), step: Some(1.0) }
                }
            };
            let (name, label, is_changed) =
                (key.into(), label.into(), value != self.value(&self.written, key, kind));
            Control { name, label, tooltip: None, widget, value, is_changed, parent: None, is_shown: true }
        };
        self.fields().into_iter().map(control).collect()
    }

    fn value(&self, vmt: &Vmt, key: &str, kind: Kind) -> Setting {
        match kind {
            // A loose file goes by its path, so that its slot can show it.
            Kind::Texture => {
                let name = vmt.text(key).unwrap_or_default();
                let file = self.content.locate_texture(name).filter(|path| path.is_file());
                Setting::Text(file.map_or(name.to_owned(), |path| path.display().to_string()))
            }
            Kind::Colour => Setting::Numbers(vmt.colour(key).unwrap_or([1.0; 3]).map(f64::from).into()),
            Kind::Switch => Setting::Switch(vmt.flag(key)),
            Kind::Number(usual, _) => Setting::Numbers(vec![vmt.number(key).unwrap_or(usual)]),
            Kind::Count(_) => Setting::Numbers(vec![vmt.number(key).unwrap_or(0.0)]),
        }
    }

    /// Takes any key with its `$` or `%`. One that is offered or in the file needs no `$`, which shells would eat.
    pub fn set(&mut self, name: &str, value: Setting) -> Result<(), String> {
        let (fields, name) = (self.fields(), name.trim().to_lowercase());
        let key = if name.starts_with(['$', '%']) { name.clone() } else { format!("${name}") };
        let kind = fields.iter().find(|(own, ..)| *own == key).map(|(.., kind)| *kind);
        if kind.is_none() && key != name && self.vmt.text(&key).is_none() {
            let fix = Speller::default().fix(&name, fields.iter().map(|(own, ..)| &own[1..]));
            return Err(format!("it has no such key{}", fix.map_or(String::new(), |fix| format!("; {fix}"))));
        }
        let text = spelt(&value);
        if let Some(wanted) = kind.and_then(|kind| unmet(kind, &text)) {
            return Err(format!("it takes {wanted}, and not `{}`", excerpt(&text)));
        }
        if ["$basetexture", "$texture2", "$detail"].contains(&key.as_str()) {
            self.images.remove(&key);
            if self.content.texture(&text).is_none() {
                let image = tidewater_cocos::named_texture(&text)
                    .map_or_else(|| tidewater_texture::load(text.as_ref()), Ok);
                self.images.insert(key.clone(), image.map_err(|why| format!("`{}`: {why}", excerpt(&text)))?);
            }
        }
        self.vmt.keys.set(&key, &text, None);
        Ok(())
    }
}

/// A value as a material's file would have it.
fn spelt(value: &Setting) -> String {
    match value {
        Setting::Switch(is_on) => u8::from(*is_on).to_string(),
        Setting::Numbers(numbers) if numbers.len() == 1 => numbers[0].to_string(),
        Setting::Numbers(numbers) => {
            format!("[{}]", Vec::from_iter(numbers.iter().map(f64::to_string)).join(" "))
        }
        Setting::Text(text) => {
            let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
            match digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(u32::to_be_bytes) {
                Some([_, red, green, blue]) => format!("{{{red} {green} {blue}}}"),
                None => text.clone(),
            }
        }
    }
}

/// What a key of this kind takes, if the text is not that.
fn unmet(kind: Kind, text: &str) -> Option<String> {
    let words = text.split([' ', '[', ']', '{', '}']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<f32>> =
        words.map(|word| word.parse().ok().filter(|it: &f32| it.is_finite())).collect();
    match (kind, numbers.as_deref()) {
        (Kind::Texture, _) | (Kind::Number(..), Some([_])) | (Kind::Switch, Some([0.0 | 1.0])) => None,
        (Kind::Colour, Some([_] | [_, _, _] | [_, _, _, _])) => None,
        (Kind::Count(count), Some([which])) if (0.0..count as f32).contains(which) => None,
        (Kind::Colour, _) => Some("three numbers from 0 to 1, or `#rrggbb`".into()),
        (Kind::Switch, _) => Some("true or false".into()),
        (Kind::Number(..), _) => Some("a number".into()),
        (Kind::Count(count), _) => Some(format!("a number from 0 to {}", count - 1)),
    }
}
