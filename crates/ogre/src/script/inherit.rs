//! Inheritance: an object's parents laid under it.

use std::{
    collections::{BTreeSet, HashMap},
    mem,
    rc::Rc,
};

use tidewater_input::Finding;

use super::{Library, Object, Variable, Word, imports::Address, matches};
use crate::{
    limits,
    report::{Fatal, Report},
};

/// An object with all that it inherits, and the length of its longest line of parents.
type Whole = (Rc<Object>, usize);

/// Works out each object of a library at most once, so parents may come in any order.
pub(crate) struct Family<'a> {
    library: &'a Library,
    done: HashMap<Address, Whole>,
    /// The objects that are waiting for a parent.
    open: Vec<Address>,
}

impl<'a> Family<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self { library, done: HashMap::new(), open: Vec::new() }
    }

    /// An object at the top of a file, with all that it inherits.
    pub fn whole(&mut self, address: Address, report: &mut Report) -> Result<Whole, Fatal> {
        if let Some(whole) = self.done.get(&address) {
            return Ok(whole.clone());
        }
        let mut object = self.library.files[address.0].children[address.1].clone();
        if self.open.len() > limits::GENERATIONS {
            return Err(object.place().too_much("generations of parents", limits::GENERATIONS));
        }
        self.open.push(address);
        let generations = self.complete(&mut object, address, report)?;
        self.open.pop();
        if generations > limits::GENERATIONS {
            return Err(object.place().too_much("generations of parents", limits::GENERATIONS));
        }
        Ok(self.done.entry(address).or_insert((Rc::new(object), generations)).clone())
    }

    fn complete(
        &mut self,
        object: &mut Object,
        within: Address,
        report: &mut Report,
    ) -> Result<usize, Fatal> {
        let mut generations = 0;
        for child in &mut object.children {
            generations = generations.max(self.complete(child, within, report)?);
        }
        for name in mem::take(&mut object.parents).iter().rev() {
            if let Some(address) = self.find(&object.kind, name, within, report)? {
                let (parent, older) = self.whole(address, report)?;
                report.spend(&name.place, parent.weight() + object.weight())?;
                lay_under(&parent, object, report)?;
                generations = generations.max(older + 1);
            }
        }
        Ok(generations)
    }

    /// The last of that kind and name in the same file, or else an imported one.
    fn find(
        &self,
        kind: &Word,
        name: &Word,
        within: Address,
        report: &mut Report,
    ) -> Result<Option<Address>, Fatal> {
        let Library { files, names, imported } = self.library;
        let (file, namesakes) = (within.0, names[within.0].get(&name.text).map_or(&[][..], Vec::as_slice));
        report.spend(&name.place, namesakes.len())?;
        let own = namesakes.iter().rev().filter(|&&index| files[file].children[index].kind.text == kind.text);
        let other = imported.get(&(kind.text.clone(), name.text.clone())).copied();
        let mut candidates = own.map(|&index| (file, index)).chain(other).peekable();
        let exists = candidates.peek().is_some();
        let found = candidates.find(|address| !self.open.contains(address));
        if !exists {
            let message = format!("there is no {} called {} to inherit from", kind.quoted(), name.quoted());
            let finding = Finding::warning("missing-parent", message)
                .with_fix("define it, or add `import * from` the script that does");
            let known = names[file].keys().chain(imported.keys().map(|(_, name)| name)).map(|name| &**name);
            report.misspelt(&name.place, finding, &name.text, known.filter(|it| **it != *name.text));
        } else if found.is_none() {
            let message = format!("{} would inherit from itself", name.quoted());
            report.warn(&name.place, "inheritance-cycle", message, "remove one of the parents");
        }
        Ok(found)
    }
}

/// The parent's properties come first. Each of its blocks goes under its partner, or else after the last that did.
fn lay_under(parent: &Object, object: &mut Object, report: &mut Report) -> Result<(), Fatal> {
    object.properties.splice(..0, parent.properties.iter().cloned());
    for (name, variable) in &parent.variables {
        object.variables.entry(name.clone()).or_insert(Variable { is_inherited: true, ..variable.clone() });
    }
    let (mut own, partners) = pair(&parent.children, mem::take(&mut object.children), report)?;
    let (mut before, mut next) = (vec![Vec::new(); own.len() + 1], 0);
    for (block, partner) in parent.children.iter().zip(partners) {
        if let Some(partner) = partner {
            lay_under(block, &mut own[partner], report)?;
            next = partner + 1;
        } else {
            before[next].push(block.clone());
        }
    }
    let mut own = own.into_iter();
    object.children = before.into_iter().flat_map(|blocks| blocks.into_iter().chain(own.next())).collect();
    Ok(())
}

/// The child's blocks with patterns spelt out, and for each of the parent's the one that overrides it. Named blocks
/// pair by name. Unnamed ones then pair in order, but never with one before a block that was named earlier.
fn pair(
    old: &[Object],
    new: Vec<Object>,
    report: &mut Report,
) -> Result<(Vec<Object>, Vec<Option<usize>>), Fatal> {
    let (mut named, mut unnamed) = (HashMap::new(), HashMap::<_, BTreeSet<_>>::new());
    for (index, block) in old.iter().enumerate() {
        if block.name.is_some() {
            named.entry((&*block.kind.text, block.name())).or_insert(index);
        } else {
            unnamed.entry(&*block.kind.text).or_default().insert(index);
        }
    }
    let (mut own, mut partners, mut waiting, mut least) = (Vec::new(), vec![None; old.len()], Vec::new(), 0);
    for block in new {
        if block.name().contains('*') {
            report.spend(block.place(), old.len() * (1 + block.name().len() / 16))?;
            for (index, other) in old.iter().enumerate() {
                let is_meant = other.kind.text == block.kind.text && matches(block.name(), other.name());
                if is_meant && partners[index].is_none() {
                    report.spend(block.place(), block.weight())?;
                    (partners[index], least) = (Some(own.len()), least.max(index));
                    unnamed.entry(&other.kind.text).or_default().remove(&index);
                    own.push(Object { name: other.name.clone(), ..block.clone() });
                }
            }
            continue;
        }
        match named.get(&(&*block.kind.text, block.name())).copied() {
            Some(index) if partners[index].is_none() => {
                (partners[index], least) = (Some(own.len()), least.max(index));
            }
            _ if block.name.is_none() => waiting.push((own.len(), least)),
            None if block.name().parse::<u32>().is_ok() && unnamed.contains_key(&*block.kind.text) => {
                let (kind, name) = (block.kind.quoted(), block.name());
                let message = format!("this adds a {kind} called {name}, and overrides none of the parent's");
                let fix = "leave out the number to override in order, or give both the same name";
                report.warn(block.place(), "number-as-name", message, fix);
            }
            _ => {}
        }
        own.push(block);
    }
    for (index, least) in waiting {
        if let Some(free) = unnamed.get_mut(&*own[index].kind.text)
            && let Some(&first) = free.range(least..).next()
        {
            free.remove(&first);
            partners[first] = Some(index);
        }
    }
    Ok((own, partners))
}
