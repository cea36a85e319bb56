//! A vertex and a fragment stage, from their text to any of their variants.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use tidewater_input::{Finding, Remark};
use tidewater_material::Shaders;

use crate::{
    Compiled, Declared, Entry, Includes, Macro, Uniform,
    assemble::assemble,
    explain::Explainer,
    include::{Gathered, gather},
    preprocess, spirv,
    stage::Stage,
    survey::Survey,
    token::Fault,
    translate::{Failure, Job, translate},
    uniforms::Uniforms,
    varyings::Varyings,
};

/// Gathers the text of both stages. It fails only for what no setting of the macros can mend.
pub fn expand(vertex: &Entry, fragment: &Entry, includes: &dyn Includes) -> Result<Pair, Vec<Remark>> {
    let mut survey = Survey::default();
    let mut read = |entry: &Entry| -> Result<_, Fault> {
        let gathered = gather(entry, includes)?;
        preprocess::check(&gathered.lines)?;
        survey.add(&gathered.lines)?;
        Ok((entry.clone(), gathered))
    };
    match (read(vertex), read(fragment)) {
        (Ok(vertex), Ok(fragment)) => Ok(Pair { stages: [vertex, fragment], survey }),
        (vertex, fragment) => {
            let mut remarks: Vec<_> =
                vertex.err().into_iter().chain(fragment.err()).map(|fault| *fault).collect();
            remarks.dedup_by(|a, b| a.finding.code == "surface-shader" && b.finding.code == "surface-shader");
            Err(distinct(remarks))
        }
    }
}

/// Two stages with their includes in place and their macros not yet set.
#[derive(Debug)]
pub struct Pair {
    stages: [(Entry, Gathered); 2],
    survey: Survey,
}

impl Pair {
    /// The macros that a material may set, in order of appearance. The engine's `CC_*` are not among them.
    pub fn macros(&self) -> &[Macro] {
        &self.survey.macros
    }

    /// Every uniform and sampler of the user's, under any setting.
    pub fn declared(&self) -> &[Declared] {
        &self.survey.declared
    }

    /// The tokens that it holds, for a caller that must bound the memory of many.
    pub fn tokens(&self) -> usize {
        self.stages.iter().flat_map(|(_, gathered)| &gathered.lines).map(Vec::len).sum()
    }

    /// One variant. Values are GLSL text, and a macro that is left out has its default. Of names that are not
    /// in [`Self::macros`], only `CC_*` count. An error is the first that was met.
    pub fn compile(&self, macros: &BTreeMap<String, String>) -> Result<Arc<Compiled>, Vec<Remark>> {
        self.variant(&self.setting(macros)).map(Arc::new).map_err(|fault| vec![*fault])
    }

    fn setting(&self, given: &BTreeMap<String, String>) -> BTreeMap<String, String> {
        let engine = self.survey.engine_switches.iter().map(|name| (name.clone(), "0".to_owned()));
        let users = self.macros().iter().map(|known| (known.name.clone(), known.default.clone()));
        let mut setting: BTreeMap<_, _> = engine.chain(users).collect();
        for (name, value) in given {
            if name.starts_with("CC_") || setting.contains_key(name) {
                setting.insert(name.clone(), value.clone());
            }
        }
        setting
    }

    fn variant(&self, setting: &BTreeMap<String, String>) -> Result<Compiled, Fault> {
        let mut remarks = Vec::new();
        let mut stage = |index: usize| {
            let (entry, gathered) = &self.stages[index];
            let tokens = preprocess::run(&gathered.lines, setting, &entry.at)?;
            Stage::new(tokens, gathered, entry, index == 0, &mut remarks)
        };
        let (vertex, fragment) = (stage(0)?, stage(1)?);
        let stages = [&vertex, &fragment];
        let uniforms = Uniforms::merge(stages)?;
        let varyings = Varyings::link(&vertex, &fragment, &mut remarks)?;
        let tokens = [
            assemble(&vertex, &uniforms, &varyings, &mut remarks)?,
            assemble(&fragment, &uniforms, &varyings, &mut remarks)?,
        ];
        let shaders = Shaders {
            wgsl: String::new(),
            varyings: varyings.slots.len(),
            takes_world_positions: (vertex.reaches("host_view") || vertex.reaches("host_projection"))
                && !vertex.reaches("host_world"),
            moves: vertex.reaches("host_time"),
            discards: fragment.reaches("discard"),
        };
        let job = Job {
            texts: tokens.each_ref().map(|tokens| spirv::text(tokens)),
            slots: varyings.slots,
            shaders,
        };
        let (shaders, layout) = translate(job).map_err(|failure| match failure {
            Failure::Glslang(index, log) => {
                Explainer { stage: stages[index], gathered: &self.stages[index].1, tokens: &tokens[index] }
                    .explain(&log)
            }
            Failure::Naga(index, refusal) => {
                let function =
                    tokens[index].iter().find(|token| Some(&*token.text) == refusal.function.as_deref());
                let at = function.map_or(&stages[index].entry.at, |token| &token.at);
                Box::new(at.remark(Finding::error(refusal.code, refusal.message)))
            }
        })?;
        let members = uniforms.members.iter().zip(layout.members).map(|(member, (offset, stride))| Uniform {
            name: member.name().to_owned(),
            kind: member.kind(),
            offset,
            count: member.variable.length.unwrap_or(1),
            stride,
        });
        let textures = uniforms.textures.iter().map(|texture| {
            let declared = self.declared().iter().find(|declared| declared.name == texture.name());
            let needs = declared.map(|declared| declared.needs.clone()).unwrap_or_default();
            Declared { name: texture.name().to_owned(), kind: texture.kind(), needs }
        });
        let (uniforms, textures) = (members.collect(), textures.collect());
        Ok(Compiled { shaders, size: layout.size, uniforms, textures, remarks: distinct(remarks) })
    }
}

/// Text that both stages include would be reported twice.
fn distinct(mut remarks: Vec<Remark>) -> Vec<Remark> {
    let mut seen = HashSet::new();
    remarks.retain(|Remark { source, finding }| {
        seen.insert((source.name().to_owned(), finding.span.clone(), finding.code))
    });
    remarks
}
