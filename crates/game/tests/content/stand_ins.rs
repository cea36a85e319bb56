use tidewater_game::{Content, Guess, Origin};
use tidewater_material::WaterTier::{Cheap, Expensive, Medium};

use crate::fixtures::{Disk, NODRAW, gameinfo, packed};

#[test]
fn stock_tools_seal_or_not_as_they_do_in_the_games() {
    let sealing = "nodraw skybox skybox2d black trigger areaportal occluder";
    let open = "hint skip origin clip playerclip npcclip invisible invisibleladder dotted fog blocklight block_los \
        blockbullets blockbullets2";
    for (tools, seals) in [(sealing, true), (open, false)] {
        for tool in tools.split(' ') {
            let vmt = Content::none().material(&format!("TOOLS/TOOLS{tool}"));
            let flags = vmt.compile();
            assert_eq!(
                (vmt.origin, flags.seals(), flags.drawn),
                (Origin::Stock, seals, tool == "black"),
                "{tool}"
            );
        }
    }
}

#[test]
fn stock_waters_have_their_tier_their_fog_and_an_underside() {
    let content = Content::none();
    for (name, tier, fog, end) in [
        ("nature/water_canals_water2", Expensive, [52, 49, 44], 300.0),
        ("nature/water_canals03", Expensive, [18, 14, 12], 330.0),
        ("nature/water_canals_cheap001", Cheap, [22, 20, 10], 800.0),
        ("liquids/militiawater", Medium, [18, 36, 31], 80.0),
        ("water/water_2fort", Medium, [51, 43, 13], 400.0),
        ("gm_construct/water_13", Expensive, [7, 58, 66], 1024.0),
        ("nature/hazard_liquid", Cheap, [72, 70, 10], 100.0),
    ] {
        let vmt = content.material(name);
        let water = vmt.water().unwrap();
        assert_eq!((vmt.origin, water.tier(), water.fog_end), (Origin::Stock, tier, end), "{name}");
        assert_eq!(water.fog_colour.map(|part| (part * 255.0).round() as u8), fog);
        let below = content.material(&water.bottom_material.unwrap());
        let underside = below.water().unwrap();
        assert_eq!(
            (below.origin, underside.above_water, underside.bottom_material),
            (Origin::Stock, false, None)
        );
    }
    let moving = content.material("nature/water_movingplane").water().unwrap();
    assert!(!moving.is_water_shader && moving.uses_map_cubemaps());
    assert!(content.material("dev/dev_slime").compile().slime);
}

#[test]
fn other_materials_are_guessed_with_care() {
    let cases = [
        (
            Guess::Water,
            "nature/water_riverbed01 nature/water_marsh_beneath mymap/pondwater cavern/water/water_invisible \
            dev/dev_water3 water/ocean01 liquids/canalswater ab/minecraft/water_moving nature/water_sandy01 \
            liquids/water_swamp_m1 water/water_waterfallpool2_beneath",
        ),
        (Guess::Slime, "nature/toxicslime_a2_bridge_intro custom/slime01"),
        (Guess::Glass, "glass/glasswindow002a glass/offwndwb custom/blue_glass"),
        (Guess::Grate, "metal/metalfence004a metal/metalgrate011a metal/metaltruss017a nature/metalgrate"),
        (Guess::Tool, "tools/toolsclip_wood tools/toolsnodraw_glass mymap/nodraw2 custom/toolsskybox_night"),
        (
            Guess::Opaque,
            "decals/decal_water_stain01 nature/blendrockslime02a dev/dev_ram_512_int_c_water nature/waterfall01 \
            metal/watertower01 water/wet_pebbles waterworld/carpet01 concrete/waterside01 glass/glass01opaque \
            glass/glassblock01 wood/woodfence01 decals/decalmetalgrate016a custom/clipboard custom/black \
            building_template/building_template012a custom/goodies nature/waterlily dev/water_normal \
            custom/migrated01 tile/glasstile01",
        ),
    ];
    for (guess, names) in cases {
        for name in names.split(' ') {
            let vmt = Content::none().material(name);
            assert_eq!(vmt.origin, Origin::Assumed(guess), "{name}");
            assert!(guess == Guess::Tool || vmt.compile().seals() == (guess == Guess::Opaque), "{name}");
            if let Some(water) = vmt.water() {
                assert_eq!(water.bottom_material.is_none(), name.ends_with("beneath"), "{name}");
            }
        }
    }
    assert!(Content::none().material("tools/toolsclip_wood").compile().clip);
}

#[test]
fn nothing_stands_in_once_a_game_is_there() {
    let origins =
        |disk: &Disk| ["dev/dev_water2", "glass/pane"].map(|it| disk.mount("game").material(it).origin);
    let stood_in = [Origin::Stock, Origin::Assumed(Guess::Glass)];
    // Loose files, and then a mod without its game.
    let disk = Disk::with(&[(&format!("game/{}", NODRAW.0), NODRAW.1)]);
    assert_eq!(origins(&disk), stood_in);
    disk.write("game/gameinfo.txt", gameinfo("Mod", "game |gameinfo_path|.\ngame hl2/misc.vpk"));
    assert_eq!(origins(&disk), stood_in);
    disk.write("hl2/misc_dir.vpk", packed(&[NODRAW]));
    assert_eq!(origins(&disk), [Origin::Missing; 2]);
    assert!(disk.mount("game").material("dev/dev_water2").compile().seals());
}
