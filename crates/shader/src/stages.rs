//! A pass of texture stages as shaders.
//!
//! Only the pass's structure goes into the text. Its colours and matrices are uniforms, so passes that differ in
//! those alone share a pipeline.

use std::fmt::Write;

use tidewater_material::{
    Colouring, Combine, Compare, Coordinates, Equation, Factor, Operand, Operation, Paint, Pass, Shaders,
    TextureState, Wrap,
};

/// The shaders of a pass that starts from `colouring`, and their uniforms at a time in seconds.
pub fn of_stages(pass: &Pass, colouring: &Colouring, time: f64) -> (Shaders, Vec<[f32; 4]>) {
    let mut writer = Writer { body: String::new(), values: vec![[0.0; 4]] };
    writer.start(colouring);
    for (index, unit) in pass.textures.iter().enumerate() {
        writer.stage(index, unit, time);
    }
    writer.finish(colouring, pass.state.blend.colour());

    let Writer { body, values } = writer;
    let mut wgsl = include_str!("stages.wgsl").to_owned();
    for (index, unit) in pass.textures.iter().enumerate() {
        let (kind, binding) = (if unit.texture.faces == 6 { "cube" } else { "2d" }, 1 + 2 * index);
        wgsl += &format!("@group(1) @binding({binding}) var own_texture{index}: texture_{kind}<f32>;\n");
        wgsl += &format!("@group(1) @binding({}) var own_sampler{index}: sampler;\n", binding + 1);
    }
    wgsl += &format!("@group(1) @binding(0) var<uniform> own_values: array<vec4f, {}>;\n", values.len());
    wgsl += &format!("fn own_fragment(varyings: Varyings, is_front: bool) -> vec4f {{\n{body}}}\n");
    (Shaders { wgsl, varyings: 4, discards: colouring.alpha_test.is_some(), ..Shaders::default() }, values)
}

struct Writer {
    body: String,
    values: Vec<[f32; 4]>,
}

impl Writer {
    fn line(&mut self, text: &str) {
        writeln!(self.body, "    {text}").expect("a string takes any text");
    }

    /// Adds a uniform, and gives its name.
    fn value(&mut self, value: [f32; 4]) -> String {
        self.values.push(value);
        format!("own_values[{}]", self.values.len() - 1)
    }

    fn paint(&mut self, paint: Paint) -> String {
        match paint {
            Paint::Fixed(colour) => self.value(colour),
            Paint::Vertices => "varyings.colour".to_owned(),
        }
    }

    fn start(&mut self, colouring: &Colouring) {
        self.line("let position = varyings.position;");
        self.line(if colouring.is_faceted {
            "let normal = own_facet(position);"
        } else {
            "let normal = normalize(varyings.normal) * select(-1.0, 1.0, is_front);"
        });
        let diffuse = if colouring.is_lit {
            let [ambient, diffuse, emissive] =
                [colouring.ambient, colouring.diffuse, colouring.emissive].map(|paint| self.paint(paint));
            self.line("let sun = host_sun() * host_sunlit(position, normal);");
            let lit = format!("own_scattered(position, normal, sun, {ambient}.rgb, {diffuse}.rgb)");
            format!("saturate(vec4({emissive}.rgb + {lit}, {diffuse}.a))")
        } else {
            if colouring.diffuse == Paint::Vertices { "varyings.colour" } else { "vec4(1.0)" }.to_owned()
        };
        let specular = if colouring.glints() {
            let (colour, power) = (self.paint(colouring.specular), self.value([colouring.shininess; 4]));
            format!("vec4(saturate({colour}.rgb * own_glint(position, normal, sun, {power}.x)), 1.0)")
        } else {
            "vec4(0.0, 0.0, 0.0, 1.0)".to_owned()
        };
        self.line(&format!("let diffuse = {diffuse};"));
        self.line(&format!("let specular = {specular};"));
        self.line("var current = diffuse;");
        self.line("var texel: vec4f;");
    }

    fn stage(&mut self, index: usize, unit: &TextureState, time: f64) {
        let TextureState { texture, sampler, stage } = unit;
        let direction = match stage.coordinates {
            Coordinates::Mesh | Coordinates::Normal => "normal",
            Coordinates::Sphere | Coordinates::Reflection => "own_mirrored(position, normal)",
        };
        let at = if texture.faces == 6 {
            format!("own_in_cube({direction})")
        } else {
            let matrix = stage.motion.at(time);
            let [u, v] = [0, 1].map(|row| {
                self.value([matrix.x_axis[row], matrix.y_axis[row], matrix.translation[row], 0.0])
            });
            match stage.coordinates {
                Coordinates::Mesh => format!("own_moved(varyings.uv, {u}, {v})"),
                _ => format!("own_moved(own_on_ball({direction}), {u}, {v})"),
            }
        };
        self.line(&format!("let at{index} = {at};"));
        self.line(&format!("texel = textureSample(own_texture{index}, own_sampler{index}, at{index});"));
        for (axis, wrap) in sampler.wrap.into_iter().enumerate().filter(|_| texture.faces == 1) {
            let Wrap::Border(colour) = wrap else { continue };
            let colour = self.value(colour.map(|part| f32::from(part) / 255.0));
            self.line(&format!("texel = select(texel, {colour}, abs(at{index}[{axis}] - 0.5) > 0.5);"));
        }
        let [colour, alpha] = [stage.colour, stage.alpha].map(|combine| self.combined(combine));
        self.line(&format!("current = saturate(vec4(({colour}).rgb, ({alpha}).a));"));
    }

    fn operand(&mut self, operand: Operand) -> String {
        match operand {
            Operand::Current => "current".to_owned(),
            Operand::Texture => "texel".to_owned(),
            Operand::Diffuse => "diffuse".to_owned(),
            Operand::Specular => "specular".to_owned(),
            Operand::Manual(colour) => self.value(colour),
        }
    }

    fn combined(&mut self, combine: Combine) -> String {
        let [a, b] = combine.sources.map(|source| self.operand(source));
        match combine.operation {
            Operation::First => a,
            Operation::Second => b,
            Operation::Modulate => format!("{a} * {b}"),
            Operation::ModulateTwice => format!("2.0 * {a} * {b}"),
            Operation::ModulateFourTimes => format!("4.0 * {a} * {b}"),
            Operation::Add => format!("{a} + {b}"),
            Operation::AddSigned => format!("{a} + {b} - 0.5"),
            Operation::AddSmooth => format!("{a} + {b} - {a} * {b}"),
            Operation::Subtract => format!("{a} - {b}"),
            Operation::Dot => format!("own_dot({a}, {b})"),
            Operation::BlendByAlpha(factor) => format!("mix({b}, {a}, {}.a)", self.operand(factor)),
            Operation::BlendByDiffuse => format!("mix({b}, {a}, diffuse)"),
        }
    }

    fn finish(&mut self, colouring: &Colouring, blend: Equation) {
        if let Some((compare, level)) = colouring.alpha_test {
            // In bytes, so that equal values are equal.
            let (alpha, level) = ("round(current.a * 255.0)", self.value([(level * 255.0).round(); 4]));
            let test = |sign| format!("{alpha} {sign} {level}.x");
            let passes = match compare {
                Compare::Never => test("+ 256.0 <"),
                Compare::Less => test("<"),
                Compare::Equal => test("=="),
                Compare::LessEqual => test("<="),
                Compare::Greater => test(">"),
                Compare::NotEqual => test("!="),
                Compare::GreaterEqual => test(">="),
                Compare::Always => "true".to_owned(),
            };
            self.line(&format!("if !({passes}) {{ discard; }}"));
        }
        if colouring.adds_specular {
            self.line("current = vec4(saturate(current.rgb + specular.rgb), current.a);");
        }
        if colouring.is_fogged {
            // The picture has its fog already. A pass that does not cover it fades to what would leave it alone.
            let colour = match blend {
                Equation::MULTIPLY => "mix(vec3(1.0), current.rgb, fog.a)",
                Equation::MULTIPLY_TWICE => "mix(vec3(0.5), current.rgb, fog.a)",
                Equation { factors: [_, Factor::One | Factor::OneMinusSourceColour], .. } => {
                    "current.rgb * fog.a"
                }
                _ => "sqrt(mix(fog.rgb, current.rgb * current.rgb, fog.a))",
            };
            self.line("let fog = host_fog(position);");
            self.line(&format!("current = vec4({colour}, current.a);"));
        }
        self.line("return current;");
    }
}
