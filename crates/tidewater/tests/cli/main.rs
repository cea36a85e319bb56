//! The program, run as a user or a script would run it.

mod budget;
mod cache;
mod check;
mod drive;
mod gallery;
#[cfg(target_os = "linux")]
mod manual;
mod map_checks;
mod maps;
mod materials;
mod models;
mod new;
mod paper;
mod peers;
mod planet;
mod recording;
mod render;
mod shell;
mod town;
mod valve;
#[cfg(target_os = "linux")]
mod window;
mod xtrackcad;
mod yard;

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

use serde_json::Value;

/// An engine of 80 t with 100 kN, and three wagons of 40 t: 0.5 m/s² with nothing to resist it.
const GOODS: &str = r#"format = 1

[[track]]
id = "main"
heading = 90
length = 900

[[track]]
kind = "buffer-stop"
after = "main.end"

[[stock]]
id = "engine"
mass = 80000
length = 16
tractive_effort = 100000

[[stock]]
id = "wagon"
mass = 40000
length = 10

[[train]]
id = "goods"
on = "main"
offset = 100
throttle = 1
vehicles = ["engine", "3 x wagon"]
"#;

/// A folder to work in, holding `goods.tide`.
struct Folder(tempfile::TempDir);

/// What a run of the program left behind.
#[derive(Debug)]
struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("goods.tide", GOODS);
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The program, with arguments that are parted by spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tidewater"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command.env("TIDEWATER_HOME", self.0.path().join("home")).env("TIDEWATER_DIALOGS", "own");
        command
            .env("TIDEWATER_STEAM", "")
            .env("TIDEWATER_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str) -> Outcome {
        self.pipe("", arguments)
    }

    fn pipe(&self, input: &str, arguments: &str) -> Outcome {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }
}

impl From<std::process::Output> for Outcome {
    fn from(output: std::process::Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), stdout, stderr }
    }
}

impl Outcome {
    #[track_caller]
    fn json(&self, status: i32) -> Value {
        assert_eq!(self.status, status, "{self:?}");
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// Asserts that it failed with status 2, and that its message says this.
    #[track_caller]
    fn refused(&self, saying: &str) {
        assert!(self.status == 2 && self.stderr.contains(saying), "{self:?}");
    }
}

#[test]
fn every_command_has_help_with_examples() {
    for command in [
        "",
        "open",
        "new",
        "town",
        "render",
        "drive",
        "check",
        "convert",
        "gallery",
        "bench",
        "completions",
        "man",
    ] {
        let help = Folder::new().run(&format!("{command} --help"));
        assert!(
            help.status == 0 && help.stdout.contains(&format!("Examples:\n  tidewater {command}")),
            "{help:?}"
        );
    }
}

#[test]
fn a_closed_pipe_is_not_a_crash() {
    let folder = Folder::new();
    folder.write("typo.tide", GOODS.replace("heading", "haeding"));
    for (arguments, status) in [("drive goods.tide --seconds 1 --json", 0), ("check typo.tide", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(arguments);
        assert_eq!(
            command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap().code(),
            Some(status)
        );
    }
}
