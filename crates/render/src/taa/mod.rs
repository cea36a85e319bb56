//! Temporal anti-aliasing: each frame is shifted by part of a pixel and blended into the last.
//!
//! While nothing moves the blend is a plain running mean, so a still converges to true supersampling. Multisampling
//! was the alternative; it multiplies the G-buffer and does nothing for leaves, glints or noisy shadows.
//!
//! Where fewer pixels are shaded than shown, the same shifts let the history gather the detail that one frame lacks.

use glam::{DVec2, UVec2};

use crate::{
    Options,
    device::{Bindings, Bound, Gpu, HDR, Recorder, ScreenPass},
    frame::Vantage,
    gbuffer::GBuffer,
    shaders::ShaderId,
};

/// The share of each new frame while things move.
const MOVING_BLEND: f32 = 0.12;
/// The same inside a user's material that changes with the clock, for which there are no motion vectors.
pub(crate) const ANIMATED_BLEND: f32 = 0.7;

/// The shifts in one round.
pub(crate) const JITTERS: u32 = 16;

/// How one frame stands to the ones before it.
pub(crate) struct Moment {
    pub previous: Vantage,
    /// In texture coordinates.
    pub jitter: DVec2,
    pub noise_phase: f32,
    pub blend: f32,
    pub is_still: bool,
}

/// Counts the frames in the history.
#[derive(Default)]
pub(crate) struct Sequence {
    previous: Option<Vantage>,
    frames: u32,
    /// Frames since anything changed.
    still_frames: u32,
}

impl Sequence {
    /// How many of the latest frames show the same thing.
    pub(crate) fn frames_unchanged(&self) -> u32 {
        self.frames.min(self.still_frames + 1)
    }

    pub(crate) fn advance(&mut self, vantage: &Vantage, size: [u32; 2], scene_changed: bool) -> Moment {
        let previous = self.previous.replace(*vantage);
        let is_still = !scene_changed && previous.is_some_and(|it| it.camera == vantage.camera);
        let held = if is_still { self.still_frames + 1 } else { 0 };
        // A history from moving frames counts as at most two frames of the still that follows.
        let counted = (self.frames - self.still_frames.min(self.frames)).min(2) + held;
        let blend = if is_still {
            1.0 / (counted as f32).max(2.0)
        } else {
            (1.0 / (self.frames + 1) as f32).max(MOVING_BLEND)
        };
        let offset = sobol(self.frames % JITTERS) - 0.5;
        let noise_phase = (f64::from(self.frames) * 0.618_033_988_75).fract() as f32;
        (self.frames, self.still_frames) = (self.frames.saturating_add(1), held);
        let jitter = offset / UVec2::from(size).as_dvec2();
        Moment { previous: previous.unwrap_or(*vantage), jitter, noise_phase, blend, is_still }
    }
}

/// The first sixteen points of Sobol's sequence, scrambled to start near the middle. They put one sample in
/// each sixteenth of a pixel's width and of its height, so a thin line gets the same weight all along.
fn sobol(index: u32) -> DVec2 {
    let axis = |directions: [u32; 4], start: u32| {
        (0..4).filter(|bit| index >> bit & 1 == 1).fold(start, |sum, bit| sum ^ directions[bit])
    };
    (UVec2::new(axis([8, 4, 2, 1], 6), axis([8, 12, 10, 15], 9)).as_dvec2() + 0.5) / 16.0
}

/// Two pictures that take turns as the history.
pub(crate) struct History {
    pub pictures: [wgpu::TextureView; 2],
    /// What the pass reads while it writes the picture of the same index.
    inputs: [Bound; 2],
    /// The picture written last.
    pub latest: usize,
}

impl History {
    /// It goes on from an `old` one of the same size, whatever the size of the frames that it is given.
    pub(crate) fn new(
        gpu: &Gpu,
        size: [u32; 2],
        (lit, gbuffer): (&wgpu::TextureView, &GBuffer),
        old: Option<&Self>,
    ) -> Self {
        let (pictures, latest) = match old {
            Some(old) => (old.pictures.clone(), old.latest),
            None => ([(); 2].map(|()| gpu.target("history", size, HDR)), 0),
        };
        let sampler = gpu.sampler(wgpu::AddressMode::ClampToEdge);
        let inputs = [1, 0].map(|other| {
            let bindings = Bindings::default().texels(lit).texture(&pictures[other]).texels(&gbuffer.extras);
            bindings.texels(&gbuffer.depth).sampler(&sampler).bind(gpu, "anti-aliasing")
        });
        Self { pictures, inputs, latest }
    }

    /// For a frame that is shaded in full, and for a smaller one.
    pub(crate) fn passes() -> [ScreenPass; 2] {
        ["same_size", "enlarged"].map(|entry| ScreenPass::new("anti-aliasing", ShaderId::Taa, entry))
    }

    pub(crate) fn blend(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        (passes, options): (&[ScreenPass; 2], &Options),
        view: &Bound,
    ) {
        self.latest ^= 1;
        let (groups, own) = ([view, &self.inputs[self.latest]], usize::from(options.is_enlarged()));
        // A window goes from one to the other as it moves, and neither can stand in.
        passes[1 - own].is_due(!options.complete, gpu, recorder, &groups, &[HDR]);
        passes[own].run(gpu, recorder, &groups, &self.pictures[self.latest]);
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;
    use tidewater_scene::Camera;

    use super::*;

    #[test]
    fn a_still_weighs_its_frames_equally() {
        let (mut sequence, camera) =
            (Sequence::default(), Camera { eye: DVec3::ZERO, at: DVec3::Y, fov: 50.0 });
        let blends = [true, false, false, false]
            .map(|changed| sequence.advance(&Vantage::flat(&camera), [8, 8], changed).blend);
        assert_eq!(blends, [1.0, 1.0 / 2.0, 1.0 / 3.0, 1.0 / 4.0]);
    }
}
