//! The order of a frame.

mod reading;
mod survey;

use std::time::Instant;

use glam::DVec2;
use tidewater_land::Detail;
use tidewater_scene::{Camera, Light, Scene, Water};

pub use self::survey::Survey;
use crate::{
    FrameStats, Gpu, GpuError, Options,
    air::Air,
    bloom::Pyramid,
    clouds::WeatherMap,
    device::{Passes, Recorder, ScreenPass, Timer},
    draw::{Context, Drawing, Lens, PartChoice, Target},
    frame::{FrameUniform, Sight, Vantage, View, ViewBinding},
    ground::{self, GroundTiles, Request},
    heavens::Heavens,
    lamps::Lamps,
    lighting::{self, Lighting},
    options::Tuning,
    planet,
    shadow::{KEY_RADIUS, Shadows},
    sky::{Conditions, Site, SkyTables},
    taa::{ANIMATED_BLEND, History, JITTERS, Sequence},
    targets::Targets,
    tonemap::Output,
    water::Waters,
};

/// The pixels that a metre covers one metre away, at 720 lines and 50°. The ground's nearness is tuned for it.
const USUAL_FOCAL_LENGTH: f64 = 770.0;

/// Draws scenes. It keeps what it has sent to the device, so it is fastest given one scene again and again.
pub struct Renderer {
    gpu: Gpu,
    options: Options,
    targets: Targets,
    frame: wgpu::Buffer,
    view: ViewBinding,
    drawing: Drawing,
    ground: GroundTiles,
    sky: SkyTables,
    shadows: Shadows,
    lamps: Lamps,
    lighting: Lighting,
    waters: Waters,
    site: Site,
    heavens: Heavens,
    air: Air,
    anti_aliasing: [ScreenPass; 2],
    bloom: [ScreenPass; 4],
    tone_mapping: [ScreenPass; 2],
    sequence: Sequence,
    /// The sky, clock, lamps and water of the last frame.
    shown: Option<(Conditions, f64, Vec<Light>, Vec<Water>)>,
    /// Where the last frame was seen from.
    vantage: Option<Vantage>,
    passes: Passes,
    timer: Timer,
    stats: FrameStats,
}

impl Renderer {
    /// A renderer with nothing drawn yet.
    pub fn new(gpu: &Gpu, options: Options) -> Self {
        let frame = gpu.buffer("frame", size_of::<FrameUniform>(), wgpu::BufferUsages::UNIFORM);
        let tuning = Tuning::of(options.quality);
        let (sky, shadows, lamps) =
            (SkyTables::new(gpu), Shadows::new(gpu, &tuning, &frame), Lamps::new(gpu, &tuning, &frame));
        let waters = Waters::new(gpu, &frame);
        Self {
            gpu: gpu.clone(),
            options,
            targets: Targets::new(gpu, &options, (&sky, &waters), None),
            waters,
            view: ViewBinding::new(gpu, &frame),
            frame,
            drawing: Drawing::new(gpu, gpu.capabilities(&options)),
            ground: GroundTiles::new(gpu),
            lighting: Lighting::new(gpu, &sky, &shadows, &lamps),
            lamps,
            sky,
            shadows,
            site: Site::default(),
            heavens: Heavens::new(gpu),
            air: Air::default(),
            anti_aliasing: History::passes(),
            bloom: Pyramid::passes(),
            tone_mapping: Output::passes(),
            sequence: Sequence::default(),
            shown: None,
            vantage: None,
            passes: Passes::default(),
            timer: Timer::new(gpu),
            stats: FrameStats::default(),
        }
    }

    /// The settings in force.
    pub fn options(&self) -> Options {
        self.options
    }

    /// Changes the settings. A new size means a new [`Renderer::picture`].
    pub fn set_options(&mut self, options: Options) {
        let old = std::mem::replace(&mut self.options, options);
        let shape = |it: &Options| (it.size, it.shaded_size(), it.quality);
        if shape(&old) != shape(&options) {
            let kept = (old.size == options.size).then_some(&self.targets);
            self.targets = Targets::new(&self.gpu, &options, (&self.sky, &self.waters), kept);
            self.shown = None;
        }
        if old.quality != options.quality {
            self.shadows = Shadows::new(&self.gpu, &Tuning::of(options.quality), &self.frame);
            self.lamps = Lamps::new(&self.gpu, &Tuning::of(options.quality), &self.frame);
            self.lighting = Lighting::new(&self.gpu, &self.sky, &self.shadows, &self.lamps);
        }
        let capabilities = self.gpu.capabilities(&options);
        if self.gpu.capabilities(&Options { quality: options.quality, ..old }) != capabilities {
            self.forget_scene();
        } else if old.quality != options.quality {
            self.drawing.set_capabilities(capabilities);
            self.waters.forget();
        }
        // A window changes these two while things move.
        if (Options { shaded_share: options.shaded_share, quality: options.quality, ..old }) != options {
            self.cut();
        }
    }

    /// Forgets the frames so far, as when the camera jumps.
    pub fn cut(&mut self) {
        self.sequence = Sequence::default();
        self.sky.forget_clouds();
        self.waters.cut();
        self.forget_shadows();
    }

    fn forget_scene(&mut self) {
        self.drawing.forget(&self.gpu, self.gpu.capabilities(&self.options));
        self.waters.forget();
    }

    fn forget_shadows(&mut self) {
        self.shadows.forget();
        self.lamps.forget();
    }

    /// Whether the last frame drew coarser ground than it wanted, or lacked a pipeline or a model.
    pub fn is_loading(&self) -> bool {
        self.ground.is_loading
            || self.sky.weather.is_loading()
            || self.is_compiling()
            || self.drawing.is_sending()
    }

    /// Whether the last frame lacked a pipeline.
    pub fn is_compiling(&self) -> bool {
        self.drawing.is_compiling() || self.waters.is_compiling() || self.passes.made.is_compiling()
    }

    /// Whether other threads are compiling, if only what a later frame may need.
    pub fn is_compiling_ahead(&self) -> bool {
        self.drawing.is_busy() || self.waters.is_busy() || self.passes.made.is_busy()
    }

    /// Why the device refused each material that it could not compile. They are drawn as placeholders.
    pub fn faults(&self) -> &[String] {
        self.drawing.faults()
    }

    /// How many more frames of the same scene and camera would still improve the picture.
    pub fn frames_to_converge(&self) -> u32 {
        let own = Tuning::of(self.options.quality).still_frames;
        let wanted = if self.options.is_enlarged() { JITTERS } else { own };
        if self.is_loading() { wanted } else { wanted.saturating_sub(self.sequence.frames_unchanged()) }
    }

    /// Sends the device the models, the textures and the ground of a scene, which its first frame would otherwise do.
    pub fn load(&mut self, scene: &Scene, camera: &Camera) {
        if self.copy(scene, &Vantage::new(scene, camera)) {
            self.cut();
        }
    }

    /// Starts compiling any new version of a scene's named materials, and says whether one is still under way. A
    /// frame does so too, and draws the old version meanwhile; on a slow adapter it is sooner done without.
    pub fn refit(&mut self, scene: &Scene) -> bool {
        let context = Context { view: &self.view.bound, ground: &self.ground, lights: &self.lighting.bound };
        self.drawing.obey(&self.options);
        self.drawing.refit(&self.gpu, scene, context, self.stats.lamps > 0)
    }

    /// Starts one frame on the device, and returns without waiting for it.
    pub fn draw(&mut self, scene: &Scene, camera: &Camera) {
        let started = Instant::now();
        let (options, tuning) = (self.options, Tuning::of(self.options.quality));
        let vantage = &Vantage::new(scene, camera);
        let camera = &vantage.camera;
        let (aspect, focal_length) = self.optics(camera);
        let focal_length = focal_length as f32 * tuning.model_detail;
        let lens = Lens { eye: vantage.eye_for_models(), focal_length, reprieve: 1.0 };
        let conditions = self.conditions(scene, vantage);
        let changed = self.catch_up(scene, vantage, conditions);
        let moment = self.sequence.advance(vantage, options.shaded_size(), changed);
        let mut view = View::camera(camera, aspect, moment.jitter);
        (view.target, view.skips_hidden) = (Target::Camera, true);
        view.parts = if options.detail_by_parts { PartChoice::Dissolved } else { PartChoice::Finest };
        let gpu = &self.gpu;
        let literal_blend = if self.drawing.is_animated() { ANIMATED_BLEND } else { 0.0 };
        let frame = FrameUniform {
            literal_blend,
            weather: self.sky.weather.uniform(scene.terrain.as_ref().map(|it| &*it.ground), &scene.sky),
            ..FrameUniform::new(scene, vantage, &options, &conditions, &moment)
        };
        gpu.write(&self.frame, &frame);
        gpu.write(&self.view.buffer, &view.uniform);
        let sight = Sight {
            gpu,
            scene,
            camera,
            vantage,
            view: &View::camera(camera, aspect, DVec2::ZERO),
            aspect,
            lens,
            options,
            tuning,
            ground: &self.ground,
            conditions,
            jitter: moment.jitter,
            is_still: moment.is_still,
        };
        let mut ground = self.ground.stats(&view);
        ground.bytes += WeatherMap::BYTES;
        let seen = self.drawing.list(&view, lens, &self.ground);
        self.lighting.prepare(&sight);
        self.shadows.prepare(&sight, &mut self.drawing);
        if self.lamps.prepare(&sight, &mut self.drawing) {
            self.lighting.rebind(gpu, &self.sky, &self.shadows, &self.lamps);
        }
        self.waters.prepare(&sight, &mut self.drawing, &mut self.targets.water);

        let Targets { gbuffer, lit, aired, water, air, canvas, history, bloom, output } = &mut self.targets;
        let view = &self.view.bound;
        let context = Context { view, ground: &self.ground, lights: &self.lighting.bound };
        self.timer.is_watched = !options.complete;
        let mut recorder = Recorder::new(gpu, &mut self.timer, &mut self.passes);
        let is_whole = self.drawing.upload(gpu, &mut recorder);
        self.sky.update(gpu, &mut recorder, view, frame.sky, frame.cloud_drift);
        recorder.submit_if_compiling(gpu);
        self.shadows.record(gpu, &mut recorder, &mut self.drawing, context);
        self.lamps.record(gpu, &mut recorder, &mut self.drawing, context);
        for (index, draws) in self.drawing.portions(gpu, seen.opaque(), &self.ground).into_iter().enumerate()
        {
            let pass = &mut recorder.begin("g-buffer", &gbuffer.targets(), Some(&gbuffer.depth), index == 0);
            self.drawing.record(gpu, pass, draws, context);
        }
        recorder.submit_if_compiling(gpu);
        self.waters.draw_ahead(gpu, &mut recorder, &mut self.drawing, (context, water));
        if !vantage.is_in_space() {
            let groups = [view, &gbuffer.bound, context.lights, &water.for_lighting];
            self.lighting.pass(recorder.stats.lamps > 0, &tuning).run(gpu, &mut recorder, &groups, lit);
        }
        self.waters.draw_surfaces(gpu, &mut recorder, (context, water), [lit, aired, &gbuffer.depth]);
        let tables = self.sky.for_marching();
        let groups = [view, tables, &self.lighting.for_air, &gbuffer.bound];
        planet::light(gpu, &mut recorder, &groups, lit, vantage);
        self.heavens.draw(gpu, &mut recorder, [view, tables], [lit, &gbuffer.depth], &conditions);
        self.air.apply(gpu, &mut recorder, [view, tables, &self.lighting.for_air], (air, aired), &frame);
        canvas.paint(gpu, &mut recorder, (&mut self.drawing, seen.rest()), context);
        self.lamps.glow(gpu, &mut recorder, &[view, &gbuffer.bound, context.lights], aired);
        self.waters.draw_beneath(gpu, &mut recorder, (context, water), [lit, aired]);
        let has_own = seen.has_own();
        canvas.count_literal(has_own, gpu, &mut recorder, view);
        history.blend(gpu, &mut recorder, (&self.anti_aliasing, &options), view);
        bloom.blur(gpu, &mut recorder, &self.bloom, view, history);
        output.develop(gpu, &mut recorder, &self.tone_mapping[usize::from(has_own)], view, history);
        let prepare_ms = started.elapsed().as_secs_f64() * 1e3;
        self.stats = FrameStats { prepare_ms, ground, ..recorder.submit(gpu) };
        self.drawing.end_frame();
        self.passes.made.end_frame();
        self.waters.end_frame();
        if !is_whole {
            self.forget_shadows();
        }
    }

    /// Waits for the last frame, and gives its figures.
    pub fn finish(&self) -> Result<FrameStats, GpuError> {
        self.gpu.wait()?;
        Ok(FrameStats {
            passes: self.timer.read(&self.gpu)?,
            water: self.waters.in_sight(),
            ..self.stats.clone()
        })
    }

    /// Draws a converged picture that owes nothing to earlier frames, and gives its last frame's figures.
    /// `each` is told when a frame has finished, and how many are left.
    pub fn still(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        mut each: impl FnMut(u32),
    ) -> Result<FrameStats, GpuError> {
        self.cut();
        self.waters.forget();
        loop {
            // The last frame draws every shadow map, so that its figures are those of a whole frame.
            if self.frames_to_converge() == 1 {
                self.forget_shadows();
            }
            self.draw(scene, camera);
            self.gpu.wait()?;
            each(self.frames_to_converge());
            if self.frames_to_converge() == 0 {
                return self.finish();
            }
        }
    }

    /// The picture's aspect ratio, and the pixels that a metre covers one metre away.
    fn optics(&self, camera: &Camera) -> (f64, f64) {
        let [width, height] = self.options.size.map(f64::from);
        (width / height, height / (2.0 * camera.half_extent(width / height).y))
    }

    /// The sky and the weather under the camera.
    fn conditions(&mut self, scene: &Scene, vantage: &Vantage) -> Conditions {
        let (ground, eye) = (scene.terrain.as_ref().map(|terrain| &terrain.ground), vantage.camera.eye);
        self.site.follow(ground);
        self.sky.weather.follow(&self.gpu, ground.map(|it| &**it), vantage, self.options.complete);
        let (site, sky) = self.site.under(vantage, &scene.sky, &self.sky.weather);
        let skylight = lighting::skylight_at(&scene.hollows, eye);
        let natural = Conditions::new(&sky, &site, eye.z, skylight, &self.options);
        if scene.prelit.is_some() { natural.as_if_by_day() } else { natural }
    }

    /// Brings the device's copy of the scene up to date, and says whether anything that is drawn changed.
    fn catch_up(&mut self, scene: &Scene, vantage: &Vantage, sky: Conditions) -> bool {
        // Off the layout's plane, the ground turns under the camera as it moves.
        let before = self.vantage.replace(*vantage);
        if before.is_some_and(|it| it.local_from_layout != vantage.local_from_layout) {
            self.forget_shadows();
        }
        let shown = Some((sky, scene.time, scene.lights.clone(), scene.waters.clone()));
        let relit = self.shown != shown || self.sky.weather.is_loading() && vantage.afar() > 0.0;
        self.shown = shown;
        let has_changed = self.copy(scene, vantage) | self.waters.catch_up(&self.gpu, vantage.eye) | relit;
        // Asking is what begins on new materials.
        self.refit(scene);
        let stale = self.drawing.take_staleness(&self.gpu, scene);
        if stale.everything {
            self.cut();
        } else if stale.kept_views {
            self.forget_shadows();
            self.waters.doubt_cubemaps();
        }
        self.passes.made.obey(&self.options);
        let has_new_pass = !self.passes.made.arrivals().is_empty();
        if has_new_pass {
            self.waters.relight_cubemaps();
        }
        has_changed || stale.picture || has_new_pass
    }

    /// Sends the models, their copies and the ground, and says whether any of them changed.
    fn copy(&mut self, scene: &Scene, vantage: &Vantage) -> bool {
        if !self.drawing.is_of(scene) {
            self.forget_scene();
            self.cut();
        }
        let (options, (aspect, focal_length)) = (self.options, self.optics(&vantage.camera));
        let (tuning, zoom) = (Tuning::of(options.quality), focal_length / USUAL_FOCAL_LENGTH);
        let request = Request {
            detail: Detail {
                eye: vantage.eye,
                error: tuning.ground_error / focal_length,
                outliers: tuning.ground_outliers,
                caster_error: tuning.ground_shadow_error * KEY_RADIUS,
                nearness: tuning.ground_nearness * zoom.clamp(0.5, 1.4),
                nearness_from_above: tuning.ground_nearness_from_above * zoom.min(1.4),
                most_tiles: ground::SLOTS,
            },
            vantage: *vantage,
            view: &View::camera(&vantage.camera, aspect, DVec2::ZERO),
            is_complete: options.complete,
            has_surroundings: options.surroundings,
            has_faces: options.planet_faces,
            culls_behind_hills: options.occlusion_culling,
            kept_tiles: tuning.ground_tiles,
        };
        let (ground, mut has_moved) = (scene.terrain.as_ref().map(|terrain| &terrain.ground), false);
        let is_changed = self.ground.update(&self.gpu, ground, &request, || {
            has_moved = self.drawing.update(&self.gpu, scene, vantage.eye_for_models(), &options)
        });
        if self.ground.changes().next().is_some() {
            self.lamps.ground_changed();
        }
        has_moved || is_changed
    }
}
