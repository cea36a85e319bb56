//! Cubemaps, which build themselves when water without a true reflection first wants them.
//!
//! Each keeps its G-buffer, so a change of light only lights it again. It holds no sky: that comes from the sky's
//! own table, so clouds drift in it. The six faces lie side by side in a row of one atlas, and after them comes the
//! nearness of the bank on each bearing, which corrects the parallax.
//!
//! While anything moves, a frame draws one face, since six have more triangles than the picture. The atlas keeps what it
//! had until the last is there.

use std::ops::Range;

use bytemuck::Zeroable;
use glam::{DMat4, DVec2, DVec3, UVec2, Vec4};
use tidewater_scene::Camera;
use wgpu::TextureView;

use super::{
    aside::{AsideBinding, AsideUniform},
    sites::LEEWAY,
};
use crate::{
    device::{Gpu, HDR, Recorder, Region, ScreenPass},
    draw::{Context, DrawList, Drawing, Lens},
    frame::{Sight, View, ViewBinding, clip_from_world},
    gbuffer::GBuffer,
    sky::Conditions,
};

/// Texels along a face, and rows of the atlas. `cube.wgsl` has the same.
const FACE: u32 = 128;
const ROWS: usize = 8;
const FACES: [DVec3; 6] = [DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y, DVec3::Z, DVec3::NEG_Z];
/// While the camera moves, the ground's detail keeps changing. One cubemap catches up in this many frames.
const PACE: u64 = 30;
/// While the light changes, each cubemap follows it once in this many frames.
const TURNS: u64 = 4;

struct Probe {
    position: DVec3,
    gbuffer: GBuffer,
    views: [ViewBinding; 6],
    aside: AsideBinding,
    last_used: u64,
    /// The frame in which it was begun, and whether the world has changed since.
    drawn: Option<u64>,
    is_doubtful: bool,
    /// How many faces its G-buffer has, and whether it has ever had them all.
    faces: usize,
    is_shown: bool,
    /// The sky and the number of lamps by which it is lit.
    lit_by: Option<(Conditions, usize)>,
}

pub(super) struct Probes {
    pub atlas: TextureView,
    frame: wgpu::Buffer,
    rows: Vec<Probe>,
    frames: u64,
    /// How many this frame has asked for.
    asked: usize,
    jobs: Vec<Job>,
}

/// What this frame does for one row.
struct Job {
    row: usize,
    faces: Vec<(usize, DrawList)>,
    is_lit: bool,
}

impl Probes {
    pub(super) fn new(gpu: &Gpu, frame: &wgpu::Buffer) -> Self {
        let atlas = gpu.target("cubemaps", [7 * FACE, ROWS as u32 * FACE], HDR);
        Self { atlas, frame: frame.clone(), rows: Vec::new(), frames: 0, asked: 0, jobs: Vec::new() }
    }

    pub(super) fn forget(&mut self) {
        self.rows.clear();
    }

    pub(super) fn doubt(&mut self) {
        self.rows.iter_mut().for_each(|probe| probe.is_doubtful = true);
    }

    pub(super) fn forget_light(&mut self) {
        self.rows.iter_mut().for_each(|probe| probe.lit_by = None);
    }

    /// Starts a frame, and notes what has changed in the world.
    pub(super) fn begin(&mut self, sight: &Sight, drawing: &Drawing) {
        (self.frames, self.asked) = (self.frames + 1, 0);
        let is_reshaped = sight.ground.changes().next().is_some();
        for probe in &mut self.rows {
            probe.is_doubtful |= is_reshaped || drawing.has_rebuilt(probe.position, FACE as f32 / 2.0);
        }
    }

    /// The cubemap at a position, for water at a level: its place from the camera, and its row. `None` if this frame
    /// has no room for it, or it is not yet whole. Those that are asked for first get the room.
    pub(super) fn at(
        &mut self,
        position: DVec3,
        level: f64,
        sight: &Sight,
        drawing: &mut Drawing,
    ) -> Option<Vec4> {
        self.asked += 1;
        if self.asked > ROWS {
            return None;
        }
        let may_hurry = sight.is_still || sight.options.complete;
        let is_idle = self.jobs.iter().all(|job| job.faces.is_empty());
        let is_here = |probe: &Probe| {
            probe.position.truncate() == position.truncate()
                && (probe.position.z - position.z).abs() <= LEEWAY
        };
        let row = match self.rows.iter().position(is_here) {
            Some(row) => row,
            None if is_idle || may_hurry => self.make_room(sight.gpu, position)?,
            None => return None,
        };
        let is_due = is_idle
            && self.rows.iter().all(|probe| probe.drawn.is_none_or(|then| self.frames >= then + PACE));
        let probe = &mut self.rows[row];
        let eye = (probe.position - sight.camera.eye).as_vec3();
        if std::mem::replace(&mut probe.last_used, self.frames) != self.frames {
            if probe.drawn.is_none() || (probe.is_doubtful && (sight.is_still || is_due)) {
                (probe.drawn, probe.is_doubtful, probe.faces) = (Some(self.frames), false, 0);
            }
            let is_urgent = sight.is_still || (sight.options.complete && !probe.is_shown);
            let end =
                if is_urgent { FACES.len() } else { FACES.len().min(probe.faces + usize::from(is_idle)) };
            let faces = probe.list(probe.faces..end, sight, drawing);
            (probe.faces, probe.is_shown) = (end, probe.is_shown || end == FACES.len());
            probe.lit_by.take_if(|_| !faces.is_empty());
            let light = Some((sight.conditions, sight.scene.lights.len()));
            let is_its_turn =
                may_hurry || probe.lit_by.is_none() || self.frames % TURNS == row as u64 % TURNS;
            let is_lit =
                end == FACES.len() && is_its_turn && std::mem::replace(&mut probe.lit_by, light) != light;
            if is_lit {
                let level = (level - sight.camera.eye.z) as f32;
                let aside = AsideUniform { eye, level, ..Zeroable::zeroed() };
                sight.gpu.write(&probe.aside.buffer, &aside);
            }
            self.jobs.extend((is_lit || !faces.is_empty()).then_some(Job { row, faces, is_lit }));
        }
        probe.is_shown.then_some(eye.extend(row as f32))
    }

    /// A new row, or the one that has gone unused for longest.
    fn make_room(&mut self, gpu: &Gpu, position: DVec3) -> Option<usize> {
        if self.rows.len() < ROWS {
            let gbuffer = GBuffer::new(gpu, [6 * FACE, FACE]);
            self.rows.push(Probe {
                position,
                aside: AsideBinding::new(gpu, &gbuffer.depth),
                gbuffer,
                views: FACES.map(|_| ViewBinding::new(gpu, &self.frame)),
                last_used: 0,
                drawn: None,
                is_doubtful: false,
                faces: 0,
                is_shown: false,
                lit_by: None,
            });
        }
        let (row, probe) = self.rows.iter_mut().enumerate().min_by_key(|(_, probe)| probe.last_used)?;
        // One that the last frame used may yet be wanted by this one.
        (probe.last_used == 0 || probe.last_used + 1 < self.frames).then(|| {
            (probe.position, probe.drawn, probe.is_shown) = (position, None, false);
            row
        })
    }

    pub(super) fn has_jobs(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// Draws what this frame has asked for, and lights it if the `lighting` has been compiled.
    pub(super) fn record(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        (drawing, lighting): (&mut Drawing, Option<&ScreenPass>),
        context: Context,
    ) {
        for Job { row, faces, is_lit } in self.jobs.drain(..) {
            let Probe { gbuffer, views, aside, .. } = &self.rows[row];
            // A pass for each face, since a software adapter holds all of a pass's triangles at once.
            for (column, draws) in faces {
                let pass =
                    &mut recorder.begin("cubemaps", &gbuffer.targets(), Some(&gbuffer.depth), column == 0);
                pass.0.set_viewport(column as f32 * FACE as f32, 0.0, FACE as f32, FACE as f32, 0.0, 1.0);
                drawing.record(gpu, pass, draws.opaque(), Context { view: &views[column].bound, ..context });
            }
            let region =
                Region { low: UVec2::Y * row as u32 * FACE, high: UVec2::new(7, row as u32 + 1) * FACE };
            let groups = [context.view, &gbuffer.bound, context.lights, &aside.bound];
            if let Some(lighting) = lighting.filter(|_| is_lit) {
                lighting.run_within(gpu, recorder, &groups, &[&self.atlas], region);
            }
        }
    }
}

impl Probe {
    /// Some faces, each with its draws. Whatever moves is left out.
    fn list(&self, faces: Range<usize>, sight: &Sight, drawing: &mut Drawing) -> Vec<(usize, DrawList)> {
        let (eye, lens) =
            (self.position - sight.camera.eye, Lens { focal_length: FACE as f32 / 2.0, ..sight.lens });
        let face = |index: usize| {
            let camera = Camera { eye: DVec3::ZERO, at: FACES[index], fov: 90.0 };
            let clip = clip_from_world(&camera, 1.0, DVec2::ZERO) * DMat4::from_translation(-eye);
            let mut view = View::new(clip, camera.axes(), None);
            (view.eye, view.has_movers, view.has_all_cells) = (eye.as_vec3(), false, true);
            sight.gpu.write(&self.views[index].buffer, &view.uniform);
            (index, drawing.list(&view, lens, sight.ground))
        };
        faces.map(face).collect()
    }
}
