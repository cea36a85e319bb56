//! Measures Tidewater beside Bevy and Rapier. `docs/peers.md` has the method.
//!
//! Each engine runs in a process of its own and answers the same [`protocol`], so that they can take turns on one
//! adapter. Tidewater's is `tidewater contend`, and each peer's is this program again.

mod arguments;
mod compare;
mod contender;
#[path = "../../../crates/tidewater/src/commands/bench/peak.rs"]
mod peak;
#[path = "../../../crates/tidewater/src/commands/bench/peers/protocol.rs"]
mod protocol;
mod report;
#[path = "../../../crates/tidewater/src/commands/bench/peers/script.rs"]
mod script;
mod switches;
mod with_bevy;
mod with_rapier;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use self::arguments::Arguments;

fn main() -> ExitCode {
    let Err(error) = run(&Vec::from_iter(std::env::args().skip(1))) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::from(2)
}

fn run(words: &[String]) -> Result<()> {
    match words {
        [role, switches] if role == with_bevy::ROLE => with_bevy::serve(switches.parse()?),
        [role, rig] if role == with_rapier::ROLE => with_rapier::serve(rig.parse()?),
        _ => compare::run(&Arguments::parse()),
    }
}
