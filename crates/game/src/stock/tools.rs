//! The keys that matter of the stock tool materials.

/// Each row has the names after `tools/tools`, and their keys.
const TOOLS: &[(&str, &str)] = &[
    ("nodraw nodraw_metal nodraw_wood nodraw_stone nodraw_noshadow nodraw_portalable", "%compilenodraw 1"),
    ("nodrawroof nodraw_roof", "%compilenodraw 1"),
    ("skybox skyfog", "%compilesky 1"),
    ("skybox2d", "%compile2dsky 1"),
    ("hint", "%compilehint 1 $translucent 1"),
    ("skip", "%compileskip 1 $translucent 1"),
    ("origin", "%compileorigin 1 $translucent 1"),
    ("clip", "%compileclip 1 $translucent 1"),
    ("playerclip", "%playerclip 1 $translucent 1"),
    ("npcclip grenadeclip droneclip", "%compilenpcclip 1 $translucent 1"),
    ("controlclip", "%compileclip 1 $translucent 1"),
    ("trigger", "%compiletrigger 1 $translucent 1"),
    ("areaportal occluder", "%compilenolight 1 $translucent 1 $no_draw 1"),
    ("dotted fog", "$translucent 1 $no_draw 1"),
    ("invisible", "%compileinvisible 1 $translucent 1"),
    ("invisibleladder", "%compileinvisible 1 %compileladder 1 %compilepassbullets 1 $translucent 1"),
    ("blocklight", "%compilenodraw 1 %compilenonsolid 1 %compiledetail 1"),
    ("block_los blocklos", "%compilenodraw 1 %compileblocklos 1 %compiledetail 1 $translucent 1"),
    ("blockbullets blockbulletsforcefield", "%compilenodraw 1 $translucent 1"),
    ("blockbullets2", "%compilenodraw 1 %compiledetail 1 $translucent 1"),
    ("black black_noportal black_cheap black_nofog", "$color \"[0 0 0]\""),
    ("white", "$color \"[1 1 1]\""),
];

/// Tool materials whose names do not start with `tools`.
const OTHERS: [(&str, &str); 4] = [
    ("tools/climb", "invisibleladder"),
    ("tools/climb_alpha", "invisibleladder"),
    ("tools/climb_versus", "invisibleladder"),
    ("tools/fogvolume", "trigger"),
];

pub(super) fn stock(name: &str) -> Option<String> {
    let other = OTHERS.iter().find(|(other, _)| *other == name).map(|(_, tool)| *tool);
    let tool = other.or_else(|| name.strip_prefix("tools/tools"))?;
    tools().find(|(own, _)| *own == tool).map(text)
}

/// The stock tool that a material such as `tools/toolsclip_wood` or `mymap/nodraw2` is a variant of.
pub(super) fn like(folder: &str, file: &str) -> Option<String> {
    let is_tool = file.starts_with("tools") || folder.split('/').any(|part| part == "tools");
    let file = file.trim_start_matches("tools").trim_start_matches('_');
    let is_variant = |tool: &str| {
        let rest = file.strip_prefix(tool);
        rest.is_some_and(|rest| !rest.starts_with(char::is_alphabetic)) && (is_tool || tool == "nodraw")
    };
    tools().filter(|(tool, _)| is_variant(tool)).max_by_key(|(tool, _)| tool.len()).map(text)
}

fn tools() -> impl Iterator<Item = (&'static str, &'static str)> {
    TOOLS.iter().flat_map(|(names, keys)| names.split(' ').map(|name| (name, *keys)))
}

fn text((_, keys): (&str, &str)) -> String {
    let shader = if keys.starts_with("$color") { "UnlitGeneric" } else { "LightmappedGeneric" };
    format!("{shader} {{ {keys} }}")
}
