//! A material's `_props`, `_defines` and `_states`.

use std::ops::Range;

use serde_json::{Map, Value as Json};
use tidewater_input::{Finding, excerpt};
use tidewater_material::Setting;

use super::{
    Overrides,
    json::{self, item_starts, key_span, of_pass},
    links::Links,
};
use crate::{
    effect::{Effect, Pass, Slot, migration::MOST_COPIED, states::States},
    picture::Picture,
    report::Report,
    value::{Value, counted, text_for},
};

/// The most values that are read for one pass.
const MOST_VALUES: usize = 1024;

/// Migrates the JSON, and reads what it gives each pass.
pub fn read(
    material: &mut Map<String, Json>,
    effect: &Effect,
    technique: usize,
    links: &Links,
    report: &mut Report,
) -> Vec<Overrides> {
    let source = report.source.clone();
    let text = source.text();
    let chosen = &effect.techniques[technique];
    let count = effect.techniques.iter().map(|own| own.passes.len()).max().unwrap_or(0);
    let starts = ["_props", "_defines", "_states"].map(|list| item_starts(text, list));
    let mut all = Vec::new();
    for index in 0..count {
        let given = |list| material.get(list).and_then(|list| list.get(index));
        let fields = |list| given(list).and_then(Json::as_object).cloned().unwrap_or_default();
        let [at_values, at_macros, at_states] =
            starts.each_ref().map(|starts| starts.get(index).copied().unwrap_or(0));
        let states = given("_states").map(|states| json::node(states, text, at_states..at_states));
        let (mut values, mut macros) = (fields("_props"), fields("_defines"));
        if let Some(pass) = chosen.passes.get(index) {
            let before = (values.clone(), macros.clone());
            if !pass.migrations.apply(&mut values, &mut macros) {
                let most = MOST_COPIED >> 10;
                let message =
                    format!("migrations may copy {most} KiB of a pass's values, so the rest are skipped");
                report.add(&(at_values..at_values), Finding::warning("too-large", message));
            }
            if (&before.0, &before.1) != (&values, &macros) {
                of_pass(material, "_props", index).clone_from(&values);
                of_pass(material, "_defines", index).clone_from(&macros);
            }
        }
        states.iter().for_each(|node| States::default().read(node, report));

        // The chosen technique comes first, and the others may yet be chosen.
        let techniques = [chosen].into_iter().chain(&effect.techniques);
        let passes: Vec<_> =
            techniques.flat_map(|own| own.drawn()).filter(|pass| pass.owner == index).collect();
        let mut overrides = Overrides { states, ..Overrides::default() };
        for (name, given) in values.iter().filter(|(_, given)| !given.is_null()).take(MOST_VALUES) {
            let span = key_span(text, at_values, name);
            match passes.iter().find_map(|pass| pass.slot(name)) {
                Some(slot) => overrides
                    .values
                    .extend(value(slot, given, links, &span, report).map(|it| (name.clone(), it))),
                None => note_unknown(name, chosen.passes.get(index), &span, report),
            }
        }
        // Materials keep macros that their effects have lost, and Cocos says nothing of them.
        for (name, given) in macros.iter().take(MOST_VALUES) {
            let Some(own) = passes.iter().find_map(|pass| pass.find_macro(name)) else { continue };
            let setting = match given {
                Json::Null => continue,
                Json::String(word) => Setting::Text(word.clone()),
                _ => Setting::Numbers(json::numbers(given).unwrap_or_default()),
            };
            match text_for(own, &setting) {
                Ok(text) => overrides.macros.extend([(name.clone(), text)]),
                Err(why) => report.add(&key_span(text, at_macros, name), Finding::warning("bad-value", why)),
            }
        }
        all.push(overrides);
    }
    all
}

fn note_unknown(name: &str, pass: Option<&Pass>, span: &Range<usize>, report: &mut Report) {
    if let Some(pass) =
        pass.filter(|it| it.pair().is_some() && it.owner == it.index && !it.migrations.mentions(name))
    {
        let message =
            format!("the effect has no property `{}`; its value is kept, and not used", excerpt(name));
        let finding = Finding::note("unknown-property", message);
        let names = pass.slots.iter().map(|slot| slot.name.as_str());
        let fix = report.guess(name, names);
        report.add(span, Finding { fix, ..finding });
    }
}

fn value(
    slot: &Slot,
    given: &Json,
    links: &Links,
    span: &Range<usize>,
    report: &mut Report,
) -> Option<Value> {
    let name = excerpt(&slot.name);
    let uuid = given["__uuid__"].as_str();
    if let Some(uuid) = uuid.filter(|_| slot.is_texture()) {
        let picture = match given["__expectedType__"].as_str() {
            Some("cc.RenderTexture") => {
                Err("it is a render texture, which only a running game fills".to_owned())
            }
            _ => links.picture(uuid),
        };
        let warn = |why| {
            let message = format!("`{name}` keeps its default, as its texture is not found: {why}");
            report.add(span, Finding::warning("texture-not-found", message));
        };
        return picture.map_err(warn).ok().map(Value::Picture);
    } else if let Some(picture) = given.as_str().and_then(Picture::named).filter(|_| slot.is_texture()) {
        return Some(Value::Picture(picture));
    }
    let mut numbers = json::numbers(given);
    if let Some(numbers) =
        numbers.as_mut().filter(|_| given["__type__"] == "cc.Color" && slot.components.len() == 3)
    {
        numbers.truncate(3);
    }
    if numbers.as_ref().is_some_and(|numbers| slot.fits(numbers.len())) {
        return numbers.map(Value::Numbers);
    }
    let other = if uuid.is_some() { "an asset" } else { "something else" };
    let what = numbers.map_or_else(|| other.to_owned(), |numbers| counted(numbers.len()));
    let message =
        format!("`{name}` takes {}, and the material gives {what}, so it keeps its default", slot.takes());
    report.add(span, Finding::warning("value-does-not-fit", message));
    None
}
