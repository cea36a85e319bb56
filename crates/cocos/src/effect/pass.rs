//! The keys of a pass.

use std::{ops::Range, sync::Arc};

use tidewater_glsl::{Macro, MacroKind, Pair};
use tidewater_input::{Finding, Source};

use super::{
    Editor, Macros, Program, Slot,
    migration::Migrations,
    program::Programs,
    property,
    states::{self, States},
};
use crate::{
    report::Report,
    yaml::{self, Node},
};

/// Those that [`States`] does not read.
const KEYS: [&str; 14] = [
    "vert",
    "frag",
    "properties",
    "migrations",
    "phase",
    "propertyIndex",
    "embeddedMacros",
    "switch",
    "name",
    "pass",
    "subpass",
    "stage",
    "dynamics",
    "dynamicStates",
];
/// The most properties of one pass.
const MOST_PROPERTIES: usize = 512;
/// The most tokens in all the distinct pairs of stages, each of which holds its own copy of what it includes.
const MOST_TOKENS: usize = 2_000_000;

#[derive(Debug)]
pub struct Pass {
    pub span: Range<usize>,
    /// Its place in its technique.
    pub index: usize,
    /// The pass whose values and macros it takes, which is itself unless it has a `propertyIndex`.
    pub owner: usize,
    /// Its phase, if that is not the default.
    pub other_phase: Option<(String, Range<usize>)>,
    /// Absent in another phase, whose chunks may be ones that we do not have.
    pub program: Option<Arc<Program>>,
    pub states: States,
    pub property_names: Vec<String>,
    /// Its properties, and then the uniforms that no property is named after.
    pub slots: Vec<Slot>,
    /// The macros that a material may set, and how each is shown.
    pub macros: Vec<(Macro, Editor)>,
    pub embedded: Macros,
    pub switch: Option<String>,
    pub migrations: Migrations,
}

impl Pass {
    /// `room` is how many more values the properties, uniforms and macros of all passes may have.
    pub fn read(
        nodes: &[Node],
        index: usize,
        programs: &mut Programs,
        room: &mut usize,
        report: &mut Report,
    ) -> Option<Self> {
        let node = &nodes[index];
        report.unknown_keys(node, "a pass", &[&KEYS[..], &states::KEYS].concat());
        let text = |key| node.get(key).filter(|value| value.text().is_some());
        let (Some(vertex), Some(fragment)) = (text("vert"), text("frag")) else {
            let missing = if text("vert").is_some() { "frag" } else { "vert" };
            let finding = Finding::error("incomplete-effect", format!("this pass has no `{missing}`"));
            report.add(&node.span, finding.with_fix(format!("write `{missing}: PROGRAM:FUNCTION`")));
            return None;
        };
        let other_phase =
            text("phase").and_then(|phase| Some((phase.text()?.to_owned(), phase.span.clone())));
        let other_phase = other_phase.filter(|(name, _)| !name.eq_ignore_ascii_case("default"));
        let mut pass = Self {
            span: vertex.span.clone(),
            index,
            owner: owner(nodes, index, report),
            program: other_phase.is_none().then(|| programs.get([vertex, fragment])),
            other_phase,
            states: States::default(),
            property_names: Vec::new(),
            slots: Vec::new(),
            macros: Vec::new(),
            embedded: node.get("embeddedMacros").map(embedded).unwrap_or_default(),
            switch: text("switch").and_then(Node::text).map(str::to_owned),
            migrations: node.get("migrations").map(|node| Migrations::read(node, report)).unwrap_or_default(),
        };
        pass.states.read(node, report);

        let own = node.get("properties");
        let properties = own.or(nodes[pass.owner].get("properties"));
        let weight = properties.map_or(0, property::weight);
        let excess = if properties.is_some_and(|node| node.entries().len() > MOST_PROPERTIES) {
            Some(format!("this pass has more than {MOST_PROPERTIES} properties"))
        } else if weight > *room {
            Some(format!("the passes' properties have more than {} values in all", yaml::MOST_VALUES))
        } else {
            (programs.tokens() > MOST_TOKENS)
                .then(|| format!("the passes' stages have more than {MOST_TOKENS} tokens in all"))
        };
        if let Some(excess) = excess {
            let finding = Finding::error("too-large", format!("{excess}, which is the limit"));
            report.add(&properties.unwrap_or(node).span, finding);
            return None;
        }
        *room -= weight;
        if let Some(node) = own.filter(|node| !node.is_map()) {
            report.expected(node, "properties", "a mapping of names");
        }
        let names = own.into_iter().flat_map(Node::named).map(|(name, ..)| name.to_owned());
        pass.property_names = names.filter(|name| name != property::SHARED).collect();
        if let Some(pair) = pass.pair() {
            // A pass that borrows another's properties need not use them all.
            let mut unheard = Report::new(&report.source);
            let heard = if own.is_some() { &mut *report } else { &mut unheard };
            let slots = property::slots(properties, pair.declared(), programs, heard);
            let Some(left) = room.checked_sub(declared_weight(pair.macros(), &slots)) else {
                let message = format!(
                    "the passes' properties, uniforms and macros have more than {} values in all, which is the limit",
                    yaml::MOST_VALUES
                );
                report.add(&node.span, Finding::error("too-large", message));
                return None;
            };
            (*room, pass.macros, pass.slots) = (left, pass.users_macros(pair), slots);
        }
        Some(pass)
    }

    pub fn pair(&self) -> Option<&Pair> {
        self.program.as_ref()?.pair.as_ref().ok()
    }

    pub fn slot(&self, name: &str) -> Option<&Slot> {
        self.slots.iter().find(|slot| slot.name == name)
    }

    pub fn find_macro(&self, name: &str) -> Option<&Macro> {
        self.macros.iter().map(|(own, _)| own).find(|own| own.name == name)
    }

    fn users_macros(&self, pair: &Pair) -> Vec<(Macro, Editor)> {
        let mut macros = pair.macros().to_vec();
        macros.retain(|own| !self.embedded.contains_key(&own.name));
        if let Some(name) = self.switch.clone() {
            macros.retain(|own| own.name != name);
            let (kind, default) = (MacroKind::Switch, "0".to_owned());
            macros.insert(0, Macro { name, kind, default, editor: None, needs: Vec::new(), is_users: true });
        }
        let shown = |own: Macro| {
            let editor = own.editor.as_deref().and_then(macro_editor).unwrap_or_default();
            (own, editor)
        };
        macros.into_iter().map(shown).collect()
    }
}

/// What a pass copies from its stages, counted as values of YAML are.
fn declared_weight(macros: &[Macro], slots: &[Slot]) -> usize {
    let of_macros = macros.iter().flat_map(|own| {
        let options = if let MacroKind::Options(options) = &own.kind { &options[..] } else { &[] };
        [&own.name, &own.default].into_iter().chain(&own.editor).chain(&own.needs).chain(options)
    });
    let of_slots = slots.iter().flat_map(|slot| slot.uniform.needs.iter().chain([&slot.uniform.name]));
    of_macros.chain(of_slots).map(|text| yaml::text_weight(text)).sum()
}

fn owner(nodes: &[Node], index: usize, report: &mut Report) -> usize {
    let Some(node) = nodes[index].get("propertyIndex") else { return index };
    node.text().and_then(|text| text.parse().ok()).filter(|&owner| owner < nodes.len()).unwrap_or_else(|| {
        report.expected(
            node,
            "propertyIndex",
            &format!("the index of a pass, from 0 to {}", nodes.len() - 1),
        );
        index
    })
}

fn embedded(node: &Node) -> Macros {
    let text =
        |value: &Node| value.switch().map(|on| u8::from(on).to_string()).or(value.text().map(str::to_owned));
    node.named().filter_map(|(name, _, value)| Some((name.to_owned(), text(value)?))).collect()
}

/// What is between the brackets of a pragma's `editor(..)`, which is YAML too.
fn macro_editor(text: &str) -> Option<Editor> {
    let mut unheard = Report::new(&Arc::new(Source::new("", text)));
    yaml::parse(0..text.len(), &mut unheard).map(|node| Editor::read(&[&node]))
}
