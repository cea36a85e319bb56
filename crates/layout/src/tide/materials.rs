//! Reading and writing `[[material]]`.

use tidewater_material::Setting;
use toml_edit::{Key, Value};

use super::{
    fields::{Field, Table, every},
    text::{Text, number, numbers, quoted},
};
use crate::MaterialEntry;

const MOST_MATERIALS: usize = 10_000;
/// The most numbers in one value: an array of 256 vectors.
const MOST_NUMBERS: usize = 1024;

pub(super) fn read(root: &mut Table) -> Vec<MaterialEntry> {
    root.tables("material", MOST_MATERIALS, |table| {
        let file = table.required_name("file");
        MaterialEntry {
            id: table.name("id").unwrap_or_else(|| file.clone()),
            name: table.name("name"),
            technique: table.name("technique"),
            settings: table.table("set", settings).unwrap_or_default(),
            file,
        }
    })
}

fn settings(table: &mut Table) -> Vec<(String, Setting)> {
    let any = || f64::from(f32::MIN)..=f64::from(f32::MAX);
    let setting = |field: Field| match field.value {
        Value::Boolean(_) => field.flag().map(Setting::Switch),
        Value::String(text) => Some(Setting::Text(text.value().clone())),
        Value::Integer(_) | Value::Float(_) => Some(Setting::Numbers(vec![field.number(any())?])),
        _ => {
            let list = field.list(1..=MOST_NUMBERS, "true, false, text, a number or a list of numbers")?;
            every(list.into_iter().map(|field| field.number(any()))).map(Setting::Numbers)
        }
    };
    table.entries.iter().filter_map(|(key, _)| Some((key.to_owned(), setting(table.get(key)?)?))).collect()
}

impl Text {
    pub(super) fn material(&mut self, MaterialEntry { id, file, name, technique, settings }: &MaterialEntry) {
        self.heading("[[material]]").optional("id", (id != file).then(|| quoted(id))).text("file", file);
        self.optional("name", name.as_deref().map(quoted))
            .optional("technique", technique.as_deref().map(quoted));
        for (key, setting) in settings {
            let value = match setting {
                Setting::Switch(is_on) => is_on.to_string(),
                Setting::Numbers(all) if all.len() == 1 => number(all[0]),
                Setting::Numbers(all) => numbers(all),
                Setting::Text(text) => quoted(text),
            };
            self.raw(&format!("set.{}", Key::new(key)), value);
        }
    }
}
