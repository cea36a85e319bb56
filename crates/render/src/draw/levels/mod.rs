//! Simplified levels of solid meshes, chosen by their error in pixels.
//!
//! A level is a second list of indices for a mesh's own vertices. Errors go up in doublings, and a level is made
//! only when a view first asks for it, so opening a layout makes none and most are never made. A window draws the
//! nearest finer one meanwhile. Levels change without dissolving, which would draw both for too small a change.

mod likeness;
mod simplify;

use std::{
    collections::BTreeMap,
    sync::{Arc, Weak},
    thread::{self, JoinHandle},
};

use rayon::prelude::*;
use tidewater_material::{Pass, Program};
use tidewater_scene::{Mesh, Part};

use super::{Lens, meshes::Meshes, models::GpuPart, picks::Pick};
use crate::{Options, frame::View, options::Tuning};

/// The error of the first rung, in metres, and the last rung.
const FINEST: f32 = 1.0 / 256.0;
const RUNGS: u8 = 12;
/// A mesh of fewer triangles is left as it is.
const LEAST_TRIANGLES: usize = 20;
/// What casts no shadow and reaches farther than this many metres lies on the ground, as streets do, and would sink.
const DRAPED_FROM: f32 = 40.0;
/// A level with more than this share of its mesh's triangles is not kept.
const WORTHWHILE: f32 = 0.9;
/// A draw is worth this many triangles.
const DRAW: u32 = 200;
/// The most levels that another thread is given at a time, so that it follows a camera that moves.
const BATCH: usize = 48;

/// One way to simplify a mesh. The default is not to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Level {
    is_caster: bool,
    is_bent: bool,
    /// From 1, or 0 for the mesh itself.
    rung: u8,
}

impl Level {
    /// In metres.
    fn error(self) -> f32 {
        FINEST / 2.0 * f32::from(1_u16 << self.rung)
    }
}

/// A part whose mesh may be simplified.
pub(super) struct Reducible {
    mesh: Weak<Mesh>,
    /// That of a sphere round its model.
    radius: f32,
}

impl Reducible {
    /// Not if it is cut out, blended, light-mapped, or drawn by a user's shaders, which may need its every corner.
    pub(super) fn of(part: &Part, radius: f32) -> Option<Self> {
        let is_plain = |pass: &Pass| {
            pass.program == Program::Standard
                && pass.state.is_solid()
                && !(pass.features.cutout || pass.features.light_map)
        };
        let techniques = &part.material.techniques;
        (part.mesh.triangles() >= LEAST_TRIANGLES
            && (part.casts_shadow || radius < DRAPED_FROM)
            && !techniques.is_empty()
            && techniques.iter().flat_map(|technique| &technique.passes).all(is_plain))
        .then(|| Self { mesh: Arc::downgrade(&part.mesh), radius })
    }

    /// The coarsest level that is wrong by at most `error` of the lens's pixels, if a metre at the model's middle covers
    /// `detail` of them.
    pub(super) fn level(&self, (view, lens): (&View, Lens), error: f32, detail: f32, is_bent: bool) -> Level {
        let is_caster = view.shadow_detail.is_some();
        let pixel = 1.0 / detail - if is_caster { 0.0 } else { self.radius / lens.focal_length };
        let rung = ((error * pixel / FINEST) as u32).checked_ilog2();
        rung.map_or(Level::default(), |rung| Level { is_caster, is_bent, rung: (rung as u8 + 1).min(RUNGS) })
    }
}

/// A mesh's index, and a level of it.
type Key = (usize, Level);
type Made = (Key, Option<Vec<u32>>);

#[derive(Default)]
pub(super) struct Levels {
    /// What a level may be wrong by, in the pixels by which parts are chosen. With 0, every mesh is drawn whole.
    pub error: f32,
    in_background: bool,
    /// The index of the mesh that is drawn for each, once it is known.
    known: BTreeMap<Key, Option<usize>>,
    making: Option<JoinHandle<Vec<Made>>>,
}

impl Levels {
    pub(super) fn obey(&mut self, options: &Options) {
        let tuning = Tuning::of(options.quality);
        self.error = if options.detail_by_parts { tuning.model_error * tuning.model_detail } else { 0.0 };
        self.in_background = !options.complete;
    }

    /// Makes the levels that a view's lists ask for, or has them made.
    pub(super) fn stock(&mut self, parts: &[GpuPart], lists: &[Vec<Pick>], meshes: &mut Meshes) {
        if let Some(making) = self.making.take_if(|it| it.is_finished() || !self.in_background) {
            let made = making.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            made.into_iter().for_each(|it| self.keep(it, meshes));
        } else if self.making.is_some() {
            return;
        }
        let mut wanted = Vec::new();
        for (part, list) in parts.iter().zip(lists) {
            let Some(reducible) = &part.reducible else { continue };
            for alike in list.chunk_by(|a, b| a.level == b.level) {
                let key = (part.mesh, alike[0].level);
                let has_room = !self.in_background || wanted.len() < BATCH;
                if key.1.rung > 0 && has_room && !self.known.contains_key(&key) {
                    self.known.insert(key, None);
                    wanted.push((key, reducible.mesh.clone()));
                }
            }
        }
        let make =
            |(key, mesh): (Key, Weak<Mesh>)| (key, mesh.upgrade().and_then(|it| indices_of(&it, key.1)));
        if wanted.is_empty() {
            return;
        }
        if self.in_background {
            self.making = Some(thread::spawn(move || wanted.into_iter().map(make).collect()));
        } else {
            let made: Vec<Made> = wanted.into_par_iter().map(make).collect();
            made.into_iter().for_each(|it| self.keep(it, meshes));
        }
    }

    fn keep(&mut self, (key @ (mesh, _), indices): Made, meshes: &mut Meshes) {
        // Its mesh may have been released meanwhile.
        let Some(known) = self.known.get_mut(&key) else { return };
        let most = WORTHWHILE * (3 * meshes.triangles(mesh)) as f32;
        let indices = indices.filter(|it| it.len() as f32 <= most);
        *known = Some(indices.map_or(mesh, |indices| meshes.add_level(mesh, &indices)));
    }

    /// Lets go of the levels of a mesh that has gone.
    pub(super) fn release(&mut self, mesh: usize, meshes: &mut Meshes) {
        for (_, level) in
            self.known.extract_if((mesh, Level::default())..(mesh + 1, Level::default()), |_, _| true)
        {
            if let Some(level) = level.filter(|level| *level != mesh) {
                meshes.release(level);
            }
        }
    }

    /// The first draw of some picks that are in order: its mesh, and how many of them it takes. Coarser copies join it
    /// if they would save less than a draw costs, except in shadows, where each must not depend on the others.
    pub(super) fn first_draw(&self, mesh: usize, picks: &[Pick], meshes: &Meshes) -> (usize, usize) {
        let first = picks[0].level;
        let own = self.mesh_for(mesh, first);
        let joins = |alike: &&[Pick]| {
            let (level, other) = (alike[0].level, self.mesh_for(mesh, alike[0].level));
            let saved = || {
                let copies: u32 = alike.iter().map(|pick| pick.members.count_ones()).sum();
                copies.saturating_mul(meshes.triangles(own).saturating_sub(meshes.triangles(other)))
            };
            let may_join = || !level.is_caster && level.is_bent == first.is_bent && saved() < DRAW;
            other == own || may_join()
        };
        (own, picks.chunk_by(|a, b| a.level == b.level).take_while(joins).map(<[_]>::len).sum())
    }

    /// A level's mesh, or else the nearest finer one that has been made.
    fn mesh_for(&self, mesh: usize, level: Level) -> usize {
        let finer = self.known.range((mesh, Level { rung: 0, ..level })..=(mesh, level));
        finer.rev().find_map(|(_, made)| *made).unwrap_or(mesh)
    }
}

/// Those of a level, from the process's cache if they are there.
fn indices_of(mesh: &Mesh, level: Level) -> Option<Vec<u32>> {
    let vertices: &[u8] = bytemuck::cast_slice(&mesh.vertices);
    let key = || tidewater_cache::Key::of(("level", level, vertices, &mesh.indices));
    let indices = tidewater_cache::kept(key, || simplify::simplified(mesh, level).unwrap_or_default());
    (!indices.is_empty()).then_some(indices)
}
