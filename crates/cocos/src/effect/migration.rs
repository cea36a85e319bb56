//! Migrations: how the values of an older material become those that the effect has now.

use serde_json::{Map, Value as Json};

use super::property::component;
use crate::{
    mtl::json::{numbers, vector},
    report::Report,
    yaml::Node,
};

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

    /// Changes one pass's `_props` and `_defines` as Cocos's editor does when it imports a material.
    pub fn apply(&self, properties: &mut Map<String, Json>, macros: &mut Map<String, Json>) {
        // A channel may be chosen by a macro that is about to be removed.
        let before = macros.clone();
        for (rules, values) in [(&self.properties, properties), (&self.macros, macros)] {
            for rule in rules {
                let Some(former) = &rule.former else { continue };
                let (former, overwrites) =
                    former.strip_suffix('!').map_or((&**former, false), |it| (it, true));
                if (overwrites || values.get(&rule.name).is_none_or(Json::is_null))
                    && let Some(value) = former_value(former, values, &before)
                {
                    values.insert(rule.name.clone(), value);
                }
            }
            values.retain(|name, _| !rules.iter().any(|rule| rule.removes && rule.name == *name));
        }
    }

    /// Whether a name is one that the effect used to have.
    pub fn mentions(&self, name: &str) -> bool {
        let mut formers = self.properties.iter().flat_map(|rule| &rule.former);
        formers.any(|former| former.split(['.', '!']).next() == Some(name))
    }
}

fn former_value(former: &str, values: &Map<String, Json>, macros: &Map<String, Json>) -> Option<Json> {
    let Some((name, swizzle)) = former.split_once('.') else {
        return values.get(former).filter(|value| !value.is_null()).cloned();
    };
    let chosen = swizzle.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')).map(|choice| {
        let (name, otherwise) = choice.split_once('|').unwrap_or((choice, ""));
        macros.get(name.trim()).and_then(Json::as_str).unwrap_or(otherwise.trim())
    });
    let old = numbers(values.get(name)?)?;
    let picked = chosen.unwrap_or(swizzle).chars().map(|letter| old.get(component(letter)?).copied());
    Some(vector(&picked.collect::<Option<Vec<_>>>().filter(|picked| !picked.is_empty())?))
}
