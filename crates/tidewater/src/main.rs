//! The program: a command line and a window over the same calls.

mod commands;
mod window;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    commands::Cli::parse().run().unwrap_or_else(|error| {
        commands::output::fail(&error);
        ExitCode::from(commands::UNUSABLE)
    })
}
