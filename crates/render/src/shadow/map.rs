//! A texture of pages, and what is to be drawn in it in this frame.
//!
//! It wraps round at its edges, so a window that moves leaves its pages where they are. The seams cut the
//! window into up to four pieces. Each piece is one list of draws, however many stale patches it has: only
//! those are erased, and a caster that spills over them writes the depth that is already there.

use glam::{IVec2, Mat4, Vec3};

use super::pages::{Block, PAGES, Pages};
use crate::{
    device::{Eraser, Gpu, Recorder, Region},
    draw::{Context, DrawList, Drawing, Lens},
    frame::{Sight, View, ViewBinding},
};

/// What is to be drawn in one piece. Its blocks are in the texture's pages.
struct Piece {
    erased: Vec<Block>,
    bounds: Block,
    pages: u32,
    draws: DrawList,
}

pub(super) struct Map {
    pub target: wgpu::TextureView,
    /// One for each piece.
    views: [ViewBinding; 4],
    /// The window's pages that are up to date.
    pub valid: Pages,
    /// The texture's page that holds the window's first.
    pub turn: IVec2,
    /// Whether this frame clears all of it.
    is_cleared: bool,
    pieces: Vec<Piece>,
}

impl Map {
    pub(super) fn new(gpu: &Gpu, target: wgpu::TextureView, frame: &wgpu::Buffer) -> Self {
        let views = std::array::from_fn(|_| ViewBinding::new(gpu, frame));
        Self {
            target,
            views,
            valid: Pages::default(),
            turn: IVec2::ZERO,
            is_cleared: false,
            pieces: Vec::new(),
        }
    }

    /// Moves the window on by some pages.
    pub(super) fn scroll(&mut self, step: IVec2) {
        self.valid = self.valid.scrolled(step);
        self.turn = self.turn.wrapping_add(step).rem_euclid(IVec2::splat(PAGES));
    }

    /// Keeps nothing, so the seams can go back to the edges.
    pub(super) fn empty(&mut self) {
        (self.valid, self.turn) = (Pages::default(), IVec2::ZERO);
    }

    /// The same, and makes this frame clear all of it, which is quicker than erasing.
    pub(super) fn clear(&mut self) {
        self.empty();
        self.is_cleared = true;
    }

    /// Lists the draws for some pages, and says how many copies of standing things are in them.
    pub(super) fn renew(
        &mut self,
        stale: &Pages,
        (view, lens): (&View, Lens),
        sight: &Sight,
        drawing: &mut Drawing,
    ) -> u32 {
        let (turn, seam) = (self.turn, PAGES - self.turn);
        for wraps in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            let own = stale.within(Block { low: seam * wraps, high: seam + turn * wraps });
            let Some(bounds) = own.bounds() else { continue };
            let shift = turn - wraps * PAGES;
            let mut uniform = view.uniform;
            let slide = Vec3::new(shift.x as f32, -shift.y as f32, 0.0) * 2.0 / PAGES as f32;
            uniform.clip_from_world = Mat4::from_translation(slide) * uniform.clip_from_world;
            sight.gpu.write(&self.views[self.pieces.len()].buffer, &uniform);
            let in_texture = |block: Block| Block { low: block.low + shift, high: block.high + shift };
            let erased = if self.is_cleared { Vec::new() } else { own.cover(&self.valid) };
            self.pieces.push(Piece {
                erased: erased.into_iter().map(in_texture).collect(),
                bounds: in_texture(bounds),
                pages: own.count(),
                draws: drawing.list(&view.only(own), lens, sight.ground),
            });
        }
        self.valid = self.valid.with(stale);
        self.pieces.iter().map(|piece| piece.draws.standing).sum()
    }

    /// Draws what `renew` listed.
    pub(super) fn record(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        eraser: &Eraser,
        drawing: &mut Drawing,
        context: Context,
    ) {
        let is_cleared = std::mem::take(&mut self.is_cleared);
        if self.pieces.is_empty() {
            return;
        }
        let page = self.target.texture().width() / PAGES as u32;
        let region =
            |block: Block| Region { low: block.low.as_uvec2() * page, high: block.high.as_uvec2() * page };
        let pass = &mut recorder.begin("shadows", &[], Some(&self.target), is_cleared);
        eraser.erase(pass, self.pieces.iter().flat_map(|piece| &piece.erased).copied().map(region));
        for (piece, view) in self.pieces.drain(..).zip(&self.views) {
            region(piece.bounds).confine(&mut pass.0);
            drawing.record(gpu, pass, piece.draws.opaque(), Context { view: &view.bound, ..context });
            pass.1.shadow_texels += u64::from(piece.pages * page * page);
        }
    }
}
