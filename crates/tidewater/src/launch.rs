//! How the program was started, and what was meant by its arguments.

use std::{ffi::OsString, path::Path};

use clap::{CommandFactory, Parser};
use tidewater_layout::{OwnModels, builtin};

use crate::{commands::Cli, materials, window};

/// The flags of `open`.
const FLAGS: [&str; 6] = ["--json", "--quality", "--camera", "--mesh", "--technique", "--material"];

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
    let has = |extension: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    FLAGS.contains(&first.split('=').next().unwrap_or_default())
        || ["tide", "xtc", "xtce"].into_iter().any(has)
        || materials::Format::of_path(path).is_some()
        || materials::valve::is_texture(path)
        || OwnModels::is_file_name(&first)
        || window::map::takes(path)
        || builtin::names().chain(builtin::puzzles()).any(|name| name.eq_ignore_ascii_case(&first))
        || path.is_file() && first != "help" && Cli::command().find_subcommand(path).is_none()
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
