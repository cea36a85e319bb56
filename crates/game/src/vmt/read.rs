//! From a material's text, and that of the materials that it patches, to one set of keys.

use std::{collections::BTreeMap, sync::Arc};

use tidewater_input::{Finding, Remark, Severity, Source, excerpt};

use super::{
    Keys, Origin, Proxy, Vmt,
    condition::{base_shader, block_holds, prefix_holds},
    tree::Node,
};
use crate::{Content, material_name, name::game_path, stock};

/// The most materials that one material may include, each within the last.
pub const MOST_INCLUDES: usize = 16;

/// Reads a material, whatever is in its text. What it includes is sought in `content`.
pub(crate) fn read(name: &str, source: Source, content: &Content) -> Vmt {
    let vmt = Vmt::empty(name, Origin::File);
    let mut reader =
        Reader { vmt, content, followed: vec![format!("materials/{name}.vmt")], is_partial: false };
    if let Some(root) = reader.tree(source) {
        reader.merge(&root);
    }
    let Reader { mut vmt, is_partial, .. } = reader;
    if !is_partial {
        vmt.remarks.extend(vmt.check_water());
    }
    vmt
}

struct Reader<'a> {
    vmt: Vmt,
    content: &'a Content,
    /// The paths that have been read, to catch a cycle.
    followed: Vec<String>,
    /// Some of its keys are not known, so none can be called absent.
    is_partial: bool,
}

impl Reader<'_> {
    fn tree(&mut self, source: Source) -> Option<Node> {
        let source = Arc::new(source);
        self.vmt.sources.push(source.clone());
        let root = Node::read(&source, &mut self.vmt.remarks)?;
        self.vmt.place.get_or_insert_with(|| root.place.clone());
        Some(if root.key == "patch" { self.patched(&root) } else { root })
    }

    fn patched(&mut self, patch: &Node) -> Node {
        let mut base = self.included(patch).unwrap_or_else(|| {
            self.is_partial = true;
            Node { children: Vec::new(), ..patch.clone() }
        });
        let mut absent = Vec::new();
        for (kind, may_add) in [("insert", true), ("replace", self.is_partial)] {
            for changes in patch.blocks().filter(|block| block.key == kind) {
                base.patch(changes, may_add, &mut absent);
            }
        }
        for key in absent.into_iter().filter(|key| key.text.is_some()) {
            let message = format!("the included material has no `{}` to replace", excerpt(&key.key));
            self.say(key, Finding::warning("ignored", message).with_fix("move it to an `insert` block"));
        }
        let is_known = |key: &str| ["include", "insert", "replace"].contains(&key) || key.starts_with('%');
        for key in patch.children.iter().filter(|child| !is_known(&child.key)) {
            let message = format!("`{}` is outside `insert` and `replace`", excerpt(&key.key));
            self.say(key, Finding::warning("ignored", message).with_fix("move it to one of them"));
        }
        base
    }

    fn included(&mut self, patch: &Node) -> Option<Node> {
        let Some((include, written)) = patch.child("include").and_then(|it| Some((it, it.text.as_ref()?)))
        else {
            let finding = Finding::error("missing-include", "this patch has no `include`");
            self.say(patch, finding.with_fix("add one, as in `include \"materials/folder/name.vmt\"`"));
            return None;
        };
        let (path, quoted) = (game_path(written), excerpt(written));
        let finding = match self.follow(&path) {
            Some(Ok(source)) => return self.tree(source),
            Some(Err(finding)) => finding,
            None => match path.strip_prefix("materials/").and_then(|it| it.strip_suffix(".vmt")) {
                Some(name) if !self.content.has_game() => return self.stood_in(include, name),
                Some(_) => Finding::error("missing-include", format!("the game has no `{quoted}`"))
                    .with_fix("correct the path, or name the folder that has it with `--game`"),
                None => {
                    let severity = if self.content.has_game() { Severity::Error } else { Severity::Warning };
                    Finding::new(severity, "missing-include", format!("`{quoted}` was not found"))
                        .with_fix("give the whole path, from `materials/` to `.vmt`")
                }
            },
        };
        self.say(include, finding);
        None
    }

    fn stood_in(&mut self, include: &Node, name: &str) -> Option<Node> {
        let (text, origin) = stock::stand_in(name);
        let (severity, how) = match origin {
            Origin::Assumed(guess) => (Severity::Warning, guess.reason()),
            _ => (Severity::Note, "taken from the table of stock materials"),
        };
        let message = format!("`{}` was not found, and is {how}", excerpt(name));
        let finding = Finding::new(severity, "missing-include", message);
        self.say(include, finding.with_fix("name the game's folder with `--game`"));
        self.is_partial = true;
        Node::read(&Arc::new(Source::new(name, text)), &mut Vec::new())
    }

    fn follow(&mut self, path: &str) -> Option<Result<Source, Finding>> {
        let text = self.content.text(path)?;
        let quoted = excerpt(path);
        Some(if self.followed.iter().any(|earlier| earlier == path) {
            let finding = Finding::error("include-cycle", format!("`{quoted}` ends up including itself"));
            Err(finding.with_fix("include a material that has a shader, under another name"))
        } else if self.followed.len() > MOST_INCLUDES {
            let message = format!("it has more than {MOST_INCLUDES} includes in a row, which is the limit");
            Err(Finding::error("limit", message))
        } else {
            self.followed.push(path.to_owned());
            text.map_err(|cause| Finding::error("missing-include", format!("`{quoted}`: {cause}")))
        })
    }

    fn merge(&mut self, root: &Node) {
        let shader = base_shader(&root.key);
        let mut layers = Vec::new();
        for block in root.blocks().filter(|block| block.key != "proxies") {
            match block_holds(&block.key, shader) {
                Some(holds) => layers.extend(holds.then_some(block)),
                None => self.say(block, unknown_block(&block.key)),
            }
        }
        // The narrower condition has the last word.
        layers.sort_by_key(|block| block.key.contains("hdr"));
        if let Some(other) = layers.iter().rev().find_map(|block| self.fallback(block)) {
            return self.merge(&other);
        }
        layers.insert(0, root);
        shader.clone_into(&mut self.vmt.shader);
        for layer in &layers {
            let repeats = take_keys(layer, &mut self.vmt.keys);
            self.vmt.remarks.extend(repeats);
        }
        let proxies = layers.iter().rev().find_map(|layer| layer.child("proxies"));
        for proxy in proxies.into_iter().flat_map(Node::blocks) {
            let mut keys = Keys::default();
            self.vmt.remarks.extend(take_keys(proxy, &mut keys));
            self.vmt.proxies.push(Proxy { name: proxy.key.clone(), keys });
        }
    }

    /// The material that a block that holds puts in this one's place.
    fn fallback(&mut self, block: &Node) -> Option<Node> {
        let key = block.child("$fallbackmaterial")?;
        let name = material_name(key.text.as_ref()?);
        let finding = match self.follow(&format!("materials/{name}.vmt")) {
            Some(Ok(source)) => return self.tree(source),
            Some(Err(finding)) => finding,
            None => {
                let message =
                    format!("`{}` was not found, so this material's own keys are used", excerpt(&name));
                Finding::warning("missing-material", message)
            }
        };
        self.say(key, finding);
        None
    }

    fn say(&mut self, about: &Node, finding: Finding) {
        self.vmt.remarks.push(about.place.remark(finding));
    }
}

fn unknown_block(name: &str) -> Finding {
    if name.starts_with(['$', '%']) {
        let message = format!("`{}` is followed by a block, and is ignored", excerpt(name));
        Finding::warning("syntax", message).with_fix("put the value in quotes, as in `\"{255 128 0}\"`")
    } else {
        let message = format!("the block `{}` is neither `Proxies` nor a known condition", excerpt(name));
        Finding::note("ignored", message)
    }
}

/// Of a key that is repeated the first counts, but one whose condition holds beats one with none.
fn take_keys(block: &Node, keys: &mut Keys) -> Vec<Remark> {
    let (mut first, mut repeats) = (BTreeMap::new(), Vec::new());
    for node in &block.children {
        let Some(text) = &node.text else { continue };
        let (condition, key) = node.key.split_once('?').unwrap_or(("", &node.key));
        if !condition.is_empty() && !prefix_holds(condition) {
            continue;
        }
        let (earlier, _) = *first.entry((condition, key)).or_insert((text, &node.place));
        if earlier != text && key.starts_with('$') {
            let message = format!("`{}` is already `{}`, which counts", excerpt(key), excerpt(earlier));
            repeats
                .push(node.place.remark(Finding::warning("ignored", message).with_fix("remove one of them")));
        }
    }
    for ((_, key), (text, place)) in first {
        keys.set(key, text, Some(place.clone()));
    }
    repeats
}
