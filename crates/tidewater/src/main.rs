//! The program: a command line and a window over the same calls.

mod commands;
mod window;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    quieten_drivers();
    commands::Cli::parse().run().unwrap_or_else(|error| {
        commands::output::fail(&error);
        ExitCode::from(commands::UNUSABLE)
    })
}

/// Mesa looks for Wayland whenever it starts, and prints an "error" each time if this variable is not set, as
/// over SSH or in a container. With a folder that has no socket in it, Mesa gives up in silence.
#[expect(unsafe_code, reason = "setting a variable is unsafe only once there are other threads")]
fn quieten_drivers() {
    const NAME: &str = "XDG_RUNTIME_DIR";
    if cfg!(target_os = "linux") && std::env::var_os(NAME).is_none() {
        // SAFETY: this is the first thing that `main` does.
        unsafe { std::env::set_var(NAME, "/nonexistent") };
    }
}
