//! `tidewater completions` and `tidewater man`: what a shell needs to know of the program.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;
use tidewater_input::counted;

use super::{Cli, output};

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  tidewater completions bash > ~/.local/share/bash-completion/completions/tidewater
  tidewater completions fish > ~/.config/fish/completions/tidewater.fish
  tidewater completions powershell >> $PROFILE";

const MAN_EXAMPLES: &str = "\
Examples:
  tidewater man ~/.local/share/man/man1    then `man tidewater` and `man tidewater-render` work";

/// Print a script with which a shell completes commands and flags.
#[derive(clap::Args)]
#[command(after_help = COMPLETIONS_EXAMPLES)]
pub struct Completions {
    /// The shell that is to read it
    #[arg(ignore_case = true)]
    shell: Shell,
    /// Print the script as a string in JSON
    #[arg(long)]
    json: bool,
}

/// Write a man page for the program and for each command.
#[derive(clap::Args)]
#[command(after_help = MAN_EXAMPLES)]
pub struct Man {
    /// The folder for them, which is made if need be
    folder: PathBuf,
    /// Print the files' names as JSON
    #[arg(long)]
    json: bool,
}

pub fn completions(args: &Completions) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "tidewater", &mut script);
    let script = String::from_utf8(script)?;
    if args.json {
        output::print_json(&json!({ "script": script }))
    } else {
        output::print(script.trim_end())
    }
}

pub fn man(args: &Man) -> Result<()> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let commands = program.get_subcommands().filter(|command| !command.is_hide_set());
    let write = |command: &clap::Command| {
        fs::create_dir_all(&args.folder)?;
        let page =
            clap_mangen::Man::new(command.clone()).source(concat!("Tidewater ", env!("CARGO_PKG_VERSION")));
        page.generate_to(&args.folder)
    };
    let files: Vec<PathBuf> =
        (std::iter::once(&program).chain(commands).map(write).collect::<Result<_, _>>())
            .with_context(|| format!("cannot write to {}", args.folder.display()))?;
    if args.json {
        let files = Vec::from_iter(files.iter().map(|file| file.to_string_lossy()));
        return output::print_json(&json!({ "files": files }));
    }
    output::print(format_args!("Wrote {} to {}", counted(files.len(), "page"), args.folder.display()))
}
