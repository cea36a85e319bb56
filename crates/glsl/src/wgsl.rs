//! One stage's SPIR-V as WGSL declarations with names that clash with nothing.

use naga::{
    Block, Module, Statement, TypeInner,
    back::wgsl::{WriterFlags, write_string},
    front::spv,
    valid::{Capabilities, ValidationFlags, Validator},
};
use tidewater_material::HOST;

use crate::{limits, mend::mend, uniforms::BLOCK};

/// The WGSL name of the uniform buffer's type.
pub const BUFFER: &str = "OwnUniforms";

/// Why naga did not take a stage.
#[derive(Debug)]
pub struct Refusal {
    pub code: &'static str,
    pub message: String,
    /// The GLSL function at fault, where that is known.
    pub function: Option<String>,
}

impl Refusal {
    pub fn of(error: &dyn std::error::Error) -> Self {
        let causes: Vec<_> = std::iter::successors(Some(error), |error| error.source()).collect();
        Self::unsupported(&causes[causes.len() - 1].to_string())
    }

    pub fn unsupported(cause: &str) -> Self {
        let message = format!("this is valid GLSL, but it cannot be translated for the device: {cause}");
        Self { code: "glsl-unsupported", message, function: None }
    }

    fn limit(message: String) -> Self {
        Self { code: "glsl-limit", message, function: None }
    }
}

/// The top-level declarations. Those that both stages have come out the same, letter for letter.
pub fn declarations(words: &[u32], is_vertex: bool) -> Result<Vec<String>, Refusal> {
    let options = spv::Options { adjust_coordinate_space: false, ..spv::Options::default() };
    let mut module =
        spv::Frontend::new(words.iter().copied(), &options).parse().map_err(|error| Refusal::of(&error))?;
    module.entry_points.clear();
    check_size(&module)?;
    mend(&mut module);
    let info =
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).map_err(|error| {
            let function = match error.as_inner() {
                naga::valid::ValidationError::Function { name, .. } => Some(unmangled(name).to_owned()),
                _ => None,
            };
            Refusal { function, ..Refusal::of(&error) }
        })?;
    let stage = if is_vertex { "vertex" } else { "fragment" };
    rename(&mut module, stage);
    let text = write_string(&module, &info, WriterFlags::empty()).map_err(|error| Refusal::of(&error))?;
    // The writer's own helpers, such as the inverse of a matrix.
    let text = text.replace("_naga_", &format!("own_{stage}_naga_"));
    let mut items = vec![String::new()];
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let last = items.len() - 1;
        items[last] += line.trim_end();
        items[last].push('\n');
        if line == "}" || (!line.starts_with([' ', '\t']) && line.ends_with(';')) {
            items.push(String::new());
        }
    }
    items.retain(|item| !item.is_empty() && !item.starts_with("fn host_"));
    Ok(items)
}

fn unmangled(name: &str) -> &str {
    name.split('(').next().unwrap_or(name)
}

fn rename(module: &mut Module, stage: &str) {
    let letter = &stage[..1];
    let own =
        |name: &Option<String>| format!("own_{letter}_{}", unmangled(name.as_deref().unwrap_or("unnamed")));
    for (_, global) in module.global_variables.iter_mut() {
        let io = global.name.as_deref().and_then(|name| name.strip_prefix("tw_io_"));
        global.name = Some(match (&global.binding, io) {
            (Some(resource), _) => format!("own_binding{}", resource.binding),
            (None, Some(name)) => format!("own_{stage}_{name}"),
            (None, None) => own(&global.name),
        });
    }
    for (_, constant) in module.constants.iter_mut().filter(|(_, constant)| constant.name.is_some()) {
        constant.name = Some(own(&constant.name));
    }
    for (_, function) in module.functions.iter_mut() {
        let name = unmangled(function.name.as_deref().unwrap_or_default());
        function.name = Some(match name {
            "main" => format!("own_{stage}_main"),
            _ if name.starts_with("host_") && HOST.contains(&format!("fn {name}(")) => name.to_owned(),
            _ => own(&function.name),
        });
        // A local must not hide one of WGSL's own functions or types.
        let locals = function.local_variables.iter_mut().map(|(_, local)| &mut local.name);
        for name in locals.chain(function.arguments.iter_mut().map(|argument| &mut argument.name)) {
            *name = name.as_ref().map(|name| format!("l_{name}"));
        }
    }
    let types: Vec<_> = module.types.iter().map(|(handle, found)| (handle, found.clone())).collect();
    for (handle, mut found) in types {
        let TypeInner::Struct { members, .. } = &mut found.inner else { continue };
        if found.name.as_deref() == Some(BLOCK) {
            found.name = Some(BUFFER.to_owned());
            for (index, member) in members.iter_mut().enumerate() {
                member.name = Some(format!("member{index}"));
            }
        } else {
            let name = found.name.unwrap_or_default();
            found.name = Some(format!("Own{}{}{name}", letter.to_uppercase(), handle.index()));
        }
        module.types.replace(handle, found);
    }
}

/// Refuses what is short to write but would stall a driver.
fn check_size(module: &Module) -> Result<(), Refusal> {
    for (_, found) in module.types.iter() {
        if found.inner.try_size(module.to_ctx()).is_none_or(|size| size > limits::VARIABLE_BYTES) {
            return Err(Refusal::limit(format!(
                "an array takes more than {} KiB",
                limits::VARIABLE_BYTES >> 10
            )));
        }
    }
    // Callees come before their callers.
    let mut sizes = Vec::new();
    for (_, function) in module.functions.iter() {
        let size = function.expressions.len() as u64 + 1 + called_size(&function.body, &sizes);
        if size > limits::INLINED {
            let message =
                format!("with its calls written out, this has more than {} operations", limits::INLINED);
            let function = function.name.as_deref().map(|name| unmangled(name).to_owned());
            return Err(Refusal { function, ..Refusal::limit(message) });
        }
        sizes.push(size);
    }
    Ok(())
}

fn called_size(block: &Block, sizes: &[u64]) -> u64 {
    let size = |statement: &Statement| match statement {
        Statement::Call { function, .. } => sizes.get(function.index()).copied().unwrap_or(0),
        Statement::Block(inner) => called_size(inner, sizes),
        Statement::If { accept, reject, .. } => called_size(accept, sizes) + called_size(reject, sizes),
        Statement::Loop { body, continuing, .. } => called_size(body, sizes) + called_size(continuing, sizes),
        Statement::Switch { cases, .. } => cases.iter().map(|case| called_size(&case.body, sizes)).sum(),
        _ => 0,
    };
    block.iter().map(size).sum()
}
