//! A Source material's keys as a pass of texture stages.

use std::sync::{Arc, PoisonError};

use glam::Vec2;
use tidewater_game::Vtf;
use tidewater_material::{
    Blend, Colouring, Combine, Compare, Cull, Driven, Encoding, Equation, Factor, Filter, Motion, Operand,
    Operation, Paint, Pass, PassState, Program, Sampler, Stage, Texture, TextureState, Wave, Wrap,
};
use tidewater_texture::{LARGEST_SIDE, as_flat, count_texture, missing, plain};

use super::Sheet;

/// The most frames of a texture that are played.
const MOST_FRAMES: usize = 256;
/// The texels that they may have together. Past that, smaller mips are taken.
const FRAME_TEXELS: usize = 32 << 20;
/// Keys that stages cannot follow.
const UNDRAWN: [&str; 5] = ["$bumpmap", "$envmap", "$basetexture2", "$lightwarptexture", "$selfillummask"];

impl Sheet {
    pub(super) fn is_lit(&self) -> bool {
        let unlit = ["unlit", "sky", "sprite", "modulate", "decalmodulate"];
        !unlit.iter().any(|start| self.vmt.shader.starts_with(start))
    }

    /// What the picture lacks, in a sentence.
    pub fn shortfall(&self) -> Option<String> {
        let keys = Vec::from_iter(
            UNDRAWN.iter().filter(|key| self.vmt.text(key).is_some()).map(|key| format!("`{key}`")),
        );
        (!keys.is_empty() && !self.vmt.is_water_shader())
            .then(|| format!("it is drawn without {}", keys.join(", ")))
    }

    pub(super) fn pass(&self) -> Pass {
        let (vmt, tint) = (&self.vmt, self.tint());
        let is_cut = vmt.flag("$alphatest");
        let reference = vmt.number("$alphatestreference").filter(|it| *it > 0.0).unwrap_or(0.5) as f32;
        let colouring = Colouring {
            is_lit: self.is_lit(),
            alpha_test: is_cut.then_some((Compare::GreaterEqual, reference)),
            is_fogged: !vmt.flag("$nofog"),
            ..Colouring::default()
        };
        let colouring = match vmt.is_water_shader() {
            true => Colouring { specular: Paint::Fixed([1.0; 4]), shininess: 200.0, ..colouring },
            false => colouring,
        };
        let paint = Paint::Fixed(tint);
        let mut base =
            self.unit("$basetexture", "$basetexturetransform").unwrap_or_else(|| tiled(plain([255; 4])));
        // Unlit stages start from white, so the tint goes into the first of them.
        let start = if self.is_lit() { Operand::Current } else { Operand::Manual(tint) };
        base.stage.colour = Combine { operation: Operation::Modulate, sources: [Operand::Texture, start] };
        base.stage.alpha =
            if is_cut || vmt.flag("$translucent") { base.stage.colour } else { Combine::only(start) };
        let blend = self.blend(tint[3]);
        let cull = if vmt.flag("$nocull") { Cull::None } else { Cull::Back };
        Pass {
            state: PassState { blend, cull, depth_write: blend == Blend::Opaque, ..PassState::default() },
            textures: self.layers(base),
            ..Pass::new(Program::Stages(Colouring { ambient: paint, diffuse: paint, ..colouring }))
        }
    }

    /// The Water shader on a mesh is its fog, a little clear.
    fn tint(&self) -> [f32; 4] {
        let water = self.vmt.water().filter(|water| water.is_water_shader);
        let own = ["$color", "$color2"].map(|key| self.vmt.colour(key).unwrap_or([1.0; 3]));
        let [red, green, blue] =
            water.as_ref().map_or([0, 1, 2].map(|at| own[0][at] * own[1][at]), |it| it.fog_colour);
        let usual =
            if water.is_some_and(|it| it.rules.can_refract && !it.rules.force_cheap) { 0.8 } else { 1.0 };
        [red, green, blue, self.vmt.number("$alpha").unwrap_or(usual) as f32].map(|part| part.clamp(0.0, 1.0))
    }

    fn blend(&self, alpha: f32) -> Blend {
        let is_clear = self.vmt.flag("$translucent") || alpha < 1.0;
        let equation = match &*self.vmt.shader {
            "decalmodulate" => Equation::MULTIPLY_TWICE,
            "modulate" if self.vmt.flag("$mod2x") => Equation::MULTIPLY_TWICE,
            "modulate" => Equation::MULTIPLY,
            _ if self.vmt.flag("$additive") => Equation::sum(Factor::SourceAlpha, Factor::One),
            _ if is_clear => Equation::sum(Factor::SourceAlpha, Factor::OneMinusSourceAlpha),
            _ => Equation::REPLACE,
        };
        Blend::by(equation, equation)
    }

    /// The base, and what lies over it.
    fn layers(&self, base: TextureState) -> Vec<TextureState> {
        let over = |mut unit: TextureState, operation| {
            unit.stage.colour = Combine { operation, ..Combine::default() };
            unit.stage.alpha = Combine::only(Operand::Current);
            unit
        };
        let is_found = |key: &&str| self.images.contains_key(*key) || self.file(key).is_some();
        let found = |key, transform| Some(key).filter(is_found).and_then(|key| self.unit(key, transform));
        let glow = self.vmt.flag("$selfillum") && self.is_lit() && !self.vmt.flag("$translucent");
        let glow = glow.then(|| over(base.clone(), Operation::BlendByAlpha(Operand::Texture)));
        let second = found("$texture2", "$texture2transform").map(|unit| over(unit, Operation::Modulate));
        // Mode 0 doubles the product, so that grey changes nothing. The other modes are left out.
        let detail =
            found("$detail", "$detailtexturetransform").filter(|_| !self.vmt.flag("$detailblendmode"));
        let detail = detail.map(|mut unit| {
            let scale = self.vmt.vector("$detailscale").map_or(Vec2::splat(4.0), Vec2::from);
            unit.stage.motion =
                Motion { matrix: Some(glam::Affine2::from_scale(scale)), ..Motion::default() };
            over(unit, Operation::ModulateTwice)
        });
        [Some(base), glow, second, detail].into_iter().flatten().collect()
    }

    fn file(&self, key: &str) -> Option<Arc<Vtf>> {
        let own = self.texture.clone().filter(|_| key == "$basetexture");
        own.or_else(|| self.content.texture(self.vmt.text(key)?))
    }

    /// The texture of a key, if it names one. As in the game, one that is not found is a magenta chequer.
    fn unit(&self, key: &str, transform: &str) -> Option<TextureState> {
        let mut unit = match (self.images.get(key), self.file(key)) {
            (Some(image), _) => tiled(as_flat(image)),
            (None, Some(vtf)) => self.played(key, &vtf),
            (None, None) => self.vmt.text(key).filter(|it| !it.is_empty()).map(|_| tiled(missing()))?,
        };
        unit.stage.motion = match self.vmt.scroll(transform) {
            Some(([u, v], scale)) => Motion {
                scale: Vec2::splat(1.0 / scale.clamp(1e-3, 1e3) as f32),
                drivers: [(Driven::ScrollU, u), (Driven::ScrollV, v)]
                    .map(|(driven, speed)| (driven, Wave::steady(speed.clamp(-1e3, 1e3) as f32)))
                    .into(),
                ..Motion::default()
            },
            None => Motion { matrix: self.vmt.transform(transform), ..Motion::default() },
        };
        if let Some(vtf) = self.texture.as_ref().filter(|vtf| self.is_framed && vtf.width != vtf.height) {
            unit.stage.motion.scale =
                Vec2::new(vtf.width as f32, vtf.height as f32) / vtf.width.max(vtf.height) as f32;
            unit.sampler.wrap = [Wrap::Border([0; 4]); 2];
        }
        Some(unit)
    }

    /// All the frames if a proxy plays them, and otherwise the one that `$frame` names.
    fn played(&self, key: &str, vtf: &Vtf) -> TextureState {
        let chosen = self.vmt.number(if key == "$texture2" { "$frame2" } else { "$frame" });
        let is_held = self.texture.is_some() && chosen.is_some();
        let rate = self.vmt.frame_rate(key).filter(|rate| *rate > 0.0 && vtf.frames > 1 && !is_held);
        let count = rate.map_or(1, |_| vtf.frames.min(MOST_FRAMES));
        let first = if rate.is_some() { 0 } else { chosen.unwrap_or(0.0) as usize % vtf.frames };
        let face = self.vmt.number("$face").unwrap_or(0.0) as usize % vtf.faces;
        let longest = (FRAME_TEXELS / count).isqrt().min(LARGEST_SIDE);
        let mut decoded = self.decoded.lock().unwrap_or_else(PoisonError::into_inner);
        let frames = Vec::from_iter((first..first + count).map(|frame| {
            let name = format!("{} {face}", self.vmt.text(key).unwrap_or_default());
            decoded
                .entry((name, frame))
                .or_insert_with(|| count_texture(picture(vtf, frame, face, longest)))
                .clone()
        }));
        let mut unit = tiled(frames[0].clone());
        let is_once = |is_clamped: bool| is_clamped || (self.texture.is_some() && self.is_framed);
        unit.sampler.wrap = vtf.clamps().map(|it| if is_once(it) { Wrap::Clamp } else { Wrap::Repeat });
        if vtf.is_point_sampled() {
            unit.sampler.magnify = Filter::Nearest;
        }
        if let Some(rate) = rate {
            unit.stage = Stage { frames, duration: (count as f64 / rate) as f32, ..Stage::default() };
        }
        unit
    }
}

fn picture(vtf: &Vtf, frame: usize, face: usize, longest: usize) -> Arc<Texture> {
    match vtf.is_cubemap() {
        true => Arc::new(Texture::from_bytes(vtf.width, vtf.height, vtf.rgba8(frame, face, 0))),
        false => vtf.texture(frame, longest, Encoding::Linear),
    }
}

fn tiled(texture: Arc<Texture>) -> TextureState {
    TextureState::new(texture, Sampler::smooth(Wrap::Repeat))
}
