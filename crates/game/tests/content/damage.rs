//! Files that are cut, spliced and overwritten at random give a result or a reason, and never a panic.

use tidewater_game::{Content, Vtf};
use tidewater_input::Source;
use tidewater_material::Encoding;

use crate::fixtures::{Disk, Header, PLAIN, gameinfo, gma, vpk};

/// `count` damaged copies, the same on every run.
fn damaged(whole: &[u8], count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut state = 0x9E37_79B9_7F4A_7C15_u64;
    let mut below = move |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound.max(1)
    };
    (0..count).map(move |_| {
        let mut bytes = whole.to_vec();
        for _ in 0..=below(3) {
            // Half of the damage is to the header.
            let reach = if below(2) == 0 { 110 } else { usize::MAX };
            let at = below(bytes.len().min(reach));
            let end = (at + 1 + below(3)).min(bytes.len());
            match below(8) {
                0 => bytes.truncate(at),
                1 => drop(bytes.splice(at..end, whole.iter().skip(below(whole.len())).take(9).copied())),
                2 => bytes[at..end].fill(0xFF),
                3 => bytes[at..end].fill(below(40) as u8),
                _ => bytes[at..end].iter_mut().take(1).for_each(|byte| *byte ^= 1 << below(8)),
            }
        }
        bytes
    })
}

#[test]
fn a_texture_that_is_accepted_can_be_decoded() {
    let cube = Header { minor: 4, size: [8, 8], mips: 4, frames: 2, flags: 0x4000, ..PLAIN };
    let blocks = Header { size: [12, 6], mips: 3, format: 15, ..PLAIN };
    let mut accepted = 0;
    for whole in [cube.labelled(7), blocks.with(&[0x5A; 4000])] {
        for vtf in damaged(&whole, 4000).filter_map(|bytes| Vtf::read(bytes).ok()) {
            let [width, height] = vtf.size(vtf.mips - 1);
            assert_eq!(vtf.rgba8(vtf.frames - 1, vtf.faces - 1, vtf.mips - 1).len(), width * height);
            let texture = vtf.texture(accepted, 6, [Encoding::Cutout, Encoding::Linear][accepted % 2]);
            assert_eq!(texture.levels[0].len(), texture.width * texture.height * texture.faces);
            assert_eq!(texture.levels.len(), texture.width.max(texture.height).ilog2() as usize + 1);
            accepted += 1;
        }
    }
    assert!((2000..7000).contains(&accepted), "{accepted}");
}

#[test]
fn a_material_gives_finite_values_and_findings_within_its_text() {
    let water = "\"Water\" { <dx90 { $fallbackmaterial a } Water_DX90 { $reflecttexture é } %compilewater 1 \
        !srgb?$fogcolor \"{1 2e38 3}\" $t \"center 1e39 .5 scale 9 1 rotate 4\" [!$X360]\n\
        Proxies { TextureScroll { texturescrollvar $bumptransform texturescrollrate $t } } }";
    let patch =
        "patch { include \"materials/dev/dev_water2.vmt\" replace { $fogcolor [1 1 1] Proxies { } } }";
    let content = Content::none();
    for bytes in damaged(water.as_bytes(), 3000).chain(damaged(patch.as_bytes(), 2000)) {
        let text = String::from_utf8_lossy(&bytes);
        let vmt = content.read_material("a", Source::new("a", &*text));
        assert!(vmt.water().is_none_or(|water| water.fog_colour.iter().all(|part| part.is_finite())));
        assert!(vmt.transform("$t").is_none_or(|transform| transform.is_finite()));
        assert!(!vmt.keys.iter().any(|(key, _)| key.contains(char::is_uppercase) && key.is_ascii()));
        assert!(
            vmt.remarks.iter().all(|it| it.finding.span.as_ref().is_none_or(|span| span.start <= text.len()))
        );
        let _ = content.material(&text).compile();
    }
}

#[test]
fn an_archive_never_gives_more_than_it_holds() {
    let files = [("materials/a.vmt", "A { $a 1 }"), ("materials/b/c.vtf", "texels"), ("d", "e")];
    let disk = Disk::with(&[]);
    for whole in [vpk(1, 3, None, &files).0, vpk(2, 0, None, &files).0, gma(3, &files)] {
        for bytes in damaged(&whole, 500) {
            disk.write("a.vpk", &bytes);
            let content = disk.mount("a.vpk");
            assert_eq!(content.roots().len() + content.findings().len(), 1);
            assert!(
                files.iter().all(|(path, _)| content.read(path).is_none_or(|it| it.len() <= bytes.len()))
            );
        }
    }
}

#[test]
fn a_gameinfo_is_never_taken_for_a_whole_game() {
    let disk = Disk::with(&[("a/game/custom/x/y", "")]);
    let whole = gameinfo("é", "game+mod game/custom/*\ngame |appid_4|é.vpk\ngame |gameinfo_path|.");
    for bytes in damaged(whole.as_bytes(), 500) {
        disk.write("a/game/gameinfo.txt", bytes);
        let content = disk.mount("a/game");
        assert!(!content.has_game() && !content.description().is_empty());
    }
}
