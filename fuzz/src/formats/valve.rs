//! Source maps, what their compilers leave, and a game's content.

#[path = "../../../crates/compiled/tests/compiled/writer.rs"]
mod compiled;
#[path = "../../../crates/game/tests/content/writers.rs"]
mod content;

use std::{fs, io::Cursor, sync::Arc};

use glam::DVec3;
use tidewater_brush::draft::{Draft, Shape, Thing};
use tidewater_compiled::{bsp::Bsp, log};
use tidewater_diagnosis::{Companions, CompiledMap, Diagnosis, OpenMap};
use tidewater_game::{Content, Search, Vtf};
use tidewater_map::{Lighting, MapStage};
use tidewater_material::Encoding;
use tidewater_vis::{Options, Portals, Progress, Vis};

use self::{
    compiled::Fixture,
    content::{Header, PLAIN, gameinfo, gma, packed, vpk},
};
use super::{owned, show, show_remarks, text};
use crate::Format;

const GAME: &[&str] = &["game/src"];

pub const VMF: Format = Format {
    name: "vmf",
    samples: || vec![pond().text().into_bytes()],
    read: read_map,
    code: &["brush/src", "diagnosis/src", "map/src"],
    tries: 40,
};
pub const PRT: Format =
    Format { name: "prt", samples: portals, read: read_portals, code: &["vis/src"], tries: 200 };
pub const BSP: Format = Format { name: "bsp", samples: bsps, read: read_bsp, code: &[], tries: 300 };
pub const LOG: Format = Format {
    name: "log",
    samples: || owned(&[include_str!("../../samples/pond.txt")]),
    read: read_log,
    code: &["compiled/src/log"],
    tries: 200,
};
pub const VMT: Format = Format {
    name: "vmt",
    samples: || owned(&[include_str!("../../samples/water.vmt"), PATCH]),
    read: read_material,
    code: GAME,
    tries: 200,
};
pub const VTF: Format = Format { name: "vtf", samples: textures, read: read_texture, code: &[], tries: 200 };
pub const ARCHIVE: Format = Format {
    name: "vpk",
    samples: || vec![vpk(1, 3, None, &FILES).0, packed(&FILES), gma(3, &FILES)],
    read: |bytes| mount("a.vpk", "a.vpk", bytes),
    code: &[],
    tries: 50,
};
pub const GAMEINFO: Format = Format {
    name: "gameinfo",
    samples: || {
        vec![gameinfo("Pond", "game+mod |gameinfo_path|.\ngame game/custom/* [$WINDOWS]").into_bytes()]
    },
    read: |bytes| mount("a/game/gameinfo.txt", "a/game", bytes),
    code: GAME,
    tries: 50,
};

const PATCH: &str =
    "patch { include \"materials/dev/dev_water2.vmt\" insert { $a 1 } replace { $fogcolor \"[1 1 1]\" } }";
const FILES: [(&str, &str); 3] =
    [("materials/a.vmt", "A { $a 1 }"), ("materials/b/c.vtf", "texels"), ("d", "e")];

/// A room with one of everything that the compiler and the checks know.
fn pond() -> Draft {
    let (mut draft, stone) = (Draft::new(), "stone/stonewall006a");
    draft.room([-256.0, -256.0, -64.0], [256.0, 256.0, 256.0], "tools/toolsskybox");
    draft.add(Shape::water([-256.0, -256.0, -64.0], [256.0, 256.0, 0.0], "nature/water_canals03"));
    let bank = Shape::block([-256.0, -256.0, -64.0], [0.0, 0.0, 8.0], "nature/blendgrassgravel001a");
    draft.add(bank.displaced(DVec3::Z, 2, |at| (at.x / -16.0, 0.0)));
    draft.entity(Thing::of("func_detail", [Shape::wedge([64.0, 64.0, 0.0], [128.0, 128.0, 64.0], stone)]));
    let lock = Shape::water([0.0, -128.0, 32.0], [64.0, -64.0, 48.0], "nature/water_movingplane");
    let lock = Thing::of("func_water_analog", [lock]).with("targetname", "lock").with("movedir", "-90 0 0");
    draft.entity(lock.with("movedistance", 32).with("speed", 8).on("OnFullyOpen", "lock", "Close", ""));
    let at = |class, z| Thing::at(class, [16.0, 16.0, z]).with("angles", "0 22 0");
    draft.entity(at("logic_auto", 80.0).on("OnMapSpawn", "lock", "SetPosition", "1"));
    draft.entity(at("light_environment", 128.0).with("pitch", -28).with("_light", "255 236 208 460"));
    draft.entity(at("light_spot", 96.0).with("_light", "255 190 110 300").with("_cone", 45));
    draft.entity(at("env_fog_controller", 72.0).with("fogenable", 1).with("fogend", 900).with("farz", 2000));
    draft.entity(at("env_cubemap", 64.0).with("sides", "1 2"));
    draft.entity(at("water_lod_control", 48.0).with("cheapwaterenddistance", 500));
    draft.entity(at("info_player_start", 16.0));
    draft.camera([0.0, 0.0, 128.0], [64.0, 0.0, 0.0]);
    draft
}

fn show_diagnosis(diagnosis: &Diagnosis) -> bool {
    show_remarks(diagnosis.rows().iter().map(|row| &row.fault.remark))
}

fn read_map(bytes: &[u8]) -> bool {
    let Some(source) = text(bytes) else { return false };
    let open = OpenMap::open(source, None, Arc::new(Content::none()));
    let companions = Companions::with(&open, None, None);
    let is_sound = show_diagnosis(&open.diagnose(&companions));
    if open.is_map() {
        show_diagnosis(&open.diagnose_views(&companions, &Progress::default()));
        let mut stage = MapStage::new(&open.map, &open.compiled, &open.content, Lighting::Even);
        stage.update((&open.map, &open.compiled), 5.0, DVec3::ZERO, None);
    }
    is_sound
}

fn portals() -> Vec<Vec<u8>> {
    let mut draft = pond();
    draft.add(Shape::block([32.0, 32.0, -64.0], [64.0, 96.0, 256.0], "stone/stonewall006a"));
    let open =
        OpenMap::open(text(draft.text().as_bytes()).expect("it is text"), None, Arc::new(Content::none()));
    vec![open.compiled.graph.to_prt().into_bytes()]
}

fn read_portals(bytes: &[u8]) -> bool {
    let Some(source) = text(bytes) else { return false };
    match Portals::read(&source) {
        // The whole PVS costs the square of the clusters.
        Ok(graph) if graph.clusters > 300 => true,
        Ok(graph) => {
            let pvs = Vis::new(&graph, Options::default()).all(&Progress::default());
            assert!(pvs.is_ok_and(|pvs| pvs.visible_pairs() >= graph.clusters), "each cluster sees itself");
            true
        }
        Err(finding) => show(&source, &[*finding]),
    }
}

fn bsps() -> Vec<Vec<u8>> {
    let pond = Fixture {
        leaves: vec![(-1, [0; 6], -1), (0, [-8, -9, -64, 8, 9, 56], 0), (1, [0; 6], -1), (2, [0; 6], 1)],
        rows: vec![vec![0], vec![1, 2], vec![1, 2]],
        waters: vec![(56.0, -64.0, "maps/pond/nature/water_canals03_1_2_3"), (0.0, -8.0, "own/slime")],
        files: vec![("materials/own/slime.vmt".to_owned(), b"Water { $forcecheap 1 }".to_vec())],
        ..Fixture::default()
    };
    let forms = [
        Fixture { version: Some(19), ..pond.clone() },
        Fixture { version: Some(21), left_4_dead_order: true, ..pond.clone() },
        pond.with_cubemaps("pond", &[([1, 2, 3], true)]),
    ];
    forms.iter().map(Fixture::bytes).collect()
}

fn read_bsp(bytes: &[u8]) -> bool {
    let Ok(bsp) = Bsp::read(Cursor::new(bytes)) else { return false };
    assert!(bsp.visibility.as_ref().is_none_or(|it| it.visible_pairs() <= (it.clusters() as u64).pow(2)));
    show_diagnosis(&CompiledMap::new("pond.bsp", bsp).diagnose(&Content::none()))
}

fn read_log(bytes: &[u8]) -> bool {
    let Some(source) = text(bytes).map(Arc::new) else { return false };
    assert!(log::missing_materials(source.text()).all(|name| name.len() <= source.text().len()));
    show_diagnosis(&Diagnosis::of_log(&source, &log::read(&source)))
}

fn read_material(bytes: &[u8]) -> bool {
    let (Some(source), content) = (text(bytes), Content::none()) else { return false };
    let vmt = content.read_material("sample", source);
    assert!(vmt.water().is_none_or(|water| water.fog_colour.iter().all(|part| part.is_finite())));
    assert!(vmt.transform("$bumptransform").is_none_or(|transform| transform.is_finite()));
    assert!(vmt.scroll("$bumptransform").is_none_or(|(way, _)| way.iter().all(|part| part.is_finite())));
    assert!(vmt.frame_rate("$normalmap").is_none_or(f64::is_finite));
    vmt.compile();
    show_remarks(&content.check_references(&vmt));
    show_remarks(&vmt.remarks)
}

fn textures() -> Vec<Vec<u8>> {
    let cube = Header { minor: 4, size: [4, 4], mips: 3, frames: 2, flags: 0x4000, ..PLAIN };
    vec![cube.labelled(7), Header { size: [12, 6], mips: 3, format: 15, ..PLAIN }.with(&[0x5A; 400])]
}

fn read_texture(bytes: &[u8]) -> bool {
    let Ok(vtf) = Vtf::read(bytes.to_vec()) else { return false };
    let [width, height] = vtf.size(0);
    assert_eq!(vtf.rgba8(vtf.frames - 1, vtf.faces - 1, 0).len(), width * height);
    let texture = vtf.texture(0, 6, Encoding::Cutout);
    assert_eq!(texture.levels[0].len(), texture.width * texture.height * texture.faces);
    true
}

/// Writes a file in a folder of its own, and gives `game` there to the search.
fn mount(file: &str, game: &str, bytes: &[u8]) -> bool {
    // A search path may be any folder on this machine.
    if file.ends_with(".txt")
        && bytes.windows(2).any(|pair| pair == b".." || pair[1] == b'/' && !pair[0].is_ascii_alphabetic())
    {
        return false;
    }
    let folder = tempfile::tempdir().expect("a folder for the file");
    fs::create_dir_all(folder.path().join("a/game/custom/extra")).expect("a folder for the game");
    fs::write(folder.path().join(file), bytes).expect("room for the file");
    let games = vec![folder.path().join(game)];
    let content = Search { file: None, games, materials: Vec::new(), steam: Vec::new() }.run();
    assert!(FILES.iter().all(|(path, _)| content.read(path).is_none_or(|it| it.len() <= bytes.len())));
    show_remarks(content.findings())
}
