//! Migrations: how the values of an older material become those that the effect has now.

use std::collections::HashSet;

use serde_json::{Map, Value as Json};

use super::property::component;
use crate::{
    mtl::json::{numbers, vector},
    report::Report,
    yaml::Node,
};

/// The most bytes of JSON that the rules of one pass copy.
pub const MOST_COPIED: usize = 64 << 10;

#[derive(Debug, Default)]
pub struct Migrations {
    properties: Vec<Rule>,
    macros: Vec<Rule>,
}

#[derive(Debug)]
struct Rule {
    name: String,
    /// As written: a name, perhaps a swizzle, and perhaps `!`.
    former: Option<String>,
    removes: bool,
}

impl Migrations {
    pub fn read(node: &Node, report: &mut Report) -> Self {
        report.unknown_keys(node, "`migrations`", &["properties", "macros"]);
        let mut rules = |key| {
            let rule = |(name, _, rule): (&str, _, &Node)| {
                report.unknown_keys(rule, "a migration", &["formerlySerializedAs", "removeImmediately"]);
                Rule {
                    name: name.to_owned(),
                    former: rule.get("formerlySerializedAs").and_then(Node::text).map(str::to_owned),
                    removes: rule.get("removeImmediately").and_then(Node::switch) == Some(true),
                }
            };
            node.get(key).into_iter().flat_map(Node::named).map(rule).collect()
        };
        Self { properties: rules("properties"), macros: rules("macros") }
    }

    /// Changes one pass's `_props` and `_defines` as Cocos's editor does when it imports a material. Says whether it
    /// went through all the rules, and did not stop at [`MOST_COPIED`].
    pub fn apply(&self, properties: &mut Map<String, Json>, macros: &mut Map<String, Json>) -> bool {
        // A channel may be chosen by a macro that is about to be removed.
        let (before, mut copied) = (macros.clone(), 0);
        for (rules, values) in [(&self.properties, properties), (&self.macros, macros)] {
            for rule in rules {
                let Some(former) = &rule.former else { continue };
                let (former, overwrites) =
                    former.strip_suffix('!').map_or((&**former, false), |it| (it, true));
                if !overwrites && values.get(&rule.name).is_some_and(|value| !value.is_null()) {
                    continue;
                }
                let (name, swizzle) = former.split_once('.').map_or((former, None), |(a, b)| (a, Some(b)));
                let Some(old) = values.get(name).filter(|value| !value.is_null()) else { continue };
                let new = swizzle.map_or_else(|| Some(old.clone()), |swizzle| picked(old, swizzle, &before));
                copied += [Some(old), new.as_ref()]
                    .into_iter()
                    .flatten()
                    .map(|it| it.to_string().len())
                    .max()
                    .unwrap_or(0);
                if copied > MOST_COPIED {
                    return false;
                }
                values.extend(new.map(|new| (rule.name.clone(), new)));
            }
            let removed = HashSet::<_>::from_iter(rules.iter().filter(|it| it.removes).map(|it| &it.name));
            values.retain(|name, _| !removed.contains(name));
        }
        true
    }

    /// Whether a name is one that the effect used to have.
    pub fn mentions(&self, name: &str) -> bool {
        let mut formers = self.properties.iter().flat_map(|rule| &rule.former);
        formers.any(|former| former.split(['.', '!']).next() == Some(name))
    }
}

fn picked(old: &Json, swizzle: &str, macros: &Map<String, Json>) -> Option<Json> {
    let chosen = swizzle.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')).map(|choice| {
        let (name, otherwise) = choice.split_once('|').unwrap_or((choice, ""));
        macros.get(name.trim()).and_then(Json::as_str).unwrap_or(otherwise.trim())
    });
    let old = numbers(old)?;
    let picked = chosen.unwrap_or(swizzle).chars().map(|letter| old.get(component(letter)?).copied());
    Some(vector(&picked.collect::<Option<Vec<_>>>().filter(|picked| !picked.is_empty())?))
}
