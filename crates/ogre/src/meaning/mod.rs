//! What the words of a script mean: from objects to the model.

mod pass;
mod sampler;
mod skipped;
mod unit;
mod values;
mod vocabulary;

use std::collections::{BTreeMap, HashMap, HashSet};

pub(crate) use pass::{BLENDS, CULLS, set_factors};
pub(crate) use sampler::WRAPS;
use tidewater_input::{Finding, excerpt};
pub(crate) use unit::{MAPPINGS, by_parts};
use values::{Directive, Values};
pub(crate) use values::{SWITCHES, Words};
use vocabulary::{PROGRAMS, explain};

use crate::{
    limits,
    model::{DEFAULT_SCHEME, Image, Material, Pass, Rule, Sampling, Technique, Unit},
    report::{Fatal, Place, Report},
    script::{Family, Library, Object, Scope, Word},
};

/// The first file's materials. Samplers are taken from all the files.
pub(crate) fn materials(library: &Library, report: &mut Report) -> Result<Vec<Material>, Fatal> {
    let (variables, mut family, script) = (library.variables(), Family::new(library), &library.files[0]);
    let (scope, mut reader) = (Scope::new(&variables), Reader::new(report));
    for (number, file) in library.files.iter().enumerate().rev() {
        for (index, _) in made(file).filter(|(_, object)| &*object.kind.text == "sampler") {
            let (object, _) = family.whole((number, index), reader.report)?;
            reader.sampler(&object, &scope.enter(&object))?;
        }
    }
    script.properties.iter().for_each(|property| explain(&property.name, "script", reader.report));
    let (mut materials, mut names) = (Vec::new(), HashMap::new());
    for (index, object) in made(script) {
        match (&*object.kind.text, &object.name) {
            ("sampler", _) => {}
            ("material", None) => {
                let message = "this material has no name, and is skipped".to_owned();
                reader.report.warn(object.place(), "syntax", message, "put one after `material`");
            }
            ("material", Some(name)) => {
                let first = *names.entry(&name.text).or_insert(&name.place);
                if first.span == name.place.span {
                    let (object, _) = family.whole((0, index), reader.report)?;
                    materials.push(reader.material(&object, &scope.enter(&object))?);
                } else {
                    let message =
                        format!("{} is defined at line {}, and that stays", name.quoted(), first.line());
                    reader.report.warn(&name.place, "repeated-material", message, "rename or remove one");
                }
            }
            _ => explain(&object.kind, "script", reader.report),
        }
    }
    if materials.is_empty() {
        let finding = match script.children.iter().any(|object| object.is_abstract) {
            true => Finding::note("no-material", "this script has only parents for others to import"),
            false => Finding::warning("no-material", "this script defines no material"),
        };
        report.add(script.place(), finding);
    }
    Ok(materials)
}

/// The blocks that are not abstract, each with its number.
fn made(object: &Object) -> impl Iterator<Item = (usize, &Object)> {
    object.children.iter().enumerate().filter(|(_, child)| !child.is_abstract)
}

const TECHNIQUE: &[Directive<Technique>] = &[
    ("scheme", 1, |technique, values| values.name().map(|it| technique.scheme = it)),
    ("lod_index", 1, |technique, values| values.count(0, 65_535).map(|it| technique.lod = it)),
    ("gpu_vendor_rule", 2, |technique, values| rule(values, true).map(|it| technique.rules.push(it))),
    ("gpu_device_rule", 3, |technique, values| rule(values, false).map(|it| technique.rules.push(it))),
];

fn rule(values: &mut Values, is_for_vendor: bool) -> Option<Rule> {
    let (includes, pattern) = (values.choice(&[("include", true), ("exclude", false)])?, values.name()?);
    let minds_case = !values.rest.is_empty() && values.switch()?;
    Some(Rule { place: values.directive.place.clone(), is_for_vendor, includes, pattern, minds_case })
}

/// The texture that each alias stands for, and where it is named.
type Aliases = HashMap<String, (Place, String)>;

const MATERIAL: &[Directive<Aliases>] = &[("set_texture_alias", 2, |aliases, values| {
    aliases.insert(values.name()?, (values.place(), values.name()?));
    Some(())
})];

struct Reader<'a> {
    report: &'a mut Report,
    samplers: BTreeMap<String, Sampling>,
    /// Of the material that is being read.
    aliases: Aliases,
    /// Of the technique that is being read.
    obstacle: Option<(Place, String)>,
}

impl<'a> Reader<'a> {
    fn new(report: &'a mut Report) -> Self {
        Self { report, samplers: BTreeMap::new(), aliases: Aliases::new(), obstacle: None }
    }

    fn material(&mut self, object: &Object, scope: &Scope) -> Result<Material, Fatal> {
        let mut aliases = Aliases::new();
        self.properties(object, scope, |values| obey(MATERIAL, &mut aliases, values))?;
        self.aliases = aliases;
        let mut techniques = self.blocks(object, scope, "technique", Self::technique)?;
        let mut labels = HashSet::new();
        for (index, technique) in techniques.iter_mut().enumerate() {
            let own = [&technique.name, &technique.scheme].into_iter().find(|it| !it.is_empty());
            technique.label = own.cloned().unwrap_or_else(|| index.to_string());
            while !labels.insert(technique.label.clone()) {
                technique.label = format!("{} ({index})", technique.label);
            }
            if technique.scheme.is_empty() {
                technique.scheme = DEFAULT_SCHEME.to_owned();
            }
        }
        Ok(Material { name: object.name().to_owned(), place: object.place().clone(), techniques })
    }

    fn technique(&mut self, object: &Object, scope: &Scope) -> Result<Technique, Fatal> {
        let (label, scheme, lod, rules) = Default::default();
        let (name, place) = (object.name().to_owned(), object.place().clone());
        let passes = self.blocks(object, scope, "pass", Self::pass)?;
        if passes.len() > limits::PASSES {
            self.obstruct(&place, format!("it has more than {} passes, which is the limit", limits::PASSES));
        }
        let obstacle = self.obstacle.take();
        let mut technique = Technique { label, name, place, scheme, lod, rules, obstacle, passes };
        self.properties(object, scope, |values| obey(TECHNIQUE, &mut technique, values))?;
        Ok(technique)
    }

    fn pass(&mut self, object: &Object, scope: &Scope) -> Result<Pass, Fatal> {
        for (_, program) in made(object).filter(|(_, it)| PROGRAMS.contains(&&*it.kind.text)) {
            let (kind, name) = (program.kind.text.trim_end_matches("_ref").replace('_', " "), program.name());
            let (name, line) = (excerpt(name), program.place().line());
            let why = format!("it needs the {kind} `{name}` (line {line}), and OGRE's programs are not run");
            self.obstruct(program.place(), why);
        }
        let mut pass =
            Pass { units: self.blocks(object, scope, "texture_unit", Self::unit)?, ..Pass::default() };
        if pass.units.len() > limits::UNITS {
            let why = format!("a pass has more than {} texture units, which is the limit", limits::UNITS);
            self.obstruct(object.place(), why);
        }
        self.properties(object, scope, |values| obey(pass::DIRECTIVES, &mut pass, values))?;
        Ok(pass)
    }

    fn unit(&mut self, object: &Object, scope: &Scope) -> Result<Unit, Fatal> {
        let (mut unit, mut solid) = (Unit::new(object.place().clone(), object.name()), None);
        let samplers = std::mem::take(&mut self.samplers);
        self.properties(object, scope, |values| {
            match &*values.directive.text {
                "sampler_ref" => {
                    unit.sampling = named_sampler(&samplers, values).unwrap_or(unit.sampling);
                    return true;
                }
                "texture" => {
                    solid = values.rest.iter().skip(1).find(|it| unit::SOLIDS.contains(&&*it.text)).cloned()
                }
                _ => {}
            }
            obey(unit::DIRECTIVES, &mut unit, values) || obey(sampler::DIRECTIVES, &mut unit.sampling, values)
        })?;
        self.samplers = samplers;
        if let Some(Word { text, place, .. }) = solid {
            self.obstruct(&place, format!("it needs a `{text}` texture (line {})", place.line()));
        }
        if let Some((place, name)) = self.aliases.get(&unit.alias).cloned() {
            unit.place = place;
            unit.image = match &unit.image {
                Image::Frames(frames) => Image::numbered(&name, frames.len()),
                Image::Cube(_) | Image::Faces(_) => Image::Cube(name),
                Image::None | Image::Flat(_) => Image::Flat(name),
            };
        }
        self.report.spend(&unit.place, unit.image.names().iter().map(|name| 4 + name.len() / 8).sum())?;
        self.refuse_blocks(object);
        Ok(unit)
    }

    fn sampler(&mut self, object: &Object, scope: &Scope) -> Result<(), Fatal> {
        let mut sampling = Sampling::default();
        self.properties(object, scope, |values| obey(sampler::DIRECTIVES, &mut sampling, values))?;
        self.refuse_blocks(object);
        self.samplers.insert(object.name().to_owned(), sampling);
        Ok(())
    }

    /// Gives each property to `use_it`, which says whether it knew the word.
    fn properties(
        &mut self,
        object: &Object,
        scope: &Scope,
        mut use_it: impl FnMut(&mut Values) -> bool,
    ) -> Result<(), Fatal> {
        for property in &object.properties {
            if let Some(words) = scope.fill(&property.values, self.report)?
                && !use_it(&mut Values { directive: &property.name, rest: &words, report: self.report })
            {
                explain(&property.name, &object.kind.text, self.report);
            }
        }
        Ok(())
    }

    /// Reads the blocks of one kind, and remarks on any other.
    fn blocks<T>(
        &mut self,
        object: &Object,
        scope: &Scope,
        kind: &str,
        read: fn(&mut Self, &Object, &Scope) -> Result<T, Fatal>,
    ) -> Result<Vec<T>, Fatal> {
        let mut blocks = Vec::new();
        for (_, child) in made(object) {
            if &*child.kind.text == kind {
                self.report.spend(child.place(), child.name().len() / 8)?;
                blocks.push(read(self, child, &scope.enter(child))?);
            } else if &*object.kind.text != "pass" || !PROGRAMS.contains(&&*child.kind.text) {
                explain(&child.kind, &object.kind.text, self.report);
            }
        }
        Ok(blocks)
    }

    fn refuse_blocks(&mut self, object: &Object) {
        made(object).for_each(|(_, child)| explain(&child.kind, &object.kind.text, self.report));
    }

    fn obstruct(&mut self, place: &Place, why: String) {
        self.obstacle.get_or_insert_with(|| (place.clone(), why));
    }
}

/// Carries out a directive, and says whether it is in the table.
fn obey<T>(table: &[Directive<T>], target: &mut T, values: &mut Values) -> bool {
    let Some((name, most, act)) = table.iter().find(|(name, ..)| *name == &*values.directive.text) else {
        return false;
    };
    if let Some(extra) = values.rest.get(*most) {
        let count = if *most == 1 { "one value".to_owned() } else { format!("at most {most} values") };
        let fix = "give each directive its own line, and put a name that has spaces in quotes";
        values.report.warn(&extra.place, "bad-value", format!("`{name}` takes {count}, and is skipped"), fix);
    } else {
        act(target, values);
    }
    true
}

fn named_sampler(samplers: &BTreeMap<String, Sampling>, values: &mut Values) -> Option<Sampling> {
    let name = values.word("a name")?;
    let found = samplers.get(&*name.text).copied();
    if found.is_none() {
        let finding =
            Finding::warning("missing-sampler", format!("there is no sampler called {}", name.quoted()))
                .with_fix("define it, or add `import * from` the script that does");
        values.report.misspelt(&name.place, finding, &name.text, samplers.keys().map(String::as_str));
    }
    found
}
