//! Memory and threads, which the system may refuse.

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

/// Whether `bytes` can be allocated once `freed` bytes are released. Linux overcommits memory, and kills the process
/// that then touches it, so a successful allocation proves nothing.
#[cfg(target_os = "linux")]
pub(crate) fn is_available(bytes: usize, freed: usize) -> bool {
    let Ok(mut system) = sysinfo::System::new() else { return true };
    system.refresh_memory();
    // `available_memory` is zero if the system does not report it.
    let free = Some(system.available_memory()).filter(|&free| free > 0).map(|free| free + freed as u64);
    let container_limit = system.cgroup_limits().map(|limits| limits.total_memory - limits.total_memory / 16);
    free.into_iter().chain(container_limit).all(|limit| bytes as u64 <= limit)
}

/// On other systems the allocation itself fails if the memory is not there.
#[cfg(not(target_os = "linux"))]
pub(crate) fn is_available(_bytes: usize, _freed: usize) -> bool {
    true
}
