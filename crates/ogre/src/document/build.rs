//! From the model to a material that can be drawn.

use std::{collections::HashSet, path::PathBuf, sync::Arc};

use tidewater_input::{Finding, Remark, Severity, excerpt};
use tidewater_material::{
    Blend, Coordinates, Material, Pass, PassState, Program, Technique, TextureState, Wrap,
};
use tidewater_texture::missing;

use super::{
    Document,
    images::{Loader, built_in, locate},
    support::order,
};
use crate::{
    model::{self, Image, Unit},
    report::Report,
};

impl Document {
    /// The material, with any technique that the user chose first and the others as OGRE prefers them. Images are
    /// decoded only when they change. An unsupported technique has placeholders for its own.
    pub fn build(&self) -> (Material, Vec<Remark>) {
        let (material, chosen) = (self.current(), self.technique());
        let mut loader = Loader::new(&self.shared.finder, &self.held);
        let mut indices = order(material);
        // Left to OGRE, the ones that it passes over stay ahead, so that their reasons are seen.
        indices.sort_by_key(|&index| Some(index) != self.technique);
        if material.techniques.get(chosen).is_none_or(|it| self.device.obstacle(it).is_some()) {
            self.explain(material, &mut loader.report);
        }
        let techniques = indices.into_iter().map(|index| {
            let technique = self.changed(index);
            let unsupported = self.device.obstacle(&technique).map(|(_, why)| why);
            let passes =
                technique.passes.iter().map(|it| pass(it, unsupported.is_none(), &mut loader)).collect();
            Technique { unsupported, ..Technique::new(technique.label, passes) }
        });
        (Material::new(&material.name, techniques.collect()), loader.finish().finish())
    }

    /// For every material: each unsupported technique with its reason, and each texture that cannot be found or decoded.
    pub fn check(&self) -> Vec<Remark> {
        let (mut loader, mut seen) = (Loader::new(&self.shared.finder, &self.held), HashSet::new());
        for material in &self.shared.materials {
            self.explain(material, &mut loader.report);
            let units = material.techniques.iter().flat_map(|it| &it.passes).flat_map(|pass| &pass.units);
            units.filter(|unit| seen.insert(&unit.image)).for_each(|unit| loader.try_out(unit));
        }
        loader.report.finish()
    }

    /// The scripts, and the textures that [`build`](Self::build) reads or wants.
    pub fn files(&self) -> Vec<PathBuf> {
        let (mut files, finder) = (self.shared.scripts.clone(), &self.shared.finder);
        let techniques = (0..self.current().techniques.len()).map(|index| self.changed(index));
        let passes = techniques.filter(|it| self.device.obstacle(it).is_none()).flat_map(|it| it.passes);
        for file in passes.flat_map(|pass| pass.units).flat_map(|unit| locate(finder, &unit.image)) {
            match file {
                Ok(path) => files.push(path),
                Err(name) if built_in(&name).is_none() => files.extend(finder.wanted(&name)),
                Err(_) => {}
            }
        }
        let mut seen = HashSet::new();
        files.retain(|path| seen.insert(path.clone()));
        files
    }

    /// An unsupported technique is only a note if another stands in for it, as its author meant.
    fn explain(&self, material: &model::Material, report: &mut Report) {
        let name = excerpt(&material.name);
        if material.techniques.is_empty() {
            let message = format!("`{name}` has no technique, so it draws as a placeholder");
            report.warn(&material.place, "unsupported-technique", message, "add `technique { pass { } }`");
        }
        let severity = if self.device.best(material).is_some() { Severity::Note } else { Severity::Warning };
        for technique in &material.techniques {
            if let Some((place, why)) = self.device.obstacle(technique) {
                let message =
                    format!("technique `{}` of `{name}` is unsupported: {why}", excerpt(&technique.label));
                let fix = (severity == Severity::Warning)
                    .then(|| "add a technique of texture units alone".to_owned());
                report
                    .add(place, Finding { fix, ..Finding::new(severity, "unsupported-technique", message) });
            }
        }
    }
}

fn pass(pass: &model::Pass, is_drawn: bool, loader: &mut Loader) -> Pass {
    Pass {
        state: PassState { blend: Blend::by(pass.blend[0], pass.blend[1]), ..pass.state },
        textures: pass.units.iter().map(|unit| texture_state(unit, is_drawn, loader)).collect(),
        ..Pass::new(Program::Stages(pass.colouring))
    }
}

fn texture_state(unit: &Unit, is_drawn: bool, loader: &mut Loader) -> TextureState {
    let mut textures = if is_drawn { loader.textures(unit) } else { vec![missing()] };
    let (mut stage, mut sampler) = (unit.stage.clone(), unit.sampling.sampler);
    let is_cube = matches!(unit.image, Image::Cube(_)) || textures.iter().any(|it| it.faces == 6);
    stage.coordinates = match stage.coordinates {
        // A sky box's own coordinates point away from its middle.
        Coordinates::Mesh if is_cube => Coordinates::Normal,
        Coordinates::Sphere if is_cube => Coordinates::Reflection,
        own => own,
    };
    if matches!(stage.coordinates, Coordinates::Reflection | Coordinates::Normal) {
        for flat in textures.iter_mut().filter(|texture| texture.faces == 1) {
            *flat = loader.cube([&*flat; 6].map(Arc::clone), &unit.place);
        }
    }
    stage.motion.drivers.splice(..0, unit.steady_motions());
    for wrap in sampler.wrap.iter_mut().filter(|wrap| matches!(wrap, Wrap::Border(_))) {
        *wrap = Wrap::Border(unit.sampling.border);
    }
    sampler.mipmaps = sampler.mipmaps.filter(|_| unit.has_mipmaps);
    let texture = textures[0].clone();
    if textures.len() > 1 {
        stage.frames = textures;
    }
    TextureState { texture, sampler, stage }
}
