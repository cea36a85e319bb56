//! The workbench by the steps of a shader tutorial, and the same inspector in the editor.

use eframe::egui::{Key, Modifiers, PointerButton, Role, vec2};
use egui_kittest::kittest::Queryable;
use glam::DVec3;
use tidewater_layout::MaterialEntry;
use tidewater_material::Setting;

use super::{Subject, User, YARD};
use crate::{
    materials::studio::{self, Studio},
    window::{Bench, Workbench},
};

impl Subject for Workbench {
    fn frame(&mut self, ui: &mut eframe::egui::Ui) {
        self.attend(ui.ctx());
        self.show(ui);
    }

    fn catch_up(&mut self, context: &eframe::egui::Context) -> bool {
        self.attend(context);
        self.is_busy()
    }
}

impl User {
    fn sees_it_put_on(&mut self) {
        while self.editor().project.fitting.is_reading() {
            self.settles();
        }
        self.settles();
    }
}

impl User<Workbench> {
    fn benches(file: &str) -> Self {
        Self::benches_in(tempfile::tempdir().unwrap().into(), file)
    }

    /// Ends the program as a lost device would, and starts it again.
    fn restarts_on(self, file: &str) -> Self {
        drop(self.harness);
        Self::benches_in(self.folder, file)
    }

    fn benches_in(folder: std::sync::Arc<tempfile::TempDir>, file: &str) -> Self {
        let (studio, shape) = (Studio::new("plane", &[], 1.0).unwrap(), "plane".to_owned());
        let bench = Bench {
            entry: MaterialEntry::of(file),
            shape,
            studio,
            quality: None,
            games: Vec::new(),
            asks_system: false,
        };
        let home = crate::preferences::Home::within(&folder.path().join("home"));
        Self::runs(folder, vec2(1366.0, 768.0), 1.0, |context| Workbench::new(bench, home, context, None))
    }

    fn value(&self, name: &str) -> Setting {
        self.editor()
            .worn()
            .unwrap()
            .controls
            .iter()
            .find(|control| control.name == name)
            .unwrap()
            .value
            .clone()
    }

    /// Saves a file as a text editor does, and waits until it has been read.
    fn edits(&mut self, name: &str, change: impl FnOnce(String) -> String) {
        let before = self.editor().worn().unwrap();
        std::fs::write(self.path("draft"), change(self.file(name))).unwrap();
        std::fs::rename(self.path("draft"), self.path(name)).unwrap();
        while std::sync::Arc::ptr_eq(&before, &self.editor().worn().unwrap()) {
            self.settles();
        }
        self.settles();
    }
}

#[test]
fn the_tutorial_can_be_followed_from_a_copy_to_a_saved_material() {
    let mut user = User::benches("toon");
    image::RgbImage::new(4, 4).save(user.path("pebbles.png")).unwrap();
    user.chooses(&["New", "Unlit"]);
    user.types(user.path("water").to_str().unwrap());
    assert!(user.sees("Edit water.effect") && user.sees("a test pattern in"));

    let property =
        "扩散速度: { value: 1.0, target: speed, editor: { range:[1, 10, 0.1], slide: true } }\n      #";
    user.edits("water.effect", |text| {
        (text
            .replace("# Add properties here.", property)
            .replace("  vec4 frag", "  uniform Pace { float speed; };\n  vec4 frag"))
        .replace("mainTexture, v_uv)", "mainTexture, v_uv + sin(cc_time.x * speed))")
    });
    // The effect would still compile with its texture off.
    user.edits("water.effect", |text| text.replace("speed));", "speed)) // ;"));
    assert!(user.sees("is missing after") && user.sees("last good version") && user.sees("mainTexture slot"));
    user.edits("water.effect", |text| text.replace(" // ;", ";"));
    user.fills("Hex", "#80c0ff80");
    assert_eq!(user.value("mainColor"), Setting::Numbers(vec![0.502, 0.7529, 1.0, 0.502]));
    let slider = user.harness.get_by_role_and_label(Role::Slider, "扩散速度").rect();
    user.slides(slider.left_center() + vec2(6.0, 0.0), slider.right_center() + vec2(30.0, 0.0));
    assert_eq!(user.value("扩散速度"), Setting::Numbers(vec![10.0]));

    assert!(!user.sees("alphaThreshold"));
    user.chooses(&["USE_ALPHA_TEST"]);
    assert!(user.sees("alphaThreshold"));
    user.keys(Modifiers::COMMAND, Key::Z);
    assert!(!user.sees("alphaThreshold"));

    while !user.sees("pebbles.png") {
        user.waits(0.1);
    }
    user.slides(user.widget("pebbles.png").rect().center(), user.widget("mainTexture slot").rect().center());
    user.chooses(&["Technique", "add", "Sphere", "Save", "Save here"]);
    let [saved, effect, image] = ["water.mtl", "water.effect.meta", "pebbles.png.meta"]
        .map(|name| serde_json::from_str::<serde_json::Value>(&user.file(name)).unwrap());
    assert_eq!((&saved["_effectAsset"]["__uuid__"], &saved["_techIdx"]), (&effect["uuid"], &2.into()));
    assert_eq!(
        saved["_props"][0]["mainTexture"]["__uuid__"],
        format!("{}@6c48a", image["uuid"].as_str().unwrap())
    );
    assert_eq!(
        (saved["_props"][0]["扩散速度"].as_f64(), &saved["_defines"][0]["USE_TEXTURE"]),
        (Some(10.0), &true.into())
    );
    user.keys(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.editor().worn().unwrap().document.as_ref().unwrap().techniques().1, 0);
    assert!(user.sees("water.mtl") && user.value("扩散速度") == Setting::Numbers(vec![10.0]));
}

#[test]
fn an_error_shows_at_its_line_while_the_last_good_version_stays() {
    let mut user = User::benches("unlit");
    user.chooses(&["New", "Ripple"]);
    user.types(user.path("pond").to_str().unwrap());
    let good = user.file("pond.effect");
    let line = good.lines().position(|line| line.contains("s.albedo = ")).unwrap() + 1;
    user.edits("pond.effect", |text| text.replace("s.albedo = ", "s.albedo = oops + "));
    assert!(user.sees(&format!("pond.effect:{line}")) && user.sees("last good version"));
    assert!(user.editor().scene().materials[studio::NAME].is_animated());
    user.edits("pond.effect", |_| good);
    assert!(!user.sees("last good version"));

    user.chooses(&["Pause"]);
    let stopped = user.editor().scene().time;
    user.waits(1.0);
    assert!(stopped > 0.0 && user.editor().scene().time == stopped);
    let middle = user.widget("Clock").rect().center();
    user.presses(&[middle], PointerButton::Primary);
    assert!((user.editor().scene().time - 10.0).abs() < 0.2);
}

#[test]
fn unsaved_values_are_asked_about_and_a_dropped_image_finds_its_slot() {
    let mut user = User::benches("unlit");
    image::RgbImage::new(4, 4).save(user.path("slate.png")).unwrap();
    user.drops("slate.png");
    assert_eq!(user.value("mainTexture"), Setting::Text(user.path("slate.png").to_str().unwrap().to_owned()));
    user.chooses(&["Examples", "Toon"]);
    assert!(user.sees("Save your work?"));
    user.chooses(&["Discard it"]);
    assert_eq!(user.editor().worn().unwrap().entry.file, "toon");
}

#[test]
fn unsaved_values_are_offered_back_after_a_crash_until_they_are_saved_or_discarded() {
    let mut user = User::benches("toon");
    std::fs::write(user.path("moss.effect"), crate::materials::built_in("unlit").unwrap().text).unwrap();
    user.drops("moss.effect");
    user.fills("Hex", "#ff000000");
    user.chooses(&["USE_ALPHA_TEST"]);
    let mut user = user.restarts_on("toon");
    assert!(user.sees("before moss.effect was saved"));
    user.chooses(&["Recover it"]);
    assert_eq!(user.value("mainColor"), Setting::Numbers(vec![1.0, 0.0, 0.0, 0.0]));
    assert!(user.sees("alphaThreshold"));

    let mut user = user.restarts_on("toon");
    user.chooses(&["Recover it", "Save", "Save here"]);
    assert!(user.file("moss.mtl").contains("USE_ALPHA_TEST"));
    let mut user = user.restarts_on("unlit");
    assert!(!user.sees("Recover"));

    user.chooses(&["USE_ALPHA_TEST"]);
    user.keys(Modifiers::COMMAND, Key::Q);
    user.chooses(&["Discard it"]);
    let user = user.restarts_on("unlit");
    assert_eq!(user.path("home/recovery").read_dir().unwrap().count(), 0);
}

#[test]
fn a_source_material_follows_the_file_that_it_patches_into_a_pool_and_out() {
    let mut user = User::benches("unlit");
    std::fs::write(user.path("base.vmt"), "LightmappedGeneric { $alpha .5 }").unwrap();
    std::fs::write(user.path("own.vmt"), "patch { include materials/base.vmt }").unwrap();
    user.drops("own.vmt");
    assert_eq!(user.value("$alpha"), Setting::Numbers(vec![0.5]));
    assert!(user.editor().scene().waters.is_empty());
    user.edits("base.vmt", |_| "Water { %compilewater 1 $abovewater 1 }".to_owned());
    user.chooses(&["Warnings"]);
    assert!(user.sees("the fog red") && user.editor().scene().waters.len() == 1);
    user.chooses(&["Always cheap"]);
    assert!(user.editor().scene().waters[0].material.water.as_ref().unwrap().rules.force_cheap);
    user.chooses(&["Sphere"]);
    assert!(user.editor().scene().waters.is_empty());
    assert!(user.editor().scene().materials.contains_key(studio::NAME));
    user.chooses(&["Examples", "Toon"]);
    assert_eq!(user.editor().worn().unwrap().entry.file, "toon");
}

#[test]
fn the_editor_puts_a_material_on_water_and_a_wagon_and_the_layout_keeps_it() {
    let pond =
        "water = [{ level = -0.5, depth = 2, outline = [[-30, -40], [30, -40], [30, -15], [-30, -15]] }]";
    let mut user = User::opens(&format!("{YARD}{pond}"));
    std::fs::write(user.path("moss.effect"), crate::materials::built_in("unlit").unwrap().text).unwrap();
    user.drops("moss.effect");
    assert!(user.layout().materials.is_empty());

    user.chooses(&["Trains"]);
    let wagon = user.editor().project.simulation.vehicles().last().unwrap().position();
    user.presses(&[user.pixel(wagon + DVec3::Z * 2.0)], PointerButton::Primary);
    user.chooses(&["Material", "New toon"]);
    user.sees_it_put_on();
    user.chooses(&["Build"]);
    user.presses(&[user.pixel(DVec3::new(10.0, -28.0, -0.5))], PointerButton::Primary);
    user.drops("moss.effect");
    user.sees_it_put_on();
    user.chooses(&["USE_ALPHA_TEST"]);
    user.keys(Modifiers::COMMAND, Key::S);
    let saved = user.file("layout.tide");
    for kept in [
        "\"box-van\", \"box-van @ toon\"",
        "material = \"moss\"",
        "file = \"moss.effect\"",
        "set.USE_TEXTURE = true",
        "set.USE_ALPHA_TEST = true",
    ] {
        assert!(saved.contains(kept), "{kept} is not in\n{saved}");
    }
    let user = user.restarts();
    assert!(
        ["toon", "moss"]
            .iter()
            .all(|name| !user.editor().project.stage.scene().materials[*name].techniques.is_empty())
    );
}
