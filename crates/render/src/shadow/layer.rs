//! One cascade's map, which keeps what it can from frame to frame.
//!
//! A page that a mover spoils is drawn again with all that stands in it. Where that comes to much, the layer takes a
//! second map, of only what stands. Its pages are then copied from that one, and only the movers are drawn over them.
//! Having the second always would double the memory, and a train or two gains little by it.

use glam::IVec2;

use super::{
    cascade::{Cascade, Grid},
    map::Map,
    pages::{PAGES, Pages},
};
use crate::{
    device::{Bindings, Bound, DEPTH, Eraser, Gpu, Recorder, layer_of},
    draw::{Context, Drawing, Lens},
    frame::{Casters, Sight},
};

/// A layer takes a second map when movers make it draw so many copies of standing things in one frame.
const CROWD: u32 = 2048;
/// Fewer are enough if they spoil one in so many of its pages, since all of every tree of boxes is then searched.
const SPREAD: u32 = 8;
const SPREAD_CROWD: u32 = 256;
/// It lets that go after this many frames in which nothing has moved in it.
const PATIENCE: u32 = 300;

/// The map of what stands.
struct Standing {
    map: Map,
    bound: Bound,
    /// What copies from it.
    restorer: Option<Eraser>,
    idle_frames: u32,
}

pub(super) struct Layer {
    pub map: Map,
    standing: Option<Standing>,
    /// Whether this frame's pages are copied from that.
    is_copied: bool,
    frame: wgpu::Buffer,
    /// The grid and the window's corner in the last frame.
    holds: Option<(Grid, IVec2)>,
}

impl Layer {
    pub(super) fn new(gpu: &Gpu, maps: &wgpu::Texture, index: u32, frame: &wgpu::Buffer) -> Self {
        let map = Map::new(gpu, layer_of(maps, index), frame);
        Self { map, standing: None, is_copied: false, frame: frame.clone(), holds: None }
    }

    pub(super) fn forget(&mut self) {
        (self.holds, self.standing) = (None, None);
    }

    /// Moves the window, and lists the draws for the pages that are needed and not up to date.
    pub(super) fn prepare(&mut self, cascade: &Cascade, sight: &Sight, drawing: &mut Drawing) {
        let is_same_grid = self.scroll(cascade);
        let (view, lens) = (&cascade.view, Lens { reprieve: 1.0 / sight.tuning.caster_detail, ..sight.lens });
        let (mut rebuilt, mut stirred) = (Pages::default(), Pages::default());
        if view.casters == Casters::Objects {
            for (shape, is_mover) in drawing.disturbances(view, lens) {
                if is_mover { &mut stirred } else { &mut rebuilt }.insert(view.pages_under(shape));
            }
        } else {
            sight.ground.changes().for_each(|shape| rebuilt.insert(view.pages_under(shape)));
        }
        self.maps().for_each(|map| map.valid = map.valid.without(&rebuilt));
        let sound = self.map.valid;
        self.map.valid = sound.without(&stirred);
        let stale = cascade.needed.without(&self.map.valid);
        let spoilt = stale.count() - cascade.needed.without(&sound).count();

        self.standing.take_if(|standing| {
            standing.idle_frames = if spoilt > 0 { 0 } else { standing.idle_frames + 1 };
            standing.idle_frames > PATIENCE
        });
        // While the light runs on or the camera climbs, a second map would never be used twice.
        self.is_copied = is_same_grid && self.standing.as_ref().is_some_and(|it| it.restorer.is_some());
        if let Some(Standing { map: standing, .. }) = self.standing.as_mut().filter(|_| self.is_copied) {
            // Copying a map again costs less than listing its movers for each piece.
            if self.map.turn != IVec2::ZERO {
                self.map.empty();
            }
            let stale = cascade.needed.without(&self.map.valid);
            if stale.without(&standing.valid).count() > 0 {
                // All that it lacks, so that most frames draw nothing in it.
                standing.renew(
                    &Pages::ALL.without(&standing.valid),
                    (&view.of_movers(false), lens),
                    sight,
                    drawing,
                );
            }
            self.map.renew(&stale, (&view.of_movers(true), lens), sight, drawing);
            return;
        }
        if stale == cascade.needed {
            self.map.clear();
        }
        let copies = self.map.renew(&stale, (view, lens), sight, drawing);
        let crowd = if spoilt * SPREAD >= cascade.needed.count() { SPREAD_CROWD } else { CROWD };
        if self.standing.is_none() && u64::from(copies) * u64::from(spoilt) > u64::from(crowd * stale.count())
        {
            self.standing = Some(self.second_map(sight.gpu));
        }
    }

    /// Says whether the grid is that of the last frame.
    fn scroll(&mut self, cascade: &Cascade) -> bool {
        let held =
            self.holds.replace((cascade.grid, cascade.corner)).filter(|(grid, _)| *grid == cascade.grid);
        let step = held.map(|(_, corner)| cascade.corner.saturating_sub(corner));
        self.maps().for_each(|map| match step {
            Some(step) => map.scroll(step),
            None => map.empty(),
        });
        step.is_some()
    }

    fn maps(&mut self) -> impl Iterator<Item = &mut Map> {
        self.standing.iter_mut().map(|standing| &mut standing.map).chain([&mut self.map])
    }

    fn second_map(&self, gpu: &Gpu) -> Standing {
        let target = gpu.target("standing casters", [self.map.target.texture().width(); 2], DEPTH);
        let bound = Bindings::default().numbered_from(2).texels(&target).bind(gpu, "standing casters");
        Standing { map: Map::new(gpu, target, &self.frame), bound, restorer: None, idle_frames: 0 }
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
        let mut restorer = None;
        if let Some(Standing { map, bound, restorer: own, .. }) = &mut self.standing {
            map.record(gpu, recorder, eraser, drawing, context);
            *own = own.take().or_else(|| Eraser::back_to(gpu, recorder, bound));
            let shift = map.turn.as_uvec2() * (map.target.texture().width() / PAGES as u32);
            restorer = own.clone().filter(|_| self.is_copied).map(|own| own.shifted(shift));
        }
        self.map.record(gpu, recorder, restorer.as_ref().unwrap_or(eraser), drawing, context);
    }
}
