//! The most memory that a process has held. `benches/peers` compiles this file too.

/// In resident bytes, for a process's id or `self`. Only Linux says.
pub fn bytes(process: &str) -> Option<usize> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB"))?;
    Some(kibibytes.parse::<usize>().ok()? * 1024)
}
