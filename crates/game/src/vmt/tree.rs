//! A material's text as a tree that owns its strings, so that a patch from another file can change it.

use std::sync::Arc;

use tidewater_input::{Finding, Remark, Source, excerpt};
use tidewater_keyvalues::{Block, Entry, Value};

use super::{MOST_MATERIAL_BYTES, Place, condition::platform_holds};

/// The most keys and blocks in a material's file. Those with the most proxies have a few hundred.
pub const MOST_KEYS: usize = 2_000;

/// A key with a value, or else with a block.
#[derive(Clone)]
pub(super) struct Node {
    /// In lower case.
    pub key: String,
    pub text: Option<String>,
    pub children: Vec<Node>,
    pub place: Place,
}

impl Node {
    /// The shader's block.
    pub fn read(source: &Arc<Source>, remarks: &mut Vec<Remark>) -> Option<Self> {
        let mut say = |finding| remarks.push(Remark { source: source.clone(), finding });
        if source.text().len() as u64 > MOST_MATERIAL_BYTES {
            let message = format!("it is larger than {} MiB, which is the limit", MOST_MATERIAL_BYTES >> 20);
            say(Finding::error("limit", message));
            return None;
        }
        let reading = tidewater_keyvalues::read(source);
        reading.findings.into_iter().for_each(&mut say);
        if count(&reading.root) > MOST_KEYS {
            say(Finding::error("limit", format!("it has more than {MOST_KEYS} keys, which is the limit")));
            return None;
        }
        let mut entries = reading.root.0.iter().filter(|entry| holds(entry));
        let Some(shader) = entries.find(|entry| entry.block().is_some() && !entry.key.is_empty()) else {
            let fix = "write the shader's name and then its keys in braces, as in `LightmappedGeneric { }`";
            say(Finding::error("no-shader", "it names no shader").with_fix(fix).at(source, 0..0));
            return None;
        };
        let is_stray = |entry: &&Entry| entry.offset != shader.offset && holds(entry);
        if let Some(stray) = reading.root.0.iter().find(is_stray) {
            let message = format!("`{}` is outside the shader's block, and is ignored", excerpt(stray.key));
            say(Finding::warning("syntax", message).with_fix("move it inside").at(source, stray.span()));
        }
        Some(Self::of(shader, source))
    }

    fn of(entry: &Entry, source: &Arc<Source>) -> Self {
        let entries = entry.block().into_iter().flat_map(|block| &block.0).filter(|it| holds(it));
        Self {
            key: entry.key.trim().to_ascii_lowercase(),
            text: entry.text().map(str::to_owned),
            children: entries.map(|entry| Self::of(entry, source)).collect(),
            place: Place { source: source.clone(), span: entry.span() },
        }
    }

    pub fn child(&self, key: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.key == key)
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(|child| child.text.is_none())
    }

    /// Takes the values of a patch's block. Blocks are merged and not exchanged, so the empty `Proxies` that VBSP
    /// writes into its patches erases nothing. Keys that it lacks are added, or else put in `absent`.
    pub fn patch<'a>(&mut self, changes: &'a Self, may_add: bool, absent: &mut Vec<&'a Self>) {
        let own = self.children.len();
        for change in &changes.children {
            let is_match =
                |it: &&mut Self| it.key == change.key && it.text.is_some() == change.text.is_some();
            match self.children[..own].iter_mut().find(is_match) {
                Some(block) if block.text.is_none() => block.patch(change, may_add, absent),
                Some(key) => *key = change.clone(),
                None if may_add => self.children.push(change.clone()),
                None => absent.push(change),
            }
        }
    }
}

fn holds(entry: &Entry) -> bool {
    entry.condition.is_none_or(platform_holds)
}

fn count(block: &Block) -> usize {
    let within = |entry: &Entry| if let Value::Block(block) = &entry.value { count(block) } else { 0 };
    block.0.iter().map(|entry| 1 + within(entry)).sum()
}
