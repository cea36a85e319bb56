//! The commands that start with `./dev` or `cargo`. Their builds take up to half an hour each, so cargo is stopped when
//! it first calls the compiler, and the program that it would have run is the one that the tests built.

#[path = "../../../../../benches/peers/src/arguments.rs"]
mod arguments;
#[expect(dead_code, reason = "only its parser is wanted")]
#[path = "../../../../../benches/peers/src/switches.rs"]
mod switches;

use std::{collections::BTreeSet, env, fs, os::unix::fs::PermissionsExt, process::Command};

use clap::{Parser, error::ErrorKind};

use super::{Folder, Outcome, assert_runs, blocks, root, words_of};

/// In place of the real programs. `apt-get` and `sudo` do nothing, so that a test installs nothing.
const SCRIPTS: [(&str, &str); 4] = [
    ("cargo", r#"echo "$@" >>"$(dirname "$0")/calls""#),
    ("apt-get", ""),
    ("sudo", ""),
    ("stop", r#"case "$*" in *--emit=*) echo "reached the compiler" >&2; exit 1;; esac; exec "$@""#),
];

#[test]
fn every_command_that_builds_gets_as_far_as_the_compiler() {
    let (folder, lines) = (Folder::new(), blocks("sh").concat().concat());
    let tools = folder.0.path();
    for (name, script) in SCRIPTS {
        folder.write(name, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(tools.join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    for line in
        lines.lines().filter(|line| line.starts_with("./dev ") || line.split(' ').any(|it| it == "cargo"))
    {
        let words = Vec::from_iter(words_of(line).into_iter().skip_while(|word| word.contains('=')));
        let mut command = Command::new("env");
        command.args(words).env("PATH", format!("{}:{}", tools.display(), env::var("PATH").unwrap()));
        let outcome = Outcome::from(command.current_dir(root()).output().unwrap());
        assert_eq!(outcome.status, 0, "{line}: {outcome:?}");
    }
    let calls = folder.read("calls");
    let calls = BTreeSet::from_iter(calls.lines());
    assert!(calls.len() > 12, "{calls:?}");
    for call in calls {
        let (own, passed) = call.split_once(" -- ").unwrap_or((call.trim_end_matches(" --"), ""));
        // Its crates are not even fetched for the tests. `./dev lint` compiles it.
        if own.contains("benches/peers") {
            let error = arguments::Arguments::try_parse_from(words_of(&format!("peers {passed}"))).err();
            assert!(error.as_ref().is_none_or(|it| it.kind() == ErrorKind::DisplayHelp), "{call}: {error:?}");
            continue;
        }
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(own.split(' ')).env("RUSTC_WRAPPER", tools.join("stop"));
        cargo.env("CARGO_TARGET_DIR", tools.join("target")).env("CARGO_INSTALL_ROOT", tools);
        // Only with sound have all the crates been fetched already.
        cargo.env("CARGO_NET_OFFLINE", cfg!(feature = "sound").to_string());
        let outcome = Outcome::from(cargo.current_dir(root()).output().unwrap());
        assert!(outcome.stderr.contains("reached the compiler"), "{call}: {outcome:?}");
        if own.starts_with("run ") && !own.contains("--example") {
            assert_runs(Folder::new(), &format!("tidewater {passed}"));
        }
    }
}
