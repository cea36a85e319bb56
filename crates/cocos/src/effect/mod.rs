//! An effect: its techniques, their passes, and the programs that the passes name.

mod blocks;
pub mod migration;
mod names;
mod pass;
mod program;
mod property;
mod sampler;
pub mod states;

use std::{
    collections::HashSet,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use blocks::version_2;
pub use pass::Pass;
pub use program::{Macros, Program};
pub use property::{Editor, Slot};
use tidewater_input::{Finding, Source};
use tidewater_material::Contents;

use self::{blocks::Blocks, program::Programs};
use crate::{
    Reading,
    project::{Chunks, Project},
    report::{Report, distinct, listed, remark},
    yaml::{self, Node},
};

/// The largest effect, chunk or material.
pub const MOST_BYTES: usize = 2 << 20;
/// The most passes in all the techniques together.
const MOST_PASSES: usize = 128;

#[derive(Debug)]
pub struct Effect {
    pub source: Arc<Source>,
    pub path: Option<PathBuf>,
    /// At least one.
    pub techniques: Vec<Technique>,
}

#[derive(Debug)]
pub struct Technique {
    /// Its index, if the file gives it no name.
    pub name: String,
    pub span: Range<usize>,
    pub passes: Vec<Pass>,
}

impl Technique {
    /// The passes of the default phase.
    pub fn drawn(&self) -> impl Iterator<Item = &Pass> {
        self.passes.iter().filter(|pass| pass.program.is_some())
    }

    /// The error for a technique that has none.
    pub fn nothing_drawn(&self) -> Finding {
        let message = format!("technique {} has no pass to draw", listed([&self.name]));
        Finding::error("nothing-drawn", message)
            .with_fix("only a pass of the default phase is drawn, and only while its `switch` is on")
    }
}

/// The error for a file that is over [`MOST_BYTES`].
pub fn too_large() -> Finding {
    Finding::error(
        "too-large",
        format!("the file is larger than {} MiB, which is the limit", MOST_BYTES >> 20),
    )
}

impl Effect {
    /// Adds its contents, remarks and files to the reading. There is no effect if no pass could be drawn.
    pub fn read(
        source: Arc<Source>,
        path: Option<&Path>,
        project: &Project,
        reading: &mut Reading,
    ) -> Option<Self> {
        if source.text().len() > MOST_BYTES {
            reading.remarks.push(remark(&source, &(0..0), too_large()));
            return None;
        }
        let mut report = Report::new(&source);
        let Some(blocks) = blocks::split(&mut report) else {
            reading.remarks.extend(report.finish());
            return None;
        };
        let text = source.text();
        let mut programs = Programs::new(Chunks::new(&source, path, &blocks.programs, project));
        let root = yaml::parse(blocks.yaml.clone(), &mut report);
        let techniques = root.and_then(|root| techniques(&root, &blocks, &mut programs, &mut report));
        reading.files.extend(programs.files());
        reading.contents = techniques.as_deref().map(contents);

        let old = blocks.sign_of_version_2(text).map(|span| (span, version_2("effect")));
        let verdict = match &techniques {
            None => blocks.sign_of_lost_indentation(text).or(old),
            // Only a program that fails counts, since a phase that is skipped may be a surface shader.
            Some(_) => old.or_else(|| blocks.sign_of_surface_shader(text).filter(|_| programs.any_failed())),
        };
        if let Some((span, finding)) = verdict {
            reading.remarks.push(remark(&source, &span, finding));
            return None;
        }
        reading.remarks.extend(report.finish());
        let techniques = techniques?;
        let programs = || techniques.iter().flat_map(Technique::drawn).flat_map(|pass| &pass.program);
        if programs().all(|program| program.pair.is_err()) {
            let errors = programs().filter_map(|program| program.pair.as_ref().err()).flatten();
            reading.remarks.extend(distinct(errors.cloned().collect()));
            if programs().next().is_none() {
                reading.remarks.push(remark(&source, &techniques[0].span, techniques[0].nothing_drawn()));
            }
            return None;
        }
        Some(Self { source, path: path.map(Path::to_owned), techniques })
    }
}

fn techniques(
    root: &Node,
    blocks: &Blocks,
    programs: &mut Programs,
    report: &mut Report,
) -> Option<Vec<Technique>> {
    let Some(nodes) = root.get("techniques").map(Node::items).filter(|nodes| !nodes.is_empty()) else {
        let finding = Finding::error("incomplete-effect", "the effect has no list of `techniques`");
        report
            .add(&blocks.keyword, finding.with_fix("write `techniques:`, and `- passes:` on the next line"));
        return None;
    };
    fn passes(node: &Node) -> &[Node] {
        node.get("passes").map_or(&[], Node::items)
    }
    if nodes.iter().map(|node| passes(node).len()).sum::<usize>() > MOST_PASSES {
        let message = format!("the effect has more than {MOST_PASSES} passes, which is the limit");
        report.add(&blocks.keyword, Finding::error("too-large", message));
        return None;
    }
    let (mut techniques, mut room) = (Vec::new(), yaml::MOST_VALUES);
    for (index, node) in nodes.iter().enumerate() {
        report.unknown_keys(node, "a technique", &["name", "passes"]);
        if passes(node).is_empty() {
            let finding = Finding::error("incomplete-effect", "this technique has no list of `passes`");
            report.add(&node.span, finding.with_fix("write `passes:`, and `- vert:` on the next line"));
            return None;
        }
        let name = node.get("name").and_then(Node::text).map_or_else(|| index.to_string(), str::to_owned);
        let passes =
            (0..passes(node).len()).map(|index| Pass::read(passes(node), index, programs, &mut room, report));
        techniques.push(Technique { name, span: node.span.clone(), passes: passes.collect::<Option<_>>()? });
    }
    note_skipped_phases(&techniques, report);
    Some(techniques)
}

fn note_skipped_phases(techniques: &[Technique], report: &mut Report) {
    let mut seen = HashSet::new();
    let phases = techniques.iter().flat_map(|technique| &technique.passes).flat_map(|pass| &pass.other_phase);
    let phases: Vec<_> = phases.filter(|(name, _)| seen.insert(name)).collect();
    if let Some((_, span)) = phases.first() {
        let names = listed(phases.iter().map(|(name, _)| name));
        let message = format!("only the default phase is drawn, so the passes of {names} are skipped");
        report.add(span, Finding::note("phase-skipped", message));
    }
}

fn contents(techniques: &[Technique]) -> Contents {
    let passes = || techniques.iter().flat_map(|technique| &technique.passes);
    let mut seen = HashSet::new();
    Contents {
        materials: 1,
        techniques: techniques.len(),
        passes: passes().count(),
        texture_units: passes()
            .flat_map(|pass| pass.pair())
            .flat_map(|pair| pair.declared())
            .filter(|it| it.kind.components() == 0)
            .count(),
        properties: passes()
            .flat_map(|pass| &pass.property_names)
            .filter(|name| seen.insert(*name))
            .cloned()
            .collect(),
    }
}
