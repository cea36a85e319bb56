//! Splitting a pass of texture stages for a device with too few units.
//!
//! The first units stay. Each later one becomes a pass whose blend does to the picture what the stage would have
//! done to the colour so far, and a run of products or of sums shares a pass. OGRE moves the last units instead and
//! trusts a blend named in the script, which regroups the arithmetic and changes the look.

use crate::{
    Blend, Capabilities, Colouring, Combine, Compare, Equation, Factor, Fill, Join, Operand, Operation, Pass,
    PassState, Program, TextureState,
};

/// Passes that each fit and together look like `pass`, or why there are none.
pub(crate) fn split(pass: &Pass, capabilities: Capabilities) -> Result<Vec<Pass>, &'static str> {
    let units = capabilities.texture_units;
    let Program::Stages(colouring) = pass.program else { return Err("a pass with shaders cannot be split") };
    if units == 0 {
        return Err("not even one texture fits in a pass");
    }
    let (head, tail) = pass.textures.split_at(units);
    let keeps_alpha =
        tail.iter().any(|unit| unit.stage.colour.operation == Operation::BlendByAlpha(Operand::Current));
    if colouring.alpha_test.is_some() && !(pass.state.is_solid() && tail.iter().all(leaves_alpha)) {
        return Err("its alpha test needs all of its textures at once");
    }
    if pass.state.stencil.is_some() {
        return Err("its stencil test can be made only once");
    }
    let (own, is_single) = (pass.state.blend.colour(), pass.state.is_solid() || capabilities.is_flat);
    if own == Equation::REPLACE && (!is_single || pass.state.fill != Fill::Solid) {
        return Err(
            "without depth to keep them apart, its later parts would fall more than once on some pixels",
        );
    }
    // Between parts the colour has 10 bits, or 8 where alpha is kept too.
    let gain = |unit: &TextureState| match unit.stage.colour.operation {
        Operation::ModulateTwice => 2.0,
        Operation::ModulateFourTimes => 4.0,
        _ => 1.0,
    };
    if tail.iter().map(gain).product::<f32>() > if keeps_alpha { 4.0 } else { 16.0 } {
        return Err("it brightens so much that rounding between its parts would show");
    }
    let first = Colouring { adds_specular: false, ..colouring };
    let later = |blend, textures, colouring| Pass {
        program: Program::Stages(Colouring { alpha_test: None, ..colouring }),
        state: PassState {
            blend,
            depth_write: false,
            // Only where the first part was drawn.
            depth_compare: if pass.state.is_solid() { Compare::Equal } else { pass.state.depth_compare },
            ..pass.state
        },
        textures,
        ..pass.clone()
    };
    let mut passes = vec![Pass { program: Program::Stages(first), textures: head.to_vec(), ..pass.clone() }];
    for unit in tail {
        let alpha = if keeps_alpha { alpha_step(unit)? } else { Step::KEEP };
        let steps = steps(unit.stage.colour).ok_or("one of its operations is more than a blend can do")?;
        for (index, step) in steps.into_iter().enumerate() {
            let alpha = if index == 0 { alpha } else { Step::KEEP };
            if step.factor.is_some() && alpha != Step::KEEP && step.factor != Some(Operand::Texture) {
                return Err("one of its stages needs two alphas at once");
            }
            let (blend, mut unit) = (Blend::by(step.equation, alpha.equation), unit.clone());
            let runs_on = !keeps_alpha && passes.len() > 1;
            let last = passes.last_mut().expect("the first part is there");
            if let Some(colour) = step.after_others().filter(|_| runs_on && last.state.blend == blend)
                && last.textures.len() < units
            {
                unit.stage.colour = colour;
                last.textures.push(unit);
            } else {
                (unit.stage.colour, unit.stage.alpha) =
                    (step.source, step.factor.map_or(alpha.source, Combine::only));
                passes.push(later(blend, vec![unit], first));
            }
        }
    }
    if colouring.adds_specular && colouring.glints() {
        let mut unit = head[0].clone();
        unit.stage.colour = Combine::only(Operand::Specular);
        passes.push(later(Blend::by(Equation::ADD, Equation::KEEP), vec![unit], first));
    }
    // Over the picture, parts can follow one another only if it makes no odds which is done first.
    let is_like =
        |part: &Pass| part.state.blend.colour() == own && [Equation::MULTIPLY, Equation::ADD].contains(&own);
    if own == Equation::REPLACE || passes.iter().all(is_like) {
        Ok(passes)
    } else {
        Err("it is blended, so its textures must be combined before they meet the picture")
    }
}

/// A blend, and what the pass must put out for it.
#[derive(Clone, Copy, PartialEq)]
struct Step {
    equation: Equation,
    source: Combine,
    /// The source whose alpha the blend takes for its factor.
    factor: Option<Operand>,
}

impl Step {
    const KEEP: Self = Self {
        equation: Equation::KEEP,
        source: Combine { operation: Operation::First, sources: [Operand::Texture; 2] },
        factor: None,
    };

    /// The stage that does the same within a pass that already has this blend.
    fn after_others(&self) -> Option<Combine> {
        let operation = match self.equation {
            Equation::MULTIPLY => Operation::Modulate,
            Equation::ADD => Operation::Add,
            _ => return None,
        };
        (self.source.operation == Operation::First)
            .then_some(Combine { operation, sources: [self.source.sources[0], Operand::Current] })
    }
}

/// The blends that do a stage's operation to the picture, which holds the colour so far.
fn steps(combine: Combine) -> Option<Vec<Step>> {
    use Factor::{DestinationAlpha, OneMinusDestinationAlpha, OneMinusSourceAlpha, SourceAlpha};
    let step = |equation, source| Step { equation, source, factor: None };
    let joined = |join| Equation { join, ..Equation::ADD };
    let (is_first, other) = match (combine.operation, combine.sources) {
        (Operation::First, [Operand::Current, _]) | (Operation::Second, [_, Operand::Current]) => {
            return Some(vec![Step::KEEP]);
        }
        (Operation::First, [own, _]) | (Operation::Second, [_, own]) => {
            return Some(vec![step(Equation::REPLACE, Combine::only(own))]);
        }
        (_, [Operand::Current, Operand::Current]) => return None,
        (_, [Operand::Current, other]) => (false, other),
        (_, [other, Operand::Current]) => (true, other),
        (Operation::BlendByAlpha(Operand::Current), _) => return None,
        _ => return Some(vec![step(Equation::REPLACE, combine)]),
    };
    let plain = Combine::only(other);
    let by =
        |factors: [Factor; 2]| Equation::sum(factors[usize::from(!is_first)], factors[usize::from(is_first)]);
    let difference = |sources| Combine { operation: Operation::Subtract, sources };
    let half = Operand::Manual([0.5; 4]);
    Some(match combine.operation {
        Operation::Modulate => vec![step(Equation::MULTIPLY, plain)],
        Operation::ModulateTwice => vec![step(Equation::MULTIPLY_TWICE, plain)],
        Operation::ModulateFourTimes => vec![
            step(Equation::MULTIPLY_TWICE, plain),
            step(Equation::MULTIPLY_TWICE, Combine::only(Operand::Manual([1.0; 4]))),
        ],
        Operation::Add => vec![step(Equation::ADD, plain)],
        // A source cannot be negative, so what is over a half is added, and what is under it taken away.
        Operation::AddSigned => vec![
            step(Equation::ADD, difference([other, half])),
            step(joined(Join::ReverseSubtract), difference([half, other])),
        ],
        Operation::AddSmooth => vec![step(Equation::sum(Factor::One, Factor::OneMinusSourceColour), plain)],
        Operation::Subtract => {
            vec![step(joined(if is_first { Join::Subtract } else { Join::ReverseSubtract }), plain)]
        }
        Operation::BlendByAlpha(Operand::Current) => {
            vec![step(by([DestinationAlpha, OneMinusDestinationAlpha]), plain)]
        }
        Operation::BlendByAlpha(factor) => {
            vec![Step { factor: Some(factor), ..step(by([SourceAlpha, OneMinusSourceAlpha]), plain) }]
        }
        // The picture's share first, and then the other's.
        Operation::BlendByDiffuse => {
            let share =
                |of: [Operand; 2]| Combine { sources: if is_first { of } else { [of[1], of[0]] }, ..combine };
            let [none, all] = [0.0, 1.0].map(|level| Operand::Manual([level; 4]));
            vec![step(Equation::MULTIPLY, share([none, all])), step(Equation::ADD, share([other, none]))]
        }
        Operation::First | Operation::Second | Operation::Dot => return None,
    })
}

/// The blend that keeps the alpha so far in the picture, for a later stage that blends by it.
fn alpha_step(unit: &TextureState) -> Result<Step, &'static str> {
    match steps(unit.stage.alpha).as_deref() {
        Some([step]) if *step == Step::KEEP || step.source == Step::KEEP.source && step.factor.is_none() => {
            Ok(*step)
        }
        _ => Err("one of its operations on alpha is more than a blend can do"),
    }
}

/// Whether a stage passes on the alpha that it is given.
fn leaves_alpha(unit: &TextureState) -> bool {
    let is_opaque = || [&unit.texture].into_iter().chain(&unit.stage.frames).all(|it| it.is_opaque());
    match steps(unit.stage.alpha).as_deref() {
        Some([Step::KEEP]) => true,
        Some([step]) => {
            step.equation == Equation::MULTIPLY && step.source == Step::KEEP.source && is_opaque()
        }
        _ => false,
    }
}
