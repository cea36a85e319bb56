//! The workbench, beside a text editor.

use super::{Desktop, Folder};

#[test]
fn a_saved_effect_reaches_the_screen_and_a_broken_one_leaves_it_there() {
    let folder = Folder::new();
    assert_eq!(folder.run("new own.effect").status, 0);
    let text = folder.read("own.effect");
    let desktop = Desktop::start(folder, "own.effect");
    let save = |green: &str| {
        let colour = format!("return vec4(0.0, {green}, 0.0, 1.0);");
        desktop.folder.write("own.effect", text.replace("return CCFragOutput(o);", &colour));
    };
    let shows = |green: f64| (desktop.brightness([[400, 300], [600, 450]]) - green).abs() < 2.0;

    save("0.8");
    desktop.until("the plane is light green", || shows(204.0));
    save("oops");
    let line = 1 + text.lines().position(|line| line.contains("return CCFragOutput")).unwrap();
    desktop.hear(&format!("own.effect:{line}:"));
    assert!(shows(204.0));
    save("0.2");
    desktop.until("the plane is dark green", || shows(51.0));
}
