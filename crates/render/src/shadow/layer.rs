//! One cascade's map, which keeps what it can from frame to frame.
//!
//! The map wraps round at its edges, so a window that moves leaves its pages where they are. The seams cut the
//! window into up to four pieces. Each piece is one list of draws, however many stale patches it has: only
//! those are erased, and a caster that spills over them writes the depth that is already there.

use glam::{IVec2, Mat4, Vec3};

use super::{
    cascade::{Cascade, Grid},
    pages::{Block, PAGES, Pages},
};
use crate::{
    device::{Eraser, Gpu, Recorder, Region, layer_of},
    draw::{Context, DrawList, Drawing, Lens},
    frame::{Casters, Sight, ViewBinding},
};

/// What is to be drawn in one piece. Its blocks are in the texture's pages.
struct Piece {
    erased: Vec<Block>,
    bounds: Block,
    pages: u32,
    draws: DrawList,
}

pub(super) struct Layer {
    target: wgpu::TextureView,
    /// One for each piece.
    views: [ViewBinding; 4],
    /// The grid and the window's corner in the last frame.
    holds: Option<(Grid, IVec2)>,
    /// The window's pages that are up to date.
    pub valid: Pages,
    /// The texture's page that holds the window's first.
    pub turn: IVec2,
    /// Whether this frame keeps nothing, and so may clear the whole map.
    is_fresh: bool,
    pieces: Vec<Piece>,
}

impl Layer {
    pub(super) fn new(gpu: &Gpu, maps: &wgpu::Texture, index: u32, frame: &wgpu::Buffer) -> Self {
        Self {
            target: layer_of(maps, index),
            views: std::array::from_fn(|_| ViewBinding::new(gpu, frame)),
            holds: None,
            valid: Pages::default(),
            turn: IVec2::ZERO,
            is_fresh: true,
            pieces: Vec::new(),
        }
    }

    pub(super) fn forget(&mut self) {
        self.holds = None;
    }

    /// Moves the window, and lists the draws for the pages that are needed and not up to date.
    pub(super) fn prepare(&mut self, cascade: &Cascade, sight: &Sight, drawing: &mut Drawing) {
        self.scroll(cascade);
        let (view, lens) = (&cascade.view, Lens { reprieve: 1.0 / sight.tuning.caster_detail, ..sight.lens });
        if view.casters == Casters::Objects {
            drawing.disturbances(view, lens).for_each(|shape| self.valid.remove(view.pages_under(shape)));
        } else {
            sight.ground.changes().for_each(|shape| self.valid.remove(view.pages_under(shape)));
        }
        let stale = cascade.needed.without(&self.valid);
        // With nothing worth keeping, the seams can go back to the edges.
        self.is_fresh = stale == cascade.needed;
        if self.is_fresh {
            (self.valid, self.turn) = (Pages::default(), IVec2::ZERO);
        }
        let seam = PAGES - self.turn;
        for wraps in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            let own = stale.within(Block { low: seam * wraps, high: seam + self.turn * wraps });
            let Some(bounds) = own.bounds() else { continue };
            let shift = self.turn - wraps * PAGES;
            let mut uniform = view.uniform;
            let slide = Vec3::new(shift.x as f32, -shift.y as f32, 0.0) * 2.0 / PAGES as f32;
            uniform.clip_from_world = Mat4::from_translation(slide) * uniform.clip_from_world;
            sight.gpu.write(&self.views[self.pieces.len()].buffer, &uniform);
            let in_texture = |block: Block| Block { low: block.low + shift, high: block.high + shift };
            let erased = if self.is_fresh { Vec::new() } else { own.cover(&self.valid) };
            self.pieces.push(Piece {
                erased: erased.into_iter().map(in_texture).collect(),
                bounds: in_texture(bounds),
                pages: own.count(),
                draws: drawing.list(&view.only(own), lens, sight.ground),
            });
        }
        self.valid = self.valid.with(&stale);
    }

    fn scroll(&mut self, cascade: &Cascade) {
        match self.holds.replace((cascade.grid, cascade.corner)) {
            Some((grid, corner)) if grid == cascade.grid => {
                let step = cascade.corner.saturating_sub(corner);
                self.valid = self.valid.scrolled(step);
                self.turn = self.turn.wrapping_add(step).rem_euclid(IVec2::splat(PAGES));
            }
            _ => self.valid = Pages::default(),
        }
    }

    /// Draws what `prepare` listed.
    pub(super) fn record(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        eraser: &Eraser,
        drawing: &mut Drawing,
        context: Context,
    ) {
        if self.pieces.is_empty() {
            return;
        }
        let page = self.target.texture().width() / PAGES as u32;
        let confine = |pass: &mut wgpu::RenderPass, block: Block| {
            Region { low: block.low.as_uvec2() * page, high: block.high.as_uvec2() * page }.confine(pass);
        };
        let pass = &mut recorder.begin("shadows", &[], Some(&self.target), self.is_fresh);
        for (piece, view) in self.pieces.drain(..).zip(&self.views) {
            for block in piece.erased {
                confine(&mut pass.0, block);
                eraser.erase(pass);
            }
            confine(&mut pass.0, piece.bounds);
            drawing.record(gpu, pass, piece.draws.opaque(), Context { view: &view.bound, ..context });
            pass.1.shadow_texels += u64::from(piece.pages * page * page);
        }
    }
}
