//! Memory and threads, which the system may refuse.

use std::fs;

/// The system has refused something. The engine goes on with what it had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ResourceError {
    #[error("the system cannot spare {megabytes} MB of memory")]
    Memory { megabytes: usize },
    #[error("the system cannot start {count} threads: {cause}")]
    Threads { count: usize, cause: String },
}

/// Linux grants memory that it does not have, and kills the process that then uses it. Other systems refuse at once.
/// `freed` bytes are given back first.
pub(crate) fn is_available(bytes: usize, freed: usize) -> bool {
    let read = |path| fs::read_to_string(path).unwrap_or_default();
    let free = read("/proc/meminfo").lines().find_map(|line| {
        let kilobytes = line.strip_prefix("MemAvailable:")?.split_whitespace().next()?;
        kilobytes.parse::<usize>().ok()?.checked_mul(1024)?.checked_add(freed)
    });
    let container_limit = read("/sys/fs/cgroup/memory.max").trim().parse().ok().map(|limit: usize| limit - limit / 16);
    free.into_iter().chain(container_limit).all(|limit| bytes <= limit)
}
