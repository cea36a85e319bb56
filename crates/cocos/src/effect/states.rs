//! A pass's fixed-function state. An effect gives it by names, and a material's `_states` by numbers.

use tidewater_material::{
    Blend, Compare, Cull, Equation, Fill, Pass, PassState, Stencil, StencilAction, StencilFace,
};

use super::names::{ACTIONS, COMPARES, CULLS, FACTORS, FILLS, JOINS, PRIMITIVES, choose, place};
use crate::{report::Report, yaml::Node};

/// The keys of a pass that are read here.
pub const KEYS: [&str; 5] = ["rasterizerState", "depthStencilState", "blendState", "priority", "primitive"];

const RASTERIZER: &str = "cullMode isFrontFaceCCW polygonMode depthBias depthBiasSlop depthBiasEnabled \
                          depthBiasClamp isDiscard shadeModel isDepthClip isMultisample lineWidth";
const DEPTH_STENCIL: &str = "depthTest depthWrite depthFunc stencilTest stencilFunc stencilRef stencilReadMask \
                             stencilWriteMask stencilFailOp stencilZFailOp stencilPassOp";
const TARGET: &str =
    "blend blendSrc blendDst blendEq blendSrcAlpha blendDstAlpha blendAlphaEq blendColorMask";

/// All that the keys say, including what is turned off, since a material may turn it on.
#[derive(Clone, Copy, Debug)]
pub struct States {
    pub priority: u8,
    plain: PassState,
    primitive: Fill,
    is_front_anticlockwise: bool,
    blends: bool,
    /// For colour, and for alpha.
    equations: [Equation; 2],
    constant: [u8; 4],
    is_constant_its_alpha: bool,
    /// For front faces, and for back faces.
    sides: [Side; 2],
}

#[derive(Clone, Copy, Debug)]
struct Side {
    is_on: bool,
    face: StencilFace,
    reference: u8,
    read_mask: u8,
    write_mask: u8,
}

const UNTESTED: StencilFace = StencilFace {
    compare: Compare::Always,
    on_fail: StencilAction::Keep,
    on_depth_fail: StencilAction::Keep,
    on_pass: StencilAction::Keep,
};

impl Default for States {
    fn default() -> Self {
        Self {
            priority: Pass::USUAL_PRIORITY,
            plain: PassState { depth_compare: Compare::Less, ..PassState::default() },
            primitive: Fill::Solid,
            is_front_anticlockwise: true,
            blends: false,
            equations: [Equation::REPLACE; 2],
            constant: [0; 4],
            is_constant_its_alpha: false,
            sides: [Side { is_on: false, face: UNTESTED, reference: 1, read_mask: 255, write_mask: 255 }; 2],
        }
    }
}

impl States {
    pub fn resolved(&self) -> PassState {
        let mut state = self.plain;
        if self.blends {
            let [colour, alpha] = self.equations;
            let constant = if self.is_constant_its_alpha { [self.constant[3]; 4] } else { self.constant };
            state.blend = Blend::Equations { colour, alpha, constant };
        }
        let mut faces = self.sides.map(|side| if side.is_on { side.face } else { UNTESTED });
        if !self.is_front_anticlockwise {
            faces.reverse();
            state.cull = match state.cull {
                Cull::Front => Cull::Back,
                Cull::Back => Cull::Front,
                Cull::None => Cull::None,
            };
        }
        let stencil = |&Side { reference, read_mask, write_mask, .. }| Stencil {
            faces,
            reference,
            read_mask,
            write_mask,
        };
        state.stencil = self.sides.iter().find(|side| side.is_on).map(stencil);
        if self.primitive != Fill::Solid {
            state.fill = self.primitive;
        }
        state
    }

    /// Lays the keys of a pass over these. What cannot be understood is left as it was, with a warning.
    pub fn read(&mut self, pass: &Node, report: &mut Report) {
        let mut each = |node: Option<&Node>, owner, keys: &str, read: fn(&mut Self, &mut Key) -> bool| {
            if let Some(node) = node.filter(|node| !node.is_map()) {
                report.expected(node, owner, "a mapping");
            }
            for (name, key, value) in node.into_iter().flat_map(Node::named) {
                if !read(self, &mut Key { name, value, report }) && !keys.split(' ').any(|it| it == name) {
                    report.unknown_key(key, &format!("`{owner}`"), keys.split(' '));
                }
            }
        };
        let blend = pass.get("blendState");
        let targets = blend.and_then(|blend| blend.get("targets"));
        each(pass.get("rasterizerState"), "rasterizerState", RASTERIZER, Self::rasterizer);
        each(pass.get("depthStencilState"), "depthStencilState", DEPTH_STENCIL, Self::depth_stencil);
        each(blend, "blendState", "targets blendColor isA2C isIndepend", Self::blend);
        let first = targets.and_then(|node| if node.is_map() { Some(node) } else { node.items().first() });
        each(first, "targets", TARGET, Self::target);
        if let Some(value) = pass.get("primitive") {
            Key { name: "primitive", value, report }.choose(&mut self.primitive, &PRIMITIVES);
        }
        if let Some(value) = pass.get("priority") {
            Key { name: "priority", value, report }.put(
                &mut self.priority,
                priority(value),
                "0 to 255, or a sum like `max - 1`",
            );
        }
    }

    fn rasterizer(&mut self, key: &mut Key) -> bool {
        // Cocos's bias is away from the camera.
        let bias = |scale: f64| key.value.number().map(|bias| (-bias * scale).round() as i16);
        match key.name {
            "cullMode" => key.choose(&mut self.plain.cull, &CULLS),
            "polygonMode" => key.choose(&mut self.plain.fill, &FILLS),
            "isFrontFaceCCW" => key.switch(&mut self.is_front_anticlockwise),
            "depthBias" => key.put(&mut self.plain.depth_bias[0], bias(1.0), "a number"),
            "depthBiasSlop" => key.put(&mut self.plain.depth_bias[1], bias(16.0), "a number"),
            _ => return false,
        }
        true
    }

    fn depth_stencil(&mut self, key: &mut Key) -> bool {
        let sided = |suffix, sides| key.name.strip_suffix(suffix).map(|name| (name, sides));
        let (name, sides) = sided("Front", 0..1).or(sided("Back", 1..2)).unwrap_or((key.name, 0..2));
        // The stencil has eight bits, and masks are often written with more.
        let byte = key.value.number().map(|number| number as i64 as u8);
        for side in &mut self.sides[sides] {
            match name {
                "depthTest" => key.switch(&mut self.plain.depth_test),
                "depthWrite" => key.switch(&mut self.plain.depth_write),
                "depthFunc" => key.choose(&mut self.plain.depth_compare, &COMPARES),
                "stencilTest" => key.switch(&mut side.is_on),
                "stencilFunc" => key.choose(&mut side.face.compare, &COMPARES),
                "stencilFailOp" => key.choose(&mut side.face.on_fail, &ACTIONS),
                "stencilZFailOp" => key.choose(&mut side.face.on_depth_fail, &ACTIONS),
                "stencilPassOp" => key.choose(&mut side.face.on_pass, &ACTIONS),
                "stencilRef" => key.put(&mut side.reference, byte, "a number"),
                "stencilReadMask" => key.put(&mut side.read_mask, byte, "a number"),
                "stencilWriteMask" => key.put(&mut side.write_mask, byte, "a number"),
                _ => return false,
            }
        }
        true
    }

    fn blend(&mut self, key: &mut Key) -> bool {
        if key.name == "blendColor" {
            key.put(&mut self.constant, colour(key.value), "four numbers");
        }
        key.name == "blendColor"
    }

    fn target(&mut self, key: &mut Key) -> bool {
        let [colour, alpha] = &mut self.equations;
        match key.name {
            "blend" => key.switch(&mut self.blends),
            "blendSrc" => key.choose(&mut colour.factors[0], &FACTORS),
            "blendDst" => key.choose(&mut colour.factors[1], &FACTORS),
            "blendEq" => key.choose(&mut colour.join, &JOINS),
            "blendSrcAlpha" => key.choose(&mut alpha.factors[0], &FACTORS),
            "blendDstAlpha" => key.choose(&mut alpha.factors[1], &FACTORS),
            "blendAlphaEq" => key.choose(&mut alpha.join, &JOINS),
            "blendColorMask" => {
                key.put(&mut self.plain.colour_mask, mask(key.value), "`all`, `none` or letters of `rgba`")
            }
            _ => return false,
        }
        // Devices have no factor for the constant's alpha, so the constant becomes that.
        self.is_constant_its_alpha |= matches!(key.name, "blendSrc" | "blendDst")
            && place(key.value, &FACTORS).is_some_and(|place| FACTORS[place].0.ends_with("constant_alpha"));
        true
    }
}

/// One key that is being read.
struct Key<'a> {
    name: &'a str,
    value: &'a Node,
    report: &'a mut Report,
}

impl Key<'_> {
    fn put<T>(&mut self, field: &mut T, value: Option<T>, what: &str) {
        match value {
            Some(value) => *field = value,
            None => self.report.expected(self.value, self.name, what),
        }
    }

    fn switch(&mut self, field: &mut bool) {
        self.put(field, self.value.switch(), "`true` or `false`");
    }

    fn choose<T: Copy>(&mut self, field: &mut T, table: &[(&str, T)]) {
        *field = choose(self.value, self.name, table, self.report).unwrap_or(*field);
    }
}

fn priority(value: &Node) -> Option<u8> {
    let text = value.text()?.to_ascii_lowercase().replace(' ', "").replace('-', "+-");
    let text = text.replace("default", "128").replace("max", "255").replace("min", "0");
    let sum: i64 = text.split('+').map(|term| term.parse::<i32>().ok().map(i64::from)).sum::<Option<_>>()?;
    sum.try_into().ok()
}

fn mask(value: &Node) -> Option<[bool; 4]> {
    let text = value.text()?.to_ascii_lowercase();
    let letters = || text.chars().try_fold(0, |bits, letter| Some(bits | 1 << "rgba".find(letter)?));
    let bits: u8 = match text.as_str() {
        "all" => 15,
        "none" => 0,
        _ => text.parse().ok().or_else(letters)?,
    };
    Some([1, 2, 4, 8].map(|bit| bits & bit != 0))
}

/// A list from 0 to 1, or a material's `cc.Color`.
fn colour(value: &Node) -> Option<[u8; 4]> {
    let shares = value.numbers().map(|shares| shares.iter().map(|share| share * 255.0).collect());
    let bytes: Vec<f64> =
        shares.or_else(|| ["r", "g", "b", "a"].iter().map(|key| value.get(key)?.number()).collect())?;
    Some(<[f64; 4]>::try_from(bytes).ok()?.map(|byte| byte.round() as u8))
}
