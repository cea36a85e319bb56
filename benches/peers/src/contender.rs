//! An engine in a process of its own: both ends of the pipe.

use std::{
    io::{self, BufRead, BufReader, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
};

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{peak, protocol::Request, report};

pub struct Contender {
    name: String,
    child: Child,
    answers: BufReader<ChildStdout>,
}

/// How to start one.
pub struct Entry {
    name: String,
    command: Command,
}

impl Entry {
    pub fn tidewater(program: &Path) -> Self {
        let mut command = Command::new(program);
        command.arg("contend").env("TIDEWATER_CACHE", "off");
        Self { name: program.display().to_string(), command }
    }

    /// This program, in one of its roles.
    pub fn peer(role: &str, setting: impl ToString) -> Result<Self> {
        let (mut command, setting) = (Command::new(std::env::current_exe()?), setting.to_string());
        command.args([role, &setting]);
        Ok(Self { name: format!("{role} ({setting})"), command })
    }

    /// Mesa's drivers and NVIDIA's for Linux will keep their compiled shaders in this folder, and Tidewater what it has
    /// generated.
    pub fn caching_in(mut self, folder: &Path) -> Self {
        self.command.env("MESA_SHADER_CACHE_DIR", folder).env("__GL_SHADER_DISK_CACHE_PATH", folder);
        self.command.env("TIDEWATER_CACHE", folder.join("tidewater"));
        self
    }

    pub fn start(mut self) -> Result<Contender> {
        let started = self.command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = started.with_context(|| format!("cannot start {}", self.name))?;
        let answers = BufReader::new(child.stdout.take().context("the engine has no output")?);
        Ok(Contender { name: self.name, child, answers })
    }
}

impl Contender {
    /// Waits for the answer. An engine that fails has said why on standard error.
    pub fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T> {
        let (line, mut answer) = (serde_json::to_string(request)? + "\n", String::new());
        let sent = self.child.stdin.as_mut().context("the engine has no input")?.write_all(line.as_bytes());
        if sent.is_err() || self.answers.read_line(&mut answer)? == 0 {
            bail!("{} stopped, with {}", self.name, self.child.wait()?);
        }
        serde_json::from_str(&answer).with_context(|| format!("{} answered `{}`", self.name, answer.trim()))
    }

    /// The most that it has had resident, on systems that say.
    pub fn peak_megabytes(&self) -> Option<f64> {
        Some(peak::bytes(&self.child.id().to_string())? as f64 / 1e6)
    }
}

impl Drop for Contender {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it. It has nothing more to say.
        let _ = self.child.wait();
    }
}

/// Answers requests until there are no more.
pub fn serve(mut answer: impl FnMut(Request) -> Result<Value>) -> Result<()> {
    io::stdin().lines().try_for_each(|line| report::print(answer(serde_json::from_str(&line?)?)?))
}
