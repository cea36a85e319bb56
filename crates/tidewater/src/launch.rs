//! How the program was started, and what was meant by its arguments.

use std::{ffi::OsString, path::Path};

use clap::{CommandFactory, Parser};
use tidewater_input::has_extension;
use tidewater_layout::{OwnModels, builtin};

use crate::{commands::Cli, materials, window};

pub struct Launch {
    pub cli: Cli,
    /// Whether nobody will read standard error, as after a double click or when a file is dropped on the program.
    pub is_from_desktop: bool,
}

impl Launch {
    /// Parses the program's arguments, or exits. `open` may be left out.
    pub fn from_arguments() -> Self {
        let mut arguments: Vec<OsString> = std::env::args_os().collect();
        let is_bare = arguments.get(1).is_none_or(|first| is_for_open(first.as_ref()));
        let is_flag = |argument: &OsString| argument.as_encoded_bytes().starts_with(b"-");
        let is_from_desktop = is_bare && !arguments.iter().skip(1).any(is_flag) && !is_heard();
        if is_bare && arguments.len() > 1 {
            arguments.insert(1, "open".into());
        }
        Self { cli: Cli::parse_from(arguments), is_from_desktop }
    }
}

fn is_for_open(path: &Path) -> bool {
    let first = path.to_string_lossy();
    is_flag_of_open(&first)
        || ["tide", "xtc", "xtce"].into_iter().any(|extension| has_extension(path, extension))
        || materials::Format::of_path(path).is_some()
        || materials::valve::is_texture(path)
        || OwnModels::is_file_name(&first)
        || window::map::takes(path)
        || builtin::names().chain(builtin::puzzles()).any(|name| name.eq_ignore_ascii_case(&first))
        || path.is_file() && first != "help" && Cli::command().find_subcommand(path).is_none()
}

fn is_flag_of_open(argument: &str) -> bool {
    argument.strip_prefix("--").and_then(|flag| flag.split('=').next()).is_some_and(|name| {
        let has_it = |open: &clap::Command| open.get_arguments().any(|own| own.get_long() == Some(name));
        Cli::command().find_subcommand("open").is_some_and(has_it)
    })
}

/// Whether standard error is a terminal or goes to another program. A desktop sends it to a log.
#[cfg(unix)]
fn is_heard() -> bool {
    use std::{
        fs::File,
        io::{IsTerminal, stderr},
        os::{fd::AsFd, unix::fs::FileTypeExt},
    };

    let kind = stderr().as_fd().try_clone_to_owned().and_then(|own| File::from(own).metadata());
    stderr().is_terminal() || kind.is_ok_and(|it| it.file_type().is_fifo())
}

/// Explorer gives the program a console of its own, which closes with it.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library does not say who shares a console")]
fn is_heard() -> bool {
    #[link(name = "kernel32")]
    // SAFETY: this is its signature in `wincon.h`.
    unsafe extern "system" {
        fn GetConsoleProcessList(processes: *mut u32, room: u32) -> u32;
    }
    let mut processes = [0; 2];
    // SAFETY: it writes no more than it is told there is room for.
    let sharing = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) };
    sharing != 1 || !std::io::IsTerminal::is_terminal(&std::io::stderr())
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_flags_of_open_stand_for_it() {
        let own = ["--json", "--quality=low", "--camera", "--mesh", "--technique", "--material"];
        assert_eq!(own.map(super::is_flag_of_open), [true; 6]);
        assert_eq!(["--help", "--version", "--game", "--", "json"].map(super::is_flag_of_open), [false; 5]);
    }
}
