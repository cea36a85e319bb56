//! From a document to a material for the renderer.

use std::{path::Path, sync::Arc};

use tidewater_glsl::{Compiled, Declared, Kind, Uniform};
use tidewater_input::{Finding, Remark, Severity, Source};
use tidewater_material::{self as material, Material, Program, Sampler, TextureState};

use super::Document;
use crate::{
    effect::{Pass, Technique},
    mtl::json::key_span,
    picture::{DEFAULT_SAMPLER, Picture},
    report::{Report, distinct, remark},
    value::{Value, counted},
};

impl Document {
    /// The chosen technique, and the later ones to fall back on. If the chosen one does not compile, the material
    /// has no techniques and the remarks say why.
    ///
    /// Each variant is compiled once, so this is quick enough to follow a slider.
    pub fn build(&self) -> (Material, Vec<Remark>) {
        let (chosen, remarks) = self.build_technique(self.chosen());
        let mut techniques = Vec::new();
        if chosen.unsupported.is_none() {
            let later = self.effect.techniques[self.technique + 1..].iter();
            techniques.push(chosen);
            techniques.extend(later.map(|own| self.build_technique(own).0));
        }
        let file = Path::new(self.source().name());
        (Material::new(file.file_stem().unwrap_or_default().to_string_lossy(), techniques), distinct(remarks))
    }

    /// What is wrong with the chosen technique as it is now set.
    pub(super) fn faults(&self) -> Vec<Remark> {
        self.build_technique(self.chosen()).1
    }

    fn build_technique(&self, technique: &Technique) -> (material::Technique, Vec<Remark>) {
        let mut built = material::Technique::new(&technique.name, Vec::new());
        let mut remarks = Vec::new();
        for pass in technique.drawn().filter(|pass| self.is_switched_on(pass)) {
            let Some(program) = &pass.program else { continue };
            match program.compile(&self.macros(pass)) {
                Ok(compiled) => built.passes.push(self.build_pass(pass, &compiled, &mut remarks)),
                Err(errors) => {
                    let first = errors.iter().find(|own| own.finding.severity == Severity::Error);
                    let cause = first.map(|own| format!(": {}", own.finding.message)).unwrap_or_default();
                    built
                        .unsupported
                        .get_or_insert(format!("its pass {} does not compile{cause}", pass.index));
                    remarks.extend(errors);
                }
            }
        }
        if built.passes.is_empty() && built.unsupported.is_none() {
            built.unsupported = Some("it has no pass to draw".to_owned());
            remarks.push(remark(&self.effect.source, &technique.span, technique.nothing_drawn()));
        }
        (built, remarks)
    }

    fn build_pass(&self, pass: &Pass, compiled: &Compiled, remarks: &mut Vec<Remark>) -> material::Pass {
        remarks.extend_from_slice(&compiled.remarks);
        let mut uniforms = vec![0; compiled.size];
        for uniform in &compiled.uniforms {
            self.fill(pass, uniform, &mut uniforms, remarks);
        }
        let mut states = pass.states;
        if let Some(node) = self.overrides(pass.index).and_then(|overrides| overrides.states.as_ref()) {
            // Its mistakes were reported when it was read.
            states.read(node, &mut Report::new(self.source()));
        }
        material::Pass {
            state: states.resolved(),
            priority: states.priority,
            textures: compiled.textures.iter().map(|sampler| self.unit(pass, sampler, remarks)).collect(),
            ..material::Pass::new(Program::Shaders { shaders: compiled.shaders.clone(), uniforms })
        }
    }

    /// Writes a uniform where the compiled variant has it.
    fn fill(&self, pass: &Pass, uniform: &Uniform, bytes: &mut [u8], remarks: &mut Vec<Remark>) {
        let length = uniform.kind.components();
        let room = length * uniform.count;
        for (place, number) in
            self.numbers(pass, &uniform.name, uniform.kind).into_iter().take(room).enumerate()
        {
            let word = match uniform.kind {
                Kind::Int(_) => (number as i64 as u32).to_le_bytes(),
                Kind::Bool(_) => u32::from(number != 0.0).to_le_bytes(),
                _ => (number as f32).to_le_bytes(),
            };
            let at = uniform.offset + place / length * uniform.stride + place % length * 4;
            if let Some(own) = bytes.get_mut(at..at + 4) {
                own.copy_from_slice(&word);
            }
        }
        for (slot, value) in self.given(pass, &uniform.name) {
            if let Value::Numbers(numbers) = value
                && numbers.len() > room
            {
                let message =
                    format!("`{}` holds {}, and is given {}", slot.name, counted(room), numbers.len());
                remarks.push(self.about(pass, &slot.name, Finding::warning("value-does-not-fit", message)));
            }
        }
    }

    fn unit(&self, pass: &Pass, declared: &Declared, remarks: &mut Vec<Remark>) -> TextureState {
        let is_cube = declared.kind == Kind::Cube;
        let slots = || pass.slots.iter().filter(|slot| slot.uniform.name == declared.name);
        let picture = slots().next().map_or_else(Picture::unset, |slot| self.picture(pass, slot));
        let texture = picture.texture(is_cube).or_else(|why| {
            let name = slots().next().map_or(&declared.name, |slot| &slot.name);
            let message = format!("the texture of `{name}`, `{}`, cannot be read: {why}", picture.text());
            remarks.push(self.about(pass, name, Finding::warning("texture-not-found", message)));
            Picture::unset().texture(is_cube)
        });
        let usual =
            if picture.is_pattern() { Sampler::smooth(DEFAULT_SAMPLER.wrap[0]) } else { DEFAULT_SAMPLER };
        let sampler = picture.sampler.or(slots().find_map(|slot| slot.sampler)).unwrap_or(usual);
        TextureState::new(texture.expect("a built-in texture needs no file"), sampler)
    }

    /// The file that was opened.
    fn source(&self) -> &Arc<Source> {
        self.mtl.as_ref().map_or(&self.effect.source, |mtl| &mtl.source)
    }

    /// A remark at a name in the material's file, or else at its pass.
    fn about(&self, pass: &Pass, name: &str, finding: Finding) -> Remark {
        match &self.mtl {
            Some(mtl) => remark(&mtl.source, &key_span(mtl.source.text(), 0, name), finding),
            None => remark(&self.effect.source, &pass.span, finding),
        }
    }
}
