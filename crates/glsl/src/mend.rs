//! Expressions that SPIR-V has and WGSL cannot spell.

use naga::{Expression, Literal, MathFunction, Module, TypeInner, front::Typifier, proc::ResolveContext};

pub fn mend(module: &mut Module) {
    make_finite(module);
    normalise_scalars(module);
    break_up(module);
}

/// WGSL normalises only vectors. For a scalar, that is its sign.
fn normalise_scalars(module: &mut Module) {
    let mut found = Vec::new();
    for (owner, function) in module.functions.iter() {
        let context = ResolveContext::with_locals(module, &function.local_variables, &function.arguments);
        let mut types = Typifier::new();
        for (handle, expression) in function.expressions.iter() {
            if let Expression::Math { fun: MathFunction::Normalize, arg, .. } = *expression
                && types.grow(arg, &function.expressions, &context).is_ok()
                && matches!(types.get(arg, &module.types), TypeInner::Scalar(_))
            {
                found.push((owner, handle));
            }
        }
    }
    for (owner, handle) in found {
        if let Expression::Math { fun, .. } = &mut module.functions[owner].expressions[handle] {
            *fun = MathFunction::Sign;
        }
    }
}

/// glslang folds `1.0 / 0.0` to a constant that WGSL cannot spell.
fn make_finite(module: &mut Module) {
    let functions = module.functions.iter_mut().map(|(_, function)| &mut function.expressions);
    for (_, expression) in functions.chain([&mut module.global_expressions]).flat_map(naga::Arena::iter_mut) {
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
            let of = |operand: &naga::Handle<Expression>| depths.get(operand.index()).copied().unwrap_or(0);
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
