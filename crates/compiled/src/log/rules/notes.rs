//! Messages that sound worse than they are.

use super::{Follows, Rule, Tool, Weight::Note};

pub(super) const NOTES: &[Rule] = &[
    Rule::new(Note, "areaportal-leak", &["Areaportal leak"])
        .says(
            "VBSP found a way round an areaportal, and wrote it to a .lin file",
            "in Hammer choose Map > Load Pointfile, and close the gap that the line runs through",
        )
        .after(Follows::Any("bad-areaportal")),
    Rule::new(Note, "water-no-lod-control", &["Water found with no water_lod_control"]).says(
        "the map has water and no water_lod_control, so VBSP added one that fades from 1000 to \
             2000 units",
        "place one to choose the distances yourself",
    ),
    Rule::new(Note, "unmatched-face", &["FindPortalSide: Couldn't find a good match"]).says(
        "VBSP found no brush side for a face",
        "if a face is missing there in the game, put the brushes round it on the grid, or tie \
             small ones to func_detail",
    ),
    Rule::new(Note, "degenerate-faces", &["degenerate faces"])
        .says(
            "VRAD skipped faces that are too thin to light",
            "if a face is black in the game, put its brush on the grid",
        )
        .by(Tool::Later),
    Rule::new(Note, "no-default-cubemap", &["Can't load skybox file"]).says(
        "VBSP could not make stand-in cubemaps from the sky's textures",
        "run buildcubemaps, after which they are not needed; if the sky is missing too, correct \
             its name in the map's properties",
    ),
    Rule::new(Note, "noise", &["weren't compiled with the same size"])
        .says(
            "the sky's six textures differ in size or flags, as some stock ones do",
            "run buildcubemaps, after which it does not matter",
        )
        .after(Follows::Any("no-default-cubemap")),
    Rule::new(Note, "fast-vis", &["fastvis = true"])
        .says(
            "VVIS ran with -fast, so its PVS is only a rough superset, in which more waters may be \
             seen together",
            "run VVIS without -fast before judging water or speed",
        )
        .by(Tool::VvisStarting),
    Rule::new(Note, "nodraw-displacement", &["NODRAW on terrain surface"]).says(
        "a displacement has a nodraw material",
        "give it a material, or destroy the displacement on that face",
    ),
    Rule::new(Note, "noise", &["Could not locate 'GameData' key", "Could not locate GameData file"]).says(
        "VBSP found no FGD file, which matters only if the map has instances: it then leaves them \
             out",
        "if it has, name the FGD in a GameData key of gameinfo.txt",
    ),
    Rule::new(Note, "noise", &["Could not find lights.rad", "Couldn't open texlight file"])
        .says(
            "VRAD looked in vain for a list of glowing materials",
            "if materials are meant to give light, list them in that file",
        )
        .by(Tool::Later),
    Rule::new(Note, "noise", &["ConVarRef"]).says("the compiler lacks a console variable of the game's", ""),
    Rule::new(Note, "noise", &["Can't find surfaceprop"])
        .says("a material's $surfaceprop is unknown, so it has the default sounds", ""),
    Rule::new(Note, "noise", &["zero area child patch"])
        .says("VRAD skipped a sliver of a face", "")
        .by(Tool::Later),
    Rule::new(Note, "noise", &["has _fifty_percent_distance of"])
        .says(
            "a light's 0% distance is less than its 50% distance, so VRAD chose its own",
            "set both distances on the light, or neither",
        )
        .by(Tool::Later),
    Rule::new(Note, "noise", &["uses unknown detail object type"]).says(
        "a material's %detailtype is not in the map's detail file, so nothing grows on it",
        "if that grass is wanted, name a detail file that has it in the map's properties",
    ),
];
