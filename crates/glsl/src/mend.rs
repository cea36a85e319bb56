//! Expressions that SPIR-V has and WGSL cannot spell.

use naga::{
    Arena, Expression, Handle, Literal, MathFunction, Module, TypeInner, front::Typifier,
    proc::ResolveContext,
};

pub fn mend(module: &mut Module) {
    make_finite(module);
    normalise_scalars(module);
    break_up(module);
}

/// WGSL normalises only vectors. For a scalar, that is its sign.
fn normalise_scalars(module: &mut Module) {
    let owners: Vec<_> = module.functions.iter().map(|(owner, _)| owner).collect();
    for owner in owners {
        // Each is mended as it is met, since no later expression has a type until it is.
        let mut expressions = module.functions[owner].expressions.take();
        let function = &module.functions[owner];
        let context = ResolveContext::with_locals(module, &function.local_variables, &function.arguments);
        let mut types = Typifier::new();
        for handle in expressions.iter().map(|(handle, _)| handle).collect::<Vec<_>>() {
            if let Expression::Math { fun: MathFunction::Normalize, arg, .. } = expressions[handle]
                && has_type(&mut types, arg, &expressions, &context)
                && matches!(types.get(arg, &module.types), TypeInner::Scalar(_))
                && let Expression::Math { fun, .. } = &mut expressions[handle]
            {
                *fun = MathFunction::Sign;
            }
        }
        module.functions[owner].expressions = expressions;
    }
}

/// `grow` runs on to the first expression that is not yet mended and fails there. It keeps what it found on
/// the way, so asking again tells whether it got far enough.
fn has_type(
    types: &mut Typifier,
    handle: Handle<Expression>,
    all: &Arena<Expression>,
    context: &ResolveContext,
) -> bool {
    types.grow(handle, all, context).is_ok() || types.grow(handle, all, context).is_ok()
}

/// glslang folds `1.0 / 0.0` to a constant that WGSL cannot spell.
fn make_finite(module: &mut Module) {
    let functions = module.functions.iter_mut().map(|(_, function)| &mut function.expressions);
    for (_, expression) in functions.chain([&mut module.global_expressions]).flat_map(Arena::iter_mut) {
        if let Expression::Literal(Literal::F32(value)) = expression {
            *value = if value.is_nan() { 0.0 } else { value.clamp(f32::MIN, f32::MAX) };
        }
    }
}

/// Names parts of long sums, which would be written with more brackets than naga reads back.
fn break_up(module: &mut Module) {
    const DEEPEST: usize = 32;
    for (_, function) in module.functions.iter_mut() {
        let mut depths: Vec<usize> = Vec::new();
        for (handle, expression) in function.expressions.iter() {
            let of = |operand: &Handle<Expression>| depths.get(operand.index()).copied().unwrap_or(0);
            let depth = match expression {
                Expression::Binary { left, right, .. } => 1 + of(left).max(of(right)),
                _ => 0,
            };
            if depth == DEEPEST {
                function.named_expressions.insert(handle, "l_part".to_owned());
            }
            depths.push(depth % DEEPEST);
        }
    }
}
