//! What goes wrong while the window is open, or before it can be.

use std::process::{Command, Stdio};

use super::{Desktop, FIELD, Folder, Running, comes_to_hold, server};

#[cfg(debug_assertions)]
#[test]
fn a_lost_device_ends_in_a_message_and_the_last_edit_is_kept() {
    let mut desktop = Desktop::open(FIELD);
    desktop.drag(1, [[500, 400], [800, 400]]);
    desktop.xdotool("key F9");
    let message = desktop.hear("the graphics device failed");
    assert!(message.contains("offered at the next start"), "{message}");
    assert_eq!(desktop.program.0.wait().unwrap().code(), Some(2));
    let copies = desktop.folder.0.path().join("home/recovery").read_dir().unwrap();
    let texts = copies.map(|copy| std::fs::read_to_string(copy.unwrap().path()).unwrap());
    assert_eq!(texts.filter(|text| text.contains("[[track]]")).count(), 1);
}

#[test]
fn a_bad_file_that_is_dropped_on_the_program_is_refused_in_a_window() {
    let folder = Folder::new();
    folder.write("typo.tide", "format = 1\n[[track]]\nlenght = 5\n");
    let (_server, display) = server(&folder);
    let mut command = folder.command("typo.tide");
    command.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY");
    assert_eq!(command.output().unwrap().status.code(), Some(2), "a script that reads its errors gets none");

    let mut program = Running(command.stderr(Stdio::null()).spawn().unwrap());
    let xdotool =
        |arguments: &[&str]| Command::new("xdotool").args(arguments).env("DISPLAY", &display).output();
    let find = ["search", "--name", "Tidewater cannot go on", "windowfocus"];
    assert!(comes_to_hold(|| xdotool(&find).unwrap().status.success()));
    assert!(comes_to_hold(|| {
        xdotool(&find).and_then(|_| xdotool(&["key", "Escape"])).unwrap();
        program.0.try_wait().unwrap().is_some()
    }));
    assert_eq!(program.0.wait().unwrap().code(), Some(2));
}
