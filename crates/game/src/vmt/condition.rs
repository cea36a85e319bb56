//! Which conditional blocks and keys hold. The machine is a PC with DirectX 9 (level 95), HDR and the best GPU level.

const DX_LEVEL: i64 = 95;
const GPU_LEVEL: i64 = 3;

/// The shader without Mapbase's prefix or the suffix of a hardware level: `sdk_water_dx90` is `water`.
pub(super) fn base_shader(shader: &str) -> &str {
    let shader = shader.strip_prefix("sdk_").unwrap_or(shader);
    let end = ["_hdr_dx", "_nobump_dx", "_dx"].iter().filter_map(|suffix| shader.find(suffix)).min();
    &shader[..end.unwrap_or(shader.len())]
}

/// Whether a block such as `water_dx90` or `<dx90` is merged, or `None` if its name is no condition.
pub(super) fn block_holds(name: &str, shader: &str) -> Option<bool> {
    let name = name.strip_prefix("sdk_").unwrap_or(name);
    if name == shader {
        return Some(true);
    }
    let Some((_, level)) = name.split_once("_dx") else { return term(name) };
    // Blends and brushes share their fallbacks.
    let is_own = [shader, "hdr"].contains(&base_shader(name))
        || (shader == "worldvertextransition" && base_shader(name) == "lightmappedgeneric");
    Some(is_own && level.starts_with('9'))
}

/// Whether what stands before the `?` of a key such as `!srgb?$alpha` holds.
pub(super) fn prefix_holds(prefix: &str) -> bool {
    let plain = prefix.trim_start_matches('!');
    term(plain).unwrap_or(false) == (plain.len() == prefix.len())
}

/// Whether a condition in square brackets, such as `!$X360 && !$PS3`, holds.
pub(crate) fn platform_holds(condition: &str) -> bool {
    let holds = |term: &str| {
        let term = term.trim().to_ascii_lowercase();
        let plain = term.trim_start_matches('!');
        ["$win32", "$win64", "$windows"].contains(&plain) == (plain.len() == term.len())
    };
    condition.split("||").any(|all| all.split("&&").all(holds))
}

fn term(name: &str) -> Option<bool> {
    match name {
        "hdr" | "dx9" | "dx90" | "dx90_20b" => Some(true),
        "ldr" | "srgb" | "srgb_pc" | "srgb_gameconsole" | "lowfill" | "360" | "sonyps3" | "gameconsole" => {
            Some(false)
        }
        _ => match name.strip_prefix("gpu") {
            Some(comparison) => compare(GPU_LEVEL, comparison),
            None => compare(DX_LEVEL, &name.replacen("dx", "", 1)).filter(|_| name.contains("dx")),
        },
    }
}

fn compare(level: i64, comparison: &str) -> Option<bool> {
    let figures = comparison.trim_start_matches(['<', '>', '=']);
    let order = level.cmp(&tidewater_keyvalues::integer(figures));
    match &comparison[..comparison.len() - figures.len()] {
        "<" => Some(order.is_lt()),
        "<=" => Some(order.is_le()),
        ">" => Some(order.is_gt()),
        ">=" => Some(order.is_ge()),
        _ => None,
    }
}
