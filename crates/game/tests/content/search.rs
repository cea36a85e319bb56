use tidewater_game::{Content, Origin, Search, name_of_file};
use tidewater_input::Source;

use crate::fixtures::{Disk, NODRAW, PLAIN, gameinfo, gma, packed, said, text_at};

const HL2: &str = "steam/steamapps/common/Half-Life 2";
const TF2: &str = "other library/SteamApps/common/Team Fortress 2";

/// Steam with Half-Life 2 and a game of another engine, and Team Fortress 2 in a second library.
fn steam() -> Disk {
    let disk = Disk::with(&[("steam/steamapps/common/Chess/chess.txt", "")]);
    let library = disk.path("other library").display().to_string().replace('\\', "\\\\");
    let list =
        format!("\"libraryfolders\" {{ \"1\" {{ \"path\" \"{library}\" \"apps\" {{ \"440\" \"9\" }} }} }}");
    disk.write("steam/steamapps/libraryfolders.vdf", list);
    for (apps, id, folder) in [
        ("steam/steamapps", 9, "Chess"),
        ("steam/steamapps", 220, "half-life 2"),
        ("other library/SteamApps", 440, "Team Fortress 2"),
    ] {
        let manifest = format!("\"AppState\" {{ \"appid\" \"{id}\" \"installdir\" \"{folder}\" }}");
        disk.write(&format!("{apps}/appmanifest_{id}.acf"), manifest);
    }
    let shared = [NODRAW, ("materials/brick/wall.vmt", "A { }"), ("materials/b.vmt", "A { }")];
    let base = "game |all_source_engine_paths|hl2/hl2_misc.vpk";
    for install in [HL2, TF2] {
        disk.write(&format!("{install}/hl2/hl2_misc_dir.vpk"), packed(&shared));
        disk.write(&format!("{install}/hl2/gameinfo.txt"), gameinfo("HL2", base));
    }
    disk.write(&format!("{HL2}/ep2/gameinfo.txt"), gameinfo("Episode Two", base));
    disk.write(
        &format!("{TF2}/tf/gameinfo.txt"),
        gameinfo("TF2", &format!("game tf/tf2.vpk\n{base}\ngame tf")),
    );
    disk.write(&format!("{TF2}/tf/tf2_dir.vpk"), packed(&[("materials/fort.vmt", "A { }")]));
    disk
}

fn map(materials: &str) -> String {
    let sides = String::from_iter(materials.split(' ').map(|name| format!("side {{ material {name} }}")));
    format!("world {{ solid {{ {sides} }} }} entity {{ material 2 }}")
}

fn title(content: &Content) -> &str {
    content.game().map_or("", |game| &game.title)
}

#[test]
fn steams_game_with_most_of_the_maps_materials_is_chosen() {
    let disk = steam();
    disk.write("work/materials/own.vmt", "A { }");
    for (materials, expected, is_believed) in [
        ("TOOLS/TOOLSNODRAW BRICK/WALL own", "HL2", true),
        ("tools/toolsnodraw FORT", "TF2", true),
        ("tools/toolsnodraw brick/wall b fort lost", "TF2", true),
        // It lacks a stock water, or most of the materials, so the map is for some other game.
        ("tools/toolsnodraw brick/wall b fort liquids/aztecwater", "TF2", false),
        ("tools/toolsnodraw lost gone", "HL2", false),
        ("own lost", "", false),
    ] {
        disk.write("work/a.vmf", map(materials));
        let content = disk.search(Some("work/a.vmf"), &[]).run();
        assert_eq!((title(&content), content.has_game()), (expected, is_believed), "{materials}");
        assert_eq!(content.material("own").origin, Origin::File);
        assert_eq!(content.description().ends_with("found through Steam"), !expected.is_empty());
    }
    let search = Search { materials: vec!["Fort".into()], ..disk.search(None, &[]) };
    assert_eq!(title(&search.run()), "TF2");
}

#[test]
fn a_materials_underside_tells_its_game() {
    let disk = steam();
    disk.write("a.vmt", "Water { $bottommaterial fort }");
    assert_eq!(title(&disk.search(Some("a.vmt"), &[]).run()), "TF2");
}

#[test]
fn an_old_list_of_libraries_is_read() {
    let disk = steam();
    let library = disk.path("other library").display().to_string();
    disk.write(
        "steam/steamapps/libraryfolders.vdf",
        format!("LibraryFolders {{ ContentStatsID 5 1 \"{library}\" }}"),
    );
    disk.write("a.vmt", "patch { include materials/fort.vmt }");
    assert_eq!(title(&disk.search(Some("a.vmt"), &[]).run()), "TF2");
}

#[test]
fn a_map_is_for_the_game_that_it_lies_in_or_beside() {
    let disk = steam();
    let places = [
        "tf/maps",
        "tf/mapsrc/old/v1",
        "tf/custom/me/maps",
        "sdk_content/maps",
        "sourcesdk_content/tf/mapsrc",
        "bin",
    ];
    for place in places {
        let search = Search { steam: Vec::new(), ..disk.search(Some(&format!("{TF2}/{place}/a.vmf")), &[]) };
        let content = search.run();
        assert_eq!((title(&content), content.has_game()), ("TF2", true), "{place}");
    }
    assert_eq!(
        title(&disk.search(Some(&format!("{TF2}/tf/maps/a.vmf")), &[&format!("{HL2}/hl2")]).run()),
        "HL2"
    );
}

#[test]
fn a_game_may_be_named_in_many_ways() {
    let disk = steam();
    disk.write("bare/Materials/fort.vmt", "A { }");
    disk.write("flat/fort.vmt", "A { }");
    let in_game = ["", "/tf", "/tf/", "/hl2/../tf", "/tf/gameinfo.txt", "/tf/tf2_dir.vpk"]
        .map(|it| format!("{TF2}{it}"));
    for game in in_game.iter().map(String::as_str).chain(["bare", "bare/Materials", "flat"]) {
        let content = disk.mount(game);
        assert_eq!((content.material("fort").origin, content.findings().len()), (Origin::File, 0), "{game}");
    }
    assert_eq!(said(disk.mount("nowhere").findings()), ["warning game-content 0"]);
}

#[test]
fn search_paths_are_taken_in_order() {
    let paths = "Game+Mod MyMod\\custom\\*\nplatform ignored\ngame ignored [$X360]\ngame mymod/pak.vpk\n\
        game |GameInfo_Path|.\ngame absent\ngame |all_source_engine_paths|base";
    let order = [
        "mymod/custom/A/x",
        "mymod/custom/b.vpk",
        "mymod/custom/C/x",
        "mymod/pak_dir.vpk",
        "mymod/x",
        "base_dlc1/x",
        "base/x",
        "base/pak01_dir.vpk",
    ];
    for first in 0..order.len() {
        let disk = Disk::with(&[("mymod/gameinfo.txt", &gameinfo("Mod", paths)), ("ignored/x", "")]);
        for place in &order[first..] {
            disk.write(place, if place.ends_with("vpk") { packed(&[("x", place)]) } else { (*place).into() });
        }
        let content = disk.mount("mymod");
        assert_eq!((text_at(&content, "x").as_deref(), content.findings().len()), (Some(order[first]), 0));
    }
}

#[test]
fn a_mod_finds_the_game_that_it_is_built_on() {
    let disk = steam();
    disk.write(
        "mods/a/gameinfo.txt",
        gameinfo("A", "game |appid_440|tf/tf2.vpk\ngame |appid_7|x\ngame |appid_7|y"),
    );
    let content = disk.mount("mods/a");
    assert_eq!(content.material("fort").origin, Origin::File);
    assert_eq!(said(content.findings()), ["warning game-content 9"]);
    let info = "GameInfo { InstancePath Maps/instances/ \
        FileSystem { SteamAppId 440 SearchPaths { game tf/tf2.vpk } } }";
    disk.write("mods/b/GameInfo.txt", info);
    disk.write("mods/b/Maps/instances/a.vmf", "");
    let content = disk.mount("mods/b");
    assert_eq!(content.material("fort").origin, Origin::File);
    assert_eq!(content.instance_path(), Some(&*disk.path("mods/b/Maps/instances")));
}

#[test]
fn garrys_mod_has_its_addons_and_what_mount_cfg_names() {
    let disk = steam();
    disk.write("gmod/garrysmod/gameinfo.txt", gameinfo("Garry's Mod", "game garrysmod"));
    let mounts = format!(
        "\"mountcfg\"\n{{\n// off \"x\"\ntf \"{}\"\ncstrike \"C:\\gone\"\n}}",
        disk.path(TF2).join("tf").display()
    );
    disk.write("gmod/garrysmod/cfg/mount.cfg", mounts);
    disk.write("gmod/garrysmod/addons/mine/materials/loose.vmt", "A { }");
    disk.write("gmod/garrysmod/addons/theirs.gma", gma(3, &[("materials/packed.vmt", "A { }")]));
    let content = disk.mount("gmod");
    assert_eq!(["fort", "loose", "packed"].map(|name| content.material(name).origin), [Origin::File; 3]);
    assert_eq!(said(content.findings()), ["warning game-content 5"]);
}

#[test]
fn a_games_lists_are_read_in_any_encoding_and_letter_case() {
    let encodings: [fn(String) -> Vec<u8>; 3] = [
        String::into_bytes,
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let saved = |text: &str| encode(format!("\u{FEFF}// A comment\n{text}").replace('\n', "\r\n"));
        let disk = Disk::with(&[("base/x", "x"), ("other/y", "y")]);
        disk.write("mod/GameInfo.TXT", saved(&gameinfo("Köln", "game base").to_uppercase()));
        disk.write("mod/CFG/Mount.CFG", saved("MountCfg\n{\nA OTHER\n}\n"));
        let content = disk.mount("mod");
        assert_eq!((title(&content), content.findings().len()), ("KÖLN", 0));
        assert!(["x", "y"].iter().all(|path| content.read(path).is_some()));
    }
}

#[test]
fn a_gameinfo_that_is_of_no_use_leaves_its_own_folder() {
    for text in ["", "GameInfo { game x }", "\0"] {
        let content = Disk::with(&[("game/gameinfo.txt", text), ("game/x", "")]);
        let content = content.mount("game");
        assert_eq!(said(content.findings()), ["warning game-content 0"]);
        assert_eq!(content.roots().len(), 1);
    }
}

#[test]
fn folders_that_differ_only_in_case_are_all_searched_and_none_above() {
    let disk =
        Disk::with(&[("game/materials/Rock/a.vmt", "a"), ("game/materials/rock/B.vmt", "b"), ("secret", "")]);
    let content = disk.mount("game");
    assert!(["materials/rock/a.vmt", "MATERIALS/ROCK/b.vmt"].iter().all(|it| content.read(it).is_some()));
    for path in ["../secret", "materials/../../secret", disk.path("secret").to_str().unwrap()] {
        assert_eq!(content.read(path), None);
    }
}

#[test]
fn a_material_outside_a_game_finds_the_files_beside_it() {
    let patch = "patch { include materials/dev/dev_water2.vmt }";
    let disk = Disk::with(&[("downloads/dev_water2.vmt", patch), ("mod/materials/Mine/a.vmt", "")]);
    disk.write("downloads/rock.vtf", PLAIN.with(&[0; 4]));
    disk.write("mod/materials/Mine/rock.vtf", PLAIN.with(&[0; 4]));
    let content = disk.search(Some("downloads/dev_water2.vmt"), &[]).run();
    assert!(content.texture("any/folder/rock").is_some());
    assert!(content.read_material("dev_water2", Source::new("", patch)).compile().water);
    let content = disk.search(Some("mod/materials/Mine/a.vmt"), &[]).run();
    assert!(content.texture("mine/rock").is_some() && content.texture("any/folder/rock").is_none());
    assert_eq!(
        ["mod/materials/Mine/a.vmt", "b/C.VMT"].map(|it| name_of_file(&disk.path(it))),
        ["mine/a", "c"]
    );
}

#[test]
#[cfg(unix)]
fn pipes_are_not_waited_on() {
    let disk =
        Disk::with(&[("game/gameinfo.txt", &gameinfo("", "game game/a.vpk\ngame game")), ("game/cfg/x", "")]);
    for name in ["game/a.vpk", "game/pipe", "game/cfg/mount.cfg"] {
        assert!(std::process::Command::new("mkfifo").arg(disk.path(name)).status().unwrap().success());
    }
    let content = disk.mount("game");
    assert_eq!((content.read("pipe"), content.findings().len()), (None, 2));
}
