//! The program: a command line and a window over the same calls.

mod commands;
mod launch;
mod lawn;
mod materials;
mod model_file;
mod preferences;
mod refused;
mod sound;
mod window;

use std::{panic, process::ExitCode};

use launch::Launch;

fn main() -> ExitCode {
    quieten_drivers();
    share_heaps();
    let Launch { cli, is_from_desktop } = Launch::from_arguments();
    let alert = |cause: &str| is_from_desktop.then(|| window::alert(cause));
    match panic::catch_unwind(panic::AssertUnwindSafe(|| cli.run())) {
        Ok(Ok(status)) => status,
        Ok(Err(error)) => {
            commands::output::fail(&error);
            alert(&refused::explained(&error));
            ExitCode::from(commands::UNUSABLE)
        }
        Err(bug) => {
            let said = bug.downcast_ref::<String>().map(String::as_str).or(bug.downcast_ref().copied());
            let kept = "Any unsaved work is offered at the next start.";
            alert(&format!("It has a bug: {}\n{kept}", said.unwrap_or("a thread failed")));
            panic::resume_unwind(bug)
        }
    }
}

/// One of Mesa's layers looks for Wayland whenever Vulkan starts, and prints an "error" each time if there is no
/// runtime folder, as over SSH or in a container. The layer only reorders adapters, and wgpu chooses by itself.
#[expect(unsafe_code, reason = "setting a variable is unsafe only once there are other threads")]
fn quieten_drivers() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: this is the first thing that `main` does.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

/// glibc gives each thread a heap of its own, and what one has freed is of no use to the rest. A layout is opened in
/// turn by the pool, this thread and the driver's, so each would keep its own peak.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the standard library has no way to tune the allocator")]
fn share_heaps() {
    use std::ffi::c_int;

    const M_ARENA_MAX: c_int = -8;
    // SAFETY: this is its signature in `malloc.h`, and it refuses values that it cannot use.
    unsafe extern "C" {
        safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
    }
    // With one for every two cores, threads seldom wait for each other.
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    mallopt(M_ARENA_MAX, cores.div_ceil(2).min(64) as c_int);
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn share_heaps() {}
